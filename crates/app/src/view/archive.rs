//! The list of games.

use super::View;
use super::html::{button, element, thumbnail};
use crate::store::head::Head;
use crate::store::seal::Unreadable;
use crate::store::{GameId, game_key};
use crate::text::fill;

impl View<'_> {
    pub(super) fn archive(&self) -> String {
        let (library, words) = (&self.model.library, &self.words);
        if library.games.is_empty() && library.unreadable.is_empty() {
            return element("p class=note", if library.is_read { words.no_games } else { words.loading });
        }
        let mut items: String = library.games.iter().take(library.listed).map(|head| self.game_item(head)).collect();
        for &(id, why) in &library.unreadable {
            let text = if why == Unreadable::Newer { words.save_newer } else { words.save_damaged };
            items += &element(
                "li",
                &(element(&format!(r#"p class="note" id="{}""#, game_key("about-", id)), text)
                    + &self.game_buttons(id, &[])),
            );
        }
        let more = if library.games.len() > library.listed {
            button("more", r#"class="wide""#, words.show_more)
        } else {
            String::new()
        };
        element("ul", &items) + &more
    }

    fn game_item(&self, head: &Head) -> String {
        let (words, board) = (&self.words, &head.position.board);
        let state = match (board.is_over(), head.id == self.model.save().id) {
            (true, _) => words.finished,
            (false, true) => words.running,
            (false, false) => "",
        };
        let top_tile = fill(words.top_tile, &[&board.top_tile().to_string()]);
        let line =
            |facts: &[&str]| facts.iter().copied().filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join(" · ");
        let about = element("b", &fill(words.points, &[&words.number(head.position.score)]))
            + &element("small", &line(&[&words.size(head.size()), state, &words.marks(head.notes.marks)]))
            + &element("small", &words.date_and_time(head.notes.updated));
        let about = element(&format!(r#"div class="about" id="{}""#, game_key("about-", head.id)), &about);
        let buttons = self.game_buttons(head.id, &[("resume:", words.resume), ("replay:", words.replay)]);
        element("li", &(thumbnail(board, &top_tile) + &about + &buttons))
    }

    /// Deleting takes a second press, and not in the place of the first.
    fn game_buttons(&self, id: GameId, commands: &[(&str, &str)]) -> String {
        let words = &self.words;
        let described = format!(r#"aria-describedby="{}""#, game_key("about-", id));
        let buttons = if self.model.library.deleting == Some(id) {
            button(&game_key("really-delete:", id), &format!(r#"class="danger" {described}"#), words.really_delete)
                + &element(r#"button id="keep-game" data-do="delete""#, words.keep)
        } else {
            commands
                .iter()
                .chain(&[("delete:", words.delete)])
                .map(|(verb, label)| button(&game_key(verb, id), &described, label))
                .collect()
        };
        element("div class=row", &buttons)
    }
}
