//! Pictures of a window or of the screen, and where things lie in them.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;

use super::Engine;
use super::guard::cannot_be_kept;
use super::scope::DESKTOP;
use crate::tree::snapshot::Snapshot;
use crate::wire::{Element, Layout, LayoutOf, Picture, Within};
use crate::{Code, Error, Image, Layer, Reach, Rect, Result, Window, WindowImage};

impl Engine {
    pub(super) async fn capture(&self, within: Within) -> Result<Picture> {
        let (scope, image, covered, denied) = if within.as_deref() == Some(DESKTOP) {
            let scope = self.desktop_view().await?.scope;
            let (image, denied) = self.screen_image(scope.bounds).await?;
            (scope, image, false, denied)
        } else {
            let window = self.resolve(within.as_deref()).await?.window;
            let WindowImage { image, covered } = self.window_image(&window).await?;
            (self.describe(&window), image, covered, false)
        };
        Ok(Picture { scope, area: image.area, png: BASE64_STANDARD.encode(image.png()), covered, denied })
    }

    /// A picture of one window, or else of the whole screen.
    pub async fn screenshot(&self, within: Option<&str>) -> Result<Image> {
        Ok(match within.filter(|&within| within != DESKTOP) {
            Some(_) => self.window_image(&self.resolve(within).await?.window).await?.image,
            None => self.screen_image(Rect::around(&self.platform.monitors().await?)).await?.0,
        })
    }

    pub(super) async fn window_image(&self, window: &Window) -> Result<WindowImage> {
        if window.minimized {
            let error = Code::NotActionable.because(format!("{} is minimized", self.mention(window)));
            return Err(error.next("restore it first"));
        }
        self.platform.capture_window(window).await
    }

    /// In pixels of the desktop, and whether what the policy denies has been blanked in it.
    pub(super) async fn screen_image(&self, screen: Rect) -> Result<(Image, bool)> {
        let before = self.guarded_layers().await?;
        let mut image = self.platform.capture(screen).await?;
        let mut denied = false;
        // A window may have moved, opened or closed while the picture was taken.
        for layers in [before, self.guarded_layers().await?] {
            let Some(first) = layers.iter().position(|(_, is_allowed)| !is_allowed) else { continue };
            let seen = image.clone();
            for (layer, is_allowed) in &layers[first..] {
                if *is_allowed { image.paste(&seen, layer.opaque) } else { image.erase(layer.area) }
            }
            denied |= image != seen;
        }
        Ok((image.moved(-screen.x, -screen.y), denied))
    }

    /// From back to front, each with whether it may be seen. Where only some applications are allowed, what
    /// belongs to none may not. Elsewhere it is left out, since it may be transparent.
    async fn guarded_layers(&self) -> Result<Vec<(Layer, bool)>> {
        let policy = self.policy();
        if !policy.limits_apps() {
            return Ok(vec![]);
        }
        let unkept =
            |error: Error| if error.code == Code::Unsupported { cannot_be_kept(&error) } else { error };
        let (layers, allowed) = (self.platform.layers().await.map_err(unkept)?, self.windows().await?);
        let judged = layers.into_iter().filter_map(|layer| {
            let is_allowed = allowed.iter().any(|window| Some(&window.key) == layer.owner.as_ref());
            (layer.owner.is_some() || !policy.allow_apps.is_empty()).then_some((layer, is_allowed))
        });
        Ok(judged.collect())
    }

    pub(super) async fn layout(&self, request: LayoutOf) -> Result<Layout> {
        if request.within.as_deref() == Some(DESKTOP) {
            return self.desktop_layout(request.elements).await;
        }
        let resolved = self.resolve(request.within.as_deref()).await?;
        let mut layout = Layout::of(self.describe(&resolved.window));
        if request.elements || resolved.element.is_some() {
            let mut snapshot = self.snapshot(&resolved.window, Reach::SCREEN).await?;
            let (root, bounds) = (self.root(&resolved, &mut snapshot).await?, resolved.window.bounds);
            let part = snapshot.items[root].derived.visible.filter(|_| root != 0);
            layout.part = part.map(|part| part.moved(-bounds.x, -bounds.y));
            layout.elements = self.visible_elements(&snapshot, bounds).collect();
            layout.opaque.extend(snapshot.is_blank().then_some(bounds.moved(-bounds.x, -bounds.y)));
        }
        Ok(layout)
    }

    async fn desktop_layout(&self, with_elements: bool) -> Result<Layout> {
        let mut layout = Layout::of(self.desktop_view().await?.scope);
        let (screen, mut in_front) = (layout.scope.bounds, Vec::<Rect>::new());
        let is_shown = |window: &&Window| !window.minimized && window.no_place.is_none();
        for window in self.windows().await?.iter().rev().filter(is_shown) {
            let bounds = window.bounds.moved(-screen.x, -screen.y);
            let is_hidden = |own: Rect| in_front.iter().any(|cover| cover.encloses(own));
            if is_hidden(bounds) {
                continue;
            }
            layout.windows.push(Element { bounds: Some(bounds), ..self.export(&self.frame(window), 0) });
            if with_elements && let Ok(snapshot) = self.snapshot(window, Reach::SCREEN).await {
                let elements = self.visible_elements(&snapshot, screen);
                layout.elements.extend(elements.filter(|element| !element.bounds.is_some_and(is_hidden)));
            }
            in_front.push(bounds);
        }
        Ok(layout)
    }

    /// Each with the part of it that shows, counted from the corner of `origin`.
    fn visible_elements(&self, snapshot: &Snapshot, origin: Rect) -> impl Iterator<Item = Element> {
        snapshot.descendants(0).filter_map(move |at| {
            let item = &snapshot.items[at];
            let visible =
                item.derived.visible.filter(|_| !item.closed && !item.derived.folded && !item.unplaced)?;
            Some(Element { bounds: Some(visible.moved(-origin.x, -origin.y)), ..self.export(snapshot, at) })
        })
    }
}
