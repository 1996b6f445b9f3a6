/* Plans in slices for each kind of robot, and prints the routes. */

#include "board.h"
#include "pivot.h"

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

    pivot_init(&pivot);
    for (uint16_t row = 0; row < PIVOT_ROWS; row++) {
        for (uint16_t col = 0; col < PIVOT_COLS; col++) {
            pivot_set_cell(&pivot, row, col, row >= 5 || col >= 5 || SAMPLE[row][col] == '#');
        }
    }
    pivot_begin(&pivot, 0, 0, PIVOT_HEADING_EAST, 4, 4);
    while (pivot_advance(&pivot, 4) == PIVOT_STATUS_PENDING) {
        /* The rest of the control loop goes here. */
    }
    PivotStatus status = pivot_route(&pivot, &moves);
    while (status == PIVOT_STATUS_OK && (status = pivot_next_step(&pivot, &step)) == PIVOT_STATUS_OK) {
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

    pivot_body_init(&pivot, 100, (PivotPoint){0, 3200});
    pivot_body_set_outline(&pivot, OUTLINE, 4, 25);
    pivot_body_write_row(&pivot, 16, WALL, sizeof WALL);
    pivot_body_begin(&pivot, (PivotPoint){450, 450}, PIVOT_HEADING_EAST, (PivotPoint){450, 2750});
    while (pivot_body_advance(&pivot, 4) == PIVOT_STATUS_PENDING) {
        /* The rest of the control loop goes here. */
    }
    PivotStatus status = pivot_body_route(&pivot, &cost);
    while (status == PIVOT_STATUS_OK && (status = pivot_body_next_leg(&pivot, &leg)) == PIVOT_STATUS_OK) {
        print(leg.backward ? "back to (" : "drive to (");
        print_number(leg.to.x);
        print(", ");
        print_number(leg.to.y);
        print(") mm\n");
    }
    return status;
}

int main(void) { return drive_two_cells() != PIVOT_STATUS_ARRIVED || drive_a_body() != PIVOT_STATUS_ARRIVED; }
