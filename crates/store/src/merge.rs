//! What becomes of a line of play that meets the stored ones: one rule for tabs, rescues, imports and backups.
//!
//! A line is its start, seed, moves and tiles. Two lines are one game if one leads on to the other, and the longer
//! stands for both. So the lines that are kept do not depend on the order of arrival, and a second arrival adds nothing.

use crate::format::head::Version;
use crate::format::save::Save;
use pocket2048::{Game, Seed, Turn};

/// Which stored states a tab's copy of a game grew out of. It may replace those, even if undo has taken it elsewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lineage {
    /// The state that the tab last knew to be stored.
    pub base: Option<Version>,
    pub latest: Version,
}

impl Lineage {
    /// A state between the two was stored by a write whose answer never came, or from a rescue.
    pub fn includes(self, stored: Version) -> bool {
        let is_since_base = self.base.is_none_or(|base| stored.revision > base.revision);
        let is_own = stored.writer == self.latest.writer && stored.revision <= self.latest.revision;
        self.base == Some(stored) || (is_own && is_since_base)
    }
}

/// A stored game that the arriving one may turn out to be.
pub struct Candidate {
    pub save: Save,
    /// It is known to be a game of its own, so it is the arriving game only if they are exactly alike.
    pub stands_apart: bool,
}

#[derive(Debug, PartialEq)]
pub enum Merged {
    /// The store has it all, in this game.
    Known(Save),
    /// The store has the line, and is to hold this in its place: the same line with another cursor or more marks.
    Amended(Save),
    /// This is to take the place of a stored game that led on to it.
    Extended(Save),
    /// It is a line of its own.
    New,
}

fn leads_to(shorter: &Game, longer: &Game) -> bool {
    let same_turn = |(one, other): (&Turn, &Turn)| (one.direction, one.spawn) == (other.direction, other.spawn);
    (shorter.start(), shorter.seed()) == (longer.start(), longer.seed())
        && shorter.all_turns().len() <= longer.all_turns().len()
        && shorter.all_turns().iter().zip(longer.all_turns()).all(same_turn)
}

fn is_same_line(one: &Game, other: &Game) -> bool {
    one.all_turns().len() == other.all_turns().len() && leads_to(one, other)
}

pub fn is_alike(one: &Game, other: &Game) -> bool {
    one.moves() == other.moves() && is_same_line(one, other)
}

/// `lineage` is given for a game that comes from a tab, directly or through a rescue.
pub fn merge(arriving: &Save, lineage: Option<Lineage>, candidates: &[Candidate]) -> Merged {
    let stored = || {
        let may_match =
            |candidate: &&Candidate| !candidate.stands_apart || is_alike(&candidate.save.game, &arriving.game);
        candidates.iter().filter(may_match).map(|candidate| &candidate.save)
    };
    if let Some(lineage) = lineage {
        let is_later_state =
            |save: &&Save| save.notes.writer == lineage.latest.writer && save.notes.revision >= lineage.latest.revision;
        if let Some(later) = stored().find(is_later_state) {
            return Merged::Known(later.clone());
        }
        let earlier = stored().filter(|save| lineage.includes(save.notes.version()));
        if let Some(earlier) = earlier.max_by_key(|save| save.notes.revision) {
            return Merged::Extended(Save { id: earlier.id, ..arriving.clone() });
        }
    }
    let length = |save: &Save| save.game.all_turns().len();
    let closeness = |save: &&Save| (length(save).abs_diff(length(arriving)), save.id != arriving.id);
    if let Some(holder) = stored().filter(|save| leads_to(&arriving.game, &save.game)).min_by_key(closeness) {
        let recency = |save: &Save| (save.notes.updated, save.game.moves());
        let moves_cursor = length(holder) == length(arriving)
            && holder.game.moves() != arriving.game.moves()
            && recency(arriving) > recency(holder);
        let joined = if moves_cursor {
            join(arriving, holder, arriving.notes.updated)
        } else {
            join(holder, arriving, holder.notes.updated)
        };
        let is_unchanged = !moves_cursor && joined.notes.version() == holder.notes.version();
        return if is_unchanged { Merged::Known(joined) } else { Merged::Amended(Save { id: holder.id, ..joined }) };
    }
    match stored().filter(|save| leads_to(&save.game, &arriving.game)).min_by_key(closeness) {
        Some(shorter) => {
            let updated = arriving.notes.updated.max(shorter.notes.updated);
            Merged::Extended(Save { id: shorter.id, ..join(arriving, shorter, updated) })
        }
        None => Merged::New,
    }
}

/// `kept`, with the help that the game had in `other` too, and the better of their endings.
fn join(kept: &Save, other: &Save, updated: u64) -> Save {
    let mut joined = kept.clone();
    joined.notes.updated = updated;
    joined.notes.marks = kept.notes.marks.union(other.notes.marks);
    joined.notes.win_announced |= other.notes.win_announced;
    if let Some(ending) = &other.ending {
        joined.keep_ending(ending);
    }
    if !kept.game.board().is_over() {
        joined.keep_ending(other);
    }
    let ending_score = |save: &Save| save.ending.as_ref().map(|ending| ending.game.score());
    if joined.notes != kept.notes || ending_score(&joined) != ending_score(kept) {
        // No tab has seen this state, so none may take it for its own.
        joined.notes.writer = Seed(kept.notes.writer).draw(other.notes.writer);
        joined.notes.revision = kept.notes.revision.max(other.notes.revision).saturating_add(1);
    }
    joined
}
