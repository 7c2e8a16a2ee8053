//! Reading a window's tree. All of a level's calls are in flight at once, and hidden parts are never entered.

mod content;
pub mod cursor;
mod dolphin;
pub mod facts;
mod gecko;
mod gtk4;
mod java;
pub mod mirror;
pub mod native;
mod offscreen_bounds;
mod popups;
mod quirks;
pub mod raw;
mod repair;
pub mod sheet;
mod table;
pub mod terminal;
mod thunar;
pub mod unlisted;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use computer_core::{Address, Key, Node, Point, Reach, Rect, Result, Role, State, Window};
use computer_portable::{MOST_LEVELS, MOST_NODES};
use futures::FutureExt;
use futures::future::{BoxFuture, try_join_all};
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use self::facts::{Facts, Flag, Flags, Kind};
use self::mirror::{Memory, Reflection, Reflections};
use crate::bus::{ACCESSIBLE, Bus, Object, TABLE, Toolkit};
use crate::display::is_native;

/// A cached item costs about a fifth of one that is asked for, but the cache is the whole application's.
const CACHE_WORTH: usize = 5;
const MOST_ROWS_WALKED: i32 = 200;

struct Reader<'a> {
    bus: &'a Bus,
    frame: Object,
    toolkit: Toolkit,
    reach: Reach,
    /// The application's open pop-ups, as the display has them.
    popups: Vec<Rect>,
    /// No compositor tells of a native window's pop-ups, so those of the active one are always looked for.
    may_have_popups: bool,
    is_native: bool,
    is_thunar: bool,
    is_dolphin: bool,
    cache: HashMap<Object, Facts>,
    memory: Memory,
    learnt: Mutex<Reflections>,
    /// Toolkits list some objects twice, and a faulty one lists its own ancestor.
    seen: Mutex<HashSet<Object>>,
    formula_bar: Mutex<Option<Object>>,
    /// Where each open menu of a Java application has its pop-up.
    menu_places: Mutex<HashMap<Key, Rect>>,
    /// Of a sheet, if it is known that nothing lies beyond.
    last_cell: Option<Address>,
    neighbours: OnceCell<Vec<(Object, Rect)>>,
}

/// As much of an object as it takes to decide whether to enter it.
#[derive(Clone)]
struct Head {
    object: Object,
    facts: Facts,
    /// In the toolkit's coordinates.
    extents: Option<Rect>,
}

impl Head {
    fn looks_like(&self, other: &Self) -> bool {
        let (own, others) = (&self.facts, &other.facts);
        (own.kind, own.flags, &own.name, self.extents)
            == (others.kind, others.flags, &others.name, other.extents)
    }
}

/// What an object inherits from those above it.
#[derive(Clone, Copy, Default, PartialEq)]
struct Context {
    /// From the toolkit's coordinates to the screen's.
    shift: Point,
    /// The parent's kind, role and extents.
    kind: Kind,
    role: Role,
    extents: Option<Rect>,
    /// The extents of the nearest pane that scrolls.
    pane: Option<Rect>,
    /// In a closed menu or a row that is scrolled away, where nothing is laid out.
    unseen: bool,
    in_popover: bool,
    in_toolbar: bool,
    depth: usize,
}

/// `repainted` tells where the window has changed since its last read. The rest may be taken from that.
pub async fn read(
    bus: &Bus,
    frame: &Object,
    window: &Window,
    popups: &[Rect],
    reach: Reach,
    last_cell: Option<Address>,
    repainted: impl FnOnce() -> Option<Vec<Rect>>,
) -> Result<Option<Node>> {
    let (toolkit, peer) = (bus.toolkit(frame).await?, bus.peer(frame.bus_name()));
    if toolkit == Toolkit::Other && !peer.is_awake.load(Ordering::Relaxed) {
        quirks::wake(bus, frame).await?;
        peer.is_awake.store(true, Ordering::Relaxed);
    }
    if matches!(toolkit, Toolkit::Gtk3 | Toolkit::LibreOffice) {
        bus.connect_directly(frame).await;
    }
    let is_native = is_native(window);
    // Java draws its menus inside the window.
    let hides_popups = window.active && (is_native || toolkit == Toolkit::Java);
    let mut reader = Reader {
        bus,
        frame: frame.clone(),
        toolkit,
        reach,
        last_cell,
        popups: vec![],
        may_have_popups: !popups.is_empty() || hides_popups,
        is_native,
        is_thunar: window.app.eq_ignore_ascii_case(thunar::CLASS),
        is_dolphin: window.app_names().any(|name| name.ends_with(dolphin::CLASS)),
        cache: HashMap::new(),
        memory: Memory::default(),
        learnt: Mutex::default(),
        seen: Mutex::default(),
        formula_bar: Mutex::default(),
        menu_places: Mutex::default(),
        neighbours: OnceCell::new(),
    };

    // With these answers, every event that the application sent before them has arrived.
    let (head, ()) = tokio::try_join!(reader.head(frame.clone()), bus.await_events(frame))?;
    if !head.facts.has(Flag::Visible) || window.minimized {
        return Ok(None);
    }
    let is_mirrored = reach == Reach::SCREEN && popups.is_empty() && !is_native && !hides_popups;
    if is_mirrored {
        reader.memory = bus.mirrors.begin(window, frame, repainted());
    }
    if toolkit.is_gtk() && !peer.skip_cache.load(Ordering::Relaxed) && !reader.memory.knows_most() {
        reader.cache = Facts::read_all(bus, frame).await?;
    }
    // On a scaled display toolkits count in larger pixels than the screen's, so the tree is read in those.
    let scale = if is_native { 1.0 } else { reader.scale(&head, window.bounds) };
    let Point { x, y } = reader.monitor_offset(&head, window.bounds, scale);
    let unscaled = |parts: &[Rect]| parts.iter().map(|part| part.moved(-x, -y).scaled(1.0 / scale)).collect();
    (reader.popups, reader.memory.repainted) = (unscaled(popups), unscaled(&reader.memory.repainted));
    let shift = reader.window_shift(&head, window.bounds.scaled(1.0 / scale));
    let mut root = reader.node(head, Context { shift, ..Context::default() }).await?;
    if reader.may_have_popups {
        root.children.extend(reader.loose_popups(frame).await?);
        reader.mark_overlays(&mut root);
        reader.place_java_menus(&mut root);
    }
    if toolkit == Toolkit::Java {
        *peer.inner_menus.lock() = java::open_popups(&mut root);
    }

    if reader.cache.len() > reader.seen.lock().len() * CACHE_WORTH {
        peer.skip_cache.store(true, Ordering::Relaxed);
    }
    root.walk(&mut |node| node.bounds = node.bounds.map(|bounds| bounds.scaled(scale).moved(x, y)));
    if is_native {
        native::place(&mut root, window.bounds);
    }
    root.walk(&mut |node| {
        if node.terminal && terminal::is_running_a_command(window) {
            node.states |= State::Busy;
        }
    });
    if toolkit == Toolkit::LibreOffice {
        reader.note_cursor(&mut root).await?;
    }
    if is_mirrored {
        bus.mirrors.keep(&reader.memory, window, &root, reader.learnt.into_inner());
    }
    bus.await_events(frame).await?;
    Ok(Some(root))
}

pub async fn exists(bus: &Bus, object: &Object) -> bool {
    match tokio::try_join!(Flags::read(bus, object), bus.parent(object)) {
        Ok((flags, parent)) => flags.is_some_and(|flags| !flags.has(Flag::Defunct)) && parent.is_some(),
        Err(_) => true,
    }
}

impl Reader<'_> {
    async fn head(&self, object: Object) -> Result<Head> {
        let (facts, extents) = match self.cache.get(&object) {
            Some(facts) if !facts.has(Flag::Visible) => (facts.clone(), None),
            Some(facts) => (facts.clone(), self.bus.extents(&object, self.toolkit).await?),
            None => {
                tokio::try_join!(Facts::read(self.bus, &object), self.bus.extents(&object, self.toolkit))?
            }
        };
        Ok(Head { object, facts, extents })
    }

    /// Of one that was hidden, it is enough to ask whether it still is.
    async fn head_again(&self, earlier: Option<&Head>, object: Object) -> Result<Head> {
        match earlier {
            Some(head) if self.memory.is_untouched(&object) => Ok(head.clone()),
            Some(head)
                if !(head.facts.has(Flag::Visible) || self.is_formula_bar(head))
                    && self.cache.is_empty()
                    && Flags::read(self.bus, &object).await? == Some(head.facts.flags) =>
            {
                Ok(head.clone())
            }
            _ => self.head(object).await,
        }
    }

    fn node(&self, head: Head, outer: Context) -> BoxFuture<'_, Result<Node>> {
        async move {
            let role = self.role(&head, outer);
            let shift = self.shift(&head, outer);
            let mut node = Node::new(head.object.key(), role, self.name(&head, role));
            node.states = head.facts.states(role);
            node.is_default = head.facts.has(Flag::IsDefault);
            // The item that Enter would press.
            let selects = matches!(self.toolkit, Toolkit::Gtk3 | Toolkit::LibreOffice);
            if selects && role.is_menu_item() && head.facts.has(Flag::Selected) {
                node.states |= State::Focused;
            }
            if outer.role == Role::Menubar {
                // The focus passes over a menu bar whenever one of its menus closes.
                node.states -= State::Focused;
            }
            node.bounds = head.extents.map(|extents| extents.moved(shift.x, shift.y));
            node.scrolls = role.is_collection()
                || role == Role::Document
                || matches!(head.facts.kind, Kind::SCROLL_PANE | Kind::VIEWPORT);
            // The options of a list that is itself scrolled away are not showing either.
            let is_away = self.toolkit.is_browser() && !head.facts.has(Flag::Showing);
            let pane = if node.scrolls && !is_away { head.extents } else { outer.pane };
            let inner = Context {
                shift,
                kind: head.facts.kind,
                role,
                extents: head.extents,
                pane,
                unseen: outer.unseen,
                in_popover: outer.in_popover,
                in_toolbar: outer.in_toolbar || role == Role::Toolbar,
                depth: outer.depth + 1,
            };

            let (reflection, is_recalled) = match self.memory.unchanged(&head, inner) {
                Some(reflection) => (reflection, true),
                None => (Arc::new(self.ask(node, head, inner, outer.kind).await?), false),
            };
            self.learnt.lock().insert(reflection.head.object.key(), reflection.clone());
            let mut node = reflection.node.clone();
            if let Some(mut children) = reflection.children.clone() {
                children.retain(|child| !is_recalled || self.seen.lock().insert(child.object.clone()));
                self.add_children(&mut node, &reflection.head, children, outer.role, inner).await?;
            }
            node.scrolls |= self.toolkit == Toolkit::Gecko && self.is_scrolled_pane(&node);
            self.repair(&mut node, &reflection.head, inner);
            node.drawn = match reflection.children {
                None => repair::is_drawn(&node, &reflection.head),
                Some(_) => self.is_drawn_around_its_parts(&mut node, &reflection.head),
            };
            Ok(node)
        }
        .boxed()
    }

    /// Every question about an object is asked here, so that a reflection can stand in for all of them.
    async fn ask(&self, mut node: Node, head: Head, inner: Context, outer: Kind) -> Result<Reflection> {
        let (role, mut children, mut cells) = (inner.role, None, vec![]);
        self.add_content(&mut node, &head).await?;
        if outer == Kind::DOCUMENT_SPREADSHEET && role == Role::Table {
            cells = self.add_cells(&mut node, &head, inner).await?;
        } else if self.is_dolphin && role == Role::Table && head.facts.has(Flag::ManagesDescendants) {
            self.add_icons(&mut node, &head, inner).await?;
        } else if role.is_collection()
            && (head.facts.has(Flag::ManagesDescendants) || self.is_too_long_to_walk(&head).await?)
            && self.bus.offers(&head.object, TABLE).await?
        {
            self.add_rows(&mut node, &head, inner).await?;
        } else if (!matches!(role, Role::Textbox | Role::Slider | Role::Scrollbar | Role::Separator)
            || self.may_hold_popover())
            && !self.repeats_a_menu(&head).await?
        {
            children = self.child_heads(&mut node, &head, inner).await?;
            if children.is_none()
                && let Some(widget) = self.unlisted_widget(&head, inner, outer).await?
            {
                children = Some(vec![self.head(widget).await?]);
            }
        }
        Ok(Reflection { head, context: inner, node, children, cells })
    }

    /// Thunderbird's lists have an object for every row, which would leave no room for the rest of the window.
    async fn is_too_long_to_walk(&self, head: &Head) -> Result<bool> {
        let is_own = self.toolkit == Toolkit::Gecko && head.facts.has(Flag::Focusable);
        Ok(is_own
            && self.bus.get::<i32>(&head.object, ACCESSIBLE, "ChildCount").await? > Some(MOST_ROWS_WALKED))
    }

    fn has_submenu(&self, node: &Node) -> bool {
        self.toolkit != Toolkit::Gtk4 && node.role.is_menu_item()
    }

    /// `None` if it has no children at all.
    async fn child_heads(&self, node: &mut Node, head: &Head, inner: Context) -> Result<Option<Vec<Head>>> {
        let mut objects = self.child_objects(node, head, inner).await?;
        let has_children = !objects.is_empty();
        objects.retain(|object| self.seen.lock().insert(object.clone()));
        // With no pop-up on the screen, every menu is closed.
        if self.has_submenu(node) && !self.reach.menus && !self.may_have_popups {
            objects.clear();
        }
        let earlier = self.memory.earlier(head, inner).and_then(|earlier| earlier.children.as_deref());
        let earlier: HashMap<_, _> = earlier.into_iter().flatten().map(|head| (&head.object, head)).collect();
        let read = |object: Object| self.head_again(earlier.get(&object).copied(), object);
        let heads = try_join_all(objects.into_iter().map(read)).await?;
        Ok(has_children.then_some(self.without_unmapped(heads, inner).await?))
    }

    async fn add_children(
        &self,
        node: &mut Node,
        head: &Head,
        mut heads: Vec<Head>,
        outer: Role,
        mut inner: Context,
    ) -> Result<()> {
        let is_menu = self.has_submenu(node);
        if !self.place_popover(node, head, &heads, outer, &mut inner) {
            return Ok(());
        }
        quirks::restore_viewport(&mut heads, head);
        if self.toolkit == Toolkit::Gtk4 && node.role.is_collection() {
            self.leave_rows_unread(node, &mut heads, inner);
        }
        let drops_down = is_menu || (node.role == Role::Combobox && self.toolkit != Toolkit::Gtk4);
        let read = |child: Head| async move {
            let role = child.facts.kind.role();
            let floats = drops_down && (is_menu || role == Role::Menu || role.is_collection());
            let unplaced = !floats && self.is_unplaced(&child, inner);
            let shown = (unplaced || self.is_shown(&child, inner)) && (!floats || self.may_have_popups);
            let closed = !shown && is_menu && self.reach.menus && self.is_listed(&child);
            if !shown && !closed {
                return Result::Ok(None);
            }
            let unseen = inner.unseen || closed || unplaced;
            let mut node =
                self.node(child, Context { unseen, pane: inner.pane.filter(|_| !floats), ..inner }).await?;
            node.bounds = node.bounds.filter(|_| !unplaced);
            node.popup |= floats;
            node.unplaced |= floats && self.misplaces_menus();
            node.closed = closed || (floats && inner.unseen);
            Ok(Some(node))
        };
        node.children = try_join_all(heads.into_iter().map(read)).await?.into_iter().flatten().collect();
        if is_menu {
            quirks::mark_submenu(node);
        } else if let Some((content, pane)) = node
            .bounds
            .zip(inner.pane)
            .filter(|_| !self.toolkit.is_browser() && !inner.unseen && node.role != Role::TabList)
        {
            offscreen_bounds::estimate_places(
                &mut node.children,
                content,
                pane.moved(inner.shift.x, inner.shift.y),
            );
        }
        Ok(())
    }

    async fn child_objects(&self, node: &mut Node, head: &Head, inner: Context) -> Result<Vec<Object>> {
        let room =
            if inner.depth > MOST_LEVELS { 0 } else { MOST_NODES.saturating_sub(self.seen.lock().len()) };
        let count = match head.facts.child_count {
            None if head.facts.has(Flag::ManagesDescendants) => {
                self.bus.get(&head.object, ACCESSIBLE, "ChildCount").await?
            }
            count => count,
        };
        if let Some(count) =
            count.map(|count| count.max(0) as usize).filter(|&count| count == 0 || count > MOST_NODES * 10)
        {
            node.unread.below = count;
            return Ok(vec![]);
        }
        let mut objects = self.bus.children(&head.object).await?;
        // Half at most, so that one long list leaves room for the rest of the window.
        node.unread.below = objects.len().saturating_sub(room / 2);
        objects.truncate(room / 2);
        Ok(objects)
    }
}
