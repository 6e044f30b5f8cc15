//! What the engine answers.

use crate::rules::Direction;

/// The engine's advice on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hint {
    /// The best move, or `None` when the game is over.
    pub direction: Option<Direction>,
    /// The value of each of [`Direction::ALL`], or `None` where it is blocked. [`Engine::units`](crate::Engine::units)
    /// says what they count. Later releases may give other numbers.
    pub values: [Option<u32>; 4],
}

impl Hint {
    /// The value of one move, or `None` if it is blocked.
    pub fn value(&self, direction: Direction) -> Option<u32> {
        self.values[direction as usize]
    }

    /// Picks the first of the best moves.
    pub(crate) fn from_values(values: [Option<u32>; 4]) -> Hint {
        let legal = Direction::ALL.into_iter().rev().filter(|&direction| values[direction as usize].is_some());
        Hint { direction: legal.max_by_key(|&direction| values[direction as usize]), values }
    }

    /// `{"direction": ..., "values": {"up": ..., ...}}`, as the command and the page give it.
    pub fn to_json(&self) -> String {
        format!("{{{}}}", self.json_members())
    }

    fn json_members(&self) -> String {
        let direction = self.direction.map_or("null".into(), |direction| format!("\"{}\"", direction.name()));
        let values = by_direction(self.values.map(|value| value.map(|value| value.to_string())));
        format!(r#""direction":{direction},"values":{values}"#)
    }
}

/// What the values of a board's moves count. In both, a lost game is worth 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Units {
    /// An estimate of the points still to come, the move's own included.
    Points,
    /// Numbers that compare the moves of this one board, and mean nothing beyond it.
    Ranking,
}

/// A [`Hint`], and the exact chances where the board is a solved endgame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Analysis {
    /// The best move, which is the first with the highest value, or `None` when the game is over.
    pub direction: Option<Direction>,
    /// The value of each of [`Direction::ALL`], all searched alike, or `None` where it is blocked.
    /// [`Engine::units`](crate::Engine::units) says what they count. Later releases may give other numbers.
    pub values: [Option<u32>; 4],
    /// `None` unless the board is an endgame with a target of 256 or less.
    pub exact: Option<Exact>,
    /// The chances that the advice rests on, where it rests on chances. No move has a higher one than the best move.
    pub outlook: Option<Outlook>,
}

impl Analysis {
    /// What [`Engine::hint`](crate::Engine::hint) gives for the same board and level.
    pub fn hint(&self) -> Hint {
        Hint { direction: self.direction, values: self.values }
    }

    /// The value of one move, or `None` if it is blocked.
    pub fn value(&self, direction: Direction) -> Option<u32> {
        self.values[direction as usize]
    }

    /// The exact chances, where the advice rests on them.
    pub(crate) fn followed(&self) -> Option<Exact> {
        self.exact.filter(|_| self.outlook.is_some_and(|outlook| outlook.is_exact))
    }

    /// `{"direction": ..., "values": {"up": ..., ...}, "exact": null or {"target": ..., "chances": {"up": ..., ...}}}`,
    /// as the command and the page give it.
    pub fn to_json(&self) -> String {
        let exact = self.exact.map_or("null".into(), |Exact { target, chances }| {
            format!(r#"{{"target":{target},"chances":{}}}"#, by_direction(chances.map(|chance| chance.map(decimal))))
        });
        format!(r#"{{{},"exact":{exact}}}"#, Hint { direction: self.direction, values: self.values }.json_members())
    }
}

/// A solved endgame. A 4x4 board is an endgame when its eight largest tiles all differ, are 64 or more and are larger
/// than the rest, and some move keeps those eight still.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Exact {
    /// The tile to make, anywhere: one more of the smallest of the eight.
    pub target: u64,
    /// For each of [`Direction::ALL`], the chance from 0 to 1 of making the target with perfect play that never shifts
    /// one of the eight, to six decimals. `None` where the move is blocked or shifts one. Free play can do better.
    pub chances: [Option<f64>; 4],
}

/// The chance of making the next large tile, after each move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Outlook {
    /// The board has one such tile, and the chances are of making another.
    pub target: u64,
    /// Whether these are the chances of [`Exact`], and not a network's estimates.
    pub is_exact: bool,
    /// From 0 to 1, for each of [`Direction::ALL`]. `None` where the move is blocked or, if they are exact, shifts a
    /// large tile.
    pub chances: [Option<f64>; 4],
}

fn by_direction(texts: [Option<String>; 4]) -> String {
    let [up, down, left, right] = texts.map(|text| text.unwrap_or_else(|| "null".into()));
    format!(r#"{{"up":{up},"down":{down},"left":{left},"right":{right}}}"#)
}

/// Through whole millionths, which keeps the formatting of floats out of the page.
fn decimal(chance: f64) -> String {
    let millionths = (chance * 1e6 + 0.5) as u32;
    format!("{}.{:06}", millionths / 1_000_000, millionths % 1_000_000)
}
