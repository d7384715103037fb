//! The id or number that a line of plain text may start with.

use super::ids::{Ids, announces, could_be_answer};

/// Further in than this, a colon or a space ends no label.
const MAX_LENGTH: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label<'a> {
    pub entry: usize,
    /// The rest of the line.
    pub answer: &'a str,
    /// `2: 5 6` surely has a label. In `2 5 6`, the `2` may as well be the first move.
    pub is_sure: bool,
}

impl<'a> Label<'a> {
    pub fn of(line: &'a str, ids: &Ids<'_>) -> Option<Self> {
        let top = &line[..line.floor_char_boundary(MAX_LENGTH)];
        // An id has few words, and the longest that fits is meant: `week 3` before `week`.
        let ends: Vec<_> = top
            .match_indices([':', ')', '.', '\t', ',', ';', '|', '=', ' '])
            .take(6)
            .collect();
        ends.into_iter().rev().find_map(|(at, mark)| {
            let (head, rest) = (
                line[..at].trim_matches(['"', '(', '#', '*']),
                &line[at + 1..],
            );
            if head.ends_with([' ', '-']) && mark != ":"
                || mark == "." && !rest.starts_with([' ', '\t'])
            {
                return None;
            }
            let (head, is_numbering) = (head.trim_end(), matches!(mark, ":" | ")" | "."));
            let announced = head.split_once(' ').filter(|(word, _)| announces(word));
            // `Q3` is question 3, unless ids look like that.
            let announced = announced.or_else(|| {
                let (letter, number) = head.split_at_checked(1)?;
                let is_question = letter.eq_ignore_ascii_case("q") && number.parse::<u32>().is_ok();
                (is_question && !ids.has_q_numbers).then_some((letter, number))
            });
            let id = announced.map_or(head, |(_, id)| id.trim_start_matches('#'));
            let is_apart = is_numbering || announced.is_some();
            let position = || {
                id.parse::<usize>()
                    .ok()?
                    .checked_sub(1)
                    .filter(|&at| is_apart && !ids.has_numbers && at < ids.entries())
            };
            let entry = ids
                .find(head)
                .or_else(|| ids.find(announced?.1))
                .or_else(position)?;
            let answer = rest.trim_start_matches([' ', '\t', ':']);
            let answer = ["- ", "-> ", "=> "]
                .iter()
                .find_map(|dash| answer.strip_prefix(dash))
                .unwrap_or(answer);
            Some(Self {
                entry,
                answer,
                is_sure: is_apart || mark != " " && !could_be_answer(head),
            })
        })
    }
}
