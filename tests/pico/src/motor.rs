//! A model of a geared DC motor, and the speed control on it.

use drivers::{FULL_DUTY, Motor, SpeedControl};

/// Its speed follows the duty with a lag, and friction takes a share of that duty.
#[derive(Clone, Copy, Debug)]
pub struct DcMotor {
    /// In mm/s at full duty without friction, in milliseconds, and as a share of the full duty.
    pub top_speed: f64,
    pub lag: f64,
    pub friction: f64,
    pub speed: f64,
}

impl DcMotor {
    /// Drives it for a millisecond at a `duty` from -1 to 1.
    pub fn step(&mut self, duty: f64) {
        let driven = self.speed + (duty * self.top_speed - self.speed) / self.lag;
        self.speed =
            driven.signum() * (driven.abs() - self.friction * self.top_speed / self.lag).max(0.0);
    }
}

/// The speeds in each millisecond of three seconds. The encoder counts `per_millimetre`.
fn drive(mut motor: DcMotor, per_millimetre: f64, target: impl Fn(u32) -> i32) -> Vec<f64> {
    let (mut control, mut way, mut duty) = (SpeedControl::new(Motor::new(4_000, 600)), 0.0, 0);
    let step = |now: u32| {
        if now.is_multiple_of(2) {
            duty = control.update(target(now), (way * per_millimetre) as i64 as u16, 2);
        }
        motor.step(f64::from(duty) / f64::from(FULL_DUTY));
        way += motor.speed / 1_000.0;
        motor.speed
    };
    (0..3_000).map(step).collect()
}

fn motors() -> impl Iterator<Item = DcMotor> {
    let with = |top_speed, lag| {
        [0.02, 0.1].map(|friction| DcMotor { top_speed, lag, friction, speed: 0.0 })
    };
    [480.0, 600.0, 720.0]
        .into_iter()
        .flat_map(move |top| [30.0, 80.0, 200.0].map(|lag| with(top, lag)))
        .flatten()
}

#[test]
fn a_wheel_holds_its_speed_with_a_motor_that_is_off_by_a_fifth() {
    for (motor, target) in motors().flat_map(|motor| [20, -100, 300].map(|it| (motor, it))) {
        let speeds = drive(motor, 4.0, |_| target);
        for tenth in speeds[1_500..].chunks(100) {
            let mean = tenth.iter().sum::<f64>() / 100.0;
            assert!((mean - f64::from(target)).abs() < 4.0, "{mean} for {target} with {motor:?}");
        }
    }
}

#[test]
fn a_wheel_that_is_braked_along_a_ramp_rolls_on_no_farther_than_the_default_lag_allows() {
    let ramp = |now: u32| (300 - 30 * (now.saturating_sub(1_500) / 50) as i32).max(0);
    let allowed = (1_400..3_000).map(|now| f64::from(ramp(now))).sum::<f64>();
    for motor in motors() {
        assert!(drive(motor, 4.0, ramp)[1_500..].iter().sum::<f64>() < allowed, "{motor:?}");
    }
}

#[test]
fn an_encoder_that_is_dead_or_reversed_does_not_make_a_wheel_run_away() {
    let motor = DcMotor { top_speed: 600.0, lag: 80.0, friction: 0.05, speed: 0.0 };
    for per_millimetre in [0.0, -4.0] {
        let speeds = drive(motor, per_millimetre, |now| if now < 2_000 { 50 } else { 0 });
        assert!(speeds.iter().all(|it| (0.0..250.0).contains(it)) && speeds[2_400] == 0.0);
    }
}
