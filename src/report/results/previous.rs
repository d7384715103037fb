//! The `results.csv` that an earlier run left in a folder.

use std::path::Path;

use super::RESULTS_CSV;
use crate::input::{self, Diagnostic, Table};

pub struct PreviousResults(Table);

impl PreviousResults {
    /// `None` if the folder has no such file.
    pub fn read(folder: &Path) -> Result<Option<Self>, Diagnostic> {
        let path = folder.join(RESULTS_CSV);
        if !path.is_file() {
            return Ok(None);
        }
        input::read_table(&path, None).map(|table| Some(Self(table)))
    }

    /// These columns of each row, or `None` if the file is not a table that has them.
    pub fn columns<const N: usize>(
        &self,
        names: [&str; N],
    ) -> Option<impl Iterator<Item = [&str; N]> + use<'_, N>> {
        let names = names.map(input::header_name);
        let mut rows = self.0.rows();
        let columns: [usize; N] = rows.find_map(|header| {
            let find = |name: &String| {
                header
                    .cells()
                    .position(|cell| input::header_name(cell) == *name)
            };
            let found: Option<Vec<usize>> = names.iter().map(find).collect();
            found?.try_into().ok()
        })?;
        Some(rows.map(move |row| columns.map(|column| row.raw(column))))
    }
}
