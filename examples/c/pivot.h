/* Written by cbindgen from the files in src. Edit those, not this one.
 *
 * Each pointer that you pass must be null, which is an error, or point to as many values of its
 * type as the call says. Use each `Pivot` and `PivotBody` from one context at a time. */

#ifndef PIVOT_H
#define PIVOT_H

#include <stddef.h>
#include <stdint.h>

// The board's size. Set it in `src/lib.rs` and nowhere else.
#define PIVOT_ROWS 32

#define PIVOT_COLS 32

// How many runs of equal moves are kept at a time. A route with more is kept in parts.
#define PIVOT_RUNS 64

// How many legs are kept at a time. A route with more is kept in parts.
#define PIVOT_LEGS 16

// The most corners in an outline. They take 8 bytes of stack each while it is set.
#define PIVOT_CORNERS 32

// The bytes in a row of the board.
#define PIVOT_ROW_BYTES ((PIVOT_COLS + 7) / 8)

// C cannot ask for the size of a Rust type, so this is a bound on a board and its planner that the
// compiler checks: five bits a cell, and a little for each row.
#define PIVOT_SEARCH_BYTES ((PIVOT_ROWS * (((20 * ((PIVOT_COLS + 31) / 32)) + (3 * (PIVOT_COLS / 100))) + 9)) + 240)

// The size of a `PivotBody` in words of 64 bits. Its planner takes three more bytes for each row.
#define PIVOT_BODY_LONG_WORDS ((((PIVOT_SEARCH_BYTES + (3 * PIVOT_ROWS)) + (10 * PIVOT_LEGS)) / 8) + 30)

// The distance to an obstacle when there is none. It is more than any other distance.
#define PIVOT_ALL_CLEAR 2147483647

// The size of a `Pivot` in words of 64 bits, and in words of 32.
#define PIVOT_LONG_WORDS (((PIVOT_SEARCH_BYTES + (4 * PIVOT_RUNS)) / 8) + 10)

#define PIVOT_WORDS (2 * PIVOT_LONG_WORDS)

// What every function returns. Errors are negative.
enum PivotStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  PIVOT_STATUS_OK = 0,
  // The search needs more slices.
  PIVOT_STATUS_PENDING = 1,
  // The kept route has been driven to the goal of the last search.
  PIVOT_STATUS_ARRIVED = 2,
  PIVOT_STATUS_NULL_POINTER = -1,
  // The storage has not been through `pivot_init`, or `pivot_body_init`.
  PIVOT_STATUS_NOT_INITIALIZED = -2,
  // A heading is not one of the four, `blocked` is not 0 or 1, or an outline has too many corners.
  PIVOT_STATUS_BAD_VALUE = -3,
  PIVOT_STATUS_CELL_OFF_BOARD = -4,
  PIVOT_STATUS_START_OFF_BOARD = -5,
  PIVOT_STATUS_START_BLOCKED = -6,
  PIVOT_STATUS_GOAL_OFF_BOARD = -7,
  PIVOT_STATUS_GOAL_BLOCKED = -8,
  PIVOT_STATUS_NO_ROUTE = -9,
  // There is no search or no kept route, or an edit has spoiled it, or it does not lead on from
  // where the robot is.
  PIVOT_STATUS_BEGIN_AGAIN = -10,
  // No call returns this: a long route is kept in parts.
  PIVOT_STATUS_ROUTE_TOO_LONG = -11,
  // A cell is not from 1 to 10,000 mm, or the board's corner is over 1,000 km from the origin.
  PIVOT_STATUS_BAD_SCALE = -12,
  // No body has been set.
  PIVOT_STATUS_NO_BODY = -13,
  // The body has no length or no width.
  PIVOT_STATUS_BODY_TOO_SMALL = -14,
  // The body's turning circle is more than 31 cells across. Use larger cells.
  PIVOT_STATUS_BODY_TOO_LARGE = -15,
  // A row does not have `PIVOT_ROW_BYTES` bytes, or has a bit set past its last column.
  PIVOT_STATUS_BAD_ROW = -16,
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

// A board, a planner and a route for a robot of its real size, which turns on the spot. Give it
// to `pivot_body_init` first.
typedef struct PivotBody {
  uint64_t opaque[PIVOT_BODY_LONG_WORDS];
} PivotBody;

// A place in millimetres. On the map, `x` is east and `y` is north. On the robot, `x` is ahead of
// the middle of its axle and `y` is to its left.
typedef struct PivotPoint {
  int32_t x;
  int32_t y;
} PivotPoint;

// A turn on the spot, if `turns` is 1, and then a straight drive, tail first if `backward` is 1.
typedef struct PivotLeg {
  struct PivotPoint from;
  struct PivotPoint to;
  uint32_t turns;
  uint32_t backward;
} PivotLeg;

// A board, a planner and a route for a robot two cells long. Give it to `pivot_init` first.
typedef struct Pivot {
  uint64_t opaque[PIVOT_LONG_WORDS];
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

// Readies `pivot`, with every cell free and no body. Its cells are `cell_size` millimetres a side,
// and the board's top left corner is at `top_left` on the map.
PivotStatus pivot_body_init(struct PivotBody *pivot,
                            uint32_t cell_size,
                            struct PivotPoint top_left);

// Makes the robot round, with its axle in the middle. `radius` includes any padding.
PivotStatus pivot_body_set_radius(struct PivotBody *pivot, uint32_t radius);

// Makes the robot lie within `padding` millimetres of an outline of up to `PIVOT_CORNERS` corners,
// in any order. It counts as symmetric about the middle of its axle.
PivotStatus pivot_body_set_outline(struct PivotBody *pivot,
                                   const struct PivotPoint *corners,
                                   size_t count,
                                   uint32_t padding);

// Replaces a row of the board, counted from the top, with `PIVOT_ROW_BYTES` bytes. The lowest bit
// of the first byte is its westmost cell, and 1 is blocked.
PivotStatus pivot_body_write_row(struct PivotBody *pivot,
                                 uint16_t row,
                                 const uint8_t *bytes,
                                 size_t count);

// Blocks the cell that `point` is in with 1, or frees it with 0.
PivotStatus pivot_body_set_point(struct PivotBody *pivot,
                                 struct PivotPoint point,
                                 uint32_t blocked);

// Begins a search for the axle from the cell of `start`, at a `PivotHeading`, to the cell of
// `goal`, and cancels the last one. The legs that are kept can still be taken meanwhile.
PivotStatus pivot_body_begin(struct PivotBody *pivot,
                             struct PivotPoint start,
                             uint32_t heading,
                             struct PivotPoint goal);

// Does up to `budget` units of the search. Call it until it is no longer `PIVOT_STATUS_PENDING`.
PivotStatus pivot_body_advance(struct PivotBody *pivot, uint32_t budget);

// Keeps the finished search's route for `pivot_body_next_leg`, from where the robot is. If no leg
// starts or ends there, it returns `PIVOT_STATUS_BEGIN_AGAIN`. It writes the whole route's cost on
// the grid to `cost`: 1 for each cell and each quarter turn. After any error, the route that was
// kept before is still there.
PivotStatus pivot_body_route(struct PivotBody *pivot, uint32_t *cost);

// Takes the next leg off the kept route, and writes it to `leg`. At the goal of the last search it
// returns `PIVOT_STATUS_ARRIVED`. Otherwise, if no leg is left or the next one is no longer clear,
// it takes none and returns `PIVOT_STATUS_BEGIN_AGAIN`.
PivotStatus pivot_body_next_leg(struct PivotBody *pivot, struct PivotLeg *leg);

// Writes to `distance` how many more millimetres of the last leg taken are sure to be clear, for
// a robot that has `driven` that many of it, or `PIVOT_ALL_CLEAR`. If the robot is on no leg, it
// returns `PIVOT_STATUS_BEGIN_AGAIN`. With any error it writes 0.
PivotStatus pivot_body_distance_to_obstacle(struct PivotBody *pivot,
                                            uint32_t driven,
                                            uint32_t *distance);

// Forgets the kept route, the last leg and where the robot is, so that the next search can start
// anywhere.
PivotStatus pivot_body_forget_route(struct PivotBody *pivot);

// Readies `pivot`, with every cell free.
PivotStatus pivot_init(struct Pivot *pivot);

// Blocks a cell with 1, or frees it with 0.
PivotStatus pivot_set_cell(struct Pivot *pivot, uint16_t row, uint16_t col, uint32_t blocked);

// Begins a search from a rear cell and a `PivotHeading` to a goal cell, and cancels the last one.
// The steps that are kept can still be taken meanwhile.
PivotStatus pivot_begin(struct Pivot *pivot,
                        uint16_t row,
                        uint16_t col,
                        uint32_t heading,
                        uint16_t goal_row,
                        uint16_t goal_col);

// Does up to `budget` units of the search. Call it until it is no longer `PIVOT_STATUS_PENDING`.
PivotStatus pivot_advance(struct Pivot *pivot, uint32_t budget);

// Keeps the finished search's route for `pivot_next_step`, from where the robot is, and writes the
// moves that are left to `moves`. If the route does not pass there, it returns
// `PIVOT_STATUS_BEGIN_AGAIN`. After any error, the route that was kept before is still there.
PivotStatus pivot_route(struct Pivot *pivot, uint32_t *moves);

// Takes the next step off the kept route, and writes it to `step`. At the goal of the last search it
// returns `PIVOT_STATUS_ARRIVED`. Otherwise, if no step is left or the next one has been blocked,
// it takes none and returns `PIVOT_STATUS_BEGIN_AGAIN`.
PivotStatus pivot_next_step(struct Pivot *pivot,
                            struct PivotStep *step);

// Forgets the kept route and where the robot is, so that the next search can start anywhere.
PivotStatus pivot_forget_route(struct Pivot *pivot);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PIVOT_H */

#if PIVOT_ROWS != 32 || \
    PIVOT_COLS != 32 || \
    PIVOT_RUNS != 64 || \
    PIVOT_LEGS != 16 || \
    PIVOT_CORNERS != 32 || \
    PIVOT_ROW_BYTES != ((PIVOT_COLS + 7) / 8) || \
    PIVOT_SEARCH_BYTES != ((PIVOT_ROWS * (((20 * ((PIVOT_COLS + 31) / 32)) + (3 * (PIVOT_COLS / 100))) + 9)) + 240) || \
    PIVOT_BODY_LONG_WORDS != ((((PIVOT_SEARCH_BYTES + (3 * PIVOT_ROWS)) + (10 * PIVOT_LEGS)) / 8) + 30) || \
    PIVOT_ALL_CLEAR != 2147483647 || \
    PIVOT_LONG_WORDS != (((PIVOT_SEARCH_BYTES + (4 * PIVOT_RUNS)) / 8) + 10) || \
    PIVOT_WORDS != (2 * PIVOT_LONG_WORDS)
#error "pivot.h was edited. Undo that, set the sizes in src/lib.rs, and build the library again."
#endif

// A library that was built for other sizes lacks this function, so the program does not link.
#ifndef pivot_init
#ifdef __cplusplus
extern "C"
#endif
void pivot_built_for_32_ROWS_32_COLS_64_RUNS_16_LEGS(void);
#define pivot_init(...) (pivot_built_for_32_ROWS_32_COLS_64_RUNS_16_LEGS(), pivot_init(__VA_ARGS__))
#define pivot_body_init(...) (pivot_built_for_32_ROWS_32_COLS_64_RUNS_16_LEGS(), pivot_body_init(__VA_ARGS__))
#endif
