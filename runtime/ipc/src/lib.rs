//! `computer-runtime`: the engine as a JSON-RPC server, or for one step from a shell.

mod rpc;
mod step;
mod system;

use std::process::ExitCode;
use std::sync::Arc;

use clap::{Parser, Subcommand};
use computer_core::mock::Mock;
use computer_core::wire::{Request, Response};
use computer_core::{Activity, Engine, Error, Platform};

pub use crate::system::System;

/// Reads and drives desktop applications. A step prints JSON on stdout.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Use a small built-in application, which needs no display
    #[arg(long, global = true)]
    mock: bool,
    #[cfg(windows)]
    #[command(flatten)]
    uiaccess: system::UiAccess,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve JSON-RPC 2.0 on stdio, one message a line
    Serve,
    /// Print the JSON Schema of the messages
    Schema,
    /// Serve the clipboard for a runtime, and after it has ended
    #[cfg(target_os = "linux")]
    #[command(hide = true)]
    HoldClipboard,
    /// Print what a person does in the application of that window
    #[cfg(target_os = "linux")]
    #[command(hide = true)]
    WatchInput { stop_key: String, title: String },
    #[command(flatten)]
    Step(step::Step),
}

#[tokio::main(flavor = "current_thread")]
pub async fn run<P: Platform + 'static>(system: fn(Arc<Activity>) -> P) -> ExitCode {
    let arguments = Arguments::parse();
    #[cfg(windows)]
    arguments.uiaccess.arrange();
    let engine = || {
        let activity = Arc::new(Activity::default());
        match arguments.mock {
            true => Engine::new(Box::new(Mock::new(activity.clone())), activity),
            false => Engine::new(Box::new(system(activity.clone())), activity),
        }
    };
    match arguments.command {
        Command::Serve => {
            rpc::serve(Arc::new(engine())).await;
            // Returning would wait for the thread that is blocked on stdin.
            std::process::exit(0)
        }
        Command::Schema => {
            println!("{:#}", schemars::schema_for!((Request, Response, Error)).as_value());
            ExitCode::SUCCESS
        }
        #[cfg(target_os = "linux")]
        Command::HoldClipboard => {
            computer_linux::hold_clipboard();
            ExitCode::SUCCESS
        }
        #[cfg(target_os = "linux")]
        Command::WatchInput { stop_key, title } => match computer_linux::watch_input(&title, &stop_key) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                eprintln!("{error}");
                ExitCode::FAILURE
            }
        },
        Command::Step(step) => step::run(&engine(), step).await,
    }
}
