#include "world.h"

enum { ONE = 4096, TURN = 36000, STEP = 79 };

/* Each wall runs along x or along y. The origin is the robot's dock. */
static const struct {
    int32_t west, south, east, north;
} WALLS[] = {
    {-4400, -900, 400, -900},   {-4400, 2400, 400, 2400},   {400, -900, 400, 2400},   {-4400, -900, -4400, 2400},
    {-2300, -900, -2300, 1000}, {-2450, -900, -2450, 1000}, {-2450, 1000, -2300, 1000},
    {-400, 1700, 400, 1700},    {-400, 1700, -400, 2400},
};
enum { COUNT = sizeof WALLS / sizeof *WALLS };

static PivotPoint ahead(PivotPlace place, int32_t way) {
    return pivot_place_carried(place, (PivotPlace){{0, 0}, 0}, (PivotPlace){{way, 0}, 0}).at;
}

static int32_t range(PivotPoint from, PivotAngle angle) {
    PivotPoint way = ahead((PivotPlace){{0, 0}, angle}, ONE);
    int32_t nearest = 8000;
    for (int i = 0; i < COUNT; i++) {
        bool is_along_y = WALLS[i].west == WALLS[i].east;
        int32_t toward = is_along_y ? way.x : way.y, gap = is_along_y ? WALLS[i].west - from.x : WALLS[i].south - from.y;
        int32_t length = toward * gap > 0 ? gap * ONE / toward : nearest;
        if (length >= nearest) continue;
        int32_t at = is_along_y ? from.y + length * way.y / ONE : from.x + length * way.x / ONE;
        if (is_along_y ? WALLS[i].south - 5 <= at && at <= WALLS[i].north + 5 : WALLS[i].west - 5 <= at && at <= WALLS[i].east + 5) nearest = length;
    }
    return nearest;
}

static void put(uint8_t *bytes, int32_t number) {
    bytes[0] = (uint8_t)number;
    bytes[1] = (uint8_t)(number >> 8);
}

void world_packet(PivotPlace place, uint8_t bytes[PACKET_BYTES]) {
    static int32_t bearing;
    PivotPoint lidar = ahead(place, 60);
    put(bytes, 0x2C54);
    put(bytes + 4, bearing);
    for (int ray = 0; ray < PIVOT_LD06_RAYS; ray++) {
        put(bytes + 6 + 3 * ray, range(lidar, place.angle - pivot_angle(bearing, TURN)));
        bytes[8 + 3 * ray] = 200;
        put(bytes + 42, bearing);
        bearing = (bearing + STEP) % TURN;
    }
    uint8_t crc = 0;
    for (int at = 0; at < PACKET_BYTES - 1; at++) {
        crc ^= bytes[at];
        for (int bit = 0; bit < 8; bit++) crc = (uint8_t)(crc << 1 ^ (crc & 0x80 ? 0x4D : 0));
    }
    bytes[PACKET_BYTES - 1] = crc;
}

static int32_t outside(int32_t at, int32_t first, int32_t last) { return at < first ? first - at : at > last ? at - last : 0; }

bool world_is_touched(PivotPoint at) {
    for (int i = 0; i < COUNT; i++) {
        int32_t x = outside(at.x, WALLS[i].west, WALLS[i].east), y = outside(at.y, WALLS[i].south, WALLS[i].north);
        if (x * x + y * y < RADIUS * RADIUS) return true;
    }
    return false;
}
