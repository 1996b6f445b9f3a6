//! Scans that are made to stretch each call, and the stack.

use chip::figure;
use chip::meter::{Counter, stack_peak};
use fastrand::Rng;
use pivot_planner::{Angle, Lidar, Mapper, Place, Point, Ray};

use crate::metered::Meter;

const LIDAR: Lidar = Lidar::clockwise(60, 20).range(u16::MAX);

/// Small cells make wedges of many rows, and large ones keep all on the board.
const CELLS: [u32; 2] = [25, 200];

/// The ray with this number.
const SCANS: [fn(i32, &mut Rng) -> Ray; 6] = [
    // Rings are flat everywhere, and fit at every angle.
    |number, _| Ray::new(Angle::from_fraction(number, 98), 210),
    |number, _| Ray::new(Angle::from_fraction(number, 98), 3_900),
    |number, _| Ray::new(Angle::from_fraction(number, 40), 5_900),
    // No two turns agree, or every ray stands out from the last.
    |number, rng| Ray::new(Angle::from_fraction(number, 98), rng.u16(1_000..1_400)),
    |number, _| Ray::new(Angle::from_fraction(number, 216), 6_000 - (number % 24) as u16 * 200),
    // Turns end within a few rays, and their points are in no order.
    |_, rng| Ray::new(Angle::from_steps(rng.i32(..)), rng.u16(200..15_000)),
];

#[inline(never)]
pub fn inputs(counter: &Counter) {
    let (mut meter, mut rng, mut stack) = (Meter::new(counter), Rng::with_seed(1), 0);
    let mapper = &mut Mapper::<256, 256, 24>::new();
    for (scan, cell) in SCANS.into_iter().flat_map(|scan| CELLS.map(|cell| (scan, cell))) {
        mapper.start(cell).expect("that is a good size");
        // It goes round a circle of 12 m, so that it looks for loops, and is lifted near the end.
        for packet in 0..1_500 {
            let spoke = Place::new(Point::new(0, 0), Angle::from_steps(90 * packet));
            let odometry = Place::new(spoke.to_outer(Point::new(0, -2_000)), spoke.angle);
            let rays: [_; 12] = core::array::from_fn(|n| scan(12 * packet + n as i32, &mut rng));
            if packet == 1_400 {
                mapper.forget();
            }
            if packet % 3 == 0 {
                stack = stack.max(stack_peak(|| mapper.see(&LIDAR, odometry, &rays)).1);
                stack = stack.max(stack_peak(|| mapper.locate(odometry)).1);
            } else {
                meter.see(mapper, &LIDAR, odometry, &rays);
                meter.tick(mapper, odometry, 3);
            }
        }
    }
    meter.print("hostile");
    figure!(stack, "stack/any-call");
}
