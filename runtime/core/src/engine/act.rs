//! Beginning and ending an action: its window, its route and its target.

use std::time::Duration;

use tokio::sync::MutexGuard;
use tokio::time::{Instant, timeout};

use super::Engine;
use super::backoff::QUIET;
use super::context::ActionContext;
use super::deliver::{Aim, Plan, keys_are_held};
use super::input_lease::InputLease;
use super::phases::{Observed, Resolved};
use super::scope::DESKTOP;
use super::target::on_screen;
use crate::choosing::Intent;
use crate::tree::snapshot::{Item, Snapshot};
use crate::wire::{Act, Delivery, Outcome, Target};
use crate::{Code, Reach, Result, Sent, Window};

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
        let observed = context.by_the_best_route(&request, &plan).await;
        let sent = context.log.has_sent();
        // Giving the focus back would close a menu, and moving the pointer would end a hover.
        let stays = |observed: &Observed| observed.has_popup || matches!(plan, Plan::Hover);
        context.finish(observed.is_err(), observed.as_ref().is_ok_and(stays)).await;
        let observed = observed.map_err(|error| if sent { error.sent(Sent::Yes) } else { error })?;
        Ok(observed.conclude(self, &request, &plan).await)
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
}

impl ActionContext<'_> {
    /// Real input follows the background only if that has refused, and so nothing is ever sent twice.
    async fn by_the_best_route(&mut self, request: &Act, plan: &Plan<'_>) -> Result<Observed> {
        let (engine, policy) = (self.engine, self.engine.policy());
        let is_forced = self.is_kept_in_background();
        self.in_background =
            is_forced || (policy.shared && policy.delivery == Delivery::Auto) || plan.leaves_the_focus();
        if self.in_background {
            engine.note_home(&mut self.lease, Some(&self.resolved.window)).await?;
            let observed = self.run(request, plan).await;
            if observed.is_ok() || is_forced || !self.wants_input || self.log.has_sent() {
                return observed;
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

    async fn run(&mut self, request: &Act, plan: &Plan<'_>) -> Result<Observed> {
        let _acting = self.engine.activity.acting_on(self.resolved.window.pid);
        let unscrolled = plan.only_reveals().then(|| self.now.clone());
        let aim = self.take_aim(request, plan, Duration::from_millis(request.timeout_ms)).await?;
        if let Some(field) = request.typed_into {
            self.check_still_in(field, aim)?;
        }
        let prepared = Resolved { aim, unscrolled }.prepare(self, request, plan).await?;
        prepared.send(self, plan).await?.observe(self, request).await
    }

    /// Text may open a dialog or move the focus, and Enter would then press what the caller never saw.
    fn check_still_in(&self, field: u64, aim: Aim) -> Result<()> {
        // A literal text closes a cell's editor, and goes into the cell itself.
        let field = self.typed_cell.as_ref().map_or(field, |(cell, _)| *cell);
        if aim.id == Some(field) || self.now.has_focus_in(field) {
            return Ok(());
        }
        let focus = self.now.focused().filter(|&at| at != 0).map(|at| self.now.items[at].caption());
        let place = focus.unwrap_or_else(|| self.engine.mention(&self.resolved.window));
        Err(Code::NotActionable.because(format!("the focus has moved to {place}")))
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
        // Keys after a direct edit are meant for the window, as Undo or Save is.
        let stands_in =
            |field: &&Item| plan.follows_focus() || (matches!(plan, Plan::Keys { .. }) && !field.direct);
        if let Some(field) = self.lease.edited.and_then(|id| self.now.by_id(id)).filter(stands_in) {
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
        if self.log.has_sent() {
            self.lease.rested = Some(Instant::now());
        }
    }
}
