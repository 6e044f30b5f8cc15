//! The weights file: the bytes `p2048`, a version, a checksum of the rest, and then a list of sections in postcard's
//! encoding. A section is a network's [`Layout`] and its [bytes](super::section).

use super::evaluator::SIZES;
use super::frame::Frame;
use super::layout::{Layout, Output};
use super::points::Points;
use super::section::decode;
use super::stretch::{Chances, GOALS};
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
    goals: [OnceLock<Chances>; GOALS.len()],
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
        if !(SIZES.iter().all(has_size) && GOALS.iter().all(|&goal| for_goal(&sections, goal).is_some())) {
            return Err(WeightsError::Unfit);
        }
        let (sizes, goals) = Default::default();
        Ok(Weights(Arc::new(Networks { sections, sizes, goals })))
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
    pub(super) fn chances(&self, goal: u8) -> &Chances {
        let place = GOALS.iter().position(|&known| known == goal).expect("the goal has a network");
        self.0.goals[place].get_or_init(|| {
            let (section, bias) = for_goal(&self.0.sections, goal).expect("the file was checked");
            Chances::new(decode(&section.layout, &section.bytes), bias)
        })
    }
}

fn for_size(sections: &[Section], frame: Frame) -> Option<(&Section, u8, u8)> {
    sections.iter().find_map(|section| match section.layout.output {
        Output::Points { scale, margin } if section.layout.frame == frame => Some((section, scale, margin)),
        _ => None,
    })
}

fn for_goal(sections: &[Section], goal: u8) -> Option<(&Section, i16)> {
    sections.iter().find_map(|section| match section.layout.output {
        Output::Chance { bias } if section.layout.top == goal => Some((section, bias)),
        _ => None,
    })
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
