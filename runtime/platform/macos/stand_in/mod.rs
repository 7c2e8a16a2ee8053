//! Stands in for macOS on Linux. Each call is a line of JSON to the simulated desktop of `tests/stand_ins`,
//! whose port is in `MACOS_STAND_IN`.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use computer_core::{Activity, Image, Pointer, Rect, Result};
use computer_portable::macos::coordinates::Scale;
use computer_portable::macos::keys::Fake;
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::sync::mpsc;

use super::{Answer, Display, Item, Permission, Shot, Shown, Value, Workspace};

#[derive(Clone, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Handle(u64);

type Line = BufReader<TcpStream>;

static IDLE: Mutex<Vec<Line>> = Mutex::new(vec![]);

fn send(request: serde_json::Value) -> Line {
    let connect = || {
        let port: u16 = std::env::var("MACOS_STAND_IN").ok()?.parse().ok()?;
        let stream = TcpStream::connect(("127.0.0.1", port)).ok()?;
        stream.set_nodelay(true).ok().map(|()| BufReader::new(stream))
    };
    let mut line = IDLE.lock().pop().or_else(connect).expect("the stand-in is running");
    line.get_mut().write_all(format!("{request}\n").as_bytes()).expect("the stand-in takes a call");
    line
}

fn ask<T: DeserializeOwned>(request: serde_json::Value) -> T {
    let (mut line, mut reply) = (send(request), String::new());
    line.read_line(&mut reply).expect("the stand-in answers");
    IDLE.lock().push(line);
    serde_json::from_str(&reply).expect("the stand-in's answer has the right shape")
}

macro_rules! passed_on {
    ($($name:ident($($argument:ident: $kind:ty),*) -> $answer:ty;)*) => {$(
        pub fn $name($($argument: $kind),*) -> $answer {
            ask(json!([stringify!($name), $($argument),*]))
        }
    )*};
}

pub mod accessibility {
    use super::*;

    passed_on! {
        application(pid: u32) -> Handle;
        system_wide() -> Handle;
        set_timeout(limit: Duration) -> ();
        pid(of: &Handle) -> u32;
        window_number(of: &Handle) -> Answer<u32>;
        get(of: &Handle, attribute: &str) -> Answer<Value>;
        get_all(of: &Handle, attributes: &[&str]) -> Answer<Value>;
        get_for(of: &Handle, attribute: &str, parameter: &Value) -> Answer<Value>;
        count(of: &Handle, attribute: &str) -> Answer<usize>;
        list(of: &Handle, attribute: &str, part: Range<usize>) -> Answer<Value>;
        can_set(of: &Handle, attribute: &str) -> Answer<bool>;
        set(of: &Handle, attribute: &str, value: &Value) -> Answer<()>;
        actions(of: &Handle) -> Answer<Value>;
        perform(of: &Handle, action: &str) -> Answer<()>;
    }
}

pub mod pasteboard {
    use super::*;

    passed_on! {
        text() -> Option<String>;
        items() -> Option<Vec<Item>>;
        replace(items: Vec<Item>) -> bool;
    }
}

passed_on! {
    bundle_identifier(pid: u32) -> Option<String>;
    describe_bundle(path: &str) -> (String, Option<String>);
    displays() -> Vec<Display>;
    is_granted(permission: Permission) -> bool;
    is_package(path: &str) -> bool;
    program(pid: u32) -> String;
    request(permission: Permission) -> ();
    responsible_process() -> u32;
    surfaces() -> Vec<Shown>;
}

pub fn catch_up() -> Result<()> {
    Ok(())
}

pub fn check_session() -> Result<()> {
    Ok(())
}

pub fn is_blind_to_the_person() -> bool {
    false
}

pub fn watch_person(_: Arc<Activity>) {}

pub fn workspace() -> Result<Workspace> {
    Ok(ask(json!(["workspace"])))
}

pub fn surface_at(x: f64, y: f64) -> Result<u32> {
    Ok(ask(json!(["surface_at", x, y])))
}

pub fn layout() -> Result<HashMap<(char, bool), (u16, bool)>> {
    let keys: Vec<(char, u16, bool)> = ask(json!(["layout"]));
    Ok(keys
        .into_iter()
        .flat_map(|(own, code, shift)| [false, true].map(|held| ((own, held), (code, shift))))
        .collect())
}

pub fn pointer(scale: Scale) -> Result<Pointer> {
    let (x, y) = ask(json!(["pointer"]));
    Ok(Pointer { at: scale.point(x, y), held: false })
}

pub fn post(fake: Fake, scale: Scale, pid: Option<u32>) -> Result<()> {
    let at = [fake.at.x, fake.at.y].map(|pixels| scale.points(pixels));
    let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
    ask::<()>(json!(["post", fake.kind, fake.flags, at, pid, now]));
    Ok(())
}

pub fn capture_by_kit(shots: &[Shot], only: &[u32]) -> Result<Vec<Image>> {
    let is_taken: bool = ask(json!(["capture", shots, only]));
    let stripes = |area: Rect| (0..area.area() * 4).map(|at| (at / 4) as u8).collect::<Vec<_>>();
    let images = shots.iter().map(|shot| Image::from_bgrx(shot.area, &stripes(shot.area))).collect();
    is_taken.then_some(images).ok_or_else(|| crate::capture::failure("the user declined"))
}

pub fn capture_by_program(shot: &Shot) -> Result<Image> {
    Ok(Image::blank(shot.area))
}

pub fn open(bundle: &str, file: Option<&str>) -> mpsc::UnboundedReceiver<std::result::Result<u32, String>> {
    let (tell, told) = mpsc::unbounded_channel();
    _ = tell.send(ask(json!(["open", bundle, file])));
    told
}

pub fn observe(pid: u32, names: &[&str], listener: &dyn Fn(Handle, &str)) -> Option<()> {
    for event in send(json!(["observe", pid, names])).lines() {
        let (sender, name): (Handle, String) = serde_json::from_str(&event.ok()?).ok()?;
        listener(sender, &name);
    }
    Some(())
}
