//! The fast code against the plain rules.

use super::packed::{Moves, Packed, TOP};
use super::tuples::{feature_twin, features, stem_twins};
use crate::rules::{Board, Direction, Size};

fn pack(board: &Board) -> Packed {
    let exponents: Vec<u8> = Size::CLASSIC.cells().map(|cell| board.exponent(cell).min(TOP)).collect();
    Packed::from_exponents(exponents.try_into().unwrap())
}

#[test]
fn tables_agree_with_the_row_function_on_every_row() {
    let moves = Moves::default();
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

#[test]
fn features_are_the_documented_shapes_in_all_symmetries_and_twins_come_together() {
    let board = Packed(0xfedc_ba98_7654_3210);
    let sorted = |board: Packed| {
        let mut features = features(board);
        features.sort_unstable();
        features
    };
    let found = sorted(board);
    assert_eq!((sorted(board.mirrored()), sorted(board.transposed())), (found, found));
    assert!([0x0032_1054, 0x0176_5498, 0x0254_1062, 0x03a9_6584].iter().all(|feature| found.contains(feature)));
    for feature in found {
        assert!(found.contains(&feature_twin(feature)));
        assert!(stem_twins(feature >> 8).iter().all(|twin| found.iter().any(|other| other >> 8 == *twin)));
    }
}

#[test]
fn large_boards_are_scaled_down_except_on_the_final_stretch() {
    let scaled = |code: &str| {
        format!("{:016x}", Packed::new(&Board::from_code(Size::CLASSIC, code).unwrap()).0)
            .chars()
            .rev()
            .collect::<String>()
    };
    assert_eq!(scaled("dcb9000000000011"), "dcb9000000000011");
    assert_eq!(scaled("edb9000000000011"), "dcb9000000000011");
    assert_eq!(scaled("edcb900000000011"), "dcba900000000011");
    assert_eq!(scaled("edcba90000000011"), "edcba90000000011");
    assert_eq!(scaled("hffa000000000011"), "dcca000000000011");
}

#[test]
fn damaged_weights_are_refused() {
    let mut file = super::WEIGHTS.to_vec();
    assert!(super::weights::decode(&file[..file.len() - 1]).is_none());
    file[1000] ^= 1;
    assert!(super::weights::decode(&file).is_none());
}

#[test]
#[cfg(feature = "internal")]
fn weights_round_trip() {
    use super::search::Space;
    use super::tuples::{BLOCK, STEMS};
    let mut rng = fastrand::Rng::with_seed(1);
    let boards: Vec<Packed> =
        (0..200).map(|_| Packed::from_exponents(std::array::from_fn(|_| rng.u8(..=TOP)))).collect();
    let (mut stems, mut corrections) = (vec![0; STEMS], vec![[0; BLOCK]; STEMS]);
    for feature in boards.iter().flat_map(|&board| features(board)) {
        let [stem, correction] =
            [(); 2].map(|()| rng.i16(-32767..) >> rng.u8(..16) << rng.u8(..2) | i16::from(rng.bool()));
        stem_twins(feature >> 8).iter().for_each(|&twin| stems[twin as usize] = stem.max(-32767));
        [feature, feature_twin(feature)]
            .iter()
            .for_each(|&twin| corrections.as_flattened_mut()[twin as usize] = correction.max(-32767));
    }
    let network = super::weights::decode(&super::weights::encode(&stems, &corrections)).unwrap();
    for board in boards {
        let units = features(board).map(|feature| {
            i32::from(stems[feature as usize >> 8]) + i32::from(corrections.as_flattened()[feature as usize])
        });
        assert_eq!(network.value(&board), units.iter().sum::<i32>() * super::network::POINTS_PER_UNIT);
    }
}
