//! `window.game2048`. Arguments are checked whole, and then take the same path as a player's input.

use crate::dom::property;
use crate::runtime::{send, with_model};
use js_sys::{Array, Error, Function, JSON, Object, Promise};
use pocket2048::{Direction, Format, Game};
use pocket2048_app::console::{NewGame, self_test, slide_row_json};
use pocket2048_app::store::head::Mark;
use pocket2048_app::{Input, Model, PromiseId};
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;

type Reply = Result<JsValue, String>;

const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

thread_local! {
    static LAST_PROMISE: Cell<PromiseId> = const { Cell::new(0) };
    /// Each waiting promise with its resolve and reject.
    static PROMISES: RefCell<Vec<(PromiseId, Function, Function)>> = const { RefCell::new(Vec::new()) };
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = String)]
    fn to_text(value: &JsValue) -> String;
}

#[wasm_bindgen]
pub fn console_call(name: &str, argument: JsValue) -> Result<JsValue, JsValue> {
    call(name, &argument).map_err(|message| Error::new(&message).into())
}

fn call(name: &str, argument: &JsValue) -> Reply {
    match name {
        "state" => state(),
        "move" => {
            let direction = argument.as_string().and_then(|name| Direction::from_name(&name));
            changes_board(Input::ConsoleMove(direction.ok_or(r#"a direction is "up", "down", "left" or "right""#)?))
        }
        "undo" => changes_board(Input::Undo),
        "redo" => changes_board(Input::Redo),
        "newGame" => {
            let options = new_game_options(argument)?;
            send(model(|model| model.new_game_input(options))??);
            state()
        }
        "slideRow" => Ok(parse(&slide_row_json(&row(argument)?)?)),
        "selfTest" => Ok(run_self_test()),
        "exportGame" => {
            let format = if argument.is_undefined() {
                Some(Format::Code)
            } else {
                argument.as_string().and_then(|name| Format::from_name(&name))
            };
            let format = format.ok_or(r#"a format is "code", "verse" or "board""#)?;
            model(|model| model.game().export(format))?.map(JsValue::from).map_err(|error| error.to_string())
        }
        "importGame" => {
            let game = Game::import(&argument.as_string().ok_or("importGame takes text")?)
                .map_err(|error| error.to_string())?;
            send(Input::Load(Box::new(game), Mark::Import, None));
            state()
        }
        "hint" => Ok(promise(|id| Input::Hint(Some(id)))),
        "review" => Ok(promise(Input::ConsoleReview)),
        _ => Err("no such call".into()),
    }
}

fn model<T>(read: impl FnOnce(&mut Model) -> T) -> Result<T, String> {
    with_model(read).ok_or_else(|| "the game is busy".into())
}

fn parse(json: &str) -> JsValue {
    JSON::parse(json).unwrap_or_default()
}

fn state() -> Reply {
    model(|model| parse(&model.state_json()))
}

fn changes_board(input: Input) -> Reply {
    let before = model(|model| *model.game().board())?;
    send(input);
    model(|model| (*model.game().board() != before).into())
}

fn whole_number(value: &JsValue, what: &str) -> Result<u64, String> {
    let number =
        value.as_f64().filter(|&number| (0.0..=MAX_SAFE_INTEGER).contains(&number) && number == (number as u64) as f64);
    number.map(|number| number as u64).ok_or_else(|| format!("{what} must be a whole number, 0 or more"))
}

/// Nine items are enough to tell that there are too many.
fn items(value: &JsValue, complaint: &str) -> Result<Vec<JsValue>, String> {
    Ok(value.dyn_ref::<Array>().ok_or(complaint)?.iter().take(9).collect())
}

fn row(value: &JsValue) -> Result<Vec<u64>, String> {
    items(value, "a row is an array of tile values")?.iter().map(|tile| whole_number(tile, "a tile")).collect()
}

fn new_game_options(argument: &JsValue) -> Result<NewGame, String> {
    let mut options = NewGame::default();
    if argument.is_undefined() {
        return Ok(options);
    }
    if !argument.is_object() || Array::is_array(argument) {
        return Err("newGame takes an object such as {rows, cols, seed}".into());
    }
    for name in Object::keys(argument.unchecked_ref::<Object>()).iter().filter_map(|key| key.as_string()) {
        let value = property(argument, &name);
        match name.as_str() {
            _ if value.is_undefined() => {}
            "rows" => options.rows = Some(whole_number(&value, "rows")?),
            "cols" => options.cols = Some(whole_number(&value, "cols")?),
            "score" => options.score = Some(whole_number(&value, "score")?),
            "board" => {
                options.board =
                    Some(items(&value, "a board is an array of rows")?.iter().map(row).collect::<Result<_, _>>()?)
            }
            "seed" if value.is_string() || value.is_bigint() || value.as_f64().is_some_and(f64::is_finite) => {
                options.seed = Some(to_text(&value))
            }
            "seed" => return Err("a seed is text or a number".into()),
            _ => return Err(format!("newGame has no option {name}: it takes rows, cols, seed, board and score")),
        }
    }
    Ok(options)
}

fn run_self_test() -> JsValue {
    let checks = self_test();
    let rows: Vec<String> =
        checks.iter().map(|(check, passed)| format!(r#"{{"check":"{check}","passed":{passed}}}"#)).collect();
    web_sys::console::table_1(&parse(&format!("[{}]", rows.join(","))));
    let passed = checks.iter().filter(|check| check.1).count();
    parse(&format!(r#"{{"passed":{passed},"failed":{}}}"#, checks.len() - passed))
}

fn promise(input: fn(PromiseId) -> Input) -> JsValue {
    let id = LAST_PROMISE.get().wrapping_add(1);
    LAST_PROMISE.set(id);
    let promise =
        Promise::new(&mut |resolve, reject| PROMISES.with_borrow_mut(|promises| promises.push((id, resolve, reject))));
    send(input(id));
    promise.into()
}

pub fn settle(id: PromiseId, result: Result<String, &str>) {
    let waiting = PROMISES
        .with_borrow_mut(|promises| Some(promises.swap_remove(promises.iter().position(|promise| promise.0 == id)?)));
    let _ = waiting.map(|(_, resolve, reject)| match result {
        Ok(json) => resolve.call1(&JsValue::NULL, &parse(&json)),
        Err(message) => reject.call1(&JsValue::NULL, &Error::new(message)),
    });
}
