//! The library's parser: it accepts exactly the drawings, and an error's place is in the text.
#![no_main]

use pivot_planner::Board;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lines = text.strip_prefix('\u{FEFF}').unwrap_or(text).split('\n');
    let rows = lines.map(|line| line.trim_matches([' ', '\t', '\r'])).filter(|row| !row.is_empty());
    let rows: Vec<&str> = rows.collect();
    let is_row = |row: &&str| row.len() == 9 && row.chars().all(|cell| ".#01".contains(cell));

    let parsed = text.parse::<Board<2, 9>>();
    assert_eq!(parsed.is_ok(), rows.len() == 2 && rows.iter().all(is_row));
    assert_eq!(parsed, Board::try_from_ascii(text));
    match parsed {
        Ok(board) => {
            assert_eq!(
                board.to_string().trim_end(),
                rows.join("\n").replace('0', ".").replace('1', "#")
            );
        }
        Err(error) => {
            let line = text.split('\n').nth(error.line - 1).unwrap();
            assert!((1..=line.chars().count() + 1).contains(&error.column));
        }
    }
});
