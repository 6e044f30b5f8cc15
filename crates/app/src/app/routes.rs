//! Which mode or panel each route opens.

use super::App;
use crate::analyst::Asker;
use crate::base::route::{PanelKind, Route, Subject};
use crate::challenge::{self, Challenge};
use crate::host::Host;
use crate::modes::autoplay::Autoplay;
use crate::modes::play::Play;
use crate::modes::practice::Practice;
use crate::modes::study::Study;
use crate::panels::{archive, backup, boards, calendar, help, import, menu, settings, share, statistics};
use crate::part::{Mode, Panel};
use crate::transfer::{self, tickets};
use crate::ui::words::Text;
use pocket2048_store::Mark;
use std::any::Any;
use std::rc::Rc;

impl App {
    pub(super) fn follow(&mut self, route: Route) {
        match route {
            Route::Play => {
                self.close_panel();
                self.show_running_game();
                self.host.focus("board");
            }
            Route::Autoplay => self.start_autoplay(),
            Route::Study(subject) => {
                let (save, board) = (self.mode.save(&self.host), self.mode.scene(&self.host).board);
                self.enter(|host| Box::new(Study::open(subject, save, board, host)));
            }
            Route::Practice(exercise) => self.enter(|host| Box::new(Practice::open(exercise, host))),
            Route::Panel(kind) => {
                self.mode.interrupt(&mut self.host);
                // Autoplay leaves when it is interrupted, and must not take the dialog with it.
                if self.host.route.take().is_some() {
                    self.show_running_game();
                }
                self.open_panel(kind);
                self.host.focus("panel-title");
            }
            Route::BackToMenu => {
                let item = self.panel.as_ref().map(|(kind, _)| format!("open-{}", kind.name()));
                self.open_panel(PanelKind::Menu);
                self.host.focus(&item.unwrap_or_default());
            }
            Route::ClosePanel => self.close_panel(),
            Route::Resume(id) => self.host.session.store.resume(id),
            Route::Today => self.open_day(self.host.words.day_of(self.host.now)),
            Route::Day(day) => self.open_day(day),
            Route::WayBack => self.host.session.go_back(),
            Route::Import(game) => transfer::import(Rc::unwrap_or_clone(game), Text::Imported, &mut self.host),
            Route::BeatImportedGame => challenge::accept(&Challenge::of(self.host.session.save()), &mut self.host),
            Route::WatchRival => {
                let Some(save) = challenge::rivals_game(&self.host) else { return self.host.tell(Text::GameGone) };
                let board = *save.game.board();
                self.enter(|host| Box::new(Study::open(Subject::Watch, save, board, host)));
            }
            Route::Share(save) => {
                let board = *save.game.board();
                self.panel = Some((PanelKind::Share, Box::new(share::Share::open(Rc::unwrap_or_clone(save), board))));
                self.host.focus("panel-title");
            }
            Route::SaveBackup => transfer::ask_for_backup(tickets::PLAYER, &mut self.host),
        }
    }

    fn open_panel(&mut self, kind: PanelKind) {
        let (mode, host) = (&self.mode, &mut self.host);
        host.notices.drop_old();
        let panel: Box<dyn Panel> = match kind {
            PanelKind::Menu => Box::new(menu::Menu::open(&mode.save(host), &mode.scene(host).board)),
            PanelKind::Calendar => Box::new(calendar::Calendar::open(host)),
            PanelKind::Boards => Box::new(boards::Boards::open(host)),
            PanelKind::Archive => Box::new(archive::Archive::open(host)),
            PanelKind::Backup => Box::new(backup::Backup::open(host)),
            PanelKind::Statistics => Box::new(statistics::Statistics::open(mode.save(host).head())),
            PanelKind::Share => Box::new(share::Share::open(mode.save(host), mode.scene(host).board)),
            PanelKind::Import => Box::new(import::Import::default()),
            PanelKind::Settings => Box::new(settings::SettingsPanel),
            PanelKind::Help => Box::new(help::Help),
        };
        self.panel = Some((kind, panel));
    }

    pub(super) fn close_panel(&mut self) {
        if self.panel.take().is_some() {
            self.host.notices.drop_old();
        }
    }

    /// Ends the mode in force, and gives the whole page to the one that `open` makes.
    fn enter(&mut self, open: impl FnOnce(&mut Host) -> Box<dyn Mode>) {
        self.panel = None;
        self.host.notices.drop_old();
        self.host.analyst.cancel_all_of(Asker::Mode);
        self.host.focus("board");
        self.host.effects.extend(self.host.entered.leave());
        self.mode = open(&mut self.host);
    }

    pub(super) fn show_running_game(&mut self) {
        if (&*self.mode as &dyn Any).is::<Play>() {
            return;
        }
        if !self.mode.is_live() {
            self.host.notices.drop_old();
            self.host.session.come_to_rest();
            self.host.say_game();
        }
        self.host.analyst.cancel_all_of(Asker::Mode);
        self.host.effects.extend(self.host.entered.leave());
        self.mode = Box::new(Play::default());
    }

    /// The engine plays on in a game that it has played before. Any other is copied first.
    fn start_autoplay(&mut self) {
        let (line, marks) = self.mode.line(&self.host);
        if !self.mode.is_live() || !marks.has(Mark::Autoplay) {
            self.host.session.start_copy(line, marks.with(Mark::Autoplay));
            self.take_events();
        }
        self.enter(|host| Box::new(Autoplay::start(host)));
    }
}
