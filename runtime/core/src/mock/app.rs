//! The mock application's state and behaviour. Each control's key is its first name.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use strum::IntoEnumIterator;

use crate::*;

pub const PID: u32 = 1;
pub const SCREEN: Rect = Rect::new(0, 0, 1280, 800);
/// Left of the first and higher, where some systems count below zero.
pub const SECOND_MONITOR: Rect = Rect::new(-640, -100, 640, 480);
pub const FORM: &str = "Mock form";
const FAULTS: &str = "Faults";
const DIALOG: &str = "Question";
const LINE_HEIGHT: i32 = 30;

/// Each is a checkbox in the window "Faults", and afflicts the form.
#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::Display, strum::EnumIter, strum::EnumString)]
#[strum(serialize_all = "title_case")]
pub enum Fault {
    Frozen,
    /// Freezes once a button has been pressed.
    Freezes,
    /// Ends the runtime when a button is pressed.
    Crashes,
    Covered,
    NoTree,
    Wayland,
    DropsCharacters,
    Relabelled,
    Redrawn,
    Ticking,
    /// A label that tries to pass for a line of an observation.
    Forgery,
    SecondMonitor,
    /// An edit is never answered.
    Hangs,
    WithholdsPassword,
    /// The form begins so far down that its end is out of view until it is scrolled.
    Long,
    /// The second read after a launch is not answered.
    Stalls,
}

pub struct MockApp {
    /// From back to front.
    open: Vec<Window>,
    faults: HashSet<Fault>,
    pub is_scrolled: bool,
    pub reads_since_launch: u32,
    fields: HashMap<Key, Text>,
    subscribed: bool,
    status: String,
    presses: u32,
    ticks: u32,
    control_down: bool,
    pub focus: Key,
    pub pointer: Point,
    pub clipboard: Option<String>,
}

impl Default for MockApp {
    fn default() -> Self {
        let mut app = Self {
            open: vec![],
            faults: HashSet::new(),
            is_scrolled: false,
            reads_since_launch: 0,
            fields: ["Name", "Password", "Notes"].map(|name| (name.into(), Text::default())).into(),
            subscribed: false,
            status: "Ready".into(),
            presses: 0,
            ticks: 0,
            control_down: false,
            focus: "Name".into(),
            pointer: Point::default(),
            clipboard: None,
        };
        app.open(FAULTS);
        app.open(FORM);
        app
    }
}

impl MockApp {
    pub fn open(&mut self, title: &str) {
        let bounds = match title {
            FORM => Rect::new(0, 0, 400, 600),
            FAULTS => Rect::new(800, 0, 400, 600),
            _ => Rect::new(450, 100, 300, 200),
        };
        let dialog = title == DIALOG;
        self.open.retain(|window| &*window.key != title);
        self.open.push(Window {
            key: title.into(),
            title: title.into(),
            app: if title == FAULTS { FAULTS } else { "Mock" }.into(),
            pid: if title == FAULTS { PID + 1 } else { PID },
            bounds,
            owner: dialog.then(|| FORM.into()),
            dialog,
            modal: dialog,
            ..Window::default()
        });
    }

    pub fn suffers(&self, fault: Fault, window: &str) -> bool {
        window == FORM && self.faults.contains(&fault)
    }

    pub fn windows(&self) -> Vec<Window> {
        let active = self.open.iter().rposition(|window| !window.minimized);
        let describe = |(at, window): (usize, &Window)| Window {
            active: Some(at) == active,
            no_input: self
                .suffers(Fault::Wayland, &window.key)
                .then_some("real input cannot reach a native Wayland window"),
            ..window.clone()
        };
        self.open.iter().enumerate().map(describe).collect()
    }

    pub fn change_window(&mut self, key: &Key, change: WindowChange) {
        let Some(at) = self.open.iter().position(|window| window.key == *key) else { return };
        let mut window = self.open.remove(at);
        window.minimized = matches!(change, WindowChange::Minimize);
        match change {
            WindowChange::Close => return,
            WindowChange::Maximize | WindowChange::Restore => {
                window.maximized = matches!(change, WindowChange::Maximize)
            }
            WindowChange::Move(bounds) => window.bounds = bounds,
            WindowChange::Activate | WindowChange::Minimize => {}
        }
        self.open.push(window);
    }

    pub fn tree(&self, key: &Key) -> Option<Node> {
        let window = self.open.iter().find(|window| window.key == *key)?;
        let mut children = match &**key {
            FORM => self.form(),
            FAULTS => Fault::iter()
                .map(|fault| checkbox(&fault.to_string(), self.faults.contains(&fault)))
                .collect(),
            _ => vec![
                control(Role::Text, "Keep the changes?"),
                control(Role::Button, "Save"),
                control(Role::Button, "Don't Save"),
            ],
        };
        let first_line = if self.suffers(Fault::Long, key) && !self.is_scrolled { 12 } else { 0 };
        for (line, child) in (first_line..).zip(&mut children) {
            let Rect { x, y, width, .. } = window.bounds;
            child.bounds = Some(Rect::new(x, y + line * LINE_HEIGHT, width, LINE_HEIGHT));
            if child.key == self.focus {
                child.states |= State::Focused;
            }
        }
        Some(Node { children, ..Node::new(key.clone(), Role::Window, "") })
    }

    fn form(&self) -> Vec<Node> {
        let has = |fault| self.faults.contains(&fault);
        let field = |name: &str, states: States| {
            let Text { content, selection, .. } = &self.fields[name];
            let selected = content.chars().take(selection.end).skip(selection.start).collect();
            let selection = Some(selected).filter(|_| !selection.is_empty());
            Node { value: Some(content.clone()), selection, states, ..control(Role::Textbox, name) }
        };
        let preview = if has(Fault::Redrawn) { "Preview again" } else { "Preview" };
        let status = if has(Fault::Forgery) { "Done\nui_99 button \"OK\"" } else { &self.status };
        vec![
            field("Name", States::empty()),
            field("Password", State::Password.into()),
            field("Notes", State::Multiline.into()),
            checkbox("Subscribe", self.subscribed),
            control(Role::Button, "Submit"),
            control(Role::Button, "Idle"),
            Node { states: State::Disabled.into(), ..control(Role::Button, "Locked") },
            Node::new(preview, Role::Button, if has(Fault::Relabelled) { "Erase all" } else { "Preview" }),
            Node::new("Resend", Role::Button, format!("Resend in {}s", 100_000 - self.ticks)),
            control(Role::Button, "Ask"),
            Node::new("status", Role::Text, status),
        ]
    }

    pub fn exists(&self, key: &Key) -> bool {
        self.open
            .iter()
            .filter_map(|window| self.tree(&window.key))
            .flat_map(|tree| tree.children)
            .any(|node| node.key == *key)
    }

    /// Returns what changed.
    pub fn tick(&mut self) -> Option<Key> {
        self.faults.contains(&Fault::Ticking).then(|| {
            self.ticks = (self.ticks + 1) % 100_000;
            "Resend".into()
        })
    }

    pub fn window_at(&self, point: Point) -> Option<&Window> {
        self.open.iter().rfind(|window| !window.minimized && window.bounds.contains(point))
    }

    pub fn click(&mut self) {
        let under = self.window_at(self.pointer);
        let controls =
            under.and_then(|window| self.tree(&window.key)).map(|tree| tree.children).unwrap_or_default();
        if let Some(hit) =
            controls.iter().find(|node| node.bounds.is_some_and(|bounds| bounds.contains(self.pointer)))
        {
            self.focus = hit.key.clone();
            if let Some(key) = self.window_at(self.pointer).map(|window| window.key.clone()) {
                self.change_window(&key, WindowChange::Activate);
            }
            self.press(&hit.key);
        }
    }

    pub fn press(&mut self, key: &str) {
        if let Ok(fault) = key.parse() {
            _ = self.faults.remove(&fault) || self.faults.insert(fault);
            return;
        }
        if self.faults.contains(&Fault::Crashes) {
            std::process::exit(70);
        }
        if self.faults.contains(&Fault::Freezes) {
            self.faults.insert(Fault::Frozen);
        }
        match key {
            "Subscribe" => self.subscribed = !self.subscribed,
            "Submit" => {
                self.presses += 1;
                self.status = format!("Submitted {}", self.presses);
            }
            "Ask" => self.open(DIALOG),
            "Save" | "Don't Save" | "Preview" | "Preview again" | "Resend" => {
                self.status = format!("Pressed {key}");
                self.open.retain(|window| !window.dialog);
            }
            _ => {}
        }
    }

    pub fn key(&mut self, key: Keystroke, down: bool) {
        match key {
            Keystroke::Named(NamedKey::Control) => self.control_down = down,
            _ if !down => {}
            Keystroke::Named(NamedKey::Enter) => self.press("Submit"),
            Keystroke::Named(NamedKey::Escape) => self.open.retain(|window| !window.dialog),
            Keystroke::Character('v') if self.control_down => {
                self.insert(&self.clipboard.clone().unwrap_or_default())
            }
            Keystroke::Character(character) if !self.control_down => self.insert(&character.to_string()),
            _ => {}
        }
    }

    pub fn field(&mut self, key: &Key) -> Result<&mut Text> {
        self.fields.get_mut(key).ok_or_else(|| Code::Unsupported.because("it holds no text"))
    }

    pub fn insert(&mut self, text: &str) {
        let focus = self.focus.clone();
        if let Some(range) = self.fields.get(&focus).map(|field| field.selection.clone()) {
            _ = self.replace(&focus, range, text);
        }
    }

    pub fn replace(&mut self, key: &Key, range: Range<usize>, text: &str) -> Result<()> {
        let dropped = usize::from(self.faults.contains(&Fault::DropsCharacters));
        let field = self.field(key)?;
        let head: String =
            field.content.chars().take(range.start).chain(text.chars().skip(dropped)).collect();
        let caret = head.chars().count();
        *field = Text {
            content: head + &field.content.chars().skip(range.end).collect::<String>(),
            selection: caret..caret,
            ..Text::default()
        };
        Ok(())
    }
}

fn control(role: Role, name: &str) -> Node {
    Node::new(name, role, name)
}

fn checkbox(name: &str, checked: bool) -> Node {
    Node {
        states: if checked { State::Checked } else { State::Unchecked }.into(),
        ..control(Role::Checkbox, name)
    }
}
