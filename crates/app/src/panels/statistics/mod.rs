//! Figures about the games that the player played themselves, one size at a time.

mod trend;

use crate::host::Host;
use crate::part::{Panel, Part, Sheet};
use crate::session::records::{
    LEAST_MOVES, best_splits, catalog, counted_games, first_big_tile, is_own, median, sizes_of,
};
use crate::ui::board::chip;
use crate::ui::html::{Html, el};
use crate::ui::parts::{fact, heading, note, option, options, scaled};
use crate::ui::words::{Text, Words, duration, gap, stopwatch};
use pocket2048::Size;
use pocket2048_store::{Catalog, CatalogState, Head, Mark, PAUSE_MILLIS};
use trend::{Sample, trend};

const NOTHING: &str = "–";
/// How many tiles the rates go down from the largest that was made.
const MOST_RATES: usize = 6;

pub struct Statistics {
    /// The game on screen.
    shown: Head,
    filter: Filter,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Filter {
    size: Size,
    /// Only games without undo and hints.
    is_clean: bool,
}

impl Statistics {
    pub fn open(shown: Head) -> Statistics {
        Statistics { filter: Filter { size: shown.size(), is_clean: false }, shown }
    }

    fn choice(&self, id: &str, filter: Filter, name: &str) -> Html<Filter> {
        option(id, filter, filter == self.filter, name)
    }

    fn help_choices(&self, words: &Words) -> Html<Filter> {
        let choice = |id, is_clean, name| self.choice(id, Filter { is_clean, ..self.filter }, words.get(name));
        options(words.get(Text::WhichGames)).child(choice("stats-all", false, Text::AllOwnGames)).child(choice(
            "stats-clean",
            true,
            Text::CleanGames,
        ))
    }

    fn size_choices(&self, catalog: &Catalog, host: &Host) -> Option<Html<Filter>> {
        let own = catalog.games.iter().filter(|head| head.moves > 0 && is_own(&host.session.store, head));
        let sizes = sizes_of(own.map(Head::size).chain([self.shown.size(), self.filter.size]));
        let choice = |&size: &Size| {
            self.choice(&format!("stats-{size}"), Filter { size, ..self.filter }, &host.words.size(size))
        };
        (sizes.len() > 1).then(|| options(host.words.get(Text::BoardSize)).children(sizes.iter().map(choice)))
    }

    fn this_game(&self, games: &[&Head], words: &Words) -> Vec<Html<Filter>> {
        let (head, tally) = (&self.shown, &self.shown.tally);
        let is_timed = tally.timed_moves > 0;
        let figures = el("dl", "facts")
            .child(fact(words.get(Text::Moves), &words.count(head.moves)))
            .child(fact(words.get(Text::PlayingTime), &if is_timed { duration(tally.millis) } else { NOTHING.into() }))
            .child(fact(
                words.get(Text::MovesASecond),
                &tally.pace_tenths().map_or(NOTHING.into(), |pace| words.tenths(pace)),
            ))
            .child(fact(words.get(Text::ShareOfFours), &words.percent(tally.fours, head.moves as u64)));
        let bests = best_splits(games, Some(head.id));
        let big = tally.splits.iter().rev().filter(|split| split.tile >= first_big_tile(head.size()));
        let rows = big.map(|split| {
            let best = bests.iter().find(|best| best.tile == split.tile).filter(|_| is_timed);
            let time = if is_timed { stopwatch(split.millis) } else { NOTHING.into() };
            (
                split.tile,
                vec![
                    words.count(split.moves),
                    time,
                    best.map_or(NOTHING.into(), |best| gap(split.millis, best.millis)),
                ],
            )
        });
        let splits = table(&[Text::Moves, Text::Time, Text::AgainstBest], rows.collect(), words);
        [heading(words.get(Text::ThisGame)), figures].into_iter().chain(splits).collect()
    }
}

impl Part for Statistics {
    type Message = Filter;

    fn update(&mut self, filter: Filter, _: &mut Host) {
        self.filter = filter;
    }

    fn needs_catalog(&self, _: &Host) -> bool {
        true
    }
}

impl Panel for Statistics {
    fn view(&self, host: &Host) -> Sheet {
        let (words, store) = (&host.words, &host.session.store);
        let Some(catalog) = catalog(store) else {
            return Sheet::new(self, Text::Statistics, el("section", "").child(note(words.get(Text::Loading))));
        };
        let Filter { size, is_clean } = self.filter;
        let mut games = counted_games(store, catalog, size);
        let has_no_help = |head: &&Head| !head.notes.marks.has(Mark::Undo) && !head.notes.marks.has(Mark::Hints);
        let has_choice = is_clean || !games.is_empty();
        games.retain(|head| !is_clean || has_no_help(head));
        let has_failed = matches!(store.catalog(), CatalogState::Failed(_));
        let mut body = el("section", "")
            .children(has_failed.then(|| el("p", "card").text(words.get(Text::ListFailed))))
            .children(self.size_choices(catalog, host))
            .children(has_choice.then(|| self.help_choices(words)));
        body = if games.is_empty() {
            let text = if is_clean { Text::NoCleanStatistics } else { Text::NoStatistics };
            body.child(el("p", "note empty").text(&words.fill(text, &[&words.size(size)])))
        } else {
            body.child(summary(&games, words))
                .children(trends(&games, catalog, words))
                .children(rates(&games, words))
                .children(records(&games, words))
                .child(note(&words.counted(Text::WhatIsCounted, LEAST_MOVES)))
        };
        let shows_this_game = self.shown.size() == size && self.shown.moves > 0;
        if shows_this_game {
            body = body.children(self.this_game(&games, words));
        }
        if shows_this_game || !games.is_empty() {
            body = body.child(note(&words.counted(Text::WhatIsTimed, PAUSE_MILLIS as usize / 1000)));
        }
        Sheet::new(self, Text::Statistics, body)
    }
}

fn top_tile(head: &Head) -> u64 {
    head.position.board.top_tile()
}

fn summary(games: &[&Head], words: &Words) -> Html<Filter> {
    let highest = games.iter().map(|head| head.position.score).max().unwrap_or(0);
    let typical = median(games.iter().map(|head| head.position.score).collect()).unwrap_or(0);
    let largest = games.iter().map(|head| top_tile(head)).max().unwrap_or(0);
    el("dl", "facts")
        .id("summary")
        .child(fact(words.get(Text::GamesPlayed), &words.count(games.len())))
        .child(fact(words.get(Text::HighestScore), &words.number(highest)))
        .child(fact(words.get(Text::TypicalScore), &words.number(typical)))
        .child(fact(words.get(Text::LargestTile), &largest.to_string()))
}

fn trends(games: &[&Head], catalog: &Catalog, words: &Words) -> Vec<Html<Filter>> {
    let sample = |head: &Head, value: u64| Sample { time: head.notes.updated, value };
    let scores: Vec<Sample> = games.iter().map(|head| sample(head, head.position.score)).collect();
    let accuracies: Vec<Sample> =
        games.iter().filter_map(|head| Some(sample(head, catalog.accuracy(head.id)?.into()))).collect();
    let highest = scores.iter().map(|score| score.value).max().unwrap_or(0);
    vec![
        heading(words.get(Text::ScoreTrend)),
        trend(&scores, highest, words).unwrap_or_else(|| note(words.get(Text::NoScoreTrend))),
        heading(words.get(Text::AccuracyTrend)),
        trend(&accuracies, 100, words).unwrap_or_else(|| note(words.get(Text::NoAccuracyTrend))),
    ]
}

/// From the largest tile made down to the first that every game made.
fn rates(games: &[&Head], words: &Words) -> [Html<Filter>; 2] {
    let exponents = || games.iter().map(|head| top_tile(head).max(2).ilog2());
    let tiles =
        (exponents().min().unwrap_or(1)..=exponents().max().unwrap_or(1)).rev().map(|exponent| 1u64 << exponent);
    let rate = |tile: u64| {
        let (made, all) = (games.iter().filter(|head| top_tile(head) >= tile).count() as u64, games.len() as u64);
        el("li", "")
            .child(chip(tile))
            .child(el("i", "bar").attr("style", &format!("--share:{}", scaled(made, all))))
            .child(el("span", "").text(&words.percent(made, all)))
    };
    [heading(words.get(Text::HowOften)), el("ul", "").id("rates").children(tiles.take(MOST_RATES).map(rate))]
}

fn records(games: &[&Head], words: &Words) -> Vec<Html<Filter>> {
    let bests = best_splits(games, None);
    let rows = bests.iter().rev().map(|best| (best.tile, vec![stopwatch(best.millis), words.count(best.moves)]));
    table(&[Text::FastestTime, Text::FewestMoves], rows.collect(), words)
        .map_or(Vec::new(), |table| vec![heading(words.get(Text::YourRecords)), table.id("records")])
}

/// A row for each tile, or no table without one.
fn table(headings: &[Text], rows: Vec<(u64, Vec<String>)>, words: &Words) -> Option<Html<Filter>> {
    let heading = |&text: &Text| el("th", "").attr("scope", "col").text(words.get(text));
    let row = |(tile, cells): &(u64, Vec<String>)| {
        let name = el("th", "").attr("scope", "row").child(chip(*tile));
        el("tr", "").child(name).children(cells.iter().map(|cell| el("td", "").text(cell)))
    };
    let head = el("thead", "").child(el("tr", "").child(heading(&Text::Tile)).children(headings.iter().map(heading)));
    (!rows.is_empty()).then(|| el("table", "").child(head).child(el("tbody", "").children(rows.iter().map(row))))
}
