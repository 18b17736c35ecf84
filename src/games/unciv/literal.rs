//! The types of parameter whose values are written out rather than chosen.

use super::types::STATS;

#[derive(Clone, Copy, PartialEq)]
pub enum Literal {
    Amount,
    PositiveAmount,
    NonNegativeAmount,
    Fraction,
    Stats,
}

impl Literal {
    pub fn of(kind: &str) -> Option<Literal> {
        match kind {
            "amount" | "relativeAmount" => Some(Literal::Amount),
            "positiveAmount" => Some(Literal::PositiveAmount),
            "nonNegativeAmount" => Some(Literal::NonNegativeAmount),
            "fraction" => Some(Literal::Fraction),
            "stats" => Some(Literal::Stats),
            _ => None,
        }
    }

    /// The literal types in a choice of types, such as `amount/'all'`.
    pub fn among(kinds: &str) -> impl Iterator<Item = Literal> {
        kinds.split('/').filter_map(Literal::of)
    }

    pub fn accepts(self, text: &str) -> bool {
        match self {
            Literal::Amount => text.parse::<i32>().is_ok(),
            Literal::PositiveAmount => text.parse::<i32>().is_ok_and(|amount| amount > 0),
            Literal::NonNegativeAmount => text.parse::<i32>().is_ok_and(|amount| amount >= 0),
            Literal::Fraction => is_decimal(text),
            Literal::Stats => text.split(", ").all(is_signed_stat),
        }
    }

    /// What a value looks like, to follow "Type" or "is not".
    pub fn description(self) -> &'static str {
        match self {
            Literal::Amount => "an amount: a whole number, such as +25",
            Literal::PositiveAmount => "an amount of 1 or more",
            Literal::NonNegativeAmount => "an amount of 0 or more",
            Literal::Fraction => "a number, such as 0.5",
            Literal::Stats => "a list of stats with signed whole numbers, such as +2 Food, -1 Gold",
        }
    }
}

fn is_decimal(text: &str) -> bool {
    text.parse::<f32>().is_ok_and(f32::is_finite)
}

fn is_signed_stat(text: &str) -> bool {
    let Some((number, stat)) = text.split_once(' ') else {
        return false;
    };
    let digits = number.strip_prefix(['+', '-']).unwrap_or_default();
    !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()) && STATS.contains(&stat)
}

/// `2 food,-1 gold` as the game reads it: `+2 Food, -1 Gold`.
pub fn tidy_stats(text: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in text.split(',') {
        let (number, name) = part.split_at(part.find(char::is_alphabetic)?);
        let stat = STATS.iter().find(|stat| stat.eq_ignore_ascii_case(name.trim()))?;
        parts.push(format!("{:+} {stat}", number.trim().parse::<i32>().ok()?));
    }
    Some(parts.join(", "))
}
