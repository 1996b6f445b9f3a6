/* Plans in slices for each kind of robot, and prints the routes. */

#include "board.h"
#include "pivot.h"

/* Leaves the function with any status but PIVOT_STATUS_OK. */
#define TRY(call)                                   \
    do {                                            \
        PivotStatus tried = (call);                 \
        if (tried != PIVOT_STATUS_OK) return tried; \
    } while (0)

static void print_number(int32_t number) {
    char text[12], *first = &text[11];
    uint32_t rest = number < 0 ? -(uint32_t)number : (uint32_t)number;
    *first = '\0';
    do {
        *--first = (char)('0' + rest % 10);
    } while ((rest /= 10) > 0);
    print(number < 0 ? "-" : "");
    print(first);
}

/* The puzzle's sample, in the board's top left corner. */
static PivotStatus drive_two_cells(void) {
    static const char *const SAMPLE[5] = {"...##", "...#.", ".#.##", "##..#", "....."};
    static const char *const MOVES[8] = {"forward",       "backward",       "left",           "right",
                                         "pivot-rear-cw", "pivot-rear-ccw", "pivot-front-cw", "pivot-front-ccw"};
    static Pivot pivot;
    uint32_t moves;
    PivotStep step;
    PivotStatus status;

    TRY(pivot_init(&pivot));
    for (uint16_t row = 0; row < PIVOT_ROWS; row++) {
        for (uint16_t col = 0; col < PIVOT_COLS; col++) {
            TRY(pivot_set_cell(&pivot, row, col, row >= 5 || col >= 5 || SAMPLE[row][col] == '#'));
        }
    }
    TRY(pivot_begin(&pivot, 0, 0, PIVOT_HEADING_EAST, 4, 4));
    while ((status = pivot_advance(&pivot, 4)) == PIVOT_STATUS_PENDING) {
        /* The rest of the control loop goes here. */
    }
    TRY(status);
    TRY(pivot_route(&pivot, &moves));
    while ((status = pivot_next_step(&pivot, &step)) == PIVOT_STATUS_OK) {
        print(MOVES[step.action]);
        print("\n");
    }
    return status;
}

/* A cart of 400 mm by 200 mm goes round the end of a wall, on cells of 100 mm. */
static PivotStatus drive_a_body(void) {
    static const PivotPoint OUTLINE[4] = {{200, 100}, {200, -100}, {-200, -100}, {-200, 100}};
    static const uint8_t WALL[PIVOT_ROW_BYTES] = {0xFF, 0xFF};
    static PivotBody pivot;
    uint32_t cost;
    PivotLeg leg;
    PivotStatus status;

    TRY(pivot_body_init(&pivot, 100, (PivotPoint){0, 3200}));
    TRY(pivot_body_set_outline(&pivot, OUTLINE, 4, 25));
    TRY(pivot_body_write_row(&pivot, 16, WALL, sizeof WALL));
    TRY(pivot_body_begin(&pivot, (PivotPoint){450, 450}, PIVOT_HEADING_EAST, (PivotPoint){450, 2750}));
    while ((status = pivot_body_advance(&pivot, 4)) == PIVOT_STATUS_PENDING) {
        /* The rest of the control loop goes here. */
    }
    TRY(status);
    TRY(pivot_body_route(&pivot, &cost));
    while ((status = pivot_body_next_leg(&pivot, &leg)) == PIVOT_STATUS_OK) {
        print(leg.turns ? "turn, then " : "");
        print(leg.backward ? "back to (" : "drive to (");
        print_number(leg.to.x);
        print(", ");
        print_number(leg.to.y);
        print(") mm\n");
    }
    return status;
}

static int failed(PivotStatus status) {
    if (status == PIVOT_STATUS_ARRIVED) return 0;
    print("stopped with status ");
    print_number(status);
    print(", which pivot.h explains\n");
    return 1;
}

int main(void) { return failed(drive_two_cells()) || failed(drive_a_body()); }
