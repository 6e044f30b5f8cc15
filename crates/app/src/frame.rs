//! Puts the mode's screen and the panel's sheet together with what belongs to neither: the board, notices, the dialog.

use crate::base::route::{PanelKind, Route};
use crate::base::settings::Choice;
use crate::host::Host;
use crate::part::{Layout, Mode, Never, Sheet};
use crate::ui::board::{board, size_style};
use crate::ui::html::{Element, Html, el, link};
use crate::ui::icons::Icon;
use crate::ui::parts::{notices, progress};
use crate::ui::sprites::Tiles;
use crate::ui::words::Text;

/// All that the page should show. The browser applies whatever differs from the last one.
pub struct View {
    /// The attributes of the document's root.
    pub root: [(&'static str, &'static str); 3],
    pub game: Element,
    /// The inside of the dialog, while that is open.
    pub panel: Option<Element>,
    pub tiles: Tiles,
    /// What a screen reader calls an empty cell.
    pub empty_cell: String,
    pub speech: String,
    pub drop_label: String,
}

pub(crate) fn view(mode: &dyn Mode, panel: Option<(PanelKind, Sheet)>, host: &Host) -> View {
    let (words, scene) = (&host.words, mode.scene(host));
    let Layout { name, top, overlay, lead, rest } = mode.view(host).0;
    let below = el("div", "").id("below").children(lead).children(panel.is_none().then(|| news(host))).children(rest);
    let game = el("main", "")
        .id("game")
        .attr("data-mode", name)
        .attr("style", &size_style(scene.board.size()))
        .child(el("div", "").id("top").children(top))
        .child(el("div", "").id("stage").child(board(&scene, words).children(overlay)))
        .child(below);
    View {
        root: [
            ("lang", words.language_tag()),
            ("data-theme", host.settings.theme.word()),
            ("data-animation", host.settings.animation.word()),
        ],
        game: game.into_element(),
        panel: panel.map(|(kind, sheet)| dialog(kind, sheet, host).into_element()),
        tiles: Tiles { board: scene.board, motion: scene.motion, spotlight: scene.spotlight },
        empty_cell: words.get(Text::Empty).into(),
        speech: host.speech.text(),
        drop_label: words.get(Text::DropHere).into(),
    }
}

/// Notices, a restore under way and the warning that nothing is being saved. They follow the player into the dialog.
fn news(host: &Host) -> Html<Never> {
    let (words, store) = (&host.words, &host.session.store);
    let restoring = store.restore_progress().map(|(done, total)| {
        let label = words.get(Text::Restoring);
        el("div", "row").id("restoring").child(el("p", "").text(label)).child(progress(done, total, label))
    });
    let warning = store.is_failing().then(|| {
        el("div", "row")
            .id("warning")
            .attr("role", "alert")
            .child(el("p", "").text(words.get(Text::StorageWarning)))
            .child(link("export-now", Route::SaveBackup).text(words.get(Text::BackUp)))
    });
    notices(&host.notices).children(restoring).children(warning)
}

fn dialog(kind: PanelKind, sheet: Sheet, host: &Host) -> Html<Never> {
    let words = &host.words;
    let back = link("back", Route::BackToMenu).icon(Icon::BACK, words.get(Text::BackToMenu));
    let head = el("div", "row")
        .id("panel-head")
        .children((kind != PanelKind::Menu).then_some(back))
        .child(el("h2", "").id("panel-title").attr("tabindex", "-1").text(words.get(sheet.title)))
        .child(link("close", Route::ClosePanel).icon(Icon::CLOSE, words.get(Text::Close)));
    // An id for each page makes each a new element, which starts at its top.
    let body = el("div", "panel-body")
        .id(&format!("{}-page", kind.name()))
        .attr("role", "group")
        .attr("aria-labelledby", "panel-title")
        .attr("tabindex", "0")
        .child(sheet.body.id(kind.name()));
    el("div", "").id("sheet").child(head).child(body).child(news(host).attr("role", "status"))
}
