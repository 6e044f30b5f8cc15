//! One attempt at a drill, with tiles of its own.

use super::course::Task;
use super::progress::{self, Tally};
use super::{Message, home_button};
use crate::analyst::Appraisals;
use crate::base::motion::Motion;
use crate::host::Host;
use crate::part::Layout;
use crate::ui::coaching::{thinking, title_bar, verdict};
use crate::ui::html::{Html, button, el};
use crate::ui::parts::{note, option, options, pad};
use crate::ui::words::{Text, Words};
use pocket2048::internal::{Drill, Judged, Outcome};
use pocket2048::{Board, Direction, Game, Position};

pub struct Attempt {
    pub task: Task,
    drill: Drill,
    pub game: Game,
    pub motion: Motion,
    /// `None` until the start has been appraised, and then its exact chance if it has one.
    exact_chance: Option<Option<f64>>,
}

impl Attempt {
    pub fn start(task: Task, host: &mut Host) -> Option<Box<Attempt>> {
        let drill = task.drill(progress::tally(&host.session.store, &task).attempts);
        let game = Game::from_position(Position { board: drill.start, score: 0 }, host.random.seed()).ok()?;
        Some(Box::new(Attempt { task, drill, game, motion: Motion::Appear, exact_chance: None }))
    }

    fn outcome(&self) -> Outcome {
        self.drill.outcome(self.game.board())
    }

    pub fn is_finished(&self) -> bool {
        self.outcome() != Outcome::Playing
    }

    /// Returns whether the move was made. An attempt counts from its first move, so giving up is a miss.
    pub fn play(&mut self, direction: Direction, visit: u64, host: &mut Host) -> bool {
        let before = *self.game.board();
        let turn = (!self.is_finished()).then(|| self.game.play_timed(direction, None).ok()).flatten();
        let Some(turn) = turn else { return false };
        self.motion = Motion::Forward(before, turn);
        let more = Tally { made: (self.outcome() == Outcome::Made).into(), attempts: (self.game.moves() == 1).into() };
        if more.made + more.attempts > 0 {
            progress::add_to_tally(&mut host.session.store, &self.task, visit, more, host.now);
        }
        true
    }

    pub fn boards_to_appraise(&mut self, appraisals: &Appraisals) -> Vec<Board> {
        let start = appraisals.get(&self.drill.start).map(|start| self.drill.exact_chance(&start.analysis));
        self.exact_chance = self.exact_chance.or(start);
        let start = self.exact_chance.is_none().then_some(self.drill.start);
        start.into_iter().chain(self.last_move().map(|(before, _)| before)).collect()
    }

    fn last_move(&self) -> Option<(Board, Direction)> {
        if let Motion::Forward(before, turn) = self.motion { Some((before, turn.direction)) } else { None }
    }

    fn judged(&self, appraisals: &Appraisals) -> Option<Judged> {
        self.last_move().and_then(|(before, direction)| appraisals.get(&before)?.moves[direction as usize])
    }

    fn result(&self, words: &Words) -> Option<String> {
        let text = match self.outcome() {
            Outcome::Playing => return None,
            Outcome::Made => Text::DrillMade,
            Outcome::Lost => Text::DrillLost,
        };
        Some(words.fill(text, &[&self.drill.target.to_string(), &words.count(self.game.moves())]))
    }

    pub fn speech(&self, appraisals: &Appraisals, words: &Words) -> String {
        let Motion::Forward(before, turn) = &self.motion else {
            let goal =
                words.fill(Text::SaidVerdict, &[&words.fill(Text::MakeTarget, &[&self.drill.target.to_string()])]);
            return words.sentences(&[&goal, self.task.advice(words), &words.whole_board(self.game.board())]);
        };
        let verdict = self.judged(appraisals).map(|judged| {
            words.sentences(&[
                &words.fill(Text::SaidVerdict, &[words.grade(judged.verdict.grade)]),
                &words.comparison(&judged),
            ])
        });
        words.sentences(&[
            &self.result(words).unwrap_or_default(),
            &words.turn(before, turn),
            &verdict.unwrap_or_default(),
        ])
    }

    /// The tally, and beside it the exact chance.
    fn record(&self, host: &Host) -> Html<Message> {
        let (words, Tally { made, attempts }) = (&host.words, progress::tally(&host.session.store, &self.task));
        // The attempt under way is no miss yet.
        let finished = attempts.saturating_sub((self.game.moves() > 0 && !self.is_finished()).into());
        let tally = match finished {
            0 => words.get(Text::FirstAttempt).into(),
            _ => words.fill(Text::TallySentence, &[&words.number(made), &words.number(finished)]),
        };
        let exact = self.exact_chance.flatten().map(|chance| words.fill(Text::ExactChanceIs, &[&words.chance(chance)]));
        note(&words.sentences(&[&tally, &exact.unwrap_or_default()])).id("tally")
    }

    /// The targets around the present one, for a drill of the player's own that has not begun.
    fn targets(&self, words: &Words) -> Option<Html<Message>> {
        let Drill { start, target } = self.drill;
        let near = Drill::targets(&start).filter(|other| (target / 4..=target * 4).contains(other));
        let choice = |other: u64| {
            let task = Task::Own(Drill { start, target: other });
            option(&format!("target-{other}"), Message::Start(task), other == target, &other.to_string())
        };
        let can_choose = matches!(self.task, Task::Own(_)) && self.game.moves() == 0;
        can_choose.then(|| options(words.get(Text::Target)).children(near.map(choice)))
    }

    pub fn layout(&self, appraisals: &Appraisals, host: &Host) -> Layout<Message> {
        let (words, judged) = (&host.words, self.judged(appraisals));
        let last_move = self.last_move().map(|(_, direction)| {
            let text = words.fill(Text::GameMove, &[&words.count(self.game.moves()), words.direction(direction)]);
            verdict(&text, judged.map(|judged| judged.verdict.grade), words)
        });
        let reason = judged.filter(|judged| judged.verdict.grade.is_flagged()).map(|judged| words.comparison(&judged));
        let tone = if self.outcome() == Outcome::Made { "won" } else { "advice" };
        let text = el("div", "scrolls coach")
            .id("drill")
            .attr("tabindex", "0")
            .children(self.result(words).map(|result| el("p", tone).id("status").text(&result)))
            .children(last_move)
            .children(reason.map(|reason| el("p", "").id("reason").text(&reason)))
            .children(self.targets(words))
            .child(self.record(host))
            .child(el("p", "").id("advice").text(self.task.advice(words)))
            .children(appraisals.is_waiting(&host.analyst).then(|| thinking(words)));

        let again = button("again", Message::Start(self.task));
        let controls = if self.is_finished() {
            let done = button("done", Message::Home).text(words.get(Text::BackToPractice));
            el("div", "row even").child(done).child(again.class("primary").text(words.get(Text::TryAgain)))
        } else {
            let restart = again.enabled(self.game.moves() > 0).text(words.get(Text::StartOver));
            el("div", "").id("controls").child(pad(words)).child(restart)
        };
        let goal = words.fill(Text::MakeTarget, &[&self.drill.target.to_string()]);
        let top = vec![title_bar(home_button(words), &goal, self.task.name(words), words)];
        Layout { name: "practice", top, overlay: None, lead: Vec::new(), rest: vec![text, controls] }
    }
}
