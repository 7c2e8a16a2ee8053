//! Text as the systems hold it, in UTF-16 and with line breaks of several kinds, and as the core does.

use std::ops::Range;

use computer_core::{NODE_TEXT_LIMIT, Node, Text};

/// With every line break as one `\n`.
pub fn plain(native: &str) -> String {
    native.replace("\r\n", "\n").replace('\r', "\n")
}

pub fn with_crlf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\n', "\r\n")
}

/// "ShowMenu" is "Show Menu".
pub(crate) fn spaced(name: &str) -> String {
    name.chars().fold(String::new(), |mut words, character| {
        words.extend((character.is_uppercase() && words.ends_with(char::is_lowercase)).then_some(' '));
        words.push(character);
        words
    })
}

/// The UTF-16 offset at which each character of the plain text begins, and then that of its end.
fn starts(native: &str) -> impl Iterator<Item = usize> {
    let ends = native.char_indices().scan(0, |units, (at, character)| {
        *units += character.len_utf16();
        Some((!native[at..].starts_with("\r\n")).then_some(*units))
    });
    std::iter::once(0).chain(ends.flatten())
}

/// `None` if it reaches beyond the text.
pub fn to_units(native: &str, characters: Range<usize>) -> Option<Range<usize>> {
    Some(starts(native).nth(characters.start)?..starts(native).nth(characters.end)?)
}

pub fn from_units(native: &str, units: Range<usize>) -> Range<usize> {
    let characters = |offset| starts(native).skip(1).take_while(|&end| end <= offset).count();
    characters(units.start)..characters(units.end)
}

/// `None` if the range reaches beyond the text.
pub fn spliced(text: &str, characters: Range<usize>, new: &str) -> Option<String> {
    let byte = |count| text.char_indices().map(|(at, _)| at).chain([text.len()]).nth(count);
    Some([&text[..byte(characters.start)?], new, &text[byte(characters.end)?..]].concat())
}

/// Only a password's length is of use, and an empty answer may be a refusal.
pub fn of_password(shown: &str) -> Text {
    let length = shown.chars().count();
    Text { content: "•".repeat(length), selection: length..length, gaps: false, withheld: length == 0 }
}

pub fn set_value(node: &mut Node, native: &str) {
    let text = plain(native);
    node.full_length = Some(text.chars().count()).filter(|&length| length > NODE_TEXT_LIMIT);
    node.value = Some(text.chars().take(NODE_TEXT_LIMIT).collect());
}

/// Without the noise of binary fractions, such as the end of 0.30000000000000004.
pub fn set_number(node: &mut Node, number: f64, limits: Option<(f64, f64)>) {
    let number = (number * 1e9).round() / 1e9;
    (node.number, node.value) = (Some(number), Some(number.to_string()));
    node.limits = limits.filter(|(least, most)| least < most);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_pair_of_surrogates_and_a_crlf_are_one_character_each() {
        let native = "a🙂\r\nb";
        assert_eq!(to_units(native, 2..4), Some(3..6));
        assert_eq!(from_units(native, 1..5), 1..3);
        assert_eq!(to_units(native, 0..5), None);
    }

    #[test]
    fn a_splice_counts_characters() {
        assert_eq!(spliced("é🙂z", 1..2, "ab").as_deref(), Some("éabz"));
        assert_eq!(spliced("é", 1..2, ""), None);
    }

    #[test]
    fn a_password_never_passes_through() {
        assert_eq!(of_password("hunter2").content, "•••••••");
        assert!(of_password("").withheld);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn an_offset_marks_the_same_place_in_both(native in "[a🙂é\r\n]{0,12}", at in 0..12usize) {
            let text = plain(&native);
            let at = at.min(text.chars().count());
            let units = to_units(&native, 0..at).unwrap();
            let head: Vec<_> = native.encode_utf16().take(units.end).collect();
            prop_assert_eq!(plain(&String::from_utf16(&head).unwrap()), text.chars().take(at).collect::<String>());
            prop_assert_eq!(from_units(&native, units), 0..at);
        }
    }
}
