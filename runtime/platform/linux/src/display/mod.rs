//! Windows, real input and pixels, which AT-SPI leaves to the display server.

mod x11;

use async_trait::async_trait;
use computer_core::{Image, Input, Point, Rect, Result, Window, WindowChange};

pub use self::x11::X11;

/// How many pixels one notch of the wheel scrolls a pane of the given length.
pub type Notch<'a> = &'a (dyn Fn(i32) -> f64 + Sync);

#[async_trait]
pub trait Display: Send + Sync {
    fn screen(&self) -> Result<Rect>;
    /// From back to front.
    fn windows(&self) -> Result<Vec<Window>>;
    /// The open menus and lists of the window's process.
    fn popups(&self, window: &Window) -> Result<Vec<Rect>>;
    fn is_exposed(&self, window: &Window, point: Point) -> Result<bool>;
    fn change_window(&self, window: &Window, change: WindowChange) -> Result<()>;

    fn probe_input(&self) -> Result<()>;
    async fn input(&self, inputs: &[Input<'_>], notch: Notch<'_>) -> Result<()>;
    async fn end_input(&self);

    fn capture(&self, area: Rect) -> Result<Image>;

    /// Tells applications that look for it on the display where the accessibility bus is.
    fn announce_bus(&self, address: &str);
}
