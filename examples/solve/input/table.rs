//! A row to a line: drawings, digits and spreadsheet exports, amid titles and after a size line.

use std::collections::HashSet;

use super::super::floor::MAX_SIDE;
use super::line::Line;
use super::rows::{BLANK, DRAWN, Rows, TOO_LONG, is_strange, sign};
use super::{FORMS, Parsed, characters, fault, labels, offset, refuse};

pub fn parse(text: &str) -> Parsed<'_, Rows<'_>> {
    let mut unread = super::lines(text).filter_map(Line::new);
    let mut lines: Vec<_> = unread.by_ref().take(2 * MAX_SIDE).collect();
    let had_labels = labels::remove(&mut lines);
    let is_row = |line: &Line<'_>| line.is_row_from(0);
    let (top, bottom) = match (lines.iter().position(is_row), lines.iter().rposition(is_row)) {
        // One line amid others, such as `...` or `#`, is not yet a board.
        (Some(top), Some(bottom)) if top < bottom || top + 1 == lines.len() => (top, bottom),
        _ => return no_board(text, &lines),
    };
    if let Some(line) = unread.next() {
        return fault(line.text, TOO_LONG);
    }

    let model = &lines[bottom];
    let read = |size: Option<usize>| {
        let mut board: Vec<_> = lines.iter().collect();
        let size = size.and_then(|at| sides(board.remove(at)));
        let is_kept = |line: &&Line<'_>| is_row(line) || !is_title(line, model);
        board.truncate(board.iter().rposition(is_kept).map_or(0, |last| last + 1));
        let mut rows = read_rows(text, &board[board.iter().position(is_kept).unwrap_or(0)..])?;
        rows.dropped.extend(had_labels.then_some("the labels of the rows"));
        let Some((height, width)) = size else { return Ok(rows) };
        rows.used.insert(0, height);
        rows.announced(height, width)
    };
    if top > 0 && sides(&lines[top - 1]).is_some() {
        return read(Some(top - 1));
    } else if sides(&lines[top]).is_none() {
        return read(None);
    }

    // `10` and `1 1` are both a size and a row.
    let both = "could be a size or a row: remove it, or draw the map with . and #";
    match (read(Some(top)), read(None)) {
        (Ok(_), Ok(_)) => refuse(lines[top].content, both),
        (Ok(rows), _) | (_, Ok(rows)) => Ok(rows),
        (_, as_row) if lines[top].shape() == model.shape() => as_row,
        (as_size, _) => as_size,
    }
}

/// Points into the line that is most like a row.
fn no_board<'a>(text: &'a str, lines: &[Line<'a>]) -> Parsed<'a, Rows<'a>> {
    let nearest =
        lines.iter().rev().filter(|line| !line.is_row_from(0)).max_by_key(|l| l.stretch());
    match nearest.and_then(|line| line.cells.iter().find(|cell| is_strange(cell))) {
        Some(at) => refuse(at, format_args!("is not a cell; no board found. {FORMS}")),
        None => fault(text, format_args!("no board found. {FORMS}")),
    }
}

/// Whether a line that is not a row may be left out, from a board that has the row `model`.
fn is_title(line: &Line<'_>, model: &Line<'_>) -> bool {
    let sets = model.cells.iter().filter_map(|cell| sign(cell)).fold(!0, |all, sign| all & sign.1);
    // A mark does not count, since many a title has one.
    let is_own = |cell: &&str| !"S?G".contains(cell) && sign(cell).is_some_and(|s| s.1 & sets != 0);
    let (count, own) = (line.cells.len(), line.cells.iter().copied().filter(is_own).count());
    let kinds = line.cells.iter().collect::<HashSet<_>>().len();
    let is_flawed_row = if line.shape() == model.shape() {
        // A word may repeat a letter, but a row in other signs has just two.
        own > 0 || kinds < count && (line.separator.is_some() || kinds <= 2)
    } else {
        // A label with spaces in a drawing, as in `# DOCK #`.
        (sets, (None, line.content.chars().count())) == (DRAWN, model.shape())
            && characters(line.content).filter(is_own).count() > 1
    };
    !(is_flawed_row || 2 * own > count || line.stretch() >= model.cells.len().max(2))
}

/// The one or two numbers of a line that may be a size.
fn sides<'a>(line: &Line<'a>) -> Option<(&'a str, Option<&'a str>)> {
    let splits = |letter: char| letter.is_whitespace() || "xX×,;|\"".contains(letter);
    let mut words = line.content.split(splits).filter(|word| !word.is_empty());
    let is_side = |word: &str| !word.starts_with('0') && matches!(word.parse(), Ok(1..10_000));
    let (rows, cols) = (words.next()?, words.next());
    (is_side(rows) && cols.is_none_or(is_side) && words.next().is_none()).then_some((rows, cols))
}

fn read_rows<'a>(text: &'a str, lines: &[&Line<'a>]) -> Parsed<'a, Rows<'a>> {
    // Where only the walls are written, the blanks would vanish and the board shrink.
    let has_margin = |line: &Line<'_>| line.separator != Some('|') && line.margins() != [0, 0];
    let has_blank = |line: &&&Line<'_>| match line.content.starts_with('#') {
        true => line.text.contains([' ', ',', ';', '\t']),
        false => line.text.trim_matches([',', ';', '\t']).len() < line.text.len(),
    };
    let has_free = lines.iter().any(|line| line.has_free() || line.content.contains('.'));
    if let Some(line) = lines.iter().find(has_blank).filter(|_| !has_free) {
        return fault(line.text, BLANK);
    }

    let mut rows = Rows::default();
    for line in lines {
        line.cells.iter().try_for_each(|cell| rows.push(cell))?;
        let (margins, first) = (line.margins(), lines[0].margins());
        let is_short = line.cells.len() != lines[0].cells.len() && margins[1] != first[1];
        if margins[0] != first[0] || is_short {
            return fault(line.text, format_args!("this row does not line up, and {BLANK}"));
        }
        rows.end_row(line.content)?;
    }
    rows.dropped.extend(lines.iter().any(|line| has_margin(line)).then_some("the empty columns"));

    // Blank lines among the rows are double spacing, a slip, or the start of another board.
    let end = |line: &Line<'_>| offset(text, line.text) + line.text.len();
    let gap = |above, below: &Line<'_>| &text[end(above)..offset(text, below.text)];
    let parts: Vec<_> = lines.chunk_by(|a, b| ["\n", "\r", "\r\n"].contains(&gap(*a, b))).collect();
    if let [first, second, ..] = parts[..]
        && parts.iter().any(|part| part.len() > 1)
        && (parts.iter().all(|part| part.len() == first.len())
            || parts.iter().any(|part| part.len() == rows.cols))
    {
        return fault(second[0].content, "a second board may start here, after a blank line");
    }
    Ok(rows)
}
