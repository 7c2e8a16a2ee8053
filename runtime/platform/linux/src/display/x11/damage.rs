//! Where a window has been drawn on. The server keeps count, so this costs nothing between reads.

use computer_core::{Rect, Window};
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::damage::{ConnectionExt as _, ReportLevel};
use x11rb::protocol::xfixes::{ConnectionExt as _, RegionWrapper};
use x11rb::protocol::xproto::Rectangle;
use x11rb::{NONE, connection::Connection};

use super::X11;
use super::windows::id;

impl X11 {
    /// `None` the first time, and for a window that is not on this workspace.
    pub(super) fn take_damage(&self, window: &Window) -> Result<Option<Vec<Rect>>, ReplyOrIdError> {
        let (connection, id) = (&*self.connection, id(window));
        let known = self.damages.lock().remove(&id);
        let Some(damage) = known else {
            connection.xfixes_query_version(2, 0)?.reply()?;
            connection.damage_query_version(1, 1)?.reply()?;
            let damage = connection.generate_id()?;
            connection.damage_create(damage, id, ReportLevel::NON_EMPTY)?.check()?;
            connection.damage_subtract(damage, NONE, NONE)?.check()?;
            self.damages.lock().insert(id, damage);
            return Ok(None);
        };
        let region = RegionWrapper::create_region(connection, &[])?;
        // This fails if the window is a new one with an old one's id, and the next call starts afresh.
        let taken = connection.damage_subtract(damage, NONE, region.region())?;
        let drawn = connection.xfixes_fetch_region(region.region())?.reply()?.rectangles;
        taken.check()?;
        self.damages.lock().insert(id, damage);

        let (origin, frame, stack) = (self.geometry(id)?, self.frame_of(id)?, self.stack()?);
        let Some(at) = stack.iter().position(|(top, _)| *top == frame) else { return Ok(None) };
        let place =
            |own: Rectangle| Rect::new(own.x.into(), own.y.into(), own.width.into(), own.height.into());
        let mut parts = self.hidden_parts(window.bounds, &stack[at + 1..])?;
        parts.extend(drawn.into_iter().map(|own| place(own).moved(origin.x, origin.y)));
        Ok(Some(parts))
    }
}
