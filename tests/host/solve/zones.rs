//! Keep-out zones: polygons, a boundary and Nav2's masks.

use std::fs;

use fastrand::Rng;
use image::RgbaImage;
use pivot_planner::{Cell, Point, Scale};

use super::ros::Mask;
use super::ros_maps::{Folder, yaml};
use super::simulate::{ACROSS, ROUND, drive, number, room, ticks};
use super::{Outcome, command, solve};

const OPEN: &str = "......\n......\n......";

/// Writes the YAML of the folder's image.
fn mask(folder: &Folder, changes: &[&str]) -> std::path::PathBuf {
    let path = folder.0.join("mask.yaml");
    fs::write(&path, yaml(changes)).unwrap();
    path
}

/// The folder's path may have spaces, so it is an argument by itself.
fn masked(folder: &Folder, changes: &[&str], args: &str, map: &str) -> Outcome {
    let mut command = command(args);
    command.arg("--keep-out-mask").arg(mask(folder, changes));
    super::run(command, map)
}

#[test]
fn polygons_close_every_cell_that_they_overlap() {
    let zones =
        "--keep-out [[0.1,0],[0.2,0],[0.2,0.101]] --keep-out [[0.35,9],[0.351,0.25],[0.35,0.25]]";
    let boundary = "--boundary [[0,0],[0.599,0],[0.599,0.3],[0,0.3],[0,0]]";
    let outcome = solve(&format!("--cell 0.1 {zones} {boundary} --format ascii"), OPEN);
    assert_eq!((&*outcome.out, &*outcome.err), ("...#.#\n.#...#\n.#...#\n", ""));
}

#[test]
fn the_planners_go_round_a_zone_and_the_pictures_show_it() {
    let zone = "--cell 0.1 --keep-out [[0.2,0.2],[0.4,0.2],[0.4,0.3],[0.2,0.3]] --to 0,5";
    for robot in ["", "--drive rear-axle", "--radius 0.04"] {
        let text = solve(&format!("{zone} {robot}"), OPEN).out;
        let rows: Vec<_> = text.lines().skip(2).collect();
        assert_eq!((&rows[0][2..4], &rows[1][2..4]), ("xx", "**"), "{text}");
        assert!(rows[4].ends_with("x keep out"), "{text}");
    }
    let svg = solve(&format!("{zone} --format svg"), OPEN).out;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let violet = document.descendants().find(|node| node.attribute("stroke") == Some("#b7a2d9"));
    assert_eq!(violet.unwrap().attribute("d"), Some("M-.5 0m2 0h2"));
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn the_navigator_obeys_a_zone_that_the_lidar_and_the_locator_do_not_see() {
    let zone = "--keep-out [[1.5,0],[2.5,0],[2.5,1.5],[1.5,1.5]]";
    let (status, answer) = drive(&format!("{ROUND} {ACROSS} {zone}"));
    let gap = |[_, x, y, _]: [f64; 4]| ((x - 2.0).abs() - 0.5).max(0.0).hypot((y - 1.5).max(0.0));
    let least = ticks(&answer).into_iter().map(gap).fold(f64::MAX, f64::min);
    assert!(status == 0 && least > 0.17 && number(&answer, "short") < 0.08, "{least}");

    // A field has no wall in the lidar's range, and a boundary does not give it one.
    let field = (".".repeat(100) + "\n").repeat(100);
    let args = "--cell 0.5 --radius 0.17 --track 0.23 --lidar 0,0,cw --simulate \
                --boundary [[20,23],[30,23],[30,27],[20,27]] --from-xy 21,25,e --to-xy 29,25";
    assert!(solve(args, &field).out.contains("failed: the robot's place"));
}

#[test]
fn a_boundary_alone_is_a_map() {
    let lawn = "--no-map --cell 0.5 --boundary [[-1,2],[1.2,2],[1.2,1],[0,1],[0,0],[-1,0]]";
    let outcome = solve(&format!("{lawn} --format ascii"), "");
    assert_eq!((&*outcome.out, &*outcome.err), ("....#\n....#\n..###\n..###\n", ""));
    let trip = "--radius 0.17 --track 0.23 --simulate --from-xy -0.6,0.4,0 --to-xy 0.7,1.7";
    for lidar in ["none", "0,0,cw"] {
        let outcome = solve(&format!("{lawn} {trip} --lidar {lidar}"), "");
        assert_eq!(outcome.status, 0, "{}", outcome.err);
    }
}

#[test]
fn a_c_header_has_the_walls_and_the_zones_apart() {
    let header = solve("--cell 0.1 --keep-out [[0.1,0],[0.2,0],[0.2,0.1]] --format c", "#...").out;
    assert!(header.contains("MAP_WALLS = {{\n    {0x0E},"), "{header}");
    assert!(header.contains("MAP_ZONES = {{\n    {0x0D},"), "{header}");
    assert!(header.ends_with("&MAP_WALLS, &MAP_ZONES};\n"), "{header}");
}

#[test]
fn a_mask_closes_each_cell_that_a_black_pixel_overlaps_whatever_its_grid() {
    let mut rng = Rng::with_seed(1);
    let mut counts = [0; 2];
    for _ in 0..100 {
        let greys: Vec<_> = (0..35).map(|_| if rng.u8(..6) == 0 { 0 } else { 254 }).collect();
        let folder = Folder::new("mask-grid").greys(7, &greys);
        let (pixel, size) = (10 * rng.i32(1..12), 10 * rng.i32(1..12));
        let [x, y] = [(); 2].map(|()| 10 * rng.i32(-30..10));
        let resolution = format!("resolution: {pixel}e-3");
        let mask =
            Mask::open(&mask(&folder, &[&resolution, &format!("origin: [{x}e-3, {y}e-3, 0]")]));
        let (mask, scale) = (mask.unwrap(), Scale::new(size as u32, Point::new(-200, 200)));
        assert_eq!(mask.remarks, [""; 0]);

        let overlap =
            |of_cell: i32, of_pixel: i32| of_cell < of_pixel + pixel && of_pixel < of_cell + size;
        for (row, col) in (0..144).map(|cell| (cell / 12, cell % 12)) {
            let is_closed = (0..35).filter(|&at| greys[at as usize] == 0).any(|at| {
                overlap(-200 + col * size, x + at % 7 * pixel)
                    && overlap(200 - (row + 1) * size, y + (4 - at / 7) * pixel)
            });
            assert_eq!(mask.closes(scale, Cell::new(row as u16, col as u16)), is_closed);
            let cell = [Cell::new(row as u16, col as u16)];
            assert!(!greys.contains(&0) || mask.misses(scale, cell.into_iter()) != is_closed);
            counts[usize::from(is_closed)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
}

#[test]
fn a_mask_s_unknown_is_open_and_its_other_greys_are_closed() {
    let folder = Folder::new("mask-modes").greys(6, &[255, 205, 150, 100, 50, 0]);
    for (change, args, cells) in [
        ("mode: trinary", "", "..####\n"),
        ("mode: scale", "", "..####\n"),
        ("mode: raw", "", "..###.\n"),
        ("negate: 1", "", "####..\n"),
        ("mode: trinary", "--unknown free", "..####\n"),
    ] {
        let args = format!("--cell 0.05 --format ascii {args}");
        let Outcome { out, err, .. } = masked(&folder, &[change], &args, "......");
        assert_eq!((&*out, err.contains("coloured areas count")), (cells, true), "{change}");
    }
    // The flag is about the map alone.
    let inverted = masked(&folder, &[], "--cell 0.05 --format ascii --invert", "######");
    assert_eq!(inverted.out, "..####\n");
}

#[test]
fn paint_of_any_colour_closes_floor() {
    let paints = [
        [160, 0, 200, 255],
        [63, 72, 204, 255],
        [255, 255, 153, 255],
        [195, 195, 195, 255],
        [230, 230, 230, 255],
        [255, 0, 0, 60],
        [0, 0, 0, 255],
    ];
    let blanks = [[255; 4], [254, 254, 254, 255], [205, 205, 205, 255], [0; 4]];
    let folder = Folder::new("mask-paint");
    let image = RgbaImage::from_raw(11, 1, [&paints[..], &blanks].concat().concat()).unwrap();
    image.save(folder.0.join("mask.png")).unwrap();
    for mode in ["mode: trinary", "mode: scale"] {
        let changes = ["image: mask.png", "free_thresh: 0.25", mode];
        let outcome = masked(&folder, &changes, "--cell 0.05 --format ascii", &".".repeat(11));
        assert_eq!(outcome.out, "#######....\n", "{mode}");
    }
}

#[test]
fn all_of_a_polygon_is_read_or_it_is_refused() {
    let triangle = "[[-0.2,-0.2],[0.3,0],[0,0.3]]";
    for flag in ["--keep-out", "--boundary", "--footprint", "--area"] {
        for more in [",[[4,1],[5,1],[5,2]]", "[[4,1],[5,1],[5,2]]", "],[1,1]]", "]", "x", ";[1,1]"]
        {
            let Outcome { status, err, .. } =
                solve(&format!("--cell 0.1 {flag} {triangle}{more}"), OPEN);
            assert!(status == 2 && err.contains("nothing after that one list"), "{more}: {err}");
        }
    }
}

#[test]
fn the_walls_of_a_mask_that_is_a_copy_of_the_map_are_no_zones() {
    let folder = Folder::new("mask-copy").drawn("#..#");
    let header = masked(&folder, &[], "--cell 0.05 --format c", "#...").out;
    assert!(header.contains("MAP_ZONES = {{\n    {0x07},"), "{header}");
    let err = masked(&folder, &[], "--cell 0.05 --format ascii", "#..#").err;
    assert!(err.ends_with("mask.yaml closes no free cell\n"), "{err}");
}

#[test]
fn no_finer_cell_is_advised_that_only_works_without_the_zones() {
    let trip = "examples/maps/flat.yaml --cell 0.2 --radius 0.17 --from-xy 0,0,e --to-xy 8.9,5.8";
    let outcome = solve(&format!("{trip} --keep-out [[4,-9],[4.01,-9],[4,9]]"), "");
    assert!(outcome.status == 1 && !outcome.err.contains("finer"), "{}", outcome.err);
}

#[test]
fn bad_zones_are_refused_with_the_cause() {
    let check = |Outcome { status, out, err }, cause| {
        assert!(status == 2 && out.is_empty() && err.contains(cause), "{cause}: {err}");
    };
    let corner = "[[0,2],[1,2],[1,3],[0,3]]";
    for (args, cause) in [
        ("--keep-out [[0,0],[1,1]]", "write three corners or more"),
        ("--keep-out [[0,0],[1,0],[0,1],[1,1]]", "those from corners 1 and 3 do"),
        ("--boundary [[0,0],[1,1],[2,2]]", "must not all be on one line"),
        ("--boundary [[0,0],[1,1],[2e9,2]]", "out of range for metres"),
        ("--keep-out [[900,900],[1500,900],[900,1500]]", "zone from 900,900 is off the map"),
        ("--boundary [[9,9],[10,9],[9,10]]", "leave no cell free"),
        (&format!("--keep-out {corner} --from-xy 0.8,2.2,e"), "0.8,2.2,east is in a keep-out zone"),
        (&format!("--boundary {corner} --from-xy 0.7,2.2,e"), "or outside the boundary; try --to"),
        ("--no-map", "--boundary"),
        (&format!("- --no-map --boundary {corner}"), "cannot be used with"),
        ("--no-map --boundary [[0,0],[5000,0],[0,4000]]", "--cell 4.883 would fit"),
        ("--keep-out-mask no-such-file", "the mask no-such-file: "),
        ("--keep-out-mask examples/maps/flat.pgm", "name its map_server YAML"),
    ] {
        check(solve(&format!("--cell 0.1 {args}"), &room()), cause);
    }
    check(solve(&format!("--keep-out {corner}"), OPEN), "a boundary needs --cell");
    check(solve(&format!("--cell 1 --keep-out {corner}"), "0,100\n-1,0\n0,0"), "--first-row");
    let folder = Folder::new("mask-refusals").drawn("#..#");
    check(masked(&folder, &["origin: [0, 0, 0.5]"], "--cell 0.1", OPEN), "has a yaw of 0.5");
    for origin in ["origin: [50, 0, 0]", "origin: [0, -50, 0]", "origin: [-0.16, 0, 0]"] {
        let painted = Folder::new("mask-off").drawn("##..");
        check(masked(&painted, &[origin], "--cell 0.1", OPEN), "mask.yaml is off the map");
    }
    let blank = Folder::new("mask-blank").drawn("....");
    check(masked(&blank, &["origin: [50, 0, 0]"], "--cell 0.1", OPEN), "is off the map");
    assert_eq!(masked(&blank, &[], "--cell 0.1", OPEN).status, 0);
    check(masked(&folder, &["resolution"], "--cell 0.1", OPEN), "`resolution` is missing");
}
