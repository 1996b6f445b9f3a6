//! The robot that the arguments describe.

use pivot_planner::{Board, Body, BodyError, Cell, Chassis, Drive, Point, Pose, Scale};

use crate::args::Args;
use crate::chassis;
use crate::floor::{MAX_SIDE, Map};
use crate::units::metres;

/// The farthest that the library looks for a pose that fits, in cells.
const FARTHEST: u8 = 15;

pub enum Robot {
    TwoCells(Drive),
    Body(Shape),
}

/// A body, and what it was made from.
pub struct Shape {
    pub body: Body,
    pub scale: Scale,
    /// Empty for a round body, whose radius is then all padding.
    pub outline: Box<[Point]>,
    pub padding: u32,
    /// The part of `padding` that is a round body's own.
    pub radius: u32,
    /// For the navigator, if the flags give all that it needs.
    pub chassis: Option<Chassis>,
}

impl Robot {
    pub fn new(map: &Map, args: &Args) -> Result<Self, String> {
        if !args.is_body() {
            return Ok(Self::TwoCells(args.drive()));
        }
        let scale = map.scale_for("a body")?;
        let (outline, radius) =
            (args.footprint.clone().unwrap_or_default(), args.radius.unwrap_or(0));
        let padding = radius + args.padding.unwrap_or(chassis::default_padding(args));
        match body(scale, &outline, padding) {
            Ok(body) => {
                let shape = Shape { body, scale, outline, padding, radius, chassis: None };
                Ok(Self::Body(Shape { chassis: chassis::new(&shape, args)?, ..shape }))
            }
            Err(error @ BodyError::TooLarge { least_cell_size }) => Err(format!(
                "{error}; lengths are metres, so try --cell {}",
                metres(least_cell_size)
            )),
            Err(error) => Err(error.to_string()),
        }
    }

    /// The robot of a recording, which is only drawn.
    pub fn recorded(chassis: Chassis, scale: Scale) -> Result<Self, String> {
        let is_round = chassis
            .corners()
            .iter()
            .all(|it| it.x.unsigned_abs().min(it.y.unsigned_abs()) >= chassis.radius());
        let (outline, radius): (Box<[Point]>, _) = if is_round {
            (Box::default(), chassis.radius())
        } else {
            (chassis.corners().into(), 0)
        };
        let body = body(scale, &outline, radius).map_err(|error| error.to_string())?;
        Ok(Self::Body(Shape {
            body,
            scale,
            outline,
            padding: radius,
            radius,
            chassis: Some(chassis),
        }))
    }

    pub fn fits(&self, board: &Board<MAX_SIDE>, pose: Pose) -> bool {
        match self {
            Self::TwoCells(_) => board.fits(pose),
            Self::Body(shape) => shape.body.fits(board, pose),
        }
    }

    /// The nearest pose that fits and is not beyond a wall. A body may be turned to fit.
    pub fn nearest_fit(&self, board: &Board<MAX_SIDE>, pose: Pose) -> Option<Pose> {
        match self {
            Self::TwoCells(_) => board.nearest_fit(pose, FARTHEST.into()),
            Self::Body(shape) => {
                let turned = Pose::new(pose.rear, pose.heading.clockwise());
                let fits =
                    [pose, turned].map(|it| shape.body.nearest_fit(board, it, FARTHEST.into()));
                let square = |a: u16, b: u16| a.abs_diff(b).pow(2);
                let Cell { row, col } = pose.rear;
                fits.into_iter()
                    .flatten()
                    .min_by_key(|it| square(it.rear.row, row) + square(it.rear.col, col))
            }
        }
    }
}

fn body(scale: Scale, outline: &[Point], padding: u32) -> Result<Body, BodyError> {
    match outline {
        [] => Body::try_round(scale, padding),
        _ => Body::try_new(scale, outline, padding),
    }
}

impl Shape {
    /// The greatest `measure` of a corner's x and y, with the padding, in cells.
    pub fn reach(&self, measure: fn(f64, f64) -> f64) -> f64 {
        let all = self.outline.iter().map(|at| measure(at.x.into(), at.y.into()));
        (all.fold(0.0, f64::max) + f64::from(self.padding)) / f64::from(self.scale.cell_size())
    }

    /// The least cell size that it can be a body on, in millimetres.
    pub fn finest_cell(&self) -> u32 {
        match body(Scale::new(1, Point::new(0, 0)), &self.outline, self.padding) {
            Err(BodyError::TooLarge { least_cell_size }) => least_cell_size,
            _ => 1,
        }
    }
}
