//! `--simulate`: the navigator's drive, as JSON, as text and as a picture.

use pivot_planner::{Chassis, Lidar};
use serde_json::Value;

use super::solve;

pub const ROUND: &str = "--cell 0.1 --radius 0.17 --track 0.23 --lidar 0.06,0,cw";
const CART: &str = "--cell 0.1 --footprint [[0.08,0.15],[0.08,-0.15],[-0.2,-0.15],[-0.2,0.15]] \
                    --track 0.25 --lidar -0.1,0,ccw,180";
pub const ACROSS: &str = "--simulate --from-xy 0.5,1.2,east --to-xy 3.5,1.2";

/// A room of 4 x 2.4 m, with a cupboard in one corner.
pub fn room() -> String {
    ("#".repeat(6) + &".".repeat(34) + "\n").repeat(3) + &(".".repeat(40) + "\n").repeat(21)
}

/// The exit status and the JSON.
pub fn drive(args: &str) -> (i32, Value) {
    let outcome = solve(&format!("{args} --format json"), &room());
    (outcome.status, serde_json::from_str(&outcome.out).expect(&outcome.err))
}

pub fn number(value: &Value, key: &str) -> f64 {
    value[key].as_f64().unwrap()
}

/// The time, x, y and angle at each tick.
pub fn ticks(answer: &Value) -> Vec<[f64; 4]> {
    let tick = |tick| ["time", "x", "y", "angle"].map(|key| number(tick, key));
    answer["ticks"].as_array().unwrap().iter().map(tick).collect()
}

#[test]
fn it_starts_at_any_angle_and_arrives_at_a_heading() {
    for (from, to, start, end) in [("200.5", "north", -159.5, 90.0), ("s", "-135", -90.0, -135.0)] {
        let (status, answer) =
            drive(&format!("{CART} --simulate --from-xy 0.512,1.234,{from} --to-xy 3.3,0.7,{to}"));
        assert_eq!((status, &answer["arrived"], &answer["cause"]), (0, &true.into(), &Value::Null));
        let ticks = ticks(&answer);
        let [time, x, y, angle] = ticks[ticks.len() - 1];
        assert_eq!((ticks[0], time), ([0.0, 0.512, 1.234, start], number(&answer, "time")));
        let short = (x - 3.3).hypot(y - 0.7);
        assert!(short < 0.08 && (short - number(&answer, "short")).abs() < 0.001, "{short}");
        assert!((angle - end).abs() < 4.0, "{angle}");
        assert!((2.75..3.2).contains(&number(&answer, "length")));
    }
}

#[test]
fn it_goes_round_what_the_map_lacks_and_reports_the_true_clearance() {
    let (status, answer) = drive(&format!("{ROUND} {ACROSS} --obstacle 2,1.2,0.4"));
    let gap = |[_, x, y, _]: [f64; 4]| {
        let to_walls = x.min(4.0 - x).min(y).min(2.4 - y);
        ((x - 2.0).hypot(y - 1.2) - 0.4).min(to_walls) - 0.17
    };
    let least = ticks(&answer).into_iter().map(gap).fold(f64::MAX, f64::min);
    assert!(status == 0 && least > 0.02, "{least}");
    assert!((number(&answer, "clearance") - least).abs() < 0.003, "{least}");
}

#[test]
fn it_drives_at_the_speed_that_it_is_given() {
    for (flag, top, acceleration) in [("", 0.3, 0.4), ("--speed 0.6,1.5", 0.6, 1.5)] {
        let (status, answer) = drive(&format!("{ROUND} {ACROSS} {flag}"));
        let ideal = 2.95 / top + top / acceleration;
        let time = number(&answer, "time");
        assert!(status == 0 && (ideal..ideal + 1.5).contains(&time), "{flag}: {time}");
    }
}

#[test]
fn a_failed_drive_is_shown_and_exits_with_3() {
    let blind = "--cell 0.1 --radius 0.17 --track 0.23 --lidar none";
    for (robot, cause) in
        [(ROUND, "something is in the way"), (blind, "the robot touched something")]
    {
        let args = format!("{robot} {ACROSS} --obstacle 2,1.2,2.4,0.1,90");
        let (status, answer) = drive(&args);
        assert_eq!(
            (status, &answer["arrived"], &answer["cause"]),
            (3, &false.into(), &cause.into())
        );
        assert_eq!(number(&answer, "clearance") == 0.0, robot == blind);
        assert!(ticks(&answer).iter().all(|&[_, x, ..]| x < 1.95 - 0.17 + 0.02));

        let outcome = solve(&format!("{args} --format svg"), &room());
        assert_eq!(
            (outcome.status, outcome.err),
            (3, format!("solve: the drive failed: {cause}\n"))
        );
        assert!(outcome.out.contains("failed after") && outcome.out.contains(cause));
    }
}

#[test]
fn with_no_way_on_the_map_it_shows_the_reach_and_advises_what_gave_one() {
    let (shut, open) = ("..........#.........\n".repeat(4), "....................\n".repeat(4));
    let args = format!("{ROUND} --padding 0.2 --simulate --from 6,4,e --to 6,15");
    let outcome = solve(&args, &format!("{shut}{open}....................\n{shut}"));
    assert_eq!(outcome.status, 3);
    assert!(outcome.out.contains("\n....***.............\n"), "{}", outcome.out);
    assert!(outcome.out.contains("* within reach"), "{}", outcome.out);
    assert!(outcome.err.ends_with("there is a route without --padding\n"), "{}", outcome.err);
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn the_place_comes_from_the_locator() {
    // On odometry alone it would end far from the goal.
    let flat = "examples/maps/flat.yaml --simulate --from-xy 0,0,200 --to-xy 8.9,5.8";
    let outcome = solve(&format!("{flat} {ROUND} --format json"), "");
    let short = number(&serde_json::from_str(&outcome.out).unwrap(), "short");
    assert!(outcome.status == 0 && short < 0.08, "{short}");

    // With no wall in the lidar's range, nothing says where it is.
    let field = (".".repeat(100) + "\n").repeat(100);
    let robot = "--cell 0.5 --radius 0.17 --track 0.23 --simulate --from 50,25,e --to 50,75";
    let lost = solve(&format!("{robot} --lidar 0,0,cw"), &field);
    assert!(lost.status == 3 && lost.out.contains("failed: the robot's place"), "{}", lost.out);
    assert_eq!(solve(&format!("{robot} --lidar none"), &field).status, 0);
}

fn summary(answer: &Value) -> String {
    let [time, length, least] = ["time", "length", "clearance"].map(|key| number(answer, key));
    format!("arrived in {time} s and {length} m, least clearance {least} m")
}

#[test]
fn text_has_the_figures_the_way_and_each_status() {
    let args = format!("{ROUND} --simulate --from 11,5,180 --to 11,35 --obstacle 2,1.2,0.38,0.18");
    let (text, answer) = (solve(&args, &room()).out, drive(&args).1);
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines[0], summary(&answer));
    let picture = &lines[2..26];
    assert_eq!(
        [&picture[11][4..6], &picture[11][18..22], &picture[12][18..22]],
        ["<S", "oooo", "oooo"]
    );
    assert_eq!(picture.concat().matches('o').count(), 8);
    assert!((6..34).all(|col| picture.iter().any(|row| row[col..].starts_with('*'))), "{text}");
    assert!(lines[27].ends_with("o not on the map"), "{text}");
    assert!(lines[29].starts_with("   0.00 s  0.55,1.25,-180 "), "{text}");
    assert!(
        !text.contains("waiting") && text.contains(" turning\n") && text.ends_with(" arrived\n")
    );
}

#[test]
fn the_picture_plays_the_drive_in_real_time_among_its_obstacles() {
    let args = format!(
        "{CART} --simulate --from-xy 3.5,1.2,-30 --to-xy 0.5,1.2 \
         --obstacle 2,1.3,0.2 --obstacle 1,0.3,0.6,0.2,30"
    );
    let (svg, answer) = (solve(&format!("{args} --format svg"), &room()).out, drive(&args).1);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let all = |name| document.descendants().filter(move |node| node.has_tag_name(name));
    assert_eq!(all("text").next().unwrap().text().unwrap().trim(), summary(&answer));

    let placed = |at| all("g").find(|node| node.attribute("transform") == Some(at)).expect(at);
    let size = |at, key| placed(at).first_element_child().unwrap().attribute(key).unwrap();
    assert_eq!(size("translate(19.50 10.50) rotate(0.0)", "r"), "2");
    let sizes = ["x", "y", "width", "height"];
    let sizes = sizes.map(|key| size("translate(9.50 20.50) rotate(-30.0)", key));
    assert_eq!(sizes, ["-3", "-1", "6", "2"]);

    let tracks: Vec<_> = all("animateTransform").collect();
    let list = |track: usize, key| -> Vec<f64> {
        let numbers = tracks[track].attribute(key).unwrap().trim_end_matches('s').split([';', ' ']);
        numbers.map(|number| number.parse().unwrap()).collect()
    };
    let (times, places, angles) = (list(0, "keyTimes"), list(0, "values"), list(1, "values"));
    let (ticks, seconds) = (ticks(&answer), list(0, "dur")[0]);
    // The first frame and the last are pauses.
    let part = |frame: usize| (times[frame] - times[1]) / (1.0 - 2.0 * times[1]);
    assert!((seconds * (1.0 - 2.0 * times[1]) - number(&answer, "time")).abs() < 0.06);
    assert!(times.len() > ticks.len() / 4);
    for frame in 1..times.len() - 1 {
        let [_, x, y, angle] = ticks[(part(frame) * (ticks.len() - 1) as f64).round() as usize];
        let [col, row] = [places[2 * frame], places[2 * frame + 1]];
        assert!((col - (10.0 * x - 0.5)).hypot(row - (23.5 - 10.0 * y)) < 0.01, "{frame}");
        assert!((angles[frame] + angle).to_radians().cos() > 0.99999, "{frame}");
        // It must not spin round where the angle wraps.
        assert!((angles[frame] - angles[frame - 1]).abs() < 20.0, "{frame}");
    }
}

#[test]
fn bad_input_is_refused_with_the_cause() {
    let body = "--cell 0.1 --radius 0.17";
    let wheels = "--track 0.23 --lidar none";
    let crossed = "--cell 0.1 --footprint [[0.2,0.2],[-0.2,-0.2],[0.2,-0.2],[-0.2,0.2]]";
    let trip = |from, to| format!("{ROUND} --simulate --from-xy {from} --to-xy {to}");
    let among = |obstacle| format!("{ROUND} {ACROSS} --obstacle {obstacle}");
    for (args, cause) in [
        (format!("--cell 0.1 {wheels} {ACROSS}"), "--radius"),
        (format!("{body} --lidar none {ACROSS}"), "--track"),
        (format!("{body} --track 0.23 --format rust"), "--lidar"),
        (format!("{body} --speed 1,1 --format rust"), "--track"),
        (format!("{ROUND} --obstacle 1,1,1"), "--simulate"),
        (format!("{ROUND} {ACROSS} --nearest"), "cannot be used with"),
        (format!("{ROUND} {ACROSS} --format rust"), "this --format has none"),
        (format!("{body} --track 230 --lidar none {ACROSS}"), "the track must be from 20 mm to"),
        (format!("{ROUND} --padding 0 --format rust"), "the padding must be from 10"),
        (format!("{ROUND} --speed 1,0.1 {ACROSS}"), "stops it within 3 s"),
        (format!("{ROUND} --speed -1,1 {ACROSS}"), "two numbers above 0"),
        (format!("{body} --track 0.23 --lidar 0,0"), "write X,Y,cw or X,Y,ccw"),
        (format!("{body} --track 0.23 --lidar 0,0,left"), "`left` is not a way to turn"),
        (format!("{body} --track 0.23 --lidar 0,0,cw,3.14"), "whole degrees"),
        (format!("{body} --track 0.23 --lidar 65.536,0,cw"), "the lidar must be in the outline"),
        (format!("--cell 0.01 --radius 0.14 {wheels} --format rust"), "give a larger --cell"),
        (format!("{crossed} {wheels} {ACROSS}"), "give the footprint's corners in order"),
        (format!("{ROUND} --from-xy 1,1,30 --to-xy 2,1"), "degrees needs --simulate"),
        (trip("1,1,nan", "2,1"), "`nan` is not a number of degrees"),
        (trip("1,1,361", "2,1"), "from -360 to 360"),
        (trip("9,1,30", "2,1"), "the start 9,1,30 is off the map"),
        (trip("1,0.16,30", "2,1"), "the start 1,0.16,30 touches a blocked cell; try --from-xy 1."),
        (trip("1,1,30", "0.3,2.3"), "the goal 0.3,2.3 is blocked"),
        (trip("1,1,30", "3.99,1"), "too near an obstacle for the robot to fit; try --to-xy 3.75,"),
        (among("1,1"), "write X,Y,RADIUS for a disc"),
        (among("1,1,0"), "sizes are from 0.001 to 100"),
        (among("1,1,1,1,inf"), "`inf` is not a number of degrees"),
        (among("-1,1,0.1"), "the obstacle at -1,1 is off the map"),
        (among("0.7,1.2,0.1"), "the obstacle at 0.7,1.2 touches the robot on its start"),
        (among("2,2,0.1") + &" --obstacle 2,2,0.1".repeat(100), "at most 100 obstacles"),
    ] {
        let outcome = solve(&args, &room());
        assert_eq!((outcome.status, outcome.out.as_str()), (2, ""), "{args}");
        assert!(outcome.err.contains(cause), "{args}: {}", outcome.err);
    }
}

#[test]
fn a_goal_is_refused_without_room_for_the_chassis_s_default_padding() {
    for (lidar, flag, padding) in [(Some(Lidar::clockwise(0, 0)), "0,0,cw", 30), (None, "none", 50)]
    {
        let chassis = Chassis::round(170, 230, lidar);
        assert_eq!(chassis, chassis.padding(padding));
        // The goal is 250 mm from a wall.
        let status = |radius: u32| {
            let robot = format!("--cell 0.1 --radius 0.{radius} --track 0.23 --lidar {flag}");
            solve(&format!("{robot} --simulate --from-xy 3,1,0 --to-xy 3.75,1"), &room()).status
        };
        assert_eq!([250 - padding, 251 - padding].map(status), [0, 2]);
    }
}

#[test]
fn it_can_start_where_the_grid_has_no_room_for_it() {
    let trip = "--from-xy 1,0.195,north --to-xy 2,1";
    assert_eq!(solve(&format!("{ROUND} {trip}"), &room()).status, 2);
    assert_eq!(drive(&format!("{ROUND} --simulate {trip}")).0, 0);
}
