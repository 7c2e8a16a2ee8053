//! X11's clipboard, in any of its formats. No library copies and serves those that it does not know.

use std::io;
use std::thread::{self, JoinHandle};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, CreateWindowAux, EventMask, GetPropertyReply, PropMode, Property,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, SelectionRequestEvent, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use super::Format;

/// These are requests to the owner, and no formats. Asking for `DELETE` would have it delete the selection.
const REQUESTS: [&str; 7] =
    ["TARGETS", "MULTIPLE", "TIMESTAMP", "SAVE_TARGETS", "DELETE", "INSERT_SELECTION", "INSERT_PROPERTY"];
/// Data of these types only names something that the owner frees once it has lost the clipboard.
const HANDLES: [&str; 4] = ["PIXMAP", "BITMAP", "DRAWABLE", "COLORMAP"];
const SILENCE: Timespec = Timespec { tv_sec: 30, tv_nsec: 0 };
/// What one request may hold on any server.
const CHUNK: usize = 1 << 17;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

x11rb::atom_manager! {
    Atoms: AtomsCookie { CLIPBOARD, INCR, TARGETS, }
}

struct Client {
    connection: RustConnection,
    window: u32,
    atoms: Atoms,
}

impl Client {
    fn connect() -> Result<Self> {
        let (connection, screen) = x11rb::connect(None)?;
        let (window, root) = (connection.generate_id()?, connection.setup().roots[screen].root);
        let events = CreateWindowAux::new().event_mask(EventMask::PROPERTY_CHANGE);
        connection.create_window(0, window, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &events)?;
        let atoms = Atoms::new(&connection)?.reply()?;
        Ok(Self { connection, window, atoms })
    }

    fn atom(&self, name: &str) -> Result<u32> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }

    fn name(&self, atom: u32) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.connection.get_atom_name(atom)?.reply()?.name).into())
    }

    fn await_event<T>(&self, pick: impl Fn(Event) -> Option<T>) -> Result<T> {
        self.connection.flush()?;
        loop {
            while let Some(event) = self.connection.poll_for_event()? {
                if let Some(picked) = pick(event) {
                    return Ok(picked);
                }
            }
            if poll(&mut [PollFd::new(self.connection.stream(), PollFlags::IN)], Some(&SILENCE))? == 0 {
                return Err("its owner does not answer".into());
            }
        }
    }

    fn convert(&self, target: u32) -> Result<Option<GetPropertyReply>> {
        let (window, clipboard) = (self.window, self.atoms.CLIPBOARD);
        self.connection.convert_selection(window, clipboard, target, clipboard, CURRENT_TIME)?;
        let property = self.await_event(|event| match event {
            Event::SelectionNotify(answer) => Some(answer.property),
            _ => None,
        })?;
        if property == NONE {
            return Ok(None);
        }
        let take = || -> Result<_> {
            Ok(self
                .connection
                .get_property(true, window, property, AtomEnum::ANY, 0, u32::MAX / 4)?
                .reply()?)
        };
        let first = take()?;
        if first.type_ != self.atoms.INCR {
            return Ok(Some(first).filter(|first| first.type_ != NONE));
        }
        let mut value = vec![];
        loop {
            self.await_event(|event| match event {
                Event::PropertyNotify(change) if change.state == Property::NEW_VALUE => Some(()),
                _ => None,
            })?;
            let part = take()?;
            if part.value.is_empty() {
                return Ok(Some(GetPropertyReply { value, ..part }));
            }
            value.extend(part.value);
        }
    }

    fn formats(&self) -> Result<Vec<String>> {
        if self.connection.get_selection_owner(self.atoms.CLIPBOARD)?.reply()?.owner == NONE {
            return Ok(vec![]);
        }
        let targets = self.convert(self.atoms.TARGETS)?.ok_or("its owner does not say what it holds")?;
        let atoms = targets.value32().into_iter().flatten().filter(|&atom| atom != NONE);
        let mut names = atoms.map(|atom| self.name(atom)).collect::<Result<Vec<_>>>()?;
        names.retain(|name| !REQUESTS.contains(&&**name));
        Ok(names)
    }

    fn read(&self, name: &str) -> Result<Option<Format>> {
        let Some(data) = self.convert(self.atom(name)?)? else { return Ok(None) };
        let kind = self.name(data.type_)?;
        if HANDLES.contains(&&*kind) {
            return Err(format!("its format {name} lasts only while its owner has the clipboard").into());
        }
        Ok(Some(Format { name: name.into(), kind, bits: data.format, bytes: data.value }))
    }

    fn serve(self, content: Vec<Format>) -> Result<JoinHandle<()>> {
        let numbered = |format: Format| Ok((self.atom(&format.name)?, self.atom(&format.kind)?, format));
        let content = content.into_iter().map(numbered).collect::<Result<Vec<_>>>()?;
        self.connection.set_selection_owner(self.window, self.atoms.CLIPBOARD, CURRENT_TIME)?.check()?;
        Ok(thread::spawn(move || {
            while let Ok(event) = self.connection.wait_for_event() {
                match event {
                    Event::SelectionRequest(request) => _ = self.answer(request, &content),
                    Event::SelectionClear(_) => return,
                    _ => {}
                }
            }
        }))
    }

    fn answer(&self, request: SelectionRequestEvent, content: &[(u32, u32, Format)]) -> Result<()> {
        let SelectionRequestEvent { requestor, selection, target, time, mut property, .. } = request;
        if target == self.atoms.TARGETS {
            let targets: Vec<_> = content.iter().map(|(own, ..)| *own).chain([target]).collect();
            self.connection.change_property32(
                PropMode::REPLACE,
                requestor,
                property,
                AtomEnum::ATOM,
                &targets,
            )?;
        } else if let Some((_, kind, Format { bits, bytes, .. })) = content.iter().find(|own| own.0 == target)
        {
            let parts = bytes.chunks(CHUNK).map(|part| (PropMode::APPEND, part));
            for (mode, part) in [(PropMode::REPLACE, &[][..])].into_iter().chain(parts) {
                let units = part.len() as u32 / u32::from(bits / 8);
                self.connection.change_property(mode, requestor, property, *kind, *bits, units, part)?;
            }
        } else {
            property = NONE;
        }
        let response_type = SELECTION_NOTIFY_EVENT;
        let done =
            SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target, property };
        self.connection.send_event(false, requestor, EventMask::NO_EVENT, done)?;
        Ok(self.connection.flush()?)
    }
}

pub fn formats() -> io::Result<Vec<String>> {
    Client::connect().and_then(|client| client.formats()).map_err(io::Error::other)
}

pub fn read(name: &str) -> io::Result<Option<Format>> {
    Client::connect().and_then(|client| client.read(name)).map_err(io::Error::other)
}

pub fn serve(content: Vec<Format>) -> io::Result<JoinHandle<()>> {
    Client::connect().and_then(|client| client.serve(content)).map_err(io::Error::other)
}
