//! Pictures through the portals. GStreamer reads the ScreenCast's streams, so that we link no PipeWire.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ashpd::desktop::screencast::Screencast;
use ashpd::desktop::screenshot::{Screenshot, ScreenshotProxy};
use computer_core::{Code, Image, Rect, Result};
use image::RgbImage;
use percent_encoding::percent_decode_str;
use tokio::process::Command;
use tokio::sync::{Mutex, OnceCell};
use tokio::time::timeout;

use super::{ANSWERING, Grant, Leave, Portal, STARTING, declined, failed, unanswered};
use crate::display::wayland::link::Output;
use crate::display::wayland::screencopy::fitted;

const FIRST_FRAME: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
enum Source {
    ScreenCast,
    Screenshot,
}

#[derive(Default)]
pub struct Pictures {
    source: OnceCell<Option<Source>>,
    /// Is held while the Screenshot portal has a request of ours.
    request: Arc<Mutex<()>>,
    is_granted: AtomicBool,
    is_declined: Arc<AtomicBool>,
}

impl Pictures {
    pub fn is_asking(&self) -> bool {
        self.request.try_lock().is_err()
    }

    /// It goes on when the call gives up, so that the portal's file is removed whenever it comes.
    async fn screenshot(&self) -> Result<RgbImage> {
        let request =
            timeout(ANSWERING, self.request.clone().lock_owned()).await.map_err(|_| unanswered())?;
        let is_declined = self.is_declined.clone();
        if is_declined.load(Ordering::Relaxed) {
            return Err(declined("screenshots"));
        }
        let taken = tokio::spawn(async move {
            let _request = request;
            match Screenshot::request().interactive(false).send().await.and_then(|asked| asked.response()) {
                Ok(screenshot) => take_file(screenshot.uri().as_str()),
                Err(ashpd::Error::Response(_)) => {
                    is_declined.store(true, Ordering::Relaxed);
                    Err(declined("screenshots"))
                }
                Err(error) => Err(failed(error)),
            }
        });
        let picture = timeout(ANSWERING, taken).await.map_err(|_| unanswered())?.map_err(failed)??;
        self.is_granted.store(true, Ordering::Relaxed);
        Ok(picture)
    }
}

/// The portal leaves it among the person's own pictures.
fn take_file(uri: &str) -> Result<RgbImage> {
    let path: Vec<u8> = percent_decode_str(uri.trim_start_matches("file://")).collect();
    let path = OsStr::from_bytes(&path);
    let picture = image::open(path);
    _ = std::fs::remove_file(path);
    Ok(picture.map_err(failed)?.into_rgb8())
}

impl Portal {
    async fn source(&self) -> Result<Source> {
        let probe = async || {
            let mut inspect = Command::new("gst-inspect-1.0");
            inspect.arg("pipewiresrc").stdin(Stdio::null());
            let can_read = inspect.output().await.is_ok_and(|ended| ended.status.success());
            if can_read && self.offers_input().await && Screencast::new().await.is_ok() {
                return Some(Source::ScreenCast);
            }
            let portal = timeout(STARTING, ScreenshotProxy::new()).await.ok()?.ok()?;
            portal.get_property::<u32>("version").await.ok().map(|_| Source::Screenshot)
        };
        self.pictures.source.get_or_init(probe).await.ok_or_else(|| {
            let why = "this compositor gives no pictures, or only through GStreamer's PipeWire plug-in";
            Code::Unsupported.because(why).next("observe instead, or install gst-launch-1.0 and that plug-in")
        })
    }

    /// The portal that gives pictures and how things stand with it, without asking.
    pub async fn capture_permission(&self) -> (&'static str, Result<&'static str>) {
        let Pictures { is_granted, is_declined, .. } = &self.pictures;
        match (self.source().await, &*self.leave.borrow()) {
            (Err(error), _) => ("Wayland", Err(error)),
            (Ok(Source::ScreenCast), Leave::Granted(_)) => ("ScreenCast portal", Ok("granted")),
            (Ok(Source::ScreenCast), Leave::Declined) => {
                ("ScreenCast portal", Err(declined("remote control")))
            }
            (Ok(Source::ScreenCast), _) => ("ScreenCast portal", Ok("not asked")),
            _ if is_declined.load(Ordering::Relaxed) => ("Screenshot portal", Err(declined("screenshots"))),
            _ if is_granted.load(Ordering::Relaxed) => ("Screenshot portal", Ok("granted")),
            _ => ("Screenshot portal", Ok("not asked")),
        }
    }

    pub async fn capture(&self, area: Rect, outputs: &[Output]) -> Result<Image> {
        if self.source().await? == Source::ScreenCast {
            return self.grant().await?.capture(area, outputs).await;
        }
        let picture = self.pictures.screenshot().await?;
        let all = Rect::around(&outputs.iter().map(|output| output.area).collect::<Vec<_>>());
        // Some desktops let the person choose a part, and do not say which.
        let height = f64::from(picture.height()) * f64::from(all.width) / f64::from(picture.width());
        if (height - f64::from(all.height)).abs() > 2.0 || picture.width() < all.width as u32 {
            return Err(Code::Unsupported
                .because("the portal's picture is not of the whole desktop")
                .next("observe instead"));
        }
        Ok(fitted(picture, all).into_part(area))
    }
}

impl Grant {
    /// A monitor that has not been shared stays blank.
    async fn capture(&self, area: Rect, outputs: &[Output]) -> Result<Image> {
        let screens = self.screens(outputs);
        let screencast = self.screencast.as_ref().filter(|_| !screens.is_empty());
        let screencast = screencast.ok_or_else(|| declined("sharing the screen"))?;
        let mut image = Image::blank(area);
        for (stream, screen) in screens.into_iter().filter(|(_, screen)| screen.intersection(area).is_some())
        {
            let pipewire =
                screencast.open_pipe_wire_remote(&self.session, Default::default()).await.map_err(failed)?;
            let Rect { width, height, .. } = screen;
            let pipeline = format!(
                "--quiet pipewiresrc fd=0 path={stream} num-buffers=1 always-copy=true ! videoconvert ! \
                 videoscale add-borders=false ! video/x-raw,format=BGRx,width={width},height={height} ! fdsink"
            );
            let mut reader = Command::new("gst-launch-1.0");
            let read = reader.args(pipeline.split(' ')).stdin(pipewire).kill_on_drop(true).output();
            let frame = timeout(FIRST_FRAME, read)
                .await
                .map_err(|_| failed("it sent no picture"))?
                .map_err(failed)?;
            if frame.stdout.len() as i64 != screen.area() * 4 {
                return Err(failed(
                    String::from_utf8_lossy(&frame.stderr).lines().next().unwrap_or("no picture"),
                ));
            }
            image.paste(&Image::from_bgrx(screen, &frame.stdout), screen);
        }
        Ok(image)
    }
}
