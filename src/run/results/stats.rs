//! `stats.csv`: the figures that vary from run to run.

use std::io::{self, Write};
use std::time::Duration;

use formats::CsvWriter;
use solver::Stats;

use super::Row;

pub const STATS_CSV: &str = "stats.csv";

/// What one entry's search took, in a form that a shard can store.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Effort {
    algorithm: String,
    tables: String,
    expanded: u64,
    generated: u64,
    table_time: Duration,
    time: Duration,
}

impl From<&Stats> for Effort {
    fn from(stats: &Stats) -> Self {
        Self {
            algorithm: stats.algorithm.to_owned(),
            tables: stats.tables.clone(),
            expanded: stats.expanded,
            generated: stats.generated,
            table_time: stats.table_time,
            time: stats.time,
        }
    }
}

/// `efforts[i]` belongs to `rows[i]`, and is `None` if this run did not search for it.
pub fn write_stats(
    out: &mut dyn Write,
    rows: &[Row<'_>],
    efforts: &[Option<&Effort>],
) -> io::Result<()> {
    const KNOWN: [&str; 2] = ["id", "status"];
    const MEASURED: [&str; 6] = [
        "algorithm",
        "tables",
        "expanded",
        "generated",
        "table_seconds",
        "seconds",
    ];
    let mut csv = CsvWriter::new(out);
    csv.row(KNOWN.iter().chain(&MEASURED))?;
    for (row, effort) in rows.iter().zip(efforts) {
        csv.cell(&row.entry.id);
        csv.cell(row.status().name());
        let Some(effort) = effort else {
            csv.row(MEASURED.map(|_| ""))?;
            continue;
        };
        csv.cell(&effort.algorithm);
        csv.cell(&effort.tables);
        csv.display(effort.expanded);
        csv.display(effort.generated);
        for time in [effort.table_time, effort.time] {
            let (seconds, micros) = (time.as_secs(), time.subsec_micros());
            csv.display(format_args!("{seconds}.{micros:06}"));
        }
        csv.end_row()?;
    }
    csv.finish()
}
