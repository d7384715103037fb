//! The cells that a word holds, and boards that are given as places.

use tiles::diagnostic::quoted;
use tiles::notation::splits_cells;
use tiles::{Board, Diagnostic, Shape, Tile};

/// The cells, or the rows of one character a cell, in a word such as `[1,2,3]`, `1-2-3` or `123/456`.
pub fn parts<'w>(word: &'w str, blank: &str) -> impl Iterator<Item = &'w str> + use<'w> {
    let has_dashes = !blank.contains('-');
    let parts = word.split(|c| splits_cells(c) || c == '"' || c == '\'');
    let parts = parts.flat_map(move |part| {
        part.split(move |c| c == '-' && has_dashes && !part.starts_with('-'))
    });
    parts.filter(|part| !part.is_empty())
}

/// The board with the blank in the first of these cells, tile 1 in the next, and so on.
pub fn from_places(places: &[String], shape: Shape) -> Result<Board, Diagnostic> {
    let first = usize::from(!places.iter().any(|place| place.parse() == Ok(0_usize)));
    let mut cells: Vec<Option<Tile>> = vec![None; shape.cells()];
    for (tile, place) in (0..).zip(places) {
        let cell = (place.parse::<usize>().ok()).and_then(|place| cells.get_mut(place - first));
        let fault = match cell.map(|cell| cell.replace(tile)) {
            Some(None) => continue,
            Some(Some(_)) => "is given twice",
            None => "is not a cell of the board",
        };
        return Err(
            Diagnostic::error(format!("the place {} {fault}", quoted(place))).blaming(place),
        );
    }
    Board::new(shape, cells.into_iter().flatten().collect()).map_err(Diagnostic::error)
}
