//! From what the caller named to one live element, or to a refusal. It never guesses.

use super::Engine;
use super::scope::ResolvedScope;
use crate::tree::snapshot::{CELL_SEPARATOR, Item, Snapshot, caption, cut};
use crate::wire::{Fingerprint, Pattern, Target};
use crate::{Code, Error, Point, Reach, Rect, Result, Role, State};

const CANDIDATES_SHOWN: usize = 10;

/// What is to be done with a target, which decides between several matches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Press,
    Edit,
    SetValue,
    /// Pointing at it or scrolling it, which even a disabled control allows.
    Point,
    Read,
}

impl Intent {
    pub fn suits(self, item: &Item) -> bool {
        let holds_value = item.role.is_field() || item.role.is_checkable() || item.sheet;
        match self {
            Self::Press => item.role.is_control(),
            Self::Edit => item.takes_text() || item.sheet,
            Self::SetValue => holds_value || item.role.is_collection(),
            Self::Read => holds_value || item.role.is_collection(),
            Self::Point => true,
        }
    }

    pub fn needs_enabled(self) -> bool {
        !matches!(self, Self::Point | Self::Read)
    }
}

impl Engine {
    pub(super) async fn resolve_target(
        &self,
        target: Option<&Target>,
        within: Option<&str>,
    ) -> Result<ResolvedScope> {
        match target {
            Some(Target::Ref { reference, .. }) => {
                Ok(ResolvedScope { element: None, ..self.resolve(Some(reference)).await? })
            }
            Some(Target::Query { pattern }) => self.resolve_pattern(pattern, within).await,
            _ => self.resolve(within).await,
        }
    }

    pub(super) async fn locate(
        &self,
        resolved: &ResolvedScope,
        snapshot: &mut Snapshot,
        target: &Target,
        intent: Intent,
    ) -> Result<usize> {
        match target {
            Target::Ref { reference, shown } => {
                let was = || format!("{reference} was {}", caption(&shown.role, &shown.name));
                let gone = || Code::StaleElement.because(format!("{} and is now gone or hidden", was()));
                let at = self.follow_ref(reference, snapshot).await?.ok_or_else(gone)?;
                match difference(snapshot, at, shown) {
                    Some(now) => Err(Code::StaleElement.because(format!("{}{now}", was()))),
                    None => Ok(at),
                }
            }
            Target::Query { pattern } => {
                let mut found = self.seek(resolved, snapshot, pattern, true).await?;
                // Only a pattern that asks for a menu item looks in closed menus: a bare `Save` that is
                // meant for a dialog yet to open must not hit the File menu's.
                if found.is_empty()
                    && pattern.steps.last().is_some_and(|step| {
                        step.is_about_a_menu_item() || pattern.steps[0].is_about_a_menu_item()
                    })
                {
                    self.extend(snapshot, Reach { rows: false, menus: true }).await?;
                    found = self.search(resolved, snapshot, &pattern.steps, true).await?;
                }
                self.choose(snapshot, pattern, found, intent)
            }
            Target::Point(point) => Ok(snapshot.hit(on_screen(snapshot, *point)?).unwrap_or(0)),
        }
    }

    pub(super) fn choose(
        &self,
        snapshot: &Snapshot,
        pattern: &Pattern,
        mut found: Vec<usize>,
        intent: Intent,
    ) -> Result<usize> {
        let preferences: [&dyn Fn(&Item) -> bool; 4] = [
            &|item| intent.suits(item),
            &|item| !(intent.needs_enabled() && item.is(State::Disabled)),
            // An open menu takes every click.
            &|item| item.popup && !item.closed,
            &|item| !item.derived.folded,
        ];
        for preferred in preferences {
            if found.iter().any(|&at| preferred(&snapshot.items[at])) {
                found.retain(|&at| preferred(&snapshot.items[at]));
            }
        }
        let holds_another = |at: usize| {
            // A tree item or a menu is itself a target, whatever lies below it.
            let nests = snapshot.items[at].role == Role::TreeItem || snapshot.items[at].role.is_menu_item();
            !nests && found.iter().any(|other| snapshot.descendants(at).contains(other))
        };
        let innermost: Vec<_> = found.iter().copied().filter(|&at| !holds_another(at)).collect();
        match innermost[..] {
            [] => Err(self.not_found(snapshot, pattern)),
            [only] => Ok(only),
            _ => Err(Code::AmbiguousTarget
                .because(format!("{} elements match {}", innermost.len(), pattern.source))
                .among(self.export_all(snapshot, innermost.into_iter().take(CANDIDATES_SHOWN)))),
        }
    }

    fn not_found(&self, snapshot: &Snapshot, pattern: &Pattern) -> Error {
        let caveat = snapshot.unread_rows().map_or(String::new(), |unread| format!(", though {unread}"));
        let window = self.mention(&snapshot.window);
        let error =
            Code::ElementNotFound.because(format!("nothing in {window} matches {}{caveat}", pattern.source));
        if snapshot.is_blank() {
            error.next("it shows no elements; go by its pixels, or by keys")
        } else {
            error
        }
    }
}

pub fn on_screen(snapshot: &Snapshot, point: Point) -> Result<Point> {
    let bounds = snapshot.window.bounds;
    let moved = Point { x: bounds.x.saturating_add(point.x), y: bounds.y.saturating_add(point.y) };
    // With no tree, only the display knows whether one of the window's menus lies there.
    if bounds.contains(moved) || snapshot.hit(moved).is_some() || snapshot.is_blank() {
        return Ok(moved);
    }
    Err(outside(bounds, moved))
}

pub fn outside(bounds: Rect, on_screen: Point) -> Error {
    let (x, y) = (on_screen.x - bounds.x, on_screen.y - bounds.y);
    Code::InvalidArgument
        .because(format!("{x},{y} is outside the window, which is {}x{}", bounds.width, bounds.height))
}

/// How the live element differs from what the caller was shown.
pub fn difference(snapshot: &Snapshot, at: usize, shown: &Fingerprint) -> Option<String> {
    let same = |item: &Item, shown: &str| {
        let parts = snapshot.position(item.id).into_iter().flat_map(|at| snapshot.children(at));
        let ticking = parts.map(|at| &snapshot.items[at]).filter(|part| part.derived.ambient);
        let ticking: Vec<_> = ticking.map(|part| part.name.as_str()).collect();
        let name = cut(&item.name);
        name == shown || (item.derived.ambient && has_only_ticked(&name, shown, &ticking))
    };
    let item = &snapshot.items[at];
    if item.role.to_string() != shown.role || !same(item, &shown.name) {
        return Some(format!(" and is now {}", item.caption()));
    }
    match (snapshot.row(at), &shown.row) {
        (None, None) => None,
        (Some(row), Some(was)) if same(row, was) => None,
        (row, was) => Some(format!(
            " in the row {:?} and is now in the row {:?}",
            was.as_deref().unwrap_or_default(),
            row.map(|row| cut(&row.name)).unwrap_or_default()
        )),
    }
}

/// A countdown changes its digits and stays the same control. New words make another, and so do new digits in a
/// cell of its row other than those that are `ticking`.
fn has_only_ticked(name: &str, shown: &str, ticking: &[&str]) -> bool {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).collect::<String>();
    let mut cells = name.split(CELL_SEPARATOR).zip(shown.split(CELL_SEPARATOR));
    let is_whole = ticking.is_empty() || !name.contains(CELL_SEPARATOR);
    letters(name) == letters(shown)
        && (is_whole || cells.all(|(now, was)| now == was || ticking.contains(&now)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_in_a_row_excuses_only_its_own_digits() {
        assert!(has_only_ticked("Resend in 4s", "Resend in 5s", &[]));
        assert!(has_only_ticked("Job 12 | 00:04", "Job 12 | 00:03", &["00:04"]));
        assert!(!has_only_ticked("Job 13 | 00:04", "Job 12 | 00:03", &["00:04"]));
    }
}
