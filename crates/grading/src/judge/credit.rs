//! The share of an entry's points that each verdict earns.

use super::verdict::Verdict;

/// By default only `correct` earns anything.
#[derive(Clone, Debug, PartialEq)]
pub struct Credit([f64; Verdict::ALL.len()]);

impl Default for Credit {
    fn default() -> Self {
        Self(Verdict::ALL.map(|verdict| f64::from(verdict == Verdict::Correct)))
    }
}

impl Credit {
    pub fn new(shares: &[(Verdict, f64)]) -> Self {
        let mut credit = Self::default();
        for &(verdict, share) in shares {
            credit.0[verdict as usize] = share;
        }
        credit
    }

    /// From 0 to 1.
    pub fn share(&self, verdict: Verdict) -> f64 {
        self.0[verdict as usize]
    }

    /// Reads `suboptimal=0.5` or `suboptimal=50%`.
    pub fn parse_share(text: &str) -> Result<(Verdict, f64), String> {
        let (name, share) = text
            .split_once('=')
            .ok_or("write a verdict and its share of the points, such as suboptimal=0.5")?;
        let name = name.trim().to_lowercase().replace('_', "-");
        let nearest = Verdict::ALL
            .into_iter()
            .min_by_key(|verdict| strsim::levenshtein(verdict.name(), &name))
            .unwrap_or(Verdict::Suboptimal);
        if nearest.name() != name {
            return Err(format!(
                "there is no such verdict; the nearest is {nearest}"
            ));
        }
        if matches!(nearest, Verdict::Correct | Verdict::Skipped) {
            return Err(format!(
                "what {nearest} earns is fixed; change an entry's `points` in the set"
            ));
        }
        let (number, whole) = match share.trim().strip_suffix('%') {
            Some(percent) => (percent, 100.0),
            None => (share, 1.0),
        };
        match number.trim().parse::<f64>() {
            Ok(number) if (0.0..=whole).contains(&number) => Ok((nearest, number.abs() / whole)),
            _ => Err("a share is a number from 0 to 1, such as 0.5, or a percentage".to_owned()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_a_fraction_or_a_percentage() {
        for text in ["wrong-cost=0.25", "Wrong_Cost = 25%"] {
            assert_eq!(Credit::parse_share(text), Ok((Verdict::WrongCost, 0.25)));
        }
    }

    #[test]
    fn a_share_that_cannot_be_meant_is_refused() {
        for text in [
            "suboptimal",
            "suboptimal=2",
            "suboptimal=-1",
            "suboptimal=NaN",
            "skipped=1",
        ] {
            assert!(Credit::parse_share(text).is_err(), "{text}");
        }
        let error = Credit::parse_share("subotimal=1").unwrap_err();
        assert!(error.ends_with("suboptimal"), "{error}");
    }

    #[test]
    fn every_verdict_has_its_own_share_and_is_stored_under_its_name() {
        for (index, verdict) in Verdict::ALL.into_iter().enumerate() {
            assert_eq!(verdict as usize, index);
            assert_eq!(serde_json::to_value(verdict).unwrap(), verdict.name());
        }
    }
}
