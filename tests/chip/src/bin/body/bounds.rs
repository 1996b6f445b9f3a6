//! The longest slice, and the calls that are outside the slices.

use core::hint::black_box;

use chip::figure;
use chip::meter::Counter;
use chip::slices::{self, Longest};
use fastrand::Rng;
use pivot_planner::{Board, BodyPlanner, Cell, Cols, Goal, Heading, Leg, Pose, Width};
use testkit::bodies::Size;

/// Bodies that are 31 cells across: the round one has the most stairs, and the others differ from
/// their turning circles, so that a step needs three shapes.
const LARGEST: [Size; 3] = [
    Size { cell: 100, corner: (0, 0), padding: 1550 },
    Size { cell: 100, corner: (100, 100), padding: 1400 },
    Size { cell: 100, corner: (300, 300), padding: 1125 },
];

pub fn slices(counter: &Counter) {
    slices::at_each_budget(counter, "BodyPlanner", |longest| {
        let mut rng = Rng::with_seed(31);
        searches::<120, 130>(longest, &mut rng);
        searches::<34, 1024>(longest, &mut rng);
        searches::<1024, 33>(longest, &mut rng);
    });
    let (mut planner, start) = (BodyPlanner::<112, 187>::new(), slices::CORNER);
    let begin = counter.count_short(&mut || black_box(&mut planner).begin(black_box(start)));
    figure!(begin, "begin/BodyPlanner");
}

/// Among a few posts: to a cell, to a large rectangle, and to everywhere.
fn searches<const N: usize, const M: usize>(longest: &mut Longest<'_>, rng: &mut Rng)
where
    Cols<M>: Width,
{
    let (start, end) =
        (Pose::new(Cell::new(16, 16), Heading::East), Cell::new(N as u16 - 17, M as u16 - 17));
    let is_inside = |cell: Cell| {
        (34..N as u16 - 34).contains(&cell.row)
            && (34..M.saturating_sub(34) as u16).contains(&cell.col)
    };
    let board = Board::<N, M>::from_fn(|cell| is_inside(cell) && rng.u16(..800) == 0);
    let mut planner = BodyPlanner::new();
    for body in &LARGEST.map(Size::body) {
        for goal in [
            Goal::cell(end),
            Goal::rect(Cell::new(N as u16 / 2, M as u16 / 2), Cell::new(u16::MAX, u16::MAX)),
        ] {
            planner.begin(start);
            longest.finish(&mut |budget| planner.advance(&board, body, goal, budget));
            assert!(
                planner
                    .route(&board, body, goal)
                    .is_ok_and(|route| goal.index_of(route.end()).is_some())
            );
        }
        let mut search = planner.begin_reach(&board, body, start).expect("the start fits");
        longest.finish(&mut |budget| search.advance(budget));
        assert!(search.finish().contains(end));
    }
}

/// Reading all legs of ever longer routes: one leg across a hall, and many through a slalom.
pub fn growth(counter: &Counter, size: Size) {
    let (mut planner, body) = (BodyPlanner::new(), &size.body());
    let is_gate = |cell: Cell| cell.col % 30 == 15 && (cell.col % 60 == 15) == (cell.row < 20);
    for (name, board) in [("hall", Board::<40, 1024>::empty()), ("slalom", Board::from_fn(is_gate))]
    {
        for (group, col) in [("short", 120), ("long", 1020)] {
            let (start, goal) = (Pose::new(Cell::new(5, 5), Heading::East), Cell::new(34, col - 2));
            let route = planner.plan(&board, body, start, goal).expect("there is a route");
            let (last, count) = counter.count(|| route.legs().last());
            assert_eq!(last.map(|leg| leg.to), Some(goal));
            figure!(count / route.cost(), "{group}-legs-per-cost/{name}");
        }
    }
}

/// What firmware asks while it drives, or when it is stuck.
pub fn questions(counter: &Counter, size: Size) {
    let (board, body) = (Board::<112, 187>::empty(), size.body());
    let leg = Leg::new(Cell::new(10, 10), Cell::new(40, 50));
    let (answer, count) = counter.count(|| body.distance_to_obstacle(&board, leg, 0));
    assert_eq!(answer, None);
    figure!(count, "ask/a-leg-of-50-cells");

    let by_a_wall = Pose::new(Cell::new(1, 50), Heading::East);
    let (answer, count) = counter.count(|| body.nearest_fit(&board, by_a_wall, 3));
    assert!(answer.is_some());
    figure!(count, "ask/nearest-fit-by-a-wall");

    let posts = Board::<112, 187>::from_fn(|cell| cell.row % 16 == 0 && cell.col % 16 == 0);
    let (largest, among_them) = (LARGEST[1].body(), Pose::new(Cell::new(56, 56), Heading::East));
    let (answer, count) = counter.count(|| largest.nearest_fit(&posts, among_them, 15));
    assert_eq!(answer, None);
    figure!(count, "ask/nearest-fit-at-worst");
}
