//! The words of one review.

use anyhow::{Context, Result};
use pocket2048::{Ending, Game, Grade, Moment, Reason, Review, Size, Verdict};
use std::io::Write;

pub fn print(game: &Game, review: &Review, out: &mut impl Write) -> Result<()> {
    print_summary(game, review, out)?;
    review.moments.iter().try_for_each(|moment| print_moment(game, moment, &review.moves[moment.index], out))
}

fn print_summary(game: &Game, review: &Review, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{}, {} moves, score {}", game.size(), game.moves(), game.score())?;
    if let Some(share) = review.sound_permille() {
        writeln!(out, "{}.{}% of real choices were sound.", share / 10, share % 10)?;
    }
    writeln!(out, "{}", Grade::ALL.map(|grade| format!("{} {}", grade.name(), review.count(grade))).join(", "))?;
    match review.ending {
        Ending::Mistake(index) => writeln!(out, "The last avoidable mistake was move {}.", index + 1)?,
        Ending::BadLuck => writeln!(
            out,
            "The end was bad luck: no mistake in the last {} moves.",
            Review::ENDGAME_MOVES.min(game.moves())
        )?,
        _ => {}
    }
    if game.size() != Size::CLASSIC {
        writeln!(out, "Advice is weaker on boards other than 4x4.")?;
    }
    Ok(())
}

fn print_moment(game: &Game, moment: &Moment, verdict: &Verdict, out: &mut impl Write) -> Result<()> {
    let board = game.position_at(moment.index).context("a moment lies outside its game")?.board;
    let (played, best) = (verdict.played.name(), verdict.best.name());
    writeln!(out, "\nMove {}: {}. Played {played}; {best} was better.", moment.index + 1, verdict.grade.name())?;
    board.to_string().lines().try_for_each(|line| writeln!(out, "    {line}"))?;
    let sentence = match moment.reason {
        Some(Reason::Danger { tiles: 1, played, better }) => {
            format!("The next tile ends the game {played}% of the time; after {best}, {better}%.")
        }
        Some(Reason::Danger { tiles, played, better }) => {
            format!(
                "Even with perfect play, the game ends within {tiles} tiles {played}% of the time; after {best}, {better}%."
            )
        }
        Some(Reason::LeftCorner(tile)) => format!("The {tile} left its corner; {best} keeps it in one."),
        Some(Reason::Trapped(tile)) => format!("A small tile, the {tile}, got trapped among larger ones."),
        Some(Reason::MissedMerge(tile)) => format!("A merge was missed: {best} makes {tile}."),
        _ => return Ok(()),
    };
    Ok(writeln!(out, "{sentence}")?)
}
