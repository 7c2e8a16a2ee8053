//! Reading a window's tree. A subtree is one round trip, but that cannot be cut short, so only a window that
//! is known to be light is read in one.

pub mod facts;
pub mod raw;
pub mod sheet;
mod table;

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use computer_core::{Code, Key, Node, Reach, Result};
use computer_portable::calls::{READING_TIME, has_failed, retried};
use computer_portable::coverage::note_missing;
use computer_portable::windows::facts::{Facts, Flag, Pattern};
use computer_portable::windows::stack::Stack;
use computer_portable::windows::tree;
use computer_portable::{MOST_LEVELS, MOST_NODES};
use windows::Win32::UI::Accessibility::*;

use crate::bus::{Bus, Element, listed};
use crate::text;
use crate::windows::{child_of_class, hwnd, scale};

/// With more elements than this, one round trip might outlast its timeout.
const MOST_IN_ONE_TRIP: usize = 3_000;

/// How a window is read.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Weight {
    /// In one round trip.
    Light,
    /// A level at a time, as far down as a large grid may lie.
    #[default]
    Unknown,
    /// A level at a time all the way, for as long as there is time.
    Huge,
}

/// How much of what is below an element came with it.
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    Nothing,
    Everything,
}

/// Tells a copy of an element. An id alone does not, since some providers give a part that of its whole.
#[derive(PartialEq)]
struct Identity(Vec<i32>, i32, String);

impl Identity {
    fn of(runtime_id: &[i32], facts: &Facts) -> Self {
        Self(runtime_id.into(), facts.control, facts.name.clone())
    }

    fn is_among(&self, others: &[Self]) -> bool {
        !self.0.is_empty() && others.contains(self)
    }
}

struct Reader<'a> {
    bus: &'a Bus,
    reach: Reach,
    scale: f64,
    deadline: Instant,
    /// Other windows, which UI Automation lists as their owner's children.
    foreign: HashSet<usize>,
    /// The pop-ups that have not been met yet.
    popups: Vec<usize>,
    keys: HashSet<Key>,
    elements: HashMap<Key, Element>,
    weight: Weight,
    /// Nothing has been met that one round trip might choke on.
    is_light: bool,
    /// The window itself has been read, and its pop-ups may list the same elements again.
    is_in_popup: bool,
    ancestors: Vec<Identity>,
    has_failed: bool,
    is_in_sheet: bool,
}

pub fn read(bus: &Bus, stack: &Stack, window: usize, pid: u32, reach: Reach) -> Result<Option<Node>> {
    let others = stack.frames.iter().filter(|frame| frame.is_window() && frame.handle != window);
    let mut reader = Reader {
        bus,
        reach,
        scale: scale(hwnd(window)),
        deadline: Instant::now() + READING_TIME,
        foreign: others.map(|frame| frame.handle).collect(),
        popups: stack.popups(window).map(|frame| frame.handle).collect(),
        keys: HashSet::new(),
        elements: HashMap::new(),
        weight: bus.begin_read(window),
        is_light: true,
        is_in_popup: false,
        ancestors: vec![],
        has_failed: false,
        is_in_sheet: false,
    };
    let depth = if reader.weight == Weight::Light { Depth::Everything } else { Depth::Nothing };
    let Some(mut root) = reader.window(window, depth)? else { return Ok(None) };
    let lacks_its_page = reader.add_hidden_page(&mut root, stack, window)?;
    let mut popups = vec![];
    reader.is_in_popup = true;
    while let Some(&popup) = reader.popups.first() {
        let read = reader.window(popup, Depth::Everything);
        popups.extend(reader.unless_failed(read)?.flatten());
        reader.popups.retain(|&other| other != popup);
    }
    let weight = match reader.weight {
        _ if Instant::now() > reader.deadline => Weight::Huge,
        Weight::Huge if reader.elements.len() > MOST_IN_ONE_TRIP => Weight::Huge,
        _ if reader.is_light && reader.elements.len() <= MOST_IN_ONE_TRIP => Weight::Light,
        _ => Weight::Unknown,
    };
    bus.end_read(window, pid, reader.elements, weight);
    let Some(mut root) = tree::build(root, popups, reader.scale) else { return Ok(None) };
    if reader.has_failed {
        note_missing(&mut root, "a part failed to be read; observe again");
    }
    if lacks_its_page {
        note_missing(&mut root, "a page is not given while its window is covered; activate it");
    }
    Ok(Some(root))
}

/// What has gone while it was being read is left out.
fn unless_gone<T>(read: Result<Option<T>>) -> Result<Option<T>> {
    read.or_else(|error| if error.code == Code::StaleElement { Ok(None) } else { Err(error) })
}

impl Reader<'_> {
    fn window(&mut self, handle: usize, depth: Depth) -> Result<Option<Facts>> {
        let requests = &self.bus.requests;
        let request = if depth == Depth::Everything { &requests.subtree } else { &requests.element };
        match self.bus.root(handle, request) {
            // One element fails a whole round trip. A level at a time, it fails alone.
            Err(error) if has_failed(&error) && depth == Depth::Everything => {
                self.window(handle, Depth::Nothing)
            }
            root => unless_gone(root.and_then(|root| self.element(root, depth, ""))),
        }
    }

    fn unless_failed<T>(&mut self, read: Result<T>) -> Result<Option<T>> {
        match read {
            Err(error) if has_failed(&error) => {
                (self.has_failed, self.is_light) = (true, false);
                Ok(None)
            }
            read => read.map(Some),
        }
    }

    /// Chromium hides the child window that holds its page while it is covered, which takes the page from the
    /// tree. Returns whether a page may still be missing.
    fn add_hidden_page(&mut self, root: &mut Facts, stack: &Stack, window: usize) -> Result<bool> {
        let is_page = |own: &Facts| own.control == UIA_DocumentControlTypeId.0 && own.is_web();
        let is_chromium = stack.frame(window).is_some_and(|own| own.class.starts_with("Chrome_WidgetWin"));
        if !is_chromium || root.holds(&is_page) {
            return Ok(false);
        }
        if let Some(host) = child_of_class(window, "Chrome_RenderWidgetHostHWND") {
            let read = self.window(host, Depth::Everything);
            root.children.extend(self.unless_failed(read)?.flatten().filter(|own| !own.has(Flag::Offscreen)));
        }
        Ok(!root.holds(&is_page) && !stack.covers(window).is_empty())
    }

    fn element(&mut self, element: Element, depth: Depth, parent: &str) -> Result<Option<Facts>> {
        let handle = unsafe { element.CachedNativeWindowHandle() }.map_or(0, |own| own.0 as usize);
        let id = facts::runtime_id(&element);
        if self.foreign.contains(&handle) || (self.is_in_popup && self.keys.contains(&tree::own_key(&id))) {
            return Ok(None);
        }
        let mut facts = facts::cached(&element);
        let identity = Identity::of(&id, &facts);
        if identity.is_among(&self.ancestors) {
            self.is_light = false;
            return Ok(None);
        }
        facts.key = tree::key(&id, parent, &facts.name, &mut self.keys);
        if self.popups.contains(&handle) {
            self.popups.retain(|&other| other != handle);
            facts.flags |= Flag::Popup;
        }
        let content = retried(|| self.add_content(&mut facts, &element));
        if self.unless_failed(content)?.is_none() {
            facts.flags |= Flag::Withheld;
        }
        let children = self.children(&mut facts, &element, depth);
        let children = self.unless_failed(children)?.unwrap_or_default();
        self.elements.insert(facts.key.clone(), element);

        let was_in_sheet = self.is_in_sheet;
        self.is_in_sheet |= facts.is_sheet();
        self.ancestors.push(identity);
        let added = self.add_children(&mut facts, children);
        self.ancestors.pop();
        self.is_in_sheet = was_in_sheet;
        added.map(|()| Some(facts))
    }

    fn add_children(&mut self, facts: &mut Facts, children: Vec<(Element, Depth)>) -> Result<()> {
        for (child, depth) in children {
            let is_late = depth == Depth::Nothing && Instant::now() > self.deadline;
            if self.elements.len() >= MOST_NODES || self.ancestors.len() > MOST_LEVELS || is_late {
                facts.unread.below += 1;
            } else {
                let child = unless_gone(self.element(child, depth, &facts.key))?;
                facts.children.extend(child);
            }
        }
        Ok(())
    }

    fn children(
        &mut self,
        facts: &mut Facts,
        element: &Element,
        depth: Depth,
    ) -> Result<Vec<(Element, Depth)>> {
        let cached = |element: &Element, depth| {
            Ok(listed(unsafe { element.GetCachedChildren() })?
                .into_iter()
                .map(|child| (child, depth))
                .collect())
        };
        // A document's text has been read, and its pages and pictures can be thousands.
        let is_document = facts.is_textbox() && facts.control == UIA_DocumentControlTypeId.0;
        let is_large = table::may_be_large(facts, element) && !self.is_in_sheet;
        self.is_light &= !(is_large
            || (is_document && !facts.offers(Pattern::Value))
            || facts.is_sheet()
            || facts.class == "NUIScrollbar");
        let by_level = || cached(&element.updated(&self.bus.requests.children)?, Depth::Nothing);
        match depth {
            _ if is_document || facts.is_leaf() => Ok(vec![]),
            _ if is_large => self.rows(facts, element),
            // Qt lists only the cells in view.
            _ if self.reach.rows && facts.framework == "Qt" && facts.control == UIA_TableControlTypeId.0 => {
                self.rows(facts, element)
            }
            Depth::Everything => cached(element, depth),
            Depth::Nothing
                if self.weight == Weight::Huge
                    || (facts.may_hold_a_grid() && !facts.offers(Pattern::Grid)) =>
            {
                by_level()
            }
            Depth::Nothing => match element.updated(&self.bus.requests.subtree) {
                Err(error) if has_failed(&error) => by_level(),
                all => cached(&all?, Depth::Everything),
            },
        }
    }

    /// What no cached property tells.
    fn add_content(&self, facts: &mut Facts, element: &Element) -> Result<()> {
        let is_shown_text = facts.is_textbox() && facts.offers(Pattern::Text) && !facts.has(Flag::Password);
        let is_in_use = facts.has(Flag::Focused) || *self.bus.selected.lock() == facts.key;
        if is_shown_text && (facts.value.is_none() || is_in_use || facts.is_multiline(self.scale)) {
            match text::read(element) {
                Ok(text) => {
                    let selected: String =
                        text.content.chars().take(text.selection.end).skip(text.selection.start).collect();
                    facts.selection = (!selected.is_empty()).then_some((selected, text.selection.start));
                    facts.value = Some(text.content);
                }
                Err(error) if error.code == Code::NotResponding || has_failed(&error) => return Err(error),
                Err(_) => {}
            }
        } else if facts.control == UIA_ComboBoxControlTypeId.0
            && facts.value.is_none()
            && let Some(choices) = element.pattern::<IUIAutomationSelectionPattern>(UIA_SelectionPatternId)?
        {
            let chosen = listed(unsafe { choices.GetCurrentSelection() }).unwrap_or_default();
            facts.value = chosen.first().map_or(Ok(String::new()), Element::name).ok();
        }
        Ok(())
    }
}
