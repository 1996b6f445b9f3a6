//! Your robot: its measurements and its pins. No other file needs to change.
//!
//! Lengths are in millimetres from the middle of the axle, with x ahead and y to the left.

use pivot_planner::{Angle, Chassis, ChassisBuilder, Lidar, Point};

/// The map must be a metre larger than the home each way, and is turned if it then fits better. Allow a
/// keyframe for each square metre. These are for 15 by 15 m. The image does not link if they take too much RAM.
pub const ROWS: usize = 160;
pub const COLS: usize = 160;
pub const KEYFRAMES: usize = 224;
pub const CELL_SIZE: u32 = 100;

/// Where the LD06 is, and which way the arrow on its top points, counter-clockwise from the nose.
const LIDAR: Lidar = Lidar::clockwise(60, 0).facing(Angle::from_degrees(0));

/// The radius, and the distance between the middles of the wheels. A robot that is not round has
/// `Chassis::with_outline(&[Point::new(90, 120), Point::new(-190, -120)], 200, Some(LIDAR))`, with opposite corners.
pub const SHAPE: ChassisBuilder = Chassis::round(170, 230, Some(LIDAR));

/// The top speed in mm/s, and how hard the robot can always brake in mm/s².
pub const SPEED: u32 = 300;
pub const BRAKING: u32 = 600;

/// The edges of both of an encoder's signals as its wheel rolls one metre: 4 x the pulses of a motor's
/// turn x the gear ratio x 1,000 / the wheel's circumference.
pub const COUNTS_PER_METRE: u32 = 4_000;

/// A wheel's speed at full power, in mm/s.
pub const MOTOR_SPEED: u32 = 600;

/// The width of the brush.
pub const BRUSH: u32 = 250;

/// The left and the right half of the bumper, each as the middle of its part of the outline.
pub const BUMPERS: [Point; 2] = [Point::new(147, 85), Point::new(147, -85)];

/// The cliff sensor on each of the pins `cliff_1` to `cliff_4`, or `None` for a pin that has none.
pub const CLIFF_SENSORS: [Option<Point>; 4] = [
    Some(Point::new(70, 148)),
    Some(Point::new(155, 50)),
    Some(Point::new(155, -50)),
    Some(Point::new(70, -148)),
];

/// How far the robot may roll on after a front cliff sensor has fired, before a wheel or a caster drops.
pub const CLIFF_ROOM: u16 = 100;

pub const DOCKS_TAIL_FIRST: bool = false;

#[cfg(target_os = "none")]
pub mod pins {
    use embassy_rp::{Peri, peripherals};

    // Keep every name, even for a pin that you leave open. A UART has only certain pins. A motor's are an even
    // one and the next, and their PWM slice is half the even one, modulo 8. Others do not compile.
    assign_resources::assign_resources! {
        console: Console { uart: UART0, tx: PIN_0, rx: PIN_1 }
        lidar: Lidar { uart: UART1, recording: PIN_4, rx: PIN_5 }
        motors: Motors {
            left: PWM_SLICE3, left_1: PIN_6, left_2: PIN_7,
            right: PWM_SLICE4, right_1: PIN_8, right_2: PIN_9,
            brush: PWM_SLICE7, brush_on: PIN_14,
        }
        encoders: Encoders { pio: PIO0, left_a: PIN_10, left_b: PIN_11, right_a: PIN_12, right_b: PIN_13 }
        switches: Switches {
            bumper_left: PIN_16, bumper_right: PIN_17,
            cliff_1: PIN_18, cliff_2: PIN_19, cliff_3: PIN_20, cliff_4: PIN_21,
            contacts: PIN_22,
        }
        chip: Chip { flash: FLASH, watchdog: WATCHDOG }
    }
}
