//! Installed applications, which are those with a desktop entry.

use std::path::Path;
use std::process::Stdio;

use computer_core::{App, Code, Result, Started};
use computer_portable::apps::{failed_to_start, opens_no_files};
use freedesktop_desktop_entry::{DesktopEntry, desktop_entries, get_languages_from_env};
use tokio::process::{Child, Command};

/// Names the home that a private desktop has for programs which ignore the XDG folders.
const SPARE_HOME: &str = "MCP_COMPUTER_USE_HOME";
const IGNORING_XDG: [&str; 5] = ["flatpak", "thunderbird", "betterbird", "seamonkey", "zotero"];

pub fn installed() -> Vec<App> {
    let languages = get_languages_from_env();
    let app = |entry: &DesktopEntry| {
        let command = entry.exec().filter(|_| !entry.terminal() && !entry.hidden())?;
        let words = shlex::split(command)?;
        let program = Path::new(words.first()?).file_name()?.to_str();
        // With options, the program is a host for several applications, as `libreoffice --calc` is.
        let program = program.filter(|_| words[1..].iter().all(|word| word.starts_with('%')));
        let (english, generic) = (entry.name::<&str>(&[]), entry.generic_name(&languages));
        let aliases =
            [Some(entry.id()), program, entry.startup_wm_class(), english.as_deref(), generic.as_deref()];
        Some(App {
            name: entry.name(&languages)?.into(),
            aliases: aliases.into_iter().flatten().map(Into::into).collect(),
            command: command.into(),
        })
    };
    desktop_entries(&languages).iter().filter_map(app).collect()
}

/// A desktop entry's `Exec` line with its field codes filled in. The file stays one argument.
fn arguments(command: &str, file: Option<&str>) -> Vec<String> {
    let (mut file, mut arguments) = (file, vec![]);
    for word in shlex::split(command).unwrap_or_default() {
        match word.as_str() {
            "%f" | "%F" | "%u" | "%U" => arguments.extend(file.take().map(Into::into)),
            "%i" | "%c" | "%k" => {}
            _ => arguments.push(word.replace("%%", "%")),
        }
    }
    arguments
}

struct Process {
    child: Child,
    leader: u32,
}

impl Started for Process {
    fn pid(&self) -> u32 {
        self.leader
    }

    fn includes(&self, pid: u32) -> bool {
        // After the name come the state, the parent and the group, which the started process leads.
        let status = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
        let group =
            status.rsplit(')').next().and_then(|fields| fields.split_whitespace().nth(2)?.parse().ok());
        pid == self.leader || group == Some(self.leader)
    }

    fn failure(&mut self) -> Option<String> {
        self.child
            .try_wait()
            .ok()
            .flatten()
            .filter(|status| !status.success())
            .map(|status| status.to_string())
    }
}

fn keeps_its_profile_in_home(program: &str) -> bool {
    let name = program.rsplit('/').next().unwrap_or(program);
    IGNORING_XDG.iter().any(|known| name.starts_with(known))
        || std::env::home_dir().is_some_and(|home| home.join(format!(".{name}")).is_dir())
}

pub fn start(app: &App, file: Option<&str>) -> Result<Box<dyn Started>> {
    let arguments = arguments(&app.command, file);
    // To a terminal, an argument is a program to run.
    if file.is_some_and(|file| !arguments.iter().any(|argument| argument == file)) {
        return Err(opens_no_files(app));
    }
    let (program, arguments) =
        arguments.split_first().ok_or_else(|| failed_to_start(app, "it has no command"))?;
    let mut command = Command::new(program);
    // In a group of its own, so that it outlives a server that its host ends.
    command.args(arguments).process_group(0).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command.env("QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1").env("ACCESSIBILITY_ENABLED", "1");
    // GTK 2 has a tree only with these. Later versions pass over them.
    let modules = std::env::var("GTK_MODULES").unwrap_or_default();
    command.env("GTK_MODULES", format!("{modules}:gail:atk-bridge").trim_start_matches(':'));
    if let Some(home) = std::env::var_os(SPARE_HOME) {
        if app.command.contains("/snap/bin/") {
            let message = format!("{} is a snap, which would open the user's own profile", app.name);
            return Err(Code::Unsupported.because(message).next("ask the user to set COMPUTER_DESKTOP=host"));
        }
        if keeps_its_profile_in_home(program) {
            command.env("HOME", home).env_remove("XRE_PROFILE_PATH");
        }
    }
    let child = command.spawn().map_err(|error| failed_to_start(app, error))?;
    Ok(Box::new(Process { leader: child.id().unwrap_or(0), child }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_one_argument_whatever_it_is_called() {
        assert_eq!(
            arguments("\"/opt/my app\" --new %i %U", Some("/a b; $(c) %f")),
            ["/opt/my app", "--new", "/a b; $(c) %f"]
        );
        assert_eq!(arguments("editor %F", None), ["editor"]);
    }
}
