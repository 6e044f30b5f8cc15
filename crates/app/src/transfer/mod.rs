//! Games entering and leaving the page: import, restore, backup and sharing.

mod files;
mod link;

use crate::base::effect::{Effect, Expect, File};
use crate::base::route::{PanelKind, Route, Subject};
use crate::base::settings::Settings;
use crate::challenge::{self, Challenge};
use crate::host::Host;
use crate::ui::refusals;
use crate::ui::words::Text;
pub use files::{ChosenFile, Content};
pub use link::Link;
use pocket2048::{Game, ImportError};
use pocket2048_store::{RestoreError, Restored, is_backup};
use std::rc::Rc;

/// What the browser hands over.
pub enum Incoming {
    /// Text that was pasted or dropped on no field. It may be an accident.
    Stray(String),
    /// The fragment of the page's address.
    Link(String),
    /// All the files that were chosen or dropped together.
    Files(Expect, Vec<ChosenFile>),
}

/// What a text or a file turned out to hold.
enum Contents {
    Backup(String),
    Challenge(Box<Challenge>),
    Games(Vec<Game>),
}

impl Contents {
    /// A challenge, one game, or a list of codes.
    fn of_games(text: &str, read_game: impl FnOnce() -> Result<Game, ImportError>) -> Result<Contents, ImportError> {
        if let Some(challenge) = Challenge::find(text) {
            return Ok(Contents::Challenge(Box::new(challenge?)));
        }
        match read_game() {
            Err(error) => Game::import_list(text).unwrap_or(Err(error)).map(Contents::Games),
            Ok(game) => Ok(Contents::Games(vec![game])),
        }
    }
}

/// Whom the store's answer to a ticket is for. The console's tickets are its promises, which count from 1.
pub mod tickets {
    /// A restore to tell the player of, or a backup to save as a file.
    pub const PLAYER: u32 = u32::MAX;
    /// The panel that is open.
    pub const PANEL: u32 = u32::MAX - 1;
}

pub fn receive(incoming: Incoming, link: &mut Link, host: &mut Host) {
    match incoming {
        Incoming::Stray(text) if is_backup(&text) => restore(text, host),
        Incoming::Stray(text) => offer(&text, host),
        Incoming::Link(fragment) => *link = Link::open(&fragment, host),
        Incoming::Files(expect, files) => files::take_files(expect, files, host),
    }
}

/// Text that the player means to bring in.
pub fn take_text(text: String, host: &mut Host) {
    if is_backup(&text) {
        return restore(text, host);
    }
    match Contents::of_games(&text, || Game::import(&text)) {
        Ok(contents) => take(contents, host),
        Err(error) => refuse(&error, host),
    }
}

fn take(contents: Contents, host: &mut Host) {
    match contents {
        Contents::Backup(text) => restore(text, host),
        Contents::Challenge(challenge) => challenge::accept(&challenge, host),
        Contents::Games(mut games) => match games.len() {
            0 => {}
            1 => import(games.remove(0), Text::Imported, host),
            count => {
                let offer = (Text::SeeGames, Route::Panel(PanelKind::Archive));
                host.tell_with(host.words.counted(Text::ImportedGames, count), Some(offer));
                keep_all(games, host);
            }
        },
    }
}

fn keep_all(games: Vec<Game>, host: &mut Host) {
    for game in games {
        host.session.store.import(game);
    }
}

fn restore(text: String, host: &mut Host) {
    host.session.store.restore(tickets::PLAYER, text);
}

fn offer(text: &str, host: &mut Host) {
    match Game::import(text) {
        Ok(game) => {
            let question = host.words.fill(Text::PastedGame, &[&host.words.game_summary(&game)]);
            host.tell_with(question, Some((Text::Import, Route::Import(Rc::new(game)))));
        }
        Err(error) => refuse(&error, host),
    }
}

/// `news` says what came in.
pub fn import(game: Game, news: Text, host: &mut Host) {
    let offer = match game.moves() {
        0 => (Text::Analyse, Route::Study(Subject::Position(*game.board()))),
        _ => (Text::Watch, Route::Study(Subject::Watch)),
    };
    host.tell_with(host.words.fill(news, &[&host.words.game_summary(&game)]), Some(offer));
    host.session.store.import(game);
}

fn refuse(error: &ImportError, host: &mut Host) {
    host.tell_with(refusals::not_imported(error, &host.words), None);
}

pub fn tell_restored(result: &Result<Restored, RestoreError>, host: &mut Host) {
    let words = &host.words;
    let text = match result {
        Ok(restored) => {
            let counts = words.fill(Text::Restored, &[&words.number(restored.added), &words.number(restored.known)]);
            let lost = (restored.unreadable > 0)
                .then(|| words.fill(Text::RestoredUnreadable, &[&words.number(restored.unreadable)]));
            let cut = restored.is_incomplete.then(|| words.get(Text::RestoredIncomplete));
            words.sentences(&[&counts, &lost.unwrap_or_default(), cut.unwrap_or_default()])
        }
        Err(error) => refusals::not_restored(*error, words),
    };
    host.tell_with(text, None);
}

/// A backup's setting is taken only where the player has made no choice here.
pub fn adopt_settings(restored: &Restored, host: &mut Host) {
    let mut settings = host.settings;
    for (ours, default) in host.settings.stored().into_iter().zip(Settings::DEFAULT.stored()) {
        if let Some((key, word)) = restored.settings.iter().find(|(key, _)| key == ours.0 && ours == default) {
            settings.take_stored(key, word);
        }
    }
    host.change_settings(settings);
}

pub fn ask_for_backup(ticket: u32, host: &mut Host) {
    let settings = host.settings.stored().into_iter().map(|(key, word)| (key.into(), word.into())).collect();
    host.session.store.backup(ticket, settings);
}

/// A text file whose name has today's date.
pub fn dated_file(kind: &str, text: &str, host: &Host) -> File {
    File { name: format!("2048-{kind}-{}.txt", host.words.day_of(host.now)), bytes: text.into() }
}

pub fn tell_downloaded(name: &str, host: &mut Host) {
    let words = &host.words;
    let how_to_open = if name.ends_with(".html") { words.get(Text::DownloadedPage) } else { "" };
    host.tell_with(words.sentences(&[&words.fill(Text::Downloaded, &[name]), how_to_open]), None);
}

/// To the share sheet where there is one, and otherwise to the clipboard.
pub fn send_text(text: String, host: &mut Host) {
    host.effects.push(if host.platform.shares_text { Effect::ShareText(text) } else { Effect::Copy(text) });
}
