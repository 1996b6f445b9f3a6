//! What the navigator and the locator share: angles, places, lidars, chassis and odometry.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use fastrand::Rng;
use pivot_planner::{
    Angle, Chassis, ChassisBuilder, ChassisError, Lidar, Odometer, Place, Point, Ray,
};

const ROUND: ChassisBuilder = Chassis::round(170, 230, None);

/// A figure is taken at both of its `limits`, and refused with `error` just and far beyond them.
#[track_caller]
fn assert_limits(
    limits: RangeInclusive<u32>,
    error: ChassisError,
    chassis: impl Fn(u32) -> ChassisBuilder,
) {
    let (least, most) = limits.into_inner();
    for good in [least, most] {
        assert_eq!(chassis(good).try_build().err(), None, "{good}");
    }
    let low = [least.checked_sub(1), (least > 0).then_some(0)].into_iter().flatten();
    for bad in low.chain([most + 1, i32::MAX as u32, 1 << 31, u32::MAX]) {
        assert_eq!(chassis(bad).try_build().err(), Some(error), "{bad}");
    }
}

#[test]
fn each_figure_of_a_chassis_has_the_limits_that_its_error_states() {
    use ChassisError::{Padding, Speed, Spin, Timing, Track, WheelSpeeds};

    assert_limits(10..=500, Padding, |padding| ROUND.padding(padding));
    assert_limits(20..=340, Track, |track| Chassis::round(170, track, None));
    assert_limits(20..=3_000, Speed, |top| ROUND.speed(top, 2_000));
    assert_limits(50..=20_000, Speed, |acceleration| ROUND.speed(20, acceleration));
    assert_limits(20..=300, Speed, |top| ROUND.speed(top, 100));
    assert_limits(100..=10_000, Spin, |top| ROUND.spin(top, 5_000));
    assert_limits(100..=50_000, Spin, |acceleration| ROUND.spin(100, acceleration));
    assert_limits(100..=600, Spin, |top| ROUND.spin(top, 200));
    assert_limits(20..=10_000, WheelSpeeds, |most| ROUND.wheel_speeds(0, most));
    assert_limits(0..=100, WheelSpeeds, |least| ROUND.wheel_speeds(least, 200));
    assert_limits(0..=150, WheelSpeeds, |least| ROUND.wheel_speeds(least, 900));
    assert_limits(0..=115, WheelSpeeds, |least| ROUND.spin(1_000, 3_000).wheel_speeds(least, 900));
    assert_limits(1..=500, Timing, |tick| ROUND.longest_tick(tick));
    assert_limits(0..=500, Timing, |lag| ROUND.lag(lag));
    assert!(ROUND.reverse(u32::MAX).patience(u32::MAX).try_build().is_ok());
}

#[test]
fn an_outline_holds_the_axle_and_has_a_sensible_size() {
    use ChassisError::{Outline, Size};

    for (radius, error) in
        [(0, Some(Outline)), (19, Some(Size)), (20, None), (1_500, None), (1_501, Some(Size))]
    {
        assert_eq!(Chassis::round(radius, 20, None).try_build().err(), error, "{radius}");
    }
    assert_eq!(Chassis::round(u32::MAX, 20, None).try_build(), Err(Size));
    assert_eq!(Chassis::with_outline(&[], 20, None).try_build(), Err(Outline));
    for ((back, front, right, left), error) in [
        ((0, 300, -100, 100), None),
        ((-300, 0, -100, 100), None),
        ((1, 300, -100, 100), Some(Outline)),
        ((-300, -1, -100, 100), Some(Outline)),
        ((0, 0, -100, 100), Some(Outline)),
        ((-100, 100, 0, 100), Some(Outline)),
        ((-100, 100, -100, 0), Some(Outline)),
        ((-100, 1_200, -900, 100), None),
        ((-100, 1_200, -901, 100), Some(Size)),
        ((i32::MIN, i32::MAX, i32::MIN, i32::MAX), Some(Size)),
    ] {
        let corners = [(back, left), (front, right), (front, left), (back, right)];
        let corners = corners.map(|(x, y)| Point::new(x, y));
        assert_eq!(
            Chassis::with_outline(&corners, 20, None).try_build().err(),
            error,
            "{corners:?}"
        );
    }
}

#[test]
fn a_lidar_is_on_the_robot_and_sees_far_enough() {
    let error = |lidar| Chassis::round(170, 230, Some(lidar)).try_build().err();
    for (ahead, left) in [(170, 0), (-170, 0), (0, 170), (0, -170)] {
        assert_eq!(error(Lidar::clockwise(ahead, left).range(600)), None);
    }
    for (ahead, left) in
        [(171, 0), (-171, 0), (0, 171), (0, -171), (121, 121), (i16::MIN, i16::MIN)]
    {
        assert_eq!(error(Lidar::clockwise(ahead, left)), Some(ChassisError::Lidar));
    }
    assert_eq!(error(Lidar::clockwise(0, 0).range(599)), Some(ChassisError::Lidar));
}

#[test]
fn encoders_count_enough_and_cannot_wrap_in_a_tick() {
    let slow = ROUND.build();
    let fast = ROUND.wheel_speeds(0, 2_000).longest_tick(500).build();
    for (chassis, good, bad) in
        [(slow, 100, 99), (slow, 1_000_000, 1_000_001), (fast, 32_767, 32_768)]
    {
        assert!(Odometer::try_new(&chassis, good).is_ok(), "{good}");
        for counts in [0, bad, u32::MAX] {
            assert_eq!(
                Odometer::try_new(&chassis, counts),
                Err(ChassisError::Encoders),
                "{counts}"
            );
        }
    }
}

#[test]
#[should_panic = "bad chassis: the padding must be from 10 to 500 mm"]
fn building_a_bad_chassis_names_the_figure() {
    let _ = ROUND.padding(0).build();
}

fn radians(angle: Angle) -> f64 {
    f64::from(angle.steps()) * TAU / 65_536.0
}

/// The size of the least turn from one angle to the other, in radians.
fn between(angle: Angle, other: f64) -> f64 {
    ((radians(angle) - other + TAU / 2.0).rem_euclid(TAU) - TAU / 2.0).abs()
}

fn distance(point: Point, (x, y): (f64, f64)) -> f64 {
    (f64::from(point.x) - x).hypot(f64::from(point.y) - y)
}

#[test]
fn an_odometer_follows_exact_arcs_while_its_counters_wrap() {
    // Counts of a quarter of a millimetre in each update. The longest way is 400 m.
    for (left, right) in [(80, 80), (-80, -80), (60, 100), (-100, -60), (79, 80), (-40, 40), (0, 1)]
    {
        let mut odometer = Odometer::new(&ROUND.build(), 4_000);
        let (way, turn) = (f64::from(left + right) / 8.0, f64::from(right - left) / 4.0 / 230.0);
        for update in 0..20_000 {
            let place =
                odometer.update((65_000 + left * update) as u16, (7 + right * update) as u16);
            let angle = turn * f64::from(update);
            let exact = match left == right {
                true => (way * f64::from(update), 0.0),
                false => (way / turn * angle.sin(), way / turn * (1.0 - angle.cos())),
            };
            assert!(distance(place.at, exact) < 3.0, "{left} {right} {update}: {place:?}");
            assert!(between(place.angle, angle) < 1e-4, "{left} {right} {update}: {place:?}");
        }
    }
}

#[test]
fn an_odometer_takes_wild_counts_and_comes_back_when_they_are_undone() {
    let mut rng = Rng::with_seed(1);
    for (radius, track, counts) in [(20, 20, 100), (1_500, 3_000, 1_000_000)] {
        let mut odometer = Odometer::new(&Chassis::round(radius, track, None).build(), counts);
        odometer.update(0, 0);
        for _ in 0..10_000 {
            let mut wild = || rng.choice([32_767, 32_769, 1, 12_345]).unwrap();
            odometer.update(wild(), wild());
            assert_eq!(odometer.update(0, 0), Place::ORIGIN);
        }
    }
}

#[test]
fn a_lidar_puts_hits_where_its_mount_and_direction_say() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..10_000 {
        let (ahead, left) = (rng.i16(-500..500), rng.i16(-500..500));
        let (zero, bearing) = (Angle::from_steps(rng.i32(..)), Angle::from_steps(rng.i32(..)));
        let range = rng.u16(1..);
        for (lidar, sense) in
            [(Lidar::clockwise(ahead, left), -1.0), (Lidar::counter_clockwise(ahead, left), 1.0)]
        {
            let lidar = lidar.facing(zero).range(u16::MAX);
            let direction = radians(zero) + sense * radians(bearing);
            assert_eq!(lidar.mount(), Place::new(Point::new(ahead.into(), left.into()), zero));
            assert!(between(lidar.direction(bearing), direction) < 1e-9);
            let (hit, range) = (lidar.hit(Ray::new(bearing, range)).unwrap(), f64::from(range));
            let (y, x) = direction.sin_cos();
            let exact = (f64::from(ahead) + range * x, f64::from(left) + range * y);
            assert!(distance(hit, exact) < 1.0 + range / 5_000.0, "{lidar:?} {bearing:?}");
        }
    }
}

#[test]
fn a_range_of_nothing_or_too_far_is_no_hit() {
    let hit = |range| Lidar::clockwise(0, 0).hit(Ray::new(Angle::ZERO, range)).map(|hit| hit.x);
    assert_eq!([0, 1, 8_000, 8_001].map(hit), [None, Some(1), Some(8_000), None]);
}

#[test]
fn angles_convert_to_the_nearest_and_wrap() {
    let half_a_step = TAU / 131_072.0 + 1e-7;
    for degrees in (-720..=720).chain([i32::MIN, i32::MAX]) {
        let angle = Angle::from_degrees(degrees);
        assert!(between(angle, f64::from(degrees % 360).to_radians()) < half_a_step, "{degrees}");
        assert_eq!(angle.degrees().rem_euclid(360), degrees.rem_euclid(360));
    }
    for milliradians in -7_000..=7_000 {
        let angle = Angle::from_milliradians(milliradians);
        assert!(between(angle, f64::from(milliradians) / 1e3) < 1.01 * half_a_step);
    }
    for (parts, per_turn) in [(35_999, 36_000), (-1, 23_040), (65_534, 65_535), (i32::MIN, 7)] {
        let exact = f64::from(parts % i32::from(per_turn)) / f64::from(per_turn) * TAU;
        assert!(between(Angle::from_fraction(parts, per_turn), exact) < half_a_step, "{parts}");
    }
    assert_eq!(Angle::from_fraction(5, 0), Angle::ZERO);
    for steps in -32_768..32_768 {
        let angle = Angle::from_steps(steps);
        assert_eq!(
            (angle.steps(), angle + -angle, angle - angle),
            (steps, Angle::ZERO, Angle::ZERO)
        );
        assert!((f64::from(angle.degrees()) - radians(angle).to_degrees()).abs() <= 0.5);
        assert!((f64::from(angle.milliradians()) - radians(angle) * 1e3).abs() < 0.54);
    }
}

#[test]
fn places_turn_and_shift_points_at_any_distance() {
    let mut rng = Rng::with_seed(3);
    for reach in [1_000, 200_000, 500_000_000] {
        for _ in 0..10_000 {
            let mut point = || Point::new(rng.i32(-reach..reach), rng.i32(-reach..reach));
            let (at, inner) = (point(), point());
            let place = Place::new(at, Angle::from_steps(rng.i32(..)));
            let (sin, cos) = radians(place.angle).sin_cos();
            let (x, y) = (f64::from(inner.x), f64::from(inner.y));
            let exact = (f64::from(at.x) + x * cos - y * sin, f64::from(at.y) + x * sin + y * cos);
            let within = 1.0 + x.hypot(y) / 5_000.0;
            let outer = place.to_outer(inner);
            assert!(distance(outer, exact) < within, "{place:?} {inner}");
            assert!(distance(place.to_inner(outer), (x, y)) < 2.0 * within, "{place:?} {inner}");
        }
    }
}

#[test]
fn a_place_is_carried_by_odometry_even_where_that_wraps() {
    let place = |x, y, degrees| Place::new(Point::new(x, y), Angle::from_degrees(degrees));
    // 300 mm ahead, 100 mm to the left, and a quarter turn to the left.
    let after = place(900, 2_300, 180);
    assert_eq!(place(1_000, 2_000, 90).carried(place(50, 50, 180), place(-250, -50, 270)), after);
    let (then, now) = (place(i32::MAX, i32::MAX, 0), place(i32::MIN + 299, i32::MIN + 99, 90));
    assert_eq!(place(1_000, 2_000, 90).carried(then, now), after);

    let extremes = [i32::MIN, -1, 0, i32::MAX];
    let points = || extremes.into_iter().flat_map(|x| extremes.map(|y| Point::new(x, y)));
    for (at, point) in points().flat_map(|at| points().map(move |point| (at, point))) {
        for angle in (0..360).step_by(45).map(Angle::from_degrees) {
            let (place, odometry) = (Place::new(at, angle), Place::new(point, -angle));
            assert_eq!(place.carried(odometry, odometry), place);
            // At a right angle, turning is exact however the sums wrap.
            let back = place.to_inner(place.to_outer(point));
            assert!(back == point || angle.degrees() % 90 != 0, "{place:?} {point}");
        }
    }
}
