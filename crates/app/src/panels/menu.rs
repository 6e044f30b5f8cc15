//! The menu: today's game, the board's size, and then what people come for most.

use crate::base::platform::DateStyle;
use crate::base::route::{Exercise, PanelKind, Route, Subject};
use crate::host::Host;
use crate::part::{Panel, Part, Sheet};
use crate::session::daily;
use crate::ui::html::{Html, el, link};
use crate::ui::icons::Icon;
use crate::ui::parts::{option, options};
use crate::ui::words::{Text, facts};
use pocket2048::{Board, Size};
use pocket2048_store::Save;

pub struct Menu {
    can_review: bool,
    can_autoplay: bool,
}

impl Menu {
    pub fn open(shown: &Save, board: &Board) -> Menu {
        Menu { can_review: shown.game.moves() > 0, can_autoplay: !board.is_over() }
    }
}

impl Part for Menu {
    /// The size to switch to.
    type Message = Size;

    fn update(&mut self, size: Size, host: &mut Host) {
        host.session.store.switch_size(size);
    }
}

impl Panel for Menu {
    fn view(&self, host: &Host) -> Sheet {
        let words = &host.words;
        let item = |id: &str, route: Route, icon: Icon, name: Text| {
            link(id, route).class("item").child(icon.view()).child(el("span", "").text(words.get(name)))
        };
        let page = |kind: PanelKind, icon, name| item(&format!("open-{}", kind.name()), Route::Panel(kind), icon, name);

        let main = [
            item("start-review", Route::Study(Subject::Review), Icon::LENS, Text::ReviewGame).enabled(self.can_review),
            item("start-practice", Route::Practice(Exercise::Any), Icon::TARGET, Text::Practice),
            page(PanelKind::Archive, Icon::BOX, Text::Archive),
            page(PanelKind::Statistics, Icon::BARS, Text::Statistics),
            page(PanelKind::Share, Icon::OUT, Text::Share),
            page(PanelKind::Import, Icon::IN, Text::ImportGame),
        ];
        let rest = [
            item("start-autoplay", Route::Autoplay, Icon::PLAY, Text::Autoplay).enabled(self.can_autoplay),
            item("start-set-up", Route::Study(Subject::SetUp), Icon::PENCIL, Text::SetUpBoard),
            page(PanelKind::Settings, Icon::SLIDERS, Text::Settings),
            page(PanelKind::Help, Icon::QUESTION, Text::Help),
        ];
        let body = el("section", "")
            .child(today(host))
            .child(sizes(host))
            .child(el("div", "group").children(main))
            .child(el("div", "group last").children(rest));
        Sheet::new(self, Text::Menu, body)
    }
}

/// The square boards. The rest, and seeds, are behind the last button.
fn sizes(host: &Host) -> Html<Size> {
    let (words, running) = (&host.words, host.session.game().size());
    let squares = (3..=6).flat_map(|side| Size::new(side, side));
    let choices = squares.map(|size| option(&format!("size-{size}"), size, size == running, &words.size(size)));
    let more = link("open-boards", Route::Panel(PanelKind::Boards)).text(words.get(Text::MoreBoards));
    options(words.get(Text::BoardSize)).id("size-row").children(choices).child(more)
}

fn today(host: &Host) -> Html<Size> {
    let (words, store) = (&host.words, &host.session.store);
    let today = words.day_of(host.now);
    let state = daily::attempt(store, today).map(|attempt| {
        words.fill(if attempt.is_over { Text::TodayResult } else { Text::TodayResume }, &[&words.number(attempt.score)])
    });
    let streak =
        Some(daily::streak(store, today)).filter(|&days| days > 1).map(|days| words.counted(Text::Streak, days));
    let details = facts(&[
        &words.day(DateStyle::DayAndMonth, today),
        state.as_deref().or(streak.as_deref()).unwrap_or(words.get(Text::TodayPitch)),
    ]);
    let play = link("today", Route::Today)
        .class("primary")
        .child(el("b", "").text(words.get(Text::Today)))
        .child(el("small", "").text(&details));
    let calendar =
        link("open-calendar", Route::Panel(PanelKind::Calendar)).icon(Icon::CALENDAR, words.get(Text::Calendar));
    el("div", "today").child(play).child(calendar)
}
