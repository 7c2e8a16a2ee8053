//! The course of an action: find the target, deliver, settle, read back, and wait for what was expected.

use std::time::Duration;

use tokio::time::Instant;

use super::Engine;
use super::condition::Watch;
use super::deliver::{Aim, Plan};
use super::goal::Goal;
use super::scope::DESKTOP;
use super::settle::Baseline;
use super::target::{Intent, on_screen};
use super::turn::Turn;
use crate::tree::snapshot::{Item, Snapshot};
use crate::wire::{Act, Outcome, Target, Verdict};
use crate::{Code, Reach, Result, Sent, State};

impl Engine {
    pub(super) async fn act(&self, request: Act) -> Result<Outcome> {
        let plan = Plan::new(&request.action, request.target.is_some())?;
        let hands = self.hands.lock().await;
        if request.within.as_deref() == Some(DESKTOP) && !matches!(request.target, Some(Target::Ref { .. })) {
            return self.act_on_desktop(hands, &request, &plan).await;
        }
        if !hands.held.is_empty() {
            let refusal = Code::NotActionable.because("keys are being held down");
            return Err(refusal.next("release them with hold=\"up\" and within=\"desktop\""));
        }
        let mut setting = self.setting_of(request.target.as_ref(), request.within.as_deref()).await?;
        // What was meant for a dialog must not land blindly in the window behind it.
        if setting.inherited && matches!(request.target, None | Some(Target::Point(_))) {
            let message = format!("{} has closed", request.within.as_deref().unwrap_or_default());
            return Err(Code::WindowNotFound
                .because(message)
                .next("observe again, to see the window that owned it"));
        }
        if plan.is_about_the_window() {
            setting.window = setting.named.clone();
        }
        let now = match self.snapshot(&setting.window, Reach::SCREEN).await {
            Err(_) if plan.is_about_the_window() => self.frame(&setting.window),
            now => now?,
        };
        let sent_at = self.activity.mark();
        let mut turn = Turn {
            engine: self,
            hands,
            setting,
            now,
            route: None,
            sent_at,
            nudged: false,
            before_menus: None,
            clipboard: None,
        };
        let delivered = turn.run(&request, &plan).await;
        let sent = turn.route.is_some();
        turn.finish(delivered.is_err()).await;
        let mut delivered = delivered.map_err(|error| if sent { error.sent(Sent::Yes) } else { error })?;
        self.await_expected(&request, &mut delivered).await;
        let Delivered { mut outcome, goal, .. } = delivered;
        if goal.is_firm() && outcome.readback.is_none() {
            outcome.unreadable.get_or_insert("the target could not be read back".into());
        }
        Ok(outcome)
    }

    async fn await_expected(&self, request: &Act, delivered: &mut Delivered) {
        let Delivered { outcome, before, goal, watch, deadline } = delivered;
        if let Some(pattern) = &request.expect {
            let left = deadline.saturating_duration_since(Instant::now());
            let verdict = self.wait_for(pattern, watch, before.snapshot.window.pid, left).await;
            outcome.expected = Some(
                verdict.unwrap_or_else(|error| Verdict { doubt: Some(error.message), ..Verdict::default() }),
            );
            if let Ok(after) = self.aftermath(before, goal).await {
                self.report(before, after, outcome).await;
            }
        }
    }
}

struct Delivered {
    outcome: Outcome,
    before: Baseline,
    goal: Goal,
    watch: Watch,
    deadline: Instant,
}

impl Turn<'_> {
    async fn run(&mut self, request: &Act, plan: &Plan<'_>) -> Result<Delivered> {
        let (engine, timeout) = (self.engine, Duration::from_millis(request.timeout_ms));
        let _acting = engine.activity.acting_on(self.setting.window.pid);
        let unscrolled = self.now.clone();
        let aim = self.take_aim(request, plan, timeout).await?;

        let earlier = if plan.only_reveals() { Some(unscrolled) } else { self.before_menus.clone() };
        let snapshot = earlier
            .filter(|earlier| earlier.window.key == self.now.window.key)
            .unwrap_or_else(|| self.now.clone());
        let before = engine.baseline(self.setting.windows.clone(), snapshot, plan.is_subtle());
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
            outcome.expected_before = engine.judge(pattern, &watch).await?.holds;
        }

        let goal = self.deliver(plan, aim).await?;
        let deadline = Instant::now() + timeout;
        outcome.route = self.route;
        let mut after = match self.route {
            Some(_) => engine.settle(&before, &goal, self.sent_at, timeout).await,
            None => engine.aftermath(&before, &goal).await,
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
        match after {
            Ok(after) => engine.report(&before, after, &mut outcome).await,
            Err(error) => outcome.unreadable = Some(error.message),
        }
        Ok(Delivered { outcome, before, goal, watch, deadline })
    }

    async fn take_aim(&mut self, request: &Act, plan: &Plan<'_>, timeout: Duration) -> Result<Aim> {
        if plan.is_about_the_window() {
            return Ok(Aim::default());
        }
        if self.setting.window.minimized || request.target.is_none() {
            self.check_actionable(0, plan.intent())?;
            self.bring_forward().await?;
        }
        Ok(match &request.target {
            Some(target) => {
                let id = self
                    .reach(target, plan.intent(), if request.patient { timeout } else { Duration::ZERO })
                    .await?;
                let point = if let Target::Point(point) = target {
                    Some(on_screen(&self.now, *point)?)
                } else {
                    None
                };
                Aim { id: Some(id), point, named: true }
            }
            None => match self.engine.root(&self.setting, &mut self.now).await? {
                0 => Aim {
                    id: self
                        .now
                        .focused()
                        .map(|at| &self.now.items[at])
                        .filter(|item| plan.follows_focus() && Intent::Edit.suits(item))
                        .map(|item| item.id),
                    ..Aim::default()
                },
                root => Aim { id: Some(self.now.items[root].id), point: None, named: true },
            },
        })
    }

    /// Gives back what was borrowed, and lets the next action begin.
    async fn finish(mut self, failed: bool) {
        if failed && self.before_menus.is_some() {
            _ = self.close_menus().await;
        }
        if let Some(text) = &self.clipboard {
            _ = self.engine.platform.set_clipboard(text.as_deref()).await;
        }
        self.engine.platform.end_input().await;
        if self.route.is_some() {
            self.hands.rested = Some(Instant::now());
        }
    }
}
