//! An action's phases. Each is made from the one before it, so none can be skipped.

use std::time::Duration;

use tokio::time::Instant;

use super::Engine;
use super::condition::Watch;
use super::context::ActionContext;
use super::deliver::{Aim, Plan};
use super::goal::{Goal, Notes};
use super::repaint::{Finding, Still, unlisted_part};
use super::settle::Baseline;
use crate::choosing::Intent;
use crate::tree::snapshot::{Item, Snapshot};
use crate::wire::{Act, Commit, Element, Gap, Outcome, Reason, Search};
use crate::{Input, Result, State};

/// The target is found, and within reach.
pub struct Resolved {
    pub aim: Aim,
    /// The window before it was scrolled, if that is the action.
    pub unscrolled: Option<Snapshot>,
}

/// All that the effect will be told against has been read, and the policy has agreed.
pub struct Prepared {
    aim: Aim,
    before: Baseline,
    watch: Watch,
    outcome: Outcome,
    still: Option<Still>,
}

pub struct Sent {
    prepared: Prepared,
    goal: Goal,
    at: Instant,
}

/// The application has come to rest. Only `expect` may still be waited for.
pub struct Observed {
    sent: Sent,
    pub has_popup: bool,
    is_at_work: bool,
    pixels: Option<Finding>,
}

impl Resolved {
    pub async fn prepare(
        self,
        context: &mut ActionContext<'_>,
        act: &Act,
        plan: &Plan<'_>,
    ) -> Result<Prepared> {
        let (engine, aim, now) = (context.engine, self.aim, &context.now);
        let earlier = self.unscrolled.or_else(|| context.before_menus.clone());
        let unscrolled = context.before_scrolling.as_ref();
        let unscrolled = unscrolled.filter(|own| earlier.is_none() && own.window.key == now.window.key);
        let snapshot = earlier.filter(|own| own.window.key == now.window.key).unwrap_or_else(|| now.clone());
        let mut before = engine.baseline(context.resolved.windows.clone(), snapshot, plan.is_subtle());
        before.target = aim.id;
        if plan.may_command() {
            before.owner = engine.owner_of(&before.snapshot.window, &before.windows).await;
        }
        let watch = Watch {
            within: Some(before.snapshot.scope.reference.clone()),
            pid: before.snapshot.window.pid,
            windows_before: Some(before.windows.clone()),
            any_window: false,
        };
        let target = aim.id.and_then(|id| now.position(id)).filter(|&at| at != 0);
        let mut outcome = Outcome {
            unscrolled: unscrolled.map(|own| engine.view(own)),
            before: Some(engine.view(&before.snapshot)),
            target: target.map(|at| engine.export(now, at)),
            ..Outcome::default()
        };
        if let Some(pattern) = &act.expect {
            outcome.expected_before = Some(engine.look_for(pattern, &watch).await?);
        }
        if let Some(id) = aim.id.filter(|_| plan.intent() != Intent::Point) {
            context.guard_control(id)?;
        }
        let still = still(context, plan, aim).await?;
        Ok(Prepared { aim, before, watch, outcome, still })
    }
}

/// The pixels before an action whose effect no element may show.
async fn still(context: &mut ActionContext<'_>, plan: &Plan<'_>, aim: Aim) -> Result<Option<Still>> {
    let Some(part) = unlisted_part(&context.now, aim) else { return Ok(None) };
    if context.in_background || plan.is_about_the_window() {
        return Ok(None);
    }
    // What the pointer's arrival changes is no effect of a press.
    if let Some(point) = aim.point.filter(|_| plan.intent() != Intent::Point) {
        context.nudge(&[Input::Move(point)]).await?;
    }
    Ok(context.engine.still(&context.resolved.window, part).await)
}

impl Prepared {
    pub async fn send(mut self, context: &mut ActionContext<'_>, plan: &Plan<'_>) -> Result<Sent> {
        let edited = context.lease.edited.take_if(|&mut id| context.now.by_id(id).is_some());
        let goal = context.deliver(plan, self.aim).await;
        let goal = goal.inspect_err(|_| context.lease.edited = context.lease.edited.or(edited))?;
        (self.outcome.route, self.before.lag) = (context.log.route(), context.lag);
        let echoed = Notes { commit: Commit::Echoed, ..Notes::default() };
        let goal = if context.may_echo { goal.noting(echoed) } else { goal };
        Ok(Sent { prepared: self, goal, at: Instant::now() })
    }
}

impl Sent {
    pub async fn observe(mut self, context: &mut ActionContext<'_>, act: &Act) -> Result<Observed> {
        let (engine, goal, timeout) = (context.engine, &self.goal, Duration::from_millis(act.timeout_ms));
        let Prepared { aim, before, watch, outcome, still } = &mut self.prepared;
        let (mut after, pixels) = match context.log.has_sent() {
            true => tokio::select! {
                settled = engine.settle_with_pixels(before, still.take(), goal, (context.sent_at, self.at), timeout) => settled,
                never = engine.stand_back(context.lease.home.clone()) => match never {},
            },
            false => (engine.aftermath(before, goal).await, None),
        };
        // GTK 4 opens the next menu of the bar when a submenu's item is chosen.
        let is_stray = |item: &Item| item.is(State::Expanded) && item.role.is_menu_item() && !item.popup;
        let strayed =
            |now: &Snapshot| now.items.iter().any(is_stray) && aim.id.and_then(|id| now.by_id(id)).is_none();
        if context.before_menus.is_some()
            && after.as_ref().is_ok_and(|after| after.now.as_ref().is_some_and(strayed))
        {
            context.close_menus().await?;
            after = engine.aftermath(before, goal).await;
        }
        let has_popup = after.iter().flat_map(|after| &after.now).any(Snapshot::has_popup);
        let is_at_work = after.as_ref().is_ok_and(|after| after.is_at_work(before));
        match after {
            Ok(after) => engine.report(before, after, outcome).await,
            Err(error) => outcome.gaps = vec![Gap::new(Reason::NotAnswering, error.message)],
        }
        // What is expected of the focus can be seen only before that is given back.
        let has_the_focus = context.lease.home.is_some() && !context.in_background;
        if let Some(pattern) = act.expect.as_ref().filter(|_| has_the_focus) {
            let search =
                engine.wait_for(pattern, watch, outcome.expected_before.as_ref(), Duration::ZERO).await;
            outcome.expected = search.ok().filter(|search| search.ends_the_wait(pattern));
        }
        Ok(Observed { sent: self, has_popup, is_at_work, pixels })
    }
}

impl Observed {
    pub async fn conclude(self, engine: &Engine, act: &Act, plan: &Plan<'_>) -> Outcome {
        let Sent { prepared: Prepared { aim, before, watch, mut outcome, .. }, goal, at } = self.sent;
        let left = || Duration::from_millis(act.timeout_ms).saturating_sub(at.elapsed());
        let mut at_work = self.is_at_work;
        if let Some(pattern) = act.expect.as_ref().filter(|_| outcome.expected.is_none()) {
            let left = if act.check_once { Duration::ZERO } else { left() };
            let search = engine.wait_for(pattern, &watch, outcome.expected_before.as_ref(), left).await;
            outcome.expected = Some(search.unwrap_or_else(Search::failed));
            let mark = engine.activity.mark();
            if let Ok(after) = engine.aftermath(&before, &goal).await {
                // Work that has just ended may have taken back what the search saw.
                at_work |= after.is_at_work(&before) || engine.activity.stirred(watch.pid, mark);
                engine.report(&before, after, &mut outcome).await;
            }
        }
        if (at_work && (outcome.readback.is_some() || act.expect.is_some()))
            || holds_behind_a_dialog(&outcome)
        {
            outcome.is_busy = !engine.await_work(&before, at, left()).await;
            if let Ok(after) = engine.aftermath(&before, &goal).await {
                engine.report(&before, after, &mut outcome).await;
            }
            if let Some(pattern) = &act.expect {
                let again =
                    engine.wait_for(pattern, &watch, outcome.expected_before.as_ref(), Duration::ZERO).await;
                outcome.has_lapsed = !again.is_ok_and(|search| search.ends_the_wait(pattern));
            }
        }
        match self.pixels {
            Some(finding) => finding.tell(&mut outcome),
            None => outcome.gaps.extend(unseen_effect(&before.snapshot, plan, aim)),
        }
        let owner = before.snapshot.scope.attributes.get("owner");
        if let Some(owner) = owner.filter(|_| plan.may_command() && outcome.owner.is_none()) {
            let detail = format!("its effect may show in {owner}, which was not compared");
            outcome.gaps.push(Gap::new(Reason::NotExposed, detail));
        }
        if goal.is_firm() && outcome.readback.is_none() {
            outcome.gaps.push(Gap::new(Reason::NotExposed, "the target could not be read back"));
        }
        outcome
    }
}

/// A new dialog is all that the look after an action shows, while its owner may still be at work.
fn holds_behind_a_dialog(outcome: &Outcome) -> bool {
    let (Some(before), Some(after), Some(expected)) = (&outcome.before, &outcome.after, &outcome.expected)
    else {
        return false;
    };
    let is_in_it = |found: &Element| {
        found.reference.as_ref() == Some(&after.scope.reference)
            || after.elements.iter().any(|own| own.id == found.id)
    };
    after.scope.reference != before.scope.reference
        && outcome.closed.is_empty()
        && !expected.matches.iter().any(is_in_it)
}

/// Keys and text have their effect where the focus is, and not all of that place may be listed.
fn unseen_effect(before: &Snapshot, plan: &Plan<'_>, aim: Aim) -> Option<Gap> {
    let focus = aim.id.and_then(|id| before.position(id)).or(before.focused());
    match plan {
        Plan::Type { .. } if aim.id.is_none() => {
            Some(Gap::new(Reason::NotExposed, "the text went to nothing that can be read back"))
        }
        Plan::Keys { .. } => (before.gaps())
            .find(|(at, gap)| gap.reason == Reason::NotExposed && focus.is_none_or(|focus| focus == *at))
            .map(|(_, gap)| gap),
        _ => None,
    }
}
