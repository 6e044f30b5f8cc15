//! Small numbers packed into URL-safe base 64, most significant bit first.

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The characters that `count` numbers of `width` bits take.
pub fn packed_length(count: usize, width: u32) -> usize {
    (count * width as usize).div_ceil(6)
}

pub fn pack(numbers: impl Iterator<Item = u8>, width: u32) -> String {
    let mut text = String::new();
    let (mut waiting, mut bits) = (0u32, 0);
    for number in numbers {
        waiting = waiting << width | u32::from(number);
        bits += width;
        while bits >= 6 {
            bits -= 6;
            text.push(ALPHABET[(waiting >> bits) as usize & 63].into());
        }
    }
    if bits > 0 {
        text.push(ALPHABET[(waiting << (6 - bits)) as usize & 63].into());
    }
    text
}

/// `None` unless the text is exactly `count` numbers.
pub fn unpack(text: &str, count: usize, width: u32) -> Option<Vec<u8>> {
    if text.len() != packed_length(count, width) {
        return None;
    }
    let mut numbers = Vec::with_capacity(count);
    let (mut waiting, mut bits) = (0u32, 0);
    for character in text.bytes() {
        waiting = waiting << 6 | ALPHABET.iter().position(|&letter| letter == character)? as u32;
        bits += 6;
        while bits >= width && numbers.len() < count {
            bits -= width;
            numbers.push((waiting >> bits & ((1 << width) - 1)) as u8);
        }
    }
    Some(numbers)
}
