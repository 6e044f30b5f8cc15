//! The list of games with its controls.

use super::filter::{Filter, Kind};
use super::{Archive, Deleting, Message};
use crate::base::platform::DateStyle;
use crate::base::route::{PanelKind, Route, Subject};
use crate::host::Host;
use crate::session::daily;
use crate::session::records::{catalog, is_in_progress, sizes_of};
use crate::ui::board::thumbnail;
use crate::ui::html::{Html, button, el, link};
use crate::ui::icons::Icon;
use crate::ui::parts::{note, option, options};
use crate::ui::refusals;
use crate::ui::words::{Text, facts};
use pocket2048_store::{Catalog, CatalogState, GameId, Head};

pub fn body(archive: &Archive, host: &Host) -> Html<Message> {
    let (words, store) = (&host.words, &host.session.store);
    let backup = el("div", "row even small")
        .child(link("back-up", Route::SaveBackup).text(words.get(Text::BackUp)))
        .child(button("restore", Message::Restore).text(words.get(Text::Restore)))
        .child(link("open-backup", Route::Panel(PanelKind::Backup)).text(words.get(Text::MoreWays)));
    let has_failed = matches!(store.catalog(), CatalogState::Failed(_));
    let body =
        el("section", "").child(backup).children(has_failed.then(|| el("p", "card").text(words.get(Text::ListFailed))));
    let Some(catalog) = catalog(store) else { return body.child(note(words.get(Text::Loading))) };
    if catalog.games.is_empty() && catalog.unreadable.is_empty() {
        return body.children((!has_failed).then(|| el("p", "note empty").text(words.get(Text::NoGames))));
    }

    let games = archive.filter.apply(store);
    let unreadable = catalog.unreadable.iter().map(|&(id, why)| {
        let about = el("p", "note about").id(&about_id(id)).text(refusals::unreadable(why, words));
        el("li", "").child(about).child(actions(archive, id, Vec::new(), host))
    });
    let list = el("ul", "")
        .id("games")
        .children(games.iter().take(archive.listed).map(|head| item(archive, head, catalog, host)))
        .children(unreadable);
    let more =
        (games.len() > archive.listed).then(|| button("more-games", Message::More).text(words.get(Text::ShowMore)));
    body.child(filters(archive.filter, catalog, host))
        .child(list_head(archive, games.len(), host))
        .child(list)
        .children(more)
}

fn filters(filter: Filter, catalog: &Catalog, host: &Host) -> Html<Message> {
    let words = &host.words;
    let choice = |id: String, chosen: Filter, name: &str| option(&id, Message::Filter(chosen), chosen == filter, name);
    let kinds = [
        (Kind::All, Text::All),
        (Kind::Own, Text::KindOwn),
        (Kind::Other, Text::KindOther),
        (Kind::Short, Text::KindShort),
    ]
    .map(|(kind, name)| choice(format!("kind-{}", kind as u8), Filter { kind, ..filter }, words.get(name)));
    let sizes = sizes_of(catalog.games.iter().map(Head::size).chain(filter.size));
    let size_choices = options(words.get(Text::BoardSize))
        .child(choice("every-size".into(), Filter { size: None, ..filter }, words.get(Text::EverySize)))
        .children(
            sizes
                .iter()
                .map(|&size| choice(format!("only-{size}"), Filter { size: Some(size), ..filter }, &words.size(size))),
        );
    el("div", "stack small")
        .child(options(words.get(Text::KindOfGame)).children(kinds))
        .children((sizes.len() > 1).then_some(size_choices))
}

/// The count and the order or, while choosing, what can be done with the choice. It stays in view.
fn list_head(archive: &Archive, count: usize, host: &Host) -> Html<Message> {
    let (words, filter) = (&host.words, archive.filter);
    let head = el("div", "row wrap small").id("list-head");
    let Some(selection) = &archive.selection else {
        let by_score = Message::Filter(Filter { by_score: !filter.by_score, ..filter });
        return head
            .child(note(&words.counted(Text::GameCount, count)))
            .child(option("by-score", by_score, filter.by_score, words.get(Text::HighestFirst)))
            .child(button("select", Message::StartSelecting).enabled(count > 0).text(words.get(Text::Select)));
    };
    if archive.deleting == Some(Deleting::Selection) {
        return head.children(confirmation(
            Deleting::Selection,
            &words.counted(Text::DeleteManyForGood, selection.len()),
            host,
        ));
    }
    let delete = button("delete-selected", Message::AskToDelete(Deleting::Selection)).class("danger");
    head.child(button("select-all", Message::SelectAll).class("first").text(&words.counted(Text::SelectAll, count)))
        .child(delete.enabled(!selection.is_empty()).text(&words.counted(Text::DeleteMany, selection.len())))
        .child(button("select", Message::StopSelecting).text(words.get(Text::Cancel)))
}

/// Deleting takes a second press, and not in the place of the first.
fn confirmation(deleting: Deleting, label: &str, host: &Host) -> [Html<Message>; 2] {
    [
        button("really-delete", Message::Delete(deleting)).class("danger").text(label),
        button("keep-game", Message::Keep).text(host.words.get(Text::Keep)),
    ]
}

fn about_id(id: GameId) -> String {
    format!("about-{id}")
}

fn item(archive: &Archive, head: &Head, catalog: &Catalog, host: &Host) -> Html<Message> {
    let (words, board, id) = (&host.words, &head.position.board, head.id);
    let state = match (board.is_over(), is_in_progress(&host.session.store, head)) {
        (true, _) => words.get(Text::Finished),
        (false, true) => words.get(Text::PlayingNow),
        (false, false) => words.get(Text::Unfinished),
    };
    let accuracy = catalog.accuracy(id).map(|accuracy| words.counted(Text::AccuracyIs, accuracy.into()));
    let daily = if daily::is_first_attempt(&host.session.store, head) { words.get(Text::DaysGame) } else { "" };
    let first_line = facts(&[&words.size(head.size()), state, daily, &words.marks(head.notes.marks)]);
    let second_line = facts(&[&words.time(DateStyle::DateAndTime, head.notes.updated), &accuracy.unwrap_or_default()]);
    let about = el("span", "about")
        .id(&about_id(id))
        .child(el("b", "").text(&words.fill(Text::Points, &[&words.number(head.position.score)])))
        .child(el("small", "").text(&first_line))
        .child(el("small", "").text(&second_line));

    let item = el("li", "").id(&format!("game-{id}"));
    if let Some(selection) = &archive.selection {
        let toggle = button(&format!("choose-{id}"), Message::Toggle(id))
            .class("choose")
            .attr("role", "checkbox")
            .flag("aria-checked", selection.binary_search(&id).is_ok());
        return item.child(toggle.child(thumbnail(board, words)).child(about).child(Icon::CHECK.view()));
    }
    let review = link(&format!("review-{id}"), Route::Study(Subject::Stored(id))).text(words.get(Text::Review));
    let label = if board.is_over() { Text::OpenFinished } else { Text::Resume };
    let resume = link(&format!("resume-{id}"), Route::Resume(id)).text(words.get(label));
    item.child(thumbnail(board, words)).child(about).child(actions(archive, id, vec![review, resume], host))
}

fn actions(archive: &Archive, id: GameId, mut buttons: Vec<Html<Message>>, host: &Host) -> Html<Message> {
    if archive.deleting == Some(Deleting::One(id)) {
        buttons = confirmation(Deleting::One(id), host.words.get(Text::DeleteForGood), host).into();
    } else {
        let delete = button(&format!("delete-{id}"), Message::AskToDelete(Deleting::One(id)));
        buttons.push(delete.icon(Icon::BIN, host.words.get(Text::Delete)));
    }
    el("div", "row wrap small")
        .children(buttons.into_iter().map(|button| button.attr("aria-describedby", &about_id(id))))
}
