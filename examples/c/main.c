/* Plans the puzzle's sample in slices, and then tries each way to misuse the library. */

#include <stddef.h>

#include "board.h"
#include "pivot.h"

#define TEXT(line) #line
#define LINE(line) TEXT(line)
#define CHECK(condition)                                                  \
    do {                                                                  \
        if (!(condition)) {                                               \
            print("main.c:" LINE(__LINE__) ": failed: " #condition "\n"); \
            return 1;                                                     \
        }                                                                 \
    } while (0)

static const char *const SAMPLE[5] = {"...##", "...#.", ".#.##", "##..#", "....."};
static const char *const MOVES[8] = {"forward",       "backward",       "left",           "right",
                                     "pivot-rear-cw", "pivot-rear-ccw", "pivot-front-cw", "pivot-front-ccw"};

static Pivot pivot;

static PivotStatus plan(uint16_t row, uint16_t col, uint16_t goal_row, uint16_t goal_col, uint32_t *moves) {
    PivotStatus status = pivot_begin(&pivot, row, col, PIVOT_HEADING_EAST, goal_row, goal_col);
    if (status != PIVOT_STATUS_OK) {
        return status;
    }
    while (pivot_advance(&pivot, 4) == PIVOT_STATUS_PENDING) {
        /* The rest of the control loop goes here. */
    }
    return pivot_route(&pivot, moves);
}

int main(void) {
    uint32_t moves = 0;
    PivotStep step;

    CHECK(pivot_advance(&pivot, 1) == PIVOT_STATUS_NOT_INITIALIZED);
    CHECK(pivot_init(&pivot) == PIVOT_STATUS_OK);
    CHECK(pivot_route(&pivot, &moves) == PIVOT_STATUS_BEGIN_AGAIN);
    for (uint16_t row = 0; row < PIVOT_ROWS; row++) {
        for (uint16_t col = 0; col < PIVOT_COLS; col++) {
            uint32_t blocked = row >= 5 || col >= 5 || SAMPLE[row][col] == '#';
            CHECK(pivot_set_cell(&pivot, row, col, blocked) == PIVOT_STATUS_OK);
        }
    }

    CHECK(plan(0, 0, 4, 4, &moves) == PIVOT_STATUS_OK && moves == 7);
    while (pivot_next_step(&pivot, &step) == PIVOT_STATUS_OK) {
        print(MOVES[step.action]);
        print("\n");
        moves--;
    }
    CHECK(moves == 0 && step.row == 4 && step.col == 3 && step.heading == PIVOT_HEADING_EAST);
    CHECK(pivot_next_step(&pivot, &step) == PIVOT_STATUS_ARRIVED);

    CHECK(pivot_init(NULL) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_set_cell(NULL, 0, 0, 0) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_begin(NULL, 0, 0, 0, 0, 0) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_advance(NULL, 1) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_route(NULL, &moves) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_route(&pivot, NULL) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_next_step(NULL, &step) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_next_step(&pivot, NULL) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_begin(&pivot, 0, 0, 4, 4, 4) == PIVOT_STATUS_BAD_VALUE);
    CHECK(pivot_set_cell(&pivot, 0, 0, 2) == PIVOT_STATUS_BAD_VALUE);
    CHECK(pivot_set_cell(&pivot, PIVOT_ROWS, 0, 1) == PIVOT_STATUS_CELL_OFF_BOARD);
    CHECK(plan(0, PIVOT_COLS, 4, 4, &moves) == PIVOT_STATUS_START_OFF_BOARD);
    CHECK(plan(0, 2, 4, 4, &moves) == PIVOT_STATUS_START_BLOCKED);
    CHECK(plan(0, 0, PIVOT_ROWS, 0, &moves) == PIVOT_STATUS_GOAL_OFF_BOARD);
    CHECK(plan(0, 0, 0, 3, &moves) == PIVOT_STATUS_GOAL_BLOCKED);
    CHECK(plan(0, 0, 1, 4, &moves) == PIVOT_STATUS_NO_ROUTE);

    CHECK(plan(0, 0, 4, 4, &moves) == PIVOT_STATUS_OK && moves == 7);
    CHECK(pivot_set_cell(&pivot, 0, 2, 1) == PIVOT_STATUS_OK);
    CHECK(pivot_next_step(&pivot, &step) == PIVOT_STATUS_BEGIN_AGAIN);

    print("all checks passed\n");
    return 0;
}
