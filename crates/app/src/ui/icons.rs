//! Line drawings on a grid of 24 by 24.

use super::html::{Html, el};
use pocket2048::Direction;

#[derive(Clone, Copy)]
pub struct Icon(&'static str);

impl Icon {
    pub const MENU: Icon = Icon("M5 7h14M5 12h14M5 17h14");
    pub const MORE: Icon = Icon("M4.5 12a.8 .8 0 1 0 0-.01M11.2 12a.8 .8 0 1 0 0-.01M17.9 12a.8 .8 0 1 0 0-.01");
    pub const RESTART: Icon = Icon("M5 13a7 7 0 1 0 2-6L4.5 9.5M4 5v5h5");
    pub const FINGER: Icon = Icon(
        "M9 15V5.5a1.7 1.7 0 0 1 3.4 0V11l5 1a2 2 0 0 1 1.6 2.3L18 21H10l-4.6-5.5a1.5 1.5 0 0 1 2.2-2zM4 3.5L2 5.5l2 2M17.5 3.5l2 2-2 2",
    );
    pub const ARROW_KEYS: Icon = Icon("M9 5h6v6H9zM1 13h6v6H1zM9 13h6v6H9zM17 13h6v6h-6z");
    pub const BACK: Icon = Icon("M15 5l-7 7 7 7");
    pub const FORWARD: Icon = Icon("M9 5l7 7-7 7");
    pub const CLOSE: Icon = Icon("M6 6l12 12M18 6L6 18");
    pub const PLUS: Icon = Icon("M12 6v12M6 12h12");
    pub const MINUS: Icon = Icon("M6 12h12");
    pub const CHECK: Icon = Icon("M5 13l5 5 9-11");
    pub const PLAY: Icon = Icon("M8 5l11 7-11 7z");
    pub const PAUSE: Icon = Icon("M9 6v12M15 6v12");
    pub const EARLIER_MISTAKE: Icon = Icon("M11 7l-5 5 5 5M17 6v8M17 18v.5");
    pub const LATER_MISTAKE: Icon = Icon("M13 7l5 5-5 5M7 6v8M7 18v.5");
    pub const TARGET: Icon = Icon("M4 12a8 8 0 1 0 16 0a8 8 0 1 0-16 0M9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0");
    pub const BIN: Icon = Icon("M5 7h14M10 4h4M7 7l1 13h8l1-13");
    pub const CALENDAR: Icon = Icon("M4 6h16v14H4zM4 11h16M8 3v4M16 3v4");
    pub const CALENDAR_DONE: Icon = Icon("M4 6h16v14H4zM8 3v4M16 3v4M8 13l3 3 5-6");
    pub const LENS: Icon = Icon("M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L20 20");
    pub const PENCIL: Icon = Icon("M4 20l1-5L16 4l4 4L9 19zM13 7l4 4");
    pub const BOX: Icon = Icon("M3 5h18v4H3zM5 9v11h14V9M10 13h4");
    pub const BARS: Icon = Icon("M6 20v-7M12 20V5M18 20V10");
    pub const OUT: Icon = Icon("M12 15V4M8 8l4-4 4 4M5 13v7h14v-7");
    pub const IN: Icon = Icon("M12 4v11M8 11l4 4 4-4M5 13v7h14v-7");
    pub const SLIDERS: Icon = Icon("M4 8h16M4 16h16M9 5v6M15 13v6");
    pub const QUESTION: Icon = Icon("M8 9a4 4 0 1 1 6 3.4c-1.3.8-2 1.4-2 2.6M12 19v.5");

    pub fn arrow(direction: Direction) -> Icon {
        Icon(match direction {
            Direction::Up => "M12 20V4M6 10l6-6 6 6",
            Direction::Down => "M12 4v16M6 14l6 6 6-6",
            Direction::Left => "M20 12H4M10 6l-6 6 6 6",
            Direction::Right => "M4 12h16M14 6l6 6-6 6",
        })
    }

    pub fn view<M>(self) -> Html<M> {
        el("svg", "glyph")
            .attr("viewBox", "0 0 24 24")
            .flag("aria-hidden", true)
            .child(el("path", "").attr("d", self.0))
    }
}

impl<M> Html<M> {
    /// Makes a button show only a picture.
    pub fn icon(self, icon: Icon, label: &str) -> Html<M> {
        self.class("icon").label(label).attr("title", label).child(icon.view())
    }
}
