//! Cells as puz writes them, and as spreadsheets, pandas and R write them back.

use puz::text::as_csv_text;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum NumberCellError {
    Junk,
    Ambiguous,
}

/// `7`, `7.0`, `7,00`, `1,234`, `1 234`, `1e+05`. `delimiter` is the file's.
pub(super) fn whole_number(cell: &str, delimiter: u8) -> Result<u64, NumberCellError> {
    if let Ok(number) = cell.parse() {
        return Ok(number);
    }
    if let Some((mantissa, exponent)) = cell.split_once(['e', 'E']) {
        return scientific(
            mantissa,
            exponent.parse().map_err(|_| NumberCellError::Junk)?,
            cell.contains('E'),
        );
    }
    let is_mark = |c: char| matches!(c, ',' | '.' | '\'' | '’') || c.is_whitespace();
    let mut groups: Vec<&str> = cell.split(is_mark).collect();
    let may_be_decimal = cell.contains('.') || (cell.contains(',') && delimiter == b';');
    match groups[..] {
        [_, "000"] if may_be_decimal => return Err(NumberCellError::Ambiguous),
        [_, .., zeros] if zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0') => drop(groups.pop()),
        _ => {}
    }
    let is_grouped =
        groups.len() == 1 || groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    groups.concat().parse().ok().filter(|_| is_grouped).ok_or(NumberCellError::Junk)
}

/// R writes an exponent only where that is exact. A spreadsheet writes `E`, and rounds to fit.
fn scientific(mantissa: &str, exponent: u32, is_from_spreadsheet: bool) -> Result<u64, NumberCellError> {
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.checked_sub(fraction.len() as u32).ok_or(NumberCellError::Junk)?;
    if is_from_spreadsheet && zeros > 0 && fraction.len() > 1 {
        return Err(NumberCellError::Ambiguous);
    }
    let digits: u64 = [whole, fraction].concat().parse().map_err(|_| NumberCellError::Junk)?;
    10_u64.checked_pow(zeros).and_then(|scale| digits.checked_mul(scale)).ok_or(NumberCellError::Junk)
}

/// The number that a cell is, if it is written just as puz writes one. `0011` is text.
pub(super) fn exact_number(cell: &str) -> Option<i128> {
    cell.parse::<i128>()
        .ok()
        .filter(|number| number.unsigned_abs() <= u64::MAX.into() && number.to_string() == cell)
}

/// Whether it is how pandas or R writes a whole number, as `4.0` and `1e+05` are.
fn is_rewritten(cell: &str) -> bool {
    let is_number = |part: &str| {
        !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte))
    };
    let has_zeros =
        |(whole, zeros): (&str, &str)| exact_number(whole).is_some() && matches!(zeros, "0" | "00");
    cell.split_once(['.', ',']).is_some_and(has_zeros)
        || cell.to_lowercase().split_once("e+").is_some_and(|(start, end)| is_number(start) && is_number(end))
}

/// A value's cell. Text that would be run as a formula, or read back as a number, begins with `'`.
pub(super) fn guarded(value: &str) -> String {
    match exact_number(value) {
        Some(_) => value.to_owned(),
        None if is_rewritten(value) => format!("'{value}"),
        None => as_csv_text(value),
    }
}

/// The cell that puz would have written. Only in a column of numbers is any other form taken for one.
pub(super) fn restored(cell: &str, is_of_numbers: bool, delimiter: u8) -> Result<String, NumberCellError> {
    if exact_number(cell).is_some()
        || cell == super::columns::UNKNOWN
        || !is_of_numbers && !is_rewritten(cell)
    {
        return Ok(guarded(cell));
    }
    let (sign, digits) = cell.strip_prefix(['-', '−']).map_or((1, cell), |digits| (-1, digits));
    Ok((sign * i128::from(whole_number(digits, delimiter)?)).to_string())
}

#[cfg(test)]
mod tests {
    use super::{NumberCellError, whole_number};

    #[test]
    fn a_number_is_read_however_it_was_saved_but_never_guessed() {
        for cell in
            ["100000", "100000.0", "100000,00", "1e+05", "1.00E+05", "100,000", "100\u{A0}000", "100,000.00"]
        {
            assert_eq!(whole_number(cell, b','), Ok(100_000), "{cell}");
        }
        assert_eq!(whole_number("1.234", b';'), Ok(1234));
        for cell in ["1.23457E+08", "7.000"] {
            assert_eq!(whole_number(cell, b','), Err(NumberCellError::Ambiguous), "{cell}");
        }
        for cell in ["", "1.5", "12,34", "1e-05", "1e99", "seven"] {
            assert_eq!(whole_number(cell, b','), Err(NumberCellError::Junk), "{cell}");
        }
    }
}
