//! The accessibility bus: pipelined calls, each with a deadline.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use computer_core::{Activity, Code, Error, Key, Rect, Result};
use futures::future::try_join_all;
use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::{OnceCell, Semaphore};
use tokio::time::timeout;
use zbus::connection::Builder;
use zbus::message::Type as MessageType;
use zbus::zvariant::{DynamicType, OwnedObjectPath, OwnedValue, Type, Value};
use zbus::{Connection, Message};

use crate::connection::{MOST_QUEUED, Pipelined};
use crate::events;
use crate::tree::cursor::Cursor;
use crate::tree::mirror::Mirrors;
use crate::tree::unlisted::Search;

pub const CALL_TIMEOUT: Duration = Duration::from_secs(3);
/// For each application, so that a frozen one holds up no other.
const CALLS_IN_FLIGHT: usize = 96;
/// For a page that was never shown, GTK 4 gives whatever its memory holds.
const WIDEST: i32 = 1 << 20;

pub const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
pub const ACTION: &str = "org.a11y.atspi.Action";
pub const APPLICATION: &str = "org.a11y.atspi.Application";
pub const COMPONENT: &str = "org.a11y.atspi.Component";
pub const EDITABLE: &str = "org.a11y.atspi.EditableText";
pub const TABLE: &str = "org.a11y.atspi.Table";
pub const TEXT: &str = "org.a11y.atspi.Text";
pub const VALUE: &str = "org.a11y.atspi.Value";
pub const SELECTION: &str = "org.a11y.atspi.Selection";
pub const PROPERTIES: &str = "org.freedesktop.DBus.Properties";
const REGISTRY: &str = "org.a11y.atspi.Registry";
const ROOT: &str = "/org/a11y/atspi/accessible/root";

/// An object as AT-SPI sends it.
pub type Link = (String, OwnedObjectPath);

/// A bus name and a path, joined.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Object(Key);

impl Object {
    pub fn new(name: &str, path: &str) -> Self {
        Self(format!("{name}{path}").into())
    }

    pub fn from_link((name, path): Link) -> Option<Self> {
        (!name.is_empty() && !path.ends_with("/null")).then(|| Self::new(&name, &path))
    }

    /// Keys with a `#` stand for rows and cells that we made up.
    pub fn from_key(key: &Key) -> Option<Self> {
        (key.contains('/') && !key.contains('#')).then(|| Self(key.clone()))
    }

    pub fn key(&self) -> Key {
        self.0.clone()
    }

    fn parts(&self) -> (&str, &str) {
        self.0.split_at(self.0.find('/').unwrap_or(0))
    }

    pub fn bus_name(&self) -> &str {
        self.parts().0
    }

    pub fn path(&self) -> &str {
        self.parts().1
    }

    pub fn application(&self) -> Self {
        Self::new(self.bus_name(), ROOT)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toolkit {
    Gtk2,
    Gtk3,
    Gtk4,
    Qt,
    LibreOffice,
    Gecko,
    Java,
    Other,
}

impl Toolkit {
    /// GTK 2 is too unlike the others, and its cache is out of date.
    pub fn is_gtk(self) -> bool {
        matches!(self, Self::Gtk3 | Self::Gtk4)
    }

    /// Most that we do not know by name are Chromium.
    pub fn is_browser(self) -> bool {
        matches!(self, Self::Gecko | Self::Other)
    }
}

/// What is known of one application on the bus.
pub struct Peer {
    calls: Semaphore,
    direct: OnceCell<Option<Arc<Pipelined>>>,
    pub pid: OnceCell<u32>,
    toolkit: OnceCell<Toolkit>,
    /// Set once its cache has proved to cost more than it saves.
    pub skip_cache: AtomicBool,
    pub is_awake: AtomicBool,
    /// What it last announced as shown or active. Some context menus can be found in no other way.
    pub shown: Mutex<Vec<Object>>,
    /// What it last announced as selected.
    pub highlighted: Mutex<Vec<Object>>,
    /// What it last announced as focused.
    pub focused: Mutex<Vec<Object>>,
    /// The open menus that Java had drawn inside its window at the last read.
    pub inner_menus: Mutex<Vec<Rect>>,
    /// The field in which we last selected, whose selection counts even without the focus.
    pub selected: Mutex<Option<Object>>,
    /// By spreadsheet.
    pub cursors: Mutex<HashMap<Object, Cursor>>,
    /// For each of Thunar's lists, the rows that would tell that it is out of date.
    pub watched_rows: Mutex<HashMap<Object, Range<i32>>>,
    /// By the panel that holds it.
    pub unlisted: Mutex<HashMap<Object, Search>>,
}

pub struct Bus {
    pub address: String,
    pub mirrors: Mirrors,
    connection: Arc<Pipelined>,
    peers: Mutex<HashMap<String, Arc<Peer>>>,
}

fn no_bus(why: impl std::fmt::Display) -> Error {
    Code::RuntimeUnavailable.because(format!("the accessibility bus cannot be reached ({why})")).next(
        "install at-spi2-core and pass DBUS_SESSION_BUS_ADDRESS to the server, or set COMPUTER_DESKTOP=private",
    )
}

fn died() -> Error {
    Code::RuntimeUnavailable
        .because("the accessibility bus has died")
        .next("observe again: that starts a new one, which applications join only as they start")
}

pub fn silent<T>(_: T) -> Error {
    Code::NotResponding.because(format!("the application did not answer within {} s", CALL_TIMEOUT.as_secs()))
}

pub fn ended() -> Error {
    Code::WindowNotFound.because("the application ended before it answered")
}

fn question(
    object: &Object,
    interface: &str,
    method: &str,
    body: &(impl Serialize + DynamicType),
) -> Result<Message> {
    Message::method_call(object.path(), method)
        .and_then(|call| call.destination(object.bus_name())?.interface(interface)?.build(body))
        .map_err(|error| Code::Internal.because(format!("{method} could not be written: {error}")))
}

pub fn answer<R: DeserializeOwned + Type>(reply: &Message) -> Option<R> {
    reply.body().deserialize().ok().filter(|_| reply.message_type() != MessageType::Error)
}

impl Bus {
    pub async fn connect(activity: Arc<Activity>) -> Result<Arc<Self>> {
        let (address, connection) =
            timeout(CALL_TIMEOUT * 3, open()).await.map_err(no_bus)?.map_err(no_bus)?;
        let connection = Pipelined::new(connection);
        let bus =
            Arc::new(Self { address, mirrors: Mirrors::default(), connection, peers: Mutex::default() });
        let reader = bus.clone();
        bus.connection.listen(move |message| events::receive(&reader, &activity, message));
        events::subscribe(&bus).await?;
        Ok(bus)
    }

    pub fn is_alive(&self) -> bool {
        self.connection.is_alive()
    }

    pub fn peer(&self, name: &str) -> Arc<Peer> {
        let fresh = || Peer {
            calls: Semaphore::new(CALLS_IN_FLIGHT),
            direct: OnceCell::new(),
            pid: OnceCell::new(),
            toolkit: OnceCell::new(),
            skip_cache: false.into(),
            is_awake: false.into(),
            shown: Mutex::default(),
            highlighted: Mutex::default(),
            focused: Mutex::default(),
            inner_menus: Mutex::default(),
            selected: Mutex::default(),
            cursors: Mutex::default(),
            watched_rows: Mutex::default(),
            unlisted: Mutex::default(),
        };
        self.peers.lock().entry(name.into()).or_insert_with(|| Arc::new(fresh())).clone()
    }

    /// `None` if the object refused, is gone, or answered with something else.
    pub async fn call<R: DeserializeOwned + Type>(
        &self,
        object: &Object,
        interface: &str,
        method: &str,
        body: &(impl Serialize + DynamicType),
    ) -> Result<Option<R>> {
        let message = question(object, interface, method, body)?;
        let peer = self.peer(object.bus_name());
        let _in_flight = peer.calls.acquire().await;
        // Once that connection has ended, the bus tells what has become of the application.
        if let Some(Some(direct)) = peer.direct.get()
            && let Some(reply) = timeout(CALL_TIMEOUT, direct.exchange(&message)).await.map_err(silent)?
        {
            return Ok(answer(&reply));
        }
        Ok(answer(&self.through_the_bus(&message).await?))
    }

    async fn through_the_bus(&self, message: &Message) -> Result<Message> {
        timeout(CALL_TIMEOUT, self.connection.exchange(message)).await.map_err(silent)?.ok_or_else(died)
    }

    /// Calls then go to the application itself, which spares the bus two hops for each.
    pub async fn connect_directly(&self, object: &Object) {
        let connect = async {
            let (root, method) = (object.application(), "GetApplicationBusAddress");
            let address: String = self.call(&root, APPLICATION, method, &()).await.ok()??;
            let address = address.starts_with("unix:path=").then_some(address.as_str())?;
            let direct = Builder::address(address).ok()?.p2p().max_queued(MOST_QUEUED).build().await.ok()?;
            let direct = Pipelined::new(direct);
            direct.listen(|_| {});
            Some(direct)
        };
        let within_limit = || async { timeout(CALL_TIMEOUT, connect).await.ok().flatten() };
        self.peer(object.bus_name()).direct.get_or_init(within_limit).await;
    }

    /// Events come through the bus, so only its answer shows that those sent before it have arrived.
    pub async fn await_events(&self, object: &Object) -> Result<()> {
        if let Some(Some(_)) = self.peer(object.bus_name()).direct.get() {
            self.through_the_bus(&question(object, ACCESSIBLE, "GetRole", &())?).await?;
        }
        Ok(())
    }

    /// A call that acts. An application that ends without answering has not refused it.
    async fn command(
        &self,
        object: &Object,
        interface: &str,
        method: &str,
        body: &(impl Serialize + DynamicType),
    ) -> Result<Message> {
        let (message, peer) = (question(object, interface, method, body)?, self.peer(object.bus_name()));
        // By the same way as questions, which could otherwise overtake it.
        if let Some(direct) = peer.direct.get().and_then(Option::as_ref).filter(|direct| direct.is_alive()) {
            return timeout(CALL_TIMEOUT, direct.exchange(&message)).await.map_err(silent)?.ok_or_else(ended);
        }
        let reply = self.through_the_bus(&message).await?;
        let is_lost = reply.header().error_name().is_some_and(|name| name.ends_with(".NoReply"));
        if is_lost { Err(ended()) } else { Ok(reply) }
    }

    /// A call that answers whether it did something.
    pub async fn order(
        &self,
        object: &Object,
        interface: &str,
        method: &str,
        body: &(impl Serialize + DynamicType),
    ) -> Result<bool> {
        Ok(answer(&self.command(object, interface, method, body).await?).unwrap_or(false))
    }

    pub async fn link(
        &self,
        object: &Object,
        interface: &str,
        method: &str,
        body: &(impl Serialize + DynamicType),
    ) -> Result<Option<Object>> {
        Ok(self.call(object, interface, method, body).await?.and_then(Object::from_link))
    }

    // Qt 5 crashes on Properties.GetAll, so each property is asked for by name.
    pub async fn get<R: TryFrom<OwnedValue>>(
        &self,
        object: &Object,
        interface: &str,
        property: &str,
    ) -> Result<Option<R>> {
        let value: Option<OwnedValue> = self.call(object, PROPERTIES, "Get", &(interface, property)).await?;
        Ok(value.and_then(|value| value.try_into().ok()))
    }

    pub async fn set_number(&self, object: &Object, number: f64) -> Result<bool> {
        let body = (VALUE, "CurrentValue", Value::from(number));
        Ok(answer::<()>(&self.command(object, PROPERTIES, "Set", &body).await?).is_some())
    }

    pub async fn name(&self, object: &Object) -> Result<String> {
        Ok(self.get(object, ACCESSIBLE, "Name").await?.unwrap_or_default())
    }

    pub async fn children(&self, object: &Object) -> Result<Vec<Object>> {
        let links: Vec<Link> = self.call(object, ACCESSIBLE, "GetChildren", &()).await?.unwrap_or_default();
        Ok(links.into_iter().filter_map(Object::from_link).collect())
    }

    pub async fn parent(&self, object: &Object) -> Result<Option<Object>> {
        Ok(self.get::<Link>(object, ACCESSIBLE, "Parent").await?.and_then(Object::from_link))
    }

    pub async fn offers(&self, object: &Object, interface: &str) -> Result<bool> {
        let interfaces: Vec<String> =
            self.call(object, ACCESSIBLE, "GetInterfaces", &()).await?.unwrap_or_default();
        Ok(interfaces.iter().any(|offered| offered == interface))
    }

    pub async fn attribute(&self, object: &Object, name: &str) -> Result<Option<String>> {
        let attributes: Option<HashMap<String, String>> =
            self.call(object, ACCESSIBLE, "GetAttributes", &()).await?;
        Ok(attributes.and_then(|mut attributes| attributes.remove(name)).filter(|value| !value.is_empty()))
    }

    /// The first object in each relation, by the relation's number.
    pub async fn relations(&self, object: &Object) -> Result<HashMap<u32, Object>> {
        let relations: Vec<(u32, Vec<Link>)> =
            self.call(object, ACCESSIBLE, "GetRelationSet", &()).await?.unwrap_or_default();
        let first =
            |(kind, links): (u32, Vec<Link>)| Some((kind, Object::from_link(links.into_iter().next()?)?));
        Ok(relations.into_iter().filter_map(first).collect())
    }

    /// In the toolkit's own coordinates. `None` if it is not laid out.
    pub async fn extents(&self, object: &Object, toolkit: Toolkit) -> Result<Option<Rect>> {
        let extents = self.call(object, COMPONENT, "GetExtents", &coordinates(toolkit)).await?;
        let rect = extents.map(|(x, y, width, height)| Rect { x, y, width, height });
        Ok(rect.filter(|rect| {
            rect.x > i32::MIN / 2 && rect.y > i32::MIN / 2 && (0..WIDEST).contains(&rect.width)
        }))
    }

    pub async fn pid(&self, name: &str) -> Result<u32> {
        let ask = || async {
            Ok(self.call(&daemon(), DAEMON, "GetConnectionUnixProcessID", &name).await?.unwrap_or(0))
        };
        self.peer(name).pid.get_or_try_init(ask).await.copied()
    }

    /// Each application's root, with its process. None of them is asked anything.
    pub async fn applications(&self) -> Result<Vec<(u32, Object)>> {
        let roots = self.children(&Object::new(REGISTRY, ROOT)).await?;
        try_join_all(roots.into_iter().map(|root| async { Ok((self.pid(root.bus_name()).await?, root)) }))
            .await
    }

    pub async fn toolkit(&self, object: &Object) -> Result<Toolkit> {
        let root = object.application();
        let property = |name| self.get::<String>(&root, APPLICATION, name);
        let ask = || async {
            let (name, toolkit, version) =
                tokio::try_join!(self.name(&root), property("ToolkitName"), property("Version"))?;
            Ok(match toolkit.unwrap_or_default().to_lowercase().as_str() {
                _ if name == "soffice" => Toolkit::LibreOffice,
                "gtk" if version.is_some_and(|version| version.starts_with('3')) => Toolkit::Gtk3,
                "gtk" => Toolkit::Gtk4,
                "gail" => Toolkit::Gtk2,
                "j2se-access-bridge" => Toolkit::Java,
                "qt" => Toolkit::Qt,
                "gecko" => Toolkit::Gecko,
                _ => Toolkit::Other,
            })
        };
        self.peer(object.bus_name()).toolkit.get_or_try_init(ask).await.copied()
    }
}

pub const DAEMON: &str = "org.freedesktop.DBus";

pub fn daemon() -> Object {
    Object::new(DAEMON, "/org/freedesktop/DBus")
}

pub fn registry() -> (Object, &'static str) {
    (Object::new(REGISTRY, "/org/a11y/atspi/registry"), REGISTRY)
}

/// GTK 4 knows only the window's coordinates (1), not the screen's (0).
pub fn coordinates(toolkit: Toolkit) -> u32 {
    u32::from(toolkit == Toolkit::Gtk4)
}

async fn open() -> zbus::Result<(String, Connection)> {
    let session = Connection::session().await?;
    let (name, path) = (Some("org.a11y.Bus"), "/org/a11y/bus");
    let address: String =
        session.call_method(name, path, name, "GetAddress", &()).await?.body().deserialize()?;
    // Not ScreenReaderEnabled, which starts a screen reader on some desktops.
    let switch = ("org.a11y.Status", "IsEnabled", Value::from(true));
    session.call_method(name, path, Some(PROPERTIES), "Set", &switch).await?;
    let connection = Builder::address(address.as_str())?.max_queued(MOST_QUEUED).build().await?;
    Ok((address, connection))
}
