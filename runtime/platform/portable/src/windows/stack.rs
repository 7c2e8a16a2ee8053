//! The top-level windows that show: which are an application's, which are its pop-ups, and what covers what.

use computer_core::{Key, Layer, Rect, Window};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

const SHELL: [&str; 2] = ["Progman", "WorkerW"];
/// The taskbars, and the tray's hidden icons in Windows 10 and 11.
const TASKBARS: [&str; 4] = [
    "Shell_TrayWnd",
    "Shell_SecondaryTrayWnd",
    "NotifyIconOverflowWindow",
    "TopLevelWindowForOverflowXamlIsland",
];
const DECORATIONS: [&str; 2] = ["tooltips_class32", "SysShadow"];
const POPUPS: [&str; 2] = ["Xaml_WindowedPopupClass", "Microsoft.UI.Content.PopupWindowSiteBridge"];
const DIALOG: &str = "#32770";

#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub handle: usize,
    pub owner: usize,
    pub pid: u32,
    pub thread: u32,
    pub app: String,
    /// Its AppUserModelID, if it has one of its own.
    pub app_id: String,
    pub class: String,
    pub title: String,
    pub style: WINDOW_STYLE,
    pub extended_style: WINDOW_EX_STYLE,
    /// With its title bar and menu bar, and without its shadow.
    pub bounds: Rect,
}

impl Frame {
    fn is(&self, style: WINDOW_STYLE) -> bool {
        self.style & style == style
    }

    fn is_any(&self, extended_style: WINDOW_EX_STYLE) -> bool {
        self.extended_style & extended_style != 0
    }

    fn is_shell(&self) -> bool {
        SHELL.contains(&&*self.class) || self.is_taskbar()
    }

    fn is_taskbar(&self) -> bool {
        TASKBARS.contains(&&*self.class)
    }

    /// Such as a screen recorder's border, or a game's overlay.
    fn lets_clicks_through(&self) -> bool {
        self.is_any(WS_EX_TRANSPARENT) && self.is_any(WS_EX_LAYERED)
    }

    pub fn is_window(&self) -> bool {
        let is_aside = self.is_any(WS_EX_TOOLWINDOW | WS_EX_NOACTIVATE | WS_EX_TRANSPARENT);
        let is_framed = self.is(WS_CAPTION) || self.is_any(WS_EX_APPWINDOW) || self.class == DIALOG;
        !self.is_shell()
            && !POPUPS.contains(&&*self.class)
            && (is_framed || !(is_aside || self.title.is_empty()))
    }

    fn is_popup(&self) -> bool {
        !self.is_window() && !self.is_any(WS_EX_TRANSPARENT) && !DECORATIONS.contains(&&*self.class)
    }
}

pub fn key(handle: usize) -> Key {
    handle.to_string().into()
}

pub fn handle(key: &str) -> usize {
    key.parse().unwrap_or_default()
}

pub struct Stack {
    /// From back to front.
    pub frames: Vec<Frame>,
    pub foreground: usize,
}

impl Stack {
    pub fn frame(&self, handle: usize) -> Option<&Frame> {
        self.frames.iter().find(|frame| frame.handle == handle)
    }

    /// The window or the taskbar that a frame is or belongs to. A menu has no owner, and goes with its process.
    pub fn window_of(&self, handle: usize) -> Option<&Frame> {
        let frame = self.frame(handle)?;
        let mut owners =
            std::iter::successors(Some(frame), |frame| self.frame(frame.owner)).take(self.frames.len());
        if let Some(owner) = owners.find(|frame| frame.is_window() || frame.is_shell()) {
            return Some(owner).filter(|owner| owner.is_window() || owner.is_taskbar());
        }
        // One process shows the taskbar's pop-ups and the windows of File Explorer, on threads of their own.
        let is_the_shells = self.frames.iter().any(|other| other.is_shell() && other.pid == frame.pid);
        let is_kin = |other: &&Frame| {
            other.is_window() && other.pid == frame.pid && (other.thread == frame.thread || !is_the_shells)
        };
        self.frame(self.foreground).filter(is_kin).or_else(|| self.frames.iter().rfind(is_kin))
    }

    pub fn windows(&self) -> Vec<Window> {
        let active = self.window_of(self.foreground).map(|frame| frame.handle);
        let window = |frame: &Frame| {
            let owner = self.frame(frame.owner).filter(|owner| owner.is_window());
            let is_dialog = frame.class == DIALOG || frame.is_any(WS_EX_DLGMODALFRAME);
            // A modal dialog disables its owner, and with it that one's tool windows.
            let modal =
                owner.is_some_and(|owner| owner.is(WS_DISABLED)) && (is_dialog || !frame.is(WS_DISABLED));
            Window {
                key: key(frame.handle),
                title: frame.title.clone(),
                app: frame.app.clone(),
                alias: frame.app_id.clone(),
                pid: frame.pid,
                bounds: frame.bounds,
                owner: owner.map(|owner| key(owner.handle)),
                active: active == Some(frame.handle) && !frame.is(WS_MINIMIZE),
                dialog: modal || (is_dialog && owner.is_some()),
                modal,
                minimized: frame.is(WS_MINIMIZE),
                maximized: frame.is(WS_MAXIMIZE),
                ..Window::default()
            }
        };
        self.frames.iter().filter(|frame| frame.is_window()).map(window).collect()
    }

    /// Under a name of their own, since a policy that allows File Explorer does not mean them.
    pub fn taskbars(&self) -> Vec<Window> {
        let part = |frame: &Frame| Window {
            key: key(frame.handle),
            title: if frame.class.starts_with("Shell") { "Taskbar" } else { "Tray" }.into(),
            app: "Taskbar".into(),
            pid: frame.pid,
            bounds: frame.bounds,
            of_desktop: true,
            ..Window::default()
        };
        self.frames.iter().filter(|frame| frame.is_taskbar()).map(part).collect()
    }

    fn above(&self, handle: usize) -> impl Iterator<Item = &Frame> {
        let above = self.frames.iter().skip_while(move |frame| frame.handle != handle).skip(1);
        above.filter(|frame| !frame.is(WS_MINIMIZE))
    }

    fn belongs(&self, frame: &Frame, window: usize) -> bool {
        self.window_of(frame.handle).is_some_and(|owner| owner.handle == window)
    }

    /// A window's open menus and lists, from back to front. Only the active one has any.
    pub fn popups(&self, window: usize) -> impl Iterator<Item = &Frame> {
        let is_active = self.frame(self.foreground).is_some_and(|frame| self.belongs(frame, window));
        self.above(window).filter(move |frame| is_active && frame.is_popup() && self.belongs(frame, window))
    }

    /// The parts of a window or a pop-up over which something of another window lies.
    pub fn covers(&self, handle: usize) -> Vec<Rect> {
        self.parts_under(handle, |frame| !frame.lets_clicks_through())
    }

    /// Whether an overlay lies over it, which hides nothing but may draw something.
    pub fn is_overlaid(&self, handle: usize) -> bool {
        !self.parts_under(handle, Frame::lets_clicks_through).is_empty()
    }

    fn parts_under(&self, handle: usize, counts: impl Fn(&Frame) -> bool) -> Vec<Rect> {
        let (Some(own), Some(window)) = (self.frame(handle), self.window_of(handle)) else { return vec![] };
        let others = self.above(handle).filter(|frame| counts(frame) && !self.belongs(frame, window.handle));
        others.filter_map(|frame| frame.bounds.intersection(own.bounds)).collect()
    }

    pub fn layers(&self, screen: Rect) -> Vec<Layer> {
        let shown = self.frames.iter().filter(|frame| !frame.is(WS_MINIMIZE)).map(|frame| Layer {
            area: frame.bounds,
            opaque: if frame.is_any(WS_EX_LAYERED) { Rect::default() } else { frame.bounds },
            owner: self
                .window_of(frame.handle)
                .filter(|own| own.is_window())
                .map(|window| key(window.handle)),
        });
        [Layer { area: screen, opaque: screen, owner: None }].into_iter().chain(shown).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn framed(handle: usize, pid: u32) -> Frame {
        Frame { handle, pid, style: WS_CAPTION, bounds: Rect::new(0, 0, 100, 100), ..Frame::default() }
    }

    fn floating(handle: usize, pid: u32, class: &str) -> Frame {
        Frame {
            style: WS_POPUP,
            extended_style: WS_EX_TOOLWINDOW,
            class: class.into(),
            ..framed(handle, pid)
        }
    }

    #[test]
    fn a_menu_belongs_to_the_active_window_of_its_process_and_the_taskbar_to_itself() {
        let others = [floating(3, 7, "SysShadow"), floating(4, 7, "#32768"), floating(5, 7, "Shell_TrayWnd")];
        let stack = Stack { frames: [&[framed(1, 7), framed(2, 7)][..], &others].concat(), foreground: 1 };

        assert_eq!(stack.windows().iter().map(|window| window.active).collect::<Vec<_>>(), [true, false]);
        assert_eq!(stack.popups(1).map(|frame| frame.handle).collect::<Vec<_>>(), [4]);
        assert_eq!(stack.popups(2).count(), 0);
        assert_eq!(stack.window_of(5).map(|frame| key(frame.handle)), Some(stack.taskbars()[0].key.clone()));
    }

    #[test]
    fn the_task_switcher_is_no_part_of_file_explorer() {
        let switcher = Frame { thread: 9, ..floating(3, 7, "XamlExplorerHostIslandWindow") };
        let stack = Stack { frames: vec![floating(1, 7, "Progman"), framed(2, 7), switcher], foreground: 3 };

        assert!(stack.window_of(3).is_none() && !stack.windows()[0].active);
    }

    #[test]
    fn a_dialog_is_modal_while_its_owner_is_disabled() {
        let disabled = |handle, owner| Frame { style: WS_CAPTION | WS_DISABLED, owner, ..framed(handle, 7) };
        let dialog = Frame { owner: 1, class: DIALOG.into(), ..framed(3, 7) };
        let modal = |frames| {
            Stack { frames, foreground: 3 }.windows().iter().map(|own| own.modal).collect::<Vec<_>>()
        };

        assert_eq!(modal(vec![disabled(1, 0), disabled(2, 1), dialog.clone()]), [false, false, true]);
        assert_eq!(modal(vec![framed(1, 7), dialog]), [false, false]);
    }

    #[test]
    fn an_overlay_that_lets_clicks_through_covers_nothing() {
        let overlay = Frame { extended_style: WS_EX_TRANSPARENT | WS_EX_LAYERED, ..floating(2, 8, "") };
        let stack = Stack { frames: vec![framed(1, 7), overlay], foreground: 1 };

        assert!(stack.covers(1).is_empty() && stack.is_overlaid(1));
    }

    #[test]
    fn a_window_is_covered_by_others_and_not_by_its_own_menu() {
        let other = Frame { bounds: Rect::new(80, 80, 100, 100), ..framed(2, 8) };
        let minimized = Frame { style: WS_CAPTION | WS_MINIMIZE, ..framed(4, 8) };
        let stack =
            Stack { frames: vec![framed(1, 7), other, floating(3, 7, "#32768"), minimized], foreground: 1 };

        assert_eq!(stack.covers(1), [Rect::new(80, 80, 20, 20)]);
        let owners: Vec<_> = stack.layers(Rect::default()).into_iter().map(|layer| layer.owner).collect();
        assert_eq!(owners, [None, Some(key(1)), Some(key(2)), Some(key(1))]);
    }
}
