//! Holds back a move of the running game that would give up the corner without need, until the player repeats it.

use crate::host::Host;
use crate::ui::guide::arrow_sign;
use crate::ui::words::Text;
use pocket2048::internal::corner_given_up;
use pocket2048::{Board, Cell, Direction};
use pocket2048_store::Mark;

#[derive(Default)]
pub struct CornerWarning {
    held: Option<(Board, Direction)>,
}

pub struct Warning {
    /// It holds an arrow.
    pub sentence: String,
    /// The corner.
    pub cell: Cell,
}

impl CornerWarning {
    /// Returns whether the move is held back. A warning is help, so it marks the game as a hint does.
    pub fn stops(&mut self, direction: Direction, host: &mut Host) -> bool {
        let tried = (*host.session.game().board(), direction);
        let is_repeated = self.held.take() == Some(tried);
        if is_repeated || corner_given_up(&tried.0, direction).is_none() {
            return false;
        }
        self.held = Some(tried);
        host.session.mark(Mark::Hints);
        host.say(self.shown(host).map(|warning| warning.sentence).unwrap_or_default());
        true
    }

    pub fn shown(&self, host: &Host) -> Option<Warning> {
        let (board, direction) = self.held.filter(|(board, _)| board == host.session.game().board())?;
        let sentence = host.words.fill(Text::CornerWarning, &[arrow_sign(direction), &board.top_tile().to_string()]);
        Some(Warning { sentence, cell: corner_given_up(&board, direction)? })
    }
}
