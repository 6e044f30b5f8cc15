//! The last board that the player entered. It is in local storage, which a reload finds at once, as
//! `1,STAGE,ROWSxCOLS,CODE`: the version, what the player was doing with it, its size and its board code.

use super::effect::Effect;
use super::route::Subject;
use pocket2048::Board;
use pocket2048_store::Entries;

const KEY: &str = "entered-board";
const VERSION: &str = "1";

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Editing,
    Analysing,
    /// The player has gone on to something else.
    Left,
}

impl Stage {
    const ALL: [Stage; 3] = [Stage::Editing, Stage::Analysing, Stage::Left];

    fn name(self) -> &'static str {
        ["editing", "analysing", "left"][self as usize]
    }
}

pub struct Entered(Option<(Board, Stage)>);

fn decode(text: &str) -> Option<(Board, Stage)> {
    let [VERSION, stage, size, code] = text.split(',').collect::<Vec<_>>()[..] else { return None };
    let stage = Stage::ALL.into_iter().find(|known| known.name() == stage)?;
    Some((Board::from_code(size.parse().ok()?, code).ok()?, stage))
}

impl Entered {
    pub fn read(local: &Entries) -> Entered {
        Entered(local.get(KEY).and_then(|text| decode(text)))
    }

    pub fn board(&self) -> Option<Board> {
        self.0.map(|(board, _)| board)
    }

    /// What was on screen when the page was closed, if that was the board.
    pub fn to_reopen(&self) -> Option<Subject> {
        match self.0? {
            (_, Stage::Editing) => Some(Subject::SetUp),
            (board, Stage::Analysing) => Some(Subject::Position(board)),
            (_, Stage::Left) => None,
        }
    }

    /// Gives the write, unless nothing has changed.
    pub fn keep(&mut self, board: Board, stage: Stage) -> Option<Effect> {
        let is_news = self.0.replace((board, stage)) != Some((board, stage));
        is_news.then(|| Effect::SetLocal(KEY, format!("{VERSION},{},{},{}", stage.name(), board.size(), board.code())))
    }

    pub fn leave(&mut self) -> Option<Effect> {
        self.keep(self.board()?, Stage::Left)
    }
}
