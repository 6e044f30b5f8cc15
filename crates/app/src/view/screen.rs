//! The play screen: scores, buttons, and the one line under the board.

use super::html::button;
use super::{Part, View};
use crate::model::Mode;
use crate::notice::Notice;
use crate::replay::Attempt;
use crate::settings::Setting;
use crate::store::game_key;
use crate::text::{duration, fill};
use pocket2048::Direction;

impl View<'_> {
    pub(super) fn screen(&mut self) {
        let model = self.model;
        let (game, settings) = (model.shown_game(), &model.settings);
        self.attribute("page", "lang", Some(self.words.language.tag()));
        self.attribute("page", "data-theme", Some(settings.get(Setting::Theme)));
        self.attribute("page", "data-animation", Some(settings.get(Setting::Animation)));
        self.attribute("game", "data-mode", Some(self.mode_name()));
        self.attribute("game", "style", Some(&format!("--rows:{};--cols:{}", game.size().rows(), game.size().cols())));
        for (id, score) in [("score", game.score()), ("best", model.best(game.size()))] {
            self.text(id, &self.words.number(score));
            self.attribute(
                id,
                "class",
                (score >= 1_000_000).then_some(if score < 100_000_000 { "long" } else { "huge" }),
            );
        }
        self.show("warning", model.sync.is_failing);
        self.show("undo", settings.is_on(Setting::Undo));
        self.attribute("undo", "aria-disabled", (!model.can_undo()).then_some("true"));
        self.show("hint", settings.is_on(Setting::Hints));
        self.attribute("hint", "aria-disabled", game.board().is_over().then_some("true"));
        self.show(
            "pad",
            model.replay().map_or(settings.is_on(Setting::Pad), |replay| replay.attempt == Some(Attempt::Choosing)),
        );
        self.attribute("arrow", "data-direction", model.hint.or_else(|| self.revealed_move()).map(Direction::name));
        self.pace();
        self.status();
        // The alternating space makes a repeated sentence a change, which screen readers speak again.
        let speech = if model.panel.is_some() { String::new() } else { self.speech() };
        self.text("speech", &if model.speech.1 % 2 == 1 && !speech.is_empty() { speech + "\u{a0}" } else { speech });
    }

    fn mode_name(&self) -> &'static str {
        match &self.model.mode {
            Mode::Playing => "playing",
            Mode::Autoplay => "autoplay",
            Mode::Replay(_) => "replay",
        }
    }

    fn pace(&mut self) {
        let model = self.model;
        let is_shown = model.settings.is_on(Setting::Pace) && model.replay().is_none();
        self.show("pace", is_shown);
        if is_shown {
            let tally = &model.save().tally;
            let thinking = if model.is_clock_ticking() { model.clock.elapsed(model.now) } else { 0 };
            let (time, moves) = (duration(tally.millis + u64::from(thinking)), self.words.count(model.game().moves()));
            self.text(
                "pace",
                &fill(self.words.pace, &[&time, &moves, &self.words.tenths(tally.pace_tenths().unwrap_or(0))]),
            );
        }
    }

    /// The end of the running game in words, or nothing while it goes on.
    pub(super) fn ending(&self) -> String {
        let game = self.model.game();
        let won_at_last = self
            .model
            .save()
            .tally
            .splits
            .last()
            .is_some_and(|split| (split.tile, split.moves) == (game.size().goal(), game.moves()));
        match (game.board().is_over(), won_at_last) {
            (false, _) => String::new(),
            (true, false) => self.words.over.into(),
            (true, true) => fill(self.words.won_and_over, &[&game.size().goal().to_string()]),
        }
    }

    fn status(&mut self) {
        let (model, words) = (self.model, &self.words);
        let board = model.game().board();
        let notice = model.notice.as_ref().map(|(notice, _)| notice).filter(|_| model.panel.is_none());
        let mut buttons = String::new();
        let (tone, text) = if matches!(model.mode, Mode::Autoplay) {
            let speed = match model.settings.get(Setting::AutoplaySpeed) {
                "slow" => words.slow,
                "steady" => words.steady,
                "fast" => words.quick,
                _ => words.flat_out,
            };
            buttons = button("autoplay-speed", "", &fill(words.speed, &[speed])) + &button("stop", "", words.stop);
            ("notice", words.autoplaying.into())
        } else if let Some(notice) = notice.filter(|notice| **notice != Notice::Won || !board.is_over()) {
            match notice {
                Notice::Archived(id) | Notice::OtherTabSwitched(id) => {
                    buttons = button(&game_key("resume:", *id), "", words.go_back)
                }
                Notice::ReviewReady => buttons = button("show-review", "", words.show),
                _ => {}
            }
            (if *notice == Notice::Won { "won" } else { "notice" }, words.notice(notice, board.size()))
        } else if model.replay().is_some() {
            ("none", String::new())
        } else if model.sync.glimpse.is_some() {
            ("quiet", String::new())
        } else if board.is_over() {
            ("over", self.ending())
        } else if let Some(direction) = model.hint {
            ("notice", fill(words.hint_is, &[words.direction(direction)]))
        } else if board.is_won() {
            ("quiet", fill(words.next_goal, &[&(2 * board.top_tile()).to_string()]))
        } else {
            ("quiet", fill(words.goal, &[&board.size().goal().to_string()]))
        };
        if matches!(model.mode, Mode::Playing) {
            if board.is_over() && model.game().moves() > 0 {
                buttons += &button("review", r#"class="primary""#, words.review);
            }
            if model.can_redo() {
                buttons += &button("redo", "", words.redo);
            }
        }
        self.attribute("status", "data-tone", Some(tone));
        self.text("status-text", &text);
        self.set("status-buttons", Part::Html, &buttons);
    }
}
