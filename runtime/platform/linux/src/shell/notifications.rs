//! Recent notifications, overheard on their way to the shell, which keeps them to itself.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use computer_core::{Node, Role, Window};
use futures::StreamExt;
use parking_lot::Mutex;
use tokio::sync::OnceCell;
use zbus::fdo::MonitoringProxy;
use zbus::zvariant::OwnedValue;
use zbus::{Connection, MatchRule, MessageStream};

use super::window;

const MOST_KEPT: usize = 10;
const KEPT_FOR: Duration = Duration::from_secs(600);
const RULE: &str = "type='method_call',interface='org.freedesktop.Notifications',member='Notify'";

/// The application, what it replaces, the icon, the summary, the body, actions, hints and a timeout.
type Notify = (String, u32, String, String, String, Vec<String>, HashMap<String, OwnedValue>, i32);

struct Notification {
    number: u64,
    app: String,
    text: String,
    at: Instant,
}

#[derive(Default)]
pub struct Notifications {
    is_listening: OnceCell<()>,
    recent: Mutex<VecDeque<Notification>>,
}

async fn overheard() -> zbus::Result<MessageStream> {
    let bus = Connection::session().await?;
    let messages = MessageStream::from(&bus);
    MonitoringProxy::new(&bus).await?.become_monitor(&[MatchRule::try_from(RULE)?], 0).await?;
    Ok(messages)
}

impl Notifications {
    pub async fn listen(self: &Arc<Self>) {
        let start = async {
            let (Ok(mut messages), this) = (overheard().await, self.clone()) else { return };
            tokio::spawn(async move {
                while let Some(Ok(message)) = messages.next().await {
                    message.body().deserialize().into_iter().for_each(|call| this.note(call));
                }
            });
        };
        self.is_listening.get_or_init(|| start).await;
    }

    fn note(&self, (app, _, _, summary, body, _, mut hints, _): Notify) {
        let entry = hints.remove("desktop-entry").and_then(|own| String::try_from(own).ok());
        // The policy goes by the application, so one that names none is dropped.
        let Some(app) = Some(app).filter(|app| !app.is_empty()).or(entry) else { return };
        let mut recent = self.recent.lock();
        let number = recent.front().map_or(0, |last| last.number + 1);
        let text = if body.is_empty() { summary } else { format!("{summary}: {body}") };
        recent.push_front(Notification { number, app, text, at: Instant::now() });
        recent.truncate(MOST_KEPT);
    }

    pub fn senders(&self) -> Vec<Window> {
        let recent = self.recent.lock();
        let mut apps: Vec<_> =
            recent.iter().filter(|own| own.at.elapsed() < KEPT_FOR).map(|own| &own.app).collect();
        apps.sort();
        apps.dedup();
        apps.into_iter()
            .map(|app| window(&format!("notifications {app}"), "Notifications".into(), app.clone(), 0))
            .collect()
    }

    /// The latest first.
    pub fn nodes(&self, sender: &Window) -> Vec<Node> {
        let recent = self.recent.lock();
        let own = recent.iter().filter(|own| own.app == sender.app && own.at.elapsed() < KEPT_FOR);
        own.map(|own| Node::new(format!("{}#{}", sender.key, own.number), Role::Text, &own.text)).collect()
    }
}
