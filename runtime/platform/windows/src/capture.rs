//! Pixels: the screen's, and for a window that is covered, those that it draws on request.

use computer_core::{Code, Image, Rect, Result, Window, WindowImage};
use computer_portable::windows::stack::{Frame, Stack, handle};
use windows::Win32::Graphics::Gdi::*;
use windows::Win32::Storage::Xps::{PRINT_WINDOW_FLAGS, PrintWindow};
use windows::Win32::UI::HiDpi::GetDpiForWindow;
use windows::Win32::UI::WindowsAndMessaging::{
    IsHungAppWindow, PW_RENDERFULLCONTENT, USER_DEFAULT_SCREEN_DPI,
};
use windows_core::{Owned, Result as Reply};

use crate::windows::{hwnd, monitors, outer_bounds, scale, stack};
use crate::{compositor, failed};

/// What `draw` puts on a canvas of that size. It is given the canvas and the screen.
fn drawn(area: Rect, draw: impl FnOnce(HDC, HDC) -> Reply<()>) -> Reply<Image> {
    let header = BITMAPINFOHEADER {
        biSize: size_of::<BITMAPINFOHEADER>() as u32,
        biWidth: area.width,
        // Below zero, rows run from the top.
        biHeight: -area.height,
        biPlanes: 1,
        biBitCount: 32,
        ..Default::default()
    };
    let (info, mut bits) = (BITMAPINFO { bmiHeader: header, ..Default::default() }, std::ptr::null_mut());
    unsafe {
        let bitmap = Owned::new(CreateDIBSection(None, &info, DIB_RGB_COLORS, &mut bits, None, 0)?);
        let screen = GetDC(None);
        let canvas = CreateCompatibleDC(Some(screen));
        let blank = SelectObject(canvas, (*bitmap).into());
        let done = draw(canvas, screen);
        _ = GdiFlush();
        SelectObject(canvas, blank);
        _ = DeleteDC(canvas);
        ReleaseDC(None, screen);
        // SAFETY: the bitmap has four bytes a pixel, and lives to the end of this block.
        done.map(|()| {
            Image::from_bgrx(area, std::slice::from_raw_parts(bits.cast(), area.area() as usize * 4))
        })
    }
}

/// Blank where there is no monitor.
pub fn screen(area: Rect) -> Result<Image> {
    let Rect { x, y, width, height } = area;
    let copy = |canvas, screen| unsafe {
        BitBlt(canvas, 0, 0, width, height, Some(screen), x, y, SRCCOPY | CAPTUREBLT)
    };
    let (seen, mut image) = (drawn(area, copy).map_err(failed("capturing the screen"))?, Image::blank(area));
    monitors()?.into_iter().for_each(|monitor| image.paste(&seen, monitor));
    Ok(image)
}

/// `None` for a window that draws nothing so, or that Windows scales and that would draw at its own size.
fn printed(frame: &Frame) -> Option<Image> {
    let window = hwnd(frame.handle);
    let own_scale = f64::from(unsafe { GetDpiForWindow(window) }) / f64::from(USER_DEFAULT_SCREEN_DPI);
    if own_scale != scale(window) || unsafe { IsHungAppWindow(window) }.as_bool() {
        return None;
    }
    let print =
        |canvas, _| unsafe { PrintWindow(window, canvas, PRINT_WINDOW_FLAGS(PW_RENDERFULLCONTENT)) }.ok();
    let image = drawn(outer_bounds(window)?, print).ok()?.into_part(frame.bounds);
    // The frame is drawn by Windows even where the content is not.
    let Rect { x, y, width, height } = frame.bounds;
    let middle = Rect::new(x + width / 8, y + height / 4, width * 3 / 4, height / 2);
    image.part(middle).rgb.iter().any(|&byte| byte != 0).then_some(image)
}

fn own_pixels(frame: &Frame, before: &Stack) -> Result<WindowImage> {
    let mut image = screen(frame.bounds)?;
    // A window may have opened or closed while the picture was taken.
    let covers = [before.covers(frame.handle), stack()?.covers(frame.handle)].concat();
    let covered = !covers.is_empty() || !frame.bounds.lies_on(&monitors()?);
    let wants_its_own = covered || before.is_overlaid(frame.handle);
    if let Some(image) = wants_its_own.then(|| printed(frame).or_else(|| compositor::window(frame))).flatten()
    {
        return Ok(WindowImage { image, covered: false });
    }
    covers.into_iter().for_each(|part| image.erase(part));
    Ok(WindowImage { image, covered })
}

pub fn window(window: &Window) -> Result<WindowImage> {
    let stack = stack()?;
    let frame = stack.frames.iter().find(|frame| frame.handle == handle(&window.key));
    let WindowImage { image, covered } =
        own_pixels(frame.ok_or_else(|| Code::WindowNotFound.because("the window closed"))?, &stack)?;
    let (corner, popups) = (image.area, stack.popups(handle(&window.key)).collect::<Vec<_>>());
    let mut image = image.into_part(popups.iter().fold(corner, |all, popup| all.union(popup.bounds)));
    for popup in popups {
        image.paste(&own_pixels(popup, &stack)?.image, popup.bounds);
    }
    Ok(WindowImage { image: image.moved(-corner.x, -corner.y), covered })
}
