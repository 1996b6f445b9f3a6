/* Driving a robot of its real size. model.c tries the calls in other orders. */

#include "check.h"

static PivotBody pivot;
static uint32_t cost, distance;
static PivotLeg leg;

static const PivotPoint TOP_LEFT = {-1000, 2000};
static const PivotPoint CART[2] = {{120, 20}, {-120, -20}};

static PivotPoint centre(int row, int col) { return (PivotPoint){-950 + 100 * col, 1950 - 100 * row}; }

static bool is_at(PivotPoint point, PivotPoint other) { return point.x == other.x && point.y == other.y; }

static void ready(uint32_t radius) {
    pivot_body_init(&pivot, 100, TOP_LEFT);
    pivot_body_set_radius(&pivot, radius);
}

static void search(PivotPoint start, PivotPoint goal) {
    pivot_body_begin(&pivot, start, PIVOT_HEADING_EAST, goal);
    while (pivot_body_advance(&pivot, 4) == PIVOT_STATUS_PENDING) {
    }
}

static PivotStatus plan(PivotPoint start, PivotPoint goal) {
    search(start, goal);
    return pivot_body_route(&pivot, &cost);
}

static PivotStatus next(void) { return pivot_body_next_leg(&pivot, &leg); }

static PivotStatus look(uint32_t driven) { return pivot_body_distance_to_obstacle(&pivot, driven, &distance); }

static void bad_arguments_are_refused(void) {
    static const PivotPoint MANY[PIVOT_CORNERS + 1];
    static const uint8_t ROW[PIVOT_ROW_BYTES + 1];
    CHECK(pivot_body_init(&pivot, 0, TOP_LEFT) == PIVOT_STATUS_BAD_SCALE);
    CHECK(next() == PIVOT_STATUS_NOT_INITIALIZED);
    CHECK(pivot_body_init(NULL, 100, TOP_LEFT) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_body_init(&pivot, 100, TOP_LEFT) == PIVOT_STATUS_OK);
    CHECK(pivot_body_advance(NULL, 1) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_body_route(&pivot, NULL) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_body_set_outline(&pivot, NULL, 1, 0) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_body_write_row(&pivot, 0, NULL, PIVOT_ROW_BYTES) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_body_set_radius(&pivot, 0) == PIVOT_STATUS_BODY_TOO_SMALL);
    CHECK(pivot_body_set_radius(&pivot, 1551) == PIVOT_STATUS_BODY_TOO_LARGE);
    CHECK(pivot_body_set_outline(&pivot, CART, 0, 25) == PIVOT_STATUS_BODY_TOO_SMALL);
    CHECK(pivot_body_set_outline(&pivot, MANY, PIVOT_CORNERS + 1, 25) == PIVOT_STATUS_BAD_VALUE);
    CHECK(pivot_body_begin(&pivot, centre(1, 1), 0, centre(1, 1)) == PIVOT_STATUS_NO_BODY);
    CHECK(pivot_body_set_radius(&pivot, 150) == PIVOT_STATUS_OK);
    CHECK(pivot_body_begin(&pivot, centre(1, 1), 0x10000, centre(1, 1)) == PIVOT_STATUS_BAD_VALUE);
    CHECK(pivot_body_write_row(&pivot, 0, ROW, sizeof ROW) == PIVOT_STATUS_BAD_ROW);
    CHECK(pivot_body_write_row(&pivot, PIVOT_ROWS, ROW, PIVOT_ROW_BYTES) == PIVOT_STATUS_CELL_OFF_BOARD);
    CHECK(pivot_body_set_point(&pivot, centre(0, 0), 2) == PIVOT_STATUS_BAD_VALUE);
    CHECK(pivot_body_set_point(&pivot, centre(-1, 0), 1) == PIVOT_STATUS_CELL_OFF_BOARD);
    CHECK(plan(centre(1, -1), centre(5, 5)) == PIVOT_STATUS_START_OFF_BOARD);
    CHECK(plan(centre(0, 0), centre(5, 5)) == PIVOT_STATUS_START_BLOCKED);
    CHECK(plan(centre(1, 1), centre(-1, 5)) == PIVOT_STATUS_GOAL_OFF_BOARD);
    CHECK(plan(centre(1, 1), centre(PIVOT_ROWS, 5)) == PIVOT_STATUS_GOAL_OFF_BOARD);
    CHECK(plan(centre(1, 1), centre(0, 5)) == PIVOT_STATUS_GOAL_BLOCKED);
}

static void only_a_finished_route_has_arrived(void) {
    ready(150);
    CHECK(next() == PIVOT_STATUS_BEGIN_AGAIN && look(0) == PIVOT_STATUS_BEGIN_AGAIN);
    CHECK(plan(centre(1, 1), centre(7, 18)) == PIVOT_STATUS_OK && cost == 17 + 1 + 6);
    CHECK(next() == PIVOT_STATUS_OK && is_at(leg.from, centre(1, 1)) && is_at(leg.to, centre(7, 18)));
    CHECK(leg.turns == 1 && leg.backward == 0 && next() == PIVOT_STATUS_ARRIVED);
    CHECK(pivot_body_route(&pivot, &cost) == PIVOT_STATUS_OK && next() == PIVOT_STATUS_ARRIVED);
    search(centre(7, 18), centre(1, 1));
    CHECK(next() == PIVOT_STATUS_BEGIN_AGAIN);
    CHECK(plan(centre(7, 18), centre(7, 18)) == PIVOT_STATUS_OK && next() == PIVOT_STATUS_ARRIVED);
}

/* Takes the first of three legs round the end of a wall. */
static bool set_off(void) {
    static const uint8_t WALL[PIVOT_ROW_BYTES] = {0xFF, 0xFF};
    ready(150);
    pivot_body_write_row(&pivot, 16, WALL, sizeof WALL);
    return plan(centre(27, 4), centre(4, 4)) == PIVOT_STATUS_OK && next() == PIVOT_STATUS_OK;
}

static void planning_ahead_skips_no_leg(void) {
    CHECK(set_off() && plan(centre(4, 4), centre(12, 2)) == PIVOT_STATUS_BEGIN_AGAIN);
    CHECK(plan(centre(4, 5), centre(12, 2)) == PIVOT_STATUS_BEGIN_AGAIN);
}

static void an_earlier_goal_is_no_arrival(void) {
    CHECK(set_off() && pivot_body_begin(&pivot, leg.to, PIVOT_HEADING_EAST, centre(27, 27)) == PIVOT_STATUS_OK);
    CHECK(pivot_body_route(&pivot, &cost) == PIVOT_STATUS_PENDING);
    while (next() == PIVOT_STATUS_OK) {
    }
    CHECK(next() == PIVOT_STATUS_BEGIN_AGAIN);
}

static void planning_ahead_leaves_the_leg_watched(void) {
    ready(150);
    CHECK(plan(centre(27, 4), centre(27, 27)) == PIVOT_STATUS_OK && next() == PIVOT_STATUS_OK);
    CHECK(plan(centre(27, 27), centre(4, 27)) == PIVOT_STATUS_OK);
    pivot_body_set_point(&pivot, centre(27, 15), 1);
    CHECK(look(300) == PIVOT_STATUS_OK && distance == 600);
    CHECK(pivot_body_distance_to_obstacle(NULL, 0, &distance) == PIVOT_STATUS_NULL_POINTER && distance == 0);
}

static void a_robot_left_at_an_angle_turns_only_where_it_can(void) {
    ready(150);
    pivot_body_set_outline(&pivot, CART, 2, 25);
    CHECK(plan(centre(1, 1), centre(7, 18)) == PIVOT_STATUS_OK && next() == PIVOT_STATUS_OK);
    pivot_body_set_point(&pivot, centre(8, 18), 1);
    CHECK(plan(centre(7, 18), centre(7, 25)) == PIVOT_STATUS_OK && next() == PIVOT_STATUS_BEGIN_AGAIN);
    pivot_body_set_point(&pivot, centre(8, 18), 0);
    CHECK(next() == PIVOT_STATUS_OK && leg.turns == 1);
}

static void a_cart_backs_out_of_a_bay(void) {
    static const uint8_t SIDE[PIVOT_ROW_BYTES] = {0x00, 0x1F}, END[PIVOT_ROW_BYTES] = {0x00, 0x10};
    ready(150);
    CHECK(pivot_body_write_row(&pivot, 4, SIDE, sizeof SIDE) == PIVOT_STATUS_OK);
    CHECK(pivot_body_write_row(&pivot, 5, END, sizeof END) == PIVOT_STATUS_OK);
    CHECK(pivot_body_write_row(&pivot, 6, SIDE, sizeof SIDE) == PIVOT_STATUS_OK);
    CHECK(plan(centre(5, 10), centre(20, 6)) == PIVOT_STATUS_START_BLOCKED);
    CHECK(pivot_body_set_outline(&pivot, CART, 2, 25) == PIVOT_STATUS_OK);
    CHECK(plan(centre(5, 10), centre(20, 6)) == PIVOT_STATUS_OK && cost == 4 + 1 + 15);
    CHECK(next() == PIVOT_STATUS_OK && leg.backward == 1 && leg.turns == 0 && is_at(leg.to, centre(5, 6)));
}

static void an_obstacle_stops_a_leg(void) {
    ready(150);
    CHECK(plan(centre(1, 1), centre(1, 18)) == PIVOT_STATUS_OK);
    CHECK(pivot_body_set_point(&pivot, centre(1, 12), 1) == PIVOT_STATUS_OK && next() == PIVOT_STATUS_BEGIN_AGAIN);
    CHECK(pivot_body_set_point(&pivot, centre(1, 12), 0) == PIVOT_STATUS_OK && next() == PIVOT_STATUS_OK);
    CHECK(look(300) == PIVOT_STATUS_OK && distance == PIVOT_ALL_CLEAR);
    pivot_body_set_point(&pivot, centre(1, 12), 1);
    CHECK(look(300) == PIVOT_STATUS_OK && distance == 600);
    CHECK(plan(centre(3, 4), centre(1, 18)) == PIVOT_STATUS_BEGIN_AGAIN);
    CHECK(plan(centre(1, 19), centre(1, 25)) == PIVOT_STATUS_BEGIN_AGAIN);
    CHECK(plan(centre(2, 4), centre(1, 18)) == PIVOT_STATUS_OK && next() == PIVOT_STATUS_OK && is_at(leg.from, centre(2, 4)));
}

static PivotStatus plan_the_slalom(void) {
    ready(50);
    for (int row = 0; row < PIVOT_ROWS; row++) {
        for (int col = 0; col < PIVOT_COLS; col++) {
            pivot_body_set_point(&pivot, centre(row, col), is_slalom_wall(row, col));
        }
    }
    return plan(centre(0, 0), centre(28, 31));
}

static void a_long_route_is_driven_in_parts_and_never_rewinds(void) {
    CHECK(plan_the_slalom() == PIVOT_STATUS_OK);
    uint32_t legs = 0;
    for (PivotPoint at = centre(0, 0); !is_at(at, centre(28, 31)); at = leg.to) {
        CHECK(next() == PIVOT_STATUS_OK && is_at(leg.from, at) && ++legs <= cost);
        CHECK(legs != 3 || pivot_body_route(&pivot, &cost) == PIVOT_STATUS_OK);
    }
    CHECK(legs > PIVOT_LEGS && next() == PIVOT_STATUS_ARRIVED);
}

static void the_end_of_a_part_is_no_arrival(void) {
    CHECK(plan_the_slalom() == PIVOT_STATUS_OK);
    search(centre(0, 0), centre(0, 1));
    for (int taken = 0; taken < PIVOT_LEGS; taken++) {
        CHECK(next() == PIVOT_STATUS_OK);
    }
    CHECK(next() == PIVOT_STATUS_BEGIN_AGAIN && pivot_body_route(&pivot, &cost) == PIVOT_STATUS_BEGIN_AGAIN);
}

int main(void) {
    bad_arguments_are_refused();
    only_a_finished_route_has_arrived();
    planning_ahead_skips_no_leg();
    an_earlier_goal_is_no_arrival();
    planning_ahead_leaves_the_leg_watched();
    a_robot_left_at_an_angle_turns_only_where_it_can();
    a_cart_backs_out_of_a_bay();
    an_obstacle_stops_a_leg();
    a_long_route_is_driven_in_parts_and_never_rewinds();
    the_end_of_a_part_is_no_arrival();
    return failures;
}
