//! What a lesson's step, a drill and a puzzle have in common: one screen, and one way of speaking.

use super::Message;
use crate::analyst::Appraisals;
use crate::base::motion::Motion;
use crate::host::Host;
use crate::part::Layout;
use crate::ui::board::Scene;
use crate::ui::guide::{Dots, GUIDE, bottom_row, direction_row, headline, middle, top_bar};
use crate::ui::html::{Html, button, el};
use crate::ui::icons::Icon;
use crate::ui::words::Text;
use pocket2048::{Board, Direction};

/// How long a move that is only shown stays on the board.
pub const SHOWN_MILLIS: u32 = 1100;
/// The time between moves that play by themselves.
pub const PACE_MILLIS: u32 = 800;

/// A page of practice with a board on it.
pub trait Exercise {
    fn scene(&self, appraisals: &Appraisals) -> Scene;

    fn page(&self, appraisals: &Appraisals, host: &Host) -> Page;

    /// Returns whether the move is legal.
    fn steer(&mut self, direction: Direction, host: &mut Host) -> bool;

    fn act(&mut self, act: Act, host: &mut Host);

    /// The time that it asked for has passed. Returns whether there is something new to say.
    fn tick(&mut self, host: &mut Host) -> bool;

    /// What it needs the engine to look at.
    fn boards_to_appraise(&mut self, _: &Appraisals) -> Vec<Board> {
        Vec::new()
    }
}

/// What a button does within one exercise.
#[derive(Clone, Copy)]
pub enum Act {
    Restart,
    /// Plays the answer or the move that lost, or gives a hint.
    Show,
    Stop,
    Next,
}

pub struct Button {
    pub id: &'static str,
    pub label: String,
    pub message: Message,
}

impl Button {
    pub fn new(id: &'static str, label: Text, message: Message, host: &Host) -> Button {
        Button { id, label: host.words.get(label).into(), message }
    }

    fn view(self) -> Html<Message> {
        button(self.id, self.message).text(&self.label)
    }
}

/// How a screen reader is told of the move that is on the board.
#[derive(Clone, Copy, Default)]
pub enum LastMove {
    #[default]
    Notable,
    /// It left the words as they were, so they are not spoken again.
    Routine,
    /// It is only shown, so its new tile is not worth hearing of.
    TakenBack,
}

/// All that stands around the board.
#[derive(Default)]
pub struct Page {
    pub title: String,
    pub dots: Option<Dots>,
    /// Whether it has a Start over button, and whether that would change anything.
    pub can_restart: Option<bool>,
    pub headline: String,
    pub sentence: String,
    /// Lesser facts, in small print.
    pub note: String,
    pub last_move: LastMove,
    pub choices: Option<Html<Message>>,
    /// Whether it waits for a move. If not, the main button is the way on.
    pub wants_move: bool,
    pub lesser: Option<Button>,
    pub main: Option<Button>,
}

impl Page {
    pub fn layout(self, back: Html<Message>, host: &Host) -> Layout<Message> {
        let words = &host.words;
        let restart = self.can_restart.map(|can_restart| {
            let restart = button("restart", Message::Act(Act::Restart)).enabled(can_restart);
            restart.icon(Icon::RESTART, words.get(Text::StartOver))
        });
        let note = (!self.note.is_empty()).then(|| el("p", "note").prose(&self.note, words).id("practice-note"));
        let text = middle(&self.title).child(headline(&self.headline, &self.sentence, words));
        let mut rest = vec![text.children(note).children(self.choices)];
        rest.extend((self.wants_move && host.settings.pad).then(|| direction_row(words)));
        if let Some(main) = self.main {
            let main = main.view().class(if self.wants_move { "" } else { "primary" });
            rest.push(bottom_row(self.lesser.map(Button::view), main));
        }
        let top = vec![top_bar(back, &self.title, self.dots, restart, words).class("exercise")];
        Layout { name: GUIDE, top, overlay: None, lead: Vec::new(), rest }
    }

    /// The words, and what the eye would take from the board: all of a new one, or else the last move.
    pub fn speech(&self, scene: &Scene, host: &Host) -> String {
        let words = &host.words;
        let said = words.sentences(&[&self.headline, &self.sentence, &self.note]);
        let marked = scene.spotlight.in_words(&scene.board, words);
        let Motion::Forward(before, turn) = &scene.motion else {
            return words.sentences(&[&said, &words.whole_board(&scene.board), &marked]);
        };
        let (played, result) =
            (words.fill(Text::SaidVerdict, &[words.direction(turn.direction)]), words.turn(before, turn));
        match self.last_move {
            LastMove::Notable => words.sentences(&[&said, &played, &result, &marked]),
            LastMove::Routine => words.sentences(&[&played, &result, &marked]),
            LastMove::TakenBack => words.sentences(&[&said, words.get(Text::SlipTakenBack)]),
        }
    }
}
