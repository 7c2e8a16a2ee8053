//! Pictures from ScreenCaptureKit, and from the program `screencapture`.

use std::process::{Command, Stdio};
use std::sync::mpsc;

use block2::RcBlock;
use computer_core::{Image, Rect, Result};
use computer_portable::calls::ANSWER_TIME;
use computer_portable::macos::coordinates::Area;
use objc2::rc::{Retained, autoreleasepool};
use objc2::runtime::AnyClass;
use objc2::{AnyThread, Message};
use objc2_core_foundation::CFData;
use objc2_core_graphics::*;
use objc2_foundation::{NSArray, NSError};
use objc2_screen_capture_kit::*;

use super::object::cg_rect;
use crate::capture::failure;
use crate::system::Shot;

/// Scaled to that area, whatever its display's density.
fn pixels(picture: &CGImage, area: Rect) -> Result<Image> {
    let (width, height) = (area.width as usize, area.height as usize);
    let mut bgrx = vec![0u8; width * height * 4];
    let format = CGImageAlphaInfo::NoneSkipFirst.0 | CGImageByteOrderInfo::Order32Little.0;
    let colours = CGColorSpace::with_name(Some(unsafe { kCGColorSpaceSRGB }));
    // SAFETY: the buffer has that size, and outlives the context.
    let canvas = unsafe {
        CGBitmapContextCreate(
            bgrx.as_mut_ptr().cast(),
            width,
            height,
            8,
            width * 4,
            colours.as_deref(),
            format,
        )
    };
    let whole = cg_rect(Area { width: width as f64, height: height as f64, ..Area::default() });
    CGContext::draw_image(
        Some(&*canvas.ok_or_else(|| failure("there is no room for it"))?),
        whole,
        Some(picture),
    );
    Ok(Image::from_bgrx(area, &bgrx))
}

/// Waits for what `start` hands to a completion handler, which runs on a queue of the system's.
fn completed<T: Message + 'static>(
    start: impl FnOnce(&RcBlock<dyn Fn(*mut T, *mut NSError)>),
) -> Result<Retained<T>> {
    let (tell, told) = mpsc::channel();
    start(&RcBlock::new(move |answer: *mut T, error: *mut NSError| {
        // SAFETY: each is null or lives through this call, and nothing changes the answer once it is given.
        let (answer, error) = unsafe { (Retained::retain(answer), error.as_ref()) };
        _ = tell.send(answer.ok_or_else(|| error.map(|error| error.localizedDescription().to_string())));
    }));
    told.recv_timeout(ANSWER_TIME).map_err(failure)?.map_err(|why| failure(why.unwrap_or_default()))
}

/// Of those windows alone, if any are given.
pub fn capture_by_kit(shots: &[Shot], only: &[u32]) -> Result<Vec<Image>> {
    autoreleasepool(|_| by_kit(shots, only))
}

fn by_kit(shots: &[Shot], only: &[u32]) -> Result<Vec<Image>> {
    AnyClass::get(c"SCScreenshotManager")
        .ok_or_else(|| failure("ScreenCaptureKit takes no still before macOS 14"))?;
    let content = completed(|done| unsafe {
        SCShareableContent::getShareableContentExcludingDesktopWindows_onScreenWindowsOnly_completionHandler(
            false, true, done,
        )
    })?;
    let take = |shot: &Shot| unsafe {
        let display = content.displays().iter().find(|own| own.displayID() == shot.display);
        let display = display.ok_or_else(|| failure("its display has gone"))?;
        let windows: Vec<_> = content.windows().iter().filter(|own| only.contains(&own.windowID())).collect();
        let (filter, listed) = (SCContentFilter::alloc(), NSArray::from_retained_slice(&windows));
        let filter = match (only, &windows[..]) {
            ([], _) => SCContentFilter::initWithDisplay_excludingWindows(filter, &display, &listed),
            (_, []) => return Err(failure("the window is not offered")),
            _ => SCContentFilter::initWithDisplay_includingWindows(filter, &display, &listed),
        };
        let settings = SCStreamConfiguration::new();
        settings.setSourceRect(cg_rect(shot.within));
        settings.setWidth(shot.area.width as usize);
        settings.setHeight(shot.area.height as usize);
        settings.setShowsCursor(false);
        let picture = completed(|done| {
            SCScreenshotManager::captureImageWithFilter_configuration_completionHandler(
                &filter,
                &settings,
                Some(done),
            )
        })?;
        pixels(&picture, shot.area)
    };
    shots.iter().map(take).collect()
}

pub fn capture_by_program(shot: &Shot) -> Result<Image> {
    let folder = tempfile::tempdir().map_err(failure)?;
    let (file, Area { x, y, width, height }) = (folder.path().join("screen.png"), shot.place);
    let mut command = Command::new("/usr/sbin/screencapture");
    command.args(["-x", "-t", "png", &format!("-R{x},{y},{width},{height}")]).arg(&file);
    let said = command.stdin(Stdio::null()).output().map_err(failure)?.stderr;
    let png = std::fs::read(&file).map_err(|_| failure(String::from_utf8_lossy(&said).trim()))?;
    let source = CGDataProvider::with_cf_data(Some(&CFData::from_bytes(&png)));
    let intent = CGColorRenderingIntent::RenderingIntentDefault;
    let picture =
        unsafe { CGImage::with_png_data_provider(source.as_deref(), std::ptr::null(), true, intent) };
    pixels(&*picture.ok_or_else(|| failure("it gave no picture"))?, shot.area)
}
