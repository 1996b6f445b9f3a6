//! The text and SVG pictures.

use std::fs;

use base64::prelude::*;
use fastrand::Rng;
use serde_json::Value;
use testkit::floors::Kind;

use super::bodies::{BAY, CART, OPEN};
use super::solve;
use crate::query::{empty_grid, picture};

#[test]
fn text_has_the_count_the_map_and_the_runs() {
    let expected = "\
7 moves

S>*##
.**#.
.#*##
##**#
..**G

S> start   G goal   * swept   # blocked

forward x 1          to 0,1,east
pivot-front-ccw x 1  to 1,2,north
backward x 3         to 4,2,north
pivot-rear-cw x 1    to 4,2,east
forward x 1          to 4,3,east
";
    assert_eq!(solve("examples/maps/sample.txt", "").out, expected);
}

#[test]
fn without_a_route_it_shows_how_far_the_robot_gets() {
    let outcome = solve("--from 0,1,e --drive rear-axle --cost backward=off", "....#.\n###.#.");
    assert_eq!(outcome.status, 1);
    assert!(outcome.out.starts_with(".S>*#.\n###.#G\n"), "{}", outcome.out);
    assert!(outcome.err.contains("no route"));
}

#[test]
fn the_readme_picture_is_what_solve_draws() {
    let drawn = solve("examples/maps/warehouse.txt --drive rear-axle --format svg", "").out;
    assert!(drawn == fs::read_to_string("examples/maps/warehouse.svg").unwrap(), "draw it again");
    let link = format!("[picture]: data:image/svg+xml;base64,{}\n", BASE64_STANDARD.encode(drawn));
    assert!(
        fs::read_to_string("src/guide/links.md").unwrap().contains(&link),
        "it should have {link}"
    );
}

/// Plays the robot's animation as a browser does.
struct Player {
    /// The key times and values of its anchor, its angle and its shift.
    tracks: Vec<[Vec<Vec<f64>>; 2]>,
}

impl Player {
    fn new(svg: &str) -> Self {
        let document = roxmltree::Document::parse(svg).unwrap();
        let tracks = document.descendants().filter(|node| node.has_tag_name("animateTransform"));
        let numbers = |item: &str| item.split(' ').map(|number| number.parse().unwrap()).collect();
        let list = |list: &str| list.split(';').map(numbers).collect();
        let tracks =
            tracks.map(|node| ["keyTimes", "values"].map(|key| list(node.attribute(key).unwrap())));
        Self { tracks: tracks.collect() }
    }

    /// A track's value when a `part` of the time between the two pauses has passed.
    fn value(&self, track: usize, part: f64) -> Vec<f64> {
        let [times, values] = &self.tracks[track];
        let time = times[1][0] + part * (1.0 - 2.0 * times[1][0]);
        let at = times.iter().rposition(|key| key[0] <= time).unwrap();
        let part = (time - times[at][0]) / (times[at + 1][0] - times[at][0]);
        values[at].iter().zip(&values[at + 1]).map(|(a, b)| a + part * (b - a)).collect()
    }

    /// The rear or the axle, and the point a cell ahead of it, as hundredths of a row and a column.
    fn ends(&self, part: f64) -> [[i64; 2]; 2] {
        let [anchor, angle, shift] = [0, 1, 2].map(|track| self.value(track, part));
        let (sin, cos) = angle[0].to_radians().sin_cos();
        [shift[0], shift[0] + 1.0].map(|x| {
            [anchor[1] + x * sin, anchor[0] + x * cos].map(|at| (at * 100.0).round() as i64)
        })
    }
}

#[test]
fn in_svg_the_robot_drives_the_route_and_pivots_about_the_right_end() {
    for drive in ["omni", "rear-axle", "front-axle"] {
        let args = format!("examples/maps/workshop.txt --drive {drive} --format");
        let answer: Value = serde_json::from_str(&solve(&format!("{args} json"), "").out).unwrap();
        let player = Player::new(&solve(&format!("{args} svg"), "").out);
        let steps = answer["route"].as_array().unwrap();
        let ends = |moves: f64| player.ends(moves / steps.len() as f64);

        assert_eq!(ends(0.0), [[0, 0], [0, 100]]);
        for (made, step) in steps.iter().enumerate() {
            let [before, half_way, after] = [0.0, 0.5, 1.0].map(|part| ends(made as f64 + part));
            let rear = ["row", "col"].map(|key| 100 * step[key].as_i64().unwrap());
            let ahead = match step["heading"].as_str().unwrap() {
                "north" => [-100, 0],
                "east" => [0, 100],
                "south" => [100, 0],
                _ => [0, -100],
            };
            assert_eq!(after, [rear, [rear[0] + ahead[0], rear[1] + ahead[1]]], "{step}");
            for (end, name) in ["pivot-rear", "pivot-front"].into_iter().enumerate() {
                let stays = step["move"].as_str().unwrap().starts_with(name);
                assert_eq!(half_way[end] == before[end], stays, "{step}");
            }
        }
    }
}

#[test]
fn svg_without_a_route_is_a_still() {
    let outcome = solve("--format svg", "..#.");
    let document = roxmltree::Document::parse(&outcome.out).unwrap();
    assert_eq!(outcome.status, 1);
    assert!(!document.descendants().any(|node| node.has_tag_name("animateTransform")));
}

#[test]
fn in_svg_a_body_is_to_scale_and_turns_only_on_the_spot() {
    let svg = solve(&format!("{CART} --from 3,1,west --to 1,4 --format svg"), BAY).out;
    assert!(svg.contains(r#"points="1.2 -0.4 1.2 0.4 -0.5 0.4 -0.5 -0.4""#), "{svg}");
    let player = Player::new(&svg);
    assert_eq!(player.ends(0.0), [[300, 100], [300, 0]]);
    assert_eq!(player.ends(1.0), [[100, 400], [0, 400]]);
    for [axle, ahead] in (0..100).map(|part| player.ends(f64::from(part) / 100.0)) {
        let backs_out = axle[0] == 300 && ahead == [300, axle[1] - 100];
        let turns_right = axle == [300, 400] && ahead[0] <= 300 && ahead[1] <= 400;
        let drives_north = axle[1] == 400 && ahead == [axle[0] - 100, 400];
        assert!(backs_out || turns_right || drives_north, "{axle:?} {ahead:?}");
    }
}

#[test]
fn a_small_robot_gets_a_close_up_that_follows_it() {
    let has_close_up = |side| {
        let svg =
            solve("--cell 0.1 --radius 0.05 --format svg", &picture(&empty_grid((side, side)))).out;
        let player = Player::new(&svg);
        for part in [0.0, 0.4, 1.0].into_iter().filter(|_| player.tracks.len() > 3) {
            let [axle, ring, view] = [0, 3, 4].map(|track| player.value(track, part));
            assert_eq!((&ring, vec![-view[0], -view[1]]), (&axle, axle.clone()));
        }
        svg.contains("<use href=\"#scene\"") && player.tracks.len() == 5
    };
    assert!(has_close_up(120) && !has_close_up(12));
}

#[test]
fn a_robot_is_small_below_32_pixels() {
    // On a floor this small, a cell is 48 pixels.
    let has_close_up = |radius| {
        solve(&format!("--cell 0.3 --radius {radius} --format svg"), OPEN).out.contains("<use")
    };
    assert_eq!([0.099, 0.1].map(has_close_up), [true, false]);
}

#[test]
fn a_round_body_is_to_scale_and_its_close_up_hides_nothing() {
    let args = "--cell 0.1 --radius 0.13 --padding 0.02 --from 2,2,s --to 5,40 --format svg";
    let svg = solve(args, &picture(&empty_grid((8, 120)))).out;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let find = |key| document.descendants().filter(move |node| node.has_attribute(key));
    let number =
        |node: roxmltree::Node<'_, '_>, key| node.attribute(key).unwrap().parse::<f32>().unwrap();
    // Half of the stroke lies outside the body, and is its padding.
    let body = find("stroke-opacity").find(|node| node.has_tag_name("circle")).unwrap();
    assert_eq!(["r", "stroke-width"].map(|key| number(body, key)), [1.3, 0.4]);

    let view = document.root_element().attribute("viewBox").unwrap();
    let view: Vec<f32> = view.split(' ').map(|number| number.parse().unwrap()).collect();
    let close_up = find("viewBox").nth(1).unwrap();
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| number(close_up, key));
    assert!(x > 119.5 && x + width < view[0] + view[2], "{svg}");
    assert!(y > view[1] && y + height < view[1] + view[3], "{svg}");
}

#[test]
fn the_trail_follows_the_middle_of_two_cells_through_each_pivot() {
    let svg = solve("examples/maps/sample.txt --format svg", "").out;
    let trail = "M0.5 0L1.5 0A.5 .5 0 0 0 2 0.5L2 3.5A.5 .5 0 0 1 2.5 4L3.5 4";
    assert!(svg.contains(&format!("d=\"{trail}\"")), "{svg}");
}

#[test]
fn a_route_of_more_than_2000_parts_is_shaded_and_not_animated() {
    // On these stairs, each robot's only route has two runs or legs for each row.
    let two_cells = "--drive rear-axle --cost right=1,pivot-rear-cw=off,pivot-rear-ccw=off";
    for (robot, width, heading) in [(two_cells, 3, ",e"), ("--cell 0.1 --radius 0.05", 2, "")] {
        let step = |row| ["#".repeat(row), ".".repeat(width), "#".repeat(1000 - row)].concat();
        let stairs = (0..=1000).map(step).collect::<Vec<_>>().join("\n");
        let draw =
            |col| solve(&format!("{robot} --to 1000,{col}{heading} --format svg"), &stairs).out;
        let [most, more] = [1000, 1001].map(draw);
        let has_trail = |svg: &str| svg.contains("stroke-linecap");
        assert!(most.contains("<animateTransform") && has_trail(&most), "{robot}");
        assert!(!more.contains("<animateTransform") && !has_trail(&more), "{robot}");
        // One area is the floor, and the other is the shading.
        assert_eq!(more.matches("crispEdges").count(), 2, "{robot}");
    }
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn the_largest_floors_make_a_few_megabytes() {
    for kind in [Kind::Maze, Kind::Serpentine] {
        let mut grid = empty_grid((1024, 1024));
        grid.draw(kind, &mut Rng::with_seed(25));
        for robot in ["--drive rear-axle", "--cell 0.1 --radius 0.05"] {
            let outcome = solve(&format!("{robot} --format svg"), &picture(&grid));
            assert!(outcome.status == 0 && outcome.out.len() < 3 << 20, "{}", outcome.out.len());
        }
    }
}
