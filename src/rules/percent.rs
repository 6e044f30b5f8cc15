//! A chance, and the ways in which people write one.

use std::fmt;
use std::str::FromStr;

/// From 0% to 100%, in steps of 0.01%.
///
/// ```
/// use pocket2048::Percent;
/// for text in ["12.5%", "12.5", "0.125"] {
///     assert_eq!(text.parse::<Percent>()?.to_string(), "12.5%");
/// }
/// # Ok::<(), pocket2048::PercentError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Percent(pub(super) u16);

/// Why text is no [`Percent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PercentError {
    /// It is no number, or is above 100%.
    #[error("expected a percentage from 0% to 100%, such as 10% or 0.1")]
    Invalid,
    /// It is a bare `1`.
    #[error("1 could mean 1% or 100%: write one of those")]
    Ambiguous,
}

impl Percent {
    /// The hundredths of a percent in 100%.
    pub(super) const WHOLE: u16 = 10_000;

    /// 1250 gives 12.5%. `None` above 100%.
    pub fn from_hundredths(hundredths: u64) -> Option<Percent> {
        (hundredths <= Percent::WHOLE.into()).then_some(Percent(hundredths as u16))
    }

    /// 1250 for 12.5%.
    pub fn hundredths(self) -> u64 {
        self.0.into()
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 100, self.0 % 100) {
            (whole, 0) => write!(f, "{whole}%"),
            (whole, rest) if rest % 10 == 0 => write!(f, "{whole}.{}%", rest / 10),
            (whole, rest) => write!(f, "{whole}.{rest:02}%"),
        }
    }
}

/// Without the sign, a number up to 1.0 is a fraction, and a larger one a percentage.
impl FromStr for Percent {
    type Err = PercentError;

    fn from_str(text: &str) -> Result<Percent, PercentError> {
        let text = text.trim();
        if text == "1" {
            return Err(PercentError::Ambiguous);
        }
        let signed = text.strip_suffix(['%', '％']);
        let millionths = millionths(signed.unwrap_or(text).trim_end()).ok_or(PercentError::Invalid)?;
        let is_fraction = signed.is_none() && millionths <= 1_000_000;
        let step = if is_fraction { 100 } else { 10_000 };
        Percent::from_hundredths(millionths.saturating_add(step / 2) / step).ok_or(PercentError::Invalid)
    }
}

/// Reads a decimal with a point or a comma. It keeps to integers, since a parser of floats would add 10 KB to the page.
fn millionths(decimal: &str) -> Option<u64> {
    let (whole, decimals) = decimal.split_once(['.', ',']).unwrap_or((decimal, ""));
    let digits = [whole, decimals].concat();
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    format!("{whole}{decimals:0<6.6}").parse().ok()
}
