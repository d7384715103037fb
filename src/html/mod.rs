//! `report.html`: one file that works offline.
//!
//! The code here picks and packs the data, and the scripts in `script/` draw it. `script/types.d.ts`
//! describes what passes between the two.

mod details;
mod marks;
mod packing;
mod page;
mod results;
mod spread;
mod views;

pub use marks::write_marks;
pub use results::write_results;
