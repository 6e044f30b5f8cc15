//! The rules block at the top of the file, as its owner may have edited it.

use pocket2048::{Percent, Rules, Size};

const GOALS: std::ops::RangeInclusive<u64> = 8..=1 << 35;
const SWIPES: std::ops::RangeInclusive<u32> = 1..=500;

#[derive(Clone, Debug, PartialEq)]
pub struct RulesBlock {
    /// For every new game but today's.
    pub rules: Rules,
    /// The board that a first visit opens on.
    pub size: Size,
    /// The least swipe, in CSS pixels.
    pub swipe: u32,
    /// These changed nothing.
    pub bad_lines: Vec<BadLine>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BadLine {
    /// As it was typed, without its comment.
    pub text: String,
    pub fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    UnknownName,
    /// An earlier line gives this rule another value.
    Repeated,
    Value(Rule),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    Size,
    Fours,
    StartTiles,
    Goal,
    Swipe,
}

impl Default for RulesBlock {
    fn default() -> RulesBlock {
        RulesBlock { rules: Rules::STANDARD, size: Size::CLASSIC, swipe: 30, bad_lines: Vec::new() }
    }
}

impl RulesBlock {
    pub fn read(text: &str) -> RulesBlock {
        let mut block = RulesBlock::default();
        let lines: Vec<Line> = text.lines().filter_map(Line::read).collect();
        // The size says how many start tiles fit, wherever its line stands.
        if let Some(line) = lines.iter().find(|line| line.rule == Some(Rule::Size)) {
            block.set(Rule::Size, &line.value);
        }
        for (number, line) in lines.iter().enumerate() {
            let fault = match line.rule {
                None => Some(Fault::UnknownName),
                Some(_) if lines[..number].iter().any(|earlier| earlier.contradicts(line)) => Some(Fault::Repeated),
                Some(rule) => block.set(rule, &line.value).is_none().then_some(Fault::Value(rule)),
            };
            block.bad_lines.extend(fault.map(|fault| BadLine { text: line.typed.into(), fault }));
        }
        block
    }

    /// `None` if the value is not allowed.
    fn set(&mut self, rule: Rule, value: &str) -> Option<()> {
        match rule {
            Rule::Size => self.size = value.replace('*', "x").parse().ok()?,
            Rule::Fours => self.rules.fours = value.parse::<Percent>().ok()?,
            Rule::StartTiles => {
                let fits = |tiles: &u8| (1..=self.size.area()).contains(&usize::from(*tiles));
                self.rules.start_tiles = value.parse().ok().filter(fits)?;
            }
            Rule::Goal => {
                let is_tile = |goal: &u64| goal.is_power_of_two() && GOALS.contains(goal);
                self.rules.goal = value.replace(',', "").parse().ok().filter(is_tile)?;
            }
            Rule::Swipe => self.swipe = value.trim_end_matches("px").parse().ok().filter(|at| SWIPES.contains(at))?,
        }
        Some(())
    }
}

struct Line<'a> {
    typed: &'a str,
    rule: Option<Rule>,
    value: String,
}

impl<'a> Line<'a> {
    /// `None` if it is blank or only a comment.
    fn read(line: &'a str) -> Option<Line<'a>> {
        let typed = line.split(['#', '＃']).next()?.split("//").next()?.trim();
        let plain: String = typed.chars().filter_map(plain).collect();
        let (name, value) = plain.split_once(['=', ':']).unwrap_or((&plain, ""));
        let rule = match name.replace(['-', '_'], "").as_str() {
            "size" => Some(Rule::Size),
            "fours" => Some(Rule::Fours),
            "starttiles" => Some(Rule::StartTiles),
            "goal" => Some(Rule::Goal),
            "swipe" => Some(Rule::Swipe),
            _ => None,
        };
        (!plain.is_empty()).then(|| Line { typed, rule, value: value.trim_end_matches(';').into() })
    }

    fn contradicts(&self, other: &Line) -> bool {
        self.rule == other.rule && self.value != other.value
    }
}

/// A character as an English keyboard types it in lower case, or `None` if it is blank or invisible.
fn plain(typed: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let narrow = match typed {
        '！'..='～' => char::from_u32(typed as u32 - FULL_WIDTH_OFFSET)?,
        '。' => '.',
        '‐'..='―' => '-',
        '\u{feff}' | '\u{200b}'..='\u{200f}' => return None,
        _ => typed,
    };
    (!narrow.is_whitespace()).then(|| narrow.to_ascii_lowercase())
}
