//! The parts of a document as the bridge describes them, and their place in the window's tree.

use computer_core::{Address, Cell, CellRange, Key, Node, Rect, Role, State, States, Window};
use serde::Deserialize;

use super::{Part, ToldCell};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Outline {
    document: u32,
    #[serde(flatten)]
    main: Field,
    /// The caret is in one of the fields.
    is_elsewhere: bool,
    is_partial: bool,
    /// The selected shape's text is in its editor, which only accessibility reaches.
    is_editing: bool,
    fields: Vec<Field>,
    tables: Vec<Table>,
    slides: Vec<Slide>,
    cells: Vec<ToldCell>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Field {
    part: String,
    name: String,
    value: Option<String>,
    selection: Option<String>,
    style: String,
    format: String,
    focused: bool,
    /// Its left, top, width and height, as shares of its slide's.
    area: Option<[f64; 4]>,
}

#[derive(Deserialize)]
struct Table {
    part: String,
    name: String,
    filled: Option<String>,
}

#[derive(Deserialize)]
struct Slide {
    part: String,
    title: String,
    is_current: bool,
}

fn is_sheet(node: &Node) -> bool {
    node.sheet && node.role == Role::Table
}

/// Writer's text, Calc's sheet or the slide that is being edited.
fn is_main(node: &Node) -> bool {
    let is_slide = node.role == Role::Document && node.children.first().is_some_and(is_page);
    is_sheet(node) || is_slide || (node.role == Role::Textbox && node.lacks.is_some())
}

fn is_page(node: &Node) -> bool {
    node.name.starts_with("PageShape")
}

/// The node among whose children the document is.
pub fn holder_in(node: &mut Node) -> Option<&mut Node> {
    if node.children.iter().any(is_main) { Some(node) } else { node.children.iter_mut().find_map(holder_in) }
}

pub fn cells_in_view(holder: &mut Node) -> Option<CellRange> {
    let rows = &holder.children.iter().find(|node| is_sheet(node))?.children;
    let cells = rows.iter().flat_map(|row| &row.children).filter_map(|cell| Address::parse(&cell.name));
    cells.map(CellRange::from).reduce(CellRange::union)
}

pub fn note_what_is_lacking(root: &mut Node) {
    for main in
        holder_in(root).into_iter().flat_map(|holder| &mut holder.children).filter(|node| is_main(node))
    {
        main.lacks = main.lacks.or(Some(match main.sheet {
            true => "cells are given without their formats, and only those of the sheet in front",
            false => "only the slide in front can be read, without its notes",
        }));
    }
}

impl Field {
    fn describe(&mut self, node: &mut Node) {
        node.selection = self.selection.take();
        let known = [("style", &self.style), ("format", &self.format)];
        node.attributes =
            known.into_iter().filter(|own| !own.1.is_empty()).map(|(key, own)| (key, own.clone())).collect();
    }
}

impl Outline {
    pub fn graft(mut self, window: &Window, root: &mut Node) {
        let (pid, mut is_focus_told) = (window.pid, false);
        root.walk(&mut |node| is_focus_told |= node.is(State::Focused));
        let document = self.document;
        let key = |part: &str| Part::key(pid, document, part);
        if !self.slides.is_empty() {
            self.list_slides(root, &key);
        }
        let Some(holder) = holder_in(root) else { return };
        let in_view = cells_in_view(holder);
        let Some(at) = holder.children.iter().position(is_main) else { return };
        let main = &mut holder.children[at];
        (main.delegate, main.direct, main.lacks) = (Some(key(&self.main.part)), true, None);
        self.main.describe(main);
        if let Some(value) = self.main.value.take().filter(|_| !main.excerpt) {
            main.value = Some(value);
        }
        // Accessibility's own focus is lost in a header or a note.
        let mut has_focus = window.active && !is_focus_told;
        main.walk(&mut |inner| has_focus |= inner.is(State::Focused));
        if self.is_elsewhere {
            main.states -= State::Focused;
        }
        let mut asides = self.fields(main, has_focus, &key);
        if let Some(last) = asides.last_mut().filter(|_| self.is_partial) {
            last.lacks = Some("the document has text in other parts too, which only computer_read gives");
        }
        for table in &self.tables {
            let filled = table.filled.as_deref().and_then(CellRange::parse);
            let mut node = Node::new(key(&table.part), Role::Table, &table.name);
            (node.sheet, node.filled, node.derived.folded) = (true, filled, main.sheet);
            asides.push(aside(node, main));
            main.filled = if table.part == self.main.part { filled } else { main.filled };
        }
        if let Some(range) = in_view {
            correct_cells(main, range, self.cells);
        }
        holder.children.splice(at + 1..at + 1, asides);
    }

    /// Puts a slide's fields on it, in place of their words. Returns those that have no place.
    fn fields(&mut self, main: &mut Node, has_focus: bool, key: &impl Fn(&str) -> Key) -> Vec<Node> {
        let (page, mut asides) = (main.children.first().and_then(|page| page.bounds), vec![]);
        for field in &mut self.fields {
            let mut node = Node::new(key(&field.part), Role::Textbox, &field.name);
            node.states = if field.focused && has_focus { State::Focused.into() } else { States::empty() };
            (node.value, node.direct) = (field.value.take(), true);
            node.states |= State::Multiline;
            field.describe(&mut node);
            match field.area.zip(page).map(|(area, page)| placed(area, page)) {
                Some(bounds) => {
                    replace_shape(main, Node { bounds: Some(bounds), ..node }, has_focus, self.is_editing)
                }
                None => asides.push(aside(node, main)),
            }
        }
        main.children.retain(|child| !is_page(child) || self.fields.is_empty());
        asides
    }

    /// The thumbnails are numbered, and only those in view are there.
    fn list_slides(&self, root: &mut Node, key: &impl Fn(&str) -> Key) {
        let number_of = |node: &Node| node.name.rsplit(' ').next()?.parse::<usize>().ok();
        let mut is_done = false;
        root.walk(&mut |pane| {
            let is_thumbnail =
                |node: &Node| node.children.is_empty() && !is_page(node) && number_of(node).is_some();
            let is_sorter = pane.role == Role::Document
                && !pane.children.is_empty()
                && pane.children.iter().all(is_thumbnail);
            if !is_sorter || std::mem::replace(&mut is_done, true) {
                return;
            }
            let entry = |(number, slide): (usize, &Slide)| {
                let name =
                    if slide.title.is_empty() { format!("Slide {number}") } else { slide.title.clone() };
                let thumbnail = pane.children.iter().find(|node| number_of(node) == Some(number));
                let mut node = Node::new(key(&slide.part), Role::ListItem, name);
                (node.value, node.direct) = (Some(number.to_string()), true);
                node.bounds = thumbnail.and_then(|own| own.bounds);
                node.states = if slide.is_current { State::Selected.into() } else { States::empty() };
                node
            };
            pane.children = (1..).zip(&self.slides).map(entry).collect();
            (pane.role, pane.name) = (Role::List, "Slides".into());
        });
    }
}

/// It is listed wherever its document is on screen.
fn aside(node: Node, main: &Node) -> Node {
    Node { aside: true, direct: true, bounds: main.bounds, ..node }
}

fn placed([left, top, width, height]: [f64; 4], page: Rect) -> Rect {
    let (across, down) =
        (|share| (f64::from(page.width) * share) as i32, |share| (f64::from(page.height) * share) as i32);
    Rect::new(page.x + across(left), page.y + down(top), across(width), down(height))
}

/// Text goes to the shape that accessibility calls selected, whether or not it is being edited.
fn replace_shape(slide: &mut Node, mut field: Node, has_focus: bool, is_editing: bool) {
    let distance = |shape: &Node| {
        let (own, other) = (shape.bounds.filter(|_| !shape.direct && !is_page(shape))?, field.bounds?);
        let apart = (own.x - other.x).abs() + (own.y - other.y).abs() + (own.width - other.width).abs();
        (apart < other.width / 4).then_some(apart)
    };
    let nearest =
        slide.children.iter().enumerate().filter_map(|(at, shape)| Some((distance(shape)?, at))).min();
    let Some((_, at)) = nearest else { return slide.children.push(field) };
    let shape = &slide.children[at];
    if shape.is(State::Selected) {
        field.states |= if has_focus { State::Focused.into() } else { States::empty() };
        (field.delegate, field.direct) = (is_editing.then(|| shape.key.clone()), !is_editing);
    }
    slide.children[at] = field;
}

fn correct_cells(sheet: &mut Node, range: CellRange, cells: Vec<ToldCell>) {
    let cells: std::collections::HashMap<_, Cell> =
        range.addresses().zip(cells.into_iter().map(Cell::from)).collect();
    for node in sheet.children.iter_mut().flat_map(|row| &mut row.children) {
        (node.delegate, node.direct) = (sheet.delegate.clone(), true);
        if let Some(cell) = Address::parse(&node.name).and_then(|address| cells.get(&address)) {
            node.value = Some(cell.text.clone());
            node.describe_cell(cell);
        }
    }
}
