//! The messages of the JSON-RPC interface. The server's models are tested against their schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Point, Rect, Role, State, States};

/// Raised by every change that an older server or runtime would misread.
pub const PROTOCOL: u32 = 8;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "method", content = "params", rename_all = "snake_case")]
pub enum Request {
    Hello(Hello),
    Capabilities {},
    Windows {},
    Observe(Observe),
    Find(Find),
    Read(Read),
    Check(Check),
    Capture {
        within: Within,
    },
    Layout(LayoutOf),
    Act(Box<Act>),
    Launch(Launch),
    Clipboard {
        text: Option<String>,
    },
    /// Releases the keys that are held, and tidies up after a request that was cancelled.
    Release {},
    /// Asks every window to close, and gives those that are still open then.
    CloseAll {},
    /// How many milliseconds ago the person last pressed a key or a button.
    LastPress {},
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Response {
    Greeting(Greeting),
    Capabilities(Vec<Capability>),
    Windows(Vec<Scope>),
    View(View),
    Found(Found),
    Content(Box<Content>),
    Search(Search),
    Picture(Picture),
    Layout(Layout),
    Outcome(Box<Outcome>),
    Clipboard(Option<String>),
    LastPress(Option<u64>),
    Done,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Hello {
    /// The highest numbers that earlier runtimes of this session gave out, so that none is used again.
    pub last_window: u64,
    pub last_element: u64,
    pub policy: Policy,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Policy {
    pub delivery: Delivery,
    /// A person may be using this desktop.
    pub shared: bool,
    /// Every application, if it is empty.
    pub allow_apps: Vec<String>,
    pub deny_apps: Vec<String>,
    /// The names of the controls that need the person's yes.
    pub confirm: Vec<String>,
    /// Keeps the wheel off controls whose value it would change.
    pub read_only: bool,
    /// An observation may take what has not changed from the last read.
    pub mirror: bool,
    /// The runtime must hold Windows' UIAccess right.
    pub uiaccess: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Delivery {
    #[default]
    Auto,
    Background,
    Foreground,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Greeting {
    pub protocol: u32,
    pub version: &'static str,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Capability {
    pub part: &'static str,
    pub permission: &'static str,
    pub available: bool,
    pub backend: &'static str,
    /// What went wrong and how to mend it, or what to know about a part that works.
    pub detail: Option<String>,
}

impl Capability {
    pub fn probed<T>(part: &'static str, backend: &'static str, probe: crate::Result<T>) -> Self {
        let is_denied = probe.as_ref().is_err_and(|error| error.code == crate::Code::PermissionDenied);
        let detail = probe.err().map(|error| format!("{}; {}", error.message, error.next));
        let permission = if is_denied { "denied" } else { "not needed" };
        Self { part, permission, available: detail.is_none(), backend, detail }
    }

    /// Adds what to know about it, if it works.
    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { detail: self.detail.or(Some(note.into())), ..self }
    }
}

/// A window's or element's ref, an application's name, a title or `desktop`. The active window if absent.
pub type Within = Option<String>;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Observe {
    pub within: Within,
    pub offscreen: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Find {
    pub within: Within,
    pub pattern: Pattern,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Read {
    pub within: Within,
    pub target: Option<Target>,
    pub range: Option<String>,
    pub start: usize,
    pub max_chars: usize,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub within: Within,
    pub pattern: Pattern,
    /// Lets a pattern about a window match any window.
    pub any_window: bool,
    pub timeout_ms: u64,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LayoutOf {
    pub within: Within,
    /// Whether to read the tree, for `elements` and `opaque`.
    pub elements: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Act {
    pub within: Within,
    pub target: Option<Target>,
    pub action: Action,
    pub expect: Option<Pattern>,
    pub timeout_ms: u64,
    /// Lets a query wait for its element.
    #[serde(default)]
    pub wait_for_target: bool,
    /// The controls to which the person has said yes.
    #[serde(default)]
    pub approved: Vec<Target>,
    /// Those that the action's text holds.
    #[serde(default)]
    pub secrets: Vec<Binding>,
    /// The action's text by rows, for a spreadsheet, where tabs and line breaks alone do not tell its cells.
    #[serde(default)]
    pub cells: Option<Vec<Vec<Entry>>>,
    /// The parts of the scope in which its targets were seen. They must not change while it waits.
    #[serde(default)]
    pub patches: Vec<Rect>,
    /// Judges `expect` once, since the caller goes on to look for it in pixels.
    #[serde(default)]
    pub check_once: bool,
    /// The field into which the call has just typed. The action is held back if the focus has left it.
    #[serde(default)]
    pub typed_into: Option<u64>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Binding {
    pub name: String,
    /// The applications and origins in which the secret may be typed.
    pub places: Vec<String>,
    /// They are those in which it has been typed before, and the person may allow another.
    pub learnt: bool,
}

/// What is meant for one cell.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Entry {
    pub text: String,
    /// The cell must read exactly so, and is never a formula.
    pub literal: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Launch {
    pub app: String,
    pub file: Option<String>,
    pub expect: Option<Pattern>,
    pub timeout_ms: u64,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "by", rename_all = "snake_case")]
pub enum Target {
    Ref {
        #[serde(rename = "ref")]
        reference: String,
        shown: Fingerprint,
    },
    Query {
        pattern: Pattern,
    },
    /// In pixels of the scope.
    Point(Point),
}

/// An element as the caller was last shown it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Fingerprint {
    pub role: String,
    pub name: String,
    pub row: Option<String>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Action {
    Click { button: Button, count: u8, modifiers: Vec<String> },
    Type { text: String, paste: bool },
    SetValue { value: String },
    Key { keys: String, hold: Option<Hold> },
    Scroll { direction: Option<Direction>, amount: f64 },
    Drag { to: Target, modifiers: Vec<String> },
    SelectText { text: String, occurrence: Option<usize>, caret: Option<Caret> },
    Named { name: String, bounds: Option<Rect> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Hold {
    Down,
    Up,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Caret {
    Before,
    After,
}

/// Each step lies inside the one before it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Pattern {
    pub source: String,
    pub steps: Vec<Step>,
    pub gone: bool,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Step {
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    pub role: Option<String>,
    pub name: Option<String>,
    pub value: Option<String>,
    /// Whether each named state must be present or absent.
    pub states: BTreeMap<State, bool>,
    pub attributes: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Scope {
    #[serde(rename = "ref")]
    pub reference: String,
    pub title: String,
    #[schemars(with = "Vec<State>")]
    pub states: States,
    pub attributes: BTreeMap<&'static str, String>,
    /// On the screen.
    pub bounds: Rect,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Element {
    /// Stays the same for as long as the element lives, whether or not it has a ref.
    pub id: u64,
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    pub role: Role,
    pub name: String,
    pub value: Option<String>,
    #[schemars(with = "Vec<State>")]
    pub states: States,
    pub attributes: BTreeMap<&'static str, String>,
    pub depth: usize,
    /// The text of the row that it sits in.
    pub row: Option<String>,
    /// In pixels of the scope.
    pub bounds: Option<Rect>,
    /// Tells two long values apart where they are cut alike.
    pub digest: Option<u32>,
    /// Tells two selections of the same text apart.
    pub selection_start: i32,
    pub ambient: bool,
    pub actions: Vec<String>,
    /// Of a search's match, the parts in which it lies.
    pub inside: Vec<u64>,
}

/// How many elements a view leaves out, by where they are.
#[derive(Clone, Copy, Debug, Default, Serialize, JsonSchema)]
pub struct Omitted {
    pub above: usize,
    pub below: usize,
    pub beside: usize,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct View {
    pub scope: Scope,
    pub elements: Vec<Element>,
    pub omitted: Omitted,
    /// False when it is narrowed to one element.
    pub whole: bool,
    /// Why there are no elements.
    pub empty: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Found {
    pub scope: Scope,
    pub matches: Vec<Element>,
    /// All else in the scope, among which the server looks for near misses.
    pub others: Vec<Element>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Content {
    pub scope: Scope,
    pub element: Option<Element>,
    pub text: String,
    /// Characters in all, of which `text` is the part that was asked for.
    pub length: usize,
    pub gaps: Vec<Gap>,
    /// The file of a PDF that is the content. The server reads it, and `text` only stands in for that.
    pub pdf: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Picture {
    pub scope: Scope,
    /// What it shows, in pixels of the scope. An open menu may reach beyond the window.
    pub area: Rect,
    /// In base64.
    pub png: String,
    /// Parts that the screen does not show could not be had, and are blank.
    pub covered: bool,
    /// What the policy denies is blank.
    pub denied: bool,
}

/// Where things lie, in pixels of the scope.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Layout {
    pub scope: Scope,
    /// What shows of the element to which `within` narrows it.
    pub part: Option<Rect>,
    /// Those on screen, each with the bounds of what shows of it.
    pub elements: Vec<Element>,
    /// Where only pixels tell what is shown.
    pub opaque: Vec<Rect>,
    /// Those that show on the desktop, from front to back.
    pub windows: Vec<Element>,
}

impl Layout {
    pub fn of(scope: Scope) -> Self {
        Self { scope, part: None, elements: vec![], opaque: vec![], windows: vec![] }
    }
}

/// A part that a read did not see.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Gap {
    pub reason: Reason,
    pub detail: String,
    /// The element in which it lies. Without one it may hide anything.
    pub part: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    NotDrawn,
    NotExposed,
    Pixels,
    Limit,
    Noise,
    NotAnswering,
    Dead,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Search {
    pub matches: Vec<Element>,
    /// Where more matches could lie.
    pub gaps: Vec<Gap>,
    /// The matches of the latest look that had any.
    pub last_seen: Vec<Element>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Route {
    Accessibility,
    Input,
    Paste,
    /// The window manager or the launcher.
    System,
    /// The application's own interface.
    Script,
}

/// What an action meant to bring about, beside what was read afterwards.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Readback {
    pub kind: ReadbackKind,
    pub wanted: String,
    pub found: String,
    /// The cells that hold what was entered in another spelling.
    pub place: Option<String>,
    /// It is read from something that mirrors the value, such as a toolbar.
    pub inferred: bool,
    /// It read as wanted before the action too.
    pub held_before: bool,
    pub commit: Commit,
}

/// Whether the application has taken what the target shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Commit {
    #[default]
    Taken,
    /// The focus could not be taken from the field, which may be waiting for Enter.
    Editing,
    /// The field gives the text up when the focus leaves it.
    Dropped,
    /// The target has not moved, and the wait was too short to say that it will not.
    Awaited,
    /// Only the property that was set says so.
    Echoed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ReadbackKind {
    /// Content, which a field may reformat.
    Text,
    /// Must be equal.
    Exact,
    /// The length of a password.
    Length,
    /// What such an action usually does. Missing it is no failure.
    Usual,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Outcome {
    /// Absent when there was nothing to send.
    pub route: Option<Route>,
    pub target: Option<Element>,
    /// The scope before it was scrolled to the target, if it was.
    pub unscrolled: Option<View>,
    pub before: Option<View>,
    /// The scope as it is now, which may be a dialog that opened or the owner of one that closed.
    pub after: Option<View>,
    /// The owner of a dialog that is not modal, before and after.
    pub owner: Option<(View, View)>,
    pub opened: Vec<View>,
    /// What other applications opened meanwhile.
    pub unrelated: Vec<View>,
    pub closed: Vec<Scope>,
    pub readback: Option<Readback>,
    /// Something was scrolled or dragged, though no line differs.
    pub moved: bool,
    /// Where pixels changed that no element stands for, in pixels of the scope.
    pub repainted: Option<Rect>,
    pub expected: Option<Search>,
    pub expected_before: Option<Search>,
    /// `expect` held while the application was at work, and does so no longer.
    pub has_lapsed: bool,
    /// The application still says that it is at work on the action.
    pub is_busy: bool,
    /// Where the effect could lie unseen.
    pub gaps: Vec<Gap>,
}
