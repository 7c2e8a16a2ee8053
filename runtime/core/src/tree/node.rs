use std::sync::Arc;

use crate::{Cell, CellRange, Rect, Role, State, States};

/// A platform's own name for a window or an element. It means nothing to anyone else.
pub type Key = Arc<str>;

/// Children that were not read: rows that are scrolled away, or whatever lies beyond a limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unread {
    pub above: usize,
    pub below: usize,
}

impl Unread {
    pub fn total(self) -> usize {
        self.above + self.below
    }
}

/// That of a list which has elements only for the rows in view. Its number is in pixels.
#[derive(Clone, Debug)]
pub struct Scrollbar {
    pub key: Key,
    pub position: f64,
}

/// An element as a platform reads it. Hidden elements are left out, and those scrolled away are not.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub key: Key,
    /// The part that takes its edits and actions, if another does: a combo box's field, a row's cell.
    pub delegate: Option<Key>,
    pub role: Role,
    pub name: String,
    pub labelled_by: Option<Key>,
    /// Its tooltip or placeholder.
    pub hint: String,
    pub value: Option<String>,
    /// The length of a value that was read only in part.
    pub full_length: Option<usize>,
    /// Only a part of it can be seen: of a document's text, or of a list's rows.
    pub excerpt: bool,
    pub scrollbar: Option<Scrollbar>,
    pub selection: Option<String>,
    /// In any unit. It only tells one occurrence of the selected text from the next.
    pub selection_start: i32,
    /// The number behind a value such as "7 spaces".
    pub number: Option<f64>,
    /// The least and the greatest number that it takes.
    pub limits: Option<(f64, f64)>,
    pub states: States,
    /// In screen pixels.
    pub bounds: Option<Rect>,
    /// Shows only the part of its content that lies within its bounds.
    pub scrolls: bool,
    /// Floats above the window, as an open menu does.
    pub popup: bool,
    /// Lies over a part of the window, whose other parts can still be used.
    pub overlay: bool,
    /// Always lies outside the window, as the menu bar of macOS does.
    pub detached: bool,
    /// Its bounds hold only among its own parts, since nothing says where it lies in its window.
    pub unplaced: bool,
    /// Is in a closed menu.
    pub closed: bool,
    /// Is a table whose cells have A1 addresses, or is part of one.
    pub sheet: bool,
    /// Of such a table: from A1 to the last cell that holds something.
    pub filled: Option<CellRange>,
    /// Is read and changed through the application's own interface, and so need not be on screen.
    pub direct: bool,
    /// Stands beside a document's main content, as a header does. A pattern of just a role does not mean it.
    pub aside: bool,
    /// Further keys of its line, such as a text's style.
    pub attributes: Vec<(&'static str, String)>,
    /// The application draws its content, and tells nothing of that.
    pub drawn: bool,
    /// Takes keys, and no edits. Its children are the rows of its screen.
    pub terminal: bool,
    /// Says what the application holds here and does not give.
    pub lacks: Option<&'static str>,
    /// A toolbar's field, which mirrors the document with a lag, and whose text does nothing until Enter is pressed.
    pub needs_enter: bool,
    /// A Save panel's field, which takes a file's name and no path.
    pub takes_no_path: bool,
    /// The button that Enter presses.
    pub is_default: bool,
    /// How far a tree item is indented, which is all that toolkits tell of its level.
    pub indent: i32,
    pub unread: Unread,
    pub children: Vec<Node>,
    /// Set by the core.
    pub derived: Derived,
}

#[derive(Clone, Debug, Default)]
pub struct Derived {
    /// The part of it that is on screen.
    pub(crate) visible: Option<Rect>,
    /// The pane to scroll in order to move it.
    pub(crate) pane: Rect,
    pub(crate) ambient: bool,
    /// Its text is in its row's name, so it has no line of its own.
    pub folded: bool,
}

impl Node {
    pub fn new(key: impl Into<Key>, role: Role, name: impl Into<String>) -> Self {
        Self { key: key.into(), role, name: name.into(), ..Self::default() }
    }

    /// A spreadsheet's cell or range, which keeps its identity on screen and off it.
    pub fn cells(sheet: &Key, range: CellRange, text: Option<String>, states: States) -> Self {
        let node = Self::new(format!("{sheet}#{range}"), Role::Cell, range.to_string());
        Self { value: text, states, sheet: true, delegate: Some(sheet.clone()), ..node }
    }

    /// Gives it what a cell displays and its formula, where those are not its value.
    pub fn describe_cell(&mut self, cell: &Cell) {
        let known = [("text", &cell.shown), ("formula", &cell.formula), ("format", &cell.format)];
        self.attributes = known.into_iter().filter_map(|(key, text)| Some((key, text.clone()?))).collect();
    }

    pub fn is(&self, state: State) -> bool {
        self.states.contains(state)
    }

    /// The key to give the platform.
    pub fn handle(&self) -> &Key {
        self.delegate.as_ref().unwrap_or(&self.key)
    }

    /// Visits this node and all below it, parents first.
    pub fn walk(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.children.iter_mut().for_each(|child| child.walk(visit));
    }

    pub fn has_unread(&self) -> bool {
        self.unread.total() > 0 || (self.excerpt && self.role.is_collection())
    }

    pub(crate) fn cell_range(&self) -> Option<CellRange> {
        let is_cell = self.sheet && self.role == Role::Cell;
        is_cell.then(|| CellRange::parse_with_sheet(&self.name)).flatten().map(|(_, range)| range)
    }

    pub(crate) fn takes_text(&self) -> bool {
        matches!(self.role, Role::Textbox | Role::SpinButton)
            || (self.role == Role::Combobox && self.delegate.is_some())
    }
}
