//! Answers each request.

mod act;
mod backoff;
mod capture;
mod closing;
mod condition;
mod context;
mod deliver;
mod desktop_view;
mod far_rows;
mod goal;
mod guard;
mod input_lease;
mod launch;
mod observe;
mod phases;
mod processes;
mod read;
mod repaint;
mod reveal;
mod scope;
mod search;
mod send_log;
mod settle;
mod sheets;
mod target;

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use self::input_lease::InputLease;
use crate::registry::Registry;
use crate::wire::{Capability, Greeting, PROTOCOL, Policy, Request, Response};
use crate::{Activity, App, Platform, Result, Started, Window};

pub struct Engine {
    platform: Box<dyn Platform>,
    activity: Arc<Activity>,
    registry: Mutex<Registry>,
    policy: Mutex<Arc<Policy>>,
    /// Read only if a policy names applications.
    installed: OnceLock<Vec<App>>,
    /// The applications that we launched, latest first.
    started: Mutex<Vec<Box<dyn Started>>>,
    /// As they were when the desktop was last observed.
    desktop_parts: Mutex<Vec<Window>>,
    /// Held through a whole action, so that input is never interleaved.
    lease: tokio::sync::Mutex<InputLease>,
}

impl Engine {
    /// The platform must report its events to `activity`.
    pub fn new(platform: Box<dyn Platform>, activity: Arc<Activity>) -> Self {
        Self {
            platform,
            activity,
            registry: Mutex::default(),
            policy: Mutex::default(),
            installed: OnceLock::new(),
            started: Mutex::default(),
            desktop_parts: Mutex::default(),
            lease: tokio::sync::Mutex::default(),
        }
    }

    pub async fn answer(&self, request: Request) -> Result<Response> {
        if !matches!(request, Request::Hello(_) | Request::Capabilities {} | Request::Release {})
            && let Err(locked) = self.check_unlocked().await
        {
            self.release().await;
            return Err(locked);
        }
        Ok(match request {
            Request::Hello(hello) => {
                if hello.policy.uiaccess {
                    self.platform.check_uiaccess()?;
                }
                self.registry.lock().continue_after(hello.last_window, hello.last_element);
                if hello.policy.shared {
                    self.platform.watch_person();
                }
                *self.policy.lock() = hello.policy.into();
                Response::Greeting(Greeting { protocol: PROTOCOL, version: env!("CARGO_PKG_VERSION") })
            }
            Request::Capabilities {} => {
                let mut parts = self.platform.capabilities().await;
                if let Err(locked) = self.check_unlocked().await {
                    for part in &mut parts {
                        *part = Capability::probed::<()>(part.part, part.backend, Err(locked.clone()));
                    }
                }
                Response::Capabilities(parts)
            }
            Request::Windows {} => Response::Windows(
                self.windows().await?.iter().rev().map(|window| self.describe(window)).collect(),
            ),
            Request::Observe(request) => Response::View(self.observe(request).await?),
            Request::Find(request) => Response::Found(self.find(request).await?),
            Request::Read(request) => Response::Content(self.read(request).await?.into()),
            Request::Check(request) => Response::Search(self.check(request).await?),
            Request::Capture { within } => Response::Picture(self.capture(within).await?),
            Request::Layout(request) => Response::Layout(self.layout(request).await?),
            Request::Act(request) => Response::Outcome(self.act(*request).await?.into()),
            Request::Launch(request) => Response::Outcome(self.launch(request).await?.into()),
            Request::Clipboard { text } => {
                let _no_paste_under_way = self.lease.lock().await;
                if let Some(text) = text {
                    self.platform.set_clipboard(&text).await?;
                }
                Response::Clipboard(self.platform.clipboard().await?)
            }
            Request::CloseAll {} => Response::Windows(self.close_all().await?),
            Request::LastPress {} => Response::LastPress(
                self.activity.person.last_press().map(|at| at.elapsed().as_millis() as u64),
            ),
            Request::Release {} => {
                self.release().await;
                Response::Done
            }
        })
    }
}
