//! What geometry says about a tree: what is on screen, and in which order a person reads it.

use crate::{Node, Rect, Role, State};

/// Less than this of an element, in pixels, is too little to see or to hit.
const SLIVER: i32 = 4;

pub fn lay_out(root: &mut Node, window: Rect) {
    place(root, Some(window), window, false);
}

/// A document has an order of its own.
fn place(node: &mut Node, clip: Option<Rect>, pane: Rect, in_document: bool) {
    let (mut clip, mut pane) = (clip, pane);
    node.derived.pane = pane;
    node.derived.visible = (node.bounds.zip(clip).filter(|_| !node.closed)).and_then(|(bounds, clip)| {
        let part = bounds.intersection(clip)?;
        (part.height >= SLIVER.min(bounds.height) && part.width >= SLIVER.min(bounds.width)).then_some(part)
    });
    if node.scrolls {
        clip = node.derived.visible;
        pane = clip.unwrap_or(pane);
    }
    let is_box =
        matches!(node.role, Role::Generic | Role::Group | Role::Window | Role::Dialog | Role::Status);
    if is_box && !in_document {
        sort_as_read(&mut node.children);
    }
    node.children.sort_by_key(|child| child.overlay);
    let disabled = node.states & State::Disabled;
    for child in &mut node.children {
        let floats = child.bounds.filter(|_| child.popup || child.overlay || child.detached);
        child.states |= disabled;
        child.popup |= node.popup;
        child.closed |= node.closed;
        child.unplaced |= node.unplaced;
        place(child, floats.or(clip), floats.unwrap_or(pane), in_document || node.role == Role::Document);
    }
}

/// Toolkits list children as they were added, which for a GTK grid is backwards.
fn sort_as_read(nodes: &mut Vec<Node>) {
    if nodes.iter().any(|node| node.bounds.is_none() || node.role.is_entry()) {
        return;
    }
    let bounds = |node: &Node| node.bounds.unwrap_or_default();
    nodes.sort_by_key(|node| bounds(node).y);
    let (mut line, mut line_end) = (0, i32::MIN);
    let mut lined: Vec<_> = (nodes.drain(..))
        .map(|node| {
            let bounds = bounds(&node);
            if bounds.y >= line_end {
                (line, line_end) = (line + 1, i32::MAX);
            }
            line_end = line_end.min(bounds.bottom() - bounds.height / 4);
            ((node.popup, line, bounds.x), node)
        })
        .collect();
    lined.sort_by_key(|(order, _)| *order);
    nodes.extend(lined.into_iter().map(|(_, node)| node));
}
