//! A list of lists of cells, in brackets, braces or parentheses, amid source code or JSON.
//!
//! A board starts at two opening brackets in a row that a number, `true` or `false` follows. The
//! rest is the code around it, whose digits are not cells.

use super::line::Line;
use super::rows::{DRAWN, Rows, sign};
use super::{Parsed, fault, lines, offset, refuse};

const TOO_DEEP: &str = "lists are nested deeper than a board's two levels";
const OUTSIDE: &str = "this row is outside the board's brackets";

/// The words and signs of source code, without its comments.
#[derive(Clone)]
struct Tokens<'a>(&'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let rest = self.0.trim_start();
            let is_comment = ["//", "#", "--"].iter().any(|sign| rest.starts_with(sign));
            let in_word = |letter: char| letter.is_alphanumeric() || "_.-".contains(letter);
            let length = match rest.chars().next()? {
                _ if is_comment => rest.find(['\n', '\r']),
                _ if rest.starts_with("/*") => rest.find("*/").map(|end| end + 2),
                _ if rest.starts_with("vec!") => Some(4),
                // A string, unless it may hold the board itself.
                '"' => match rest[1..].find(['"', '\n', '\r', '[', '{']) {
                    Some(end) if rest[1 + end..].starts_with('"') => Some(end + 2),
                    _ => Some(1),
                },
                first if in_word(first) => rest.find(|letter| !in_word(letter)),
                first => Some(first.len_utf8()),
            };
            let token;
            (token, self.0) = rest.split_at(length.unwrap_or(rest.len()));
            if !(is_comment || token.starts_with("/*") || matches!(token, "vec!" | "&")) {
                return Some(token);
            }
        }
    }
}

fn closer(token: &str) -> Option<&'static str> {
    [("[", "]"), ("{", "}"), ("(", ")")].iter().find(|pair| pair.0 == token).map(|pair| pair.1)
}

impl<'a> Tokens<'a> {
    /// Moves to just inside the next board, and gives its opening bracket.
    fn find_board(&mut self) -> Parsed<'a, Option<&'a str>> {
        // The brackets that were opened last with nothing between them, and the tokens before.
        let (mut opened, mut before) = (Vec::new(), [""; 4]);
        while let Some(token) = self.next() {
            if closer(token).is_some() {
                opened.push((token, self.clone()));
                // A call's parenthesis may stand before a board, and a block's brace before that.
                if opened.len() > 4 {
                    return fault(token, TOO_DEEP);
                }
                continue;
            }
            // Array sizes such as `[[0; 5]; 5]` and `[[0] * 5`, sums and conditions make no board.
            let mut ahead = self.clone();
            if let [.., (outer, inside), (inner, _)] = &opened[..]
                && (token.starts_with(|c: char| c.is_ascii_digit()) && !token.contains('-')
                    || *outer != "(" && sign(token).is_some_and(|sign| sign.1 & DRAWN == 0))
                && ahead.next().is_none_or(|next| !";*+-/".contains(next))
                && ahead.next() != Some("*")
            {
                let is_third = |&(third, _): &_| [third; 2] == [*outer, *inner] && third != "(";
                let row = if before[3] == "," { &before[..3] } else { &before[1..] };
                if opened.iter().nth_back(2).is_some_and(is_third) {
                    return fault(inner, TOO_DEEP);
                } else if matches!(row, [",", last, "]" | "}"] if sign(last).is_some()) {
                    return fault(row[2], OUTSIDE);
                }
                *self = inside.clone();
                return Ok(Some(outer));
            }
            opened.clear();
            before = [before[1], before[2], before[3], token];
        }
        Ok(None)
    }

    /// Gives `item` the first token of each item, and returns the bracket that closes `opener`.
    fn items(
        &mut self,
        opener: &'a str,
        mut item: impl FnMut(&mut Self, &'a str) -> Parsed<'a, ()>,
    ) -> Parsed<'a, &'a str> {
        let mut after_item = false;
        while let Some(token) = self.next() {
            match token {
                _ if Some(token) == closer(opener) => return Ok(token),
                "]" | "}" | ")" => return refuse(token, format_args!("does not close `{opener}`")),
                "," if !after_item => {
                    return fault(token, "something is missing before this comma");
                }
                "," => {}
                _ => item(self, token)?,
            }
            after_item = token != ",";
        }
        refuse(opener, "is never closed")
    }
}

/// `None` if `text` has no list that could be a board.
pub fn parse(text: &str) -> Parsed<'_, Option<Rows<'_>>> {
    let (mut tokens, mut rows) = (Tokens(text), Rows::default());
    let Some(start) = tokens.find_board()? else { return Ok(None) };
    rows.used.push(start);
    let end = tokens.items(start, |tokens, opener| {
        if closer(opener).is_none() {
            return refuse(opener, "is not a row: a row is a list of cells");
        }
        let end = tokens.items(opener, |_, token| match closer(token) {
            Some(_) => fault(token, TOO_DEEP),
            None => rows.push(token.strip_suffix("u8").unwrap_or(token)),
        })?;
        rows.end_row(&text[offset(text, opener)..=offset(text, end)])
    })?;
    rows.used.push(end);

    // A bracket too many would otherwise drop the rows after it.
    let mut after = tokens.clone().skip_while(|&token| token == ",");
    if let Some(opener) = after.next().filter(|token| closer(token).is_some())
        && after.next().and_then(sign).is_some()
    {
        return fault(opener, OUTSIDE);
    }
    let around = [&text[..offset(text, start)], &text[offset(text, end) + 1..]];
    match (tokens.find_board()?, rival(around, rows.cols)) {
        (Some(second), _) => fault(second, "a second board starts here; keep one to a file"),
        (_, Some(row)) => fault(row, "both this and the list could be the board; keep one"),
        _ => Ok(Some(rows)),
    }
}

/// A row of another board in the lines and strings `around` a list. It takes two rows with a free
/// cell, since code has lines like `...` and `#####`. But a list of pairs may well be coordinates.
fn rival(around: [&str; 2], cols: usize) -> Option<&str> {
    let whole = around.into_iter().flat_map(lines);
    let strings = |line| str::split(line, ['"', '\'']).skip(1).flat_map(|part| part.split("\\n"));
    let pieces = whole.flat_map(|line| strings(line).chain([line])).filter_map(Line::new);
    if cols == 2 {
        // The first field may be a label.
        let is_row = |line: &Line<'_>| line.is_row_from(usize::from(line.cells.len() > 2));
        let is_rival = |line: &Line<'_>| is_row(line) || line.stretch() > 2;
        return pieces.filter(is_rival).map(|line| line.content).find(|&row| row != "#");
    }
    let rows = pieces.filter(|line| line.cells.len() > 1 && line.is_row_from(0) && line.has_free());
    let mut rows = rows.map(|line| line.content);
    rows.next().filter(|first| rows.any(|row| row.as_ptr() != first.as_ptr()))
}
