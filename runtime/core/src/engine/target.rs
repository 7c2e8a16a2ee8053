//! From what the caller named to one live element, or to a refusal. It never guesses.

use super::Engine;
use super::scope::ResolvedScope;
use crate::choosing::{Intent, best, difference};
use crate::tree::snapshot::{Snapshot, caption};
use crate::wire::{Pattern, Reason, Target};
use crate::{Code, Error, Point, Reach, Rect, Result};

const CANDIDATES_SHOWN: usize = 10;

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
        found: Vec<usize>,
        intent: Intent,
    ) -> Result<usize> {
        let innermost = best(snapshot, found, intent);
        match innermost[..] {
            [] => Err(self.not_found(snapshot, pattern)),
            [only] => match snapshot.gaps().find(|(_, gap)| gap.reason == Reason::Limit) {
                Some((_, gap)) if pattern.steps.iter().all(|step| step.reference.is_none()) => {
                    let message = format!("{}, so more may match {}", gap.detail, pattern.source);
                    Err(Code::AmbiguousTarget.because(message).among(self.export_all(snapshot, [only])))
                }
                _ => Ok(only),
            },
            _ => Err(Code::AmbiguousTarget
                .because(format!("{} elements match {}", innermost.len(), pattern.source))
                .among(self.export_all(snapshot, innermost.into_iter().take(CANDIDATES_SHOWN)))),
        }
    }

    fn not_found(&self, snapshot: &Snapshot, pattern: &Pattern) -> Error {
        let caveat = snapshot.gaps_for(pattern).into_iter().find(|gap| gap.reason != Reason::Pixels);
        let caveat = caveat.map_or(String::new(), |gap| format!(", though {}", gap.detail));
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
