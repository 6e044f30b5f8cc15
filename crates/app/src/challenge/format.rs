//! A challenge as text: `challenge1.HELP.RULES.CODE`. docs/formats.md specifies it.

use pocket2048::{Format, Game, ImportError, Rules};
use pocket2048_store::{Mark, Marks, Save};

const OPENING: &str = "challenge1.";
/// The marks that tell how a score came about.
const HELP_LETTERS: [(Mark, char); 6] = [
    (Mark::Undo, 'u'),
    (Mark::Hints, 'h'),
    (Mark::Autoplay, 'a'),
    (Mark::Console, 's'),
    (Mark::Branch, 'b'),
    (Mark::Import, 'i'),
];
const NO_HELP: &str = "n";

/// A game for someone else to beat.
pub struct Challenge {
    pub game: Game,
    pub help: Marks,
    /// The game's code shows these only roughly.
    pub rules: Rules,
}

impl Challenge {
    pub fn of(save: &Save) -> Challenge {
        Challenge { game: save.game.clone(), help: save.notes.marks, rules: save.game.rules() }
    }

    pub fn write(&self) -> String {
        let code = self.game.export(Format::Code).unwrap_or_default();
        format!("{OPENING}{}.{}.{code}", write_help(self.help), self.rules.code())
    }

    /// Finds a challenge anywhere in a link, a message or a copy of the page. `None` if there is none, or it is from a
    /// later version: its game code may still be read as a game.
    pub fn find(text: &str) -> Option<Result<Challenge, ImportError>> {
        let (help, rest) = text.split_once(OPENING)?.1.split_once('.')?;
        let (rules, code) = rest.split_once('.')?;
        let (help, rules) = (read_help(help)?, Rules::from_code(rules.parse().ok()?)?);
        // In a copy of the page, a tag ends it.
        let code = code.split('<').next()?;
        Some(Game::import(code).map(|game| Challenge { game, help, rules }))
    }
}

pub fn write_help(marks: Marks) -> String {
    let letters: String = HELP_LETTERS.iter().filter(|(mark, _)| marks.has(*mark)).map(|(_, letter)| letter).collect();
    if letters.is_empty() { NO_HELP.into() } else { letters }
}

pub fn read_help(letters: &str) -> Option<Marks> {
    let mut marks = Marks::default();
    if letters != NO_HELP {
        for letter in letters.chars() {
            marks = marks.with(HELP_LETTERS.iter().find(|(_, known)| *known == letter)?.0);
        }
    }
    Some(marks)
}
