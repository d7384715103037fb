//! Why a workbook cannot be read.

use std::fmt::Display;

use tiles::Diagnostic;

pub const SAVE_AGAIN: &str = "save it as .xlsx, .ods or CSV, without a password";

pub fn damaged(error: impl Display) -> Diagnostic {
    Diagnostic::error(format!("this is not a workbook that can be read ({error})"))
        .with_fix(SAVE_AGAIN)
}

pub fn too_large(limit: u64) -> Diagnostic {
    let cause = format!(
        "the workbook unpacks to more than the limit of {} MiB",
        limit >> 20
    );
    Diagnostic::error(cause).with_fix("save the sheet as CSV")
}
