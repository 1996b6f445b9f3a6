//! The Moving AI benchmark format: the lines `type octile`, `height H`, `width W` and `map`, then
//! H rows of W letters.

use super::rows::{Rows, side};
use super::{Floor, Parsed, characters, fault, quote};

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// What follows `key` on a header line that starts with it.
fn value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (word, rest) = line.split_once(char::is_whitespace)?;
    word.eq_ignore_ascii_case(key).then_some(rest.trim())
}

/// A title could start with "type" too, so it takes more than that word.
pub fn is_one(text: &str) -> bool {
    let mut lines = lines(text);
    lines.next().and_then(|line| value(line, "type")).is_some_and(|kind| {
        kind.starts_with("octile")
            || lines.next().is_some_and(|line| value(line, "height").is_some())
    })
}

pub fn parse(text: &str) -> Parsed<'_, Floor> {
    let mut lines = lines(text);
    let end = &text[text.len()..];
    let mut header = |key: &str| {
        let line = lines.next().unwrap_or(end);
        value(line, key).map_or_else(
            || fault(line, format_args!("a Moving AI map has a `{key}` line here")),
            Ok,
        )
    };
    let kind = header("type")?;
    if !kind.eq_ignore_ascii_case("octile") {
        return fault(
            kind,
            format_args!("maps of type {} are not supported, only `octile`", quote(kind)),
        );
    }
    let height_text = header("height")?;
    let (height, width) = (side(height_text)?, side(header("width")?)?);
    match lines.next().unwrap_or(end) {
        line if line.eq_ignore_ascii_case("map") => {}
        line => return fault(line, "a Moving AI map has a `map` line here"),
    }

    let mut rows = Rows::default();
    for line in lines {
        for letter in characters(line) {
            match letter {
                "." | "G" | "S" => rows.push(letter, false)?,
                "@" | "O" | "T" | "W" => rows.push(letter, true)?,
                _ => {
                    return fault(
                        letter,
                        format_args!(
                            "{} is not a cell: .GS are free and @OTW blocked",
                            quote(letter)
                        ),
                    );
                }
            }
        }
        rows.end_row(line)?;
    }
    rows.announced(height_text, height, Some(width))
}
