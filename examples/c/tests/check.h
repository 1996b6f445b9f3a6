/* What the tests share. They need a board of at least 32 by 32. */

#include <stdbool.h>

#include "board.h"
#include "pivot.h"

static int failures;

/* A check that fails ends its test, and the other tests still run. */
#define TEXT(line) #line
#define LINE(line) TEXT(line)
#define CHECK(condition)                                                     \
    do {                                                                     \
        if (!(condition)) {                                                  \
            print(__FILE__ ":" LINE(__LINE__) ": failed: " #condition "\n"); \
            failures++;                                                      \
            return;                                                          \
        }                                                                    \
    } while (0)

/* One corridor from (0, 0) to (28, 31), with a hundred bends: five aisles that are joined at
 * alternate ends, each with walls that are open at the top and the bottom in turn. */
static inline bool is_slalom_wall(int row, int col) {
    if (row > 28 || col > 31) {
        return true;
    }
    if (row % 6 == 5) {
        return row % 12 == 5 ? col < 30 : col > 1;
    }
    return col % 3 == 2 && row % 6 != (col % 6 == 2 ? 4 : 0);
}
