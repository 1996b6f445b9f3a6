/* Written by cbindgen from src/lib.rs. Edit that file, not this one. */

#ifndef PIVOT_H
#define PIVOT_H

#include <stdint.h>

// The board's size. Set it here and nowhere else.
#define PIVOT_ROWS 32

#define PIVOT_COLS 32

// The most runs of equal moves in a route.
#define PIVOT_RUNS 64

// C cannot ask for the size of a Rust type, so this is a bound that the compiler checks: five bits
// a cell, and a little for each row and run.
#define PIVOT_WORDS ((((PIVOT_ROWS * (((20 * ((PIVOT_COLS + 31) / 32)) + (3 * (PIVOT_COLS / 100))) + 9)) / 4) + PIVOT_RUNS) + 40)

// What every function returns. Errors are negative.
enum PivotStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  PIVOT_STATUS_OK = 0,
  // The search needs more slices.
  PIVOT_STATUS_PENDING = 1,
  // The route has no more steps.
  PIVOT_STATUS_ARRIVED = 2,
  PIVOT_STATUS_NULL_POINTER = -1,
  // The storage has not been through `pivot_init`.
  PIVOT_STATUS_NOT_INITIALIZED = -2,
  // A heading is not one of the four, or `blocked` is not 0 or 1.
  PIVOT_STATUS_BAD_VALUE = -3,
  PIVOT_STATUS_CELL_OFF_BOARD = -4,
  PIVOT_STATUS_START_OFF_BOARD = -5,
  PIVOT_STATUS_START_BLOCKED = -6,
  PIVOT_STATUS_GOAL_OFF_BOARD = -7,
  PIVOT_STATUS_GOAL_BLOCKED = -8,
  PIVOT_STATUS_NO_ROUTE = -9,
  // There is no finished search, or an edit has spoiled its route.
  PIVOT_STATUS_BEGIN_AGAIN = -10,
  // The route has more than `PIVOT_RUNS` runs.
  PIVOT_STATUS_ROUTE_TOO_LONG = -11,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PivotStatus PivotStatus;
#else
typedef int32_t PivotStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum PivotMove
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  PIVOT_MOVE_FORWARD,
  PIVOT_MOVE_BACKWARD,
  PIVOT_MOVE_LEFT,
  PIVOT_MOVE_RIGHT,
  PIVOT_MOVE_PIVOT_REAR_CW,
  PIVOT_MOVE_PIVOT_REAR_CCW,
  PIVOT_MOVE_PIVOT_FRONT_CW,
  PIVOT_MOVE_PIVOT_FRONT_CCW,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PivotMove PivotMove;
#else
typedef uint32_t PivotMove;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum PivotHeading
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  PIVOT_HEADING_NORTH,
  PIVOT_HEADING_EAST,
  PIVOT_HEADING_SOUTH,
  PIVOT_HEADING_WEST,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PivotHeading PivotHeading;
#else
typedef uint32_t PivotHeading;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A board, a planner and a route. Give it to `pivot_init` first, and use it from one context at
// a time.
typedef struct Pivot {
  uint32_t opaque[PIVOT_WORDS];
} Pivot;

// A move, and the rear cell and the heading after it.
typedef struct PivotStep {
  PivotMove action;
  uint16_t row;
  uint16_t col;
  PivotHeading heading;
} PivotStep;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Readies `pivot`, with every cell free.
//
// # Safety
//
// Here and below, a pointer is null, or points to its type and is not in use elsewhere.
PivotStatus pivot_init(struct Pivot *pivot);

// Blocks a cell with 1, or frees it with 0.
//
// # Safety
//
// As for `pivot_init`.
PivotStatus pivot_set_cell(struct Pivot *pivot, uint16_t row, uint16_t col, uint32_t blocked);

// Begins a search from a rear cell and a `PivotHeading` to a goal cell, and cancels the last one.
//
// # Safety
//
// As for `pivot_init`.
PivotStatus pivot_begin(struct Pivot *pivot,
                        uint16_t row,
                        uint16_t col,
                        uint32_t heading,
                        uint16_t goal_row,
                        uint16_t goal_col);

// Does up to `budget` units of the search. Call it until it is no longer `PIVOT_STATUS_PENDING`.
//
// # Safety
//
// As for `pivot_init`.
PivotStatus pivot_advance(struct Pivot *pivot, uint32_t budget);

// Keeps the finished search's route for `pivot_next_step`, and writes its length to `moves`.
// After an error, the route that was kept before is still there.
//
// # Safety
//
// As for `pivot_init`.
PivotStatus pivot_route(struct Pivot *pivot, uint32_t *moves);

// Takes the next step off the kept route, and writes it to `step`. If a cell that the step touches
// has been blocked since, it takes none and returns `PIVOT_STATUS_BEGIN_AGAIN`.
//
// # Safety
//
// As for `pivot_init`.
PivotStatus pivot_next_step(struct Pivot *pivot, struct PivotStep *step);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PIVOT_H */
