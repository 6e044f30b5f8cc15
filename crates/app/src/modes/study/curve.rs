//! How the player's prospects rose and fell. Places along it and heights on it are in thousandths.

use super::coach::FinishedReview;
use crate::ui::html::{Html, el};
use crate::ui::parts::{chart, path, scaled};
use crate::ui::words::{Text, Words};
use pocket2048::{Grade, Review};

const MOST_POINTS: usize = 90;

/// The paths, which are worked out once for a review.
pub struct Curve {
    /// Each with the last move that it stands for.
    points: Vec<(usize, u64)>,
    moves: usize,
    /// For each of [`Grade::FLAGGED`], a mark at every such move.
    marks: [String; 3],
}

impl Curve {
    pub fn new(review: &Review, flagged: &[usize]) -> Curve {
        let moves_a_point = review.prospects.len().div_ceil(MOST_POINTS);
        let mut points = Vec::new();
        for (nth, stretch) in review.prospects.chunks(moves_a_point).enumerate() {
            // The worst of each stretch, so that no narrow escape is smoothed away.
            let lowest = u64::from(stretch.iter().copied().min().unwrap_or(0));
            points.push((if nth == 0 { 0 } else { nth * moves_a_point + stretch.len() - 1 }, lowest * 9 / 10));
        }
        let moves = review.moves.len();
        let marks = |grade: Grade, height: u32| {
            let graded = flagged.iter().filter(|&&index| review.moves[index].grade == grade);
            let mut places: Vec<u64> = graded.map(|&index| scaled(index as u64, moves as u64)).collect();
            places.dedup();
            places.iter().map(|along| format!("M{along} 1000v-{height}")).collect()
        };
        let marks = [marks(Grade::Inaccuracy, 110), marks(Grade::Mistake, 240), marks(Grade::Blunder, 400)];
        Curve { points, moves, marks }
    }

    fn along(&self, index: usize) -> u64 {
        scaled(index as u64, self.moves as u64)
    }

    /// The variables that put an element on the line as it is drawn.
    fn place(&self, index: usize) -> String {
        let next = self.points.partition_point(|&(last, _)| last < index).min(self.points.len() - 1);
        let [(from, start), (to, end)] = [self.points[next.saturating_sub(1)], self.points[next]];
        let share = scaled(index.saturating_sub(from) as u64, (to - from) as u64).min(1000);
        format!("--at:{};--level:{}", self.along(index), (start * (1000 - share) + end * share) / 1000)
    }

    fn drawing<M>(&self) -> Html<M> {
        let mut line = String::new();
        for &(index, level) in &self.points {
            line += &format!("{}{} {}", if line.is_empty() { "M" } else { "L" }, self.along(index), 1000 - level);
        }
        chart().child(path("area", &format!("{line}V1000H0"))).child(path("line", &line))
    }

    /// For the analysis board, with every flagged move.
    pub fn with_marks<M>(&self) -> Html<M> {
        let marks = Grade::FLAGGED.into_iter().zip(&self.marks);
        self.drawing().children(marks.map(|(grade, marks)| path(&format!("marks {}", grade.name()), marks)))
    }

    /// For the summary, with the key moments and the move that is on the board.
    pub fn overview<M>(&self, finished: &FinishedReview, words: &Words) -> Html<M> {
        let moments = &finished.review.moments;
        let dots = moments.iter().map(|moment| el("i", "").attr("style", &self.place(moment.index)));
        let cursor = finished.picture.index.map(|index| el("span", "cursor").attr("style", &self.place(index)));
        let key = (!moments.is_empty()).then(|| el("span", "").child(el("i", "")).text(words.get(Text::KeyMoments)));
        let legend = el("figcaption", "").text(words.get(Text::CurveMeans)).children(key);
        let picture =
            el("div", "curve").child(self.drawing().flag("aria-hidden", true)).children(cursor).children(dots);
        let (index, label) = match finished.picture.index {
            Some(index) => (index, words.counted(Text::MoveNumber, index + 1)),
            None => (self.moves, words.get(Text::LastBoard).into()),
        };
        let label = el("b", "").attr("style", &self.place(index)).text(&label);
        el("figure", "").id("overview").child(legend).child(picture).child(label)
    }
}
