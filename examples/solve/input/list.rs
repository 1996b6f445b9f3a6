//! A list of lists of 0 and 1, in brackets, braces or parentheses, amid source code or JSON.
//!
//! A board starts at two opening brackets in a row that a number follows. The rest is the code
//! around it, whose digits are not cells.

use super::rows::Rows;
use super::{Floor, Parsed, fault, quote};

/// The words and signs of source code, without its comments.
#[derive(Clone)]
struct Tokens<'a> {
    rest: &'a str,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let rest = self.rest.trim_start();
            let skip_past =
                |end: &str| rest.split_once(end).map_or(&rest[rest.len()..], |(_, after)| after);
            if rest.starts_with("/*") {
                self.rest = skip_past("*/");
            } else if ["//", "#", "--"].iter().any(|sign| rest.starts_with(sign)) {
                self.rest = skip_past("\n");
            } else if let Some(length) = string(rest) {
                self.rest = &rest[length..];
                return Some(&rest[..length]);
            } else {
                let is_word = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
                let word = rest.find(|letter| !is_word(letter)).unwrap_or(rest.len());
                let token: &str;
                (token, self.rest) = rest.split_at(word.max(rest.chars().next()?.len_utf8()));
                // What some languages put before a row.
                match token {
                    "vec" if self.rest.starts_with('!') => self.rest = &self.rest[1..],
                    "&" => {}
                    _ => return Some(token),
                }
            }
        }
    }
}

/// The length of the string that `text` starts with, unless it may hold the board itself.
fn string(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('"')?.find(['"', '\n', '[', '{'])?;
    text[1 + inside..].starts_with('"').then_some(inside + 2)
}

fn closer(token: &str) -> Option<&'static str> {
    match token {
        "[" => Some("]"),
        "{" => Some("}"),
        "(" => Some(")"),
        _ => None,
    }
}

impl<'a> Tokens<'a> {
    /// Moves to just inside the next board, and gives its opening bracket.
    fn find_board(&mut self) -> Parsed<'a, Option<&'a str>> {
        // The brackets that were opened last with nothing between them.
        let mut opened = Vec::new();
        // The four tokens before those.
        let mut before = [""; 4];
        while let Some(token) = self.next() {
            if closer(token).is_some() {
                opened.push((token, self.clone()));
                // A call's parenthesis may stand before a board, and a block's brace before that.
                if opened.len() > 4 {
                    return fault(token, "lists are nested deeper than a board's two levels");
                }
                continue;
            }
            // Array sizes, as in `[[0; 5]; 5]`, and arithmetic make no board.
            let is_cell = token.starts_with(|letter: char| letter.is_ascii_digit())
                && self.clone().next().is_none_or(|next| !";*+-/".contains(next));
            match opened.as_slice() {
                [.., (third, _), (outer, _), (inner, _)]
                    if is_cell && third == outer && outer == inner && *outer != "(" =>
                {
                    return fault(inner, "lists are nested deeper than a board's two levels");
                }
                [.., (outer, inside), _] if is_cell => {
                    if let [",", "0" | "1", end @ ("]" | "}"), ","]
                    | [_, ",", "0" | "1", end @ ("]" | "}")] = before
                    {
                        return fault(end, "this row is outside the board's brackets");
                    }
                    *self = inside.clone();
                    return Ok(Some(outer));
                }
                _ => opened.clear(),
            }
            before = [before[1], before[2], before[3], token];
        }
        Ok(None)
    }

    /// Gives `item` the first token of each item, up to the bracket that closes `opener`.
    fn items(
        &mut self,
        opener: &'a str,
        mut item: impl FnMut(&mut Self, &'a str) -> Parsed<'a, ()>,
    ) -> Parsed<'a, ()> {
        let mut after_item = false;
        loop {
            match self.next() {
                None => return fault(opener, format_args!("this `{opener}` is never closed")),
                token if token == closer(opener) => return Ok(()),
                Some(token @ ("]" | "}" | ")")) => {
                    return fault(
                        token,
                        format_args!("this `{token}` does not close the `{opener}` before it"),
                    );
                }
                Some(",") if after_item => after_item = false,
                Some(token @ ",") => return fault(token, "something is missing before this comma"),
                Some(token) => {
                    item(self, token)?;
                    after_item = true;
                }
            }
        }
    }

    fn row(&mut self, opener: &'a str, rows: &mut Rows) -> Parsed<'a, ()> {
        if closer(opener).is_none() {
            return fault(
                opener,
                format_args!("{} is not a row: a row is a list of 0 and 1", quote(opener)),
            );
        }
        self.items(opener, |_, token| match token {
            "0" | "0." | "0.0" | "0u8" => rows.push(token, false),
            "1" | "1." | "1.0" | "1u8" => rows.push(token, true),
            _ if closer(token).is_some() => {
                fault(token, "lists are nested deeper than a board's two levels")
            }
            _ => fault(token, format_args!("{} is not a cell: write 0 or 1", quote(token))),
        })?;
        rows.end_row(opener)
    }
}

pub fn is_one(text: &str) -> bool {
    !matches!(Tokens { rest: text }.find_board(), Ok(None))
}

pub fn parse(text: &str) -> Parsed<'_, Floor> {
    let (mut tokens, mut rows) = (Tokens { rest: text }, Rows::default());
    if let Some(opener) = tokens.find_board()? {
        tokens.items(opener, |tokens, token| tokens.row(token, &mut rows))?;
    }
    // A bracket too many would otherwise drop the rows after it.
    let mut after = tokens.clone().skip_while(|&token| token == ",");
    if let (Some(opener), Some("0" | "1")) =
        (after.next().filter(|token| closer(token).is_some()), after.next())
    {
        return fault(opener, "this row is outside the board's brackets");
    }
    match tokens.find_board()? {
        Some(second) => fault(second, "a second board starts here; keep one to a file"),
        None => rows.finish(text),
    }
}
