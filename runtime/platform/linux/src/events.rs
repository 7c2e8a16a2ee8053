//! AT-SPI's events, passed on to the mirrors, and to the core as activity.

use std::sync::Arc;

use computer_core::{Activity, Event, Result};
use zbus::Message;
use zbus::zvariant::{Structure, Value};

use crate::bus::{Bus, DAEMON, Object, daemon, registry};

/// Bounds are left out: every animation reports them, and no toolkit reports all of them.
const EVENTS: [&str; 11] = [
    "object:state-changed",
    "object:children-changed",
    "object:property-change",
    "object:text-changed",
    "object:text-selection-changed",
    "object:selection-changed",
    "object:active-descendant-changed",
    "object:row-inserted",
    "object:row-deleted",
    "object:model-changed",
    "window:",
];
const LATEST_KEPT: usize = 16;

pub async fn subscribe(bus: &Bus) -> Result<()> {
    for kind in ["Object", "Window"] {
        let rule = format!("type='signal',interface='org.a11y.atspi.Event.{kind}'");
        bus.call::<()>(&daemon(), DAEMON, "AddMatch", &rule).await?;
    }
    let (registry, interface) = registry();
    for event in EVENTS {
        bus.call::<()>(&registry, interface, "RegisterEvent", &event).await?;
    }
    Ok(())
}

pub fn receive(bus: &Arc<Bus>, activity: &Arc<Activity>, message: &Message) {
    let (header, body) = (message.header(), message.body());
    let (Some(sender), Some(path), Some(member)) = (header.sender(), header.path(), header.member()) else {
        return;
    };
    let Ok(arguments) = body.deserialize::<Structure>() else { return };
    let [Value::Str(detail), Value::I32(flag), ..] = arguments.fields() else { return };
    let (object, peer) = (Object::new(sender, path), bus.peer(sender));
    // Reading a table makes and destroys cells.
    if (member.as_str(), detail.as_str()) == ("StateChanged", "defunct") {
        return;
    }
    bus.mirrors.announce(&object);
    let is_content = match (member.as_str(), detail.as_str()) {
        ("BoundsChanged" | "TextCaretMoved" | "VisibleDataChanged", _) => return,
        ("PropertyChange", "accessible-parent" | "accessible-role") => return,
        ("StateChanged", state @ ("showing" | "active" | "selected" | "focused")) if *flag == 1 => {
            let mut latest = match state {
                "selected" => peer.highlighted.lock(),
                "focused" => peer.focused.lock(),
                _ => peer.shown.lock(),
            };
            latest.retain(|other| *other != object);
            latest.insert(0, object.clone());
            latest.truncate(LATEST_KEPT);
            false
        }
        (member, _) => matches!(member, "TextChanged" | "PropertyChange"),
    };
    let key = object.key();
    let event = move |pid| if is_content { Event::Content { pid, key } } else { Event::Changed { pid } };
    match peer.pid.get() {
        Some(&pid) => activity.report(event(pid)),
        None => {
            let (bus, activity) = (bus.clone(), activity.clone());
            tokio::spawn(
                async move { bus.pid(object.bus_name()).await.map(|pid| activity.report(event(pid))) },
            );
        }
    }
}
