//! Holds a wheel at a speed.
//!
//! At a creep an encoder gives less than one count in a period, so its speed is mostly noise. Its way is
//! exact, though. So the duty is that which the speed needs on a free wheel, plus a part for the way by which
//! the wheel has fallen behind. That is a PI controller whose integral has no drift.

/// The duty with which a motor gets all of the supply.
pub const FULL_DUTY: i32 = 1_000;

/// A wheel that is one millimetre behind is driven as if it were to go this many mm/s faster. That is well
/// damped for motors that take from 30 to 200 ms to reach two thirds of their speed.
const STIFFNESS: i32 = 15;

/// The measured speed is the mean of about so many milliseconds.
const SMOOTHING: i32 = 16;

/// A geared DC motor with its wheel and its encoder.
#[derive(Clone, Copy, Debug)]
pub struct Motor {
    counts_per_metre: i32,
    top_speed: i32,
}

impl Motor {
    /// Its encoder gives `counts_per_metre`, and at full duty it reaches `top_speed` in mm/s. That may be
    /// off by a fifth.
    ///
    /// # Panics
    ///
    /// If either is out of range. In a const, that is a compile error.
    pub const fn new(counts_per_metre: u32, top_speed: u32) -> Self {
        assert!(
            matches!(counts_per_metre, 1_000..=200_000),
            "speed control needs from 1,000 to 200,000 counts a metre"
        );
        assert!(
            matches!(top_speed, 100..=5_000),
            "a motor's top speed must be from 100 to 5,000 mm/s"
        );
        Self { counts_per_metre: counts_per_metre as i32, top_speed: top_speed as i32 }
    }

    /// The fastest that it can be held at in mm/s, which leaves room for a load and a weak battery.
    pub const fn usable_speed(&self) -> u32 {
        self.top_speed as u32 * 3 / 4
    }
}

/// The controller of one wheel.
#[derive(Clone, Copy, Debug)]
pub struct SpeedControl {
    motor: Motor,
    count: Option<u16>,
    /// The micrometres by which the wheel is behind, and its speed in micrometres a second.
    behind: i32,
    speed: i32,
}

impl SpeedControl {
    pub const fn new(motor: Motor) -> Self {
        Self { motor, count: None, behind: 0, speed: 0 }
    }

    /// The duty for a `target` in mm/s, given the encoder's `count`. Call it every `period`, which is from 1
    /// to 10 milliseconds. A target of 0 gives a duty of 0, at which the motor must be braked.
    pub fn update(&mut self, target: i32, count: u16, period: u32) -> i32 {
        let (Motor { counts_per_metre, top_speed }, period) =
            (self.motor, period.clamp(1, 10) as i32);
        let counts = count.wrapping_sub(self.count.replace(count).unwrap_or(count)) as i16;
        let moved = i32::from(counts).clamp(-2_000, 2_000) * 1_000_000 / counts_per_metre;
        self.speed += (moved.clamp(-50_000, 50_000) * 1_000 - self.speed * period) / SMOOTHING;
        if target == 0 {
            self.behind = 0;
            return 0;
        }
        // An encoder that is dead or reversed must not make the wheel run away.
        let (target, most) = (target.clamp(-top_speed, top_speed), top_speed / 3);
        let farthest = 1_000 * most / STIFFNESS;
        self.behind = (self.behind + target * period - moved).clamp(-farthest, farthest);
        let correction = (STIFFNESS * self.behind - self.speed) / 1_000 + target;
        (FULL_DUTY * (target + correction.clamp(-most, most)) / top_speed)
            .clamp(-FULL_DUTY, FULL_DUTY)
    }
}
