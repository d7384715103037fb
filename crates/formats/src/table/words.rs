//! What the words in a table's cells mean to a spreadsheet's user.

use tiles::characters::{header_name, is_steering};

/// What a spreadsheet calls a row of figures. `Max`, `Min` and `Sum` are people's names too.
const FIGURES: &str = "total totals grandtotal average averages classaverage avg median stddev stdev \
    standarddeviation count maximum minimum points maxpoints pointspossible";

/// Whether a row with this label sums up the others, and so is no student's.
pub fn names_figures(label: &str) -> bool {
    let label = header_name(label);
    FIGURES.split(' ').any(|figure| figure == label)
}

/// The flag that declares a column, ready to paste.
pub fn column_flag(key: &str, title: &str) -> String {
    // Only its letters and digits name a column, so a space can stand for a line end or an escape.
    let title = title.replace(is_steering, " ");
    format!("--column '{key}={}'", title.replace('\'', r"'\''"))
}

/// A value to paste after a flag, in quotes only if the shell needs them.
pub fn shell_word(value: &str) -> String {
    if value
        .chars()
        .all(|c| c.is_alphanumeric() || "=,:._-/".contains(c))
    {
        return value.to_owned();
    }
    format!(
        "'{}'",
        value.replace(is_steering, " ").replace('\'', r"'\''")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_to_paste_is_one_harmless_line_that_names_the_same_column() {
        let title = "Who's\nthe \x1bstudent?";
        assert_eq!(
            column_flag("student", title),
            r"--column 'student=Who'\''s the  student?'"
        );
        assert_eq!(header_name("Who's the  student?"), header_name(title));
    }
}
