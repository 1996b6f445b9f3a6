//! How the robot moves in the picture: its trail, and the key frames of its animation.

use pivot_planner::{Angle, Move, Pose, Step};
use svg::node::element::{Animate, AnimateTransform, Group};

use crate::answer::{Command, Found, Way, degrees, ends, rounded};
use crate::drive::report::seconds;
use crate::drive::{Drive, Tick};
use crate::trip::Trip;
use crate::units::{self, At, centre};

/// A route of more runs or legs than this would be a blur, and megabytes. It gets a still picture.
const MOST_PARTS: usize = 2000;
const MOST_SECONDS: f32 = 60.0;

/// The robot's transform at one moment: to `anchor`, turned by `angle`, then back by `shift`. In a
/// pivot the anchor is the end that stays in place and only the angle changes, so the robot swings
/// about that end.
#[derive(Clone, Copy)]
pub struct Frame {
    /// Seconds.
    time: f32,
    pub anchor: At,
    /// Degrees clockwise.
    angle: f64,
    /// 0 where the anchor is the rear or the axle, and 1 where it is the front.
    shift: u8,
}

impl Frame {
    fn at(pose: Pose) -> Self {
        Self { time: 0.0, anchor: centre(pose.rear), angle: -degrees(pose.heading), shift: 0 }
    }

    fn transform(self) -> String {
        let [row, col] = self.anchor;
        format!("translate({col} {row}) rotate({}) translate(-{})", rounded(self.angle), self.shift)
    }
}

pub struct Motion {
    /// The first is the start. It is the only one in a still picture.
    pub frames: Vec<Frame>,
    /// How far ahead of the rear or the axle the robot's middle is, in cells.
    middle: f64,
    /// The path data of the way that the robot's middle takes.
    pub trail: Option<String>,
    /// The transform of the pose in which the robot ends, or should.
    pub end: Option<String>,
}

impl Motion {
    pub fn new(trip: &Trip<'_>, found: Option<&Found>) -> Self {
        let start = trip.start_pose();
        let mut motion =
            Self { frames: vec![Frame::at(start)], middle: 0.0, trail: None, end: None };
        match found.map(|found| &found.way) {
            Some(Way::Steps(steps)) => motion.step(start, steps),
            Some(Way::Legs(commands)) => motion.drive(commands, super::figure::span(trip.robot)),
            None => motion.end = trip.goal.pose().map(|pose| Frame::at(pose).transform()),
        }
        motion
    }

    /// In real time. A frame every fourth tick looks smooth. A long drive has fewer, but its trail
    /// keeps them all, or it would cut corners.
    pub fn of_drive(drive: &Drive<'_>) -> Self {
        let last = drive.ticks.len() - 1;
        let (mut all, mut angle, mut before) = (Vec::new(), 0.0, Angle::ZERO);
        for (tick, Tick { time, place, .. }) in drive.ticks.iter().enumerate() {
            angle -= units::degrees_of(place.angle - std::mem::replace(&mut before, place.angle));
            if tick % 4 == 0 || tick == last {
                let anchor = units::at(drive.scale, place.at).map(hundredths);
                all.push(Frame { time: seconds(*time) as f32, anchor, angle, shift: 0 });
            }
        }
        let (rest, end) = all.split_at(all.len() - 1);
        let frames = rest.iter().step_by(all.len().div_ceil(MOST_PARTS)).chain(end).copied();
        let mut motion = Self { frames: frames.collect(), middle: 0.0, trail: None, end: None };
        let mut stops: Vec<_> = all.iter().map(|&at| motion.middle_of(at, 1.0)).collect();
        stops.dedup();
        motion.trail = Some(format!("M{}", stops.join("L")));
        motion.end = Some(motion.last().transform());
        motion
    }

    fn last(&self) -> Frame {
        self.frames[self.frames.len() - 1]
    }

    /// A move takes 0.3 seconds.
    fn step(&mut self, start: Pose, steps: &[Step]) {
        self.middle = 0.5;
        self.end = steps.last().map(|step| Frame::at(step.pose).transform());
        let runs = || steps.chunk_by(|a, b| a.action == b.action && turn(a.action) == 0.0);
        if steps.is_empty() || runs().count() > MOST_PARTS {
            return;
        }
        let (mut pose, mut trail) = (start, format!("M{}", self.middle_of(self.last(), 1.0)));
        for run in runs() {
            let (action, mut frame) = (run[0].action, self.last());
            let shift = u8::from(matches!(action, Move::PivotFrontCw | Move::PivotFrontCcw));
            if frame.shift != shift {
                // The same place at the same time, measured from the other end.
                frame = Frame { anchor: centre(ends(pose)[usize::from(shift)]), shift, ..frame };
                self.frames.push(frame);
            }
            pose = run[run.len() - 1].pose;
            frame.time += 0.3 * run.len() as f32;
            frame.anchor = centre(ends(pose)[usize::from(shift)]);
            frame.angle += turn(action);
            self.frames.push(frame);
            trail += match turn(action) {
                0.0 => "L",
                ..0.0 => "A.5 .5 0 0 0 ",
                _ => "A.5 .5 0 0 1 ",
            };
            trail += &self.middle_of(frame, 1.0);
        }
        self.trail = Some(trail);
    }

    /// In a second, a body turns 120 degrees or drives three times its `span`.
    fn drive(&mut self, commands: &[Command], span: f32) {
        self.frames[0].anchor = commands.first().map_or(self.last().anchor, |leg| leg.from);
        let mut frame = self.last();
        let mut trail = format!("M{}", self.middle_of(frame, 1.0));
        for command in commands {
            let time = frame.time + command.turn.abs() as f32 / 120.0;
            let turned = Frame { time, angle: frame.angle - command.turn, ..frame };
            let time = time + command.distance.abs() as f32 / (3.0 * span.max(1.0));
            frame = Frame { time, anchor: command.to, ..turned };
            if commands.len() <= MOST_PARTS {
                self.frames.extend([turned, frame]);
                trail += &format!("L{}", self.middle_of(frame, 1.0));
            }
        }
        self.trail = (self.frames.len() > 1).then_some(trail);
        self.end = Some(frame.transform());
    }

    /// The x and y of the robot's middle, times `sign`.
    fn middle_of(&self, frame: Frame, sign: f64) -> String {
        let (sin, cos) = frame.angle.to_radians().sin_cos();
        let ahead = self.middle - f64::from(frame.shift);
        let at = |anchor: f64, along: f64| hundredths(sign * (anchor + ahead * along));
        format!("{} {}", at(frame.anchor[1], cos), at(frame.anchor[0], sin))
    }

    /// A group whose content moves and turns as the robot does.
    pub fn carry(&self) -> Group {
        let group = Group::new().set("transform", self.frames[0].transform());
        let tracks = [
            self.track("translate", |Frame { anchor: [row, col], .. }| format!("{col} {row}")),
            self.track("rotate", |frame| rounded(frame.angle).to_string()),
            self.track("translate", |frame| format!("{} 0", -i16::from(frame.shift))),
        ];
        let tracks = tracks.into_iter().flatten().zip(["replace", "sum", "sum"]);
        tracks.fold(group, |group, (track, additive)| group.add(track.set("additive", additive)))
    }

    /// A group whose content moves with the robot's middle if `sign` is 1, and against it if -1.
    pub fn follow(&self, sign: f64) -> Group {
        let at = |frame| self.middle_of(frame, sign);
        let group = Group::new().set("transform", format!("translate({})", at(self.frames[0])));
        self.track("translate", at).into_iter().fold(group, Group::add)
    }

    /// A group whose content shows from the first of these seconds until the second, or to the end. A
    /// still picture has only what shows at the end.
    pub fn during(&self, from: f32, until: Option<f32>) -> Group {
        let (pause, total) = self.timing();
        let times =
            [from].into_iter().chain(until).map(|time| format!(";{}", (pause + time) / total));
        let switch = Animate::new()
            .set("attributeName", "visibility")
            .set("values", if until.is_some() { "hidden;visible;hidden" } else { "hidden;visible" })
            .set("keyTimes", format!("0{}", times.collect::<String>()))
            .set("calcMode", "discrete")
            .set("dur", format!("{:.1}s", total.min(MOST_SECONDS)))
            .set("repeatCount", "indefinite");
        Group::new()
            .set("visibility", if until.is_some() { "hidden" } else { "visible" })
            .add(switch)
    }

    /// The seconds of the pause at each end, and of the whole.
    fn timing(&self) -> (f32, f32) {
        let pause = (self.last().time / 12.0).max(0.6);
        (pause, self.last().time + 2.0 * pause)
    }

    /// One part of a transform over time, with a pause at each end. A still picture has none.
    fn track(&self, kind: &str, value: impl Fn(Frame) -> String) -> Option<AnimateTransform> {
        let (first, last) = (self.frames[0], *self.frames[1..].last()?);
        let (pause, total) = self.timing();
        let frames = [first].into_iter().chain(self.frames.iter().copied()).chain([last]);
        let times = self.frames.iter().map(|frame| (pause + frame.time) / total);
        let times = [0.0].into_iter().chain(times).chain([1.0]).map(|time| time.to_string());
        let track = AnimateTransform::new()
            .set("attributeName", "transform")
            .set("type", kind)
            .set("values", frames.map(value).collect::<Vec<_>>().join(";"))
            .set("keyTimes", times.collect::<Vec<_>>().join(";"))
            .set("dur", format!("{:.1}s", total.min(MOST_SECONDS)))
            .set("repeatCount", "indefinite");
        Some(track)
    }
}

fn hundredths(cells: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (cells * 100.0).round() / 100.0 + 0.0
}

/// The degrees that `action` turns clockwise.
fn turn(action: Move) -> f64 {
    match action {
        Move::PivotRearCw | Move::PivotFrontCw => 90.0,
        Move::PivotRearCcw | Move::PivotFrontCcw => -90.0,
        _ => 0.0,
    }
}
