//! Today's game, copies and the way back, statistics and the archive.

mod profiles;
mod results;
mod visits;

use crate::support::*;
use pocket2048_app::console::{Call, NewGame};

fn choose_size(tab: &mut Tab, size: &str) {
    tab.menu("open-boards");
    tab.press(&format!("size-{size}"));
}

/// Plays to the end, in one of many ways.
fn finish(tab: &mut Tab, style: u64) {
    let (mut game, mut random) = (tab.game(), fastrand::Rng::with_seed(style));
    while let Some(direction) = random.choice(game.board().legal_moves().collect::<Vec<_>>()) {
        game.play(direction);
        tab.wait(100);
        tab.steer(direction);
    }
}

/// What Your games says of each game.
fn listed(tab: &mut Tab) -> Vec<String> {
    tab.menu("open-archive");
    let games = tab.controls("review-").iter().map(|id| tab.shows(&id.replace("review", "about"))).collect();
    tab.press("close");
    games
}

fn summary(tab: &mut Tab) -> String {
    tab.menu("open-stats");
    let summary = tab.shows("summary");
    tab.press("close");
    summary
}

fn backup(tab: &mut Tab) -> String {
    tab.promise(Call::Backup).unwrap()
}

fn restore(tab: &mut Tab, text: String) {
    tab.promise(|promise| Call::Restore(promise, text)).unwrap();
}

#[test]
fn todays_game_is_4x4_labelled_and_resumed() {
    let (mut mine, mut yours) = (Device::numbered(1).open(), Device::numbered(2).open());
    choose_size(&mut mine, "3x3");
    for tab in [&mut mine, &mut yours] {
        tab.menu("today");
        tab.play(20);
    }
    let today = mine.game();
    assert_eq!(today, yours.game());
    assert_eq!(
        (mine.shows("standing").as_str(), mine.shows("best")),
        ("Today’s game · day 0 Back to my game", today.score().to_string())
    );
    mine.menu("today");
    assert_eq!(mine.game(), today);
    mine.press("new-game");
    mine.play(3);
    mine.reload();
    mine.menu("today");
    assert_eq!(mine.game(), today);
}

#[test]
fn a_finished_day_shows_its_result_and_its_replay_does_not_count() {
    let mut tab = open();
    tab.menu("today");
    tab.play(1000);
    let score = tab.game().score();
    tab.press("try-again");
    assert!(tab.shows("standing").contains(worded("NotForBest", &["day 0"])));
    tab.play(1000);
    tab.menu("today");
    assert!(tab.shows("day-result").contains(&format!("finished Score {score}")));
    tab.press("back");
    tab.press("open-stats");
    assert!(tab.shows("summary").starts_with("Games played 1 "));
}

#[test]
fn the_streak_counts_days_in_a_row_and_waits_for_today() {
    let mut tab = open();
    for (days_later, streak) in
        [(0, worded("Streak", &["1"])), (1, worded("Streak", &["2"])), (2, worded("Streak", &["1"]))]
    {
        tab.wait(days_later * DAY);
        tab.menu("today");
        tab.play(2);
        tab.menu("open-calendar");
        assert!(tab.page_text().contains(streak), "{}", tab.page_text());
        tab.press("close");
    }
    tab.wait(DAY);
    tab.menu("open-calendar");
    assert!(tab.page_text().contains(worded("Streak", &["1"])));
    assert_eq!(tab.controls("day-"), ["day-2031-02-01", "day-2031-02-03", "day-2031-02-04"]);
}

#[test]
fn the_first_releases_daily_games_are_sorted_by_the_same_rules() {
    let mut tab = open();
    let mut scores = Vec::new();
    for (seed, moves) in [("2031-01-31", 60), ("2031-01-31", 70), ("2031-01-01", 80)] {
        tab.call(Call::NewGame(NewGame { seed: Some(seed.into()), ..NewGame::default() })).unwrap();
        tab.play(moves);
        scores.push(tab.game().score());
    }
    tab.press("new-game");
    tab.menu("open-stats");
    assert!(tab.shows("summary").starts_with(&format!("Games played 1 Highest score {}", scores[0])));
}

#[test]
fn autoplay_takes_a_copy_and_the_way_back_lasts() {
    let mut tab = open();
    tab.play(20);
    let own = tab.game();
    tab.menu("start-autoplay");
    tab.wait(220 * 30);
    tab.key("ArrowLeft");
    tab.wait(1000);
    assert_eq!(tab.game().moves(), 51);
    tab.reload();
    tab.menu("start-autoplay");
    tab.press("stop");
    assert!(tab.shows("standing").ends_with(worded("BackToMyGame", &[])));
    assert_eq!(tab.shows("best"), own.score().to_string());
    tab.press("go-back");
    assert_eq!(tab.game(), own);
    tab.play(10);
    assert_eq!(tab.shows("best"), tab.game().score().to_string());
}

#[test]
fn autoplay_stops_when_the_engine_fails() {
    let mut tab = open();
    tab.worker = None;
    tab.menu("start-autoplay");
    assert_eq!(tab.shows("notices"), worded("EngineFailed", &[]));
    tab.play(1);
    assert_eq!(tab.game().moves(), 1);
}

#[test]
fn go_back_outlasts_a_second_new_game_and_the_menu_and_hides_no_goal() {
    let mut tab = open();
    tab.play(5);
    let own = tab.game();
    tab.press("new-game");
    tab.press("new-game");
    tab.menu("close");
    assert_eq!(
        (tab.shows("status"), tab.shows("standing")),
        (worded("Goal", &["2048"]).into(), "Last game kept. Go back".into())
    );
    tab.press("go-back");
    assert_eq!(tab.game(), own);
    tab.press("new-game");
    tab.play(12);
    assert!(!tab.has("go-back"));
}

#[test]
fn an_import_of_another_size_leaves_that_sizes_game_waiting() {
    let mut tab = open();
    choose_size(&mut tab, "3x4");
    tab.play(5);
    let waiting = tab.game();
    choose_size(&mut tab, "4x4");
    tab.play(5);
    let own = tab.game();
    tab.import("2 4 8 0\n0 0 0 0\n0 0 0 2");
    tab.press("go-back");
    assert_eq!(tab.game(), own);
    choose_size(&mut tab, "3x4");
    assert_eq!(tab.game(), waiting);
}

#[test]
fn statistics_count_only_real_games_of_the_players_own() {
    let mut tab = open();
    let mut scores = Vec::new();
    for moves in [1000, 1000, 60, 5, 3, 4, 2, 6] {
        tab.play(moves);
        scores.extend((moves >= 50).then(|| tab.game().score()));
        tab.press("new-game");
    }
    tab.import("dcba000000000011");
    tab.play(1000);
    scores.sort_unstable();
    tab.menu("open-stats");
    let summary = format!("Games played 3 Highest score {} Typical score {} Largest tile", scores[2], scores[1]);
    assert!(tab.shows("summary").starts_with(&summary), "{}", tab.shows("summary"));
    assert!(!tab.shows("rates").contains("8192") && !tab.shows("records").contains("8192"));
    assert!(["33%", "67%"].iter().any(|rounded| tab.shows("rates").contains(rounded)), "{}", tab.shows("rates"));

    tab.press("close");
    choose_size(&mut tab, "3x3");
    tab.play(5);
    tab.menu("open-stats");
    assert!(tab.page_text().contains("This game"));
    tab.press("stats-4x4");
    assert!(!tab.page_text().contains("This game"));
}

#[test]
fn statistics_take_every_figure_from_the_games_that_they_count() {
    let mut tab = open();
    choose_size(&mut tab, "3x3");
    let mut games = Vec::new();
    for style in 0..6 {
        let is_clean = style % 2 == 0;
        if !is_clean {
            tab.play(1);
            tab.key("Ctrl+KeyZ");
        }
        finish(&mut tab, style);
        games.push((tab.game().score(), tab.game().board().top_tile(), is_clean));
        tab.key("Shift+Backspace");
    }
    // This one would set every record, and is left before it counts.
    let mut engine = pocket2048::Engine::new();
    for _ in 0..49 {
        let hint = engine.hint(tab.game().board(), pocket2048::Level::Fast);
        tab.steer(hint.direction.unwrap());
    }
    let left = tab.game().score();
    tab.press("new-game");
    games.sort_unstable();
    assert!(games[2].0 < left);
    tab.menu("open-stats");
    for (choice, only_clean) in [("stats-all", false), ("stats-clean", true)] {
        tab.press(choice);
        let counted: Vec<_> = games.iter().filter(|game| game.2 || !only_clean).collect();
        let (count, largest) = (counted.len(), counted.iter().map(|game| game.1).max().unwrap());
        let (highest, typical) = (counted[count - 1].0, (counted[count / 2].0 + counted[(count - 1) / 2].0) / 2);
        let expected =
            format!("Games played {count} Highest score {highest} Typical score {typical} Largest tile {largest}");
        assert_eq!(tab.shows("summary"), expected);
        assert!(!tab.shows("records").contains("0:00.0"), "{}", tab.shows("records"));
    }
    assert!(tab.page_text().contains(worded("WhatIsTimed", &["30"])));
}

#[test]
fn the_archive_filters_and_deletes_many_at_once() {
    let mut tab = open();
    for moves in [1000, 3, 4] {
        tab.play(moves);
        tab.press("new-game");
    }
    tab.import("dcba000000000011");
    tab.menu("open-archive");
    for (kind, count) in [(1, 3), (2, 1), (3, 2)] {
        tab.press(&format!("kind-{kind}"));
        assert_eq!(tab.controls("review-").len(), count);
    }
    ["select", "select-all", "delete-selected", "keep-game"].into_iter().for_each(|id| tab.press(id));
    assert_eq!(tab.controls("choose-").len(), 2);
    ["delete-selected", "really-delete"].into_iter().for_each(|id| tab.press(id));
    assert_eq!(tab.shows("notices"), "2 games deleted.");
    tab.reload();
    tab.menu("open-archive");
    assert_eq!(tab.controls("review-").len(), 2);
}

#[test]
fn a_seed_is_played_whole_on_the_size_that_the_button_names() {
    let mut tab = open();
    let before = tab.game();
    tab.menu("open-boards");
    tab.press("rows-more");
    tab.type_in("seed", "  ");
    tab.press("seed-form");
    assert_eq!((tab.game(), tab.shows("notices").as_str()), (before, worded("SeedMissing", &[])));
    let seed = "a long seed ".repeat(10) + "end";
    tab.type_in("seed", &seed);
    assert_eq!(tab.shows("start-seed"), "Start 5×4");
    tab.press("seed-form");
    assert_eq!(tab.game(), pocket2048::Game::new("5x4".parse().unwrap(), pocket2048::Seed::from_text(&seed)));
    tab.menu("open-share");
    assert!(tab.page_text().contains(&seed));
}
