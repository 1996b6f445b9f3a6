//! A simulated robot in the guide's loop, for the tests of every layer that drives.

use pivot_planner::{
    Angle, Chassis, Cols, Command, Cover, Locator, Map, Navigator, Place, Point, Status, Target,
    Width,
};

use crate::sim::{Obstacle, Robot, Simulator};

pub const fn place(x: i32, y: i32, degrees: i32) -> Place {
    Place::new(Point::new(x, y), Angle::from_degrees(degrees))
}

pub fn distance(a: Point, b: Point) -> f64 {
    f64::from(a.x - b.x).hypot(f64::from(a.y - b.y))
}

/// Any touch fails the test, unless the test drives the wheels by hand.
pub struct Loop<'a, const N: usize, const M: usize = N>
where
    Cols<M>: Width,
{
    pub navigator: Navigator<N, M>,
    /// If there is one, it gives the place in the stead of the simulator.
    pub locator: Option<Locator>,
    pub cover: Cover<N, M>,
    pub sim: Simulator<'a, N, M>,
    /// What the crate is given, which is the true floor until a test changes it.
    pub map: Map<'a, N, M>,
    pub chassis: Chassis,
    pub obstacles: Vec<Obstacle>,
    /// The milliseconds from one tick to the next, and the locator's calls of `think` in that time.
    pub period: u32,
    pub thoughts: usize,
    pub is_lost: bool,
    pub command: Command,
    /// Where the robot truly was after each tick.
    pub track: Vec<Place>,
    /// What a failure prints, to tell the cases of one test apart.
    pub name: String,
}

impl<'a, const N: usize, const M: usize> Loop<'a, N, M>
where
    Cols<M>: Width,
{
    pub fn on(
        map: Map<'a, N, M>,
        chassis: Chassis,
        robot: Robot<'a>,
        start: Place,
        seed: u64,
    ) -> Self {
        Self {
            navigator: Navigator::new(),
            locator: None,
            cover: Cover::new(),
            sim: Simulator::new(map, robot, start, seed),
            map,
            chassis,
            obstacles: Vec::new(),
            period: 50,
            thoughts: 0,
            is_lost: false,
            command: Navigator::new().tick(&map, &chassis, 0, Place::ORIGIN, None),
            track: Vec::new(),
            name: String::new(),
        }
    }

    /// Lets time pass, in which the crate hears from the sensors.
    pub fn sense(&mut self, milliseconds: u32) {
        let Self { navigator, locator, sim, map, chassis, .. } = self;
        sim.run(milliseconds, &self.obstacles, |odometry, rays| {
            navigator.see(map, chassis, odometry, rays);
            locator.iter_mut().for_each(|it| it.see(&chassis.lidar().unwrap(), odometry, rays));
        });
        if let Some(point) = sim.bump() {
            navigator.bump(chassis, sim.odometry(), point);
        }
        self.track.push(sim.place());
    }

    /// The same with no new command, in which the robot must not touch anything.
    #[track_caller]
    pub fn coast(&mut self, milliseconds: u32) {
        self.sense(milliseconds);
        assert!(self.sim.least_clearance() > 0.0, "it touched: {}", self.state());
    }

    /// What firmware takes for its place.
    pub fn locate(&mut self) -> Option<Place> {
        let place = self.locator.as_mut().map_or(Some(self.sim.place()), |locator| {
            (0..self.thoughts).all(|_| locator.think(&self.map));
            locator.locate(&self.map, self.sim.odometry())
        });
        place.filter(|_| !self.is_lost)
    }

    /// One turn of the loop, with what the firmware says of the time and of where it is.
    #[track_caller]
    pub fn tick_with(&mut self, now: u32, odometry: Place, place: Option<Place>) -> Status {
        self.cover.tick(&mut self.navigator, &self.map, &self.chassis, now, place);
        self.command = self.navigator.tick(&self.map, &self.chassis, now, odometry, place);
        self.sim.drive(self.command.left, self.command.right);
        self.navigator.think(&self.map, &self.chassis);
        self.coast(self.period);
        self.command.status
    }

    #[track_caller]
    pub fn tick(&mut self) -> Status {
        let place = self.locate();
        self.tick_with(self.sim.now, self.sim.odometry(), place)
    }

    #[track_caller]
    pub fn run(&mut self, milliseconds: u32) -> Status {
        for _ in 0..milliseconds.div_ceil(self.period) {
            self.tick();
        }
        self.command.status
    }

    /// Ticks until `is_done`, which must be within so many `seconds`.
    #[track_caller]
    pub fn until(&mut self, seconds: u32, mut is_done: impl FnMut(&mut Self) -> bool) -> Status {
        for _ in 0..seconds * 1_000 / self.period {
            let status = self.tick();
            if is_done(self) {
                return status;
            }
        }
        panic!("not done in {seconds} s: {}", self.state());
    }

    /// Ticks until the order ends, and calls `watch` after each tick.
    #[track_caller]
    pub fn watch(&mut self, seconds: u32, mut watch: impl FnMut(&mut Self)) -> Status {
        self.until(seconds, |trip| {
            watch(trip);
            trip.command.status.is_over()
        })
    }

    #[track_caller]
    pub fn finish(&mut self, seconds: u32) -> Status {
        self.watch(seconds, |_| {})
    }

    /// Finishes the order, and checks that the robot is at rest `within` so much of `point`.
    #[track_caller]
    pub fn arrive(&mut self, seconds: u32, point: Point, within: u16) {
        assert_eq!(self.finish(seconds), Status::Arrived, "{}", self.state());
        let is_there = distance(self.sim.place().at, point) <= within.into();
        assert!(is_there && self.sim.is_at_rest(), "not at rest on {point:?}: {}", self.state());
    }

    #[track_caller]
    pub fn go(&mut self, seconds: u32, point: Point) {
        self.navigator.go_to(Target::at(point));
        self.arrive(seconds, point, 50);
    }

    /// Whether the live board has a blocked cell within a cell of `point`.
    pub fn is_marked(&self, point: Point) -> bool {
        let around = [-50, 0, 50].into_iter().flat_map(|x| [-50, 0, 50].map(|y| (x, y)));
        around
            .map(|(x, y)| self.map.scale().cell_at(Point::new(point.x + x, point.y + y)).unwrap())
            .any(|cell| self.navigator.is_blocked(&self.map, cell))
    }

    pub fn state(&self) -> String {
        let Self { name, sim, command, cover, locator, .. } = self;
        let (Place { at, angle }, (speed, spin)) = (sim.place(), sim.velocity());
        let (now, degrees) = (sim.now, angle.degrees());
        format!(
            "{name}, at {now} ms on {at:?} facing {degrees}, going {speed:.0} and {spin:.0}, after {command:?}, {cover:?}, {locator:?}"
        )
    }
}
