//! Plays a recording into an autopilot, and compares its answers.

use super::{Autopilot, Capacity, Keyframes};
use crate::board::{Cols, Polygon, Width};
use crate::geometry::Point;
use crate::recording::{
    Call, Entry, Event, Recording, RecordingError, corners_from, pattern_from, place_from,
    target_from,
};
use crate::robot::Chassis;

/// How far a replay has got.
struct Progress {
    has_begun: bool,
    ticks: u32,
    chassis: Option<Chassis>,
}

impl<const N: usize, const M: usize, const K: usize> Autopilot<N, M, K>
where
    Cols<M>: Width,
    Keyframes<K>: Capacity,
{
    /// Makes the calls of a `recording` on this autopilot, which must be new, and gives the number of its
    /// ticks. On any core they give the same answers, so a fault from the field becomes a test. It stops at
    /// the first that differs, and can then be asked for its map and its status.
    ///
    /// The recording may end anywhere, but must be whole from the first call until then.
    ///
    /// # Errors
    ///
    /// Any [`RecordingError`].
    pub fn replay(&mut self, recording: Recording<'_>) -> Result<u32, RecordingError> {
        let (mut progress, mut result) =
            (Progress { has_begun: false, ticks: 0, chassis: None }, Ok(()));
        recording
            .entries(&mut |entry| result = result.and_then(|()| self.play(&mut progress, entry)))?;
        result.map(|()| progress.ticks)
    }

    fn play(&mut self, progress: &mut Progress, entry: Entry<'_>) -> Result<(), RecordingError> {
        let not_whole = RecordingError::NotWhole(progress.ticks);
        let chassis = progress.chassis.as_ref().ok_or(not_whole);
        match entry {
            Entry::Call(Call::Start, &[rows, cols, keyframes, 1]) if !progress.has_begun => {
                if [rows, cols, keyframes] != [N, M, K].map(|it| it as i32) {
                    return Err(RecordingError::OtherType(
                        [rows, cols, keyframes].map(|it| it as u16),
                    ));
                }
                progress.has_begun = true;
            }
            _ if !progress.has_begun => return Err(not_whole),
            Entry::Event(Event::Gap | Event::Lifted) => return Err(not_whole),
            Entry::Event(Event::Chassis(chassis)) => progress.chassis = Some(chassis),
            Entry::Event(Event::Rays(odometry, rays)) => self.see(chassis?, odometry, rays),
            Entry::Event(Event::Tick(tick)) => {
                let command = self.run(chassis?, tick.now, tick.odometry, tick.told);
                if (self.place, (command.left, command.right), command.status)
                    != (tick.place, tick.wheels, tick.status)
                {
                    return Err(RecordingError::Differs(progress.ticks, tick));
                }
                progress.ticks = progress.ticks.saturating_add(1);
            }
            Entry::Event(Event::Map(bytes)) => self.load(bytes).map_err(|_| not_whole)?,
            Entry::Sweep(bytes) => self.load_sweep(bytes).map_err(|_| not_whole)?,
            Entry::Thoughts(count) => {
                let chassis = chassis?;
                (0..count).for_each(|_| _ = self.think(chassis));
            }
            Entry::Call(call, numbers) => {
                self.make(call, numbers, chassis.ok()).ok_or(not_whole)?
            }
        }
        Ok(())
    }

    /// Makes a `call`, unless no autopilot can have recorded that.
    fn make(&mut self, call: Call, numbers: &[i32], chassis: Option<&Chassis>) -> Option<()> {
        let corners = corners_from(numbers);
        match (call, numbers) {
            (Call::Unloaded, &[is_spoilt]) => self.fail_to_load(is_spoilt != 0),
            (Call::ForgetMap, _) => self.forget_map(),
            (Call::KeepOut, _) => self.keep_out(Polygon::try_new(&corners).ok()?).ok()?,
            (Call::ClearZones, _) => self.clear_zones(),
            (Call::StartMap, &[cell_size]) => self.begin_map(cell_size as u32).ok()?,
            (Call::FinishMap, _) => self.finish_map(),
            (Call::Explore, _) => self.go_exploring(),
            (Call::GoTo, _) => self.go_to(target_from(numbers)?).ok()?,
            (Call::Follow, _) => _ = self.follow(&corners).ok()?,
            (Call::FollowOn, _) => _ = self.follow_on(&corners),
            (Call::Sweep, _) => {
                let (pattern, area) =
                    pattern_from(numbers).map(|(it, rest)| (it, corners_from(rest)))?;
                let area = if area.is_empty() { None } else { Some(Polygon::try_new(&area).ok()?) };
                self.sweep_with(pattern, area).ok()?;
            }
            (Call::ResumeSweep, _) => self.resume_sweep().ok()?,
            (Call::GoHome, _) => self.go_home().ok()?,
            (Call::TeachHome, &[x, y, angle]) => self.teach_home(place_from(x, y, angle)).ok()?,
            (Call::DockTailFirst, &[is_tail_first]) => self.set_dock_tail_first(is_tail_first != 0),
            (Call::CliffSensors, &[room]) => self.set_cliff_room(room as u16),
            (Call::Halt, _) => self.halt(),
            (Call::Resume, _) => self.resume(),
            (Call::Cancel, _) => self.cancel(),
            (Call::Bump, &[a, b, c, x, y]) => {
                self.bump(chassis?, place_from(a, b, c), Point::new(x, y))
            }
            (Call::Feel, &[a, b, c, x, y]) => {
                self.feel(chassis?, place_from(a, b, c), Point::new(x, y))
            }
            (Call::TouchDock, _) => self.touch_dock(),
            (Call::StartAt, &[a, b, c, d, e, f]) => {
                self.start_at(place_from(a, b, c), place_from(d, e, f))
            }
            (Call::Lift, _) => self.lift(),
            _ => return None,
        }
        Some(())
    }
}
