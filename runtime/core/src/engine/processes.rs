//! Which windows are one application's, and how an application has ended.

use std::time::Duration;

use super::Engine;
use super::backoff::Backoff;
use crate::wire::{Gap, Reason};
use crate::{Started, Window};

/// A process loses its windows a moment before its exit status can be had.
const EXIT_DELAY: Duration = Duration::from_millis(60);
const LAUNCHES_KEPT: usize = 64;

/// Of an application that has no window left.
pub enum Ending {
    Crashed(String),
    /// Only the process that started it learns how it ended.
    Unknown,
}

impl Ending {
    /// That a window has closed is plain, unless it was a crash that closed it.
    pub fn gap(self, about_a_window: bool) -> Option<Gap> {
        let detail = match self {
            Self::Crashed(how) => format!("the application died, with {how}"),
            Self::Unknown if about_a_window => return None,
            Self::Unknown => "the application has no window left, and may have died".into(),
        };
        Some(Gap::new(Reason::Dead, detail))
    }
}

impl Engine {
    pub(super) fn note_launch(&self, process: Box<dyn Started>) {
        let mut started = self.started.lock();
        started.truncate(LAUNCHES_KEPT);
        started.insert(0, process);
    }

    /// A portal's dialog and a helper's window come from other processes.
    pub(super) fn is_of(&self, pid: u32, window: &Window, windows: &[Window]) -> bool {
        let is_kin = |other: &Window| {
            other.pid == pid && (other.app == window.app || window.owner.as_ref() == Some(&other.key))
        };
        window.pid == pid
            || windows.iter().any(is_kin)
            || self.started.lock().iter().any(|own| own.includes(pid) && own.includes(window.pid))
    }

    /// `None` while it has a window, and if it is known to have closed them in good order.
    pub(super) async fn ending(&self, pid: u32, windows: &[Window]) -> Option<Ending> {
        if pid == 0 || windows.iter().any(|window| window.pid == pid) {
            return None;
        }
        let mut backoff = Backoff::new(&self.activity, pid, EXIT_DELAY);
        loop {
            let ended = |own: &mut Box<dyn Started>| (own.failure(), own.may_have_died());
            match self.started.lock().iter_mut().find(|own| own.pid() == pid).map(ended) {
                Some((Some(how), _)) => return Some(Ending::Crashed(how)),
                None | Some((None, true)) => return Some(Ending::Unknown),
                Some((None, false)) => {}
            }
            if !backoff.again().await {
                return None;
            }
        }
    }
}
