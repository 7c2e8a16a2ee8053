use schemars::JsonSchema;
use serde::Serialize;

use crate::wire::Element;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Code {
    InvalidArgument,
    LimitExceeded,
    PolicyDenied,
    Unsupported,
    ElementNotFound,
    AmbiguousTarget,
    StaleElement,
    NotActionable,
    WindowNotFound,
    AppNotFound,
    NotResponding,
    ValueMismatch,
    UserActive,
    StaleCapture,
    PermissionDenied,
    RuntimeUnavailable,
    Internal,
}

impl Code {
    pub fn because(self, message: impl Into<String>) -> Error {
        let next = match self {
            Self::InvalidArgument => "correct the argument and call again",
            Self::LimitExceeded => "ask for less at a time",
            Self::PolicyDenied => "do not look for a way around it; tell the user if the task needs it",
            Self::UserActive => "let the person finish, then observe and send only what is left",
            Self::ValueMismatch => "see what it holds before you send anything again",
            Self::StaleCapture => "take a new screenshot, then choose the point",
            Self::PermissionDenied => "ask the user to unlock it",
            Self::Unsupported => "use another action to the same end",
            Self::ElementNotFound | Self::StaleElement | Self::NotActionable => {
                "observe again, then choose the target"
            }
            Self::AmbiguousTarget => "pass one of these refs as target",
            Self::WindowNotFound => "list the windows, then pass one as within",
            Self::AppNotFound => "pass the name of an installed application",
            Self::NotResponding => "give the application time, then observe again",
            Self::RuntimeUnavailable => "run `mcp-computer-use doctor`",
            Self::Internal => "observe again before you retry",
        };
        Error {
            code: self,
            message: message.into(),
            sent: Sent::No,
            next: next.into(),
            candidates: vec![],
            question: None,
            place: None,
        }
    }
}

/// Whether the action reached the application. Only `No` makes a retry safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Sent {
    No,
    Yes,
    Unknown,
}

#[derive(Clone, Debug, Serialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
#[schemars(rename = "Failure")]
pub struct Error {
    pub code: Code,
    pub message: String,
    pub sent: Sent,
    pub next: String,
    pub candidates: Vec<Element>,
    /// The window of the one candidate, if the person's yes to that would lift this refusal.
    pub question: Option<Box<str>>,
    /// The application in which a secret has not been typed before.
    pub place: Option<Box<str>>,
}

impl Error {
    pub fn next(self, next: impl Into<String>) -> Self {
        Self { next: next.into(), ..self }
    }

    pub fn sent(self, sent: Sent) -> Self {
        Self { sent, ..self }
    }

    /// Counts what went out before it struck.
    pub(crate) fn after(self, done: usize, all: usize, unit: &str) -> Self {
        let about = if self.sent == Sent::No { "" } else { "at least " };
        let counted = format!("{}; {about}{done} of {all} {unit} were sent", self.message);
        match done {
            0 if self.code != Code::UserActive => self,
            0 => Self { message: counted, ..self },
            _ => Self { message: counted, sent: Sent::Yes, ..self },
        }
    }

    pub fn among(self, candidates: Vec<Element>) -> Self {
        Self { candidates, ..self }
    }
}
