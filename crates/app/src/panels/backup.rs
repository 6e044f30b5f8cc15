//! Every way to get all games out and back in, also for browsers that drop downloads.

use crate::base::effect::{Effect, Expect};
use crate::base::route::{PanelKind, Route};
use crate::host::Host;
use crate::part::{Panel, Part, Sheet};
use crate::session::records::catalog;
use crate::transfer::{self, tickets};
use crate::ui::html::{button, el, link};
use crate::ui::parts::{heading, note, text_to_copy};
use crate::ui::words::Text;
use pocket2048_store::Event;

pub struct Backup {
    /// It is read when the page opens, because browsers let a page copy or share only straight after a press.
    text: Option<String>,
    /// The revisions of the list of games and of the records when it was asked for. Another tab may change either.
    revisions: Option<[u64; 2]>,
}

pub enum Message {
    Share,
    Copy,
    ChooseFile,
    SaveCodes,
}

impl Backup {
    pub fn open(host: &mut Host) -> Backup {
        host.effects.push(Effect::Persist);
        Backup { text: None, revisions: None }
    }
}

impl Part for Backup {
    type Message = Message;

    fn update(&mut self, message: Message, host: &mut Host) {
        let text = self.text.as_deref().unwrap_or_default();
        match message {
            Message::Share => host.effects.push(Effect::ShareFile(transfer::dated_file("backup", text, host))),
            Message::Copy => host.effects.push(Effect::Copy(text.into())),
            Message::ChooseFile => host.effects.push(Effect::Pick(Expect::Backup)),
            Message::SaveCodes => host.session.store.codes(tickets::PANEL),
        }
    }

    fn needs_catalog(&self, _: &Host) -> bool {
        true
    }

    fn refresh(&mut self, host: &mut Host) {
        let store = &host.session.store;
        let revisions =
            catalog(store).zip(store.records()).map(|(catalog, records)| [catalog.revision, records.revision]);
        if revisions != self.revisions && store.restore_progress().is_none() {
            *self = Backup { text: None, revisions };
            transfer::ask_for_backup(tickets::PANEL, host);
        }
    }

    fn hear(&mut self, event: &Event, host: &mut Host) {
        match event {
            Event::Backup { ticket: tickets::PANEL, text, .. } => self.text = Some(text.clone()),
            Event::Codes { ticket: tickets::PANEL, result: Ok(games) } => {
                let lines: String = games.iter().flat_map(|game| [&game.code, "\n"]).collect();
                host.effects.push(Effect::Download(transfer::dated_file("games", &lines, host)));
            }
            Event::Codes { ticket: tickets::PANEL, result: Err(_) } => host.tell(Text::ReadFailed),
            _ => {}
        }
    }
}

impl Panel for Backup {
    fn view(&self, host: &Host) -> Sheet {
        let (words, platform) = (&host.words, &host.platform);
        let of_text =
            |id: &str, message, label| button(id, message).enabled(self.text.is_some()).text(words.get(label));
        let out = el("div", "row even")
            .child(link("save-backup", Route::SaveBackup).class("primary").text(words.get(Text::SaveFile)))
            .children(platform.shares_files.then(|| of_text("share-backup", Message::Share, Text::Share)))
            .child(of_text("copy-backup", Message::Copy, Text::CopyBackup));
        let back = el("div", "row even")
            .child(button("restore", Message::ChooseFile).text(words.get(Text::ChooseFile)))
            .child(link("paste-backup", Route::Panel(PanelKind::Import)).text(words.get(Text::PasteBackup)));
        let body = el("section", "")
            .child(el("p", "").text(words.get(Text::BackupNote)))
            .children(platform.evicts_saves.then(|| el("p", "card").text(words.get(Text::EvictionNote))))
            .children(platform.saves_follow_path.then(|| el("p", "card").text(words.get(Text::PathNote))))
            .child(out)
            .children(self.text.as_ref().and_then(|text| text_to_copy("backup-text", text, words.get(Text::Backup))))
            .child(heading(words.get(Text::Restore)))
            .child(note(words.get(Text::RestoreNote)))
            .child(back)
            .child(heading(words.get(Text::OtherPrograms)))
            .child(button("save-codes", Message::SaveCodes).text(words.get(Text::SaveCodes)));
        Sheet::new(self, Text::Backup, body)
    }
}
