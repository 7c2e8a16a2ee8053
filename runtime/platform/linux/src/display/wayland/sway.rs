//! Sway's own socket, which says where windows are and moves them.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use computer_core::{Activity, Code, Event, Key, Point, Rect, Result, Window, WindowChange};
use parking_lot::Mutex;
use swayipc::{Connection, EventType, Fallible, Node, NodeType};

use super::link::{Link, TIMEOUT, lost, peer_of};

const SCRATCHPAD: &str = "__i3_scratch";

/// From back to front.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Hidden,
    #[default]
    Tiled,
    Floating,
    Fullscreen,
}

pub struct View {
    pub window: Window,
    /// With its border and title bar.
    pub frame: Rect,
    /// The part of its monitor that no bar takes.
    room: Rect,
    level: Level,
    floats: bool,
    id: i64,
}

impl View {
    pub fn is_shown(&self) -> bool {
        self.level != Level::Hidden
    }
}

#[derive(Default)]
pub struct Scene {
    /// From back to front.
    pub views: Vec<View>,
    /// False while a locker or a launcher has the keyboard.
    pub has_focus: bool,
    /// The edges that are kept for bars.
    pub bars: Vec<Rect>,
}

impl Scene {
    pub fn view_at(&self, point: Point) -> Option<&View> {
        let top = self.views.iter().rfind(|view| view.is_shown() && view.frame.contains(point))?;
        (top.level == Level::Fullscreen || !self.bars.iter().any(|bar| bar.contains(point))).then_some(top)
    }

    fn add(&mut self, node: &Node, workspace: &Node, mut level: Level, floats: bool) {
        self.has_focus |= node.focused;
        if node.node_type != NodeType::Workspace && node.fullscreen_mode.is_some_and(|mode| mode > 0) {
            level = Level::Fullscreen;
        }
        node.nodes.iter().for_each(|child| self.add(child, workspace, level, floats));
        node.floating_nodes.iter().for_each(|child| self.add(child, workspace, Level::Floating, true));
        let Some(is_visible) = node.visible else { return };
        // The rectangle leaves the title bar out, and that of the content may count it in.
        let (outer, inner, title) = (rect(node.rect), rect(node.window_rect), node.deco_rect.height);
        let bounds = Rect { y: inner.y.min(outer.height - inner.height), ..inner }.moved(outer.x, outer.y);
        let (frame, room) =
            (Rect { y: outer.y - title, height: outer.height + title, ..outer }, rect(workspace.rect));
        let class = node.window_properties.as_ref().and_then(|own| own.class.clone());
        let minimized = workspace.name.as_deref() == Some(SCRATCHPAD);
        let window = Window {
            key: node.window.map_or(format!("sway {}", node.id), |id| id.to_string()).into(),
            title: node.name.clone().unwrap_or_default(),
            app: node.app_id.clone().or(class).unwrap_or_default(),
            pid: node.pid.unwrap_or(0) as u32,
            bounds,
            active: node.focused,
            minimized,
            maximized: level == Level::Fullscreen || (floats && frame == room),
            ..Window::default()
        };
        let level = if is_visible && !minimized { level } else { Level::Hidden };
        self.views.push(View { window, frame, room, level, floats, id: node.id });
    }
}

fn rect(own: swayipc::Rect) -> Rect {
    Rect::new(own.x, own.y, own.width, own.height)
}

pub struct Sway {
    socket: PathBuf,
    /// Dropped on an error, after which an answer may still be on its way.
    connection: Mutex<Option<Connection>>,
    has_configured_devices: Arc<AtomicBool>,
    /// Where each window was before we maximized or minimized it: `None` for tiled.
    earlier: Mutex<HashMap<Key, Option<Rect>>>,
}

impl Sway {
    /// SWAYSOCK may be missing, or belong to the sway inside which this compositor runs.
    pub fn offered(link: &Link, activity: Arc<Activity>) -> Option<Self> {
        let user = std::fs::metadata(&link.socket).ok()?.uid();
        let usual = link.socket.with_file_name(format!("sway-ipc.{user}.{}.sock", link.pid));
        let (socket, stream) = (std::env::var_os("SWAYSOCK").map(PathBuf::from).into_iter().chain([usual]))
            .find_map(|path| {
            let stream = UnixStream::connect(&path).ok().filter(|stream| peer_of(stream) == link.pid)?;
            Some((path, stream))
        })?;
        let kinds = [EventType::Window, EventType::Workspace, EventType::Input];
        let events = Connection::from(stream).subscribe(kinds).ok()?;
        let has_configured_devices = Arc::<AtomicBool>::default();
        let configured = has_configured_devices.clone();
        std::thread::spawn(move || {
            for event in events {
                match event {
                    Ok(swayipc::Event::Input(_)) => configured.store(true, Ordering::Relaxed),
                    Err(swayipc::Error::Io(_)) => break,
                    _ => activity.report(Event::Windows),
                }
            }
        });
        Some(Self { socket, connection: Mutex::default(), has_configured_devices, earlier: Mutex::default() })
    }

    /// Since the last call, as it does on reloading its configuration.
    pub fn has_configured_devices(&self) -> bool {
        self.has_configured_devices.swap(false, Ordering::Relaxed)
    }

    fn ask<T>(&self, question: impl FnOnce(&mut Connection) -> Fallible<T>) -> Result<T> {
        let mut slot = self.connection.lock();
        let mut connection = match slot.take() {
            Some(connection) => connection,
            None => {
                let stream = UnixStream::connect(&self.socket).map_err(lost)?;
                stream.set_read_timeout(Some(TIMEOUT)).map_err(lost)?;
                stream.into()
            }
        };
        let answer = question(&mut connection).map_err(lost)?;
        *slot = Some(connection);
        Ok(answer)
    }

    pub fn scene(&self) -> Result<Scene> {
        let mut scene = Scene::default();
        for output in self.ask(Connection::get_tree)?.nodes {
            output.nodes.iter().for_each(|workspace| scene.add(workspace, workspace, Level::Tiled, false));
            let shown = output.nodes.iter().find(|workspace| Some(&workspace.id) == output.focus.first());
            if let Some(workspace) = shown.filter(|workspace| workspace.name.as_deref() != Some(SCRATCHPAD)) {
                scene.bars.extend(rect(output.rect).outside(rect(workspace.rect)));
            }
        }
        scene.views.sort_by_key(|view| view.level);
        self.earlier.lock().retain(|key, _| scene.views.iter().any(|view| view.window.key == *key));
        Ok(scene)
    }

    fn view(&self, key: &Key) -> Result<View> {
        let found = self.scene()?.views.into_iter().find(|view| view.window.key == *key);
        found.ok_or_else(|| Code::WindowNotFound.because("the window closed"))
    }

    /// Commands hold only numbers and our own words.
    fn run(&self, view: &View, commands: &str) -> Result<()> {
        let outcomes = self.ask(|sway| sway.run_command(format!("[con_id={}] {commands}", view.id)))?;
        let refused = |error| Code::Unsupported.because(format!("sway refused: {error}"));
        outcomes.into_iter().try_for_each(|outcome| outcome.map_err(refused))
    }

    /// Sway has neither: a minimized window is in the scratchpad, and a maximized one floats over its workspace.
    pub fn change(&self, window: &Window, change: WindowChange) -> Result<()> {
        let view = self.view(&window.key)?;
        let is_plain = !(view.window.minimized || view.window.maximized);
        if is_plain && matches!(change, WindowChange::Minimize | WindowChange::Maximize) {
            self.earlier.lock().insert(window.key.clone(), view.floats.then_some(view.frame));
        }
        match change {
            WindowChange::Close => self.run(&view, "kill"),
            WindowChange::Minimize => self.run(&view, "move scratchpad"),
            WindowChange::Activate => {
                self.run(&view, "focus")?;
                let is_afloat = view.window.minimized && !self.view(&window.key)?.window.maximized;
                if is_afloat && self.earlier.lock().contains_key(&window.key) {
                    return self.change(window, WindowChange::Restore);
                }
                Ok(())
            }
            WindowChange::Restore => {
                self.run(&view, "focus, fullscreen disable")?;
                let earlier = self.earlier.lock().remove(&window.key);
                match earlier {
                    Some(Some(frame)) => self.place(&view, |_| frame),
                    None if !view.floats || view.window.minimized || view.level == Level::Fullscreen => {
                        Ok(())
                    }
                    _ => self.run(&view, "floating disable"),
                }
            }
            WindowChange::Maximize => {
                self.run(&view, "focus").and_then(|()| self.place(&view, |now| now.room))
            }
            WindowChange::Move(to) => self.place(&view, |View { frame, window, .. }| {
                let own = window.bounds;
                let size = (to.width + frame.width - own.width, to.height + frame.height - own.height);
                Rect::new(to.x + frame.x - own.x, to.y + frame.y - own.y, size.0, size.1)
            }),
        }
    }

    /// Its border may change as it begins to float.
    fn place(&self, view: &View, frame: impl FnOnce(&View) -> Rect) -> Result<()> {
        self.run(view, "fullscreen disable, floating enable")?;
        let Rect { x, y, width, height } = frame(&self.view(&view.window.key)?);
        self.run(view, &format!("resize set {width} px {height} px, move absolute position {x} px {y} px"))
    }
}
