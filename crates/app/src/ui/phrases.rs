//! Sentences about boards and games.

use super::words::{Text, Words};
use pocket2048::{Board, Direction, Game, Grade, Size, Turn};
use pocket2048_store::{Mark, Marks};

impl Words {
    pub fn direction(&self, direction: Direction) -> &str {
        self.get([Text::Up, Text::Down, Text::Left, Text::Right][direction as usize])
    }

    pub fn grade(&self, grade: Grade) -> &str {
        self.get(
            [
                Text::GradeForced,
                Text::GradeBest,
                Text::GradeGood,
                Text::GradeInaccuracy,
                Text::GradeMistake,
                Text::GradeBlunder,
            ][grade as usize],
        )
    }

    /// A chance from 0 to 1, to a tenth of a percent. Only what is certain is 0% or 100%.
    pub fn chance(&self, chance: f64) -> String {
        match (1000.0 * chance + 0.5) as u64 {
            0 if chance > 0.0 => format!("<{}%", self.tenths(1)),
            1000 if chance < 1.0 => format!(">{}%", self.tenths(999)),
            tenths => self.tenths(tenths) + "%",
        }
    }

    pub fn size(&self, size: Size) -> String {
        format!("{}×{}", size.rows(), size.cols())
    }

    pub fn marks(&self, marks: Marks) -> String {
        let names = [
            (Mark::Undo, Text::MarkUndo),
            (Mark::Hints, Text::MarkHints),
            (Mark::Autoplay, Text::MarkAutoplay),
            (Mark::Console, Text::MarkConsole),
            (Mark::ChosenSeed, Text::MarkSeed),
            (Mark::SetUp, Text::MarkSetUp),
            (Mark::Import, Text::MarkImport),
            (Mark::Branch, Text::MarkBranch),
            (Mark::OtherRules, Text::MarkOtherRules),
        ];
        let present = names.into_iter().filter(|&(mark, _)| marks.has(mark));
        self.list(&present.map(|(_, name)| self.get(name).into()).collect::<Vec<_>>())
    }

    /// Its size, moves and score, and whether it is finished.
    pub fn game_summary(&self, game: &Game) -> String {
        let state = self.get(if game.board().is_over() { Text::Finished } else { Text::Unfinished });
        let (size, moves, score) = (self.size(game.size()), self.count(game.moves()), self.number(game.score()));
        self.fill(Text::GameSummary, &[&size, &moves, &score, state])
    }

    pub fn row(&self, board: &Board, row: usize) -> String {
        let cell = |&value: &u64| if value == 0 { self.get(Text::Empty).into() } else { value.to_string() };
        let cells: Vec<String> = board.values().get(row).into_iter().flatten().map(cell).collect();
        self.fill(Text::SaidRow, &[&self.count(row + 1), &self.list(&cells)])
    }

    pub fn whole_board(&self, board: &Board) -> String {
        (0..board.size().rows()).fold(String::new(), |text, row| self.sentences(&[&text, &self.row(board, row)]))
    }

    /// The merges and the new tile of a turn played from this board.
    pub fn turn(&self, before: &Board, turn: &Turn) -> String {
        let travels = before.travels(turn.direction);
        let pairs = travels.iter().filter(|travel| travel.merges).step_by(2);
        let made: Vec<String> = pairs.map(|travel| (2 * before.value(travel.from)).to_string()).collect();
        let merges = if made.is_empty() { String::new() } else { self.fill(Text::SaidMerges, &[&self.list(&made)]) };
        let [row, col] = [turn.spawn.cell.row, turn.spawn.cell.col].map(|place| self.count(usize::from(place) + 1));
        let tile = if turn.spawn.is_four { "4" } else { "2" };
        self.sentences(&[&merges, &self.fill(Text::SaidSpawn, &[tile, &row, &col])])
    }

    pub fn blocked(&self, direction: Direction) -> String {
        self.fill(Text::SaidBlocked, &[self.direction(direction)])
    }

    pub fn score(&self, score: u64) -> String {
        self.fill(Text::SaidScore, &[&self.number(score)])
    }
}
