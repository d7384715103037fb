//! Fills in the template.

use std::io::{self, Write};

use serde::Serialize;

use super::packing::{Packed, cut_name, pack};

const TEMPLATE: &str = include_str!("template.html");

const STYLE: &str = concat!(
    include_str!("style/base.css"),
    include_str!("style/summary.css"),
    include_str!("style/listing.css"),
    include_str!("style/panel.css"),
    include_str!("style/media.css"),
);

/// The scripts share one scope. `main.js` is the only one that acts, so it comes last.
const SCRIPT: &str = concat!(
    include_str!("script/dom.js"),
    include_str!("script/badges.js"),
    include_str!("script/summary.js"),
    include_str!("script/controls.js"),
    include_str!("script/board.js"),
    include_str!("script/lane.js"),
    include_str!("script/playback.js"),
    include_str!("script/panel.js"),
    include_str!("script/table.js"),
    include_str!("script/results.js"),
    include_str!("script/grid.js"),
    include_str!("script/evidence.js"),
    include_str!("script/marks.js"),
    include_str!("script/main.js"),
);

pub struct Page<'a, Summary> {
    pub title: &'a str,
    pub subtitle: String,
    pub summary: Summary,
    /// The data's other fields, each a list.
    pub lists: &'a [(&'static str, Vec<Packed>)],
}

impl<Summary: Serialize> Page<'_, Summary> {
    /// Only the template is searched for `{{slots}}`, never what is put in them.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut rest = TEMPLATE;
        while let Some((before, marked)) = rest.split_once("{{") {
            let (slot, after) = marked.split_once("}}").expect("each slot is closed");
            out.write_all(before.as_bytes())?;
            match slot {
                "title" => write_text(out, &cut_name(self.title))?,
                "subtitle" => write_text(out, &self.subtitle)?,
                "style" => out.write_all(STYLE.as_bytes())?,
                "script" => out.write_all(SCRIPT.as_bytes())?,
                "data" => self.write_data(out)?,
                _ => unreachable!("the template has no slot {slot}"),
            }
            rest = after;
        }
        out.write_all(rest.as_bytes())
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

fn write_text(out: &mut dyn Write, text: &str) -> io::Result<()> {
    for character in text.chars() {
        match character {
            '<' => out.write_all(b"&lt;")?,
            '>' => out.write_all(b"&gt;")?,
            '&' => out.write_all(b"&amp;")?,
            // As the scripts do, spell out what draws nothing or reorders its neighbours.
            '\0'..='\x08'
            | '\x0b'..='\x1f'
            | '\x7f'..='\u{9f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' => {
                write!(out, "{}", character.escape_unicode())?;
            }
            _ => write!(out, "{character}")?,
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::html::packing::ROOM_FOR_THE_REST;

    #[test]
    fn the_style_and_the_script_cannot_end_their_elements() {
        for text in [STYLE, SCRIPT] {
            assert!(!text.contains("</") && !text.contains("<!--"));
        }
    }

    #[test]
    fn the_fixed_parts_take_under_half_of_the_room_kept_for_them_and_the_summary() {
        assert!(TEMPLATE.len() + STYLE.len() + SCRIPT.len() < ROOM_FOR_THE_REST / 2);
    }

    #[test]
    fn a_title_is_neither_markup_nor_a_slot() {
        let page = Page {
            title: "</title>&{{script}}\u{202e}",
            subtitle: String::new(),
            summary: (),
            lists: &[],
        };
        let mut html = Vec::new();
        page.write(&mut html).unwrap();
        let html = String::from_utf8(html).unwrap();
        assert!(html.contains(r"<h1>&lt;/title&gt;&amp;{{script}}\u{202e}</h1>"));
    }
}
