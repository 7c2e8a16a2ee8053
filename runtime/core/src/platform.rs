//! What an operating system provides. It reads, reports and performs; it decides nothing.

use std::ops::Range;

use async_trait::async_trait;

use crate::wire::{Button, Capability, Direction};
use crate::{Address, CellRange, Key, Keystroke, Node, Point, Rect, Result, States};

/// A node holds this many characters of its text; [`Platform::text`] gives the rest.
pub const NODE_TEXT_LIMIT: usize = 20_000;

#[derive(Clone, Debug, Default)]
pub struct Window {
    pub key: Key,
    pub title: String,
    pub app: String,
    pub pid: u32,
    /// The area inside the frame, in screen pixels.
    pub bounds: Rect,
    pub owner: Option<Key>,
    pub active: bool,
    pub dialog: bool,
    pub modal: bool,
    pub minimized: bool,
    pub maximized: bool,
    /// Why real input cannot reach this window, where it cannot.
    pub no_input: Option<&'static str>,
}

/// What a read of a tree takes in beyond the widgets that are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// Rows of tables that are scrolled away.
    pub rows: bool,
    /// Items of closed menus.
    pub menus: bool,
}

impl Reach {
    pub const SCREEN: Self = Self { rows: false, menus: false };
    pub const ROWS: Self = Self { rows: true, menus: false };
    pub const ALL: Self = Self { rows: true, menus: true };
}

/// An element's whole text. Offsets count Unicode scalar values, whatever the toolkit counts.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub content: String,
    /// Empty at the caret when nothing is selected.
    pub selection: Range<usize>,
    /// Lines that look empty may hold text which the application did not give.
    pub gaps: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub text: String,
    /// The number behind the text, which a cell's format may round.
    pub number: Option<f64>,
    /// With its `=`. Ends in `…` where the application would not give all of it.
    pub formula: Option<String>,
    pub states: States,
}

/// A step that needs neither pointer nor keyboard. `UNSUPPORTED` promises that nothing was sent.
#[derive(Clone, Debug)]
pub enum Primitive<'a> {
    Press,
    Named(&'a str),
    Focus,
    Expand(bool),
    SetText(&'a str),
    SetNumber(f64),
    Replace(Range<usize>, &'a str),
    /// An empty range places the caret.
    Select(Range<usize>),
    FocusCell(Address),
    SetCellNumber(Address, f64),
}

#[derive(Clone, Debug)]
pub enum Input<'a> {
    Move(Point),
    Button(Button, bool),
    /// Turns the wheel far enough to move about that many pixels in a pane of that size.
    Wheel {
        direction: Direction,
        pixels: i32,
        pane: Rect,
    },
    Key(Keystroke, bool),
    Text(&'a str),
    /// The keys that move the focus to a spreadsheet's address field.
    AddressField,
}

#[derive(Clone, Copy, Debug)]
pub enum WindowChange {
    Activate,
    Close,
    Minimize,
    Maximize,
    Restore,
    Move(Rect),
}

#[derive(Clone, Debug)]
pub struct App {
    pub name: String,
    /// Other names that it goes by, among them the one that its windows carry.
    pub aliases: Vec<String>,
    /// What the platform needs to start it.
    pub command: String,
}

/// A started process. It is not ended when this is dropped.
pub trait Started: Send + Sync {
    fn pid(&self) -> u32;
    /// Whether a process is this one or was started by it.
    fn includes(&self, pid: u32) -> bool;
    /// How it failed, once it has.
    fn failure(&mut self) -> Option<String>;
}

pub struct Image {
    pub width: u32,
    pub height: u32,
    pub rgb: Vec<u8>,
}

#[async_trait]
pub trait Platform: Send + Sync {
    async fn capabilities(&self) -> Vec<Capability>;

    /// From back to front.
    async fn windows(&self) -> Result<Vec<Window>>;
    async fn change_window(&self, window: &Window, change: WindowChange) -> Result<()>;
    /// Whether a click at that point would reach the window or one of its pop-ups.
    async fn is_exposed(&self, window: &Window, point: Point) -> Result<bool>;
    async fn screen(&self) -> Result<Rect>;

    /// The window with its open pop-ups, or `None` if it offers no tree.
    async fn tree(&self, window: &Window, reach: Reach) -> Result<Option<Node>>;
    /// False once the element is destroyed; true while it is merely hidden.
    async fn exists(&self, key: &Key) -> bool;
    /// A `thorough` read may move the caret and put it back, in order to leave no gaps.
    async fn text(&self, key: &Key, thorough: bool) -> Result<Text>;
    /// Row by row. Reading whole `formulas` may be slow.
    async fn cells(&self, sheet: &Key, range: CellRange, formulas: bool) -> Result<Vec<Cell>>;
    async fn actions(&self, key: &Key) -> Result<Vec<String>>;
    async fn perform(&self, key: &Key, primitive: Primitive<'_>) -> Result<()>;

    /// Real input, meant for that window or else for the whole screen.
    async fn input(&self, window: Option<&Window>, inputs: &[Input<'_>]) -> Result<()>;
    /// Undoes what input borrowed, such as spare keys of the layout.
    async fn end_input(&self);

    async fn capture(&self, area: Rect) -> Result<Image>;
    async fn clipboard(&self) -> Result<Option<String>>;
    async fn set_clipboard(&self, text: Option<&str>) -> Result<()>;

    fn apps(&self) -> Vec<App>;
    async fn launch(&self, app: &App, file: Option<&str>) -> Result<Box<dyn Started>>;
}
