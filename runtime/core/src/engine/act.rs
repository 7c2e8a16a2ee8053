//! The course of an action: find the target, deliver, settle, read back, and wait for what was expected.

use std::time::Duration;

use tokio::sync::MutexGuard;
use tokio::time::{Instant, timeout};

use super::Engine;
use super::backoff::QUIET;
use super::condition::Watch;
use super::context::ActionContext;
use super::deliver::{Aim, Plan, keys_are_held};
use super::goal::Goal;
use super::input_lease::InputLease;
use super::repaint::{Finding, Still, unlisted_part};
use super::scope::DESKTOP;
use super::settle::Baseline;
use super::target::{Intent, on_screen};
use crate::tree::snapshot::{Item, Snapshot};
use crate::wire::{Act, Delivery, Outcome, Target, Verdict};
use crate::{Code, Input, Reach, Result, Sent, State, Window};

/// Below this, a slow application could not be told from a frozen one.
const LEAST_TIMEOUT: Duration = Duration::from_secs(1);

impl Engine {
    pub(super) async fn act(&self, request: Act) -> Result<Outcome> {
        let plan = Plan::new(&request.action, request.target.is_some())?;
        let mut lease = self.lease.lock().await;
        if request.within.as_deref() == Some(DESKTOP) && !matches!(request.target, Some(Target::Ref { .. })) {
            let outcome = self.act_on_desktop(&mut lease, &request, &plan).await;
            if outcome.as_ref().is_err_and(|error| error.code == Code::UserActive) {
                lease.held.clear();
            }
            self.give_back(&mut lease, false).await;
            return outcome;
        }
        if !lease.held.is_empty() {
            return Err(keys_are_held());
        }
        let mut resolved = self.resolve_target(request.target.as_ref(), request.within.as_deref()).await?;
        // What was meant for a dialog must not land blindly in the window behind it.
        if resolved.inherited && matches!(request.target, None | Some(Target::Point(_))) {
            let message = format!("{} has closed", request.within.as_deref().unwrap_or_default());
            return Err(Code::WindowNotFound
                .because(message)
                .next("observe again, to see the window that owned it"));
        }
        if plan.is_about_the_window() {
            resolved.window = resolved.named.clone();
        }
        self.check_secrets(&request, Some(&resolved.window))?;
        let now = match self.first_look(&resolved.window, request.timeout_ms).await {
            Err(_) if plan.is_about_the_window() => self.frame(&resolved.window),
            now => now?,
        };
        let mut context =
            ActionContext { request: Some(&request), ..ActionContext::new(self, lease, resolved, now) };
        let delivered = context.by_the_best_route(&request, &plan).await;
        let sent = context.route.is_some();
        // Giving the focus back would close a menu, and moving the pointer would end a hover.
        let stays = |delivered: &Delivered| delivered.has_popup || matches!(plan, Plan::Hover);
        context.finish(delivered.is_err(), delivered.as_ref().is_ok_and(stays)).await;
        let mut delivered = delivered.map_err(|error| if sent { error.sent(Sent::Yes) } else { error })?;
        self.await_expected(&request, &mut delivered).await;
        let Delivered { mut outcome, goal, .. } = delivered;
        if goal.is_firm() && outcome.readback.is_none() {
            outcome.unreadable.get_or_insert("the target could not be read back".into());
        }
        Ok(outcome)
    }

    async fn first_look(&self, window: &Window, timeout_ms: u64) -> Result<Snapshot> {
        let (start, limit) = (Instant::now(), Duration::from_millis(timeout_ms).max(LEAST_TIMEOUT));
        let silent = |_| {
            let message = format!("the application did not answer within {} ms", limit.as_millis());
            Code::NotResponding.because(message)
        };
        let snapshot = timeout(limit, self.snapshot(window, Reach::SCREEN)).await.map_err(silent)??;
        if !self.activity.changed_after(window.pid, start - QUIET) {
            return Ok(snapshot);
        }
        // What has just changed is laid out only with the next frame, and may then lie over the target.
        self.activity.quiet(window.pid, QUIET, Instant::now() + QUIET * 4).await;
        self.snapshot(window, Reach::SCREEN).await
    }

    /// A turn that can close the menus which an action that was cut off has left open.
    pub(super) async fn context_in_menus<'a>(
        &'a self,
        mut lease: MutexGuard<'a, InputLease>,
    ) -> std::result::Result<ActionContext<'a>, MutexGuard<'a, InputLease>> {
        let windows =
            if lease.menus_in.is_some() { self.windows().await.unwrap_or_default() } else { vec![] };
        if let Some(window) = windows.iter().find(|window| lease.menus_in.as_ref() == Some(&window.key))
            && let Ok(resolved) = self.resolve(Some(&self.describe(window).reference)).await
        {
            return Ok(ActionContext::new(self, lease, resolved, self.frame(window)));
        }
        lease.menus_in = None;
        Err(lease)
    }

    async fn await_expected(&self, request: &Act, delivered: &mut Delivered) {
        let Delivered { outcome, before, goal, watch, deadline, pixels, .. } = delivered;
        if let Some(pattern) = request.expect.as_ref().filter(|_| outcome.expected.is_none()) {
            let left = deadline.saturating_duration_since(Instant::now()) * u32::from(!request.check_once);
            let verdict = self.wait_for(pattern, watch, before.snapshot.window.pid, left).await;
            outcome.expected = Some(verdict.unwrap_or_else(Verdict::doubting));
            if let Ok(after) = self.aftermath(before, goal).await {
                self.report(before, after, outcome).await;
            }
        }
        if let Some(finding) = *pixels {
            finding.tell(outcome);
        }
    }
}

struct Delivered {
    outcome: Outcome,
    before: Baseline,
    goal: Goal,
    watch: Watch,
    deadline: Instant,
    has_popup: bool,
    pixels: Option<Finding>,
}

impl ActionContext<'_> {
    /// Real input follows the background only if that has refused, and so nothing is ever sent twice.
    async fn by_the_best_route(&mut self, request: &Act, plan: &Plan<'_>) -> Result<Delivered> {
        let (engine, policy) = (self.engine, self.engine.policy());
        let is_forced = self.is_kept_in_background();
        self.in_background =
            is_forced || (policy.shared && policy.delivery == Delivery::Auto) || plan.leaves_the_focus();
        if self.in_background {
            engine.note_home(&mut self.lease, Some(&self.resolved.window)).await?;
            let delivered = self.run(request, plan).await;
            if delivered.is_ok() || is_forced || !self.wants_input || self.route.is_some() {
                return delivered;
            }
            self.in_background = false;
        }
        let (start, was) = (Instant::now(), self.resolved.window.bounds);
        engine.take_input_for(&mut self.lease, request, Some(&self.resolved.window)).await?;
        engine.note_home(&mut self.lease, Some(&self.resolved.window)).await?;
        if start.elapsed() > QUIET && !plan.is_about_the_window() {
            self.refresh().await?;
        }
        let now = self.resolved.window.bounds;
        if matches!(request.target, Some(Target::Point(_)))
            && (was.width, was.height) != (now.width, now.height)
        {
            return Err(Code::StaleCapture.because("the window was resized while the action waited its turn"));
        }
        self.run(request, plan).await
    }

    async fn run(&mut self, request: &Act, plan: &Plan<'_>) -> Result<Delivered> {
        let (engine, timeout) = (self.engine, Duration::from_millis(request.timeout_ms));
        let _acting = engine.activity.acting_on(self.resolved.window.pid);
        let unscrolled = self.now.clone();
        let aim = self.take_aim(request, plan, timeout).await?;

        let earlier = if plan.only_reveals() { Some(unscrolled) } else { self.before_menus.clone() };
        let snapshot = earlier
            .filter(|earlier| earlier.window.key == self.now.window.key)
            .unwrap_or_else(|| self.now.clone());
        let mut before = engine.baseline(self.resolved.windows.clone(), snapshot, plan.is_subtle());
        if plan.may_command() {
            before.owner = engine.owner_of(&before.snapshot.window, &before.windows).await;
        }
        let watch = Watch {
            within: Some(before.snapshot.scope.reference.clone()),
            windows_before: Some(before.windows.clone()),
            any_window: false,
        };
        let mut outcome = Outcome { before: Some(engine.view(&before.snapshot)), ..Outcome::default() };
        outcome.target = aim
            .id
            .and_then(|id| self.now.position(id))
            .filter(|&at| at != 0)
            .map(|at| engine.export(&self.now, at));
        if let Some(pattern) = &request.expect {
            outcome.expected_before = engine.may_hold(pattern, &watch).await?;
        }

        if let Some(id) = aim.id.filter(|_| plan.intent() != Intent::Point) {
            self.guard_control(id)?;
        }
        let still = self.still(plan, aim).await?;
        let edited = self.lease.edited.take_if(|&mut id| self.now.by_id(id).is_some());
        let goal = self
            .deliver(plan, aim)
            .await
            .inspect_err(|_| self.lease.edited = self.lease.edited.or(edited))?;
        let (sent, deadline) = (Instant::now(), Instant::now() + timeout);
        outcome.route = self.route;
        before.lag = self.lag;
        let (mut after, pixels) = match self.route {
            Some(_) => tokio::select! {
                settled = engine.settle_with_pixels(&before, still, &goal, (self.sent_at, sent), timeout) => settled,
                never = engine.stand_back(self.lease.home.clone()) => match never {},
            },
            None => (engine.aftermath(&before, &goal).await, None),
        };
        // GTK 4 opens the next menu of the bar when a submenu's item is chosen.
        let is_stray = |item: &Item| item.is(State::Expanded) && item.role.is_menu_item() && !item.popup;
        let strayed =
            |now: &Snapshot| now.items.iter().any(is_stray) && aim.id.and_then(|id| now.by_id(id)).is_none();
        if self.before_menus.is_some()
            && after.as_ref().is_ok_and(|after| after.now.as_ref().is_some_and(strayed))
        {
            self.close_menus().await?;
            after = engine.aftermath(&before, &goal).await;
        }
        let has_popup = after.iter().flat_map(|after| &after.now).any(Snapshot::has_popup);
        match after {
            Ok(after) => engine.report(&before, after, &mut outcome).await,
            Err(error) => outcome.unreadable = Some(error.message),
        }
        // What is expected of the focus can be seen only before that is given back.
        if let Some(pattern) =
            request.expect.as_ref().filter(|_| self.lease.home.is_some() && !self.in_background)
            && let Ok(verdict @ Verdict { holds: true, .. }) = engine.judge(pattern, &watch).await
        {
            outcome.expected = Some(verdict);
        }
        Ok(Delivered { outcome, before, goal, watch, deadline, has_popup, pixels })
    }

    /// The pixels before an action whose effect no element may show.
    async fn still(&mut self, plan: &Plan<'_>, aim: Aim) -> Result<Option<Still>> {
        let Some(part) = unlisted_part(&self.now, aim) else { return Ok(None) };
        if self.in_background || plan.is_about_the_window() {
            return Ok(None);
        }
        // What the pointer's arrival changes is no effect of a press.
        if let Some(point) = aim.point.filter(|_| plan.intent() != Intent::Point) {
            self.nudge(&[Input::Move(point)]).await?;
        }
        Ok(self.engine.still(&self.resolved.window, part).await)
    }

    async fn take_aim(&mut self, request: &Act, plan: &Plan<'_>, timeout: Duration) -> Result<Aim> {
        if plan.is_about_the_window() {
            return Ok(Aim::default());
        }
        if matches!(request.target, Some(Target::Point(_))) && self.resolved.window.no_place.is_some() {
            self.require_pointer(None)?;
        }
        if self.resolved.window.minimized || request.target.is_none() {
            self.check_actionable(0, plan.intent())?;
            if self.resolved.window.minimized {
                self.require_input()?;
            }
            self.bring_forward().await?;
        }
        Ok(match &request.target {
            Some(target) => {
                let id = self
                    .reach(
                        target,
                        plan.intent(),
                        if request.wait_for_target { timeout } else { Duration::ZERO },
                    )
                    .await?;
                let point = if let Target::Point(point) = target {
                    Some(on_screen(&self.now, *point)?)
                } else {
                    None
                };
                Aim { id: Some(id), point, named: true }
            }
            None => match self.engine.root(&self.resolved, &mut self.now).await? {
                0 => self.aim_at_the_focus(plan)?,
                root => Aim { id: Some(self.now.items[root].id), point: None, named: true },
            },
        })
    }

    fn aim_at_the_focus(&mut self, plan: &Plan<'_>) -> Result<Aim> {
        let takes_keys = plan.follows_focus() || matches!(plan, Plan::Keys { .. });
        if let Some(field) = self.lease.edited.and_then(|id| self.now.by_id(id)).filter(|_| takes_keys) {
            return Ok(Aim { id: Some(field.id), point: None, named: true });
        }
        let focused = self.now.focused().map(|at| &self.now.items[at]);
        let id = focused.filter(|item| plan.follows_focus() && Intent::Edit.suits(item)).map(|item| item.id);
        // Toolkits tell where the focus is only in the active window.
        if id.is_none() && plan.follows_focus() && !self.resolved.window.active {
            self.require_input()?;
        }
        Ok(Aim { id, ..Aim::default() })
    }

    /// Gives back what was borrowed, and lets the next action begin.
    pub async fn finish(mut self, failed: bool, stay: bool) {
        if self.lease.menus_in.take().is_some() && failed {
            // An open menu would swallow the person's keys, so it is closed even beside them.
            self.request = None;
            _ = self.close_menus().await;
        }
        let stay = self.lease.taken.is_some() && (stay || (failed && self.now.has_popup()));
        self.engine.give_back(&mut self.lease, stay).await;
        if self.route.is_some() {
            self.lease.rested = Some(Instant::now());
        }
    }
}
