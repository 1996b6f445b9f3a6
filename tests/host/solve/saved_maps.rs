//! Maps as people save them: each is read rightly, or refused with the cause and the way on.

use std::fs;

use image::RgbaImage;
use serde_json::Value;

use super::floor::Options;
use super::ros_maps::{Folder, yaml};
use super::{command, solve};

const SAVED: &str = "tests/data/saved-maps";
const TRIP: &str = "--radius 0.02 --from-xy 0.075,0.125,e --to-xy 0.125,0.125";

/// A case must end with its `exit` status, print its `board` if it has one, and say what it `says`.
#[test]
fn each_saved_map_gives_its_stated_result() {
    let cases = fs::read_to_string(format!("{SAVED}/cases.jsonl")).unwrap();
    assert_eq!(cases.lines().count(), 20);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let args = case["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
        let run = command("").args(args).current_dir(SAVED).output().unwrap();
        let [out, err] = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(*case.get("exit").unwrap_or(&0.into()), run.status.code().unwrap(), "{case}");
        assert!(err.contains(case["says"].as_str().unwrap()), "{case}: {err}");
        assert!(
            case.get("board").is_none_or(|board| *board == Value::from_iter(out.lines())),
            "{case}: {out}"
        );
    }
}

#[test]
fn the_savers_grey_is_unknown_at_any_free_threshold() {
    let folder = Folder::new("grey").greys(4, &[254, 205, 206, 254]);
    for mode in ["mode: trinary", "mode: scale"] {
        assert_eq!(folder.grounds(&["free_thresh: 0.25", mode]), ".?..");
    }
    let folder = folder.greys(3, &[1, 50, 1]);
    assert_eq!(folder.grounds(&["free_thresh: 0.25", "negate: 1"]), ".?.");
}

#[test]
fn no_threshold_mode_or_alpha_makes_a_wall_unknown() {
    let folder = Folder::new("walls").greys(6, &[255, 254, 205, 40, 0, 255]);
    for mode in ["mode: trinary", "mode: scale"] {
        assert_eq!(folder.grounds(&["free_thresh: 0", "occupied_thresh: 1", mode]), "..?##.");
    }
    let pixels = [[255; 4], [0, 0, 0, 250], [0, 0, 0, 1], [0; 4], [255; 4]];
    RgbaImage::from_raw(5, 1, pixels.concat()).unwrap().save(folder.0.join("map.png")).unwrap();
    assert_eq!(folder.grounds(&["image: map.png"]), ".##?.");
}

#[test]
fn walls_on_a_clear_image_get_advice_about_alpha_that_works() {
    let folder = Folder::new("clear");
    let pixels = [[0; 4], [0, 0, 0, 255], [0; 4]];
    RgbaImage::from_raw(3, 1, pixels.concat()).unwrap().save(folder.0.join("map.png")).unwrap();
    let refusal = folder.read(&["image: map.png"], Options::default()).unwrap_err();
    assert!(refusal.contains("since alpha") && refusal.contains("--unknown free"), "{refusal}");
    let options = Options { unknown_is_free: true, ..Options::default() };
    assert_eq!(folder.read(&["image: map.png"], options).unwrap().floor.to_string(), ".#.\n");
}

#[test]
fn stray_pixels_do_not_widen_the_board_but_a_room_or_a_near_patch_does() {
    // A floor of 2 x 1 m, and a patch of `width` x 20 pixels that starts `gap` pixels from it.
    let read = |gap: usize, width: usize| {
        let row = [vec![254; 40], vec![205; gap], vec![254; width]].concat();
        let folder = Folder::new("strays").greys(row.len(), &row.repeat(20));
        let map = folder.read(&[], Options::default()).unwrap();
        (map.floor.cols, map.remarks.iter().any(|remark| remark.contains("stray")))
    };
    assert_eq!([read(2000, 1), read(20, 19)], [(40, true); 2]);
    assert_eq!([read(19, 1), read(100, 20)], [(60, false), (160, false)]);
}

#[test]
fn a_map_in_doubt_gives_no_metres_and_no_module() {
    for (map, way_on) in [
        ("turned.yaml", "write 0"),
        ("plain.pgm --cell 0.05", "saved-maps/plain.yaml instead"),
        ("moved.pgm --cell 0.05", "saved-maps/moved.yaml instead"),
        ("occupancy.csv --cell 0.05", "--first-row bottom"),
    ] {
        let run = |args| solve(&format!("{SAVED}/{map} {args}"), "");
        for args in
            [TRIP, "--radius 0.02 --format rust", "--radius 0.02 --from 1,1,e --to-xy 0.125,0.125"]
        {
            let outcome = run(args);
            assert_eq!((outcome.status, outcome.out.as_str()), (2, ""), "{map} {args}");
            assert!(outcome.err.contains(way_on), "{map}: {}", outcome.err);
        }
        let outcome = run("--radius 0.02 --from 1,1,e --to 1,2 --format json");
        assert!(outcome.status == 0 && !outcome.out.contains("\"x\""), "{map}: {}", outcome.out);
    }
}

#[test]
fn an_image_s_yaml_is_found_under_any_name() {
    let folder = Folder::new("beside").drawn("..");
    let run = || solve(&format!("{} --format rust", folder.0.join("map.pgm").display()), "");
    fs::write(folder.0.join("map.yaml"), "speed: 1").unwrap();
    fs::write(folder.0.join("other.yaml"), yaml(&["image: other.pgm"])).unwrap();
    assert_eq!(run().status, 0);
    fs::write(folder.0.join("home.YML"), yaml(&[r"image: C:\maps\map.pgm"])).unwrap();
    assert!(run().status == 2 && run().err.contains("home.YML instead"), "{}", run().err);
}

#[test]
fn a_yaw_counts_only_if_it_moves_the_map() {
    let folder = Folder::new("yaw").drawn(&".".repeat(100));
    let is_in_doubt = |yaw| {
        let map = folder.read(&[&format!("origin: [0, 0, {yaw}]")], Options::default());
        map.unwrap().doubt.is_some()
    };
    assert_eq!(
        ["-0.0", "1e-9", "6.283185", "nan", ".NaN", "-nan(ind)"].map(is_in_doubt),
        [false; 6]
    );
    assert_eq!(["0.001", "-3.14159"].map(is_in_doubt), [true; 2]);
}

#[test]
fn first_row_says_which_way_up_a_table_is() {
    let ascii = |args, map| solve(&format!("--format ascii {args}"), map).out;
    assert_eq!(ascii("--first-row Bottom", "0,100\n0,0\n-1,0"), "#.\n..\n.#\n");
    assert_eq!(ascii("--first-row top", "0,100\n0,0\n-1,0"), ".#\n..\n#.\n");
    assert!(solve("--first-row bottom", "S.G\n###").out.ends_with("to 1,1,east\n"));
    let status = |args, map| solve(&format!("--format rust {args}"), map).status;
    assert_eq!(["0,0\n0,100", "[[0,0],[0,-1]]"].map(|map| status("", map)), [2; 2]);
    assert_eq!(["0,0\n0,1", "0,1\n0,-1", "0,0\n0,?"].map(|map| status("", map)), [0; 3]);
    assert_eq!(status("--first-row top", "0,0\n0,100"), 0);
    assert_eq!(status("--first-row top", "P2 2 1 1 1 1"), 2);
}

#[test]
fn a_ros_map_needs_the_robot_s_size_unless_the_places_are_cells() {
    let status = |args| solve(&format!("{SAVED}/plain.yaml {args}"), "").status;
    assert_eq!(["", "--format rust"].map(status), [2; 2]);
    assert_eq!(["--cell 0.05 --format rust", "--from 0,0,e --to 1,3"].map(status), [0; 2]);
}

#[test]
fn costly_files_are_refused_in_little_memory() {
    let folder = Folder::new("costly").drawn("..");
    fs::write(folder.0.join("header.ppm"), "P6\n8000 8000\n65535\n").unwrap();
    let mut bitmap = fs::read(format!("{SAVED}/bitmap.bmp")).unwrap();
    bitmap[18..26].copy_from_slice([8000_u32.to_le_bytes(); 2].as_flattened());
    fs::write(folder.0.join("header.bmp"), bitmap).unwrap();
    for (change, refusal) in [
        (format!("a: &a [{}]\nb: [{}]", "0,".repeat(3000), "*a,".repeat(3000)), "bad YAML"),
        (format!("a: {}", "[".repeat(200_000)), "bad YAML"),
        (format!("a:\n{}", "- ".repeat(100_000)), "bad YAML"),
        ("image: header.ppm".into(), "cannot hold 8000x8000 pixels"),
        ("image: header.bmp".into(), "cannot hold 8000x8000 pixels"),
    ] {
        let counted = allocation_counter::measure(|| {
            let found = folder.read(&[&change], Options::default()).unwrap_err();
            assert!(found.contains(refusal), "{found}");
        });
        assert!(counted.bytes_max < 8 << 20, "{refusal}: {}", counted.bytes_max);
    }
    let waypoints = format!("stops:\n{}{}", "# gone\n".repeat(200), "- [1, 2, 0]\n".repeat(5000));
    assert!(folder.read(&[&waypoints], Options::default()).is_ok());
}
