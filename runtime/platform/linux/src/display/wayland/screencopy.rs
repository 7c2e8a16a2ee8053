//! Pixels from the compositor's outputs.

use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;

use computer_core::{Code, Error, Image, Rect, Result};
use image::{RgbImage, imageops};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::time::timeout;
use wayland_client::protocol::wl_buffer::WlBuffer;
use wayland_client::protocol::wl_output::Transform;
use wayland_client::protocol::wl_shm::{Format, WlShm};
use wayland_client::protocol::wl_shm_pool::WlShmPool;
use wayland_client::{WEnum, delegate_noop};
use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_frame_v1::{
    Event, Flags, ZwlrScreencopyFrameV1,
};
use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_manager_v1::ZwlrScreencopyManagerV1;

use super::link::{Link, Listener, Output, TIMEOUT, lost, on_event, shared_file};

delegate_noop!(Listener: ZwlrScreencopyManagerV1);
delegate_noop!(Listener: ignore WlShm);
delegate_noop!(Listener: WlShmPool);
delegate_noop!(Listener: ignore WlBuffer);
on_event!(ZwlrScreencopyFrameV1, UnboundedSender<Event>, |_, _, event, waiter, _| _ = waiter.send(event));

pub struct Screencopy(ZwlrScreencopyManagerV1, WlShm);

/// What the compositor holds for one copy, and would keep if the call were cut off.
struct Copying(ZwlrScreencopyFrameV1, Option<WlBuffer>);

impl Drop for Copying {
    fn drop(&mut self) {
        self.0.destroy();
        self.1.as_ref().inspect(|buffer| buffer.destroy());
    }
}

fn no_picture() -> Error {
    Code::NotActionable.because("the compositor gave no picture").next("ask the user to wake the screen")
}

/// A picture of that area, in its logical pixels.
pub fn fitted(picture: RgbImage, area: Rect) -> Image {
    let size = (area.width as u32, area.height as u32);
    let fitted =
        if picture.dimensions() == size { picture } else { imageops::thumbnail(&picture, size.0, size.1) };
    Image { area, rgb: fitted.into_raw() }
}

impl Screencopy {
    pub fn offered(link: &Link) -> Option<Self> {
        Some(Self(link.bind(1..=1)?, link.bind(1..=1)?))
    }

    pub async fn capture(&self, link: &Link, area: Rect) -> Result<Image> {
        let mut image = Image::blank(area);
        for output in link.outputs() {
            if let Some(part) = area.intersection(output.area) {
                let picture =
                    timeout(TIMEOUT, self.copy(link, &output, part)).await.map_err(|_| no_picture())??;
                image.paste(&fitted(upright(picture, output.transform), part), part);
            }
        }
        Ok(image)
    }

    async fn copy(&self, link: &Link, output: &Output, part: Rect) -> Result<RgbImage> {
        let Rect { x, y, width, height } = part.moved(-output.area.x, -output.area.y);
        let (waiter, mut events) = unbounded_channel();
        let frame = self.0.capture_output_region(0, &output.proxy, x, y, width, height, &link.queue, waiter);
        let mut copying = Copying(frame, None);
        link.flush()?;
        let Some(Event::Buffer { format: WEnum::Value(format), width, height, stride }) = events.recv().await
        else {
            return Err(no_picture());
        };
        let (file, size) = (shared_file()?, stride * height);
        file.set_len(size.into()).map_err(lost)?;
        let pool = self.1.create_pool(file.as_fd(), size as i32, &link.queue, ());
        let buffer =
            pool.create_buffer(0, width as i32, height as i32, stride as i32, format, &link.queue, ());
        pool.destroy();
        copying.0.copy(copying.1.insert(buffer));
        link.flush()?;
        let mut is_inverted = false;
        loop {
            match events.recv().await {
                Some(Event::Flags { flags }) => is_inverted = flags == WEnum::Value(Flags::YInvert),
                Some(Event::Ready { .. }) => break,
                _ => return Err(no_picture()),
            }
        }
        let mut bytes = vec![0; size as usize];
        file.read_exact_at(&mut bytes, 0).map_err(lost)?;
        let rgb = to_rgb(format, bytes.chunks_exact(stride as usize), width as usize)?;
        let picture = RgbImage::from_raw(width, height, rgb).ok_or_else(no_picture)?;
        Ok(if is_inverted { imageops::flip_vertical(&picture) } else { picture })
    }
}

fn to_rgb<'a>(format: Format, rows: impl Iterator<Item = &'a [u8]>, width: usize) -> Result<Vec<u8>> {
    // Where the upper eight bits of red, green and blue begin in a little-endian word.
    let shifts = match format {
        Format::Xrgb8888 | Format::Argb8888 => [16, 8, 0],
        Format::Xbgr8888 | Format::Abgr8888 => [0, 8, 16],
        Format::Xrgb2101010 | Format::Argb2101010 => [22, 12, 2],
        Format::Xbgr2101010 | Format::Abgr2101010 => [2, 12, 22],
        Format::Bgr888 => return Ok(rows.flat_map(|row| &row[..width * 3]).copied().collect()),
        _ => return Err(Code::Unsupported.because(format!("a screen in {format:?} cannot be captured"))),
    };
    let mut rgb = vec![];
    for row in rows {
        let words = row.as_chunks().0[..width].iter().map(|&pixel| u32::from_le_bytes(pixel));
        rgb.extend(words.flat_map(|word| shifts.map(|shift| (word >> shift) as u8)));
    }
    Ok(rgb)
}

/// The copy is as the monitor's panel has it, however that is turned.
fn upright(picture: RgbImage, transform: Transform) -> RgbImage {
    let number = u32::from(transform);
    let turned = match number % 4 {
        0 => picture,
        1 => imageops::rotate90(&picture),
        2 => imageops::rotate180(&picture),
        _ => imageops::rotate270(&picture),
    };
    if number >= Transform::Flipped.into() { imageops::flip_horizontal(&turned) } else { turned }
}
