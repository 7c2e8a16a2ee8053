//! Joining the display's windows with AT-SPI's frames.

use computer_core::{Key, Rect, Result, Window};
use futures::future::try_join_all;

use crate::Linux;
use crate::bus::{Bus, Object, Toolkit};
use crate::display::is_native;
use crate::tree::facts::{Facts, Flag, Kind};

/// A frame's extents may include the window manager's title bar, in pixels.
const DECORATION: i32 = 120;

#[derive(Clone)]
pub struct Frame {
    pub object: Object,
    pub facts: Facts,
    pub extents: Rect,
}

impl Frame {
    /// As opposed to a pop-up.
    pub fn is_window(&self) -> bool {
        !matches!(self.facts.kind, Kind::WINDOW | Kind::TOOL_TIP | Kind::POPUP_MENU)
    }
}

/// Those that are visible, pop-ups among them.
pub async fn frames(bus: &Bus, application: &Object) -> Result<Vec<Frame>> {
    let toolkit = bus.toolkit(application).await?;
    let read = |object: Object| async move {
        let (facts, extents) = tokio::try_join!(Facts::read(bus, &object), bus.extents(&object, toolkit))?;
        Result::Ok(Frame { object, facts, extents: extents.unwrap_or_default() })
    };
    let mut frames = try_join_all(bus.children(application).await?.into_iter().map(read)).await?;
    frames.retain(|frame| frame.facts.has(Flag::Visible));
    Ok(frames)
}

impl Linux {
    pub(crate) async fn all_windows(&self) -> Result<Vec<Window>> {
        let display = self.display()?;
        let mut windows = display.windows().await?;
        if let Some(listing) = display.wayland_windows().await {
            self.add_wayland_windows(&mut windows, &listing).await;
        }
        let before =
            std::mem::replace(&mut *self.listed.lock(), windows.iter().map(Window::identity).collect());
        let is_heir =
            |window: &Window| before.iter().any(|old| old.0 == window.key && *old != window.identity());
        let is_open = |key: &Key| windows.iter().any(|window| window.key == *key && !is_heir(window));
        self.frames.lock().retain(|key, _| is_open(key));
        if let Some(bus) = self.bus.try_lock().ok().and_then(|bus| bus.clone()) {
            bus.mirrors.retain(is_open);
        }
        Ok(windows)
    }

    /// The frame of that process that has the window's title and, among several, its place.
    pub(crate) async fn frame(&self, bus: &Bus, window: &Window) -> Result<Option<Object>> {
        if let Some(frame) = self.frames.lock().get(&window.key) {
            return Ok(Some(frame.clone()));
        }
        // Those are joined as they are listed.
        if is_native(window) {
            return Ok(None);
        }
        let mut candidates = vec![];
        for (_, root) in bus.applications().await?.iter().filter(|(pid, _)| *pid == window.pid) {
            let placed = bus.toolkit(root).await? != Toolkit::Gtk4;
            candidates.extend(
                frames(bus, root)
                    .await?
                    .into_iter()
                    .filter(Frame::is_window)
                    .map(|frame| (distance(&frame, window, placed), frame)),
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
