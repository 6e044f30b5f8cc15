//! Everything that the page knows.

use crate::clock::Clock;
use crate::coach::Coach;
use crate::effect::Effect;
use crate::input::Swipe;
use crate::jobs::Jobs;
use crate::library::Library;
use crate::notice::{Notice, Speech};
use crate::replay::Replay;
use crate::settings::{Setting, Settings};
use crate::store::backup::Backup;
use crate::store::save::Save;
use crate::store::sync::{LOCAL_HAS_GAMES, Sync};
use crate::store::tally::Tally;
use crate::store::vault::{Tracked, Vault};
use crate::store::{Entries, head::Notes};
use crate::text::{Language, Locale, Words};
use pocket2048::{Board, Direction, Game, Seed, Size, Turn};

/// What the browser knows at the start.
pub struct Surroundings {
    /// Random bits, from which this tab draws its seeds and ids.
    pub entropy: u64,
    /// The browser's languages, preferred first.
    pub languages: Vec<String>,
    /// The page's address without a fragment, if it is hosted.
    pub address: Option<String>,
    /// Whether moving the file would part it from its saves, as in Firefox.
    pub saves_follow_path: bool,
    /// This game's entries in local storage, without their prefix.
    pub local: Entries,
    pub locale: Box<dyn Locale>,
}

#[derive(Default)]
pub enum Mode {
    #[default]
    Playing,
    Autoplay,
    Replay(Box<Replay>),
}

/// A page of the one dialog.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    Menu,
    Boards,
    Archive,
    Stats,
    Share,
    Import,
    Settings,
    Help,
}

impl Panel {
    /// Each panel, the id of its section, and the id of the menu item that opens it.
    pub const ALL: [(Panel, &str, &str); 8] = [
        (Panel::Menu, "menu", "open-menu"),
        (Panel::Boards, "boards", "open-boards"),
        (Panel::Archive, "archive", "open-archive"),
        (Panel::Stats, "stats", "open-stats"),
        (Panel::Share, "share", "open-share"),
        (Panel::Import, "import", "open-import"),
        (Panel::Settings, "settings", "open-settings"),
        (Panel::Help, "help", "open-help"),
    ];
}

/// How the board on screen came about. It is a plan for drawing: nothing waits for it, and the next change replaces it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Motion {
    #[default]
    Still,
    Appear,
    /// The turn was played from this board.
    Forward(Board, Turn),
    /// The turn was taken back, which led to this board.
    Backward(Board, Turn),
}

pub struct Model {
    pub(crate) surroundings: Surroundings,
    pub(crate) settings: Settings,
    pub(crate) vault: Vault,
    pub(crate) sync: Sync,
    /// Whether this browser is known to hold saved games.
    pub(crate) has_games: bool,
    pub(crate) mode: Mode,
    pub(crate) panel: Option<Panel>,
    pub(crate) library: Library,
    /// A backup that waits for the store to be read.
    pub(crate) restoring: Option<Backup>,
    pub(crate) coach: Option<Coach>,
    pub(crate) jobs: Jobs,
    pub(crate) hint: Option<Direction>,
    /// With the number of moves that it stays for.
    pub(crate) notice: Option<(Notice, u32)>,
    /// Each with a count, so that the same twice in a row is a change.
    pub(crate) speech: (Speech, u32),
    pub(crate) motion: (Motion, u32),
    pub(crate) swipe: Swipe,
    pub(crate) clock: Clock,
    pub(crate) is_hidden: bool,
    /// Milliseconds since 1970 at the action in hand.
    pub(crate) now: u64,
    /// This tab's name in what it saves.
    pub(crate) writer: u64,
    draws: u64,
    pub(crate) effects: Vec<Effect>,
}

impl Model {
    /// A model with a new game, and the effects that fetch the saved one.
    pub fn new(mut surroundings: Surroundings, now: u64) -> (Model, Vec<Effect>) {
        let local = std::mem::take(&mut surroundings.local);
        let [writer, id, seed] = [0, 1, 2].map(|index| Seed(surroundings.entropy).draw(index));
        let notes = Notes { updated: now, writer, ..Notes::default() };
        let save = Save { id, game: Game::new(Size::CLASSIC, Seed(seed)), notes, tally: Tally::default() };
        let mut model = Model {
            surroundings,
            settings: Settings::load(&local),
            vault: Vault::new(Tracked::unsaved(save, None)),
            sync: Sync::default(),
            has_games: local.get(LOCAL_HAS_GAMES).is_some(),
            mode: Mode::Playing,
            panel: None,
            library: Library::default(),
            restoring: None,
            coach: None,
            jobs: Jobs::default(),
            hint: None,
            notice: None,
            speech: (Speech::Nothing, 0),
            motion: (Motion::Still, 0),
            swipe: Swipe::default(),
            clock: Clock::default(),
            is_hidden: false,
            now,
            writer,
            draws: 2,
            effects: Vec::new(),
        };
        model.begin_loading(&local);
        let effects = std::mem::take(&mut model.effects);
        (model, effects)
    }

    pub(crate) fn random(&mut self) -> u64 {
        self.draws += 1;
        Seed(self.surroundings.entropy).draw(self.draws)
    }

    /// The running game with its notes.
    pub fn save(&self) -> &Save {
        &self.vault.current.save
    }

    /// The running game.
    pub fn game(&self) -> &Game {
        &self.save().game
    }

    /// The game on the board: the running one, or the one in replay.
    pub(crate) fn shown(&self) -> &Save {
        self.replay().map_or(self.save(), |replay| &replay.source)
    }

    pub(crate) fn replay(&self) -> Option<&Replay> {
        if let Mode::Replay(replay) = &self.mode { Some(replay) } else { None }
    }

    /// The game at the position on the board.
    pub fn shown_game(&self) -> &Game {
        self.replay().map(|replay| &replay.game).or(self.sync.glimpse.as_ref()).unwrap_or(self.game())
    }

    pub(crate) fn animate(&mut self, motion: Motion) {
        self.motion = (motion, self.motion.1.wrapping_add(1));
    }

    pub(crate) fn language(&self) -> Language {
        let preferred = || self.surroundings.languages.iter().find_map(|tag| Language::from_tag(tag));
        Language::from_tag(self.settings.get(Setting::Language)).or_else(preferred).unwrap_or(Language::English)
    }

    pub fn words(&self) -> Words<'_> {
        Words::new(self.language(), &self.surroundings.languages, &*self.surroundings.locale)
    }
}
