//! Figures over many games. They are derived from the stored heads, so a game counts once however often it was lost.

use crate::store::head::Head;

pub struct Summary {
    pub games: u64,
    pub best: u64,
    pub median: u64,
    top_tiles: Vec<u64>,
}

impl Summary {
    pub fn of<'a>(games: impl Iterator<Item = &'a Head>) -> Summary {
        let (mut scores, top_tiles): (Vec<(u64, usize)>, _) =
            games.map(|head| ((head.position.score, 0), head.position.board.top_tile())).unzip();
        // Pairs, because the library already puts the sort for them in the page.
        scores.sort_unstable();
        let score = |place: usize| scores.get(place).map_or(0, |pair| pair.0);
        let last = scores.len().saturating_sub(1);
        Summary {
            games: scores.len() as u64,
            best: score(last),
            median: score(last / 2).midpoint(score(scores.len() / 2)),
            top_tiles,
        }
    }

    /// The games that made this tile.
    pub fn reached(&self, tile: u64) -> u64 {
        self.top_tiles.iter().filter(|&&top| top >= tile).count() as u64
    }
}

/// The least playing time in which another clean game of the same size made the tile.
pub fn best_split(games: &[Head], game: &Head, tile: u64) -> Option<u64> {
    let rivals =
        games.iter().filter(|other| other.id != game.id && other.size() == game.size() && other.notes.marks.is_clean());
    rivals.flat_map(|other| &other.tally.splits).filter(|split| split.tile == tile).map(|split| split.millis).min()
}
