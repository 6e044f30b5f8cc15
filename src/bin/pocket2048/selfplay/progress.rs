//! The progress bar, which is shown only in a terminal.

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

pub const REFRESH: Duration = Duration::from_millis(200);

pub struct Progress {
    bar: ProgressBar,
    games: usize,
}

impl Progress {
    pub fn new(games: u32) -> Progress {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {msg}").expect("the template is valid");
        let bar = ProgressBar::new(games.into()).with_style(style).with_finish(ProgressFinish::AndClear);
        Progress { bar, games: games as usize }
    }

    pub fn show(&self, finished: usize, moves: u64) {
        self.bar.set_position(finished as u64);
        self.bar.set_message(message(finished, self.games, moves, self.bar.elapsed()));
    }
}

/// Nothing tells how long a game lasts until one has ended. Until then, the moves show that the run is alive.
fn message(finished: usize, games: usize, moves: u64, elapsed: Duration) -> String {
    let moves = HumanCount(moves);
    if finished == 0 {
        return format!("{moves} moves");
    }
    let left = elapsed.mul_f64((games - finished) as f64 / finished as f64);
    format!("{moves} moves, about {} left", HumanDuration(left))
}

#[test]
fn the_time_left_is_told_only_once_a_game_has_ended() {
    assert_eq!(message(0, 10, 250_000, Duration::from_secs(600)), "250,000 moves");
    assert_eq!(message(2, 10, 250_000, Duration::from_secs(600)), "250,000 moves, about 40 minutes left");
}
