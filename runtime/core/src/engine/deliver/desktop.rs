//! Real input to the whole screen, whatever lies there.

use std::time::Duration;

use tokio::task::yield_now;
use tokio::time::Instant;

use super::keyboard::{no_keys, pieces};
use super::pointer::drag_path;
use super::{Aim, Plan};
use crate::engine::Engine;
use crate::engine::backoff::{QUIET, STEP};
use crate::engine::condition::Watch;
use crate::engine::context::{clicks, presses, releases, strokes};
use crate::engine::goal::Goal;
use crate::engine::input_lease::InputLease;
use crate::engine::repaint::unlisted_part;
use crate::engine::settle::Baseline;
use crate::wire::{Act, Button, Delivery, Gap, Hold, Outcome, Reason, Route, Search, Target};
use crate::{Code, Input, Keystroke, Point, Reach, Rect, Result, Sent, Window};

impl Engine {
    /// The effect is looked for in the window under the point, or else in the active one.
    pub(crate) async fn act_on_desktop(
        &self,
        lease: &mut InputLease,
        request: &Act,
        plan: &Plan<'_>,
    ) -> Result<Outcome> {
        let (monitors, timeout) =
            (self.platform.monitors().await?, Duration::from_millis(request.timeout_ms));
        let mut point = request.target.as_ref().map(|target| screen_point(target, &monitors)).transpose()?;
        if point.is_none() && matches!(plan, Plan::Scroll { .. }) {
            point = self.platform.pointer().await?.map(|pointer| pointer.at);
        }
        let gesture = gesture(plan, point, &monitors, lease)?;
        if let Plan::Keys { chords, hold: Some(Hold::Up) } = plan {
            // Letting go needs nobody's leave.
            lease.held.retain(|key| !chords.concat().contains(key));
        } else if self.policy().read_only {
            let error =
                Code::PolicyDenied.because("on the whole screen, the wheel could change a control's value");
            return Err(error.next("pass a window as within"));
        } else if self.policy().delivery == Delivery::Background {
            return Err(super::needs_input());
        } else {
            self.take_input_for(lease, request, None).await?;
        }
        lease.home = None;
        if matches!(plan, Plan::Type { text, .. } if !self.platform.can_type(None, text)) {
            return Err(no_keys().next("pass a window as within, which pastes it"));
        }
        let windows = self.windows().await?;
        let is_blind = point.is_some() && !self.knows_places().await;
        let under = match point {
            Some(point) if !is_blind => self.check_point(point).await?,
            _ => windows.iter().find(|window| window.active).cloned(),
        };
        let placed = point.filter(|_| under.as_ref().is_some_and(|window| window.no_place.is_none()));
        let watched = match &under {
            Some(window) => self.snapshot(window, Reach::SCREEN).await.ok(),
            None => None,
        };
        let mut outcome = Outcome { route: Some(Route::Input), ..Outcome::default() };
        // Nothing is gone merely because another window has come to the front.
        let denies = request.expect.as_ref().is_some_and(|pattern| pattern.gone);
        let active = windows.iter().find(|window| denies && window.active);
        let within = watched.as_ref().map(|snapshot| &snapshot.window).or(active);
        let within = within.map(|window| self.describe(window).reference);
        let pid = watched.as_ref().map_or(0, |snapshot| snapshot.window.pid);
        let watch = Watch { within, pid, windows_before: Some(windows.clone()), any_window: true };
        if let Some(pattern) = &request.expect {
            outcome.expected_before = Some(self.look_for(pattern, &watch).await?);
        }

        let still = match watched
            .as_ref()
            .and_then(|now| Some((&now.window, unlisted_part(now, Aim { point: placed, ..Aim::default() })?)))
        {
            Some((window, part)) => self.still(window, part).await,
            None => None,
        };
        let (sent_at, _acting) = (self.activity.mark(), self.activity.acting_on(pid));
        self.point_on_screen(lease, request, &gesture).await?;
        let typed = self.type_on_screen(lease, request, plan, under.filter(|_| placed.is_some())).await;
        typed.map_err(|error| if gesture.is_empty() { error } else { error.sent(Sent::Yes) })?;
        let sent = (sent_at, Instant::now());

        if let Some(pattern) = &request.expect {
            let limit = timeout * u32::from(!request.check_once);
            let search = self.wait_for(pattern, &watch, outcome.expected_before.as_ref(), limit).await;
            outcome.expected = Some(search.unwrap_or_else(Search::failed));
        }
        outcome.gaps = vec![Gap::new(Reason::NotExposed, "no window that can be read was there")];
        if let Some(snapshot) = watched {
            outcome.before = Some(self.view(&snapshot));
            outcome.target =
                placed.and_then(|point| snapshot.hit(point)).map(|at| self.export(&snapshot, at));
            let before = self.baseline(windows, snapshot, plan.is_subtle());
            if let (Ok(after), pixels) =
                self.settle_with_pixels(&before, still, &Goal::Open, sent, timeout).await
            {
                self.report(&before, after, &mut outcome).await;
                // The whole screen is the scope, and a launcher opens any application.
                outcome.opened.append(&mut outcome.unrelated);
                pixels.inspect(|finding| finding.tell(&mut outcome));
            }
            if is_blind {
                let detail = "nothing says what lies at that point; take a screenshot";
                outcome.gaps = vec![Gap::new(Reason::NotExposed, detail)];
            }
            self.tell_of_switch(&before, is_blind, &mut outcome).await;
        }
        Ok(outcome)
    }

    /// Shows another window that has come to the front. A point with no known window then lay in that one.
    async fn tell_of_switch(&self, before: &Baseline, is_blind: bool, outcome: &mut Outcome) {
        let was_behind = |now: &Window| before.windows.iter().any(|old| old.key == now.key && !old.active);
        let is_other = |now: &Window| now.active && was_behind(now) && now.key != before.snapshot.window.key;
        let front = self.windows().await.unwrap_or_default().into_iter().find(is_other);
        if let Some(window) = front.filter(|_| outcome.closed.is_empty())
            && let Ok(snapshot) = self.snapshot(&window, Reach::SCREEN).await
        {
            outcome.opened.push(self.view(&snapshot));
            if is_blind {
                (outcome.before, outcome.after) = (None, None);
            }
        }
    }

    async fn point_on_screen(&self, lease: &InputLease, request: &Act, gesture: &[Input<'_>]) -> Result<()> {
        let mut stops = gesture.iter().filter_map(Input::point);
        let presses = gesture.iter().any(|input| matches!(input, Input::Button(..)));
        for point in [stops.next(), stops.next_back()].into_iter().flatten() {
            let window = self.check_point(point).await?;
            if let Some(window) = window.filter(|_| presses && !self.policy().confirm.is_empty()) {
                let snapshot = self.snapshot(&window, Reach::SCREEN).await?;
                // What has no place may be anywhere.
                let unplaced = snapshot.descendants(0).filter(|&at| snapshot.items[at].unplaced);
                let mut pressed = snapshot.hit(point).into_iter().chain(unplaced);
                pressed.try_for_each(|at| self.check_approved(request, &snapshot, at))?;
            }
        }
        if gesture.is_empty() {
            return Ok(());
        }
        self.check_person(lease)?;
        self.platform.input(None, gesture).await
    }

    async fn type_on_screen(
        &self,
        lease: &mut InputLease,
        request: &Act,
        plan: &Plan<'_>,
        clicked: Option<Window>,
    ) -> Result<()> {
        if let Some(clicked) = clicked.filter(|_| matches!(plan, Plan::Type { .. } | Plan::Keys { .. })) {
            self.await_focus(&clicked, STEP).await;
        }
        match plan {
            Plan::Type { text, .. } => {
                let window = self.keyboard_owner(lease, request, &[], text).await?;
                for (done, piece) in pieces(text) {
                    let typed = async {
                        yield_now().await;
                        self.check_person(lease)?;
                        self.platform.input(window.as_ref(), &[Input::Text(piece)]).await
                    };
                    typed.await.map_err(|error| error.after(done, text.chars().count(), "characters"))?;
                }
            }
            Plan::Keys { chords, hold: Some(Hold::Up) } if lease.taken.is_some() => {
                self.platform.input(None, &releases(&chords.concat()).collect::<Vec<_>>()).await?
            }
            Plan::Keys { chords, hold: hold @ (None | Some(Hold::Down)) } => {
                for (done, chord) in chords.iter().enumerate() {
                    let inputs = if hold.is_some() { presses(chord).collect() } else { strokes(chord) };
                    let pressed = async {
                        let window = self.keyboard_owner(lease, request, chord, "").await?;
                        self.platform.input(window.as_ref(), &inputs).await
                    };
                    pressed.await.map_err(|error| error.after(done, chords.len(), "chords"))?;
                    lease.held.extend(chord.iter().filter(|_| hold.is_some()));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The window that alone may get these keys, or `None` if any may.
    async fn keyboard_owner(
        &self,
        lease: &InputLease,
        request: &Act,
        keys: &[Keystroke],
        text: &str,
    ) -> Result<Option<Window>> {
        let (policy, window) = (self.policy(), self.check_focus().await?);
        self.check_secrets(request, window.as_ref())?;
        if let Some(window) = window.as_ref().filter(|_| !policy.confirm.is_empty()) {
            self.activity.quiet(window.pid, QUIET, Instant::now() + STEP).await;
            let snapshot = self.snapshot(window, Reach::SCREEN).await?;
            self.check_keys(request, &snapshot, keys).and(self.check_loose_text(request, &snapshot, text))?;
        }
        self.check_person(lease)?;
        Ok(window.filter(|_| policy.limits_apps() || !text.is_empty()))
    }
}

/// The caller counts from the corner of the box around all monitors, wherever the system puts its origin.
fn screen_point(target: &Target, monitors: &[Rect]) -> Result<Point> {
    let &Target::Point(Point { x, y }) = target else {
        let error = Code::InvalidArgument.because("the desktop takes x and y, not a query");
        return Err(error.next("pass a window as within"));
    };
    let screen = Rect::around(monitors);
    let point = Point { x: screen.x.saturating_add(x), y: screen.y.saturating_add(y) };
    let place = match screen.contains(point) {
        _ if monitors.iter().any(|monitor| monitor.contains(point)) => return Ok(point),
        true => "on no monitor".into(),
        false => format!("outside the screen, which is {}x{}", screen.width, screen.height),
    };
    Err(Code::InvalidArgument.because(format!("{x},{y} is {place}")))
}

/// The pointer's part of the action.
fn gesture(
    plan: &Plan<'_>,
    point: Option<Point>,
    monitors: &[Rect],
    lease: &InputLease,
) -> Result<Vec<Input<'static>>> {
    let needed = || point.ok_or_else(|| Code::InvalidArgument.because("on the desktop this needs x and y"));
    Ok(match plan {
        Plan::Click { button, count, modifiers } => clicks(needed()?, *button, *count, modifiers),
        Plan::Hover => vec![Input::Move(needed()?)],
        Plan::Type { .. } if !lease.held.is_empty() => return Err(super::keys_are_held()),
        Plan::Keys { hold: Some(Hold::Up), .. } => vec![],
        Plan::Type { paste: false, .. } | Plan::Keys { .. } => {
            point.map(|point| clicks(point, Button::Left, 1, &vec![])).unwrap_or_default()
        }
        &Plan::Scroll { direction, pages } => {
            let (point, pane) = (needed()?, Rect::around(monitors));
            let pixels = (f64::from(pane.height) * pages / 2.0) as i32;
            vec![Input::Move(point), Input::Wheel { direction, pixels, pane }]
        }
        Plan::Drag { to, modifiers } => ([Input::Move(needed()?)].into_iter().chain(presses(modifiers)))
            .chain([Input::Button(Button::Left, true)])
            .chain(drag_path(needed()?, screen_point(to, monitors)?).map(Input::Move))
            .chain([Input::Button(Button::Left, false)])
            .chain(releases(modifiers))
            .collect(),
        _ => {
            return Err(Code::InvalidArgument
                .because("this action needs a window")
                .next("pass a window as within"));
        }
    })
}
