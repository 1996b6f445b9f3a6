//! The forms of a map.

use std::io::{self, Read};
use std::path::Path;

use fastrand::Rng;

use super::floor::{Map, Options};
use super::forms::{CLUTTER, encodings, forms, plain_tables};
use super::source;
use crate::query::{any_grid, picture};

fn load(bytes: impl Read) -> Result<Map, String> {
    let bytes = source::take(bytes).map_err(|error| error.to_string())?;
    source::read(&bytes, Path::new(""), Options::default())
}

/// The drawing that `bytes` are read as, or the refusal.
fn read(bytes: impl AsRef<[u8]>) -> Result<String, String> {
    load(bytes.as_ref()).map(|map| map.floor.to_string())
}

fn remarks(text: &str) -> Vec<String> {
    load(text.as_bytes()).unwrap().remarks
}

#[test]
fn random_boards_come_back_from_every_form() {
    let mut rng = Rng::with_seed(18);
    for round in 0..300 {
        let most = if round % 3 == 0 { 4 } else { 24 };
        let size = (rng.usize(1..most), rng.usize(1..most));
        let drawing = picture(&any_grid(size, &mut rng));
        for form in forms(&drawing) {
            let bytes = &encodings(&form)[rng.usize(..5)];
            match read(bytes) {
                // Only a tiny board of digits can be read in two ways.
                Err(refusal) if size.1 <= 2 && refusal.contains("could be a size or a row") => {}
                // Walls and blanks alone may be a map on which blanks are free.
                Err(refusal) if !drawing.contains('.') && refusal.contains("a blank is not") => {}
                read => assert_eq!(read.as_ref(), Ok(&drawing), "{form}"),
            }
        }
    }
}

#[test]
fn amid_clutter_a_board_is_read_or_refused_and_never_becomes_another() {
    let mut rng = Rng::with_seed(22);
    let (mut read_rightly, mut refused) = (0, 0);
    for _ in 0..1000 {
        let drawing = picture(&any_grid((rng.usize(1..8), rng.usize(2..8)), &mut rng));
        for form in forms(&drawing) {
            let [above, below] = [rng.usize(..3), rng.usize(..2)].map(|lines| {
                (0..lines)
                    .map(|_| format!("{}\n", rng.choice(CLUTTER).unwrap()))
                    .collect::<String>()
            });
            let text = format!("{above}{form}\n{below}");
            match read(&encodings(&text)[rng.usize(..5)]) {
                Ok(found) => {
                    assert_eq!(found, drawing, "{text}");
                    read_rightly += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(read_rightly > refused, "{read_rightly} read, {refused} refused");
}

#[test]
fn a_row_with_a_label_or_a_blank_in_it_is_never_dropped() {
    let mut rng = Rng::with_seed(23);
    for _ in 0..1000 {
        let (rows, cols) = (rng.usize(3..7), rng.usize(3..9));
        let drawing = picture(&any_grid((rows, cols), &mut rng));
        let row = rng.choice([0, rows - 1]).unwrap();
        // The label stands on some of the row's cells, and leaves at least one.
        let length = rng.usize(1..cols);
        let from = rng.usize(..=cols - length);
        for (separator, label) in
            [("", "DOCKYARD"), (" ", "xoxoxoxo"), (",", "abcdefgh"), (";", "")]
        {
            let line = |(at, line): (usize, &str)| {
                let mut cells: Vec<_> =
                    line.chars().map(|c| if c == '#' { "1" } else { "0" }).collect();
                for col in (0..length).filter(|_| at == row) {
                    cells[from + col] = label.get(col..=col).unwrap_or("");
                }
                cells.join(separator) + "\n"
            };
            let text: String = drawing.lines().enumerate().map(line).collect();
            assert!(read(&text).is_err(), "{text}");
        }
    }
}

#[test]
fn a_title_is_skipped_with_a_remark_that_names_its_line() {
    for title in
        ["Depot", "Floor", "Gates", "Map 1", "a,b,c,d,e", "\"Bay 1, east\",,,,", "2024-03-15"]
    {
        for form in plain_tables("..#..\n#....\n") {
            let text = format!("\n{title}\n{}\n\n", form.replace("\n\n", "\n"));
            assert_eq!(read(&text), Ok("..#..\n#....\n".into()), "{text}");
            assert_eq!(remarks(&text), ["skipped line 2"], "{text}");
        }
    }
}

#[test]
fn one_remark_names_all_that_was_left_out() {
    for (text, remark) in [
        ("0,0,0,1\n0,1,0,0\n,,,\n1,0,0,0\n", "skipped line 3"),
        ("Depot\rof ours\r..\r#.\r\rThe end", "skipped lines 1-2, line 6"),
        (",,,\n,0,0,\n,0,1,\n", "skipped line 1, the empty columns"),
        (",a,b\n0,0,0\n1,0,1\n", "skipped line 1, the labels of the rows"),
        ("0,1,2,3\n0,0,0,1\n", "skipped line 1"),
        ("b = [\n [0, 0],\n # [1, 1],\n [0, 1],\n]\nprint(b)", "skipped line 3, line 6"),
        (&"...\n\n".repeat(12), "line 14, line 16, more up to line 22"),
    ] {
        assert!(
            matches!(&remarks(text)[..], [one] if one.ends_with(remark)),
            "{:?}",
            remarks(text)
        );
    }
    for text in ["\n..\n#.\n\n", "2 3\n0 0 1\n0 0 0", "b = [\n[0,\n1]\n]", "..\r\n#.\r\n\u{1A}"] {
        assert_eq!(remarks(text), [""; 0], "{text:?}");
    }
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn the_largest_board_comes_back_from_every_form() {
    let drawing = picture(&any_grid((1024, 1024), &mut Rng::with_seed(19)));
    for form in forms(&drawing) {
        assert!(read(&form).as_ref() == Ok(&drawing), "{}", &form[..50]);
    }
}

#[test]
fn a_first_line_of_ones_and_zeros_is_a_size_only_if_the_rows_agree() {
    assert_eq!(read(format!("10\n{}", "0000000001\n".repeat(10))), Ok(".........#\n".repeat(10)));
    assert_eq!(read("100\n010\n001"), Ok("#..\n.#.\n..#\n".into()));
    assert_eq!(read("10\n01"), Ok("#.\n.#\n".into()));
}

#[test]
fn the_code_around_a_list_is_no_second_board() {
    for code in [
        "seen = [[False] * n for _ in range(n)]",
        "seen = [[0] * n] * n",
        "let seen = [[false; 3]; 2];",
        "if ((true) && f((-1, 2))) {}",
        "start = (0, 0)",
        "########\n# Case 1\n########",
        "def f():\n    ...",
    ] {
        assert_eq!(read(format!("{code}\nb = [[0,0,1]]")), Ok("..#\n".into()), "{code}");
    }
}

#[test]
fn what_only_looks_like_part_of_the_board_is_left_out() {
    for (text, drawing) in [
        // Labels.
        ("0,0,0\n1,0,1\n2,0,0\n3,1,0", "..\n.#\n..\n#.\n"),
        (",a,b\nnorth,0,0\nsouth,0,1", "..\n.#\n"),
        (",a,b\n0,0,0\n1,0,1\n2,1,0\nlifts;1\ndoors;0\nramps;0\ndocks;1", "..\n.#\n#.\n"),
        // Titles that have the shape or the width of a row.
        ("Floor 1\n. .\n. #", "..\n.#\n"),
        ("# Depot\n.......\n......#", ".......\n......#\n"),
        // Commas that are not blanks.
        ("0,0,\n0,1", "..\n.#\n"),
        ("1,1\n1,1\n1,1", "##\n##\n##\n"),
        // Code in and around a list.
        ("[[0, /* 1, */ 0, 1]]", "..#\n"),
        ("f({[[0,0,1]]})", "..#\n"),
        (r#"{"board": "[[0,0,1]]"}"#, "..#\n"),
        ("[[0,0,1]]\n0\n0", "..#\n"),
        ("#\n[[0,0],[0,1]]\nlevel,0\nfrom 0 1 on", "..\n.#\n"),
    ] {
        assert_eq!(read(text), Ok(drawing.into()), "{text}");
    }
    let tallest = "..\n".repeat(1024);
    assert_eq!(read(format!("Depot\nNorth wing\nUpstairs\n{tallest}")), Ok(tallest));
}

#[test]
fn a_title_may_be_in_another_encoding() {
    assert_eq!(read(b"\xC9tage sup\xE9rieur;;\n0;0;1\n"), Ok("..#\n".into()));
}

#[test]
fn what_is_wrong_or_ambiguous_is_refused_with_its_place() {
    let tens = format!("10\n{}", "01\n".repeat(10));
    for (text, refusal) in [
        (tens.as_str(), "line 1, column 1: `10` could be a size or a row"),
        ("10\n0000000000\n", "line 1, column 1: 10 rows announced, 1 found"),
        ("2 4\n0 0 0\n0 0 0", "line 1, column 3: 4 columns announced, 3 found"),
        ("...\n..", "line 2, column 1: this row has 2 cells, the others have 3"),
        ("ooxoo\n.....", "line 1, column 1: `o` is not a cell"),
        ("..##. start here\n.....", "line 1, column 1: `..##.` is not a cell"),
        ("board = \"\"\"00011\n00010", "line 1, column 1: `board` is not a cell"),
        ("map: ....\n....", "line 1, column 1: `map:` is not a cell"),
        ("0 0 0  // top row of the map\n0 0 0", "line 1, column 8: `//` is not a cell"),
        ("....  start is here, top left\n....", "line 1, column 1: `....  start is"),
        ("[0,0,0],\n[[0,1,0]]", "line 1, column 7: this row is outside"),
        ("about 0,0\n0,0", "line 1, column 1: `about 0` is not a cell"),
        ("0,0,wall,1\n0,0,0,0,0", "line 1, column 5: `wall` is not a cell"),
        ("0,1,2\n0,0,0", "line 1, column 5: `2` is not a cell"),
        ("0,0,0\n1,0,1\n2,0,0", "line 3, column 1: `2` is not a cell"),
        ("x,0,0\ny,0,1", "line 1, column 1: `x` is not a cell"),
        (",a,b\nx,0,0\n1,0,1", "line 2, column 1: `x` is not a cell"),
        ("Depot, top row, from the left: 0,0,1\n000", "line 1, column 1: `Depot` is not a cell"),
        ("The top row is true true\ntrue false", "line 1, column 1: `The` is not a cell"),
        ("# A DOCK B #\n#..........#", "line 1, column 3: `A` is not a cell"),
        ("0,0,0\n0,,0", "line 2, column 3: a blank is not a free cell"),
        ("0,0,\n,0,0", "line 2, column 1: this row does not line up"),
        ("0,0;1,0", "line 1, column 1: `0,0` is not a cell"),
        ("00 01\n01 00", "line 1, column 1: `00` is not a cell"),
        ("0 0.5", "line 1, column 3: `0.5` is not a cell"),
        ("0.0\n1.0", "line 1, column 2: `.` mixes two kinds of signs"),
        ("..\n.\u{1b}", "line 2, column 2: `\\u{1b}` is not a cell"),
        ("...\n...\n\n...\n...", "line 4, column 1: a second board may start here"),
        ("..\n..\n\n..", "line 4, column 1: a second board may start here"),
        ("Just words", "line 1, column 1: `Just` is not a cell; no board found"),
        ("0\u{0}1\u{0}", "line 1, column 2: `\\0` is not a cell; no board found"),
        ("[[0,0],[0,-2]]", "line 1, column 11: `-2` is not a cell"),
        ("[[0,0],[0,,1]]", "line 1, column 11: something is missing before this comma"),
        ("Test case 1\n0 0 1", "line 1, column 1: `Test` is not a cell"),
        ("# DOCK #\n#......#", "line 1, column 3: `DOCK` is not a cell"),
        ("..\nDepot\n..", "line 2, column 1: `D` is not a cell"),
        ("S..\n.SG", "line 2, column 2: `S` stands twice"),
        ("0,1,100", "line 1, column 5: `100` mixes two kinds of signs"),
        ("1,,\n1,,\n", "line 1, column 1: a blank is not a free cell"),
        ("#####\n#S G#\n#####", "line 2, column 1: a blank is not a free cell"),
        ("def f():\n    ...\nprint(f)", "line 1, column 1: `def` is not a cell; no board found"),
        ("[[0,0,0]]\n..\n.#", "line 2, column 1: both this and the list could be the board"),
        ("[[0,0,0]] ..\n.#", "line 1, column 11: both this and the list"),
        ("[[0,0],[0,1]]\nr1,0,1", "line 2, column 1: both this and the list"),
        ("[[0,0],[0,1]]\ntop: ..#..", "line 2, column 1: both this and the list"),
        ("[[2,0],[0,0]]", "line 1, column 3: `2` is not a cell"),
        ("[[0,0],[]]", "line 1, column 8: this row has no cells"),
        ("[[0,0],1]", "line 1, column 8: `1` is not a row"),
        ("[[0,0],\n[0,0]", "line 1, column 1: `[` is never closed"),
        ("[[0,0},[0,0]]", "line 1, column 6: `}` does not close"),
        ("[[0,0]],[0,0]]", "line 1, column 9: this row is outside"),
        ("[[[0,0]]]", "line 1, column 3: lists are nested deeper"),
        ("[[0,[0]]]", "line 1, column 5: lists are nested deeper"),
        ("type octile-corner\nheight 1", "line 1, column 6: `octile-corner` is not supported"),
        ("type octile\nwidth 1", "line 2, column 1: a Moving AI map has a `height` line here"),
        (
            "type octile\nheight 1\nwidth 2\n..",
            "line 4, column 1: a Moving AI map has a `map` line",
        ),
        ("type octile\nheight 1\nwidth 2\nmap\n.#", "line 5, column 2: `#` is not a cell"),
        (
            "type octile\nheight 1\nwidth 2\nmap\n...",
            "line 3, column 7: 2 columns announced, 3 found",
        ),
    ] {
        let found = read(text).unwrap_err();
        assert!(found.starts_with(refusal), "{text:?}: {found}");
    }
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn past_the_limits_the_refusal_takes_little_memory() {
    let endless = |byte: u8| Box::new(io::repeat(byte)) as Box<dyn Read>;
    let of = |piece: &str, bytes: usize| {
        Box::new(io::Cursor::new(piece.repeat(bytes / piece.len()))) as Box<dyn Read>
    };
    let most = 16 << 20;
    for (source, refusal) in [
        (endless(b'.'), "16 MiB"),
        (endless(0), "16 MiB"),
        (Box::new(b"\xFF\xFE".chain(endless(b'0'))), "16 MiB"),
        (of(".", 1025), "more columns than the size limit"),
        (of(".\n", 2050), "more rows than the size limit"),
        (of("0,", most), "more columns than the size limit"),
        (of("[", most), "nested deeper"),
        (of("title\n", most), "no board found"),
    ] {
        let counted = allocation_counter::measure(|| {
            let found = load(source).unwrap_err();
            assert!(found.contains(refusal), "{found}");
        });
        assert!(counted.bytes_max < 50 << 20, "{refusal}: {}", counted.bytes_max);
    }
}

#[test]
fn mutated_inputs_never_panic() {
    let mut rng = Rng::with_seed(20);
    let forms = forms("..#.\n#...\n....\n");
    let (mut read_as_boards, mut refused) = (0, 0);
    for _ in 0..50_000 {
        let mut bytes = encodings(&forms[rng.usize(..forms.len())])[rng.usize(..5)].clone();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..bytes.len());
            let new = if rng.bool() { bytes[rng.usize(..bytes.len())] } else { rng.u8(..) };
            bytes.splice(at..at + rng.usize(..2), Some(new).filter(|_| rng.bool()));
        }
        match read(&bytes) {
            Ok(drawing) => {
                assert_eq!(read(&drawing).as_ref(), Ok(&drawing));
                read_as_boards += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(read_as_boards > 5000 && refused > 5000);
}
