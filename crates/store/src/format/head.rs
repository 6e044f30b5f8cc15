//! All that is stored about a game except its turns. The archive and the statistics read nothing else.

use super::keys::GameId;
use super::seal::{self, Unreadable};
use super::tally::{Split, Tally};
use pocket2048::{Board, Position, Rules, Seed, Size};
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
    /// Dealt with other odds or start tiles. It follows from the game's rules.
    OtherRules,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks(pub(crate) u16);

impl Marks {
    pub fn with(self, mark: Mark) -> Marks {
        Marks(self.0 | 1 << mark as u8)
    }

    pub fn has(self, mark: Mark) -> bool {
        self.with(mark) == self
    }

    pub fn without(self, mark: Mark) -> Marks {
        Marks(self.0 & !(1 << mark as u8))
    }

    pub(crate) fn under(self, rules: Rules) -> Marks {
        if rules.deals_standard_tiles() { self.without(Mark::OtherRules) } else { self.with(Mark::OtherRules) }
    }

    pub(crate) fn union(self, other: Marks) -> Marks {
        Marks(self.0 | other.0)
    }

    pub fn is_clean(self) -> bool {
        self.0 == 0
    }

    /// Whether the game was played by hand from a normal start.
    pub fn counts_for_best(self) -> bool {
        self.without(Mark::Undo).without(Mark::Hints).is_clean()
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

impl Version {
    pub fn encode(self) -> String {
        seal::seal_numbers(&[self.writer, self.revision])
    }

    pub fn decode(value: &str) -> Option<Version> {
        let [writer, revision] = seal::numbers(value)?[..] else { return None };
        Some(Version { writer, revision })
    }
}

impl Notes {
    /// Whether the game is anything but one that the player began with New Game.
    pub fn is_visit(&self) -> bool {
        let origins = [Mark::Autoplay, Mark::ChosenSeed, Mark::SetUp, Mark::Import, Mark::Branch];
        !self.seed_label.is_empty() || origins.into_iter().any(|mark| self.marks.has(mark))
    }

    pub(crate) fn is_blank(&self, turns: usize) -> bool {
        turns == 0 && !self.marks.has(Mark::SetUp) && !self.marks.has(Mark::Import)
    }

    /// A copy of another game that nothing has been done to.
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
    pub rules: Rules,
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
        self.notes.is_blank(self.turns)
    }

    /// Nothing is lost with it, so it is not kept once it has left its slot.
    pub(crate) fn is_disposable(&self) -> bool {
        self.is_blank() || self.notes.is_bare_copy()
    }

    /// Equal for games with the same start, seed and origin. Only such games can be one game under two ids.
    pub(crate) fn start_hash(&self) -> u64 {
        let origin = self.notes.marks.with(Mark::Undo).with(Mark::Hints);
        digest(self.start, [self.seed.0, origin.0.into()])
    }

    /// Changes with the moves up to the cursor, so that a figure about them can tell when it is out of date.
    pub(crate) fn fingerprint(&self) -> u64 {
        digest(self.position, [self.seed.0, self.moves as u64, self.tally.millis, self.tally.fours])
    }

    pub(crate) fn encode(&self) -> String {
        let Head { seed, rules, start, turns, moves, position, notes, tally, .. } = self;
        // Earlier releases know no other rules. To them such a game has a chosen seed, so they do not count it either.
        let marks = match notes.marks.has(Mark::OtherRules) {
            true => notes.marks.without(Mark::OtherRules).with(Mark::ChosenSeed),
            false => notes.marks,
        };
        let numbers = [
            seed.0,
            start.score,
            *turns as u64,
            *moves as u64,
            position.score,
            marks.0.into(),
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
        // They pass over two last numbers, which are too few for a split.
        let other_rules = (*rules != Rules::STANDARD).then(|| [rules.code(), notes.marks.0.into()]);
        for number in numbers.into_iter().chain(splits).chain(other_rules.into_iter().flatten()) {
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
        let (&[seed, start_score, turns, moves, score, marks, announced], rest) = numbers.split_first_chunk()?;
        let (&[updated, writer, revision, millis, timed_moves, fours], rest) = rest.split_first_chunk()?;
        let (splits, other_rules) = rest.as_chunks();
        let splits = splits.iter().map(|&[tile, moves, millis]| Split { tile, moves: moves as usize, millis });
        let &[rules, marks] = other_rules.first_chunk().unwrap_or(&[0, marks]);
        let (rules, marks) = (Rules::from_code(rules)?, Marks(marks.try_into().ok()?));
        Some(Head {
            id,
            seed: Seed(seed),
            rules,
            start: Position { board: start_board, score: start_score },
            turns: turns.try_into().ok()?,
            moves: moves.try_into().ok()?,
            position: Position { board, score },
            notes: Notes { marks, win_announced: announced != 0, seed_label, updated, writer, revision },
            tally: Tally { millis, timed_moves, fours, splits: splits.collect() },
        })
    }
}
