//! `pocket2048 analyse`.

use crate::hint::Options;
use crate::{batch, files, terminal};
use anyhow::Result;
use pocket2048::{Analysis, Board, Direction, Engine, Outlook, Units};
use std::io::Write;

const BAR_WIDTH: usize = 30;

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let (mut engine, level) = (Engine::with_weights(options.weights.read()?), options.level.into());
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
    // One measure alone, the one that the advice rests on: a second could rank the moves otherwise.
    match analysis.outlook {
        Some(outlook) => print_chances(&outlook, &analysis, best, out),
        None => print_values(game.board(), &analysis, best, out),
    }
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

fn print_chances(outlook: &Outlook, analysis: &Analysis, best: Direction, out: &mut impl Write) -> Result<()> {
    let terms = if outlook.is_exact { ", with perfect play that shifts no large tile" } else { "" };
    writeln!(out, "{}{terms}:", meaning(outlook))?;
    for (direction, chance) in Direction::ALL.into_iter().zip(outlook.chances) {
        let text = match chance {
            Some(chance) => format!("{} {:>9}", bar(chance), percent(outlook, chance)),
            None if analysis.value(direction).is_none() => "blocked".into(),
            None => "shifts a large tile".into(),
        };
        writeln!(out, "{:<5}  {text}{}", direction.name(), if direction == best { "  best" } else { "" })?;
    }
    Ok(())
}

fn as_line(board: &Board, analysis: &Analysis) -> String {
    let Some(best) = analysis.direction else { return "none".into() };
    let (meaning, texts) = match &analysis.outlook {
        Some(outlook) => (meaning(outlook), outlook.chances.map(|chance| Some(percent(outlook, chance?)))),
        None => (units(board).into(), analysis.values.map(|value| Some(value?.to_string()))),
    };
    let named = Direction::ALL.into_iter().zip(texts);
    let list: Vec<String> =
        named.filter_map(|(direction, text)| Some(format!("{} {}", direction.name(), text?))).collect();
    format!("{}. {meaning}: {}.", best.name(), list.join(", "))
}

fn meaning(outlook: &Outlook) -> String {
    format!("{} chance of another {}", if outlook.is_exact { "Exact" } else { "Estimated" }, outlook.target)
}

fn units(board: &Board) -> &'static str {
    match Engine::units(board) {
        Units::Points => "Expected points still to come",
        _ => "Ratings, which compare only the moves of this board",
    }
}

/// A near certainty is never shown as 100%.
fn percent(outlook: &Outlook, chance: f64) -> String {
    if outlook.is_exact { format!("{:.4}%", 100.0 * chance) } else { format!("{:.1}%", (100.0 * chance).min(99.9)) }
}

fn bar(share: f64) -> String {
    let filled = (share * BAR_WIDTH as f64).round() as usize;
    format!("{:░<BAR_WIDTH$}", "█".repeat(filled))
}
