//! What an operating system provides. It reads, reports and performs; it decides nothing.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

use crate::wire::{Button, Capability, Direction, Entry};
use crate::{
    Address, CellRange, Code, Error, Image, Key, Keystroke, Node, Point, RawTree, Rect, Result, States,
};

/// A node holds this many characters of its text; [`Platform::text`] gives the rest.
pub const NODE_TEXT_LIMIT: usize = 20_000;

#[derive(Clone, Debug, Default)]
pub struct Window {
    pub key: Key,
    pub title: String,
    pub app: String,
    /// Another name of its application, where the system knows two.
    pub alias: String,
    pub pid: u32,
    /// The process as the display knows it, where it does. Sandboxes give many processes the same `pid`.
    pub client: u32,
    /// The area inside the frame, in screen pixels.
    pub bounds: Rect,
    pub owner: Option<Key>,
    pub active: bool,
    pub dialog: bool,
    pub modal: bool,
    pub minimized: bool,
    pub maximized: bool,
    /// Is a panel, an item of the tray or a notification, and so is never active.
    pub of_desktop: bool,
    /// Why real input cannot reach this window, where it cannot.
    pub no_input: Option<&'static str>,
    /// Why it is not known where on the screen it lies, where it is not. Its bounds then give only its size.
    pub no_place: Option<&'static str>,
}

impl Window {
    /// A system may give a closed window's key to the next process that opens one.
    pub fn identity(&self) -> (Key, u32, u32) {
        (self.key.clone(), self.pid, self.client)
    }

    pub fn app_names(&self) -> impl Iterator<Item = &str> {
        [&*self.app, &*self.alias].into_iter().filter(|name| !name.is_empty())
    }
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
    /// The application gives none of it, not even its length, as some do for a password.
    pub withheld: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub text: String,
    /// The number behind the text, which a cell's format may round.
    pub number: Option<f64>,
    /// With its `=`. Ends in `…` where the application would not give all of it.
    pub formula: Option<String>,
    /// Whether it has a formula is not known.
    pub hides_formula: bool,
    /// As its format displays it, if that is known and differs.
    pub shown: Option<String>,
    /// Such as `bold italic`.
    pub format: Option<String>,
    /// It reads no entry as a number or a formula, as a cell in a text document does not.
    pub only_text: bool,
    pub states: States,
}

/// A step that needs neither pointer nor keyboard. `UNSUPPORTED` promises that nothing was sent.
#[derive(Clone, Debug)]
pub enum Primitive {
    Press,
    Named(String),
    /// Picks a closed combo box's option of exactly that label.
    Choose(String),
    Focus,
    Expand(bool),
    SetText(String),
    SetNumber(f64),
    Replace(Range<usize>, String),
    /// One line, inside a paragraph of a document.
    Insert(usize, String),
    /// An empty range places the caret.
    Select(Range<usize>),
    /// Scrolls the pane that it is, or lies in, by that many of the pane's lengths.
    Scroll(Direction, f64),
    /// Scrolls it into view.
    Reveal,
    /// Has a list make the element for its row of exactly that name, and scroll to it.
    Realize(String),
    FocusCell(Address),
    SetCellNumber(Address, f64),
    Direct(Direct),
}

/// What is known of a step that was taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct Performed {
    /// How long the toolkit may wait before it acts.
    pub lag: Duration,
    /// Reading back asks the very property that was set, which may repeat a value that nothing took.
    pub may_echo: bool,
}

/// What only an element that is `direct` takes.
#[derive(Clone, Debug)]
pub enum Direct {
    SelectCells(CellRange),
    /// As one step of the application's Undo.
    SetCells(Vec<(Address, Entry)>),
    Undo,
    /// To that position among its like, counted from 1.
    Move(usize),
}

/// What is to be pasted.
#[derive(Clone, Copy, Debug)]
pub enum Clip<'a> {
    Text(&'a str),
    /// For one cell of a spreadsheet, which must not take it for a number or a formula.
    CellText(&'a str),
    CellNumber(f64),
}

impl Clip<'_> {
    /// As plain text, the way Excel reads it.
    pub fn text(self) -> String {
        match self {
            Self::Text(text) => text.into(),
            Self::CellText(text) if text.contains(['\t', '\n']) => {
                format!("\"'{}\"", text.replace('"', "\"\""))
            }
            Self::CellText(text) => format!("'{text}"),
            Self::CellNumber(number) => number.to_string(),
        }
    }

    pub fn refusal(why: impl std::fmt::Display) -> Error {
        let message = format!("this text needs the clipboard, whose content could not be put back: {why}");
        Code::Unsupported
            .because(message)
            .next("type it a line at a time, or ask the user to copy some plain text")
    }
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

impl Input<'_> {
    pub fn point(&self) -> Option<Point> {
        if let Self::Move(point) = *self { Some(point) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub at: Point,
    /// A button or a modifier key is down.
    pub held: bool,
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
    /// It has ended, and nothing says that it did so in good order.
    fn may_have_died(&self) -> bool {
        false
    }
}

pub struct WindowImage {
    pub image: Image,
    /// Parts that the screen does not show could not be had, and are blank.
    pub covered: bool,
}

/// Something on the screen: the background, a panel, a pop-up, or a window with its frame.
pub struct Layer {
    pub area: Rect,
    /// The part through which nothing shows.
    pub opaque: Rect,
    /// The window that it is, or belongs to.
    pub owner: Option<Key>,
}

/// Lasts until it is dropped.
pub type Hold = Arc<dyn Send + Sync>;

pub fn screen_is_locked() -> Error {
    Code::PermissionDenied.because("the screen is locked")
}

#[async_trait]
pub trait Platform: Send + Sync {
    async fn capabilities(&self) -> Vec<Capability>;

    /// From back to front.
    async fn windows(&self) -> Result<Vec<Window>>;
    /// Panels, the items of the tray and recent notifications, each as a window of the application that it is from.
    async fn desktop_parts(&self) -> Vec<Window> {
        vec![]
    }
    async fn change_window(&self, window: &Window, change: WindowChange) -> Result<()>;
    /// Whether a click at that point would reach the window or one of its pop-ups.
    async fn is_exposed(&self, window: &Window, point: Point) -> Result<bool>;
    /// The window whose content, frame or pop-up lies there. `UNSUPPORTED` where nothing says.
    async fn window_at(&self, point: Point) -> Result<Option<Key>>;
    async fn monitors(&self) -> Result<Vec<Rect>>;
    /// `PERMISSION_DENIED` while the whole desktop is out of reach, as behind a locked screen.
    async fn check_unlocked(&self) -> Result<()>;
    /// Whether this process holds Windows' right to drive elevated applications.
    fn check_uiaccess(&self) -> Result<()> {
        let error = Code::PermissionDenied.because("only Windows has the UIAccess right");
        Err(error.next("unset COMPUTER_UIACCESS"))
    }

    /// The window with its open pop-ups, or `None` if it offers no tree.
    async fn tree(&self, window: &Window, reach: Reach) -> Result<Option<Node>>;
    /// The same for the screen alone. What is known not to have changed may come from the last read.
    async fn mirrored_tree(&self, window: &Window) -> Result<Option<Node>> {
        self.tree(window, Reach::SCREEN).await
    }
    async fn raw_tree(&self, _window: &Window) -> Result<Option<RawTree>> {
        Ok(None)
    }
    /// Grows whenever the keys of elements start afresh, so that an old one may name another element.
    fn generation(&self) -> u64;
    /// False once the element is destroyed; true while it is merely hidden.
    async fn exists(&self, key: &Key) -> bool;
    /// A `thorough` read may move the caret and put it back, in order to leave no gaps.
    async fn text(&self, key: &Key, thorough: bool) -> Result<Text>;
    /// A path to the file that the window of a PDF viewer shows.
    fn shown_pdf(&self, _window: &Window) -> Option<String> {
        None
    }
    /// All of a document with its structure, where the application tells that.
    async fn markdown(&self, _key: &Key) -> Result<Option<String>> {
        Ok(None)
    }
    /// Row by row. A `thorough` read may move the cursor and put it back, in order to give formulas whole.
    async fn cells(&self, sheet: &Key, range: CellRange, thorough: bool) -> Result<Vec<Cell>>;
    async fn actions(&self, key: &Key) -> Result<Vec<String>>;
    async fn perform(&self, key: &Key, primitive: Primitive) -> Result<Performed>;

    /// From now on, reports the person's own input to [`crate::Person`].
    fn watch_person(&self);
    /// Has the person's keys wait while none of these windows has the focus. `None` where the system cannot.
    fn hold_persons_keys(&self, _theirs: &[Window]) -> Option<Hold> {
        None
    }
    /// Tells a window that it has lost the focus, as a switch to another would. `None` where the system
    /// cannot, and for a window that might then close.
    fn withhold_focus(&self, _window: &Window) -> Option<Hold> {
        None
    }
    /// `None` where the system does not tell.
    async fn pointer(&self) -> Result<Option<Pointer>>;
    /// Gets the person's leave for real input to that window or to the screen, where the system asks for it.
    async fn permit_input(&self, _window: Option<&Window>) -> Result<()> {
        Ok(())
    }
    /// Whether there are keys for all of a text.
    fn can_type(&self, _window: Option<&Window>, _text: &str) -> bool {
        true
    }
    /// Locks real input, and undoes what a runtime that died has left. False while another has the lock.
    async fn begin_input(&self) -> Result<bool>;
    /// Real input. If it is meant for a window, it is `NOT_ACTIONABLE` rather than reach any other.
    async fn input(&self, window: Option<&Window>, inputs: &[Input<'_>]) -> Result<()>;
    /// Lets go of every key and button, and undoes what input borrowed, such as spare keys of the layout.
    async fn release_input(&self);
    async fn end_input(&self);

    async fn capture(&self, area: Rect) -> Result<Image>;
    /// The window with its open pop-ups, in its own pixels. It never shows what covers the window.
    async fn capture_window(&self, window: &Window) -> Result<WindowImage>;
    /// From back to front. `UNSUPPORTED` where nothing says.
    async fn layers(&self) -> Result<Vec<Layer>>;

    async fn clipboard(&self) -> Result<Option<String>>;
    async fn set_clipboard(&self, text: &str) -> Result<()>;
    /// Puts it there until `return_clipboard`. `UNSUPPORTED`, with the clipboard untouched, unless all that
    /// this holds can be put back.
    async fn lend_clipboard(&self, clip: Clip<'_>) -> Result<()>;
    /// Leaves alone what the person has copied meanwhile.
    async fn return_clipboard(&self);

    fn apps(&self) -> Vec<App>;
    async fn launch(&self, app: &App, file: Option<&str>) -> Result<Box<dyn Started>>;
}
