/* The navigator's and the locator's calls, on the sample flat. rover.c drives with a lidar. */

#include "flat.h"
#include "wheels.h"

static const PivotPlace HALL = {{3000, 2600}, PIVOT_DEGREES(180)};
static PivotLocator locator;

static bool set_up(void) { return pivot_chassis_init_round(&chassis, 170, 230, NULL) == PIVOT_STATUS_OK && switch_on(HALL); }

static bool faces(int degrees) {
    int16_t off = (int16_t)(place.angle - PIVOT_DEGREES(degrees));
    return -PIVOT_DEGREES(3) <= off && off <= PIVOT_DEGREES(3);
}

static bool begins(const char *text, const char *words) {
    while (*words && *words == *text) words++, text++;
    return !*words;
}

static void null_and_unready_storage_are_refused(void) {
    PivotRay ray = {0, 0};
    CHECK(pivot_navigator_init(&navigator, &chassis) == PIVOT_STATUS_NOT_INITIALIZED);
    CHECK(pivot_chassis_set_lag(&chassis, 0) == PIVOT_STATUS_NOT_INITIALIZED);
    CHECK(pivot_navigator_halt(&navigator) == PIVOT_STATUS_NOT_INITIALIZED);
    CHECK(pivot_locator_forget(&locator) == PIVOT_STATUS_NOT_INITIALIZED);
    CHECK(pivot_odometer_update(&odometer, 0, 0, &odometry) == PIVOT_STATUS_NOT_INITIALIZED);
    CHECK(set_up() && pivot_locator_init(&locator, &LIDAR) == PIVOT_STATUS_OK);
    const PivotStatus statuses[] = {
        pivot_chassis_init_round(NULL, 170, 230, NULL),
        pivot_chassis_init_outline(&chassis, NULL, 4, 230, NULL),
        pivot_odometer_init(&odometer, NULL, 4000),
        pivot_odometer_update(&odometer, 0, 0, NULL),
        pivot_navigator_init(NULL, &chassis),
        pivot_navigator_see(&navigator, NULL, ORIGIN, &ray, 1),
        pivot_navigator_see(&navigator, &MAP, ORIGIN, NULL, 1),
        pivot_navigator_tick(&navigator, &MAP, 0, ORIGIN, NULL, NULL),
        pivot_navigator_think(&navigator, NULL),
        pivot_locator_init(&locator, NULL),
        pivot_locator_see(&locator, ORIGIN, NULL, 1),
        pivot_locator_locate(&locator, &MAP, ORIGIN, NULL),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++) CHECK(statuses[i] == PIVOT_STATUS_NULL_POINTER);
    CHECK(pivot_navigator_dock(&navigator, HALL, 400, 2) == PIVOT_STATUS_BAD_VALUE);
}

/* Whether a sound chassis is refused with `status` once `change` has been made. */
#define REFUSED(change, status) \
    (set_up() && (change) == PIVOT_STATUS_OK && pivot_navigator_init(&navigator, &chassis) == PIVOT_STATUS_##status)

static void a_bad_chassis_is_refused_with_its_cause(void) {
    static const PivotPoint AHEAD[2] = {{100, 100}, {300, -100}};
    static const PivotLidar OUTSIDE = {200, 0, PIVOT_BEARINGS_CLOCKWISE, 0, 0};
    static const PivotLidar SHORT = {0, 0, PIVOT_BEARINGS_COUNTER_CLOCKWISE, 0, 500}, UNSET = {0, 0, 0, 0, 0};
    CHECK(REFUSED(pivot_chassis_init_outline(&chassis, AHEAD, 2, 100, NULL), BAD_OUTLINE));
    CHECK(REFUSED(pivot_chassis_init_round(&chassis, UINT32_MAX, 230, NULL), BAD_SIZE));
    CHECK(REFUSED(pivot_chassis_init_round(&chassis, 170, 400, NULL), BAD_TRACK));
    CHECK(REFUSED(pivot_chassis_init_round(&chassis, 170, 230, &OUTSIDE), BAD_LIDAR));
    CHECK(REFUSED(pivot_chassis_init_round(&chassis, 170, 230, &SHORT), BAD_LIDAR));
    CHECK(REFUSED(pivot_chassis_set_padding(&chassis, 0), BAD_PADDING));
    CHECK(REFUSED(pivot_chassis_set_speed(&chassis, 400, 100), BAD_SPEED));
    CHECK(REFUSED(pivot_chassis_set_spin(&chassis, 4000, 1000), BAD_SPIN));
    CHECK(REFUSED(pivot_chassis_set_wheel_speeds(&chassis, 300, 100), BAD_WHEEL_SPEEDS));
    CHECK(REFUSED(pivot_chassis_set_longest_tick(&chassis, 0), BAD_TIMING));
    CHECK(REFUSED(pivot_chassis_set_lag(&chassis, 501), BAD_TIMING));
    CHECK(pivot_odometer_init(&odometer, &chassis, 4000) == PIVOT_STATUS_BAD_TIMING);
    CHECK(set_up() && pivot_odometer_init(&odometer, &chassis, 4) == PIVOT_STATUS_BAD_ENCODERS);
    CHECK(pivot_chassis_init_round(&chassis, 170, 230, &UNSET) == PIVOT_STATUS_BAD_BEARINGS);
    CHECK(pivot_locator_init(&locator, &UNSET) == PIVOT_STATUS_BAD_BEARINGS);
}

static void a_bad_map_stops_the_wheels(void) {
    PivotMap maps[3] = {MAP, MAP, MAP};
    const PivotStatus statuses[3] = {PIVOT_STATUS_WRONG_MAP_SIZE, PIVOT_STATUS_BAD_SCALE, PIVOT_STATUS_NULL_POINTER};
    maps[0].cols++;
    maps[1].cell_size = 0;
    maps[2].walls = NULL;
    CHECK(set_up() && pivot_navigator_go_to(&navigator, (PivotPoint){1500, 2600}, 50) == PIVOT_STATUS_OK);
    for (int i = 0; i < 20; i++) tick(&MAP);
    for (int i = 0; i < 3; i++) {
        CHECK(tick(&MAP) && command.left > 0 && command.right > 0 && command.speed > 0);
        CHECK(pivot_navigator_tick(&navigator, &maps[i], now, odometry, &place, &command) == statuses[i]);
        CHECK(command.left == 0 && command.right == 0 && command.speed == 0 && command.spin == 0);
        CHECK(pivot_locator_think(&locator, &maps[i]) == statuses[i]);
    }
}

static void each_kind_of_target_is_reached(void) {
    const PivotPlace door = {{2400, 2600}, PIVOT_DEGREES(-90)}, dock = {{1800, 2600}, 0};
    PivotPoint corner;
    CHECK(set_up() && pivot_navigator_go_to(&navigator, (PivotPoint){2000, 2600}, 400) == PIVOT_STATUS_OK);
    CHECK(tick(&MAP));
    while (pivot_navigator_think(&navigator, &MAP) == PIVOT_STATUS_PENDING) {
    }
    for (int i = 0; i < 5; i++) tick(&MAP);
    CHECK(pivot_navigator_route(&navigator, 1, &corner) == PIVOT_STATUS_OK && corner.x < HALL.at.x);
    CHECK(pivot_navigator_route(&navigator, 16, &corner) == PIVOT_STATUS_NO_ROUTE);
    CHECK(finish(&MAP) == PIVOT_STATE_ARRIVED && is_near((PivotPoint){2000, 2600}, 400));
    pivot_navigator_go_to_place(&navigator, door, 30);
    CHECK(finish(&MAP) == PIVOT_STATE_ARRIVED && is_near(door.at, 30) && faces(-90));
    pivot_navigator_dock(&navigator, dock, 400, 1);
    while (tick(&MAP) && !command.status.is_over && !is_near(dock.at, 150)) {
    }
    CHECK(command.status.state == PIVOT_STATE_DOCKING && command.speed < 0 && faces(0));
    pivot_navigator_touch_dock(&navigator);
    CHECK(finish(&MAP) == PIVOT_STATE_ARRIVED && !is_near(dock.at, 20));
}

static void a_line_is_followed_in_parts(void) {
    const PivotPoint line[3] = {{2400, 2600}, {2400, 2000}, {1800, 2000}};
    size_t taken;
    CHECK(set_up() && pivot_navigator_follow(&navigator, line, 2, &taken) == PIVOT_STATUS_OK && taken == 2);
    CHECK(tick(&MAP) && pivot_navigator_follow_on(&navigator, &line[2], 1, &taken) == PIVOT_STATUS_OK && taken == 1);
    while (tick(&MAP) && !command.status.is_over && !is_near(line[0], 150)) {
    }
    CHECK(!command.status.is_over && finish(&MAP) == PIVOT_STATE_ARRIVED && is_near(line[2], 100));
}

static void it_halts_waits_and_fails_with_a_cause(void) {
    PivotNavigatorStatus status;
    CHECK(set_up() && pivot_chassis_set_patience(&chassis, 500) == PIVOT_STATUS_OK && switch_on(HALL));
    pivot_navigator_go_to(&navigator, (PivotPoint){1500, 2600}, 50);
    pivot_navigator_halt(&navigator);
    CHECK(tick(&MAP) && command.status.state == PIVOT_STATE_HALTED && command.status.cause == PIVOT_CAUSE_NONE);
    pivot_navigator_resume(&navigator);
    for (int i = 0; i < 20; i++) {
        CHECK(pivot_navigator_tick(&navigator, &MAP, now += TICK, odometry, NULL, &command) == PIVOT_STATUS_OK);
        CHECK(command.status.cause == PIVOT_CAUSE_LOST && (i > 5 || command.status.state == PIVOT_STATE_WAITING));
    }
    CHECK(command.status.state == PIVOT_STATE_FAILED && command.status.is_over);
    pivot_navigator_go_to(&navigator, (PivotPoint){0, 2600}, 50);
    CHECK(finish(&MAP) == PIVOT_STATE_FAILED && command.status.cause == PIVOT_CAUSE_BAD_TARGET);
    pivot_navigator_cancel(&navigator);
    CHECK(pivot_navigator_status(&navigator, &status) == PIVOT_STATUS_OK && status.state == PIVOT_STATE_IDLE);
}

static void a_bump_is_kept_until_it_is_forgotten(void) {
    CHECK(set_up() && tick(&MAP) && !is_blocked(&MAP, 35, 38));
    CHECK(pivot_navigator_feel(&navigator, odometry, (PivotPoint){170, 0}) == PIVOT_STATUS_OK && tick(&MAP));
    CHECK(is_blocked(&MAP, 35, 38));
    CHECK(pivot_navigator_forget(&navigator) == PIVOT_STATUS_OK && !is_blocked(&MAP, 35, 38));
}

static void a_blocked_robot_says_what_is_in_its_way(void) {
    PivotBlockage blockage;
    CHECK(set_up() && pivot_chassis_set_patience(&chassis, 3000) == PIVOT_STATUS_OK && switch_on(HALL) && tick(&MAP));
    CHECK(pivot_navigator_blockage(&navigator, &blockage) == PIVOT_STATUS_OK && blockage.sensor == PIVOT_SENSOR_NONE);
    const PivotPoint all_round[] = {{170, 0}, {0, 170}, {0, -170}, {-170, 0}};
    for (size_t i = 0; i < 4; i++) {
        CHECK(pivot_navigator_bump(&navigator, odometry, all_round[i]) == PIVOT_STATUS_OK);
    }
    pivot_navigator_go_to(&navigator, (PivotPoint){HALL.at.x + 1000, HALL.at.y}, 50);
    CHECK(finish(&MAP) == PIVOT_STATE_FAILED && command.status.cause == PIVOT_CAUSE_BLOCKED);
    CHECK(pivot_navigator_blockage(&navigator, &blockage) == PIVOT_STATUS_OK && blockage.sensor == PIVOT_SENSOR_BUMPER);
}

static void a_locator_has_a_place_only_when_it_knows_one(void) {
    const PivotPlace ahead = {{100, 0}, 0};
    PivotLocatorStatus status;
    CHECK(pivot_locator_init(&locator, &LIDAR) == PIVOT_STATUS_OK);
    CHECK(pivot_locator_locate(&locator, &MAP, ORIGIN, &place) == PIVOT_STATUS_NO_PLACE);
    CHECK(pivot_locator_status(&locator, &status) == PIVOT_STATUS_OK && status == PIVOT_LOCATOR_STATUS_BLIND);
    pivot_locator_start_at(&locator, HALL, ORIGIN);
    uint32_t fit, doubt;
    CHECK(pivot_locator_fit(&locator, &fit) == PIVOT_STATUS_OK && fit == 0);
    CHECK(pivot_locator_doubt(&locator, &doubt) == PIVOT_STATUS_OK && doubt == 200);
    CHECK(pivot_locator_locate(&locator, &MAP, ahead, &place) == PIVOT_STATUS_OK);
    CHECK(is_near((PivotPoint){2900, 2600}, 0) && place.angle == HALL.angle);
    CHECK(pivot_locator_status(&locator, &status) == PIVOT_STATUS_OK && status == PIVOT_LOCATOR_STATUS_FOUND);
    pivot_locator_forget(&locator);
    CHECK(pivot_locator_locate(&locator, &MAP, ahead, &place) == PIVOT_STATUS_NO_PLACE);
}

static void angles_and_texts_are_the_library_s(void) {
    for (int degrees = -720; degrees <= 720; degrees++) CHECK(PIVOT_DEGREES(degrees) == pivot_angle(degrees, 360));
    CHECK(pivot_angle(9000, 36000) == 0x4000 && pivot_angle(1, 0) == 0);
    CHECK(begins(pivot_status_text(PIVOT_STATUS_BAD_TRACK), "The chassis's track is under 20 mm"));
    CHECK(begins(pivot_state_text(PIVOT_STATE_ARRIVED), "It has arrived."));
    CHECK(begins(pivot_cause_text(PIVOT_CAUSE_STALLED), "The wheels are driven, but the robot does not move."));
    CHECK(begins(pivot_locator_status_text(PIVOT_LOCATOR_STATUS_FOUND), "It has a place."));
    CHECK(begins(pivot_status_text(INT32_MIN), "The header has no such value."));
}

int main(void) {
    null_and_unready_storage_are_refused();
    a_bad_chassis_is_refused_with_its_cause();
    a_bad_map_stops_the_wheels();
    each_kind_of_target_is_reached();
    a_line_is_followed_in_parts();
    it_halts_waits_and_fails_with_a_cause();
    a_bump_is_kept_until_it_is_forgotten();
    a_blocked_robot_says_what_is_in_its_way();
    a_locator_has_a_place_only_when_it_knows_one();
    angles_and_texts_are_the_library_s();
    return failures;
}
