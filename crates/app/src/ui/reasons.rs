//! The coach's reasons in words. Each has two halves, so that a wrong try can be explained without giving the answer.

use super::words::{Text, Words};
use pocket2048::internal::Judged;
use pocket2048::{Direction, Reason};

/// What is wrong with the move, what the better one does instead, and the values of each after its direction.
struct Halves {
    fault: (Text, [String; 2]),
    contrast: (Text, String),
}

impl Words {
    fn halves(&self, reason: Reason) -> Option<Halves> {
        let percent = |percent: u8| format!("{percent}%");
        let plain = |fault: Text, contrast: Text, tile: u64| Halves {
            fault: (fault, [tile.to_string(), String::new()]),
            contrast: (contrast, String::new()),
        };
        let odds = |fault: Text, number: u64, played: u8, better: u8| Halves {
            fault: (fault, [percent(played), number.to_string()]),
            contrast: (Text::InsteadFigure, percent(better)),
        };
        Some(match reason {
            Reason::Danger { tiles: 1, played, better } => odds(Text::FaultDangerNext, 1, played, better),
            Reason::Danger { tiles, played, better } => odds(Text::FaultDangerSoon, tiles.into(), played, better),
            Reason::ExposedCorner { tile, played, better } => odds(Text::FaultExposedCorner, tile, played, better),
            Reason::Endgame { target, played, better } => odds(Text::FaultEndgame, target, played, better),
            Reason::LeftCorner(tile) => plain(Text::FaultLeftCorner, Text::InsteadKeepsCorner, tile),
            Reason::Trapped(tile) => plain(Text::FaultTrapped, Text::InsteadNot, tile),
            Reason::MissedMerge(tile) => plain(Text::FaultMissedMerge, Text::InsteadMerges, tile),
            Reason::OpenRow { tile, column: false } => plain(Text::FaultOpenRow, Text::InsteadLocks, tile),
            Reason::OpenRow { tile, column: true } => plain(Text::FaultOpenColumn, Text::InsteadLocks, tile),
            Reason::MissedCorner(tile) => plain(Text::FaultMissedCorner, Text::InsteadTakesCorner, tile),
            Reason::MissedPair(tile) => plain(Text::FaultMissedPair, Text::InsteadPairs, tile),
            Reason::OutOfOrder { larger, smaller } => Halves {
                fault: (Text::FaultOutOfOrder, [smaller.to_string(), larger.to_string()]),
                contrast: (Text::InsteadJoins, String::new()),
            },
            Reason::Cramped { moves, played, better } => Halves {
                fault: (Text::FaultCramped, [self.tenths(played.into()), moves.to_string()]),
                contrast: (Text::InsteadFigure, self.tenths(better.into())),
            },
            Reason::ShiftedLargeTile { target, better } => Halves {
                fault: (Text::FaultShifted, [target.to_string(), String::new()]),
                contrast: (Text::InsteadHoldsStill, percent(better)),
            },
            _ => return None,
        })
    }

    /// What is wrong with a move. It names no other.
    pub fn fault(&self, reason: Reason, played: Direction) -> String {
        let Some(Halves { fault: (text, [first, second]), .. }) = self.halves(reason) else { return String::new() };
        self.fill(text, &[self.direction(played), &first, &second])
    }

    /// Why another move was better, or just that it was. Nothing for a move that was about as good as any.
    pub fn comparison(&self, judged: &Judged) -> String {
        let (played, best) = (judged.verdict.played, self.direction(judged.verdict.best));
        match judged.reason.and_then(|reason| Some((reason, self.halves(reason)?.contrast))) {
            Some((reason, (text, figure))) => {
                self.sentences(&[&self.fault(reason, played), &self.fill(text, &[best, &figure])])
            }
            None if judged.verdict.grade.is_flagged() => self.fill(Text::BetterWas, &[best]),
            None => String::new(),
        }
    }

    /// The answer to a wrong try, on its own merits.
    pub fn wrong_try(&self, judged: &Judged) -> String {
        let played = judged.verdict.played;
        let fault = judged.reason.map(|reason| self.fault(reason, played)).unwrap_or_default();
        self.sentences(&[&self.fill(Text::TryIsWrong, &[self.direction(played)]), &fault])
    }
}
