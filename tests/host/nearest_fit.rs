//! `nearest_fit`, for two cells and for bodies.

use std::collections::BTreeSet;

use fastrand::Rng;
use pivot_planner::Heading::{East, North};
use pivot_planner::{Board, Heading, Pose};
use testkit::bodies::{Size, state};
use testkit::judge::{self, point, robot};
use testkit::oracle::Point;

use crate::body::any_floor;
use crate::query::{Grid, any_grid, picture, pose};

/// The square of the distance, and the quarter turns.
fn rank(from: Pose, to: Pose) -> (i32, i32) {
    let (a, b) = (point(from.rear), point(to.rear));
    let turns = (from.heading as i32 - to.heading as i32).rem_euclid(4);
    ((a.0 - b.0).pow(2) + (a.1 - b.1).pow(2), turns.min(4 - turns))
}

/// Every pose that fits and is joined to one of `own`, within the distance.
fn candidates(
    grid: &Grid,
    from: Pose,
    own: &[Point],
    within: u16,
    fits: impl Fn(Pose) -> bool,
) -> Vec<Pose> {
    let at = |(row, col): Point, heading| pose(row as u16, col as u16, heading);
    let (mut joined, mut next) = (BTreeSet::new(), own.to_vec());
    while let Some((row, col)) = next.pop() {
        if grid.is_free((row, col))
            && rank(from, at((row, col), East)).0 <= i32::from(within.min(15)).pow(2)
            && joined.insert((row, col))
        {
            next.extend([(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]);
        }
    }
    let poses = joined.into_iter().flat_map(|cell| Heading::ALL.map(|heading| at(cell, heading)));
    poses.filter(|&pose| fits(pose)).collect()
}

#[test]
fn it_is_the_nearest_of_the_oracles_and_turns_least() {
    let mut rng = Rng::with_seed(22);
    // For two cells and for bodies: no answer, the pose itself, and another.
    let mut outcomes = [[0; 3]; 2];
    for round in 0..6000 {
        let across = 2 * rng.i32(0..8) + 1;
        let size = (round % 2 == 1).then(|| Size::any(across, &mut rng));
        let grid = if size.is_some() {
            any_floor((36, 40), across, &mut rng)
        } else {
            any_grid((36, 40), &mut rng)
        };
        let board: Board<36, 40> = judge::board(&grid);
        let from = pose(rng.u16(..37), rng.u16(..41), Heading::ALL[rng.usize(..4)]);
        let within = [0, 1, 2, 5, 15, 16, u16::MAX][rng.usize(..7)];

        let ends = [robot(from).rear, robot(from).front];
        let (found, all) = match size {
            None => (
                board.nearest_fit(from, within),
                candidates(&grid, from, &ends, within, |at| grid.fits(robot(at))),
            ),
            Some(size) => (
                size.body().nearest_fit(&board, from, within),
                candidates(&grid, from, &ends[..1], within, |at| {
                    at.heading == from.heading && grid.body_fits(size, state(at))
                }),
            ),
        };
        let least = all.iter().map(|&to| rank(from, to)).min();
        assert_eq!(
            found.map(|to| rank(from, to)),
            least,
            "{size:?} {from} {within} on\n{}",
            picture(&grid)
        );
        assert!(found.is_none_or(|to| all.contains(&to)));
        outcomes[round % 2][found.map_or(0, |to| 1 + usize::from(to != from))] += 1;
    }
    assert!(outcomes.as_flattened().iter().all(|&count| count > 300), "{outcomes:?}");
}

#[test]
fn it_never_leads_through_a_wall() {
    let board = Board::<3, 5>::from_ascii(".#...\n##...\n.....");
    assert_eq!(board.nearest_fit(pose(0, 0, East), 15), None);
    assert_eq!(board.nearest_fit(pose(1, 1, North), 15), None);
    assert_eq!(board.nearest_fit(pose(0, 1, East), 15), Some(pose(0, 2, East)));
    assert_eq!(board.nearest_fit(pose(u16::MAX, 0, Heading::South), 15), None);
}

/// One cell from the edge, the cart fits only if it lies along that edge, and has no room to turn.
#[test]
fn a_body_is_never_given_another_heading() {
    let cart = Size { cell: 100, corner: (200, 100), padding: 25 }.body();
    assert_eq!(
        cart.nearest_fit(&Board::<9>::empty(), pose(1, 4, North), 2),
        Some(pose(2, 4, North))
    );
}

/// The two ways round a post meet on the cell before the only door, from each pair of sides.
#[test]
fn a_body_finds_the_room_beyond_a_passage_that_parts_and_meets() {
    let body = Size { cell: 100, corner: (0, 0), padding: 150 }.body();
    for (drawing, from, to) in [
        ("...####\n.#.#...\n.#.....\n...#...\n#######\n#######\n#######", (2, 0), (2, 5)),
        (".......\n.#.#...\n...#...\n#######\n#######\n#######\n#######", (2, 0), (1, 5)),
        ("...####\n.#.####\n...####\n#.#####\n...####\n...####\n...####", (0, 1), (5, 1)),
    ] {
        let [from, to] = [from, to].map(|(row, col)| pose(row, col, East));
        let board = Board::<7>::from_ascii(drawing);
        assert_eq!(body.nearest_fit(&board, from, 15), Some(to), "{board:?}");
    }
}
