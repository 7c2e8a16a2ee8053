//! JSON-RPC 2.0 on stdio. Requests run concurrently, and each reply is one line.

use std::io::Write;
use std::sync::Arc;

use computer_core::Engine;
use computer_core::wire::Request;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::signal::unix::{SignalKind, signal};
use tokio::task::JoinSet;
use tokio::time::{Duration, timeout};

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const INTERNAL_ERROR: i32 = -32603;
/// The engine refused, and `data` says why.
const REFUSED: i32 = -32000;

/// How long requests under way may still take once stdin has closed.
const GRACE: Duration = Duration::from_secs(1);

pub async fn serve(engine: Arc<Engine>) {
    let mut lines = BufReader::new(tokio::io::stdin()).split(b'\n');
    let mut terminate = signal(SignalKind::terminate()).expect("SIGTERM can be handled");
    let mut running = JoinSet::new();
    loop {
        let line = tokio::select! {
            line = lines.next_segment() => line,
            _ = terminate.recv() => break,
        };
        let Ok(Some(line)) = line else { break };
        while running.try_join_next().is_some() {}
        if !line.trim_ascii().is_empty() {
            running.spawn(handle(engine.clone(), line));
        }
    }
    _ = timeout(GRACE, async { while running.join_next().await.is_some() {} }).await;
    _ = timeout(GRACE, engine.shut_down()).await;
}

async fn handle(engine: Arc<Engine>, line: Vec<u8>) {
    let (id, outcome) = match serde_json::from_slice::<Value>(&line) {
        Err(error) => (Some(Value::Null), Err(failure(PARSE_ERROR, error))),
        Ok(message) if message["jsonrpc"] != "2.0" || !message["method"].is_string() => {
            (Some(message["id"].clone()), Err(failure(INVALID_REQUEST, "not a JSON-RPC 2.0 request")))
        }
        Ok(message) => (message.get("id").cloned(), answer(engine, &message).await),
    };
    // A notification gets no reply.
    let Some(id) = id else { return };
    let reply = match outcome {
        Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
        Err(error) => json!({"jsonrpc": "2.0", "id": id, "error": error}),
    };
    _ = std::io::stdout().write_all(format!("{reply}\n").as_bytes());
}

async fn answer(engine: Arc<Engine>, message: &Value) -> Result<Value, Value> {
    let method = &message["method"];
    let call = json!({"method": method, "params": message.get("params").unwrap_or(&json!({}))});
    let request: Request = serde_json::from_value(call).map_err(|error| {
        let unknown = format!("unknown variant `{}`", method.as_str().unwrap_or_default());
        failure(
            if error.to_string().starts_with(&unknown) { METHOD_NOT_FOUND } else { INVALID_PARAMS },
            error,
        )
    })?;
    // In a task of its own, so that even a panic is answered.
    match tokio::spawn(async move { engine.answer(request).await }).await {
        Ok(Ok(response)) => Ok(json!(response)),
        Ok(Err(error)) => Err(json!({"code": REFUSED, "message": error.message, "data": error})),
        Err(panic) => Err(failure(INTERNAL_ERROR, panic)),
    }
}

fn failure(code: i32, message: impl ToString) -> Value {
    json!({"code": code, "message": message.to_string()})
}
