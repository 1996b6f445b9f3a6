//! `--simulate --explore`.

use std::fs;

use serde_json::Value;

use super::ros_maps::Folder;
use super::saving::solve_in;

const ROBOT: &str = "--cell 0.1 --radius 0.17 --track 0.23 --simulate --from-xy 1,1,20 --explore";

/// Two rooms of 3 m by 4 m, with a door between them.
fn two_rooms(test: &str) -> Folder {
    let row = |row| {
        format!("{0}{1}{0}\n", ".".repeat(30), if (4..13).contains(&row) { ".." } else { "##" })
    };
    let folder = Folder::new(test);
    fs::write(folder.0.join("rooms.txt"), (0..40).map(row).collect::<String>()).unwrap();
    folder
}

#[test]
fn it_maps_both_rooms_draws_that_and_saves_a_map_that_can_be_planned_on() {
    let folder = two_rooms("explore");
    let args = format!("rooms.txt --first-row top {ROBOT} --lidar 0.06,0,cw");
    let outcome = solve_in(&folder, &format!("{args} --format json --save made.pmap"));
    let json: Value = serde_json::from_str(&outcome.out).expect(&outcome.err);
    assert_eq!((outcome.status, &json["done"]), (0, &true.into()), "{}", outcome.err);
    assert!((22.5..=24.2).contains(&json["mapped"].as_f64().unwrap()), "{}", json["mapped"]);
    let trip = solve_in(&folder, "made.pmap --radius 0.17 --from-xy 0,0,east --to-xy 4.5,0");
    assert_eq!(trip.status, 0, "{}", trip.err);

    let picture = solve_in(&folder, &format!("{args} --format svg")).out;
    assert!(picture.matches("hidden;visible").count() >= 3, "{picture}");
}

#[test]
fn it_needs_a_lidar_and_takes_no_zones() {
    let folder = two_rooms("explore-refused");
    for (args, cause) in [
        ("--lidar none", "needs a lidar"),
        ("--lidar 0,0,cw --keep-out [[2,2],[3,2],[3,3]]", "cannot be used with"),
    ] {
        let outcome = solve_in(&folder, &format!("rooms.txt --first-row top {ROBOT} {args}"));
        assert!(outcome.status == 2 && outcome.err.contains(cause), "{}", outcome.err);
    }
}
