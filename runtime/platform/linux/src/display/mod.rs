//! Windows, real input and pixels, which AT-SPI leaves to the display server.

mod x11;

use async_trait::async_trait;
use computer_core::{
    Image, Input, Key, Layer, Point, Pointer, Rect, Result, Window, WindowChange, WindowImage,
};

pub use self::x11::X11;

/// How many pixels one notch of the wheel scrolls a pane of the given length.
pub type Notch<'a> = &'a (dyn Fn(i32) -> f64 + Sync);

#[async_trait]
pub trait Display: Send + Sync {
    fn monitors(&self) -> Result<Vec<Rect>>;
    fn is_locked(&self) -> bool;
    /// From back to front.
    fn windows(&self) -> Result<Vec<Window>>;
    /// The open menus and lists of the window's process.
    fn popups(&self, window: &Window) -> Result<Vec<Rect>>;
    fn is_exposed(&self, window: &Window, point: Point) -> Result<bool>;
    fn window_at(&self, point: Point) -> Result<Option<Key>>;
    fn change_window(&self, window: &Window, change: WindowChange) -> Result<()>;

    fn probe_input(&self) -> Result<()>;
    fn watch_person(&self);
    fn pointer(&self) -> Result<Pointer>;
    async fn begin_input(&self) -> Result<bool>;
    async fn input(&self, window: Option<&Window>, inputs: &[Input<'_>], notch: Notch<'_>) -> Result<()>;
    async fn release_input(&self);
    fn end_input(&self);

    fn capture(&self, area: Rect) -> Result<Image>;
    async fn capture_window(&self, window: &Window) -> Result<WindowImage>;
    fn layers(&self) -> Result<Vec<Layer>>;
    /// The parts of a window that were drawn since the last call, or that cannot be seen. `None` if unknown.
    fn repainted(&self, window: &Window) -> Option<Vec<Rect>>;

    /// Tells applications that look for it on the display where the accessibility bus is.
    fn announce_bus(&self, address: &str);
}
