//! One step from a shell.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;
use computer_core::wire::{Act, Action, Button, Observe, Request, Target};
use computer_core::{Code, Engine, Point, Result};
use serde_json::{Value, json};

const TIMEOUT_MS: u64 = 5_000;

#[derive(Subcommand)]
pub enum Step {
    /// Probe what works here
    Capabilities,
    /// List the windows, front to back
    Windows,
    /// Read a window's elements
    Observe {
        /// An application's name or a window's title; the active window by default
        within: Option<String>,
        /// Print the tree as the system gives it, for a bug report
        #[arg(long)]
        raw: bool,
        /// Put numbers in the place of its names, values and other text
        #[arg(long, requires = "raw")]
        no_text: bool,
    },
    /// Save the screen as a PNG file
    Screenshot {
        file: PathBuf,
        /// Only this window
        #[arg(long)]
        within: Option<String>,
    },
    /// Click a point of the screen
    Click {
        #[arg(value_name = "X,Y", value_parser = point)]
        point: Point,
    },
    /// Type text as real keys
    Type {
        #[arg(allow_hyphen_values = true)]
        text: String,
    },
    /// Press chords, such as "ctrl+a delete"
    Key { chord: String },
    /// Release the keys and buttons that a runtime held when it was killed
    Release,
}

fn point(text: &str) -> std::result::Result<Point, &'static str> {
    let numbers = text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    numbers.map(|(x, y)| Point { x, y }).ok_or("expected two whole numbers, such as 120,48")
}

pub async fn run(engine: &Engine, step: Step) -> ExitCode {
    let (output, status) = match answer(engine, step).await {
        Ok(output) => (output, 0),
        Err(error) => (json!({"error": error}), if error.code == Code::InvalidArgument { 2 } else { 1 }),
    };
    engine.release().await;
    println!("{output}");
    status.into()
}

async fn answer(engine: &Engine, step: Step) -> Result<Value> {
    let on_desktop = |target, action| {
        let within = Some("desktop".into());
        Request::Act(Box::new(Act {
            within,
            target,
            action,
            expect: None,
            timeout_ms: TIMEOUT_MS,
            wait_for_target: false,
            approved: vec![],
            secrets: vec![],
            cells: None,
            patches: vec![],
            check_once: false,
            typed_into: None,
        }))
    };
    let request = match step {
        Step::Capabilities => Request::Capabilities {},
        Step::Windows => Request::Windows {},
        Step::Observe { within, raw: true, no_text } => {
            return Ok(json!(engine.raw_tree(within.as_deref(), !no_text).await?));
        }
        Step::Observe { within, .. } => Request::Observe(Observe { within, offscreen: false }),
        Step::Click { point } => on_desktop(
            Some(Target::Point(point)),
            Action::Click { button: Button::Left, count: 1, modifiers: vec![] },
        ),
        Step::Type { text } => on_desktop(None, Action::Type { text, paste: false }),
        Step::Key { chord } => on_desktop(None, Action::Key { keys: chord, hold: None }),
        Step::Release => return engine.release_for_another().await.map(|()| Value::Null),
        Step::Screenshot { file, within } => {
            let image = engine.screenshot(within.as_deref()).await?;
            let unwritable = |error| {
                Code::InvalidArgument.because(format!("{} cannot be written: {error}", file.display()))
            };
            std::fs::write(&file, image.png()).map_err(unwritable)?;
            return Ok(
                json!({"file": file.to_string_lossy(), "width": image.area.width, "height": image.area.height}),
            );
        }
    };
    Ok(json!(engine.answer(request).await?))
}
