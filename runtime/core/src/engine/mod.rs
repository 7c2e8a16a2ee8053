//! Answers each request.

mod act;
mod condition;
mod deliver;
mod goal;
mod launch;
mod observe;
mod patience;
mod read;
mod reveal;
mod scope;
mod search;
mod settle;
mod target;
mod turn;

use std::sync::Arc;

use parking_lot::Mutex;

use self::turn::Hands;
use crate::registry::Registry;
use crate::wire::{Greeting, PROTOCOL, Request, Response};
use crate::{Activity, Image, Input, Platform, Result};

pub struct Engine {
    platform: Box<dyn Platform>,
    activity: Arc<Activity>,
    registry: Mutex<Registry>,
    /// Held through a whole action, so that input is never interleaved.
    hands: tokio::sync::Mutex<Hands>,
}

impl Engine {
    /// The platform must report its events to `activity`.
    pub fn new(platform: Box<dyn Platform>, activity: Arc<Activity>) -> Self {
        Self { platform, activity, registry: Mutex::default(), hands: tokio::sync::Mutex::default() }
    }

    pub async fn answer(&self, request: Request) -> Result<Response> {
        Ok(match request {
            Request::Hello(hello) => {
                self.registry.lock().continue_after(hello);
                Response::Greeting(Greeting { protocol: PROTOCOL, version: env!("CARGO_PKG_VERSION") })
            }
            Request::Capabilities {} => Response::Capabilities(self.platform.capabilities().await),
            Request::Windows {} => Response::Windows(
                self.windows().await?.iter().rev().map(|window| self.describe(window)).collect(),
            ),
            Request::Observe(request) => Response::View(self.observe(request).await?),
            Request::Find(request) => Response::Found(self.find(request).await?),
            Request::Read(request) => Response::Content(self.read(request).await?.into()),
            Request::Check(request) => Response::Verdict(self.check(request).await?),
            Request::Act(request) => Response::Outcome(self.act(*request).await?.into()),
            Request::Launch(request) => Response::Outcome(self.launch(request).await?.into()),
            Request::Clipboard { text } => {
                let _no_paste_under_way = self.hands.lock().await;
                if text.is_some() {
                    self.platform.set_clipboard(text.as_deref()).await?;
                }
                Response::Clipboard(self.platform.clipboard().await?)
            }
        })
    }

    /// A picture of one window's area, or else of the whole screen.
    pub async fn screenshot(&self, within: Option<&str>) -> Result<Image> {
        let screen = self.platform.screen().await?;
        let area = match within {
            Some(_) => self.setting(within).await?.window.bounds.intersection(screen).unwrap_or_default(),
            None => screen,
        };
        self.platform.capture(area).await
    }

    /// Releases the keys that are held, which would otherwise stay down for good.
    pub async fn shut_down(&self) {
        let held = std::mem::take(&mut self.hands.lock().await.held);
        for key in held.into_iter().rev() {
            _ = self.platform.input(None, &[Input::Key(key, false)]).await;
        }
        self.platform.end_input().await;
    }
}
