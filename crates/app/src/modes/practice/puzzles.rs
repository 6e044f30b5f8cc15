//! A set of puzzles. Only the first try at each decides when it comes back.

use super::progress::{self, Card};
use super::{Message, home_button};
use crate::analyst::Appraisals;
use crate::base::motion::Motion;
use crate::host::Host;
use crate::part::Layout;
use crate::ui::coaching::{title_bar, verdict};
use crate::ui::html::{button, el};
use crate::ui::parts::pad;
use crate::ui::words::{Text, Words};
use pocket2048::internal::Symmetry;
use pocket2048::{Board, Direction, Game, Position, Seed};

const PUZZLES_A_SET: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unanswered,
    /// A wrong move has been tried, or is on the board.
    Missed,
    Solved,
    Revealed,
}

pub struct PuzzleSet {
    cards: Vec<Card>,
    place: usize,
    state: State,
    solved_at_once: usize,
    /// The puzzle's board, and the try that is on it.
    pub game: Game,
    pub motion: Motion,
}

/// A puzzle that comes back is turned or mirrored, so that its answer has to be found again.
fn symmetry(card: &Card) -> Symmetry {
    let size = card.board.size();
    let others = if size.rows() == size.cols() { 7 } else { 3 };
    Symmetry::nth(size, card.times_shown.checked_sub(1).map_or(0, |again| 1 + (again % others) as usize))
}

fn game_of(card: &Card) -> Option<Game> {
    Game::from_position(Position { board: symmetry(card).board(&card.board), score: 0 }, Seed(0)).ok()
}

impl PuzzleSet {
    pub fn start(host: &Host) -> Option<Box<PuzzleSet>> {
        let mut cards = progress::due_cards(&host.session.store, host.now);
        cards.truncate(PUZZLES_A_SET);
        let game = game_of(cards.first()?)?;
        Some(Box::new(PuzzleSet {
            cards,
            place: 0,
            state: State::Unanswered,
            solved_at_once: 0,
            game,
            motion: Motion::Appear,
        }))
    }

    fn card(&self) -> &Card {
        &self.cards[self.place]
    }

    pub fn board(&self) -> Board {
        self.game.start().board
    }

    fn answers(&self) -> impl Iterator<Item = Direction> {
        self.card().answers().map(|answer| symmetry(self.card()).direction(answer))
    }

    pub fn is_answered(&self) -> bool {
        matches!(self.state, State::Solved | State::Revealed)
    }

    /// Returns whether the move is legal.
    pub fn answer(&mut self, direction: Direction, host: &mut Host) -> bool {
        if self.is_answered() {
            return true;
        }
        let is_legal = self.show(direction, host);
        if is_legal {
            let is_right = self.answers().any(|answer| answer == direction);
            self.settle(if is_right { State::Solved } else { State::Missed }, host);
        }
        is_legal
    }

    pub fn reveal(&mut self, host: &mut Host) {
        let answer = self.answers().next();
        answer.map(|answer| self.show(answer, host));
        self.settle(State::Revealed, host);
    }

    fn settle(&mut self, state: State, host: &mut Host) {
        if std::mem::replace(&mut self.state, state) == State::Unanswered {
            self.solved_at_once += usize::from(state == State::Solved);
            self.card().tried(state == State::Solved, host.now, &mut host.session.store);
        }
    }

    /// Plays a move from the puzzle's board.
    fn show(&mut self, direction: Direction, host: &mut Host) -> bool {
        let Some(turn) = host.random.turn(&self.board(), direction) else { return false };
        self.game.seek(0);
        self.motion = Motion::Forward(self.board(), turn);
        self.game.push(turn).is_ok()
    }

    pub fn take_back(&mut self) {
        if let Some(&turn) = self.game.turns().last() {
            self.game.undo();
            self.motion = Motion::Backward(self.board(), turn);
        }
    }

    /// Returns whether there is another.
    pub fn next(&mut self) -> bool {
        let Some(game) = self.cards.get(self.place + 1).and_then(game_of) else { return false };
        (self.place, self.state, self.game, self.motion) = (self.place + 1, State::Unanswered, game, Motion::Appear);
        true
    }

    pub fn score(&self, words: &Words) -> String {
        words.fill(Text::SetScore, &[&words.count(self.solved_at_once), &words.count(self.cards.len())])
    }

    /// A headline, and what there is to say below it.
    fn feedback(&self, appraisals: &Appraisals, words: &Words) -> (String, String) {
        let judged = |direction: Direction| appraisals.get(&self.board())?.moves[direction as usize];
        let Some(tried) = self.game.turns().last().map(|turn| turn.direction) else {
            return (words.get(Text::FindBest).into(), words.get(Text::FromYourGame).into());
        };
        let (headline, faulty) = match self.state {
            State::Solved => (Text::PuzzleSolved, symmetry(self.card()).direction(self.card().played)),
            State::Revealed => (Text::PuzzleAnswer, symmetry(self.card()).direction(self.card().played)),
            State::Unanswered | State::Missed => {
                let fault = judged(tried).and_then(|judged| judged.reason).map(|reason| words.fault(reason, tried));
                return (words.fill(Text::TryIsWrong, &[words.direction(tried)]), fault.unwrap_or_default());
            }
        };
        let why = judged(faulty).map(|judged| words.comparison(&judged)).unwrap_or_default();
        let in_game = words.fill(Text::InYourGame, &[words.direction(faulty)]);
        (words.fill(headline, &[words.direction(tried)]), words.sentences(&[&in_game, &why]))
    }

    pub fn speech(&self, appraisals: &Appraisals, words: &Words) -> String {
        let (headline, detail) = self.feedback(appraisals, words);
        let board = if self.game.moves() == 0 { words.whole_board(&self.board()) } else { String::new() };
        words.sentences(&[&headline, &detail, &board])
    }

    pub fn layout(&self, appraisals: &Appraisals, words: &Words) -> Layout<Message> {
        let (headline, detail) = self.feedback(appraisals, words);
        let text = el("div", "scrolls coach")
            .id("puzzle")
            .attr("tabindex", "0")
            .child(verdict(&headline, None, words))
            .child(el("p", "").id("reason").text(&detail));
        let reveal = button("reveal", Message::Reveal).text(words.get(Text::ShowAnswer));
        let controls = if self.is_answered() {
            let label = if self.place + 1 < self.cards.len() { Text::NextPuzzle } else { Text::FinishSet };
            button("next-puzzle", Message::NextPuzzle).class("primary").text(words.get(label))
        } else if self.game.moves() > 0 {
            let retry = button("try-again", Message::Retry).class("primary").text(words.get(Text::TryAnother));
            el("div", "row even").child(reveal).child(retry)
        } else {
            el("div", "").id("controls").child(pad(words)).child(reveal)
        };
        let title = words.fill(Text::PuzzleOf, &[&words.count(self.place + 1), &words.count(self.cards.len())]);
        let top = vec![title_bar(home_button(words), &title, words.get(Text::Practice), words)];
        Layout { name: "practice", top, overlay: None, lead: Vec::new(), rest: vec![text, controls] }
    }
}
