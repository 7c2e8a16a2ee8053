//! Comparing names as a person reads them.

use std::sync::LazyLock;

use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

/// Stands in a pattern for a `*` that is no wildcard.
const STAR: char = '\u{fdd0}';

static SHORTCUT: LazyLock<Regex> = LazyLock::new(|| {
    let chord = r"((ctrl|alt|shift|meta|super|cmd)\+)+\S+?|f\d{1,2}";
    Regex::new(&format!(r"(?i)(\s*\(({chord}|[&_]\w)\)|(\t|\s\s+)({chord})|\s(ctrl|alt|cmd)\+\S+)$")).unwrap()
});
/// What a page writes into a menu item's name: its shortcut, or the arrow to its submenu.
static MENU_MARKS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)([^\s+]) ((ctrl|alt|shift|cmd)( \+ \S+)+|[❯▸▶►])$").unwrap());
static MNEMONIC: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(^|[^&_])[&_]([^\s&_])").unwrap());

/// Applications put these around numbers and names, and a person sees nothing of them.
pub fn is_direction_mark(character: char) -> bool {
    matches!(character, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A name without its trailing colon and shortcut, as it is shown.
pub fn tidy(name: &str) -> String {
    let name = name.trim();
    let tidied = SHORTCUT.replace(name, "");
    let tidied = tidied.trim_end_matches([':', '：']).trim_end();
    if tidied.is_empty() { name } else { tidied }.into()
}

/// What is left of a name once everything that may differ between two spellings of it is gone.
pub fn normalise(name: &str) -> String {
    let composed: String = name.nfkc().filter(|&each| !is_direction_mark(each)).collect();
    let composed = composed.replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    let bare = tidy(&MENU_MARKS.replace(composed.trim_end().trim_end_matches("..."), "$1"));
    let bare = bare.trim_end_matches("...");
    let bare = MNEMONIC.replace(if bare.is_empty() { &composed } else { bare }, "$1$2");
    caseless::default_case_fold_str(&bare).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether `name` is the normalised `wanted`, with or without a required-field star.
pub fn is_named(name: &str, wanted: &str) -> bool {
    let wanted = &*wanted.replace(STAR, "*");
    normalise(name) == wanted
        || name
            .trim_end()
            .strip_suffix('*')
            .is_some_and(|rest| !wanted.is_empty() && normalise(rest) == wanted)
}

/// Whether `text` fits `pattern`, in which `*` stands for any text.
pub fn fits(pattern: &str, text: &str) -> bool {
    let parts: Vec<_> = pattern.split('*').map(|part| part.replace(STAR, "*")).collect();
    let [head, middle @ .., tail] = &parts[..] else { return parts[0] == text };
    let between = text.strip_prefix(head).and_then(|text| text.strip_suffix(tail));
    between
        .and_then(|text| middle.iter().try_fold(text, |text, part| Some(text.split_once(part)?.1)))
        .is_some()
}

/// The lower-case words of an application's name: "libreoffice-calc" reads like "LibreOffice Calc".
pub fn words(name: &str) -> Vec<String> {
    name.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn names_match_as_the_shared_table_says() {
        let cases: Vec<(String, String, bool)> =
            serde_json::from_str(include_str!("cases/names.json")).unwrap();
        for (name, wanted, matches) in cases {
            assert_eq!(is_named(&name, &normalise(&wanted)), matches, "{name} as {wanted}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn stars_fit_like_a_regular_expression(pattern in "[abé*]{0,6}", text in "[abé]{0,8}") {
            let expression = Regex::new(&format!("^{}$", pattern.replace('*', ".*"))).unwrap();
            prop_assert_eq!(fits(&pattern, &text), expression.is_match(&text));
        }
    }
}
