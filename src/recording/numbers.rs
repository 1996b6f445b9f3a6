//! The crate's values as the numbers of an entry, and back. Their order is a part of the format.

use heapless::Vec;

use super::{MOST_CORNERS, RecordedTick};
use crate::geometry::{Angle, Place, Point};
use crate::missions::{EdgeSide, Pattern};
use crate::navigator::{Cause, Status, Target};
use crate::robot::{Chassis, Lidar, Outline};

const STATUSES: [Status; 9] = {
    use Status::*;
    [Idle, Planning, Driving, Turning, Manoeuvring, Docking, LookingAround, Halted, Arrived]
};

const CAUSES: [Cause; 18] = {
    use Cause::*;
    [
        Blocked,
        NoRoute,
        BadTarget,
        Lost,
        LidarSilent,
        LidarBlind,
        Crowded,
        Stalled,
        LateTick,
        OdometryJumped,
        CellsTooSmall,
        NoLidar,
        KeepOutZones,
        PlaceJumped,
        LidarBackward,
        LidarMirrored,
        InZone,
        MapIncomplete,
    ]
};

pub(crate) trait Numbers<const COUNT: usize> {
    fn numbers(&self) -> [i32; COUNT];
}

impl Numbers<3> for Place {
    fn numbers(&self) -> [i32; 3] {
        [self.at.x, self.at.y, self.angle.steps()]
    }
}

pub(crate) fn place_from(x: i32, y: i32, angle: i32) -> Place {
    Place::new(Point::new(x, y), Angle::from_steps(angle))
}

pub(crate) fn corners_from(numbers: &[i32]) -> Vec<Point, MOST_CORNERS> {
    let mut corners = Vec::new();
    for &[x, y] in numbers.as_chunks().0 {
        _ = corners.push(Point::new(x, y));
    }
    corners
}

impl Numbers<7> for Target {
    fn numbers(&self) -> [i32; 7] {
        let [x, y, angle] = self.place.numbers();
        [
            x,
            y,
            angle,
            self.within.into(),
            self.approach.into(),
            self.must_face.into(),
            self.is_tail_first.into(),
        ]
    }
}

pub(crate) fn target_from(numbers: &[i32]) -> Option<Target> {
    let &[x, y, angle, within, approach, must_face, is_tail_first] = numbers else { return None };
    let (place, approach) = (place_from(x, y, angle), approach as u16);
    let target = if approach > 0 {
        Target::dock(place.at, place.angle, approach)
    } else {
        Target::at(place.at)
    };
    Some(
        Target { place, must_face: must_face != 0, is_tail_first: is_tail_first != 0, ..target }
            .within(within as u16),
    )
}

impl Numbers<9> for Pattern {
    fn numbers(&self) -> [i32; 9] {
        let Self { width, overlap, angle, tool: [ahead, left], laps, side, is_off_in_transit } =
            *self;
        let (has_angle, angle) = (angle.is_some().into(), angle.map_or(0, Angle::steps));
        [
            width as i32,
            overlap.into(),
            has_angle,
            angle,
            ahead.into(),
            left.into(),
            laps.into(),
            side as i32,
            is_off_in_transit.into(),
        ]
    }
}

/// It also gives the numbers that are left.
pub(crate) fn pattern_from(numbers: &[i32]) -> Option<(Pattern, &[i32])> {
    let (&[width, overlap, has_angle, angle, ahead, left, laps, side, is_off], rest) =
        numbers.split_first_chunk()?;
    let pattern = Pattern {
        width: width as u32,
        overlap: overlap as u16,
        angle: (has_angle != 0).then_some(Angle::from_steps(angle)),
        tool: [ahead as i16, left as i16],
        laps: laps as u8,
        side: *[EdgeSide::Either, EdgeSide::Left, EdgeSide::Right].get(side as usize)?,
        is_off_in_transit: is_off != 0,
    };
    Some((pattern, rest))
}

impl Numbers<22> for Chassis {
    #[rustfmt::skip]
    fn numbers(&self) -> [i32; 22] {
        let Outline { ahead, behind, left, right, radius } = self.outline;
        let way = self.lidar.map_or(0, |it| if it.is_clockwise { -1 } else { 1 });
        let ([x, y, zero], range) = self.lidar.map_or(([0; 3], 0), |it| (it.mount.numbers(), it.range));
        [
            ahead, behind, left, right, radius, way, x, y, zero, range.into(), self.padding, self.track,
            self.speed, self.acceleration, self.spin, self.spin_acceleration, self.least_wheel,
            self.most_wheel, self.longest_tick, self.lag, self.reverse, self.patience as i32,
        ]
    }
}

#[rustfmt::skip]
pub(super) fn chassis_from(numbers: &[i32]) -> Option<Chassis> {
    let &[
        ahead, behind, left, right, radius, way, x, y, zero, range, padding, track, speed, acceleration,
        spin, spin_acceleration, least_wheel, most_wheel, longest_tick, lag, reverse, patience,
    ] = numbers else { return None };
    let new = if way < 0 { Lidar::clockwise } else { Lidar::counter_clockwise };
    let lidar = (way != 0).then(|| new(x as i16, y as i16).facing(Angle::from_steps(zero)).range(range as u16));
    let (outline, patience) = (Outline { ahead, behind, left, right, radius }, patience as u32);
    let chassis = Chassis {
        outline, lidar, padding, track, speed, acceleration, spin, spin_acceleration, least_wheel,
        most_wheel, longest_tick, lag, reverse, patience,
    };
    Some(chassis).filter(Chassis::is_sound)
}

impl Numbers<15> for RecordedTick {
    fn numbers(&self) -> [i32; 15] {
        let number = |cause| CAUSES.iter().position(|&it| it == cause).unwrap_or(0) as i32;
        let status = match self.status {
            Status::Waiting(cause) => -1 - 2 * number(cause),
            Status::Failed(cause) => -2 - 2 * number(cause),
            status => STATUSES.iter().position(|&it| it == status).unwrap_or(0) as i32,
        };
        let or_zeros = |place: Option<Place>| place.unwrap_or(Place::ORIGIN).numbers();
        let ([a, b, c], [d, e, f], [g, h, i]) =
            (self.odometry.numbers(), or_zeros(self.place), or_zeros(self.told.flatten()));
        let told = self.told.map_or(0, |it| 1 + i32::from(it.is_some()));
        [
            self.now as i32,
            a,
            b,
            c,
            self.wheels.0,
            self.wheels.1,
            status,
            self.place.is_some().into(),
            d,
            e,
            f,
            told,
            g,
            h,
            i,
        ]
    }
}

pub(super) fn tick_from(numbers: &[i32]) -> Option<RecordedTick> {
    let &[now, a, b, c, left, right, status, has_place, d, e, f, told, g, h, i] = numbers else {
        return None;
    };
    let cause = || CAUSES.get(!status as usize / 2).copied();
    Some(RecordedTick {
        now: now as u32,
        odometry: place_from(a, b, c),
        place: (has_place != 0).then(|| place_from(d, e, f)),
        wheels: (left, right),
        status: match status {
            0.. => *STATUSES.get(status as usize)?,
            _ if status & 1 != 0 => Status::Waiting(cause()?),
            _ => Status::Failed(cause()?),
        },
        told: (told != 0).then(|| (told > 1).then(|| place_from(g, h, i))),
    })
}
