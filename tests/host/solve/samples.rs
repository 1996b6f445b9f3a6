//! Each file in `tests/data/inputs` gives the result that the README there states.

use std::fs;

use super::solve;

const SAMPLE: &str = "...##\n...#.\n.#.##\n##..#\n.....\n";

/// What the message for each `bad-` and `remark-` file holds.
const MESSAGES: [(&str, &str); 19] = [
    ("bad-ragged.txt", "line 1, column 70: this row has 4 cells, the others have 5"),
    ("bad-cell.txt", "line 3, column 5: `2` is not a cell"),
    ("bad-first-row.txt", "line 1, column 3: `o` is not a cell"),
    ("bad-size-line.txt", "line 1, column 1: 6 rows announced, 5 found"),
    ("bad-two-boards.txt", "line 2, column 5: a second board starts here"),
    ("bad-short.map", "line 2, column 8: 6 rows announced, 5 found"),
    ("bad-huge.map", "line 2, column 8: `4000000000` is outside the size limit"),
    ("bad-empty.txt", "no board found"),
    ("bad-label-row.txt", "line 1, column 1: `D` is not a cell"),
    ("bad-label-in-wall.txt", "line 1, column 2: `E` is not a cell"),
    ("bad-lettered-row.csv", "line 1, column 1: `x` is not a cell"),
    ("bad-blank-is-free.csv", "line 2, column 1: a blank is not a free cell: write `0` or `.`"),
    ("bad-space-is-free.txt", "line 2, column 1: a blank is not a free cell: write `0` or `.`"),
    ("bad-one-is-free.csv", "the default start 0,0,east is blocked"),
    ("bad-one-is-free.csv", "1 is read as blocked; if it means free on this map, --invert"),
    ("bad-thin-walls.txt", "line 1, column 1: `o` is not a cell"),
    ("bad-thin-walls.txt", "These forms can be read"),
    ("remark-empty-rows.csv", "skipped line 2, line 4, line 6, line 8"),
    ("remark-header.txt", "remark-header.txt: skipped lines 1-3"),
];

#[test]
fn each_sample_input_gives_its_stated_result() {
    let files = fs::read_dir("tests/data/inputs").unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = names.filter(|name| name != "README.md").collect();
    assert_eq!(names.len(), 42);
    for name in names {
        let path = format!("tests/data/inputs/{name}");
        let outcome = solve(&path, "");
        let messages: Vec<_> = MESSAGES.iter().filter(|(file, _)| name == *file).collect();
        assert_eq!(!messages.is_empty(), name.starts_with("bad-") || name.starts_with("remark-"));
        for (_, message) in messages {
            assert!(outcome.err.contains(message), "{name}: {}", outcome.err);
        }
        if name.starts_with("bad-") || name.starts_with("either-") && outcome.status != 0 {
            assert_eq!((outcome.status, outcome.out.as_str()), (2, ""), "{name}");
        } else {
            assert!(outcome.status == 0 && outcome.out.starts_with("7 moves\n"), "{name}");
            assert_eq!(solve(&format!("{path} --format ascii"), "").out, SAMPLE, "{name}");
        }
    }
    assert!(solve("tests/data/inputs/bad-one-is-free.csv --invert", "").out.starts_with("7 moves"));
}
