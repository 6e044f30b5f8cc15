//! The words of one review.

use anyhow::{Context, Result};
use pocket2048::{Board, Cause, Cell, Game, Grade, Habit, HabitKind, Moment, Reason, Review};
use std::io::Write;

pub fn print(game: &Game, review: &Review, out: &mut impl Write) -> Result<()> {
    let state = if game.board().is_over() { "game over" } else { "not finished" };
    writeln!(out, "{}, {}, score {}, {state}\n", game.size(), counted(game.moves(), "move", "moves"), game.score())?;
    if let Some(cause) = cause(review) {
        writeln!(out, "{cause}")?;
    }
    if let Some(habit) = review.habit {
        let picture = review.picture(game);
        writeln!(out, "After move {}, for example:", habit.example + 1)?;
        print_board(&picture.board, &picture.cells, out)?;
    }
    print_figures(review, out)?;
    for moment in &review.moments {
        print_moment(game, review, moment, out)?;
    }
    if let Some(habit) = review.habit {
        writeln!(out, "\nNext time: {}", advice(habit.kind))?;
    }
    Ok(())
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn cause(review: &Review) -> Option<String> {
    Some(match (review.habit, review.cause) {
        (Some(habit), _) => habit_words(&habit),
        (None, Some(Cause::Move(index))) => format!("The game slipped away at move {}.", index + 1),
        (None, Some(Cause::Luck)) => "You played well, and the tiles fell badly.".into(),
        (None, Some(_)) => "No one move lost this game: several slips added up.".into(),
        (None, None) => return None,
    })
}

fn print_figures(review: &Review, out: &mut impl Write) -> Result<()> {
    match review.accuracy {
        Some(accuracy) => writeln!(out, "Accuracy {accuracy}, where 0 is random play and 100 is the best.")?,
        None => writeln!(out, "Too few choices to give an accuracy.")?,
    }
    let inaccuracies = counted(review.count(Grade::Inaccuracy), "inaccuracy", "inaccuracies");
    let mistakes = counted(review.count(Grade::Mistake), "mistake", "mistakes");
    let blunders = counted(review.count(Grade::Blunder), "blunder", "blunders");
    writeln!(out, "{inaccuracies}, {mistakes}, {blunders}.")?;
    if !review.odds.is_usual() {
        writeln!(
            out,
            "In this game {}% of the new tiles were 4s. The odds below allow for that.",
            review.odds.fours()
        )?;
    }
    Ok(())
}

/// Brackets mark the tiles that the text speaks of.
fn print_board(board: &Board, marked: &[Cell], out: &mut impl Write) -> Result<()> {
    let width = board.top_tile().to_string().len() + 2;
    let mut rows = vec![String::new(); board.size().rows()];
    for cell in board.size().cells() {
        let text = match board.value(cell) {
            0 => ". ".into(),
            tile if marked.contains(&cell) => format!("[{tile}]"),
            tile => format!("{tile} "),
        };
        rows[usize::from(cell.row)] += &format!("{text:>width$}");
    }
    Ok(rows.iter().try_for_each(|row| writeln!(out, "   {}", row.trim_end()))?)
}

fn print_moment(game: &Game, review: &Review, moment: &Moment, out: &mut impl Write) -> Result<()> {
    let verdict = &review.moves[moment.index];
    let (played, best) = (verdict.played.name(), verdict.best.name());
    let role = match Some(moment.index) {
        index if index == review.losing_move => ", the move that lost the game",
        index if index == review.turning_point => ", the turning point",
        _ => "",
    };
    writeln!(out, "\nMove {}: {}{role}", moment.index + 1, verdict.grade.name())?;
    let board = game.position_at(moment.index).context("a reviewed move lies outside its game")?.board;
    print_board(&board, &moment.reason.map_or(Vec::new(), |reason| reason.cells(&board)), out)?;
    if let Some((fault, instead)) = moment.reason.map(reason_words) {
        writeln!(out, "You played {played}, which {fault}. Better is {best}, which {instead}.")?;
    }
    let evidence = moment.evidence;
    writeln!(
        out,
        "Games still going {} moves later: {} of {games} after {best}, {} of {games} after {played}.",
        evidence.moves,
        evidence.better.survived,
        evidence.played.survived,
        games = evidence.games
    )?;
    Ok(())
}

fn habit_words(&Habit { kind, slips, chances, .. }: &Habit) -> String {
    let times = if slips == 2 { "twice".into() } else { format!("{slips} times") };
    match kind {
        HabitKind::LeavesCorner => format!("You pulled your biggest tile out of its corner {times}."),
        HabitKind::NoCorner => {
            format!("Your biggest tile was out of the corners {}% of the time.", 100 * slips / chances)
        }
        HabitKind::OpenRow => format!("You left your big row free to slide {times}."),
        HabitKind::BuriesTiles => format!("You buried a small tile among big ones {times}."),
        HabitKind::OutOfOrder => format!("You split up your big tiles {times}."),
        HabitKind::MissesMerges => format!("You missed a chance to merge {times}."),
        HabitKind::ClogsBoard => format!("You let the board clog up {times}."),
        #[cfg(not(feature = "internal"))]
        _ => unreachable!("with `internal`, the compiler checks that no variant is left"),
    }
}

fn advice(kind: HabitKind) -> &'static str {
    match kind {
        HabitKind::LeavesCorner | HabitKind::NoCorner => "pick a corner and keep your biggest tile in it.",
        HabitKind::OpenRow => "keep the row of your biggest tile full.",
        HabitKind::BuriesTiles => "keep small tiles away from your big ones.",
        HabitKind::OutOfOrder => "keep your big tiles together, from largest to smallest.",
        HabitKind::MissesMerges => "look for the move that merges your bigger tiles, or lines them up.",
        HabitKind::ClogsBoard => "when the board is crowded, take the move that frees the most cells.",
        #[cfg(not(feature = "internal"))]
        _ => unreachable!("with `internal`, the compiler checks that no variant is left"),
    }
}

/// What the move played does, and what the better one does instead.
fn reason_words(reason: Reason) -> (String, String) {
    let (fault, instead) = match reason {
        Reason::Danger { tiles, played, .. } => {
            let how_often = match played {
                100 => "always ends",
                60.. => "usually ends",
                30.. => "often ends",
                _ => "can end",
            };
            let when = if tiles == 1 { "at once".into() } else { format!("within {tiles} moves") };
            (format!("{how_often} the game {when}"), "is safer")
        }
        Reason::LeftCorner(tile) => (format!("pulls the {tile} out of its corner"), "keeps the corner"),
        Reason::ExposedCorner { tile, .. } => (format!("can force the {tile} out of its corner"), "guards the corner"),
        Reason::MissedCorner(tile) => (format!("leaves the {tile} out of the corners"), "puts it in one"),
        Reason::Trapped(tile) => (format!("buries the {tile} among bigger tiles"), "does not"),
        Reason::MissedMerge(tile) => (format!("misses the merge to {tile}"), "makes it"),
        Reason::MissedPair(tile) => (format!("does not bring two {tile}s together"), "does"),
        Reason::OpenRow { tile, column } => {
            (format!("lets the {} of the {tile} slide", if column { "column" } else { "row" }), "locks it")
        }
        Reason::OutOfOrder { larger, smaller } => {
            (format!("leaves the {smaller} apart from the {larger}"), "has them side by side")
        }
        Reason::MovedBigTile(tile) => (format!("drags the {tile} out of place"), "leaves it there"),
        Reason::Cramped { .. } => ("clogs the board".into(), "leaves room"),
        Reason::Endgame { target, played, better } => {
            return (format!("makes the {target} {played}% of the time"), format!("makes it {better}% of the time"));
        }
        Reason::ShiftedLargeTile { .. } => ("shifts a big tile".into(), "keeps them all still"),
        Reason::PlayedOut { .. } => ("runs into a dead end more often".into(), "lasts longer"),
        #[cfg(not(feature = "internal"))]
        _ => unreachable!("with `internal`, the compiler checks that no variant is left"),
    };
    (fault, instead.into())
}
