//! `--format c`: the header. `.ci/c` compiles the saved ones, and checks what they give the library.

use std::fs;

use super::bodies::{BAY, CART};
use super::{Outcome, solve};

/// A header without its comments, its advice and its layout.
fn code(header: &str) -> String {
    header
        .lines()
        .filter(|line| !line.starts_with("//") && !line.starts_with("#error"))
        .flat_map(str::split_whitespace)
        .collect()
}

/// Firmware keeps such headers, so these are never written again.
#[test]
fn the_header_has_the_map_and_the_chassis() {
    let flags = "--padding 0.02 --track 0.07 --lidar 0.03,-0.01,cw,180 --speed 0.4,0.6";
    let zone = "--keep-out [[0.9,0],[1,0],[1,0.1]]";
    for (name, args) in [
        ("cart", format!("{CART} {flags}")),
        ("round", "--cell 0.075 --radius 0.1 --track 0.15 --lidar none".into()),
        ("zoned", format!("--cell 0.1 --radius 0.1 --track 0.15 --lidar 0,0,ccw {zone}")),
    ] {
        let outcome = solve(&format!("{args} --format c"), BAY);
        let saved = fs::read_to_string(format!("tests/data/headers/{name}.h")).unwrap();
        assert_eq!((outcome.status, code(&outcome.out)), (0, code(&saved)));
        assert!(outcome.err.contains("PIVOT_MAP_ROWS = 6 and PIVOT_MAP_COLS = 10"));
    }
}

#[test]
fn a_free_cell_is_a_one_and_the_bits_past_the_last_column_are_zero() {
    let out = solve("--cell 0.1 --format c", "#.#......#.\n...........").out;
    assert!(code(&out).contains("MAP_WALLS={{{0xFA,0x05},{0xFF,0x07},}};"), "{out}");
    assert!(code(&out).contains("MAP={2,11,100,{0,200},&MAP_WALLS,NULL};"), "{out}");
}

#[test]
fn the_header_invents_no_figure_of_a_chassis() {
    let round = |flags| solve(&format!("--cell 0.1 --radius 0.1 {flags} --format c"), BAY);
    let Outcome { out, err, .. } = round("");
    assert!(out.contains("MAP") && !out.contains("chassis"), "{out}");
    assert!(err.contains("also give --track and --lidar"), "{err}");
    let out = code(&round("--track 0.15 --lidar 0,0.02,ccw").out);
    assert!(out.contains("{0,20,PIVOT_BEARINGS_COUNTER_CLOCKWISE,PIVOT_DEGREES(0),0}"), "{out}");
    assert!(out.contains("round(chassis,100,150,&LIDAR);returnstatus;"), "{out}");
}

#[test]
fn a_header_needs_a_scale_and_has_no_trip() {
    for (args, cause) in [
        ("", "--format c needs --cell"),
        ("--cell 0.1 --nearest", "this --format has none"),
        ("--cell 0.1 --radius 0.1 --track 0.15 --lidar none --simulate", "this --format has none"),
    ] {
        let Outcome { status, out, err } = solve(&format!("{args} --format c"), BAY);
        assert!(status == 2 && out.is_empty() && err.contains(cause), "{args}: {err}");
    }
}

#[test]
fn the_c_rover_s_header_is_the_one_that_solve_writes() {
    let flags = "--cell 0.1 --radius 0.17 --track 0.23 --lidar 0.06,0,cw --speed 0.4,0.6";
    let outcome = solve(&format!("examples/maps/flat.yaml {flags} --format c"), "");
    assert_eq!(outcome.out, fs::read_to_string("examples/c/flat.h").unwrap());
}
