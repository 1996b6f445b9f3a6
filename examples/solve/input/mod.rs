//! Reads a map that is text, in any of the forms that people have. `--help` lists the rules:
//! what could be read in two ways is refused, and what is left out is named.

mod labels;
mod line;
mod list;
mod moving_ai;
mod rows;
mod table;

use std::fmt::Display;

use rows::Rows;

use super::floor::{Map, Options};

const FORMS: &str = "These forms can be read:
  a drawing, in which . is free and # blocked
  rows of 0 and 1, or of false and true, as in a spreadsheet or a Markdown table
  a list of lists such as [[0,1],[0,0]], amid source code or JSON
  a Moving AI .map file
  a ROS map_server YAML, or a PGM, PNG or BMP image
  the bytes that Map::save or --save wrote";

/// A refusal is a slice of the text, and what is wrong with it.
type Parsed<'a, T> = Result<T, (&'a str, String)>;

fn fault<'a, T>(at: &'a str, cause: impl Display) -> Parsed<'a, T> {
    Err((at, cause.to_string()))
}

/// A fault that quotes `at`: short, and with nothing that a terminal would act on.
fn refuse<'a, T>(at: &'a str, cause: impl Display) -> Parsed<'a, T> {
    let shown: String = at.chars().take(20).flat_map(char::escape_debug).collect();
    fault(at, format_args!("`{shown}{}` {cause}", at.chars().nth(20).map_or("", |_| "...")))
}

/// The map in `text`, or the reason why there is none.
pub fn read(text: &str, options: Options) -> Result<Map, String> {
    let parsed = match moving_ai::is_one(text) {
        true => moving_ai::parse(text),
        false => list::parse(text).and_then(|list| list.map_or_else(|| table::parse(text), Ok)),
    };
    let rows = parsed.map_err(|(at, cause)| {
        // The space stands for `at`, so that its line is never empty.
        let before = format!("{} ", &text[..offset(text, at)]);
        let column = lines(&before).last().map_or(1, |line| line.chars().count());
        format!("line {}, column {column}: {cause}", lines(&before).count())
    })?;
    Ok(Map { remarks: left_out(text, &rows).into_iter().collect(), ..rows.into_map(options) })
}

/// Names every line that the board did not come from, except blank ones above and below it.
fn left_out(text: &str, rows: &Rows<'_>) -> Option<String> {
    let span = |part: &&str| offset(text, part)..offset(text, part) + part.len();
    let mut used = rows.used.iter().map(span).peekable();
    let inside = used.peek()?.start..span(rows.used.last()?).end;
    let skipped = (1..).zip(lines(text)).filter(|(_, line)| {
        let here = span(line);
        while used.next_if(|part| part.end <= here.start).is_some() {}
        used.peek().is_none_or(|part| part.start >= here.end)
            && (inside.contains(&here.start) || !line.chars().all(line::is_padding))
    });
    let skipped: Vec<u32> = skipped.map(|(number, _)| number).collect();
    let mut runs = skipped.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("lines {first}-{last}"),
        _ => format!("line {}", run[0]),
    });
    let mut parts: Vec<_> = runs.by_ref().take(8).collect();
    parts.extend(runs.next().and(skipped.last()).map(|last| format!("more up to line {last}")));
    parts.extend(rows.dropped.iter().map(|&columns| columns.into()));
    (!parts.is_empty()).then(|| format!("skipped {}", parts.join(", ")))
}

/// A line ends in LF, CR LF or CR.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The byte at which `part`, a slice of `text`, starts.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Each character of `text` as a slice of it.
fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}
