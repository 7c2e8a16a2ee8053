use std::time::{Duration, Instant};

use computer_core::{Event, Gesture};
use x11rb::NONE;
use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::screensaver::ConnectionExt as _;
use x11rb::protocol::xfixes::{ConnectionExt as _, SelectionEventMask};
use x11rb::protocol::xinput::{self, ConnectionExt as _, Device, XIEventMask};
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask};

use super::{Reply, X11};

impl X11 {
    /// Reports windows that open, close, move or take the focus, from a thread of its own.
    pub(super) fn listen(&self) -> Reply<()> {
        // GTK answers a ping to those who watch the root's children, and Qt to those who watch the root.
        let structure = EventMask::SUBSTRUCTURE_NOTIFY | EventMask::STRUCTURE_NOTIFY;
        self.watch(self.root, EventMask::PROPERTY_CHANGE | structure)?;
        let (connection, atoms, pong) = (self.connection.clone(), self.atoms, self.pong.clone());
        let (activity, xtest) = (self.activity.clone(), self.xtest.clone());
        let (fakes, own_window) = (self.fakes.clone(), self.own_window);
        let telling = [
            atoms._NET_CLIENT_LIST_STACKING,
            atoms._NET_ACTIVE_WINDOW,
            atoms._NET_WM_NAME,
            atoms._NET_WM_STATE,
        ];
        std::thread::spawn(move || {
            let mut is_input_locked = false;
            while let Ok((event, sequence)) = connection.wait_for_event_with_sequence() {
                // An event carries the number of our last request, which for our own input is the one that made it.
                let note = |source: u16, gesture| match xtest.contains(&source) {
                    false => activity.person.note(gesture, Instant::now()),
                    true if is_input_locked || fakes.lock().contains(&sequence) => {}
                    true => activity.person.note_remote(gesture, Instant::now()),
                };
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
                    XEvent::XinputRawKeyPress(raw) => note(raw.sourceid, Gesture::Typing),
                    XEvent::XinputRawMotion(raw) => note(raw.sourceid, Gesture::Moving),
                    XEvent::XinputRawButtonPress(raw) => note(raw.sourceid, Gesture::Clicking),
                    // The input of another of our servers is no person's.
                    XEvent::XfixesSelectionNotify(change) => {
                        is_input_locked = ![NONE, own_window].contains(&change.owner)
                    }
                    _ => {}
                }
                let mut fakes = fakes.lock();
                let handled = fakes.partition_point(|&own| own < sequence);
                fakes.drain(..handled);
            }
        });
        Ok(self.connection.flush()?)
    }

    /// Raw events come whoever has the focus or a grab, and name the device that made them.
    pub(super) fn watch_devices(&self) -> Reply<()> {
        let mask = vec![XIEventMask::RAW_KEY_PRESS | XIEventMask::RAW_MOTION | XIEventMask::RAW_BUTTON_PRESS];
        let masks = [xinput::EventMask { deviceid: Device::ALL_MASTER.into(), mask }];
        let changes = SelectionEventMask::SET_SELECTION_OWNER
            | SelectionEventMask::SELECTION_WINDOW_DESTROY
            | SelectionEventMask::SELECTION_CLIENT_CLOSE;
        self.connection.xfixes_query_version(2, 0)?.reply()?;
        self.connection.xfixes_select_selection_input(
            self.own_window,
            self.atoms._COMPUTER_USE_INPUT,
            changes,
        )?;
        self.connection.xinput_xi_select_events(self.root, &masks)?.check()?;
        let idle = self.connection.screensaver_query_info(self.root)?.reply()?.ms_since_user_input;
        if let Some(at) = Instant::now().checked_sub(Duration::from_millis(idle.into())) {
            // Any program's input ends the idle time too, so it is no press of a real key.
            self.activity.person.note_remote(Gesture::Typing, at);
        }
        Ok(())
    }

    pub(super) fn watch(&self, window: u32, mask: EventMask) -> Reply<()> {
        self.connection
            .change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(mask))?
            .ignore_error();
        Ok(())
    }
}
