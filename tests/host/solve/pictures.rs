//! The text and SVG pictures.

use std::fs;

use base64::prelude::*;
use serde_json::Value;

use super::solve;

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

forward x 1
pivot-front-ccw x 1
backward x 3
pivot-rear-cw x 1
forward x 1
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

/// Plays the animation as a browser does, and compares it with the JSON.
#[test]
fn in_svg_the_robot_drives_the_route_and_pivots_about_the_right_end() {
    for drive in ["omni", "rear-axle", "front-axle"] {
        let args = format!("examples/maps/workshop.txt --drive {drive} --format");
        let answer: Value = serde_json::from_str(&solve(&format!("{args} json"), "").out).unwrap();
        let svg = solve(&format!("{args} svg"), "").out;
        let document = roxmltree::Document::parse(&svg).unwrap();
        let tracks: Vec<_> =
            document.descendants().filter(|node| node.has_tag_name("animateTransform")).collect();
        let numbers = |track: usize, name: &str| -> Vec<Vec<f64>> {
            let items = tracks[track].attribute(name).unwrap().split(';');
            items
                .map(|item| item.split(' ').map(|number| number.parse().unwrap()).collect())
                .collect()
        };
        let steps = answer["route"].as_array().unwrap();
        let pause = (steps.len() / 12).max(2) as f64;

        // The rear and the front, as row and column, after `moves` moves.
        let ends = |moves: f64| {
            let time = (pause + moves) / (2.0 * pause + steps.len() as f64);
            let [anchor, angle, shift] = [0, 1, 2].map(|track| {
                let (times, values) = (numbers(track, "keyTimes"), numbers(track, "values"));
                let at = times.iter().rposition(|key| key[0] <= time).unwrap();
                let part = (time - times[at][0]) / (times[at + 1][0] - times[at][0]);
                values[at]
                    .iter()
                    .zip(&values[at + 1])
                    .map(|(a, b)| a + part * (b - a))
                    .collect::<Vec<_>>()
            });
            let (sin, cos) = angle[0].to_radians().sin_cos();
            [shift[0], shift[0] + 1.0].map(|x| {
                [anchor[1] + x * sin, anchor[0] + x * cos].map(|at| (at * 100.0).round() as i64)
            })
        };

        assert_eq!(ends(-pause), [[0, 0], [0, 100]]);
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
