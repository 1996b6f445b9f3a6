/* Written by cbindgen from the files in src. Do not edit it.
 *
 * Each pointer that you pass must point to as many values of its type as the call says, or be null,
 * which is an error unless the call says otherwise. Use each value from one context at a time. */

#ifndef PIVOT_H
#define PIVOT_H

#include <stddef.h>
#include <stdint.h>

// The library is built for these sizes. Set them as CMake variables, which reach your code too. With make,
// give each to `make library`, and to your compiler with -D.

// The rows and the columns of the map that a robot drives on.
#ifndef PIVOT_MAP_ROWS
#define PIVOT_MAP_ROWS 72
#endif
#ifndef PIVOT_MAP_COLS
#define PIVOT_MAP_COLS 104
#endif

// The views that an autopilot remembers as it makes a map. Allow one for each square metre. With 0 it
// cannot make one, and is much smaller.
#ifndef PIVOT_KEYFRAMES
#define PIVOT_KEYFRAMES 64
#endif

// The size of the board in a `Pivot` and a `PivotBody`.
#ifndef PIVOT_ROWS
#define PIVOT_ROWS 32
#endif
#ifndef PIVOT_COLS
#define PIVOT_COLS 32
#endif

// How many runs of equal moves, and how many legs, are kept at a time. A longer route is kept in parts.
#ifndef PIVOT_RUNS
#define PIVOT_RUNS 64
#endif
#ifndef PIVOT_LEGS
#define PIVOT_LEGS 16
#endif

// The `PivotAngle` of a whole number of degrees.
#define PIVOT_DEGREES(degrees) ((PivotAngle)((((degrees) % 360 + 360) * 65536L + 180) / 360))

// The bytes in a row of a `PivotBoard`.
#define PIVOT_MAP_ROW_BYTES (PIVOT_MAP_COLS < 32 ? 4 : (PIVOT_MAP_COLS + 7) / 8)

// The most corners in an outline. They take 8 bytes of stack each while it is set.
#define PIVOT_CORNERS 32

// The bytes in a row of the board.
#define PIVOT_ROW_BYTES ((PIVOT_COLS + 7) / 8)

// C cannot ask for the size of a Rust type, so this is a bound on a board and its planner that the
// compiler checks: five bits a cell, and a little for each row.
#define PIVOT_SEARCH_BYTES ((PIVOT_ROWS * (((20 * ((PIVOT_COLS + 31) / 32)) + (3 * (PIVOT_COLS / 100))) + 9)) + 240)

// The size of an autopilot's mapper in words of 64 bits: three bits a cell, 284 bytes a keyframe, and some
// more. It is 0 with no keyframes.
#define PIVOT_MAPPER_LONG_WORDS (((PIVOT_KEYFRAMES + 1023) / 1024) * (((((3 * PIVOT_MAP_ROWS) * ((PIVOT_MAP_COLS + 31) / 32)) / 2) + ((71 * PIVOT_KEYFRAMES) / 2)) + 820))

// The size of a `PivotAutopilot` in those words: its parts, two bits a cell, and some more.
#define PIVOT_AUTOPILOT_LONG_WORDS ((((PIVOT_NAVIGATOR_LONG_WORDS + PIVOT_COVER_LONG_WORDS) + PIVOT_MAPPER_LONG_WORDS) + (PIVOT_MAP_ROWS * ((PIVOT_MAP_COLS + 31) / 32))) + 260)

// The most bytes of a saved map.
#define PIVOT_MAP_SAVED_BYTES (((2 * PIVOT_MAP_ROWS) * ((PIVOT_MAP_COLS + 7) / 8)) + 40)

// The size of a `PivotBody` in words of 64 bits. Its planner takes three more bytes for each row.
#define PIVOT_BODY_LONG_WORDS ((((PIVOT_SEARCH_BYTES + (3 * PIVOT_ROWS)) + (10 * PIVOT_LEGS)) / 8) + 30)

// The distance to an obstacle when there is none. It is more than any other distance.
#define PIVOT_ALL_CLEAR 2147483647

// The size of a `PivotCover` in words of 64 bits: one bit a cell, and a little more.
#define PIVOT_COVER_LONG_WORDS (((PIVOT_MAP_ROWS * ((PIVOT_MAP_COLS + 31) / 32)) / 2) + 72)

// The length of a saved sweep.
#define PIVOT_COVER_SAVED_BYTES ((PIVOT_MAP_ROWS * ((PIVOT_MAP_COLS + 7) / 8)) + 184)

// The rays in a packet of an LD06.
#define PIVOT_LD06_RAYS 12

// The size of a `PivotNavigator` in words of 64 bits: three bits a cell, and a little more.
#define PIVOT_NAVIGATOR_LONG_WORDS (((PIVOT_MAP_ROWS * (((12 * ((PIVOT_MAP_COLS + 31) / 32)) + 4) + (4 * (PIVOT_MAP_COLS / 777)))) / 8) + 558)

// The size of a `Pivot` in words of 64 bits, and in words of 32.
#define PIVOT_LONG_WORDS (((PIVOT_SEARCH_BYTES + (4 * PIVOT_RUNS)) / 8) + 10)

#define PIVOT_WORDS (2 * PIVOT_LONG_WORDS)

// What every function returns. Errors are negative.
enum PivotStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The call has worked.
  PIVOT_STATUS_OK = 0,
  // The search needs more slices, or the packet more bytes.
  PIVOT_STATUS_PENDING = 1,
  // The kept route has been driven to the goal of the last search.
  PIVOT_STATUS_ARRIVED = 2,
  // The locator or the autopilot has no place to give.
  PIVOT_STATUS_NO_PLACE = 3,
  // A pointer is null.
  PIVOT_STATUS_NULL_POINTER = -1,
  // The storage has not been through its `init` call.
  PIVOT_STATUS_NOT_INITIALIZED = -2,
  // A heading is not one of the four, a flag is not 0 or 1, or an outline has too many corners.
  PIVOT_STATUS_BAD_VALUE = -3,
  // The cell is off the board.
  PIVOT_STATUS_CELL_OFF_BOARD = -4,
  // The start is off the board.
  PIVOT_STATUS_START_OFF_BOARD = -5,
  // The robot does not fit at the start.
  PIVOT_STATUS_START_BLOCKED = -6,
  // The goal is off the board.
  PIVOT_STATUS_GOAL_OFF_BOARD = -7,
  // The goal is blocked.
  PIVOT_STATUS_GOAL_BLOCKED = -8,
  // No route leads to the goal.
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
  // A row has the wrong number of bytes, or has a bit set past its last column.
  PIVOT_STATUS_BAD_ROW = -16,
  // The map's size is not the one that the library was built for.
  PIVOT_STATUS_WRONG_MAP_SIZE = -17,
  // The lidar's bearings are neither clockwise nor counter-clockwise.
  PIVOT_STATUS_BAD_BEARINGS = -18,
  // The chassis's outline has no area, or does not hold the middle of the axle.
  PIVOT_STATUS_BAD_OUTLINE = -19,
  // The radius of the chassis's turning circle is not from 20 to 1,500 mm.
  PIVOT_STATUS_BAD_SIZE = -20,
  // The chassis's padding is not from 10 to 500 mm.
  PIVOT_STATUS_BAD_PADDING = -21,
  // The chassis's track is under 20 mm, or wider than its outline.
  PIVOT_STATUS_BAD_TRACK = -22,
  // The top speed is not from 20 to 3,000 mm/s, the acceleration is not from 50 to 20,000
  // mm/s/s, or braking takes over 3 s.
  PIVOT_STATUS_BAD_SPEED = -23,
  // The top spin is not from 100 to 10,000 mrad/s, its acceleration is not from 100 to 50,000
  // mrad/s/s, or braking takes over 3 s.
  PIVOT_STATUS_BAD_SPIN = -24,
  // A wheel's most speed is not from 20 to 10,000 mm/s, or its least is above half of that, half
  // of the top speed, or its speed at the top spin.
  PIVOT_STATUS_BAD_WHEEL_SPEEDS = -25,
  // The longest tick is not from 1 to 500 ms, or the lag is over 500 ms.
  PIVOT_STATUS_BAD_TIMING = -26,
  // The lidar is outside the outline, or its range is under three radii of the padded turning
  // circle.
  PIVOT_STATUS_BAD_LIDAR = -27,
  // The encoders count under 100 or over 1,000,000 a metre, or over 32,767 in one tick.
  PIVOT_STATUS_BAD_ENCODERS = -28,
  // A polygon does not have from 3 to 1,024 corners.
  PIVOT_STATUS_BAD_CORNER_COUNT = -29,
  // A polygon has a corner that is over 1,000 km from the origin.
  PIVOT_STATUS_CORNER_TOO_FAR = -30,
  // All of a polygon's corners are on one line.
  PIVOT_STATUS_NO_AREA = -31,
  // Two of a polygon's edges cross or touch. Its corners are most likely out of order.
  PIVOT_STATUS_EDGES_MEET = -32,
  // The tool is not from 1 to 30 cells wide.
  PIVOT_STATUS_BAD_TOOL_WIDTH = -33,
  // The area to sweep has over 32 corners, or one that is far off the map.
  PIVOT_STATUS_BAD_AREA = -34,
  // There are too few bytes for a saved sweep or map.
  PIVOT_STATUS_TOO_FEW_BYTES = -35,
  // The bytes are damaged, or are no saved sweep.
  PIVOT_STATUS_DAMAGED = -36,
  // The saved sweep or map has a version of the format that this library cannot read.
  PIVOT_STATUS_OTHER_VERSION = -37,
  // The sweep was saved on a map with another size, another scale or other walls.
  PIVOT_STATUS_OTHER_MAP = -38,
  // The overlap is over three quarters of the tool's width.
  PIVOT_STATUS_BAD_OVERLAP = -39,
  // The tool is over 2 m ahead of the axle or behind it, or over half its width to one side.
  PIVOT_STATUS_BAD_TOOL_PLACE = -40,
  // The side of the edges is no `PivotEdgeSide`.
  PIVOT_STATUS_BAD_EDGE_SIDE = -41,
  // The autopilot has no map. Load one, or explore.
  PIVOT_STATUS_NO_MAP = -42,
  // The autopilot's map is not finished.
  PIVOT_STATUS_MAP_UNFINISHED = -43,
  // A new map would lack the keep-out zones of the old one, or of one that did not load. If that is
  // safe, forget the map first.
  PIVOT_STATUS_ZONES_AT_STAKE = -44,
  // The robot has not been taught its home.
  PIVOT_STATUS_NO_HOME = -45,
  // There is no sweep to resume.
  PIVOT_STATUS_NO_SWEEP = -46,
  // A zone may have 32 corners, and an unfinished map 8 zones with 64 in all.
  PIVOT_STATUS_TOO_MANY_CORNERS = -47,
  // The mapper does not take cells of that size.
  PIVOT_STATUS_BAD_CELL_SIZE = -48,
  // The library was built with no keyframes, so it cannot make a map.
  PIVOT_STATUS_NO_KEYFRAMES = -49,
  // The bytes are not a map. Flash that was never written gives this.
  PIVOT_STATUS_NOT_A_MAP = -50,
  // The saved map has more rows or columns than the library was built for.
  PIVOT_STATUS_MAP_TOO_LARGE = -51,
  // The index is past the last.
  PIVOT_STATUS_NO_MORE = -52,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PivotStatus PivotStatus;
#else
typedef int32_t PivotStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a navigator is doing.
enum PivotState
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It has no order.
  PIVOT_STATE_IDLE,
  // It is looking for a route.
  PIVOT_STATE_PLANNING,
  // It is following its route.
  PIVOT_STATE_DRIVING,
  // It is turning on the spot.
  PIVOT_STATE_TURNING,
  // It is backing up, or making a short move, to find room.
  PIVOT_STATE_MANOEUVRING,
  // It is on a dock's last straight.
  PIVOT_STATE_DOCKING,
  // It is turning and creeping, so that it can be located.
  PIVOT_STATE_LOOKING_AROUND,
  // It is halted until it is told to resume.
  PIVOT_STATE_HALTED,
  // It is waiting for the cause to go.
  PIVOT_STATE_WAITING,
  // It has arrived.
  PIVOT_STATE_ARRIVED,
  // Its order has failed.
  PIVOT_STATE_FAILED,
  // It is doing something that this header has no name for.
  PIVOT_STATE_OTHER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PivotState PivotState;
#else
typedef uint32_t PivotState;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a navigator waits or has failed.
enum PivotCause
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Nothing is wrong.
  PIVOT_CAUSE_NONE,
  // Something is in the way, and the robot has found no way round it.
  PIVOT_CAUSE_BLOCKED,
  // The map has no way from the robot to the target.
  PIVOT_CAUSE_NO_ROUTE,
  // The target is off the map, or the map has no room for the robot there.
  PIVOT_CAUSE_BAD_TARGET,
  // The tick was given no place, or one that is off the map.
  PIVOT_CAUSE_LOST,
  // The lidar has not given a whole turn of rays lately.
  PIVOT_CAUSE_LIDAR_SILENT,
  // The lidar sees nothing where the map has walls.
  PIVOT_CAUSE_LIDAR_BLIND,
  // Too much is close by to keep track of.
  PIVOT_CAUSE_CROWDED,
  // The wheels are driven, but the robot does not move.
  PIVOT_CAUSE_STALLED,
  // The tick came later than the chassis allows, or the clock went back.
  PIVOT_CAUSE_LATE_TICK,
  // The odometry moved farther than the wheels could have.
  PIVOT_CAUSE_ODOMETRY_JUMPED,
  // The radius of the padded turning circle is over 15 cells.
  PIVOT_CAUSE_CELLS_TOO_SMALL,
  // The chassis has no lidar, but it was given rays or was to look around.
  PIVOT_CAUSE_NO_LIDAR,
  // A lost robot cannot look around on a map with keep-out zones.
  PIVOT_CAUSE_KEEP_OUT_ZONES,
  // This header has no name for the cause.
  PIVOT_CAUSE_OTHER,
  // The place leapt, and the wheels did not. An order after the failure accepts it.
  PIVOT_CAUSE_PLACE_JUMPED,
  // The lidar faces the other way than the chassis says.
  PIVOT_CAUSE_LIDAR_BACKWARD,
  // The lidar turns the other way than the chassis says.
  PIVOT_CAUSE_LIDAR_MIRRORED,
  // The robot is in a keep-out zone, with no safe way out.
  PIVOT_CAUSE_IN_ZONE,
  // The robot has explored, and could not map all of the floor.
  PIVOT_CAUSE_MAP_INCOMPLETE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PivotCause PivotCause;
#else
typedef uint32_t PivotCause;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What has found something in the way.
enum PivotSensor
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The robot is not blocked, or has no place.
  PIVOT_SENSOR_NONE,
  // The walls and the zones of the map leave no room.
  PIVOT_SENSOR_MAP,
  PIVOT_SENSOR_LIDAR,
  PIVOT_SENSOR_BUMPER,
  PIVOT_SENSOR_CLIFF,
  // This header has no name for it.
  PIVOT_SENSOR_OTHER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PivotSensor PivotSensor;
#else
typedef uint32_t PivotSensor;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a cover is doing, or how it has ended.
enum PivotCoverState
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It has no order, has broken off, or has just been restored.
  PIVOT_COVER_STATE_IDLE,
  // It is sweeping the edges.
  PIVOT_COVER_STATE_EDGES,
  // It is sweeping lanes.
  PIVOT_COVER_STATE_LANES,
  // Nothing that is worth a trip is left.
  PIVOT_COVER_STATE_DONE,
  // The sweep has had to leave floor.
  PIVOT_COVER_STATE_FAILED,
  // It is doing something that this header has no name for.
  PIVOT_COVER_STATE_OTHER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PivotCoverState PivotCoverState;
#else
typedef uint32_t PivotCoverState;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a robot has not mapped some floor.
enum PivotGapCause
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Something stayed in the way.
  PIVOT_GAP_CAUSE_BLOCKED,
  // `PIVOT_MAP_ROWS` or `PIVOT_MAP_COLS` is too small.
  PIVOT_GAP_CAUSE_BOARD_FULL,
  // `PIVOT_KEYFRAMES` is too small.
  PIVOT_GAP_CAUSE_KEYFRAMES_FULL,
  // This header has no name for the cause.
  PIVOT_GAP_CAUSE_OTHER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PivotGapCause PivotGapCause;
#else
typedef uint32_t PivotGapCause;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether a locator has a place, and if not, why.
enum PivotLocatorStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // No turn of the lidar has come, or the last had next to no hits.
  PIVOT_LOCATOR_STATUS_BLIND,
  // It is searching the map.
  PIVOT_LOCATOR_STATUS_SEARCHING,
  // The view fits more than one place, or is too narrow to tell. Moving may settle it.
  PIVOT_LOCATOR_STATUS_AMBIGUOUS,
  // The view fits no place. Too much of it is hidden or has changed, or the map is another
  // building's.
  PIVOT_LOCATOR_STATUS_NO_MATCH,
  // It has a place.
  PIVOT_LOCATOR_STATUS_FOUND,
  // Along a bare corridor, it may have come nearer to a keep-out zone than its wheels say.
  PIVOT_LOCATOR_STATUS_DOUBTFUL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PivotLocatorStatus PivotLocatorStatus;
#else
typedef uint32_t PivotLocatorStatus;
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

// The way that a lidar's bearings grow, seen from above.
enum PivotBearings
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // As for the LD06, the RPLIDARs and the YDLIDARs.
  PIVOT_BEARINGS_CLOCKWISE = 1,
  // As in a ROS scan, or for a clockwise lidar that hangs upside down.
  PIVOT_BEARINGS_COUNTER_CLOCKWISE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PivotBearings PivotBearings;
#else
typedef uint32_t PivotBearings;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The side of the robot on which it has the edge that it follows.
enum PivotEdgeSide
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Whichever saves a trip.
  PIVOT_EDGE_SIDE_EITHER,
  // It goes clockwise round a room.
  PIVOT_EDGE_SIDE_LEFT,
  // It goes counter-clockwise round a room.
  PIVOT_EDGE_SIDE_RIGHT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PivotEdgeSide PivotEdgeSide;
#else
typedef uint32_t PivotEdgeSide;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Explores a home, remembers it, and goes to work in it. It owns its map, and has all the other parts in
// it. Give it to `pivot_autopilot_init` first.
typedef struct PivotAutopilot {
  uint64_t opaque[PIVOT_AUTOPILOT_LONG_WORDS];
} PivotAutopilot;

// The shape, the wheels and the lidar of a robot, in millimetres. Give it to
// `pivot_chassis_init_round` or `pivot_chassis_init_outline` first. Its figures are checked and
// copied when a navigator or an odometer is readied with it, so set them all before that.
typedef struct PivotChassis {
  uint64_t opaque[12];
} PivotChassis;

// A place in millimetres. On the map, `x` is east and `y` is north. On the robot, `x` is ahead of
// the middle of its axle and `y` is to its left.
typedef struct PivotPoint {
  int32_t x;
  int32_t y;
} PivotPoint;

// A direction or a turn, counter-clockwise, in 65,536ths of a turn. On the map, 0 is east. On the
// robot, 0 is straight ahead. `PIVOT_DEGREES(90)` is a constant for a whole number of degrees.
typedef uint16_t PivotAngle;

// Where the middle of the axle is, and the way that the robot faces. It is on the map, or in the
// frame of the odometry.
typedef struct PivotPlace {
  struct PivotPoint at;
  PivotAngle angle;
} PivotPlace;

// One measurement, as the lidar reports it.
typedef struct PivotRay {
  // From the lidar's own zero, the way that the lidar counts.
  PivotAngle bearing;
  // In millimetres. It is 0 if nothing came back.
  uint16_t range;
} PivotRay;

typedef struct PivotNavigatorStatus {
  PivotState state;
  // It is `PIVOT_CAUSE_NONE` unless the state is waiting or failed.
  PivotCause cause;
  // 1 if it has no order left to carry out: it is idle, has arrived or has failed.
  uint32_t is_over;
} PivotNavigatorStatus;

// What the wheels are to do until the next tick, and why. The two wheels' speeds and the pair of
// `speed` and `spin` are the same motion. Use either, and do not clamp or smooth it: that would
// drive a curve that was not checked.
typedef struct PivotCommand {
  // Each wheel's speed over the floor, in mm/s. Forward is positive.
  int32_t left;
  int32_t right;
  // The speed of the axle's middle, in mm/s.
  int32_t speed;
  // The rate of turn, in mrad/s. Counter-clockwise is positive.
  int32_t spin;
  struct PivotNavigatorStatus status;
} PivotCommand;

// What is in a robot's way.
typedef struct PivotBlockage {
  // A point of it, on the map.
  struct PivotPoint at;
  PivotSensor sensor;
} PivotBlockage;

typedef struct PivotCoverStatus {
  PivotCoverState state;
  // It is `PIVOT_CAUSE_NONE` unless the sweep has failed.
  PivotCause cause;
  // 1 if it has no order left to carry out: it is idle, is done or has failed.
  uint32_t is_over;
  // The thousandths of the reachable floor that have been swept. It is an estimate until the end.
  uint32_t share;
} PivotCoverStatus;

// Takes `count` `bytes` of a recording.
typedef void (*PivotSink)(const uint8_t *bytes, size_t count);

// A map's walls, or its keep-out zones, with the top row first. The lowest bit of a row's first
// byte is its westmost cell. A bit is 1 for a *free* cell, and 0 past the last column.
typedef struct PivotBoard {
  uint8_t free_bits[PIVOT_MAP_ROWS][PIVOT_MAP_ROW_BYTES];
} PivotBoard;

// A map, as `solve --format c` writes it. No call keeps a pointer to it or to its boards. They may
// be in flash, or in RAM, where they can be edited between calls.
typedef struct PivotMap {
  // These must be `PIVOT_MAP_ROWS` and `PIVOT_MAP_COLS`.
  uint16_t rows;
  uint16_t cols;
  // The side of a cell, in millimetres.
  uint32_t cell_size;
  struct PivotPoint top_left;
  // What a lidar sees, and whatever is unknown behind that.
  const struct PivotBoard *walls;
  // What the robot must keep out of and a lidar cannot see, such as stairs. It may be null.
  const struct PivotBoard *zones;
} PivotMap;

// Where a map that was explored ends although the floor goes on.
typedef struct PivotGap {
  struct PivotPoint at;
  PivotGapCause cause;
} PivotGap;

// The tool of a cover, and the way in which it is led over the floor. Lengths are in millimetres.
// Begin with `pivot_pattern`, and change what differs.
typedef struct PivotPattern {
  // The round tool's width, from 1 to 30 cells.
  uint32_t width;
  // 1 to lay all lanes at `lane_angle` on the map, and 0 to lay them along each room.
  uint32_t has_lane_angle;
  PivotAngle lane_angle;
  // How much of each lane or lap the next one covers, up to three quarters of the tool.
  uint16_t overlap;
  // Where the tool's centre is: up to 2 m ahead of the axle or behind it, and half its width to a side.
  int16_t tool_ahead;
  int16_t tool_left;
  // A `PivotEdgeSide`.
  uint32_t edge_side;
  // 1 to stop the tool on the way from one piece of work to the next.
  uint32_t off_in_transit;
  // How many times the robot goes round each edge.
  uint8_t edge_laps;
} PivotPattern;

// A board, a planner and a route for a robot of its real size, which turns on the spot. Give it
// to `pivot_body_init` or `pivot_body_init_map` first. Its legs follow the rules for the steps of a
// `Pivot`.
//
// The robot turns only where a leg's `turns` is 1, since only there has its room to turn been
// checked. It starts at one of the four headings, or on its last leg and facing as that leg left
// it. In that case, give the nearest heading, and `turns` allows for the difference.
typedef struct PivotBody {
  uint64_t opaque[PIVOT_BODY_LONG_WORDS];
} PivotBody;

// A turn on the spot, if `turns` is 1, and then a straight drive, tail first if `backward` is 1.
typedef struct PivotLeg {
  struct PivotPoint from;
  struct PivotPoint to;
  uint32_t turns;
  uint32_t backward;
} PivotLeg;

// Where a lidar is mounted, and how it counts.
typedef struct PivotLidar {
  // In millimetres from the middle of the axle.
  int16_t ahead;
  int16_t left;
  // A `PivotBearings`.
  uint32_t bearings;
  // The way that its bearing 0 points, counter-clockwise from the robot's nose.
  PivotAngle zero;
  // How far it sees, in millimetres, or 0 for the default of 8,000.
  uint16_t range;
} PivotLidar;

// Has a navigator sweep or mow all the floor that it can reach. Give it to `pivot_cover_init`
// first.
typedef struct PivotCover {
  uint64_t opaque[PIVOT_COVER_LONG_WORDS];
} PivotCover;

// Drives a robot to a target on a `PivotMap`, past what the map lacks. Give it to
// `pivot_navigator_init` first.
typedef struct PivotNavigator {
  uint64_t opaque[PIVOT_NAVIGATOR_LONG_WORDS];
} PivotNavigator;

// The free floor of a sweep's area, in hundredths of a square metre.
typedef struct PivotCoverage {
  // What the tool has passed over.
  uint32_t swept;
  // What it could have touched, and has not.
  uint32_t left;
  // What it never could touch.
  uint32_t out_of_reach;
} PivotCoverage;

// Finds the packets among the bytes of an LD06 or an LD19 lidar. Give it to `pivot_ld06_init` first.
typedef struct PivotLd06 {
  uint32_t opaque[13];
} PivotLd06;

// Says where the robot is on a `PivotMap`, from its odometry and its lidar's rays. Give it to
// `pivot_locator_init` first.
typedef struct PivotLocator {
  uint64_t opaque[198];
} PivotLocator;

// Adds up the counts of two wheel encoders. Give it to `pivot_odometer_init` first.
typedef struct PivotOdometer {
  uint64_t opaque[7];
} PivotOdometer;

// A board, a planner and a route for a robot two cells long. Give it to `pivot_init` first.
//
// Each step starts where the robot is, and only the goal of the last search is an arrival.
//
// - The robot can go on with the kept route during a new search. `pivot_route` keeps the new route
//   from the end of the last step taken since `pivot_begin`, or else from its start.
// - A start says where the robot is, except that it cannot be on a goal that it has yet to reach.
//   Once it has taken a step, and until it is told `ARRIVED` or `BEGIN_AGAIN` in place of one, it
//   can only be at that step's end, or have stopped within a cell of that leg. If it has been
//   moved elsewhere, call `pivot_forget_route` before the search.
// - `BEGIN_AGAIN` in place of a step means that the step is blocked, or that none is left and this
//   is no arrival. Keep the route that you planned ahead, or search again from where the robot is.
// - A route of more than `PIVOT_RUNS` runs, or `PIVOT_LEGS` legs, is kept in parts. The call that
//   takes the first step of a part reads it from the planner, in time linear in the route's length.
//   It returns `BEGIN_AGAIN` if a new search has begun, or an edit has spoiled any of the route,
//   even behind the robot.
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

// Readies `autopilot` with no map and no order, for a robot that is at rest. If a figure of `chassis`
// makes no sense, the status names it.
PivotStatus pivot_autopilot_init(struct PivotAutopilot *autopilot,
                                 const struct PivotChassis *chassis);

// Takes in `rays`, in the order in which they were measured, and the `odometry` of that moment.
PivotStatus pivot_autopilot_see(struct PivotAutopilot *autopilot,
                                struct PivotPlace odometry,
                                const struct PivotRay *rays,
                                size_t count);

// Writes the `command` for the wheels. With any error it writes a stop. `now` is in milliseconds, and may
// wrap. Call it with or without an order, at least as often as the chassis's longest tick.
PivotStatus pivot_autopilot_tick(struct PivotAutopilot *autopilot,
                                 uint32_t now,
                                 struct PivotPlace odometry,
                                 struct PivotCommand *command);

// The same for a robot whose `place` on the map comes from elsewhere, such as RTK. That is null while
// it has no fix.
PivotStatus pivot_autopilot_tick_at(struct PivotAutopilot *autopilot,
                                    uint32_t now,
                                    struct PivotPlace odometry,
                                    const struct PivotPlace *place,
                                    struct PivotCommand *command);

// Does a slice of locating, mapping or planning, and returns `PIVOT_STATUS_PENDING` if there is more. Call
// it in all idle time. Exploring needs about 100 slices a second, and a saved map 50.
PivotStatus pivot_autopilot_think(struct PivotAutopilot *autopilot);

// Writes its `status`, which is over only when the whole order is.
PivotStatus pivot_autopilot_status(struct PivotAutopilot *autopilot,
                                   struct PivotNavigatorStatus *status);

// Writes where the robot was at the last tick, or returns `PIVOT_STATUS_NO_PLACE` if it was lost.
PivotStatus pivot_autopilot_place(struct PivotAutopilot *autopilot, struct PivotPlace *place);

// Writes to `blockage` what is in the way, while its cause is `PIVOT_CAUSE_BLOCKED`.
PivotStatus pivot_autopilot_blockage(struct PivotAutopilot *autopilot,
                                     struct PivotBlockage *blockage);

// Writes the `status` of its sweep, which has the share that is swept.
PivotStatus pivot_autopilot_sweep_status(struct PivotAutopilot *autopilot,
                                         struct PivotCoverStatus *status);

// Writes 1 to `runs` if the brush or the blade should run, and 0 if not. Ask after each tick.
PivotStatus pivot_autopilot_runs_tool(struct PivotAutopilot *autopilot, uint32_t *runs);

// Takes in what a bumper has touched at `point` on the robot.
PivotStatus pivot_autopilot_bump(struct PivotAutopilot *autopilot,
                                 struct PivotPlace odometry,
                                 struct PivotPoint point);

// The same for a cliff sensor. On a map that the robot is making, the drop becomes a keep-out zone.
PivotStatus pivot_autopilot_feel(struct PivotAutopilot *autopilot,
                                 struct PivotPlace odometry,
                                 struct PivotPoint point);

// Says how many millimetres the robot may roll on after a cliff sensor has fired, which limits its speed.
// The default, which 0 also gives, is from the axle to the nose. It also keeps close to its own trail
// when it backs up to find room. With no drops, 65,535 lifts both limits.
PivotStatus pivot_autopilot_set_cliff_room(struct PivotAutopilot *autopilot,
                                           uint16_t room);

// Says that the charging contacts have closed.
PivotStatus pivot_autopilot_touch_dock(struct PivotAutopilot *autopilot);

// Says that the robot is at `place` on a finished map at this `odometry`, which spares it a search.
PivotStatus pivot_autopilot_start_at(struct PivotAutopilot *autopilot,
                                     struct PivotPlace place,
                                     struct PivotPlace odometry);

// Drops the place, since the robot has been lifted or its odometry reset. It then finds itself again.
PivotStatus pivot_autopilot_lift(struct PivotAutopilot *autopilot);

// Writes each call and its answer to `sink` from now on, for `solve --play`. Null ends that. The sink is
// called from within those calls, so it must only queue the bytes, and may drop them. An LD06 makes about
// 11 KB a second. The library keeps one sink, so only one autopilot may record at a time.
PivotStatus pivot_autopilot_record(struct PivotAutopilot *autopilot,
                                   PivotSink sink);

// Writes the finished map, its zones and the home to `bytes`, and their number to `count`. A `capacity` of
// `PIVOT_MAP_SAVED_BYTES` is always enough. The work of saving and loading grows with the map, so do both
// while the robot stands.
PivotStatus pivot_autopilot_save(struct PivotAutopilot *autopilot,
                                 uint8_t *bytes,
                                 size_t capacity,
                                 size_t *count);

// Takes those `bytes`, or those of `solve --save`, and ends any order. After any error but
// `PIVOT_STATUS_NOT_A_MAP`, an autopilot with no map refuses to explore, since that may have had zones.
PivotStatus pivot_autopilot_load(struct PivotAutopilot *autopilot,
                                 const uint8_t *bytes,
                                 size_t count);

// Takes a copy of `map`, such as the one in a header from `solve`, and ends any order.
PivotStatus pivot_autopilot_set_map(struct PivotAutopilot *autopilot, const struct PivotMap *map);

// Drops the map with its zones, and the memory of one that did not load.
PivotStatus pivot_autopilot_forget_map(struct PivotAutopilot *autopilot);

// Begins a map and gives no order, so that someone can push the robot about.
PivotStatus pivot_autopilot_start_map(struct PivotAutopilot *autopilot, uint32_t cell_size);

// Keeps the map that it is making as it is, and ends any order. Exploring does this by itself.
PivotStatus pivot_autopilot_finish_map(struct PivotAutopilot *autopilot);

// Adds a keep-out zone whose `corners` are in order around it, also while the robot drives.
PivotStatus pivot_autopilot_keep_out(struct PivotAutopilot *autopilot,
                                     const struct PivotPoint *corners,
                                     size_t count);

// Removes every keep-out zone, and forgets the drops and the bumps that the robot has felt.
PivotStatus pivot_autopilot_clear_zones(struct PivotAutopilot *autopilot);

// Writes a `gap` of the map that it last explored, or returns `PIVOT_STATUS_NO_MORE` for an `index` past them.
PivotStatus pivot_autopilot_gap(struct PivotAutopilot *autopilot,
                                size_t index,
                                struct PivotGap *gap);

// Writes the sweep to the first `PIVOT_COVER_SAVED_BYTES` of `count` `bytes`.
PivotStatus pivot_autopilot_save_sweep(struct PivotAutopilot *autopilot,
                                       uint8_t *bytes,
                                       size_t count);

// Takes those `bytes` after the map, for `pivot_autopilot_resume_sweep`.
PivotStatus pivot_autopilot_load_sweep(struct PivotAutopilot *autopilot,
                                       const uint8_t *bytes,
                                       size_t count);

// Maps all that the robot can reach, with cells of `cell_size` millimetres, and comes back. Each order
// takes the place of the last. A lidar cannot see stairs, so shut the door to them, or fit cliff sensors.
PivotStatus pivot_autopilot_explore(struct PivotAutopilot *autopilot,
                                    uint32_t cell_size);

// Goes to within `within` millimetres of `point`. 50 suits most robots.
PivotStatus pivot_autopilot_go_to(struct PivotAutopilot *autopilot,
                                  struct PivotPoint point,
                                  uint16_t within);

// The same, and it ends with its nose within 3 degrees of the angle of `place`.
PivotStatus pivot_autopilot_go_to_place(struct PivotAutopilot *autopilot,
                                        struct PivotPlace place,
                                        uint16_t within);

// Drives along the straights between `corners`, and writes how many of them it has `taken`, up to 16.
PivotStatus pivot_autopilot_follow(struct PivotAutopilot *autopilot,
                                   const struct PivotPoint *corners,
                                   size_t count,
                                   size_t *taken);

// Adds `corners` to that line, and writes how many it has `taken`.
PivotStatus pivot_autopilot_follow_on(struct PivotAutopilot *autopilot,
                                      const struct PivotPoint *corners,
                                      size_t count,
                                      size_t *taken);

// Sweeps all that the robot can reach, with a round tool on the axle that is `width` millimetres across.
PivotStatus pivot_autopilot_sweep(struct PivotAutopilot *autopilot,
                                  uint32_t width);

// Sweeps with a `pattern`, and keeps to the polygon of `corners`. For the whole floor, give null and 0.
PivotStatus pivot_autopilot_sweep_with(struct PivotAutopilot *autopilot,
                                       const struct PivotPattern *pattern,
                                       const struct PivotPoint *corners,
                                       size_t count);

// Sweeps what is left of a sweep that another order has broken off, that has failed, or that was loaded.
PivotStatus pivot_autopilot_resume_sweep(struct PivotAutopilot *autopilot);

// Goes to its dock.
PivotStatus pivot_autopilot_go_home(struct PivotAutopilot *autopilot);

// Says that the robot stands on its dock, at this `odometry`. It learns that place in the next three
// seconds. To explore from the dock, call this right after `pivot_autopilot_explore`.
PivotStatus pivot_autopilot_teach_home(struct PivotAutopilot *autopilot,
                                       struct PivotPlace odometry);

// Writes where the robot stands on its dock, once it knows.
PivotStatus pivot_autopilot_home(struct PivotAutopilot *autopilot, struct PivotPlace *home);

// With a `tail_first` of 1, the robot backs into its dock. This is not saved with the map.
PivotStatus pivot_autopilot_set_dock_tail_first(struct PivotAutopilot *autopilot,
                                                uint32_t tail_first);

// Brakes, and keeps the order until `pivot_autopilot_resume`.
PivotStatus pivot_autopilot_halt(struct PivotAutopilot *autopilot);

// Goes on after `pivot_autopilot_halt`.
PivotStatus pivot_autopilot_resume(struct PivotAutopilot *autopilot);

// Brakes, and drops the order. What has been mapped or swept is kept.
PivotStatus pivot_autopilot_cancel(struct PivotAutopilot *autopilot);

// Readies `pivot`, with every cell free and no body. Its cells are `cell_size` millimetres a side,
// and the board's top left corner is at `top_left` on the map.
PivotStatus pivot_body_init(struct PivotBody *pivot,
                            uint32_t cell_size,
                            struct PivotPoint top_left);

// Readies `pivot` with the scale of `map`, a copy of its walls and zones, and no body. The map must
// fit in the board, the rest of which is blocked.
PivotStatus pivot_body_init_map(struct PivotBody *pivot, const struct PivotMap *map);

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

// Readies `chassis` as a round robot with its axle in the middle, and with `track` between the
// middles of its wheels. `lidar` is null for a robot that has none.
PivotStatus pivot_chassis_init_round(struct PivotChassis *chassis,
                                     uint32_t radius,
                                     uint32_t track,
                                     const struct PivotLidar *lidar);

// The same for a robot with these `corners`, in any order. It counts as the box around them, less
// what lies outside its turning circle.
PivotStatus pivot_chassis_init_outline(struct PivotChassis *chassis,
                                       const struct PivotPoint *corners,
                                       size_t count,
                                       uint32_t track,
                                       const struct PivotLidar *lidar);

// The room that it keeps all around, which must cover the errors of the lidar and of the place.
// The default is 30 mm, or 50 without a lidar.
PivotStatus pivot_chassis_set_padding(struct PivotChassis *chassis, uint32_t padding);

// Its top speed in mm/s, and how hard it can always brake in mm/s/s. The defaults are 300 and 400.
PivotStatus pivot_chassis_set_speed(struct PivotChassis *chassis,
                                    uint32_t top,
                                    uint32_t acceleration);

// The same for turning, in mrad/s and mrad/s/s. The defaults are 1,500 and 3,000.
PivotStatus pivot_chassis_set_spin(struct PivotChassis *chassis,
                                   uint32_t top,
                                   uint32_t acceleration);

// The `least` speed at which a wheel turns at all, and the `most` that it reaches, in mm/s. By
// default they are 0 and the top speed.
PivotStatus pivot_chassis_set_wheel_speeds(struct PivotChassis *chassis,
                                           uint32_t least,
                                           uint32_t most);

// The longest time from one tick to the next. The default is 100 ms. Firmware must stop the wheels
// when no command has come for this long.
PivotStatus pivot_chassis_set_longest_tick(struct PivotChassis *chassis, uint32_t milliseconds);

// The time from a command until the wheels begin to obey it. The default is 100 ms.
PivotStatus pivot_chassis_set_lag(struct PivotChassis *chassis, uint32_t milliseconds);

// The farthest that it backs up to find room to turn. The default is 3,000 mm, and 0 forbids it.
PivotStatus pivot_chassis_set_reverse(struct PivotChassis *chassis, uint32_t most);

// How long it waits for a way to open, or for a sensor to come back, before an order fails. The
// default is 90,000 ms.
PivotStatus pivot_chassis_set_patience(struct PivotChassis *chassis, uint32_t milliseconds);

// Readies `cover`, with no order and nothing swept.
PivotStatus pivot_cover_init(struct PivotCover *cover);

// Forgets what was swept, and begins anew with a round tool on the middle of the axle that is
// `width` millimetres across. It keeps to the polygon of `corners`, such as a room. For the whole
// floor, give null and a `count` of 0.
PivotStatus pivot_cover_start(struct PivotCover *cover,
                              const struct PivotMap *map,
                              uint32_t width,
                              const struct PivotPoint *corners,
                              size_t count);

// The same with a `pattern` that says more of the tool and its way.
PivotStatus pivot_cover_start_with(struct PivotCover *cover,
                                   const struct PivotMap *map,
                                   const struct PivotPattern *pattern,
                                   const struct PivotPoint *corners,
                                   size_t count);

// Gives `navigator` its next orders, and writes the cover's `status`. Call it before each
// `pivot_navigator_tick`, with the same `now` and `place`. The sweep has ended when this status is
// over, whatever the navigator's says.
PivotStatus pivot_cover_tick(struct PivotCover *cover,
                             struct PivotNavigator *navigator,
                             const struct PivotMap *map,
                             uint32_t now,
                             const struct PivotPlace *place,
                             struct PivotCoverStatus *status);

// Brakes, and keeps what was swept. The navigator is then free for another order, such as to dock.
PivotStatus pivot_cover_break_off(struct PivotCover *cover, struct PivotNavigator *navigator);

// Sweeps what is left, from wherever the robot is, after a break, a restore or the order's end. It
// does nothing if no sweep was ever started.
PivotStatus pivot_cover_resume(struct PivotCover *cover);

// Writes its `status`.
PivotStatus pivot_cover_status(struct PivotCover *cover, struct PivotCoverStatus *status);

// Writes 1 to `runs` if the brush or the blade should run, and 0 if not. Ask after each tick of `navigator`.
PivotStatus pivot_cover_runs_tool(struct PivotCover *cover,
                                  const struct PivotNavigator *navigator,
                                  uint32_t *runs);

// Writes 1 to `has_floor_left` if there is a sweep to resume, which was started and is not done, and 0 if not.
PivotStatus pivot_cover_has_floor_left(struct PivotCover *cover,
                                       uint32_t *has_floor_left);

// Writes how much of the floor is swept, is left, and is out of reach.
PivotStatus pivot_cover_coverage(struct PivotCover *cover,
                                 const struct PivotMap *map,
                                 struct PivotCoverage *coverage);

// Writes up to `capacity` `points` on the map where a sweep that has failed has left floor, and their
// number to `count`. There are at most 16.
PivotStatus pivot_cover_missed(struct PivotCover *cover,
                               const struct PivotMap *map,
                               struct PivotPoint *points,
                               size_t capacity,
                               size_t *count);

// Writes 1 to `swept` if the tool has passed over the centre of a cell, and 0 if not.
PivotStatus pivot_cover_is_swept(struct PivotCover *cover,
                                 uint16_t row,
                                 uint16_t col,
                                 uint32_t *swept);

// Writes the order and what has been swept to the first `PIVOT_COVER_SAVED_BYTES` of `count`
// `bytes`, in a format that later versions will read. Its work grows with the map, so call it
// while the robot is at rest.
PivotStatus pivot_cover_save(struct PivotCover *cover,
                             const struct PivotMap *map,
                             uint8_t *bytes,
                             size_t count);

// Reads saved `bytes` in place of any sweep that it has, and is then idle until
// `pivot_cover_resume`. The map's zones may have changed since, but not its walls. Its work grows
// with the map. After an error, `cover` is as it was.
PivotStatus pivot_cover_restore(struct PivotCover *cover,
                                const struct PivotMap *map,
                                const uint8_t *bytes,
                                size_t count);

// Readies `ld06`. The lidar's UART runs at 230,400 baud, with no parity and one stop bit.
PivotStatus pivot_ld06_init(struct PivotLd06 *ld06);

// Takes the lidar's next `byte`. If that ends a sound packet, it writes `PIVOT_LD06_RAYS` `rays` and
// returns `PIVOT_STATUS_OK`. Otherwise it returns `PIVOT_STATUS_PENDING`.
PivotStatus pivot_ld06_read(struct PivotLd06 *ld06,
                            uint8_t byte,
                            struct PivotRay *rays);

// Readies `locator` for the rays of `lidar`. It does not know where it is.
PivotStatus pivot_locator_init(struct PivotLocator *locator, const struct PivotLidar *lidar);

// Tells it that the robot is at `place`, such as its dock, while the odometry says `odometry`. The
// place may be 200 mm and 5 degrees off. Without this it searches the map.
PivotStatus pivot_locator_start_at(struct PivotLocator *locator,
                                   struct PivotPlace place,
                                   struct PivotPlace odometry);

// Drops the place, and searches the map afresh. Call it when the robot has been lifted, when the
// odometry is reset, and when the map is changed for another.
PivotStatus pivot_locator_forget(struct PivotLocator *locator);

// Takes in `rays`, in the order in which they were measured, and the `odometry` of that moment.
// Give it those with no range too.
PivotStatus pivot_locator_see(struct PivotLocator *locator,
                              struct PivotPlace odometry,
                              const struct PivotRay *rays,
                              size_t count);

// Does one slice of work, and writes the robot's `place` at `odometry`. While it has none, it
// returns `PIVOT_STATUS_NO_PLACE`, and `pivot_locator_status` says why.
PivotStatus pivot_locator_locate(struct PivotLocator *locator,
                                 const struct PivotMap *map,
                                 struct PivotPlace odometry,
                                 struct PivotPlace *place);

// Does one more slice of work, and returns `PIVOT_STATUS_PENDING` if any is left. Call it in idle
// time, and a lost robot finds itself sooner.
PivotStatus pivot_locator_think(struct PivotLocator *locator, const struct PivotMap *map);

// Writes to `status` whether it has a place, and if not, why.
PivotStatus pivot_locator_status(struct PivotLocator *locator, PivotLocatorStatus *status);

// Writes to `percent` how much of its last scan lay on the map's walls.
PivotStatus pivot_locator_fit(struct PivotLocator *locator, uint32_t *percent);

// Writes to `millimetres` how far its place may be off along a bare corridor.
PivotStatus pivot_locator_doubt(struct PivotLocator *locator, uint32_t *millimetres);

// Readies `navigator` with no order, for a robot that is at rest. If a figure of `chassis` makes
// no sense, the status names it.
PivotStatus pivot_navigator_init(struct PivotNavigator *navigator,
                                 const struct PivotChassis *chassis);

// Sends the axle's middle to within `within` millimetres of `point`, in place of any order. 50
// suits most robots, and less than 10 counts as 10. A target that has moved by 200 mm or less
// revises the order, so it may be given again at every tick.
PivotStatus pivot_navigator_go_to(struct PivotNavigator *navigator,
                                  struct PivotPoint point,
                                  uint16_t within);

// The same, and it ends with its nose within 3 degrees of the angle of `place`.
PivotStatus pivot_navigator_go_to_place(struct PivotNavigator *navigator,
                                        struct PivotPlace place,
                                        uint16_t within);

// Sends it to within 20 mm and 3 degrees of `place`, along a last straight of `approach`
// millimetres, or of 200 if that is less. There it may come up against its dock. With a
// `tail_first` of 1 it drives that straight backward, and the angle is still that of its nose.
PivotStatus pivot_navigator_dock(struct PivotNavigator *navigator,
                                 struct PivotPlace place,
                                 uint16_t approach,
                                 uint32_t tail_first);

// Sends it along the straights between `corners` on the map, with no search, in place of any order.
// It holds 16 corners, and writes how many it has `taken`. It steers up to 200 mm aside for what is
// on the line, and waits if that is not enough.
PivotStatus pivot_navigator_follow(struct PivotNavigator *navigator,
                                   const struct PivotPoint *corners,
                                   size_t count,
                                   size_t *taken);

// Adds `corners` to the line that it follows, and writes how many it has `taken`. It takes none once
// that order has ended or been replaced.
PivotStatus pivot_navigator_follow_on(struct PivotNavigator *navigator,
                                      const struct PivotPoint *corners,
                                      size_t count,
                                      size_t *taken);

// Ends a dock's last straight where the robot is, as when its charging contacts close. At any
// other time it does nothing.
PivotStatus pivot_navigator_touch_dock(struct PivotNavigator *navigator);

// Has a lost robot turn and creep on what its lidar sees, until a tick is given a place. The order
// fails on a map with keep-out zones.
PivotStatus pivot_navigator_look_around(struct PivotNavigator *navigator);

// Brakes, and keeps the order until `pivot_navigator_resume`.
PivotStatus pivot_navigator_halt(struct PivotNavigator *navigator);

// Goes on after `pivot_navigator_halt`.
PivotStatus pivot_navigator_resume(struct PivotNavigator *navigator);

// Brakes, and drops the order.
PivotStatus pivot_navigator_cancel(struct PivotNavigator *navigator);

// Forgets what was felt, and what the lidar has marked. Call it when the floor has been cleared,
// or before a tick with another map.
PivotStatus pivot_navigator_forget(struct PivotNavigator *navigator);

// Takes in `rays`, in the order in which they were measured, and the `odometry` of that moment.
PivotStatus pivot_navigator_see(struct PivotNavigator *navigator,
                                const struct PivotMap *map,
                                struct PivotPlace odometry,
                                const struct PivotRay *rays,
                                size_t count);

// Takes in what a cliff sensor has found at `point` on the robot. The robot backs off, and plans
// round it. It may be a drop, so it is never tried again, and no ray clears it.
PivotStatus pivot_navigator_feel(struct PivotNavigator *navigator,
                                 struct PivotPlace odometry,
                                 struct PivotPoint point);

// The same for what a bumper has touched. When that shuts the only way, it is tried again at a creep.
PivotStatus pivot_navigator_bump(struct PivotNavigator *navigator,
                                 struct PivotPlace odometry,
                                 struct PivotPoint point);

// Writes the `command` for the wheels. With any error it writes a stop.
//
// `now` is in milliseconds from any start, and may wrap. `odometry` must not jump. `place` is where
// the robot is on the map, or null while that is not known. Call it with or without an order, at
// least as often as the chassis's longest tick.
PivotStatus pivot_navigator_tick(struct PivotNavigator *navigator,
                                 const struct PivotMap *map,
                                 uint32_t now,
                                 struct PivotPlace odometry,
                                 const struct PivotPlace *place,
                                 struct PivotCommand *command);

// Spends one more slice of time on the search for a route. It returns `PIVOT_STATUS_PENDING` if
// there is more to do. Each tick does a little of that, so this only gets the robot going sooner.
PivotStatus pivot_navigator_think(struct PivotNavigator *navigator, const struct PivotMap *map);

// Writes its `status` as of the last tick or order.
PivotStatus pivot_navigator_status(struct PivotNavigator *navigator,
                                   struct PivotNavigatorStatus *status);

// Writes to `blockage` what is in the way, while its cause is `PIVOT_CAUSE_BLOCKED`.
PivotStatus pivot_navigator_blockage(struct PivotNavigator *navigator,
                                     struct PivotBlockage *blockage);

// Writes a `corner` of its route on the map, where index 0 is the one that the robot has passed
// last. It has up to 16, and returns `PIVOT_STATUS_NO_ROUTE` for an `index` past them.
PivotStatus pivot_navigator_route(struct PivotNavigator *navigator,
                                  size_t index,
                                  struct PivotPoint *corner);

// Writes 1 to `blocked` if a cell is off the map, or blocked by it or by what the sensors have
// found. Otherwise it writes 0.
PivotStatus pivot_navigator_is_blocked(struct PivotNavigator *navigator,
                                       const struct PivotMap *map,
                                       uint16_t row,
                                       uint16_t col,
                                       uint32_t *blocked);

// Readies `odometer` at the origin, for encoders that count `counts_per_metre` as a wheel rolls
// one metre forward.
PivotStatus pivot_odometer_init(struct PivotOdometer *odometer,
                                const struct PivotChassis *chassis,
                                uint32_t counts_per_metre);

// Takes the two counters as they stand, and writes the `odometry`. Each counts up as its wheel
// rolls forward, and may wrap. The first call only notes where they stand.
PivotStatus pivot_odometer_update(struct PivotOdometer *odometer,
                                  uint16_t left,
                                  uint16_t right,
                                  struct PivotPlace *odometry);

// The same with the `heading` from a gyro, counter-clockwise from any zero, as a robot on tracks needs.
PivotStatus pivot_odometer_update_with_gyro(struct PivotOdometer *odometer,
                                            uint16_t left,
                                            uint16_t right,
                                            PivotAngle heading,
                                            struct PivotPlace *odometry);

// The pattern that `pivot_cover_start` uses for a tool of this `width`.
struct PivotPattern pivot_pattern(uint32_t width);

// The angle that is `parts` of a turn of `per_turn`, which is 36,000 for an LD06's bearings. A
// `per_turn` of 0 gives 0.
PivotAngle pivot_angle(int32_t parts, uint16_t per_turn);

// Where a robot has got to from `place`, if its odometry said `then` there and says `now`. It
// brings a known start up to date, or a place that came late from another computer.
struct PivotPlace pivot_place_carried(struct PivotPlace place,
                                      struct PivotPlace then,
                                      struct PivotPlace now);

// Frees every cell of `board`. A board that is all zero has every cell blocked.
PivotStatus pivot_board_init(struct PivotBoard *board);

// Blocks each cell of `board` that is even partly inside a keep-out zone, whose `corners` are in
// order around it. `map` gives the scale. The work grows with the rows times the corners, and with
// the square of the corners. After an error, `board` is as it was.
PivotStatus pivot_board_block_inside(struct PivotBoard *board,
                                     const struct PivotMap *map,
                                     const struct PivotPoint *corners,
                                     size_t count);

// The same for each cell that is even partly outside a boundary, such as a lawn's.
PivotStatus pivot_board_block_outside(struct PivotBoard *board,
                                      const struct PivotMap *map,
                                      const struct PivotPoint *corners,
                                      size_t count);

// The sentence that stands by a `PivotStatus` in this header. It is never null, and lasts for ever.
const char *pivot_status_text(int32_t status);

// The same for a `PivotState`.
const char *pivot_state_text(uint32_t state);

// The same for a `PivotCause`.
const char *pivot_cause_text(uint32_t cause);

// The same for a `PivotLocatorStatus`.
const char *pivot_locator_status_text(uint32_t status);

// The same for a `PivotCoverState`.
const char *pivot_cover_state_text(uint32_t state);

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

// A library that was built for other sizes lacks this function, so the program does not link.
#ifndef pivot_init
#define PIVOT_PASTE(a, b, c, d, e, f, g) \
    pivot_built_for_##a##_MAP_ROWS_##b##_MAP_COLS_##c##_KEYFRAMES_##d##_ROWS_##e##_COLS_##f##_RUNS_##g##_LEGS
#define PIVOT_EXPAND(...) PIVOT_PASTE(__VA_ARGS__)
#define PIVOT_BUILT_FOR \
    PIVOT_EXPAND(PIVOT_MAP_ROWS, PIVOT_MAP_COLS, PIVOT_KEYFRAMES, PIVOT_ROWS, PIVOT_COLS, PIVOT_RUNS, PIVOT_LEGS)
#ifdef __cplusplus
extern "C"
#endif
void PIVOT_BUILT_FOR(void);
#define pivot_init(...) (PIVOT_BUILT_FOR(), pivot_init(__VA_ARGS__))
#define pivot_autopilot_init(...) (PIVOT_BUILT_FOR(), pivot_autopilot_init(__VA_ARGS__))
#define pivot_body_init(...) (PIVOT_BUILT_FOR(), pivot_body_init(__VA_ARGS__))
#define pivot_body_init_map(...) (PIVOT_BUILT_FOR(), pivot_body_init_map(__VA_ARGS__))
#define pivot_board_init(...) (PIVOT_BUILT_FOR(), pivot_board_init(__VA_ARGS__))
#define pivot_cover_init(...) (PIVOT_BUILT_FOR(), pivot_cover_init(__VA_ARGS__))
#define pivot_navigator_init(...) (PIVOT_BUILT_FOR(), pivot_navigator_init(__VA_ARGS__))
#endif
