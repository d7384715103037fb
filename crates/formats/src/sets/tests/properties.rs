use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::Source;
use crate::sets::split_table;

/// Scraps of every format, which reach further into the readers than random bytes do.
const SCRAPS: &str = "\n~\n\n~,~;~\t~|~\"~ ~#~/~=~[~]~_~0~1~2~3~4~12~-1~.~$~x~é~\u{a0}~“~\r~\u{2028}~id,start~,costs~,cost1~\
    sep=~123_~7418362 5~1 2\n3 0\n~3x2~java ~--goal ~[[puzzle]]\n~start = ~'123_'~[defaults]\n~E+08~:~{\"start\":~}";

fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A width, the cells and a price for each tile in order of appearance.
fn puzzles() -> impl Strategy<Value = (usize, Vec<usize>, Vec<u32>)> {
    (2..7_usize, 2..7_usize).prop_flat_map(|(width, height)| {
        let cells = Just((0..width * height).collect::<Vec<_>>()).prop_shuffle();
        let price = prop_oneof![0..10_u32, 0..=1_000_000_u32];
        (
            Just(width),
            cells,
            prop::collection::vec(price, width * height - 1),
        )
    })
}

fn join<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(separator)
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_printed_puzzle_reads_back_in_every_format((width, cells, prices) in puzzles(), blank in 0..7_usize) {
        let blank = ["_", "0", "-1", "x", "*", ".", &cells.len().to_string()][blank].to_owned();
        let cell = |&tile: &usize| if tile == 0 { blank.clone() } else { tile.to_string() };
        let rows = |within: &str, between: &str| join(cells.chunks(width).map(|row| join(row.iter().map(cell), within)), between);
        let costs = join(&prices, " ");
        let mut priced = vec![
            format!("start,costs\n{},{costs}", rows(" ", "/")),
            format!("costs;width;start\n{};{width};{}", join(&prices, ","), rows(",", ",")),
            format!("[[puzzle]]\ncosts = {prices:?}\nstart = {:?}", cells.chunks(width).collect::<Vec<_>>()),
            format!("{} {costs}", rows(" ", "/")),
            format!("7) {} {costs}", rows(",", " / ")),
        ];
        if cells.len() <= 16 {
            let compact: String = cells.iter().map(|tile| format!("{tile:x}").replace('0', " ")).collect();
            priced.push(format!("puzzlebatch solve '{compact}' --width {width} {costs}"));
        }
        let grids = [rows(" ", "\n"), format!("1\n{}", rows("\t", "\r\n")), format!("{width}x{}\n{}", cells.len() / width, rows(",", "\n"))];
        for (index, text) in priced.iter().chain(&grids).enumerate() {
            let set = read("set.txt", text);
            prop_assert_eq!(set.entries.len(), 1, "{}", text);
            let puzzle = set.entries[0].puzzle.as_ref().map_err(|bad| TestCaseError::fail(format!("{text}: {bad:?}")))?;
            prop_assert_eq!(puzzle.start().width(), width);
            prop_assert_eq!(join(puzzle.start().cells(), " "), join(&cells, " "));
            let tiles = cells.iter().filter(|&&tile| tile > 0);
            for (tile, &price) in tiles.zip(&prices) {
                prop_assert_eq!(puzzle.costs().by_tile()[tile - 1], if index < priced.len() { price } else { 1 });
            }
        }
    }

    #[test]
    fn cells_that_the_csv_crate_writes_read_back(
        rows in prop::collection::vec(["[a-c,;|\t\"\n é]{0,6}", "[a-c,;|\t\"\n #é]{0,6}", "[\",]{0,3}z"], 1..6),
        separator in prop::sample::select(&b",;\t|"[..]),
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["student", "id", "answer"]).unwrap();
        for row in &rows {
            writer.write_record(row).unwrap();
        }
        let table = split_table(Source::decode("t", writer.into_inner().unwrap()).unwrap()).unwrap();
        let found: Vec<_> = table.rows().skip(1).map(|row| [0, 1, 2].map(|column| row.raw(column).to_owned())).collect();
        prop_assert_eq!(found, rows);
    }
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn no_bytes_make_a_reader_panic(
        bytes in prop_oneof![
            1 => prop::collection::vec(any::<u8>(), 0..60),
            5 => prop::collection::vec(prop::sample::select(SCRAPS.split('~').collect::<Vec<_>>()), 0..20)
                .prop_map(|scraps| scraps.concat().into_bytes()),
        ]
    ) {
        promises::set(&bytes);
        promises::table(&bytes);
        promises::notation(&bytes);
    }
}
