//! The running game: moves, undo, and what replaces it.

use crate::effect::Effect;
use crate::model::{Mode, Model, Motion};
use crate::notice::{Notice, Speech};
use crate::settings::Setting;
use crate::store::head::{Mark, Marks, Notes};
use crate::store::save::Save;
use crate::store::tally::{PAUSE_MILLIS, Tally};
use crate::store::vault::Tracked;
use pocket2048::{Direction, Game, Seed, Size};

/// By this move a game is worth asking the browser to keep.
const PERSIST_AT_MOVE: usize = 100;
const LONGEST_SEED_LABEL: usize = 60;

impl Model {
    /// Records a change to the running game, whose turns are the same as before up to `first_changed`.
    pub(crate) fn changed(&mut self, mark: Option<Mark>, first_changed: usize) {
        let notes = &mut self.vault.current.save.notes;
        notes.marks = mark.map_or(notes.marks, |mark| notes.marks.with(mark));
        (notes.updated, notes.writer, notes.revision) = (self.now, self.writer, notes.revision.wrapping_add(1));
        self.vault.touch(first_changed);
    }

    pub(crate) fn play(&mut self, direction: Direction, mark: Option<Mark>) {
        self.leave_replay();
        let before = *self.game().board();
        if before.slide(direction).is_none() {
            return self.say(Speech::Blocked(direction));
        }
        if self.game().moves() == Game::MAX_MOVES {
            self.continue_in_new_record();
        }
        let (moves, waited) = (self.game().moves(), self.clock.lap(self.now));
        let millis = if moves == 0 { 0 } else { waited };
        let Ok(turn) = self.vault.current.save.game.play_timed(direction, Some(millis)) else { return };
        self.changed(mark, moves);
        self.went_forward(Motion::Forward(before, turn));
        if moves + 1 == PERSIST_AT_MOVE && !self.surroundings.saves_follow_path {
            self.effects.push(Effect::Persist);
        }
    }

    fn went_forward(&mut self, motion: Motion) {
        let save = &mut self.vault.current.save;
        save.tally.add_last(&save.game);
        let is_new_win = save.game.board().is_won() && !std::mem::replace(&mut save.notes.win_announced, true);
        if save.notes.marks.counts_for_best() {
            self.raise_best(self.game().size(), self.game().score());
        }
        self.board_changed(motion);
        if is_new_win {
            self.tell(Notice::Won);
        }
        if !matches!(self.mode, Mode::Autoplay) || self.game().board().is_over() {
            self.say(Speech::Moved { is_new_win });
        }
    }

    fn board_changed(&mut self, motion: Motion) {
        self.hint = None;
        self.animate(motion);
        self.age_notice();
    }

    /// A record holds a million moves. The game goes on from its last position in a new one.
    fn continue_in_new_record(&mut self) {
        if let Ok(game) = Game::from_position(self.game().position(), Seed(self.game().seed().draw(u64::MAX / 2))) {
            self.start(game, self.save().notes.marks, String::new());
            self.tell(Notice::MoveLimit);
        }
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.settings.is_on(Setting::Undo) && self.game().moves() > 0
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.settings.is_on(Setting::Undo) && self.game().moves() < self.game().all_turns().len()
    }

    pub(crate) fn undo(&mut self) {
        self.leave_replay();
        let Some(&turn) = self.game().turns().last().filter(|_| self.can_undo()) else {
            return self.say(Speech::NothingToUndo);
        };
        let save = &mut self.vault.current.save;
        save.tally.remove_last(&save.game);
        save.game.undo();
        self.changed(Some(Mark::Undo), usize::MAX);
        self.clock.lap(self.now);
        self.notice = None;
        self.board_changed(Motion::Backward(*self.game().board(), turn));
        self.say(Speech::Undone);
    }

    pub(crate) fn redo(&mut self) {
        self.leave_replay();
        if !self.can_redo() {
            return self.say(Speech::NothingToRedo);
        }
        let motion = Motion::Forward(*self.game().board(), self.game().all_turns()[self.game().moves()]);
        self.vault.current.save.game.redo();
        self.changed(None, usize::MAX);
        self.clock.lap(self.now);
        self.went_forward(motion);
    }

    pub(crate) fn new_game(&mut self, size: Option<Size>, seed: Option<String>) {
        let size = size.unwrap_or(self.game().size());
        match seed {
            Some(text) => self.load(Game::new(size, Seed::from_text(&text)), Mark::ChosenSeed, Some(text)),
            None => self.start_random_game(size),
        }
    }

    pub(crate) fn start_random_game(&mut self, size: Size) {
        let game = Game::new(size, Seed(self.random()));
        self.start(game, Marks::default(), String::new());
    }

    pub(crate) fn load(&mut self, game: Game, mark: Mark, seed: Option<String>) {
        let marks = if seed.is_some() { Marks::default().with(Mark::ChosenSeed) } else { Marks::default() };
        self.start(game, marks.with(mark), seed.unwrap_or_default().chars().take(LONGEST_SEED_LABEL).collect());
    }

    pub(crate) fn start(&mut self, game: Game, marks: Marks, seed_label: String) {
        let notes = Notes {
            marks,
            win_announced: game.board().is_won(),
            seed_label,
            updated: self.now,
            writer: self.writer,
            revision: 0,
        };
        let save = Save { id: self.random(), tally: Tally::of(&game), game, notes };
        self.make_running(Tracked::unsaved(save, None));
    }

    /// The last game goes to the archive, and a notice offers the way back.
    pub(crate) fn make_running(&mut self, tracked: Tracked) {
        let last = self.save().head();
        self.vault.switch_to(tracked);
        self.point_at_running();
        self.panel = None;
        self.show_running_game();
        if !self.sync.has_started {
            return;
        }
        self.animate(Motion::Appear);
        if last.id != self.save().id && !last.is_blank() {
            self.tell(Notice::Archived(last.id));
        }
        self.say(Speech::Started);
        // Left on New Game, the focus would let a stray Space or Enter replace this game too.
        self.effects.push(Effect::Focus("board"));
    }

    pub(crate) fn show_running_game(&mut self) {
        (self.mode, self.hint, self.notice) = (Mode::Playing, None, None);
        self.clock.lap(self.now);
        self.animate(Motion::Still);
    }

    /// Whether the line with the time is on screen and counting.
    pub(crate) fn is_clock_ticking(&self) -> bool {
        self.settings.is_on(Setting::Pace)
            && !self.is_hidden
            && self.game().moves() > 0
            && !self.game().board().is_over()
            && self.clock.elapsed(self.now) <= PAUSE_MILLIS
    }
}
