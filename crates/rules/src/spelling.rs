//! Names as people write them.

/// Comparing spellings takes quadratic time, so longer names get no suggestion.
const LONGEST_NAME: usize = 100;

/// The candidate that `name` is most likely a slip for, if any is close.
pub fn nearest_spelling<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let name = name.to_lowercase();
    let allowed = (name.chars().count() / 3).clamp(1, 4);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= 4 * allowed)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(slips, _)| slips <= allowed)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, candidate)| candidate)
}

/// What rule text calls a thing in a scenario: `Chard's North Gate` is `chards_north_gate`.
pub fn identifier(display_name: &str) -> String {
    let plain = display_name.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<_> = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("_")
}
