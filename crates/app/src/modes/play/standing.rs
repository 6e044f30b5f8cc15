//! The row that says what kind of game this is, if it is no ordinary one, with the ways back and forward from here.

use super::Message;
use crate::base::motion::Motion;
use crate::base::notice::NOTICE_MOVES;
use crate::base::platform::DateStyle;
use crate::base::route::Route;
use crate::host::Host;
use crate::session::{Session, WayBack};
use crate::ui::html::{Html, button, el, link};
use crate::ui::words::{Text, facts};
use crate::{challenge, other_rules};
use pocket2048_store::{GameId, Mark};

/// Says once that a game does not count for Best: when it arrives, or when it stops counting.
#[derive(Default)]
pub struct Standing {
    /// The game on screen, and whether it counts.
    seen: Option<(GameId, bool)>,
    /// The move at which the explanation goes. It goes sooner if Redo needs its room.
    explains_until: Option<usize>,
}

impl Standing {
    pub fn refresh(&mut self, session: &Session) {
        let (save, moves) = (session.save(), session.game().moves());
        let now = (save.id, save.notes.marks.counts_for_best());
        match self.seen.replace(now) {
            Some(before) if before == now => {
                _ = self.explains_until.take_if(|until| moves >= *until || session.can_redo());
            }
            // After a reload, a review or autoplay, the game is one that the player knows.
            _ if session.motion == Motion::Still => self.explains_until = None,
            None if session.motion != Motion::Appear => {}
            _ => self.explains_until = Some(moves + NOTICE_MOVES as usize),
        }
    }

    pub fn view(&self, host: &Host) -> Option<Html<Message>> {
        let (session, words) = (&host.session, &host.words);
        let way_back = session.way_back();
        let kept = matches!(way_back, Some(WayBack::Recent)).then(|| words.get(Text::LastGameKept).into());
        let label = self.kind_of_game(host).or(kept);
        let back = way_back.map(|way| match way {
            WayBack::Recent => link("go-back", Route::WayBack).text(words.get(Text::GoBack)),
            WayBack::Lasting => link("go-back", Route::WayBack).text(words.get(Text::BackToMyGame)),
        });
        let can_redo = host.settings.undo && session.can_redo();
        let redo = can_redo.then(|| button("redo", Message::Redo).text(words.get(Text::Redo)));
        (label.is_some() || redo.is_some() || back.is_some()).then(|| {
            let label = label.map(|label| el("p", "").text(&label));
            el("div", "row").id("standing").children(label).children(redo).children(back)
        })
    }

    fn kind_of_game(&self, host: &Host) -> Option<String> {
        let (save, words) = (host.session.save(), &host.words);
        let reasons = [
            (Mark::Autoplay, Text::WhyAutoplay),
            (Mark::Branch, Text::WhyBranch),
            (Mark::Import, Text::WhyImport),
            (Mark::SetUp, Text::WhySetUp),
            (Mark::Console, Text::WhyConsole),
            (Mark::ChosenSeed, Text::WhySeed),
        ];
        let reason = reasons.into_iter().find(|&(mark, _)| save.notes.marks.has(mark)).map(|(_, reason)| reason);
        let day = host.session.day().map(|day| (day == words.day_of(host.now), words.day(DateStyle::DayAndMonth, day)));
        let kind = match (reason, day) {
            (None, Some((is_today, date))) => {
                return Some(words.fill(if is_today { Text::TodayOn } else { Text::DailyOn }, &[&date]));
            }
            (Some(Text::WhySeed), Some((_, date))) => words.fill(Text::WhyDailyAgain, &[&date]),
            (Some(Text::WhySeed), _) if challenge::is_running(host) => words.get(Text::WhyChallenge).into(),
            (reason, _) => reason.map(|reason| words.get(reason).into()).unwrap_or_default(),
        };
        let kind =
            Some(facts(&[&kind, &other_rules::note(host).unwrap_or_default()])).filter(|kind| !kind.is_empty())?;
        // A first visit opens on such a game, so it never arrives.
        let is_unplayed_variant = save.notes.marks.has(Mark::OtherRules) && save.game.moves() == 0;
        Some(if self.explains_until.is_some() || is_unplayed_variant {
            words.fill(Text::NotForBest, &[&kind])
        } else {
            kind
        })
    }
}
