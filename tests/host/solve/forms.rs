//! Writes a known board in every form, and hides it amid what else files hold. The fuzz target
//! `misread` shares this file.

const SIGNS: [&str; 2] = [".", "#"];
const DIGITS: [&str; 2] = ["0", "1"];
const LINE: [&str; 2] = ["", "\n"];

/// Each row between `before` and `after`. In `before`, `@` is the row's number from 0, and `$` from 1.
fn write(drawing: &str, signs: [&str; 2], separator: &str, [before, after]: [&str; 2]) -> String {
    let row = |(at, row): (usize, &str)| {
        let cells: Vec<_> = row.chars().map(|cell| signs[usize::from(cell == '#')]).collect();
        let before = before.replace('@', &at.to_string()).replace('$', &(at + 1).to_string());
        format!("{before}{}{after}", cells.join(separator))
    };
    drawing.lines().enumerate().map(row).collect()
}

/// `drawing` in the forms that have nothing but a row to a line.
pub fn plain_tables(drawing: &str) -> Vec<String> {
    let write = |signs, separator, around| write(drawing, signs, separator, around);
    let mut forms = vec![
        write(SIGNS, "", LINE),
        write(SIGNS, "", ["\t  ", " \n"]),
        write(SIGNS, " ", ["", "\n\n"]),
        write(["FALSE", "TRUE"], ",", LINE),
        write(["\"0\"", "\"1\""], ",", LINE),
    ];
    forms.extend(["", " ", ",", ", ", ";", "\t", " | "].map(|by| write(DIGITS, by, LINE)));
    forms
}

/// `drawing` in every form.
pub fn forms(drawing: &str) -> Vec<String> {
    let (rows, cols) = (drawing.lines().count(), drawing.find('\n').unwrap());
    let write = |signs, separator, around| write(drawing, signs, separator, around);
    let header =
        |name: &str, separator| self::write(&".\n".repeat(cols), [""; 2], "", [name, separator]);
    let (dense, spaced) = (write(DIGITS, "", LINE), write(DIGITS, " ", LINE));
    let mut forms = plain_tables(drawing);
    forms.extend([
        format!("```text\n{drawing}```\n"),
        format!("# floor 1\n{drawing}"),
        format!("static FLOOR = Board::from_ascii(\"\n{}\");", drawing.trim_end()),
        format!("{rows} {cols}\n{spaced}"),
        format!("The map, at 10x10\n{rows}x{cols}\n{dense}"),
        format!("{rows}\n{dense}"),
        format!("Floor 2,,\n,,\n{},,\n", write(DIGITS, ",", [",", ",\n"])),
        format!("type octile\nheight {rows}\nwidth {cols}\nmap\n{}", write(["G", "T"], "", LINE)),
        format!("[{}]", write(DIGITS, ",", ["[", "],"])),
        format!("[{}]", write(["false", "true"], ",", ["[", "],"])),
        format!("[{}]", write(["0", "100"], ",", ["[", "],"])),
        format!("{{\"name\": \"Bay #1 // 0\", \"b1\": [{}]}}", write(DIGITS, ", ", ["\n[", "],"])),
        format!("b2 = np.array([{}]) # 7", write(["0.", "1."], " ", ["[", "]\n"])),
        format!("int b[{rows}][{cols}] = {{ /* 1 */ {}}};", write(DIGITS, ",", ["{", "}, // 0\n"])),
        format!("let b: [[u8; {cols}]; {rows}] = [{}];", write(DIGITS, ", ", ["[", "],\n"])),
        format!("assert_eq!(f(vec![{}]), 7);", write(DIGITS, ", ", ["vec![", "],"])),
        format!("f(({}))", write(DIGITS, ", ", ["(", ",),"])),
    ]);
    // In a single column, `100` and `1.0` are rows of three signs.
    if cols > 1 {
        let ruler = "---:|".repeat(cols);
        forms.extend([
            write(["0.000e+00", "1.0"], " ", LINE),
            write(["0", "100"], ",", LINE),
            write(["0", "-1"], ",", LINE),
            format!("{}\n{}", header("c@", ","), write(DIGITS, ",", LINE)),
            format!("|{}\n|{ruler}\n{}", header(" c@ ", "|"), write(DIGITS, " | ", ["| ", " |\n"])),
            // pandas: to_csv, to_markdown and print.
            format!("{}\n{}", header(",@", ""), write(DIGITS, ",", ["@,", "\n"])),
            format!("{}\n{}", header(",c@", ""), write(["False", "True"], ",", ["r@,", "\n"])),
            format!(
                "|    |{}\n|-|{ruler}\n{}",
                header(" @", "|"),
                write(DIGITS, "|", ["| @ |", "|\n"])
            ),
            format!(" {}\n{}", header("  @", ""), write(DIGITS, "  ", ["@  ", "\n"])),
            // R: write.csv, write.csv2, write.table and print.
            format!("\"\"{}\n{}", header(",\"V$\"", ""), write(DIGITS, ",", ["\"$\",", "\n"])),
            format!("\"\"{}\n{}", header(";\"V$\"", ""), write(DIGITS, ";", ["\"$\";", "\n"])),
            format!("{}\n{}", header("\"V$\"", " "), write(DIGITS, " ", ["\"$\" ", "\n"])),
            format!("    {}\n{}", header(" [,$]", ""), write(DIGITS, "    ", ["[$,]    ", "\n"])),
        ]);
    }
    forms
}

/// What stands above or below a board. None of it is a row of any board.
pub const CLUTTER: [&str; 22] = [
    "",
    "   ",
    ",,,,",
    "Depot",
    "Floor",
    "Floor 1",
    "Floor 2,,,,",
    "Case 0 1",
    "# ground floor",
    "a,b,c",
    "x,o,x",
    "DOCK.",
    "#ENTRY#",
    "-----",
    "2024-10-01",
    "Total,3,0,1,2",
    "0 = free, 1 = blocked",
    "start = (0, 0)",
    "robot = [(0,0),(0,1)]",
    "robot at [[0,0],[0,1]]",
    "\"ends\": [[0, 0], [4, 4]]",
    "ways = [[-1, 0], [1, 0]]",
];

/// `text` as editors and spreadsheets save it.
pub fn encodings(text: &str) -> [Vec<u8>; 5] {
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    [
        text.trim_end_matches('\n').into(),
        text.replace('\n', "\r").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}
