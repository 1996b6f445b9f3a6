/* Uses what both the C libraries and Rust's runtime can supply. CI reads which one the linker took. */

#include <math.h>
#include <string.h>

#include "pivot.h"

static Pivot pivot;
static volatile double area = 49;
static volatile uint64_t ticks = 1ULL << 40;
static volatile size_t length = 3;

int main(void) {
    char text[4] = "";
    memcpy(text, "abc", length);
    return sqrt(area) != 7 || ticks / length != 366503875925 || text[2] != 'c' || pivot_init(&pivot) != PIVOT_STATUS_OK;
}
