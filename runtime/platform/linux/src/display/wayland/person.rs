//! Noticing the person's input by the compositor's idle timer, which tells neither of its kind nor of its
//! device. So whatever comes while we send is taken for ours.

use std::sync::Arc;
use std::time::{Duration, Instant};

use computer_core::{Activity, Gesture};
use futures::StreamExt;
use parking_lot::Mutex;
use tokio::time::sleep;
use wayland_client::{Proxy as _, delegate_noop};
use wayland_protocols::ext::idle_notify::v1::client::ext_idle_notification_v1::{
    self, ExtIdleNotificationV1,
};
use wayland_protocols::ext::idle_notify::v1::client::ext_idle_notifier_v1::ExtIdleNotifierV1;
use wayland_protocols_plasma::idle::client::org_kde_kwin_idle::OrgKdeKwinIdle;
use wayland_protocols_plasma::idle::client::org_kde_kwin_idle_timeout::{self, OrgKdeKwinIdleTimeout};
use zbus::{Connection, Proxy};

use super::link::{Link, Listener, on_event};

const MUTTER: &str = "org.gnome.Mutter.IdleMonitor";
/// Mutter tells once for each time that it is asked, and a mouse would have us ask without pause.
const ASKING_PAUSE: Duration = Duration::from_millis(20);
const WHILE_SENDING: Duration = Duration::from_secs(3600);

pub struct Person {
    activity: Arc<Activity>,
    ours_until: Mutex<Instant>,
}

/// Input is ours while this lives, and for a while after.
pub struct Ours<'a>(&'a Person, Duration);

impl Drop for Ours<'_> {
    fn drop(&mut self) {
        *self.0.ours_until.lock() = Instant::now() + self.1;
    }
}

impl Person {
    pub fn new(activity: Arc<Activity>) -> Arc<Self> {
        Arc::new(Self { activity, ours_until: Mutex::new(Instant::now()) })
    }

    pub fn ignore(&self, lag: Duration) -> Ours<'_> {
        *self.ours_until.lock() = Instant::now() + WHILE_SENDING;
        Ours(self, lag)
    }

    fn stir(&self) {
        if Instant::now() >= *self.ours_until.lock() {
            self.activity.person.note(Gesture::Typing, Instant::now());
        }
    }

    /// What would tell of the person, if anything.
    pub async fn witness(link: &Link) -> Option<&'static str> {
        if link.offers(ExtIdleNotifierV1::interface().name) {
            Some("ext-idle-notify")
        } else if link.offers(OrgKdeKwinIdle::interface().name) {
            Some("KDE idle")
        } else {
            mutter().await.ok().map(|_| "Mutter IdleMonitor")
        }
    }

    pub fn watch(self: &Arc<Self>, link: &Link) {
        let (queue, person) = (&link.queue, self.clone());
        match (&link.seat, link.bind::<ExtIdleNotifierV1>(1..=2), link.bind::<OrgKdeKwinIdle>(1..=1)) {
            // The first version is silent while a video keeps the screen awake.
            (Some(seat), Some(timer), _) if timer.version() > 1 => {
                _ = timer.get_input_idle_notification(0, seat, queue, person)
            }
            (Some(seat), Some(timer), _) => _ = timer.get_idle_notification(0, seat, queue, person),
            (Some(seat), _, Some(timer)) => _ = timer.get_idle_timeout(seat, 0, queue, person),
            _ => _ = tokio::spawn(person.follow_mutter()),
        }
        _ = link.flush();
    }

    async fn follow_mutter(self: Arc<Self>) -> zbus::Result<()> {
        let monitor = mutter().await?;
        let mut fired = monitor.receive_signal("WatchFired").await?;
        loop {
            let _: u32 = monitor.call("AddUserActiveWatch", &()).await?;
            fired.next().await.ok_or(zbus::Error::InvalidReply)?;
            self.stir();
            sleep(ASKING_PAUSE).await;
        }
    }
}

async fn mutter() -> zbus::Result<Proxy<'static>> {
    let path = "/org/gnome/Mutter/IdleMonitor/Core";
    let monitor = Proxy::new(&Connection::session().await?, MUTTER, path, MUTTER).await?;
    monitor.call("GetIdletime", &()).await.map(|_: u64| monitor)
}

delegate_noop!(Listener: ExtIdleNotifierV1);
delegate_noop!(Listener: OrgKdeKwinIdle);

on_event!(ExtIdleNotificationV1, Arc<Person>, |_, _, event, person, _| {
    if let ext_idle_notification_v1::Event::Resumed = event {
        person.stir();
    }
});

on_event!(OrgKdeKwinIdleTimeout, Arc<Person>, |_, _, event, person, _| {
    if let org_kde_kwin_idle_timeout::Event::Resumed = event {
        person.stir();
    }
});
