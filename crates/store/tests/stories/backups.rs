//! Backing up, restoring, and listing codes.

use crate::support::{Browser, game_of, size};
use pocket2048::{Format, Game, Size};
use pocket2048_store::{BackupError, Cause, Event, MAX_BACKUP_BYTES, Mark, Marks, RestoreError, fake};

fn backup_of(games: u64) -> String {
    let mut tab = Browser::default().open();
    for seed in 0..games {
        tab.act(|store| store.start(game_of(Size::CLASSIC, seed, 3), Marks::default(), String::new()));
    }
    tab.wait(1000);
    tab.backup()
}

#[test]
fn a_new_device_goes_on_where_the_old_one_left_off() {
    let old = Browser::default();
    let mut tab = old.with_game(20);
    let reviewed = tab.store().running().clone();
    tab.act(|store| store.set_accuracy(&reviewed, 91));
    tab.act(|store| store.start(game_of(size(5, 5), 1, 9), Marks::default(), String::new()));
    tab.act(|store| store.backup(1, vec![("theme".into(), "dark".into())]));
    tab.wait(1000);
    let Some(Event::Backup { text, is_whole: true, .. }) = tab.events.pop() else { panic!() };

    let mut new = Browser::default().open();
    let restored = new.try_restore(&text).unwrap();
    assert_eq!((restored.added, restored.settings), (2, vec![("theme".into(), "dark".into())]));
    assert_eq!(new.switches(), [(Cause::Restored, None)]);
    assert_eq!((new.game(), new.store().own_game(Size::CLASSIC).map(|head| head.id)), (tab.game(), Some(reviewed.id)));
    assert_eq!(
        (new.store().best(Size::CLASSIC), new.catalog().accuracy(reviewed.id)),
        (reviewed.game.score(), Some(91))
    );
    assert_eq!(new.restore(&text), (0, 2));
}

#[test]
fn a_line_that_undo_replaced_comes_back_beside_the_new_one() {
    let browser = Browser::default();
    let mut tab = browser.with_game(56);
    let backup = tab.backup();
    tab.undo(40);
    tab.stray();
    tab.play(1);
    assert_eq!([tab.restore(&backup), tab.restore(&backup)], [(1, 0), (0, 1)]);
    assert_eq!((tab.game().moves(), browser.moves()), (18, vec![18, 56]));
}

#[test]
fn restoring_each_way_again_and_again_doubles_nothing() {
    let (x, y) = (Browser::default(), Browser::default());
    let (mut on_x, mut on_y) = (x.with_game(10), y.open());
    on_y.restore(&on_x.backup());
    on_y.stray();
    for round in 1..=3 {
        on_x.play(2);
        on_y.play(3);
        on_y.restore(&on_x.backup());
        on_x.restore(&on_y.backup());
        let expected = vec![10 + 2 * round, 11 + 3 * round];
        assert_eq!((x.moves(), y.moves()), (expected.clone(), expected));
    }
}

#[test]
fn a_line_is_known_by_its_content_but_never_across_origins() {
    let backup_with = |moves, marks| {
        let mut tab = Browser::default().open();
        tab.act(|store| store.start(game_of(Size::CLASSIC, 5, moves), marks, String::new()));
        tab.backup()
    };
    let own = Marks::default();
    let backups = [(8, own), (12, own.with(Mark::Hints)), (5, own), (20, own.with(Mark::Import))];
    let mut backups = backups.map(|(moves, marks)| backup_with(moves, marks));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        random.shuffle(&mut backups);
        let mut tab = Browser::default().open();
        backups.iter().for_each(|backup| _ = tab.restore(backup));
        let mut games: Vec<_> = tab.catalog().games.iter().map(|head| (head.moves, head.notes.marks)).collect();
        games.sort_by_key(|game| game.0);
        assert_eq!(games, [(12, own.with(Mark::Hints)), (20, own.with(Mark::Import))]);
    }
}

#[test]
fn two_attempts_at_one_seed_stay_two_games() {
    let mut tab = Browser::default().open();
    for moves in [4, 9] {
        let marks = Marks::default().with(Mark::ChosenSeed);
        tab.act(|store| store.start(game_of(Size::CLASSIC, 5, moves), marks, "five".into()));
    }
    let elsewhere = Browser::default();
    assert_eq!((elsewhere.open().restore(&tab.backup()), elsewhere.moves()), ((2, 0), vec![4, 9]));
}

#[test]
fn a_large_restore_goes_in_pieces_between_the_running_games_saves() {
    let browser = Browser::default();
    let mut tab = browser.with_game(1);
    let backup = backup_of(700);
    tab.act(|store| store.restore(4, backup));
    let mut progress = Vec::new();
    while let Some((done, total)) = tab.store().restore_progress() {
        assert!(tab.events.is_empty() && total == 700);
        assert_eq!(browser.keys("head/").len(), 1 + done);
        progress.push(done);
        tab.play(1);
        tab.transact();
        assert!(browser.open().game().moves() + 1 >= tab.game().moves());
    }
    progress.dedup();
    assert!(progress.len() >= 4, "{progress:?}");
    assert!(matches!(&tab.events[..], [Event::Restored { ticket: 4, result: Ok(restored) }] if restored.added == 700));
}

#[test]
fn a_restore_that_does_not_fit_says_so_and_blocks_nothing() {
    let browser = Browser::default();
    let mut tab = browser.with_game(5);
    let backup = backup_of(700);
    let used = fake::bytes(&browser.profile().database);
    browser.profile().quota = Some(used + backup.len() / 2);
    assert_eq!(tab.try_restore(&backup), Err(RestoreError::Refused { added: 200 }));
    tab.play(3);
    tab.wait(1000);
    assert_eq!((browser.open().game(), tab.store().is_failing()), (tab.game(), false));
    browser.profile().quota = None;
    assert_eq!(tab.restore(&backup), (500, 200));
}

#[test]
fn backups_given_together_each_get_their_answer() {
    let mut tab = Browser::default().with_game(1);
    let texts =
        [backup_of(2), "hello".into(), "pocket2048-backup-2;".into(), "p".repeat(MAX_BACKUP_BYTES + 1), backup_of(5)];
    tab.act(|store| (0..).zip(texts).for_each(|(ticket, text)| store.restore(ticket, text)));
    tab.wait(1000);
    let answer = |event: &Event| match event {
        Event::Restored { ticket, result } => {
            (*ticket, result.clone().map(|restored| (restored.added, restored.known)))
        }
        other => panic!("{other:?}"),
    };
    let refusal = |error| Err(RestoreError::Backup(error));
    let expected = [
        (1, refusal(BackupError::NotABackup)),
        (2, refusal(BackupError::Newer)),
        (3, refusal(BackupError::TooLarge)),
        (0, Ok((2, 0))),
        (4, Ok((3, 2))),
    ];
    assert_eq!(tab.events.iter().map(answer).collect::<Vec<_>>(), expected);
}

#[test]
fn a_backup_survives_mail_and_says_when_it_is_cut() {
    let backup = backup_of(4);
    let mailed = format!(
        "\u{feff}My games; all of them:\n```\n> {}```\r\nSent from my phone",
        backup.replace('\n', "\r\n> ").replace(",", ",\n ")
    );
    let restored = Browser::default().open().try_restore(&mailed).unwrap();
    assert_eq!((restored.added, restored.is_incomplete), (4, false));
    let restored = Browser::default().open().try_restore(&backup[..backup.len() - 12]).unwrap();
    assert_eq!((restored.added, restored.unreadable, restored.is_incomplete), (3, 1, true));
}

#[test]
fn a_backup_that_is_cut_anywhere_gives_every_game_before_the_cut() {
    let mut tab = Browser::default().with_game(1);
    tab.finish();
    tab.undo(3);
    tab.restore(&backup_of(13));
    let backup = tab.backup();
    let mut game_ends: Vec<usize> = backup.match_indices("\nhead/").skip(1).map(|(place, _)| place - 1).collect();
    game_ends.push(backup.len() - ";\nend;\n".len());
    for cut in (30..backup.len() - 2).step_by(17) {
        let restored = Browser::default().open().try_restore(&backup[..cut]).unwrap();
        let whole = game_ends.iter().filter(|&&end| end <= cut).count() as u64;
        assert_eq!((restored.added, restored.is_incomplete), (whole, true), "cut at {cut}");
    }
    assert!(game_ends.len() == 14 && game_ends[6] < backup.len() * 2 / 3);
}

#[test]
fn the_codes_are_those_of_every_game_with_a_move_saved_or_not() {
    let browser = Browser::default();
    let first = browser.with_game(4).game();
    let mut tab = browser.with_game(6);
    tab.play(2);
    let second = tab.game();
    tab.act(|store| store.start(game_of(size(8, 8), 1, 30_000), Marks::default(), String::new()));
    let long = tab.game();
    tab.act(|store| (store.import(game_of(size(3, 3), 1, 0)), store.codes(9)));
    tab.wait(1000);
    let Some(Event::Codes { ticket: 9, result: Ok(codes) }) = tab.events.pop() else { panic!("{:?}", tab.events) };
    let describe = |game: Game| (game.export(Format::Code).unwrap(), game.size(), game.score(), game.moves());
    let codes: Vec<_> = codes.into_iter().map(|code| (code.code, code.size, code.score, code.moves)).collect();
    assert_eq!(codes, [long, second, first].map(describe));
}
