//! `--require-functions`: whether a program defines the functions that its task names.

use super::tokens::tokens;

/// The required functions that none of the sources defines. Source is read, and not the program's
/// symbols, because a compiler may inline a function away.
pub fn missing<'a>(required: &[String], sources: impl Iterator<Item = &'a [u8]>) -> Vec<String> {
    let mut missing = required.to_vec();
    for source in sources {
        let source = String::from_utf8_lossy(source);
        let tokens = tokens(&source);
        missing.retain(|name| !defines(&tokens, name));
    }
    missing
}

fn defines(tokens: &[&str], name: &str) -> bool {
    let mut depth = 0_usize;
    for (index, &token) in tokens.iter().enumerate() {
        match token {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            "def" | "fn" | "fun" | "func" | "function" if tokens.get(index + 1) == Some(&name) => {
                return true;
            }
            _ if token == name && starts_definition(&tokens[index + 1..], depth == 0) => {
                return true;
            }
            _ => {}
        }
    }
    false
}

/// Whether the tokens after a name are parameters and then a body, and not a call or a prototype.
fn starts_definition(tokens: &[&str], is_top_level: bool) -> bool {
    let mut open = 0;
    let close = tokens.iter().position(|&token| {
        open += i32::from(token == "(") - i32::from(token == ")");
        open <= 0
    });
    match close
        .filter(|&close| close > 0)
        .map(|close| &tokens[close + 1..])
    {
        Some(["{" | "throws", ..]) => true,
        // Old-style C declares the parameters here, and a function may return a pointer to an array.
        Some(["int" | "char" | "struct", ..] | [")", "[", _, "]", "{", ..]) => is_top_level,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_defined(code: &str) -> bool {
        missing(&["scan_board".to_owned()], [code.as_bytes()].into_iter()).is_empty()
    }

    #[test]
    fn a_definition_counts_in_any_style() {
        for code in [
            "static inline void\nscan_board (int b[4][4], int (*f)(void)) /* in */\n{ }",
            "char q = '\"'; // it's\nvoid scan_board(void) {}",
            "#define N 4 /* it's\n the \" size */\nint scan_board(b) int *b; { }",
            "int (*scan_board(void))[4] { }",
            "#if 0\nold\n#else\nvoid scan_board() {}\n#endif",
            "class A { void scan_board() throws E { } }",
            "def scan_board():\n  pass",
        ] {
            assert!(is_defined(code), "{code}");
        }
    }

    #[test]
    fn a_mention_is_no_definition() {
        for code in [
            "void scan_board(int *b); int main() { if (scan_board(b)) { } }",
            "/* void scan_board() {} */ // void scan_board() {}",
            "char *s = \"\\\" void scan_board() {}\";",
            "#if 0\nvoid scan_board() {}\n#endif",
            "void my_scan_board() {} struct scan_board { int a; };",
        ] {
            assert!(!is_defined(code), "{code}");
        }
    }
}
