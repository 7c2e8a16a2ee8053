//! The desktop's portals, through which GNOME and KDE allow input and capture once the person agrees.

mod caps_lock;
mod input;
mod pictures;
mod token;

use std::sync::Arc;
use std::time::Duration;

use ashpd::desktop::remote_desktop::{DeviceType, RemoteDesktop, SelectDevicesOptions};
use ashpd::desktop::screencast::{Screencast, SelectSourcesOptions, SourceType, Stream};
use ashpd::desktop::{PersistMode, ResponseError, Session};
use computer_core::{Code, Error, Point, Rect, Result};
use futures::StreamExt;
use parking_lot::Mutex;
use tokio::sync::{OnceCell, watch};
use tokio::time::{sleep, timeout};

use super::link::Output;
use crate::lock::ScreenLock;

/// A call waits this long for the person. The question stays open after that.
const ANSWERING: Duration = Duration::from_secs(15);
/// The portal may first have to start.
const STARTING: Duration = Duration::from_secs(10);

/// A screen says that it is locked only once it has been covered.
const LOCKING: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
enum Leave {
    #[default]
    NotAsked,
    Asking,
    Granted(Arc<Grant>),
    Declined,
    Failed(Error),
}

/// A session that the person has agreed to.
pub struct Grant {
    remote: RemoteDesktop,
    session: Session<RemoteDesktop>,
    has_devices: bool,
    screencast: Option<Screencast>,
    streams: Vec<Stream>,
    /// Where we last put it.
    pointer: Mutex<Option<Point>>,
}

#[derive(Default)]
pub struct Portal {
    leave: watch::Sender<Leave>,
    offers_input: OnceCell<bool>,
    pictures: pictures::Pictures,
}

fn declined(what: &str) -> Error {
    Code::PermissionDenied
        .because(format!("the person declined the desktop's request to allow {what}"))
        .next("do without it, or ask the user to restart this server and allow it then")
}

fn unanswered() -> Error {
    Code::PermissionDenied
        .because("the desktop is asking the person for permission, and has no answer yet")
        .next("ask the user to answer its dialog, then call again")
}

fn failed(error: impl std::fmt::Display) -> Error {
    Code::RuntimeUnavailable.because(format!("the desktop's portal failed: {error}"))
}

impl Portal {
    pub async fn offers_input(&self) -> bool {
        let ask = async { RemoteDesktop::new().await?.available_device_types().await };
        let is_offered =
            async { timeout(STARTING, ask).await.is_ok_and(|has| has.is_ok_and(|has| !has.is_empty())) };
        *self.offers_input.get_or_init(|| is_offered).await
    }

    pub fn is_granted(&self) -> bool {
        matches!(*self.leave.borrow(), Leave::Granted(_))
    }

    pub fn is_asking(&self) -> bool {
        matches!(*self.leave.borrow(), Leave::Asking) || self.pictures.is_asking()
    }

    /// How things stand, without asking.
    pub fn input_permission(&self) -> Result<&'static str> {
        match &*self.leave.borrow() {
            Leave::Granted(grant) => grant.require_devices().map(|()| "granted"),
            Leave::Declined => Err(declined("remote control")),
            _ => Ok("not asked"),
        }
    }

    /// Asks the person, unless they have answered. A no holds for as long as we run.
    pub async fn grant(&self) -> Result<Arc<Grant>> {
        if !self.offers_input().await {
            return Err(Code::Unsupported.because(super::NO_INPUT).next("pass a window as within"));
        }
        if matches!(*self.leave.borrow(), Leave::NotAsked | Leave::Failed(_)) {
            self.leave.send_replace(Leave::Asking);
            tokio::spawn(hold_session(self.leave.clone()));
        }
        let mut leave = self.leave.subscribe();
        _ = timeout(ANSWERING, leave.wait_for(|leave| !matches!(leave, Leave::Asking))).await;
        match &*self.leave.borrow() {
            Leave::Granted(grant) => Ok(grant.clone()),
            Leave::Declined => Err(declined("remote control")),
            Leave::Failed(error) => Err(error.clone()),
            Leave::Asking | Leave::NotAsked => Err(unanswered()),
        }
    }
}

async fn hold_session(leave: watch::Sender<Leave>) {
    let held = async {
        let grant = Arc::new(start_session().await?);
        let closed = grant.session.receive_closed().await?;
        leave.send_replace(Leave::Granted(grant.clone()));
        std::pin::pin!(closed).next().await;
        leave.send_replace(Leave::Asking);
        sleep(LOCKING).await;
        Ok(())
    };
    leave.send_replace(match held.await {
        // GNOME closes it as the screen locks or blanks.
        Ok(()) if ScreenLock::default().is_on().await => Leave::NotAsked,
        // The person has stopped it, and so it must not come back unasked.
        Ok(()) => {
            token::store(None);
            Leave::NotAsked
        }
        Err(ashpd::Error::Response(ResponseError::Cancelled)) => Leave::Declined,
        Err(error) => Leave::Failed(failed(error)),
    });
}

async fn start_session() -> ashpd::Result<Grant> {
    let remote = RemoteDesktop::new().await?;
    let session = remote.create_session(Default::default()).await?;
    let wanted = DeviceType::Keyboard | DeviceType::Pointer;
    let mut devices = SelectDevicesOptions::default().set_devices(wanted);
    if remote.version() >= 2 {
        devices = devices
            .set_persist_mode(PersistMode::ExplicitlyRevoked)
            .set_restore_token(token::load().as_deref());
    }
    remote.select_devices(&session, devices).await?.response()?;
    // Without PipeWire there are no streams, and keys work all the same.
    let screens = async {
        let screencast = Screencast::new().await?;
        let monitors = SelectSourcesOptions::default().set_sources(Some(SourceType::Monitor.into()));
        screencast.select_sources(&session, monitors.set_multiple(true)).await?.response()?;
        ashpd::Result::Ok(screencast)
    };
    let screencast = screens.await.ok();
    let answer = remote.start(&session, None, Default::default()).await?.response()?;
    // Each token serves once.
    token::store(answer.restore_token());
    let (has_devices, streams) = (answer.devices().contains(wanted), answer.streams().to_vec());
    Ok(Grant { remote, session, has_devices, screencast, streams, pointer: Mutex::default() })
}

impl Grant {
    pub fn require_devices(&self) -> Result<()> {
        if self.has_devices { Ok(()) } else { Err(declined("remote control")) }
    }

    /// Each shared monitor's stream and area. One that gives no position has a place only if it is alone.
    fn screens(&self, outputs: &[Output]) -> Vec<(u32, Rect)> {
        let place = |stream: &Stream| match (stream.position().zip(stream.size()), outputs) {
            (_, [only]) => Some(only.area),
            (Some(((x, y), (width, height))), _) => Some(Rect { x, y, width, height }),
            _ => None,
        };
        self.streams.iter().filter_map(|stream| Some((stream.pipe_wire_node_id(), place(stream)?))).collect()
    }
}
