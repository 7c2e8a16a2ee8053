use computer_core::{Key, Point, Rect, Window, WindowChange};
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::randr::{ConnectionExt as _, MonitorInfo};
use x11rb::protocol::res::{ClientIdMask, ClientIdSpec, ConnectionExt as _};
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, GetPropertyReply, MapState,
};

use super::{Reply, X11};

/// Marks a request as a pager's, which window managers follow without their focus-stealing rules.
const FROM_PAGER: u32 = 2;
const ICONIC_STATE: u32 = 3;
/// `_NET_MOVERESIZE_WINDOW`: place the content rather than the frame, and set all four values.
const MOVE_CONTENT: u32 = 10 | 0b1111 << 8 | FROM_PAGER << 12;

pub fn key(id: u32) -> Key {
    id.to_string().into()
}

pub fn id(window: &Window) -> u32 {
    window.key.parse().unwrap_or(0)
}

fn numbers(property: &GetPropertyReply) -> Vec<u32> {
    property.value32().into_iter().flatten().collect()
}

/// A window may close between being listed and being asked about.
pub fn unless_closed<T>(reply: Reply<T>) -> Reply<Option<T>> {
    match reply {
        Err(ReplyError::X11Error(_)) => Ok(None),
        reply => reply.map(Some),
    }
}

impl X11 {
    /// Reads several properties in one round trip.
    fn properties<const N: usize>(&self, window: u32, atoms: [u32; N]) -> Reply<[GetPropertyReply; N]> {
        let cookies =
            atoms.map(|atom| self.connection.get_property(false, window, atom, AtomEnum::ANY, 0, 4096));
        let mut replies = std::array::from_fn(|_| GetPropertyReply::default());
        for (reply, cookie) in replies.iter_mut().zip(cookies) {
            *reply = cookie?.reply()?;
        }
        Ok(replies)
    }

    pub(super) fn numbers(&self, window: u32, atom: u32) -> Reply<Vec<u32>> {
        self.properties(window, [atom]).map(|[property]| numbers(&property))
    }

    pub(super) fn geometry(&self, window: u32) -> Reply<Rect> {
        let (size, origin) = (
            self.connection.get_geometry(window)?,
            self.connection.translate_coordinates(window, self.root, 0, 0)?,
        );
        let (size, origin) = (size.reply()?, origin.reply()?);
        Ok(Rect::new(origin.dst_x.into(), origin.dst_y.into(), size.width.into(), size.height.into()))
    }

    /// `None` if no window manager keeps a list.
    pub(super) fn list_windows(&self) -> Reply<Option<Vec<Window>>> {
        let [stack, active] = self
            .properties(self.root, [self.atoms._NET_CLIENT_LIST_STACKING, self.atoms._NET_ACTIVE_WINDOW])?;
        let (ids, active) = (numbers(&stack), numbers(&active));
        self.damages.lock().retain(|id, _| ids.contains(id));
        let mut windows = vec![];
        for &id in &ids {
            self.watch(id, EventMask::PROPERTY_CHANGE)?;
            if let Some(mut window) =
                unless_closed(self.describe(id))?.flatten().filter(|own| !own.of_desktop)
            {
                window.active = active.first() == Some(&id);
                window.owner = window.owner.filter(|owner| ids.iter().any(|&other| key(other) == *owner));
                // LibreOffice's dialogs do not say which of its applications they belong to.
                if let Some(owner) = windows.iter().find(|other: &&Window| {
                    window.owner.as_ref() == Some(&other.key) && other.pid == window.pid
                }) {
                    window.app.clone_from(&owner.app);
                }
                windows.push(window);
            }
        }
        Ok((stack.type_ != x11rb::NONE).then_some(windows))
    }

    pub(super) fn list_panels(&self) -> Reply<Vec<Window>> {
        let mut panels = vec![];
        for id in self.numbers(self.root, self.atoms._NET_CLIENT_LIST_STACKING)? {
            panels.extend(unless_closed(self.describe(id))?.flatten().filter(|own| own.of_desktop));
        }
        Ok(panels)
    }

    /// `None` for the background, a splash screen or a notification.
    fn describe(&self, id: u32) -> Reply<Option<Window>> {
        let (atoms, client) = (&self.atoms, self.ask_for_process(id));
        let [title, old_title, class, pid, owner, state, kind] = self.properties(
            id,
            [
                atoms._NET_WM_NAME,
                AtomEnum::WM_NAME.into(),
                AtomEnum::WM_CLASS.into(),
                atoms._NET_WM_PID,
                AtomEnum::WM_TRANSIENT_FOR.into(),
                atoms._NET_WM_STATE,
                atoms._NET_WM_WINDOW_TYPE,
            ],
        )?;
        let (state, kind, owner) =
            (numbers(&state), numbers(&kind), numbers(&owner).first().copied().map(key));
        let furniture = [atoms._NET_WM_WINDOW_TYPE_DESKTOP, atoms._NET_WM_WINDOW_TYPE_SPLASH];
        if kind.iter().any(|kind| furniture.contains(kind) || *kind == atoms._NET_WM_WINDOW_TYPE_NOTIFICATION)
        {
            return Ok(None);
        }
        let (whole, [left, right, top, bottom]) = (self.geometry(id)?, self.shadow(id)?);
        let title = if title.value.is_empty() { old_title } else { title };
        let client = client();
        Ok(Some(Window {
            key: key(id),
            client: client.unwrap_or(0),
            title: String::from_utf8_lossy(&title.value).into(),
            app: String::from_utf8_lossy(&class.value).split('\0').nth(1).unwrap_or_default().into(),
            pid: numbers(&pid).first().copied().or(client).unwrap_or(0),
            bounds: Rect::new(
                whole.x + left,
                whole.y + top,
                whole.width - left - right,
                whole.height - top - bottom,
            ),
            dialog: kind.contains(&atoms._NET_WM_WINDOW_TYPE_DIALOG) || owner.is_some(),
            owner,
            of_desktop: kind.contains(&atoms._NET_WM_WINDOW_TYPE_DOCK),
            modal: state.contains(&atoms._NET_WM_STATE_MODAL),
            minimized: state.contains(&atoms._NET_WM_STATE_HIDDEN),
            maximized: state.contains(&atoms._NET_WM_STATE_MAXIMIZED_HORZ)
                && state.contains(&atoms._NET_WM_STATE_MAXIMIZED_VERT),
            ..Window::default()
        }))
    }

    /// For a toolkit that does not tell it, such as Tk. The server knows it of each local client.
    pub(super) fn process_behind(&self, id: u32) -> Option<u32> {
        self.ask_for_process(id)()
    }

    /// The answer can then come in the same round trip as others.
    fn ask_for_process(&self, id: u32) -> impl FnOnce() -> Option<u32> {
        let wanted = ClientIdSpec { client: id, mask: ClientIdMask::LOCAL_CLIENT_PID };
        let asked = self.connection.res_query_client_ids(&[wanted]);
        || asked.ok()?.reply().ok()?.ids.first()?.value.first().copied()
    }

    /// The margin in which GTK draws a window's shadow: left, right, top and bottom.
    fn shadow(&self, id: u32) -> Reply<[i32; 4]> {
        let extents = self.numbers(id, self.atoms._GTK_FRAME_EXTENTS)?;
        Ok(std::array::from_fn(|side| extents.get(side).map_or(0, |&pixels| pixels as i32)))
    }

    pub(super) fn list_monitors(&self) -> Reply<Vec<Rect>> {
        let listed =
            self.connection.randr_get_monitors(self.root, true).ok().and_then(|cookie| cookie.reply().ok());
        let place =
            |own: MonitorInfo| Rect::new(own.x.into(), own.y.into(), own.width.into(), own.height.into());
        match listed.filter(|listed| !listed.monitors.is_empty()) {
            Some(listed) => Ok(listed.monitors.into_iter().map(place).collect()),
            None => Ok(vec![self.geometry(self.root)?]),
        }
    }

    /// The windows on show that no window manager looks after.
    pub(super) fn floating(&self) -> Reply<Vec<u32>> {
        let ids = self.connection.query_tree(self.root)?.reply()?.children;
        let cookies: Vec<_> = ids.iter().map(|&id| self.connection.get_window_attributes(id)).collect();
        let mut floating = vec![];
        for (id, cookie) in ids.into_iter().zip(cookies) {
            let floats = unless_closed(cookie?.reply())?
                .is_some_and(|own| own.override_redirect && own.map_state == MapState::VIEWABLE);
            floating.extend(floats.then_some(id));
        }
        Ok(floating)
    }

    /// Whether one client made both windows.
    pub(super) fn is_kin(&self, one: u32, other: u32) -> bool {
        (one ^ other) & !self.connection.setup().resource_id_mask == 0
    }

    pub(super) fn owner_at(&self, point: Point) -> Reply<Option<Key>> {
        let top = self.child_at(self.root, point)?;
        let floats = self.floating()?.contains(&top);
        let owns = |&(client, frame): &(u32, u32)| frame == top || (floats && self.is_kin(client, top));
        Ok(self.framed_clients()?.into_iter().rfind(owns).map(|(client, _)| key(client)))
    }

    /// The child of the root that holds a window.
    pub(super) fn frame_of(&self, mut window: u32) -> Reply<u32> {
        while let Some(tree) = unless_closed(self.connection.query_tree(window)?.reply())?
            && tree.parent != self.root
        {
            window = tree.parent;
        }
        Ok(window)
    }

    /// From back to front, each with its frame.
    pub(super) fn framed_clients(&self) -> Reply<Vec<(u32, u32)>> {
        let clients = self.numbers(self.root, self.atoms._NET_CLIENT_LIST_STACKING)?;
        clients.into_iter().map(|client| Ok((client, self.frame_of(client)?))).collect()
    }

    pub(super) fn child_at(&self, parent: u32, point: Point) -> Reply<u32> {
        let (x, y) = (point.x as i16, point.y as i16);
        Ok(self.connection.translate_coordinates(self.root, parent, x, y)?.reply()?.child)
    }

    pub(super) fn list_popups(&self, window: &Window) -> Reply<Vec<Rect>> {
        let (screen, mut popups) = (self.geometry(self.root)?, vec![]);
        for id in self.floating()? {
            if unless_closed(self.is_menu_of(id, window))? == Some(true) {
                // Toolkits park a window off the screen to hold a grab.
                popups.extend(
                    unless_closed(self.geometry(id))?.filter(|own| own.intersection(screen).is_some()),
                );
            }
        }
        Ok(popups)
    }

    fn is_menu_of(&self, id: u32, window: &Window) -> Reply<bool> {
        Ok(self.numbers(id, self.atoms._NET_WM_PID)? == [window.pid] && !self.is_fleeting(id)?)
    }

    /// A tooltip or a drag's icon, which gives way to the pointer.
    fn is_fleeting(&self, id: u32) -> Reply<bool> {
        let fleeting = [self.atoms._NET_WM_WINDOW_TYPE_TOOLTIP, self.atoms._NET_WM_WINDOW_TYPE_DND];
        Ok(self.numbers(id, self.atoms._NET_WM_WINDOW_TYPE)?.iter().any(|kind| fleeting.contains(kind)))
    }

    pub(super) fn is_on_top_at(&self, window: &Window, point: Point) -> Reply<bool> {
        let child_at = |parent| self.child_at(parent, point);
        let mut under = child_at(self.root)?;
        if under != x11rb::NONE
            && (self.is_kin(under, id(window))
                || unless_closed(self.numbers(under, self.atoms._NET_WM_PID))? == Some(vec![window.pid]))
        {
            let floats =
                self.connection.get_window_attributes(under)?.reply().is_ok_and(|own| own.override_redirect);
            if floats {
                return Ok(true);
            }
        }
        while under != x11rb::NONE && under != id(window) {
            under = unless_closed(child_at(under))?.unwrap_or(x11rb::NONE);
        }
        Ok(under != x11rb::NONE)
    }

    pub(super) fn ask_manager(&self, window: &Window, change: WindowChange) -> Reply<()> {
        let atoms = &self.atoms;
        let ask = |kind: u32, data: [u32; 5]| -> Reply<()> {
            let mask = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            self.connection.send_event(
                false,
                self.root,
                mask,
                ClientMessageEvent::new(32, id(window), kind, data),
            )?;
            Ok(self.connection.flush()?)
        };
        let activate = || ask(atoms._NET_ACTIVE_WINDOW, [FROM_PAGER, 0, 0, 0, 0]);
        let maximize = |on: bool| {
            ask(
                atoms._NET_WM_STATE,
                [
                    on.into(),
                    atoms._NET_WM_STATE_MAXIMIZED_HORZ,
                    atoms._NET_WM_STATE_MAXIMIZED_VERT,
                    FROM_PAGER,
                    0,
                ],
            )
        };
        match change {
            WindowChange::Activate => activate(),
            WindowChange::Close => ask(atoms._NET_CLOSE_WINDOW, [0, FROM_PAGER, 0, 0, 0]),
            WindowChange::Minimize => ask(atoms.WM_CHANGE_STATE, [ICONIC_STATE, 0, 0, 0, 0]),
            WindowChange::Maximize => activate().and(maximize(true)),
            WindowChange::Restore => activate().and(maximize(false)),
            WindowChange::Move(to) => {
                let [left, right, top, bottom] = self.shadow(id(window))?;
                let [x, y, width, height] =
                    [to.x - left, to.y - top, to.width + left + right, to.height + top + bottom]
                        .map(|n| n as u32);
                maximize(false).and(ask(atoms._NET_MOVERESIZE_WINDOW, [MOVE_CONTENT, x, y, width, height]))
            }
        }
    }
}
