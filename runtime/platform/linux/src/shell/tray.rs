//! Items of the tray, by the StatusNotifierItem specification, and their menus, by dbusmenu.

use std::collections::HashMap;

use computer_core::{Code, Key, Node, Result, Role, Sent, State, Window};
use futures::future::join_all;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::timeout;
use zbus::Connection;
use zbus::zvariant::{DynamicType, OwnedObjectPath, OwnedValue, Type, Value};

use super::{PREFIX, window};
use crate::bus::{CALL_TIMEOUT, PROPERTIES};

const WATCHER: &str = "org.kde.StatusNotifierWatcher";
const ITEM: &str = "org.kde.StatusNotifierItem";
const MENU: &str = "com.canonical.dbusmenu";

/// An entry's number, its properties and its children.
type Layout = (i32, HashMap<String, OwnedValue>, Vec<OwnedValue>);

pub struct Item {
    name: String,
    path: String,
}

async fn call<R: DeserializeOwned + Type>(
    bus: &Connection,
    (name, path): (&str, &str),
    (interface, method): (&str, &str),
    body: &(impl Serialize + DynamicType),
) -> Option<R> {
    let reply = timeout(CALL_TIMEOUT, bus.call_method(Some(name), path, Some(interface), method, body)).await;
    reply.ok()?.ok()?.body().deserialize().ok()
}

async fn get<R: TryFrom<OwnedValue>>(
    bus: &Connection,
    object: (&str, &str),
    interface: &str,
    name: &str,
) -> Option<R> {
    call::<OwnedValue>(bus, object, (PROPERTIES, "Get"), &(interface, name)).await?.try_into().ok()
}

pub async fn items(bus: &Connection) -> Vec<Window> {
    let listed = get::<Vec<String>>(
        bus,
        (WATCHER, "/StatusNotifierWatcher"),
        WATCHER,
        "RegisteredStatusNotifierItems",
    );
    let items: Vec<_> = listed.await.unwrap_or_default().iter().map(|address| Item::at(address)).collect();
    join_all(items.iter().map(|item| item.window(bus))).await.into_iter().flatten().collect()
}

impl Item {
    /// A bus name, with or without a path after it.
    fn at(address: &str) -> Self {
        let (name, path) = address.split_at(address.find('/').unwrap_or(address.len()));
        let path = if path.is_empty() { "/StatusNotifierItem" } else { path };
        Self { name: name.trim_end_matches('@').into(), path: path.into() }
    }

    /// With the number of its menu's entry, if the key is of one.
    pub fn from_key(key: &Key) -> Option<(Self, Option<i32>)> {
        let address = key.strip_prefix(PREFIX)?.strip_prefix("tray ")?;
        let (address, entry) = address.split_once('#').unwrap_or((address, ""));
        Some((Self::at(address), entry.parse().ok()))
    }

    async fn get<R: TryFrom<OwnedValue>>(&self, bus: &Connection, name: &str) -> Option<R> {
        get(bus, (&self.name, &self.path), ITEM, name).await
    }

    async fn window(&self, bus: &Connection) -> Option<Window> {
        let daemon = ("org.freedesktop.DBus", "/org/freedesktop/DBus");
        let pid = call(bus, daemon, (daemon.0, "GetConnectionUnixProcessID"), &self.name).await?;
        let name = format!("tray {}{}", self.name, self.path);
        Some(window(&name, "Tray".into(), self.get(bus, "Id").await?, pid))
    }

    pub async fn nodes(&self, bus: &Connection, part: &Window) -> Vec<Node> {
        let title = self.get::<String>(bus, "Title").await.filter(|title| !title.is_empty());
        let icon = Node::new(format!("{}#icon", part.key), Role::Button, title.unwrap_or(part.app.clone()));
        let menu = async {
            let path: OwnedObjectPath = self.get(bus, "Menu").await?;
            let menu = (&*self.name, path.as_str());
            // Some fill their menu only now.
            call::<bool>(bus, menu, (MENU, "AboutToShow"), &0).await;
            let (_, root): (u32, Layout) =
                call(bus, menu, (MENU, "GetLayout"), &(0, -1, Vec::<String>::new())).await?;
            entry(root, &part.key)
        };
        [icon].into_iter().chain(menu.await.into_iter().flat_map(|root| root.children)).collect()
    }

    pub async fn press(&self, bus: &Connection, entry: Option<i32>) -> Result<()> {
        let done = match (entry, self.get::<OwnedObjectPath>(bus, "Menu").await) {
            (Some(number), Some(path)) => {
                call::<()>(
                    bus,
                    (&self.name, &path),
                    (MENU, "Event"),
                    &(number, "clicked", Value::from(0), 0u32),
                )
                .await
            }
            (Some(_), None) => return Err(Code::StaleElement.because("its menu is gone")),
            (None, _) => call::<()>(bus, (&self.name, &self.path), (ITEM, "Activate"), &(0, 0)).await,
        };
        done.ok_or_else(|| {
            Code::NotResponding.because("the item did not answer the click").sent(Sent::Unknown)
        })
    }
}

fn entry((number, properties, children): Layout, part: &Key) -> Option<Node> {
    let text =
        |name: &str| properties.get(name).and_then(|own| <&str>::try_from(own).ok()).unwrap_or_default();
    let is_off = |name: &str| properties.get(name).and_then(|own| bool::try_from(own).ok()) == Some(false);
    let role = match text("toggle-type") {
        _ if is_off("visible") || text("type") == "separator" => return None,
        "checkmark" => Role::MenuItemCheckbox,
        "radio" => Role::MenuItemRadio,
        _ => Role::MenuItem,
    };
    // An underscore marks a mnemonic, and two stand for one.
    let label = text("label").split("__").map(|piece| piece.replace('_', "")).collect::<Vec<_>>().join("_");
    let mut node = Node::new(format!("{part}#{number}"), role, label);
    if role.is_checkable() {
        let is_on = properties.get("toggle-state").and_then(|own| i32::try_from(own).ok()) == Some(1);
        node.states |= if is_on { State::Checked } else { State::Unchecked };
    }
    if is_off("enabled") {
        node.states |= State::Disabled;
    }
    node.children = children.into_iter().filter_map(|child| entry(child.try_into().ok()?, part)).collect();
    Some(node)
}
