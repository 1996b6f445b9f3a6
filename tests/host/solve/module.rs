//! `--format rust`: the module, and what it says of memory.

use std::fs;

use pivot_planner::{
    Angle, Board, Body, BodyPlanner, Chassis, Cols, DrivePlanner, Lidar, Navigator, Planner, Point,
    Scale, Width,
};

use super::bodies::{BAY, CART};
use super::{Outcome, solve};

// Firmware keeps such modules, so these are never written again: they must go on compiling.
mod cart {
    include!("../../data/modules/cart.rs");
}

// Most of its items go unused, which must raise no warning.
#[deny(warnings)]
mod round {
    include!("../../data/modules/round.rs");
}

mod driven {
    include!("../../data/modules/driven.rs");
}

mod zoned {
    include!("../../data/modules/zoned.rs");
}

/// A module without its comments and its layout.
fn code(module: &str) -> String {
    module.lines().filter(|line| !line.starts_with("//")).flat_map(str::split_whitespace).collect()
}

#[test]
fn the_module_compiles_to_the_floor_the_scale_and_the_body() {
    for (name, args) in [
        ("cart", format!("{CART} --padding 0.005")),
        ("round", "--cell 0.075 --radius 0.1 --padding 0.02".into()),
    ] {
        let outcome = solve(&format!("{args} --format rust"), BAY);
        let saved = fs::read_to_string(format!("tests/data/modules/{name}.rs")).unwrap();
        assert_eq!(outcome.status, 0);
        for item in code(&saved).split_inclusive(';') {
            assert!(code(&outcome.out).contains(item), "{item}");
        }
    }
    let scale = Scale::new(100, Point::new(0, 600));
    let corners = [(120, 40), (120, -40), (-50, -40), (-50, 40)].map(|(x, y)| Point::new(x, y));
    assert_eq!((cart::ROWS, cart::COLS, cart::SCALE), (6, 10, scale));
    assert_eq!(cart::BODY, Body::new(scale, &corners, 5));
    assert_eq!(cart::FLOOR.to_string().trim_end(), BAY);
    assert_eq!(round::BODY, Body::round(Scale::new(75, Point::new(0, 450)), 120));
}

#[test]
fn with_a_track_and_a_lidar_the_module_has_the_navigator_s_map_and_chassis() {
    let flags = "--padding 0.02 --track 0.07 --lidar 0.03,-0.01,cw,180 --speed 0.4,0.6";
    let outcome = solve(&format!("{CART} {flags} --format rust"), BAY);
    let saved = fs::read_to_string("tests/data/modules/driven.rs").unwrap();
    assert_eq!((outcome.status, code(&outcome.out)), (0, code(&saved)));

    let corners = [(120, 40), (-50, -40)].map(|(x, y)| Point::new(x, y));
    let lidar = Lidar::clockwise(30, -10).facing(Angle::from_degrees(180));
    let chassis = Chassis::with_outline(&corners, 70, Some(lidar)).padding(20).speed(400, 600);
    assert_eq!((driven::CHASSIS_BUILDER, driven::CHASSIS), (chassis, chassis.build()));
    assert_eq!(driven::LIDAR, lidar);
    assert_eq!((driven::MAP.walls(), driven::MAP.scale()), (&cart::FLOOR, cart::SCALE));
}

#[test]
fn zones_bind_the_module_s_floor_and_stay_out_of_its_walls() {
    let outcome =
        solve("--cell 0.1 --keep-out [[0.15,0],[0.3,0],[0.3,0.1]] --format rust", "#...\n....");
    let saved = fs::read_to_string("tests/data/modules/zoned.rs").unwrap();
    assert_eq!((outcome.status, code(&outcome.out)), (0, code(&saved)));
    assert!(outcome.err.contains("WALLS and ZONES take 8 bytes each"), "{}", outcome.err);

    let boards = [&zoned::FLOOR, zoned::MAP.walls(), zoned::MAP.zones().unwrap()];
    assert_eq!(boards.map(Board::to_string), ["#...\n.##.\n", "#...\n....\n", "....\n.##.\n"]);
}

#[test]
fn the_module_invents_no_figure_of_a_chassis() {
    let round = |flags| solve(&format!("--cell 0.1 --radius 0.1 {flags} --format rust"), BAY);
    let Outcome { out, err, .. } = round("");
    assert!(out.contains("MAP") && !out.contains("CHASSIS"), "{out}");
    assert!(err.contains("for the navigator's CHASSIS, also give --track and --lidar"), "{err}");
    for (flags, builder) in [
        ("--track 0.15 --lidar none", "::round(100,150,None,);"),
        ("--track 0.15 --lidar 0,0.02,CCW", "::counter_clockwise(0,20);"),
    ] {
        assert!(code(&round(flags).out).contains(builder), "{}", round(flags).out);
    }
}

#[test]
fn without_a_scale_or_a_body_the_module_has_the_rest() {
    let outcome = solve("--format rust", BAY);
    assert!(outcome.out.contains("FLOOR") && !outcome.out.contains("SCALE"), "{}", outcome.out);
    assert!(!outcome.out.contains("MAP"), "{}", outcome.out);
    let outcome = solve("--format rust --cell 0.1", BAY);
    assert!(outcome.out.contains("SCALE") && !outcome.out.contains("BODY"), "{}", outcome.out);
}

#[test]
fn it_names_the_planner_that_the_robot_needs() {
    for (args, planner) in
        [("", " Planner"), ("--drive rear-axle", " DrivePlanner"), (CART, " BodyPlanner")]
    {
        let err = solve(&format!("{args} --format rust"), BAY).err;
        assert!(err.contains("flash: FLOOR takes 24 bytes"), "{err}");
        assert!(err.contains(&format!("RAM:{planner}<6, 10> takes about")), "{err}");
    }
}

#[test]
fn it_counts_the_scale_and_the_body_only_for_a_body() {
    let bytes = size_of_val(&cart::SCALE) + size_of_val(&cart::BODY);
    let err = |args| solve(&format!("{args} --format rust"), BAY).err;
    assert!(err(CART).contains(&format!("24 bytes, and SCALE and BODY {bytes};")), "{}", err(CART));
    assert!(err("").contains("24 bytes;"), "{}", err(""));
}

/// Each end of the range is within a KiB of the figures that the chip's benchmarks are held to.
#[test]
fn the_stated_code_size_is_the_measured_one() {
    for (args, name) in [("", "planner"), ("--drive rear-axle", "drive"), (CART, "body")] {
        let figures = fs::read_to_string(format!("tests/chip/figures/{name}.toml")).unwrap();
        let line = figures.lines().find(|line| line.starts_with("\"flash/code\"")).unwrap();
        let bytes_on = |core| {
            let (_, rest) = line.split_once(&format!(" {core} = ")).unwrap();
            rest.split([',', ' ']).next().unwrap().parse::<u32>().unwrap()
        };
        let mut measured = ["m0-s", "m0-3", "m3-s", "m3-3"].map(bytes_on);
        measured.sort();

        let err = solve(&format!("{args} --format rust"), BAY).err;
        let (_, rest) = err.split_once("the planner's code takes about ").unwrap();
        let (range, _) = rest.split_once(" KiB on a Cortex-M\n").unwrap();
        let (least, most) = range.split_once(" to ").unwrap();
        for (stated, bytes) in [(least, measured[0]), (most, measured[3])] {
            let stated = 1024 * stated.parse::<u32>().unwrap();
            assert!(stated.abs_diff(bytes) < 1024, "{name}: {range} KiB, but {measured:?} bytes");
        }
    }
}

/// Between one row and the most, a planner's size is right but for its fields' alignment.
fn holds_for<const N: usize, const M: usize>()
where
    Cols<M>: Width,
{
    let map = (".".repeat(M) + "\n").repeat(N);
    for (args, size) in [
        ("", size_of::<Planner<N, M>>()),
        ("--drive rear-axle", size_of::<DrivePlanner<N, M>>()),
        (CART, size_of::<BodyPlanner<N, M>>()),
        (&format!("{CART} --track 0.07 --lidar none"), size_of::<Navigator<N, M>>()),
    ] {
        let err = solve(&format!("{args} --format rust"), &map).err;
        assert!(err.contains(&format!("FLOOR takes {} bytes", size_of::<Board<N, M>>())), "{err}");
        let (_, stated) = err.rsplit_once("> takes about ").unwrap();
        let stated: usize = stated.split(' ').next().unwrap().parse().unwrap();
        assert!(stated.abs_diff(size) <= 32, "{N}x{M}: {stated} stated, {size} taken");
    }
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn the_stated_sizes_are_the_library_s() {
    holds_for::<1, 1>();
    holds_for::<70, 101>();
    holds_for::<500, 200>();
    holds_for::<500, 201>();
    holds_for::<333, 393>();
    holds_for::<900, 777>();
    holds_for::<1024, 1024>();
}
