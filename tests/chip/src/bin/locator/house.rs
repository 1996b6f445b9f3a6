//! A robot with an LD06 in a house of 112x187 cells, among bins and legs that the map lacks.

use chip::figure;
use chip::meter::Counter;
use fastrand::Rng;
use pivot_planner::{Angle, Board, Body, Cell, Lidar, Locator, Map, Place, Point, Scale};
use testkit::world::{PACKET, World};

use crate::buildings::Plan;
use crate::metered::Metered;

const ROWS: usize = 112;
const COLS: usize = 187;
const SCALE: Scale = Scale::new(100, Point::new(0, 11_200));
const LIDAR: Lidar = Lidar::clockwise(60, 0);

/// A tick takes 50 ms, and has 19 packets. So the lidar gives 4,560 rays in a second, in ten turns.
const TICKS_PER_SECOND: u32 = 20;
const PACKETS: usize = 19;

/// The robot drives a circle of 400 mm in radius, at 400 mm/s.
const CIRCLING: (i32, i32) = (400, 1_000);
const STANDING: (i32, i32) = (0, 0);

struct House {
    saved: Board<ROWS, COLS>,
    floor: Board<ROWS, COLS>,
    rng: Rng,
}

impl House {
    fn new() -> Self {
        let mut rng = Rng::with_seed(112);
        let saved = Plan { room: 60, door: 9, sparseness: 500, piece: (12, 12) }.draw(&mut rng);
        let mut floor = saved.clone();
        for size in (0..30).map(|number| number % 3) {
            let (row, col) = (rng.u16(..ROWS as u16 - 3), rng.u16(..COLS as u16 - 3));
            let corners = [0, size].map(|more| Cell::new(row + more, col + more));
            floor.fill_rect(corners[0], corners[1], true).expect("it is on the board");
        }
        Self { saved, floor, rng }
    }

    /// Any place that has room for these wheel speeds.
    fn anywhere(&mut self, (speed, spin): (i32, i32)) -> Place {
        let radius = (1_000 * speed).checked_div(spin).unwrap_or(0);
        let body = Body::round(SCALE, 250 + radius as u32);
        loop {
            let at = Point::new(self.rng.i32(0..18_700), self.rng.i32(0..11_200));
            if SCALE.cell_at(at).is_ok_and(|cell| body.can_turn(&self.floor, cell)) {
                let middle = Place::new(at, Angle::from_steps(self.rng.i32(..)));
                return Place::new(middle.to_outer(Point::new(0, -radius)), middle.angle);
            }
        }
    }

    /// Gives the locator's answer at each tick, having checked it.
    fn ticks(
        &self,
        metered: &mut Metered,
        start: Place,
        (speed, spin): (i32, i32),
        thoughts: u32,
    ) -> impl Iterator<Item = Option<Place>> {
        let rays_per_turn = (2 * PACKETS * PACKET) as u16;
        let mut world = World::new(Map::new(&self.floor, SCALE), LIDAR, rays_per_turn, start);
        (0..).map(move |_| {
            world.drive(speed, spin, 50);
            (0..PACKETS).for_each(|_| metered.see(&LIDAR, world.odometry, &world.packet()));
            let place = metered.tick(&Map::new(&self.saved, SCALE), world.odometry, thoughts);
            place.inspect(|place| {
                let Point { x, y } = world.place.to_inner(place.at);
                let degrees = (place.angle - world.place.angle).degrees();
                assert!(x.abs().max(y.abs()) < 150 && degrees.abs() < 5, "the place is wrong");
            })
        })
    }
}

/// With one slice a tick it skips some turns of the lidar. With idle time it follows them all.
#[inline(never)]
pub fn following(counter: &Counter) {
    const STARTS: u32 = 6;
    const SECONDS: u32 = 4;
    for (group, thoughts) in [("following", 0), ("following-every-turn", u32::MAX)] {
        let (mut house, mut metered) = (House::new(), Metered::new(counter));
        for _ in 0..STARTS {
            let start = house.anywhere(CIRCLING);
            metered.locator = Locator::new();
            metered.locator.start_at(start, Place::ORIGIN);
            let ticks = house.ticks(&mut metered, start, CIRCLING, thoughts);
            assert!(ticks.take((SECONDS * TICKS_PER_SECOND) as usize).all(|place| place.is_some()));
        }
        metered.print(group);
        figure!(metered.total() / u64::from(STARTS * SECONDS), "{group}/second");
    }
}

/// All that is spent from waking to the first place, by a chip that has time for ten slices a tick.
#[inline(never)]
pub fn finding(counter: &Counter) {
    const STARTS: u32 = 16;
    for (group, wheels) in [("standing", STANDING), ("moving", CIRCLING)] {
        let (mut house, mut metered, mut worst) = (House::new(), Metered::new(counter), 0);
        for _ in 0..STARTS {
            let (start, before) = (house.anywhere(wheels), metered.total());
            metered.locator.forget();
            let ticks = house.ticks(&mut metered, start, wheels, 9);
            assert!(ticks.take(20 * TICKS_PER_SECOND as usize).any(|place| place.is_some()));
            worst = worst.max(metered.total() - before);
        }
        metered.print(group);
        figure!(metered.total() / u64::from(STARTS), "{group}/finding-mean");
        figure!(worst, "{group}/finding-worst");
    }
}
