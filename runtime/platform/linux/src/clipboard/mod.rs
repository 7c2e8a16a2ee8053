//! The clipboard. On Linux its content lasts only while a process serves it, so all that we put there is
//! served by a process of its own, which outlives the runtime.

mod data_control;
pub mod holder;
mod x11;

use std::io;
use std::process::Stdio;
use std::thread::JoinHandle;
use std::time::Duration;

use computer_core::{Clip, Code, Error, Result};
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{ChildStdin, ChildStdout, Command};
use tokio::sync::Mutex;
use tokio::time::timeout;

/// How long the clipboard's owner may take to give what it holds.
const TIMEOUT: Duration = Duration::from_secs(3);
const TEXT_FORMATS: [&str; 5] = ["UTF8_STRING", "text/plain;charset=utf-8", "text/plain", "STRING", "TEXT"];
/// Of all that Calc pastes, only this says that a text is text, and leaves the cell's format alone.
const SYLK: &str = "application/x-openoffice-sylk;windows_formatname=\"Sylk\"";

/// The content in one of its formats.
#[derive(Clone)]
struct Format {
    name: String,
    /// X11's type of the data, and the size of its units in bits.
    kind: String,
    bits: u8,
    bytes: Vec<u8>,
}

impl Format {
    fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), kind: name.into(), bits: 8, bytes: bytes.into() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Backend {
    X11,
    DataControl,
}

impl Backend {
    fn formats(self) -> io::Result<Vec<String>> {
        match self {
            Self::X11 => x11::formats(),
            Self::DataControl => data_control::formats(),
        }
    }

    /// `None` if the owner refuses it.
    fn read(self, name: &str) -> io::Result<Option<Format>> {
        match self {
            Self::X11 => x11::read(name),
            Self::DataControl => data_control::read(name),
        }
    }

    /// Takes the clipboard. The thread serves it, and ends when another takes it.
    fn serve(self, content: Vec<Format>) -> io::Result<JoinHandle<()>> {
        match self {
            Self::X11 => x11::serve(content),
            Self::DataControl => data_control::serve(content),
        }
    }

    fn text(self) -> io::Result<Option<String>> {
        let offered = self.formats()?;
        let name = TEXT_FORMATS.into_iter().find(|name| offered.iter().any(|own| own == name));
        let Some(text) = name.map(|name| self.read(name)).transpose()?.flatten() else { return Ok(None) };
        Ok(Some(String::from_utf8_lossy(&text.bytes).into()))
    }
}

/// What the runtime asks of the holder, as a line of JSON.
#[derive(Serialize, Deserialize)]
enum Order {
    /// Copies what the clipboard holds, to put it back when stdin closes.
    Keep(Backend),
    Offer(Backend, Offer),
}

#[derive(Serialize, Deserialize)]
enum Offer {
    Text(String),
    Sylk(String),
}

impl Offer {
    fn of(clip: Clip) -> Self {
        let cell = |value: String| Self::Sylk(format!("ID;PCALCOOO32\r\nC;X1;Y1;K{value}\r\nE\r\n"));
        match clip {
            Clip::Text(text) => Self::Text(text.into()),
            Clip::CellNumber(number) => cell(number.to_string()),
            Clip::CellText(text) => {
                cell(format!("\"{}\"", text.replace(';', ";;").replace(['\r', '\n'], "\x1b :")))
            }
        }
    }

    fn content(&self) -> Vec<Format> {
        match self {
            Self::Text(text) => TEXT_FORMATS.iter().map(|name| Format::new(name, &**text)).collect(),
            Self::Sylk(cell) => vec![Format::new(SYLK, &**cell)],
        }
    }
}

fn failed(why: impl std::fmt::Display) -> Error {
    Code::RuntimeUnavailable.because(format!("the clipboard failed: {why}"))
}

struct Holder {
    pid: u32,
    orders: ChildStdin,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Holder {
    fn start() -> io::Result<Self> {
        let mut command = Command::new("/proc/self/exe");
        command.arg0("computer-runtime").arg("hold-clipboard").current_dir("/").process_group(0);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (orders, answers) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        Ok(Self { pid: child.id().unwrap_or(0), orders, answers: BufReader::new(answers).lines() })
    }

    /// Its answer is an empty line, or what went wrong.
    async fn ask(&mut self, order: Order) -> io::Result<()> {
        self.orders.write_all(format!("{}\n", serde_json::to_string(&order)?).as_bytes()).await?;
        match timeout(TIMEOUT, self.answers.next_line()).await.map_err(|_| too_slow())?? {
            Some(answer) if answer.is_empty() => Ok(()),
            answer => Err(io::Error::other(answer.unwrap_or_else(|| "its holder has ended".into()))),
        }
    }
}

fn too_slow() -> io::Error {
    io::Error::other(format!("its owner did not give it within {} s", TIMEOUT.as_secs()))
}

#[derive(Default)]
pub struct Clipboard {
    lender: Mutex<Option<Holder>>,
}

impl Clipboard {
    pub async fn text(backend: Backend) -> Result<Option<String>> {
        let read = timeout(TIMEOUT, tokio::task::spawn_blocking(move || backend.text()));
        read.await.map_err(|_| failed(too_slow()))?.map_err(failed)?.map_err(failed)
    }

    /// Returns the process that serves it, as those below do.
    pub async fn set_text(backend: Backend, text: &str) -> Result<u32> {
        let mut holder = Holder::start().map_err(failed)?;
        holder.ask(Order::Offer(backend, Offer::Text(text.into()))).await.map_err(failed)?;
        Ok(holder.pid)
    }

    pub async fn lend(&self, backend: Backend, clip: Clip<'_>) -> Result<u32> {
        let mut lender = self.lender.lock().await;
        let holder = match &mut *lender {
            Some(holder) => holder,
            none => none.insert(Holder::start().map_err(failed)?),
        };
        let lent = async {
            holder.ask(Order::Keep(backend)).await.map_err(Clip::refusal)?;
            holder.ask(Order::Offer(backend, Offer::of(clip))).await.map_err(failed)?;
            Ok(holder.pid)
        };
        lent.await.inspect_err(|_| *lender = None)
    }

    pub async fn put_back(&self) -> Option<u32> {
        let Holder { pid, orders, mut answers } = self.lender.lock().await.take()?;
        drop(orders);
        _ = timeout(TIMEOUT, answers.next_line()).await;
        Some(pid)
    }
}
