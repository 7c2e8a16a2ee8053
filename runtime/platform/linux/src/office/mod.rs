//! LibreOffice's documents through its own interface, UNO, for the instances that we have started.

mod bridge;
mod outline;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use computer_core::{
    Address, Cell, CellRange, Code, Direct, Key, Node, Primitive, Reach, Result, State, Text, Window,
};
use computer_portable::calls::refused;
use parking_lot::Mutex;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::bridge::Bridge;
use self::outline::Outline;
use crate::bus::CALL_TIMEOUT;

/// The first answer includes the bridge's start.
const DESCRIBING: Duration = Duration::from_secs(20);
const WORKING: Duration = Duration::from_secs(60);

/// A part of a document, which the bridge has named.
pub struct Part {
    pid: u32,
    document: u32,
    name: String,
}

impl Part {
    pub fn from_key(key: &Key) -> Option<Self> {
        let mut pieces = key.strip_prefix("uno ")?.splitn(3, ' ');
        Some(Self {
            pid: pieces.next()?.parse().ok()?,
            document: pieces.next()?.parse().ok()?,
            name: pieces.next()?.into(),
        })
    }

    fn key(pid: u32, document: u32, name: &str) -> Key {
        format!("uno {pid} {document} {name}").into()
    }
}

#[derive(Deserialize)]
struct ToldCell {
    text: String,
    number: Option<f64>,
    formula: Option<String>,
    shown: Option<String>,
    format: Option<String>,
    #[serde(default)]
    only_text: bool,
    states: Vec<State>,
}

impl From<ToldCell> for Cell {
    fn from(ToldCell { text, number, formula, shown, format, only_text, states }: ToldCell) -> Self {
        Self {
            text,
            number,
            formula,
            shown,
            format,
            only_text,
            hides_formula: false,
            states: states.into_iter().collect(),
        }
    }
}

fn edges(CellRange { first, last }: CellRange) -> [u32; 4] {
    [first.column, first.row, last.column, last.row]
}

type Slot = Arc<tokio::sync::Mutex<Option<Bridge>>>;

#[derive(Default)]
pub struct Office {
    bridges: Mutex<HashMap<u32, Slot>>,
    /// What the bridge calls each window that shows a spreadsheet.
    sheets: Mutex<HashMap<Key, String>>,
}

impl Office {
    /// Beyond it a sheet is empty, which accessibility takes three calls a cell to tell.
    /// A window's first read does without, so that the bridge can connect meanwhile.
    pub async fn last_cell(&self, window: &Window) -> Option<Address> {
        #[derive(Deserialize)]
        struct Told {
            column: u32,
            row: u32,
        }
        self.bridge(window.pid);
        let name = self.sheets.lock().get(&window.key)?.clone();
        let request = json!({"do": "last_cell", "window": name, "title": window.title});
        let Told { column, row } =
            self.request::<Option<Told>>(window.pid, request, CALL_TIMEOUT).await.ok()??;
        Some(Address { column, row })
    }

    fn bridge(&self, pid: u32) -> Slot {
        let mut bridges = self.bridges.lock();
        bridges.retain(|pid, _| std::fs::exists(format!("/proc/{pid}")).unwrap_or(false));
        bridges.entry(pid).or_insert_with(|| Arc::new(Bridge::start(pid).into())).clone()
    }

    async fn request<T: DeserializeOwned>(&self, pid: u32, request: Value, limit: Duration) -> Result<T> {
        let slot = self.bridge(pid);
        let mut slot = slot.lock().await;
        let bridge = slot.as_mut().ok_or(Code::RuntimeUnavailable.because("LibreOffice has no bridge"))?;
        let answer = bridge.ask(request, limit).await;
        slot.take_if(|_| answer.as_ref().is_err_and(|error| error.code == Code::RuntimeUnavailable));
        serde_json::from_value(answer?).map_err(|error| Code::Internal.because(error.to_string()))
    }

    async fn ask<T: DeserializeOwned>(&self, part: &Part, mut request: Value) -> Result<T> {
        (request["document"], request["part"]) = (part.document.into(), part.name.clone().into());
        self.request(part.pid, request, WORKING).await
    }

    /// Adds to a window's tree what accessibility leaves out, or else says what that is.
    pub async fn complete(&self, window: &Window, root: &mut Node, reach: Reach) -> Result<()> {
        self.sheets.lock().remove(&window.key);
        let Some(in_view) = outline::holder_in(root).map(outline::cells_in_view) else { return Ok(()) };
        let name = format!("{} {}", window.key, root.key);
        let request = json!({
            "do": "describe",
            "window": name,
            "title": window.title,
            "in_view": in_view.map(edges),
            "thorough": reach.rows,
        });
        match self.request::<Option<Outline>>(window.pid, request, DESCRIBING).await {
            Ok(Some(outline)) => {
                self.sheets.lock().extend(in_view.map(|_| (window.key.clone(), name)));
                outline.graft(window, root)
            }
            Err(error) if error.code == Code::NotResponding => return Err(error),
            _ => outline::note_what_is_lacking(root),
        }
        Ok(())
    }

    pub async fn text(&self, part: &Part) -> Result<Text> {
        let (content, start, end) = self.ask(part, json!({"do": "text"})).await?;
        Ok(Text { content, selection: start..end, ..Text::default() })
    }

    pub async fn markdown(&self, part: &Part) -> Result<Option<String>> {
        self.ask(part, json!({"do": "markdown"})).await
    }

    pub async fn cells(&self, part: &Part, range: CellRange) -> Result<Vec<Cell>> {
        let cells: Vec<ToldCell> = self.ask(part, json!({"do": "cells", "edges": edges(range)})).await?;
        Ok(cells.into_iter().map(Cell::from).collect())
    }

    pub async fn perform(&self, part: &Part, primitive: Primitive) -> Result<()> {
        let request = match primitive {
            Primitive::Press => json!({"do": "press"}),
            Primitive::Focus => json!({"do": "focus"}),
            Primitive::SetText(text) => json!({"do": "replace", "edges": null, "content": text}),
            Primitive::Replace(own, text) => {
                json!({"do": "replace", "edges": [own.start, own.end], "content": text})
            }
            Primitive::Select(own) => json!({"do": "select", "start": own.start, "end": own.end}),
            Primitive::Direct(Direct::SelectCells(range)) => {
                json!({"do": "select_cells", "edges": edges(range)})
            }
            Primitive::Direct(Direct::SetCells(entries)) => {
                let block =
                    entries.iter().map(|(address, _)| CellRange::from(*address)).reduce(CellRange::union);
                let entries = entries.iter().map(|(at, entry)| {
                    json!({"column": at.column, "row": at.row, "text": entry.text, "literal": entry.literal, "number": entry.number()})
                });
                json!({"do": "write", "edges": block.map(edges), "entries": entries.collect::<Vec<_>>()})
            }
            Primitive::Direct(Direct::Undo) => json!({"do": "undo"}),
            Primitive::Direct(Direct::Move(position)) => json!({"do": "move", "position": position}),
            _ => return Err(refused()),
        };
        self.ask(part, request).await
    }
}
