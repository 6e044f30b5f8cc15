//! What the coach says about the board on screen, and about no other.

use super::{Activity, Analysis};
use crate::host::Host;
use crate::modes::study::Message;
use crate::modes::study::coach::{Coach, Permission};
use crate::ui::guide::{IN_A_ROW, headline};
use crate::ui::html::{Html, button, el, steering_button};
use crate::ui::icons::Icon;
use crate::ui::parts::note;
use crate::ui::words::{Text, Words, facts};
use pocket2048::internal::{Advice, Appraisal};
use pocket2048::{Board, Direction, Engine, Grade, Outlook, Reason, Units, Verdict};

pub struct Card<'a> {
    board: &'a Board,
    permission: Permission,
    /// `None` until it comes, and while it is kept from the player.
    appraisal: Option<&'a Appraisal>,
    /// The game's move from this board.
    played: Option<Direction>,
    verdict: Option<Verdict>,
    /// What is wrong with that move.
    reason: Option<Reason>,
    shows_points: bool,
    /// The engine works its chances out for the usual new tiles.
    has_usual_odds: bool,
}

impl<'a> Card<'a> {
    pub fn new(analysis: &'a Analysis, coach: Option<&Coach>, host: &Host) -> Card<'a> {
        let (line, permission) = (&analysis.line, analysis.permission(coach, host));
        let is_open = permission == Permission::Given && analysis.activity != Activity::Replaying;
        let appraisal = analysis.appraisals.get(line.board()).filter(|_| is_open);
        let played = line.game_turn().filter(|_| !line.is_varied()).map(|turn| turn.direction);
        let judged = played.and_then(|played| appraisal?.moves[played as usize]);
        let review = analysis.finished(coach).filter(|_| played.is_some()).map(|finished| &finished.review);
        // A key moment keeps the reason that the walk gave.
        let told = review.and_then(|review| review.moment(line.place())?.reason);
        Card {
            board: line.board(),
            permission,
            appraisal,
            played,
            verdict: review.map(|review| review.moves[line.place()]).or(judged.map(|judged| judged.verdict)),
            reason: told.or(judged.and_then(|judged| judged.reason)),
            shows_points: analysis.shows_points && Engine::units(line.board()) == Units::Points,
            has_usual_odds: analysis.appraisals.odds().is_usual(),
        }
    }

    /// Among equal moves, the one that was played.
    pub fn best(&self) -> Option<Direction> {
        let best = self.appraisal?.analysis.direction?;
        Some(self.verdict.map_or(best, |verdict| verdict.best))
    }

    /// The game's move, where it was not the best.
    pub fn lesser_move(&self) -> Option<Direction> {
        self.played.filter(|&played| self.best().is_some_and(|best| best != played))
    }

    fn headline(&self, words: &Words) -> String {
        match (self.played, self.best()) {
            (Some(played), _) => words.with_arrow(Text::PlayedMove, played),
            (None, Some(best)) => words.with_arrow(Text::BestMoveIs, best),
            (None, None) => words.get(if self.board.is_over() { Text::NoMovesLeft } else { Text::ThisPosition }).into(),
        }
    }

    fn sentence(&self, words: &Words) -> String {
        let (Some(appraisal), Some(best)) = (self.appraisal, self.best()) else {
            return match self.permission {
                Permission::Given => String::new(),
                Permission::Needed => words.get(Text::CountsAsHints).into(),
                Permission::Refused => words.get(Text::HintsAreOff).into(),
            };
        };
        let is_flagged = self.verdict.is_some_and(|verdict| verdict.grade.is_flagged());
        match (self.lesser_move(), self.reason, appraisal.advice()) {
            (Some(played), Some(reason), _) if is_flagged => {
                [words.fault(reason, played), words.with_arrow(Text::BetterWas, best)].join("\n")
            }
            (Some(_), ..) => words.with_arrow(if is_flagged { Text::BetterWas } else { Text::SlightlyBetterWas }, best),
            (None, _, Some(Advice::AboutEqual)) => words.get(Text::AnyMoveIsFine).into(),
            (None, _, Some(advice)) if appraisal.analysis.direction == Some(best) => {
                words.advice(advice, best, self.board)
            }
            (None, ..) => String::new(),
        }
    }

    pub fn speech(&self, words: &Words) -> String {
        let grade = self.verdict.map_or("", |verdict| words.grade(verdict.grade));
        let verdict = [self.headline(words).trim_end_matches(['.', '。']), grade].join(" ");
        words.sentences(&[&words.fill(Text::SaidVerdict, &[verdict.trim_end()]), &self.sentence(words)])
    }

    pub fn text(&self, words: &Words) -> Html<Message> {
        let grade =
            self.verdict.map(|Verdict { grade, .. }| el("span", grade.name()).id("grade").text(words.grade(grade)));
        headline(&self.headline(words), &self.sentence(words), words).children(grade)
    }

    /// The chances that the advice rests on. An endgame's exact ones are not always those, and could contradict it.
    fn outlook(&self) -> Option<Outlook> {
        self.appraisal?.analysis.outlook.filter(|_| self.has_usual_odds)
    }

    /// A button for each move, with its grade, its value where that is shown, and a bar.
    pub fn moves(&self, words: &Words) -> Option<Html<Message>> {
        if self.permission == Permission::Needed {
            return Some(button("accept-hints", Message::AcceptHints).text(words.get(Text::ShowAdvice)));
        }
        let caption = match self.outlook() {
            Some(Outlook { target, is_exact, .. }) => Some(
                words.fill(if is_exact { Text::ExactCaption } else { Text::EstimateCaption }, &[&target.to_string()]),
            ),
            None => self.shows_points.then(|| words.get(Text::PointsCaption).into()),
        };
        let row = el("div", "").id("moves").attr("role", "group").label(words.get(Text::TheFourMoves));
        let buttons = IN_A_ROW.map(|direction| self.move_button(direction, words));
        (!self.board.is_over()).then(|| row.children(buttons).children(caption.map(|caption| note(&caption))))
    }

    fn move_button(&self, direction: Direction, words: &Words) -> Html<Message> {
        let (place, is_legal) = (direction as usize, self.board.slide(direction).is_some());
        let grade = self.appraisal.and_then(|appraisal| appraisal.moves[place]).map(|judged| judged.verdict.grade);
        let word = if is_legal { grade.map_or("", |grade| words.grade(grade)) } else { words.get(Text::Blocked) };
        let points = self.appraisal.filter(|_| self.shows_points).and_then(|known| known.analysis.values[place]);
        let chance = self.outlook().and_then(|outlook| chance(&outlook, direction, words));
        let value = chance.or(points.map(|points| words.number(points.into())));
        // Under a percentage, a bar is read as that percentage.
        let bars = self.outlook().map(|outlook| outlook.chances).or(self.appraisal.map(Appraisal::bars));
        let length = bars.and_then(|bars| bars[place]).unwrap_or(0.0);
        let was_played = if self.played == Some(direction) { words.get(Text::WasPlayed) } else { "" };
        steering_button(direction)
            .class(if is_legal { grade.map_or("", Grade::name) } else { "blocked" })
            .label(&facts(&[words.direction(direction), word, value.as_deref().unwrap_or_default(), was_played]))
            .flag("aria-current", self.played == Some(direction))
            .child(Icon::arrow(direction).view())
            .child(el("small", "").text(value.as_deref().unwrap_or(word)))
            .child(el("i", "").attr("style", &format!("--share:{}", (1000.0 * length) as u32)))
    }
}

/// An estimate has whole percentages, and is never certain.
fn chance(outlook: &Outlook, direction: Direction, words: &Words) -> Option<String> {
    let chance = outlook.chances[direction as usize]?;
    Some(if outlook.is_exact {
        words.chance(chance)
    } else {
        words.percent(((1000.0 * chance) as u64).clamp(1, 999), 1000)
    })
}
