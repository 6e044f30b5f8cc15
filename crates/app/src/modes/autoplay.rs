//! The engine plays the running game, which is always a copy. Any input hands it to the player.

use crate::analyst::{Answer, Asker, Question, Ticket};
use crate::base::keys::KeyPress;
use crate::base::route::Route;
use crate::base::settings::{Settings, Speed};
use crate::host::Host;
use crate::part::{Layout, Mode, Part, Screen};
use crate::ui::board::Scene;
use crate::ui::guide::bottom_row;
use crate::ui::html::{button, el};
use crate::ui::parts::{option, options, scoreboard};
use crate::ui::words::Text;
use pocket2048::Direction;
use pocket2048_store::Mark;

/// Each with its name and the milliseconds between its moves.
const SPEEDS: [(Speed, Text, u32); 4] = [
    (Speed::Slow, Text::SpeedSlow, 700),
    (Speed::Steady, Text::SpeedSteady, 220),
    (Speed::Fast, Text::SpeedFast, 30),
    (Speed::FlatOut, Text::SpeedFlatOut, 0),
];

pub struct Autoplay;

pub enum Message {
    SetSpeed(Speed),
    Stop,
}

impl Autoplay {
    pub fn start(host: &mut Host) -> Autoplay {
        host.say(host.words.get(Text::SaidAutoplayStarted).into());
        ask_for_move(host);
        Autoplay
    }
}

fn ask_for_move(host: &mut Host) {
    host.analyst.cancel_all_of(Asker::Mode);
    host.analyst.ask(Question::Move(*host.session.game().board()), Asker::Mode);
}

impl Part for Autoplay {
    type Message = Message;

    fn update(&mut self, message: Message, host: &mut Host) {
        match message {
            Message::SetSpeed(autoplay_speed) => host.change_settings(Settings { autoplay_speed, ..host.settings }),
            Message::Stop => self.interrupt(host),
        }
    }
}

impl Mode for Autoplay {
    /// The player aimed at a board that has already moved on, so the move is not made.
    fn steer(&mut self, _: Direction, host: &mut Host) {
        self.interrupt(host);
    }

    fn key(&mut self, press: &KeyPress, host: &mut Host) -> bool {
        if !press.is_for_buttons() {
            self.interrupt(host);
        }
        false
    }

    /// Back stops it.
    fn depth(&self) -> u32 {
        1
    }

    fn is_live(&self) -> bool {
        true
    }

    fn interrupt(&mut self, host: &mut Host) {
        host.say(host.words.get(Text::SaidAutoplayStopped).into());
        host.go(Route::Play);
    }

    fn step(&mut self, host: &mut Host) {
        ask_for_move(host);
    }

    fn answered(&mut self, _: Ticket, answer: Answer, host: &mut Host) {
        let Answer::Move(direction) = answer else { return };
        if let Some(direction) = direction {
            host.play(direction, Some(Mark::Autoplay));
        }
        match SPEEDS[host.settings.autoplay_speed as usize].2 {
            _ if host.session.game().board().is_over() => host.go(Route::Play),
            0 => ask_for_move(host),
            millis => host.step_after(millis),
        }
    }

    fn scene(&self, host: &Host) -> Scene {
        Scene::of(*host.session.game().board(), host.session.motion)
    }

    fn view(&self, host: &Host) -> Screen {
        let words = &host.words;
        let stop = button("stop", Message::Stop).class("primary").text(words.get(Text::StopAutoplay));
        let speeds = SPEEDS.map(|(speed, name, _)| {
            let is_chosen = speed == host.settings.autoplay_speed;
            option(&format!("speed-{}", speed as usize), Message::SetSpeed(speed), is_chosen, words.get(name))
        });
        let layout = Layout {
            name: "autoplay",
            top: vec![
                scoreboard(host.session.game().score(), host.session.best(), words),
                options(words.get(Text::Speed)).children(speeds),
            ],
            overlay: None,
            lead: vec![el("p", "").id("status").text(words.get(Text::Autoplaying))],
            rest: vec![bottom_row(None, stop)],
        };
        Screen::new(self, layout)
    }
}
