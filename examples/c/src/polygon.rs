//! Boards from polygons. Each `unsafe` block rests on the header's rule for pointers.

use pivot_planner::{Polygon, Scale};

use crate::map::{MapBoard, PivotBoard, PivotMap};
use crate::place;
use crate::status::PivotStatus;
use crate::storage::borrow;
use crate::values::PivotPoint;

/// # Safety
///
/// As for [`place::points`].
pub unsafe fn polygon<'a>(
    corners: *const PivotPoint,
    count: usize,
) -> Result<Polygon<'a>, PivotStatus> {
    Ok(Polygon::try_new(unsafe { place::points(corners, count) }?)?)
}

/// An area to sweep, which is all the floor for null and a `count` of 0.
///
/// # Safety
///
/// As for [`place::points`].
pub unsafe fn area<'a>(
    corners: *const PivotPoint,
    count: usize,
) -> Result<Option<Polygon<'a>>, PivotStatus> {
    (!corners.is_null() || count > 0).then(|| unsafe { polygon(corners, count) }).transpose()
}

unsafe fn draw(
    board: *mut PivotBoard,
    map: *const PivotMap,
    polygon: Result<Polygon<'_>, PivotStatus>,
    block: impl FnOnce(&mut MapBoard, Scale, Polygon<'_>),
) -> PivotStatus {
    let draw = || {
        let board = unsafe { board.cast::<MapBoard>().as_mut() }.ok_or(PivotStatus::NullPointer)?;
        block(board, unsafe { borrow(map) }?.scale()?, polygon?);
        Ok(PivotStatus::Ok)
    };
    draw().unwrap_or_else(|status| status)
}

/// Frees every cell of `board`. A board that is all zero has every cell blocked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_board_init(board: *mut PivotBoard) -> PivotStatus {
    if board.is_null() {
        return PivotStatus::NullPointer;
    }
    unsafe { board.cast::<MapBoard>().write(MapBoard::empty()) };
    PivotStatus::Ok
}

/// Blocks each cell of `board` that is even partly inside a keep-out zone, whose `corners` are in
/// order around it. `map` gives the scale. The work grows with the rows times the corners, and with
/// the square of the corners. After an error, `board` is as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_board_block_inside(
    board: *mut PivotBoard,
    map: *const PivotMap,
    corners: *const PivotPoint,
    count: usize,
) -> PivotStatus {
    unsafe { draw(board, map, polygon(corners, count), MapBoard::block_inside) }
}

/// The same for each cell that is even partly outside a boundary, such as a lawn's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_board_block_outside(
    board: *mut PivotBoard,
    map: *const PivotMap,
    corners: *const PivotPoint,
    count: usize,
) -> PivotStatus {
    unsafe { draw(board, map, polygon(corners, count), MapBoard::block_outside) }
}
