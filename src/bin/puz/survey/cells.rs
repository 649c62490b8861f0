//! Single cells of a survey file: how puz writes them, and how it reads them back after a spreadsheet,
//! pandas or R has saved them in a form of its own.

use puz::text::escape_csv_cell;

use super::columns::UNKNOWN;

/// Why a cell cannot be read as a whole number.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum NumberCellError {
    /// The cell is not a whole number in any known form, or is too large.
    Invalid,
    /// The cell has two readings, as `7.000` has, or may have been rounded, as `1.23457E+08` may.
    Ambiguous,
}

/// What a column is known to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ColumnKind {
    /// Only whole numbers and `unknown`.
    Numeric,
    /// Text, which may include numbers.
    Text,
}

/// Reads an unsigned whole number in any of the forms `7`, `7.0`, `7,00`, `1,234`, `1 234` and `1e+05`.
///
/// `delimiter` is the file's. A file with semicolons between its cells may use a decimal comma, so `7,000`
/// is ambiguous there.
pub(super) fn parse_whole_number(cell: &str, delimiter: u8) -> Result<u64, NumberCellError> {
    if let Ok(number) = cell.parse() {
        return Ok(number);
    }
    match cell.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => {
            let exponent = exponent.parse().map_err(|_| NumberCellError::Invalid)?;
            // R writes `e`, and only where that is exact. A spreadsheet writes `E`, and rounds to fit.
            let may_be_rounded = cell.contains('E');
            parse_scientific(mantissa, exponent, may_be_rounded)
        }
        None => parse_grouped(cell, delimiter),
    }
}

/// Reads a number that has thousands separators, a fraction of only zeros, or both, such as `100,000.00`.
fn parse_grouped(cell: &str, delimiter: u8) -> Result<u64, NumberCellError> {
    let is_separator = |c: char| matches!(c, ',' | '.' | '\'' | '’') || c.is_whitespace();
    let mut groups: Vec<&str> = cell.split(is_separator).collect();

    let may_be_decimal = cell.contains('.') || (cell.contains(',') && delimiter == b';');
    match groups[..] {
        [_, "000"] if may_be_decimal => return Err(NumberCellError::Ambiguous),
        // A last group that is not three digits long can only be a fraction.
        [_, .., last] if last.len() != 3 && last.bytes().all(|digit| digit == b'0') => {
            groups.pop();
        }
        _ => {}
    }

    let is_well_grouped =
        groups.len() == 1 || (groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3));
    if !is_well_grouped {
        return Err(NumberCellError::Invalid);
    }
    groups.concat().parse().map_err(|_| NumberCellError::Invalid)
}

/// Returns `mantissa` times ten to the power of `exponent`, which must be a whole number.
///
/// If the number `may_be_rounded`, it is refused when it has two or more decimals and yet does not spell out
/// every digit: `1.2E+05` is 120,000 and `1.23457E+05` is 123,457, but `1.23457E+08` is ambiguous.
fn parse_scientific(mantissa: &str, exponent: u32, may_be_rounded: bool) -> Result<u64, NumberCellError> {
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let implied_zeros = exponent.checked_sub(fraction.len() as u32).ok_or(NumberCellError::Invalid)?;
    if may_be_rounded && implied_zeros > 0 && fraction.len() > 1 {
        return Err(NumberCellError::Ambiguous);
    }

    let digits: u64 = [whole, fraction].concat().parse().map_err(|_| NumberCellError::Invalid)?;
    let scale = 10_u64.checked_pow(implied_zeros).ok_or(NumberCellError::Invalid)?;
    digits.checked_mul(scale).ok_or(NumberCellError::Invalid)
}

/// Returns the number in `cell`, if it is written exactly as puz writes numbers. So `0011` is text.
pub(super) fn canonical_number(cell: &str) -> Option<i128> {
    let number: i128 = cell.parse().ok()?;
    (number.unsigned_abs() <= u64::MAX.into() && number.to_string() == cell).then_some(number)
}

/// Returns whether `cell` looks like a whole number that pandas or R has saved, as `4.0` and `1e+05` do.
fn is_reformatted_number(cell: &str) -> bool {
    if let Some((whole, "0" | "00")) = cell.split_once(['.', ','])
        && canonical_number(whole).is_some()
    {
        return true;
    }

    let is_numeric = |part: &str| {
        !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte))
    };
    cell.to_lowercase()
        .split_once("e+")
        .is_some_and(|(mantissa, exponent)| is_numeric(mantissa) && is_numeric(exponent))
}

/// Returns the cell to write for a value.
///
/// Text gets a leading `'` if a spreadsheet would run it as a formula, or if [`normalise_cell`] would take
/// it for a number. So `=A1` becomes `'=A1` and `4.0` becomes `'4.0`, while the number `-4` stays as it is.
pub(super) fn escape_cell(value: &str) -> String {
    if canonical_number(value).is_some() {
        value.to_owned()
    } else if is_reformatted_number(value) {
        format!("'{value}")
    } else {
        escape_csv_cell(value)
    }
}

/// Returns the cell that puz wrote, given what another program may have made of it.
///
/// A numeric column accepts a sign and every form of [`parse_whole_number`]. A text column has only forms
/// such as `4.0` and `1e+05` turned back into numbers, so `1,234` stays text there.
pub(super) fn normalise_cell(cell: &str, kind: ColumnKind, delimiter: u8) -> Result<String, NumberCellError> {
    let is_as_written = canonical_number(cell).is_some()
        || cell == UNKNOWN
        || (kind == ColumnKind::Text && !is_reformatted_number(cell));
    if is_as_written {
        return Ok(escape_cell(cell));
    }

    let (sign, digits) = match cell.strip_prefix(['-', '−']) {
        Some(digits) => (-1, digits),
        None => (1, cell),
    };
    Ok((sign * i128::from(parse_whole_number(digits, delimiter)?)).to_string())
}

#[cfg(test)]
mod tests {
    use super::{NumberCellError, parse_whole_number};

    #[test]
    fn a_number_is_read_however_it_was_saved_but_never_guessed() {
        for cell in
            ["100000", "100000.0", "100000,00", "1e+05", "1.00E+05", "100,000", "100\u{A0}000", "100,000.00"]
        {
            assert_eq!(parse_whole_number(cell, b','), Ok(100_000), "{cell}");
        }
        assert_eq!(parse_whole_number("1.234", b';'), Ok(1234));
        for cell in ["1.23457E+08", "7.000"] {
            assert_eq!(parse_whole_number(cell, b','), Err(NumberCellError::Ambiguous), "{cell}");
        }
        for cell in ["", "1.5", "12,34", "1e-05", "1e99", "seven"] {
            assert_eq!(parse_whole_number(cell, b','), Err(NumberCellError::Invalid), "{cell}");
        }
    }
}
