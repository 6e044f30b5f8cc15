//! What the walk shows and says.

use super::moment::{KeyMoment, Side};
use super::{Message, Stage, Walk};
use crate::base::route::{Exercise, Route};
use crate::modes::study::{self, guide};
use crate::part::Layout;
use crate::ui::board::{Scene, arrow};
use crate::ui::guide::{Dots, bottom_row, direction_row, headline, middle, top_bar};
use crate::ui::html::{Html, button, el, link};
use crate::ui::icons::Icon;
use crate::ui::parts::{note, scaled};
use crate::ui::spotlight::Tone;
use crate::ui::words::{Text, Words};
use pocket2048::{Direction, Reason};

impl Walk {
    /// What is wrong with a try.
    fn reason_against(&self, moment: &KeyMoment, tried: Direction) -> Option<Reason> {
        if tried == moment.played { Some(moment.reason) } else { self.judged(tried)?.reason }
    }

    pub fn scene(&self) -> Scene {
        let Some(moment) = self.moment() else { return self.last_scene };
        match self.stage {
            Stage::Asking | Stage::TakenBack(_) => moment.unplayed(),
            Stage::Wrong(tried) => moment.after(tried, self.reason_against(moment, tried), Tone::Bad),
            Stage::Judging(tried) | Stage::Solved(tried) if tried != moment.better => {
                moment.after(tried, None, Tone::Good)
            }
            Stage::Watching { side, frame } => moment.frame(side, frame),
            _ => moment.after(moment.better, Some(moment.reason), Tone::Good),
        }
    }

    /// The headline and its sentence.
    fn message(&self, words: &Words) -> (String, String) {
        let Some(moment) = self.moment() else {
            return (words.get(self.takeaway.rule).into(), words.get(self.takeaway.how).into());
        };
        let fault = words.fault(moment.reason, moment.played);
        let merit = words.merit(moment.reason, moment.better, &moment.board);
        let yours = words.fill(Text::YourMoveWas, &[&fault]);
        // Most faults are only the merit turned round, but a risk says what was at stake.
        let beside_merit = match moment.reason {
            Reason::Danger { .. } | Reason::ExposedCorner { .. } => yours.clone(),
            _ => words.with_arrow(Text::YouPlayed, moment.played),
        };
        match self.stage {
            Stage::Asking => {
                let played = words.with_arrow(moment.introduction, moment.played);
                (words.get(Text::FindBetter).into(), words.sentences(&[&played, words.get(Text::SwipeToTry)]))
            }
            Stage::Judging(_) => (words.get(Text::Thinking).into(), String::new()),
            Stage::Wrong(tried) | Stage::TakenBack(tried) => {
                let title = if tried == moment.played { Text::TryWasPlayed } else { Text::TryIsWrong };
                let why = self.reason_against(moment, tried).map(|reason| words.fault(reason, tried));
                let why = why.as_deref().unwrap_or(words.get(Text::ThereIsBetter));
                (words.with_arrow(title, tried), words.sentences(&[why, words.get(Text::SwipeToTry)]))
            }
            Stage::Solved(tried) if tried == moment.better => (words.fill(Text::TryIsBest, &[&merit]), beside_merit),
            Stage::Solved(tried) => {
                let best = words.with_arrow(Text::TheBestIs, moment.better);
                (words.sentences(&[&words.with_arrow(Text::TryIsGood, tried), &best]), yours)
            }
            Stage::Revealed => (merit, beside_merit),
            Stage::Watching { side, frame } => {
                let (title, why) = match side {
                    Side::Played => (words.with_arrow(Text::WatchingYours, moment.played), fault),
                    Side::Better => (words.with_arrow(Text::WatchingBetter, moment.better), merit),
                };
                let later = if self.scene().board.is_over() { Text::NoMovesLeft } else { Text::OneWayOn };
                (title, if frame <= 1 { why } else { words.get(later).into() })
            }
        }
    }

    pub fn speech(&self, words: &Words) -> String {
        let (scene, (headline, sentence)) = (self.scene(), self.message(words));
        let board = match self.moment().filter(|_| self.stage == Stage::Asking) {
            Some(moment) => words.whole_board(&moment.board),
            None => scene.spotlight.in_words(&scene.board, words),
        };
        words.sentences(&[&headline, &sentence, &board])
    }

    pub fn layout(&self, back: Html<study::Message>, words: &Words) -> Layout<study::Message> {
        let (title, sentence) = self.message(words);
        let text = middle(words.get(Text::Coach)).child(headline(&title, &sentence, words));
        let Some(moment) = self.moment() else {
            let bar = top_bar(back, words.get(Text::NextTime), None, None, words);
            return guide(bar, None, vec![text, self.last_buttons(words)]);
        };
        let analyse = button("analyse-move", study::Message::OpenAnalysis(moment.index))
            .icon(Icon::LENS, words.get(Text::AnalyseThisMove));
        let dots = Some(Dots { place: self.place, count: self.moments.len() });
        let bar = top_bar(back, &words.counted(Text::MoveNumber, moment.index + 1), dots, Some(analyse), words);
        let press =
            |id: &str, message: Message, label: Text| button(id, study::Message::Walk(message)).text(words.get(label));
        if !self.is_answered() {
            let reveal = press("reveal", Message::Reveal, Text::ShowAnswer);
            return guide(bar, None, vec![text, direction_row(words), bottom_row(None, reveal)]);
        }
        let (watch, overlay) = match self.stage {
            Stage::Watching { side, frame } => {
                let coming =
                    if side == Side::Played { arrow(moment.played, "played") } else { arrow(moment.better, "") };
                (press("watch", Message::StopWatching, Text::StopWatching), (frame == 0).then_some(coming))
            }
            _ => (press("watch", Message::Watch, Text::WatchBoth), None),
        };
        let next = press("next-moment", Message::Next, Text::NextMoment).class("primary");
        guide(bar, overlay, vec![text.child(evidence(moment, words)), bottom_row(Some(watch), next)])
    }

    fn last_buttons(&self, words: &Words) -> Html<study::Message> {
        let done = link("finish-review", Route::Play).text(words.get(Text::FinishReview));
        let Some(lesson) = self.takeaway.lesson else { return bottom_row(None, done.class("primary")) };
        let practise = link("habit-lesson", Route::Practice(Exercise::Lesson(lesson)));
        bottom_row(Some(done), practise.class("primary").text(words.get(Text::PractiseIt)))
    }
}

/// How the games went that were played out after each move.
fn evidence<M>(moment: &KeyMoment, words: &Words) -> Html<M> {
    let evidence = &moment.evidence;
    let games = u64::from(evidence.games);
    let row = |class: &str, name: Text, direction: Direction, survived: u16| {
        el("li", class)
            .child(el("span", "").prose(&words.with_arrow(name, direction), words))
            .child(el("i", "").attr("style", &format!("--share:{}", scaled(survived.into(), games))))
            .child(el("b", "").text(&words.fill(Text::GamesOf, &[&survived.to_string(), &games.to_string()])))
    };
    let rows = el("ul", "").child(row("best", Text::BetterMove, moment.better, evidence.better.survived)).child(row(
        "blunder",
        Text::YourMove,
        moment.played,
        evidence.played.survived,
    ));
    let meaning = words.counted(Text::EvidenceMeans, evidence.moves.into());
    el("div", "").id("evidence").child(note(&meaning)).child(rows)
}
