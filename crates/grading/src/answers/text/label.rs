//! The id or number that a line of plain text may start with.

use crate::answers::ids::{Ids, announces, could_be_answer};

/// Further in than this, a colon or a space ends no label.
const MAX_LENGTH: usize = 120;

/// How surely the start of a line is a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// In `2 5 6`, the `2` may as well be the first move.
    MaybeMove,
    /// `2.` may also number a step.
    Number,
    /// `p2` or `Puzzle 2`.
    Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label<'a> {
    pub entry: usize,
    /// The rest of the line.
    pub answer: &'a str,
    pub kind: Kind,
    /// Whether it is the entry's place in the set, and not its id.
    pub is_position: bool,
    /// The whole label, if the id stands among other words, as in `correction to p2:`.
    pub wording: Option<&'a str>,
}

impl<'a> Label<'a> {
    pub fn of(line: &'a str, ids: &Ids<'_>) -> Option<Self> {
        let top = &line[..line.floor_char_boundary(MAX_LENGTH)];
        // An id has few words, and the longest that fits is meant: `week 3` before `week`.
        let marks = top.match_indices([':', '：', ')', ']', '.', '\t', ',', ';', '|', '=', ' ']);
        let ends: Vec<_> = marks.chain([(top.len(), "")]).take(6).collect();
        ends.into_iter().rev().find_map(|(at, mark)| {
            let head = line[..at].trim_matches(['"', '(', '[', '#', '*', '=', ' ']);
            let rest = &line[at + mark.len()..];
            let mark = if mark == "：" { ":" } else { mark };
            if line[..at].ends_with([' ', '-']) && mark != ":"
                || mark == "." && !rest.starts_with([' ', '\t'])
                || mark.is_empty() && (could_be_answer(head) || !rest.is_empty())
            {
                return None;
            }
            let announced = head.split_once(' ').filter(|(word, _)| announces(word));
            // `Q3` is question 3, unless ids look like that.
            let announced = announced
                .map(|(_, id)| id.trim_start_matches('#'))
                .or_else(|| {
                    let number = head
                        .strip_prefix(['q', 'Q'])
                        .filter(|_| !ids.index.has_q_numbers)?;
                    number.parse::<u32>().is_ok().then_some(number)
                });
            let kind = match mark {
                _ if announced.is_some() || !could_be_answer(head) => Kind::Name,
                ":" | ")" | "." if head.parse::<u64>().is_ok() => Kind::Number,
                ":" | ")" | "." => Kind::Name,
                _ => Kind::MaybeMove,
            };
            let position = || {
                let at = announced
                    .unwrap_or(head)
                    .parse::<usize>()
                    .ok()?
                    .checked_sub(1)?;
                (kind != Kind::MaybeMove && !ids.index.has_numbers && at < ids.entries.count())
                    .then_some(at)
            };
            let named = ids.find(head).or_else(|| ids.find(announced?));
            let among_words = || {
                let words = head
                    .split([' ', '(', ')'])
                    .filter(|word| !could_be_answer(word));
                let mut found = words.filter_map(|word| ids.find(word));
                found
                    .next()
                    .filter(|_| mark == ":" && found.next().is_none())
            };
            let placed = named.or_else(position);
            let entry = placed.or_else(among_words)?;
            let answer = rest.trim_start_matches([' ', '\t', ':', '*']);
            let dashes = ["- ", "-> ", "=> "].iter();
            let answer = dashes.fold(answer, |answer, dash| {
                answer.strip_prefix(dash).unwrap_or(answer)
            });
            // An id may be an ordinary word, or even `unsolvable`.
            let is_word = || match mark {
                "" => ids.entries.line(line, entry).is_like_an_answer(),
                _ if placed.is_none() => !ids.entries.line(answer, entry).is_like_an_answer(),
                " " => !answer.is_empty() && !ids.entries.line(answer, entry).is_like_an_answer(),
                _ => false,
            };
            (!is_word()).then_some(Self {
                entry,
                answer,
                kind,
                is_position: named.is_none() && placed.is_some(),
                wording: placed.is_none().then_some(head),
            })
        })
    }
}
