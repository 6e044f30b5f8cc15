//! Live splits: the time to each big tile, against the player's best.

use crate::host::Host;
use crate::session::records::{best_splits, catalog, first_big_tile, own_games};
use crate::ui::board::chip;
use crate::ui::html::{Html, el};
use crate::ui::words::{Text, gap, stopwatch};
use pocket2048_store::{GameId, Split};

const SHOWN: u32 = 3;

#[derive(Default)]
pub struct Splits {
    /// The game that `bests` were gathered for. They are read once a game, so the list of games is not kept in step.
    game: Option<GameId>,
    bests: Vec<Split>,
}

impl Splits {
    pub fn is_stale(&self, host: &Host) -> bool {
        host.settings.splits && self.game != Some(host.session.save().id)
    }

    pub fn refresh(&mut self, host: &Host) {
        let (store, save) = (&host.session.store, host.session.save());
        if self.is_stale(host)
            && let Some(catalog) = catalog(store)
        {
            let bests = best_splits(&own_games(store, catalog, save.game.size()), Some(save.id));
            *self = Splits { game: Some(save.id), bests };
        }
    }

    pub fn view<M>(&self, host: &Host) -> Html<M> {
        let (save, words) = (host.session.save(), &host.words);
        let first_big = first_big_tile(save.game.size());
        let next = (2 * save.game.board().top_tile()).max(first_big);
        let first_shown = (next >> (SHOWN - 1)).max(first_big);
        let split = |tile: u64| {
            let best = self.bests.iter().find(|best| best.tile == tile).map(|best| best.millis);
            let made = save.tally.splits.iter().find(|split| split.tile == tile).map(|split| split.millis);
            let time = made.or((tile == next && !save.game.board().is_over()).then(|| host.session.millis(host.now)));
            let (tone, comparison) = match (time, best) {
                (Some(time), Some(best)) if time / 100 > best / 100 => ("behind", gap(time, best)),
                (Some(time), Some(best)) if made.is_some() => ("ahead", gap(time, best)),
                (_, Some(best)) => ("", words.fill(Text::BestTime, &[&stopwatch(best)])),
                (_, None) => ("", words.get(Text::NoBestTime).into()),
            };
            el("li", if tile == next { "next" } else { "" })
                .child(chip(tile))
                .child(el("span", "").text(&time.map_or("–".into(), stopwatch)))
                .child(el("small", tone).text(&comparison))
        };
        el("ul", "")
            .id("splits")
            .label(words.get(Text::Splits))
            .children((0..SHOWN).map(|nth| split(first_shown << nth)))
    }
}
