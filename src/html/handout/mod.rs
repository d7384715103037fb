//! A set as students get it on paper. Only ids, points, boards and prices are read from an entry:
//! a script, like an `expect`, may be the answer.

use std::io::{self, Write};

use grading::judge::Question;
use grading::marks::written;
use tiles::{BLANK, Board, Puzzle, Tile};

use super::markup::{Text, write_source, write_template};

const RULES: &str = "A move slides a tile into the empty cell beside it, and costs the price on \
    that tile. For each puzzle, find the cheapest way from the start to the goal, or say that there \
    is none.";

/// The pages to print.
pub struct Handout<'a> {
    pub title: &'a str,
    /// Titled texts that show one run of a program.
    pub example: &'a [(String, String)],
    /// Each starts a new page.
    pub sheets: &'a [Sheet<'a>],
}

/// What one student, or the whole class, is given.
pub struct Sheet<'a> {
    pub student: Option<String>,
    /// Each entry, with the id that students see.
    pub entries: Vec<(String, &'a Question, &'a Puzzle)>,
}

impl Handout<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write_template(out, include_str!("template.html"), |out, slot| match slot {
            "title" => write!(out, "{}", Text(self.title)),
            "style" => write_source(out, include_str!("style.css")),
            "sheets" => self
                .sheets
                .iter()
                .try_for_each(|sheet| self.write_sheet(out, sheet)),
            _ => unreachable!("the template has no slot {slot}"),
        })
    }

    fn write_sheet(&self, out: &mut dyn Write, sheet: &Sheet) -> io::Result<()> {
        let student = sheet.student.as_deref();
        writeln!(
            out,
            "<article class=\"sheet\">\n<header><h1>{}</h1><p class=\"student\">{}</p></header>\n\
             <p class=\"rules\">{RULES}</p>",
            Text(self.title),
            Text(student.unwrap_or_default()),
        )?;
        for (title, text) in self.example {
            writeln!(out, "<figure><figcaption>{}</figcaption><pre>", Text(title))?;
            text.lines()
                .try_for_each(|line| writeln!(out, "{}", Text(line)))?;
            writeln!(out, "</pre></figure>")?;
        }
        for (id, question, puzzle) in &sheet.entries {
            write_heading(out, id, question, student)?;
            write_puzzle(out, puzzle)?;
        }
        writeln!(out, "</article>")
    }
}

/// A student's name is on each entry, so that a loose second page finds its owner.
fn write_heading(
    out: &mut dyn Write,
    id: &str,
    question: &Question,
    student: Option<&str>,
) -> io::Result<()> {
    let id = Text(id);
    write!(out, "<section class=\"entry\">\n<header><h2>{id}</h2><p>")?;
    if let Some(student) = student {
        write!(out, "<bdi>{}</bdi> · ", Text(student))?;
    }
    let points = written(question.points);
    let noun = if points == "1" { "point" } else { "points" };
    let extra = if question.extra_credit {
        ", extra credit"
    } else {
        ""
    };
    writeln!(out, "{points} {noun}{extra}</p></header>")
}

fn write_puzzle(out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
    let costs = puzzle.costs();
    let price = |tile| costs.amount(costs.of(tile).into()).to_string();
    let prices: Vec<String> = puzzle.start().tiles().map(price).collect();
    let digits = prices.iter().map(String::len).max().unwrap_or(0) + "$".len();
    let figures = prices.len().to_string().len();
    writeln!(
        out,
        "<div class=\"parts\" style=\"--digits:{digits};--figures:{figures}\">"
    )?;
    write_board(out, "Start", puzzle.start(), |tile| {
        format!("{tile}<small>${}</small>", price(tile))
    })?;
    write_board(out, "Goal", puzzle.goal(), |tile| tile.to_string())?;
    writeln!(
        out,
        "<dl><dt>Start, row by row</dt><dd>{}</dd>\n\
         <dt>Prices, in the order of the start's tiles</dt><dd>{}</dd>\n\
         <dt>Answer</dt><dd></dd></dl>\n</div>\n</section>",
        puzzle.start(),
        prices.join(" "),
    )
}

fn write_board(
    out: &mut dyn Write,
    caption: &str,
    board: &Board,
    face: impl Fn(Tile) -> String,
) -> io::Result<()> {
    let (class, width) = (caption.to_lowercase(), board.width());
    write!(
        out,
        "<table class=\"{class}\" style=\"--columns:{width}\"><caption>{caption}</caption>"
    )?;
    for row in board.rows() {
        write!(out, "<tr>")?;
        for &tile in row {
            match tile {
                BLANK => write!(out, "<td></td>")?,
                _ => write!(out, "<td>{}</td>", face(tile))?,
            }
        }
        write!(out, "</tr>")?;
    }
    writeln!(out, "</table>")
}
