//! What the coach says about the position on the board.

use super::{Activity, Message, Study, summary};
use crate::base::route::{Exercise, Route};
use crate::host::Host;
use crate::ui::coaching::{move_bars, thinking, verdict};
use crate::ui::html::{Html, button, el, link};
use crate::ui::parts::note;
use crate::ui::words::{Text, Words};
use pocket2048::internal::{Appraisal, Drill, Judged};
use pocket2048::{Direction, Grade};

/// The appraisal of the board on screen, unless it is being kept from the player.
fn open_appraisal(study: &Study) -> Option<&Appraisal> {
    study.appraisals.get(study.line.board()).filter(|_| study.activity == Activity::Looking && study.coach.may_advise())
}

pub fn advised_move(study: &Study) -> Option<Direction> {
    let played = judged(study).filter(|_| !study.line.is_varied());
    // Among equal moves, the one that was played.
    open_appraisal(study)?.analysis.direction.map(|best| played.map_or(best, |played| played.verdict.best))
}

/// The move in question: the variation's last, or else the one that the game plays from here.
fn judged(study: &Study) -> Option<Judged> {
    let (board, turn) =
        study.line.last_variation().or(study.line.game_turn().map(|turn| (*study.line.board(), turn)))?;
    study.appraisals.get(&board).filter(|_| study.coach.may_advise())?.moves[turn.direction as usize]
}

pub fn has_found_it(study: &Study) -> bool {
    study.line.is_varied() && judged(study).is_some_and(|judged| !judged.verdict.grade.is_flagged())
}

fn grade(study: &Study) -> Option<Grade> {
    let reviewed = || study.coach.findings()?.review.moves.get(study.line.place()).filter(|_| !study.line.is_varied());
    judged(study).map(|judged| judged.verdict.grade).or_else(|| reviewed().map(|verdict| verdict.grade))
}

fn headline(study: &Study, words: &Words) -> String {
    let line = &study.line;
    match (line.last_variation(), line.game_turn()) {
        (Some((_, turn)), _) => words.fill(Text::AfterMove, &[words.direction(turn.direction)]),
        (None, Some(turn)) => {
            words.fill(Text::GameMove, &[&words.count(line.place() + 1), words.direction(turn.direction)])
        }
        (None, None) if line.board().is_over() => words.get(Text::NoMovesLeft).into(),
        (None, None) => match advised_move(study) {
            Some(best) => words.fill(Text::BestMoveIs, &[words.direction(best)]),
            None => words.get(Text::ThisPosition).into(),
        },
    }
}

fn explanation(study: &Study, words: &Words) -> String {
    match (study.activity, judged(study)) {
        (Activity::Trying, _) if !study.line.is_varied() => words.get(Text::FindBetter).into(),
        (Activity::Trying, Some(tried)) if tried.verdict.grade.is_flagged() => words.wrong_try(&tried),
        (Activity::Trying, Some(tried)) => {
            let praise = if tried.verdict.grade == Grade::Best { Text::TryIsBest } else { Text::TryIsGood };
            let original = game_move(study).map(|played| words.comparison(&played)).unwrap_or_default();
            words.sentences(&[&words.fill(praise, &[words.direction(tried.verdict.played)]), &original])
        }
        (Activity::Looking, Some(judged)) => words.comparison(&judged),
        (Activity::Looking, None) if study.line.is_at_end() => {
            let rival = open_appraisal(study).and_then(Appraisal::why_best);
            rival.map(|(rival, reason)| words.fault(reason, rival)).unwrap_or_default()
        }
        _ => String::new(),
    }
}

/// The game's own move from this place, even in a variation.
fn game_move(study: &Study) -> Option<Judged> {
    study.appraisals.get(study.line.game_board())?.moves[study.line.game_turn()?.direction as usize]
}

pub fn speech(study: &Study, host: &Host) -> String {
    let (words, line) = (&host.words, &study.line);
    if line.is_at_end() && line.length() > 0 {
        return summary::speech(study, words);
    }
    let new_tile = line.last_variation().map(|(before, turn)| words.turn(&before, &turn)).unwrap_or_default();
    let grade = grade(study).map_or("", |grade| words.grade(grade));
    let verdict = words.fill(Text::SaidVerdict, &[[&headline(study, words), grade].join(" ").trim_end()]);
    words.sentences(&[&verdict, &explanation(study, words), &new_tile])
}

pub fn view(study: &Study, host: &Host) -> Html<Message> {
    let (words, line) = (&host.words, &study.line);
    let played = line.game_turn().filter(|_| !line.is_varied()).map(|turn| turn.direction);
    let is_trying = study.activity == Activity::Trying;
    let bars_board = if is_trying && !has_found_it(study) { line.game_board() } else { line.board() };
    let explanation = explanation(study, words);
    let is_silent = !study.coach.may_advise();
    el("section", "")
        .id("card")
        .child(verdict(&headline(study, words), grade(study), words))
        .children((!explanation.is_empty()).then(|| el("p", "").id("reason").text(&explanation)))
        .children((!bars_board.is_over()).then(|| move_bars(bars_board, open_appraisal(study), played, words)))
        .children(study.appraisals.is_waiting(&host.analyst).then(|| thinking(words)))
        .children(is_silent.then(|| note(words.get(Text::AnalysisIsAHint))))
        .children(next_steps(study, words))
        .children((line.is_varied() && !is_trying).then(|| note(words.get(Text::NewTileNote))))
}

/// What to do about a mistake or a variation.
fn next_steps(study: &Study, words: &Words) -> Option<Html<Message>> {
    let (line, mut buttons) = (&study.line, Vec::new());
    let is_unsolved = study.activity == Activity::Trying && !has_found_it(study);
    if is_unsolved {
        buttons.extend(
            line.is_varied().then(|| button("try-again", Message::LeaveVariation).text(words.get(Text::TryAnother))),
        );
        buttons.push(button("reveal", Message::Reveal).text(words.get(Text::ShowAnswer)));
    } else if let Some(mistake) =
        game_move(study).filter(|played| played.verdict.grade.is_flagged() && line.variation_length() <= 1)
    {
        for (id, direction) in [("show-played", mistake.verdict.played), ("show-best", mistake.verdict.best)] {
            let is_shown = line.last_variation().is_some_and(|(_, turn)| turn.direction == direction);
            let label = words.fill(Text::ShowMove, &[words.direction(direction)]);
            buttons.push(button(id, Message::Show(direction)).flag("aria-pressed", is_shown).text(&label));
        }
        let moments = study.coach.findings().map_or(&[][..], |findings| &findings.review.moments);
        if let Some(next) = moments.iter().skip_while(|moment| moment.index != line.place()).nth(1) {
            buttons.push(button("next-moment", Message::Try(next.index)).text(words.get(Text::NextMoment)));
        }
    }
    (!buttons.is_empty()).then(|| el("div", "row even small").children(buttons))
}

/// What can be done with any position.
pub fn actions(study: &Study, words: &Words) -> Html<Message> {
    let board = *study.line.board();
    let drill =
        study.appraisals.get(&board).filter(|_| !board.is_over()).map(|known| Drill::suggested(board, &known.analysis));
    let exercise = drill.map_or(Exercise::Any, Exercise::Drill);
    el("div", "row even small")
        .id("actions")
        .child(button("branch", Message::PlayFromHere).enabled(!board.is_over()).text(words.get(Text::PlayFromHere)))
        .child(link("make-drill", Route::Practice(exercise)).enabled(drill.is_some()).text(words.get(Text::MakeDrill)))
        .child(button("edit", Message::OpenEditor).text(words.get(Text::EditBoard)))
        .child(button("copy-position", Message::CopyPosition).text(words.get(Text::CopyPosition)))
}
