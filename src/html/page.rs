//! Fills in the report's template.

use std::io::{self, Write};

use serde::Serialize;

use super::markup::{Text, write_source, write_template};
use super::packing::{Packed, cut_name, pack};

const TEMPLATE: &str = include_str!("template.html");

const SHARED_STYLE: &str = concat!(
    include_str!("style/base.css"),
    include_str!("style/summary.css"),
    include_str!("style/listing.css"),
    include_str!("style/panel.css"),
    include_str!("style/media.css"),
);

const SHARED_SCRIPT: &str = concat!(
    include_str!("script/dom.js"),
    include_str!("script/badges.js"),
    include_str!("script/summary.js"),
    include_str!("script/controls.js"),
    include_str!("script/board.js"),
    include_str!("script/lane.js"),
    include_str!("script/playback.js"),
    include_str!("script/panel.js"),
    include_str!("script/table.js"),
);

/// The scripts share one scope. This is the only one that acts, so it comes last.
const MAIN_SCRIPT: &str = include_str!("script/main.js");

/// What only one kind of page needs.
pub struct Kind {
    style: &'static str,
    script: &'static str,
}

impl Kind {
    pub const RESULTS: Self = Self {
        style: "",
        script: include_str!("script/results.js"),
    };

    pub const MARKS: Self = Self {
        style: concat!(
            include_str!("style/grid.css"),
            include_str!("style/marking.css"),
        ),
        script: concat!(
            include_str!("script/cells.js"),
            include_str!("script/filters.js"),
            include_str!("script/grid.js"),
            include_str!("script/timings.js"),
            include_str!("script/output.js"),
            include_str!("script/evidence.js"),
            include_str!("script/csv.js"),
            include_str!("script/overrides.js"),
            include_str!("script/review.js"),
            include_str!("script/marks.js"),
        ),
    };
}

pub struct Page<'a, Summary> {
    pub kind: Kind,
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
            "style" => write_source(out, &[SHARED_STYLE, self.kind.style].concat()),
            "script" => write_source(
                out,
                &[SHARED_SCRIPT, self.kind.script, MAIN_SCRIPT].concat(),
            ),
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
                out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
                out.write_all(item.bytes())?;
            }
            out.write_all(b"]")?;
        }
        out.write_all(b"}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::html::packing::ROOM_FOR_THE_REST;

    fn empty_page(kind: Kind, title: &str) -> String {
        let page = Page {
            kind,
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
        let own = [Kind::RESULTS, Kind::MARKS].map(|kind| [kind.style, kind.script]);
        for text in [SHARED_STYLE, SHARED_SCRIPT, MAIN_SCRIPT]
            .iter()
            .chain(own.as_flattened())
        {
            assert!(!text.contains("</") && !text.contains("<!--"));
        }
    }

    #[test]
    fn the_fixed_parts_take_under_half_of_the_room_kept_for_them_and_the_summary() {
        for kind in [Kind::RESULTS, Kind::MARKS] {
            assert!(empty_page(kind, "").len() < ROOM_FOR_THE_REST / 2);
        }
    }

    #[test]
    fn a_title_is_neither_markup_nor_a_slot() {
        let html = empty_page(Kind::RESULTS, "</title>&{{script}}\u{202e}");
        assert!(html.contains(r"<h1>&lt;/title&gt;&amp;{{script}}\u{202e}</h1>"));
    }
}
