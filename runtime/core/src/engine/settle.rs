//! Waiting until an application has finished reacting, and reading what became of it.

use std::time::Duration;

use tokio::time::Instant;

use super::Engine;
use super::backoff::{Backoff, QUIET};
use super::goal::Goal;
use crate::activity::EventMark;
use crate::tree::snapshot::Snapshot;
use crate::wire::{Commit, Outcome, Readback, Scope};
use crate::{Code, Reach, Result, Role, State, Window};

/// How long the first event may take. Some changes send none, so we read after this in any case.
const FIRST_EVENT: Duration = Duration::from_millis(60);
/// How long nothing must happen before we say that nothing did.
pub const NO_EFFECT: Duration = Duration::from_millis(300);
/// The same for an effect that must come, such as a window manager's.
const NO_FIRM_EFFECT: Duration = Duration::from_millis(800);
/// How long a target that has not moved at all may take. A value may come from a server.
const LATE_VALUE: Duration = Duration::from_secs(3);
/// How long a control that its own action has disabled may be at work. Many stay disabled for good.
const LOCKED: Duration = Duration::from_millis(1500);
/// How long a button may look pressed merely to show that it was used.
const FLASH: Duration = Duration::from_millis(160);
/// An application that never rests still gets its reply.
pub const CEILING: Duration = Duration::from_millis(1200);

/// The desktop after an action.
pub struct Aftermath {
    pub windows: Vec<Window>,
    /// The scope, or whatever took over from it.
    pub now: Option<Snapshot>,
    pub readback: Option<Readback>,
}

/// The desktop before an action.
pub struct Baseline {
    pub windows: Vec<Window>,
    /// The same windows by their refs, which a closed window no longer has.
    pub scopes: Vec<Scope>,
    pub snapshot: Snapshot,
    /// The window in which a dialog's commands have their effect.
    pub owner: Option<Snapshot>,
    pub target: Option<u64>,
    /// Counts a moved focus or a scrolled pane as an effect.
    pub subtle: bool,
    /// How long the toolkit may wait before it acts.
    pub lag: Duration,
}

impl Baseline {
    /// Whether the action has put its target into that state, as applications do while they work.
    fn has_become(&self, state: State, now: &Snapshot) -> bool {
        let is_so = |snapshot: &Snapshot| {
            let at = snapshot.position(self.target?)?;
            Some(snapshot.lineage(at).any(|outer| snapshot.items[outer].is(state)))
        };
        (is_so(&self.snapshot), is_so(now)) == (Some(false), Some(true))
    }
}

impl Aftermath {
    pub fn differs_from(&self, before: &Baseline) -> bool {
        let was = &before.snapshot;
        self.windows.len() != before.windows.len()
            || self.now.as_ref().is_none_or(|now| {
                now.substance() != was.substance()
                    || (now.has_popup() && now.appearance() != was.appearance())
                    || (before.subtle
                        && (now.appearance(), now.arrangement()) != (was.appearance(), was.arrangement()))
            })
    }

    /// The target holds what it did before, and not what is wanted.
    fn awaits_its_value(&self, before: &Baseline) -> bool {
        let held_in = |snapshot: &Snapshot| {
            let item = snapshot.by_id(before.target?)?;
            Some((item.value.clone(), item.states & (State::Checked | State::Mixed | State::Expanded)))
        };
        let was = held_in(&before.snapshot);
        self.readback.as_ref().is_some_and(|readback| !readback.holds() && readback.place.is_none())
            && was.is_some()
            && was == self.now.as_ref().and_then(held_in)
    }

    pub fn is_at_work(&self, before: &Baseline) -> bool {
        let shows_it =
            |now| [State::Disabled, State::Busy].into_iter().any(|state| before.has_become(state, now));
        // A modal dialog disables its owner.
        self.windows.len() == before.windows.len() && self.now.as_ref().is_some_and(shows_it)
    }

    /// A window that hides its content is about to close, or to show a question.
    fn has_emptied(&self, before: &Baseline) -> bool {
        let was = &before.snapshot;
        self.now
            .as_ref()
            .is_some_and(|now| now.window.key == was.window.key && now.is_blank() && !was.is_blank())
    }

    fn has_flashing_button(&self, before: &Baseline) -> bool {
        let mut items = self.now.iter().flat_map(|now| &now.items);
        items.any(|item| {
            let was_up = || before.snapshot.by_id(item.id).is_some_and(|was| !was.is(State::Pressed));
            item.role == Role::Button && item.is(State::Pressed) && was_up()
        })
    }
}

impl Engine {
    pub(super) fn baseline(&self, windows: Vec<Window>, snapshot: Snapshot, subtle: bool) -> Baseline {
        let scopes = windows.iter().map(|window| self.describe(window)).collect();
        Baseline { windows, scopes, snapshot, owner: None, target: None, subtle, lag: Duration::ZERO }
    }

    /// Not that of a modal dialog, which mostly has its effect as it closes, and would only be slowed.
    pub(super) async fn owner_of(&self, dialog: &Window, windows: &[Window]) -> Option<Snapshot> {
        let owner = dialog.owner.as_ref().filter(|_| !dialog.modal)?;
        let owner = windows.iter().find(|window| window.key == *owner && window.pid == dialog.pid)?;
        self.snapshot(owner, Reach::SCREEN).await.ok().filter(|owner| !owner.is_blank())
    }

    /// `limit` bounds the wait for a firm goal that is still on its way, such as a long text.
    pub(super) async fn settle(
        &self,
        before: &Baseline,
        goal: &Goal,
        sent_at: EventMark,
        limit: Duration,
    ) -> Result<Aftermath> {
        let (pid, start) = (before.snapshot.window.pid, Instant::now() + before.lag);
        let ceiling = start + if goal.is_firm() { limit.max(CEILING) } else { CEILING };
        self.activity.next(pid, sent_at, start + FIRST_EVENT).await;
        let (mut seen, mut last_progress) = (None, start);
        // An editor may glide to its caret for a while. Two looks that agree are enough then.
        let is_edit = matches!(goal.plain(), Goal::Text { .. });
        loop {
            let unrest = if is_edit { QUIET } else { NO_EFFECT };
            let was_quiet = self.activity.quiet(pid, QUIET, ceiling.min(Instant::now() + unrest)).await;
            let (mark, looked_at) = (self.activity.mark(), Instant::now());
            let mut after = self.aftermath(before, goal).await?;
            let state = Some((
                after.now.as_ref().map(Snapshot::appearance),
                after.windows.len(),
                after.readback.clone(),
            ));
            let progressed = state != seen;
            if progressed && seen.is_some() {
                last_progress = looked_at.max(start);
            }
            seen = state;
            let reached = after.readback.as_ref().is_some_and(Readback::is_reached);
            let is_awaited = goal.is_firm() && after.awaits_its_value(before);
            let linger = match (reached, goal.is_firm()) {
                _ if is_awaited => start + LATE_VALUE,
                (false, true) => last_progress + NO_FIRM_EFFECT,
                (false, false) if !after.differs_from(before) => start + NO_EFFECT,
                (false, false) if after.has_emptied(before) => start + NO_FIRM_EFFECT,
                _ if after.has_flashing_button(before) => start + FLASH,
                (true, _) => looked_at,
                _ => start,
            };
            let still_moving = progressed && (self.activity.stirred(pid, mark) || (is_edit && !was_quiet));
            if looked_at >= ceiling || (looked_at >= linger && !still_moving) {
                if let Some(readback) = after.readback.as_mut().filter(|_| is_awaited && looked_at < linger) {
                    readback.commit = Commit::Awaited;
                }
                return Ok(after);
            }
            self.activity.next(pid, mark, linger.min(ceiling)).await;
        }
    }

    /// What shows meanwhile may be taken back when the work fails. Returns false if it is still going on.
    pub(super) async fn await_work(&self, before: &Baseline, sent_at: Instant, limit: Duration) -> bool {
        let window = &before.snapshot.window;
        let mut backoff = Backoff::new(&self.activity, window.pid, limit);
        while let Ok(now) = self.snapshot(window, Reach::SCREEN).await {
            let is_locked = before.has_become(State::Disabled, &now) && sent_at.elapsed() < LOCKED;
            if !(is_locked || before.has_become(State::Busy, &now)) {
                break;
            }
            if !backoff.again().await {
                return false;
            }
        }
        self.activity.quiet(window.pid, QUIET, Instant::now() + NO_EFFECT).await;
        true
    }

    pub(super) async fn aftermath(&self, before: &Baseline, goal: &Goal) -> Result<Aftermath> {
        loop {
            let (windows, window) = match self.resolve(Some(&before.snapshot.scope.reference)).await {
                Ok(resolved) => (resolved.windows, Some(resolved.window)),
                Err(error) if error.code == Code::WindowNotFound => (self.windows().await?, None),
                Err(error) => return Err(error),
            };
            let now = match &window {
                Some(window) if is_among(&before.windows, window) => {
                    Some(self.snapshot(window, Reach::SCREEN).await)
                }
                Some(window) => Some(self.first_snapshot(window).await),
                None => None,
            };
            // A window that closed while it was being read gave half a tree, or an error.
            let open = self.windows().await?;
            if window.is_none_or(|window| window.of_desktop || is_among(&open, &window)) {
                let now = now.transpose()?;
                return Ok(Aftermath {
                    readback: goal.read_back(self, now.as_ref(), &windows).await,
                    windows,
                    now,
                });
            }
        }
    }

    pub(super) async fn report(&self, before: &Baseline, after: Aftermath, outcome: &mut Outcome) {
        // A target that has gone since an earlier look keeps what was read of it then.
        let is_news = |new: &Readback| outcome.readback.as_ref().is_none_or(|old| old.found != new.found);
        outcome.readback = after.readback.filter(is_news).or(outcome.readback.take());
        outcome.moved = before.subtle
            && after.now.as_ref().is_some_and(|now| now.arrangement() != before.snapshot.arrangement());
        outcome.after = after.now.as_ref().map(|now| self.view(now));
        outcome.owner = None;
        if let (Some(was), Some(dialog)) = (&before.owner, &after.now) {
            let now = self.owner_of(&dialog.window, &after.windows).await;
            let now = now.filter(|now| now.window.key == was.window.key);
            outcome.owner = now.map(|now| (self.view(was), self.view(&now)));
        }
        (outcome.opened, outcome.unrelated) = (vec![], vec![]);
        let pid = before.snapshot.window.pid;
        let in_scope = |window: &Window| after.now.as_ref().is_some_and(|now| now.window.key == window.key);
        for window in
            after.windows.iter().filter(|window| !is_among(&before.windows, window) && !in_scope(window))
        {
            if let Ok(snapshot) = self.first_snapshot(window).await {
                let is_own = self.is_of(pid, window, &before.windows);
                if is_own { &mut outcome.opened } else { &mut outcome.unrelated }.push(self.view(&snapshot));
            }
        }
        let is_gone = |window: &Window| window.pid == pid && !is_among(&after.windows, window);
        let closed = before.windows.iter().zip(&before.scopes).filter(|(window, _)| is_gone(window));
        outcome.closed = closed.map(|(_, scope)| scope.clone()).collect();
        let blank = after.now.iter().filter(|now| now.is_blank() && !now.window.minimized);
        outcome.gaps = blank.flat_map(Snapshot::gaps).map(|(_, gap)| gap).collect();
        outcome.gaps.extend(self.ending(pid, &after.windows).await.and_then(|ending| ending.gap(true)));
    }
}

pub fn is_among(windows: &[Window], window: &Window) -> bool {
    windows.iter().any(|other| other.identity() == window.identity())
}
