//! All that a mode or panel may see and use beyond its own state. It knows none of them.

use crate::analyst::{Analyst, Hinted};
use crate::base::effect::{Effect, Timer};
use crate::base::entered::Entered;
use crate::base::motion::Motion;
use crate::base::notice::{Notices, Speech};
use crate::base::platform::Platform;
use crate::base::route::Route;
use crate::base::settings::Settings;
use crate::session::{Advice, Session, daily};
use crate::ui::words::{Text, Words};
use pocket2048::internal::Random;
use pocket2048::{Direction, Game, Seed, Size};
use pocket2048_store::{Mark, Marks};

/// By this move a game is worth asking the browser to keep.
const PERSIST_AT_MOVE: usize = 100;

pub struct Host {
    pub session: Session,
    pub analyst: Analyst,
    pub settings: Settings,
    pub entered: Entered,
    pub words: Words,
    pub platform: Platform,
    pub notices: Notices,
    pub speech: Speech,
    pub random: Random,
    /// Milliseconds since 1970 at the action in hand.
    pub now: u64,
    /// What the action in hand has asked of the browser so far.
    pub effects: Vec<Effect>,
    /// Where it has asked to go. The app follows once the part has returned.
    pub route: Option<Route>,
}

impl Host {
    pub fn go(&mut self, route: Route) {
        self.route = Some(route);
    }

    pub fn focus(&mut self, id: &str) {
        self.effects.push(Effect::Focus(id.into()));
    }

    /// Asks for the mode's `step` after this many milliseconds.
    pub fn step_after(&mut self, millis: u32) {
        self.effects.push(Effect::Timer(Timer::Step, millis));
    }

    /// For screen readers only.
    pub fn say(&mut self, text: String) {
        self.speech.say(self.words.spoken(text));
    }

    /// On screen and aloud.
    pub fn tell(&mut self, text: Text) {
        self.tell_with(self.words.get(text).into(), None);
    }

    /// A notice that is already in words, perhaps with a button.
    pub fn tell_with(&mut self, text: String, offer: Option<(Text, Route)>) {
        self.say(text.clone());
        self.notices.add(text, offer.map(|(label, route)| (self.words.get(label).into(), route)));
    }

    /// Takes these settings, and stores those that differ.
    pub fn change_settings(&mut self, settings: Settings) {
        for ((key, word), (_, old)) in settings.stored().into_iter().zip(self.settings.stored()) {
            if word != old {
                self.effects.push(Effect::SetLocal(key, word.into()));
            }
        }
        self.follow_settings(settings);
    }

    pub fn follow_settings(&mut self, settings: Settings) {
        if std::mem::replace(&mut self.settings, settings).language != settings.language {
            self.words.choose(settings.language);
        }
    }

    /// Starts a game from a typed seed, or from a random one.
    pub fn new_game(&mut self, size: Size, seed: Option<String>) {
        let (number, marks) = match &seed {
            Some(text) => (Seed::from_text(text), Marks::default().with(Mark::ChosenSeed)),
            None => (self.random.seed(), Marks::default()),
        };
        self.session.store.start(
            Game::with_rules(size, number, self.platform.rules_block.rules),
            marks,
            seed.unwrap_or_default(),
        );
    }

    /// Makes a move in the running game. `mark` tells who made it, if not the player.
    pub fn play(&mut self, direction: Direction, mark: Option<Mark>) {
        if !self.session.play(direction, mark, self.now) {
            let is_over = self.session.game().board().is_over();
            return self.say(if is_over {
                self.words.get(Text::GameOver).into()
            } else {
                self.words.blocked(direction)
            });
        }
        if self.session.game().moves() == PERSIST_AT_MOVE && !self.platform.prompts_to_persist {
            self.effects.push(Effect::Persist);
        }
        if mark.is_none() && self.session.day().is_some() {
            daily::note_move(&mut self.session.store, self.words.day_of(self.now));
        }
        self.notices.player_moved();
        // Autoplay would talk without end.
        if mark != Some(Mark::Autoplay) || self.session.game().board().is_over() {
            self.say_move();
        }
    }

    pub fn undo(&mut self) {
        let text = if !self.settings.undo {
            self.words.get(Text::SaidUndoIsOff).into()
        } else if self.session.undo(self.now) {
            self.words.sentences(&[self.words.get(Text::SaidUndone), &self.words.score(self.session.game().score())])
        } else {
            self.words.get(Text::SaidNoUndo).into()
        };
        self.say(text);
    }

    pub fn redo(&mut self) {
        if self.settings.undo && self.session.redo(self.now) {
            return self.say_move();
        }
        self.say(self.words.get(if self.settings.undo { Text::SaidNoRedo } else { Text::SaidUndoIsOff }).into());
    }

    /// Shows the engine's advice, unless the running game has left that board.
    pub fn show_hint(&mut self, Hinted { board, hint, advice }: &Hinted) {
        let Some(direction) = hint.direction.filter(|_| board == self.session.game().board()) else { return };
        let Some(why) = *advice else { return };
        self.say(self.words.advice(why, direction, board));
        self.session.advice = Some(Advice { direction, why });
        self.session.mark(Mark::Hints);
    }

    fn say_move(&mut self) {
        let (words, game) = (&self.words, self.session.game());
        let Motion::Forward(before, turn) = &self.session.motion else { return };
        let is_news = game.board().is_over() || self.session.won_at == Some(game.moves());
        let news = self.outcome().filter(|_| is_news).unwrap_or_default();
        self.say(words.sentences(&[&words.turn(before, turn), &words.score(game.score()), &news]));
    }

    /// The running game's end or its fresh win, in words.
    pub fn outcome(&self) -> Option<String> {
        let game = self.session.game();
        let text = match (game.board().is_over(), self.session.has_just_won()) {
            (true, true) => Text::WonAndOver,
            (true, false) => Text::GameOver,
            (false, true) => Text::Won,
            (false, false) => return None,
        };
        Some(self.words.fill(text, &[&game.size().goal().to_string()]))
    }

    /// The running game, for someone who cannot see it.
    pub fn say_game(&mut self) {
        let (words, game) = (&self.words, self.session.game());
        let shape = words.fill(Text::SaidSize, &[&words.count(game.size().rows()), &words.count(game.size().cols())]);
        self.say(words.sentences(&[&shape, &words.score(game.score()), &words.whole_board(game.board())]));
    }
}
