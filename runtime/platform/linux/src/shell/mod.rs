//! What applications tell the desktop's shell over the session bus: their items in the tray, and notifications.

mod notifications;
mod tray;

use std::sync::Arc;

use computer_core::{Key, Node, Rect, Result, Window};
use tokio::sync::OnceCell;
use zbus::Connection;

use self::notifications::Notifications;

const PREFIX: &str = "shell ";
/// Only the shell knows where it draws them.
const NOWHERE: Rect = Rect { x: 0, y: 0, width: 100, height: 100 };

#[derive(Default)]
pub struct Shell {
    session: OnceCell<Option<Connection>>,
    notifications: Arc<Notifications>,
}

pub fn is_ours(key: &Key) -> bool {
    key.starts_with(PREFIX)
}

fn window(name: &str, title: String, app: String, pid: u32) -> Window {
    let program = std::fs::read_link(format!("/proc/{pid}/exe")).unwrap_or_default();
    Window {
        key: format!("{PREFIX}{name}").into(),
        alias: program.file_name().unwrap_or_default().to_string_lossy().into(),
        bounds: NOWHERE,
        of_desktop: true,
        no_input: Some("only the desktop's shell knows where this is drawn"),
        title,
        app,
        pid,
        ..Window::default()
    }
}

impl Shell {
    async fn session(&self) -> Option<&Connection> {
        self.session.get_or_init(|| async { Connection::session().await.ok() }).await.as_ref()
    }

    /// Notifications are known only from now on.
    pub async fn listen(&self) {
        self.notifications.listen().await;
    }

    pub async fn parts(&self) -> Vec<Window> {
        self.listen().await;
        let items = match self.session().await {
            Some(bus) => tray::items(bus).await,
            None => vec![],
        };
        [items, self.notifications.senders()].concat()
    }

    pub async fn tree(&self, part: &Window) -> Option<Node> {
        let mut root = Node::new(part.key.clone(), Default::default(), "");
        root.children = match tray::Item::from_key(&part.key) {
            Some((item, _)) => item.nodes(self.session().await?, part).await,
            None => self.notifications.nodes(part),
        };
        root.walk(&mut |node| (node.bounds, node.direct) = (Some(NOWHERE), true));
        Some(root)
    }

    pub async fn press(&self, key: &Key) -> Result<()> {
        match (tray::Item::from_key(key), self.session().await) {
            (Some((item, entry)), Some(bus)) => item.press(bus, entry).await,
            _ => Err(computer_portable::calls::refused()),
        }
    }
}
