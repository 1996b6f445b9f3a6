//! The rule for the kept route, which is the same for both kinds of robot: each step starts where
//! the robot is, and only the goal that was last asked for is an arrival. A leg counts as a step.

use pivot_planner::Cell;

use crate::status::PivotStatus;

/// What comes after the steps that are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
enum After {
    Nothing,
    /// More of them, which the last search has.
    NextPart,
    Arrival,
}

pub struct Trip<P> {
    /// Where the robot joins the last search's route: the end of the last step taken since the
    /// search began, or else its start, if the robot can be there.
    joins_at: Option<P>,
    /// Whether the last call for a step got one.
    is_under_way: bool,
    /// The goal of the last search, and that of the kept route.
    pub goal: Cell,
    kept_goal: Cell,
    after: After,
}

impl<P: Copy> Trip<P> {
    pub const NEW: Self = Self {
        joins_at: None,
        is_under_way: false,
        goal: Cell::new(0, 0),
        kept_goal: Cell::new(0, 0),
        after: After::Nothing,
    };

    pub fn forget(&mut self) {
        *self = Self { goal: self.goal, ..Self::NEW };
    }
}

/// A robot that keeps a route. It supplies the geometry and the buffer, and gets the rule.
pub trait Traveller {
    /// What the end of one step and the start of the next must agree on.
    type Place: Copy;
    type Step;

    fn trip(&mut self) -> &mut Trip<Self::Place>;
    fn is_on(place: Self::Place, goal: Cell) -> bool;
    /// Whether `place` is on the last step that the robot was given.
    fn is_on_last_step(&self, place: Self::Place) -> bool;
    fn has_steps(&self) -> bool;
    /// Keeps as much as fits of the search's route from `place` on. Gives the number that C is
    /// told, and whether all of it fitted. An error changes nothing, and one of the search's own
    /// comes before `BeginAgain` for a route that does not pass `place`.
    fn load(&mut self, place: Option<Self::Place>) -> Result<(u32, bool), PivotStatus>;
    /// Takes the next step if it is clear, and says where it ends.
    fn take(&mut self) -> Option<(Self::Step, Self::Place)>;

    /// Notes that a search was asked for. One that was refused has no `start`.
    fn note_search(&mut self, start: Option<Self::Place>, goal: Cell) {
        let (has_steps, is_under_way) = (self.has_steps(), self.trip().is_under_way);
        let kept_goal = self.trip().kept_goal;
        let joins_at = start.filter(|&start| {
            let is_ahead = has_steps && Self::is_on(start, kept_goal);
            !is_ahead && (!is_under_way || self.is_on_last_step(start))
        });
        let trip = self.trip();
        (trip.joins_at, trip.goal) = (joins_at, goal);
        if !has_steps || trip.after == After::NextPart || goal != kept_goal {
            trip.after = After::Nothing;
        }
    }

    fn keep_route(&mut self) -> Result<u32, PivotStatus> {
        let place = self.trip().joins_at;
        let ((answer, is_whole), trip) = (self.load(place)?, self.trip());
        trip.kept_goal = trip.goal;
        trip.after = if is_whole { After::Arrival } else { After::NextPart };
        Ok(answer)
    }

    fn next_step(&mut self) -> Result<Self::Step, PivotStatus> {
        if !self.has_steps() && self.trip().after == After::NextPart {
            // If this fails there is no step to take, which is reported below.
            let _ = self.keep_route();
        }
        let (taken, has_steps, trip) = (self.take(), self.has_steps(), self.trip());
        trip.is_under_way = taken.is_some();
        match taken {
            Some((step, end)) => {
                trip.joins_at = Some(end);
                Ok(step)
            }
            None if !has_steps && trip.after == After::Arrival => Err(PivotStatus::Arrived),
            None => Err(PivotStatus::BeginAgain),
        }
    }
}
