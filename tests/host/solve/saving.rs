//! `--save`, and the maps that it writes.

use std::fs;

use pivot_planner::StoredMap;

use super::ros_maps::Folder;
use super::{Outcome, command, run};
use crate::closed_loop::place;
use crate::stored::VERSION_1;

const DRAWING: &str = "#.#......#\n....##....\n.......##.\n";

pub fn solve_in(folder: &Folder, args: &str) -> Outcome {
    let mut command = command(args);
    command.current_dir(&folder.0);
    run(command, "")
}

fn with_sample(test: &str) -> Folder {
    let folder = Folder::new(test);
    fs::write(folder.0.join("robot.bin"), VERSION_1).unwrap();
    folder
}

#[test]
fn a_stored_map_is_read_with_its_zones_under_any_name() {
    let folder = with_sample("stored");
    assert_eq!(solve_in(&folder, "robot.bin --format ascii").out, DRAWING);
    let more = solve_in(
        &folder,
        "robot.bin --keep-out [[-0.4,0],[-0.3,0],[-0.3,0.05]] --cell 0.1 --format rust",
    );
    assert!(more.err.contains("dock is at 0.15,-0.02,-90.0"), "{}", more.err);
    assert!(more.out.contains("....##....") && more.out.contains("#........."), "{}", more.out);
}

#[test]
fn walls_zones_and_the_dock_come_back_from_ros() {
    let folder = with_sample("to-ros");
    let saved = solve_in(&folder, "robot.bin --save a#:1.yaml");
    assert!(saved.status == 0 && saved.err.contains("a#:1-keep-out.pgm"), "{}", saved.err);
    let yaml = fs::read_to_string(folder.0.join("a#:1.yaml")).unwrap();
    assert!(yaml.contains("resolution: 0.1\norigin: [-0.4, -0.05, 0]\n"), "{yaml}");
    assert_eq!(solve_in(&folder, "a#:1.yaml --save again.pmap").status, 0);
    assert_eq!(fs::read(folder.0.join("again.pmap")).unwrap(), VERSION_1);

    let finer = solve_in(&folder, "a#:1.yaml --cell 0.05 --format ascii").out;
    assert_eq!(finer.lines().nth(2), Some("........####........"));

    fs::remove_file(folder.0.join("a#:1-keep-out.yaml")).unwrap();
    let refused = solve_in(&folder, "a#:1.yaml --format ascii");
    assert!(
        refused.status == 2 && refused.err.contains("its mask a#:1-keep-out.yaml"),
        "{}",
        refused.err
    );
}

#[test]
fn in_the_image_only_what_a_lidar_can_see_is_black() {
    let folder = Folder::new("greys");
    fs::write(folder.0.join("floor.txt"), "..###\n..###\n").unwrap();
    assert_eq!(solve_in(&folder, "floor.txt --cell 0.1 --save floor.yml").status, 0);
    let image = image::open(folder.0.join("floor.pgm")).unwrap().into_luma8();
    assert_eq!(image.into_raw(), [254, 254, 0, 205, 205].repeat(2));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn a_dock_can_be_given() {
    let folder = with_sample("dock");
    assert_eq!(solve_in(&folder, "robot.bin --dock -0.25,0.1,45 --save b.pmap").status, 0);
    let stored = StoredMap::check(fs::read(folder.0.join("b.pmap")).unwrap()).unwrap();
    assert_eq!(stored.dock, Some(place(-250, 100, 45)));
}

#[test]
fn what_would_lose_something_is_refused_and_writes_nothing() {
    let folder = with_sample("refusals");
    let mut damaged = VERSION_1.to_vec();
    damaged[38] ^= 1;
    for (name, bytes) in
        [("bad", &damaged[..]), ("short", &VERSION_1[..40]), ("old.pgm", b"?"), ("text", b"..")]
    {
        fs::write(folder.0.join(name), bytes).unwrap();
    }
    for (args, cause) in [
        ("bad --save new.pmap", "bad: the map is damaged"),
        ("short --save new.pmap", "end before the map does"),
        ("robot.bin --save old.yaml", "old.pgm is there already"),
        ("robot.bin --save new.png", "end it in .pmap"),
        ("robot.bin --save nowhere/new.pmap", "nowhere/new.pmap: "),
        ("robot.bin --save new.pmap --cell 0.2", "stored with cells of 0.1 m"),
        ("robot.bin --save new.pmap --invert", "leave --invert out"),
        ("robot.bin --save new.pmap --dock 0.05,0.1,east", "not on free floor"),
        ("robot.bin --save new.pmap --dock 0.3,0.1", "needs a heading"),
        ("robot.bin --save new.pmap --format c", "cannot be used with"),
        ("text --save new.pmap", "--save needs --cell"),
    ] {
        let outcome = solve_in(&folder, args);
        assert!(outcome.status == 2 && outcome.err.contains(cause), "{args}: {}", outcome.err);
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 5);
}
