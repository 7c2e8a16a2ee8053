//! X11, with a window manager that follows EWMH.

mod capture;
mod damage;
pub mod demonstration;
mod events;
mod focus_loss;
mod input;
mod input_lock;
mod key_queue;
mod keyboard;
mod windows;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use async_trait::async_trait;
use computer_core::wire::Capability;
use computer_core::{
    Activity, Code, Error, Hold, Image, Key, Layer, Point, Pointer, Rect, Result, Window, WindowChange,
    WindowImage,
};
use parking_lot::Mutex;
use tokio::sync::Notify;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::composite::ConnectionExt as _;
use x11rb::protocol::xinput::ConnectionExt as _;
use x11rb::protocol::xkb::ConnectionExt as _;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, PropMode, WindowClass};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use self::input_lock::Receiver;
use self::key_queue::KeyQueue;
use super::Display;
use super::keys::Fake;
use crate::clipboard::Backend;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        AT_SPI_BUS,
        WM_CHANGE_STATE,
        WM_PROTOCOLS,
        XTEST_DEVICE: b"XTEST Device",
        _COMPUTER_USE_INPUT,
        _COMPUTER_USE_KEYCODES,
        _GTK_FRAME_EXTENTS,
        _NET_ACTIVE_WINDOW,
        _NET_CLIENT_LIST_STACKING,
        _NET_CLOSE_WINDOW,
        _NET_MOVERESIZE_WINDOW,
        _NET_WM_NAME,
        _NET_WM_PID,
        _NET_WM_PING,
        _NET_WM_STATE,
        _NET_WM_STATE_ABOVE,
        _NET_WM_STATE_HIDDEN,
        _NET_WM_STATE_MAXIMIZED_HORZ,
        _NET_WM_STATE_MAXIMIZED_VERT,
        _NET_WM_STATE_MODAL,
        _NET_WM_STATE_SKIP_TASKBAR,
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
    /// Is never shown.
    own_window: u32,
    xtest: Vec<u16>,
    /// The numbers of the requests that have made our input, until their events have come.
    fakes: Arc<Mutex<VecDeque<u64>>>,
    /// How many the active window may not have handled yet.
    keys_ahead: AtomicUsize,
    activity: Arc<Activity>,
    pong: Arc<Notify>,
    /// The parts of each frame that still hold what covered them when their pixels began to be kept.
    undrawn: Mutex<HashMap<u32, Vec<Image>>>,
    /// For each window that has been read, the server's record of where it was drawn on.
    damages: Mutex<HashMap<u32, u32>>,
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
        let mut x11 = Self {
            own_window: connection.generate_id().map_err(no_display)?,
            connection: Arc::new(connection),
            root,
            atoms,
            xtest: vec![],
            fakes: Arc::default(),
            keys_ahead: AtomicUsize::default(),
            activity,
            pong: Arc::default(),
            undrawn: Mutex::default(),
            damages: Mutex::default(),
        };
        x11.set_up().map_err(failed)?;
        Ok(x11)
    }

    fn set_up(&mut self) -> Reply<()> {
        let (connection, plain) = (&self.connection, Default::default());
        connection.create_window(
            0,
            self.own_window,
            self.root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &plain,
        )?;
        connection.xkb_use_extension(1, 0)?.reply()?;
        connection.xinput_xi_query_version(2, 2)?.reply()?;
        _ = connection.composite_query_version(0, 4).map(|asked| asked.reply());
        self.xtest = self.xtest_devices()?;
        self.listen()
    }
}

#[async_trait]
impl Display for X11 {
    async fn capabilities(&self) -> Vec<Capability> {
        let xtest = self.connection.xtest_get_version(2, 2).map_err(no_display);
        let xtest = xtest.and_then(|version| version.reply().map_err(failed));
        vec![
            Capability::probed("windows", "X11", self.windows().await),
            Capability::probed("input", "XTest", xtest),
            Capability::probed("capture", "X11", self.grab(Rect::new(0, 0, 8, 8)))
                .noting("changes of pixels are polled"),
        ]
    }

    fn monitors(&self) -> Result<Vec<Rect>> {
        self.list_monitors().map_err(failed)
    }

    fn is_locked(&self) -> bool {
        self.is_under_a_locker().unwrap_or(false)
    }

    fn window_at(&self, point: Point) -> Result<Option<Key>> {
        self.owner_at(point).map_err(failed)
    }

    async fn windows(&self) -> Result<Vec<Window>> {
        self.list_windows().map_err(failed)?.ok_or_else(|| {
            Code::RuntimeUnavailable
                .because("the X display has no window manager")
                .next("start one, such as openbox, or set COMPUTER_DESKTOP=private")
        })
    }

    fn panels(&self) -> Vec<Window> {
        self.list_panels().unwrap_or_default()
    }

    fn popups(&self, window: &Window) -> Result<Vec<Rect>> {
        self.list_popups(window).map_err(failed)
    }

    fn is_exposed(&self, window: &Window, point: Point) -> Result<bool> {
        let is_on_screen = self.monitors()?.iter().any(|monitor| monitor.contains(point));
        Ok(is_on_screen && self.is_on_top_at(window, point).map_err(failed)?)
    }

    async fn change_window(&self, window: &Window, change: WindowChange) -> Result<()> {
        self.ask_manager(window, change).map_err(failed)
    }

    fn watch_person(&self) {
        _ = self.watch_devices();
    }

    fn withhold_focus(&self, window: &Window) -> Option<Hold> {
        Some(Arc::new(self.feign_focus_loss(window).ok()??))
    }

    fn hold_persons_keys(&self, theirs: &[Window]) -> Option<Hold> {
        let theirs = theirs.iter().map(windows::id).collect();
        Some(Arc::new(KeyQueue::start(theirs, &self.xtest, self.activity.clone())?))
    }

    fn pointer(&self) -> Result<Option<Pointer>> {
        self.read_pointer().map(Some).map_err(failed)
    }

    async fn begin_input(&self) -> Result<bool> {
        let is_ours = self.lock_input().map_err(failed)?;
        if is_ours {
            self.release_input().await;
        }
        Ok(is_ours)
    }

    async fn input(&self, window: Option<&Window>, popups: &[Rect], fakes: &[Fake]) -> Result<()> {
        self.send_input(window.map(|window| Receiver { window, has_inner_menu: !popups.is_empty() }), fakes)
            .await
    }

    async fn release_input(&self) {
        _ = self.let_go();
        _ = self.return_keycodes().await;
    }

    fn end_input(&self) {
        self.keys_ahead.store(0, Ordering::Relaxed);
        _ = self.unlock_input();
    }

    async fn capture(&self, area: Rect) -> Result<Image> {
        self.grab(area)
    }

    async fn capture_window(&self, window: &Window, _: &[Rect]) -> Result<WindowImage> {
        self.grab_window(window).await
    }

    fn layers(&self) -> Result<Vec<Layer>> {
        self.list_layers().map_err(failed)
    }

    fn repainted(&self, window: &Window) -> Option<Vec<Rect>> {
        self.take_damage(window).ok().flatten()
    }

    fn clipboard_backend(&self) -> (Backend, &'static str) {
        (Backend::X11, "X11")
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
        _ = self.sync();
    }
}
