//! Tests name the line that they expect, so that it can be reworded without them.

use pocket2048_app::WORDING;

/// The English of a line of words/, with these values in their places.
pub fn worded(name: &str, values: &[&str]) -> &'static str {
    let line = WORDING.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(" | ")).expect(name);
    let mut pieces = line.split(" |").next().unwrap().split('{');
    let mut filled = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (place, rest) = piece.split_once('}').unwrap();
        let (value, forms) = (values[place[..1].parse::<usize>().unwrap()], place.get(2..).unwrap_or(""));
        filled += forms.split_once('/').map_or(value, |(one, many)| if value == "1" { one } else { many });
        filled += rest;
    }
    filled.leak()
}
