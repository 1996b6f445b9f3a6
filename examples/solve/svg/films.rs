//! What comes and goes in a picture: a map that grows, and a recording's rays and statuses.

use std::collections::BTreeSet;

use pivot_planner::Point;
use svg::node::element::{Circle, Group, Path, Title};

use super::motion::Motion;
use super::{AMBER, ORANGE, PALE_BLUE, area, on};
use crate::drive::Drive;
use crate::drive::report::seconds;
use crate::floor::Floor;
use crate::units;

/// More than these would be megabytes.
const MOST_FRAMES: usize = 120;
const MOST_RAYS: usize = 120;

/// Each cell is shaded from the milliseconds at which it was mapped.
pub fn growth(motion: &Motion, floor: &Floor, mapped_at: &[Option<u32>]) -> Vec<Group> {
    let step = mapped_at.iter().flatten().max().unwrap_or(&0) / MOST_FRAMES as u32 + 1;
    let frame = |number| {
        let cells: Vec<_> =
            mapped_at.iter().map(|at| at.is_some_and(|it| it / step == number)).collect();
        motion.during(seconds(number * step) as f32, None).add(area(floor, &cells, PALE_BLUE))
    };
    BTreeSet::from_iter(mapped_at.iter().flatten().map(|it| it / step))
        .into_iter()
        .map(frame)
        .collect()
}

/// Each of the lidar's `turns` shows until the next.
pub fn rays(motion: &Motion, drive: &Drive<'_>, turns: &[(u32, Vec<[Point; 2]>)]) -> Vec<Group> {
    let turns: Vec<_> = turns.iter().step_by(turns.len() / MOST_FRAMES + 1).collect();
    let line = |ends: &[Point; 2]| {
        let [[y, x], [to_y, to_x]] = ends.map(|it| units::at(drive.scale, it));
        format!("M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}")
    };
    let frame = |(number, (time, rays)): (usize, &&(u32, Vec<[Point; 2]>))| {
        let lines: String = rays.iter().step_by(rays.len() / MOST_RAYS + 1).map(line).collect();
        let until = turns.get(number + 1).map(|next| seconds(next.0) as f32);
        let path = Path::new().set("d", lines).set("stroke", AMBER).set("stroke-width", 0.08);
        motion.during(seconds(*time) as f32, until).add(path)
    };
    turns.iter().enumerate().map(frame).collect()
}

/// A dot for each change of status, which a browser names when the pointer is on it.
pub fn changes(drive: &Drive<'_>) -> Group {
    drive.ticks.chunk_by(|a, b| a.doing == b.doing).fold(Group::new(), |group, spell| {
        let (tick, dot) = (&spell[0], Circle::new().set("r", 0.5).set("fill", ORANGE));
        let at = units::at(drive.scale, tick.place.at).map(|it| (it * 10.0).round() / 10.0);
        group.add(on(at, dot).add(Title::new(format!("{} s: {}", seconds(tick.time), tick.doing))))
    })
}
