//! Replay and review: the timeline, and what the coach says.

use super::html::{button, chart, element, path, scaled, tile_class};
use super::{Part, View};
use crate::replay::{Attempt, Replay};
use crate::stats::Summary;
use crate::store::head::Mark;
use crate::text::fill;
use pocket2048::{Direction, Ending, Grade, Reason, Review, Size, Verdict};

/// Labels closer than this, in thousandths of the chart, would overlap.
const LABEL_SPACING: u64 = 130;
/// The text version lists the last of the flagged moves.
const MOST_LISTED: usize = 100;

fn flagged(review: Option<&Review>) -> impl DoubleEndedIterator<Item = (usize, &Verdict)> {
    review.map_or(&[][..], |review| &review.moves).iter().enumerate().filter(|(_, verdict)| verdict.grade.is_flagged())
}

impl View<'_> {
    pub(super) fn study(&mut self) {
        self.show("study", self.model.replay().is_some());
        let Some(replay) = self.model.replay() else { return };
        let (moves, length) = (replay.game.moves(), replay.length());
        self.text(
            "replay-count",
            &fill(self.words.replay_count, &[&self.words.count(moves), &self.words.count(length)]),
        );
        self.attribute("scrubber", "max", Some(&length.to_string()));
        self.set("scrubber", Part::Value, &moves.to_string());
        self.attribute("scrubber", "aria-valuetext", Some(&self.replay_position()));
        self.set("chart", Part::Html, &self.timeline(replay));
        self.set("timeline-list", Part::Html, &self.timeline_list(replay));
        self.attribute("run", "aria-label", Some(if replay.is_running { self.words.pause } else { self.words.run }));
        self.attribute("run", "data-running", replay.is_running.then_some(""));
        self.text(
            "replay-speed",
            &fill(self.words.replay_speed, &[&self.words.number(replay.moves_a_second().into())]),
        );
        self.attribute(
            "study",
            "data-attempt",
            replay.attempt.map(|attempt| if attempt == Attempt::Choosing { "choosing" } else { "answered" }),
        );
        let is_working = self.model.replay_coach().is_some_and(|coach| coach.review.is_none());
        self.show("progress", is_working);
        self.attribute("progress", "aria-label", Some(self.words.reviewing));
        self.attribute(
            "progress",
            "value",
            Some(&scaled(self.model.review_progress() as u64, length as u64).to_string()),
        );
        self.set("coach", Part::Html, &self.coach(replay));
    }

    pub(super) fn replay_position(&self) -> String {
        let (game, length) = (self.model.shown_game(), self.model.replay().map_or(0, Replay::length));
        let place = fill(self.words.replay_position, &[&self.words.count(game.moves()), &self.words.count(length)]);
        self.words.sentences(&[&place, &fill(self.words.said_score, &[&self.words.number(game.score())])])
    }

    fn timeline(&self, replay: &Replay) -> String {
        let along = |moves: usize| scaled(moves as u64, replay.length() as u64);
        let (first, last) = (replay.game.start().score, replay.source.game.score());
        let point = |(nth, score): (usize, &u64)| {
            format!(
                "L{} {}",
                scaled(nth as u64, replay.scores.len() as u64 - 1),
                1000 - scaled(score - first, last - first) * 9 / 10
            )
        };
        let curve = format!("M0 1000{}", replay.scores.iter().enumerate().map(point).collect::<String>());
        let mut shapes = path("area", &format!("{curve}V1000")) + &path("curve", &curve);
        let (mut labels, mut next_label) = (String::new(), u64::MAX);
        for split in replay.source.tally.splits.iter().rev() {
            let x = along(split.moves).min(1000);
            if x + LABEL_SPACING <= next_label {
                next_label = x;
                shapes += &path("milestone", &format!("M{x} 0V1000"));
                let class = tile_class(split.tile.max(1).ilog2() as u8);
                labels += &element(&format!(r#"b class="{class}" style="--at:{x}""#), &split.tile.to_string());
            }
        }
        for (grade, height) in [(Grade::Mistake, 200), (Grade::Blunder, 400)] {
            let mut places: Vec<u64> = flagged(self.model.replay_review())
                .filter(|(_, verdict)| verdict.grade == grade)
                .map(|(index, _)| along(index))
                .collect();
            places.dedup();
            shapes += &path(grade.name(), &places.iter().map(|x| format!("M{x} 1000v-{height}")).collect::<String>());
        }
        chart("", &shapes) + &labels
    }

    fn timeline_list(&self, replay: &Replay) -> String {
        let words = &self.words;
        let splits = replay.source.tally.splits.iter();
        let mut items: String = splits
            .map(|split| element("li", &fill(words.milestone, &[&words.count(split.moves), &split.tile.to_string()])))
            .collect();
        let last_flagged: Vec<_> = flagged(self.model.replay_review()).rev().take(MOST_LISTED).collect();
        for (index, verdict) in last_flagged.into_iter().rev() {
            items += &element("li", &fill(words.graded_move, &[&words.count(index + 1), words.grade(verdict.grade)]));
        }
        items
    }

    /// The verdict on the move that the player is trying again.
    fn tried_move(&self) -> Option<(Verdict, Attempt)> {
        let replay = self.model.replay()?;
        Some((*self.model.replay_review()?.moves.get(replay.game.moves())?, replay.attempt?))
    }

    pub(super) fn revealed_move(&self) -> Option<Direction> {
        self.tried_move().filter(|(_, attempt)| *attempt != Attempt::Choosing).map(|(verdict, _)| verdict.best)
    }

    pub(super) fn coach_speech(&self) -> String {
        let is_at_end = self.model.replay().is_some_and(|replay| replay.game.moves() == replay.length());
        match (self.model.replay_review(), self.tried_move()) {
            (_, Some((verdict, attempt))) => self.lesson(&verdict, attempt),
            (Some(review), None) if is_at_end => {
                self.words.sentences(&[&self.sound_share(review), &self.how_it_ended(review)])
            }
            (None, _) if self.model.replay_coach().is_some() => self.words.reviewing.into(),
            _ => String::new(),
        }
    }

    fn coach(&self, replay: &Replay) -> String {
        let words = &self.words;
        let Some(review) = self.model.replay_review() else {
            return match self.model.replay_coach() {
                Some(_) => element(
                    "div class=row",
                    &(element("p", words.reviewing) + &button("cancel-review", "", words.cancel)),
                ),
                None if replay.length() == 0 => String::new(),
                None => button("review", r#"class="primary wide""#, words.review_game),
            };
        };
        let here = replay.game.moves();
        let Some((verdict, attempt)) = self.tried_move() else { return self.summary(review) };
        let title = element("h2", &fill(words.graded_move, &[&words.count(here + 1), words.grade(verdict.grade)]));
        let mut buttons = String::new();
        if attempt == Attempt::Choosing {
            buttons += &button("reveal", "", words.show_answer);
        } else if let Some(next) = review.moments.iter().find(|moment| moment.index > here) {
            buttons += &button(&format!("moment:{}", next.index), r#"class="primary""#, words.next_moment);
        }
        buttons += &button(&format!("seek:{}", replay.length()), "", words.summary);
        title + &element("p", &self.lesson(&verdict, attempt)) + &element("div class=row", &buttons)
    }

    fn lesson(&self, verdict: &Verdict, attempt: Attempt) -> String {
        let words = &self.words;
        let played = fill(words.you_played, &[words.direction(verdict.played)]);
        let Attempt::Answered(guess) = attempt else { return words.sentences(&[&played, words.find_better]) };
        let response = guess.map(|guess| {
            let template = match guess.grade {
                _ if guess.played == verdict.best => words.guess_best,
                Grade::Mistake | Grade::Blunder => words.guess_bad,
                _ => words.guess_good,
            };
            fill(template, &[words.direction(guess.played)])
        });
        let has_found_it = guess.is_some_and(|guess| guess.played == verdict.best);
        let better =
            if has_found_it { String::new() } else { fill(words.better_was, &[words.direction(verdict.best)]) };
        let reason = Reason::find(self.model.shown_game().board(), verdict.played, verdict.best)
            .map(|reason| words.reason(reason, verdict.best));
        words.sentences(&[&response.unwrap_or_default(), &played, &reason.unwrap_or_default(), &better])
    }

    fn sound_share(&self, review: &Review) -> String {
        review
            .sound_permille()
            .map(|share| fill(self.words.sound_share, &[&self.words.permille(share.into())]))
            .unwrap_or_default()
    }

    /// How the player did in their earlier games of this size.
    fn comparison(&self) -> String {
        let (words, library, shown) = (&self.words, &self.model.library, self.model.shown());
        let earlier = || {
            let others =
                library.games.iter().filter(|head| head.id != shown.id && head.notes.updated <= shown.notes.updated);
            others.filter(|head| {
                head.size() == shown.game.size()
                    && ![Mark::Autoplay, Mark::SetUp].iter().any(|&mark| head.notes.marks.has(mark))
            })
        };
        let shares: Vec<u64> = earlier().filter_map(|head| library.soundness(head.id)).collect();
        let scores = Summary::of(earlier());
        match shares.iter().sum::<u64>().checked_div(shares.len() as u64) {
            Some(mean) => fill(words.earlier_share, &[&words.permille(mean)]),
            None if scores.games > 0 => fill(words.earlier_score, &[&words.number(scores.median)]),
            None => String::new(),
        }
    }

    fn how_it_ended(&self, review: &Review) -> String {
        let words = &self.words;
        let ending = match review.ending {
            Ending::Mistake(index) => fill(words.last_mistake, &[&words.count(index + 1)]),
            Ending::BadLuck => fill(words.bad_luck, &[&words.count(Review::ENDGAME_MOVES.min(review.moves.len()))]),
            _ if review.moments.is_empty() => words.no_mistakes.into(),
            _ => String::new(),
        };
        words.sentences(&[
            &ending,
            if self.model.shown_game().size() == Size::CLASSIC { "" } else { words.weaker_advice },
        ])
    }

    fn summary(&self, review: &Review) -> String {
        let words = &self.words;
        let moment = |index: usize, label: &str| {
            button(&format!("moment:{index}"), &format!("class={}", review.moves[index].grade.name()), label)
        };
        let mut markup = element("p class=lead", &self.sound_share(review));
        if !review.moments.is_empty() {
            let moments = review
                .moments
                .iter()
                .map(|key| moment(key.index, &fill(words.move_number, &[&words.count(key.index + 1)])));
            markup += &(element("h2", words.key_moments) + &element("div class=moments", &moments.collect::<String>()));
        }
        let mut ending = element("p", &self.how_it_ended(review));
        if let Ending::Mistake(index) = review.ending
            && review.moments.iter().all(|key| key.index != index)
        {
            ending += &moment(index, words.show);
        }
        let counts = [Grade::Best, Grade::Good, Grade::Mistake, Grade::Blunder].map(|grade| {
            element(
                &format!("li class={}", grade.name()),
                &[words.grade(grade), " ", &element("b", &words.count(review.count(grade)))].concat(),
            )
        });
        markup
            + &element("div class=row", &ending)
            + &element("ul class=grades", &counts.concat())
            + &element("p class=note", &self.comparison())
    }
}
