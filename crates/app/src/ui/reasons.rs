//! The coach's reasons in words. Each has two halves, what is wrong with one move and what the better one does, so that
//! a wrong try can be explained without giving the answer. All hold arrows: show them with `Html::prose`.

use super::guide::arrow_sign;
use super::words::{Text, Words};
use pocket2048::internal::Advice;
use pocket2048::{Board, Direction, Reason};

/// From this percentage on, something happens "usually".
const USUALLY: u8 = 55;

impl Words {
    /// Fills in a move and then up to two numbers.
    fn about_move(&self, text: Text, direction: Direction, numbers: [u64; 2]) -> String {
        self.fill(text, &[arrow_sign(direction), &numbers[0].to_string(), &numbers[1].to_string()])
    }

    /// A text whose one value is a move.
    pub(crate) fn with_arrow(&self, text: Text, direction: Direction) -> String {
        self.fill(text, &[arrow_sign(direction)])
    }

    /// What is wrong with a move. It names no other.
    pub fn fault(&self, reason: Reason, played: Direction) -> String {
        let (text, numbers) = match reason {
            Reason::Danger { tiles: 1, played: 100, .. } => (Text::FaultEndsGame, [0, 0]),
            Reason::Danger { tiles: 1, played: USUALLY.., .. } => (Text::FaultUsuallyEndsGame, [0, 0]),
            Reason::Danger { tiles: 1, .. } => (Text::FaultMayEndGame, [0, 0]),
            Reason::Danger { tiles, played: USUALLY.., .. } => (Text::FaultUsuallyEndsSoon, [tiles.into(), 0]),
            Reason::Danger { tiles, .. } => (Text::FaultMayEndSoon, [tiles.into(), 0]),
            Reason::ExposedCorner { tile, .. } => (Text::FaultExposedCorner, [tile, 0]),
            Reason::Endgame { target, .. } => (Text::FaultEndgame, [target, 0]),
            Reason::LeftCorner(tile) => (Text::FaultLeftCorner, [tile, 0]),
            Reason::Trapped(tile) => (Text::FaultTrapped, [tile, 0]),
            Reason::MissedMerge(tile) => (Text::FaultMissedMerge, [tile, 0]),
            Reason::OpenRow { tile, column: false } => (Text::FaultOpenRow, [tile, 0]),
            Reason::OpenRow { tile, column: true } => (Text::FaultOpenColumn, [tile, 0]),
            Reason::MissedCorner(tile) => (Text::FaultMissedCorner, [tile, 0]),
            Reason::MissedPair(tile) => (Text::FaultMissedPair, [tile, 0]),
            Reason::OutOfOrder { larger, smaller } => (Text::FaultOutOfOrder, [larger, smaller]),
            Reason::Cramped { .. } => (Text::FaultCramped, [0, 0]),
            Reason::ShiftedLargeTile { .. } => (Text::FaultShifted, [0, 0]),
            Reason::MovedBigTile(tile) => (Text::FaultMovedBigTile, [tile, 0]),
            Reason::PlayedOut { .. } => (Text::FaultPlayedOut, [0, 0]),
        };
        self.about_move(text, played, numbers)
    }

    /// What the better move does on this board. It names no other.
    pub fn merit(&self, reason: Reason, better: Direction, board: &Board) -> String {
        let (text, numbers) = match reason {
            Reason::OpenRow { column, .. } => return self.full_edge(reason, column, better, board),
            Reason::Danger { better: 0, .. } => (Text::MeritSafe, [0, 0]),
            Reason::Danger { .. } => (Text::MeritSafer, [0, 0]),
            Reason::ExposedCorner { .. } => (Text::MeritGuardsCorner, [0, 0]),
            Reason::Endgame { target, .. } => (Text::MeritEndgame, [target, 0]),
            Reason::LeftCorner(tile) => (Text::MeritKeepsCorner, [tile, 0]),
            Reason::Trapped(_) => (Text::MeritNoTrap, [0, 0]),
            Reason::MissedMerge(tile) => (Text::MeritMerges, [tile, 0]),
            Reason::MissedCorner(tile) => (Text::MeritTakesCorner, [tile, 0]),
            Reason::MissedPair(tile) => (Text::MeritPairs, [tile, 0]),
            Reason::OutOfOrder { larger, smaller } => (Text::MeritJoins, [larger, smaller]),
            Reason::Cramped { .. } => (Text::MeritRoom, [0, 0]),
            Reason::ShiftedLargeTile { .. } => (Text::MeritHoldsStill, [0, 0]),
            Reason::MovedBigTile(tile) => (Text::MeritLeavesInPlace, [tile, 0]),
            Reason::PlayedOut { .. } => (Text::MeritLasts, [0, 0]),
        };
        self.about_move(text, better, numbers)
    }

    fn full_edge(&self, reason: Reason, is_column: bool, better: Direction, board: &Board) -> String {
        let cells = reason.cells(&board.slide(better).map_or(*board, |slide| slide.board));
        let edge = match is_column {
            true if cells.iter().all(|cell| cell.col == 0) => Text::LeftColumn,
            true => Text::RightColumn,
            false if cells.iter().all(|cell| cell.row == 0) => Text::TopRow,
            false => Text::BottomRow,
        };
        let was_full = cells.iter().all(|&cell| board.value(cell) != 0);
        let text = if was_full { Text::MeritKeepsEdgeFull } else { Text::MeritFillsEdge };
        self.fill(text, &[arrow_sign(better), self.get(edge)])
    }

    /// A hint: what the best move does on this board.
    pub fn advice(&self, advice: Advice, best: Direction, board: &Board) -> String {
        let (text, tile) = match advice {
            Advice::Avoids(reason) => return self.merit(reason, best, board),
            Advice::OnlyMove => (Text::MeritOnlyMove, 0),
            Advice::AboutEqual => (Text::MeritAboutEqual, 0),
            Advice::Merges(tile) => (Text::MeritMerges, tile),
            Advice::Pairs(tile) => (Text::MeritPairs, tile),
            Advice::LooksAhead => (Text::MeritLooksAhead, 0),
        };
        self.about_move(text, best, [tile, 0])
    }
}
