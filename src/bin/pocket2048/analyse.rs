//! `pocket2048 analyse`.

use crate::hint::Options;
use crate::{batch, files, terminal};
use anyhow::Result;
use pocket2048::{Analysis, Board, Direction, Engine, Units};
use std::io::Write;

const BAR_WIDTH: usize = 30;

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let (mut engine, level) = (Engine::new(), options.level.into());
    if options.lines {
        return batch::answer_lines(std::slice::from_ref(&options.board), options.json, out, |_, game| {
            let analysis = engine.analyse(game.board(), level);
            if options.json { analysis.to_json() } else { as_line(game.board(), &analysis) }
        });
    }
    let game = files::read_board(&options.board)?;
    let analysis = engine.analyse(game.board(), level);
    if options.json {
        terminal::announce(&game);
        return Ok(writeln!(out, "{}", analysis.to_json())?);
    }
    writeln!(out, "{}\n\n{}\n", terminal::describe(&game), game.board())?;
    let Some(best) = analysis.direction else { return Ok(writeln!(out, "No move is possible.")?) };
    print_values(game.board(), &analysis, best, out)?;
    print_chances(&analysis, out)
}

fn print_values(board: &Board, analysis: &Analysis, best: Direction, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{}:", units(board))?;
    let highest = analysis.value(best).unwrap_or(0);
    for direction in Direction::ALL {
        let Some(value) = analysis.value(direction) else {
            writeln!(out, "{:<5}  blocked", direction.name())?;
            continue;
        };
        // Most bars are nearly full, because one move seldom decides a game. The difference tells them apart.
        let standing = match highest.saturating_sub(value) {
            _ if direction == best => "best".into(),
            0 => "as good".into(),
            behind => format!("-{behind}"),
        };
        let bar = bar(f64::from(value) / f64::from(highest.max(1)));
        writeln!(out, "{:<5}  {bar} {value:>7}  {standing}", direction.name())?;
    }
    Ok(())
}

fn print_chances(analysis: &Analysis, out: &mut impl Write) -> Result<()> {
    let Some(exact) = analysis.exact else { return Ok(()) };
    writeln!(out, "\nExact chance of another {}, with perfect play that shifts no large tile:", exact.target)?;
    for (direction, chance) in Direction::ALL.into_iter().zip(exact.chances) {
        let text = match chance {
            Some(chance) => format!("{} {:>9}", bar(chance), percent(chance)),
            None if analysis.value(direction).is_none() => "blocked".into(),
            None => "shifts a large tile".into(),
        };
        writeln!(out, "{:<5}  {text}", direction.name())?;
    }
    Ok(())
}

fn as_line(board: &Board, analysis: &Analysis) -> String {
    let Some(best) = analysis.direction else { return "none".into() };
    let list = |texts: [Option<String>; 4]| {
        let named = Direction::ALL.into_iter().zip(texts);
        named.filter_map(|(direction, text)| Some(format!("{} {}", direction.name(), text?))).collect::<Vec<_>>()
    };
    let values = list(analysis.values.map(|value| value.map(|value| value.to_string())));
    let mut line = format!("{}. {}: {}.", best.name(), units(board), values.join(", "));
    if let Some(exact) = analysis.exact {
        let chances = list(exact.chances.map(|chance| chance.map(percent)));
        line += &format!(" Exact chance of another {}: {}.", exact.target, chances.join(", "));
    }
    line
}

fn units(board: &Board) -> &'static str {
    match Engine::units(board) {
        Units::Points => "Expected points still to come",
        _ => "Ratings, which compare only the moves of this board",
    }
}

/// All six decimals of the chance, so that a near certainty is never shown as 100%.
fn percent(chance: f64) -> String {
    format!("{:.4}%", 100.0 * chance)
}

fn bar(share: f64) -> String {
    let filled = (share * BAR_WIDTH as f64).round() as usize;
    format!("{:░<BAR_WIDTH$}", "█".repeat(filled))
}
