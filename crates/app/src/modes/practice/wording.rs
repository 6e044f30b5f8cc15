//! The lessons' words, turned to the player's corner.

use crate::ui::guide::arrow_sign;
use crate::ui::words::{Text, Words};
use pocket2048::Direction;
use pocket2048::internal::{Fault, Home, Lesson};

/// A step's task, and what it has shown once it is done.
pub type StepTexts = (Text, Text);

pub struct LessonTexts {
    pub name: Text,
    /// The whole lesson in a sentence.
    pub rule: Text,
    pub steps: &'static [StepTexts],
}

pub const FIRST_STEP_TEXTS: &[StepTexts] =
    &[(Text::FirstDo1, Text::FirstSo1), (Text::FirstDo2, Text::FirstSo2), (Text::FirstDo3, Text::FirstSo3)];

pub fn texts(lesson: Lesson) -> LessonTexts {
    use Text::*;
    let (name, rule, steps): (Text, Text, &[StepTexts]) = match lesson {
        Lesson::HoldCorner => (
            CornerName,
            CornerRule,
            &[(CornerDo1, CornerSo1), (CornerDo2, CornerSo2), (CornerDo3, CornerSo3), (CornerDo4, CornerSo4)],
        ),
        Lesson::FullRow => {
            (RowName, RowRule, &[(RowDo1, RowSo1), (RowDo2, RowSo2), (RowDo3, RowSo3), (RowDo4, RowSo4)])
        }
        Lesson::BuildInOrder => {
            (OrderName, OrderRule, &[(OrderDo1, OrderSo1), (OrderDo2, OrderSo2), (OrderDo3, OrderSo3)])
        }
        Lesson::ForcedMove => (
            ForcedName,
            ForcedRule,
            &[(ForcedDo1, ForcedSo1), (ForcedDo2, ForcedSo2), (ForcedDo3, ForcedSo3), (ForcedDo4, ForcedSo4)],
        ),
        Lesson::RecoverCorner => {
            (RecoverName, RecoverRule, &[(RecoverDo1, RecoverSo1), (RecoverDo2, RecoverSo2), (RecoverDo3, RecoverSo3)])
        }
        Lesson::LastMerges => {
            (FinishName, FinishRule, &[(FinishDo1, FinishSo1), (FinishDo2, FinishSo2), (FinishDo3, FinishSo3)])
        }
    };
    LessonTexts { name, rule, steps }
}

/// Fills in the values that words/5-lessons.txt lists at its top.
#[derive(Clone, Copy)]
pub struct HomeWords<'a> {
    pub words: &'a Words,
    pub home: Home,
}

impl HomeWords<'_> {
    pub fn get(&self, text: Text) -> String {
        self.fill(text, "", "")
    }

    fn fill(&self, text: Text, played: &str, number: &str) -> String {
        let (words, home) = (self.words, self.home);
        let [to_corner, to_edge, from_corner, from_edge] =
            [Direction::Left, Direction::Up, Direction::Right, Direction::Down]
                .map(|way| arrow_sign(home.direction(way)));
        let (big_row, line) = match home.direction(Direction::Up) {
            Direction::Up => (Text::TopRow, Text::HomeRow),
            Direction::Down => (Text::BottomRow, Text::HomeRow),
            Direction::Left => (Text::LeftColumn, Text::HomeColumn),
            Direction::Right => (Text::RightColumn, Text::HomeColumn),
        };
        let corner = match (home.corner().row, home.corner().col) {
            (0, 0) => Text::HomeTopLeft,
            (0, _) => Text::HomeTopRight,
            (_, 0) => Text::HomeBottomLeft,
            _ => Text::HomeBottomRight,
        };
        let [big_row, corner, line] = [big_row, corner, line].map(|text| words.get(text));
        words.fill(text, &[to_corner, to_edge, from_corner, from_edge, big_row, corner, line, played, number])
    }

    /// What a move does wrong, and why that is so.
    pub fn slip(&self, fault: Fault, played: Direction) -> (String, String) {
        let is_along_row = played == self.home.direction(Direction::Right);
        let (what, why, number) = match fault {
            Fault::PullsOut { tile, has_gap } => {
                let why = match (is_along_row, has_gap) {
                    (true, true) => Text::SlipWhyRowGap,
                    (true, false) => Text::SlipWhyRowPair,
                    (false, true) => Text::SlipWhyRoom,
                    (false, false) => Text::SlipWhyPair,
                };
                (Text::SlipPullsOut, Some(why), tile)
            }
            Fault::StaysOut(tile) => (Text::SlipStaysOut, Some(Text::SlipWhyStaysOut), tile),
            Fault::LeavesEdge => (Text::SlipLeavesEdge, Some(Text::SlipWhyLeavesEdge), 0),
            Fault::LeavesGap => (Text::SlipLeavesGap, Some(Text::SlipWhyLeavesGap), 0),
            Fault::OutOfLine(tile) => (Text::SlipOutOfLine, Some(Text::SlipWhyOutOfLine), tile),
            Fault::RisksTrap => (Text::SlipRisksTrap, Some(Text::SlipWhyRisksTrap), 0),
            Fault::StaysBlocked(tile) => (Text::SlipStaysBlocked, Some(Text::SlipWhyStaysBlocked), tile),
            Fault::MissesMerge(tile) => (Text::SlipMissesMerge, Some(Text::SlipWhyMissesMerge), tile),
            Fault::Detour { moves_left } => (Text::SlipDetour, None, moves_left as u64),
        };
        let fill = |text: Text| self.fill(text, arrow_sign(played), &number.to_string());
        (fill(what), why.map(fill).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_step_has_its_words() {
        assert_eq!(FIRST_STEP_TEXTS.len(), pocket2048::internal::FIRST_STEPS.len());
        for lesson in Lesson::ALL {
            assert_eq!(texts(lesson).steps.len(), lesson.steps().len(), "{lesson:?}");
        }
    }
}
