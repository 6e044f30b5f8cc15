//! A first visit, a new largest tile and the win. The style sheet plays each once, and none takes any input.

use super::{Message, ending};
use crate::base::motion::Motion;
use crate::feedback::LEAST_MILESTONE;
use crate::host::Host;
use crate::session::{Session, WayBack};
use crate::ui::board::tile_class;
use crate::ui::html::{Html, el};
use crate::ui::icons::Icon;
use crate::ui::words::{Text, Words};
use pocket2048::Size;
use pocket2048_store::Split;

/// The line about a new largest tile stays for this many moves.
const MILESTONE_MOVES: usize = 5;
/// A fast player gets this much playing time to see the win and reach its Share button, however many moves that is.
const LEAST_WIN_MILLIS: u64 = 8000;
const CONFETTI: u8 = 28;

/// Whether there is no sign yet that the player has ever made a move.
pub fn is_first_visit(session: &Session) -> bool {
    let has_scored = || session.best() > 0 || session.store.best(Size::CLASSIC) > 0;
    session.game().all_turns().is_empty() && !has_scored() && !matches!(session.way_back(), Some(WayBack::Recent))
}

/// The style sheet shows the half that suits the device.
pub fn guide(words: &Words) -> Html<Message> {
    let way = |class: &str, icon: Icon, text: Text| el("span", class).child(icon.view()).text(words.get(text));
    el("p", "").id("first-move").child(way("by-touch", Icon::FINGER, Text::GuideTouch)).child(way(
        "by-keys",
        Icon::ARROW_KEYS,
        Text::GuideKeys,
    ))
}

/// The game's largest tile, if it is worth a word and was made in the last few moves.
pub fn milestone(session: &Session) -> Option<Split> {
    let split = *session.save().tally.splits.last()?;
    let is_fresh =
        matches!(session.motion, Motion::Forward(..)) && session.game().moves() < split.moves + MILESTONE_MOVES;
    (is_fresh && split.tile >= LEAST_MILESTONE).then_some(split)
}

/// The move that won, for as long as the win is on screen.
pub fn win(session: &Session) -> Option<Split> {
    let (moves, tally) = (session.won_at?, &session.save().tally);
    let split = *tally.splits.iter().find(|split| split.moves == moves)?;
    (session.has_just_won() || tally.millis < split.millis + LEAST_WIN_MILLIS).then_some(split)
}

pub fn win_card(win: Split, host: &Host) -> Html<Message> {
    let title = el("p", "won").id("status").text(&host.words.fill(Text::Won, &[&win.tile.to_string()]));
    let details = el("p", "").text(&ending::moves_and_time(win.moves, win.millis, host));
    el("div", "row").id("win").child(el("div", "").child(title).child(details)).child(ending::share_button(&host.words))
}

/// What plays over the board: the win, or a ripple around a new largest tile.
pub fn overlay(session: &Session) -> Option<Html<Message>> {
    let is_last_move = |split: &Split| split.moves == session.game().moves();
    if let Some(win) = win(session) {
        let (class, place) = (tile_class(win.tile.ilog2() as u8), place_of(win.tile, session));
        let trophy = el("b", &class).id("trophy").attr("style", &place).text(&win.tile.to_string());
        let celebration = layer("celebration", &middle(session)).children((0..CONFETTI).map(confetto));
        return Some(celebration.children(is_last_move(&win).then_some(trophy)));
    }
    let tile = milestone(session).filter(is_last_move)?.tile;
    let ripple = el("b", "ripple");
    // An id for each tile makes a new element, whose animation starts afresh.
    Some(layer(&format!("milestone-{tile}"), &place_of(tile, session)).child(ripple))
}

fn layer(id: &str, place: &str) -> Html<Message> {
    el("div", "flourish").id(id).attr("style", place).flag("aria-hidden", true)
}

fn place_of(tile: u64, session: &Session) -> String {
    let board = session.game().board();
    let cell = board.size().cells().find(|&cell| board.value(cell) == tile);
    cell.map(|cell| format!("--x:{};--y:{}", cell.col, cell.row)).unwrap_or_default()
}

fn middle(session: &Session) -> String {
    let size = session.game().size();
    format!("--x:calc({} / 2);--y:calc({} / 2)", size.cols() - 1, size.rows() - 1)
}

fn confetto(nth: u8) -> Html<Message> {
    let (turn, reach) = (u32::from(nth) * 360 / u32::from(CONFETTI), 4 + nth * 3 % 5 / 2);
    el("i", &tile_class(3 + nth % 11)).attr("style", &format!("--turn:{turn};--reach:{reach}"))
}
