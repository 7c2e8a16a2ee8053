//! Joining the display's windows with AT-SPI's frames.

use std::time::Duration;

use computer_core::{Key, Rect, Result, Window};
use futures::future::{join_all, try_join_all};
use tokio::time::timeout;

use crate::Linux;
use crate::bus::{Bus, Object, Toolkit};
use crate::tree::facts::{Facts, Flag, Kind};

const WAYLAND: &str = "real input cannot reach a native Wayland window";
/// Listing windows must not wait long for a frozen application.
const LISTING_TIMEOUT: Duration = Duration::from_millis(500);
/// A frame's extents may include the window manager's title bar, in pixels.
const DECORATION: i32 = 120;

pub fn session_is_wayland() -> bool {
    std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty())
}

struct Frame {
    object: Object,
    facts: Facts,
    extents: Rect,
}

async fn frames(bus: &Bus, application: &Object) -> Result<Vec<Frame>> {
    let toolkit = bus.toolkit(application).await?;
    let read = |object: Object| async move {
        let (facts, extents) = tokio::try_join!(Facts::read(bus, &object), bus.extents(&object, toolkit))?;
        let is_window = facts.has(Flag::Visible)
            && !matches!(facts.kind, Kind::WINDOW | Kind::TOOL_TIP | Kind::POPUP_MENU);
        Result::Ok(is_window.then(|| Frame { object, facts, extents: extents.unwrap_or_default() }))
    };
    Ok(try_join_all(bus.children(application).await?.into_iter().map(read))
        .await?
        .into_iter()
        .flatten()
        .collect())
}

impl Linux {
    pub(crate) async fn all_windows(&self) -> Result<Vec<Window>> {
        let listed = self.display().and_then(|display| display.windows());
        let windows = if session_is_wayland() {
            self.with_wayland_windows(listed.unwrap_or_default()).await?
        } else {
            listed?
        };
        let is_open = |key: &Key| windows.iter().any(|window| window.key == *key);
        self.frames.lock().retain(|key, _| is_open(key));
        if let Some(bus) = self.bus.try_lock().ok().and_then(|bus| bus.clone()) {
            bus.mirrors.retain(is_open);
        }
        Ok(windows)
    }

    /// Those are known only by their frames, which do not say where they are.
    async fn with_wayland_windows(&self, mut windows: Vec<Window>) -> Result<Vec<Window>> {
        let bus = &*self.bus().await?;
        let mut applications = bus.applications().await?;
        applications.retain(|(pid, _)| windows.iter().all(|window| window.pid != *pid));
        let read = |(pid, root): (u32, Object)| async move {
            let both = async { tokio::try_join!(bus.name(&root), frames(bus, &root)) };
            timeout(LISTING_TIMEOUT, both).await.ok()?.ok().map(|(app, frames)| (pid, app, frames))
        };
        for (pid, app, frames) in join_all(applications.into_iter().map(read)).await.into_iter().flatten() {
            for Frame { object, facts, extents } in frames {
                self.frames.lock().insert(object.key(), object.clone());
                windows.push(Window {
                    key: object.key(),
                    app: app.clone(),
                    pid,
                    bounds: extents,
                    active: facts.has(Flag::Active),
                    dialog: facts.kind != Kind::FRAME,
                    modal: facts.has(Flag::Modal),
                    no_input: Some(WAYLAND),
                    title: facts.name,
                    ..Window::default()
                });
            }
        }
        Ok(windows)
    }

    /// The frame of that process that has the window's title and, among several, its place.
    pub(crate) async fn frame(&self, bus: &Bus, window: &Window) -> Result<Option<Object>> {
        if let Some(frame) = self.frames.lock().get(&window.key) {
            return Ok(Some(frame.clone()));
        }
        let mut candidates = vec![];
        for (_, root) in bus.applications().await?.iter().filter(|(pid, _)| *pid == window.pid) {
            let placed = bus.toolkit(root).await? != Toolkit::Gtk4;
            candidates.extend(
                frames(bus, root).await?.into_iter().map(|frame| (distance(&frame, window, placed), frame)),
            );
        }
        let mut known = self.frames.lock();
        candidates.retain(|(distance, frame)| {
            (frame.facts.name == window.title || *distance < DECORATION)
                && known.values().all(|taken| *taken != frame.object)
        });
        let rank = |(distance, frame): &(i32, Frame)| {
            (frame.facts.name != window.title, *distance, frame.facts.has(Flag::Active) != window.active)
        };
        candidates.sort_by_key(rank);
        Ok(match &candidates[..] {
            // Twins that nothing tells apart stay unread until one of them is active.
            [best, next, ..] if rank(best) == rank(next) => None,
            [(_, best), ..] => {
                // A frame that only fits by place may belong to a neighbour, so it is looked for anew each time.
                if best.facts.name == window.title {
                    known.insert(window.key.clone(), best.object.clone());
                }
                Some(best.object.clone())
            }
            [] => None,
        })
    }
}

fn distance(frame: &Frame, window: &Window, placed: bool) -> i32 {
    let (own, other) = (frame.extents, window.bounds);
    let apart = (own.x - other.x).abs() + (own.bottom() - other.bottom()).abs();
    (own.width - other.width).abs() + (own.height - other.height).abs() + if placed { apart } else { 0 }
}
