//! A document that is made of paragraphs, as Writer's is. It lists only those on screen, and each leads on
//! to its neighbours.

use std::collections::HashSet;

use computer_core::{Code, Result};
use futures::future::try_join_all;

use crate::bus::{Bus, Object, TEXT};
use crate::text;
use crate::tree::facts::{Facts, Kind, relation};

const MOST_PARAGRAPHS: usize = 20_000;

pub async fn visible_paragraphs(bus: &Bus, document: &Object) -> Result<Vec<Object>> {
    let read = |child: Object| async move {
        Result::Ok(match Facts::read(bus, &child).await?.kind {
            Kind::PARAGRAPH | Kind::HEADING => vec![child],
            Kind::TABLE | Kind::TABLE_CELL | Kind::SECTION => {
                Box::pin(visible_paragraphs(bus, &child)).await?
            }
            _ => vec![],
        })
    };
    Ok(try_join_all(bus.children(document).await?.into_iter().map(read)).await?.concat())
}

pub async fn neighbour(bus: &Bus, paragraph: Option<&Object>, relation: u32) -> Result<Option<Object>> {
    match paragraph {
        Some(paragraph) => Ok(bus.relations(paragraph).await?.remove(&relation)),
        None => Ok(None),
    }
}

pub struct Paragraphs {
    pub all: Vec<Object>,
    /// Whether some are off the screen.
    pub long: bool,
}

pub async fn paragraphs(bus: &Bus, document: &Object) -> Result<Paragraphs> {
    let mut all = visible_paragraphs(bus, document).await?;
    if all.is_empty() {
        return Err(Code::StaleElement.because("the element has no text, or is gone"));
    }
    let (visible, mut seen) = (all.len(), all.iter().cloned().collect::<HashSet<_>>());
    for direction in [relation::FLOWS_FROM, relation::FLOWS_TO] {
        all.reverse();
        while let Some(next) =
            neighbour(bus, all.last(), direction).await?.filter(|next| seen.insert(next.clone()))
        {
            all.push(next);
            if all.len() > MOST_PARAGRAPHS {
                return Err(Code::LimitExceeded
                    .because(format!("the document has over {MOST_PARAGRAPHS} paragraphs")));
            }
        }
    }
    Ok(Paragraphs { long: all.len() > visible, all })
}

/// Writer keeps the layout of a few hundred paragraphs. It calls any other empty, even once it has come on
/// screen, until the caret enters it. So the caret visits each empty line and goes back to `caret`, a
/// paragraph's number and an offset. Returns false if it could not.
pub async fn fill_gaps(
    bus: &Bus,
    document: &Object,
    all: &[Object],
    lines: &mut [String],
    caret: (usize, i32),
) -> Result<bool> {
    let visit =
        async |paragraph: &Object, offset: i32| bus.order(paragraph, TEXT, "SetCaretOffset", &offset).await;
    let mut complete = true;
    for (paragraph, line) in all.iter().zip(lines).filter(|(_, line)| line.is_empty()) {
        complete &= visit(paragraph, 0).await?;
        *line = text::whole(bus, paragraph).await?;
    }
    // Paragraphs that leave the screen are replaced, so the caret's own is looked up anew each time.
    let go_home = async || match paragraphs(bus, document).await?.all.get(caret.0) {
        // Its offsets are known only once the caret is in it.
        Some(home) => Result::Ok(visit(home, 0).await? && visit(home, caret.1).await?),
        None => Ok(false),
    };
    go_home().await?;
    for paragraph in visible_paragraphs(bus, document).await? {
        if text::whole(bus, &paragraph).await?.is_empty() {
            visit(&paragraph, 0).await?;
        }
    }
    if !go_home().await? {
        let error = Code::Internal.because("reading the document moved its caret");
        return Err(error.next("place the caret again before you type"));
    }
    Ok(complete)
}
