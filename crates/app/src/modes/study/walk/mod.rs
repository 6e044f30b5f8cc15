//! The walk through a review's key moments: try, see why, watch both moves play, next. It ends on what to do
//! differently.

mod moment;
mod view;

use super::coach::Coach;
use super::headline::Takeaway;
use super::summary;
use crate::analyst::{Answer, Appraisals, Ticket};
use crate::host::Host;
use crate::ui::board::Scene;
use moment::{KeyMoment, Side};
use pocket2048::Direction;
use pocket2048::internal::Judged;

/// How long a wrong try stays on the board.
const WRONG_TRY_MILLIS: u32 = 1400;

pub struct Walk {
    moments: Vec<KeyMoment>,
    /// A place in `moments`. The one after the last is the takeaway.
    place: usize,
    stage: Stage,
    appraisals: Appraisals,
    takeaway: Takeaway,
    /// The board that shows what the takeaway is about.
    last_scene: Scene,
}

/// How far the player is with a moment.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Asking,
    /// The try is on the board, and the engine has yet to judge it.
    Judging(Direction),
    Wrong(Direction),
    /// The wrong try has left the board again.
    TakenBack(Direction),
    Solved(Direction),
    Revealed,
    Watching {
        side: Side,
        frame: usize,
    },
}

pub enum Message {
    Reveal,
    Watch,
    StopWatching,
    Next,
}

impl Walk {
    pub fn new(coach: &Coach) -> Option<Walk> {
        let (review, game) = (&coach.finished()?.review, &coach.save().game);
        Some(Walk {
            moments: review.moments.iter().filter_map(|moment| KeyMoment::new(moment, review, game)).collect(),
            place: 0,
            stage: Stage::Asking,
            appraisals: Appraisals::with_odds(coach.odds()),
            takeaway: Takeaway::of(review),
            last_scene: summary::scene(coach),
        })
    }

    fn moment(&self) -> Option<&KeyMoment> {
        self.moments.get(self.place)
    }

    fn is_answered(&self) -> bool {
        matches!(self.stage, Stage::Solved(_) | Stage::Revealed | Stage::Watching { .. })
    }

    /// What the main button does at a moment.
    pub fn way_on(&self) -> Option<Message> {
        self.moment().map(|_| if self.is_answered() { Message::Next } else { Message::Reveal })
    }

    pub fn update(&mut self, message: Message, host: &mut Host) {
        host.notices.drop_old();
        match message {
            Message::Reveal | Message::StopWatching => self.stage = Stage::Revealed,
            Message::Watch => self.watch(Side::Played, 0, host),
            Message::Next => (self.place, self.stage) = (self.place + 1, Stage::Asking),
        }
    }

    /// Returns false for a blocked move. Each try starts from the moment's board, until one is right.
    pub fn steer(&mut self, direction: Direction, host: &mut Host) -> bool {
        let Some(moment) = self.moment().filter(|_| !self.is_answered()) else { return true };
        let is_legal = moment.board.slide(direction).is_some();
        if is_legal {
            self.stage = Stage::Judging(direction);
            self.judge(host);
        }
        is_legal
    }

    /// The review has judged the played move and the best. The other two wait for an appraisal.
    fn judged(&self, direction: Direction) -> Option<Judged> {
        self.appraisals.get(&self.moment()?.board)?.moves[direction as usize]
    }

    fn judge(&mut self, host: &mut Host) {
        let (Stage::Judging(tried), Some(moment)) = (self.stage, self.moment()) else { return };
        let is_right = match self.judged(tried) {
            _ if tried == moment.played || tried == moment.better => tried == moment.better,
            Some(judged) => !judged.verdict.grade.is_flagged(),
            None => return,
        };
        self.stage = if is_right { Stage::Solved(tried) } else { Stage::Wrong(tried) };
        if !is_right {
            host.step_after(WRONG_TRY_MILLIS);
        }
    }

    fn watch(&mut self, side: Side, frame: usize, host: &mut Host) {
        match (self.moment().and_then(|moment| moment.frame_millis(side, frame)), side) {
            (Some(millis), _) => {
                self.stage = Stage::Watching { side, frame };
                host.step_after(millis);
            }
            (None, Side::Played) => self.watch(Side::Better, 0, host),
            (None, Side::Better) => self.stage = Stage::Revealed,
        }
    }

    /// Returns whether there is something new to say.
    pub fn step(&mut self, host: &mut Host) -> bool {
        match self.stage {
            Stage::Wrong(tried) => self.stage = Stage::TakenBack(tried),
            Stage::Watching { side, frame } => self.watch(side, frame + 1, host),
            _ => {}
        }
        matches!(self.stage, Stage::Watching { frame: 0, .. })
    }

    /// Returns whether anything was running.
    pub fn interrupt(&mut self) -> bool {
        let is_watching = matches!(self.stage, Stage::Watching { .. });
        if is_watching {
            self.stage = Stage::Revealed;
        }
        is_watching
    }

    pub fn refresh(&mut self, host: &mut Host) {
        let board = self.moment().map(|moment| moment.board);
        self.appraisals.need(board.as_slice(), &mut host.analyst);
    }

    /// Returns whether the answer settled a try.
    pub fn take(&mut self, ticket: Ticket, answer: &Answer, host: &mut Host) -> bool {
        let is_awaited = self.appraisals.take(ticket, answer) && matches!(self.stage, Stage::Judging(_));
        self.judge(host);
        is_awaited
    }
}
