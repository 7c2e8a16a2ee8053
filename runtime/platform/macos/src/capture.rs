//! Pixels, through ScreenCaptureKit from macOS 14 on, and otherwise through the program `screencapture`.
//!
//! A window is taken as a part of its display from which all else is left out. Taken alone, it would be
//! scaled to make room for its sheets.

use std::fs::File;

use computer_core::{Code, Error, Image, Rect, Result, Window, WindowImage};
use computer_portable::calls::ask;
use computer_portable::macos::coordinates::Area;
use computer_portable::macos::stack::number;

use crate::MacOs;
use crate::displays::Displays;
use crate::input::lock_file;
use crate::system::{self, Display, Permission, Shot};

pub const KIT: &str = "ScreenCaptureKit";
const PROGRAM: &str = "screencapture";

pub fn failure(why: impl std::fmt::Display) -> Error {
    Code::RuntimeUnavailable.because(format!("the capture failed: {why}"))
}

fn shots(area: Rect) -> Result<Vec<Shot>> {
    let Displays { all, scale } = Displays::read()?;
    let shot = |Display { id: display, area: whole, .. }| {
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

/// With the back end that took it. The program cannot leave windows out.
async fn take(area: Rect, only: Vec<u32>) -> Result<(Image, &'static str)> {
    system::catch_up()?;
    let shots = shots(area)?;
    ask(move || {
        // Two captures at once wedge ScreenCaptureKit, also from two runtimes.
        let turn = File::create(lock_file("capture")).map_err(failure)?;
        turn.lock().map_err(failure)?;
        let (parts, backend) = match system::capture_by_kit(&shots, &only) {
            Ok(parts) => (parts, KIT),
            // Without the permission, the program succeeds with a picture of the wallpaper.
            Err(_) => (
                Permission::ScreenRecording
                    .check()
                    .and_then(|()| shots.iter().map(system::capture_by_program).collect())?,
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
