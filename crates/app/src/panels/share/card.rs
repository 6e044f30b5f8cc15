//! A game's result for others to see: as a card, which is also the picture, and as a few lines of text.

use crate::base::platform::DateStyle;
use crate::challenge;
use crate::host::Host;
use crate::other_rules;
use crate::session::daily;
use crate::ui::board::{size_style, tile_class};
use crate::ui::html::{Html, el};
use crate::ui::words::{Text, facts};
use pocket2048::Board;
use pocket2048_store::{Mark, Save};

/// The id of the element that becomes the picture.
pub const CARD: &str = "card";

pub struct Card {
    /// Which game it was.
    name: String,
    board: Board,
    score: String,
    /// Each is short enough for one line.
    facts: Vec<String>,
}

impl Card {
    pub fn of(save: &Save, host: &Host) -> Card {
        let (game, marks, store, words) = (&save.game, save.notes.marks, &host.session.store, &host.words);
        let rival = challenge::rival(save, store);
        let today = words.day_of(host.now);
        let day = daily::day_of(save).filter(|&day| day <= today);
        let is_first_attempt = daily::is_first_attempt(store, &save.head());
        let name = match day {
            Some(day) => {
                let text = if is_first_attempt { Text::DailyOn } else { Text::WhyDailyAgain };
                words.fill(text, &[&words.day(DateStyle::Date, day)])
            }
            None => words.size(game.size()),
        };

        let mut facts = vec![words.fill(Text::CardMoves, &[&words.count(game.moves())])];
        let streak = daily::streak(store, today);
        if is_first_attempt && day == Some(today) && streak > 0 {
            facts.push(words.counted(Text::CardStreak, streak));
        }
        facts.extend(rival.map(|rival| words.fill(Text::CardAgainst, &[&words.number(rival.score)])));
        facts.push(challenge::help_line(marks, words));
        facts.extend(other_rules::describe(game, host));
        if marks.has(Mark::SetUp) {
            facts.push(words.get(Text::CardSetUp).into());
        }
        if day.is_none() && !challenge::is_attempt(save) && !save.notes.seed_label.is_empty() {
            facts.push(words.fill(Text::CardSeed, &[&save.notes.seed_label.replace(['\n', '\r'], " ")]));
        }
        Card { name, board: *game.board(), score: words.fill(Text::CardScore, &[&words.number(game.score())]), facts }
    }

    pub fn view<M>(&self) -> Html<M> {
        let mut tiles = el("div", "tiles").attr("style", &size_style(self.board.size()));
        for cell in self.board.size().cells() {
            let number = Some(self.board.value(cell)).filter(|&value| value > 0).map(|value| value.to_string());
            let number = number.unwrap_or_default();
            let tile = el("b", &tile_class(self.board.exponent(cell)));
            tiles = tiles.child(tile.attr("style", &format!("--digits:{}", number.len())).text(&number));
        }
        el("div", "")
            .id(CARD)
            .child(el("p", "name").child(el("b", "").text("2048")).child(el("span", "").text(&self.name)))
            .child(tiles.flag("aria-hidden", true))
            .child(el("strong", "").text(&self.score))
            .child(el("p", "").children(self.facts.iter().map(|fact| el("span", "").text(fact))))
    }

    pub fn text(&self, host: &Host) -> String {
        let top_tile = host.words.fill(Text::CardTopTile, &[&self.board.top_tile().to_string()]);
        let mut lines = vec![facts(&["2048", &self.name]), facts(&[&self.score, &top_tile])];
        lines.extend(self.board.values().iter().map(|row| row.iter().map(|&tile| square(tile)).collect()));
        lines.push(self.facts.join(" · "));
        lines.extend(host.platform.address.clone());
        lines.join("\n")
    }
}

/// The square that is nearest to the tile's own colour.
fn square(tile: u64) -> char {
    match tile {
        0 => '⬜',
        1..=4 => '🟨',
        5..=16 => '🟧',
        17..=64 => '🟥',
        65..=512 => '🟩',
        513..=1024 => '🟦',
        _ => '🟪',
    }
}
