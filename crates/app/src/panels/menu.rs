//! The menu, grouped by what people come for.

use crate::base::platform::DateStyle;
use crate::base::route::{Exercise, PanelKind, Route, Subject};
use crate::host::Host;
use crate::part::{Never, Panel, Part, Sheet};
use crate::session::daily;
use crate::ui::html::{Html, el, link};
use crate::ui::icons::Icon;
use crate::ui::parts::heading;
use crate::ui::words::{Text, facts};
use pocket2048::Board;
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
    type Message = Never;

    fn update(&mut self, _: Never, _: &mut Host) {}
}

impl Panel for Menu {
    fn view(&self, host: &Host) -> Sheet {
        let words = &host.words;
        let item = |id: &str, route: Route, icon: Icon, name: Text| {
            link(id, route).class("item").child(icon.view()).child(el("span", "").text(words.get(name)))
        };
        let page = |kind: PanelKind, icon, name| item(&format!("open-{}", kind.name()), Route::Panel(kind), icon, name);
        let group =
            |title: Text, items: Vec<Html<Never>>| el("div", "group").child(heading(words.get(title))).children(items);

        let play = vec![
            page(PanelKind::Boards, Icon::GRID, Text::Boards),
            item("start-autoplay", Route::Autoplay, Icon::PLAY, Text::Autoplay).enabled(self.can_autoplay),
        ];
        let learn = vec![
            item("start-review", Route::Study(Subject::Review), Icon::LENS, Text::ReviewGame).enabled(self.can_review),
            item("start-practice", Route::Practice(Exercise::Any), Icon::TARGET, Text::Practice),
            item("start-set-up", Route::Study(Subject::SetUp), Icon::PENCIL, Text::SetUpBoard),
        ];
        let keep = vec![
            page(PanelKind::Archive, Icon::BOX, Text::Archive),
            page(PanelKind::Statistics, Icon::BARS, Text::Statistics),
            page(PanelKind::Share, Icon::OUT, Text::Share),
            page(PanelKind::Import, Icon::IN, Text::Import),
        ];
        let rest = [
            page(PanelKind::Settings, Icon::SLIDERS, Text::Settings),
            page(PanelKind::Help, Icon::QUESTION, Text::Help),
        ];
        let body = el("section", "")
            .child(today(host))
            .child(group(Text::MenuPlay, play))
            .child(group(Text::MenuLearn, learn))
            .child(group(Text::MenuKeep, keep))
            .child(el("div", "group last").children(rest));
        Sheet::new(self, Text::Menu, body)
    }
}

fn today(host: &Host) -> Html<Never> {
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
