//! Asking the session whether its screen is locked.

use std::time::Duration;

use futures::future::join_all;
use tokio::sync::OnceCell;
use tokio::time::timeout;
use zbus::proxy::{Builder, CacheProperties, MethodFlags};
use zbus::zvariant::OwnedValue;
use zbus::{Connection, Proxy};

const TIMEOUT: Duration = Duration::from_millis(500);
/// KDE's, and then those of the desktops that keep one of their own.
const SCREEN_SAVERS: [&str; 5] = [
    "org.freedesktop.ScreenSaver",
    "org.gnome.ScreenSaver",
    "org.cinnamon.ScreenSaver",
    "org.mate.ScreenSaver",
    "org.xfce.ScreenSaver",
];

#[derive(Default)]
pub struct ScreenLock {
    session: OnceCell<Option<Connection>>,
    system: OnceCell<Option<Connection>>,
}

impl ScreenLock {
    pub async fn is_on(&self) -> bool {
        let savers = async {
            let bus =
                self.session.get_or_init(|| async { Connection::session().await.ok() }).await.as_ref()?;
            Some(join_all(SCREEN_SAVERS.map(|name| is_saving(bus, name))).await.contains(&Some(true)))
        };
        let hint = async {
            let bus = self.system.get_or_init(|| async { Connection::system().await.ok() }).await.as_ref()?;
            let (name, path) = ("org.freedesktop.login1", "/org/freedesktop/login1/session/auto");
            let property = ("org.freedesktop.login1.Session", "LockedHint");
            let reply = bus
                .call_method(Some(name), path, Some(crate::bus::PROPERTIES), "Get", &property)
                .await
                .ok()?;
            bool::try_from(reply.body().deserialize::<OwnedValue>().ok()?).ok()
        };
        let (saves, hints) = tokio::join!(timeout(TIMEOUT, savers), timeout(TIMEOUT, hint));
        [saves, hints].contains(&Ok(Some(true)))
    }
}

async fn is_saving(bus: &Connection, name: &str) -> Option<bool> {
    let path = format!("/{}", name.replace('.', "/"));
    let saver = Builder::<Proxy>::new(bus).destination(name).ok()?.path(path).ok()?.interface(name).ok()?;
    let saver = saver.cache_properties(CacheProperties::No).build().await.ok()?;
    // Asking must not start a screen saver that is merely installed.
    saver.call_with_flags("GetActive", MethodFlags::NoAutoStart.into(), &()).await.ok()?
}
