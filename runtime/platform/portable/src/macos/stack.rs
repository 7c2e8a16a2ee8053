//! Joining the window server's list, which has the order, with what each application says of its windows.

use computer_core::{Key, Layer, Point, Rect, Window};

use super::coordinates::Scale;

const NORMAL_LEVEL: i32 = 0;
const DOCK_LEVEL: i32 = 20;
const MENU_BAR_LEVEL: i32 = 24;
const STATUS_LEVEL: i32 = 25;
const POPUP_LEVEL: i32 = 101;
/// A window snaps to its text's lines, and so may stop this short of the edges, in pixels.
const SLACK: i32 = 48;
/// The system's bubbles for Caps Lock and the like are smaller than this, in pixels, and pass for windows.
const LEAST_SIDE: i32 = 200;
/// Its width, in points.
const APPLE_MENU: f64 = 48.0;

/// Something that the window server shows.
#[derive(Clone, Debug, Default)]
pub struct Surface {
    pub number: u32,
    pub pid: u32,
    pub level: i32,
    /// Known only with the permission to record the screen.
    pub title: String,
    pub bounds: Rect,
    /// Is an Open or Save panel, which one process draws for all applications.
    pub is_panel: bool,
}

impl Surface {
    pub fn is_above_menus(&self) -> bool {
        self.level >= POPUP_LEVEL
    }

    /// Those of IntelliJ, Qt, Chrome and Electron are windows with no owner, as AeroSpace has recorded them.
    pub fn is_popup(&self, subrole: &str) -> bool {
        self.is_above_menus() || subrole == "AXUnknown"
    }

    pub fn is_normal(&self) -> bool {
        self.level == NORMAL_LEVEL
    }

    /// Whether it may be a window or a panel, rather than the system's furniture or a menu.
    pub fn may_be_a_window(&self) -> bool {
        (NORMAL_LEVEL..DOCK_LEVEL).contains(&self.level)
    }
}

/// A window, as its application has it.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub number: u32,
    pub title: String,
    pub subrole: String,
    /// The window that it is a sheet of.
    pub parent: Option<u32>,
    pub modal: bool,
    pub minimized: bool,
    pub full_screen: bool,
    pub bounds: Rect,
}

#[derive(Clone, Debug, Default)]
pub struct Application {
    pub pid: u32,
    pub name: String,
    /// `None` if it has not told.
    pub frames: Option<Vec<Frame>>,
    pub focused: Option<u32>,
}

pub fn key(number: u32) -> Key {
    number.to_string().into()
}

pub fn number(key: &str) -> u32 {
    key.parse().unwrap_or_default()
}

#[derive(Default)]
pub struct Stack {
    /// From back to front.
    pub surfaces: Vec<Surface>,
    pub applications: Vec<Application>,
    /// The process that gets the keys.
    pub frontmost: u32,
    /// Each display without its menu bar and the Dock.
    pub work_areas: Vec<Rect>,
}

impl Stack {
    /// From back to front, the minimized ones first. Those of other Spaces are left out.
    pub fn windows(&self) -> Vec<Window> {
        let minimized = self.applications.iter().flat_map(|app| {
            app.frames
                .iter()
                .flatten()
                .filter(|frame| frame.minimized)
                .map(move |frame| self.window(app, frame))
        });
        let mut windows: Vec<_> = minimized.collect();
        for surface in &self.surfaces {
            let lists_it =
                |app: &Application| app.frames.iter().flatten().any(|own| own.number == surface.number);
            let is_its =
                |app: &&Application| if surface.is_panel { lists_it(app) } else { app.pid == surface.pid };
            let Some(app) = self.applications.iter().find(is_its) else { continue };
            let frame = match &app.frames {
                Some(frames) => {
                    frames.iter().find(|frame| frame.number == surface.number && !frame.minimized).cloned()
                }
                None => surface.is_normal().then(|| Frame {
                    number: surface.number,
                    title: surface.title.clone(),
                    ..Frame::default()
                }),
            };
            let is_bubble = |frame: &Frame| {
                let is_plain = frame.subrole == "AXStandardWindow" || frame.modal || frame.parent.is_some();
                !is_plain
                    && app.focused != Some(frame.number)
                    && surface.bounds.width.max(surface.bounds.height) < LEAST_SIDE
            };
            let frame = frame.filter(|frame| !is_bubble(frame) && !self.is_popup(app, frame));
            windows.extend(frame.map(|frame| self.window(app, &Frame { bounds: surface.bounds, ..frame })));
        }
        if let Some(active) = self.active(&windows) {
            windows[active].active = true;
        }
        windows
    }

    /// An application's only window is never its pop-up, though a game's looks like one.
    fn is_popup(&self, app: &Application, frame: &Frame) -> bool {
        let looks_so = |own: &Frame| self.surface(own.number).map(|surface| surface.is_popup(&own.subrole));
        looks_so(frame) == Some(true)
            && app.frames.iter().flatten().any(|other| looks_so(other) == Some(false))
    }

    fn surface(&self, number: u32) -> Option<&Surface> {
        self.surfaces.iter().find(|surface| surface.number == number)
    }

    /// A part of the desktop has them while its menu is open.
    pub fn has_the_keys(&self, window: &Window) -> bool {
        match window.of_desktop {
            true => self.surfaces.iter().any(|own| own.pid == window.pid && own.is_above_menus()),
            false => self.windows().iter().any(|other| other.active && other.key == window.key),
        }
    }

    /// Whether a click that hits that surface reaches the Dock or the menu extras. Control Centre may draw those.
    pub fn is_of_part(&self, number: u32, part: &Window, point: Point) -> bool {
        self.surface(number).is_some_and(|own| match own.level {
            DOCK_LEVEL | MENU_BAR_LEVEL | STATUS_LEVEL => part.bounds.contains(point),
            _ => own.pid == part.pid && own.is_above_menus(),
        })
    }

    /// A sheet takes the keys of the window that it hangs from.
    fn active(&self, windows: &[Window]) -> Option<usize> {
        let app = self.applications.iter().find(|app| app.pid == self.frontmost)?;
        let is_shown = |window: &Window| window.pid == app.pid && !window.minimized;
        let is_popup =
            |number| app.frames.iter().flatten().any(|own| own.number == number && self.is_popup(app, own));
        let focused = match app.focused {
            Some(number) if is_popup(number) => windows.iter().rposition(is_shown),
            Some(number) => windows.iter().position(|window| is_shown(window) && window.key == key(number)),
            // One that has answered has the focus in no window, as Finder does on the desktop.
            None => windows.iter().rposition(is_shown).filter(|_| app.frames.is_none()),
        };
        let sheet =
            |&at: &usize| windows.iter().rposition(|other| other.owner.as_ref() == Some(&windows[at].key));
        std::iter::successors(focused, sheet).take(windows.len()).last()
    }

    fn window(&self, app: &Application, frame: &Frame) -> Window {
        let fills = |area: &Rect| frame.bounds.grown(SLACK).encloses(*area);
        let modal = frame.modal || frame.parent.is_some();
        Window {
            key: key(frame.number),
            title: frame.title.clone(),
            app: app.name.clone(),
            pid: app.pid,
            bounds: frame.bounds,
            owner: frame.parent.map(key),
            // A minimized window calls itself a dialog.
            dialog: modal || (frame.subrole.ends_with("Dialog") && !frame.minimized),
            modal,
            minimized: frame.minimized,
            maximized: frame.full_screen || self.work_areas.iter().any(fills),
            ..Window::default()
        }
    }

    /// The window that a surface is or belongs to. The menu bar is the active window's.
    fn window_of<'a>(&self, number: u32, windows: &'a [Window]) -> Option<&'a Window> {
        let surface = self.surface(number)?;
        let active = windows.iter().find(|window| window.active);
        match surface.level {
            MENU_BAR_LEVEL => active,
            // Finder draws the desktop, which is none of its windows.
            ..NORMAL_LEVEL | DOCK_LEVEL | STATUS_LEVEL => None,
            _ => (windows.iter().find(|window| window.key == key(number)))
                .or(active.filter(|active| active.pid == surface.pid || surface.is_panel))
                .or_else(|| windows.iter().rfind(|window| window.pid == surface.pid)),
        }
    }

    /// The same for a click that hits that surface. The Apple menu is the system's.
    pub fn window_at(&self, number: u32, point: Point, scale: Scale) -> Option<Key> {
        let is_apple_menu = |surface: &Surface| {
            surface.number == number
                && surface.level == MENU_BAR_LEVEL
                && scale.points(point.x - surface.bounds.x) < APPLE_MENU
        };
        let window = self.window_of(number, &self.windows()).map(|window| window.key.clone());
        window.filter(|_| !self.surfaces.iter().any(is_apple_menu))
    }

    /// The open menus and popovers of the active window, from back to front.
    pub fn popups(&self, window: &Window) -> Vec<Surface> {
        let windows = self.windows();
        let above = self.surfaces.iter().skip_while(|surface| key(surface.number) != window.key).skip(1);
        let is_its = |surface: &&Surface| {
            let owner = self.window_of(surface.number, &windows);
            (surface.pid == window.pid || surface.is_panel)
                && owner.is_some_and(|owner| owner.active && owner.key == window.key)
        };
        above.filter(is_its).cloned().collect()
    }

    pub fn layers(&self, monitors: &[Rect]) -> Vec<Layer> {
        let (screen, windows) = (Rect::around(monitors), self.windows());
        // The Dock keeps a clear window over the whole display.
        let is_clear = |surface: &&Surface| surface.level == DOCK_LEVEL && monitors.contains(&surface.bounds);
        let shown = self.surfaces.iter().filter(|surface| !is_clear(surface)).map(|surface| {
            let owner = self.window_of(surface.number, &windows).map(|window| window.key.clone());
            // What is no window of its own, such as a menu, lets through what lies below.
            let opaque = if owner == Some(key(surface.number)) { surface.bounds } else { Rect::default() };
            Layer { area: surface.bounds, opaque, owner }
        });
        [Layer { area: screen, opaque: screen, owner: None }].into_iter().chain(shown).collect()
    }

    /// Where something of another window lies over this one.
    pub fn covers(&self, window: &Key, monitors: &[Rect]) -> Vec<Rect> {
        let is_other = |layer: &Layer| layer.owner.as_ref() != Some(window);
        self.layers(monitors)
            .into_iter()
            .skip_while(is_other)
            .filter(is_other)
            .map(|layer| layer.area)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn surface(number: u32, pid: u32, level: i32) -> Surface {
        Surface { number, pid, level, bounds: Rect::new(0, 0, 100, 100), ..Surface::default() }
    }

    fn frame(number: u32) -> Frame {
        Frame { number, ..Frame::default() }
    }

    fn editor(frames: Option<Vec<Frame>>, surfaces: Vec<Surface>) -> Stack {
        let applications = vec![Application { pid: 7, name: "TextEdit".into(), frames, focused: Some(1) }];
        Stack { surfaces, applications, frontmost: 7, ..Stack::default() }
    }

    fn keys(windows: &[Window]) -> Vec<&str> {
        windows.iter().map(|window| &*window.key).collect()
    }

    #[test]
    fn a_sheet_is_a_modal_dialog_that_has_the_focus() {
        let frames = vec![frame(1), Frame { parent: Some(1), ..frame(2) }];

        let windows = editor(Some(frames), vec![surface(1, 7, 0), surface(2, 7, 0)]).windows();

        assert_eq!((windows[0].active, windows[1].active), (false, true));
        assert!(windows[1].modal && windows[1].dialog && windows[1].owner == Some(key(1)));
    }

    #[test]
    fn a_minimized_window_is_listed_and_one_of_another_space_is_not() {
        let frames =
            vec![frame(1), frame(2), Frame { minimized: true, subrole: "AXDialog".into(), ..frame(3) }];

        let windows = editor(Some(frames), vec![surface(1, 7, 0)]).windows();

        assert_eq!(keys(&windows), ["3", "1"]);
        assert!(windows[0].minimized && !windows[0].dialog);
    }

    #[test]
    fn a_bubble_is_no_window_and_no_focus_is_guessed() {
        let mut stack = editor(Some(vec![frame(1), frame(2)]), vec![surface(1, 7, 0), surface(2, 7, 0)]);
        assert_eq!(keys(&stack.windows()), ["1"]);

        stack.surfaces[0].bounds.width = 900;
        stack.applications[0].focused = None;

        assert!(matches!(&stack.windows()[..], [window] if !window.active));
    }

    #[test]
    fn the_apple_menu_is_no_windows() {
        let stack = editor(Some(vec![frame(1)]), vec![surface(1, 7, 0), surface(2, 4, MENU_BAR_LEVEL)]);
        let at = |x| stack.window_at(2, Point { x, y: 5 }, Scale::of([(2, 1)]));
        assert_eq!([at(60), at(99)], [None, Some(key(1))]);
    }

    #[test]
    fn an_application_that_does_not_answer_still_has_its_windows() {
        assert_eq!(keys(&editor(None, vec![surface(1, 7, 0), surface(2, 7, 101)]).windows()), ["1"]);
    }

    #[test]
    fn the_menu_bar_and_an_open_menu_are_the_active_windows_and_the_dock_is_nobodys() {
        let surfaces = vec![
            surface(1, 7, 0),
            surface(2, 3, DOCK_LEVEL),
            surface(3, 4, MENU_BAR_LEVEL),
            surface(4, 7, 101),
        ];
        let stack = editor(Some(vec![frame(1)]), surfaces);
        let windows = stack.windows();

        assert_eq!(
            [1, 2, 3, 4].map(|number| stack.window_of(number, &windows).is_some()),
            [true, false, true, true]
        );
        assert!(matches!(&stack.popups(&windows[0])[..], [menu] if menu.number == 4));
        assert_eq!(stack.covers(&key(1), &[Rect::new(0, 0, 900, 900)]), [Rect::new(0, 0, 100, 100)]);
        assert_eq!(stack.covers(&key(1), &[Rect::new(0, 0, 100, 100)]), []);
    }
}
