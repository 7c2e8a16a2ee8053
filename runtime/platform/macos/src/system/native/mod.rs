//! The calls as macOS takes them.

#![allow(unsafe_code, reason = "most calls into macOS are")]

pub mod accessibility;
mod appkit;
mod bundles;
mod capture;
mod keyboard;
mod lock;
mod object;
mod observer;
pub mod pasteboard;
mod permissions;
mod person;
mod quartz;

pub use accessibility::Handle;
pub use appkit::{bundle_identifier, catch_up, surface_at, workspace};
pub use bundles::{describe_bundle, is_package, open};
pub use capture::{capture_by_kit, capture_by_program};
pub use keyboard::layout;
pub use lock::check_session;
pub use observer::observe;
pub use permissions::{is_granted, program, request, responsible_process};
pub use person::{is_blind_to_the_person, watch_person};
pub use quartz::{displays, pointer, post, surfaces};
