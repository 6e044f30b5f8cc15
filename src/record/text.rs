//! Undoes what editors, mail and chat programs do to text. Only Latin-1 letters matter to the formats, so two small
//! tables do the work of an encoding crate and a normalisation crate, which would double the page.

/// Decodes a file: by its byte-order mark, else as UTF-8 if it is valid, else as windows-1252.
pub fn decode_text(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
        char::decode_utf16(units).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // Every format starts with ASCII, so zeros here are UTF-16 without a mark.
        [_, 0, _, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, _, 0, _, ..] => utf16(bytes, u16::from_be_bytes),
        _ => {
            let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
            str::from_utf8(bytes).map_or_else(|_| windows_1252(bytes), str::to_owned)
        }
    }
}

/// Of the places where windows-1252 and Latin-1 differ, the formats use one.
pub fn windows_1252(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| if byte == 0x83 { 'ƒ' } else { char::from(byte) }).collect()
}

/// A combining mark, the letters that take it, and what they become.
const ACCENTS: [(char, &str, &str); 7] = [
    ('\u{300}', "AEIOUaeiou", "ÀÈÌÒÙàèìòù"),
    ('\u{301}', "AEIOUYaeiouy", "ÁÉÍÓÚÝáéíóúý"),
    ('\u{302}', "AEIOUaeiou", "ÂÊÎÔÛâêîôû"),
    ('\u{303}', "ANOano", "ÃÑÕãñõ"),
    ('\u{308}', "AEIOUaeiouy", "ÄËÏÖÜäëïöüÿ"),
    ('\u{30a}', "Aa", "Åå"),
    ('\u{327}', "Cc", "Çç"),
];

/// Recomposes normalised characters, drops invisible ones, and makes every line end a `\n`.
pub fn repair(text: &str) -> String {
    let mut repaired = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | '\u{1a}' => {}
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => repaired.push('\n'),
            '\u{a0}' => repaired.push(' '),
            '4' => compose_three_quarters(&mut repaired),
            '\u{300}'..='\u{327}' => compose(&mut repaired, character),
            _ => repaired.push(character),
        }
    }
    repaired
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

/// Joins wrapped and quoted lines, for the formats in which white space means nothing.
pub fn unwrap(text: &str) -> String {
    let lines = text.split('\n').map(|line| line.trim_start_matches(['>', ' ']));
    let joined: String = lines.flat_map(str::chars).filter(|character| !character.is_whitespace()).collect();
    joined.trim_matches(['"', '\'', '`', '<', '>', '“', '”']).to_owned()
}
