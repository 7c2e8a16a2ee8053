//! Pixels, through ScreenCaptureKit from macOS 14 on, and otherwise through the program `screencapture`.
//!
//! A window is taken as a part of its display from which all else is left out. Taken alone, it would be
//! scaled to make room for its sheets.

use std::process::{Command, Stdio};
use std::sync::mpsc;

use block2::RcBlock;
use computer_core::{Code, Error, Image, Rect, Result, Window, WindowImage};
use computer_portable::calls::{ANSWER_TIME, ask};
use computer_portable::macos::coordinates::Area;
use computer_portable::macos::stack::number;
use objc2::rc::{Retained, autoreleasepool};
use objc2::runtime::AnyClass;
use objc2::{AnyThread, Message};
use objc2_core_foundation::CFData;
use objc2_core_graphics::*;
use objc2_foundation::{NSArray, NSError};
use objc2_screen_capture_kit::*;

use crate::displays::Displays;
use crate::permissions::Permission;
use crate::value::cg_rect;
use crate::{MacOs, appkit};

pub const KIT: &str = "ScreenCaptureKit";
const PROGRAM: &str = "screencapture";

fn failure(why: impl std::fmt::Display) -> Error {
    Code::RuntimeUnavailable.because(format!("the capture failed: {why}"))
}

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

/// The part of an area that one display shows.
struct Shot {
    display: u32,
    /// In points: on the screen, and within the display.
    place: Area,
    within: Area,
    area: Rect,
}

fn shots(area: Rect) -> Result<Vec<Shot>> {
    let Displays { all, scale } = Displays::read()?;
    let shot = |(display, whole): (u32, Area)| {
        // The system takes only whole points.
        let place = scale.area(area.intersection(scale.rect(whole))?).whole();
        Some(Shot {
            display,
            place,
            within: Area { x: place.x - whole.x, y: place.y - whole.y, ..place },
            area: scale.rect(place),
        })
    };
    Ok(all.into_iter().filter_map(shot).collect())
}

/// Of those windows alone, if any are given.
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

fn by_program(shot: &Shot) -> Result<Image> {
    let folder = tempfile::tempdir().map_err(failure)?;
    let (file, Area { x, y, width, height }) = (folder.path().join("screen.png"), shot.place);
    let mut command = Command::new(format!("/usr/sbin/{PROGRAM}"));
    command.args(["-x", "-t", "png", &format!("-R{x},{y},{width},{height}")]).arg(&file);
    let said = command.stdin(Stdio::null()).output().map_err(failure)?.stderr;
    let png = std::fs::read(&file).map_err(|_| failure(String::from_utf8_lossy(&said).trim()))?;
    let source = CGDataProvider::with_cf_data(Some(&CFData::from_bytes(&png)));
    let intent = CGColorRenderingIntent::RenderingIntentDefault;
    let picture =
        unsafe { CGImage::with_png_data_provider(source.as_deref(), std::ptr::null(), true, intent) };
    pixels(&*picture.ok_or_else(|| failure("it gave no picture"))?, shot.area)
}

/// With the back end that took it. The program cannot leave windows out.
async fn take(area: Rect, only: Vec<u32>) -> Result<(Image, &'static str)> {
    appkit::up_to_date(drop)?;
    let shots = shots(area)?;
    ask(move || {
        let (parts, backend) = match autoreleasepool(|_| by_kit(&shots, &only)) {
            Ok(parts) => (parts, KIT),
            // Without the permission, the program succeeds with a picture of the wallpaper.
            Err(_) => (
                Permission::ScreenRecording.check().and_then(|()| shots.iter().map(by_program).collect())?,
                PROGRAM,
            ),
        };
        let mut image = Image::blank(area);
        parts.iter().for_each(|part| image.paste(part, area));
        Ok((image, backend))
    })
    .await
}

/// Takes a small picture, and returns the back end that did.
pub async fn probe() -> Result<&'static str> {
    Ok(take(Rect::new(0, 0, 16, 16), vec![]).await?.1)
}

pub async fn screen(area: Rect) -> Result<Image> {
    Ok(take(area, vec![]).await?.0)
}

impl MacOs {
    pub(crate) async fn window_image(&self, window: &Window) -> Result<WindowImage> {
        let (before, monitors) = (self.stack().await?, Displays::read()?.monitors());
        let (bounds, popups) = (window.bounds, before.popups(window));
        let area = popups.iter().fold(bounds, |all, popup| all.union(popup.bounds));
        let own = popups.iter().map(|popup| popup.number).chain([number(&window.key)]).collect();
        let (seen, backend) = take(area, own).await?;

        let mut image = Image::blank(area);
        popups.iter().map(|popup| popup.bounds).chain([bounds]).for_each(|part| image.paste(&seen, part));
        let mut covers = vec![];
        if backend == PROGRAM {
            // A window may have opened or closed while the picture was taken.
            covers = [before, self.stack().await?].map(|stack| stack.covers(&window.key, &monitors)).concat();
            covers.retain(|cover| cover.intersection(area).is_some());
            covers.iter().for_each(|&cover| image.erase(cover));
        }
        let covered = !covers.is_empty() || !bounds.lies_on(&monitors);
        Ok(WindowImage { image: image.moved(-bounds.x, -bounds.y), covered })
    }
}
