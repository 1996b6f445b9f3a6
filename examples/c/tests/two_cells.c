/* Driving a two-cell robot. CI also runs the released example, which tries each bad argument. */

#include "check.h"

static Pivot pivot;
static uint32_t moves;
static PivotStep step;

static void search(uint16_t row, uint16_t col, uint16_t goal_row, uint16_t goal_col) {
    pivot_begin(&pivot, row, col, PIVOT_HEADING_EAST, goal_row, goal_col);
    while (pivot_advance(&pivot, 4) == PIVOT_STATUS_PENDING) {
    }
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
    search(0, 0, 0, 10);
    return pivot_route(&pivot, &moves) == PIVOT_STATUS_OK && moves == 9 && drive(steps) == steps;
}

static void no_arrival_after_init(void) {
    pivot_init(&pivot);
    CHECK(next() == PIVOT_STATUS_BEGIN_AGAIN);
}

static void no_arrival_after_a_forgotten_route(void) {
    CHECK(set_off(9) && next() == PIVOT_STATUS_ARRIVED && next() == PIVOT_STATUS_ARRIVED);
    search(0, 9, 9, 9);
    CHECK(next() == PIVOT_STATUS_BEGIN_AGAIN);
}

static void no_arrival_after_a_failed_route(void) {
    CHECK(set_off(9));
    pivot_set_cell(&pivot, 9, 9, 1);
    search(0, 9, 9, 9);
    CHECK(pivot_route(&pivot, &moves) == PIVOT_STATUS_GOAL_BLOCKED && next() == PIVOT_STATUS_BEGIN_AGAIN);
}

static void the_earlier_goal_is_no_arrival_after_a_failed_route(void) {
    for (uint32_t before = 0; before <= 7; before++) {
        CHECK(set_off(2));
        pivot_set_cell(&pivot, 9, 9, 1);
        search(0, 2, 9, 9);
        CHECK(drive(before) == before && pivot_route(&pivot, &moves) == PIVOT_STATUS_GOAL_BLOCKED);
        CHECK(drive(99) == 7 - before && next() == PIVOT_STATUS_BEGIN_AGAIN);
    }
}

static void the_same_goal_is_an_arrival_after_a_failed_route(void) {
    CHECK(set_off(2));
    search(PIVOT_ROWS, 2, 0, 10);
    CHECK(pivot_route(&pivot, &moves) == PIVOT_STATUS_START_OFF_BOARD);
    CHECK(drive(99) == 7 && next() == PIVOT_STATUS_ARRIVED);
}

static void a_start_on_the_goal_has_arrived(void) {
    pivot_init(&pivot);
    search(0, 0, 0, 1);
    CHECK(pivot_route(&pivot, &moves) == PIVOT_STATUS_OK && moves == 0 && next() == PIVOT_STATUS_ARRIVED);
}

static void a_second_route_does_not_rewind(void) {
    CHECK(set_off(5) && step.col == 5);
    CHECK(pivot_route(&pivot, &moves) == PIVOT_STATUS_OK && moves == 4);
    CHECK(next() == PIVOT_STATUS_OK && step.row == 0 && step.col == 6 && drive(99) == 3);
    CHECK(pivot_route(&pivot, &moves) == PIVOT_STATUS_OK && moves == 0 && next() == PIVOT_STATUS_ARRIVED);
}

static void a_search_in_mid_drive_is_joined_where_the_robot_is(void) {
    CHECK(set_off(2));
    search(0, 2, 0, 20);
    CHECK(drive(3) == 3 && pivot_route(&pivot, &moves) == PIVOT_STATUS_OK && moves == 14);
    CHECK(next() == PIVOT_STATUS_OK && step.col == 6);
}

static void a_route_that_the_robot_has_left_is_refused(void) {
    CHECK(set_off(2));
    search(0, 2, 9, 2);
    CHECK(drive(3) == 3 && pivot_route(&pivot, &moves) == PIVOT_STATUS_BEGIN_AGAIN);
    CHECK(drive(99) == 4 && next() == PIVOT_STATUS_BEGIN_AGAIN);
}

static void the_next_trip_can_be_planned_during_this_one(void) {
    CHECK(set_off(2));
    pivot_begin(&pivot, 0, 9, PIVOT_HEADING_EAST, 0, 20);
    CHECK(pivot_route(&pivot, &moves) == PIVOT_STATUS_PENDING && pivot_advance(&pivot, 9999) == PIVOT_STATUS_OK);
    CHECK(drive(99) == 7 && next() == PIVOT_STATUS_ARRIVED);
    CHECK(pivot_route(&pivot, &moves) == PIVOT_STATUS_OK && moves == 10 && drive(99) == 10);
}

static PivotStatus plan_the_slalom(void) {
    pivot_init(&pivot);
    for (uint16_t row = 0; row < PIVOT_ROWS; row++) {
        for (uint16_t col = 0; col < PIVOT_COLS; col++) {
            pivot_set_cell(&pivot, row, col, is_slalom_wall(row, col));
        }
    }
    search(0, 0, 28, 31);
    return pivot_route(&pivot, &moves);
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
    no_arrival_after_init();
    no_arrival_after_a_forgotten_route();
    no_arrival_after_a_failed_route();
    the_earlier_goal_is_no_arrival_after_a_failed_route();
    the_same_goal_is_an_arrival_after_a_failed_route();
    a_start_on_the_goal_has_arrived();
    a_second_route_does_not_rewind();
    a_search_in_mid_drive_is_joined_where_the_robot_is();
    a_route_that_the_robot_has_left_is_refused();
    the_next_trip_can_be_planned_during_this_one();
    a_long_route_is_driven_in_parts();
    the_end_of_a_part_is_no_arrival();
    return failures;
}
