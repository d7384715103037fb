//! Gives the lines of plain text to entries: by their labels, or else by their order.

mod anchors;
mod label;
mod labelled;
mod order;

pub use labelled::place;
pub use order::in_order;
