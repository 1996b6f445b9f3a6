//! [`Tile::step`] against its rule, a pose at a time.
#![expect(clippy::indexing_slicing, reason = "a test may panic")]

extern crate std;

use std::collections::BTreeMap;
use std::vec::Vec;

use fastrand::Rng;

use super::{Gain, Labels, Tile};

const NOW: u32 = 9;

/// Rows count from 0, the row behind, to 3, the row ahead. A pose is its first cell's row and `x`,
/// and whether it is upright.
type Pose = (usize, usize, bool);

const FAR: (usize, bool) = (1, false);
const NEAR: (usize, bool) = (2, false);
const UPRIGHT: (usize, bool) = (1, true);
const BEHIND: (usize, bool) = (0, true);
const AHEAD: (usize, bool) = (2, true);

#[derive(Clone, Debug)]
struct Scene {
    free: [u32; 4],
    is_last: bool,
    /// How many levels old each visited pose is.
    ages: BTreeMap<Pose, u32>,
}

fn cells((row, x, upright): Pose) -> [(usize, usize); 2] {
    [(row, x), if upright { (row + 1, x) } else { (row, x + 1) }]
}

fn poses((row, upright): (usize, bool)) -> impl Iterator<Item = Pose> {
    (0..32).map(move |x| (row, x, upright))
}

impl Scene {
    fn any(rng: &mut Rng) -> Self {
        // A narrow floor leaves some flags off.
        let columns = (u32::MAX >> rng.u32(..31) >> rng.u32(..2)).rotate_left(rng.u32(..32));
        let free = [(); 4].map(|()| columns & (rng.u32(..) | rng.u32(..)));
        let mut scene = Self { free, is_last: rng.bool(), ages: BTreeMap::new() };
        let odds = rng.u32(2..20);
        for pose in [FAR, NEAR, UPRIGHT, BEHIND, AHEAD].into_iter().flat_map(poses) {
            if scene.fits(pose) && rng.u32(..odds) == 0 {
                scene.ages.insert(pose, rng.u32(..3));
            }
        }
        scene
    }

    fn is_free(&self, (row, x): (usize, usize)) -> bool {
        x < 32 && self.free[row] >> x & 1 != 0
    }

    fn fits(&self, pose: Pose) -> bool {
        cells(pose).into_iter().all(|cell| self.is_free(cell))
    }

    fn is_open(&self, pose: Pose) -> bool {
        self.fits(pose) && !self.ages.contains_key(&pose)
    }

    /// The waste of the move between two poses, if there is one. They must fill a free rectangle
    /// that is 2 by 2, or 3 cells in a line.
    fn waste(&self, from: Pose, to: Pose) -> Option<u32> {
        let all = [cells(from), cells(to)].concat();
        let (rows, xs) = (all.iter().map(|cell| cell.0), all.iter().map(|cell| cell.1));
        let (rows, xs) = (rows.clone().min()?..rows.max()? + 1, xs.clone().min()?..xs.max()? + 1);
        let is_move = matches!((rows.len(), xs.len()), (2, 2) | (1, 3) | (3, 1))
            && rows.into_iter().all(|row| xs.clone().all(|x| self.is_free((row, x))));
        let start_row = if self.is_last { 2 } else { 3 };
        let estimate = |pose: Pose| {
            let [first, second] = cells(pose).map(|(row, _)| row.abs_diff(start_row));
            (32 + first.max(second) - pose.1) as u32
        };
        is_move.then(|| 1 + estimate(to) - estimate(from))
    }

    /// The moves from visited poses to open ones that this tile makes: those inside its band, and
    /// slides into it.
    fn moves(&self) -> Vec<(Pose, Pose, u32)> {
        let mut moves = Vec::new();
        for &from in self.ages.keys() {
            let is_inside = ![BEHIND, AHEAD].contains(&(from.0, from.2));
            let kinds = if is_inside { &[FAR, NEAR, UPRIGHT][..] } else { &[UPRIGHT] };
            let close =
                kinds.iter().copied().flat_map(poses).filter(|to| to.1.abs_diff(from.1) < 2);
            let open = close.filter(|&to| self.is_open(to));
            moves.extend(open.filter_map(|to| Some((from, to, self.waste(from, to)?))));
        }
        moves
    }

    /// The rule.
    fn after_step(&self) -> Self {
        let mut after = self.clone();
        loop {
            let mut moves = after.moves();
            moves.retain(|(from, _, waste)| after.ages[from] >= *waste);
            if moves.is_empty() {
                return after;
            }
            after.ages.extend(moves.into_iter().map(|(_, to, _)| (to, 0)));
        }
    }

    fn step(&self) -> Gain {
        let labels = |kind| {
            poses(kind).fold(Labels::default(), |all, pose| match self.ages.get(&pose) {
                Some(age) => all.with(1 << pose.1, Labels::of_level(NOW - age)),
                None => all,
            })
        };
        let [far, near, upright, behind, ahead] = [FAR, NEAR, UPRIGHT, BEHIND, AHEAD].map(labels);
        Tile { free: self.free, far, near, upright, behind, ahead, is_last: self.is_last }
            .step(Labels::of_level(NOW))
    }
}

#[test]
fn the_worked_level_is_as_drawn() {
    let ages = BTreeMap::from([((1, 1, false), 1)]);
    let gain = Scene { free: [0, 0b101_1111, 0b111_0111, 0], is_last: false, ages }.step();
    assert_eq!((gain.far, gain.upright, gain.near, gain.again), (0b1100, 0b110, 0b10, true));
}

#[test]
fn a_step_visits_what_the_rule_does_and_wakes_the_tiles_with_work() {
    let (mut rng, mut raised) = (Rng::with_seed(11), [0; 6]);
    const ROUNDS: u32 = 4000;
    for _ in 0..ROUNDS {
        let scene = Scene::any(&mut rng);
        let (gain, after) = (scene.step(), scene.after_step());
        let is_new = |pose: &Pose| scene.is_open(*pose) && !after.is_open(*pose);
        let mask = |kind| poses(kind).filter(is_new).map(|pose| 1 << pose.1).sum::<u32>();
        assert_eq!(
            [gain.far, gain.near, gain.upright],
            [FAR, NEAR, UPRIGHT].map(mask),
            "{scene:?}"
        );

        // A slide along a row is left to the row's other band where only that one has a square.
        let is_left = |from: Pose, to: Pose| {
            let (own, other) = if to.0 == 1 { (2, 0) } else { (1, 3) };
            !from.2
                && !to.2
                && from.0 == to.0
                && !scene.fits((own, to.1, false))
                && scene.fits((other, to.1, false))
        };
        let new = || after.ages.keys().copied().filter(is_new);
        // Whether an open pose of a neighbouring band hangs on the first cell of a new one.
        let wakes = |(row, upright), shared_row| {
            new().any(|pose| {
                cells(pose).contains(&(shared_row, pose.1)) && scene.is_open((row, pose.1, upright))
            })
        };
        let covers = |x| new().any(|pose| cells(pose).iter().any(|cell| cell.1 == x));
        let expected = [
            after.moves().into_iter().any(|(from, to, _)| !is_left(from, to)),
            wakes(BEHIND, 1),
            new().any(|from| {
                poses(BEHIND).any(|to| scene.is_open(to) && scene.waste(from, to) == Some(1))
            }),
            wakes(AHEAD, 2),
            covers(0),
            covers(31),
        ];
        let (first, last) = (gain.is_at_first_column(), gain.is_at_last_column());
        let flags = [gain.again, gain.behind, gain.behind_soon, gain.ahead, first, last];
        assert_eq!(flags, expected, "{scene:?}");
        raised.iter_mut().zip(flags).for_each(|(count, flag)| *count += u32::from(flag));
    }
    assert!(raised.iter().all(|count| (100..ROUNDS - 100).contains(count)), "{raised:?}");
}
