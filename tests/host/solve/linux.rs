//! On a terminal, on a full disk, and under a limit on memory.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use fastrand::Rng;
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};
use testkit::floors::Kind;

use super::{SOLVE, command};
use crate::query::{Grid, empty_grid, picture};

/// What an 80-column terminal is sent for `grid`.
fn on_a_terminal(grid: &Grid, no_color: &str) -> String {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let terminal = openpt(flags).unwrap();
    unlockpt(&terminal).unwrap();
    tcsetwinsize(&terminal, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
        .unwrap();
    let mut child = command("")
        .env_clear()
        .envs([("TERM", "xterm"), ("NO_COLOR", no_color)])
        .stdin(Stdio::piped())
        .stdout(ioctl_tiocgptpeer(&terminal, flags).unwrap())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(picture(grid).as_bytes()).unwrap();

    // Reading ends in an error when the program closes its side.
    let mut shown = Vec::new();
    let _ = File::from(terminal).read_to_end(&mut shown);
    assert!(child.wait().unwrap().success());
    String::from_utf8(shown).unwrap()
}

#[test]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    let grid = empty_grid((30, 10));
    assert!(on_a_terminal(&grid, "").contains("\u{1b}[36m*"));
    assert!(!on_a_terminal(&grid, "1").contains('\u{1b}'));
}

#[test]
fn a_wide_map_is_shrunk_to_the_terminal() {
    assert!(!on_a_terminal(&empty_grid((30, 80)), "1").contains("Shrunk"));
    let shown = on_a_terminal(&empty_grid((30, 1000)), "1");
    assert!(shown.contains("a character is 13x13 cells") && shown.contains(".G\r\n"), "{shown}");
    assert!(shown.lines().all(|line| line.len() <= 80) && shown.lines().count() < 15, "{shown}");
}

#[test]
fn a_shrunk_character_is_a_wall_if_half_of_its_cells_are() {
    // A character is 4x4 cells. The second on the last line has 7 blocked, and the third 8.
    let mut grid = empty_grid((12, 320));
    for (left, count) in [(4, 7), (8, 8)] {
        (0..count).for_each(|at| grid.set((8 + at / 4, left + at % 4), 1));
    }
    let shown = on_a_terminal(&grid, "1");
    assert!(shown.contains("\n..#.") && shown.contains("is 4x4 cells"), "{shown}");
}

#[test]
fn output_that_cannot_be_written_is_a_failure() {
    let full = File::options().write(true).open("/dev/full").unwrap();
    let output = command("examples/maps/sample.txt").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"solve: standard output: "), "{output:?}");
}

/// The limit is on address space, which is never less than the memory in use.
#[test]
#[ignore = "for a release build: run it with --release -- --ignored"]
fn a_1000x1000_maze_solves_in_64_mib_with_either_planner() {
    for kind in [Kind::Maze, Kind::Serpentine] {
        let mut grid = empty_grid((1000, 1000));
        grid.draw(kind, &mut Rng::with_seed(21));
        for drive in ["omni", "rear-axle"] {
            for format in ["text", "json", "svg"] {
                let mut limited = Command::new("sh");
                limited.args(["-c", "ulimit -v 65536 && exec \"$@\"", "sh"]).arg(SOLVE.path());
                limited.args(["--drive", drive, "--format", format]);
                assert_cmd::Command::from_std(limited)
                    .write_stdin(picture(&grid))
                    .assert()
                    .success();
            }
        }
    }
}
