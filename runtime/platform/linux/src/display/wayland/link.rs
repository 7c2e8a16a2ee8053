//! The connection to the compositor, and what it has told so far.

use std::collections::BTreeMap;
use std::fs::File;
use std::ops::RangeInclusive;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use computer_core::{Activity, Code, Error, Event, Rect, Result};
use parking_lot::Mutex;
use rustix::fs::{MemfdFlags, memfd_create};
use tokio::sync::Notify;
use tokio::time::timeout;
use wayland_client::globals::{GlobalList, GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_callback::{self, WlCallback};
use wayland_client::protocol::wl_keyboard::{self, WlKeyboard};
use wayland_client::protocol::wl_output::{self, Transform, WlOutput};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::{self, WlSeat};
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, WEnum, delegate_noop};
use wayland_protocols::xdg::xdg_output::zv1::client::zxdg_output_manager_v1::ZxdgOutputManagerV1;
use wayland_protocols::xdg::xdg_output::zv1::client::zxdg_output_v1::{self, ZxdgOutputV1};

use super::layout::Layout;
use super::toplevels::Toplevel;

pub const TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Output {
    pub proxy: WlOutput,
    /// In logical pixels, as are all of our coordinates.
    pub area: Rect,
    pub transform: Transform,
    /// How many of its own pixels it has.
    pixels: i64,
}

impl Output {
    pub fn is_scaled(&self) -> bool {
        self.pixels != self.area.area()
    }
}

#[derive(Default)]
pub struct Told {
    outputs: BTreeMap<u32, Output>,
    pub has_devices: bool,
    pub layout: Option<Arc<Layout>>,
    pub toplevels: Vec<Toplevel>,
    pub toplevels_seen: u64,
}

/// Takes the compositor's events, on a thread of its own.
pub struct Listener {
    pub told: Arc<Mutex<Told>>,
    pub activity: Arc<Activity>,
    places: Option<ZxdgOutputManagerV1>,
    keyboard: Option<WlKeyboard>,
}

pub struct Link {
    pub socket: PathBuf,
    /// The compositor's process.
    pub pid: u32,
    pub queue: QueueHandle<Listener>,
    pub seat: Option<WlSeat>,
    pub told: Arc<Mutex<Told>>,
    connection: Connection,
    globals: GlobalList,
}

pub fn lost(why: impl std::fmt::Display) -> Error {
    Code::RuntimeUnavailable.because(format!("the Wayland compositor cannot be reached ({why})"))
}

pub fn peer_of(stream: &UnixStream) -> u32 {
    rustix::net::sockopt::socket_peercred(stream).map_or(0, |peer| peer.pid.as_raw_pid() as u32)
}

/// Memory that can be shared with the compositor.
pub fn shared_file() -> Result<File> {
    Ok(memfd_create("computer-runtime", MemfdFlags::CLOEXEC).map_err(lost)?.into())
}

impl Link {
    pub fn connect(activity: Arc<Activity>) -> Option<Self> {
        let name = std::env::var_os("WAYLAND_DISPLAY").filter(|name| !name.is_empty())?;
        let socket = PathBuf::from(std::env::var_os("XDG_RUNTIME_DIR").unwrap_or_default()).join(name);
        let stream = UnixStream::connect(&socket).ok()?;
        let pid = peer_of(&stream);
        let connection = Connection::from_socket(stream).ok()?;
        let (globals, mut events) = registry_queue_init(&connection).ok()?;
        let (queue, told) = (events.handle(), Arc::<Mutex<Told>>::default());
        let places = globals.bind(&queue, 1..=3, ()).ok();
        let mut listener = Listener { told: told.clone(), activity, places, keyboard: None };
        for global in globals.contents().clone_list() {
            listener.add(globals.registry(), global.name, &global.interface, &queue);
        }
        let seat = globals.bind(&queue, 1..=5, ()).ok();
        events.roundtrip(&mut listener).ok()?;
        std::thread::spawn(move || while events.blocking_dispatch(&mut listener).is_ok() {});
        Some(Self { socket, pid, queue, seat, told, connection, globals })
    }

    /// `None` if the compositor does not offer it.
    pub fn bind<I: Proxy + 'static>(&self, versions: RangeInclusive<u32>) -> Option<I>
    where
        Listener: Dispatch<I, ()>,
    {
        self.globals.bind(&self.queue, versions, ()).ok()
    }

    pub fn offers(&self, interface: &str) -> bool {
        self.globals.contents().with_list(|all| all.iter().any(|global| global.interface == interface))
    }

    pub fn outputs(&self) -> Vec<Output> {
        self.told.lock().outputs.values().filter(|output| output.area.area() > 0).cloned().collect()
    }

    pub fn flush(&self) -> Result<()> {
        self.connection.flush().map_err(lost)
    }

    /// Returns once the compositor has handled all that went before, and we all that it has told.
    pub async fn sync(&self) -> Result<()> {
        let done = Arc::new(Notify::new());
        self.connection.display().sync(&self.queue, done.clone());
        self.flush()?;
        let busy = |_| {
            Code::NotResponding
                .because("the compositor has not answered")
                .next("give it time, then observe again")
        };
        timeout(TIMEOUT, done.notified()).await.map_err(busy)
    }
}

impl Listener {
    fn add(&self, registry: &WlRegistry, name: u32, interface: &str, queue: &QueueHandle<Self>) {
        if let Some(places) = self.places.as_ref().filter(|_| interface == WlOutput::interface().name) {
            let proxy: WlOutput = registry.bind(name, 1, queue, name);
            places.get_xdg_output(&proxy, queue, name);
            let output = Output { proxy, area: Rect::default(), transform: Transform::Normal, pixels: 0 };
            self.told.lock().outputs.insert(name, output);
        }
    }

    fn change(&self, name: u32, change: impl FnOnce(&mut Output)) {
        self.told.lock().outputs.entry(name).and_modify(change);
        self.activity.report(Event::Windows);
    }
}

/// Spares each handler the six parameters of `Dispatch::event`.
macro_rules! on_event {
    ($interface:ty, $data:ty, |$listener:pat_param, $proxy:pat_param, $event:pat_param, $own:pat_param, $queue:pat_param| $body:expr) => {
        impl wayland_client::Dispatch<$interface, $data> for $crate::display::wayland::link::Listener {
            fn event(
                $listener: &mut Self,
                $proxy: &$interface,
                $event: <$interface as wayland_client::Proxy>::Event,
                $own: &$data,
                _: &wayland_client::Connection,
                $queue: &wayland_client::QueueHandle<Self>,
            ) {
                $body
            }
        }
    };
}
pub(super) use on_event;

delegate_noop!(Listener: ZxdgOutputManagerV1);

on_event!(WlRegistry, GlobalListContents, |listener, registry, event, _, queue| match event {
    wl_registry::Event::Global { name, interface, .. } => listener.add(registry, name, &interface, queue),
    wl_registry::Event::GlobalRemove { name } => _ = listener.told.lock().outputs.remove(&name),
    _ => {}
});

on_event!(WlOutput, u32, |listener, _, event, &name, _| listener.change(name, |output| match event {
    wl_output::Event::Geometry { transform: WEnum::Value(transform), .. } => output.transform = transform,
    wl_output::Event::Mode { flags: WEnum::Value(flags), width, height, .. }
        if flags.contains(wl_output::Mode::Current) =>
    {
        output.pixels = i64::from(width) * i64::from(height)
    }
    _ => {}
}));

on_event!(ZxdgOutputV1, u32, |listener, _, event, &name, _| listener.change(name, |output| match event {
    zxdg_output_v1::Event::LogicalPosition { x, y } => output.area = Rect { x, y, ..output.area },
    zxdg_output_v1::Event::LogicalSize { width, height } =>
        output.area = Rect { width, height, ..output.area },
    _ => {}
}));

on_event!(WlSeat, (), |listener, seat, event, _, queue| {
    if let wl_seat::Event::Capabilities { capabilities: WEnum::Value(has) } = event {
        listener.told.lock().has_devices =
            has.contains(wl_seat::Capability::Keyboard | wl_seat::Capability::Pointer);
        // It tells of the layout. Having no window, we are sent no keys.
        if has.contains(wl_seat::Capability::Keyboard) {
            listener.keyboard.get_or_insert_with(|| seat.get_keyboard(queue, ()));
        } else if let Some(gone) = listener.keyboard.take() {
            gone.release();
        }
    }
});

on_event!(WlKeyboard, (), |listener, _, event, _, _| {
    if let wl_keyboard::Event::Keymap { fd, size, .. } = event {
        let mut text = vec![0; size as usize];
        let read = File::from(fd).read_exact_at(&mut text, 0);
        listener.told.lock().layout = read.ok().map(|()| Arc::new(Layout::new(text)));
    }
});

on_event!(WlCallback, Arc<Notify>, |_, _, event, done, _| {
    if let wl_callback::Event::Done { .. } = event {
        done.notify_one();
    }
});
