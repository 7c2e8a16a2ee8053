//! How each action is delivered, and what it is then held to.

mod blind;
mod commit;
mod desktop;
mod direct;
mod keyboard;
mod named;
mod paste;
mod pointer;
mod save_panel;
mod selection;
mod sheet;
mod text;
mod value;

use super::context::ActionContext;
use super::goal::Goal;
use crate::choosing::Intent;
use crate::keys::{Chord, parse_chords, parse_modifiers};
use crate::wire::{Action, Button, Caret, Direction, Hold, Target};
use crate::{Code, Error, Point, Result, WindowChange};

pub fn needs_input() -> Error {
    Code::Unsupported
        .because("this needs the pointer or the focus, which COMPUTER_DELIVERY=background never takes")
        .next("use set_value, a plain click on a button, or a named action")
}

pub fn keys_are_held() -> Error {
    Code::NotActionable
        .because("keys are being held down")
        .next("release them with hold=\"up\" and within=\"desktop\"")
}

/// An action whose arguments have all been understood, so that nothing is sent of one that is wrong.
pub enum Plan<'a> {
    Click { button: Button, count: u8, modifiers: Chord },
    Type { text: String, paste: bool },
    SetValue(String),
    Keys { chords: Vec<Chord>, hold: Option<Hold> },
    Scroll { direction: Direction, pages: f64 },
    Reveal,
    Drag { to: &'a Target, modifiers: Chord },
    SelectText { text: &'a str, occurrence: Option<usize>, caret: Option<Caret> },
    Hover,
    Focus,
    Expand(bool),
    Named(&'a str),
    Window(WindowChange),
}

/// Where an action goes.
#[derive(Clone, Copy, Default)]
pub struct Aim {
    pub id: Option<u64>,
    /// On the screen, if the caller gave coordinates.
    pub point: Option<Point>,
    /// False if it is merely what has the focus.
    pub named: bool,
}

impl Aim {
    fn id(self) -> Result<u64> {
        self.id.ok_or_else(|| {
            Code::InvalidArgument.because("this needs a target").next("pass target, query, or x and y")
        })
    }
}

impl<'a> Plan<'a> {
    pub fn new(action: &'a Action, has_target: bool) -> Result<Self> {
        let lines = |text: &str| text.replace("\r\n", "\n");
        Ok(match action {
            &Action::Click { button, count, ref modifiers } => {
                Self::Click { button, count, modifiers: parse_modifiers(modifiers)? }
            }
            Action::Type { text, paste } => Self::Type { text: lines(text), paste: *paste },
            Action::SetValue { value } => Self::SetValue(lines(value)),
            Action::Key { keys, hold } => Self::Keys { chords: parse_chords(keys)?, hold: *hold },
            &Action::Scroll { direction: Some(direction), amount } => {
                Self::Scroll { direction, pages: amount }
            }
            Action::Scroll { direction: None, .. } => Self::Reveal,
            Action::Drag { to, modifiers } => Self::Drag { to, modifiers: parse_modifiers(modifiers)? },
            &Action::SelectText { ref text, occurrence, caret } => {
                Self::SelectText { text, occurrence, caret }
            }
            Action::Named { name, bounds } => match (name.to_lowercase().as_str(), has_target) {
                ("hover", _) => Self::Hover,
                ("focus", true) => Self::Focus,
                ("expand", _) => Self::Expand(true),
                ("collapse", _) => Self::Expand(false),
                ("menu", _) => Self::Click { button: Button::Right, count: 1, modifiers: vec![] },
                (_, true) => Self::Named(name),
                ("activate" | "focus", _) => Self::Window(WindowChange::Activate),
                ("close", _) => Self::Window(WindowChange::Close),
                ("minimize", _) => Self::Window(WindowChange::Minimize),
                ("maximize", _) => Self::Window(WindowChange::Maximize),
                ("restore", _) => Self::Window(WindowChange::Restore),
                ("move", _) => Self::Window(WindowChange::Move(
                    bounds
                        .ok_or_else(|| Code::InvalidArgument.because("move needs bounds, as \"x,y,w,h\""))?,
                )),
                _ => {
                    let error = Code::InvalidArgument.because(format!("a window has no action {name:?}"));
                    return Err(error
                        .next("use activate, close, minimize, maximize, restore or move, or pass a target"));
                }
            },
        })
    }

    pub fn intent(&self) -> Intent {
        match self {
            Self::Type { .. } | Self::SelectText { .. } => Intent::Edit,
            Self::SetValue(_) => Intent::SetValue,
            Self::Scroll { .. } | Self::Reveal | Self::Hover | Self::Window(_) => Intent::Point,
            _ => Intent::Press,
        }
    }

    pub fn is_about_the_window(&self) -> bool {
        matches!(self, Self::Window(_))
    }

    pub fn leaves_the_focus(&self) -> bool {
        matches!(self, Self::Window(WindowChange::Close | WindowChange::Minimize | WindowChange::Move(_)))
    }

    pub fn only_reveals(&self) -> bool {
        matches!(self, Self::Reveal)
    }

    pub fn follows_focus(&self) -> bool {
        matches!(self, Self::Type { .. } | Self::SelectText { .. })
    }

    pub fn may_command(&self) -> bool {
        matches!(self, Self::Click { .. } | Self::Keys { .. } | Self::Named(_))
    }

    pub fn is_subtle(&self) -> bool {
        matches!(self, Self::Keys { .. } | Self::Scroll { .. } | Self::Reveal | Self::Drag { .. })
    }
}

impl ActionContext<'_> {
    pub async fn deliver(&mut self, plan: &Plan<'_>, aim: Aim) -> Result<Goal> {
        match plan {
            Plan::Click { button, count, modifiers } => self.click(aim, *button, *count, modifiers).await,
            Plan::Type { text, paste } => self.type_text(aim, text, *paste).await,
            Plan::SetValue(value) => self.set_value(aim.id()?, value).await,
            Plan::Keys { chords, hold: None } => self.press_keys(aim, chords).await,
            Plan::Keys { .. } => {
                Err(Code::InvalidArgument.because("keys can be held only with within=\"desktop\""))
            }
            Plan::Scroll { direction, pages } => self.scroll(aim, *direction, *pages).await,
            Plan::Reveal => self.reveal(aim.id()?).await,
            Plan::Drag { to, modifiers } => self.drag(aim, to, modifiers).await,
            Plan::SelectText { text, occurrence, caret } => {
                self.select_text(aim, text, *occurrence, *caret).await
            }
            Plan::Hover => self.hover(aim).await,
            Plan::Focus => self.take_focus(aim.id()?).await,
            Plan::Expand(open) => self.expand(aim.id()?, *open).await,
            Plan::Named(name) => self.named_action(aim.id()?, name).await,
            Plan::Window(change) => self.change_window(*change).await,
        }
    }
}
