//! A Wayland client does not know where it is. Its tree counts from a corner of its own choosing.

use computer_core::{Node, Rect, Result, Role};

use super::facts::Kind;
use super::{Head, Reader};
use crate::bus::Toolkit;

/// The border that a toolkit may leave out of its frame, in pixels.
const BORDER: i32 = 4;

/// Moves a tree into its window. If no part of it is seen to be the window, nothing in it has a place.
pub fn place(root: &mut Node, window: Rect) {
    let frame = root.bounds.unwrap_or_default();
    let own = root.children.iter().filter(|child| !child.popup).filter_map(|child| child.bounds);
    let parts = Rect::around(&own.collect::<Vec<_>>());
    let (scale, content) = fit(frame, parts, window).unwrap_or_else(|| {
        root.children.iter_mut().for_each(|child| child.walk(&mut |node| node.unplaced = true));
        (1.0, frame)
    });
    let (x, y) = (window.x - content.x, window.y - content.y);
    root.walk(&mut |node| node.bounds = node.bounds.map(|bounds| bounds.scaled(scale).moved(x, y)));
}

/// The factor from the toolkit's pixels to ours, and where the window lies among the scaled bounds.
fn fit(frame: Rect, parts: Rect, window: Rect) -> Option<(f64, Rect)> {
    let centred = |own: Rect| {
        let (wider, taller) = (window.width - own.width, window.height - own.height);
        (wider.abs() <= BORDER && taller.abs() <= BORDER).then(|| own.moved(-wider / 2, -taller / 2))
    };
    // With a shadow around them, the parts begin with a title bar as wide as the window.
    let has_shadow = parts.x > frame.x && parts.y > frame.y;
    let is_titled =
        has_shadow && (parts.width - window.width).abs() <= 1 && parts.height <= window.height + 1;
    // A tile shows the corner of a window that is too large for it.
    let is_cut = (parts.x, parts.y) == (frame.x, frame.y)
        && frame.width >= window.width
        && frame.height >= window.height;
    let scaled = (5..=16).flat_map(|quarters| [f64::from(quarters) / 4.0, 4.0 / f64::from(quarters)]);
    (centred(frame).or(is_titled.then_some(parts)).map(|content| (1.0, content)))
        .or_else(|| scaled.into_iter().find_map(|scale| Some((scale, centred(frame.scaled(scale))?))))
        .or(is_cut.then_some((1.0, frame)))
}

/// A compositor moves a pop-up that would leave its monitor, and not every toolkit takes note.
pub fn doubt_popups(root: &mut Node, monitors: &[Rect]) {
    root.walk(&mut |node| {
        let fits = |own: Rect| monitors.iter().any(|monitor| monitor.encloses(own));
        node.unplaced |= node.popup && !node.closed && !node.bounds.is_some_and(fits);
    });
}

impl Reader<'_> {
    /// GTK 3 counts a menu's place from the corner of some widget, and does not say which.
    pub(super) fn misplaces_menus(&self) -> bool {
        self.is_native && matches!(self.toolkit, Toolkit::Gtk3 | Toolkit::LibreOffice)
    }

    /// Whether a menu or a list that shows is a window of its own, and no part of another.
    pub(super) async fn is_native_popup(&self, head: &Head) -> Result<bool> {
        if !self.is_native || head.extents.is_none_or(|own| own.area() <= 1) {
            return Ok(false);
        }
        if head.facts.kind == Kind::WINDOW {
            return Ok(true);
        }
        match self.bus.parent(&head.object).await? {
            // To GTK 3, the items of another window's menu bar are menus too.
            Some(parent) if head.facts.kind.role() == Role::Menu => {
                Ok(self.head(parent).await?.facts.kind.role() != Role::Menubar)
            }
            parent => Ok(parent.is_none_or(|parent| parent == head.object.application())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOW: Rect = Rect::new(1200, 100, 400, 300);

    /// Where a part that lies at `part` in such a frame ends up.
    fn placed(frame: Rect, part: Rect) -> Option<Rect> {
        let children = vec![Node { bounds: Some(part), ..Node::default() }];
        let mut root = Node { bounds: Some(frame), children, ..Node::default() };
        place(&mut root, WINDOW);
        root.children[0].bounds.filter(|_| !root.children[0].unplaced)
    }

    #[test]
    fn a_false_origin_a_shadow_and_a_scale_are_each_taken_out() {
        assert_eq!(placed(Rect::new(1000, 0, 400, 300), Rect::new(1000, 0, 400, 300)), Some(WINDOW));
        assert_eq!(placed(Rect::new(0, 0, 452, 352), Rect::new(26, 23, 400, 300)), Some(WINDOW));
        assert_eq!(placed(Rect::new(0, 0, 800, 600), Rect::new(0, 0, 800, 600)), Some(WINDOW));
    }

    #[test]
    fn what_fits_in_no_way_has_no_place() {
        assert_eq!(placed(Rect::new(0, 0, 452, 352), Rect::new(40, 60, 370, 250)), None);
        assert_eq!(placed(Rect::new(0, 0, 350, 120), Rect::new(0, 0, 350, 120)), None);
    }
}
