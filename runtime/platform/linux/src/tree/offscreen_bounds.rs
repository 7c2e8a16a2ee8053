//! GTK gives no place for what is scrolled away. Its order among its siblings tells which way it lies.

use computer_core::{Node, Rect};

/// Gives each child without a place one outside the pane. `content` is the parent's own, which may tell
/// how far the content reaches on each side.
pub fn estimate_places(children: &mut [Node], content: Rect, pane: Rect) {
    let placed: Vec<_> =
        children.iter().enumerate().filter_map(|(at, child)| Some((at, child.bounds?))).collect();
    let (Some(&(first, head)), Some(&(last, tail))) = (placed.first(), placed.last()) else {
        let y = if content.bottom() > pane.bottom() { pane.bottom() } else { pane.y - 1 };
        return children.iter_mut().for_each(|child| put(child, Rect { y, height: 1, ..content }));
    };
    let sideways = content.y >= pane.y && content.bottom() <= pane.bottom() && content.width > pane.width;
    // A grid lists its children backwards.
    let backwards =
        if first == last { content.y >= pane.y && first > 0 } else { (tail.y, tail.x) < (head.y, head.x) };
    let step = ((tail.y - head.y).abs() / (last - first).max(1) as i32).max(head.height.min(40));
    for (at, child) in children.iter_mut().enumerate().filter(|(_, child)| child.bounds.is_none()) {
        let (is_early, away) =
            if at < first { (true, first - at) } else { (false, at.saturating_sub(last).max(1)) };
        let distance = step * away as i32;
        let place = match (sideways, is_early != backwards) {
            (false, true) => Rect::new(pane.x, pane.y - distance, pane.width, step),
            (false, false) => Rect::new(pane.x, pane.bottom() + distance - step, pane.width, step),
            (true, true) => Rect::new(pane.x - distance, pane.y, step, pane.height),
            (true, false) => Rect::new(pane.right() + distance - step, pane.y, step, pane.height),
        };
        put(child, place);
    }
}

fn put(node: &mut Node, place: Rect) {
    node.walk(&mut |part| part.bounds = Some(place));
}

#[cfg(test)]
mod tests {
    use super::*;

    const PANE: Rect = Rect::new(0, 0, 100, 40);

    fn tops(known: [Option<i32>; 4]) -> Vec<i32> {
        let mut nodes =
            known.map(|y| Node { bounds: y.map(|y| Rect::new(0, y, 100, 20)), ..Node::default() });
        estimate_places(&mut nodes, Rect::new(0, -20, 100, 80), PANE);
        nodes.iter().filter_map(|node| node.bounds).map(|bounds| bounds.y).collect()
    }

    #[test]
    fn children_continue_the_order_of_their_siblings() {
        assert_eq!(tops([None, Some(0), Some(20), None]), [-20, 0, 20, 40]);
        assert_eq!(tops([None, Some(20), Some(0), None]), [40, 20, 0, -20]);
    }
}
