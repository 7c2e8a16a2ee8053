use computer_core::{Code, Image, Rect, Result};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, ImageOrder};

use super::{X11, failed, no_display};

impl X11 {
    /// What is on the screen there, whichever window it belongs to.
    pub(super) fn grab(&self, area: Rect) -> Result<Image> {
        let Rect { x, y, width, height } = area;
        let request = self.connection.get_image(
            ImageFormat::Z_PIXMAP,
            self.root,
            x as i16,
            y as i16,
            width as u16,
            height as u16,
            !0,
        );
        let image = request.map_err(no_display)?.reply().map_err(failed)?;
        if image.depth != 24
            || image.data.len() as i64 != area.area() * 4
            || self.connection.setup().image_byte_order != ImageOrder::LSB_FIRST
        {
            return Err(Code::Unsupported
                .because(format!("only 24-bit displays can be captured, and this has {}", image.depth)));
        }
        let rgb = image.data.chunks_exact(4).flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect();
        Ok(Image { width: width as u32, height: height as u32, rgb })
    }
}
