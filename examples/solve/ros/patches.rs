//! Finds the floor among an image's free pixels.
//!
//! A lidar that looks through a window, or into a mirror, leaves free pixels far from any floor.

use std::collections::VecDeque;
use std::ops::Range;

use super::pixels::Pixels;

/// Its x and its y.
pub type Rectangle = [Range<i64>; 2];

/// The rectangle around the floor, on an image with `metre` pixels to a metre.
///
/// A patch is free pixels that touch side to side. The floor is the largest patch, every patch of a
/// square metre, and the free pixels within a metre of the rectangle around those.
pub fn floor(pixels: &Pixels, metre: i64) -> Option<Rectangle> {
    let (width, mut unseen) = (pixels.width as i64, pixels.free.clone());
    let (mut rooms, mut largest, mut queue) = (None, (0, None), VecDeque::new());
    for first in 0..unseen.len() as i64 {
        let (mut area, mut patch) = (0, None);
        queue.push_back([first % width, first / width]);
        while let Some([x, y]) = queue.pop_front() {
            let is_inside = (0..width).contains(&x) && (0..pixels.height as i64).contains(&y);
            if is_inside && std::mem::take(&mut unseen[(y * width + x) as usize]) {
                (area, patch) = (area + 1, join(patch.into_iter().chain([[x..x + 1, y..y + 1]])));
                queue.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
            }
        }
        if area >= metre * metre {
            rooms = join(rooms.into_iter().chain(patch));
        } else if area > largest.0 {
            largest = (area, patch);
        }
    }
    let [xs, ys] = rooms.or(largest.1)?;
    let near = [(xs, width), (ys, pixels.height as i64)]
        .map(|(range, side)| (range.start - metre).max(0)..(range.end + metre).min(side));
    around(near, |x, y| pixels.is_free(x, y))
}

/// The rectangle around the places in `all` that are free, if any is.
pub fn around([xs, ys]: Rectangle, is_free: impl Fn(i64, i64) -> bool) -> Option<Rectangle> {
    join(ys.filter_map(|y| {
        let first = xs.clone().find(|&x| is_free(x, y))?;
        Some([first..xs.clone().rfind(|&x| is_free(x, y))? + 1, y..y + 1])
    }))
}

fn join(rectangles: impl Iterator<Item = Rectangle>) -> Option<Rectangle> {
    let both = |a: &Range<i64>, b: &Range<i64>| a.start.min(b.start)..a.end.max(b.end);
    rectangles.reduce(|a, b| [both(&a[0], &b[0]), both(&a[1], &b[1])])
}
