//! Values that the flags of several commands take.

/// A factor of 1 or more.
pub fn parse_factor(text: &str) -> Result<f64, String> {
    let factor = text.trim().parse().ok();
    (factor.filter(|factor| (1.0..=1e6).contains(factor)))
        .ok_or_else(|| "give a factor of 1 or more, such as 1.5".to_owned())
}
