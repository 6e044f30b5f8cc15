//! The conversation with a bot: a line of JSON a turn, answered by a line with a direction.

use super::process::{Process, Stop};
use crate::terminal::printable;
use anyhow::{Context, Result, bail};
use pocket2048::{Direction, Game};
use serde_json::json;
use std::time::Duration;

/// How much of a wrong answer a message repeats.
const SHOWN_CHARACTERS: usize = 100;

pub struct Bot {
    process: Process,
    timeout: Duration,
}

impl Bot {
    pub fn start(command: &str, timeout: Duration) -> Result<Bot> {
        Ok(Bot { process: Process::start(command, timeout).context("cannot start the bot")?, timeout })
    }

    /// The bot's move, which is legal.
    pub fn ask(&mut self, game: &Game) -> Result<Direction> {
        let legal: Vec<&str> = game.board().legal_moves().map(Direction::name).collect();
        let (board, score, moves) = (game.board().values(), game.score(), game.moves());
        let question = json!({"board": board, "score": score, "moves": moves, "legal": legal});
        let (said, stop) = self.process.exchange(&format!("{question}\n"));
        let (said, seconds) = (said.trim_start_matches('\u{feff}').trim(), self.timeout.as_secs_f64());
        let after = || if said.is_empty() { String::new() } else { format!(" after it said {}", quoted(said)) };
        match stop {
            None => {}
            Some(Stop::Interrupted) => bail!("the run was interrupted"),
            Some(Stop::Exited(status)) => bail!("the bot exited without an answer ({status}){}", after()),
            Some(Stop::TimedOut) => bail!(
                "the bot gave no answer within {seconds} s{}. It must end each answer with a newline and flush it; \
                 --bot-timeout allows it more time",
                after()
            ),
        }
        match Direction::from_name(&said.trim_matches('"').to_ascii_lowercase()) {
            Some(direction) if legal.contains(&direction.name()) => Ok(direction),
            Some(_) => bail!("the bot said {}, which is blocked (legal: {})", quoted(said), legal.join(", ")),
            None => bail!(
                "the bot said {}, which is not up, down, left or right. Its other output belongs on standard error",
                quoted(said)
            ),
        }
    }

    /// Lets the bot end by itself, so that it can save what it has learned.
    pub fn dismiss(self) {
        self.process.close();
    }
}

fn quoted(said: &str) -> String {
    let shown: String = said.chars().take(SHOWN_CHARACTERS).collect();
    format!("\"{}{}\"", printable(&shown), if shown.len() < said.len() { "…" } else { "" })
}
