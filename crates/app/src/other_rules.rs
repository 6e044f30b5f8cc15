//! What the page says about rules that the file's owner has changed.

use crate::base::rules_block::{BadLine, Fault, Rule};
use crate::host::Host;
use crate::ui::words::Text;
use pocket2048::{Game, Rules};

/// More would push the game off the screen, and a block has only five rules.
const MOST_LINES_NAMED: usize = 5;
const MOST_CHARACTERS_QUOTED: usize = 40;

/// How the running game's tiles differ from the standard ones, if they do.
pub fn note(host: &Host) -> Option<String> {
    describe(host.session.game(), host)
}

pub fn describe(game: &Game, host: &Host) -> Option<String> {
    let (rules, words) = (game.rules(), &host.words);
    if rules.deals_standard_tiles() {
        return None;
    }
    let mut differences = Vec::new();
    if rules.fours != Rules::STANDARD.fours {
        // Odds that are not this file's may have been worked out from a game's tiles, and then are not exact.
        let text = if rules.fours == host.platform.rules_block.rules.fours {
            Text::RulesFours
        } else if rules.fours > Rules::STANDARD.fours {
            Text::RulesMoreFours
        } else {
            Text::RulesFewerFours
        };
        differences.push(words.fill(text, &[&rules.fours.to_string()]));
    }
    if rules.start_tiles != Rules::STANDARD.start_tiles {
        differences.push(words.counted(Text::RulesStartTiles, rules.start_tiles.into()));
    }
    Some(words.fill(Text::RulesDiffer, &[&words.list(&differences)]))
}

/// One notice that quotes each bad line of the rules block, and says what is allowed there.
pub fn name_bad_lines(host: &mut Host) {
    let (block, words) = (&host.platform.rules_block, &host.words);
    if block.bad_lines.is_empty() {
        return;
    }
    let mut sentences = Vec::new();
    for BadLine { text, fault } in block.bad_lines.iter().take(MOST_LINES_NAMED) {
        let allowed = match fault {
            Fault::UnknownName => Text::AllowedNames,
            Fault::Repeated => Text::AllowedOnce,
            Fault::Value(Rule::Fours) => Text::AllowedFours,
            Fault::Value(Rule::StartTiles) => Text::AllowedStartTiles,
            Fault::Value(Rule::Goal) => Text::AllowedGoal,
            Fault::Value(Rule::Size) => Text::AllowedSize,
            Fault::Value(Rule::Swipe) => Text::AllowedSwipe,
        };
        let mut quoted: String = text.chars().take(MOST_CHARACTERS_QUOTED).collect();
        if quoted.len() < text.len() {
            quoted.push('…');
        }
        sentences.push(words.fill(Text::BadRule, &[&quoted, &words.counted(allowed, block.size.area())]));
    }
    if block.bad_lines.len() > MOST_LINES_NAMED {
        sentences.push(words.counted(Text::MoreBadRules, block.bad_lines.len() - MOST_LINES_NAMED));
    }
    let notice = words.sentences(&sentences.iter().map(String::as_str).collect::<Vec<_>>());
    host.tell_with(notice, None);
}
