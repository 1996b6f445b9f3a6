//! Holds an old view against a new scan, so that people and opened doors leave no wall behind.

use super::graph::Keyframe;
use super::matcher::{KEYFRAME_WORK, Sight, look, rays_past, relative};
use super::view::Evidence;
use crate::budget::Budget;
use crate::geometry::{Angle, Place, Point};
use crate::scan::{POINTS, Panorama};

/// An echo is there still if the scan has a surface within this many millimetres.
const GATE: i32 = 50;

/// Within this many millimetres, rays that are a degree apart cannot all miss a leg of 25.
const CLOSE: i32 = 1_200;

/// As far as this many they miss it often, and hit it oftener than once in so many turns. So a miss counts
/// in only one of those, which still rubs out someone who has stood there.
const FAR: i32 = 3_000;
const SELDOM: u8 = 7;

/// So many neighbouring echoes do not go at once by chance.
const MOVER: u8 = 3;

/// What a review has done to the walls.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    None,
    Some,
    /// Something has left this point of the map.
    Left(Point),
}

/// Weighs the evidence for each echo of a `keyframe` by the scan of a `turn` at `place`.
pub(super) fn review(
    keyframe: &mut Keyframe,
    panorama: &Panorama,
    (place, turn): (Place, u8),
    is_recent: bool,
    budget: &Budget,
) -> Change {
    budget.spend(KEYFRAME_WORK);
    let Some(from) = relative(keyframe, place) else { return Change::None };
    let sure_within = if turn % SELDOM == 0 { FAR } else { CLOSE };
    let mut weighed = [None; POINTS];
    let (mut change, mut before, mut run) = (Change::None, None, 0);
    for ((echo, next), slot) in keyframe.view.pairs().zip(&mut weighed) {
        let point = from.at.plus(echo.turned(from.angle));
        let is_alone = || !echo.adjoins(next) && !before.is_some_and(|before| echo.adjoins(before));
        let is_missed =
            || echo.evidence == Evidence::Confirmed && !point.is_within(sure_within) && is_alone();
        let sight = match look(panorama, point, from.at, GATE) {
            // A door that was shut is in line with its frame, and must not pass for a part of that.
            on @ Sight::On(_, hit) if !hit.at.minus(point).is_within(GATE) => {
                match rays_past(
                    panorama,
                    panorama.around(Angle::toward(point)),
                    point.rough_length() as i32,
                ) {
                    Some(0) => on,
                    Some(2) => Sight::Through,
                    _ => Sight::Unseen,
                }
            }
            sight => sight,
        };
        // What is left of a thing that has gone is no leg of a chair.
        let is_left_over = || {
            let mut company =
                [before, Some(next)].into_iter().flatten().filter(|&it| echo.adjoins(it));
            !is_alone() && company.all(|it| it.evidence == Evidence::Gone)
        };
        let evidence = match sight {
            Sight::Hidden | Sight::Unseen | Sight::Through if is_left_over() => Evidence::Gone,
            // Someone who waits for the robot to pass must not become a wall, as a new box does later.
            Sight::On(..)
                if echo.evidence == Evidence::Gone && (is_recent || turn % SELDOM != 0) =>
            {
                echo.evidence
            }
            Sight::On(..) => echo.evidence.more(),
            Sight::Through if !is_missed() => echo.evidence.less(),
            _ => echo.evidence,
        };
        run = if echo.evidence.is_wall() && !evidence.is_wall() { run + 1 } else { 0 };
        if evidence.is_wall() != echo.evidence.is_wall() && !matches!(change, Change::Left(_)) {
            change = if run >= MOVER { Change::Left(place.to_outer(point)) } else { Change::Some };
        }
        (*slot, before) = (Some(evidence), Some(echo));
    }
    for (index, evidence) in weighed.into_iter().map_while(|it| it).enumerate() {
        keyframe.view.set_evidence(index, evidence);
    }
    change
}
