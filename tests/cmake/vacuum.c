/* The autopilot from C. It explores, saves, is reset, sweeps, breaks off and docks, and records all that.
 * On a Cortex-M in QEMU it also counts its instructions. Only the calls of its loop are counted. */

#include "board.h"
#include "world.h"

#define TEXT(line) #line
#define LINE(line) TEXT(line)
#define CHECK(condition)                                                     \
    do {                                                                     \
        if (!(condition)) {                                                  \
            print(__FILE__ ":" LINE(__LINE__) ": failed: " #condition "\n"); \
            return false;                                                    \
        }                                                                    \
    } while (0)
#define OK(call) CHECK((call) == PIVOT_STATUS_OK)

/* In a tick, a wheel counts 1 for each mm/s. */
enum { TICK = 50, PACKETS = 19, COUNTS_PER_METRE = 20000 };

static PivotChassis chassis;
static PivotOdometer odometer;
static PivotLd06 ld06;
static PivotAutopilot pilot;
static PivotCommand command;
static PivotPlace odometry;
static uint32_t now, recorded, spent, slowest;
static uint16_t left, right;

#ifdef __arm__
/* With -icount shift=0, SysTick counts down once in 40 instructions. */
static volatile uint32_t *const SYSTICK = (volatile uint32_t *)0xE000E010;
#else
static volatile uint32_t SYSTICK[3];
#endif

static void count_since(uint32_t before) {
    uint32_t instructions = ((before - SYSTICK[2]) & 0xFFFFFF) * 40;
    spent += instructions;
    if (instructions > slowest) slowest = instructions;
}

static void figure(const char *name, uint32_t value) {
    char digits[12], *first = digits + 10;
    digits[10] = '\n', digits[11] = 0;
    do *--first = (char)('0' + value % 10);
    while (value /= 10);
    print(name), print(first);
}

static void sink(const uint8_t *bytes, size_t count) {
    if (recorded > 0 || bytes[0] == 'P') recorded += count;
}

static bool tick(void) {
    static uint8_t bytes[PACKET_BYTES];
    PivotRay rays[PIVOT_LD06_RAYS];
    OK(pivot_odometer_update(&odometer, left, right, &odometry));
    CHECK(!world_is_touched(odometry.at) && now < 400000);
    for (int packet = 0; packet < PACKETS; packet++) {
        world_packet(odometry, bytes);
        uint32_t before = SYSTICK[2];
        for (int at = 0; at < PACKET_BYTES; at++) {
            if (pivot_ld06_read(&ld06, bytes[at], rays) == PIVOT_STATUS_OK) OK(pivot_autopilot_see(&pilot, odometry, rays, PIVOT_LD06_RAYS));
        }
        count_since(before);
    }
    uint32_t before = SYSTICK[2];
    OK(pivot_autopilot_tick(&pilot, now += TICK, odometry, &command));
    count_since(before);
    left += command.left, right += command.right;
    for (int slices = 6; slices-- > 0;) {
        before = SYSTICK[2];
        if (pivot_autopilot_think(&pilot) != PIVOT_STATUS_PENDING) slices = 0;
        count_since(before);
    }
    return true;
}

static bool arrives(void) {
    do CHECK(tick());
    while (!command.status.is_over);
    return command.status.state == PIVOT_STATE_ARRIVED;
}

static bool is_docked(int32_t within) { return odometry.at.x * odometry.at.x + odometry.at.y * odometry.at.y <= within * within; }

static bool switch_on(void) {
    static const PivotLidar LIDAR = {60, 0, PIVOT_BEARINGS_CLOCKWISE, 0, 0};
    OK(pivot_chassis_init_round(&chassis, RADIUS, 230, &LIDAR));
    OK(pivot_chassis_set_speed(&chassis, 400, 600));
    OK(pivot_odometer_init(&odometer, &chassis, COUNTS_PER_METRE));
    OK(pivot_ld06_init(&ld06));
    CHECK(pivot_autopilot_halt(&pilot) == PIVOT_STATUS_NOT_INITIALIZED);
    OK(pivot_autopilot_init(&pilot, &chassis));
    CHECK(pivot_autopilot_sweep(&pilot, 300) == PIVOT_STATUS_NO_MAP && pivot_autopilot_go_home(&pilot) == PIVOT_STATUS_NO_HOME);
    CHECK(pivot_autopilot_explore(&pilot, 0) == (PIVOT_KEYFRAMES ? PIVOT_STATUS_BAD_CELL_SIZE : PIVOT_STATUS_NO_KEYFRAMES));
    return true;
}

static uint8_t map[PIVOT_MAP_SAVED_BYTES], sweep[PIVOT_COVER_SAVED_BYTES];
static size_t length;

static bool explore(void) {
    PivotGap gap;
    OK(pivot_autopilot_explore(&pilot, 100));
    OK(pivot_autopilot_teach_home(&pilot, odometry));
    CHECK(pivot_autopilot_save(&pilot, map, sizeof map, &length) == PIVOT_STATUS_MAP_UNFINISHED);
    CHECK(arrives() && is_docked(40) && pivot_autopilot_gap(&pilot, 0, &gap) == PIVOT_STATUS_NO_MORE);
    figure("exploring, a second: ", spent / now * 1000);
    CHECK(pivot_autopilot_save(&pilot, map, 100, &length) == PIVOT_STATUS_TOO_FEW_BYTES);
    OK(pivot_autopilot_save(&pilot, map, sizeof map, &length));
    return true;
}

static bool load_after_a_reset(void) {
    OK(pivot_autopilot_init(&pilot, &chassis));
    CHECK(pivot_autopilot_load(&pilot, sweep, sizeof sweep) == PIVOT_STATUS_NOT_A_MAP);
    map[length / 2] ^= 1;
    CHECK(pivot_autopilot_load(&pilot, map, length) == PIVOT_STATUS_DAMAGED);
    CHECK(pivot_autopilot_explore(&pilot, 100) == PIVOT_STATUS_ZONES_AT_STAKE);
    map[length / 2] ^= 1;
    OK(pivot_autopilot_load(&pilot, map, length));
    return true;
}

static bool sweep_and_dock(void) {
    PivotCoverStatus status;
    uint32_t began = now, runs = 0;
    spent = 0;
    OK(pivot_autopilot_record(&pilot, sink));
    OK(pivot_autopilot_sweep(&pilot, 300));
    do CHECK(tick() && pivot_autopilot_sweep_status(&pilot, &status) == PIVOT_STATUS_OK);
    while (status.share < 100);
    OK(pivot_autopilot_runs_tool(&pilot, &runs));
    OK(pivot_autopilot_go_home(&pilot));
    CHECK(runs && arrives() && is_docked(40));
    figure("sweeping and recording, a second: ", spent / (now - began) * 1000);
    CHECK(recorded / (now - began) > 4 && recorded / (now - began) < 14);
    OK(pivot_autopilot_save_sweep(&pilot, sweep, sizeof sweep));
    CHECK(load_after_a_reset() && pivot_autopilot_resume_sweep(&pilot) == PIVOT_STATUS_NO_SWEEP);
    OK(pivot_autopilot_load_sweep(&pilot, sweep, sizeof sweep));
    OK(pivot_autopilot_resume_sweep(&pilot));
    figure("slowest call: ", slowest);
    return true;
}

int main(void) {
    SYSTICK[1] = 0xFFFFFF, SYSTICK[2] = 0, SYSTICK[0] = 5;
    return !(switch_on() && (!PIVOT_KEYFRAMES || (explore() && load_after_a_reset() && sweep_and_dock())));
}
