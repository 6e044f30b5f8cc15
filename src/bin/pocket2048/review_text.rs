//! The words of one review.

use anyhow::{Context, Result};
use pocket2048::{Board, Ending, Game, Grade, Habit, HabitKind, Moment, Reason, Review, Verdict};
use std::io::Write;

pub fn print(game: &Game, review: &Review, out: &mut impl Write) -> Result<()> {
    print_summary(game, review, out)?;
    if let Some(habit) = review.habit {
        writeln!(out, "\nA habit to work on: {}", habit_words(&habit))?;
        let Verdict { played, best, .. } = review.moves[habit.example];
        let better = if played == best { String::new() } else { format!("; {} was better", best.name()) };
        writeln!(out, "For example, at move {} you played {}{better}.", habit.example + 1, played.name())?;
        print_board(&board_before(game, habit.example)?, out)?;
    }
    review.moments.iter().try_for_each(|moment| print_moment(game, review, moment, out))
}

fn print_summary(game: &Game, review: &Review, out: &mut impl Write) -> Result<()> {
    let state = if game.board().is_over() { "game over" } else { "not finished" };
    writeln!(out, "{}, {}, score {}, {state}", game.size(), moves(game.moves()), game.score())?;
    match review.accuracy {
        Some(accuracy) => {
            writeln!(out, "Accuracy {accuracy}, where 0 is random play and 100 is the best move every time.")?
        }
        None => writeln!(out, "Too few choices to give an accuracy.")?,
    }
    writeln!(out, "{}", Grade::ALL.map(|grade| format!("{} {}", grade.name(), review.count(grade))).join(", "))?;
    if let Some(index) = review.turning_point {
        writeln!(out, "The turning point was move {}.", index + 1)?;
    }
    match review.ending {
        Ending::Mistake(index) if review.turning_point != Some(index) => {
            writeln!(out, "The last avoidable mistake was move {}.", index + 1)?
        }
        Ending::BadLuck if game.moves() > Review::ENDGAME_MOVES => {
            writeln!(out, "The end was bad luck: no mistake in the last {} moves.", Review::ENDGAME_MOVES)?
        }
        Ending::BadLuck => writeln!(out, "The end was bad luck: no move was a mistake.")?,
        _ => {}
    }
    Ok(())
}

fn moves(count: usize) -> String {
    if count == 1 { "1 move".into() } else { format!("{count} moves") }
}

fn board_before(game: &Game, index: usize) -> Result<Board> {
    Ok(game.position_at(index).context("a reviewed move lies outside its game")?.board)
}

fn print_board(board: &Board, out: &mut impl Write) -> Result<()> {
    Ok(board.to_string().lines().try_for_each(|line| writeln!(out, "    {line}"))?)
}

fn print_moment(game: &Game, review: &Review, moment: &Moment, out: &mut impl Write) -> Result<()> {
    let verdict = &review.moves[moment.index];
    let (played, best) = (verdict.played.name(), verdict.best.name());
    let role = if review.turning_point == Some(moment.index) { ", the turning point" } else { "" };
    writeln!(out, "\nMove {}: {}{role}. Played {played}; {best} was better.", moment.index + 1, verdict.grade.name())?;
    print_board(&board_before(game, moment.index)?, out)?;
    if let Some(sentence) = moment.reason.and_then(|reason| reason_words(reason, played, best)) {
        writeln!(out, "{sentence}")?;
    }
    Ok(())
}

fn habit_words(&Habit { kind, slips, chances, .. }: &Habit) -> String {
    let of = format!("{slips} of the {chances} times");
    match kind {
        HabitKind::LeavesCorner => {
            format!("keep your largest tile in its corner. You pulled it out {of} that this was a costly option.")
        }
        HabitKind::NoCorner => {
            format!("build in a corner. Your largest tile was away from the corners for {slips} of {chances} moves.")
        }
        HabitKind::OpenRow => format!("keep the big row full. You left it open {of} that this was a costly option."),
        HabitKind::BuriesTiles => {
            format!("do not bury small tiles among large ones. You did {of} that this was a costly option.")
        }
        HabitKind::OutOfOrder => {
            format!("keep your large tiles together, in order. You parted them {of} that this was a costly option.")
        }
        HabitKind::MissesMerges => {
            format!("take your large merges. You passed one up {of} that this was a costly option.")
        }
        _ => format!("{}, {of} that it could happen.", kind.name()),
    }
}

fn reason_words(reason: Reason, played_move: &str, best: &str) -> Option<String> {
    let after = format!("After {played_move}");
    Some(match reason {
        Reason::Danger { tiles: 1, played, better } => {
            format!("{after}, the next tile ends the game {played}% of the time; after {best}, {better}%.")
        }
        Reason::Danger { tiles, played, better } => format!(
            "{after}, even the safest play loses within {tiles} tiles {played}% of the time; after {best}, {better}%."
        ),
        Reason::LeftCorner(tile) => format!("It pulls the {tile} out of its corner; {best} keeps it in one."),
        Reason::Trapped(tile) => {
            format!("It buries a small tile, the {tile}, among much larger ones; {best} does not.")
        }
        Reason::MissedMerge(tile) => format!("It misses a merge: {best} makes {tile}."),
        Reason::ExposedCorner { tile, played, better } => format!(
            "{after}, the next tile forces the {tile} out of its corner {played}% of the time; after {best}, {better}%."
        ),
        Reason::OpenRow { tile, column } => {
            let line = if column { "column" } else { "row" };
            format!("{after}, the {line} of the {tile} can slide; after {best} it is full and locked.")
        }
        Reason::MissedCorner(tile) => format!("It leaves the {tile} out of the corners; {best} puts it in one."),
        Reason::OutOfOrder { larger, smaller } => {
            format!("{after}, the {smaller} and the {larger} are apart; after {best} they touch.")
        }
        Reason::MissedPair(tile) => {
            format!(
                "After {best}, two {tile}s are side by side, ready to merge; {played_move} leaves no pair as large."
            )
        }
        Reason::Cramped { moves, played, better } => {
            let [played, better] = [played, better].map(|tenths| f64::from(tenths) / 10.0);
            format!(
                "With the roomiest play, {moves} moves after {played_move} an average of {played:.1} cells are free; after {best}, {better:.1}."
            )
        }
        Reason::Endgame { target, played, better } => format!(
            "Without moving the large tiles, {played_move} makes the {target} {played}% of the time; {best}, {better}%."
        ),
        Reason::ShiftedLargeTile { target, better } => {
            format!("It shifts a large tile; {best} keeps them still and makes the {target} {better}% of the time.")
        }
        _ => return None,
    })
}
