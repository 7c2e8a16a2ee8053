//! The text of a field, or of a document that is made of paragraphs.

use std::ops::Range;

use computer_core::{Result, Text};
use futures::future::try_join_all;

use crate::bus::{Bus, EDITABLE, Object, TEXT, Toolkit};
use crate::document::{self, Paragraphs};
use crate::tree::facts::{Facts, Kind};
use crate::tree::terminal;

/// How a toolkit counts offsets in a text.
#[derive(Clone, Copy)]
struct Units {
    utf16: bool,
}

impl Units {
    async fn of(bus: &Bus, object: &Object) -> Result<Self> {
        Ok(Self {
            utf16: matches!(
                bus.toolkit(object).await?,
                Toolkit::Qt | Toolkit::LibreOffice | Toolkit::Gecko | Toolkit::Java
            ),
        })
    }

    fn width(self, character: char) -> i32 {
        if self.utf16 { character.len_utf16() as i32 } else { 1 }
    }

    fn native(self, text: &str, characters: usize) -> i32 {
        text.chars().take(characters).map(|character| self.width(character)).sum()
    }

    fn characters(self, text: &str, native: i32) -> usize {
        let mut left = native;
        text.chars()
            .take_while(|&character| {
                left -= self.width(character);
                left >= 0
            })
            .count()
    }
}

pub async fn part(bus: &Bus, object: &Object, start: i32, end: i32) -> Result<String> {
    let text: String = bus.call(object, TEXT, "GetText", &(start, end)).await?.unwrap_or_default();
    // Firefox pads each character that takes two units.
    Ok(if bus.toolkit(object).await? == Toolkit::Gecko { text.replace('\u{feff}', "") } else { text })
}

pub async fn whole(bus: &Bus, object: &Object) -> Result<String> {
    let length = async || Result::Ok(bus.get::<i32>(object, TEXT, "CharacterCount").await?.unwrap_or(0));
    let toolkit = bus.toolkit(object).await?;
    // The fields of GTK 4.8 take an end of -1 for nothing rather than everything.
    let text = part(bus, object, 0, if toolkit == Toolkit::Gtk4 { length().await? } else { -1 }).await?;
    // Of a password, Qt 5 tells only the length.
    if text.is_empty() && toolkit == Toolkit::Qt {
        return Ok("•".repeat(length().await?.max(0) as usize));
    }
    Ok(text)
}

/// In the toolkit's units.
pub async fn selection(bus: &Bus, object: &Object) -> Result<Option<(i32, i32)>> {
    if bus.call(object, TEXT, "GetNSelections", &()).await?.unwrap_or(0) < 1 {
        return Ok(None);
    }
    let ends: Option<(i32, i32)> = bus.call(object, TEXT, "GetSelection", &0).await?;
    Ok(ends.map(|(one, other)| (one.min(other), one.max(other))).filter(|(start, end)| start < end))
}

/// The objects that hold an element's text: itself, or each paragraph of a document.
async fn pieces(bus: &Bus, object: &Object) -> Result<Paragraphs> {
    if bus.offers(object, TEXT).await? {
        return Ok(Paragraphs { all: vec![object.clone()], long: false });
    }
    document::paragraphs(bus, object).await
}

pub async fn read(bus: &Bus, object: &Object, thorough: bool) -> Result<Text> {
    if Facts::read(bus, object).await?.kind == Kind::TERMINAL {
        return Ok(Text { content: terminal::whole_text(bus, object).await?, ..Text::default() });
    }
    let (units, pieces) = (Units::of(bus, object).await?, pieces(bus, object).await?);
    let read = |piece| async move {
        tokio::try_join!(whole(bus, piece), selection(bus, piece), bus.get(piece, TEXT, "CaretOffset"))
    };
    let parts = try_join_all(pieces.all.iter().map(read)).await?;
    let caret = parts
        .iter()
        .enumerate()
        .find_map(|(at, (.., offset))| Some((at, offset.filter(|&offset: &i32| offset >= 0)?)));
    let selections: Vec<_> =
        parts.iter().enumerate().filter_map(|(at, (_, ends, _))| Some((at, (*ends)?))).collect();
    let mut lines: Vec<_> = parts.into_iter().map(|(content, ..)| content).collect();

    let mut gaps = pieces.long && lines.iter().any(String::is_empty);
    // A selection could not be put back.
    if let Some(caret) = caret.filter(|_| gaps && thorough && selections.is_empty()) {
        gaps = !document::fill_gaps(bus, object, &pieces.all, &mut lines, caret).await?;
    }
    let place = |at: usize, native| {
        lines[..at].iter().map(|line| line.chars().count() + 1).sum::<usize>()
            + units.characters(&lines[at], native)
    };
    let selection = match (selections.first(), selections.last(), caret) {
        (Some(&(first, (start, _))), Some(&(last, (_, end))), _) => place(first, start)..place(last, end),
        (.., Some((at, offset))) => place(at, offset)..place(at, offset),
        _ => 0..0,
    };
    Ok(Text { content: lines.join("\n"), selection, gaps, withheld: false })
}

/// Firefox agrees to an edit, and may then drop it.
async fn takes_edits(bus: &Bus, object: &Object) -> Result<bool> {
    Ok(bus.toolkit(object).await? != Toolkit::Gecko && bus.offers(object, EDITABLE).await?)
}

pub async fn set(bus: &Bus, object: &Object, content: &str) -> Result<bool> {
    Ok(takes_edits(bus, object).await? && bus.order(object, EDITABLE, "SetTextContents", &content).await?)
}

pub async fn replace(bus: &Bus, object: &Object, range: Range<usize>, content: &str) -> Result<bool> {
    if !takes_edits(bus, object).await? {
        return Ok(false);
    }
    let (units, held) = (Units::of(bus, object).await?, whole(bus, object).await?);
    let (start, end) = (units.native(&held, range.start), units.native(&held, range.end));
    if start < end && !bus.order(object, EDITABLE, "DeleteText", &(start, end)).await? {
        return Ok(false);
    }
    // GTK takes the length in bytes.
    let length = if units.utf16 { units.native(content, usize::MAX) } else { content.len() as i32 };
    Ok(bus.order(object, EDITABLE, "InsertText", &(start, content, length)).await? || start < end)
}

pub async fn insert(bus: &Bus, document: &Object, mut at: usize, line: &str) -> Result<bool> {
    if bus.toolkit(document).await? != Toolkit::LibreOffice {
        return Ok(false);
    }
    for piece in &pieces(bus, document).await?.all {
        match at.checked_sub(whole(bus, piece).await?.chars().count() + 1) {
            Some(rest) => at = rest,
            None if line.is_empty() => return takes_edits(bus, piece).await,
            None => return replace(bus, piece, at..at, line).await,
        }
    }
    Ok(false)
}

async fn unselect(bus: &Bus, piece: &Object) -> Result<bool> {
    Ok(selection(bus, piece).await?.is_some() && bus.order(piece, TEXT, "RemoveSelection", &0).await?)
}

/// Refuses a range that spans paragraphs, since each has a selection of its own.
pub async fn select(bus: &Bus, object: &Object, range: Range<usize>) -> Result<bool> {
    let (units, mut skipped) = (Units::of(bus, object).await?, 0);
    let pieces = pieces(bus, object).await?.all;
    for piece in &pieces {
        let content = whole(bus, piece).await?;
        let length = content.chars().count();
        if range.start < skipped || range.end > skipped + length {
            skipped += length + 1;
            continue;
        }
        let (start, end) =
            (units.native(&content, range.start - skipped), units.native(&content, range.end - skipped));
        if bus.toolkit(object).await? == Toolkit::LibreOffice {
            // Moving Writer's caret would extend a selection rather than end it.
            try_join_all(pieces.iter().map(|piece| unselect(bus, piece))).await?;
        }
        let placed = bus.order(piece, TEXT, "SetCaretOffset", &start).await?;
        if !placed || start == end {
            return Ok(placed);
        }
        // The text view of GTK 4.8 selects and never answers, so the answer to the next call will do.
        let ends = (start, end);
        return tokio::select! {
            biased;
            added = bus.order(piece, TEXT, "AddSelection", &ends) => added,
            selected = selection(bus, piece) => selected.map(|selected| selected.is_some()),
        };
    }
    Ok(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_emoji_is_two_units_in_qt_and_one_in_gtk() {
        for (utf16, native) in [(true, 4), (false, 3)] {
            assert_eq!(Units { utf16 }.native("a🙂éz", 3), native);
            assert_eq!(Units { utf16 }.characters("a🙂éz", native), 3);
        }
    }
}
