//! What the last read of each window learnt, and how much of that still holds.
//!
//! Toolkits leave many changes unannounced, so an element needs two witnesses: no event has named it, and
//! it lies wholly in sight where nothing has been drawn since.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use computer_core::{Address, Key, Node, Rect, State, Window};
use parking_lot::Mutex;

use super::{Context, Head};
use crate::bus::Object;

/// After events about this many objects, a fresh read is cheaper than keeping count.
const MOST_ANNOUNCED: usize = 4096;
/// An element may draw this far outside its bounds, in pixels.
const FRINGE: i32 = 2;

/// All that the application was asked about one object.
pub(super) struct Reflection {
    pub head: Head,
    pub context: Context,
    /// With a table's rows, and without other children.
    pub node: Node,
    /// Hidden ones too. `None` if it is not entered.
    pub children: Option<Vec<Head>>,
    /// A spreadsheet's cells in view, empty ones too.
    pub cells: Vec<(Address, Node)>,
}

pub(super) type Reflections = HashMap<Key, Arc<Reflection>>;

struct Mirror {
    window: Window,
    tree: Node,
    reflections: Reflections,
}

struct Slot {
    frame: Object,
    /// Of the latest read to begin. An earlier one knows nothing of the changes that this one took.
    ticket: Arc<()>,
    announced: HashSet<Key>,
    mirror: Option<Mirror>,
}

/// By window.
#[derive(Default)]
pub struct Mirrors(Mutex<HashMap<Key, Slot>>);

/// What a read may take from the one before it.
#[derive(Default)]
pub(super) struct Memory {
    ticket: Arc<()>,
    reflections: Reflections,
    /// The objects of which nothing has changed, down to their last descendant.
    untouched: HashSet<Key>,
    pub repainted: Vec<Rect>,
}

impl Mirrors {
    pub fn announce(&self, object: &Object) {
        self.0.lock().retain(|_, slot| {
            if slot.frame.bus_name() == object.bus_name() {
                slot.announced.insert(object.key());
            }
            slot.announced.len() <= MOST_ANNOUNCED
        });
    }

    pub fn retain(&self, is_open: impl Fn(&Key) -> bool) {
        self.0.lock().retain(|window, _| is_open(window));
    }

    /// Starts noting changes afresh. With `repainted` unknown, nothing is remembered.
    pub(super) fn begin(&self, window: &Window, frame: &Object, repainted: Option<Vec<Rect>>) -> Memory {
        let mut memory = Memory::default();
        let (ticket, announced) = (memory.ticket.clone(), HashSet::new());
        let slot = Slot { frame: frame.clone(), ticket, announced, mirror: None };
        if let Some(earlier) = self.0.lock().insert(window.key.clone(), slot)
            && let (Some(mirror), Some(repainted)) = (earlier.mirror, repainted)
            && (&earlier.frame, mirror.window.bounds, mirror.window.active)
                == (frame, window.bounds, window.active)
        {
            memory.repainted = repainted.into_iter().map(|part| part.grown(FRINGE)).collect();
            memory.reflections = mirror.reflections;
            memory.vouch_for(&mirror.tree, window.bounds, &earlier.announced);
            memory.untouched.remove(&mirror.tree.key);
        }
        memory
    }

    pub(super) fn keep(&self, memory: &Memory, window: &Window, tree: &Node, reflections: Reflections) {
        let mut slots = self.0.lock();
        if let Some(slot) =
            slots.get_mut(&window.key).filter(|slot| Arc::ptr_eq(&slot.ticket, &memory.ticket))
        {
            slot.mirror = Some(Mirror { window: window.clone(), tree: tree.clone(), reflections });
        }
    }
}

impl Memory {
    /// Notes what is untouched at and below a node of which only the part within `sight` shows.
    fn vouch_for(&mut self, node: &Node, sight: Rect, announced: &HashSet<Key>) -> bool {
        let shown = node.bounds.and_then(|bounds| bounds.intersection(sight));
        let inner = if node.scrolls { shown.unwrap_or_default() } else { sight };
        let touched = node.children.iter().filter(|child| !self.vouch_for(child, inner, announced)).count();
        let shows_all = shown == node.bounds && node.unread.total() == 0 && !node.is(State::Multiline);
        let is_still = |own: Rect| self.repainted.iter().all(|part| part.intersection(own).is_none());
        let is_untouched =
            touched == 0 && shows_all && shown.is_some_and(is_still) && !announced.contains(node.handle());
        self.untouched.extend(is_untouched.then(|| node.key.clone()));
        is_untouched
    }

    /// Whether so much is known that asking for the rest costs less than a bulk read.
    pub fn knows_most(&self) -> bool {
        self.untouched.len() * 5 > self.reflections.len() * 4
    }

    /// What was learnt of an object that is still as it was on the outside.
    pub fn earlier(&self, head: &Head, context: Context) -> Option<&Arc<Reflection>> {
        let earlier = self.reflections.get(&head.object.key())?;
        (earlier.head.looks_like(head) && earlier.context == context).then_some(earlier)
    }

    pub fn unchanged(&self, head: &Head, context: Context) -> Option<Arc<Reflection>> {
        self.earlier(head, context).filter(|_| self.is_untouched(&head.object)).cloned()
    }

    pub fn is_untouched(&self, object: &Object) -> bool {
        self.untouched.contains(&object.key())
    }
}

#[cfg(test)]
mod tests {
    use computer_core::Role;

    use super::*;

    fn node(name: &str, y: i32, height: i32, children: Vec<Node>) -> Node {
        let bounds = Some(Rect::new(0, y, 100, height));
        Node { bounds, children, ..Node::new(Object::new(":1", name).key(), Role::Generic, "") }
    }

    /// A window with a label above a pane, which shows the first of its two rows.
    fn mirrored() -> (Mirrors, Window, Object, Node) {
        let rows = vec![node("/shown", 50, 40, vec![]), node("/away", 90, 40, vec![])];
        let pane = Node { scrolls: true, ..node("/pane", 50, 40, rows) };
        let tree =
            node("/frame", 0, 200, vec![node("/box", 0, 40, vec![node("/label", 0, 20, vec![])]), pane]);
        let window = Window { bounds: Rect::new(0, 0, 100, 200), ..Window::default() };
        let (mirrors, frame) = (Mirrors::default(), Object::new(":1", "/frame"));
        mirrors.keep(&mirrors.begin(&window, &frame, None), &window, &tree, Reflections::new());
        (mirrors, window, frame, tree)
    }

    fn untouched(memory: Memory) -> Vec<String> {
        let mut names: Vec<_> = memory.untouched.iter().map(|key| key.replace(":1/", "")).collect();
        names.sort();
        names
    }

    #[test]
    fn only_what_is_in_sight_and_still_is_remembered() {
        let after = |change: &dyn Fn(&Mirrors), repainted| {
            let (mirrors, window, frame, _) = mirrored();
            change(&mirrors);
            untouched(mirrors.begin(&window, &frame, repainted))
        };
        assert_eq!(after(&|_| {}, Some(vec![])), ["box", "label", "shown"]);
        assert_eq!(after(&|_| {}, Some(vec![Rect::new(5, 30, 1, 1)])), ["label", "shown"]);
        assert_eq!(after(&|mirrors| mirrors.announce(&Object::new(":1", "/label")), Some(vec![])), ["shown"]);
        assert!(after(&|_| {}, None).is_empty());
    }

    #[test]
    fn a_read_that_was_overtaken_is_not_kept() {
        let (mirrors, window, frame, tree) = mirrored();
        let slow = mirrors.begin(&window, &frame, Some(vec![]));
        mirrors.begin(&window, &frame, Some(vec![]));
        mirrors.keep(&slow, &window, &tree, Reflections::new());
        assert!(untouched(mirrors.begin(&window, &frame, Some(vec![]))).is_empty());
    }
}
