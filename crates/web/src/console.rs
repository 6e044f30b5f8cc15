//! `window.game2048`. Arguments are checked whole before the app hears of the call.

use crate::dom::property;
use crate::promises::{next_id, to_js};
use crate::runtime;
use js_sys::{Array, Error, Object};
use pocket2048::{Direction, Format};
use pocket2048_app::Value;
use pocket2048_app::console::{Call, NewGame, Rows, self_test, slide, slide_row};
use wasm_bindgen::prelude::*;

const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = String)]
    fn to_text(value: &JsValue) -> String;
}

#[wasm_bindgen]
pub fn console_call(name: &str, first: JsValue, second: JsValue) -> Result<JsValue, JsValue> {
    call(name, &first, &second).map_err(|message| Error::new(&message).into())
}

fn call(name: &str, first: &JsValue, second: &JsValue) -> Result<JsValue, String> {
    runtime::call(match name {
        "slideRow" => return slide_row(&row(first)?).map(to_js),
        "slide" => return slide(&board(first)?, direction(second)?).map(to_js),
        "selfTest" => return Ok(run_self_test()),
        "state" => Call::State,
        "move" => Call::Move(direction(first)?),
        "undo" => Call::Undo,
        "redo" => Call::Redo,
        "newGame" => Call::NewGame(new_game_options(first)?),
        "exportGame" => Call::Export(format(first)?),
        "importGame" => Call::Import(first.as_string().ok_or("importGame takes text")?),
        "hint" => Call::Hint(next_id()),
        "analyse" => Call::Analyse(next_id(), board(first)?),
        "review" => Call::Review(next_id()),
        "games" => Call::Games(next_id()),
        "backup" => Call::Backup(next_id()),
        "restore" => Call::Restore(next_id(), first.as_string().ok_or("restore takes the text of a backup")?),
        _ => return Err("no such call".into()),
    })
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

fn board(value: &JsValue) -> Result<Rows, String> {
    items(value, "a board is an array of rows")?.iter().map(row).collect()
}

fn direction(value: &JsValue) -> Result<Direction, String> {
    let direction = value.as_string().and_then(|name| Direction::from_name(&name));
    direction.ok_or_else(|| r#"a direction is "up", "down", "left" or "right""#.into())
}

fn format(value: &JsValue) -> Result<Format, String> {
    let format = if value.is_undefined() {
        Some(Format::Code)
    } else {
        value.as_string().and_then(|name| Format::from_name(&name))
    };
    format.ok_or_else(|| r#"a format is "code", "verse" or "board""#.into())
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
            "board" => options.board = Some(board(&value)?),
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
    web_sys::console::table_1(&to_js(Value::Json(format!("[{}]", rows.join(",")))));
    let passed = checks.iter().filter(|check| check.1).count();
    to_js(Value::Json(format!(r#"{{"passed":{passed},"failed":{}}}"#, checks.len() - passed)))
}
