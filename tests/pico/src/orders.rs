//! The console, and the switches.

use pivot_planner::Point;

use crate::floor::DOCK;
use crate::mock::{EXPLORED, Mock};
use crate::simulator::Obstacle;

#[test]
fn a_bad_line_is_refused_with_its_cause_and_changes_nothing() {
    let mut mock = Mock::new(&EXPLORED, DOCK);
    let memory = mock.memory();
    for (line, cause) in [
        (&b"dance"[..], "no order"),
        (b"go 100", "wrong count"),
        (b"go 1.5 2", "whole numbers"),
        (b"go 99999999999 0", "whole numbers"),
        (b"\xFF\xFE", "not text"),
        (&[b"sweep", &[b' '; 70][..], b"later"].concat(), "64 characters"),
        (b"continue", "no sweep"),
        (b"zone 0 0 0 0", "error"),
    ] {
        mock.order(line, 1, cause);
    }
    mock.wait(2);
    assert!(mock.memory() == memory && mock.vacuum.hardware.floor.sim.place() == DOCK);
    mock.order(b"  STATUZ\x08S ", 1, "home: ");
}

#[test]
fn a_robot_that_is_lifted_halts_until_it_is_told_to_resume() {
    let mut mock = Mock::new(&EXPLORED, DOCK);
    mock.order("sweep", 1, "ok");
    mock.wait(30);
    mock.vacuum.hardware.is_lifted = true;
    mock.expect(1, "halted");
    mock.wait(2);
    mock.vacuum.hardware.is_lifted = false;
    mock.wait(5);
    assert!(mock.vacuum.hardware.floor.sim.is_at_rest() && !mock.vacuum.hardware.runs_brush);
    mock.order("resume", 1, "ok");
    mock.wait(15);
    assert!(mock.vacuum.hardware.runs_brush);
}

#[test]
fn it_explores_past_a_drop_and_a_low_thing_by_its_switches() {
    let mut mock = Mock::new(&vec![0xFF; EXPLORED.len()], DOCK);
    let floor = &mut mock.vacuum.hardware.floor;
    floor.drop = Some([3_300, 1_000, 5_000, 2_600]);
    floor.obstacles.push(Obstacle::disc(Point::new(2_200, 1_700), 120).low());
    mock.order("explore", 600, "saved");
    assert!(mock.vacuum.hardware.floor.switches().is_charging);
    assert!(mock.restarted().vacuum.pilot().map().unwrap().zones().is_some());
}

#[test]
fn the_test_of_the_wheels_is_slow_and_ends_by_itself() {
    let mut mock = Mock::new(&EXPLORED, DOCK);
    mock.order("wheels -900 -900", 1, "ok");
    mock.wait(3);
    let floor = &mock.vacuum.hardware.floor;
    assert!(floor.sim.is_at_rest() && (150.0..=210.0).contains(&floor.way_to_dock()));
}
