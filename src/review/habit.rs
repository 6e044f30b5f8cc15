//! The one habit most worth working on: the one that most of the game's cost went to.
//!
//! A flagged move's cost is charged to the most basic habit that it shows and the best move does not. Some of that is
//! coincidence, about as often as the best move is the one to show a habit, so those costs are credited back.

use super::choice::Choice;
use super::grade::INACCURACY;
use super::shape::{has_shape, is_cornered};
use super::{Grade, Odds, Reason, Verdict};
use crate::rules::{Board, Direction};
use crate::sort::sort_by;

/// From this accuracy on, play is sound.
pub(super) const SOUND: u8 = 85;
/// More than one move can run up, or a sound player of any style in a short game.
const LEAST_BALANCE: f64 = 0.16;
/// A habit is what recurs, so no one move is charged more than this.
const MOST_CHARGED: f64 = 0.15;

/// A kind of slip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(not(feature = "internal"), non_exhaustive)]
pub enum HabitKind {
    /// Pulling the largest tile out of its corner.
    LeavesCorner,
    /// Playing most of the game with the largest tile away from the corners.
    NoCorner,
    /// Leaving the row of the largest tile free to slide.
    OpenRow,
    /// Burying small tiles among large ones.
    BuriesTiles,
    /// Splitting up the large tiles.
    OutOfOrder,
    /// Passing up large merges, or the moves that line them up.
    MissesMerges,
    /// Letting a crowded board fill up when another move would make room.
    ClogsBoard,
}

impl HabitKind {
    /// Every kind, the most basic first.
    pub const ALL: &[HabitKind] = &[
        HabitKind::LeavesCorner,
        HabitKind::NoCorner,
        HabitKind::OpenRow,
        HabitKind::BuriesTiles,
        HabitKind::OutOfOrder,
        HabitKind::MissesMerges,
        HabitKind::ClogsBoard,
    ];

    /// A name that stays the same in later releases, as in `"open-row"`.
    pub fn name(self) -> &'static str {
        ["leaves-corner", "no-corner", "open-row", "buries-tiles", "out-of-order", "misses-merges", "clogs-board"]
            [self as usize]
    }
}

/// The most basic habit that a move shows, and how. The fact has to be large enough for a move of this grade.
fn habit_shown(choice: &Choice, grade: Grade) -> Option<(HabitKind, Reason)> {
    let facts: [(HabitKind, &dyn Fn() -> Option<Reason>); 8] = [
        (HabitKind::LeavesCorner, &|| choice.left_corner()),
        // A tile can be forced out only along a row that is free to slide.
        (HabitKind::OpenRow, &|| choice.exposed_corner()),
        (HabitKind::BuriesTiles, &|| choice.trapped()),
        (HabitKind::OpenRow, &|| choice.open_row()),
        (HabitKind::OutOfOrder, &|| choice.out_of_order()),
        (HabitKind::MissesMerges, &|| choice.missed_merge()),
        (HabitKind::MissesMerges, &|| choice.missed_pair()),
        (HabitKind::ClogsBoard, &|| choice.cramped(1)),
    ];
    facts.into_iter().find_map(|(kind, fact)| Some((kind, fact().filter(|&fact| choice.explains(fact, grade))?)))
}

/// A habit, with its evidence from one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Habit {
    /// What the player keeps doing.
    pub kind: HabitKind,
    /// The boards on which some costly move would have shown it. For [`HabitKind::NoCorner`], every board after the
    /// opening.
    pub chances: u32,
    /// The flagged moves that show it. For [`HabitKind::NoCorner`], the boards with the largest tile out of the corners.
    pub slips: u32,
    /// The index in [`Review::moves`](crate::Review::moves) of a flagged move that shows it.
    pub example: usize,
    /// How that move shows it. `None` only for [`HabitKind::NoCorner`], where no move could have reached a corner.
    pub reason: Option<Reason>,
}

/// One flagged move that shows a habit.
#[derive(Clone, Copy)]
struct Slip {
    index: usize,
    /// As an example.
    merit: f64,
    reason: Option<Reason>,
}

#[derive(Default)]
struct Account {
    chances: u32,
    slips: Vec<Slip>,
    /// The costs charged, less those credited.
    balance: f64,
}

impl Account {
    /// One bad habit leads to boards on which every other is costly. The root is the one given in to most readily.
    fn weight(&self) -> f64 {
        self.balance * self.slips.len() as f64 / f64::from(self.chances)
    }
}

/// How the largest tile lived.
#[derive(Default)]
struct Corners {
    boards: u32,
    boards_outside: u32,
    /// The flagged moves that leave it out of the corners.
    slips: Vec<Slip>,
}

impl Corners {
    fn observe(&mut self, index: usize, board: &Board, cost: f64, slip: Option<&Choice>) {
        let top = board.top_tile();
        self.boards += 1;
        self.boards_outside += u32::from(!is_cornered(board, top));
        let Some(choice) = slip.filter(|choice| choice.ends_cornerless()) else { return };
        let reason = choice.left_corner().or_else(|| choice.missed_corner());
        // It shows best where a corner was within reach, and worst where the whole game was being thrown away.
        let is_cornering = |direction| board.slide(direction).is_some_and(|slide| is_cornered(&slide.board, top));
        let was_in_reach = Direction::ALL.into_iter().any(is_cornering);
        let size = if cost > MOST_CHARGED { 0.0 } else { cost };
        self.slips.push(Slip { index, merit: f64::from(reason.is_some()) + f64::from(was_in_reach) + size, reason });
    }
}

/// What the boards after the opening have shown so far.
#[derive(Default)]
pub(super) struct Habits {
    accounts: [Account; HabitKind::ALL.len()],
    corners: Corners,
}

impl Habits {
    pub fn observe(&mut self, index: usize, board: &Board, verdict: &Verdict) {
        if !has_shape(board) {
            return;
        }
        let against_best = |direction| Choice::new(board, direction, verdict.best, Odds::USUAL);
        let slip = against_best(verdict.played).filter(|_| verdict.grade.is_flagged());
        self.corners.observe(index, board, verdict.cost(), slip.as_ref());

        let mut was_possible = [false; HabitKind::ALL.len()];
        for direction in Direction::ALL.into_iter().filter(|&other| verdict.cost_of(other) >= Some(INACCURACY)) {
            if let Some((kind, _)) = against_best(direction).and_then(|choice| habit_shown(&choice, Grade::Good)) {
                was_possible[kind as usize] = true;
            }
        }
        if let Some(choice) = slip {
            let charge = verdict.cost().min(MOST_CHARGED);
            if let Some((kind, reason)) = habit_shown(&choice, verdict.grade) {
                was_possible[kind as usize] = true;
                self.accounts[kind as usize].slips.push(Slip { index, merit: verdict.cost(), reason: Some(reason) });
                self.accounts[kind as usize].balance += charge;
            }
            if let Some((kind, _)) = habit_shown(&choice.reversed(), verdict.grade) {
                self.accounts[kind as usize].balance -= charge;
            }
        }
        for (account, was_possible) in self.accounts.iter_mut().zip(was_possible) {
            account.chances += u32::from(was_possible);
        }
    }

    /// The habit to name in a game with this accuracy and last board, once with each of its examples, the best first.
    pub fn worst(&self, accuracy: u8, board: &Board) -> Vec<Habit> {
        // The engine can do without a corner until its tiles are large, so costs miss what that does to a person.
        let Corners { boards, boards_outside, ref slips } = self.corners;
        let lives_outside = 2 * boards_outside > boards && board.top_tile() <= board.size().goal();
        if lives_outside && (accuracy < SOUND || board.is_over()) {
            return examples(HabitKind::NoCorner, boards_outside, boards, slips);
        }
        let accounts = HabitKind::ALL.iter().zip(&self.accounts);
        let in_debt = accounts.filter(|(_, account)| account.balance >= LEAST_BALANCE && accuracy < SOUND);
        match in_debt.max_by(|(_, a), (_, b)| a.weight().total_cmp(&b.weight())) {
            Some((&kind, account)) => examples(kind, account.slips.len() as u32, account.chances, &account.slips),
            None => Vec::new(),
        }
    }
}

fn examples(kind: HabitKind, slips: u32, chances: u32, examples: &[Slip]) -> Vec<Habit> {
    let mut examples = examples.to_vec();
    sort_by(&mut examples, |a, b| b.merit.total_cmp(&a.merit));
    examples.iter().map(|slip| Habit { kind, chances, slips, example: slip.index, reason: slip.reason }).collect()
}
