//! The true floor: the pixels of the saved map, and the things that are not on it. It shares
//! nothing with the robot's board.

use glam::Vec2;
use pivot_planner::Point;

/// As `flat.yaml` and the image's header have them.
const WIDTH: i32 = 232;
const HEIGHT: i32 = 168;
const PIXEL: i32 = 50;
const ORIGIN: Point = Point::new(-1_600, -1_600);
const FREE: u8 = 254;

static PIXELS: &[u8; (WIDTH * HEIGHT) as usize] =
    include_bytes!("../../../../../maps/flat.pgm").last_chunk().expect("the image is that large");

/// A rectangle with its sides along the map's axes.
#[derive(Clone, Copy)]
pub struct Block {
    pub centre: Point,
    pub half_size: Point,
}

/// A rectangle at any angle.
pub struct Outline {
    pub centre: Vec2,
    pub facing: Vec2,
    pub half_size: Vec2,
}

impl Outline {
    /// Two rectangles overlap unless a line along a side of one separates them.
    fn overlaps(&self, block: Block) -> bool {
        let (offset, half) = (vector(block.centre) - self.centre, vector(block.half_size));
        let (ahead, left) = (self.facing, self.facing.perp());
        [Vec2::X, Vec2::Y, ahead, left].into_iter().all(|axis| {
            let mine = self.half_size.dot(Vec2::new(axis.dot(ahead), axis.dot(left)).abs());
            offset.dot(axis).abs() < mine + half.dot(axis.abs())
        })
    }
}

pub struct Floor {
    pub things: heapless::Vec<Block, 4>,
}

impl Floor {
    pub fn is_solid(&self, point: Point) -> bool {
        let holds = |thing: &Block| {
            (point.x - thing.centre.x).abs() < thing.half_size.x
                && (point.y - thing.centre.y).abs() < thing.half_size.y
        };
        is_wall(pixel_at(point)) || self.things.iter().any(holds)
    }

    pub fn touches(&self, outline: &Outline) -> bool {
        let (x, y) = pixel_at(point(outline.centre));
        let reach = outline.half_size.length() as i32 / PIXEL + 1;
        let around = |at: i32| at - reach..=at + reach;
        let pixels = around(x).flat_map(|x| around(y).map(move |y| (x, y)));
        let walls = pixels.filter(|&pixel| is_wall(pixel)).map(|(x, y)| Block {
            centre: Point::new(ORIGIN.x + x * PIXEL + PIXEL / 2, ORIGIN.y + y * PIXEL + PIXEL / 2),
            half_size: Point::new(PIXEL / 2, PIXEL / 2),
        });
        walls.chain(self.things.iter().copied()).any(|block| outline.overlaps(block))
    }
}

/// Counted from the bottom left.
fn pixel_at(point: Point) -> (i32, i32) {
    ((point.x - ORIGIN.x).div_euclid(PIXEL), (point.y - ORIGIN.y).div_euclid(PIXEL))
}

fn is_wall((x, y): (i32, i32)) -> bool {
    let is_inside = (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y);
    !is_inside || PIXELS[((HEIGHT - 1 - y) * WIDTH + x) as usize] != FREE
}

pub fn vector(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

pub fn point(vector: Vec2) -> Point {
    Point::new(vector.x as i32, vector.y as i32)
}
