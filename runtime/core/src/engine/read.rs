//! An element's content: a document's text, or a table's rows.

use super::Engine;
use super::sheets::range_in;
use crate::choosing::Intent;
use crate::tree::snapshot::{Item, Snapshot};
use crate::wire::{Content, Gap, Read, Reason};
use crate::{CellRange, Code, Reach, Result, Role, State};

const DRAWN: &str = "look at its pixels, or have the application show it as a list; or select all, copy, and read the clipboard";

impl Engine {
    pub(super) async fn read(&self, request: Read) -> Result<Content> {
        let resolved = self.resolve_target(request.target.as_ref(), request.within.as_deref()).await?;
        let mut snapshot = self.snapshot(&resolved.window, Reach::ROWS).await?;
        let pdf = self.platform.shown_pdf(&resolved.window).filter(|_| !resolved.window.dialog);
        let (table, range) = request
            .range
            .as_deref()
            .filter(|_| pdf.is_none())
            .map_or(Ok((None, None)), |text| range_in(&snapshot, text))?;
        let at = match &request.target {
            _ if table.is_some() => table.unwrap_or(0),
            Some(target) => self.locate(&resolved, &mut snapshot, target, Intent::Read).await?,
            None => match self.root(&resolved, &mut snapshot).await? {
                0 => main_content(&snapshot, range.is_some()),
                root => root,
            },
        };
        let item = &snapshot.items[at];
        if pdf.is_some() && (at == 0 || item.drawn || item.role == Role::Document) {
            let gaps = snapshot.gaps().map(advised).collect();
            return Ok(Content {
                pdf,
                ..self.content(&snapshot, at, &plain_text(&snapshot, at), gaps, &request)
            });
        }
        if item.scrollbar.is_some() {
            let (rows, gaps) = self.gather_rows(snapshot.clone(), item.id).await?;
            return Ok(self.content(&snapshot, at, &table_text(&rows, 0, range), gaps, &request));
        }
        if range.is_none()
            && let Some(text) = self.platform.markdown(item.handle()).await?
        {
            return Ok(self.content(&snapshot, at, &text, vec![], &request));
        }
        let is_left_out = |inner: usize, gap: &Gap| match gap.reason {
            Reason::Pixels => snapshot.fills_much_of(inner, at),
            // A field's own text is read whole.
            Reason::NotDrawn => inner != at || !item.takes_text(),
            _ => true,
        };
        let inside = snapshot.gaps().filter(|(inner, _)| (at..snapshot.descendants(at).end).contains(inner));
        let mut gaps: Vec<_> = inside.filter(|(inner, gap)| is_left_out(*inner, gap)).map(advised).collect();
        let text = if item.sheet {
            let range = range.or(item.cell_range()).or(item.filled).or_else(|| {
                gaps.push(Gap::new(Reason::Limit, "only the cells on screen; pass range for others"));
                filled_on_screen(&snapshot, at)
            });
            let _cursor_may_move = self.lease.lock().await;
            let text = self.sheet_text(item, range).await?;
            if text.contains("…)") && !resolved.window.active {
                let detail = "a formula that ends in … is read whole only while its window is active";
                gaps.push(Gap::new(Reason::NotExposed, detail));
            }
            text
        } else if item.role.is_collection() {
            table_text(&rows_of(&snapshot, at), item.unread.above, range)
        } else if item.drawn {
            return Err(Code::Unsupported
                .because(format!("{} is a canvas, whose content is only drawn", item.caption()))
                .next(DRAWN));
        } else if range.is_some() {
            return Err(Code::InvalidArgument.because(format!("range needs a table, not {}", item.caption())));
        } else if item.is(State::Password) {
            return Err(Code::Unsupported.because("a password is never shown").next("go on without it"));
        } else if item.takes_text() {
            let mut text = self.platform.text(item.handle(), false).await?;
            if text.gaps {
                let _caret_may_move = self.lease.lock().await;
                text = self.platform.text(item.handle(), true).await?;
            }
            let detail = "lines may wrongly look empty while text is selected";
            gaps.extend(text.gaps.then(|| Gap::new(Reason::NotDrawn, detail)));
            text.content
        } else if snapshot.is_blank() {
            return Err(
                Code::Unsupported.because(format!("{} cannot be read", self.mention(&resolved.window)))
            );
        } else {
            plain_text(&snapshot, at)
        };
        Ok(self.content(&snapshot, at, &text, gaps, &request))
    }

    fn content(&self, snapshot: &Snapshot, at: usize, text: &str, gaps: Vec<Gap>, request: &Read) -> Content {
        Content {
            scope: snapshot.scope.clone(),
            element: (at != 0).then(|| self.export(snapshot, at)),
            length: text.chars().count(),
            text: text.chars().skip(request.start).take(request.max_chars).collect(),
            gaps,
            pdf: None,
        }
    }
}

fn advised((_, gap): (usize, Gap)) -> Gap {
    let advice = match gap.reason {
        Reason::Pixels => DRAWN,
        Reason::NotDrawn => "scroll, then read again",
        _ => return gap,
    };
    Gap { detail: format!("{}; {advice}", gap.detail), ..gap }
}

/// What a person would call the window's content, or the window itself if nothing stands out.
fn main_content(snapshot: &Snapshot, table_only: bool) -> usize {
    let area = |at: usize| snapshot.items[at].derived.visible.map_or(0, |part| part.area());
    let holds_content = |&at: &usize| {
        let item = &snapshot.items[at];
        let is_text = !item.aside && (item.is(State::Multiline) || item.role == Role::Document);
        if table_only {
            item.role.is_collection()
        } else {
            is_text || (item.role.is_collection() && !item.aside)
        }
    };
    let largest = snapshot.descendants(0).filter(holds_content).max_by_key(|&at| area(at));
    let stands_out =
        |&at: &usize| table_only || snapshot.items[at].role == Role::Document || area(at) * 3 > area(0);
    // Cells that were asked for, and are in no table, may be drawn.
    let canvas = snapshot.descendants(0).find(|&at| table_only && snapshot.items[at].drawn);
    snapshot.sheet().or(largest.filter(stands_out)).or(canvas).unwrap_or(0)
}

fn filled_on_screen(snapshot: &Snapshot, sheet: usize) -> Option<CellRange> {
    let ranges = snapshot.descendants(sheet).filter_map(|at| snapshot.items[at].cell_range());
    ranges.reduce(CellRange::union)
}

#[derive(PartialEq)]
pub(super) struct Row {
    id: u64,
    pub is_header: bool,
    texts: Vec<String>,
}

pub(super) fn rows_of(snapshot: &Snapshot, table: usize) -> Vec<Row> {
    let row = |at: usize| {
        let is_cell = |item: &&Item| matches!(item.role, Role::Cell | Role::ColumnHeader | Role::RowHeader);
        let mut cells: Vec<_> = snapshot.children(at).map(|at| &snapshot.items[at]).filter(is_cell).collect();
        if cells.is_empty() {
            cells.push(&snapshot.items[at]);
        }
        let texts = cells.iter().map(|cell| cell.name.clone()).collect();
        Row { id: snapshot.items[at].id, is_header: cells[0].role == Role::ColumnHeader, texts }
    };
    snapshot.descendants(table).filter(|&at| snapshot.items[at].role.is_entry()).map(row).collect()
}

/// Headers come first. A range counts the rows below them, of which `above` were not read.
fn table_text(rows: &[Row], above: usize, range: Option<CellRange>) -> String {
    let (across, down) = range.map_or((0..usize::MAX, 0..usize::MAX), |CellRange { first, last }| {
        (first.column as usize..last.column as usize + 1, first.row as usize..last.row as usize + 1)
    });
    let mut numbers = above..;
    let wanted =
        rows.iter().filter(|row| row.is_header || numbers.next().is_some_and(|at| down.contains(&at)));
    let line = |row: &Row| tab_separated(row.texts.iter().take(across.end).skip(across.start).cloned());
    wanted.map(line).collect::<Vec<_>>().join("\n")
}

fn plain_text(snapshot: &Snapshot, root: usize) -> String {
    let is_in_a_bar = |at: usize| {
        let mut between = snapshot.lineage(at).take_while(|&outer| outer != root);
        between.any(|outer| matches!(snapshot.items[outer].role, Role::Menubar | Role::Toolbar))
    };
    // Commands are no content.
    let inside = (root.max(1)..snapshot.descendants(root).end).filter(|&at| {
        snapshot.items[at].value.is_some() || snapshot.items[at].role == Role::Text || !is_in_a_bar(at)
    });
    let items = inside.map(|at| &snapshot.items[at]);
    let lines = items.filter(|item| !item.closed && !item.derived.folded).map(|item| match &item.value {
        Some(value) if item.name.is_empty() => value.clone(),
        Some(value) => format!("{}: {value}", item.name),
        None => item.name.clone(),
    });
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

pub(super) fn tab_separated(texts: impl Iterator<Item = String>) -> String {
    let quoted = texts.map(|text| if text.contains(['\t', '\n']) { format!("{text:?}") } else { text });
    quoted.collect::<Vec<_>>().join("\t").trim_end_matches('\t').into()
}
