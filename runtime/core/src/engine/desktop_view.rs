//! The desktop as a scope: its monitors, and what lies on it beside the windows.

use super::Engine;
use super::scope::DESKTOP;
use crate::wire::{Element, Omitted, Scope, View};
use crate::{Reach, Rect, Result};

impl Engine {
    /// With no elements, which is all that an action on the whole screen compares.
    pub(super) async fn desktop_view(&self) -> Result<View> {
        let monitors = self.platform.monitors().await?;
        let screen = Rect::around(&monitors);
        let place = |at: &Rect| format!("{},{},{},{}", at.x - screen.x, at.y - screen.y, at.width, at.height);
        let scope = Scope {
            reference: DESKTOP.into(),
            title: String::new(),
            states: Default::default(),
            attributes: [("monitors", monitors.iter().map(place).collect::<Vec<_>>().join(" "))].into(),
            bounds: screen,
        };
        let empty = Some("it has no tree of its own; list the windows and observe one".into());
        Ok(View { scope, elements: vec![], omitted: Omitted::default(), whole: true, empty })
    }

    pub(super) async fn observe_desktop(&self) -> Result<View> {
        let mut view = self.desktop_view().await?;
        let mut parts = self.platform.desktop_parts().await;
        parts.retain(|part| self.allows(part));
        self.desktop_parts.lock().clone_from(&parts);
        self.windows().await?;
        for part in &parts {
            // One that is frozen, or has just gone, must not hide the others.
            let snapshot = self.snapshot(part, Reach::SCREEN).await.unwrap_or_else(|_| self.frame(part));
            let inner =
                self.view(&snapshot).elements.into_iter().map(|own| Element { depth: own.depth + 1, ..own });
            view.elements.extend([self.export(&snapshot, 0)].into_iter().chain(inner));
        }
        // Actions compare the desktop without these.
        (view.whole, view.empty) = (parts.is_empty(), view.empty.filter(|_| parts.is_empty()));
        Ok(view)
    }
}
