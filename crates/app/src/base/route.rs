//! Where a control leads when that lies outside its own mode or panel. Only the app follows routes.

use super::day::Day;
use pocket2048::internal::{Drill, Lesson};
use pocket2048::{Board, Game};
use pocket2048_store::{GameId, Save};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum PanelKind {
    Menu,
    Calendar,
    Boards,
    Archive,
    Backup,
    Statistics,
    Share,
    Import,
    Settings,
    Help,
}

impl PanelKind {
    /// The id of its section. The menu item that opens it has `open-` in front.
    pub fn name(self) -> &'static str {
        match self {
            PanelKind::Menu => "menu",
            PanelKind::Calendar => "calendar",
            PanelKind::Boards => "boards",
            PanelKind::Archive => "archive",
            PanelKind::Backup => "backup",
            PanelKind::Statistics => "stats",
            PanelKind::Share => "share",
            PanelKind::Import => "import",
            PanelKind::Settings => "settings",
            PanelKind::Help => "help",
        }
    }
}

/// What the analysis board opens on.
#[derive(Clone)]
pub enum Subject {
    /// The game on screen, with the coach's review.
    Review,
    /// The game on screen, replayed from its start.
    Watch,
    /// A stored game, with the coach's review.
    Stored(GameId),
    /// The editor, starting from the board on screen.
    SetUp,
    Position(Board),
}

/// What practice opens on.
#[derive(Clone)]
pub enum Exercise {
    /// The list to choose from.
    Any,
    /// Sliding and merging, for someone who has never played.
    FirstSteps,
    Lesson(Lesson),
    Drill(Drill),
}

#[derive(Clone)]
pub enum Route {
    /// The running game, with no dialog over it.
    Play,
    /// The engine plays a copy of the board on screen.
    Autoplay,
    Study(Subject),
    Practice(Exercise),
    Panel(PanelKind),
    /// From a panel to the menu.
    BackToMenu,
    ClosePanel,
    Today,
    /// That day's game: its first attempt, or its result if that has ended.
    Day(Day),
    /// "Go back" or "Back to my game".
    WayBack,
    /// Makes a stored game the running one.
    Resume(GameId),
    /// A game that was offered, and that the player accepts.
    Import(Rc<Game>),
    /// Share, for a game other than the one on screen.
    Share(Rc<Save>),
    SaveBackup,
    /// Takes the running game, which was imported, as a challenge.
    BeatImportedGame,
    /// The game that the running one is out to beat.
    WatchRival,
}
