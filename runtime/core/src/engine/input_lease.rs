//! Borrowing the pointer and the keyboard from the person, and giving them back.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use tokio::sync::MutexGuard;
use tokio::time::{Instant, sleep_until};

use super::Engine;
use super::backoff::{Backoff, STEP};
use super::scope::front;
use super::settle::is_among;
use crate::{Code, Error, Gesture, Hold, Input, Key, Keystroke, Point, Result, Window, WindowChange};

/// How long the person must have been still. The pauses between words are shorter.
const REST: Duration = Duration::from_secs(1);

/// What lasts from one action to the next, and what an action that is cut off leaves to be undone.
#[derive(Default)]
pub struct InputLease {
    pub held: Vec<Keystroke>,
    /// The fields in which an action has placed the caret.
    pub carets: HashSet<u64>,
    /// The field last edited without the focus, which stands in for the one with the focus.
    pub edited: Option<u64>,
    /// The cell into which the last action typed a literal text, and that text.
    pub typed_cell: Option<(u64, String)>,
    /// When the last action ended.
    pub rested: Option<Instant>,
    pub last_click: Option<(Point, Instant)>,
    /// Since when real input has been ours to make.
    pub taken: Option<Instant>,
    pub home: Option<Home>,
    pub has_clipboard: bool,
    /// The window whose menus an action has opened on its way.
    pub menus_in: Option<Key>,
    /// By an application's command, the process and the class of the window that it opened for us. That class may
    /// name nothing that the application is called.
    pub launched: HashMap<String, (u32, String)>,
}

/// Where the person was.
#[derive(Clone)]
pub struct Home {
    focus: Option<Window>,
    pub pointer: Option<Point>,
    since: Instant,
    windows: Vec<Window>,
    /// The window that we act on, and its process.
    target: Option<Key>,
    pub pid: u32,
    keys: Option<Hold>,
    /// We took the focus ourselves, rather than a window that opened.
    is_borrowed: bool,
}

pub fn user_active() -> Error {
    Code::UserActive.because("the person is typing or moving the mouse")
}

impl Engine {
    /// Waits until neither the person nor another server is using the pointer and the keyboard.
    pub(super) async fn take_input(&self, lease: &mut InputLease, limit: Duration) -> Result<()> {
        let deadline = Instant::now() + limit.max(REST + REST / 4);
        let mut backoff = Backoff::new(&self.activity, 0, deadline - Instant::now());
        loop {
            let person_rests_at = self.activity.person.last_seen().map(|at| at + REST);
            let refusal = if let Some(at) = person_rests_at.filter(|&at| at > Instant::now()) {
                sleep_until(at.min(deadline)).await;
                user_active()
            } else if lease.taken.is_none() && !self.platform.begin_input().await? {
                Code::NotActionable
                    .because("another server is using the pointer and the keyboard")
                    .next("try again when it has finished")
            } else if self.policy().shared
                && lease.held.is_empty()
                && self.platform.pointer().await?.is_some_and(|pointer| pointer.held)
            {
                lease.taken = Some(Instant::now());
                Code::UserActive.because("the person is holding a button or a modifier key")
            } else {
                lease.taken = Some(Instant::now());
                return Ok(());
            };
            if !backoff.again().await {
                return Err(refusal);
            }
        }
    }

    pub(super) fn check_person(&self, lease: &InputLease) -> Result<()> {
        let is_back = lease.taken.is_some_and(|at| !self.activity.person.since(at).is_empty());
        match &lease.home {
            _ if !is_back => Ok(()),
            Some(Home { focus: Some(_), keys: None, since, .. })
                if self.activity.person.since(*since).contains(Gesture::Typing) =>
            {
                Err(user_active()
                    .next("let the person finish, then observe: their first keys may be in this window"))
            }
            _ => Err(user_active()),
        }
    }

    /// An earlier home holds while the person has not stirred, as when we left a menu open.
    pub(super) async fn note_home(&self, lease: &mut InputLease, target: Option<&Window>) -> Result<()> {
        if !self.policy().shared {
            return Ok(());
        }
        let windows = self.platform.windows().await?;
        let is_borrowed = lease.taken.is_some();
        let pointer =
            if is_borrowed { self.platform.pointer().await?.map(|pointer| pointer.at) } else { None };
        let is_elsewhere = |window: &&Window| target.is_none_or(|target| target.key != window.key);
        let focus = windows.iter().find(|window| window.active).filter(is_elsewhere).cloned();
        let pid = target.map_or(0, |target| target.pid);
        let is_kept = |old: &Home| old.is_borrowed && self.activity.person.since(old.since).is_empty();
        let key = target.map(|target| target.key.clone());
        lease.home = Some(match lease.home.take().filter(is_kept) {
            Some(old) if is_borrowed => Home { target: key, pid, pointer: old.pointer.or(pointer), ..old },
            Some(old) => old,
            None => {
                let is_theirs =
                    |window: &&Window| window.pid != pid || (window.active && is_elsewhere(window));
                let theirs: Vec<_> = windows.iter().filter(is_theirs).cloned().collect();
                let keys = focus.as_ref().and_then(|_| self.platform.hold_persons_keys(&theirs));
                Home { focus, pointer, since: Instant::now(), windows, target: key, pid, keys, is_borrowed }
            }
        });
        Ok(())
    }

    pub(super) async fn await_focus(&self, window: &Window, limit: Duration) {
        let mut backoff = Backoff::new(&self.activity, 0, limit);
        let has_it = |other: &Window| other.active && other.key == window.key;
        while !self.windows().await.unwrap_or_default().iter().any(has_it) && backoff.again().await {}
    }

    /// Does nothing if the person has gone elsewhere meanwhile.
    pub(super) async fn return_focus(&self, home: &Home) -> Result<()> {
        let Some(focus) = &home.focus else { return Ok(()) };
        let mut backoff = Backoff::new(&self.activity, 0, STEP / 2);
        let mut has_asked = false;
        loop {
            let windows = self.platform.windows().await?;
            let back = front(&windows, focus);
            let is_ours = |active: &Window| {
                let may_be = home.is_borrowed || !is_among(&home.windows, active);
                may_be && active.pid == home.pid && active.key != back.key
            };
            let is_away = windows.iter().find(|window| window.active).map_or(home.is_borrowed, is_ours);
            let has_chosen = self.activity.person.since(home.since).contains(Gesture::Clicking);
            if !is_away || has_chosen || !is_among(&windows, back) {
                return Ok(());
            }
            if !std::mem::replace(&mut has_asked, true) {
                self.platform.change_window(back, WindowChange::Activate).await?;
            }
            if !backoff.again().await {
                return Ok(());
            }
        }
    }

    /// Runs beside a wait, and keeps the person's keys from the window that we act on.
    pub(super) async fn stand_back(&self, home: Option<Home>) -> std::convert::Infallible {
        let Some(home) = home else { return std::future::pending().await };
        if home.is_borrowed {
            self.activity.person.stirs_after(home.since).await;
        }
        loop {
            let mark = self.activity.mark();
            _ = self.return_focus(&home).await;
            self.activity.next(0, mark, Instant::now() + STEP).await;
        }
    }

    /// Runs for good. Gives back the focus that a hover or an open menu has kept, once the person types again.
    pub async fn yield_to_person(&self) -> std::convert::Infallible {
        loop {
            self.activity.person.stirs_after(Instant::now()).await;
            let mut lease = self.lease.lock().await;
            let Some(home) = lease.home.as_ref().filter(|home| home.focus.is_some()) else { continue };
            let (gestures, target) = (self.activity.person.since(home.since), home.target.clone());
            if gestures.contains(Gesture::Clicking) {
                lease.home = None;
            } else if gestures.contains(Gesture::Typing) && self.platform.begin_input().await.unwrap_or(false)
            {
                (lease.taken, lease.menus_in) = (Some(Instant::now()), target);
                self.tidy_up(lease).await;
            }
        }
    }

    /// Gives back all that was borrowed. With `stay`, the focus and the pointer wait for the next action.
    pub(super) async fn give_back(&self, lease: &mut InputLease, stay: bool) {
        if std::mem::take(&mut lease.has_clipboard) {
            self.platform.return_clipboard().await;
        }
        if lease.taken.is_some() && lease.held.is_empty() {
            self.platform.release_input().await;
        }
        if let Some(home) = lease.home.take_if(|_| !stay) {
            let has_moved = self.activity.person.since(home.since).contains(Gesture::Moving);
            if let Some(point) = home.pointer.filter(|_| lease.taken.is_some() && !has_moved) {
                _ = self.platform.input(None, &[Input::Move(point)]).await;
            }
            _ = self.return_focus(&home).await;
        }
        if lease.held.is_empty() && lease.taken.take().is_some() {
            self.platform.end_input().await;
        }
    }

    /// Releases the keys that are held, and undoes what an action that was cut off has left.
    pub async fn release(&self) {
        self.tidy_up(self.lease.lock().await).await;
    }

    async fn tidy_up(&self, mut lease: MutexGuard<'_, InputLease>) {
        lease.held.clear();
        match self.context_in_menus(lease).await {
            Ok(context) => context.finish(true, false).await,
            Err(mut lease) => self.give_back(&mut lease, false).await,
        }
    }

    /// The same for a runtime that was killed. Its lock on the input may outlast it by a moment.
    pub async fn release_for_another(&self) -> Result<()> {
        let taken = self.take_input(&mut *self.lease.lock().await, Duration::ZERO).await;
        self.release().await;
        taken
    }
}
