//! Typing through the portal while Caps Lock is on. Wayland tells that only to the window with the focus.

use xkeysym::Keysym;
use zbus::Connection;
use zbus::zvariant::OwnedValue;

use crate::bus::PROPERTIES;
use crate::display::keys::Fake;

const MUTTER: &str = "org.gnome.Mutter.RemoteDesktop";
const SESSIONS: &str = "/org/gnome/Mutter/RemoteDesktop/Session";

/// Mutter tells it of each remote session. Elsewhere a keyboard's light does.
pub async fn is_on(bus: &Connection) -> bool {
    by_mutter(bus).await.unwrap_or_else(|| {
        let lights = std::fs::read_dir("/sys/class/leds").into_iter().flatten().flatten();
        let mut own = lights.filter(|light| light.file_name().to_string_lossy().ends_with("::capslock"));
        own.any(|light| std::fs::read(light.path().join("brightness")).is_ok_and(|level| level != b"0\n"))
    })
}

async fn by_mutter(bus: &Connection) -> Option<bool> {
    let introspectable = Some("org.freedesktop.DBus.Introspectable");
    let reply = bus.call_method(Some(MUTTER), SESSIONS, introspectable, "Introspect", &()).await.ok()?;
    let nodes: String = reply.body().deserialize().ok()?;
    let session = format!("{SESSIONS}/{}", nodes.split("<node name=\"").nth(1)?.split('"').next()?);
    let property = (format!("{MUTTER}.Session"), "CapsLockState");
    let reply = bus.call_method(Some(MUTTER), session, Some(PROPERTIES), "Get", &property).await.ok()?;
    bool::try_from(reply.body().deserialize::<OwnedValue>().ok()?).ok()
}

/// The keys that give the same letters under Caps Lock, or `None` if it would alter none of these. A shortcut
/// or a held key is known by its place, whatever the lock.
pub fn inverted(fakes: &[Fake]) -> Option<Vec<Fake>> {
    let other_case = |symbol: Keysym| {
        let letter = symbol.key_char()?;
        let other: String = if letter.is_lowercase() {
            letter.to_uppercase().collect()
        } else {
            letter.to_lowercase().collect()
        };
        other.parse().ok().map(Keysym::from_char)
    };
    let invert = |fake: &Fake| match *fake {
        Fake::Key(symbol, down) => Fake::Key(other_case(symbol).unwrap_or(symbol), down),
        other => other,
    };
    let is_stroke =
        |pair: &[Fake]| matches!(*pair, [Fake::Key(down, true), Fake::Key(up, false)] if down == up);
    let is_text = fakes.chunks(2).all(is_stroke);
    Some(fakes.iter().map(invert).collect()).filter(|inverted| is_text && inverted != fakes)
}
