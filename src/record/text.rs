//! Undoes what editors, mail and chat programs do to text.

use percent_encoding::percent_decode_str;

/// Marks that people put around a thing to set it off from their own words.
pub const QUOTES: [char; 12] = ['"', '\'', '`', '<', '>', '“', '”', '‘', '’', '「', '」', '*'];

/// A combining mark, the letters that take it, and what they become. These are all that the replays' alphabets need;
/// the tables for all of Unicode would slow the page's start.
const ACCENTS: [(char, &str, &str); 7] = [
    ('\u{300}', "AEIOUaeiou", "ÀÈÌÒÙàèìòù"),
    ('\u{301}', "AEIOUYaeiouy", "ÁÉÍÓÚÝáéíóúý"),
    ('\u{302}', "AEIOUaeiou", "ÂÊÎÔÛâêîôû"),
    ('\u{303}', "ANOano", "ÃÑÕãñõ"),
    ('\u{308}', "AEIOUaeiouy", "ÄËÏÖÜäëïöüÿ"),
    ('\u{30a}', "Aa", "Åå"),
    ('\u{327}', "Cc", "Çç"),
];

/// Recomposes normalised characters, drops invisible ones, and makes every line end one `\n`.
pub fn repair(text: &str) -> String {
    let mut repaired = String::with_capacity(text.len());
    let mut previous = ' ';
    for character in text.chars().filter(|&character| !is_invisible(character)) {
        match character {
            '\n' if previous == '\r' => {}
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => repaired.push('\n'),
            '\u{a0}' => repaired.push(' '),
            '4' => compose_three_quarters(&mut repaired),
            '\u{300}'..='\u{327}' => compose(&mut repaired, character),
            _ => repaired.push(character),
        }
        previous = character;
    }
    repaired
}

fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\0' | '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}

fn compose(text: &mut String, mark: char) {
    // Wrapping can part a letter from its mark.
    let before = text.trim_end_matches('\n');
    let composed = ACCENTS.iter().find(|accent| accent.0 == mark).and_then(|(_, letters, accented)| {
        accented.chars().nth(letters.chars().position(|letter| before.ends_with(letter))?)
    });
    if composed.is_some() {
        text.truncate(before.len() - 1);
    }
    text.push(composed.unwrap_or(mark));
}

/// Compatibility normalisation spells ¾ as 3, a fraction slash and 4, and wrapping can part those too.
fn compose_three_quarters(text: &mut String) {
    let before = |text, last| str::trim_end_matches(text, '\n').strip_suffix(last);
    match before(text, '\u{2044}').and_then(|text| before(text, '3')).map(str::len) {
        Some(length) => {
            text.truncate(length);
            text.push('¾');
        }
        None => text.push('4'),
    }
}

/// The text as it would be on an ASCII keyboard, without percent-encoding, `>` quoting or the lines of a fence.
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in percent_decode_str(text).decode_utf8_lossy().split('\n') {
        let line = without_quoting(line);
        if !is_fence(line) {
            plain.extend(line.chars().filter(|&character| !is_invisible(character)).map(on_keyboard));
            plain.push('\n');
        }
    }
    plain
}

fn on_keyboard(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '！'..='～' => char::from((character as u32 - FULL_WIDTH_OFFSET) as u8),
        '。' | '｡' | '·' => '.',
        '、' => ',',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '【' => '[',
        '】' => ']',
        '×' => 'x',
        '‐' | '‑' | '−' | '─' | '━' | '═' => '-',
        '│' | '┃' | '║' => '|',
        '\u{3000}' | char::REPLACEMENT_CHARACTER => ' ',
        _ => character,
    }
}

/// Leading tabs stay, because they can be a spreadsheet's blank cells.
pub fn without_quoting(line: &str) -> &str {
    line.trim_start_matches(['>', ' '])
}

/// Whether the line opens or closes a Markdown block of code, with or without a language's name.
pub fn is_fence(line: &str) -> bool {
    let language = without_quoting(line).trim_end().strip_prefix("```").map(|rest| rest.trim_start_matches('`'));
    language.is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

/// Joins wrapped and quoted lines, for the formats in which white space means nothing.
pub fn unwrap(text: &str) -> String {
    text.split('\n').map(without_quoting).flat_map(str::split_whitespace).collect()
}
