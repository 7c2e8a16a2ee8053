//! Real input to the whole screen, whatever lies there.

use std::time::Duration;

use tokio::sync::MutexGuard;

use super::Plan;
use super::pointer::drag_path;
use crate::engine::Engine;
use crate::engine::condition::Watch;
use crate::engine::goal::Goal;
use crate::engine::turn::{Hands, clicks, presses, releases, strokes};
use crate::wire::{Act, Button, Hold, Outcome, Route, Target};
use crate::{Code, Input, Point, Reach, Rect, Result};

impl Engine {
    /// The effect is looked for in the window under the point, or else in the active one.
    pub(crate) async fn act_on_desktop(
        &self,
        mut hands: MutexGuard<'_, Hands>,
        request: &Act,
        plan: &Plan<'_>,
    ) -> Result<Outcome> {
        let screen = self.platform.screen().await?;
        let point = request.target.as_ref().map(|target| screen_point(target, screen)).transpose()?;
        let inputs = inputs(plan, point, screen, &hands)?;
        let windows = self.windows().await?;
        let is_watched = |window: &&crate::Window| {
            point.map_or(window.active, |point| !window.minimized && window.bounds.contains(point))
        };
        let watched = match windows.iter().rfind(is_watched) {
            Some(window) => self.snapshot(window, Reach::SCREEN).await.ok(),
            None => None,
        };
        let mut outcome = Outcome { route: Some(Route::Input), ..Outcome::default() };
        let within = watched.as_ref().map(|snapshot| snapshot.scope.reference.clone());
        let watch = Watch { within, windows_before: Some(windows.clone()), any_window: true };
        if let Some(pattern) = &request.expect {
            outcome.expected_before = self.judge(pattern, &watch).await?.holds;
        }

        let sent_at = self.activity.mark();
        self.platform.input(None, &inputs).await?;
        if let Plan::Keys { chords, hold: Some(hold) } = plan {
            hands.held.retain(|key| !chords.concat().contains(key));
            hands.held.extend(chords.concat().into_iter().filter(|_| *hold == Hold::Down));
        }

        let (pid, timeout) = (
            watched.as_ref().map_or(0, |snapshot| snapshot.window.pid),
            Duration::from_millis(request.timeout_ms),
        );
        let _acting = self.activity.acting_on(pid);
        if let Some(pattern) = &request.expect {
            outcome.expected = Some(self.wait_for(pattern, &watch, pid, timeout).await.unwrap_or_default());
        }
        outcome.unreadable = Some("no window that can be read was there".into());
        if let Some(snapshot) = watched {
            outcome.before = Some(self.view(&snapshot));
            outcome.target = point.and_then(|point| snapshot.hit(point)).map(|at| self.export(&snapshot, at));
            let before = self.baseline(windows, snapshot, plan.is_subtle());
            if let Ok(after) = self.settle(&before, &Goal::Open, sent_at, timeout).await {
                self.report(&before, after, &mut outcome).await;
            }
        }
        self.platform.end_input().await;
        Ok(outcome)
    }
}

fn screen_point(target: &Target, screen: Rect) -> Result<Point> {
    match *target {
        Target::Point(point) if screen.contains(point) => Ok(point),
        Target::Point(Point { x, y }) => Err(Code::InvalidArgument
            .because(format!("{x},{y} is outside the screen, which is {}x{}", screen.width, screen.height))),
        _ => Err(Code::InvalidArgument
            .because("the desktop takes x and y, not a query")
            .next("pass a window as within")),
    }
}

fn inputs<'a>(
    plan: &'a Plan<'_>,
    point: Option<Point>,
    screen: Rect,
    hands: &Hands,
) -> Result<Vec<Input<'a>>> {
    let needed = || point.ok_or_else(|| Code::InvalidArgument.because("on the desktop this needs x and y"));
    let focusing = point.map(|point| clicks(point, Button::Left, 1, &vec![])).unwrap_or_default().into_iter();
    Ok(match plan {
        Plan::Click { button, count, modifiers } => clicks(needed()?, *button, *count, modifiers),
        Plan::Hover => vec![Input::Move(needed()?)],
        Plan::Type { .. } if !hands.held.is_empty() => {
            return Err(Code::NotActionable
                .because("keys are being held down")
                .next("release them with hold=\"up\""));
        }
        Plan::Type { text, paste: false } => focusing.chain([Input::Text(text)]).collect(),
        Plan::Keys { chords, hold } => focusing
            .chain(chords.iter().flat_map(|chord| match hold {
                None => strokes(chord),
                Some(Hold::Down) => presses(chord).collect(),
                Some(Hold::Up) => releases(chord).collect(),
            }))
            .collect(),
        &Plan::Scroll { direction, pages } => {
            let pixels = (f64::from(screen.height) * pages / 2.0) as i32;
            point
                .map(Input::Move)
                .into_iter()
                .chain([Input::Wheel { direction, pixels, pane: screen }])
                .collect()
        }
        Plan::Drag { to, modifiers } => ([Input::Move(needed()?)].into_iter().chain(presses(modifiers)))
            .chain([Input::Button(Button::Left, true)])
            .chain(drag_path(needed()?, screen_point(to, screen)?).map(Input::Move))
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
