//! What a student typed into a site's editor, as the text that they saw.

use std::sync::LazyLock;

use regex::Regex;

static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let unseen = r"<!--.*?-->|<head[\s>].*?</head>|<script.*?</script>|<style.*?</style>|<![^>]*>";
    // Canvas heads the page with the assignment's name and the student's.
    let title = r"<body[^>]*>\s*<h1>.*?</h1>";
    let tag = r#"</?([a-z][a-z0-9]*)(?:\s(?:"[^"]*"|[^>])*)?/?>"#;
    Regex::new(&format!("(?is){unseen}|{title}|{tag}")).expect("a valid pattern")
});
const BLOCKS: &str = "p div li tr pre blockquote ul ol table h1 h2 h3 h4 h5 h6 hr";

pub fn text_of(page: &str) -> String {
    let (mut text, mut from) = (String::new(), 0);
    let add = |text: &mut String, between: &str| {
        // Line ends beside a tag only lay out the page's source.
        let mut words = between;
        if words[..words.len() - words.trim_ascii_start().len()].contains('\n') {
            words = words.trim_ascii_start();
        }
        if words[words.trim_ascii_end().len()..].contains('\n') {
            words = words.trim_ascii_end();
        }
        text.push_str(&html_escape::decode_html_entities(words).replace('\u{a0}', " "));
    };
    // Highlighted code has its line ends between tags.
    let mut is_preformatted = false;
    for markup in MARKUP.captures_iter(page) {
        let whole = markup.get_match();
        let between = &page[from..whole.start()];
        if is_preformatted {
            text.push_str(&html_escape::decode_html_entities(between));
        } else {
            add(&mut text, between);
        }
        from = whole.end();
        let tag = markup.get(1).map(|tag| tag.as_str().to_ascii_lowercase());
        let is_in_line = !text.is_empty() && !text.ends_with('\n');
        match tag.as_deref().unwrap_or_default() {
            "br" => text.push('\n'),
            "td" | "th" if is_in_line && !whole.as_str().starts_with("</") => text.push('\t'),
            tag if is_in_line && BLOCKS.split(' ').any(|block| block == tag) => text.push('\n'),
            _ => {}
        }
        if tag.as_deref() == Some("pre") {
            is_preformatted = !whole.as_str().starts_with("</");
        }
    }
    add(&mut text, &page[from..]);
    text.lines()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_gives_the_lines_that_were_typed_and_nothing_of_the_sites() {
        for (page, text) in [
            (
                "<!DOCTYPE html>\n<html><head><title>Quiz 3</title></head>\n<body>\n<h1>Quiz 3: A</h1>\n\
                 <div style=\"a>b\">\n  <p>a: <b>6</b> 10&nbsp;=&#32;$5</p>\n<p>&nbsp;</p><p>U &rarr; L<br />\n-1</p>\n</div></body>",
                "a: 6 10 = $5\n\nU → L\n-1\n",
            ),
            (
                "<table><tr><td>a</td><td>7</td></tr><tr><td>b</td></tr></table>",
                "a\t7\nb\n",
            ),
            ("<pre><i>1</i>\n  <i>2</i> &lt; 3</pre>", "1\n  2 < 3\n"),
            ("1 < 2\n3 -> 4", "1 < 2\n3 -> 4\n"),
        ] {
            assert_eq!(text_of(page), text);
        }
    }
}
