//! The daemon's report waits in a bounded queue for a thread that prints it. A paused pager or
//! terminal then stops only that thread, and never the answers.

use super::screen::Text;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

/// At the end, a reader that takes nothing for this long is not waited for.
const PATIENCE: Duration = Duration::from_millis(500);

pub enum Item {
    Text(Text),
    Progress {
        done: usize,
        total: usize,
    },
    LastLine(String),
    /// So many texts were dropped before this point.
    Dropped(usize),
}

impl Item {
    /// About how much memory it takes.
    fn size(&self) -> usize {
        match self {
            Self::Text(text) => size_of::<Self>() + text.stdout.len() + text.stderr.len(),
            _ => size_of::<Self>(),
        }
    }
}

enum Slot {
    Item(Item),
    /// Texts were dropped here. How many is known only when the reader gets this far.
    Gap,
}

#[derive(Default)]
struct Counters {
    waiting_bytes: AtomicUsize,
    dropped: AtomicUsize,
}

pub struct Queue {
    items: Sender<Slot>,
    counters: Arc<Counters>,
    capacity: usize,
    /// The printing thread holds the other end, which closes when it has printed everything.
    ended: Receiver<()>,
}

impl Queue {
    /// Starts a thread that gives each item to `print`. Up to `capacity` bytes may wait.
    pub fn start(capacity: usize, print: impl FnMut(Item) + Send + 'static) -> io::Result<Self> {
        let (items, waiting) = mpsc::channel();
        let (alive, ended) = mpsc::channel();
        let counters = Arc::new(Counters::default());
        let shared = Arc::clone(&counters);
        std::thread::Builder::new().spawn(move || {
            print_all(&waiting, &shared, print);
            drop(alive);
        })?;
        Ok(Self { items, counters, capacity, ended })
    }

    /// Adds an item, even if the queue is full.
    pub fn push(&self, item: Item) {
        self.counters.waiting_bytes.fetch_add(item.size(), Ordering::SeqCst);
        let _ = self.items.send(Slot::Item(item));
    }

    /// Adds an item if there is room, and says whether it did. Once a text is dropped, so are all
    /// the texts until the reader has caught up. The report then has one gap and not many.
    pub fn offer(&self, item: Item) -> bool {
        let Counters { waiting_bytes, dropped } = &*self.counters;
        let has_gap = dropped.load(Ordering::SeqCst) > 0;
        if !has_gap && waiting_bytes.load(Ordering::SeqCst) < self.capacity {
            self.push(item);
            return true;
        }
        if matches!(item, Item::Text(_)) && dropped.fetch_add(1, Ordering::SeqCst) == 0 {
            let _ = self.items.send(Slot::Gap);
        }
        false
    }

    /// Waits for the rest to be printed, for as long as the reader keeps taking some.
    pub fn finish(self) {
        drop(self.items);
        loop {
            let before = self.counters.waiting_bytes.load(Ordering::SeqCst);
            let is_printing = self.ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout);
            if !is_printing || self.counters.waiting_bytes.load(Ordering::SeqCst) == before {
                return;
            }
        }
    }
}

fn print_all(waiting: &Receiver<Slot>, counters: &Counters, mut print: impl FnMut(Item)) {
    for item in waiting {
        match item {
            Slot::Item(item) => {
                let size = item.size();
                print(item);
                counters.waiting_bytes.fetch_sub(size, Ordering::SeqCst);
            }
            Slot::Gap => print(Item::Dropped(counters.dropped.swap(0, Ordering::SeqCst))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stalled_reader_loses_the_newest_texts_and_is_told_how_many() {
        // With no room in this channel, the printing thread waits until the test receives.
        let (printed, reader) = mpsc::sync_channel(0);
        let line = |number: usize| Item::Text(Text::on_stdout(number.to_string()));
        let queue = Queue::start(3 * line(0).size(), move |item| match item {
            Item::Text(text) => printed.send(text.stdout).unwrap(),
            Item::Dropped(count) => printed.send(format!("{count} dropped")).unwrap(),
            _ => {}
        })
        .unwrap();
        for number in 0..10 {
            queue.offer(line(number));
        }
        assert_eq!(reader.iter().take(4).collect::<Vec<_>>(), ["0", "1", "2", "7 dropped"]);
        queue.offer(line(10));
        assert_eq!(reader.recv().unwrap(), "10");
    }
}
