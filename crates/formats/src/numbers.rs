//! Numbers as text, without the cost of `fmt`: a large set's files hold tens of millions of them.

#[inline]
pub fn push_number(text: &mut String, number: impl Into<u64>) {
    let number = number.into();
    if number >= 10 {
        push_digits(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}

/// Apart from [`push_number`], so that the recursion does not keep that from being inlined.
fn push_digits(text: &mut String, number: u64) {
    push_number(text, number);
}

/// Appends numbers split by spaces.
pub fn push_numbers(text: &mut String, numbers: &[impl Into<u64> + Copy]) {
    for (index, &number) in numbers.iter().enumerate() {
        if index > 0 {
            text.push(' ');
        }
        push_number(text, number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_the_standard_library_writes_them() {
        let mut text = String::new();
        push_numbers(&mut text, &[0, 9, 10, 100, 1_000_001, u64::MAX]);
        assert_eq!(text, format!("0 9 10 100 1000001 {}", u64::MAX));
    }
}
