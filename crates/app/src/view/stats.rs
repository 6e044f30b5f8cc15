//! The statistics page: the game on the board, then all games of a size.

use super::View;
use super::html::{button, chart, element, path, pressed, scaled, table, table_row};
use crate::stats::{Summary, best_split};
use crate::store::head::Head;
use crate::text::{duration, fill};
use pocket2048::Size;

const NOTHING: &str = "–";

impl View<'_> {
    pub(super) fn stats(&self) -> String {
        if self.model.library.is_read {
            self.all_games() + &self.this_game()
        } else {
            element("p class=note", self.words.loading)
        }
    }

    fn this_game(&self) -> String {
        let (words, head) = (&self.words, self.model.shown().head());
        let tally = &head.tally;
        let timed = |millis: u64| if tally.timed_moves > 0 { duration(millis) } else { NOTHING.into() };
        let facts = [
            (words.moves, words.count(head.moves)),
            (words.playing_time, timed(tally.millis)),
            (words.moves_a_second, tally.pace_tenths().map_or(NOTHING.into(), |pace| words.tenths(pace))),
            (
                words.share_of_fours,
                if head.moves > 0 { words.permille(scaled(tally.fours, head.moves as u64)) } else { NOTHING.into() },
            ),
        ];
        let facts: String =
            facts.iter().map(|(name, value)| element("div", &(element("dt", name) + &element("dd", value)))).collect();
        let mut splits = String::new();
        for split in tally.splits.iter().rev() {
            let gap = best_split(&self.model.library.games, &head, split.tile).filter(|_| tally.timed_moves > 0).map(
                |best| {
                    let apart = split.millis.abs_diff(best);
                    let amount = if apart < 60_000 { words.tenths(apart / 100) + " s" } else { duration(apart) };
                    String::from(if split.millis < best { "−" } else { "+" }) + &amount
                },
            );
            splits += &table_row(
                &split.tile.to_string(),
                &[&words.count(split.moves), &timed(split.millis), gap.as_deref().unwrap_or(NOTHING)],
            );
        }
        let splits = if splits.is_empty() {
            splits
        } else {
            table(&[words.tile, words.moves, words.playing_time, words.against_best], &splits)
        };
        element("h3", words.this_game) + &element("dl class=facts", &facts) + &splits
    }

    fn all_games(&self) -> String {
        let (model, words) = (self.model, &self.words);
        let size = model.library.stats_size.unwrap_or(model.shown_game().size());
        let is_counted = |head: &&Head| {
            head.moves > 0 && (head.position.board.is_over() || model.sync.index.running(head.size()) != Some(head.id))
        };
        let counted = || model.library.games.iter().filter(is_counted);
        let sizes = (2..=8).flat_map(|rows| (2..=8).filter_map(move |cols| Size::new(rows, cols).ok()));
        let sizes =
            sizes.filter(|&other| other == model.shown_game().size() || counted().any(|head| head.size() == other));
        let choices: Vec<String> = sizes
            .map(|other| button(&format!("stats-size:{other}"), pressed(other == size), &words.size(other)))
            .collect();
        let choices = if choices.len() > 1 { element("div class=row", &choices.concat()) } else { String::new() };
        let games: Vec<&Head> = counted().filter(|head| head.size() == size).rev().collect();
        if games.is_empty() {
            return choices + &element("p class=note", words.no_stats);
        }
        choices + &self.summary_table(size, &games) + &element("h3", words.scores_over_time) + &self.score_chart(&games)
    }

    fn summary_table(&self, size: Size, games: &[&Head]) -> String {
        let words = &self.words;
        let groups = [true, false]
            .map(|is_clean| Summary::of(games.iter().copied().filter(|head| head.notes.marks.is_clean() == is_clean)));
        let row = |heading: &str, figure: &dyn Fn(&Summary) -> String| {
            let cells = groups.each_ref().map(|group| if group.games > 0 { figure(group) } else { NOTHING.into() });
            table_row(heading, &[&cells[0], &cells[1]])
        };
        let mut rows = row(words.games, &|group| words.number(group.games))
            + &row(words.best, &|group| words.number(group.best))
            + &row(words.median, &|group| words.number(group.median));
        // From the highest tile made down to the first that every game made.
        let tops = || games.iter().map(|head| head.position.board.top_tile().max(2).ilog2());
        for tile in (tops().min().unwrap_or(1)..=tops().max().unwrap_or(1)).rev().map(|exponent| 1u64 << exponent) {
            rows += &row(&fill(words.reached, &[&tile.to_string()]), &|group| {
                words.permille(scaled(group.reached(tile), group.games))
            });
        }
        table(&[&words.size(size), words.clean, words.marked], &rows) + &element("p class=note", words.marks_note)
    }

    /// A dot a game, oldest first.
    fn score_chart(&self, games: &[&Head]) -> String {
        let words = &self.words;
        let highest = games.iter().map(|head| head.position.score).max().unwrap_or(0);
        let dots = |is_clean: bool| {
            let chosen = games.iter().zip(0..).filter(|(head, _)| head.notes.marks.is_clean() == is_clean);
            let dot = |(head, nth): (&&Head, u64)| {
                format!(
                    "M{} {}h0",
                    scaled(2 * nth + 1, 2 * games.len() as u64),
                    1000 - scaled(head.position.score, highest)
                )
            };
            chosen.map(dot).collect::<String>()
        };
        let [first, last] =
            [games.first(), games.last()].map(|head| words.date(head.map_or(0, |head| head.notes.updated)));
        let label = fill(words.chart_label, &[&words.count(games.len()), &first, &last, &words.number(highest)]);
        let picture = chart(
            &format!(r#"role="img" aria-label="{label}""#),
            &(path("marked", &dots(false)) + &path("clean", &dots(true))),
        );
        let legend = element("span", &words.number(highest))
            + &element("span class=clean", words.clean)
            + &element("span class=marked", words.marked);
        let ends = element("span", &first) + &element("span", &last);
        element("div class=scores-chart", &(element("p", &legend) + &picture + &element("p", &ends)))
    }
}
