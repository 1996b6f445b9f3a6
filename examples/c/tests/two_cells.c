/* Driving a two-cell robot. model.c tries the calls in other orders. */

#include "check.h"

static Pivot pivot;
static uint32_t moves;
static PivotStep step;

static void search(uint16_t row, uint16_t col, uint16_t goal_row, uint16_t goal_col) {
    pivot_begin(&pivot, row, col, PIVOT_HEADING_EAST, goal_row, goal_col);
    while (pivot_advance(&pivot, 4) == PIVOT_STATUS_PENDING) {
    }
}

static PivotStatus plan(uint16_t row, uint16_t col, uint16_t goal_row, uint16_t goal_col) {
    search(row, col, goal_row, goal_col);
    return pivot_route(&pivot, &moves);
}

static PivotStatus next(void) { return pivot_next_step(&pivot, &step); }

/* Takes up to `most` steps, and counts them. */
static uint32_t drive(uint32_t most) {
    uint32_t taken = 0;
    while (taken < most && next() == PIVOT_STATUS_OK) {
        taken++;
    }
    return taken;
}

/* Keeps the nine moves along the top row, and takes some. */
static bool set_off(uint32_t steps) {
    pivot_init(&pivot);
    return plan(0, 0, 0, 10) == PIVOT_STATUS_OK && moves == 9 && drive(steps) == steps;
}

static void bad_arguments_are_refused(void) {
    CHECK(pivot_advance(&pivot, 1) == PIVOT_STATUS_NOT_INITIALIZED && pivot_init(NULL) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_init(&pivot) == PIVOT_STATUS_OK && next() == PIVOT_STATUS_BEGIN_AGAIN);
    CHECK(pivot_route(&pivot, &moves) == PIVOT_STATUS_BEGIN_AGAIN);
    CHECK(pivot_set_cell(NULL, 0, 0, 0) == PIVOT_STATUS_NULL_POINTER && pivot_advance(NULL, 1) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_begin(NULL, 0, 0, 0, 0, 0) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_route(NULL, &moves) == PIVOT_STATUS_NULL_POINTER && pivot_route(&pivot, NULL) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_next_step(NULL, &step) == PIVOT_STATUS_NULL_POINTER && pivot_next_step(&pivot, NULL) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_begin(&pivot, 0, 0, 4, 4, 4) == PIVOT_STATUS_BAD_VALUE && pivot_set_cell(&pivot, 0, 0, 2) == PIVOT_STATUS_BAD_VALUE);
    CHECK(pivot_set_cell(&pivot, PIVOT_ROWS, 0, 1) == PIVOT_STATUS_CELL_OFF_BOARD);
    CHECK(pivot_set_cell(&pivot, 0, 2, 1) == PIVOT_STATUS_OK && pivot_set_cell(&pivot, 1, 0, 1) == PIVOT_STATUS_OK);
    CHECK(plan(0, PIVOT_COLS, 4, 4) == PIVOT_STATUS_START_OFF_BOARD && plan(0, 1, 4, 4) == PIVOT_STATUS_START_BLOCKED);
    CHECK(plan(0, 0, PIVOT_ROWS, 0) == PIVOT_STATUS_GOAL_OFF_BOARD && plan(0, 0, 0, 2) == PIVOT_STATUS_GOAL_BLOCKED);
    CHECK(plan(0, 0, 4, 4) == PIVOT_STATUS_NO_ROUTE);
}

static void planning_ahead_skips_no_step(void) {
    for (uint32_t before = 0; before <= 2; before++) {
        CHECK(set_off(before) && plan(0, 9, 0, 20) == PIVOT_STATUS_BEGIN_AGAIN);
        CHECK(drive(99) == 9 - before && next() == PIVOT_STATUS_BEGIN_AGAIN);
        CHECK(pivot_route(&pivot, &moves) == PIVOT_STATUS_OK && moves == 10);
        CHECK(drive(99) == 10 && next() == PIVOT_STATUS_ARRIVED);
    }
}

static void a_bumped_robot_skips_no_step(void) {
    CHECK(set_off(5) && plan(0, 4, 0, 10) == PIVOT_STATUS_BEGIN_AGAIN && pivot_forget_route(&pivot) == PIVOT_STATUS_OK);
    CHECK(plan(0, 4, 0, 10) == PIVOT_STATUS_OK && moves == 5);
}

static void an_earlier_goal_is_no_arrival(void) {
    CHECK(set_off(2));
    search(0, 2, 9, 9);
    CHECK(drive(99) == 7 && next() == PIVOT_STATUS_BEGIN_AGAIN);
    CHECK(set_off(2) && pivot_begin(&pivot, 0, 2, 4, 9, 9) == PIVOT_STATUS_BAD_VALUE);
    CHECK(pivot_route(&pivot, &moves) == PIVOT_STATUS_BEGIN_AGAIN && drive(99) == 7 && next() == PIVOT_STATUS_BEGIN_AGAIN);
}

static PivotStatus plan_the_slalom(void) {
    pivot_init(&pivot);
    for (uint16_t row = 0; row < PIVOT_ROWS; row++) {
        for (uint16_t col = 0; col < PIVOT_COLS; col++) {
            pivot_set_cell(&pivot, row, col, is_slalom_wall(row, col));
        }
    }
    return plan(0, 0, 28, 31);
}

static void a_long_route_is_driven_in_parts(void) {
    CHECK(plan_the_slalom() == PIVOT_STATUS_OK);
    uint32_t runs = 0;
    for (PivotStep last = {PIVOT_MOVE_BACKWARD, 0, 0, PIVOT_HEADING_EAST}; moves > 0; moves--, last = step) {
        CHECK(next() == PIVOT_STATUS_OK && !is_slalom_wall(step.row, step.col));
        int down = step.row - last.row, right = step.col - last.col;
        CHECK(down * down + right * right <= 2);
        runs += step.action != last.action;
    }
    CHECK(runs > PIVOT_RUNS && step.row >= 27 && step.col >= 30 && next() == PIVOT_STATUS_ARRIVED);
}

static void the_end_of_a_part_is_no_arrival(void) {
    CHECK(plan_the_slalom() == PIVOT_STATUS_OK);
    search(0, 0, 28, 0);
    CHECK(drive(moves) < moves && next() == PIVOT_STATUS_BEGIN_AGAIN);

    CHECK(plan_the_slalom() == PIVOT_STATUS_OK);
    pivot_set_cell(&pivot, 28, 31, 1);
    CHECK(drive(moves) < moves && next() == PIVOT_STATUS_BEGIN_AGAIN);
}

int main(void) {
    bad_arguments_are_refused();
    planning_ahead_skips_no_step();
    a_bumped_robot_skips_no_step();
    an_earlier_goal_is_no_arrival();
    a_long_route_is_driven_in_parts();
    the_end_of_a_part_is_no_arrival();
    return failures;
}
