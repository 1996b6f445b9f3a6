//! A row to a line: drawings, digits and spreadsheet exports, with titles and a size line above.

use super::rows::{Rows, side};
use super::{Floor, Parsed, characters, fault, quote};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// The fields of a line without their padding and quotes, or its words if it has no separator. A
/// spreadsheet leaves empty fields around its table, so those at the ends are dropped.
fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    let line: &str = content(line);
    let is_separated: bool = line.contains(SEPARATORS);
    let splits = move |letter: char| -> bool {
        if is_separated { SEPARATORS.contains(&letter) } else { letter.is_whitespace() }
    };
    let fields = line.split(splits).map(|field| field.trim_matches(is_padding));
    fields.filter(move |field| is_separated || !field.is_empty())
}

fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || "\"'\u{200B}".contains(letter)
}

fn content(line: &str) -> &str {
    line.trim_matches(|letter| is_padding(letter) || SEPARATORS.contains(&letter))
}

/// The empty fields before a line's content. Tabs alone may be indentation, so they count only
/// where they also separate its cells.
fn margin(line: &str) -> usize {
    let (content, start): (&str, usize) =
        (content(line), content(line).as_ptr().addr() - line.as_ptr().addr());
    line[..start].matches(|letter| SEPARATORS.contains(&letter) && content.contains(letter)).count()
}

/// Each cell of a line as it is written: a field, or a character where there is one field.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    let is_dense: bool = fields(line).nth(1).is_none();
    fields(line).flat_map(move |field| {
        let (letters, whole): (&str, Option<&str>) =
            if is_dense { (field, None) } else { ("", Some(field)) };
        characters(letters).chain(whole)
    })
}

/// Whether a line above the board is words about it. A mistyped first row must not be dropped as
/// one, so a title has a word and more letters than cell signs, and is not shaped like the row
/// `below` it while holding cells.
fn is_title(line: &str, below: Option<&str>) -> bool {
    let letters: usize = line.matches(char::is_alphabetic).count();
    let signs: usize = line.matches(['.', '#', '0', '1']).count();
    let is_word = |word: &str| -> bool { word.chars().any(|letter| !word.starts_with(letter)) };
    let has_word: bool = line.split(|letter: char| !letter.is_alphabetic()).any(is_word);
    let has_cells: bool = cells(line).any(|cell| matches!(cell, "." | "#" | "0" | "1"));
    let is_row_shaped: bool =
        below.is_some_and(|below| is_row(below) && cells(below).count() == cells(line).count());
    // Column names, as in `A,B,C` or `c0,c1,c2`.
    let is_named = |field: &str| -> bool { field.starts_with(char::is_alphabetic) };
    let is_header: bool = fields(line).nth(1).is_some()
        && fields(line).all(is_named)
        && fields(line).zip(fields(line).skip(1)).all(|(a, b)| a != b);
    is_header
        || has_word && letters > signs && !(has_cells && is_row_shaped && letters < 2 * signs + 2)
}

fn is_row(line: &str) -> bool {
    cells(line).all(|cell| matches!(cell, "." | "#" | "0" | "1"))
}

/// The one or two numbers of a line that may be a size.
fn numbers(line: &str) -> Option<(&str, Option<&str>)> {
    let mut words =
        fields(line).flat_map(|field| field.split(['x', 'X', '×'])).filter(|word| !word.is_empty());
    let is_number = |word: &str| -> bool {
        word.bytes().all(|digit| digit.is_ascii_digit()) && !word.starts_with('0')
    };
    let (rows, cols): (&str, Option<&str>) = (words.next()?, words.next());
    (is_number(rows) && cols.is_none_or(is_number) && words.next().is_none())
        .then_some((rows, cols))
}

pub fn parse(text: &str) -> Parsed<'_, Floor> {
    let mut lines = text.lines().filter(|line| !content(line).is_empty());
    let first: &str = loop {
        let Some(line) = lines.next() else { return fault(text, "no board found") };
        if !is_title(line, lines.clone().next()) {
            break line;
        }
    };
    let from = |line: &str| -> &str { &text[line.as_ptr().addr() - text.as_ptr().addr()..] };
    let whole = || read_rows(from(first))?.finish(first);
    let Some((rows, cols)) = numbers(first) else { return whole() };

    let below = || read_rows(&from(first)[first.len()..]);
    let sized = || below()?.announced(rows, side(rows)?, cols.map(side).transpose()?);
    if !is_row(first) {
        return sized();
    }
    // `10` and `1 1` are both a size and a row.
    match (sized(), whole()) {
        (Ok(_), Ok(_)) => fault(
            content(first),
            format_args!(
                "{} could be a size or a row: remove it, or draw the map with . and #",
                quote(content(first))
            ),
        ),
        (Ok(floor), _) | (_, Ok(floor)) => Ok(floor),
        (Err(as_size), Err(as_row)) => {
            let fits_as_row =
                |below: &str| -> bool { cells(below).count() == cells(first).count() };
            Err(if lines.next().is_some_and(fits_as_row) { as_row } else { as_size })
        }
    }
}

fn read_rows(text: &str) -> Parsed<'_, Rows> {
    let mut rows: Rows = Rows::default();
    // The first row's margin and kind of signs, which the others must share.
    let (mut first_margin, mut is_drawing): (Option<usize>, Option<bool>) = (None, None);
    // The blank lines since the last row, and whether the first two rows had any between them.
    let (mut gap, mut is_spaced): (bool, bool) = (false, false);
    for line in text.lines() {
        let start: &str = content(line);
        if start.is_empty() {
            gap = true;
            continue;
        }
        if rows.count() == 1 {
            is_spaced = gap;
        } else if rows.count() > 1 && gap != is_spaced {
            return fault(
                start,
                "a blank line splits the rows, as if a second board started; remove it",
            );
        }
        gap = false;
        if *first_margin.get_or_insert(margin(line)) != margin(line) {
            return fault(
                line,
                "this row does not start in the same column as the first; is a cell empty?",
            );
        }

        for cell in cells(line) {
            let (drawn, blocked): (bool, bool) = match cell {
                "." | "#" => (true, cell == "#"),
                "0" | "1" | "0.0" | "1.0" => (false, cell.starts_with('1')),
                "" => return fault(cell, "this cell is empty: write 0 or 1"),
                _ => {
                    return fault(
                        cell,
                        format_args!(
                            "{} is not a cell: write . or 0 for free, # or 1 for blocked",
                            quote(cell)
                        ),
                    );
                }
            };
            if *is_drawing.get_or_insert(drawn) != drawn {
                return fault(
                    cell,
                    format_args!("{} mixes the signs . and # with the digits 0 and 1", quote(cell)),
                );
            }
            rows.push(cell, blocked)?;
        }
        rows.end_row(start)?;
    }
    Ok(rows)
}
