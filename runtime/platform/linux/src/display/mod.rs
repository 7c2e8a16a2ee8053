//! Windows, real input and pixels, which AT-SPI leaves to the display server.

mod keys;
mod wayland;
mod x11;

use std::sync::Arc;

use async_trait::async_trait;
use computer_core::wire::Capability;
use computer_core::{
    Activity, Hold, Image, Key, Layer, Point, Pointer, Rect, Result, Window, WindowChange, WindowImage,
};

use self::keys::Fake;
pub use self::keys::{bursts, fakes};
pub use self::wayland::NO_PLACE;
use self::wayland::Wayland;
use self::x11::X11;
pub use self::x11::demonstration::watch as watch_input;
use crate::clipboard::Backend;

/// What a Wayland compositor allows for the windows that are its own clients.
pub struct WaylandWindows {
    /// If not, they are known only by their accessible frames.
    pub are_listed: bool,
    pub no_input: Option<&'static str>,
    /// A portal's dialog is asking the person on our behalf.
    pub is_asking: bool,
}

pub fn connect(activity: &Arc<Activity>) -> Result<Arc<dyn Display>> {
    Ok(match Wayland::connect(activity) {
        Some(wayland) => Arc::new(wayland),
        None => Arc::new(X11::connect(activity.clone())?),
    })
}

/// Whether it is a Wayland client's. The key of an X11 window is its number.
pub fn is_native(window: &Window) -> bool {
    window.key.parse::<u32>().is_err()
}

#[async_trait]
pub trait Display: Send + Sync {
    /// Those of the windows, of input and of capture, then any more. It asks the person nothing.
    async fn capabilities(&self) -> Vec<Capability>;
    async fn wayland_windows(&self) -> Option<WaylandWindows> {
        None
    }

    fn monitors(&self) -> Result<Vec<Rect>>;
    fn is_locked(&self) -> bool;
    /// From back to front.
    async fn windows(&self) -> Result<Vec<Window>>;
    /// No compositor tells of its own.
    fn panels(&self) -> Vec<Window> {
        vec![]
    }
    /// The open menus and lists of the window's process. No compositor tells of a native window's.
    fn popups(&self, window: &Window) -> Result<Vec<Rect>>;
    fn is_exposed(&self, window: &Window, point: Point) -> Result<bool>;
    fn window_at(&self, point: Point) -> Result<Option<Key>>;
    async fn change_window(&self, window: &Window, change: WindowChange) -> Result<()>;

    fn watch_person(&self);
    fn hold_persons_keys(&self, _theirs: &[Window]) -> Option<Hold> {
        None
    }
    fn withhold_focus(&self, _window: &Window) -> Option<Hold> {
        None
    }
    fn pointer(&self) -> Result<Option<Pointer>>;
    async fn permit_input(&self, _window: Option<&Window>) -> Result<()> {
        Ok(())
    }
    fn can_type(&self, _window: Option<&Window>, _text: &str) -> bool {
        true
    }
    async fn begin_input(&self) -> Result<bool>;
    /// `popups` are the window's own, as far as the display does not know of them.
    async fn input(&self, window: Option<&Window>, popups: &[Rect], fakes: &[Fake]) -> Result<()>;
    async fn release_input(&self);
    fn end_input(&self);

    async fn capture(&self, area: Rect) -> Result<Image>;
    async fn capture_window(&self, window: &Window, popups: &[Rect]) -> Result<WindowImage>;
    fn layers(&self) -> Result<Vec<Layer>>;
    /// The parts of a window that were drawn since the last call, or that cannot be seen. `None` if unknown.
    fn repainted(&self, window: &Window) -> Option<Vec<Rect>>;

    /// With its name.
    fn clipboard_backend(&self) -> (Backend, &'static str);
    /// Waits until other applications would paste what that process has just begun to serve.
    async fn await_clipboard(&self, _holder: u32) {}
    /// Tells applications that look for it on the display where the accessibility bus is.
    fn announce_bus(&self, address: &str);
}
