//! `--play`, and a recording in the place of a map.

use std::fs;

use pivot_planner::{Point, Status, Target};
use serde_json::Value;

use super::ros_maps::Folder;
use super::saving::solve_in;
use crate::autopilot::rig::*;

/// A folder with `drive.prec`, which lacks its first bytes and some in the middle.
fn explored(test: &str) -> (Folder, Home) {
    let (folder, mut home) = (Folder::new(test), Home::new(flat(), place(1_400, 1_450, 0), 1));
    home.pilot.record(Some(to_card));
    home.pilot.explore(100).unwrap();
    home.finish(600, Status::Arrived);
    let bytes = CARD.take();
    fs::write(folder.0.join("drive.prec"), [&bytes[100..200_000], &bytes[203_000..]].concat())
        .unwrap();
    (folder, home)
}

#[test]
fn a_damaged_recording_gives_a_map_on_which_the_robot_drives() {
    let (folder, mut home) = explored("recording-to-map");
    let saved = solve_in(&folder, "drive.prec --save home.pmap");
    assert!(saved.status == 0 && !saved.err.contains("may lack"), "{}", saved.err);
    home.reset(place(8_000, 4_300, 70), 2);
    home.pilot.load(fs::read(folder.0.join("home.pmap")).unwrap()).unwrap();
    // The map's origin is where the recording began.
    home.pilot.go_to(Target::at(Point::new(7_600 - 1_400, 0))).unwrap();
    home.finish(120, Status::Arrived);
    let Point { x, y } = home.sim.place().at;
    assert!((x - 7_600).abs() < 200 && (y - 1_450).abs() < 200, "{}", home.state());
}

#[test]
fn a_recording_is_shown_with_its_rays_places_and_statuses() {
    let (folder, home) = explored("play");
    let text = solve_in(&folder, "drive.prec --play").out;
    assert!(text.starts_with("a recording of") && text.contains("gaps: 2\n"), "{text}");
    assert!(
        text.contains("ooooo") && text.contains(" driving\n") && text.ends_with(" arrived\n"),
        "{text}"
    );

    let json: Value =
        serde_json::from_str(&solve_in(&folder, "drive.prec --play --format json").out).unwrap();
    let (last, place) =
        (json["ticks"].as_array().unwrap().last().unwrap(), home.pilot.place().unwrap());
    assert_eq!(last["x"], f64::from(place.at.x) / 1_000.0);
    assert_eq!((&json["gaps"], json.get("clearance")), (&2.into(), None));

    let picture = solve_in(&folder, "drive.prec --play --format svg").out;
    assert!(
        picture.matches("hidden;visible;hidden").count() > 20 && picture.contains("s: arrived")
    );
}

#[test]
fn a_recording_is_drawn_on_the_map_that_it_holds() {
    let (folder, mut home) =
        (Folder::new("play-on-a-map"), Home::new(flat(), place(1_400, 1_450, 0), 1));
    home.pilot.record(Some(to_card));
    home.pilot.load(crate::stored::VERSION_1).unwrap();
    home.wait(1);
    fs::write(folder.0.join("drive.prec"), CARD.take()).unwrap();
    let text = solve_in(&folder, "drive.prec --play").out;
    assert!(text.contains("x keep out") && text.ends_with(" idle\n"), "{text}");
}

#[test]
fn what_cannot_be_played_or_mapped_is_refused_with_the_cause() {
    let folder = Folder::new("bad-recordings");
    let whole = include_bytes!("../../data/stored/version-1.prec");
    for (bytes, args, cause) in [
        (&b"...\n..."[..], "--play", "the bytes hold no recording"),
        (b"PPR\x02 from the future", "--save a.pmap", "is of version 2"),
        (&whole[5_000..], "--play", "too short to say what robot"),
        (&whole[5_000..], "--save a.pmap", "no whole turn of a lidar"),
        (whole, "--invert --save a.pmap", "leave --invert and --unknown out"),
        (whole, "--play --format c", "this --format has none"),
    ] {
        fs::write(folder.0.join("file"), bytes).unwrap();
        let outcome = solve_in(&folder, &format!("file {args}"));
        assert!(outcome.status == 2 && outcome.err.contains(cause), "{args}: {}", outcome.err);
    }
}
