//! Every documented notation in every layout, held to rules and a search that share no code with the readers.

use std::collections::BTreeMap;
use std::fmt::Write;

use pathfinding::prelude::dijkstra;

use crate::judge::Verdict;
use crate::pipeline::Mode;
use crate::pipeline::tests::Course;

type Cells = [u8; 6];

const GOAL: Cells = [1, 2, 3, 4, 5, 0];
const IDS: [[&str; 4]; 4] = [
    ["1", "2", "3", "4"],
    ["p1", "p2", "p3", "p4"],
    ["07", "08", "09", "10"],
    ["easy", "detour", "long-one", "last_2"],
];
const NOTATIONS: usize = 14;
const DAMAGES: usize = 5;

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

/// The board of three columns and two rows after a tile slides, and the way that the blank went.
fn slide(mut cells: Cells, tile: u8) -> Option<(Cells, usize)> {
    let place = |tile| cells.iter().position(|&cell| cell == tile);
    let (to, from) = (place(tile)?, place(0)?);
    let way = [
        to + 3 == from,
        to == from + 3,
        to + 1 == from && to % 3 != 2,
        to == from + 1 && to % 3 != 0,
    ]
    .iter()
    .position(|&it| it)?;
    cells.swap(from, to);
    Some((cells, way))
}

fn joined(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items
        .into_iter()
        .map(|it| it.to_string())
        .collect::<Vec<_>>()
        .join(between)
}

struct Entry {
    start: Cells,
    prices: [usize; 5],
    /// A cheapest path, unless the board is unsolvable.
    path: Option<Vec<u8>>,
}

impl Entry {
    fn new(random: &mut Random, is_solvable: bool) -> Self {
        let mut start = if is_solvable {
            GOAL
        } else {
            [2, 1, 3, 4, 5, 0]
        };
        let (prices, steps) = (
            [(); 5].map(|()| 1 + random.below(30)),
            4 + random.below(200),
        );
        for _ in 0..steps {
            start = slide(start, 1 + random.below(5) as u8).map_or(start, |it| it.0);
        }
        let next = |&cells: &Cells| {
            (1..6).filter_map(move |tile| {
                Some((slide(cells, tile)?.0, prices[usize::from(tile) - 1]))
            })
        };
        let moved = |pair: &[Cells]| {
            (1..6)
                .find(|&tile| slide(pair[0], tile).is_some_and(|it| it.0 == pair[1]))
                .unwrap()
        };
        let path = dijkstra(&start, next, |cells| *cells == GOAL)
            .map(|(boards, _)| boards.windows(2).map(moved).collect::<Vec<_>>());
        if path.as_ref().is_some_and(|it| it.len() < 2) {
            Self::new(random, is_solvable)
        } else {
            Self {
                start,
                prices,
                path,
            }
        }
    }

    /// With a `damage` above 0 the answer is wrong.
    fn answer(&self, notation: usize, damage: usize) -> String {
        let Some(mut tiles) = self.path.clone() else {
            let claims = [
                "Unsolvable.",
                "no solution",
                "not solvable",
                "impossible",
                "-1",
            ];
            return if damage == 0 {
                claims[notation % claims.len()]
            } else {
                "$12"
            }
            .to_owned();
        };
        match damage {
            1 => _ = tiles.pop(),
            2 => _ = tiles.splice(..0, [tiles[0]; 2]),
            3 => return "Unsolvable.".to_owned(),
            _ => {}
        }
        let cost = tiles
            .iter()
            .map(|&tile| self.prices[usize::from(tile) - 1])
            .sum::<usize>();
        if damage == 4 {
            return format!("{} = ${}", joined(&tiles, ""), cost + 1);
        }
        let (mut boards, mut ways) = (vec![self.start], Vec::new());
        for &tile in &tiles {
            let (board, way) = slide(boards[boards.len() - 1], tile).unwrap();
            boards.push(board);
            ways.push(way);
        }
        let named = |names: [&'static str; 4]| ways.iter().map(move |&way| names[way]);
        let of_tiles = |names, between: &str| {
            joined(
                tiles
                    .iter()
                    .zip(named(names))
                    .map(|(tile, way)| format!("{tile}{between}{way}")),
                ", ",
            )
        };
        let drawn = |board: &Cells| {
            format!("{}/{}", joined(&board[..3], " "), joined(&board[3..], " ")).replace('0', "_")
        };
        match notation {
            0 => format!("{} = ${cost}", joined(&tiles, "")),
            1 => format!("{} {cost}", joined(&tiles, "")),
            2 => format!("path: {}, cost: {cost}", joined(&tiles, " ")),
            3 => joined(&tiles, ""),
            4 => format!("[{}]", joined(&tiles, ", ")),
            5 => joined(named(["up", "down", "left", "right"]), " "),
            6 => joined(named(["U", "D", "L", "R"]), ""),
            7 => of_tiles(["D", "U", "R", "L"], ""),
            8 => of_tiles(["down", "up", "right", "left"], " "),
            9 => joined(boards.iter().map(drawn), " -> "),
            10 => format!("${cost}"),
            11 => format!("cost: {cost}"),
            12 => format!(
                "**Final answer:** {}",
                joined(named(["Up", "Down", "Left", "Right"]), ", ")
            ),
            _ => format!("{} = ${cost} (took 3 ms)", joined(&tiles, " ")),
        }
    }
}

/// Writes the class's answers into the folder `name`.
fn lay_out(
    course: &Course,
    name: &str,
    layout: usize,
    ids: [&str; 4],
    class: &BTreeMap<String, Vec<String>>,
) {
    let mut table = match layout {
        7 => "Week 3\r\n\r\nStudent;ID;Answer\r\n".to_owned(),
        8 => format!("Timestamp,Name,{}\n", ids.join(",")),
        _ => String::new(),
    };
    for (student, answers) in class {
        let lines = |line: &dyn Fn(&str, &str) -> String| {
            ids.iter()
                .zip(answers)
                .map(|(id, answer)| line(id, answer))
                .collect::<String>()
        };
        let (ending, text) = match layout {
            0 => ("txt", lines(&|_, answer| format!("{answer}\n"))),
            1 => ("txt", lines(&|id, answer| format!("{id}: {answer}\n"))),
            2 => (
                "txt",
                format!(
                    "\u{feff}My answers\r\n\r\n{}",
                    lines(&|id, answer| format!("Puzzle {id}\r\n{answer}\r\n\r\n"))
                ),
            ),
            3 => ("md", lines(&|id, answer| format!("- **{id}:** {answer}\n"))),
            4 => (
                "csv",
                format!(
                    "id,answer\n{}",
                    lines(&|id, answer| format!("{id},\"{answer}\"\n"))
                ),
            ),
            5 => (
                "tsv",
                format!(
                    "ID\tAnswer\n\n{}",
                    lines(&|id, answer| format!("{id}\t{answer}\n"))
                ),
            ),
            6 => (
                "jsonl",
                lines(&|id, answer| format!("{{\"id\": \"{id}\", \"answer\": \"{answer}\"}}\n")),
            ),
            7 => {
                table += &lines(&|id, answer| format!("{student};{id};{answer}\r\n"));
                continue;
            }
            _ => {
                writeln!(
                    table,
                    "2026/03/02 10:00:00,{student}{}",
                    lines(&|_, answer| format!(",\"{answer}\""))
                )
                .unwrap();
                continue;
            }
        };
        course.write(&format!("{name}/{student}.{ending}"), text);
    }
    if !table.is_empty() {
        course.write(&format!("{name}/class.csv"), table);
    }
}

#[test]
fn no_right_answer_gets_a_final_zero_no_wrong_one_a_point_and_no_student_comes_or_goes() {
    let (mut random, mut faults, mut right, mut doubted) = (Random(26), Vec::new(), 0, Vec::new());
    let rounds = std::env::var("ROUNDS").map_or(4, |it| it.parse().unwrap());
    for ids in IDS.into_iter().cycle().take(rounds) {
        let entries =
            [true, true, false, true].map(|is_solvable| Entry::new(&mut random, is_solvable));
        let rows = ids.iter().zip(&entries).map(|(id, it)| {
            format!(
                "{id},{}/{},{}\n",
                joined(&it.start[..3], " "),
                joined(&it.start[3..], " "),
                joined(it.prices, " ")
            )
        });
        let course = Course::new(&format!(
            "id,start,tile_costs\n{}",
            rows.collect::<String>()
        ));
        let (mut class, mut damages) = (BTreeMap::new(), BTreeMap::new());
        for (notation, is_damaged) in (0..NOTATIONS).flat_map(|it| [(it, false), (it, true)]) {
            let name = format!(
                "student-{}{}",
                char::from(b'a' + notation as u8),
                if is_damaged { "x" } else { "y" }
            );
            let own = [(); 4].map(|()| random.below(DAMAGES) * usize::from(is_damaged));
            class.insert(
                name.clone(),
                entries
                    .iter()
                    .zip(own)
                    .map(|(entry, damage)| entry.answer(notation, damage))
                    .collect::<Vec<_>>(),
            );
            damages.insert(name, own);
        }
        for layout in 0..9 {
            let folder = format!("layout-{layout}");
            lay_out(&course, &folder, layout, ids, &class);
            let read = course.check(
                &[&folder],
                |it| it.mode = Mode::Fresh,
                |marks| {
                    assert!(
                        marks
                            .students
                            .iter()
                            .map(|it| &it.identity.name)
                            .eq(class.keys()),
                        "layout {layout}"
                    );
                    for student in &marks.students {
                        let name = &student.identity.name;
                        for ((judgement, answer), damage) in student
                            .judgements
                            .iter()
                            .zip(&class[name])
                            .zip(damages[name])
                        {
                            let case = format!(
                                "layout {layout}, {ids:?}: {answer:?} is {}: {}",
                                judgement.verdict, judgement.detail
                            );
                            right += usize::from(damage == 0);
                            match judgement.verdict {
                                Verdict::Review => doubted.extend((damage == 0).then_some(case)),
                                verdict => faults.extend(
                                    ((verdict == Verdict::Correct) != (damage == 0))
                                        .then_some(case),
                                ),
                            }
                        }
                    }
                },
            );
            faults.extend(
                read.err()
                    .map(|error| format!("layout {layout}, {ids:?}: {error:#}")),
            );
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    println!("{} of {right} right answers went to review", doubted.len());
    assert!(doubted.len() * 50 <= right, "{doubted:#?}");
}
