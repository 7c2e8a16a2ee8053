//! What applications report by themselves: the signal that waiting rests on, and the noise in it.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

use crate::{Key, Person};

/// Events closer than this are one change: replacing a text is a deletion and an insertion.
const SAME_CHANGE: Duration = Duration::from_millis(40);
/// The slowest tick that still counts as changing by itself.
const SLOWEST_TICK: Duration = Duration::from_secs(3);
/// Two changes may be no more than a label being set up and then set.
const STEADY_COUNT: u32 = 3;
const HISTORIES_KEPT: usize = 4096;
const SHORTEST_MEMORY: Duration = Duration::from_millis(1500);

pub enum Event {
    /// A window opened, closed, moved, or took the focus.
    Windows,
    /// Something changed in that process.
    Changed { pid: u32 },
    /// An element's name, text or value changed.
    Content { pid: u32, key: Key },
}

struct History {
    last: Instant,
    gap: Duration,
    count: u32,
}

impl History {
    fn is_steady(&self) -> bool {
        self.count >= STEADY_COUNT && self.last.elapsed() < SHORTEST_MEMORY.max(self.gap * 3)
    }
}

#[derive(Default)]
struct Log {
    count: u64,
    latest_window_event: u64,
    latest_by_process: HashMap<u32, (u64, Instant)>,
    histories: HashMap<Key, History>,
    acting_on: Option<u32>,
}

impl Log {
    /// Returns whether the change is more of what the element does by itself.
    fn note_content(&mut self, pid: u32, key: Key) -> bool {
        let steady = self.histories.get(&key).is_some_and(History::is_steady);
        if steady || self.acting_on != Some(pid) {
            let (gap, count) =
                match self.histories.get(&key).map(|history| (history.last.elapsed(), history.count)) {
                    Some((gap, _)) if gap < SAME_CHANGE => return steady,
                    Some((gap, count)) if gap < SLOWEST_TICK => (gap, count.saturating_add(1)),
                    _ => (Duration::ZERO, 1),
                };
            if self.histories.len() >= HISTORIES_KEPT {
                self.histories
                    .retain(|_, history| history.count > 1 && history.last.elapsed() < SLOWEST_TICK);
            }
            self.histories.insert(key, History { last: Instant::now(), gap, count });
        }
        steady
    }
}

/// A moment in the stream of events.
#[derive(Clone, Copy)]
pub(crate) struct EventMark(u64);

#[derive(Default)]
pub struct Activity {
    pub person: Person,
    log: Mutex<Log>,
    signal: Notify,
}

/// While this lives, what that process changes is put down to our action.
pub(crate) struct Acting<'a>(&'a Activity);

impl Drop for Acting<'_> {
    fn drop(&mut self) {
        self.0.log.lock().acting_on = None;
    }
}

impl Activity {
    pub fn report(&self, event: Event) {
        let mut log = self.log.lock();
        log.count += 1;
        let count = log.count;
        match event {
            Event::Windows => log.latest_window_event = count,
            Event::Content { pid, key } if log.note_content(pid, key.clone()) => return,
            Event::Content { pid, .. } | Event::Changed { pid } => {
                _ = log.latest_by_process.insert(pid, (count, Instant::now()))
            }
        }
        self.signal.notify_waiters();
    }

    /// Whether the element was already changing by itself, as a clock does.
    pub(crate) fn is_ambient(&self, key: &Key) -> bool {
        self.log.lock().histories.get(key).is_some_and(History::is_steady)
    }

    pub(crate) fn acting_on(&self, pid: u32) -> Acting<'_> {
        self.log.lock().acting_on = Some(pid);
        Acting(self)
    }

    pub(crate) fn mark(&self) -> EventMark {
        EventMark(self.log.lock().count)
    }

    pub(crate) fn stirred(&self, pid: u32, since: EventMark) -> bool {
        let log = self.log.lock();
        log.latest_window_event > since.0
            || log.latest_by_process.get(&pid).is_some_and(|&(at, _)| at > since.0)
    }

    pub(crate) fn changed_after(&self, pid: u32, moment: Instant) -> bool {
        self.log.lock().latest_by_process.get(&pid).is_some_and(|&(_, at)| at > moment)
    }

    /// Waits for an event of that process or of any window. Returns false at the deadline.
    pub(crate) async fn next(&self, pid: u32, since: EventMark, deadline: Instant) -> bool {
        loop {
            let signal = self.signal.notified();
            if self.stirred(pid, since) {
                return true;
            }
            if timeout_at(deadline, signal).await.is_err() {
                return false;
            }
        }
    }

    /// Waits until there has been no event for `gap`, or else returns false at the deadline.
    pub(crate) async fn quiet(&self, pid: u32, gap: Duration, deadline: Instant) -> bool {
        while Instant::now() < deadline {
            if !self.next(pid, self.mark(), Instant::now() + gap).await {
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::advance;

    use super::*;

    async fn tick(activity: &Activity, times: usize) {
        for _ in 0..times {
            advance(Duration::from_secs(1)).await;
            activity.report(Event::Content { pid: 1, key: "clock".into() });
            activity.report(Event::Content { pid: 1, key: "clock".into() });
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_clock_ends_no_wait() {
        let activity = Activity::default();
        tick(&activity, 3).await;
        let mark = activity.mark();
        tick(&activity, 1).await;
        assert!(!activity.stirred(1, mark));
    }

    #[tokio::test(start_paused = true)]
    async fn what_our_actions_change_is_never_ambient() {
        let activity = Activity::default();
        let _acting = activity.acting_on(1);
        tick(&activity, 5).await;
        assert!(!activity.is_ambient(&"clock".into()));
    }
}
