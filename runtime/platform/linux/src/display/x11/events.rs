use std::sync::Arc;

use computer_core::{Activity, Event};
use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask};

use super::{Reply, X11};

impl X11 {
    /// Reports windows that open, close, move or take the focus, from a thread of its own.
    pub(super) fn listen(&self, activity: Arc<Activity>) -> Reply<()> {
        self.watch(self.root, EventMask::PROPERTY_CHANGE | EventMask::SUBSTRUCTURE_NOTIFY)?;
        let (connection, atoms, pong) = (self.connection.clone(), self.atoms, self.pong.clone());
        let telling = [
            atoms._NET_CLIENT_LIST_STACKING,
            atoms._NET_ACTIVE_WINDOW,
            atoms._NET_WM_NAME,
            atoms._NET_WM_STATE,
        ];
        std::thread::spawn(move || {
            while let Ok(event) = connection.wait_for_event() {
                match event {
                    XEvent::PropertyNotify(change) if telling.contains(&change.atom) => {
                        activity.report(Event::Windows)
                    }
                    XEvent::MapNotify(_) | XEvent::UnmapNotify(_) | XEvent::ConfigureNotify(_) => {
                        activity.report(Event::Windows)
                    }
                    XEvent::ClientMessage(message) if message.data.as_data32()[0] == atoms._NET_WM_PING => {
                        pong.notify_waiters()
                    }
                    _ => {}
                }
            }
        });
        Ok(self.connection.flush()?)
    }

    pub(super) fn watch(&self, window: u32, mask: EventMask) -> Reply<()> {
        self.connection
            .change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(mask))?
            .ignore_error();
        Ok(())
    }
}
