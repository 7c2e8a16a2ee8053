//! Pixels. Through Composite a window keeps its own, whatever covers it.

use std::time::Duration;

use computer_core::{Code, Image, Layer, Rect, Result, Window, WindowImage};
use tokio::time::{Instant, sleep};
use x11rb::connection::Connection;
use x11rb::protocol::composite::{ConnectionExt as _, Redirect};
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, ImageOrder, MapState, WindowClass};

use super::windows::{id, key, unless_closed};
use super::{Reply, X11, failed, no_display};

/// How long an application may take to draw the parts of its window that were covered.
const REDRAWING: Duration = Duration::from_millis(1000);
/// The same where they are of one colour, which may be all that there is to draw.
const REDRAWING_PLAIN: Duration = Duration::from_millis(200);
const POLL: Duration = Duration::from_millis(25);

impl X11 {
    /// What is on the screen there, whichever window it belongs to.
    pub(super) fn grab(&self, area: Rect) -> Result<Image> {
        self.read_pixels(self.root, self.geometry(self.root).map_err(failed)?, area)
    }

    /// `place` is where the drawable lies on the screen.
    fn read_pixels(&self, drawable: u32, place: Rect, area: Rect) -> Result<Image> {
        let Some(part) = area.intersection(place) else { return Ok(Image::blank(area)) };
        let Rect { x, y, width, height } = part.moved(-place.x, -place.y);
        let (x, y, width, height) = (x as i16, y as i16, width as u16, height as u16);
        let request = self.connection.get_image(ImageFormat::Z_PIXMAP, drawable, x, y, width, height, !0);
        let image = request.map_err(no_display)?.reply().map_err(failed)?;
        if ![24, 32].contains(&image.depth)
            || image.data.len() as i64 != part.area() * 4
            || self.connection.setup().image_byte_order != ImageOrder::LSB_FIRST
        {
            return Err(Code::Unsupported
                .because(format!("only 24-bit displays can be captured, and this has {}", image.depth)));
        }
        Ok(Image::from_bgrx(part, &image.data).into_part(area))
    }

    /// The root's children that show, from back to front, each with its border.
    pub(super) fn stack(&self) -> Reply<Vec<(u32, Rect)>> {
        let mut asked = vec![];
        for id in self.connection.query_tree(self.root)?.reply()?.children {
            asked.push((id, self.connection.get_window_attributes(id)?, self.connection.get_geometry(id)?));
        }
        let mut stack = vec![];
        for (id, attributes, geometry) in asked {
            if let (Some(own), Some(at)) =
                (unless_closed(attributes.reply())?, unless_closed(geometry.reply())?)
                && own.map_state == MapState::VIEWABLE
                && own.class == WindowClass::INPUT_OUTPUT
            {
                let [width, height] = [at.width, at.height].map(|side| i32::from(side + 2 * at.border_width));
                stack.push((id, Rect::new(at.x.into(), at.y.into(), width, height)));
            }
        }
        Ok(stack)
    }

    /// The parts of an area that are covered or lie off the screen.
    pub(super) fn hidden_parts(&self, area: Rect, above: &[(u32, Rect)]) -> Reply<Vec<Rect>> {
        let covers = above.iter().filter_map(|(_, cover)| cover.intersection(area));
        Ok(covers.chain(area.outside(self.geometry(self.root)?)).collect())
    }

    pub(super) fn list_layers(&self) -> Reply<Vec<Layer>> {
        let (screen, clients) = (self.geometry(self.root)?, self.framed_clients()?);
        let (windows, floating) = (self.list_windows()?.unwrap_or_default(), self.floating()?);
        let mut layers = vec![Layer { area: screen, opaque: screen, owner: None }];
        for (top, area) in self.stack()? {
            let owns = |&&(client, frame): &&(u32, u32)| {
                frame == top || (floating.contains(&top) && self.is_kin(client, top))
            };
            let owner = clients.iter().rev().find(owns);
            let window = owner.and_then(|(client, _)| windows.iter().find(|window| id(window) == *client));
            let is_framed = owner.is_some_and(|&(_, frame)| frame == top);
            // What lies below shows through the shadow that a window draws for itself.
            let has_shadow =
                |window: &&Window| is_framed && self.geometry(id(window)).ok() != Some(window.bounds);
            let opaque = window.filter(has_shadow).map_or(area, |window| window.bounds);
            layers.push(Layer { area, opaque, owner: window.map(|window| key(id(window))) });
        }
        Ok(layers)
    }

    pub(super) async fn grab_window(&self, window: &Window) -> Result<WindowImage> {
        let (frame, stack) = (self.frame_of(id(window)).map_err(failed)?, self.stack().map_err(failed)?);
        let at = stack.iter().position(|(top, _)| *top == frame).ok_or_else(|| {
            Code::NotActionable.because("the window is not on this workspace").next("activate it first")
        })?;
        let (bounds, screen) = (window.bounds, self.geometry(self.root).map_err(failed)?);
        let floating = self.floating().map_err(failed)?;
        let is_popup = |top: u32| floating.contains(&top) && self.is_kin(top, id(window));
        let hidden = self.hidden_parts(bounds, &stack[at + 1..]).map_err(failed)?;
        let WindowImage { image, covered } = self.own_pixels(frame, stack[at].1, bounds, hidden).await?;

        // Menus may reach beyond the window. One that is open belongs to the active window of its client.
        let popups = stack[at + 1..].iter().filter(|(top, _)| window.active && is_popup(*top));
        let popups: Vec<_> =
            popups.filter_map(|&(top, area)| Some((top, area, area.intersection(screen)?))).collect();
        let mut image = image.into_part(popups.iter().fold(bounds, |all, (.., shown)| all.union(*shown)));
        for (top, area, shown) in popups {
            let above = stack.iter().skip_while(|(other, _)| *other != top).skip(1);
            let hidden = above.filter_map(|(_, other)| other.intersection(shown)).collect();
            if let Ok(popup) = self.own_pixels(top, area, shown, hidden).await {
                image.paste(&popup.image, shown);
            }
        }
        Ok(WindowImage { image: image.moved(-bounds.x, -bounds.y), covered })
    }

    /// An area of a child of the root, which lies at `place`, and of which the screen does not show `hidden`.
    async fn own_pixels(&self, top: u32, place: Rect, area: Rect, hidden: Vec<Rect>) -> Result<WindowImage> {
        let read =
            || Result::Ok(self.kept_pixels(top, place, area)?.map(|image| image.moved(-place.x, -place.y)));
        let mut kept = read()?;
        if kept.is_none() {
            kept = self.start_keeping(top, &read)?;
            let parts = hidden.iter().map(|part| part.moved(-place.x, -place.y));
            let foreign = parts.filter_map(|part| Some(kept.as_ref()?.part(part))).collect();
            self.undrawn.lock().insert(top, foreign);
        }
        let Some(mut image) = kept else {
            let mut image = self.grab(area)?;
            hidden.iter().for_each(|&part| image.erase(part));
            return Ok(WindowImage { image, covered: !hidden.is_empty() });
        };
        let (start, mut undrawn) =
            (Instant::now(), self.undrawn.lock().get(&top).cloned().unwrap_or_default());
        let mut is_drawing = !undrawn.is_empty();
        while is_drawing && start.elapsed() < REDRAWING {
            sleep(POLL).await;
            let Some(now) = read()? else { break };
            let is_overdue = start.elapsed() >= REDRAWING_PLAIN;
            undrawn.retain(|part| now.part(part.area) == *part && !(is_overdue && part.is_plain()));
            is_drawing = !undrawn.is_empty() || now != image;
            image = now;
        }
        undrawn.iter().for_each(|part| image.erase(part.area));
        let covered = !undrawn.is_empty();
        let mut all = self.undrawn.lock();
        all.insert(top, undrawn);
        all.retain(|_, parts| !parts.is_empty());
        Ok(WindowImage { image: image.moved(place.x, place.y), covered })
    }

    /// Reads the pixels before the application can draw. Until it does, they are those of the screen.
    fn start_keeping(&self, top: u32, read: &dyn Fn() -> Result<Option<Image>>) -> Result<Option<Image>> {
        self.connection.grab_server().map_err(no_display)?;
        _ = self
            .connection
            .composite_redirect_window(top, Redirect::AUTOMATIC)
            .map(|sent| sent.ignore_error());
        let first = read();
        self.connection.ungrab_server().map_err(no_display)?;
        self.connection.flush().map_err(no_display)?;
        first
    }

    /// `None` unless we or a compositor have the server keep them.
    fn kept_pixels(&self, top: u32, place: Rect, area: Rect) -> Result<Option<Image>> {
        let pixmap = self.connection.generate_id().map_err(no_display)?;
        if !self.connection.composite_name_window_pixmap(top, pixmap).is_ok_and(|sent| sent.check().is_ok()) {
            return Ok(None);
        }
        // The window may have been resized since its place was read.
        let size = self.connection.get_geometry(pixmap).map_err(no_display)?.reply().map_err(failed)?;
        let image = self.read_pixels(
            pixmap,
            Rect { width: size.width.into(), height: size.height.into(), ..place },
            area,
        );
        self.connection.free_pixmap(pixmap).map_err(no_display)?;
        image.map(Some)
    }
}
