//! Looking at a game or a board: its review, the walk through its key moments, the analysis board and the editor.
//!
//! Each is a page with its own state. They lie on one another, and Back takes the top one away.

mod analysis;
mod coach;
mod curve;
mod editor;
mod headline;
mod summary;
mod walk;

use crate::analyst::{Answer, Ticket};
use crate::base::entered::Stage;
use crate::base::keys::KeyPress;
use crate::base::motion::Motion;
use crate::base::route::{Route, Subject};
use crate::host::Host;
use crate::part::{Layout, Mode, Part, Screen};
use crate::ui::board::Scene;
use crate::ui::guide::{GUIDE, top_bar};
use crate::ui::html::{Html, button, link};
use crate::ui::icons::Icon;
use crate::ui::words::{Text, Words};
use analysis::Analysis;
use coach::Coach;
use editor::Editor;
use pocket2048::{Board, Direction, Game, Position, Seed};
use pocket2048_store::{Event, Mark, Marks, Save};
use walk::Walk;

pub struct Study {
    /// The game under review. There is none while it loads, or if the study began with a board.
    coach: Option<Coach>,
    /// The page on screen.
    page: Page,
    /// Those that Back returns to, the next one last.
    below: Vec<Page>,
}

enum Page {
    /// A stored game has been asked for. Meanwhile the board stays as it was.
    Loading(Board),
    /// It shows what the coach has, and has no state of its own.
    Summary,
    Walk(Box<Walk>),
    Analysis(Box<Analysis>),
    Editor(Box<Editor>),
}

pub enum Message {
    Back,
    /// The player agrees that advice on the running game counts as a hint.
    AcceptHints,
    ReviewAgain,
    OpenSummary,
    OpenWalk,
    /// At the board after this many moves.
    OpenAnalysis(usize),
    OpenEditor,
    FinishEditing,
    PlayFromHere,
    Walk(walk::Message),
    Analysis(analysis::Message),
    Editor(editor::Message),
}

/// A board as a game without a move. `None` if no game can start from it.
fn game_at(board: Board) -> Option<Game> {
    Game::from_position(Position { board, score: 0 }, Seed::from_text(&board.code())).ok()
}

impl Study {
    /// `shown` and `board` are what was on screen.
    pub fn open(subject: Subject, shown: Save, board: Board, host: &mut Host) -> Study {
        let mut coach = None;
        let page = match subject {
            Subject::Review => {
                coach = Some(Coach::new(shown));
                Page::Summary
            }
            Subject::Watch => {
                let mut analysis = Analysis::of_game(coach.insert(Coach::new(shown)), 0);
                analysis.update(analysis::Message::ToggleReplay, host);
                Page::Analysis(Box::new(analysis))
            }
            Subject::Stored(id) => {
                host.session.store.load(id);
                Page::Loading(board)
            }
            Subject::SetUp => Page::Editor(Box::new(Editor::new(host.entered.board().unwrap_or(board), board))),
            Subject::Position(board) => match game_at(board) {
                Some(game) => Page::Analysis(Box::new(Analysis::of_board(game))),
                None => Page::Editor(Box::new(Editor::new(board, board))),
            },
        };
        let mut study = Study { coach, page, below: Vec::new() };
        study.refresh(host);
        study.speak(host);
        study
    }

    fn push(&mut self, page: Page, host: &mut Host) {
        self.interrupt(host);
        self.below.push(std::mem::replace(&mut self.page, page));
        host.notices.drop_old();
    }

    fn finish_editing(&mut self, host: &mut Host) {
        let Page::Editor(editor) = &self.page else { return };
        match editor.finish(&host.words) {
            Ok(game) => {
                // The new board takes the place of the one that it was edited from.
                self.below.pop_if(|page| matches!(page, Page::Analysis(analysis) if !analysis.is_of_game()));
                self.page = Page::Analysis(Box::new(Analysis::of_board(game)));
                host.notices.drop_old();
                self.speak(host);
            }
            Err(why) => host.tell_with(why, None),
        }
    }

    /// At its last board a stored game simply goes on. Anywhere else a copy does.
    fn play_from_here(&self, host: &mut Host) {
        match (&self.page, self.game_on_screen().and_then(Save::listed_id)) {
            (Page::Analysis(analysis), Some(id)) if analysis.is_at_end() => host.session.store.resume(id),
            _ => {
                let (line, marks) = self.line(host);
                host.session.start_copy(line, marks);
            }
        }
    }

    /// `None` where the board on screen belongs to no game.
    fn game_on_screen(&self) -> Option<&Save> {
        match &self.page {
            Page::Editor(_) => None,
            Page::Analysis(analysis) if !analysis.is_of_game() => None,
            _ => self.coach.as_ref().map(Coach::save),
        }
    }

    fn speak(&self, host: &mut Host) {
        let speech = match (&self.page, &self.coach) {
            (Page::Summary, Some(coach)) => Some(summary::speech(coach, host)),
            (Page::Walk(walk), _) => Some(walk.speech(&host.words)),
            (Page::Analysis(analysis), coach) => analysis.speech(coach.as_ref(), host),
            _ => None,
        };
        speech.into_iter().for_each(|speech| host.say(speech));
    }

    /// The first button of the top bar.
    fn way_back(&self, words: &Words) -> Html<Message> {
        let label = match self.below.last() {
            None => return link("leave", Route::Play).icon(Icon::CLOSE, words.get(Text::BackToGame)),
            Some(Page::Summary) => Text::BackToSummary,
            Some(_) => Text::BackAStep,
        };
        button("page-back", Message::Back).icon(Icon::BACK, words.get(label))
    }

    fn close_page(&mut self, host: &mut Host) {
        if let Some(page) = self.below.pop() {
            self.page = page;
            host.notices.drop_old();
        }
    }
}

impl Part for Study {
    type Message = Message;

    fn update(&mut self, message: Message, host: &mut Host) {
        match (message, &mut self.page, &mut self.coach) {
            (Message::Back, ..) => self.close_page(host),
            (Message::AcceptHints, ..) => host.session.mark(Mark::Hints),
            (Message::ReviewAgain, _, Some(coach)) => coach.start(host),
            (Message::OpenSummary, ..) => (self.page, self.below) = (Page::Summary, Vec::new()),
            (Message::OpenWalk, _, Some(coach)) => {
                let walk = Walk::new(coach).map(|walk| Page::Walk(Box::new(walk)));
                walk.into_iter().for_each(|page| self.push(page, host));
            }
            (Message::OpenAnalysis(moves), _, Some(coach)) => {
                let page = Page::Analysis(Box::new(Analysis::of_game(coach, moves)));
                self.push(page, host);
            }
            (Message::OpenEditor, ..) => {
                let board = self.scene(host).board;
                self.push(Page::Editor(Box::new(Editor::new(board, board))), host);
            }
            (Message::FinishEditing, ..) => return self.finish_editing(host),
            (Message::PlayFromHere, ..) => return self.play_from_here(host),
            (Message::Walk(message), Page::Walk(walk), _) => walk.update(message, host),
            (Message::Analysis(message), Page::Analysis(analysis), _) => analysis.update(message, host),
            (Message::Editor(message), Page::Editor(editor), _) => editor.update(message, host),
            _ => {}
        }
        self.speak(host);
    }

    fn refresh(&mut self, host: &mut Host) {
        if let Some(coach) = &mut self.coach {
            coach.refresh(host);
        }
        let entered = match &mut self.page {
            Page::Walk(walk) => {
                walk.refresh(host);
                None
            }
            Page::Analysis(analysis) => {
                analysis.refresh(self.coach.as_ref(), host);
                analysis.entered_board().map(|board| (board, Stage::Analysing))
            }
            Page::Editor(editor) => editor.entered_board(host).map(|board| (board, Stage::Editing)),
            Page::Loading(_) | Page::Summary => None,
        };
        let write = match entered {
            Some((board, stage)) => host.entered.keep(board, stage),
            None => host.entered.leave(),
        };
        host.effects.extend(write);
    }

    fn hear(&mut self, event: &Event, host: &mut Host) {
        match event {
            _ if !matches!(self.page, Page::Loading(_)) => {}
            Event::Loaded(save) => {
                (self.coach, self.page) = (Some(Coach::new((**save).clone())), Page::Summary);
                self.refresh(host);
                self.speak(host);
            }
            Event::Missing | Event::Unreadable(_) | Event::ReadFailed => host.go(Route::Play),
            _ => {}
        }
    }

    fn needs_catalog(&self, _: &Host) -> bool {
        self.coach.as_ref().is_some_and(Coach::needs_catalog)
    }
}

impl Mode for Study {
    fn depth(&self) -> u32 {
        let within = if let Page::Analysis(analysis) = &self.page { analysis.depth() } else { 0 };
        1 + self.below.len() as u32 + within
    }

    fn back(&mut self, host: &mut Host) {
        match &mut self.page {
            Page::Analysis(analysis) if analysis.depth() > 0 => analysis.back(),
            _ => self.close_page(host),
        }
        self.speak(host);
    }

    fn steer(&mut self, direction: Direction, host: &mut Host) {
        let has_moved = match &mut self.page {
            Page::Editor(editor) => return editor.update(editor::Message::MoveCursor(direction), host),
            Page::Loading(_) | Page::Summary => return,
            Page::Walk(walk) => walk.steer(direction, host),
            Page::Analysis(analysis) => analysis.steer(direction, host),
        };
        if has_moved {
            host.notices.drop_old();
            self.speak(host);
        } else {
            host.tell_with(host.words.blocked(direction), None);
        }
    }

    fn key(&mut self, press: &KeyPress, host: &mut Host) -> bool {
        if !press.is_plain() || press.is_for_buttons() {
            return false;
        }
        let is_enter = press.key == "Enter" && !press.is_repeat;
        let message = match (&self.page, &self.coach) {
            (Page::Summary, Some(coach)) if is_enter => summary::way_on(coach),
            (Page::Walk(walk), _) if is_enter => walk.way_on().map(Message::Walk),
            (Page::Editor(_), _) if is_enter => Some(Message::FinishEditing),
            (Page::Editor(_), _) => editor::Message::of_key(&press.key).map(Message::Editor),
            (Page::Analysis(analysis), coach) => analysis.key(press, coach.as_ref()).map(Message::Analysis),
            _ => None,
        };
        message.map(|message| self.update(message, host)).is_some()
    }

    fn step(&mut self, host: &mut Host) {
        let has_news = match &mut self.page {
            Page::Walk(walk) => walk.step(host),
            Page::Analysis(analysis) => analysis.step(host),
            _ => false,
        };
        if has_news {
            self.speak(host);
        }
    }

    fn interrupt(&mut self, host: &mut Host) {
        let has_stopped = match &mut self.page {
            Page::Walk(walk) => walk.interrupt(),
            Page::Analysis(analysis) => analysis.interrupt(),
            _ => false,
        };
        if has_stopped {
            self.speak(host);
        }
    }

    fn answered(&mut self, ticket: Ticket, answer: Answer, host: &mut Host) {
        let is_pages = match &mut self.page {
            Page::Walk(walk) => walk.take(ticket, &answer, host),
            Page::Analysis(analysis) => analysis.take(ticket, &answer),
            _ => false,
        };
        if is_pages || self.coach.as_mut().is_some_and(|coach| coach.take(ticket, answer, host)) {
            self.speak(host);
        }
    }

    fn save(&self, host: &Host) -> Save {
        let of_board = || Some(Save::unlisted(game_at(self.scene(host).board)?, Marks::default().with(Mark::SetUp)));
        self.game_on_screen().cloned().or_else(of_board).unwrap_or_else(|| host.session.save().clone())
    }

    fn line(&self, host: &Host) -> (Game, Marks) {
        let Save { mut game, notes, .. } = self.save(host);
        match (&self.page, self.coach.as_ref().and_then(Coach::finished)) {
            (Page::Analysis(analysis), _) => game = analysis.to_here(),
            (Page::Summary, Some(finished)) => {
                game.seek(finished.picture.index.map_or(game.moves(), |index| index + 1));
                game.forget_redo();
            }
            _ => {}
        }
        (game, if self.game_on_screen().is_some() { notes.marks.with(Mark::Branch) } else { notes.marks })
    }

    fn scene(&self, host: &Host) -> Scene {
        match (&self.page, &self.coach) {
            (Page::Summary, Some(coach)) => summary::scene(coach),
            (Page::Walk(walk), _) => walk.scene(),
            (Page::Analysis(analysis), coach) => analysis.scene(coach.as_ref(), host),
            (Page::Editor(editor), _) => Scene::of(editor.board(), Motion::Still),
            (&Page::Loading(board), _) => Scene::of(board, Motion::Still),
            (Page::Summary, None) => Scene::of(*host.session.game().board(), Motion::Still),
        }
    }

    fn view(&self, host: &Host) -> Screen {
        let (words, back) = (&host.words, self.way_back(&host.words));
        let layout = match (&self.page, &self.coach) {
            (Page::Summary, Some(coach)) => summary::layout(back, coach, host),
            (Page::Walk(walk), _) => walk.layout(back, words),
            (Page::Analysis(analysis), coach) => analysis.layout(back, coach.as_ref(), self.below.is_empty(), host),
            (Page::Editor(editor), _) => editor.layout(back, words),
            _ => guide(top_bar(back, words.get(Text::Loading), None, None, words), None, Vec::new()),
        };
        Screen::new(self, layout)
    }
}

/// The layout of every page.
fn guide(bar: Html<Message>, overlay: Option<Html<Message>>, rest: Vec<Html<Message>>) -> Layout<Message> {
    Layout { name: GUIDE, top: vec![bar], overlay, lead: Vec::new(), rest }
}
