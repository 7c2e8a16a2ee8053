use schemars::JsonSchema;
use serde::Serialize;

use crate::wire::Element;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Code {
    InvalidArgument,
    LimitExceeded,
    Unsupported,
    ElementNotFound,
    AmbiguousTarget,
    StaleElement,
    NotActionable,
    WindowNotFound,
    AppNotFound,
    NotResponding,
    RuntimeUnavailable,
    Internal,
}

impl Code {
    pub fn because(self, message: impl Into<String>) -> Error {
        let next = match self {
            Self::InvalidArgument => "correct the argument and call again",
            Self::LimitExceeded => "ask for less at a time",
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
        Error { code: self, message: message.into(), sent: Sent::No, next: next.into(), candidates: vec![] }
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
}

impl Error {
    pub fn next(self, next: impl Into<String>) -> Self {
        Self { next: next.into(), ..self }
    }

    pub fn sent(self, sent: Sent) -> Self {
        Self { sent, ..self }
    }

    pub fn among(self, candidates: Vec<Element>) -> Self {
        Self { candidates, ..self }
    }
}
