//! A set of puzzles. Only the first try at each decides when it comes back.

use super::Message;
use super::exercise::{Act, Button, Exercise, LastMove, Page, SHOWN_MILLIS};
use super::progress::{self, Card};
use crate::analyst::Appraisals;
use crate::base::motion::Motion;
use crate::host::Host;
use crate::ui::board::Scene;
use crate::ui::guide::{Dots, arrow_sign};
use crate::ui::spotlight::{Spotlight, Tone};
use crate::ui::words::{Text, Words};
use pocket2048::internal::{Judged, Symmetry};
use pocket2048::{Board, Direction, Reason};

const PUZZLES_A_SET: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unanswered,
    /// A wrong move is on the board for a moment, or has been taken back.
    Missed(Direction),
    Solved(Direction),
    Revealed(Direction),
}

pub struct PuzzleSet {
    cards: Vec<Card>,
    place: usize,
    state: State,
    solved_at_once: usize,
    motion: Motion,
}

impl PuzzleSet {
    pub fn start(host: &Host) -> Option<PuzzleSet> {
        let mut cards = progress::due_cards(&host.session.store, host.now);
        cards.truncate(PUZZLES_A_SET);
        let set = PuzzleSet { cards, place: 0, state: State::Unanswered, solved_at_once: 0, motion: Motion::Appear };
        (!set.cards.is_empty()).then_some(set)
    }

    fn card(&self) -> &Card {
        &self.cards[self.place]
    }

    /// A puzzle that comes back is turned or mirrored, so that its answer has to be found again.
    fn symmetry(&self) -> Symmetry {
        let size = self.card().board.size();
        let others = if size.rows() == size.cols() { 7 } else { 3 };
        Symmetry::nth(size, self.card().times_shown.checked_sub(1).map_or(0, |again| 1 + (again % others) as usize))
    }

    fn board(&self) -> Board {
        self.symmetry().board(&self.card().board)
    }

    fn answers(&self) -> impl Iterator<Item = Direction> {
        self.card().answers().map(|answer| self.symmetry().direction(answer))
    }

    /// Plays a move from the puzzle's board. Returns whether it is legal.
    fn play(&mut self, direction: Direction, state: State, host: &mut Host) -> bool {
        let Some(turn) = host.random.turn(&self.board(), direction) else { return false };
        self.motion = Motion::Forward(self.board(), turn);
        if std::mem::replace(&mut self.state, state) == State::Unanswered {
            let is_right = matches!(state, State::Solved(_));
            self.solved_at_once += usize::from(is_right);
            self.card().tried(is_right, host.now, &mut host.session.store);
        }
        host.step_after(SHOWN_MILLIS);
        true
    }

    /// The move that the words are against: the last try, or once it is answered the mistake in the game.
    fn faulty_move(&self) -> Option<Direction> {
        match self.state {
            State::Unanswered => None,
            State::Missed(tried) => Some(tried),
            State::Solved(_) | State::Revealed(_) => Some(self.symmetry().direction(self.card().played)),
        }
    }

    fn judged(&self, appraisals: &Appraisals) -> Option<Judged> {
        appraisals.get(&self.board())?.moves[self.faulty_move()? as usize]
    }

    /// The reason that bears on the board as it stands. It says nothing of a second right answer.
    fn reason_on_board(&self, appraisals: &Appraisals) -> Option<Reason> {
        let Judged { verdict, reason } = self.judged(appraisals)?;
        match self.state {
            State::Solved(answer) | State::Revealed(answer) if answer != verdict.best => None,
            _ => reason,
        }
    }

    fn message(&self, appraisals: &Appraisals, words: &Words) -> (String, String) {
        let Some(faulty) = self.faulty_move() else {
            return (words.get(Text::PuzzleAsk).into(), words.get(Text::PuzzleFrom).into());
        };
        let reason = self.judged(appraisals).and_then(|judged| judged.reason);
        let fault = reason.map(|reason| words.fault(reason, faulty)).unwrap_or_default();
        let (State::Solved(answer) | State::Revealed(answer)) = self.state else {
            let sentence = words.sentences(&[&fault, words.get(Text::SlipTryAnother)]);
            return (words.with_arrow(Text::TryIsWrong, faulty), sentence);
        };
        let merit = match self.reason_on_board(appraisals) {
            Some(reason) => words.merit(reason, answer, &self.board()),
            None => arrow_sign(answer).into(),
        };
        let headline = words
            .fill(if self.state == State::Solved(answer) { Text::TryIsBest } else { Text::PuzzleAnswer }, &[&merit]);
        (headline, words.fill(Text::PuzzlePlayed, &[if fault.is_empty() { arrow_sign(faulty) } else { &fault }]))
    }
}

impl Exercise for PuzzleSet {
    fn scene(&self, appraisals: &Appraisals) -> Scene {
        let played = match self.motion {
            Motion::Forward(before, turn) => {
                before.slide(turn.direction).and_then(|slide| slide.board.with_spawn(turn.spawn))
            }
            _ => None,
        };
        let board = played.unwrap_or(self.board());
        let tone = if matches!(self.state, State::Missed(_)) { Tone::Bad } else { Tone::Good };
        let spotlight = self.reason_on_board(appraisals).map(|reason| Spotlight::on(reason.cells(&board), tone));
        let arrow = match self.state {
            State::Solved(answer) | State::Revealed(answer) => Some(answer),
            State::Unanswered | State::Missed(_) => None,
        };
        Scene { arrow, spotlight: spotlight.unwrap_or_default(), ..Scene::of(board, self.motion) }
    }

    fn page(&self, appraisals: &Appraisals, host: &Host) -> Page {
        let (words, count) = (&host.words, self.cards.len());
        let (headline, sentence) = self.message(appraisals, words);
        let wants_move = matches!(self.state, State::Unanswered | State::Missed(_));
        let mut note = String::new();
        let main = if wants_move {
            Button::new("reveal", Text::ShowAnswer, Message::Act(Act::Show), host)
        } else if self.place + 1 < count {
            Button::new("next-puzzle", Text::PuzzleNext, Message::Act(Act::Next), host)
        } else {
            note = words.fill(Text::PuzzleScore, &[&words.count(self.solved_at_once), &words.count(count)]);
            Button::new("next-puzzle", Text::PracticeDone, Message::Back, host)
        };
        let (title, dots) =
            (words.get(Text::PuzzleTitle).into(), (count > 1).then_some(Dots { place: self.place, count }));
        let last_move = if wants_move { LastMove::TakenBack } else { LastMove::Notable };
        Page { title, dots, headline, sentence, note, last_move, wants_move, main: Some(main), ..Page::default() }
    }

    fn steer(&mut self, direction: Direction, host: &mut Host) -> bool {
        let is_right = self.answers().any(|answer| answer == direction);
        self.play(direction, if is_right { State::Solved(direction) } else { State::Missed(direction) }, host)
    }

    fn act(&mut self, act: Act, host: &mut Host) {
        let answer = self.answers().next();
        match (act, answer) {
            (Act::Show, Some(answer)) => _ = self.play(answer, State::Revealed(answer), host),
            (Act::Next, _) => {
                (self.place, self.state, self.motion) = (self.place + 1, State::Unanswered, Motion::Appear)
            }
            _ => {}
        }
    }

    fn tick(&mut self, _: &mut Host) -> bool {
        // The right move goes back too, since the words compare two moves on the puzzle's board.
        if let Motion::Forward(before, turn) = self.motion {
            self.motion = Motion::Backward(before, turn);
        }
        false
    }

    fn boards_to_appraise(&mut self, _: &Appraisals) -> Vec<Board> {
        vec![self.board()]
    }
}
