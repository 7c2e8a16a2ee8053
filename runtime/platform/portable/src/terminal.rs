//! A terminal's screen, in the shape that the core expects.

use std::collections::HashMap;

use computer_core::{Node, Rect, Role, State};

pub fn unpadded(text: &str) -> String {
    text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// Its value is its last line, which is the prompt once a command has ended.
pub fn add_screen(node: &mut Node, screen: &str) {
    let (area, count) = (node.bounds.unwrap_or_default(), screen.lines().count().max(1) as i32);
    // A line keeps its identity as it scrolls up.
    let mut seen = HashMap::new();
    for (at, line) in (0..).zip(screen.lines().map(str::trim_end)).filter(|(_, line)| !line.is_empty()) {
        let repeats = seen.entry(line).and_modify(|repeats| *repeats += 1).or_insert(0);
        let row = Node::new(format!("{}#{repeats} {line}", node.key), Role::Text, line);
        let bounds = Rect { y: area.y + area.height * at / count, height: area.height / count, ..area };
        node.children.push(Node { bounds: Some(bounds), ..row });
    }
    node.value = Some(node.children.last().map(|row| row.name.clone()).unwrap_or_default());
    node.name = if node.name.is_empty() { "Terminal".into() } else { node.name.clone() };
    (node.terminal, node.excerpt, node.full_length) = (true, true, None);
    node.states = (node.states - State::Readonly) | State::Multiline;
}

/// For one that gives its scrollback and its screen as one text.
pub fn add_last_lines(node: &mut Node, whole: &str) {
    const LINES: usize = 40;
    let whole = unpadded(&crate::text::plain(whole));
    let start = whole.rmatch_indices('\n').nth(LINES - 1).map_or(0, |(at, _)| at + 1);
    add_screen(node, &whole[start..]);
}
