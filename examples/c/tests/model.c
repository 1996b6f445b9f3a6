/* Seeded random calls on each kind of robot, against a model of the manual's "Following a route".
 * The model reads each search's whole route from a second robot, which has no past. */

#include "check.h"

enum { SIDE = 12, MOST_STEPS = 80, SEEDS = 60, CALLS = 500, TESTED = 0, FRESH = 1 };

/* A body's places all head east. `kind` is a step's move, or whether a leg is backward. */
typedef struct { int8_t row, col, heading; } Place;
typedef struct { Place from, to; uint8_t kind, turns; } Step;
typedef struct { PivotStatus status; Place start, goal; int count; Step steps[MOST_STEPS]; } Route;

static bool is_body;
static Pivot pivots[2];
static PivotBody bodies[2];
static uint32_t state, answer;

static Route found, kept;
static Place robot;
static Step last;
static int taken, part_end;
static bool is_known, is_under_way, is_on_a_leg, is_pending, has_next_part, may_arrive;

static int below(int bound) { return (int)((state = state * 1664525 + 1013904223) >> 16) % bound; }
static Place anywhere(void) {
    int row = below(SIDE), col = below(SIDE);
    return (Place){row, col, is_body ? PIVOT_HEADING_EAST : below(4)};
}
static bool same(Place a, Place b) { return a.row == b.row && a.col == b.col && a.heading == b.heading; }
static PivotPoint point(Place place) { return (PivotPoint){50 + 100 * place.col, -50 - 100 * place.row}; }
static Place place(PivotPoint point) { return (Place){-point.y / 100, point.x / 100, PIVOT_HEADING_EAST}; }

#define CALL(name, which, ...) \
    (is_body ? pivot_body_##name(&bodies[which], ##__VA_ARGS__) : pivot_##name(&pivots[which], ##__VA_ARGS__))

static void block(int which, Place at, bool blocked) {
    is_body ? pivot_body_set_point(&bodies[which], point(at), blocked) : pivot_set_cell(&pivots[which], at.row, at.col, blocked);
}

static PivotStatus begin(int which, Place from, Place goal) {
    return is_body ? pivot_body_begin(&bodies[which], point(from), from.heading, point(goal))
                   : pivot_begin(&pivots[which], from.row, from.col, from.heading, goal.row, goal.col);
}

/* A two-cell step does not say where it starts, so its `from` is left alone. */
static PivotStatus next(int which, Step *out) {
    PivotLeg leg;
    PivotStep step;
    PivotStatus status = is_body ? pivot_body_next_leg(&bodies[which], &leg) : pivot_next_step(&pivots[which], &step);
    if (status != PIVOT_STATUS_OK) return status;
    *out = is_body ? (Step){place(leg.from), place(leg.to), leg.backward, leg.turns}
                   : (Step){out->from, {step.row, step.col, step.heading}, step.action, 0};
    return status;
}

static bool covers(Place at, Place goal) {
    int down = goal.row - at.row, right = goal.col - at.col;
    return (!down && !right) || (!is_body && down == (at.heading - 1) * !(at.heading & 1) && right == (2 - at.heading) * (at.heading & 1));
}

static bool is_near(int value, int a, int b) { return (value >= a - 1 || value >= b - 1) && (value <= a + 1 || value <= b + 1); }
static Place half_way(void) { return (Place){(last.from.row + last.to.row) / 2, (last.from.col + last.to.col) / 2, last.to.heading}; }
static bool is_on_the_leg(Place at) { return is_on_a_leg && (same(at, last.from) || same(at, half_way()) || same(at, last.to)); }

static void keep_a_part(void) {
    int runs = 0;
    for (part_end = taken; part_end < kept.count; part_end++) {
        runs += is_body || part_end == taken || kept.steps[part_end].kind != kept.steps[part_end - 1].kind;
        if (runs > (is_body ? PIVOT_LEGS : PIVOT_RUNS)) break;
    }
    has_next_part = part_end < kept.count;
    may_arrive = !has_next_part;
}

static void call_begin(void) {
    Place starts[] = {robot, robot, kept.goal, is_body ? half_way() : last.from, anywhere()}, other = anywhere();
    Place start = starts[below(5)], goal = below(3) ? other : kept.goal;
    /* The model does not say just how far beside a leg still counts as on it. */
    if (is_on_a_leg && !is_on_the_leg(start) && is_near(start.row, last.from.row, last.to.row) &&
        is_near(start.col, last.from.col, last.to.col)) return;

    CHECK(begin(TESTED, start, goal) == PIVOT_STATUS_OK);
    bool is_ahead = taken < part_end && covers(start, kept.goal);
    is_known = !is_ahead && (!is_under_way || is_on_the_leg(start) || (!is_body && same(start, robot)));
    if (is_known) robot = start;
    may_arrive &= taken < part_end && goal.row == kept.goal.row && goal.col == kept.goal.col;
    is_pending = true, has_next_part = false;

    CALL(forget_route, FRESH), begin(FRESH, start, goal), CALL(advance, FRESH, UINT32_MAX);
    found.status = CALL(route, FRESH, &answer), found.start = start, found.goal = goal, found.count = 0;
    for (Step step = {.from = start}; next(FRESH, &step) == PIVOT_STATUS_OK; step.from = step.to) {
        CHECK(found.count < MOST_STEPS);
        found.steps[found.count++] = step;
    }
}

static void call_route(void) {
    int join = 0;
    while (join <= found.count && !same(robot, join ? found.steps[join - 1].to : found.start)) join++;
    PivotStatus status = CALL(route, TESTED, &answer);
    CHECK(status == (is_pending ? PIVOT_STATUS_PENDING : found.status != PIVOT_STATUS_OK ? found.status :
                     is_known && join <= found.count ? PIVOT_STATUS_OK : PIVOT_STATUS_BEGIN_AGAIN));
    if (status != PIVOT_STATUS_OK) return;
    CHECK(is_body || (int)answer == found.count - join);
    kept = found, taken = join, is_on_a_leg = is_on_the_leg(robot);
    keep_a_part();
}

static void call_next(bool is_blocked) {
    Step step = {.from = kept.steps[taken % MOST_STEPS].from}, wanted = kept.steps[taken % MOST_STEPS];
    is_blocked &= taken < part_end;
    if (taken == part_end && has_next_part) keep_a_part();
    if (is_blocked) block(TESTED, wanted.to, true);
    PivotStatus status = next(TESTED, &step);
    if (is_blocked) block(TESTED, wanted.to, false);

    is_under_way = taken < part_end && !is_blocked;
    CHECK(status == (is_under_way ? PIVOT_STATUS_OK : !is_blocked && may_arrive ? PIVOT_STATUS_ARRIVED : PIVOT_STATUS_BEGIN_AGAIN));
    if (!is_under_way) return;
    CHECK(same(step.from, wanted.from) && same(step.to, wanted.to) && step.kind == wanted.kind);
    int down = step.to.row - step.from.row, right = step.to.col - step.from.col;
    int was_down = last.to.row - last.from.row, was_right = last.to.col - last.from.col;
    bool bends = down * was_right != right * was_down || down * was_down + right * was_right < 0;
    CHECK(step.turns == (wanted.turns || (is_on_a_leg && bends)));
    last = step, robot = step.to, is_known = true, is_on_a_leg = is_body, taken++;
}

static void call_distance(void) {
    for (int blocked = is_on_a_leg; is_body && blocked >= 0; blocked--) {
        if (is_on_a_leg) block(TESTED, last.to, blocked);
        answer = PIVOT_ALL_CLEAR;
        PivotStatus status = pivot_body_distance_to_obstacle(&bodies[TESTED], 1, &answer);
        CHECK(is_on_a_leg ? status == PIVOT_STATUS_OK && (answer != PIVOT_ALL_CLEAR) == blocked
                          : status == PIVOT_STATUS_BEGIN_AGAIN && answer == 0);
    }
}

static void call_forget(void) {
    CHECK(CALL(forget_route, TESTED) == PIVOT_STATUS_OK);
    is_known = is_under_way = is_on_a_leg = has_next_part = may_arrive = false, taken = part_end = 0;
}

static void play(uint32_t seed) {
    for (int which = TESTED; which <= FRESH; which++) {
        pivot_init(&pivots[which]);
        pivot_body_init(&bodies[which], 100, (PivotPoint){0, 0});
        pivot_body_set_radius(&bodies[which], 50);
        state = seed;
        for (int wall = 0; wall < 16; wall++) block(which, anywhere(), true);
    }
    robot = kept.goal = last.from = last.to = anywhere();
    found.status = PIVOT_STATUS_BEGIN_AGAIN, is_pending = false;
    call_forget();
    for (int call = 0; call < CALLS && !failures; call++) {
        int dice = below(40);
        if (dice < 5) call_begin();
        else if (dice < 12) is_pending &= CALL(advance, TESTED, UINT32_MAX) != PIVOT_STATUS_OK;
        else if (dice < 20) call_route();
        else if (dice < 36) call_next(dice == 20);
        else if (dice < 39) call_distance();
        else if (below(4) == 0) call_forget();
    }
}

int main(void) {
    for (uint32_t seed = 0; seed < 2 * SEEDS && !failures; seed++) is_body = seed % 2, play(seed);
    return failures;
}
