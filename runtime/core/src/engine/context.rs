//! One action in progress: what it has seen, what it has sent, and the steps that all actions share.

use std::time::Duration;

use tokio::sync::MutexGuard;
use tokio::time::{Instant, sleep_until};

use super::Engine;
use super::backoff::{Backoff, QUIET, STEP};
use super::deliver::needs_input;
use super::input_lease::InputLease;
use super::scope::ResolvedScope;
use super::send_log::{Purpose, SendLog};
use super::target::outside;
use crate::activity::EventMark;
use crate::keys::Chord;
use crate::tree::snapshot::{Item, Snapshot};
use crate::wire::{Act, Button, Delivery, Route};
use crate::{Code, Error, Input, Keystroke, Performed, Point, Primitive, Rect, Result, WindowChange};

/// Toolkits take two clicks for a double click when they are this close in time and in pixels.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
const DOUBLE_CLICK_DISTANCE: i32 = 10;
/// How far a control may reach beyond its bounds, from which GTK 4 leaves its padding out.
const PADDING: i32 = 24;

pub struct ActionContext<'a> {
    pub engine: &'a Engine,
    pub lease: MutexGuard<'a, InputLease>,
    /// Absent while only tidying up.
    pub request: Option<&'a Act>,
    pub resolved: ResolvedScope,
    /// The latest read of the window.
    pub now: Snapshot,
    pub log: SendLog,
    /// What `send` and `perform` are for just now.
    pub purpose: Purpose,
    pub sent_at: EventMark,
    /// How long the toolkit may wait before it acts on what was sent.
    pub lag: Duration,
    /// The action itself was a step whose readback may be an echo.
    pub may_echo: bool,
    /// Neither pointer nor focus may be taken.
    pub in_background: bool,
    /// The background did not do, and nothing was sent by it.
    pub wants_input: bool,
    /// The window as it was before we opened its menus, which are ours to close if the action fails.
    pub before_menus: Option<Snapshot>,
    /// The window as it was before we scrolled to the target.
    pub before_scrolling: Option<Snapshot>,
    /// Why the clipboard cannot be used. Finding that out may take seconds, so it is tried once.
    pub paste_refusal: Option<Error>,
    /// The keys sent since the last pause that stand for buttons.
    pub pressed_buttons: Vec<char>,
    /// Taken from the lease, since it holds only for the action that follows it.
    pub typed_cell: Option<(u64, String)>,
}

pub fn covered(now: &Snapshot, item: &Item, cover: &Item) -> Error {
    let mut inside = now.position(cover.id).into_iter().flat_map(|at| &now.items[now.descendants(at)]);
    let telling = inside.find(|inner| cover.name.is_empty() && !inner.name.is_empty());
    let telling = telling.map_or(String::new(), |inner| format!(" with {}", inner.caption()));
    let message = format!("{} is covered by {}{telling}", item.caption(), cover.caption());
    Code::NotActionable.because(message).next("close or move what covers it")
}

pub fn presses(chord: &[Keystroke]) -> impl Iterator<Item = Input<'static>> {
    chord.iter().map(|&key| Input::Key(key, true))
}

pub fn releases(chord: &[Keystroke]) -> impl Iterator<Item = Input<'static>> {
    chord.iter().rev().map(|&key| Input::Key(key, false))
}

pub fn strokes(chord: &[Keystroke]) -> Vec<Input<'static>> {
    presses(chord).chain(releases(chord)).collect()
}

pub fn clicks(point: Point, button: Button, count: u8, modifiers: &Chord) -> Vec<Input<'static>> {
    let buttons = (0..count).flat_map(|_| [Input::Button(button, true), Input::Button(button, false)]);
    [Input::Move(point)]
        .into_iter()
        .chain(presses(modifiers))
        .chain(buttons)
        .chain(releases(modifiers))
        .collect()
}

impl<'a> ActionContext<'a> {
    pub fn new(
        engine: &'a Engine,
        mut lease: MutexGuard<'a, InputLease>,
        resolved: ResolvedScope,
        now: Snapshot,
    ) -> Self {
        Self {
            typed_cell: lease.typed_cell.take(),
            engine,
            lease,
            request: None,
            resolved,
            now,
            log: SendLog::default(),
            purpose: Purpose::Action,
            sent_at: engine.activity.mark(),
            lag: Duration::ZERO,
            may_echo: false,
            in_background: false,
            wants_input: false,
            before_menus: None,
            before_scrolling: None,
            paste_refusal: None,
            pressed_buttons: vec![],
        }
    }

    /// Applies one of the policy's checks to the latest read.
    pub fn guard(&self, check: impl FnOnce(&Engine, &Act, &Snapshot) -> Result<()>) -> Result<()> {
        self.request.map_or(Ok(()), |request| check(self.engine, request, &self.now))
    }

    pub fn guard_control(&self, id: u64) -> Result<()> {
        self.guard(|engine, request, now| engine.check_approved(request, now, self.position(id)?))
    }

    pub fn item(&self, id: u64) -> Result<&Item> {
        self.position(id).map(|at| &self.now.items[at])
    }

    pub fn position(&self, id: u64) -> Result<usize> {
        self.now.position(id).ok_or_else(|| Code::StaleElement.because("the target went away"))
    }

    pub async fn refresh(&mut self) -> Result<()> {
        self.refresh_window().await?;
        self.now = self.engine.snapshot(&self.resolved.window, self.now.reach).await?;
        Ok(())
    }

    async fn refresh_window(&mut self) -> Result<()> {
        self.resolved.windows = self.engine.windows_with(&self.resolved.window).await?;
        let window =
            self.resolved.windows.iter().find(|window| window.identity() == self.resolved.window.identity());
        self.resolved.window =
            window.ok_or_else(|| Code::WindowNotFound.because("the window closed"))?.clone();
        Ok(())
    }

    pub fn backoff(&self, limit: Duration) -> Backoff<'a> {
        Backoff::new(&self.engine.activity, self.resolved.window.pid, limit)
    }

    pub async fn quiet(&self) {
        self.engine.activity.quiet(self.resolved.window.pid, QUIET, Instant::now() + STEP / 4).await;
    }

    /// Reads the window until `holds`, and returns whether it came to.
    pub async fn until(&mut self, limit: Duration, holds: impl Fn(&Snapshot) -> bool) -> Result<bool> {
        let mut backoff = self.backoff(limit);
        loop {
            self.refresh().await?;
            if holds(&self.now) {
                return Ok(true);
            }
            if !backoff.again().await {
                return Ok(false);
            }
        }
    }

    /// As `until`, for a caller that goes on by other parts of the window. A read takes time, so the one that
    /// first shows a change may have read those parts before it.
    pub async fn until_past(&mut self, limit: Duration, holds: impl Fn(&Snapshot) -> bool) -> Result<bool> {
        let has_held = self.until(limit, holds).await?;
        self.refresh().await.map(|()| has_held)
    }

    /// Makes the window the one that real input reaches, and returns whether it had to.
    pub async fn bring_forward(&mut self) -> Result<bool> {
        if self.resolved.window.active || self.resolved.window.of_desktop || self.in_background {
            return Ok(false);
        }
        self.engine.check_person(&self.lease)?;
        let mut backoff = self.backoff(STEP);
        self.engine.platform.change_window(&self.resolved.window, WindowChange::Activate).await?;
        while !self.resolved.window.active {
            if !backoff.again().await {
                let window = self.engine.mention(&self.resolved.window);
                return Err(
                    Code::NotActionable.because(format!("{window} could not be brought to the front"))
                );
            }
            self.refresh_window().await?;
        }
        self.quiet().await;
        self.refresh().await?;
        Ok(true)
    }

    /// Real input on the way to the action.
    pub async fn nudge(&mut self, inputs: &[Input<'_>]) -> Result<()> {
        let point = inputs.iter().find_map(Input::point);
        if point.is_some() { self.require_pointer(None) } else { self.require_input() }?;
        if self.request.is_some() {
            self.engine.check_person(&self.lease)?;
        }
        if let Some(point) = point {
            self.refresh_window().await?;
            if !(self.resolved.window.active || self.resolved.window.of_desktop) {
                return Err(self.refusal("lost the focus"));
            }
            self.check_exposed(point).await?;
        }
        self.log.append(Purpose::Step, Route::Input);
        self.engine.platform.input(Some(&self.resolved.window), inputs).await.map_err(|error| {
            match error.code {
                Code::NotActionable => self.refusal(&error.message).sent(error.sent),
                _ => error,
            }
        })
    }

    fn refusal(&self, why: &str) -> Error {
        Code::NotActionable.because(format!("{} {why}", self.engine.mention(&self.resolved.window)))
    }

    pub async fn check_exposed(&self, point: Point) -> Result<()> {
        let platform = &self.engine.platform;
        if platform.is_exposed(&self.resolved.window, point).await? {
            return Ok(());
        }
        if !self.resolved.window.bounds.contains(point) && self.now.hit(point).is_none() {
            return Err(outside(self.resolved.window.bounds, point));
        }
        let under = platform.window_at(point).await?;
        let cover = self.resolved.windows.iter().find(|window| Some(&window.key) == under.as_ref());
        let cover = cover.map_or("something else".into(), |cover| self.engine.mention(cover));
        Err(self
            .refusal(&format!("is covered at that point by {cover}"))
            .next("close or move what covers it"))
    }

    pub fn is_kept_in_background(&self) -> bool {
        self.engine.policy().delivery == Delivery::Background || self.resolved.window.no_input.is_some()
    }

    pub fn require_input(&mut self) -> Result<()> {
        if let Some(why) = self.resolved.window.no_input {
            return Err(Code::Unsupported
                .because(why)
                .next("use set_value, a plain click or a named action"));
        }
        self.wants_input = self.in_background;
        if self.in_background { Err(needs_input()) } else { Ok(()) }
    }

    /// Real input that is the action itself.
    pub async fn send(&mut self, inputs: &[Input<'_>]) -> Result<()> {
        self.sent_at = self.engine.activity.mark();
        self.nudge(inputs).await?;
        self.log.append(self.purpose, Route::Input);
        Ok(())
    }

    /// Performs the action through accessibility. Returns false, with nothing sent, if it is not offered.
    pub async fn perform(&mut self, id: u64, primitive: Primitive) -> Result<bool> {
        self.sent_at = self.engine.activity.mark();
        let Some(performed) = self.take_step(id, primitive).await? else { return Ok(false) };
        self.may_echo |= performed.may_echo;
        self.log.append(self.purpose, self.route_to(id));
        Ok(true)
    }

    /// As `perform`, for a step on the way to the action.
    pub async fn prepare(&mut self, id: u64, primitive: Primitive) -> Result<bool> {
        Ok(self.take_step(id, primitive).await?.is_some())
    }

    async fn take_step(&mut self, id: u64, primitive: Primitive) -> Result<Option<Performed>> {
        let performed = match self.engine.platform.perform(self.item(id)?.handle(), primitive).await {
            Err(error) if error.code == Code::Unsupported => return Ok(None),
            performed => performed?,
        };
        self.lag = self.lag.max(performed.lag);
        self.log.append(Purpose::Step, self.route_to(id));
        Ok(Some(performed))
    }

    fn route_to(&self, id: u64) -> Route {
        if self.now.by_id(id).is_some_and(|item| item.direct) { Route::Script } else { Route::Accessibility }
    }

    /// A point at which a click reaches this item, and none of the controls inside it unless they fill it.
    pub async fn aim(&mut self, id: u64) -> Result<(Point, Rect)> {
        self.require_pointer(Some(id))?;
        let (at, monitors) = (self.position(id)?, self.engine.platform.monitors().await?);
        let item = &self.now.items[at];
        let parts = monitors.iter().filter_map(|&monitor| item.derived.visible?.intersection(monitor));
        let area = parts.max_by_key(|part| part.area()).ok_or_else(|| {
            Code::NotActionable
                .because(format!("{} is off the screen", item.caption()))
                .next("move its window, or maximize it")
        })?;
        let centre = area.centre();
        let cover = self.now.cover(at, Rect::new(centre.x, centre.y, 1, 1));
        let is_beside_cover = |point: &Point| {
            let taken = cover.and_then(|cover| cover.derived.visible);
            taken.is_none_or(|own| !(own.x - PADDING..own.right() + PADDING).contains(&point.x))
        };
        let is_clear = |point: &Point| {
            self.now.descendants(at).map(|inner| &self.now.items[inner]).all(|inner| {
                let in_the_way = inner.role.is_control() && !inner.derived.folded;
                !(in_the_way && inner.derived.visible.is_some_and(|part| part.contains(*point)))
            })
        };
        let points =
            [4, 3, 5, 2, 6, 1, 7].into_iter().map(|n| Point { x: area.x + area.width * n / 8, y: centre.y });
        match (points.filter(is_beside_cover).find(is_clear), cover) {
            (None, Some(cover)) => Err(covered(&self.now, item, cover)),
            (Some(point), _) => Ok((point, area)),
            (None, None) => {
                let inner = self.now.hit(centre).unwrap_or(at);
                self.guard(|engine, request, now| engine.check_approved(request, now, inner))?;
                Ok((centre, area))
            }
        }
    }

    /// Keeps a click from joining the last one into a double click: beside it if there is room, else later.
    pub async fn apart(&mut self, mut point: Point, area: Option<Rect>) -> Result<Point> {
        if let Some((last, at)) = self.lease.last_click
            && (last.x - point.x).abs().max((last.y - point.y).abs()) < DOUBLE_CLICK_DISTANCE
            && at.elapsed() < DOUBLE_CLICK_TIME
        {
            let beside = Point { x: last.x + DOUBLE_CLICK_DISTANCE, ..point };
            let roomy = area.is_some_and(|area| area.contains(Point { x: beside.x + 3, ..beside }));
            if roomy && self.now.hit(beside) == self.now.hit(point) {
                point = beside;
            } else {
                let under = |now: &Snapshot| now.hit(point).map(|at| (now.items[at].id, now.letters(at)));
                let was = under(&self.now);
                sleep_until(at + DOUBLE_CLICK_TIME).await;
                self.refresh().await?;
                if under(&self.now) != was {
                    return Err(Code::StaleElement.because("the target changed just before the click"));
                }
            }
        }
        self.lease.last_click = Some((point, Instant::now()));
        Ok(point)
    }

    pub async fn plain_click(&mut self, id: u64) -> Result<Vec<Input<'static>>> {
        let (point, area) = self.aim(id).await?;
        Ok(clicks(self.apart(point, Some(area)).await?, Button::Left, 1, &vec![]))
    }
}
