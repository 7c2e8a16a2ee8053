//! One action in progress: what it has seen, what it has sent, and the steps that all actions share.

use std::collections::HashSet;
use std::time::Duration;

use tokio::sync::MutexGuard;
use tokio::time::{Instant, sleep_until};

use super::Engine;
use super::patience::{Patience, QUIET, STEP};
use super::scope::Setting;
use crate::activity::Mark;
use crate::keys::Chord;
use crate::tree::snapshot::{Item, Snapshot};
use crate::wire::{Button, Route};
use crate::{Code, Input, Keystroke, Point, Primitive, Rect, Result, Window, WindowChange};

/// Toolkits take two clicks for a double click when they are this close in time and in pixels.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
const DOUBLE_CLICK_DISTANCE: i32 = 10;

/// What lasts from one action to the next.
#[derive(Default)]
pub struct Hands {
    pub held: Vec<Keystroke>,
    /// The fields in which an action has placed the caret.
    pub carets: HashSet<u64>,
    /// When the last action ended.
    pub rested: Option<Instant>,
    last_click: Option<(Point, Instant)>,
}

pub struct Turn<'a> {
    pub engine: &'a Engine,
    pub hands: MutexGuard<'a, Hands>,
    pub setting: Setting,
    /// The latest read of the window.
    pub now: Snapshot,
    /// Set once the action itself is sent. Scrolling to its target or opening a menu does not count.
    pub route: Option<Route>,
    pub sent_at: Mark,
    /// Whether any real input has been made.
    pub nudged: bool,
    /// The window as it was before we opened its menus, which are ours to close if the action fails.
    pub before_menus: Option<Snapshot>,
    /// What to put back on the clipboard.
    pub clipboard: Option<Option<String>>,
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

impl<'a> Turn<'a> {
    pub fn item(&self, id: u64) -> Result<&Item> {
        self.position(id).map(|at| &self.now.items[at])
    }

    pub fn position(&self, id: u64) -> Result<usize> {
        self.now.position(id).ok_or_else(|| Code::StaleElement.because("the target went away"))
    }

    pub async fn refresh(&mut self) -> Result<()> {
        self.refresh_window().await?;
        self.now = self.engine.snapshot(&self.setting.window, self.now.reach).await?;
        Ok(())
    }

    async fn refresh_window(&mut self) -> Result<()> {
        self.setting.windows = self.engine.windows().await?;
        let window = self.setting.windows.iter().find(|window| window.key == self.setting.window.key);
        self.setting.window =
            window.ok_or_else(|| Code::WindowNotFound.because("the window closed"))?.clone();
        Ok(())
    }

    pub fn patience(&self, limit: Duration) -> Patience<'a> {
        Patience::new(&self.engine.activity, self.setting.window.pid, limit)
    }

    pub async fn quiet(&self) {
        self.engine.activity.quiet(self.setting.window.pid, QUIET, Instant::now() + STEP / 4).await;
    }

    /// Reads the window until `holds`, and returns whether it came to.
    pub async fn until(&mut self, limit: Duration, holds: impl Fn(&Snapshot) -> bool) -> Result<bool> {
        let mut patience = self.patience(limit);
        loop {
            self.refresh().await?;
            if holds(&self.now) {
                return Ok(true);
            }
            if !patience.again().await {
                return Ok(false);
            }
        }
    }

    /// Makes the window the one that real input reaches, and returns whether it had to.
    pub async fn bring_forward(&mut self) -> Result<bool> {
        if self.setting.window.active || self.setting.window.no_input.is_some() {
            return Ok(false);
        }
        let mut patience = self.patience(STEP);
        self.engine.platform.change_window(&self.setting.window, WindowChange::Activate).await?;
        while !self.setting.window.active {
            if !patience.again().await {
                let window = self.engine.mention(&self.setting.window);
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
        self.require_input()?;
        self.refresh_window().await?;
        let (platform, window) = (&self.engine.platform, &self.setting.window);
        let refusal =
            |why: &str| Code::NotActionable.because(format!("{} {why}", self.engine.mention(window)));
        if !window.active {
            return Err(refusal("lost the focus"));
        }
        for input in inputs {
            if let Input::Move(point) = input
                && !platform.is_exposed(window, *point).await?
            {
                let is_over = |other: &&Window| {
                    other.key != window.key && !other.minimized && other.bounds.contains(*point)
                };
                let cover =
                    self.setting.windows.iter().rfind(is_over).map(|cover| self.engine.mention(cover));
                let why =
                    format!("is covered at that point by {}", cover.as_deref().unwrap_or("something else"));
                return Err(refusal(&why).next("close or move what covers it"));
            }
        }
        self.nudged = true;
        platform.input(Some(window), inputs).await
    }

    pub fn require_input(&self) -> Result<()> {
        match self.setting.window.no_input {
            Some(why) => {
                Err(Code::Unsupported.because(why).next("use set_value, a plain click or a named action"))
            }
            None => Ok(()),
        }
    }

    /// Real input that is the action itself.
    pub async fn send(&mut self, inputs: &[Input<'_>]) -> Result<()> {
        self.sent_at = self.engine.activity.mark();
        self.nudge(inputs).await?;
        self.route.get_or_insert(Route::Input);
        Ok(())
    }

    /// Performs the action through accessibility. Returns false, with nothing sent, if it is not offered.
    pub async fn perform(&mut self, id: u64, primitive: Primitive<'_>) -> Result<bool> {
        self.sent_at = self.engine.activity.mark();
        let done = self.prepare(id, primitive).await?;
        if done {
            self.route.get_or_insert(Route::Accessibility);
        }
        Ok(done)
    }

    /// As `perform`, for a step on the way to the action.
    pub async fn prepare(&self, id: u64, primitive: Primitive<'_>) -> Result<bool> {
        match self.engine.platform.perform(self.item(id)?.handle(), primitive).await {
            Err(error) if error.code == Code::Unsupported => Ok(false),
            done => done.map(|()| true),
        }
    }

    /// A point at which a click reaches this item and none of the controls inside it.
    pub async fn aim(&self, id: u64) -> Result<(Point, Rect)> {
        self.require_input()?;
        let (at, screen) = (self.position(id)?, self.engine.platform.screen().await?);
        let item = &self.now.items[at];
        let area = (item.derived.visible.and_then(|part| part.intersection(screen)))
            .ok_or_else(|| Code::NotActionable.because(format!("{} is off the screen", item.caption())))?;
        let is_clear = |point: &Point| {
            self.now.descendants(at).map(|inner| &self.now.items[inner]).all(|inner| {
                let in_the_way = inner.role.is_control() && !inner.derived.folded;
                !(in_the_way && inner.derived.visible.is_some_and(|part| part.contains(*point)))
            })
        };
        let centre = area.centre();
        let mut points =
            [4, 3, 5, 2, 6, 1, 7].into_iter().map(|n| Point { x: area.x + area.width * n / 8, y: centre.y });
        Ok((points.find(is_clear).unwrap_or(centre), area))
    }

    /// Keeps a click from joining the last one into a double click: beside it if there is room, else later.
    pub async fn apart(&mut self, mut point: Point, area: Option<Rect>) -> Point {
        if let Some((last, at)) = self.hands.last_click
            && (last.x - point.x).abs().max((last.y - point.y).abs()) < DOUBLE_CLICK_DISTANCE
            && at.elapsed() < DOUBLE_CLICK_TIME
        {
            let beside = Point { x: last.x + DOUBLE_CLICK_DISTANCE, ..point };
            let roomy = area.is_some_and(|area| area.contains(Point { x: beside.x + 3, ..beside }));
            if roomy && self.now.hit(beside) == self.now.hit(point) {
                point = beside;
            } else {
                sleep_until(at + DOUBLE_CLICK_TIME).await;
            }
        }
        self.hands.last_click = Some((point, Instant::now()));
        point
    }

    pub async fn plain_click(&mut self, id: u64) -> Result<Vec<Input<'static>>> {
        let (point, area) = self.aim(id).await?;
        Ok(clicks(self.apart(point, Some(area)).await, Button::Left, 1, &vec![]))
    }
}
