//! The rules at the top of the file, as its owner edits them.

use pocket2048::{Rules, Size};
use pocket2048_app::RulesBlock;

const EDITED: &str = "fours = 25%\nstart-tiles = 5\ngoal = 4096\nsize = 3x5\nswipe = 60";

#[test]
fn the_shipped_block_holds_the_standard_rules() {
    let page = include_str!("../../../web/index.html");
    let block = page.split_once(r#"<script id="rules" type="text/plain">"#).unwrap().1.split_once("</").unwrap().0;
    assert_eq!((RulesBlock::read(block), block.matches(" = ").count()), (RulesBlock::default(), 5));
}

#[test]
fn a_block_as_people_type_it_reads_as_a_clean_one() {
    let rules = Rules { fours: "25%".parse().unwrap(), start_tiles: 5, goal: 4096 };
    let clean = RulesBlock { rules, size: Size::new(3, 5).unwrap(), swipe: 60, bad_lines: Vec::new() };
    let full_width = |narrow: char| match narrow {
        ' ' => '\u{3000}',
        '\n' => narrow,
        _ => char::from_u32(narrow as u32 + 0xfee0).unwrap(),
    };
    for text in [
        EDITED.into(),
        EDITED.to_uppercase(),
        EDITED.replace(' ', ""),
        EDITED.replace(' ', "\t\u{a0} ").replace('%', " %").replace('x', " × "),
        EDITED.chars().map(full_width).collect(),
        format!("\u{feff}{}\r\n", EDITED.replace('\n', " # 注 = 1\r\n\r\n")),
        "Swipe: 60px;\nsize＝3*5\ngoal = 4,096 // big\nstart tiles = 5\nfours = 0。25".to_owned(),
    ] {
        assert_eq!(RulesBlock::read(&text), clean, "{text}");
    }
}
