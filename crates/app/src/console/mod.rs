//! `window.game2048`, less the reading of JavaScript values. An error is the message of the `Error` that it throws.

mod changes;
mod rules;

use crate::analyst::{Answer, Asker, Question};
use crate::base::effect::{Effect, PromiseId, Value};
use crate::host::Host;
use crate::transfer;
use crate::ui::words::Text;
pub(crate) use changes::Changes;
use pocket2048::{Board, Direction, Format, Game, Position, Rules, Seed, Size};
use pocket2048_store::{BackupError, Event, Mark, Marks, RestoreError};
pub use rules::{self_test, slide, slide_row};

/// A board as rows of tile values.
pub type Rows = Vec<Vec<u64>>;

/// The options of `newGame`, already known to be numbers and text.
#[derive(Default)]
pub struct NewGame {
    pub rows: Option<u64>,
    pub cols: Option<u64>,
    pub seed: Option<String>,
    pub board: Option<Rows>,
    pub score: Option<u64>,
}

/// The calls that need the page.
pub enum Call {
    State,
    Move(Direction),
    Undo,
    Redo,
    NewGame(NewGame),
    Export(Format),
    Import(String),
    Hint(PromiseId),
    Analyse(PromiseId, Rows),
    Review(PromiseId),
    Games(PromiseId),
    Backup(PromiseId),
    Restore(PromiseId, String),
}

impl Call {
    /// Whether it brings the running game back on screen, as a player's input would.
    pub(crate) fn is_input(&self) -> bool {
        matches!(self, Call::Move(_) | Call::Undo | Call::Redo)
    }
}

fn json_list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn json_row(values: &[u64]) -> String {
    json_list(values.iter().map(u64::to_string))
}

fn json_board(board: &Board) -> String {
    json_list(board.values().iter().map(|row| json_row(row)))
}

fn read_board(rows: &Rows) -> Result<Board, String> {
    Board::from_values(rows).map_err(|error| error.to_string())
}

pub(crate) fn obey(call: Call, host: &mut Host) -> Result<Value, String> {
    match call {
        Call::State => Ok(state(host)),
        Call::Move(direction) => Ok(changes_board(host, |host| host.play(direction, Some(Mark::Console)))),
        Call::Undo => Ok(changes_board(host, Host::undo)),
        Call::Redo => Ok(changes_board(host, Host::redo)),
        Call::NewGame(options) => new_game(options, host).map(|()| state(host)),
        Call::Export(format) => host.session.game().export(format).map(Value::Text).map_err(|error| error.to_string()),
        Call::Import(text) => {
            transfer::import(Game::import(&text).map_err(|error| error.to_string())?, Text::Imported, host);
            Ok(state(host))
        }
        Call::Hint(promise) if !host.settings.hints => {
            settle(promise, Err("hints are turned off in the settings".into()), host);
            Ok(Value::Promise(promise))
        }
        Call::Hint(promise) => {
            let board = *host.session.game().board();
            // The caller gets the answer even if the game has moved on by then.
            if !board.is_over() {
                host.session.mark(Mark::Hints);
            }
            Ok(ask(Question::Hint(board), promise, host))
        }
        Call::Analyse(promise, rows) => Ok(ask(Question::AnalysisJson(read_board(&rows)?), promise, host)),
        Call::Review(promise) => Ok(ask(Question::ReviewJson(host.session.game().into()), promise, host)),
        Call::Games(promise) => {
            host.session.store.codes(promise);
            Ok(Value::Promise(promise))
        }
        Call::Backup(promise) => {
            transfer::ask_for_backup(promise, host);
            Ok(Value::Promise(promise))
        }
        Call::Restore(promise, text) => {
            host.session.store.restore(promise, text);
            Ok(Value::Promise(promise))
        }
    }
}

fn state(host: &Host) -> Value {
    Value::Json(state_json(host))
}

fn state_json(host: &Host) -> String {
    let game = host.session.game();
    let (board, score, best, moves) = (json_board(game.board()), game.score(), host.session.best(), game.moves());
    let (won, over) = (game.is_won(), game.board().is_over());
    format!(r#"{{"board":{board},"score":{score},"best":{best},"moves":{moves},"won":{won},"over":{over}}}"#)
}

fn changes_board(host: &mut Host, act: impl FnOnce(&mut Host)) -> Value {
    let before = *host.session.game().board();
    act(host);
    Value::Json((*host.session.game().board() != before).to_string())
}

fn new_game(options: NewGame, host: &mut Host) -> Result<(), String> {
    let NewGame { rows, cols, seed, board, score } = options;
    let board = board.as_ref().map(read_board).transpose()?;
    let base = board.map_or(host.session.game().size(), |board| board.size());
    let side = |given: Option<u64>, base: usize| given.map_or(base, |side| side.min(99) as usize);
    let size = Size::new(side(rows, base.rows()), side(cols, base.cols())).map_err(|error| error.to_string())?;
    match board {
        None if score.is_some() => return Err("a score needs a board to go with it".into()),
        None => host.new_game(size, seed),
        Some(_) if size != base => return Err("rows and cols do not match the board".into()),
        Some(board) => {
            let number = seed.as_deref().map_or_else(|| host.random.seed(), Seed::from_text);
            let start = Position { board, score: score.unwrap_or(0) };
            let rules = Rules { start_tiles: Rules::STANDARD.start_tiles, ..host.platform.rules_block.rules };
            let game = Game::from_position_with_rules(start, number, rules).map_err(|error| error.to_string())?;
            let marks = if seed.is_some() { Marks::default().with(Mark::ChosenSeed) } else { Marks::default() };
            host.session.store.start(game, marks.with(Mark::SetUp), seed.unwrap_or_default());
        }
    }
    Ok(())
}

fn ask(question: Question, promise: PromiseId, host: &mut Host) -> Value {
    host.analyst.ask(question, Asker::Console(promise));
    Value::Promise(promise)
}

pub(crate) fn settle(promise: PromiseId, result: Result<Value, String>, host: &mut Host) {
    host.effects.push(Effect::Settle(promise, result));
}

pub(crate) fn answered(promise: PromiseId, answer: Answer, host: &mut Host) {
    match answer {
        Answer::Hint(hinted) => {
            host.show_hint(&hinted);
            settle(promise, Ok(Value::Json(hinted.hint.to_json())), host);
        }
        Answer::Json(json) => settle(promise, Ok(Value::Json(json)), host),
        _ => {}
    }
}

fn why_not_restored(error: RestoreError) -> String {
    match error {
        RestoreError::Backup(BackupError::NotABackup) => "this is not a backup of this game".into(),
        RestoreError::Backup(BackupError::Newer) => "the backup comes from a newer version of pocket2048".into(),
        RestoreError::Backup(BackupError::TooLarge) => "the backup is larger than the limit of 256 MB".into(),
        RestoreError::Refused { added } => {
            format!("the browser's storage is full or refused the write; games stored: {added}")
        }
    }
}

/// Settles the promise that an event of the store answers, if it answers one.
pub(crate) fn hear(event: &Event, host: &mut Host) {
    let (ticket, result) = match event {
        Event::Backup { ticket, text, .. } => (ticket, Ok(Value::Text(text.clone()))),
        Event::Restored { ticket, result: Ok(restored) } => {
            (ticket, Ok(Value::Json(format!(r#"{{"added":{},"known":{}}}"#, restored.added, restored.known))))
        }
        Event::Restored { ticket, result: Err(error) } => (ticket, Err(why_not_restored(*error))),
        Event::Codes { ticket, result: Ok(games) } => {
            let games = games.iter().map(|game| {
                let (code, rows, cols) = (&game.code, game.size.rows(), game.size.cols());
                format!(
                    r#"{{"code":"{code}","rows":{rows},"cols":{cols},"score":{},"moves":{}}}"#,
                    game.score, game.moves
                )
            });
            (ticket, Ok(Value::Json(json_list(games))))
        }
        Event::Codes { ticket, result: Err(_) } => (ticket, Err("the store could not be read".into())),
        _ => return,
    };
    if *ticket < transfer::tickets::PANEL {
        settle(*ticket, result, host);
    }
}
