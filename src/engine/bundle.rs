//! The weights file: a version, a checksum, and then a length and a section for each of [`LAYOUTS`].

use super::network::Network;
use super::tuples::LAYOUTS;
use super::weights::decode;
use crate::rules::Seed;
use std::sync::OnceLock;

const MAGIC: &[u8; 6] = b"p2048\x02";
const NETWORKS: usize = LAYOUTS.len();

/// Every network, each unpacked when a board first needs it.
pub struct Bundle {
    sections: [Vec<u8>; NETWORKS],
    networks: [OnceLock<Network>; NETWORKS],
}

impl Bundle {
    /// `None` unless the bytes are a whole weights file of this version.
    pub fn open(file: &[u8]) -> Option<Bundle> {
        let (&checksum, mut body) = file.strip_prefix(MAGIC)?.split_first_chunk()?;
        if Seed::from_bytes(body).0 != u64::from_le_bytes(checksum) {
            return None;
        }
        let mut bundle = Bundle { sections: Default::default(), networks: Default::default() };
        for section in &mut bundle.sections {
            let (&length, rest) = body.split_first_chunk()?;
            let (bytes, rest) = rest.split_at_checked(u32::from_le_bytes(length) as usize)?;
            (*section, body) = (bytes.to_vec(), rest);
        }
        Some(bundle)
    }

    /// The network at this place in [`LAYOUTS`].
    pub fn network(&self, place: usize) -> &Network {
        self.networks[place].get_or_init(|| decode(&LAYOUTS[place], &self.sections[place]))
    }

    /// The bytes of the network at this place.
    #[cfg(feature = "internal")]
    pub fn section(&self, place: usize) -> &[u8] {
        &self.sections[place]
    }

    /// The file, with another section at this place.
    #[cfg(feature = "internal")]
    pub fn file_with(mut self, place: usize, section: Vec<u8>) -> Vec<u8> {
        self.sections[place] = section;
        let body = self.sections.map(|section| [&(section.len() as u32).to_le_bytes()[..], &section].concat()).concat();
        [&MAGIC[..], &Seed::from_bytes(&body).0.to_le_bytes(), &body].concat()
    }
}
