//! JSON-RPC 2.0 on stdio. Requests run concurrently, and each reply is one line.
//!
//! `cancel` cuts off the request whose `id` it names. After an action, `release` then tidies up.

use std::collections::HashMap;
use std::io::Write;
use std::sync::Arc;

use computer_core::Engine;
use computer_core::wire::{Request, Response};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{Duration, timeout};

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const INTERNAL_ERROR: i32 = -32603;
/// The engine refused, and `data` says why.
const REFUSED: i32 = -32000;
const CANCELLED: i32 = -32800;

/// How long requests under way may still take once stdin has closed.
const GRACE: Duration = Duration::from_secs(1);
/// The longest request, in bytes.
const LONGEST_LINE: u64 = 32 << 20;

/// The requests under way, by their ids as JSON.
type Running = Arc<Mutex<HashMap<String, AbortHandle>>>;

pub async fn serve(engine: Arc<Engine>) {
    let mut stdin = BufReader::new(tokio::io::stdin());
    let mut terminate = std::pin::pin!(crate::system::termination());
    let (mut replying, running) = (JoinSet::new(), Running::default());
    let attendant = engine.clone();
    tokio::spawn(async move { attendant.yield_to_person().await });
    loop {
        let line = tokio::select! {
            line = next_line(&mut stdin) => line,
            () = &mut terminate => break,
        };
        while replying.try_join_next().is_some() {}
        match line {
            Ok(Some(line)) if line.is_empty() => break,
            Ok(Some(line)) if line.trim_ascii().is_empty() => {}
            Ok(Some(line)) => _ = replying.spawn(begin(&engine, &running, &line)),
            Ok(None) => {
                reply(Value::Null, Err(failure(INVALID_REQUEST, format!("longer than {LONGEST_LINE} bytes"))))
            }
            Err(_) => break,
        }
    }
    _ = timeout(GRACE, async { while replying.join_next().await.is_some() {} }).await;
    running.lock().values().for_each(AbortHandle::abort);
    _ = timeout(GRACE * 3, engine.release()).await;
}

/// Empty at the end, and `None` for one that is too long.
async fn next_line(input: &mut (impl AsyncBufRead + Unpin)) -> std::io::Result<Option<Vec<u8>>> {
    let mut is_whole = true;
    loop {
        let mut line = vec![];
        let length = (&mut *input).take(LONGEST_LINE).read_until(b'\n', &mut line).await?;
        if line.ends_with(b"\n") || (length as u64) < LONGEST_LINE {
            return Ok(is_whole.then_some(line));
        }
        is_whole = false;
    }
}

/// Starts a request before the next line is read, so that a `cancel` there finds it. The future replies.
fn begin(engine: &Arc<Engine>, running: &Running, line: &[u8]) -> impl Future<Output = ()> + use<> {
    let (id, task) = match serde_json::from_slice::<Value>(line) {
        Err(error) => (Some(Value::Null), Err(failure(PARSE_ERROR, error))),
        Ok(message) if message["jsonrpc"] != "2.0" || !message["method"].is_string() => {
            (Some(message["id"].clone()), Err(failure(INVALID_REQUEST, "not a JSON-RPC 2.0 request")))
        }
        Ok(message) if message["method"] == "cancel" => {
            running.lock().get(&message["params"]["id"].to_string()).inspect(|task| task.abort());
            (message.get("id").cloned(), Ok(tokio::spawn(async { Ok(Response::Done) })))
        }
        // In a task of its own, so that it can be cancelled and even a panic is answered.
        Ok(message) => {
            let engine = engine.clone();
            let task =
                parse(&message).map(|request| tokio::spawn(async move { engine.answer(request).await }));
            (message.get("id").cloned(), task)
        }
    };
    let (running, key) = (running.clone(), json!(id).to_string());
    running.lock().extend(task.iter().map(|task| (key.clone(), task.abort_handle())));
    async move {
        let outcome = async {
            match task?.await {
                Ok(Ok(response)) => Ok(json!(response)),
                Ok(Err(error)) => Err(json!({"code": REFUSED, "message": error.message, "data": error})),
                Err(error) if error.is_cancelled() => Err(failure(CANCELLED, "cancelled")),
                Err(panic) => Err(failure(INTERNAL_ERROR, panic)),
            }
        };
        let outcome = outcome.await;
        running.lock().remove(&key);
        // A notification gets no reply.
        if let Some(id) = id {
            reply(id, outcome);
        }
    }
}

fn reply(id: Value, outcome: Result<Value, Value>) {
    let reply = match outcome {
        Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
        Err(error) => json!({"jsonrpc": "2.0", "id": id, "error": error}),
    };
    _ = std::io::stdout().write_all(format!("{reply}\n").as_bytes());
}

fn parse(message: &Value) -> Result<Request, Value> {
    let method = &message["method"];
    let call = json!({"method": method, "params": message.get("params").unwrap_or(&json!({}))});
    serde_json::from_value(call).map_err(|error| {
        let unknown = format!("unknown variant `{}`", method.as_str().unwrap_or_default());
        failure(
            if error.to_string().starts_with(&unknown) { METHOD_NOT_FOUND } else { INVALID_PARAMS },
            error,
        )
    })
}

fn failure(code: i32, message: impl ToString) -> Value {
    json!({"code": code, "message": message.to_string()})
}
