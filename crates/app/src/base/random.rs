//! Random numbers from the bits that the browser gave at the start.

pub use pocket2048::internal::Random;
