//! `review`: each new, changed and orphaned snapshot in turn, and one key to decide on it.

mod view;

use crate::console::diagnostic::Diagnostic;
use crate::console::keys::{self, Reply};
use crate::console::{self, Exit, ReportFlags, ScreenSize};
use crate::corpus::find::{Entry, Survey};
use crate::corpus::layout::{Case, Listings, Root, Scope, natural_key};
use crate::corpus::pipeline::{plan, preview, process_all};
use crate::corpus::prune::prune_orphans;
use crate::corpus::report::{Report, heading};
use crate::corpus::{Outcome, Status, Task};
use crate::disk::{self, Stamp, ownership};
use anyhow::Result;
use std::collections::{HashMap, HashSet, VecDeque};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

/// One snapshot that waits for a decision.
struct Item {
    /// An orphan has none.
    case: Option<Case>,
    /// What the person is shown, and so what may be stored.
    outcome: Outcome,
    /// The snapshot that the decision would replace or delete, as it was then.
    snapshot: Option<Stamp>,
}

impl Item {
    fn new(case: Option<Case>, outcome: Outcome) -> Self {
        let mut item = Self { case, outcome, snapshot: None };
        item.snapshot = item.present_snapshot();
        item
    }

    fn present_snapshot(&self) -> Option<Stamp> {
        Stamp::of(self.case.as_ref().map_or(&self.outcome.path, |case| &case.snapshot))
    }

    fn has_changed(&self) -> bool {
        self.snapshot != self.present_snapshot()
    }

    /// Regressions come first.
    fn rank(&self) -> u8 {
        match self.outcome.status {
            Status::Changed if self.outcome.is_regression() => 0,
            Status::Changed => 1,
            Status::New => 2,
            _ => 3,
        }
    }
}

enum Choice {
    Accept,
    Skip,
    AcceptTheRest,
    ShowAgain,
    Quit,
}

struct Review {
    roots: Vec<Root>,
    jobs: usize,
    queue: VecDeque<Item>,
    /// What is left for later. It is told at the end.
    waiting: Vec<Outcome>,
    /// The orphans that a new input may be a rename of. They have no turn of their own.
    renamed: HashMap<PathBuf, Item>,
    report: Report,
}

/// Asks about each snapshot that waits. With no terminal, it only shows them.
pub fn review(scope: &Scope, jobs: usize) -> Result<Exit> {
    let mut review = Review {
        roots: scope.roots.clone(),
        jobs,
        queue: VecDeque::new(),
        waiting: Vec::new(),
        renamed: HashMap::new(),
        report: Report::new(Task::Review, ReportFlags::default()),
    };
    if !review.gather()? {
        review.waiting.push(Outcome::error(scope.first(), scope.no_inputs()));
    }
    let can_ask = console::is_terminal() && io::stdin().is_terminal();
    if can_ask {
        disk::leave_nothing_on_interrupt(keys::restore_terminal)?;
        review.ask_about_each()?;
    } else {
        for item in &review.queue {
            console::print(&review.view(item, usize::MAX, console::size()))?;
        }
    }
    review.conclude(&scope.arguments)
}

impl Review {
    /// Compares everything as `verify` does, and says whether there is anything at all.
    fn gather(&mut self) -> Result<bool> {
        let survey = Survey::of(&self.roots, Task::Review);
        let mut outcomes = Vec::new();
        process_all(&survey.entries, Task::Review, self.jobs, |progressed| {
            outcomes.extend(progressed.results);
            self.report.printer.progress(progressed.done, survey.entries.len());
        })?;
        survey.warn_of_strays(|path, message| self.report.printer.warning(path, message));
        let has_any = outcomes.iter().any(|outcome| outcome.status != Status::Skipped);
        let renamed: HashSet<_> =
            outcomes.iter().filter_map(|it| it.renamed_from.clone()).collect();
        for (entry, outcome) in survey.entries.into_iter().zip(outcomes) {
            let case = if let Entry::Case(case) = entry { Some(*case) } else { None };
            if renamed.contains(&outcome.path) {
                self.renamed.insert(outcome.path.clone(), Item::new(case, outcome));
            } else {
                self.sort_in(Item::new(case, outcome));
            }
        }
        self.queue.make_contiguous().reverse();
        self.queue.make_contiguous().sort_by_key(Item::rank);
        Ok(has_any)
    }

    /// Makes an item the next in turn, if there is anything to decide about it.
    fn sort_in(&mut self, item: Item) {
        match item.outcome.status {
            Status::New | Status::Changed | Status::Orphan => self.queue.push_front(item),
            Status::Ok => self.report.count(Status::Ok),
            Status::Skipped => {
                self.report.count(Status::Skipped);
                for warning in &item.outcome.warnings {
                    self.report.printer.warning(&item.outcome.path, warning);
                }
            }
            _ => self.waiting.push(item.outcome),
        }
    }

    fn ask_about_each(&mut self) -> Result<()> {
        while let Some(item) = self.queue.pop_front() {
            let Some(item) = self.refresh(item) else { continue };
            match self.ask(&item)? {
                Choice::Accept => self.accept(vec![item])?,
                Choice::Skip => self.waiting.push(item.outcome),
                Choice::AcceptTheRest => {
                    self.queue.push_front(item);
                    let rest = self.queue.drain(..).collect();
                    self.accept(rest)?;
                }
                Choice::ShowAgain => self.queue.push_front(item),
                Choice::Quit => {
                    self.queue.push_front(item);
                    break;
                }
            }
        }
        Ok(())
    }

    /// Compares an item again, as much time may have passed. Gives `None` if it no longer waits.
    fn refresh(&mut self, item: Item) -> Option<Item> {
        let snapshot = item.present_snapshot();
        let Some(case) = item.case else {
            let is_ours = ownership::is_our_snapshot(&item.outcome.path).unwrap_or(true);
            return is_ours.then_some(Item { snapshot, ..item });
        };
        if case.is_gone() {
            return None;
        }
        let case = self.locate_again(&case, &mut Listings::default());
        let mut outcome = plan(&case, Task::Review, self.jobs).outcome;
        if outcome.status == Status::New && outcome.digest == item.outcome.digest {
            let orphan = item.outcome.renamed_from;
            outcome.renamed_from = orphan.filter(|orphan| self.renamed.contains_key(orphan));
        }
        let item = Item { case: Some(case), outcome, snapshot };
        if matches!(item.outcome.status, Status::New | Status::Changed) {
            return Some(item);
        }
        self.sort_in(item);
        None
    }

    /// A case may have gained files since the start, such as an expected answer.
    fn locate_again(&self, case: &Case, listings: &mut Listings) -> Case {
        match self.roots.iter().find(|root| root.holds(&case.input)) {
            Some(root) => Case::locate(&case.input, root, listings),
            None => case.clone(),
        }
    }

    fn ask(&self, item: &Item) -> Result<Choice> {
        let verb = match item.case {
            None => "delete",
            Some(_) if item.outcome.renamed_from.is_some() => "move",
            Some(_) => "accept",
        };
        let all_mazes = if item.case.is_some() { "  [m] all mazes" } else { "" };
        let left = self.queue.len() + 1;
        let question =
            format!("[a] {verb}  [s] skip  [A] accept all {left} left{all_mazes}  [q] quit");
        let screen = console::size();
        // The cursor needs a line too.
        let height = screen.height.saturating_sub(screen.height_of(&question) + 1);
        console::print_or_stop(&self.view(
            item,
            view::MAZES_LISTED,
            ScreenSize { height, ..screen },
        ))?;
        loop {
            match keys::ask(&question, "asAmq")? {
                Reply::Letter('a') => return Ok(Choice::Accept),
                Reply::Letter('s') => return Ok(Choice::Skip),
                Reply::Letter('A') => return Ok(Choice::AcceptTheRest),
                Reply::Letter('m') => self.show_all_mazes(item)?,
                Reply::Resumed => return Ok(Choice::ShowAgain),
                Reply::Letter(_) | Reply::Quit => return Ok(Choice::Quit),
            }
        }
    }

    /// The first view of an item. It lists up to `most` mazes.
    fn view(&self, item: &Item, most: usize, screen: ScreenSize) -> String {
        let text = format!("\n{}", heading(&item.outcome, Task::Review.label(item.outcome.status)));
        let Some(case) = &item.case else { return text + "    no input uses it\n" };
        let height = screen.height.saturating_sub(screen.height_of(&text));
        match preview(case, most, self.jobs) {
            Ok(preview) if preview.is_conflicted => {
                let screen = ScreenSize { height: height.saturating_sub(1), ..screen };
                let note = "its snapshot holds a merge conflict; these answers would replace it";
                format!("{text}    {note}\n{}", view::first_view(&preview, screen))
            }
            Ok(preview) => text + &view::first_view(&preview, ScreenSize { height, ..screen }),
            // It has changed since it was compared, so it will not be stored like this.
            Err(error) => format!("{text}    {error}\n"),
        }
    }

    fn show_all_mazes(&self, item: &Item) -> Result<()> {
        let Some(case) = &item.case else { return Ok(()) };
        match preview(case, usize::MAX, self.jobs) {
            Ok(preview) => view::all_mazes(&preview, console::size().width)
                .try_for_each(|it| console::print_or_stop(&it)),
            Err(error) => console::print_or_stop(&format!("{error}\n")),
        }
    }

    /// Stores or deletes exactly what the items show. One that has changed gets another turn.
    fn accept(&mut self, items: Vec<Item>) -> Result<()> {
        let mut changed = Vec::new();
        let mut approved = Vec::new();
        let mut entries = Vec::new();
        let mut orphans = Vec::new();
        let mut listings = Listings::default();
        for item in items {
            if item.has_changed() {
                changed.push(item);
            } else if let Some(case) = &item.case {
                let case = self.locate_again(case, &mut listings);
                entries.push(Entry::Case(Box::new(Case { reviewed: item.outcome.digest, ..case })));
                approved.push(item);
            } else {
                orphans.push(item.outcome.path);
            }
        }
        let mut outcomes = Vec::new();
        process_all(&entries, Task::Accept, self.jobs, |done| outcomes.extend(done.results))?;
        for (item, mut outcome) in approved.into_iter().zip(outcomes) {
            if outcome.digest != item.outcome.digest {
                changed.push(item);
            } else if matches!(outcome.status, Status::Accepted | Status::Ok) {
                let orphan = item.outcome.renamed_from.and_then(|path| self.renamed.remove(&path));
                match orphan {
                    Some(orphan) if orphan.has_changed() => changed.push(orphan),
                    Some(orphan) => orphans.push(orphan.outcome.path),
                    None => {}
                }
                outcome.diagnostic = None;
                outcome.cause = None;
                self.report.outcome(&outcome);
            } else {
                self.waiting.push(outcome);
            }
        }
        prune_orphans(&orphans, &self.roots, &mut self.report);
        for item in changed.into_iter().rev() {
            self.report.printer.alert(
                &item.outcome.path,
                "it has changed since it was shown, so it is left as it is",
            );
            self.queue.push_front(item);
        }
        Ok(())
    }

    /// Tells what waits, and what was done.
    fn conclude(mut self, arguments: &str) -> Result<Exit> {
        let undecided = self.queue.into_iter().chain(self.renamed.into_values());
        self.waiting.extend(undecided.map(|item| item.outcome));
        self.waiting.sort_by_cached_key(|outcome| natural_key(&outcome.path));
        if !self.waiting.is_empty() {
            console::print("\nStill waiting:\n")?;
        }
        for mut outcome in self.waiting {
            if outcome.status == Status::Changed {
                outcome.diagnostic =
                    outcome.diagnostic.map(|change| Diagnostic::new(change.message));
            }
            self.report.outcome(&outcome);
        }
        self.report.summary(arguments);
        self.report.finish()
    }
}
