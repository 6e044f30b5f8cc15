//! Passing a game on: its result, a challenge, the game's own file, and, behind "More", its moves for other programs.

mod card;

use crate::base::effect::{Effect, File};
use crate::challenge::{self, Challenge};
use crate::host::Host;
use crate::part::{Panel, Part, Sheet};
use crate::transfer;
use crate::ui::html::{Html, button, el};
use crate::ui::parts::{heading, note, text_to_copy};
use crate::ui::words::Text;
use card::{CARD, Card};
use pocket2048::{Board, Format, Game, Position};
use pocket2048_store::Save;

pub struct Share {
    save: Save,
    code: String,
    /// The board on screen, which in a replay is not the game's last.
    board: Board,
    shows_more: bool,
    /// What was last copied. It is shown, so that the player knows what they have and can copy it by hand.
    copied: Option<String>,
}

pub enum Message {
    SendPicture,
    SendText,
    SendChallenge,
    /// The game itself, with no challenge in it.
    SendPage,
    ShowMore(bool),
    PlayFilesChallenge,
    CopyCode,
    CopyLink,
    SaveCode,
    CopyBoard,
    SaveReplay {
        is_utf8: bool,
    },
}

impl Share {
    pub fn open(save: Save, board: Board) -> Share {
        Share { code: save.game.export(Format::Code).unwrap_or_default(), save, board, shows_more: false, copied: None }
    }

    fn file_name(&self, ending: &str) -> String {
        format!("2048-{}-{}{ending}", self.save.game.size(), self.save.game.score())
    }

    fn save_file(&self, ending: &str, bytes: Vec<u8>, host: &mut Host) {
        host.effects.push(Effect::Download(File { name: self.file_name(ending), bytes }));
    }

    fn send_text(&mut self, text: String, host: &mut Host) {
        if !host.platform.shares_text {
            self.copied = Some(text.clone());
            host.focus("copied");
        }
        transfer::send_text(text, host);
    }

    fn send_challenge(&mut self, host: &mut Host) {
        let (challenge, score) = (Challenge::of(&self.save).write(), self.save.game.score());
        match &host.platform.address {
            Some(address) => self.send_text(format!("{address}#{challenge}"), host),
            None => host.effects.push(Effect::SendPage { name: format!("2048-beat-{score}.html"), challenge }),
        }
    }

    fn save_replay(&self, is_utf8: bool, host: &mut Host) {
        let game = &self.save.game;
        match if is_utf8 { game.export(Format::Verse).map(Vec::from) } else { game.export_bytes(Format::Verse) } {
            Ok(bytes) => self.save_file(if is_utf8 { "-utf8.vrs" } else { ".vrs" }, bytes, host),
            Err(_) => host.tell(Text::NoReplayOfThisStart),
        }
    }

    fn first_level(&self, host: &Host) -> Html<Message> {
        let (words, platform) = (&host.words, &host.platform);
        let labelled = |id: &str, message: Message, label: Text| button(id, message).text(words.get(label));
        let picture = if platform.shares_files { Text::SharePicture } else { Text::SavePicture };
        let text = if platform.shares_text { Text::ShareResult } else { Text::CopyResult };
        let result = el("div", "row even")
            .child(labelled("send-picture", Message::SendPicture, picture))
            .child(labelled("copy-result", Message::SendText, text));
        let has_score = self.save.game.score() > 0;
        let send_page = labelled("send-page", Message::SendPage, Text::SendPage);
        let more = labelled("share-more", Message::ShowMore(true), Text::ShareMore);
        let section = el("section", "").child(Card::of(&self.save, host).view()).child(result);
        let section = if has_score {
            section
                .child(el("div", "row even").child(send_page).child(more))
                .child(labelled("send-challenge", Message::SendChallenge, Text::SendChallenge).class("primary"))
        } else {
            section.child(more).child(send_page.class("primary"))
        };
        let label = words.get(Text::PasteToFriend);
        let field = self.copied.as_ref().and_then(|text| text_to_copy("copied", text, label));
        section.children(field.map(|field| el("label", "").child(el("span", "note").text(label)).child(field)))
    }

    fn second_level(&self, host: &Host) -> Html<Message> {
        let (words, platform) = (&host.words, &host.platform);
        let labelled = |id: &str, message: Message, label: Text| button(id, message).text(words.get(label));
        let ways = el("div", "row even")
            .child(labelled("copy-code", Message::CopyCode, Text::CopyCode))
            .children(platform.address.is_some().then(|| labelled("copy-link", Message::CopyLink, Text::CopyLink)))
            .child(labelled("save-code", Message::SaveCode, Text::SaveFile));
        let replays = el("div", "row even")
            .child(labelled("save-verse", Message::SaveReplay { is_utf8: false }, Text::SaveReplay))
            .child(labelled("save-verse-utf8", Message::SaveReplay { is_utf8: true }, Text::SaveReplayUtf8))
            .child(labelled("copy-board", Message::CopyBoard, Text::CopyBoard));
        let files_challenge = (!platform.challenge.is_empty())
            .then(|| labelled("files-challenge", Message::PlayFilesChallenge, Text::PlayFilesChallenge));
        el("section", "")
            .child(heading(words.get(Text::GameCode)))
            .child(note(words.get(Text::CodeNote)))
            .children(text_to_copy("code", &self.code, words.get(Text::GameCode)))
            .child(ways)
            .child(heading(words.get(Text::OtherPrograms)))
            .child(replays)
            .child(note(words.get(Text::ReplayNote)))
            .children(files_challenge)
            .child(labelled("share-less", Message::ShowMore(false), Text::ShareLess))
    }
}

impl Part for Share {
    type Message = Message;

    fn update(&mut self, message: Message, host: &mut Host) {
        let address = host.platform.address.clone();
        match message {
            Message::SendPicture => host.effects.push(Effect::SendPicture { id: CARD, name: self.file_name(".png") }),
            Message::SendText => self.send_text(Card::of(&self.save, host).text(host), host),
            Message::SendChallenge => self.send_challenge(host),
            Message::SendPage => match address {
                Some(address) => self.send_text(address, host),
                None => host.effects.push(Effect::SendPage { name: "2048.html".into(), challenge: String::new() }),
            },
            Message::ShowMore(shows_more) => {
                self.shows_more = shows_more;
                host.notices.drop_old();
                host.focus(if shows_more { "copy-code" } else { "share-more" });
            }
            Message::PlayFilesChallenge => challenge::open_in_file(host),
            Message::CopyCode => host.effects.push(Effect::Copy(self.code.clone())),
            Message::CopyLink => {
                host.effects.extend(address.map(|address| Effect::Copy(format!("{address}#{}", self.code))))
            }
            Message::SaveCode => self.save_file(".txt", self.code.clone().into(), host),
            Message::CopyBoard => {
                let position = Game::from_position(Position { board: self.board, score: 0 }, self.save.game.seed());
                host.effects.extend(position.ok().and_then(|game| game.export(Format::Board).ok()).map(Effect::Copy));
            }
            Message::SaveReplay { is_utf8 } => self.save_replay(is_utf8, host),
        }
    }
}

impl Panel for Share {
    fn view(&self, host: &Host) -> Sheet {
        Sheet::new(self, Text::Share, if self.shows_more { self.second_level(host) } else { self.first_level(host) })
    }
}
