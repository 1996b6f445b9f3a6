//! The forms of a map.

use std::io::{self, Read};

use fastrand::Rng;

use super::input;
use crate::query::{any_grid, picture};

/// The drawing that `bytes` are read as, or the refusal.
fn read(bytes: impl AsRef<[u8]>) -> Result<String, String> {
    let read = input::read(bytes.as_ref());
    read.map(|(floor, _)| floor.to_string()).map_err(|refusal| refusal.to_string())
}

/// `drawing` in every form.
fn forms(drawing: &str) -> Vec<String> {
    let (rows, cols) = (drawing.lines().count(), drawing.find('\n').unwrap());
    let write =
        |[free, blocked]: [&str; 2], separator: &str, [before, after]: [&str; 2]| -> String {
            let row = |row: &str| -> String {
                let cells: Vec<_> =
                    row.chars().map(|cell| if cell == '#' { blocked } else { free }).collect();
                format!("{before}{}{after}", cells.join(separator))
            };
            drawing.lines().map(row).collect()
        };
    let (signs, digits, line) = ([".", "#"], ["0", "1"], ["", "\n"]);
    let mut forms = vec![
        write(signs, "", ["\t  ", " \n"]),
        write(signs, " ", ["", "\n\n"]),
        format!("```text\n{drawing}```\n"),
        format!("# floor 1\n{drawing}"),
        format!("static FLOOR = Board::from_ascii(\"\n{}\");", drawing.trim_end()),
        format!("{rows} {cols}\n{}", write(digits, " ", line)),
        format!("Map 10x10\n{rows}x{cols}\n{}", write(digits, "", line)),
        format!("{rows}\n{}", write(digits, "", line)),
        format!("Floor 2,,\n,,\n{},,\n", write(digits, ",", [",", ",\n"])),
        format!("type octile\nheight {rows}\nwidth {cols}\nmap\n{}", write(["G", "T"], "", line)),
        format!("[{}]", write(digits, ",", ["[", "],"])),
        format!("{{\"name\": \"Bay #1 // 0\", \"b1\": [{}]}}", write(digits, ", ", ["\n[", "],"])),
        format!("b2 = np.array([{}]) # 7", write(["0.", "1."], " ", ["[", "]\n"])),
        format!("int b[{rows}][{cols}] = {{ /* 1 */ {}}};", write(digits, ",", ["{", "}, // 0\n"])),
        format!("let b: [[u8; {cols}]; {rows}] = [{}];", write(digits, ", ", ["[", "],\n"])),
        format!("assert_eq!(f(vec![{}]), 7);", write(digits, ", ", ["vec![", "],"])),
        format!("f(({}))", write(digits, ", ", ["(", ",),"])),
    ];
    forms.extend(
        ["", " ", ",", ", ", ";", "\t", " | "].map(|separator| write(digits, separator, line)),
    );
    if cols > 1 {
        let names: Vec<_> = (0..cols).map(|col| format!("c{col}")).collect();
        forms.push(format!("{}\n{}", names.join(","), write(["\"0\"", "\"1\""], ",", line)));
        forms.push(write(["0.000e+00", "1.0"], " ", line));
    }
    forms
}

/// `text` as editors and spreadsheets save it.
fn encodings(text: &str) -> [Vec<u8>; 5] {
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    [
        text.trim_end_matches('\n').into(),
        text.replace('\n', "\r").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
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
                read => assert_eq!(read.as_ref(), Ok(&drawing), "{form}"),
            }
        }
    }
}

#[test]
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
fn a_stray_blank_line_is_read_past_with_a_remark() {
    let (floor, remark) = input::read(&b"0,0,0,1\n0,1,0,0\n,,,\n1,0,0,0\n"[..]).unwrap();
    assert_eq!(floor.to_string(), "...#\n.#..\n#...\n");
    assert!(remark.unwrap().to_string().starts_with("line 4, column 1: read on past a blank line"));
}

#[test]
fn a_title_may_have_as_many_words_as_the_map_has_columns() {
    assert_eq!(read("Test case 1\n0 0 1"), Ok("..#\n".into()));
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
        ("2 4\n0 0 0\n0 0 0", "line 1, column 1: 4 columns announced, 3 found"),
        ("...\n..", "line 2, column 1: this row has 2 cells, the one before it has 3"),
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
        ("0,0,0\n0,,0", "line 2, column 3: an empty field is not a cell"),
        ("0,0,\n,0,0", "line 2, column 1: this row starts in another column"),
        ("0,0;1,0", "line 1, column 1: `0,0` is not a cell"),
        ("00 01\n01 00", "line 1, column 1: `00` is not a cell"),
        ("0 0.5", "line 1, column 3: `0.5` is not a cell"),
        ("0.0\n1.0", "line 1, column 2: `.` mixes . and # with 0 and 1"),
        ("..\n.\u{1b}", "line 2, column 2: `\\u{1b}` is not a cell"),
        ("...\n...\n\n...\n...", "line 4, column 1: a second board may start here"),
        ("..\n..\n\n..", "line 4, column 1: a second board may start here"),
        ("Just words", "line 1, column 1: no board found"),
        ("0\u{0}1\u{0}", "not text"),
        ("[[0,0],[0,-1]]", "line 1, column 11: `-` is not a cell"),
        ("[[0,0],[0,,1]]", "line 1, column 11: something is missing before this comma"),
        ("[[0,0],[]]", "line 1, column 8: this row has no cells"),
        ("[[0,0],1]", "line 1, column 8: `1` is not a row"),
        ("[[0,0],\n[0,0]", "line 1, column 1: this `[` is never closed"),
        ("[[0,0},[0,0]]", "line 1, column 6: this `}` does not close"),
        ("[[0,0]],[0,0]]", "line 1, column 9: this row is outside"),
        ("[[[0,0]]]", "line 1, column 3: lists are nested deeper"),
        ("[[0,[0]]]", "line 1, column 5: lists are nested deeper"),
        ("type octile-corner\nheight 1", "line 1, column 6: maps of type `octile-corner`"),
        ("type octile\nwidth 1", "line 2, column 1: a Moving AI map has a `height` line here"),
        (
            "type octile\nheight 1\nwidth 2\n..",
            "line 4, column 1: a Moving AI map has a `map` line",
        ),
        ("type octile\nheight 1\nwidth 2\nmap\n.#", "line 5, column 2: `#` is not a cell"),
        (
            "type octile\nheight 1\nwidth 2\nmap\n...",
            "line 2, column 8: 2 columns announced, 3 found",
        ),
    ] {
        let found = read(text).unwrap_err();
        assert!(found.starts_with(refusal), "{text:?}: {found}");
    }
}

#[test]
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
            let found = input::read(source).unwrap_err().to_string();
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
