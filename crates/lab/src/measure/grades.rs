//! Grades against what each move costs a fallible player.

use anyhow::{Context, Result};
use pocket2048::{Direction, Engine, Game, Grade};
use std::path::Path;

/// Each line of the file is `{"board": CODE, "chances": [up, down, left, right]}`, with `null` for a blocked move.
pub fn run(file: &Path) -> Result<()> {
    let mut engine = Engine::new();
    // Each move's grade, and the points of chance that it loses against the board's highest.
    let mut moves: Vec<(Grade, f64)> = Vec::new();
    for line in std::fs::read_to_string(file)?.lines() {
        let entry: serde_json::Value = serde_json::from_str(line)?;
        let board = *Game::import(entry["board"].as_str().context("a line has no board")?)?.board();
        let chances = Direction::ALL.map(|direction| entry["chances"][direction as usize].as_f64());
        let highest = chances.into_iter().flatten().fold(0.0, f64::max);
        for (direction, chance) in Direction::ALL.into_iter().zip(chances) {
            let Some((verdict, chance)) = engine.judge(&board, direction).zip(chance) else { continue };
            // Rounded, so that a loss of exactly 2 or 8 points falls on the right side.
            moves.push((verdict.grade, ((highest - chance) * 1e4).round() / 100.0));
        }
    }
    for (name, points) in [("2 points or less", 0.0..=2.0), ("8 points or more", 8.0..=100.0)] {
        let band: Vec<Grade> =
            moves.iter().filter(|(_, lost)| points.contains(lost)).map(|(grade, _)| *grade).collect();
        let flagged = band.iter().filter(|grade| grade.is_flagged()).count();
        println!("{name}: {flagged} of {} flagged ({:.1}%)", band.len(), 100.0 * flagged as f64 / band.len() as f64);
    }
    for grade in Grade::ALL {
        let losses: Vec<f64> = moves.iter().filter(|(other, _)| *other == grade).map(|(_, lost)| *lost).collect();
        let mean = losses.iter().sum::<f64>() / losses.len().max(1) as f64;
        println!("{}: {} moves, which lose {mean:.1} points", grade.name(), losses.len());
    }
    Ok(())
}
