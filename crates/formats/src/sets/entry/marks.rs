//! Numbers such as `1,250` and `1.100`, whose mark may stand before decimals or between thousands.

use std::ops::Range;

use tiles::Diagnostic;
use tiles::diagnostic::quoted;

use crate::Source;

#[derive(Default)]
pub struct DecimalMarks {
    /// Semicolons split the tables of those who write decimal commas.
    pub has_semicolons: bool,
    has_decimal_commas: bool,
    /// The first number in doubt with a comma, and the first with a point.
    in_doubt: [Option<Diagnostic>; 2],
}

impl DecimalMarks {
    /// Notes the numbers of a value. One that has no `span` is not used, and so is only evidence.
    pub fn note(&mut self, text: &str, span: Option<&Range<usize>>, source: &Source) {
        for word in text.split([' ', ';', '\t']) {
            let number = word.trim_matches(|c: char| !c.is_ascii_digit());
            let Some((whole, rest)) = number.split_once([',', '.']) else {
                continue;
            };
            if !whole
                .bytes()
                .chain(rest.bytes())
                .all(|byte| byte.is_ascii_digit())
            {
                continue;
            }
            let has_point = number.contains('.');
            if rest.len() != 3 || whole.len() > 3 || whole.starts_with('0') {
                self.has_decimal_commas |= !has_point;
            } else if let Some(span) = span {
                self.in_doubt[usize::from(has_point)].get_or_insert_with(|| {
                    let cause = format!("{} may be {whole}{rest} or a number with decimals, in a set that may use decimal commas", quoted(number));
                    let fix = format!("add `--decimal-comma` if commas mark decimals and points mark thousands; otherwise write {whole}{rest} or {whole}.{rest}0");
                    source.locate(span.clone(), Diagnostic::error(cause).with_fix(fix).blaming(number))
                });
            }
        }
    }

    /// Where `points_group`, a point may mark thousands.
    pub fn check(self, points_group: bool) -> Result<(), Diagnostic> {
        let [comma, point] = self.in_doubt;
        let comma = comma.filter(|_| self.has_decimal_commas || self.has_semicolons);
        let point = point.filter(|_| self.has_decimal_commas && points_group);
        comma.or(point).map_or(Ok(()), Err)
    }
}
