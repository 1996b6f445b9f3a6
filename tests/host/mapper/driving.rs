//! The navigator drives on the map as it grows.

use pivot_planner::{Board, Cell, Map, Navigator, Place, Point, Ray, Scale, Status, Target};

use super::rig::*;
use crate::closed_loop::distance;
use crate::sim::{Obstacle, Sector, Wheels};

const ROWS: usize = 64;
const COLS: usize = 94;

struct Robot {
    survey: Survey<ROWS, COLS, 48>,
    navigator: Navigator<ROWS, COLS>,
}

impl Robot {
    fn tick(&mut self) -> Status {
        let Self { survey, navigator } = self;
        survey.sim.run(50, &survey.obstacles, |odometry, rays| {
            survey.mapper.see(&LIDAR, odometry, rays);
            navigator.see(&survey.mapper.map(), &CHASSIS, odometry, rays);
        });
        survey.locate();
        let (map, sim) = (survey.mapper.map(), &mut survey.sim);
        let command = navigator.tick(&map, &CHASSIS, sim.now, sim.odometry(), survey.place);
        navigator.think(&map, &CHASSIS);
        sim.drive(command.left, command.right);
        assert!(sim.least_clearance() > 0.0, "it touched: {}", survey.state());
        command.status
    }

    /// Goes to a point of the true floor.
    fn go(&mut self, (x, y): (i32, i32)) {
        self.navigator.go_to(Target::at(self.survey.on_map(Point::new(x, y))));
        let status = (0..1_200).map(|_| self.tick()).find(|it| it.is_over());
        assert_eq!(status, Some(Status::Arrived), "to {x}, {y}: {}", self.survey.state());
        assert!(distance(self.survey.sim.place().at, Point::new(x, y)) < 120.0);
    }
}

#[test]
fn it_drives_through_a_flat_that_slides_on_its_board() {
    for (seed, cut) in
        [(1, None), (2, None), (3, Some(Sector(90, 270))), (4, Some(Sector(90, 270)))]
    {
        let survey = Survey::new(flat(), place(1_400, 1_450, 10), seed);
        let mut robot = Robot { survey, navigator: Navigator::new() };
        robot.survey.sim.robot.wheels = Wheels::DEFAULT;
        robot.survey.sim.robot.scanner.cut = cut;
        cut.inspect(|_| robot.survey.mapper.clear_start(170));
        robot.survey.obstacles = vec![Obstacle::disc(Point::new(2_300, 1_500), 120)];
        (0..20).for_each(|_| _ = robot.tick());
        let scale = robot.survey.mapper.map().scale();
        let stops = [(3_300, 700), (3_600, 1_450), (5_500, 1_450), (7_600, 1_450), (3_000, 3_000)];
        for stop in stops.into_iter().chain([
            (3_600, 4_650),
            (5_500, 4_650),
            (7_800, 4_400),
            (1_400, 1_450),
        ]) {
            robot.go(stop);
        }
        assert_ne!(robot.survey.mapper.map().scale(), scale);
        assert!(robot.survey.score(150).0 > 0.97, "{}", robot.survey.state());
    }
}

#[test]
fn marks_from_before_a_slide_are_dropped() {
    let board = Board::<40, 40>::empty();
    let [before, after] =
        [-2_000, -3_000].map(|x| Map::new(&board, Scale::new(100, Point::new(x, 2_000))));
    let mut navigator = Navigator::<40, 40>::new();
    let marks = |navigator: &Navigator<40, 40>, map| {
        let cells = (0..40).flat_map(|row| (0..40).map(move |col| Cell::new(row, col)));
        cells.filter(|&cell| navigator.is_blocked(map, cell)).count()
    };
    _ = navigator.tick(&before, &CHASSIS, 0, Place::ORIGIN, Some(Place::ORIGIN));
    let rays: Vec<_> = (0..12).map(|it| Ray::new(place(0, 0, it).angle, 700)).collect();
    navigator.see(&before, &CHASSIS, Place::ORIGIN, &rays);
    _ = navigator.tick(&before, &CHASSIS, 50, Place::ORIGIN, Some(Place::ORIGIN));
    assert!(marks(&navigator, &before) > 0);
    _ = navigator.tick(&after, &CHASSIS, 100, Place::ORIGIN, Some(Place::ORIGIN));
    assert_eq!(marks(&navigator, &after), 0);
}
