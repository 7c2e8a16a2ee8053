//! Terminals: a line for each row of the screen, the scrollback where it is given, and whether a command runs.

use computer_core::{Node, Result, Role, Window};
use computer_portable::terminal::{add_screen, unpadded};

use super::facts::Facts;
use super::{Head, Reader};
use crate::bus::{Bus, Object, TEXT, Toolkit, VALUE, coordinates};
use crate::text;

/// Konsole's offsets are places in a grid that starts at the top of its scrollback.
struct Grid {
    columns: i32,
    rows: i32,
    /// The rows above the view, and above the screen.
    scrolled: i32,
    history: i32,
}

impl Grid {
    async fn of(bus: &Bus, terminal: &Object) -> Result<Option<Self>> {
        if bus.toolkit(terminal).await? != Toolkit::Qt {
            return Ok(None);
        }
        let first = (0, coordinates(Toolkit::Qt));
        let (count, letter, area, children) = tokio::try_join!(
            bus.get::<i32>(terminal, TEXT, "CharacterCount"),
            bus.call::<(i32, i32, i32, i32)>(terminal, TEXT, "GetCharacterExtents", &first),
            bus.extents(terminal, Toolkit::Qt),
            bus.children(terminal),
        )?;
        let (Some(count), Some((.., height @ 1..)), Some(area)) = (count, letter, area) else {
            return Ok(None);
        };
        let Some(rows) = (1..=area.height / height).rev().find(|rows| count % rows == 0) else {
            return Ok(None);
        };
        for child in children {
            if Facts::read(bus, &child).await?.kind.role() == Role::Scrollbar {
                let number =
                    async |name| Result::Ok(bus.get(&child, VALUE, name).await?.unwrap_or(0.0_f64) as i32);
                let (scrolled, history) = tokio::try_join!(number("CurrentValue"), number("MaximumValue"))?;
                return Ok(Some(Self { columns: count / rows, rows, scrolled, history }));
            }
        }
        Ok(None)
    }

    async fn text(&self, bus: &Bus, terminal: &Object, top: i32, bottom: i32) -> Result<String> {
        text::part(bus, terminal, top * self.columns, bottom * self.columns - 1).await
    }
}

/// With its scrollback, if it gives that.
pub async fn whole_text(bus: &Bus, terminal: &Object) -> Result<String> {
    Ok(unpadded(&match Grid::of(bus, terminal).await? {
        Some(grid) => grid.text(bus, terminal, 0, grid.history + grid.rows).await?,
        None => text::whole(bus, terminal).await?,
    }))
}

impl Reader<'_> {
    pub(super) async fn add_screen(&self, node: &mut Node, Head { object, .. }: &Head) -> Result<()> {
        let screen = match Grid::of(self.bus, object).await? {
            Some(grid) => grid.text(self.bus, object, grid.scrolled, grid.scrolled + grid.rows).await?,
            None => {
                node.lacks = Some("this terminal gives only its screen, and not its scrollback");
                text::whole(self.bus, object).await?
            }
        };
        add_screen(node, &screen);
        Ok(())
    }
}

/// Whether one of the window's shells is not waiting at its prompt. Nothing says which tab a shell is in.
pub fn is_running_a_command(window: &Window) -> bool {
    let read = |pid: &str, name: &str| std::fs::read(format!("/proc/{pid}/{name}")).unwrap_or_default();
    let text = |pid: &str, name: &str| String::from_utf8_lossy(&read(pid, name)).into_owned();
    let is_at_work = |shell: &str| {
        let (status, variables) = (text(shell, "stat"), text(shell, "environ"));
        let own = variables.split('\0').find_map(|each| each.strip_prefix("WINDOWID="));
        // After its name: the state, the parent, the group, the session, the terminal, and the group in front.
        match status.rsplit(')').next().unwrap_or_default().split_whitespace().collect::<Vec<_>>()[..] {
            [state, _, group, session, terminal, in_front, ..] if session == shell && terminal != "0" => {
                (state != "S" || group != in_front) && own.is_none_or(|own| own == "0" || own == &*window.key)
            }
            _ => false,
        }
    };
    let pid = window.pid.to_string();
    text(&pid, &format!("task/{pid}/children")).split_whitespace().any(is_at_work)
}
