//! The weights file: the bytes `p2048`, a version, a checksum of the rest, and then a list of sections in postcard's
//! encoding. A section is a network's [`Layout`] and its [bytes](super::section).

use super::edge::Edge;
use super::evaluator::{FORMATION_GOALS, GOALS, SIZES};
use super::formations::Formations;
use super::frame::Frame;
use super::layout::{Layout, Output};
use super::points::Points;
use super::section::decode;
use crate::rules::Seed;
use std::sync::{Arc, OnceLock};

const MAGIC: &[u8; 5] = b"p2048";
const VERSION: u8 = 3;

/// The shipped file. The page carries it apart from its code.
pub static WEIGHTS: &[u8] = include_bytes!("weights.bin");

/// Why bytes are no weights file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// They are something else.
    #[error("it is not a weights file")]
    Foreign,
    /// The file has this version.
    #[error("it is a weights file of version {0}, and this program reads version {VERSION}")]
    Version(u8),
    /// The checksum is wrong.
    #[error("the weights file is damaged or cut short")]
    Damaged,
    /// The file is whole, and not of use.
    #[error("the weights file lacks a network that the engine needs, or has one that it cannot run")]
    Unfit,
}

pub struct Section {
    pub layout: Layout,
    pub bytes: Vec<u8>,
}

/// The networks of one weights file. Clones share them, and each is unpacked when a board first needs it.
#[derive(Clone)]
pub struct Weights(Arc<Networks>);

struct Networks {
    sections: Vec<Section>,
    sizes: [OnceLock<Arc<Points>>; SIZES.len()],
    edges: [OnceLock<Edge>; GOALS.len()],
    formations: [OnceLock<Formations>; FORMATION_GOALS.len()],
}

impl Weights {
    /// The networks that come with this crate.
    pub fn shipped() -> Weights {
        static SHIPPED: OnceLock<Weights> = OnceLock::new();
        SHIPPED.get_or_init(|| Weights::from_bytes(WEIGHTS).expect("the shipped weights are whole")).clone()
    }

    /// Reads a file that this repository's trainer wrote.
    pub fn from_bytes(file: &[u8]) -> Result<Weights, WeightsError> {
        let sections = read_sections(file)?;
        let has_size = |&(frame, top): &(Frame, u8)| {
            for_size(&sections, frame).is_some_and(|(section, ..)| section.layout.top == top)
        };
        let has_edge = |&goal: &u8| for_edge(&sections, goal).is_some();
        let has_formations = |&goal: &u8| {
            let last = for_formations(&sections, goal).last().map(|section| section.layout.output);
            matches!(last, Some(Output::Chance { formation: 0, .. }))
        };
        if !(SIZES.iter().all(has_size) && GOALS.iter().all(has_edge) && FORMATION_GOALS.iter().all(has_formations)) {
            return Err(WeightsError::Unfit);
        }
        let (sizes, edges, formations) = Default::default();
        Ok(Weights(Arc::new(Networks { sections, sizes, edges, formations })))
    }

    /// The network for one of [`SIZES`].
    #[doc(hidden)]
    pub fn points(&self, frame: Frame) -> &Arc<Points> {
        let place = SIZES.iter().position(|size| size.0 == frame).expect("the size has a network");
        self.0.sizes[place].get_or_init(|| {
            let (section, scale, margin) = for_size(&self.0.sections, frame).expect("the file was checked");
            Arc::new(Points::new(decode(&section.layout, &section.bytes), scale, margin))
        })
    }

    /// The network for one of [`GOALS`].
    pub(super) fn edge(&self, goal: u8) -> &Edge {
        let place = GOALS.iter().position(|&known| known == goal).expect("the goal has a network");
        self.0.edges[place].get_or_init(|| {
            let section = for_edge(&self.0.sections, goal).expect("the file was checked");
            Edge::new(decode(&section.layout, &section.bytes))
        })
    }

    /// The networks for one of [`FORMATION_GOALS`].
    pub(super) fn formations(&self, goal: u8) -> &Formations {
        let place = FORMATION_GOALS.iter().position(|&known| known == goal).expect("the goal has networks");
        self.0.formations[place].get_or_init(|| {
            let sections = for_formations(&self.0.sections, goal);
            Formations::new(sections.map(|section| decode(&section.layout, &section.bytes)).collect())
        })
    }
}

fn for_size(sections: &[Section], frame: Frame) -> Option<(&Section, u8, u8)> {
    sections.iter().find_map(|section| match section.layout.output {
        Output::Points { scale, margin } if section.layout.frame == frame => Some((section, scale, margin)),
        _ => None,
    })
}

fn for_edge(sections: &[Section], goal: u8) -> Option<&Section> {
    sections.iter().find(|section| section.layout.output == Output::Rating && section.layout.top == goal)
}

fn for_formations(sections: &[Section], goal: u8) -> impl Iterator<Item = &Section> {
    let is_chance = |layout: &Layout| matches!(layout.output, Output::Chance { .. });
    sections.iter().filter(move |section| is_chance(&section.layout) && section.layout.top == goal)
}

pub fn read_sections(file: &[u8]) -> Result<Vec<Section>, WeightsError> {
    let (&version, rest) = file.strip_prefix(MAGIC).and_then(<[u8]>::split_first).ok_or(WeightsError::Foreign)?;
    if version != VERSION {
        return Err(WeightsError::Version(version));
    }
    let (&checksum, body) = rest.split_first_chunk().ok_or(WeightsError::Damaged)?;
    if Seed::from_bytes(body).0 != u64::from_le_bytes(checksum) {
        return Err(WeightsError::Damaged);
    }
    let stored: Vec<(Layout, &[u8])> = postcard::from_bytes(body).map_err(|_| WeightsError::Unfit)?;
    if !stored.iter().all(|(layout, _)| layout.is_sound()) {
        return Err(WeightsError::Unfit);
    }
    Ok(stored.into_iter().map(|(layout, bytes)| Section { layout, bytes: bytes.to_vec() }).collect())
}

#[cfg(feature = "internal")]
pub fn write_sections(sections: &[Section]) -> Vec<u8> {
    let stored: Vec<(&Layout, &[u8])> = sections.iter().map(|section| (&section.layout, &section.bytes[..])).collect();
    let body = postcard::to_allocvec(&stored).expect("a list has a known length");
    [&MAGIC[..], &[VERSION], &Seed::from_bytes(&body).0.to_le_bytes(), &body].concat()
}
