//! All that is stored about a game except its turns. The archive and the statistics read nothing else.

use super::keys::GameId;
use super::seal::{self, Unreadable};
use super::tally::{Split, Tally};
use pocket2048::{Board, Position, Seed, Size};
use std::fmt::Write;

/// A kind of help that a game had. Undo never takes a mark back. The order is stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Undo,
    Hints,
    Autoplay,
    Console,
    ChosenSeed,
    SetUp,
    Import,
    /// Played on from a position of another game.
    Branch,
    /// Dealt with other odds or start tiles.
    OtherRules,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks(u16);

impl Marks {
    pub fn with(self, mark: Mark) -> Marks {
        Marks(self.0 | 1 << mark as u8)
    }

    pub fn has(self, mark: Mark) -> bool {
        self.with(mark) == self
    }

    pub(crate) fn union(self, other: Marks) -> Marks {
        Marks(self.0 | other.0)
    }

    pub fn is_clean(self) -> bool {
        self.0 == 0
    }

    /// Whether the game was played by hand from a normal start.
    pub fn counts_for_best(self) -> bool {
        self.with(Mark::Undo).with(Mark::Hints) == Marks(0).with(Mark::Undo).with(Mark::Hints)
    }
}

/// What is known about a game and does not follow from its moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    pub marks: Marks,
    pub win_announced: bool,
    /// The seed as the player typed it.
    pub seed_label: String,
    /// Milliseconds since 1970 at the last change.
    pub updated: u64,
    /// A random number that a tab draws when it takes the game up, and signs its changes with.
    pub writer: u64,
    /// The number of changes so far.
    pub revision: u64,
}

/// Names one state of a game, since no writer uses a revision twice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Version {
    pub writer: u64,
    pub revision: u64,
}

impl Notes {
    /// Whether the game is anything but one that the player began with New Game.
    pub fn is_visit(&self) -> bool {
        let origins = [Mark::Autoplay, Mark::ChosenSeed, Mark::SetUp, Mark::Import, Mark::Branch];
        !self.seed_label.is_empty() || origins.into_iter().any(|mark| self.marks.has(mark))
    }

    /// A copy of another game that nothing has been done to. It goes when it is replaced.
    pub(crate) fn is_bare_copy(&self) -> bool {
        self.revision == 0 && (self.marks.has(Mark::Autoplay) || self.marks.has(Mark::Branch))
    }

    pub(crate) fn version(&self) -> Version {
        Version { writer: self.writer, revision: self.revision }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Head {
    pub id: GameId,
    pub seed: Seed,
    pub start: Position,
    /// The stored turns, those that redo would bring back included.
    pub turns: usize,
    pub moves: usize,
    pub position: Position,
    pub notes: Notes,
    pub tally: Tally,
}

fn digest(position: Position, numbers: impl IntoIterator<Item = u64>) -> u64 {
    let board = Seed::from_text(&position.board.code()).draw(position.board.size().rows() as u64);
    numbers.into_iter().chain([position.score]).fold(board, |digest, number| Seed(digest).draw(number))
}

impl Head {
    pub fn size(&self) -> Size {
        self.start.board.size()
    }

    /// A new game that nobody has touched is not worth a place in the archive.
    pub fn is_blank(&self) -> bool {
        self.turns == 0 && !self.notes.marks.has(Mark::SetUp) && !self.notes.marks.has(Mark::Import)
    }

    /// Equal for games with the same start, seed and origin. Only such games can be one game under two ids.
    pub(crate) fn kin(&self) -> u64 {
        let origin = self.notes.marks.with(Mark::Undo).with(Mark::Hints);
        digest(self.start, [self.seed.0, origin.0.into()])
    }

    /// Changes with the moves up to the cursor, so that a figure about them can tell when it is out of date.
    pub(crate) fn fingerprint(&self) -> u64 {
        digest(self.position, [self.seed.0, self.moves as u64, self.tally.millis, self.tally.fours])
    }

    pub(crate) fn encode(&self) -> String {
        let Head { seed, start, turns, moves, position, notes, tally, .. } = self;
        let numbers = [
            seed.0,
            start.score,
            *turns as u64,
            *moves as u64,
            position.score,
            notes.marks.0.into(),
            notes.win_announced.into(),
            notes.updated,
            notes.writer,
            notes.revision,
            tally.millis,
            tally.timed_moves,
            tally.fours,
        ];
        let splits = tally.splits.iter().flat_map(|split| [split.tile, split.moves as u64, split.millis]);
        let label = seal::escape(&notes.seed_label, b"-");
        let mut body = format!("{},{},{},{label}", self.size(), start.board.code(), position.board.code());
        for number in numbers.into_iter().chain(splits) {
            let _ = write!(body, ",{number}");
        }
        seal::seal(&body)
    }

    pub(crate) fn decode(id: GameId, value: &str) -> Result<Head, Unreadable> {
        Head::parse(id, seal::open(value)?).ok_or(Unreadable::Damaged)
    }

    fn parse(id: GameId, body: &str) -> Option<Head> {
        let mut fields = body.split(',');
        let size = fields.next()?.parse().ok()?;
        let mut board = || Board::from_code(size, fields.next()?).ok();
        let (start_board, board) = (board()?, board()?);
        let seed_label = seal::unescape(fields.next()?)?;
        let numbers: Vec<u64> = fields.map(|field| field.parse().ok()).collect::<Option<_>>()?;
        let (
            &[
                seed,
                start_score,
                turns,
                moves,
                score,
                marks,
                announced,
                updated,
                writer,
                revision,
                millis,
                timed_moves,
                fours,
            ],
            splits,
        ) = numbers.split_first_chunk()?;
        let splits =
            splits.as_chunks().0.iter().map(|&[tile, moves, millis]| Split { tile, moves: moves as usize, millis });
        Some(Head {
            id,
            seed: Seed(seed),
            start: Position { board: start_board, score: start_score },
            turns: turns.try_into().ok()?,
            moves: moves.try_into().ok()?,
            position: Position { board, score },
            notes: Notes {
                marks: Marks(marks.try_into().ok()?),
                win_announced: announced != 0,
                seed_label,
                updated,
                writer,
                revision,
            },
            tally: Tally { millis, timed_moves, fours, splits: splits.collect() },
        })
    }
}
