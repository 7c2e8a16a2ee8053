//! Keeping the person's keys from a window of ours that has the focus.
//!
//! A keyboard that is grabbed by itself is cut off from the focus, while XTest's goes on working. Each key is
//! played again on its own keyboard once one of the person's windows has the focus. The server ends the grab
//! if this process dies.

use std::collections::HashSet;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use computer_core::{Activity, Gesture};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, Device, DeviceType, GrabOwner, XIEventMask};
use x11rb::protocol::xproto::{ConnectionExt, GrabMode};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use super::Reply;
use super::windows::unless_closed;

/// A key that has waited this long goes to whatever has the focus, which the person may have chosen.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
const POLL: Timespec = Timespec { tv_sec: 0, tv_nsec: 5_000_000 };

/// The keyboards are the person's again once this is dropped.
pub struct KeyQueue(Option<(UnixStream, JoinHandle<()>)>);

impl KeyQueue {
    /// `theirs` are the windows that may get the keys, and `xtest` the devices that programs use.
    pub fn start(theirs: Vec<u32>, xtest: &[u16], activity: Arc<Activity>) -> Option<Self> {
        let (connection, screen) = x11rb::connect(None).ok()?;
        connection.xinput_xi_query_version(2, 2).ok()?.reply().ok()?;
        let devices = connection.xinput_xi_query_device(Device::ALL).ok()?.reply().ok()?.infos;
        let keyboards = devices.iter().filter(|device| device.type_ == DeviceType::SLAVE_KEYBOARD);
        let mut queue = Queue {
            keyboards: keyboards.map(|device| device.deviceid).filter(|id| !xtest.contains(id)).collect(),
            first_event: connection.extension_information(xinput::X11_EXTENSION_NAME).ok()??.first_event,
            root: connection.setup().roots[screen].root,
            connection,
            theirs,
            activity,
            keys: vec![],
        };
        queue.grab().ok()?;
        let (ours, other) = UnixStream::pair().ok()?;
        Some(Self(Some((ours, thread::spawn(move || _ = queue.run(&other))))))
    }
}

impl Drop for KeyQueue {
    fn drop(&mut self) {
        if let Some((end, thread)) = self.0.take() {
            drop(end);
            _ = thread.join();
        }
    }
}

struct Key {
    keyboard: u16,
    code: u8,
    is_down: bool,
    at: Instant,
}

struct Queue {
    connection: RustConnection,
    root: u32,
    first_event: u8,
    keyboards: Vec<u16>,
    theirs: Vec<u32>,
    activity: Arc<Activity>,
    keys: Vec<Key>,
}

impl Queue {
    fn run(&mut self, end: &UnixStream) -> Reply<()> {
        loop {
            self.collect()?;
            let mut sources =
                [PollFd::new(end, PollFlags::IN), PollFd::new(self.connection.stream(), PollFlags::IN)];
            _ = poll(&mut sources, Some(&POLL).filter(|_| !self.keys.is_empty()));
            let has_ended = !sources[0].revents().is_empty();
            self.collect()?;
            if self.keys.is_empty() && !has_ended {
                continue;
            }
            // Nothing can then move the focus between the check and the keys.
            self.connection.grab_server()?;
            if has_ended || self.keys[0].at.elapsed() > LONGEST_WAIT || self.is_focus_theirs()? {
                self.play()?;
                if !has_ended {
                    self.grab()?;
                }
            }
            self.connection.ungrab_server()?.check()?;
            if has_ended {
                return Ok(());
            }
        }
    }

    fn grab(&self) -> Reply<()> {
        let (mode, mask) = (GrabMode::ASYNC, [(XIEventMask::KEY_PRESS | XIEventMask::KEY_RELEASE).into()]);
        for &keyboard in &self.keyboards {
            let (root, owner) = (self.root, GrabOwner::NO_OWNER);
            let grab = self.connection.xinput_xi_grab_device(
                root,
                CURRENT_TIME,
                NONE,
                keyboard,
                mode,
                mode,
                owner,
                &mask,
            );
            unless_closed(grab?.reply())?;
        }
        Ok(())
    }

    fn collect(&mut self) -> Reply<()> {
        while let Some(event) = self.connection.poll_for_event()? {
            let is_down = matches!(event, Event::XinputKeyPress(_));
            if let Event::XinputKeyPress(key) | Event::XinputKeyRelease(key) = event {
                let at = Instant::now();
                self.keys.push(Key { keyboard: key.deviceid, code: key.detail as u8, is_down, at });
                if is_down {
                    self.activity.person.note(Gesture::Typing, at);
                }
            }
        }
        Ok(())
    }

    fn is_focus_theirs(&self) -> Reply<bool> {
        let mut focus = self.connection.get_input_focus()?.reply()?.focus;
        while !self.theirs.contains(&focus) {
            match unless_closed(self.connection.query_tree(focus)?.reply())? {
                Some(tree) => focus = tree.parent,
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    fn play(&mut self) -> Reply<()> {
        for &keyboard in &self.keyboards {
            self.connection.xinput_xi_ungrab_device(CURRENT_TIME, keyboard)?;
        }
        self.connection.get_input_focus()?.reply()?;
        self.collect()?;
        let mut pressed = HashSet::new();
        for Key { keyboard, code, is_down, .. } in std::mem::take(&mut self.keys) {
            // The keyboard may count it as down already, and would then drop the press.
            let is_doubtful = is_down && pressed.insert((keyboard, code));
            let releases = [xinput::DEVICE_KEY_RELEASE_EVENT].repeat(usize::from(!is_down || is_doubtful));
            for kind in releases.into_iter().chain(is_down.then_some(xinput::DEVICE_KEY_PRESS_EVENT)) {
                self.connection.xtest_fake_input(
                    self.first_event + kind,
                    code,
                    0,
                    NONE,
                    0,
                    0,
                    keyboard as u8,
                )?;
            }
        }
        Ok(())
    }
}
