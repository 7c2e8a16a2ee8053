//! X11, with a window manager that follows EWMH.

mod capture;
mod events;
mod input;
mod windows;

use std::sync::Arc;

use async_trait::async_trait;
use computer_core::{Activity, Code, Error, Image, Input, Point, Rect, Result, Window, WindowChange};
use parking_lot::Mutex;
use tokio::sync::Notify;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, PropMode};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::{Display, Notch};

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        AT_SPI_BUS,
        WM_CHANGE_STATE,
        WM_PROTOCOLS,
        _GTK_FRAME_EXTENTS,
        _NET_ACTIVE_WINDOW,
        _NET_CLIENT_LIST_STACKING,
        _NET_CLOSE_WINDOW,
        _NET_MOVERESIZE_WINDOW,
        _NET_WM_NAME,
        _NET_WM_PID,
        _NET_WM_PING,
        _NET_WM_STATE,
        _NET_WM_STATE_HIDDEN,
        _NET_WM_STATE_MAXIMIZED_HORZ,
        _NET_WM_STATE_MAXIMIZED_VERT,
        _NET_WM_STATE_MODAL,
        _NET_WM_WINDOW_TYPE,
        _NET_WM_WINDOW_TYPE_DESKTOP,
        _NET_WM_WINDOW_TYPE_DIALOG,
        _NET_WM_WINDOW_TYPE_DND,
        _NET_WM_WINDOW_TYPE_DOCK,
        _NET_WM_WINDOW_TYPE_NOTIFICATION,
        _NET_WM_WINDOW_TYPE_SPLASH,
        _NET_WM_WINDOW_TYPE_TOOLTIP,
    }
}

type Reply<T> = std::result::Result<T, ReplyError>;

pub struct X11 {
    connection: Arc<RustConnection>,
    root: u32,
    atoms: Atoms,
    /// Spare keycodes that stand for characters which the layout lacks.
    borrowed: Mutex<Vec<u8>>,
    pong: Arc<Notify>,
}

fn no_display(why: impl std::fmt::Display) -> Error {
    Code::RuntimeUnavailable
        .because(format!("the X display cannot be reached ({why})"))
        .next("pass DISPLAY and XAUTHORITY to the server, or set COMPUTER_DESKTOP=private")
}

fn failed(error: ReplyError) -> Error {
    match error {
        ReplyError::ConnectionError(error) => no_display(error),
        ReplyError::X11Error(error) => {
            Code::Internal.because(format!("the X server refused: {:?}", error.error_kind))
        }
    }
}

impl X11 {
    pub fn connect(activity: Arc<Activity>) -> Result<Self> {
        let (connection, screen) = x11rb::connect(None).map_err(no_display)?;
        let root = connection.setup().roots[screen].root;
        let atoms = Atoms::new(&connection).map_err(no_display)?.reply().map_err(failed)?;
        let x11 = Self {
            connection: Arc::new(connection),
            root,
            atoms,
            borrowed: Mutex::default(),
            pong: Arc::default(),
        };
        x11.listen(activity).map_err(failed)?;
        Ok(x11)
    }
}

#[async_trait]
impl Display for X11 {
    fn screen(&self) -> Result<Rect> {
        self.geometry(self.root).map_err(failed)
    }

    fn windows(&self) -> Result<Vec<Window>> {
        self.list_windows().map_err(failed)?.ok_or_else(|| {
            Code::RuntimeUnavailable
                .because("the X display has no window manager")
                .next("start one, such as openbox, or set COMPUTER_DESKTOP=private")
        })
    }

    fn popups(&self, window: &Window) -> Result<Vec<Rect>> {
        Ok(self.list_popups(window).map_err(failed)?.into_iter().map(|(_, bounds)| bounds).collect())
    }

    fn is_exposed(&self, window: &Window, point: Point) -> Result<bool> {
        Ok(self.screen()?.contains(point) && self.is_on_top_at(window, point).map_err(failed)?)
    }

    fn change_window(&self, window: &Window, change: WindowChange) -> Result<()> {
        self.ask_manager(window, change).map_err(failed)
    }

    fn probe_input(&self) -> Result<()> {
        let version = self.connection.xtest_get_version(2, 2).map_err(no_display)?;
        version.reply().map(drop).map_err(failed)
    }

    async fn input(&self, inputs: &[Input<'_>], notch: Notch<'_>) -> Result<()> {
        self.send_input(inputs, notch).await.map_err(|error| failed(error).sent(computer_core::Sent::Unknown))
    }

    async fn end_input(&self) {
        _ = self.return_keycodes().await;
    }

    fn capture(&self, area: Rect) -> Result<Image> {
        self.grab(area)
    }

    fn announce_bus(&self, address: &str) {
        let (root, atom) = (self.root, self.atoms.AT_SPI_BUS);
        _ = self.connection.change_property8(
            PropMode::REPLACE,
            root,
            atom,
            AtomEnum::STRING,
            address.as_bytes(),
        );
        _ = self.connection.get_input_focus().map(|round_trip| round_trip.reply());
    }
}
