//! Reading a window's tree, with its application's menus. Tables are read around their rows in view, and
//! closed menus only on request.

pub mod facts;
pub mod raw;
pub mod sheet;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use computer_core::{Code, Key, Node, Reach, Result, Unread, Window};
use computer_portable::calls::{READING_TIME, has_failed};
use computer_portable::coverage::note_missing;
use computer_portable::macos::bundles::is_terminal;
use computer_portable::macos::coordinates::Scale;
use computer_portable::macos::facts::{Facts, Flag};
use computer_portable::macos::tree;
use computer_portable::{MOST_LEVELS, MOST_NODES, MOST_ROWS, rows_to_read};

use crate::bus::{Bus, Element};
use crate::{events, system, windows};

/// Chromium and Electron build their trees two seconds after they were woken, and announce nothing.
const WAKING_TIME: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(200);

struct Reader {
    bus: &'static Bus,
    reach: Reach,
    scale: Scale,
    deadline: Instant,
    default_button: Option<Element>,
    /// Applications list some elements twice, and a faulty one lists its own ancestor.
    seen: HashSet<Key>,
    is_terminal: bool,
    has_failed: bool,
}

pub fn read(bus: &'static Bus, window: &Window, reach: Reach, scale: Scale) -> Result<Option<Node>> {
    let Some(frame) = windows::element(window)?.filter(|_| !window.minimized) else { return Ok(None) };
    let (start, was_woken) = (Instant::now(), events::observe(bus, window.pid));
    let default_button = frame.get("AXDefaultButton")?.element();
    let mut reader = Reader {
        bus,
        reach,
        scale,
        deadline: start + READING_TIME,
        default_button,
        seen: HashSet::new(),
        is_terminal: system::bundle_identifier(window.pid).is_some_and(|id| is_terminal(&id)),
        has_failed: false,
    };
    // First, so that a window which uses up the time still has them.
    let beside =
        if window.of_desktop { vec![] } else { [reader.menus(window)?, reader.popups(window)?].concat() };
    let seen = reader.seen.clone();
    loop {
        let Some(root) = reader.element(&frame, 0)? else { return Ok(None) };
        let is_waking = was_woken && !window.of_desktop && root.holds("AXWebArea").is_none();
        if !is_waking || start.elapsed() > WAKING_TIME {
            let Some(mut root) = tree::build(root, beside, window.active) else { return Ok(None) };
            if reader.has_failed {
                note_missing(&mut root, "a part failed to be read; observe again");
            } else if is_waking {
                note_missing(&mut root, "its page may be still to come; observe again");
            }
            return Ok(Some(root));
        }
        reader.seen.clone_from(&seen);
        std::thread::sleep(POLL);
    }
}

fn is_menu(element: &Element) -> bool {
    element.get("AXRole").is_ok_and(|role| role.text().as_deref() == Some("AXMenu"))
}

impl Reader {
    fn menus(&mut self, window: &Window) -> Result<Vec<Facts>> {
        let [bar, children] = Element::application(window.pid).get_all(["AXMenuBar", "AXChildren"])?;
        let open = children.elements().into_iter().filter(|child| window.active && is_menu(child));
        let menus = bar.element().filter(|_| !window.modal).into_iter().chain(open);
        menus.filter_map(|menu| self.element(&menu, 1).transpose()).collect()
    }

    fn popups(&mut self, window: &Window) -> Result<Vec<Facts>> {
        let mut read = vec![];
        for (popup, is_a_menu) in windows::popups(window, self.scale)? {
            let flags = if is_a_menu { Flag::Floating | Flag::AboveMenus } else { Flag::Floating.into() };
            read.extend(self.element(&popup, 1)?.map(|own| Facts { flags: own.flags | flags, ..own }));
        }
        Ok(read)
    }

    /// What has gone while it was being read is left out.
    fn element(&mut self, element: &Element, level: usize) -> Result<Option<Facts>> {
        let key = self.bus.key(element);
        if !self.seen.insert(key.clone()) {
            return Ok(None);
        }
        match self.with_children(element, level) {
            Err(error) if error.code == Code::StaleElement => Ok(None),
            Err(error) if has_failed(&error) && level > 0 => {
                self.has_failed = true;
                Ok(None)
            }
            facts => Ok(Some(Facts { key, ..facts? })),
        }
    }

    fn with_children(&mut self, element: &Element, level: usize) -> Result<Facts> {
        let (mut facts, label) = facts::read(element, self.scale)?;
        facts.label = label.map(|label| self.bus.key(&label));
        if self.default_button.as_ref() == Some(element) {
            facts.flags |= Flag::Default;
        }
        if self.is_terminal && facts.role == "AXTextArea" {
            facts.flags |= Flag::Terminal;
        }
        if level == 0 {
            // Below its parent a sheet is left out, and here it is the window itself.
            facts.role = "AXWindow".into();
        }
        let mut children = self.children(&mut facts, element)?;
        if facts.role == "AXMenuBar" && !children.is_empty() {
            // The Apple menu is the system's, and leads to other applications.
            children.remove(0);
        }
        for child in children {
            if self.seen.len() >= MOST_NODES || level >= MOST_LEVELS || Instant::now() > self.deadline {
                facts.unread.below += 1;
            } else {
                facts.children.extend(self.element(&child, level + 1)?);
            }
        }
        Ok(facts)
    }

    fn children(&self, facts: &mut Facts, element: &Element) -> Result<Vec<Element>> {
        match &*facts.role {
            _ if facts.is_leaf() => return Ok(vec![]),
            "AXMenu" if facts.bounds.is_none() && !self.reach.menus => return Ok(vec![]),
            "AXTable" if sheet::is_spreadsheet(element)? => {
                facts.flags |= Flag::Spreadsheet;
                return element.list("AXVisibleCells", 0..MOST_NODES);
            }
            "AXTable" | "AXOutline" => {
                if let count @ 1.. = element.count("AXRows")? {
                    return self.rows(facts, element, count);
                }
            }
            _ => {}
        }
        let children = element.list("AXChildren", 0..MOST_NODES)?;
        if children.len() == MOST_NODES {
            facts.unread.below += element.count("AXChildren")?.saturating_sub(MOST_NODES);
        }
        Ok(children)
    }

    fn rows(&self, facts: &mut Facts, table: &Element, count: usize) -> Result<Vec<Element>> {
        let visible = table.list("AXVisibleRows", 0..MOST_ROWS)?;
        let first =
            visible.first().map(|row| row.get("AXIndex")).transpose()?.and_then(|index| index.number());
        let in_view = first.map_or(0..MOST_ROWS, |first| first as usize..first as usize + visible.len());
        let wanted = rows_to_read(count, in_view, self.reach);
        facts.unread = Unread { above: wanted.start, below: count - wanted.end };
        // An open context menu is the table's last child.
        let children = table.count("AXChildren")?;
        let menu =
            table.list("AXChildren", children.saturating_sub(1)..children)?.into_iter().filter(is_menu);
        let header = table.get("AXHeader")?.element();
        Ok(header.into_iter().chain(table.list("AXRows", wanted)?).chain(menu).collect())
    }
}
