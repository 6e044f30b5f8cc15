//! What the engine answers.

use crate::rules::Direction;
use serde::Serialize;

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
        to_json(&self.json())
    }

    fn json(&self) -> HintJson {
        HintJson { direction: self.direction.map(Direction::name), values: self.values.into() }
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

    /// What [`Hint::to_json`] gives, and `"exact": {"target": ..., "chances": {"up": ..., ...}}` and `"outlook":
    /// {"target": ..., "exact": ..., "chances": ...}`, each of which may be `null`. The command and the page give it.
    pub fn to_json(&self) -> String {
        let HintJson { direction, values } = self.hint().json();
        let exact =
            self.exact.map(|Exact { target, chances }| ChancesJson { target, exact: None, chances: chances.into() });
        let outlook = self.outlook.map(|Outlook { target, is_exact, chances }| ChancesJson {
            target,
            exact: Some(is_exact),
            chances: chances.into(),
        });
        to_json(&AnalysisJson { direction, values, exact, outlook })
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

#[derive(Serialize)]
struct ByDirection<T> {
    up: T,
    down: T,
    left: T,
    right: T,
}

impl<T> From<[T; 4]> for ByDirection<T> {
    fn from([up, down, left, right]: [T; 4]) -> ByDirection<T> {
        ByDirection { up, down, left, right }
    }
}

#[derive(Serialize)]
struct HintJson {
    direction: Option<&'static str>,
    values: ByDirection<Option<u32>>,
}

#[derive(Serialize)]
struct AnalysisJson {
    direction: Option<&'static str>,
    values: ByDirection<Option<u32>>,
    exact: Option<ChancesJson>,
    outlook: Option<ChancesJson>,
}

#[derive(Serialize)]
struct ChancesJson {
    target: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<bool>,
    chances: ByDirection<Option<f64>>,
}

fn to_json(value: &impl Serialize) -> String {
    // Only a map with keys that are not text can fail.
    serde_json::to_string(value).unwrap_or_default()
}
