//! The analysis board's screen.

use super::card::Card;
use super::{Activity, Analysis, Message, SPEEDS, tools};
use crate::host::Host;
use crate::modes::study::coach::Coach;
use crate::modes::study::{self, guide};
use crate::part::Layout;
use crate::ui::board::{Scene, arrow, chip};
use crate::ui::guide::{middle, top_bar};
use crate::ui::html::{Html, button, el, field};
use crate::ui::icons::Icon;
use crate::ui::parts::{note, scaled};
use crate::ui::spotlight::cell_style;
use crate::ui::words::{Text, Words};
use pocket2048::Cell;

/// Labels closer than this, in thousandths of the timeline, would overlap.
const LABEL_SPACING: u64 = 150;

impl Analysis {
    pub fn scene(&self, coach: Option<&Coach>, host: &Host) -> Scene {
        Scene { arrow: Card::new(self, coach, host).best(), ..Scene::of(*self.line.board(), self.line.motion) }
    }

    /// `None` during a replay, which would talk without end.
    pub fn speech(&self, coach: Option<&Coach>, host: &Host) -> Option<String> {
        let words = &host.words;
        let new_tile = self.line.last_variation().map(|(before, turn)| words.turn(&before, &turn));
        let place = new_tile.unwrap_or_else(|| words.fill(Text::SaidVerdict, &[&self.title(words)]));
        (self.activity == Activity::Looking)
            .then(|| words.sentences(&[&place, &Card::new(self, coach, host).speech(words)]))
    }

    /// It names the move that is about to be played, as everything else on the screen does.
    fn title(&self, words: &Words) -> String {
        let line = &self.line;
        match line.length() {
            _ if line.is_varied() => words.get(Text::Variation).into(),
            0 => words.get(Text::Analysis).into(),
            _ if line.is_at_end() => words.get(Text::LastBoard).into(),
            length => words.fill(Text::PlaceInGame, &[&words.count(line.place() + 1), &words.count(length)]),
        }
    }

    /// `is_first` says that no page lies under this one.
    pub fn layout(
        &self,
        back: Html<study::Message>,
        coach: Option<&Coach>,
        is_first: bool,
        host: &Host,
    ) -> Layout<study::Message> {
        let (words, card) = (&host.words, Card::new(self, coach, host));
        let more = button("more", Message::ToggleTools.into())
            .icon(Icon::MORE, words.get(Text::MoreTools))
            .flag("aria-expanded", matches!(self.activity, Activity::Choosing { .. }));
        let bar = top_bar(back, &self.title(words), None, Some(more), words).class("dense");
        let overlay = match card.lesser_move() {
            Some(played) => Some(arrow(played, "played").id("played-arrow")),
            None => self.spots(words),
        };
        if let Activity::Choosing { listed } = self.activity {
            let buttons = (listed == 0).then(|| tools::buttons(self, is_first && self.is_of_game(), words));
            let mistakes = self.finished(coach).map(|finished| tools::mistakes(finished, listed, words));
            let tools = middle(words.get(Text::MoreTools)).children(buttons).children(mistakes.unwrap_or_default());
            return guide(bar, overlay, vec![tools.child(tools::keys(words))]);
        }
        let score = words.fill(Text::Points, &[&words.number(self.line.position().score)]);
        let score = self.is_of_game().then(|| el("span", "").id("score-here").text(&score));
        let mut rest =
            vec![middle(words.get(Text::Coach)).child(card.text(words).children(score)).children(card.moves(words))];
        if self.line.is_varied() {
            rest.extend([note(words.get(Text::NewTileNote)).id("new-tile-note"), self.variation_buttons(words)]);
        } else if let Some(coach) = coach.filter(|_| self.is_of_game()) {
            rest.extend([self.timeline(coach, words), self.transport(coach, words)]);
        } else {
            rest.push(button("edit", study::Message::OpenEditor).text(words.get(Text::EditBoard)));
        }
        guide(bar, overlay, rest)
    }

    /// The curve with the big tiles, under a scrubber.
    fn timeline(&self, coach: &Coach, words: &Words) -> Html<study::Message> {
        let (place, length) = (self.line.place(), self.line.length());
        let curve = coach.finished().map(|finished| finished.curve.with_marks());
        let mut picture = el("div", "curve").flag("aria-hidden", true).children(curve);
        let mut next_label = u64::MAX;
        for split in coach.save().tally.splits.iter().rev().take(4) {
            let along = scaled(split.moves as u64, length as u64).min(1000);
            if along + LABEL_SPACING <= next_label {
                next_label = along;
                picture = picture.child(chip(split.tile).attr("style", &format!("--at:{along}")));
            }
        }
        let sought = |value: String| Message::Seek(value.parse().unwrap_or(0)).into();
        let scrubber = field("input", "scrubber", &place.to_string(), sought)
            .attr("type", "range")
            .attr("max", &length.to_string())
            .label(words.get(Text::Timeline))
            .attr("title", words.get(Text::Timeline))
            .attr("aria-valuetext", &self.title(words));
        el("div", "").id("timeline").child(picture).child(scrubber)
    }

    fn step_back_button(&self, words: &Words) -> Html<study::Message> {
        button("step-back", Message::StepBack.into())
            .enabled(self.line.is_varied() || self.line.place() > 0)
            .icon(Icon::BACK, words.get(Text::StepBack))
    }

    fn variation_buttons(&self, words: &Words) -> Html<study::Message> {
        let label = if self.is_of_game() { Text::BackToTheMoves } else { Text::BackToStart };
        let leave = button("leave-variation", Message::LeaveVariation.into()).text(words.get(label));
        el("div", "row").id("transport").child(self.step_back_button(words)).child(leave)
    }

    fn transport(&self, coach: &Coach, words: &Words) -> Html<study::Message> {
        let [earlier, later] = self.nearest_mistakes(Some(coach));
        let mistake = |id: &str, index: Option<usize>, icon: Icon, label: Text| {
            button(id, Message::Seek(index.unwrap_or(0)).into()).enabled(index.is_some()).icon(icon, words.get(label))
        };
        let run = button("run", Message::ToggleReplay.into());
        let (run, onward) = if self.activity == Activity::Replaying {
            let speed = words.fill(Text::ReplaySpeed, &[&SPEEDS[self.speed].to_string()]);
            (
                run.icon(Icon::PAUSE, words.get(Text::Pause)),
                button("replay-speed", Message::NextSpeed.into()).text(&speed),
            )
        } else {
            let step = button("step-on", Message::StepOn.into()).enabled(!self.line.is_at_end());
            (run.icon(Icon::PLAY, words.get(Text::RunReplay)), step.icon(Icon::FORWARD, words.get(Text::StepOn)))
        };
        el("div", "row").id("transport").children([
            mistake("earlier-mistake", earlier, Icon::EARLIER_MISTAKE, Text::EarlierMistake),
            self.step_back_button(words),
            run,
            onward,
            mistake("later-mistake", later, Icon::LATER_MISTAKE, Text::LaterMistake),
        ])
    }

    /// In a variation, where the new tile can go.
    fn spots(&self, words: &Words) -> Option<Html<study::Message>> {
        let (_, turn) = self.line.last_variation()?;
        let (board, new_cell) = (self.line.board(), turn.spawn.cell);
        let spot = |cell: Cell| {
            let [row, col] = [cell.row, cell.col].map(|place| (place + 1).to_string());
            let label = if cell == new_cell { Text::ChangeNewTile } else { Text::MoveNewTile };
            button(&format!("spot-{row}-{col}"), Message::PlaceTile(cell).into())
                .flag("aria-current", cell == new_cell)
                .attr("style", &cell_style(cell))
                .label(&words.fill(label, &[&row, &col]))
        };
        let spots = board.size().cells().filter(|&cell| cell == new_cell || board.value(cell) == 0);
        Some(el("div", "").id("spots").children(spots.map(spot)))
    }
}
