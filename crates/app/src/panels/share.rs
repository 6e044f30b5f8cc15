//! The game on screen as a result, a code, a link or a replay.

use crate::base::effect::{Effect, File};
use crate::host::Host;
use crate::part::{Panel, Part, Sheet};
use crate::transfer;
use crate::ui::html::{Html, button, el};
use crate::ui::parts::{heading, note, text_to_copy};
use crate::ui::words::Text;
use pocket2048::{Board, Format, Game, Position};
use pocket2048_store::Save;

pub struct Share {
    save: Save,
    code: String,
    /// The board on screen, which in a replay is not the game's last.
    board: Board,
}

pub enum Message {
    SendResult,
    /// The link where the page is hosted, and otherwise the code.
    SendGame,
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
        Share { code: save.game.export(Format::Code).unwrap_or_default(), save, board }
    }

    fn link(&self, host: &Host) -> Option<String> {
        host.platform.address.as_ref().map(|address| format!("{address}#{}", self.code))
    }

    fn file(&self, ending: &str, bytes: Vec<u8>) -> Effect {
        let game = &self.save.game;
        Effect::Download(File { name: format!("2048-{}-{}{ending}", game.size(), game.score()), bytes })
    }
}

impl Part for Share {
    type Message = Message;

    fn update(&mut self, message: Message, host: &mut Host) {
        let game = &self.save.game;
        let effect = match message {
            Message::SendResult => return transfer::send_text(transfer::result_line(&self.save, host), host),
            Message::SendGame => Some(Effect::ShareText(self.link(host).unwrap_or(self.code.clone()))),
            Message::CopyCode => Some(Effect::Copy(self.code.clone())),
            Message::CopyLink => self.link(host).map(Effect::Copy),
            Message::SaveCode => Some(self.file(".txt", self.code.clone().into())),
            Message::CopyBoard => {
                let position = Game::from_position(Position { board: self.board, score: 0 }, game.seed());
                position.ok().and_then(|position| position.export(Format::Board).ok()).map(Effect::Copy)
            }
            Message::SaveReplay { is_utf8 } => {
                let bytes =
                    if is_utf8 { game.export(Format::Verse).map(Vec::from) } else { game.export_bytes(Format::Verse) };
                match bytes {
                    Ok(bytes) => Some(self.file(if is_utf8 { "-utf8.vrs" } else { ".vrs" }, bytes)),
                    Err(_) => return host.tell(Text::NoReplayOfSetUp),
                }
            }
        };
        host.effects.extend(effect);
    }
}

impl Panel for Share {
    fn view(&self, host: &Host) -> Sheet {
        let (words, platform) = (&host.words, &host.platform);
        let labelled =
            |id: &str, message: Message, label: Text| -> Html<Message> { button(id, message).text(words.get(label)) };
        let send_result = if platform.shares_text { Text::ShareResult } else { Text::CopyResult };
        let ways = el("div", "row even")
            .children(platform.shares_text.then(|| labelled("send-game", Message::SendGame, Text::ShareGame)))
            .child(labelled("copy-code", Message::CopyCode, Text::CopyCode))
            .children(platform.address.is_some().then(|| labelled("copy-link", Message::CopyLink, Text::CopyLink)))
            .child(labelled("save-code", Message::SaveCode, Text::SaveFile));
        let replays = el("div", "row even")
            .child(labelled("save-verse", Message::SaveReplay { is_utf8: false }, Text::SaveReplay))
            .child(labelled("save-verse-utf8", Message::SaveReplay { is_utf8: true }, Text::SaveReplayUtf8))
            .child(labelled("copy-board", Message::CopyBoard, Text::CopyBoard));
        let result = el("div", "card")
            .child(el("p", "").id("result").text(&transfer::result_line(&self.save, host)))
            .child(labelled("copy-result", Message::SendResult, send_result).class("primary"));
        let body = el("section", "")
            .child(result)
            .child(heading(words.get(Text::GameCode)))
            .child(note(words.get(Text::CodeNote)))
            .children(text_to_copy("code", &self.code, words.get(Text::GameCode)))
            .child(ways)
            .child(heading(words.get(Text::OtherPrograms)))
            .child(replays)
            .child(note(words.get(Text::ReplayNote)));
        Sheet::new(self, Text::Share, body)
    }
}
