//! Installed applications, which are those with a desktop entry.

use std::collections::HashSet;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::Stdio;

use computer_core::{App, Code, Result, Started};
use computer_portable::apps::{failed_to_start, opens_no_files};
use freedesktop_desktop_entry::{DesktopEntry, desktop_entries, get_languages_from_env};
use rustix::fs::{Access, access};
use tokio::process::{Child, Command};

/// Names the home that a private desktop has for programs which ignore the XDG folders.
const SPARE_HOME: &str = "MCP_COMPUTER_USE_HOME";
const IGNORING_XDG: [&str; 5] = ["flatpak", "thunderbird", "betterbird", "seamonkey", "zotero"];
const LAST_LINES: usize = 5;
const LAST_BYTES: u64 = 1_000;

/// An application's `command` is the path of its entry.
pub fn installed() -> Vec<App> {
    let languages = get_languages_from_env();
    let mut entries = desktop_entries(&languages);
    // An earlier entry takes the place of a later one with its id, even to hide it.
    let mut ids = HashSet::new();
    entries.retain(|entry| ids.insert(entry.id().to_owned()) && can_start(entry));
    let programs: Vec<_> = entries.iter().map(program_of).collect();
    let app = |(entry, program): (&DesktopEntry, &Option<Program>)| {
        // With options, it may be a host for several applications, as `libreoffice --calc` is.
        let is_shared = |name: &String| programs.iter().flatten().filter(|it| it.name == *name).count() > 1;
        let program = program.as_ref().filter(|own| !(own.has_options && is_shared(&own.name)));
        let (english, generic) = (entry.name::<&str>(&[]), entry.generic_name(&languages));
        let program = program.map(|own| own.name.as_str());
        let aliases =
            [Some(entry.id()), program, entry.startup_wm_class(), english.as_deref(), generic.as_deref()];
        Some(App {
            name: entry.name(&languages)?.into(),
            aliases: aliases.into_iter().flatten().map(Into::into).collect(),
            command: entry.path.to_str()?.into(),
        })
    };
    entries.iter().zip(&programs).filter_map(app).collect()
}

fn can_start(entry: &DesktopEntry) -> bool {
    let is_there = |program: &str| {
        let folders = std::env::var_os("PATH").unwrap_or_default();
        std::env::split_paths(&folders).any(|folder| access(folder.join(program), Access::EXEC_OK).is_ok())
    };
    entry.exec().is_some() && !entry.terminal() && !entry.hidden() && entry.try_exec().is_none_or(is_there)
}

struct Program {
    name: String,
    has_options: bool,
}

/// `None` for one that runs another, as `env` or `python3` does.
fn program_of(entry: &DesktopEntry) -> Option<Program> {
    let words = shlex::split(entry.exec()?)?;
    let (program, rest) = words.split_first()?;
    let name = Path::new(program).file_name()?.to_str()?.into();
    let has_options = rest.iter().any(|word| word.starts_with('-'));
    rest.iter().all(|word| word.starts_with(['%', '-'])).then_some(Program { name, has_options })
}

/// The `Exec` line with its field codes filled in, and whether it took the file. That stays one argument.
fn arguments(entry: &DesktopEntry, file: Option<&str>) -> (Vec<String>, bool) {
    let (mut file, mut arguments) = (file, vec![]);
    for word in entry.exec().and_then(shlex::split).unwrap_or_default() {
        if word == "%i" {
            arguments.extend(entry.icon().into_iter().flat_map(|icon| ["--icon".into(), icon.into()]));
            continue;
        }
        // Inside any other word, such as a shell's command, a file's name might be read as code.
        let may_take_file = word.len() == 2 || (word.starts_with('-') && !word.contains(' '));
        let (mut filled, mut letters) = (String::new(), word.chars());
        while let Some(letter) = letters.next() {
            match (letter == '%').then(|| letters.next()).flatten() {
                None | Some('%') => filled.push(letter),
                Some('f' | 'F' | 'u' | 'U') if may_take_file => filled.extend(file.take()),
                Some('c') => filled.extend(entry.name(&get_languages_from_env())),
                Some('k') => filled.extend(entry.path.to_str()),
                Some(_) => {}
            }
        }
        if !filled.is_empty() || word.is_empty() {
            arguments.push(filled);
        }
    }
    (arguments, file.is_none())
}

struct Process {
    child: Child,
    leader: u32,
    /// A file with no name. A pipe would end the application once we are gone.
    errors: File,
}

impl Process {
    fn last_errors(&self) -> std::io::Result<String> {
        let length = self.errors.metadata()?.len();
        let mut tail = vec![0; length.min(LAST_BYTES) as usize];
        self.errors.read_exact_at(&mut tail, length.saturating_sub(LAST_BYTES))?;
        let text = String::from_utf8_lossy(&tail);
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        Ok(lines[lines.len().saturating_sub(LAST_LINES)..].join("\n"))
    }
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
        let status = self.child.try_wait().ok()?.filter(|status| !status.success())?;
        Some(match self.last_errors().unwrap_or_default().as_str() {
            "" => status.to_string(),
            errors => format!("{status}, after writing {errors:?}"),
        })
    }
}

fn keeps_its_profile_in_home(program: &str) -> bool {
    let name = program.rsplit('/').next().unwrap_or(program);
    IGNORING_XDG.iter().any(|known| name.starts_with(known))
        || std::env::home_dir().is_some_and(|home| home.join(format!(".{name}")).is_dir())
}

pub fn start(app: &App, file: Option<&str>) -> Result<Box<dyn Started>> {
    let entry = DesktopEntry::from_path(&app.command, Some(&get_languages_from_env()))
        .map_err(|error| failed_to_start(app, error))?;
    let (arguments, has_file) = arguments(&entry, file);
    // To a terminal, an argument is a program to run.
    if !has_file {
        return Err(opens_no_files(app));
    }
    let (program, arguments) =
        arguments.split_first().ok_or_else(|| failed_to_start(app, "it has no command"))?;
    let mut command = Command::new(program);
    // In a group of its own, so that it outlives a server that its host ends.
    command.args(arguments).process_group(0).stdin(Stdio::null()).stdout(Stdio::null());
    let errors = tempfile::tempfile().map_err(|error| failed_to_start(app, error))?;
    command.stderr(errors.try_clone().map_err(|error| failed_to_start(app, error))?);
    if let Some(folder) = entry.path().filter(|folder| !folder.is_empty()) {
        command.current_dir(folder);
    }
    command.env("QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1").env("ACCESSIBILITY_ENABLED", "1");
    // GTK 2 has a tree only with these. Later versions pass over them.
    let modules = std::env::var("GTK_MODULES").unwrap_or_default();
    command.env("GTK_MODULES", format!("{modules}:gail:atk-bridge").trim_start_matches(':'));
    if let Some(home) = std::env::var_os(SPARE_HOME) {
        if entry.exec().is_some_and(|line| line.contains("/snap/bin/")) {
            let message = format!("{} is a snap, which would open the user's own profile", app.name);
            return Err(Code::Unsupported.because(message).next("ask the user to set COMPUTER_DESKTOP=host"));
        }
        if keeps_its_profile_in_home(program) {
            command.env("HOME", home).env_remove("XRE_PROFILE_PATH");
        }
    }
    let child = command.spawn().map_err(|error| failed_to_start(app, error))?;
    Ok(Box::new(Process { leader: child.id().unwrap_or(0), child, errors }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(exec: &str) -> DesktopEntry {
        let text = format!("[Desktop Entry]\nName=My App\nIcon=star\nExec={exec}\n");
        DesktopEntry::from_str("/apps/my.desktop", &text, None::<&[&str]>).unwrap()
    }

    #[test]
    fn field_codes_are_filled_in_and_a_file_is_one_argument_whatever_it_is_called() {
        let file = "/a b; $(c) %f";
        let cases: [(&str, &[&str], bool); 6] = [
            ("\"/opt/my app\" --new %U", &["/opt/my app", "--new", file], true),
            ("app -qwindowtitle %c %u", &["app", "-qwindowtitle", "My App", file], true),
            ("app %i %k 50%% %d %f", &["app", "--icon", "star", "/apps/my.desktop", "50%", file], true),
            ("app --open=%f", &["app", "--open=/a b; $(c) %f"], true),
            ("sh -c \"app %f\"", &["sh", "-c", "app "], false),
            ("xterm", &["xterm"], false),
        ];
        for (exec, words, has_file) in cases {
            let (found, took) = arguments(&entry(exec), Some(file));
            assert_eq!(
                (found.iter().map(String::as_str).collect::<Vec<_>>(), took),
                (words.to_vec(), has_file)
            );
        }
        assert_eq!(arguments(&entry("editor %F"), None), (vec!["editor".into()], true));
    }

    #[test]
    fn a_program_that_runs_another_names_no_application() {
        let cases = [("/usr/bin/nautilus --new-window %U", Some("nautilus")), ("env A=1 app", None)];
        for (exec, name) in cases {
            assert_eq!(program_of(&entry(exec)).map(|program| program.name).as_deref(), name);
        }
    }
}
