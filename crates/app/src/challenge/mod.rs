//! Playing someone else's start to beat their score.
//!
//! An attempt is an ordinary game with a chosen seed. What it is up against is kept in two records: `challenge/START`
//! holds the rival's result, which every frame needs, and `challenge-text/ID` the whole challenge.

mod format;
mod view;

use crate::host::Host;
use crate::ui::refusals;
use crate::ui::words::Text;
pub use format::Challenge;
use pocket2048::{Game, ImportError, Seed};
use pocket2048_store::{Mark, Marks, Save, Store};
pub use view::{banner, help_line, results, send_back_button, watch_button};

const RECORD_VERSION: &str = "1";
/// An attempt has this in the place of a typed seed.
const SEED_LABEL: &str = "(challenge)";

/// How a game stands, without its moves.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub score: u64,
    pub top_tile: u64,
    pub moves: u64,
    pub help: Marks,
}

impl Outcome {
    fn of(game: &Game, help: Marks) -> Outcome {
        Outcome { score: game.score(), top_tile: game.board().top_tile(), moves: game.moves() as u64, help }
    }
}

fn hashed(text: &str) -> String {
    format!("{:016x}", Seed::from_text(text).0)
}

/// The same for every game from one start, so that an attempt keeps its rival under whatever id it is stored.
fn rival_key(game: &Game) -> String {
    format!("challenge/{}", hashed(&format!("{}.{}.{}", game.size(), game.seed().0, game.start().board.code())))
}

fn text_key(id: &str) -> String {
    format!("challenge-text/{id}")
}

pub fn is_attempt(save: &Save) -> bool {
    save.notes.seed_label == SEED_LABEL
}

/// The rival's result and the id of their challenge, if this game is an attempt at one.
fn read_rival<'a>(save: &Save, store: &'a Store) -> Option<(Outcome, &'a str)> {
    if !is_attempt(save) {
        return None;
    }
    let fields: Vec<&str> = store.records()?.get(&rival_key(&save.game))?.split(',').collect();
    let [RECORD_VERSION, score, top_tile, moves, help, id] = fields[..] else { return None };
    let [score, top_tile, moves] = [score, top_tile, moves].map(|number| number.parse().ok());
    Some((Outcome { score: score?, top_tile: top_tile?, moves: moves?, help: format::read_help(help)? }, id))
}

/// The result that this game is out to beat.
pub fn rival(save: &Save, store: &Store) -> Option<Outcome> {
    Some(read_rival(save, store)?.0)
}

pub fn is_running(host: &Host) -> bool {
    rival(host.session.save(), &host.session.store).is_some()
}

/// The game that the running one is out to beat, to be watched. It is in no list of games.
pub fn rivals_game(host: &Host) -> Option<Save> {
    let store = &host.session.store;
    let text = store.records()?.get(&text_key(read_rival(host.session.save(), store)?.1))?;
    let Challenge { game, help, .. } = Challenge::find(text)?.ok()?;
    Some(Save::unlisted(game, help.with(Mark::Import)))
}

/// Puts the challenge's start in play as a visit. An attempt at it that is under way goes on.
pub fn accept(challenge: &Challenge, host: &mut Host) {
    let Challenge { game: theirs, help, rules } = challenge;
    let Ok(game) = Game::from_position_with_rules(theirs.start(), theirs.seed(), *rules) else { return };
    let (text, key) = (challenge.write(), rival_key(&game));
    let (id, Outcome { score, top_tile, moves, .. }) = (hashed(&text), Outcome::of(theirs, *help));
    let result = format!("{RECORD_VERSION},{score},{top_tile},{moves},{},{id}", format::write_help(*help));

    let running = host.session.save();
    let is_under_way = is_attempt(running) && rival_key(&running.game) == key && !running.game.board().is_over();
    let running_id = running.id;
    let store = &mut host.session.store;
    store.set_record(&text_key(&id), &text);
    store.set_record(&key, &result);
    if is_under_way {
        return store.resume(running_id);
    }
    let mut marks = Marks::default().with(Mark::ChosenSeed);
    if !game.is_dealt_by_seed() {
        marks = marks.with(Mark::SetUp);
    }
    store.start(game, marks, SEED_LABEL.into());
}

/// Whether this copy of the file holds a challenge that has not been opened in this browser.
pub fn is_new_in_file(host: &Host) -> bool {
    let text = &host.platform.challenge;
    let records = host.session.store.records();
    !text.is_empty() && records.is_none_or(|records| records.get(&text_key(&hashed(text))).is_none())
}

pub fn open_in_file(host: &mut Host) {
    let text = host.platform.challenge.clone();
    match Challenge::find(&text).unwrap_or(Err(ImportError::CodeDamaged(1))) {
        Ok(challenge) => accept(&challenge, host),
        Err(error) => {
            host.tell_with(host.words.fill(Text::ChallengeUnreadable, &[&refusals::cause(&error, &host.words)]), None)
        }
    }
    // Under the text as the file has it, so that a damaged or rewrapped one is not opened twice either.
    host.session.store.set_record(&text_key(&hashed(&text)), &text);
}
