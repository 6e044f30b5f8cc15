//! The board's size, and games from a typed seed.

use crate::host::Host;
use crate::part::{Panel, Part, Sheet};
use crate::session::daily;
use crate::ui::html::{Html, button, el, field, form};
use crate::ui::parts::{heading, note, size_steppers};
use crate::ui::words::Text;
use pocket2048::Size;

const USUAL_SIZES: [(usize, usize); 6] = [(4, 4), (3, 3), (5, 5), (6, 6), (2, 4), (3, 4)];
const LONGEST_SEED: usize = 200;

pub struct Boards {
    /// What Rows and Columns show. Both buttons below them name it, and play it.
    size: Size,
    seed: String,
}

pub enum Message {
    Switch(Size),
    Resize(Size),
    EditSeed(String),
    Start,
}

impl Boards {
    pub fn open(host: &Host) -> Boards {
        Boards { size: host.session.game().size(), seed: String::new() }
    }

    fn start(&self, host: &mut Host) {
        let (seed, today) = (self.seed.trim(), host.words.day_of(host.now));
        if seed.is_empty() {
            host.tell(Text::SeedMissing);
            host.focus("seed");
        } else if seed.chars().count() > LONGEST_SEED {
            host.tell_with(host.words.counted(Text::SeedTooLong, LONGEST_SEED), None);
        } else if self.size == Size::CLASSIC && seed == today.to_string() {
            daily::start(&mut host.session.store, today);
        } else {
            host.new_game(self.size, Some(seed.into()));
        }
    }
}

impl Part for Boards {
    type Message = Message;

    fn update(&mut self, message: Message, host: &mut Host) {
        match message {
            Message::Switch(size) => host.session.store.switch_size(size),
            Message::Resize(size) => self.size = size,
            Message::EditSeed(seed) => self.seed = seed,
            Message::Start => self.start(host),
        }
    }
}

fn usual_size(size: Size, host: &Host) -> Html<Message> {
    let (words, best) = (&host.words, host.session.store.best(size));
    let detail = match best {
        0 => words.fill(Text::GoalIs, &[&host.platform.rules_block.rules.goal_on(size).to_string()]),
        _ => words.fill(Text::BestIs, &[&words.number(best)]),
    };
    button(&format!("size-{size}"), Message::Switch(size))
        .flag("aria-pressed", size == host.session.game().size())
        .child(el("b", "").text(&words.size(size)))
        .child(el("small", "").text(&detail))
}

impl Panel for Boards {
    fn view(&self, host: &Host) -> Sheet {
        let (words, size) = (&host.words, host.words.size(self.size));
        let usual = USUAL_SIZES.into_iter().flat_map(|(rows, cols)| Size::new(rows, cols));
        let seed = field("input", "seed", &self.seed, Message::EditSeed)
            .attr("autocomplete", "off")
            .attr("autocapitalize", "off")
            .flag("spellcheck", false);
        let seed_form = form("seed-form", Message::Start)
            .class("row wrap")
            .child(el("label", "").child(el("span", "note").text(words.get(Text::Seed))).child(seed))
            .child(el("button", "").id("start-seed").text(&words.fill(Text::StartOn, &[&size])));
        let body = el("section", "")
            .child(el("div", "").id("sizes").children(usual.map(|size| usual_size(size, host))))
            .child(size_steppers(self.size, Message::Resize, words))
            .child(button("switch-size", Message::Switch(self.size)).text(&words.fill(Text::PlaySize, &[&size])))
            .child(note(words.get(Text::SizesNote)))
            .child(heading(words.get(Text::SameGame)))
            .child(seed_form)
            .child(note(words.get(Text::SeedNote)));
        Sheet::new(self, Text::Boards, body)
    }
}
