//! A review as the player is told it: why the game went as it did, and what to do differently.

use crate::ui::words::{Text, Words};
use pocket2048::internal::Lesson;
use pocket2048::{Cause, Habit, HabitKind, Moment, Reason, Review};

/// What to do differently.
#[derive(Clone, Copy)]
pub struct Takeaway {
    pub rule: Text,
    /// How to follow the rule.
    pub how: Text,
    pub lesson: Option<Lesson>,
}

impl Takeaway {
    const CROWDED: Takeaway = Takeaway { rule: Text::RuleCrowded, how: Text::HowCrowded, lesson: None };
    const HOLD_STILL: Takeaway = Takeaway { rule: Text::RuleHoldStill, how: Text::HowHoldStill, lesson: None };
    const CARRY_ON: Takeaway = Takeaway { rule: Text::RuleCarryOn, how: Text::HowCarryOn, lesson: None };

    pub fn of(review: &Review) -> Takeaway {
        match (review.habit, turning_point(review), review.cause) {
            (Some(habit), ..) => Takeaway::of_habit(habit.kind),
            (None, Some((_, reason)), _) => Takeaway::of_reason(reason),
            (None, None, Some(Cause::Slips)) => Takeaway::CROWDED,
            (None, None, None) => costliest_reason(review).map_or(Takeaway::CARRY_ON, Takeaway::of_reason),
            _ => Takeaway::CARRY_ON,
        }
    }

    fn of_habit(kind: HabitKind) -> Takeaway {
        let (rule, how) = match kind {
            HabitKind::LeavesCorner => (Text::RuleLeavesCorner, Text::HowLeavesCorner),
            HabitKind::NoCorner => (Text::RuleNoCorner, Text::HowNoCorner),
            HabitKind::OpenRow => (Text::RuleOpenRow, Text::HowOpenRow),
            HabitKind::BuriesTiles => (Text::RuleBuriesTiles, Text::HowBuriesTiles),
            HabitKind::OutOfOrder => (Text::RuleOutOfOrder, Text::HowOutOfOrder),
            HabitKind::MissesMerges => (Text::RuleMissesMerges, Text::HowMissesMerges),
            HabitKind::ClogsBoard => (Text::RuleClogsBoard, Text::HowClogsBoard),
        };
        Takeaway { rule, how, lesson: Some(Lesson::for_habit(kind)) }
    }

    fn of_reason(reason: Reason) -> Takeaway {
        Takeaway::of_habit(match reason {
            Reason::LeftCorner(_) => HabitKind::LeavesCorner,
            Reason::MissedCorner(_) => HabitKind::NoCorner,
            Reason::OpenRow { .. } | Reason::ExposedCorner { .. } => HabitKind::OpenRow,
            Reason::Trapped(_) => HabitKind::BuriesTiles,
            Reason::OutOfOrder { .. } | Reason::MovedBigTile(_) => HabitKind::OutOfOrder,
            Reason::MissedMerge(_) | Reason::MissedPair(_) => HabitKind::MissesMerges,
            Reason::Cramped { .. } => HabitKind::ClogsBoard,
            Reason::ShiftedLargeTile { .. } | Reason::Endgame { .. } => return Takeaway::HOLD_STILL,
            Reason::Danger { .. } | Reason::PlayedOut { .. } => return Takeaway::CROWDED,
        })
    }
}

/// The move that is the game's cause, if one is.
fn turning_point(review: &Review) -> Option<(usize, Reason)> {
    let Some(Cause::Move(index)) = review.cause else { return None };
    Some((index, review.moment(index)?.reason?))
}

/// What is wrong with the worst of the key moments.
fn costliest_reason(review: &Review) -> Option<Reason> {
    let cost = |moment: &Moment| review.moves[moment.index].cost();
    review.moments.iter().max_by(|one, other| cost(one).total_cmp(&cost(other)))?.reason
}

/// What is wrong with the move that the summary shows.
pub fn reason(review: &Review) -> Option<Reason> {
    review.habit.map_or(turning_point(review).map(|(_, reason)| reason), |habit| habit.reason)
}

/// The summary's headline and its sentence.
pub fn tell(review: &Review, words: &Words) -> (String, String) {
    let takeaway = Takeaway::of(review);
    let (headline, sentence) = match (review.habit, turning_point(review), review.cause) {
        (Some(habit), ..) => {
            let sentence = example(habit, review, words).unwrap_or_else(|| words.get(takeaway.how).into());
            return (habit_headline(habit, words), sentence);
        }
        (None, Some((index, reason)), _) => {
            let when = words.counted(Text::ThatWasMove, index + 1);
            return (move_headline(reason, words), words.sentences(&[&when, words.get(takeaway.rule)]));
        }
        (None, None, Some(Cause::Luck)) => (Text::CauseLuck, Text::NothingToBlame),
        (None, None, Some(_)) => {
            let sentence = words.sentences(&[words.get(Text::NoOneMove), words.get(takeaway.rule)]);
            return (words.get(Text::CauseSlips).into(), sentence);
        }
        (None, None, None) if review.accuracy.is_none() => (Text::TooEarlyToTell, Text::GameNotOver),
        (None, None, None) => (Text::NoHabitSoFar, Text::GameNotOver),
    };
    (words.get(headline).into(), words.get(sentence).into())
}

/// What the board shows of a habit. A tile that is out of the corners needs no explaining.
fn example(habit: Habit, review: &Review, words: &Words) -> Option<String> {
    let reason = habit.reason.filter(|_| habit.kind != HabitKind::NoCorner)?;
    let fault = words.fault(reason, review.moves[habit.example].played);
    Some(words.fill(Text::OneWasMove, &[&words.count(habit.example + 1), &fault]))
}

fn habit_headline(habit: Habit, words: &Words) -> String {
    let text = match habit.kind {
        HabitKind::LeavesCorner => Text::CauseLeavesCorner,
        HabitKind::NoCorner => Text::CauseNoCorner,
        HabitKind::OpenRow => Text::CauseOpenRow,
        HabitKind::BuriesTiles => Text::CauseBuriesTiles,
        HabitKind::OutOfOrder => Text::CauseOutOfOrder,
        HabitKind::MissesMerges => Text::CauseMissesMerges,
        HabitKind::ClogsBoard => Text::CauseClogsBoard,
    };
    words.counted(text, habit.slips as usize)
}

fn move_headline(reason: Reason, words: &Words) -> String {
    let (text, tiles) = match reason {
        Reason::LeftCorner(tile) => (Text::CauseLeftCorner, [tile, 0]),
        Reason::ExposedCorner { tile, .. } => (Text::CauseExposedCorner, [tile, 0]),
        Reason::MissedCorner(tile) => (Text::CauseMissedCorner, [tile, 0]),
        Reason::OpenRow { tile, .. } => (Text::CauseRowOpened, [tile, 0]),
        Reason::Trapped(tile) => (Text::CauseTrapped, [tile, 0]),
        Reason::MissedMerge(tile) => (Text::CauseMissedMerge, [tile, 0]),
        Reason::MissedPair(tile) => (Text::CauseMissedPair, [tile, 0]),
        Reason::OutOfOrder { larger, smaller } => (Text::CauseLeftApart, [larger, smaller]),
        Reason::MovedBigTile(tile) => (Text::CauseMovedBigTile, [tile, 0]),
        Reason::Endgame { target, .. } | Reason::ShiftedLargeTile { target, .. } => (Text::CauseEndgame, [target, 0]),
        Reason::Danger { .. } => (Text::CauseDanger, [0, 0]),
        Reason::Cramped { .. } => (Text::CauseCramped, [0, 0]),
        Reason::PlayedOut { .. } => (Text::CauseDeadEnd, [0, 0]),
    };
    words.fill(text, &[&tiles[0].to_string(), &tiles[1].to_string()])
}
