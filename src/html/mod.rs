//! Pages that are one file each and work offline: `report.html`, and a handout to print.
//!
//! For a report, the code here picks and packs the data, and the scripts in `script/` draw it.
//! `script/types.d.ts` describes what passes between the two.

mod axis;
mod causes;
mod details;
mod handout;
mod marks;
mod markup;
mod packing;
mod page;
mod results;
mod spread;
mod timings;
mod views;

pub use handout::{Handout, Sheet};
pub use marks::write_marks;
pub use results::write_results;
