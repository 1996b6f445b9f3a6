//! The controls of a `Pattern`, and the signal for the tool.

use pivot_planner::CoverStatus::{Done, Edges};
use pivot_planner::{Angle, EdgeSide, Pattern, Place, Point, Polygon, Status};

use super::rig::*;

const TOOL: Pattern = Pattern::new(WIDTH);

/// A sweep of a room of 4 by 3 m, with its edges done.
fn after_the_edges(pattern: Pattern) -> Sweep {
    let mut sweep = Sweep::idle(indoors(&rectangle(0, 0, 4_000, 3_000), &[]), BLIND.padding(30));
    sweep.cover.start_with(&sweep.map, pattern, None).unwrap();
    sweep.until(200, |sweep| sweep.cover.status() != Edges);
    sweep
}

fn lanes(pattern: Pattern) -> Sweep {
    let mut sweep = after_the_edges(pattern);
    sweep.track.clear();
    assert_eq!(sweep.finish_sweep(400), Done);
    sweep
}

#[test]
fn lanes_lie_at_the_angle_that_is_given() {
    for degrees in [45, 90, -20] {
        let track = lanes(TOOL.lanes_at(Angle::from_degrees(degrees))).track;
        let is_along = |place: &&Place| (place.angle.degrees() - degrees + 4).rem_euclid(180) <= 8;
        assert_over(track.iter().filter(is_along).count() as f64 / track.len() as f64, 0.5);
    }
}

#[test]
fn lanes_overlap_as_much_as_is_given() {
    for overlap in [10, 100, 200] {
        let track = lanes(TOOL.overlap(overlap)).track;
        let crossings = track.windows(2).filter(|it| (it[0].at.x < 2_000) != (it[1].at.x < 2_000));
        let along = crossings.filter(|it| (it[0].angle.degrees() + 2).rem_euclid(180) <= 4);
        let mut lines: Vec<_> = along.map(|it| it[0].at.y).collect();
        lines.sort_unstable();
        let apart = lines[lines.len() / 2] - lines[lines.len() / 2 - 1];
        assert!((apart - (300 - i32::from(overlap))).abs() < 15, "{overlap}: {lines:?}");
    }
}

#[test]
fn it_makes_so_many_laps_in_the_direction_that_is_given() {
    for (laps, side, sign) in [
        (0, EdgeSide::Left, 0),
        (1, EdgeSide::Left, -1),
        (1, EdgeSide::Right, 1),
        (3, EdgeSide::Right, 1),
    ] {
        let track = after_the_edges(TOOL.overlap(60).edge_laps(laps).edges_on(side)).track;
        let bearing = |it: &Place| {
            let radians = f64::from(it.at.y - 1_500).atan2(f64::from(it.at.x - 2_000));
            Angle::from_milliradians((1e3 * radians) as i32)
        };
        let turned: i32 =
            track.windows(2).map(|it| (bearing(&it[1]) - bearing(&it[0])).steps()).sum();
        let turns = f64::from(turned) / 65_536.0;
        assert!((turns - f64::from(sign * i32::from(laps))).abs() < 0.35, "{laps} laps: {turns}");
    }
}

#[test]
fn a_tool_off_the_axle_sweeps_the_floor_and_is_counted_where_it_is() {
    for (ahead, left) in [(150, 0), (-100, 80), (100, -120)] {
        let mut sweep = after_the_edges(TOOL.tool_at(ahead, left));
        assert_eq!(sweep.finish_sweep(400), Done);
        let tool = Point::new(ahead.into(), left.into());
        sweep.track.iter_mut().for_each(|place| place.at = place.to_outer(tool));
        assert_over(sweep.share(WIDTH, 4, |_| true), 0.96);
        let mut swept = cells().filter(|&cell| sweep.cover.is_swept(cell));
        assert!(swept.all(|cell| sweep.has_come(WIDTH / 2 + 3, sweep.map.scale().centre(cell))));
    }
}

#[test]
fn the_tool_is_off_in_transit_only_if_that_is_asked() {
    let far_room = rectangle(3_700, 0, 6_000, 3_000);
    for (pattern, runs) in [(TOOL, true), (TOOL.off_in_transit(), false)] {
        let mut sweep = Sweep::idle(home(), BLIND);
        sweep.cover.start_with(&home(), pattern, Some(Polygon::new(&far_room))).unwrap();
        sweep.until(20, |sweep| sweep.sim.place().at.x > 2_500);
        assert_eq!(sweep.cover.runs_tool(&sweep.navigator), runs);
        assert_eq!(cells().any(|cell| sweep.cover.is_swept(cell)), runs);

        sweep.track.clear();
        sweep.until(150, |sweep| {
            if !sweep.cover.runs_tool(&sweep.navigator) {
                sweep.track.pop();
            }
            sweep.cover.status() == Done
        });
        assert_over(sweep.share(WIDTH, 2, |at| at.x > 3_700), 0.95);
        assert!(!sweep.cover.runs_tool(&sweep.navigator));
    }
}

#[test]
fn the_tool_is_off_while_the_robot_waits_or_is_halted_or_has_another_order() {
    let mut sweep = Sweep::new(room(), BLIND);
    let runs = |sweep: &Sweep| sweep.cover.runs_tool(&sweep.navigator);
    sweep.until(20, |sweep| sweep.sim.velocity().0 > 300.0);
    assert!(runs(&sweep));
    sweep.is_lost = true;
    assert!(matches!(sweep.tick(), Status::Waiting(_)) && !runs(&sweep));
    sweep.is_lost = false;
    sweep.until(2, |sweep| runs(sweep));
    sweep.navigator.halt();
    assert!(sweep.tick() == Status::Halted && !runs(&sweep));
    sweep.navigator.resume();
    sweep.until(2, |sweep| runs(sweep));
    sweep.navigator.go_to(pivot_planner::Target::at(Point::new(2_000, 2_000)));
    assert!(!runs(&sweep));
}
