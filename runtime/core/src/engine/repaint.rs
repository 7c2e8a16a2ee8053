//! An action's effect where only pixels tell it. They announce nothing, so they are polled.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::Engine;
use super::backoff::QUIET;
use super::deliver::Aim;
use super::goal::Goal;
use super::input_lease::InputLease;
use super::settle::{Aftermath, Baseline, CEILING, NO_EFFECT};
use crate::activity::EventMark;
use crate::tree::snapshot::Snapshot;
use crate::wire::{Act, Gap, Outcome, Reason};
use crate::{Code, Image, Rect, Result, Role, Window};

const FRAME: Duration = Duration::from_millis(30);
/// How long a window may take to redraw after it has been raised.
const CALMING: Duration = Duration::from_millis(150);
/// A caret blinks, and a clock ticks, within this time.
const BLINK: Duration = Duration::from_millis(1300);
/// What shows something new sooner than this is no clock.
const TICK: Duration = Duration::from_millis(400);
/// No caret, digit or spinner is taller, in pixels.
const SMALL: i32 = 48;

#[derive(Clone, Copy)]
pub enum Part {
    /// With its pop-ups.
    Window,
    Area(Rect),
}

/// Where an action's effect may show in pixels alone: a window with no tree, a canvas, or what is drawn
/// under a point.
pub fn unlisted_part(snapshot: &Snapshot, aim: Aim) -> Option<Part> {
    if snapshot.is_blank() {
        return Some(Part::Window);
    }
    let at = match (aim.point, aim.id) {
        (Some(point), _) => snapshot.hit(point),
        (None, Some(id)) => Some(snapshot.position(id).filter(|&at| snapshot.items[at].drawn)?),
        (None, None) => Some(snapshot.focused().filter(|&at| snapshot.items[at].drawn)?),
    };
    let Some(at) = at else { return Some(Part::Window) };
    let (item, bounds) = (&snapshot.items[at], snapshot.window.bounds);
    let is_drawn = !(item.role.is_control() || item.role == Role::Text);
    item.derived.visible.filter(|_| is_drawn).map(|area| Part::Area(area.moved(-bounds.x, -bounds.y)))
}

/// A window before an action.
pub struct Still {
    window: Window,
    part: Part,
    image: Image,
    /// What would not come to rest.
    restless: Vec<Rect>,
}

impl Still {
    fn news(&self, old: &Image, new: &Image) -> Vec<Rect> {
        // Two frames show only a part of what a spinner or a clock redraws.
        let reach = |own: &Rect| own.grown(own.height.min(SMALL));
        let is_ambient = |change: Rect| self.restless.iter().any(|own| reach(own).encloses(change));
        new.changes(old).into_iter().filter(|&change| !is_ambient(change)).collect()
    }
}

fn is_small(change: &Rect) -> bool {
    change.height <= SMALL && change.width <= 2 * change.height
}

/// A small change, which may have come by itself.
struct Suspect {
    /// What it has shown since the action.
    looks: Vec<Image>,
    since: Instant,
}

#[derive(Clone, Copy)]
pub enum Finding {
    Changed(Rect),
    Unchanged,
    Restless,
}

impl Finding {
    pub fn tell(self, outcome: &mut Outcome) {
        outcome.repainted = if let Self::Changed(area) = self { Some(area) } else { None };
        match self {
            Self::Restless => {
                outcome.gaps = vec![Gap::new(Reason::Noise, "its pixels keep changing, maybe by themselves")]
            }
            // Pixels make up for a window with no tree, but not for a read that failed.
            _ => outcome.gaps.retain(|gap| gap.reason != Reason::Pixels),
        }
    }
}

impl Engine {
    async fn pixels(&self, window: &Window, part: Part) -> Option<Image> {
        let now = self.platform.windows().await.ok()?.into_iter().find(|now| now.key == window.key)?;
        let image = self.window_image(&now).await.ok()?.image;
        Some(if let Part::Area(area) = part { image.part(area) } else { image })
    }

    pub(super) async fn still(&self, window: &Window, part: Part) -> Option<Still> {
        let (mut last, end) = (self.pixels(window, part).await?, Instant::now() + CALMING);
        loop {
            sleep(FRAME).await;
            let image = self.pixels(window, part).await?;
            let restless = image.changes(&last);
            if restless.is_empty() || Instant::now() >= end {
                return Some(Still { window: window.clone(), part, image, restless });
            }
            last = image;
        }
    }

    /// Pixels are asked only where the tree has nothing to tell, and tell nothing if they cannot be had.
    pub(super) async fn settle_with_pixels(
        &self,
        before: &Baseline,
        still: Option<Still>,
        goal: &Goal,
        (mark, sent): (EventMark, Instant),
        limit: Duration,
    ) -> (Result<Aftermath>, Option<Finding>) {
        let Some(still) = still else { return (self.settle(before, goal, mark, limit).await, None) };
        if !before.snapshot.is_blank() {
            let after = self.settle(before, goal, mark, limit).await;
            if !after.as_ref().is_ok_and(|after| !after.differs_from(before)) {
                return (after, None);
            }
        }
        match self.watch_pixels(&still, sent).await {
            None => (self.settle(before, goal, mark, limit).await, None),
            finding => (self.aftermath(before, goal).await, finding),
        }
    }

    async fn watch_pixels(&self, before: &Still, sent: Instant) -> Option<Finding> {
        let mut last = before.image.clone();
        loop {
            sleep(FRAME).await;
            let now = self.pixels(&before.window, before.part).await?;
            let changes = before.news(&before.image, &now);
            if changes.iter().all(is_small) {
                if sent.elapsed() >= NO_EFFECT {
                    return self.watch_small_changes(before, &now, changes).await;
                }
            } else if before.news(&last, &now).is_empty() || sent.elapsed() >= CEILING {
                return Some(Finding::Changed(Rect::around(&changes)));
            }
            last = now;
        }
    }

    /// A caret comes back to what it was, and a clock keeps showing something new. An effect stays.
    async fn watch_small_changes(&self, before: &Still, now: &Image, changes: Vec<Rect>) -> Option<Finding> {
        let suspect = |area| Suspect { looks: vec![now.part(area)], since: Instant::now() };
        let mut suspects: Vec<_> = changes.into_iter().map(suspect).collect();
        let mut finding =
            if before.restless.iter().all(is_small) { Finding::Unchanged } else { Finding::Restless };
        while !suspects.is_empty() {
            if let Some(lasting) = suspects.iter().find(|suspect| suspect.since.elapsed() >= BLINK) {
                return Some(Finding::Changed(lasting.looks[0].area));
            }
            sleep(FRAME * 2).await;
            let now = self.pixels(&before.window, before.part).await?;
            let late = before.news(&before.image, &now);
            if !late.iter().all(is_small) {
                return Some(Finding::Changed(Rect::around(&late)));
            }
            suspects.retain_mut(|suspect| {
                let look = now.part(suspect.looks[0].area);
                if look == before.image.part(look.area) {
                    return false;
                }
                if !suspect.looks.contains(&look) {
                    suspect.looks.push(look);
                    if suspect.looks.len() == 3 && suspect.since.elapsed() < TICK {
                        finding = Finding::Restless;
                    }
                    suspect.since = Instant::now();
                }
                suspect.looks.len() < 3
            });
        }
        Some(finding)
    }

    /// Takes real input for an action in a window, or else on the desktop. The person for whom it waits may
    /// change what its targets were seen in.
    pub(super) async fn take_input_for(
        &self,
        lease: &mut InputLease,
        request: &Act,
        window: Option<&Window>,
    ) -> Result<()> {
        let patches = async || {
            let image = match window {
                _ if request.patches.is_empty() => return None,
                Some(window) => self.pixels(window, Part::Window).await?,
                None => self.screenshot(None).await.ok()?,
            };
            Some(request.patches.iter().map(|&area| image.part(area)).collect::<Vec<_>>())
        };
        let (before, start) = (patches().await, Instant::now());
        self.platform.permit_input(window).await?;
        self.take_input(lease, Duration::from_millis(request.timeout_ms)).await?;
        if start.elapsed() > QUIET && patches().await != before {
            let error =
                Code::StaleElement.because("the target's pixels changed while the action waited its turn");
            return Err(error.next("locate it again"));
        }
        Ok(())
    }
}
