//! Holds an old view against a new scan, so that people and opened doors leave no wall behind.

use super::graph::Keyframe;
use super::matcher::{KEYFRAME_WORK, Sight, look, relative};
use super::view::Evidence;
use crate::budget::Budget;
use crate::geometry::Place;
use crate::scan::{POINTS, Panorama};

/// An echo is there still if the scan has a surface within this many millimetres.
const GATE: i32 = 80;

/// Within this many millimetres, rays that are a degree apart cannot all miss a leg of 25.
const CLOSE: i32 = 1_200;

/// Weighs the evidence for each echo of a `keyframe` by a scan at `place`. It says whether that has
/// changed the map.
pub(super) fn review(
    keyframe: &mut Keyframe,
    panorama: &Panorama,
    place: Place,
    budget: &Budget,
) -> bool {
    budget.spend(KEYFRAME_WORK);
    let Some(from) = relative(keyframe, place) else { return false };
    let mut weighed = [None; POINTS];
    let (mut has_changed, mut before) = (false, None);
    for ((echo, next), slot) in keyframe.view.pairs().zip(&mut weighed) {
        let point = from.at.plus(echo.turned(from.angle));
        let is_missed = || {
            echo.evidence == Evidence::Confirmed
                && !point.is_within(CLOSE)
                && !echo.adjoins(next)
                && !before.is_some_and(|before| echo.adjoins(before))
        };
        let evidence = match look(panorama, point, from.at, GATE) {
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
