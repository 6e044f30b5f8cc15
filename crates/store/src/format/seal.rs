//! The envelope of every stored value: `version,body,checksum`.

use pocket2048::Seed;
use std::fmt::Write;

const VERSION: u32 = 1;

/// Why a stored value cannot be used. It is then left as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unreadable {
    Damaged,
    Newer,
}

fn checksum(text: &str) -> u64 {
    Seed::from_text(text).draw(0) >> 32
}

pub fn seal(body: &str) -> String {
    format!("{VERSION},{body},{:08x}", checksum(body))
}

pub fn open(value: &str) -> Result<&str, Unreadable> {
    let (version, rest) = value.split_once(',').ok_or(Unreadable::Damaged)?;
    match (version.parse::<u32>(), rest.rsplit_once(',')) {
        (Ok(VERSION), Some((body, sum))) if u64::from_str_radix(sum, 16) == Ok(checksum(body)) => Ok(body),
        (Ok(version), _) if version > VERSION => Err(Unreadable::Newer),
        _ => Err(Unreadable::Damaged),
    }
}

pub fn number(value: &str) -> Option<u64> {
    open(value).ok()?.parse().ok()
}

pub fn seal_numbers(numbers: &[u64]) -> String {
    seal(&numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(","))
}

pub fn numbers(value: &str) -> Option<Vec<u64>> {
    open(value).ok()?.split_terminator(',').map(|number| number.parse().ok()).collect()
}

/// Percent-escapes all but letters, digits and the characters in `plain`.
pub fn escape(text: &str, plain: &[u8]) -> String {
    let mut escaped = String::with_capacity(text.len());
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || plain.contains(&byte) {
            escaped.push(byte.into());
        } else {
            let _ = write!(escaped, "%{byte:02x}");
        }
    }
    escaped
}

pub fn unescape(text: &str) -> Option<String> {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.as_bytes());
    }
    String::from_utf8(bytes).ok()
}
