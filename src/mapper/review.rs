//! Holds an old view against a new scan, so that people and opened doors leave no wall behind.

use super::graph::Keyframe;
use super::matcher::{KEYFRAME_WORK, Sight, look, rays_past, relative};
use crate::budget::Budget;
use crate::geometry::{Angle, Place};
use crate::scan::{POINTS, Panorama};

/// An echo is there still if the scan has a surface within this many millimetres.
const GATE: i32 = 50;

/// Within this many millimetres, rays that are a degree apart cannot all miss a leg of 25.
const CLOSE: i32 = 1_200;

/// As far as this many they miss it often, and hit it oftener than once in so many turns. So a miss counts
/// in only one of those, which still rubs out someone who has stood there.
const FAR: i32 = 3_000;
const SELDOM: u8 = 7;

/// Weighs the evidence for each echo of a `keyframe` by the scan of a `turn` at `place`. It says whether that has
/// changed the map.
pub(super) fn review(
    keyframe: &mut Keyframe,
    panorama: &Panorama,
    (place, turn): (Place, u8),
    budget: &Budget,
) -> bool {
    budget.spend(KEYFRAME_WORK);
    let Some(from) = relative(keyframe, place) else { return false };
    let sure_within = if turn % SELDOM == 0 { FAR } else { CLOSE };
    let mut weighed = [None; POINTS];
    let (mut has_changed, mut before) = (false, None);
    for ((echo, next), slot) in keyframe.view.pairs().zip(&mut weighed) {
        let point = from.at.plus(echo.turned(from.angle));
        let is_alone = || !echo.adjoins(next) && !before.is_some_and(|before| echo.adjoins(before));
        let is_missed = || !point.is_within(sure_within) && is_alone();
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
        let evidence = match sight {
            Sight::On(..) => echo.evidence.more(),
            Sight::Through if !is_missed() => echo.evidence.less(),
            _ => echo.evidence,
        };
        has_changed |= evidence.is_wall() != echo.evidence.is_wall();
        (*slot, before) = (Some(evidence), Some(echo));
    }
    for (index, evidence) in weighed.into_iter().map_while(|it| it).enumerate() {
        keyframe.view.set_evidence(index, evidence);
    }
    has_changed
}
