//! Small pieces of markup.

use pocket2048::Board;

/// `tag` may carry attributes after its name.
pub fn element(tag: &str, content: &str) -> String {
    ["<", tag, ">", content, "</", tag.split(' ').next().unwrap_or(tag), ">"].concat()
}

/// The command is the id too, so that the focus finds the button again when the markup around it is replaced.
pub fn button(command: &str, attributes: &str, label: &str) -> String {
    element(&format!(r#"button id="do-{command}" data-do="{command}" {attributes}"#), label)
}

pub fn pressed(is_pressed: bool) -> &'static str {
    if is_pressed { r#"aria-pressed="true""# } else { r#"aria-pressed="false""# }
}

pub fn table_row(heading: &str, cells: &[&str]) -> String {
    element(
        "tr",
        &(element(r#"th scope="row""#, heading) + &cells.iter().map(|cell| element("td", cell)).collect::<String>()),
    )
}

pub fn table(headings: &[&str], rows: &str) -> String {
    let headings: String = headings.iter().map(|heading| element(r#"th scope="col""#, heading)).collect();
    element("table", &(element("thead", &element("tr", &headings)) + &element("tbody", rows)))
}

/// The class that colours a tile. Tiles above 131072 share the last one.
pub fn tile_class(exponent: u8) -> String {
    format!("t{}", u64::from(exponent.min(18)))
}

pub fn thumbnail(board: &Board, label: &str) -> String {
    let cells: String = board
        .size()
        .cells()
        .map(|cell| element(&format!("i class={}", tile_class(board.exponent(cell))), ""))
        .collect();
    let (rows, cols) = (board.size().rows(), board.size().cols());
    element(
        &format!(r#"div class="thumbnail" role="img" aria-label="{label}" style="--rows:{rows};--cols:{cols}""#),
        &cells,
    )
}

/// `part` as a share of `whole`, from 0 to 1000: the scale of every chart.
pub fn scaled(part: u64, whole: u64) -> u64 {
    part.saturating_mul(1000) / whole.max(1)
}

pub fn chart(attributes: &str, shapes: &str) -> String {
    element(&format!(r#"svg viewBox="0 0 1000 1000" preserveAspectRatio="none" {attributes}"#), shapes)
}

pub fn path(class: &str, data: &str) -> String {
    element(&format!(r#"path class="{class}" d="{data}""#), "")
}
