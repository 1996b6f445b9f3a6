//! A row to a line: drawings, digits and spreadsheet exports, with titles and a size line above.

use std::collections::HashSet;

use super::line::Line;
use super::rows::{Rows, side};
use super::{Fault, Floor, Parsed, fault, quote};

/// A floor, and a remark on how it was read.
type Table<'a> = (Floor, Option<Fault<'a>>);

pub fn parse(text: &str) -> Parsed<'_, Table<'_>> {
    let mut lines = text.lines().map(Line::new).filter(|line| !line.is_blank());
    let first = loop {
        let Some(line) = lines.next() else { return fault(text, "no board found") };
        if !is_title(line, lines.clone().next()) {
            break line;
        }
    };
    let from_first = &text[super::offset(text, first.text)..];
    let whole = || {
        let (rows, remark) = read_rows(from_first)?;
        Ok((rows.finish(first.text)?, remark))
    };
    let Some((height, width)) = numbers(first) else { return whole() };
    let sized = || {
        let size = (side(height)?, width.map(side).transpose()?);
        let (rows, _) = read_rows(&from_first[first.text.len()..])?;
        Ok((rows.announced(height, size.0, size.1)?, None))
    };
    if !first.is_row() {
        return sized();
    }

    // `10` and `1 1` are both a size and a row.
    match (sized(), whole()) {
        (Ok(_), Ok(_)) => fault(
            first.content,
            format_args!(
                "{} could be a size or a row: remove it, or draw the map with . and #",
                quote(first.content)
            ),
        ),
        (Ok(table), _) | (_, Ok(table)) => Ok(table),
        (Err(as_size), Err(as_row)) => {
            Err(if lines.next().is_some_and(|below| first.is_shaped_like(below)) {
                as_row
            } else {
                as_size
            })
        }
    }
}

/// Whether a line above the board is words about it, or the names of its columns. A mistyped first
/// row, or one that shares its line with words, must not be dropped as one.
fn is_title(line: Line<'_>, below: Option<Line<'_>>) -> bool {
    let mut neighbours = line.fields().zip(line.fields().skip(1));
    if line.fields().nth(1).is_some()
        && line.fields().all(|field| field.starts_with(char::is_alphabetic))
        && neighbours.all(|(left, right)| left != right)
    {
        return true;
    }
    // A row in the wrong signs has two different letters at most.
    let is_word = |word: &str| word.chars().take(99).collect::<HashSet<char>>().len() > 2;
    if !line.content.split(|letter: char| !letter.is_alphabetic()).any(is_word) {
        return false;
    }
    let cells = line.cells().filter(|cell| Line::value(cell).is_some()).count();
    let is_flawed_row = 2 * cells >= line.cells().count()
        && (cells > 2 || below.is_some_and(|below| line.is_shaped_like(below)));
    let shares_a_row = below.is_some_and(|below| {
        below.is_row() && line.longest_stretch() >= below.cells().count().max(2)
    });
    !(is_flawed_row || shares_a_row)
}

/// The one or two numbers of a line that may be a size.
fn numbers(line: Line<'_>) -> Option<(&str, Option<&str>)> {
    let words = line.fields().flat_map(|field| field.split(['x', 'X', '×', ' ']));
    let mut words = words.filter(|word| !word.is_empty());
    let is_number =
        |word: &str| word.bytes().all(|digit| digit.is_ascii_digit()) && !word.starts_with('0');
    let (rows, cols) = (words.next()?, words.next());
    // A long run of 0 and 1 is a row, whatever follows.
    let is_size = is_number(rows) && cols.is_none_or(is_number) && words.next().is_none();
    (is_size && !(line.is_row() && rows.len() > 4)).then_some((rows, cols))
}

fn read_rows(text: &str) -> Parsed<'_, (Rows, Option<Fault<'_>>)> {
    let mut rows = Rows::default();
    // The first row's margin and kind of signs, which the others must share.
    let (mut margin, mut is_drawing) = (None, None);
    // The runs of rows between blank lines: where each starts, and its height.
    let (mut blocks, mut after_blank) = (Vec::new(), true);
    for line in text.lines().map(Line::new) {
        if line.is_blank() {
            after_blank = true;
            continue;
        }
        if *margin.get_or_insert(line.margin()) != line.margin() {
            return fault(
                line.text,
                "this row starts in another column than the first: is a cell empty?",
            );
        }
        for cell in line.cells() {
            let Some(blocked) = Line::value(cell) else {
                let what = if cell.is_empty() { "an empty field".into() } else { quote(cell) };
                return fault(
                    cell,
                    format_args!("{what} is not a cell: write . or 0 for free, # or 1 for blocked"),
                );
            };
            let is_drawn = matches!(cell, "." | "#");
            if *is_drawing.get_or_insert(is_drawn) != is_drawn {
                return fault(cell, format_args!("{} mixes . and # with 0 and 1", quote(cell)));
            }
            rows.push(cell, blocked)?;
        }
        rows.end_row(line.content)?;
        match blocks.last_mut() {
            Some((_, height)) if !after_blank => *height += 1,
            _ => blocks.push((line.content, 1)),
        }
        after_blank = false;
    }

    // Blank lines among the rows are double spacing, a slip, or the start of another board.
    let remark = match blocks[..] {
        [(_, first), (second, _), ..] if blocks.iter().any(|&(_, height)| height > 1) => {
            let are_alike = blocks.iter().all(|&(_, height)| height == first);
            if are_alike || blocks.iter().any(|&(_, height)| height == rows.cols()) {
                return fault(
                    second,
                    "a second board may start here: remove it, or the blank line above",
                );
            }
            Some(Fault { at: second, cause: "read on past a blank line, as one board".into() })
        }
        _ => None,
    };
    Ok((rows, remark))
}
