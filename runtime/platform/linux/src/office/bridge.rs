//! The process that speaks UNO with one LibreOffice. It ends when its stdin closes.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use computer_core::{Code, Result, Sent};
use serde::Deserialize;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

/// Names the folder of the bridge's package. What we start inherits it, which tells our instances from the user's.
const FOLDER: &str = "MCP_COMPUTER_USE_UNO";

pub struct Bridge {
    _process: Child,
    requests: ChildStdin,
    replies: Lines<BufReader<ChildStdout>>,
    last_id: u64,
}

#[derive(Deserialize)]
struct Reply {
    id: u64,
    #[serde(default)]
    result: Value,
    refusal: Option<(String, String)>,
}

impl Bridge {
    /// `None` for an instance that we did not start, and where the server has turned the bridge off.
    pub fn start(pid: u32) -> Option<Self> {
        let (folder, process) = (std::env::var_os(FOLDER)?, PathBuf::from(format!("/proc/{pid}")));
        let mark = [FOLDER.as_bytes(), b"=", OsStr::as_bytes(&folder)].concat();
        std::fs::read(process.join("environ")).ok()?.split(|&byte| byte == 0).find(|own| *own == mark)?;
        // The makers' own builds bring a Python. A distribution's uses the system's.
        let own = process.join("exe").read_link().ok()?.with_file_name("python");
        let mut command = Command::new(if own.exists() { &own } else { Path::new("/usr/bin/python3") });
        command.args(["-B", "-s", "-m", "uno_bridge", &pid.to_string()]).current_dir(folder);
        command.env_remove("PYTHONPATH").env_remove("PYTHONHOME").kill_on_drop(true);
        let mut process =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
        let (requests, replies) = (process.stdin.take()?, BufReader::new(process.stdout.take()?).lines());
        Some(Self { _process: process, requests, replies, last_id: 0 })
    }

    /// `RUNTIME_UNAVAILABLE` says that it will never answer.
    pub async fn ask(&mut self, mut request: Value, limit: Duration) -> Result<Value> {
        self.last_id += 1;
        request["id"] = self.last_id.into();
        let silent = |_| Code::NotResponding.because("LibreOffice does not answer").sent(Sent::Unknown);
        let ended =
            || Code::RuntimeUnavailable.because("the bridge to LibreOffice has ended").sent(Sent::Unknown);
        let reply = timeout(limit, self.exchange(&request)).await.map_err(silent)?.ok_or_else(ended)?;
        let Some((kind, why)) = reply.refusal else { return Ok(reply.result) };
        Err(match kind.as_str() {
            "unavailable" => Code::RuntimeUnavailable.because(why),
            "gone" => Code::StaleElement.because(why),
            "absent" => Code::ElementNotFound.because(why),
            "locked" => Code::NotActionable.because(why).next("tell the user, or have it unprotected first"),
            "unsupported" => Code::Unsupported.because(why),
            _ => Code::Internal.because(why).sent(Sent::Unknown),
        })
    }

    async fn exchange(&mut self, request: &Value) -> Option<Reply> {
        // A request that was cancelled may have been written in part, and may be answered late.
        self.requests.write_all(format!("\n{request}\n").as_bytes()).await.ok()?;
        loop {
            let reply: Reply = serde_json::from_str(&self.replies.next_line().await.ok()??).ok()?;
            if reply.id == self.last_id {
                return Some(reply);
            }
        }
    }
}
