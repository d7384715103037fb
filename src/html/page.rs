//! Fills in the report's template.

use std::io::{self, Write};

use serde::Serialize;

use super::markup::{Text, write_source, write_style, write_template};
use super::packing::{Packed, cut_name, pack};

const TEMPLATE: &str = include_str!("template.html");

/// A page holds only the parts that it uses.
pub struct Part {
    style: &'static str,
    script: &'static str,
}

macro_rules! part {
    ([$($style:literal),*], [$($script:literal),*]) => {
        Part {
            style: concat!($(include_str!(concat!("style/", $style, ".css"))),*),
            script: concat!($(include_str!(concat!("script/", $script, ".js"))),*),
        }
    };
}

const FIRST: Part = part!(
    ["base", "summary", "listing", "panel", "media"],
    [
        "dom", "badges", "summary", "controls", "board", "lane", "playback", "panel"
    ]
);
const TABLE: Part = part!(["table"], ["table"]);
const RESULTS: Part = part!(["results"], ["results"]);
const MARKS: Part = part!(
    ["marking"],
    [
        "cells",
        "output",
        "evidence",
        "csv",
        "overrides",
        "forms",
        "review",
        "marks"
    ]
);
const GRID: Part = part!(["grid"], ["filters", "grid"]);
const TIMINGS: Part = part!(["timings"], ["timings"]);
/// The scripts share one scope, and this is the only one that acts.
const LAST: Part = part!([], ["main"]);

pub const OF_RESULTS: &[Part] = &[FIRST, TABLE, RESULTS, LAST];
pub const OF_A_CLASS: &[Part] = &[FIRST, MARKS, GRID, LAST];
pub const OF_ONE_PROGRAM: &[Part] = &[FIRST, MARKS, TABLE, TIMINGS, LAST];

pub struct Page<'a, Summary> {
    pub parts: &'static [Part],
    pub title: &'a str,
    pub subtitle: String,
    pub summary: Summary,
    /// The data's other fields, each a list.
    pub lists: &'a [(&'static str, Vec<Packed>)],
}

impl<Summary: Serialize> Page<'_, Summary> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write_template(out, TEMPLATE, |out, slot| match slot {
            "title" => write!(out, "{}", Text(&cut_name(self.title))),
            "subtitle" => write!(out, "{}", Text(&self.subtitle)),
            "style" => (self.parts.iter()).try_for_each(|part| write_style(out, part.style)),
            "script" => (self.parts.iter()).try_for_each(|part| write_source(out, part.script)),
            "data" => self.write_data(out),
            _ => unreachable!("the template has no slot {slot}"),
        })
    }

    fn write_data(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"{\"summary\":")?;
        out.write_all(pack(&self.summary).bytes())?;
        for (name, items) in self.lists {
            write!(out, ",\n\"{name}\":[")?;
            for (index, item) in items.iter().enumerate() {
                out.write_all(if index == 0 { b"" } else { b"," })?;
                out.write_all(item.bytes())?;
            }
            out.write_all(b"]")?;
        }
        out.write_all(b"}")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::html::packing::ROOM_FOR_THE_REST;

    const PAGES: [&[Part]; 3] = [OF_RESULTS, OF_A_CLASS, OF_ONE_PROGRAM];

    fn empty_page(parts: &'static [Part], title: &str) -> String {
        let page = Page {
            parts,
            title,
            subtitle: String::new(),
            summary: (),
            lists: &[],
        };
        let mut html = Vec::new();
        page.write(&mut html).unwrap();
        String::from_utf8(html).unwrap()
    }

    #[test]
    fn the_style_and_the_script_cannot_end_their_elements() {
        for part in PAGES.into_iter().flatten() {
            for text in [part.style, part.script] {
                assert!(!text.contains("</") && !text.contains("<!--"));
            }
        }
    }

    #[test]
    fn the_fixed_parts_take_under_76_kb_of_the_room_kept_for_them_and_the_summary() {
        for parts in PAGES {
            let bytes = empty_page(parts, "").len();
            assert!(bytes < 76_000.min(ROOM_FOR_THE_REST / 2), "{bytes}");
        }
    }

    /// The type check sees all the scripts at once, so it cannot tell.
    #[test]
    fn a_page_names_no_script_that_it_lacks_but_to_choose_its_listing() {
        let declared = |parts: &[Part]| -> BTreeSet<&str> {
            let lines = parts.iter().flat_map(|part| part.script.lines());
            let names = lines.filter_map(|line| match line.split_once(' ')? {
                ("const" | "function" | "class", rest) => rest.split([' ', '(']).next(),
                _ => None,
            });
            names.collect()
        };
        let all: BTreeSet<&str> = PAGES.into_iter().flat_map(declared).collect();
        let lacking = PAGES.map(|parts| {
            let page = empty_page(parts, "");
            let words = page.split(|c: char| !c.is_alphanumeric() && c != '_');
            let lacking = &all - &declared(parts);
            let named = words.filter_map(|word| lacking.get(word).copied());
            Vec::from_iter(named.collect::<BTreeSet<_>>()).join(" ")
        });
        let expected = [
            "showMarks",
            "runsCard runsTable showResults",
            "VerdictGrid showResults",
        ];
        assert_eq!(lacking, expected);
    }

    #[test]
    fn a_title_is_neither_markup_nor_a_slot() {
        let html = empty_page(OF_RESULTS, "</title>&{{script}}\u{202e}");
        assert!(html.contains(r"<h1>&lt;/title&gt;&amp;{{script}}\u{202e}</h1>"));
    }
}
