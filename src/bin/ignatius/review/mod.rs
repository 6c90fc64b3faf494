//! `review`: each new, changed and orphaned snapshot in turn, and a question about it.

mod item;
mod view;

use crate::console::{self, Diagnostic, Exit, ReportFlags, ScreenSize};
use crate::corpus::find::{Entry, Survey};
use crate::corpus::layout::{Case, Listings, Root, Scope, header, natural_key};
use crate::corpus::pipeline::Pipeline;
use crate::corpus::prune::prune_orphans;
use crate::corpus::report::Report;
use crate::corpus::{Outcome, Status, Task};
use crate::disk;
use anyhow::Result;
use item::Item;
use std::collections::{HashMap, HashSet, VecDeque};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

enum Choice {
    Accept,
    Skip,
    AcceptTheRest,
    Quit,
}

struct Review {
    roots: Vec<Root>,
    jobs: usize,
    queue: VecDeque<Item>,
    /// The files that were skipped or cannot be accepted. They are listed at the end.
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
        disk::finish_writes_on_interrupt()?;
        review.ask_about_each()?;
    } else {
        // Nobody is waited for, so each folder is read once, and not once for each of its files.
        let mut listings = Listings::default();
        while let Some(item) = review.next_item(&mut listings) {
            console::print(&item.first_view(usize::MAX, console::size()))?;
            review.waiting.push(item.outcome);
        }
    }
    review.conclude(scope)
}

impl Review {
    /// Compares everything as `verify` does, and says whether there is anything at all.
    fn gather(&mut self) -> Result<bool> {
        let survey = Survey::of(&self.roots, Task::Review);
        let mut outcomes = Vec::new();
        Pipeline::new(Task::Review, self.jobs).process_all(&survey.entries, |done| {
            outcomes.extend(done);
            self.report.printer.progress(outcomes.len(), survey.entries.len());
        })?;
        survey.warn_of_strays(|path, message| self.report.printer.warning(path, message));
        let has_any = outcomes.iter().any(|outcome| outcome.status != Status::Skipped);
        let renamed: HashSet<_> =
            outcomes.iter().filter_map(|it| it.renamed_from.clone()).collect();
        for (entry, outcome) in survey.entries.into_iter().zip(outcomes) {
            let case = entry.case().cloned();
            if renamed.contains(&outcome.path) {
                self.renamed.insert(outcome.path.clone(), Item::new(case, outcome));
            } else {
                self.file_by_status(Item::new(case, outcome));
            }
        }
        self.queue.make_contiguous().reverse();
        self.queue.make_contiguous().sort_by_key(Item::rank);
        Ok(has_any)
    }

    /// Makes an item the next in turn, if there is anything to decide about it.
    fn file_by_status(&mut self, item: Item) {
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
        while let Some(item) = self.next_item(&mut Listings::default()) {
            match self.ask(&item)? {
                Choice::Accept => self.accept(vec![item])?,
                Choice::Skip => self.waiting.push(item.outcome),
                Choice::AcceptTheRest => {
                    self.queue.push_front(item);
                    let rest = self.queue.drain(..).collect();
                    self.accept(rest)?;
                }
                Choice::Quit => {
                    self.queue.push_front(item);
                    break;
                }
            }
        }
        Ok(())
    }

    fn next_item(&mut self, listings: &mut Listings) -> Option<Item> {
        while let Some(item) = self.queue.pop_front() {
            if let Some(item) = self.refresh(item, listings) {
                return Some(item);
            }
        }
        None
    }

    /// Compares an item again, as much time may have passed. Gives `None` if it no longer waits.
    fn refresh(&mut self, item: Item, listings: &mut Listings) -> Option<Item> {
        let snapshot = item.present_snapshot();
        let Some(case) = item.case else {
            let is_ours = header::is_our_snapshot(&item.outcome.path).unwrap_or(true);
            return is_ours.then_some(Item { snapshot, ..item });
        };
        if case.is_gone() {
            return None;
        }
        let case = self.locate_again(&case, listings);
        let plan = Pipeline::new(Task::Review, self.jobs).plan(&case);
        let answer = plan.answer;
        let mut outcome = plan.outcome;
        if outcome.status == Status::New && outcome.hashes == item.outcome.hashes {
            let orphan = item.outcome.renamed_from;
            outcome.renamed_from = orphan.filter(|orphan| self.renamed.contains_key(orphan));
        }
        let item = Item { case: Some(case), outcome, snapshot, answer };
        if matches!(item.outcome.status, Status::New | Status::Changed) {
            return Some(item);
        }
        self.file_by_status(item);
        None
    }

    /// A case may have gained files since the start, such as an expected answer.
    fn locate_again(&self, case: &Case, listings: &mut Listings) -> Case {
        match self.roots.iter().find(|root| root.holds(&case.input)) {
            Some(root) => {
                Case { is_named: case.is_named, ..Case::locate(&case.input, root, listings) }
            }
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
            format!("[a] {verb}  [s] skip  [A] accept all {left} left{all_mazes}  [q] quit? ");
        let screen = console::size();
        // Enter scrolls the screen by a line.
        let height = screen.height.saturating_sub(screen.height_of(&question) + 1);
        console::print_or_stop(
            &item.first_view(view::MAZES_LISTED, ScreenSize { height, ..screen }),
        )?;
        loop {
            match console::ask(&question)?.as_deref() {
                Some("a") => return Ok(Choice::Accept),
                Some("s") => return Ok(Choice::Skip),
                Some("A") => return Ok(Choice::AcceptTheRest),
                Some("m") => item.show_all_mazes()?,
                Some("q") | None => return Ok(Choice::Quit),
                Some(_) => console::note("Type one of those letters, and then Enter."),
            }
        }
    }

    /// Stores or deletes exactly what the items show. One that has changed gets another turn.
    fn accept(&mut self, items: Vec<Item>) -> Result<()> {
        let mut changed = Vec::new();
        let mut approved = Vec::new();
        let mut entries = Vec::new();
        let mut orphans = Vec::new();
        let mut listings = Listings::default();
        let mut pipeline = Pipeline::new(Task::Accept, self.jobs);
        for item in items {
            if item.has_changed() {
                changed.push(item);
            } else if let Some(case) = &item.case {
                entries.push(Entry::Case(Box::new(self.locate_again(case, &mut listings))));
                pipeline.approved.extend(item.outcome.hashes.map(|it| (case.input.clone(), it)));
                approved.push(item);
            } else {
                orphans.push(item.outcome.path);
            }
        }
        let mut outcomes = Vec::new();
        pipeline.process_all(&entries, |done| outcomes.extend(done))?;
        for (item, mut outcome) in approved.into_iter().zip(outcomes) {
            if outcome.hashes != item.outcome.hashes {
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
    fn conclude(mut self, scope: &Scope) -> Result<Exit> {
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
        self.report.summary(scope);
        self.report.finish()
    }
}
