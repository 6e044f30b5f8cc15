//! The one announcement for screen readers.

use super::View;
use crate::model::Motion;
use crate::notice::Speech;
use crate::text::fill;

impl View<'_> {
    pub(super) fn speech(&self) -> String {
        let (model, words) = (self.model, &self.words);
        let game = model.shown_game();
        let (board, size) = (game.board(), game.size());
        let score = || fill(words.said_score, &[&words.number(game.score())]);
        let notice = || model.notice.as_ref().map(|(notice, _)| words.notice(notice, size)).unwrap_or_default();
        let turn = || {
            if let Motion::Forward(before, turn) = &model.motion.0 { words.turn(before, turn) } else { String::new() }
        };
        match model.speech.0 {
            Speech::Nothing => String::new(),
            Speech::Notice => notice(),
            Speech::Moved { is_new_win } => {
                let news = if is_new_win && !board.is_over() { notice() } else { self.ending() };
                words.sentences(&[&turn(), &score(), &news])
            }
            Speech::Blocked(_) if board.is_over() => words.over.into(),
            Speech::Blocked(direction) => fill(words.said_blocked, &[words.direction(direction)]),
            Speech::Undone => words.sentences(&[words.said_undone, &score()]),
            Speech::NothingToUndo => words.said_no_undo.into(),
            Speech::NothingToRedo => words.said_no_redo.into(),
            Speech::Started => {
                let shape = fill(words.said_size, &[&words.count(size.rows()), &words.count(size.cols())]);
                words.sentences(&[&notice(), &shape, &score(), &words.whole_board(board)])
            }
            Speech::Row(row) => words.row(board, row),
            Speech::Board => words.whole_board(board),
            Speech::Hint(direction) => fill(words.hint_is, &[words.direction(direction)]),
            Speech::AutoplayStarted => words.autoplay_started.into(),
            Speech::AutoplayStopped => words.autoplay_stopped.into(),
            // A running replay would talk without end.
            Speech::Study if model.replay().is_none_or(|replay| replay.is_running) => String::new(),
            Speech::Study => words.sentences(&[&self.replay_position(), &turn(), &self.coach_speech()]),
        }
    }
}
