//! The fast code against the plain rules.

use super::evaluator::{Evaluator, SIZES};
use super::frame::Frame;
use super::layout::{Layout, classic_features};
use super::packed::{Moves, Packed, TOP, WALL};
use super::stretch::Stretch;
use super::weights::{WEIGHTS, Weights, WeightsError, read_sections};
use crate::rules::{Board, Direction, Size};

fn pack(board: &Board) -> Packed {
    let exponents: Vec<u8> = Size::CLASSIC.cells().map(|cell| board.exponent(cell).min(TOP)).collect();
    Packed::from_exponents(exponents.try_into().unwrap())
}

#[test]
fn tables_agree_with_the_row_function_on_every_row() {
    let moves = Moves::shared();
    for number in 0..15u32.pow(4) {
        let row = [0, 1, 2, 3].map(|place| (number / 15u32.pow(place) % 15) as u8);
        let (mut across, mut down) = ([0; 16], [0; 16]);
        let line = number as usize % 4;
        for (place, exponent) in row.into_iter().enumerate() {
            (across[4 * line + place], down[4 * place + line]) = (exponent, exponent);
        }
        for cells in [across, down] {
            let board = Board::from_exponents(Size::CLASSIC, &cells).unwrap();
            let plain = Direction::ALL.map(|direction| {
                board.slide(direction).map_or((pack(&board), 0), |slide| (pack(&slide.board), slide.gained as u32))
            });
            assert_eq!(moves.all(pack(&board)), plain);
        }
    }
}

fn random_board(frame: Frame, top: u8, rng: &mut fastrand::Rng) -> Packed {
    Packed(Packed::from_exponents(std::array::from_fn(|_| rng.u8(..=top))).0 & (frame.cells() * 15))
}

/// The shipped ones, with those of the sizes first.
fn layouts() -> Vec<Layout> {
    let mut layouts: Vec<Layout> = read_sections(WEIGHTS).unwrap().into_iter().map(|section| section.layout).collect();
    layouts.sort_by_key(|layout| SIZES.iter().position(|&size| size == (layout.frame, layout.top)).unwrap_or(9));
    layouts
}

fn classic(code: &str) -> Board {
    Board::from_code(Size::CLASSIC, code).unwrap()
}

#[test]
fn small_frames_slide_as_the_rules_do() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (rows, cols) in [(2, 2), (2, 3), (2, 4), (3, 3), (3, 4)].repeat(200) {
        let (size, pack) = (Size::new(rows, cols).unwrap(), |board: &Board| Packed::up_to(TOP, board));
        let board = Board::from_exponents(size, &(0..size.area()).map(|_| rng.u8(..4)).collect::<Vec<_>>()).unwrap();
        let plain = Direction::ALL.map(|direction| {
            board.slide(direction).map_or((pack(&board), 0), |slide| (pack(&slide.board), slide.gained as u32))
        });
        let frame = Frame::of(size).unwrap();
        assert_eq!(frame.slides(Moves::shared(), pack(&board)), plain);
        assert_eq!(frame.spawns(pack(&board)).count(), board.empty_cells().count());
    }
}

#[test]
fn features_are_the_same_in_all_symmetries_and_twins_come_together() {
    let mut rng = fastrand::Rng::with_seed(1);
    let sorted = |mut features: Vec<u32>| {
        features.sort_unstable();
        features
    };
    for layout in &layouts()[..SIZES.len()] {
        let features = |board| sorted(layout.features(board));
        let board = random_board(layout.frame, layout.top, &mut rng);
        let found = features(board);
        assert!(layout.frame.symmetries().all(|symmetry| features(layout.frame.turn(board, symmetry)) == found));
        for &feature in &found {
            let twins = |cells| layout.twins(feature as usize >> 24, cells).of(feature).collect::<Vec<_>>();
            assert!(twins(6).iter().all(|twin| found.contains(twin)));
            assert!(twins(4).iter().all(|twin| found.iter().any(|other| other >> 8 == twin >> 8)));
        }
    }
    let board = Packed(0xfedc_ba98_7654_3210);
    assert_eq!(sorted(classic_features(board).into()), sorted(layouts()[0].features(board)));
}

#[test]
fn walls_slide_and_never_merge() {
    let [_, _, left, right] = Moves::shared().all(Packed(0x0f11_ff0f));
    assert_eq!((left, right), ((Packed(0x00f2_0fff), 4), (Packed(0xf200_fff0), 4)));
}

#[test]
fn large_boards_are_scaled_down_except_on_the_final_stretch() {
    let scaled = |code: &str| format!("{:016x}", Packed::new(&classic(code)).0).chars().rev().collect::<String>();
    assert_eq!(scaled("dcb9000000000011"), "dcb9000000000011");
    assert_eq!(scaled("edb9000000000011"), "dcb9000000000011");
    assert_eq!(scaled("edcb900000000011"), "dcba900000000011");
    assert_eq!(scaled("edcba90000000011"), "edcba90000000011");
    assert_eq!(scaled("hffa000000000011"), "dcca000000000011");
}

#[test]
fn a_stretch_network_plays_the_last_merges_and_helps_in_any_block() {
    let network = |code: &str| match Evaluator::of(&classic(code)) {
        Evaluator::Stretch(stretch) => Some(("alone", 1 << stretch.goal)),
        Evaluator::Blend { goal, .. } => Some(("blended", 1 << goal)),
        _ => None,
    };
    for code in ["edcb879a00000011", "fdcb000a00000011", "0dc1e1ab23121234", "eda0cb0000000011", "1edacb9200000011"] {
        assert_eq!(network(code), Some(("alone", 1024)), "{code}");
    }
    assert_eq!(network("dcba000900000011"), Some(("alone", 512)));
    for (code, goal) in [("ec90ba0000000011", 512), ("cb80a90000000011", 256), ("11000000009807ab", 128)] {
        assert_eq!(network(code), Some(("blended", goal)), "{code}");
    }
    for code in ["dcba000800000011", "ddba000900000011", "dcba009900000011", "edcb000900000011", "gfed000c00000011"] {
        assert_eq!(network(code), None, "{code}");
    }
}

#[test]
fn cells_from_an_exponent_are_those_with_it_or_more() {
    let mut rng = fastrand::Rng::with_seed(1);
    for exponent in (1..=WALL).cycle().take(300) {
        let board = Packed(rng.u64(..));
        assert_eq!(board.cells_from(exponent), (exponent..=WALL).map(|larger| board.cells_with(larger)).sum::<u64>());
    }
}

#[test]
fn one_more_tile_merges_as_far_as_it_goes() {
    let with_one_more = |exponent, walled| Stretch { goal: 10, walled: Packed(walled) }.with_one_more(exponent);
    assert_eq!(with_one_more(6, 0x0012_6790_ffff), Some(Packed(0x0890_ffff)));
    assert_eq!(with_one_more(7, 0x0012_7890_ffff), None);
}

#[test]
fn weights_that_are_of_no_use_are_refused_with_the_cause() {
    let refusal = |file: &[u8]| Weights::from_bytes(file).err();
    let changed = |place: usize| [&WEIGHTS[..place], &[WEIGHTS[place] ^ 1], &WEIGHTS[place + 1..]].concat();
    assert_eq!(refusal(WEIGHTS), None);
    assert_eq!([refusal(b""), refusal(b"<!doctype html>")], [Some(WeightsError::Foreign); 2]);
    assert_eq!(refusal(&changed(5)), Some(WeightsError::Version(2)));
    for file in [&WEIGHTS[..8], &WEIGHTS[..WEIGHTS.len() - 1], &changed(1000)] {
        assert_eq!(refusal(file), Some(WeightsError::Damaged));
    }
}

#[test]
#[cfg(feature = "internal")]
fn a_file_needs_every_network_and_shapes_that_lie_on_the_board() {
    use super::weights::write_sections;
    let mut sections = read_sections(WEIGHTS).unwrap();
    assert!(write_sections(&sections) == WEIGHTS);
    assert_eq!(Weights::from_bytes(&write_sections(&sections[1..])).err(), Some(WeightsError::Unfit));
    sections[0].layout.shapes[0][0] = 16;
    assert_eq!(Weights::from_bytes(&write_sections(&sections)).err(), Some(WeightsError::Unfit));
}

#[test]
#[cfg(feature = "internal")]
fn weights_round_trip() {
    use super::layout::{BLOCK, STEMS_A_SHAPE};
    use super::section::{decode, encode};
    use std::collections::BTreeMap;
    let mut rng = fastrand::Rng::with_seed(1);
    for layout in &layouts() {
        let boards: Vec<Packed> = (0..200).map(|_| random_board(layout.frame, layout.top, &mut rng)).collect();
        let (mut stems, mut corrections) = (vec![0; layout.shapes.len() * STEMS_A_SHAPE], BTreeMap::new());
        for feature in boards.iter().flat_map(|&board| layout.features(board)) {
            let [stem, correction] = [(); 2]
                .map(|()| (rng.i16(-32767..) >> rng.u8(..16) << rng.u8(..2) | i16::from(rng.bool())).max(-32767));
            let shape = feature as usize >> 24;
            layout.twins(shape, 4).of(feature).for_each(|twin| stems[twin as usize >> 8] = stem);
            layout.twins(shape, 6).of(feature).for_each(|twin| {
                corrections.entry(twin >> 8).or_insert([0; BLOCK])[twin as usize % BLOCK] = correction
            });
        }
        let network = decode(layout, &encode(layout, &stems, &corrections));
        for board in boards {
            let units = layout.features(board).into_iter().map(|feature| {
                i32::from(stems[feature as usize >> 8])
                    + i32::from(corrections[&(feature >> 8)][feature as usize % BLOCK])
            });
            assert_eq!(network.sum(board), units.sum::<i32>(), "{layout:?}");
        }
    }
}
