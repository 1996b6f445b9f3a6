//! A spinning lidar. Its mount and its direction come from the chassis.

use fastrand::Rng;
use heapless::Vec;
use libm::round;
use pivot_planner::{Angle, Cols, Lidar, Ray, Width};

use super::floor::Floor;
use super::plane::{Frame, Vector, angle_of_turns, radians};

/// The rays in the largest packet, which is a YDLIDAR's.
const LARGEST_PACKET: usize = 40;

/// How a lidar behaves. Lengths are in millimetres.
#[derive(Clone, Copy, Debug)]
pub struct Scanner {
    pub turns_per_second: f64,
    pub rays_per_turn: u32,
    /// From 1 to 40 rays.
    pub packet: usize,
    /// A range that is not from `nearest` to `farthest` is reported as 0.
    pub nearest: u16,
    pub farthest: u16,
    /// The most that a range is off by. Small errors are the more likely.
    pub noise: f64,
    /// The share of rays that report 0 for no reason.
    pub lost: f64,
    /// The share of rays that end on a speck of dust, anywhere short of their range and of this one.
    pub dust: (f64, f64),
    /// How it truly counts its bearings, if that is not as the chassis says.
    pub mounted_as: Option<Lidar>,
    /// The most degrees that a bearing is off by, as with a lidar that triangulates.
    pub parallax: f64,
    /// How far inside its blocked cells it sees a wall. A real wall is half a cell inside in the
    /// mean.
    pub wall_depth: f64,
    /// Where the rays hit the robot itself, and at what range.
    pub post: Option<(Sector, u16)>,
    /// Where the rays report 0.
    pub blind: Option<Sector>,
    /// Where no rays come at all.
    pub cut: Option<Sector>,
    /// No packet comes.
    pub is_silent: bool,
    /// Every ray reports 0.
    pub is_covered: bool,
}

impl Scanner {
    pub const LD06: Self = Self {
        turns_per_second: 10.0,
        rays_per_turn: 450,
        packet: 12,
        nearest: 20,
        farthest: 8_000,
        noise: 15.0,
        lost: 0.02,
        dust: (0.0, 0.0),
        mounted_as: None,
        parallax: 0.0,
        wall_depth: 0.0,
        post: None,
        blind: None,
        cut: None,
        is_silent: false,
        is_covered: false,
    };

    pub const RPLIDAR_A1: Self =
        Self { turns_per_second: 5.5, rays_per_turn: 360, packet: 1, nearest: 150, ..Self::LD06 };
}

/// The directions from the lidar between two angles in degrees, counter-clockwise from the robot's
/// nose. `Sector(150, 210)` is behind it.
#[derive(Clone, Copy, Debug)]
pub struct Sector(pub i32, pub i32);

impl Sector {
    fn holds(self, direction: Angle) -> bool {
        let past_start = |angle: Angle| (angle - Angle::from_degrees(self.0)).steps() as u16;
        past_start(direction) <= past_start(Angle::from_degrees(self.1))
    }
}

pub(super) struct Rotor {
    rng: Rng,
    /// The bearing of the last ray, in turns.
    turns: f64,
    /// The rays that are due and have not been measured.
    due: f64,
    packet: Vec<Ray, LARGEST_PACKET>,
}

impl Rotor {
    pub fn new(mut rng: Rng) -> Self {
        Self { turns: rng.f64(), rng, due: 0.0, packet: Vec::new() }
    }

    /// Measures the rays of one millisecond, and sends the packets that they fill.
    pub fn step<const N: usize, const M: usize>(
        &mut self,
        scanner: &Scanner,
        lidar: &Lidar,
        floor: &Floor<N, M>,
        robot: Frame,
        mut send: impl FnMut(&[Ray]),
    ) where
        Cols<M>: Width,
    {
        if scanner.is_silent {
            return self.packet.clear();
        }
        let per_turn = f64::from(scanner.rays_per_turn);
        let from = robot.outer(lidar.mount().at.into());
        self.due += scanner.turns_per_second * per_turn / 1_000.0;
        while self.due >= 1.0 {
            self.due -= 1.0;
            // The motor is not steady, so no two turns have the same bearings.
            self.turns += (1.0 + 0.05 * self.error()) / per_turn;
            let off = if scanner.parallax > 0.0 { scanner.parallax * self.error() } else { 0.0 };
            let bearing = angle_of_turns(self.turns + off / 360.0);
            let direction = scanner.mounted_as.as_ref().unwrap_or(lidar).direction(bearing);
            if scanner.cut.is_some_and(|sector| sector.holds(direction)) {
                continue;
            }
            let mut range = match scanner.post {
                Some((sector, range)) if sector.holds(direction) => range.into(),
                _ => {
                    let along = Vector::unit(robot.angle + radians(direction));
                    floor.range(from, along, scanner.wall_depth)
                }
            };
            if scanner.dust.0 > 0.0 && self.rng.f64() < scanner.dust.0 {
                range = self.rng.f64() * range.min(scanner.dust.1);
            }
            let range = round(range + scanner.noise * self.error());
            let is_lost = self.rng.f64() < scanner.lost
                || scanner.is_covered
                || scanner.blind.is_some_and(|sector| sector.holds(direction))
                || !(scanner.nearest.into()..=scanner.farthest.into()).contains(&range);
            let ray = Ray::new(bearing, if is_lost { 0 } else { range as u16 });
            assert!(self.packet.push(ray).is_ok(), "a packet holds at most 40 rays");
            if self.packet.len() >= scanner.packet {
                send(&self.packet);
                self.packet.clear();
            }
        }
    }

    /// From -1 to 1, and most often near 0.
    fn error(&mut self) -> f64 {
        self.rng.f64() - self.rng.f64()
    }
}
