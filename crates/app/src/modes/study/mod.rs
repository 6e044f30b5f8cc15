//! The analysis board: replay, review, variations and setting up, on a copy of any game or position.

mod card;
mod coach;
mod editor;
mod line;
mod summary;
mod timeline;
mod view;

use crate::analyst::{Answer, Appraisals, Ticket};
use crate::base::keys::KeyPress;
use crate::base::motion::Motion;
use crate::base::route::{Route, Subject};
use crate::host::Host;
use crate::part::{Mode, Part, Screen};
use crate::transfer;
use crate::ui::board::Scene;
use crate::ui::words::Text;
use coach::Coach;
use editor::{Edit, Editor};
use line::Line;
use pocket2048::{Board, Cell, Direction, Format, Game, Position, Seed};
use pocket2048_store::{Event, Mark, Marks, Notes, Save, Tally};

/// Moves a second.
const SPEEDS: [u32; 4] = [1, 4, 16, 100];
/// A replay draws no more often than this, and takes several moves at once to keep its speed.
const MOST_STEPS_A_SECOND: u32 = 20;
const MISTAKES_A_PAGE: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum Activity {
    Looking,
    Replaying,
    /// The player is to find a better move, so the answer is hidden.
    Trying,
    /// The stored game has not come yet.
    Loading,
}

pub struct Study {
    /// A position that was set up is a game without a move.
    source: Save,
    line: Line,
    coach: Coach,
    appraisals: Appraisals,
    activity: Activity,
    /// While it is open, it has the board.
    editor: Option<Editor>,
    /// A place in [`SPEEDS`].
    speed: usize,
    /// How many flagged moves are listed.
    listed: usize,
    /// Counts the jumps after which the coach's text should be read from its top.
    page: u32,
}

pub enum Message {
    Seek(usize),
    /// Goes to a move from a list further down.
    Open(usize),
    StepBack,
    StepOn,
    ToggleReplay,
    NextSpeed,
    /// Goes to a flagged move and hides its answer.
    Try(usize),
    Reveal,
    /// Plays one move from the game's position, as a variation.
    Show(Direction),
    LeaveVariation,
    /// Puts the variation's new tile there, or changes it if it is there.
    PlaceTile(Cell),
    PlayFromHere,
    CopyPosition,
    StartReview,
    CancelReview,
    ListMore,
    OpenEditor,
    Edit(Edit),
    FinishEditing,
}

fn save_of(game: Game) -> Save {
    let notes = Notes { marks: Marks::default().with(Mark::SetUp), ..Notes::default() };
    Save { id: 0, game, notes, tally: Tally::default() }
}

fn position(board: Board) -> Option<Game> {
    Game::from_position(Position { board, score: 0 }, Seed::from_text(&board.code())).ok()
}

impl Study {
    /// `shown` and `board` are what was on screen.
    pub fn open(subject: Subject, shown: Save, board: Board, host: &mut Host) -> Study {
        let at = |board: Board| position(board).map_or(shown.clone(), save_of);
        let mut study = Study::of(match subject {
            Subject::Review | Subject::Watch => shown.clone(),
            Subject::Stored(_) | Subject::SetUp => at(board),
            Subject::Position(board) => at(board),
        });
        match subject {
            Subject::Stored(id) => {
                study.activity = Activity::Loading;
                host.session.store.load(id);
            }
            Subject::SetUp => study.editor = Some(Editor::new(board)),
            Subject::Review | Subject::Position(_) => study.begin(host),
            Subject::Watch => {
                study.begin(host);
                study.toggle_replay(host);
            }
        }
        study
    }

    fn of(mut source: Save) -> Study {
        source.game.forget_redo();
        Study {
            line: Line::new(source.game.clone()),
            source,
            coach: Coach::default(),
            appraisals: Appraisals::default(),
            activity: Activity::Looking,
            editor: None,
            speed: 1,
            listed: 0,
            page: 0,
        }
    }

    fn begin(&mut self, host: &mut Host) {
        self.coach = Coach::start(&self.source, host);
        self.speak(host);
    }

    fn switch_to(&mut self, source: Save, host: &mut Host) {
        self.coach.cancel(host);
        *self = Study { appraisals: std::mem::take(&mut self.appraisals), ..Study::of(source) };
        self.begin(host);
    }

    fn speak(&self, host: &mut Host) {
        // A running replay would talk without end.
        if self.activity != Activity::Replaying && self.editor.is_none() {
            host.say(card::speech(self, host));
        }
    }

    fn seek(&mut self, moves: usize, activity: Activity) {
        self.line.seek(moves);
        self.activity = activity;
    }

    fn toggle_replay(&mut self, host: &mut Host) {
        if self.activity == Activity::Replaying || self.line.length() == 0 {
            self.activity = Activity::Looking;
            return;
        }
        self.seek(if self.line.place() == self.line.length() { 0 } else { self.line.place() }, Activity::Replaying);
        host.step_after(300);
    }

    /// The flagged move before the position on the board, or the one after it.
    fn mistake(&self, is_later: bool) -> Option<usize> {
        let (flagged, here) = (self.coach.flagged(), self.line.place());
        if is_later {
            flagged.iter().find(|&&index| index > here)
        } else {
            flagged.iter().rfind(|&&index| index < here)
        }
        .copied()
    }

    /// At its last position a stored game simply goes on. Anywhere else a copy does.
    fn play_from_here(&self, host: &mut Host) {
        if self.source.id != 0 && self.line.is_at_end() {
            return host.session.store.resume(self.source.id);
        }
        let (line, marks) = self.line(host);
        host.session.start_copy(line, marks);
    }

    fn finish_editing(&mut self, host: &mut Host) {
        match self.editor.as_ref().and_then(|editor| position(editor.board)) {
            Some(game) => self.switch_to(save_of(game), host),
            None => host.tell(Text::PlaceATile),
        }
    }
}

impl Part for Study {
    type Message = Message;

    fn update(&mut self, message: Message, host: &mut Host) {
        let was_trying = self.activity == Activity::Trying;
        match message {
            Message::Seek(moves) => self.seek(moves, Activity::Looking),
            Message::Open(moves) | Message::Try(moves) => {
                self.seek(moves, if matches!(message, Message::Try(_)) { Activity::Trying } else { Activity::Looking });
                self.page += 1;
            }
            Message::StepBack => {
                self.activity = if was_trying && self.line.is_varied() { Activity::Trying } else { Activity::Looking };
                self.line.step_back();
            }
            Message::StepOn => self.seek(self.line.place() + 1, Activity::Looking),
            Message::ToggleReplay => self.toggle_replay(host),
            Message::NextSpeed => self.speed = (self.speed + 1) % SPEEDS.len(),
            Message::Reveal => self.seek(self.line.place(), Activity::Looking),
            Message::Show(direction) => {
                self.seek(self.line.place(), Activity::Looking);
                self.line.vary(direction, &mut host.random);
            }
            Message::LeaveVariation => self.line.seek(self.line.place()),
            Message::PlaceTile(cell) => self.line.place_new_tile(cell),
            Message::PlayFromHere => return self.play_from_here(host),
            Message::CopyPosition => {
                let code = position(*self.line.board()).and_then(|game| game.export(Format::Board).ok());
                return transfer::send_text(code.unwrap_or_default(), host);
            }
            Message::StartReview => self.coach = Coach::start(&self.source, host),
            Message::CancelReview => self.coach.cancel(host),
            Message::ListMore => return self.listed += MISTAKES_A_PAGE,
            Message::OpenEditor => {
                (self.editor, self.activity) = (Some(Editor::new(*self.line.board())), Activity::Looking)
            }
            Message::Edit(edit) => self.editor.iter_mut().for_each(|editor| editor.update(&edit, host)),
            Message::FinishEditing => self.finish_editing(host),
        }
        self.speak(host);
    }

    fn refresh(&mut self, host: &mut Host) {
        self.coach.refresh(&self.source, host);
        let is_still = matches!(self.activity, Activity::Looking | Activity::Trying) && self.editor.is_none();
        let boards = self.line.last_variation().map(|(before, _)| before).into_iter().chain([*self.line.board()]);
        let needed: Vec<Board> = boards.filter(|_| is_still && self.coach.may_advise()).collect();
        self.appraisals.need(&needed, &mut host.analyst);
    }

    fn hear(&mut self, event: &Event, host: &mut Host) {
        match event {
            _ if self.activity != Activity::Loading => {}
            Event::Loaded(save) => self.switch_to((**save).clone(), host),
            Event::Missing | Event::Unreadable(_) | Event::ReadFailed => host.go(Route::Play),
            _ => {}
        }
    }

    fn needs_catalog(&self, _: &Host) -> bool {
        self.coach.needs_catalog()
    }
}

impl Mode for Study {
    /// A variation is one step away from its game, and so is the editor unless the study began with it.
    fn depth(&self) -> u32 {
        1 + u32::from(self.line.is_varied() || (self.editor.is_some() && self.line.length() > 0))
    }

    fn back(&mut self, host: &mut Host) {
        if self.editor.take().is_none() {
            self.line.seek(self.line.place());
        }
        self.speak(host);
    }

    fn steer(&mut self, direction: Direction, host: &mut Host) {
        if let Some(editor) = &mut self.editor {
            return editor.update(&Edit::MoveCursor(direction), host);
        }
        match self.activity {
            Activity::Loading => return,
            // Each try starts from the game's position, until one is right.
            Activity::Trying if !card::has_found_it(self) => self.line.seek(self.line.place()),
            _ => self.activity = Activity::Looking,
        }
        if self.activity == Activity::Looking && self.line.follows_game(direction) {
            self.line.seek(self.line.place() + 1);
        } else if !self.line.vary(direction, &mut host.random) {
            return host.tell_with(host.words.blocked(direction), None);
        }
        host.notices.drop_old();
        self.speak(host);
    }

    fn key(&mut self, press: &KeyPress, host: &mut Host) -> bool {
        if !press.is_plain() || press.is_for_buttons() {
            return false;
        }
        let message = match &self.editor {
            Some(_) if press.key == "Enter" => Some(Message::FinishEditing),
            Some(_) => Edit::of_key(&press.key).map(Message::Edit),
            None => match (press.key.as_str(), press.code.as_str()) {
                ("Home", _) => Some(Message::Seek(0)),
                ("End", _) => Some(Message::Seek(self.line.length())),
                (" ", _) => Some(Message::ToggleReplay),
                ("Backspace" | "PageUp", _) | (_, "Comma") => Some(Message::StepBack),
                ("PageDown", _) | (_, "Period") => Some(Message::StepOn),
                ("ArrowLeft", _) if press.shift => Some(Message::StepBack),
                ("ArrowRight", _) if press.shift => Some(Message::StepOn),
                (_, "BracketLeft") => self.mistake(false).map(Message::Open),
                (_, "BracketRight") => self.mistake(true).map(Message::Open),
                _ => None,
            },
        };
        message.map(|message| self.update(message, host)).is_some()
    }

    fn step(&mut self, host: &mut Host) {
        if self.activity == Activity::Replaying {
            let steps = SPEEDS[self.speed].min(MOST_STEPS_A_SECOND);
            self.line.seek(self.line.place() + (SPEEDS[self.speed] / steps) as usize);
            if self.line.is_at_end() { self.interrupt(host) } else { host.step_after(1000 / steps) }
        }
    }

    fn interrupt(&mut self, host: &mut Host) {
        if self.activity == Activity::Replaying {
            self.activity = Activity::Looking;
            self.speak(host);
        }
    }

    fn answered(&mut self, ticket: Ticket, answer: Answer, host: &mut Host) {
        if self.appraisals.take(ticket, &answer) || self.coach.take(ticket, answer, &self.source, host) {
            self.speak(host);
        }
    }

    fn save(&self, _: &Host) -> Save {
        self.source.clone()
    }

    fn line(&self, _: &Host) -> (Game, Marks) {
        let marks = self.source.notes.marks;
        (self.line.to_here(), if self.source.id == 0 { marks } else { marks.with(Mark::Branch) })
    }

    fn scene(&self, _: &Host) -> Scene {
        if let Some(editor) = &self.editor {
            return Scene::of(editor.board, Motion::Still);
        }
        Scene { arrow: card::advised_move(self), ..Scene::of(*self.line.board(), self.line.motion) }
    }

    fn view(&self, host: &Host) -> Screen {
        Screen::new(self, self.editor.as_ref().map_or_else(|| view::layout(self, host), |editor| editor.layout(host)))
    }
}
