/* A mower with no lidar, on an L-shaped lawn with a pond. It needs maps of at least 40 by 40. */

#include "wheels.h"

enum { RADIUS = 170, TOOL = 300, MOST_TICKS = 20000 };
static const PivotPoint LAWN[6] = {{0, 0}, {4000, 0}, {4000, 2000}, {2000, 2000}, {2000, 4000}, {0, 4000}};
static const PivotPoint POND[4] = {{900, 900}, {1400, 900}, {1400, 1400}, {900, 1400}};
static const PivotPlace SHED = {{500, 3500}, 0};

static PivotBoard walls, zones;
static const PivotMap MAP = {PIVOT_MAP_ROWS, PIVOT_MAP_COLS, 100, {0, 4000}, &walls, &zones};
static PivotCover cover;
static PivotCoverStatus status;
static uint8_t saved[PIVOT_COVER_SAVED_BYTES];

static bool set_up(void) {
    return pivot_board_init(&walls) == PIVOT_STATUS_OK && pivot_board_init(&zones) == PIVOT_STATUS_OK &&
           pivot_board_block_outside(&walls, &MAP, LAWN, 6) == PIVOT_STATUS_OK &&
           pivot_board_block_inside(&zones, &MAP, POND, 4) == PIVOT_STATUS_OK &&
           pivot_chassis_init_round(&chassis, RADIUS, 230, NULL) == PIVOT_STATUS_OK && switch_on(SHED) &&
           pivot_cover_init(&cover) == PIVOT_STATUS_OK;
}

static int32_t clamp(int32_t value, int32_t least, int32_t most) { return value < least ? least : value > most ? most : value; }

static bool touches(PivotPoint low, PivotPoint high) {
    return is_near((PivotPoint){clamp(place.at.x, low.x, high.x), clamp(place.at.y, low.y, high.y)}, RADIUS);
}

static bool is_on_grass(void) {
    PivotPoint at = place.at;
    return at.x == clamp(at.x, RADIUS, 4000 - RADIUS) && at.y == clamp(at.y, RADIUS, 4000 - RADIUS) &&
           !touches(LAWN[3], (PivotPoint){4000, 4000}) && !touches(POND[0], POND[2]);
}

/* Mows until it is over, or has mown `share`. It fails if the robot leaves the grass. */
static bool mow(uint32_t share) {
    for (int i = 0; i < MOST_TICKS; i++) {
        if (pivot_cover_tick(&cover, &navigator, &MAP, now, &place, &status) != PIVOT_STATUS_OK) return false;
        if (!tick(&MAP) || !is_on_grass()) return false;
        if (status.is_over || status.share >= share) return true;
    }
    return false;
}

static int swept_cells(uint16_t first_col) {
    int count = 0;
    for (uint16_t row = 0; row < 40; row++) {
        for (uint16_t col = first_col; col < 40; col++) {
            uint32_t swept = 0;
            pivot_cover_is_swept(&cover, row, col, &swept);
            count += (int)swept;
        }
    }
    return count;
}

static void bad_polygons_and_orders_are_refused(void) {
    static const PivotPoint FLAT[3] = {{0, 0}, {100, 100}, {300, 300}}, FAR[3] = {{0, 0}, {INT32_MAX, 0}, {0, 100}};
    static const PivotPoint BOW[4] = {{0, 0}, {900, 700}, {900, 0}, {0, 900}}, WIDE[3] = {{0, 0}, {900000, 0}, {0, 900}};
    CHECK(pivot_cover_resume(&cover) == PIVOT_STATUS_NOT_INITIALIZED && set_up());
    CHECK(pivot_board_init(NULL) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_board_block_inside(NULL, &MAP, POND, 4) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_board_block_inside(&zones, NULL, POND, 4) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_board_block_inside(&zones, &MAP, POND, 2) == PIVOT_STATUS_BAD_CORNER_COUNT);
    CHECK(pivot_board_block_inside(&zones, &MAP, FAR, 3) == PIVOT_STATUS_CORNER_TOO_FAR);
    CHECK(pivot_board_block_outside(&zones, &MAP, FLAT, 3) == PIVOT_STATUS_NO_AREA);
    CHECK(pivot_board_block_outside(&zones, &MAP, BOW, 4) == PIVOT_STATUS_EDGES_MEET);
    CHECK(!is_blocked(&MAP, 5, 5) && is_blocked(&MAP, 28, 11) && is_blocked(&MAP, 5, 25));
    CHECK(pivot_cover_start(&cover, &MAP, 0, NULL, 0) == PIVOT_STATUS_BAD_TOOL_WIDTH);
    CHECK(pivot_cover_start(&cover, &MAP, TOOL, NULL, 4) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_cover_start(&cover, &MAP, TOOL, POND, 0) == PIVOT_STATUS_BAD_CORNER_COUNT);
    CHECK(pivot_cover_start(&cover, &MAP, TOOL, WIDE, 3) == PIVOT_STATUS_BAD_AREA);
    CHECK(pivot_cover_tick(&cover, NULL, &MAP, 0, NULL, &status) == PIVOT_STATUS_NULL_POINTER);
}

static void a_zone_that_is_added_under_way_binds(void) {
    static const PivotPoint BED[4] = {{500, 2000}, {1100, 2000}, {1100, 2300}, {500, 2300}};
    CHECK(set_up() && pivot_navigator_go_to(&navigator, (PivotPoint){450, 500}, 50) == PIVOT_STATUS_OK);
    while (tick(&MAP) && !command.status.is_over && place.at.y > 3000) {
    }
    CHECK(pivot_board_block_inside(&zones, &MAP, BED, 4) == PIVOT_STATUS_OK);
    while (tick(&MAP) && !command.status.is_over) CHECK(is_on_grass() && !touches(BED[0], BED[2]));
    CHECK(command.status.state == PIVOT_STATE_ARRIVED);
}

static void a_sweep_goes_on_after_a_charge_and_a_reset(void) {
    CHECK(set_up() && pivot_cover_start(&cover, &MAP, TOOL, NULL, 0) == PIVOT_STATUS_OK);
    CHECK(mow(400) && !status.is_over && pivot_cover_break_off(&cover, &navigator) == PIVOT_STATUS_OK);
    pivot_navigator_go_to(&navigator, SHED.at, 50);
    CHECK(finish(&MAP) == PIVOT_STATE_ARRIVED);
    int before = swept_cells(0);
    CHECK(before > 300 && pivot_cover_save(&cover, &MAP, saved, sizeof saved) == PIVOT_STATUS_OK);

    CHECK(set_up() && swept_cells(0) == 0 && pivot_cover_restore(&cover, &MAP, saved, sizeof saved) == PIVOT_STATUS_OK);
    CHECK(pivot_cover_status(&cover, &status) == PIVOT_STATUS_OK && status.state == PIVOT_COVER_STATE_IDLE);
    CHECK(swept_cells(0) == before && pivot_cover_resume(&cover) == PIVOT_STATUS_OK);
    CHECK(mow(UINT32_MAX) && status.state == PIVOT_COVER_STATE_DONE && status.cause == PIVOT_CAUSE_NONE);
    /* The lawn has 1,175 cells, and the tool cannot get to all of those at its edges. */
    CHECK(status.share >= 900 && swept_cells(0) >= 950);
}

static void bad_bytes_are_refused(void) {
    CHECK(set_up() && pivot_cover_save(&cover, &MAP, saved, sizeof saved - 1) == PIVOT_STATUS_TOO_FEW_BYTES);
    CHECK(pivot_cover_save(&cover, &MAP, NULL, sizeof saved) == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_cover_save(&cover, &MAP, saved, sizeof saved) == PIVOT_STATUS_OK);
    CHECK(pivot_cover_restore(&cover, &MAP, saved, sizeof saved - 1) == PIVOT_STATUS_TOO_FEW_BYTES);
    pivot_board_block_inside(&walls, &MAP, POND, 4);
    CHECK(pivot_cover_restore(&cover, &MAP, saved, sizeof saved) == PIVOT_STATUS_OTHER_MAP);
    saved[200] ^= 1;
    CHECK(set_up() && pivot_cover_restore(&cover, &MAP, saved, sizeof saved) == PIVOT_STATUS_DAMAGED);
}

static void a_sweep_keeps_to_its_area(void) {
    static const PivotPoint NORTH[4] = {{0, 2500}, {1200, 2500}, {1200, 4000}, {0, 4000}};
    CHECK(set_up() && pivot_cover_start(&cover, &MAP, TOOL, NORTH, 4) == PIVOT_STATUS_OK);
    CHECK(mow(UINT32_MAX) && status.state == PIVOT_COVER_STATE_DONE);
    CHECK(swept_cells(0) > 130 && swept_cells(15) == 0);
}

static void a_pattern_is_checked_and_the_tool_is_off_in_transit(void) {
    static const PivotPoint SOUTH[4] = {{2000, 0}, {4000, 0}, {4000, 2000}, {2000, 2000}};
    PivotPattern pattern = pivot_pattern(TOOL);
    uint32_t runs = 0, has_floor_left = 0;
    CHECK(set_up() && pivot_cover_start_with(&cover, &MAP, NULL, NULL, 0) == PIVOT_STATUS_NULL_POINTER);
    pattern.overlap = TOOL;
    CHECK(pivot_cover_start_with(&cover, &MAP, &pattern, NULL, 0) == PIVOT_STATUS_BAD_OVERLAP);
    pattern.overlap = 60, pattern.tool_left = TOOL;
    CHECK(pivot_cover_start_with(&cover, &MAP, &pattern, NULL, 0) == PIVOT_STATUS_BAD_TOOL_PLACE);
    pattern.tool_left = 0, pattern.edge_side = 3;
    CHECK(pivot_cover_start_with(&cover, &MAP, &pattern, NULL, 0) == PIVOT_STATUS_BAD_EDGE_SIDE);
    pattern.edge_side = PIVOT_EDGE_SIDE_RIGHT, pattern.off_in_transit = 1;
    CHECK(pivot_cover_start_with(&cover, &MAP, &pattern, SOUTH, 4) == PIVOT_STATUS_OK);
    CHECK(mow(100) && pivot_cover_runs_tool(&cover, &navigator, &runs) == PIVOT_STATUS_OK && runs);
    CHECK(pivot_cover_has_floor_left(&cover, &has_floor_left) == PIVOT_STATUS_OK && has_floor_left);
    CHECK(mow(UINT32_MAX) && swept_cells(20) > 280 && swept_cells(0) == swept_cells(16));
    CHECK(pivot_cover_runs_tool(&cover, &navigator, &runs) == PIVOT_STATUS_OK && !runs);
    CHECK(pivot_cover_has_floor_left(&cover, &has_floor_left) == PIVOT_STATUS_OK && !has_floor_left);
}

static void a_lawn_that_is_fenced_off_is_reported(void) {
    static const PivotPoint FENCE[4] = {{2200, 0}, {2400, 0}, {2400, 2000}, {2200, 2000}};
    PivotCoverage coverage;
    PivotPoint missed[2];
    size_t count = 0;
    CHECK(set_up() && pivot_cover_start(&cover, &MAP, TOOL, NULL, 0) == PIVOT_STATUS_OK && mow(30));
    CHECK(pivot_board_block_inside(&zones, &MAP, FENCE, 4) == PIVOT_STATUS_OK && mow(UINT32_MAX));
    CHECK(status.state == PIVOT_COVER_STATE_FAILED && status.cause == PIVOT_CAUSE_NO_ROUTE);
    CHECK(pivot_cover_coverage(&cover, &MAP, &coverage) == PIVOT_STATUS_OK);
    CHECK(coverage.left > 250 && coverage.swept + coverage.left + coverage.out_of_reach == 1175);
    CHECK(pivot_cover_missed(&cover, &MAP, missed, 2, &count) == PIVOT_STATUS_OK && count == 2);
    CHECK(missed[0].x > 2200 && missed[1].x > 2200);
}

int main(void) {
    bad_polygons_and_orders_are_refused();
    a_zone_that_is_added_under_way_binds();
    a_sweep_goes_on_after_a_charge_and_a_reset();
    bad_bytes_are_refused();
    a_sweep_keeps_to_its_area();
    a_pattern_is_checked_and_the_tool_is_off_in_transit();
    a_lawn_that_is_fenced_off_is_reported();
    return failures;
}
