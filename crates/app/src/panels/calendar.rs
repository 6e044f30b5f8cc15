//! The daily games of a month, the streak, and one day's result.

use crate::base::day::Day;
use crate::base::platform::DateStyle;
use crate::base::route::{Route, Subject};
use crate::host::Host;
use crate::part::{Panel, Part, Sheet};
use crate::session::daily;
use crate::session::records::catalog;
use crate::ui::board::tile_class;
use crate::ui::html::{Html, button, el, link};
use crate::ui::icons::Icon;
use crate::ui::parts::{fact, heading, note};
use crate::ui::words::{Text, facts};
use pocket2048_store::{Event, GameId};
use std::rc::Rc;

pub struct Calendar {
    /// Its first day.
    month: Day,
    chosen: Day,
}

pub enum Message {
    ShowMonth(Day),
    Choose(Day),
    Share(GameId),
    PlayAgain,
}

impl Calendar {
    pub fn open(host: &Host) -> Calendar {
        let today = host.words.day_of(host.now);
        Calendar { month: today.month_start(), chosen: today }
    }

    fn month(&self, host: &Host) -> Html<Message> {
        let (words, next) = (&host.words, self.month.next_month_start());
        let earlier = button("earlier-month", Message::ShowMonth(self.month.plus(-1).month_start()));
        let later = button("later-month", Message::ShowMonth(next)).enabled(next <= words.day_of(host.now));
        let title = el("div", "row month")
            .child(earlier.icon(Icon::BACK, words.get(Text::EarlierMonth)))
            .child(heading(&words.day(DateStyle::Month, self.month)))
            .child(later.icon(Icon::FORWARD, words.get(Text::LaterMonth)));

        let monday = self.month.plus(-self.month.weekday());
        let weekday =
            |nth| el("small", "").flag("aria-hidden", true).text(&words.day(DateStyle::Weekday, monday.plus(nth)));
        let days =
            (monday.0..next.0).map(Day).map(|day| if day < self.month { el("i", "") } else { self.day(day, host) });
        el("div", "").child(title).child(el("div", "days").children((0..7).map(weekday)).children(days))
    }

    /// A day that was played has the colour of its top tile.
    fn day(&self, day: Day, host: &Host) -> Html<Message> {
        let (words, number) = (&host.words, day.of_month().to_string());
        let attempt = daily::attempt(&host.session.store, day);
        if attempt.is_none() && day != words.day_of(host.now) {
            return el("span", "").text(&number);
        }
        let class = attempt
            .map_or(String::new(), |attempt| format!("played {}", tile_class(attempt.top_tile.max(1).ilog2() as u8)));
        let score = attempt.map(|attempt| words.fill(Text::Points, &[&words.number(attempt.score)]));
        button(&format!("day-{day}"), Message::Choose(day))
            .class(&class)
            .flag("aria-current", day == self.chosen)
            .label(&facts(&[&words.day(DateStyle::Date, day), &score.unwrap_or_default()]))
            .text(&number)
    }

    fn result(&self, host: &Host) -> Html<Message> {
        let (words, store) = (&host.words, &host.session.store);
        let date = words.day(DateStyle::Date, self.chosen);
        let card = el("div", "card").id("day-result");
        let play = |label: Text| link("today", Route::Day(self.chosen)).class("primary").text(words.get(label));
        let Some(attempt) = daily::attempt(store, self.chosen) else {
            return card.child(heading(&date)).child(note(words.get(Text::TodayNote))).child(play(Text::PlayToday));
        };
        let figures = el("dl", "facts")
            .child(fact(words.get(Text::Score), &words.number(attempt.score)))
            .child(fact(words.get(Text::TopTileName), &attempt.top_tile.to_string()))
            .child(fact(words.get(Text::Moves), &words.number(attempt.moves)));

        let head = catalog(store).and_then(|catalog| catalog.games.iter().find(|head| head.id == attempt.id));
        // A game that undo has taken to a better ending no longer shows the day's result.
        let shareable = head.filter(|head| (head.position.score, head.moves as u64) == (attempt.score, attempt.moves));
        let review = link("review-day", Route::Study(Subject::Stored(attempt.id))).text(words.get(Text::Review));
        let again = button("play-again", Message::PlayAgain).text(words.get(Text::PlayAgain));
        let buttons = el("div", "row even")
            .child(if attempt.is_over { again } else { play(Text::Resume) })
            .children(head.map(|_| review))
            .children(
                shareable.map(|head| button("share-result", Message::Share(head.id)).text(words.get(Text::Share))),
            );
        let state = words.get(if attempt.is_over { Text::Finished } else { Text::Unfinished });
        let late = (!daily::was_played_on_the_day(store, self.chosen)).then(|| note(words.get(Text::PlayedLate)));
        card.child(heading(&facts(&[&date, state]))).child(figures).children(late).child(buttons)
    }
}

impl Part for Calendar {
    type Message = Message;

    fn update(&mut self, message: Message, host: &mut Host) {
        match message {
            Message::ShowMonth(month) => self.month = month,
            Message::Choose(day) => self.chosen = day,
            Message::Share(id) => host.session.store.load(id),
            Message::PlayAgain => daily::start(&mut host.session.store, self.chosen),
        }
    }

    fn hear(&mut self, event: &Event, host: &mut Host) {
        if let Event::Loaded(save) = event
            && daily::day_of(save) == Some(self.chosen)
        {
            host.go(Route::Share(Rc::new((**save).clone())));
        }
    }

    fn needs_catalog(&self, _: &Host) -> bool {
        true
    }
}

impl Panel for Calendar {
    fn view(&self, host: &Host) -> Sheet {
        let words = &host.words;
        let streak = match daily::streak(&host.session.store, words.day_of(host.now)) {
            0 => words.get(Text::NoStreak).into(),
            days => words.counted(Text::Streak, days),
        };
        let body = el("section", "")
            .child(self.result(host))
            .child(note(words.get(Text::FirstAttemptNote)))
            .child(self.month(host))
            .child(el("p", "streak").id("streak").text(&streak));
        Sheet::new(self, Text::Calendar, body)
    }
}
