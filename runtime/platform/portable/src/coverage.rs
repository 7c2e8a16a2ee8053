//! Marking what a tree leaves out.

use computer_core::{Node, Rect, Role, Unread};

/// A canvas takes up more than one such part of its window.
const CANVAS_SHARE: i64 = 10;

/// Neither system says which parts are only drawn. They are large, and nothing else lies in them.
pub fn mark_canvases(root: &mut Node) {
    let is_bare = |node: &Node| {
        matches!(node.role, Role::Generic | Role::Group)
            && node.children.is_empty()
            && node.unread.total() == 0
    };
    let (least, mut taken) = (root.bounds.map_or(0, Rect::area) / CANVAS_SHARE, vec![]);
    root.walk(&mut |node| {
        if node.children.is_empty() && !is_bare(node) && node.role != Role::Scrollbar {
            taken.extend(node.bounds.map(Rect::centre));
        }
    });
    for child in &mut root.children {
        child.walk(&mut |node| {
            let is_free = |own: &Rect| own.area() > least && !taken.iter().any(|&point| own.contains(point));
            if let Some(own) = node.bounds.filter(|own| is_bare(node) && is_free(own)) {
                node.drawn = true;
                taken.push(own.centre());
            }
        });
    }
}

/// Adds a line that says why a part of the window is missing. Anything may lie in that part.
pub fn note_missing(root: &mut Node, why: &str) {
    root.unread = Unread { below: root.unread.below + 1, ..root.unread };
    let note = Node::new(format!("{}#missing", root.key), Role::Group, why);
    root.children.push(Node { bounds: root.bounds.map(|own| Rect { width: 1, height: 1, ..own }), ..note });
}
