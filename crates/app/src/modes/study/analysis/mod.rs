//! The analysis board: any board of a game, or one that was set up, with the coach's word on each move and variations.

mod card;
mod line;
mod tools;
mod view;

use super::coach::{Coach, FinishedReview, Permission};
use super::game_at;
use crate::analyst::{Answer, Appraisals, Ticket};
use crate::base::keys::KeyPress;
use crate::host::Host;
use crate::transfer;
use line::Line;
use pocket2048::{Board, Cell, Direction, Format, Game};

/// Moves a second.
const SPEEDS: [u32; 4] = [1, 4, 16, 100];
/// A replay draws no more often than this, and takes several moves at once to keep its speed.
const MOST_STEPS_A_SECOND: u32 = 20;
const MISTAKES_A_PAGE: usize = 30;

pub struct Analysis {
    line: Line,
    appraisals: Appraisals,
    activity: Activity,
    /// A place in [`SPEEDS`].
    speed: usize,
    shows_points: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Activity {
    Looking,
    Replaying,
    /// The tools are out, with this many flagged moves listed.
    Choosing {
        listed: usize,
    },
}

pub enum Message {
    Seek(usize),
    StepBack,
    StepOn,
    ToggleReplay,
    NextSpeed,
    LeaveVariation,
    /// Puts the variation's new tile there, or changes it if it is there.
    PlaceTile(Cell),
    ToggleTools,
    TogglePoints,
    CopyPosition,
    List(usize),
}

impl From<Message> for super::Message {
    fn from(message: Message) -> super::Message {
        super::Message::Analysis(message)
    }
}

impl Analysis {
    /// At the board after this many moves.
    pub fn of_game(coach: &Coach, moves: usize) -> Analysis {
        let mut game = coach.save().game.clone();
        game.seek(moves);
        Analysis { appraisals: Appraisals::with_odds(coach.odds()), ..Analysis::of_board(game) }
    }

    /// `start` has no move.
    pub fn of_board(start: Game) -> Analysis {
        let (line, appraisals) = (Line::new(start), Appraisals::default());
        Analysis { line, appraisals, activity: Activity::Looking, speed: 1, shows_points: false }
    }

    pub fn is_of_game(&self) -> bool {
        self.line.length() > 0
    }

    pub fn is_at_end(&self) -> bool {
        self.line.is_at_end()
    }

    pub fn to_here(&self) -> Game {
        self.line.to_here()
    }

    pub fn entered_board(&self) -> Option<Board> {
        (!self.is_of_game()).then(|| *self.line.game_board())
    }

    fn permission(&self, coach: Option<&Coach>, host: &Host) -> Permission {
        match coach.filter(|_| self.is_of_game()) {
            Some(coach) => coach.permission(host),
            None => Permission::for_board(self.line.game_board(), host),
        }
    }

    /// The review, once it is done, unless this is a board that was set up on top of it.
    fn finished<'a>(&self, coach: Option<&'a Coach>) -> Option<&'a FinishedReview> {
        coach.filter(|_| self.is_of_game())?.finished()
    }

    /// The flagged moves before and after the board on screen.
    fn nearest_mistakes(&self, coach: Option<&Coach>) -> [Option<usize>; 2] {
        let flagged = self.finished(coach).map_or(&[][..], |finished| &finished.flagged).iter().copied();
        let here = self.line.place();
        [flagged.clone().rfind(|&index| index < here), flagged.clone().find(|&index| index > here)]
    }

    pub fn update(&mut self, message: Message, host: &mut Host) {
        let was = std::mem::replace(&mut self.activity, Activity::Looking);
        host.notices.drop_old();
        match message {
            Message::Seek(moves) => self.line.seek(moves),
            Message::StepBack => self.line.step_back(),
            Message::StepOn => self.line.seek(self.line.place() + 1),
            Message::ToggleReplay if was != Activity::Replaying && self.is_of_game() => {
                self.line.seek(if self.line.place() == self.line.length() { 0 } else { self.line.place() });
                self.activity = Activity::Replaying;
                host.step_after(300);
            }
            Message::NextSpeed => (self.speed, self.activity) = ((self.speed + 1) % SPEEDS.len(), was),
            Message::LeaveVariation => self.line.seek(self.line.place()),
            Message::PlaceTile(cell) => self.line.place_new_tile(cell),
            Message::ToggleTools if !matches!(was, Activity::Choosing { .. }) => {
                self.activity = Activity::Choosing { listed: 0 }
            }
            Message::ToggleReplay | Message::ToggleTools => {}
            Message::TogglePoints => self.shows_points = !self.shows_points,
            Message::CopyPosition => {
                let code = game_at(*self.line.board()).and_then(|game| game.export(Format::Board).ok());
                transfer::send_text(code.unwrap_or_default(), host);
            }
            Message::List(listed) => self.activity = Activity::Choosing { listed },
        }
    }

    /// Returns false for a blocked move.
    pub fn steer(&mut self, direction: Direction, host: &mut Host) -> bool {
        self.activity = Activity::Looking;
        if self.line.follows_game(direction) {
            self.line.seek(self.line.place() + 1);
            return true;
        }
        self.line.vary(direction, &mut host.random)
    }

    pub fn key(&self, press: &KeyPress, coach: Option<&Coach>) -> Option<Message> {
        let [earlier, later] = self.nearest_mistakes(coach);
        match (press.key.as_str(), press.code.as_str()) {
            ("Home", _) => Some(Message::Seek(0)),
            ("End", _) => Some(Message::Seek(self.line.length())),
            (" ", _) => Some(Message::ToggleReplay),
            ("Backspace" | "PageUp", _) | (_, "Comma") => Some(Message::StepBack),
            ("PageDown", _) | (_, "Period") => Some(Message::StepOn),
            ("ArrowLeft", _) if press.shift => Some(Message::StepBack),
            ("ArrowRight", _) if press.shift => Some(Message::StepOn),
            (_, "BracketLeft") => earlier.map(Message::Seek),
            (_, "BracketRight") => later.map(Message::Seek),
            _ => None,
        }
    }

    /// Returns whether the replay has ended.
    pub fn step(&mut self, host: &mut Host) -> bool {
        if self.activity != Activity::Replaying {
            return false;
        }
        let steps = SPEEDS[self.speed].min(MOST_STEPS_A_SECOND);
        self.line.seek(self.line.place() + (SPEEDS[self.speed] / steps) as usize);
        if self.line.is_at_end() {
            return self.interrupt();
        }
        host.step_after(1000 / steps);
        false
    }

    /// Returns whether a replay was running or the tools were out.
    pub fn interrupt(&mut self) -> bool {
        std::mem::replace(&mut self.activity, Activity::Looking) != Activity::Looking
    }

    /// Back puts the tools away, and then leaves a variation.
    pub fn depth(&self) -> u32 {
        u32::from(matches!(self.activity, Activity::Choosing { .. })) + u32::from(self.line.is_varied())
    }

    pub fn back(&mut self) {
        if !self.interrupt() {
            self.line.seek(self.line.place());
        }
    }

    pub fn refresh(&mut self, coach: Option<&Coach>, host: &mut Host) {
        let is_wanted = self.activity != Activity::Replaying && self.permission(coach, host) == Permission::Given;
        self.appraisals.need(is_wanted.then(|| *self.line.board()).as_slice(), &mut host.analyst);
    }

    /// Returns whether the answer was one that it was waiting for.
    pub fn take(&mut self, ticket: Ticket, answer: &Answer) -> bool {
        self.appraisals.take(ticket, answer)
    }
}
