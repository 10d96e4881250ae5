//! Figures and names as a reader would write them.

use itertools::Itertools;

use crate::Estimate;

/// A number to so many places, with its thousands marked and a true minus sign.
pub fn decimal(value: f64, places: usize) -> String {
    let digits = format!("{:.places$}", value.abs());
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let groups = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",");
    let negative = value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit));
    format!("{}{groups}{fraction}", if negative { "−" } else { "" })
}

/// A number to about three significant figures, or whole if it is whole.
pub fn number(value: f64) -> String {
    let places = match value.abs() {
        size if size.fract() == 0.0 || size >= 100.0 => 0,
        size if size >= 10.0 => 1,
        size if size >= 0.1 => 2,
        _ => 3,
    };
    decimal(value, places)
}

/// A share as a percentage. It is 0% or 100% only if that is exactly so.
pub fn percent(share: f64) -> String {
    match share {
        0.0 => "0%".into(),
        1.0 => "100%".into(),
        0.0..0.0005 => "<0.1%".into(),
        0.9995..1.0 => ">99.9%".into(),
        _ => decimal(share * 100.0, 1) + "%",
    }
}

/// A rate with its interval: "12.0% (11.4–12.7)".
pub fn rate(rate: Estimate) -> String {
    format!("{} ({}–{})", percent(rate.value), decimal(rate.low * 100.0, 1), decimal(rate.high * 100.0, 1))
}

/// A count and its noun: "1 unit", "12 units".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(count as f64), if count == 1 { "" } else { "s" })
}

/// A name from a rule book as the start of a sentence: `test_morale` is "Test morale".
pub fn sentence_case(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_as_in_print() {
        assert_eq!([number(1329.0), number(-0.256), decimal(-0.01, 1)], ["1,329", "−0.26", "0.0"]);
        assert_eq!([percent(0.0), percent(0.0001), percent(0.9999)], ["0%", "<0.1%", ">99.9%"]);
    }
}
