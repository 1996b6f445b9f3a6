//! Robots of any size, places in metres, and goals that are out of reach.

use serde_json::{Value, json};

use super::ros_maps::{Folder, yaml};
use super::{Outcome, solve};

/// An open floor of 1 x 0.6 m, at `--cell 0.1`.
pub const OPEN: &str = "..........\n..........\n..........\n..........\n..........\n..........";

/// A bay at the lower left, in which `CART` cannot turn.
pub const BAY: &str = "\
###.......
###.......
###.......
..........
###.......
###.......";
pub const CART: &str =
    "--cell 0.1 --footprint [[0.12,0.04],[0.12,-0.04],[-0.05,-0.04],[-0.05,0.04]]";

fn answer(args: &str, map: &str) -> Value {
    serde_json::from_str(&solve(&format!("--format json {args}"), map).out).unwrap()
}

#[test]
fn json_has_each_leg_s_turn_distance_and_end() {
    let trip = "--cell 0.1 --radius 0.05 --from-xy 0.05,0.05,east --to-xy 0.25,0.15";
    let leg = json!({"turn": 26.6, "distance": 0.224, "x": 0.25, "y": 0.15, "row": 4, "col": 2});
    assert_eq!(answer(trip, OPEN), json!({"cost": 4, "length": 0.224, "legs": [leg]}));

    let on_grid = answer(&format!("{trip} --grid-legs"), OPEN);
    let legs = on_grid["legs"].as_array().unwrap().iter();
    let legs: Vec<_> = legs.map(|leg| [&leg["turn"], &leg["distance"]]).collect();
    assert_eq!(json!(legs), json!([[0.0, 0.2], [90.0, 0.1]]));

    // South-south-east is to the left of south.
    let from_south = answer("--cell 0.1 --radius 0.05 --from 0,0,s --to 2,1", OPEN);
    assert_eq!(from_south["legs"][0]["turn"], 26.6);

    let stay = "--cell 0.1 --radius 0.05 --from 1,1,n --to 1,1";
    assert_eq!(answer(stay, OPEN), json!({"cost": 0, "length": 0.0, "legs": []}));
    let nulls = json!({"cost": null, "length": null, "legs": null});
    assert_eq!(answer("--cell 0.1 --radius 0.05", "..#."), nulls);
}

#[test]
fn text_lists_the_legs_as_commands() {
    let out = solve(&format!("{CART} --from-xy 0.15,0.25,west --to-xy 0.45,0.45"), BAY).out;
    let expected = "\
2 legs, 0.5 m, cost 6

###.......
###.G.....
###.*.....
<S***.....
###.......
###.......

S< start   G goal   * the axle's way   # blocked

drive 0.3 m backward to 0.45,0.25
turn 90 degrees right
drive 0.2 m to 0.45,0.45
";
    assert_eq!(out, expected);
    let out = solve(&format!("{CART} --from 3,1,west --to 3,1"), BAY).out;
    assert!(out.starts_with("0 legs, 0 m, cost 0\n") && out.ends_with("# blocked\n"), "{out}");
    let legs = &answer(&format!("{CART} --from 3,1,west --to 1,4"), BAY)["legs"];
    assert_eq!(
        json!([legs[0]["distance"], legs[0]["turn"], legs[1]["turn"]]),
        json!([-0.3, 0.0, -90.0])
    );
}

#[test]
fn padding_adds_to_a_radius_or_a_footprint() {
    let status =
        |body: &str| solve(&format!("--cell 0.1 --from 0,1,e --to 0,3 {body}"), OPEN).status;
    assert_eq!(status("--radius 0.03 --padding 0.02"), 0);
    assert_eq!(status("--radius 0.03 --padding 0.0201"), 2);
    let square = "--footprint \"[[.03,.03],[.03,-.03],[-.03,0]]\"";
    assert_eq!(status(&format!("{square} --padding 0.02")), 0);
    assert_eq!(status(&format!("{square} --padding 0.021")), 2);
}

#[test]
fn two_cells_take_metres_too() {
    let trip = "--cell 0.5 --from-xy 0.1,0.4,e --to-xy 1.4,0.1";
    assert!(solve(trip, "...").out.ends_with("forward x 1          to 0.75,0.25,east\n"));
    assert!(solve(trip, "...").err.contains("it starts on 0.25,0.25,east"));
    let step =
        json!({"move": "forward", "row": 0, "col": 1, "heading": "east", "x": 0.75, "y": 0.25});
    assert_eq!(answer(trip, "...")["route"], json!([step]));
}

#[test]
fn a_place_that_does_not_fit_gets_the_nearest_that_does_in_its_own_units() {
    let round = "--cell 0.1 --radius 0.15";
    for (places, message) in [
        ("--from-xy 0.55,0.05,n --to 2,2", "start 0.55,0.05,north is too near an obstacle"),
        ("--from-xy 0.55,0.05,n --to 2,2", "try --from-xy 0.55,0.15,north"),
        ("--from 5,5,n --to 2,2", "try --from 4,5,north"),
        (
            "--from 2,2,n --to-xy -3,0.25",
            "whose free cells lie between 0,0 and 1,0.6; try --to-xy 0.15,0.25",
        ),
        ("--from 2,2,n --to 2,9", "try --to 2,8"),
        ("", "the default start 0.05,0.55,east is too near"),
    ] {
        let outcome = solve(&format!("{round} {places}"), OPEN);
        assert_eq!((outcome.status, outcome.out.as_str()), (2, ""), "{places}");
        assert!(outcome.err.contains(message), "{places}: {}", outcome.err);
    }
    let err = solve(&format!("{CART} --from 3,1,n --to 1,4"), BAY).err;
    assert!(err.contains("start 3,1,north is too near an obstacle"), "{err}");
    // Two cells to the east it would fit too, but that is beyond the wall.
    let rooms = "#.#...\n#.#...\n#.#...\n#.#...\n#.#...\n...###\n...###\n...###";
    assert!(
        solve(&format!("{round} --from 1,1,s --to 6,1"), rooms)
            .err
            .contains("try --from 6,1,south")
    );
}

#[test]
fn flags_that_make_no_sense_are_refused() {
    for (args, message) in [
        ("--cell 0.1 --radius 0.1 --footprint [[1,0],[0,1],[0,-1]]", "cannot be used with"),
        ("--cell 0.1 --radius 0.1 --drive omni", "cannot be used with"),
        ("--cell 0.1 --radius 0.1 --cost left=2", "cannot be used with"),
        ("--cell 0.1 --from 0,0,e --from-xy 0,0,e", "cannot be used with"),
        ("--cell 0.1 --to 0,0 --to-xy 0,0", "cannot be used with"),
        ("--cell 0.1 --padding 0.1", "--radius"),
        ("--grid-legs", "--radius"),
        ("--cell 0.1 --radius 0.05 --to 1,1,e", "a body's goal has no heading"),
        ("--nearest --format rust", "this --format has none"),
        ("--radius 0.1", "this map has no resolution, so a body needs --cell"),
        ("--to-xy 1,1", "a place in metres needs --cell"),
        ("--cell 0.0625", "a whole number of millimetres"),
        ("--cell -0.1", "a whole number of millimetres"),
        ("--cell 0.1 --radius -1", "cannot be negative"),
        ("--cell 0.1 --radius nan", "out of range"),
        ("--cell 0.1 --radius 10cm", "`10cm` is not a number of metres"),
        ("--cell 0.1 --radius 0", "the body has no length or no width"),
        ("--cell 0.01 --radius 0.3", "try --cell 0.02"),
        ("--cell 0.1 --radius 0.4", "the robot fits nowhere"),
        ("--cell 0.1 --footprint [[1,0],[0,1]]", "write three corners or more"),
        ("--cell 0.1 --footprint [[0.1,0.1],[0.3,0.1],[0.3,-0.1],[0.1,-0.1]]", "does not hold 0,0"),
        ("--cell 0.1 --footprint [[0,0],[0.3,0],[0.3,0.2],[0,0.2]]", "the middle of the axle"),
        ("--cell 0.1 --footprint [[-0.1,0.2],[0.2,-0.1],[0.2,0.2]]", "does not hold 0,0"),
        ("--cell 0.1 --from-xy -1,1", "the start needs a heading, as in -1,1,east"),
    ] {
        let outcome = solve(args, OPEN);
        assert_eq!((outcome.status, outcome.out.as_str()), (2, ""), "{args}");
        assert!(outcome.err.contains(message), "{args}: {}", outcome.err);
    }
}

#[test]
fn without_a_route_it_suggests_a_finer_cell_that_opens_the_gap() {
    let folder = Folder::new("finer").drawn("....##....\n..........\n..........\n....##....");
    let run = |cell| {
        let trip = "--radius 0.025 --from-xy -0.95,-0.95,e --to-xy -0.52,-0.93";
        let map = yaml(&[
            &format!("image: {}", folder.0.join("map.pgm").display()),
            "origin: [-1, -1, 0]",
        ]);
        solve(&format!("{trip} --cell {cell}"), &map)
    };
    let coarse = run("0.1");
    assert!(coarse.status == 1 && coarse.err.contains("try --cell 0.05 "), "{}", coarse.err);
    assert!(coarse.out.starts_with("**#..\nS>#.G\n"), "{}", coarse.out);
    assert_eq!(run("0.05").status, 0);
}

#[test]
fn advice_is_given_only_if_it_finds_a_route() {
    // Two rooms, and a door of 0.4 m between them.
    let rooms = |door: std::ops::Range<usize>| {
        let row = |row| {
            format!("{0}{1}{0}\n", ".".repeat(20), if door.contains(&row) { '.' } else { '#' })
        };
        let folder = Folder::new("advice").drawn(&(0..20).map(row).collect::<String>());
        (yaml(&[&format!("image: {}", folder.0.join("map.pgm").display())]), folder)
    };
    let trip = "--from-xy 0.5,0.5,e --to-xy 1.5,0.5";
    let (map, _folder) = rooms(6..14);
    for places in [trip, "--from 10,10,e --to 10,30"] {
        let outcome = solve(&format!("--radius 0.18 {places}"), &map);
        let (_, advice) = outcome.err.split_once("try ").expect(&outcome.err);
        assert!(outcome.status == 1 && advice.starts_with("--cell 0.025 "), "{advice}");
        assert_eq!(
            solve(&format!("--radius 0.18 {}", advice.lines().next().unwrap()), &map).status,
            0
        );
    }
    let err = solve(&format!("--radius 0.15 --padding 0.06 {trip}"), &map).err;
    assert!(err.contains("a route with --padding 0\n") && !err.contains("--cell"), "{err}");

    let (map, _folder) = rooms(0..0);
    let Outcome { status, err, .. } =
        solve(&format!("--cell 0.1 --radius 0.1 --padding 0.05 {trip}"), &map);
    assert!(status == 1 && !err.contains("--cell") && !err.contains("--padding"), "{err}");
    // An image alone is never resampled, so there `--cell` cannot open a gap.
    let outcome = solve("--cell 0.1 --radius 0.05", "P2 3 1 1 1 0 1");
    assert!(outcome.status == 1 && !outcome.err.contains("--cell"), "{}", outcome.err);
}

#[test]
fn nearest_goes_as_near_as_it_can_and_says_how_far_short() {
    let walled = ".....#..\n".repeat(3);
    let outcome = solve("--to 2,7 --nearest", &walled);
    assert!(outcome.status == 0 && outcome.out.starts_with("5 moves\n"), "{}", outcome.out);
    assert_eq!(outcome.err, "solve: stopped on 2,4, 3 cells short of the goal 2,7\n");
    for (args, short) in [
        ("--to 2,7 --drive rear-axle --cost backward=off", 3.162),
        ("--to 2,5", 1.0),
        ("--to 2,4", 0.0),
        ("--to 6,7", 5.0),
        ("--to 2,7 --cell 0.1 --radius 0.05", 0.3),
        ("--to-xy -0.15,0.25 --cell 0.1 --radius 0.05", 0.2),
    ] {
        assert_eq!(answer(&format!("--nearest {args}"), &walled)["short"], short, "{args}");
    }
    let outcome = solve("--to 0,1,w --nearest", "...");
    assert!(outcome.err.contains("stopped on 0,1, but cannot take the pose 0,1,west"));
}
