//! What follows from the measurements in `robot`, and the checks that those make sense.

use drivers::{CommandTimeout, Motor};
use pivot_planner::{Autopilot, Chassis, Point};

use crate::robot::{
    BRAKING, BRUSH, BUMPERS, CELL_SIZE, CLIFF_ROOM, CLIFF_SENSORS, COLS, COUNTS_PER_METRE,
    KEYFRAMES, MOTOR_SPEED, ROWS, SHAPE, SPEED,
};

pub type Pilot = Autopilot<ROWS, COLS, KEYFRAMES>;

pub const MOTOR: Motor = Motor::new(COUNTS_PER_METRE, MOTOR_SPEED);

pub const CHASSIS: Chassis = SHAPE
    .speed(SPEED, BRAKING)
    .wheel_speeds(0, MOTOR.usable_speed())
    .longest_tick(CommandTimeout::MILLISECONDS)
    .build();

const fn is_on_the_robot(Point { x, y }: Point) -> bool {
    let [front_left, _, rear_right, _] = CHASSIS.corners();
    rear_right.x <= x && x <= front_left.x && rear_right.y <= y && y <= front_left.y
}

const _: () = {
    assert!(SPEED <= MOTOR.usable_speed(), "SPEED may be three quarters of MOTOR_SPEED");
    let [front_left, _, rear_right, _] = CHASSIS.corners();
    assert!(
        4 * CHASSIS.track() as i32 >= front_left.y - rear_right.y,
        "SHAPE has a track of under a quarter of its width: give it in millimetres"
    );
    assert!(matches!(CELL_SIZE, 25..=200), "CELL_SIZE must be from 25 to 200 mm");
    assert!(CELL_SIZE <= BRUSH && BRUSH <= 30 * CELL_SIZE, "BRUSH must be from 1 to 30 cells wide");
    assert!(
        is_on_the_robot(BUMPERS[0]) && is_on_the_robot(BUMPERS[1]),
        "BUMPERS has a point that is off the robot"
    );
    let (mut index, mut foremost) = (0, None);
    while index < CLIFF_SENSORS.len() {
        if let Some(sensor) = CLIFF_SENSORS[index] {
            assert!(is_on_the_robot(sensor), "CLIFF_SENSORS has a point that is off the robot");
            if !matches!(foremost, Some(x) if x >= sensor.x) {
                foremost = Some(sensor.x);
            }
        }
        index += 1;
    }
    if let Some(x) = foremost {
        assert!(
            CLIFF_ROOM > 0 && CLIFF_ROOM as i32 <= x,
            "CLIFF_ROOM must be from 1 mm to the way from the foremost cliff sensor to the axle"
        );
    }
};
