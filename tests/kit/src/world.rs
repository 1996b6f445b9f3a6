//! A robot on a floor, in integers alone. It is much cruder than `examples/simulator`, but it gives
//! the same numbers on every core, and is quick in an emulator.

use fastrand::Rng;
use pivot_planner::{Angle, Cols, Lidar, Map, Place, Point, Ray, Width};

/// The rays in a packet.
pub const PACKET: usize = 12;

/// A direction is a point this far from the origin.
const ONE: i32 = 1 << 12;

/// The most that a range is off by, in millimetres.
const NOISE: i32 = 10;

pub struct World<'a, const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    /// The true floor, whose edge is a wall.
    floor: Map<'a, N, M>,
    lidar: Lidar,
    rays_per_turn: u16,
    rays: i32,
    rng: Rng,
    /// Where the robot truly is.
    pub place: Place,
    /// It starts at the origin, and counts each way and each turn a little too long.
    pub odometry: Place,
    /// The middles and the radii of round things that the floor lacks. A radius of 0 is none.
    pub discs: [(Point, i32); 6],
}

impl<'a, const N: usize, const M: usize> World<'a, N, M>
where
    Cols<M>: Width,
{
    pub fn new(floor: Map<'a, N, M>, lidar: Lidar, rays_per_turn: u16, place: Place) -> Self {
        let (rng, odometry) = (Rng::with_seed(1), Place::ORIGIN);
        Self {
            floor,
            lidar,
            rays_per_turn,
            rays: 0,
            rng,
            place,
            odometry,
            discs: [(Point::new(0, 0), 0); 6],
        }
    }

    /// Moves at `speed` mm/s and `spin` mrad/s, which the wheels reach at once.
    pub fn drive(&mut self, speed: i32, spin: i32, milliseconds: i32) {
        for (place, share) in [(&mut self.place, 1_000), (&mut self.odometry, 980)] {
            let [way, turn] = [speed, spin].map(|rate| rate * milliseconds / share);
            // The chord of an arc points the way that the robot faces in the middle of it.
            let chord = Place::new(place.at, place.angle + Angle::from_milliradians(turn / 2));
            let angle = place.angle + Angle::from_milliradians(turn);
            *place = Place::new(chord.to_outer(Point::new(way, 0)), angle);
        }
    }

    /// The lidar's next rays.
    pub fn packet(&mut self) -> [Ray; PACKET] {
        let from = self.place.to_outer(self.lidar.mount().at);
        [(); PACKET].map(|()| {
            self.rays += 1;
            let bearing = Angle::from_fraction(self.rays, self.rays_per_turn);
            let angle = self.place.angle + self.lidar.direction(bearing);
            let range = self.range(Place::new(from, angle)) + self.rng.i32(-NOISE..=NOISE);
            Ray::new(bearing, range.try_into().unwrap_or(0))
        })
    }

    /// Whether a circle about the robot lies on free cells, as far as 16 points of it show.
    pub fn is_clear(&self, radius: i32) -> bool {
        (0..16).all(|part| {
            let spoke = Place::new(self.place.at, Angle::from_fraction(part, 16));
            self.is_free(spoke.to_outer(Point::new(radius, 0)))
        })
    }

    fn is_free(&self, point: Point) -> bool {
        self.floor.scale().cell_at(point).is_ok_and(|cell| !self.floor.walls().is_blocked(cell))
    }

    /// Walks from cell to cell. A wall is in the middle of its cell, as a real one is in the mean.
    fn range(&self, from: Place) -> i32 {
        let (scale, walls) = (self.floor.scale(), self.floor.walls());
        let Ok(mut cell) = scale.cell_at(from.at) else { return 0 };
        let (size, centre) = (scale.cell_size() as i32, scale.centre(cell));
        let way = Place::new(Point::new(0, 0), from.angle).to_outer(Point::new(ONE, 0));
        // For each axis: the range to the next cell, and across a cell, in 16ths of a millimetre.
        let [mut x, mut y] = [(way.x, centre.x - from.at.x), (way.y, centre.y - from.at.y)].map(
            |(along, to_centre)| {
                let range = |length: i32| 16 * length * ONE / along.abs().max(1);
                (range(size / 2 + to_centre * along.signum()), range(size))
            },
        );
        loop {
            let (next, across) = if x.0 < y.0 {
                cell.col = cell.col.wrapping_add_signed(way.x.signum() as i16);
                &mut x
            } else {
                cell.row = cell.row.wrapping_add_signed(-way.y.signum() as i16);
                &mut y
            };
            if walls.is_blocked(cell) {
                let wall = *next / 16 + (*across / 32).min(size);
                return self
                    .discs
                    .iter()
                    .filter_map(|&it| range_to(it, from.at, way))
                    .fold(wall, i32::min);
            }
            *next += *across;
        }
    }
}

/// How far a disc is `from` a point, along a `way` that has the length [`ONE`].
fn range_to((middle, radius): (Point, i32), from: Point, way: Point) -> Option<i32> {
    if radius == 0 {
        return None;
    }
    let (x, y) = (middle.x - from.x, middle.y - from.y);
    let (along, aside) = ((x * way.x + y * way.y) / ONE, (y * way.x - x * way.y) / ONE);
    (along > 0 && aside.abs() < radius).then(|| along - (radius * radius - aside * aside).isqrt())
}
