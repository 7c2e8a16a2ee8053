//! Listing and changing windows. The window server has their order and places, and each application the rest.

use std::time::{Duration, Instant};

use computer_core::{Code, Key, Point, Rect, Result, Window, WindowChange};
use computer_portable::calls::{ask, has_failed, order};
use computer_portable::macos::bundles::is_panel_service;
use computer_portable::macos::coordinates::{Area, Scale};
use computer_portable::macos::stack::{Application, Frame, Stack, Surface, number};
use futures::future::join_all;
use tokio::time::timeout;

use crate::bus::Element;
use crate::displays::Displays;
use crate::events::SCREEN_READER;
use crate::input::AFTER_ACTIVATING;
use crate::system::{self, Permission, Running, Shown, Value};
use crate::{MacOs, desktop};

/// Listing windows must not wait long for a frozen application.
pub const LISTING_TIME: Duration = Duration::from_millis(250);
/// One that has used that up is left alone for this long.
const RESPITE: Duration = Duration::from_secs(2);

/// What an application last said of its windows.
#[derive(Clone)]
pub struct Answer {
    application: Application,
    /// The window server's numbers for them at that time.
    shown: Vec<u32>,
    silent_since: Option<Instant>,
}

/// From back to front.
fn surfaces(scale: Scale) -> Vec<Surface> {
    let surface = |Shown { number, pid, level, title, area }| {
        let own = Surface { number, pid, level, title, bounds: scale.rect(area), is_panel: false };
        Surface { is_panel: own.may_be_a_window() && is_panel_service(&system::program(pid)), ..own }
    };
    system::surfaces().into_iter().map(surface).collect()
}

/// Sheets are their window's children, and may have their own.
fn sheets(window: &Element) -> Result<Vec<Element>> {
    let mut sheets = window.get("AXChildren")?.elements();
    sheets.retain(|child| child.get("AXRole").is_ok_and(|role| role.text().as_deref() == Some("AXSheet")));
    Ok(sheets)
}

/// Each window with its number and that of its parent. Sheets are looked for only while one that is
/// `wanted` is missing.
fn numbered(windows: Vec<Element>, wanted: &[u32]) -> Result<Vec<(Element, u32, Option<u32>)>> {
    let with_number = |window: Element, parent| window.window_number().map(|number| (window, number, parent));
    let mut all: Vec<_> = windows.into_iter().filter_map(|window| with_number(window, None)).collect();
    let mut searched = 0;
    while searched < all.len() && wanted.iter().any(|number| all.iter().all(|(_, own, _)| own != number)) {
        let (window, parent, _) = &all[searched];
        let found: Vec<_> =
            sheets(window)?.into_iter().filter_map(|sheet| with_number(sheet, Some(*parent))).collect();
        for sheet in found {
            if all.iter().all(|(_, number, _)| *number != sheet.1) {
                all.push(sheet);
            }
        }
        searched += 1;
    }
    Ok(all)
}

/// `None` if its application does not list it.
pub fn element(window: &Window) -> Result<Option<Element>> {
    if window.of_desktop {
        return desktop::element(window.pid);
    }
    let wanted = number(&window.key);
    let windows = match Element::application(window.pid).get("AXWindows") {
        // As a process with no accessibility at all does.
        Err(error) if has_failed(&error) => return Ok(None),
        windows => windows?.elements(),
    };
    Ok(numbered(windows, &[wanted])?
        .into_iter()
        .find(|(_, own, _)| *own == wanted)
        .map(|(element, ..)| element))
}

/// The active window's pop-ups that are windows to accessibility, each with whether it lies as high as a menu.
pub fn popups(window: &Window, scale: Scale) -> Result<Vec<(Element, bool)>> {
    let mut others =
        if window.active { Element::application(window.pid).get("AXWindows")?.elements() } else { vec![] };
    others.retain(|other| other.window_number() != Some(number(&window.key)));
    let surfaces = if others.is_empty() { vec![] } else { surfaces(scale) };
    let popup = |other: Element| {
        let own = other.window_number()?;
        let surface = surfaces.iter().find(|surface| surface.number == own)?;
        let subrole = other.get("AXSubrole").ok()?.text().unwrap_or_default();
        surface.is_popup(&subrole).then(|| (other, surface.is_above_menus()))
    };
    Ok(others.into_iter().filter_map(popup).collect())
}

fn describe(mut app: Application, shown: &[u32], scale: Scale) -> Result<Application> {
    let [windows, focused] = Element::application(app.pid).get_all_once(["AXWindows", "AXFocusedWindow"])?;
    let frame = |(window, number, parent): (Element, u32, Option<u32>)| {
        let [title, description, subrole, modal, minimized, full_screen, position, size] = window
            .get_all([
                "AXTitle",
                "AXDescription",
                "AXSubrole",
                "AXModal",
                "AXMinimized",
                "AXFullScreen",
                "AXPosition",
                "AXSize",
            ])
            .ok()?;
        Some(Frame {
            number,
            title: title.text().filter(|title| !title.is_empty()).or(description.text()).unwrap_or_default(),
            subrole: subrole.text().unwrap_or_default(),
            parent,
            modal: modal.is_true(),
            // The attribute may be an echo of what was set.
            minimized: minimized.is_true() && !shown.contains(&number),
            full_screen: full_screen.is_true(),
            bounds: scale.rect(position.with_size(&size).unwrap_or_default()),
        })
    };
    let frames: Vec<_> = numbered(windows.elements(), shown)?.into_iter().filter_map(frame).collect();
    app.frames = Some(frames).filter(|frames| !frames.is_empty());
    app.focused = focused.element().and_then(|window| window.window_number());
    Ok(app)
}

/// Spotlight and its like take the keys without coming to the front, which only accessibility tells.
async fn keyboard_owner() -> Option<u32> {
    let focused = ask(|| Ok(Element::system().get("AXFocusedApplication")?.element().map(|app| app.pid())));
    timeout(LISTING_TIME, focused).await.ok()?.ok()?.filter(|&pid| !is_panel_service(&system::program(pid)))
}

/// The window that a click there would reach.
pub fn under(stack: &Stack, point: Point) -> Result<Option<Key>> {
    let displays = Displays::read()?;
    Ok(stack.window_at(surface_at(point, &displays)?, point, displays.scale))
}

fn surface_at(point: Point, displays: &Displays) -> Result<u32> {
    let Area { x, y, .. } = displays.flip(displays.scale.area(Rect::new(point.x, point.y, 0, 0)));
    system::surface_at(x, y)
}

pub fn reaches(stack: &Stack, window: &Window, point: Point) -> Result<bool> {
    if window.of_desktop {
        return Ok(stack.is_of_part(surface_at(point, &Displays::read()?)?, window, point));
    }
    Ok(under(stack, point)?.as_ref() == Some(&window.key))
}

impl MacOs {
    pub(crate) async fn stack(&self) -> Result<Stack> {
        let (mut workspace, displays) = (system::workspace()?, Displays::read()?);
        let (surfaces, scale) = (surfaces(displays.scale), displays.scale);
        // Any application may be the one that a panel is for.
        let shown = |pid| {
            let its =
                surfaces.iter().filter(move |own| own.may_be_a_window() && (own.pid == pid || own.is_panel));
            its.map(|own| own.number)
        };
        let shows_a_window =
            |pid| surfaces.iter().any(|own| own.pid == pid && own.may_be_a_window() && !own.is_panel);
        workspace.applications.retain(|app| app.is_in_dock || shows_a_window(app.pid));
        self.answers.lock().retain(|&pid, _| workspace.applications.iter().any(|app| app.pid == pid));

        let asked = workspace.applications.into_iter().map(|Running { pid, name, .. }| {
            self.application(
                Application { pid, name, ..Application::default() },
                shown(pid).collect(),
                pid == workspace.frontmost,
                scale,
            )
        });
        let (applications, owner) = tokio::join!(join_all(asked.collect::<Vec<_>>()), keyboard_owner());
        let frontmost = owner.unwrap_or(workspace.frontmost);
        let work_areas = workspace.work_areas.into_iter().map(|own| scale.rect(displays.flip(own))).collect();
        Ok(Stack { surfaces, applications, frontmost, work_areas })
    }

    /// For one that does not answer, its last answer stands.
    async fn application(
        &self,
        bare: Application,
        shown: Vec<u32>,
        is_in_front: bool,
        scale: Scale,
    ) -> Application {
        let pid = bare.pid;
        let unasked = || Answer { application: bare.clone(), shown: shown.clone(), silent_since: None };
        let last = self.answers.lock().get(&pid).cloned().unwrap_or_else(unasked);
        let may_rest = !is_in_front
            && last.shown == shown
            && last.silent_since.is_some_and(|since| since.elapsed() < RESPITE);
        if may_rest || !Permission::Accessibility.is_granted() {
            return last.application;
        }
        let asked = ask(move || {
            Ok(Answer { application: describe(bare, &shown, scale)?, shown, silent_since: None })
        });
        let answer = match timeout(LISTING_TIME, asked).await {
            Ok(answer) => answer.unwrap_or(Answer { silent_since: None, ..last }),
            Err(_) => Answer { silent_since: Some(Instant::now()), ..last },
        };
        self.answers.lock().insert(pid, answer.clone());
        answer.application
    }

    /// Whether what is known of that application's windows may be out of date.
    pub(crate) fn is_silent(&self, pid: u32) -> bool {
        self.answers.lock().get(&pid).is_some_and(|answer| answer.silent_since.is_some())
    }

    /// Where a change puts a window. macOS has no maximizing, only filling the room that there is.
    async fn destination(&self, window: &Window, change: WindowChange) -> Result<Option<Rect>> {
        Ok(match change {
            WindowChange::Move(wanted) => Some(wanted),
            WindowChange::Maximize => {
                self.restored.lock().insert(window.key.clone(), window.bounds);
                let shared = |room: &Rect| room.intersection(window.bounds).map_or(0, Rect::area);
                self.stack().await?.work_areas.into_iter().max_by_key(shared)
            }
            WindowChange::Restore if window.maximized => {
                let Rect { x, y, width, height } = window.bounds;
                let smaller = Rect::new(x + width / 8, y + height / 8, width * 3 / 4, height * 3 / 4);
                Some(self.restored.lock().remove(&window.key).unwrap_or(smaller))
            }
            _ => None,
        })
    }

    pub(crate) async fn change(&self, window: &Window, change: WindowChange) -> Result<()> {
        let scale = Displays::read()?.scale;
        let destination = self.destination(window, change).await?.map(|rect| scale.area(rect));
        let (asked, is_minimized) = (window.clone(), window.minimized);
        let unmanaged = || Code::Unsupported.because("the application does not let that window be managed");
        let own = ask(move || element(&asked)).await?.ok_or_else(unmanaged)?;
        let (app, switch) = (Element::application(window.pid), Value::Flag);
        let changed = order(move || {
            match change {
                WindowChange::Close => {
                    return own.get("AXCloseButton")?.element().ok_or_else(unmanaged)?.perform("AXPress");
                }
                WindowChange::Minimize => return own.set("AXMinimized", switch(true)),
                _ if is_minimized => own.set("AXMinimized", switch(false))?,
                WindowChange::Restore if own.get("AXFullScreen")?.is_true() => {
                    return own.set("AXFullScreen", switch(false));
                }
                _ => {}
            }
            if let Some(Area { x, y, width, height }) = destination {
                // Each of the three steps would break off the animation of the one before.
                let is_animated = app.get(SCREEN_READER)?.is_true();
                if is_animated {
                    _ = app.set(SCREEN_READER, switch(false));
                }
                // A size that does not fit where the window is gets cut, so it is set on both sides of the move.
                _ = own.set("AXSize", Value::Size(width, height));
                let moved = own.set("AXPosition", Value::Point(x, y));
                _ = own.set("AXSize", Value::Size(width, height));
                if is_animated {
                    _ = app.set(SCREEN_READER, switch(true));
                }
                moved?;
            }
            if let WindowChange::Activate = change {
                // A sheet or a panel can do neither, and comes forward with its application.
                _ = (own.set("AXMain", switch(true)), own.perform("AXRaise"));
                app.set("AXFrontmost", switch(true))?;
            }
            Ok(())
        });
        changed.await?;
        if let WindowChange::Activate = change {
            *self.ready_for_input.lock() = tokio::time::Instant::now() + AFTER_ACTIVATING;
        }
        Ok(())
    }
}
