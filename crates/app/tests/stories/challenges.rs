//! Sharing a result, and challenges from sender to friend and back.

use crate::support::*;
use pocket2048::{Format, Game};
use pocket2048_app::{Action, Effect, Incoming, RulesBlock};

const ADDRESS: &str = "https://example.org/2048/";
const VERSION_1: &str = include_str!("../fixtures/challenge-1.txt");

fn finished(device: &Device) -> Tab {
    let mut tab = device.open();
    tab.play(2000);
    tab
}

/// The challenge that goes into the file which Share sends.
fn challenge_from(tab: &mut Tab) -> String {
    tab.press("share-result");
    tab.press("send-challenge");
    let Some(Effect::SendPage { challenge, .. }) = tab.outputs.pop() else { panic!("no file was sent") };
    tab.press("close");
    challenge
}

fn with_file(mut device: Device, challenge: &str) -> Device {
    device.platform.challenge = challenge.into();
    device
}

fn shared_text(tab: &mut Tab) -> String {
    tab.menu("open-share");
    tab.press("copy-result");
    let text = tab.sent();
    tab.press("close");
    text
}

/// Plays the game's moves by hand.
fn follow(tab: &mut Tab, game: &Game) {
    game.turns().iter().for_each(|turn| tab.steer(turn.direction));
}

#[test]
fn a_friend_plays_the_same_start_as_a_visit_and_sends_a_challenge_back() {
    let sender = Device::numbered(1);
    let mut first = finished(&sender);
    let (theirs, challenge) = (first.game(), challenge_from(&mut first));

    let device = Device::numbered(2);
    let mut friend = device.open();
    friend.play(7);
    friend.wait(1000);
    let own = friend.game();
    let mut friend = with_file(device, &challenge).open();
    assert_eq!(friend.shows("to-beat"), worded("ChallengeBeat", &[&theirs.score().to_string()]));
    assert_eq!((friend.game().position(), friend.game().seed()), (theirs.start(), theirs.seed()));

    friend.steer(theirs.start().board.legal_moves().last().unwrap());
    friend.press("undo");
    friend.play(1);
    friend.steer(friend.view().tiles.board.legal_moves().next().unwrap());
    friend.reload();
    friend.play(2000);
    let (yours, duel) = (friend.game(), friend.shows("duel"));
    let verdict = if yours.score() > theirs.score() { "ChallengeWon" } else { "ChallengeLost" };
    assert!(duel.starts_with(worded(verdict, &[&yours.score().abs_diff(theirs.score()).to_string()])), "{duel}");
    let (your_side, their_side) = duel.split_once(" Friend ").unwrap();
    assert!(your_side.ends_with("With undo") && their_side.ends_with(worded("HelpedByNothing", &[])), "{duel}");
    assert_eq!(friend.shows("best"), own.score().to_string());

    friend.press("watch-rival");
    assert_eq!(friend.view().tiles.board, theirs.start().board);
    friend.wait(1000 * theirs.moves() as u64);
    assert_eq!(friend.view().tiles.board, *theirs.board());
    friend.key("Escape");

    let reply = challenge_from(&mut friend);
    friend.press("go-back");
    assert_eq!(friend.game(), own);
    first.wait(1000);
    let first = with_file(sender, &reply).open();
    assert_eq!(first.shows("to-beat"), worded("ChallengeBeat", &[&yours.score().to_string()]));
}

#[test]
fn a_rivals_unfinished_game_can_be_played_on_from_its_end() {
    let mut first = Device::numbered(1).open();
    first.play(12);
    let theirs = first.game();
    let challenge = format!("challenge1.n.0.{}", theirs.export(pocket2048::Format::Code).unwrap());
    let mut friend = with_file(Device::numbered(2), &challenge).open();
    friend.play(2000);
    friend.press("watch-rival");
    friend.key("End");
    ["more", "branch"].into_iter().for_each(|id| friend.press(id));
    assert_eq!(friend.game().position(), theirs.position());
}

#[test]
fn a_files_challenge_opens_once_and_can_be_asked_for_again() {
    let challenge = challenge_from(&mut finished(&Device::numbered(1)));
    let mut friend = with_file(Device::numbered(2), &challenge).open();
    friend.play(4);
    friend.reload();
    assert!(friend.has("to-beat") && friend.game().moves() == 4);
    friend.press("new-game");
    friend.play(2);
    friend.reload();
    assert!(!friend.has("to-beat") && friend.shows("notices").is_empty() && friend.game().moves() == 2);

    friend.menu("open-share");
    ["share-more", "files-challenge"].into_iter().for_each(|id| friend.press(id));
    assert!(friend.has("to-beat"));
}

#[test]
fn a_damaged_challenge_names_its_cause_once_and_the_game_plays() {
    let mut friend = with_file(Device::numbered(2), &VERSION_1.trim()[..40]).open();
    assert!(friend.shows("notices").contains("cut short"), "{}", friend.shows("notices"));
    friend.play(2);
    friend.reload();
    assert_eq!((friend.shows("notices").as_str(), friend.game().moves()), ("", 2));
}

#[test]
fn a_hosted_challenge_is_a_link_that_also_works_pasted_in_a_message() {
    let mut device = Device::numbered(1);
    device.platform.address = Some(ADDRESS.into());
    let mut sender = finished(&device);
    ["share-result", "send-challenge"].into_iter().for_each(|id| sender.press(id));
    let link = sender.sent();
    assert_eq!(Game::import(&link).unwrap(), sender.game());

    let mut friend = Device::numbered(2).open();
    let open_link = || Action::Incoming(Incoming::Link(link.strip_prefix(ADDRESS).unwrap()[1..].into()));
    friend.send(open_link());
    friend.play(3);
    friend.send(open_link());
    assert!(friend.has("to-beat") && friend.game().moves() == 3, "a second tap on the link must not start again");

    let mut other = Device::numbered(3).open();
    other.import(&format!("Try this ({link}), it is hard."));
    assert!(other.has("to-beat"));
}

#[test]
fn the_first_version_of_a_challenge_still_opens() {
    let mut friend = with_file(Device::numbered(2), VERSION_1.trim()).open();
    follow(&mut friend, &Game::import(VERSION_1).unwrap());
    let duel = friend.shows("duel");
    assert!(duel.starts_with("A tie") && duel.ends_with("With undo, hints"), "{duel}");
}

#[test]
fn a_challenge_brings_its_rules_to_an_unedited_copy() {
    let mut device = Device::numbered(1);
    device.platform.rules_block = RulesBlock::read("fours = 33.3%\nstart-tiles = 5");
    let mut sender = finished(&device);
    let (theirs, challenge) = (sender.game(), challenge_from(&mut sender));
    let mut friend = with_file(Device::numbered(2), &challenge).open();
    assert!(friend.shows("standing").contains("more 4s, 5 start tiles"), "{}", friend.shows("standing"));
    friend.reload();
    follow(&mut friend, &theirs);
    assert_eq!(friend.game().position(), theirs.position());
    assert!(friend.shows("duel").starts_with("A tie") && !shared_text(&mut friend).contains("Seed"));
}

#[test]
fn an_imported_game_can_be_taken_as_a_challenge_if_it_has_a_seed() {
    let mut sender = Device::numbered(1).open();
    for moves in [30, 2000] {
        sender.play(moves);
        let (theirs, mut friend) = (sender.game(), Device::numbered(2).open());
        friend.import(&theirs.export(Format::Verse).unwrap());
        assert!(!friend.has("take-challenge"));
        friend.import(&theirs.export(Format::Code).unwrap());
        friend.press("take-challenge");
        assert!(friend.shows("to-beat").starts_with("Beat"));
        assert_eq!((friend.game().position(), friend.game().seed()), (theirs.start(), theirs.seed()));
    }
}

#[test]
fn the_text_has_the_board_in_squares_and_tells_what_help_was_used() {
    let mut tab = open();
    tab.play(30);
    let (game, text) = (tab.game(), shared_text(&mut tab));
    let rows: Vec<&str> = text.lines().filter(|line| line.chars().count() == 4).collect();
    let empty_squares: Vec<bool> = rows.concat().chars().map(|square| square == '⬜').collect();
    assert_eq!(empty_squares, game.board().values().concat().iter().map(|&tile| tile == 0).collect::<Vec<_>>());
    assert!(
        text.contains(&format!("{} points", game.score())) && text.ends_with(worded("HelpedByNothing", &[])),
        "{text}"
    );
    ["undo", "hint"].into_iter().for_each(|id| tab.press(id));
    assert!(shared_text(&mut tab).ends_with("With undo, hints"));
}

#[test]
fn todays_result_has_the_date_and_the_streak() {
    let mut tab = open();
    for day in 0..2 {
        tab.press("open-today");
        tab.play(2000);
        let text = shared_text(&mut tab);
        assert!(text.contains(&format!("Daily game · day {day}\n")), "{text}");
        assert!(text.contains(["1-day streak", "2-day streak"][day]), "{text}");
        tab.wait(1000);
        tab.device.now.set(tab.device.now.get() + DAY);
        tab.reload();
    }
}
