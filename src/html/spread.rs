//! How some numbers are spread: their range, their median and a histogram.

use serde::Serialize;

const MAX_BINS: f64 = 16.0;
/// Values have at most six decimals.
const UNITS_IN_ONE: f64 = 1e6;

#[derive(Debug, PartialEq, Serialize)]
pub struct Spread {
    least: f64,
    median: f64,
    most: f64,
    /// Bin `i` counts the values from `from + i * step` to under `from + (i + 1) * step`.
    from: f64,
    step: f64,
    bins: Vec<usize>,
}

impl Spread {
    /// Bins that cover just the values.
    pub fn of(values: Vec<f64>) -> Option<Self> {
        Self::covering(values, &[])
    }

    /// Bins of a round width that cover the values and the `marks`. It is under 1 only for decimals.
    pub fn covering(mut values: Vec<f64>, marks: &[f64]) -> Option<Self> {
        values.sort_unstable_by(f64::total_cmp);
        let (least, most) = (*values.first()?, *values.last()?);
        let low = marks.iter().copied().fold(least, f64::min);
        let high = marks.iter().copied().fold(most, f64::max);
        // In whole units of the last decimal, since 0.3 / 0.1 falls just under 3.
        let are_whole = values.iter().all(|value| value.fract() == 0.0);
        let scale = if are_whole { 1.0 } else { UNITS_IN_ONE };
        let steps_to = |value: f64, step: f64| ((value * scale).round() / step).floor();
        let step = (0..f64::MAX_10_EXP)
            .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)))
            .find(|&step| steps_to(high, step) - steps_to(low, step) < MAX_BINS)?;
        let first = steps_to(low, step);
        let bin_of = |value: f64| (steps_to(value, step) - first) as usize;
        let mut bins = vec![0; bin_of(high) + 1];
        for &value in &values {
            bins[bin_of(value)] += 1;
        }
        Some(Self {
            least,
            median: values[(values.len() - 1) / 2].midpoint(values[values.len() / 2]),
            most,
            from: first * step / scale,
            step: step / scale,
            bins,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bins_have_a_round_width_and_count_every_value() {
        let expected = Spread {
            least: 130.0,
            median: 175.0,
            most: 448.0,
            from: 100.0,
            step: 50.0,
            bins: vec![1, 1, 1, 0, 0, 0, 1],
        };
        assert_eq!(Spread::of(vec![448.0, 130.0, 200.0, 150.0]), Some(expected));
    }

    #[test]
    fn decimal_costs_get_bins_under_one() {
        let spread = Spread::of(vec![0.1, 0.3, 0.7, 1.2]).unwrap();
        assert_eq!((spread.from, spread.step), (0.1, 0.1));
        assert_eq!(spread.bins, [1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    }

    #[test]
    fn full_marks_have_a_bin_of_their_own() {
        let spread = Spread::covering(vec![99.9, 100.0], &[0.0, 100.0]).unwrap();
        assert_eq!(spread.bins, [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1]);
    }

    #[test]
    fn one_value_has_one_bin_and_none_has_no_spread() {
        assert_eq!(Spread::of(vec![0.0]).unwrap().bins, [1]);
        assert_eq!(Spread::of(Vec::new()), None);
    }
}
