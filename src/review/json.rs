//! A review as the command and the page give it.

use super::{Ending, Reason, Review};
use serde::{Serialize, Serializer, ser::SerializeMap};

#[derive(Serialize)]
struct ReviewJson {
    moves: Vec<MoveJson>,
    moments: Vec<usize>,
    accuracy: Option<u8>,
    ending: EndingJson,
    reasons: Vec<ReasonJson>,
    habit: Option<&'static str>,
    turning_point: Option<usize>,
}

#[derive(Serialize)]
struct MoveJson {
    played: &'static str,
    best: &'static str,
    loss: u32,
    grade: &'static str,
}

#[derive(Serialize)]
struct EndingJson {
    cause: &'static str,
    index: Option<usize>,
}

struct ReasonJson(Reason);

impl Serialize for ReasonJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, numbers) = self.0.parts();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kind", kind)?;
        for (name, number) in numbers {
            map.serialize_entry(name, &number)?;
        }
        map.end()
    }
}

impl Review {
    /// `{"moves": [{"played", "best", "loss", "grade"}, ...], "moments": [index, ...], "accuracy", "ending": {"cause",
    /// "index"}, "reasons": [{"kind", ...}, ...], "habit", "turning_point"}`, as the command and the page give it.
    pub fn to_json(&self) -> String {
        let moves = self.moves.iter().map(|verdict| MoveJson {
            played: verdict.played.name(),
            best: verdict.best.name(),
            loss: verdict.loss,
            grade: verdict.grade.name(),
        });
        let json = ReviewJson {
            moves: moves.collect(),
            moments: self.moments.iter().map(|moment| moment.index).collect(),
            accuracy: self.accuracy,
            ending: match self.ending {
                Ending::StillOpen => EndingJson { cause: "open", index: None },
                Ending::Mistake(index) => EndingJson { cause: "mistake", index: Some(index) },
                Ending::BadLuck => EndingJson { cause: "luck", index: None },
            },
            reasons: self.moments.iter().filter_map(|moment| moment.reason).map(ReasonJson).collect(),
            habit: self.habit.map(|habit| habit.kind.name()),
            turning_point: self.turning_point,
        };
        serde_json::to_string(&json).unwrap_or_default()
    }
}
