/* What a program for RV32 with no C library needs to link. It is not run. */

#include <stddef.h>

#include "board.h"

void print(const char *text) {
    while (*text) *(volatile char *)0x10000000 = *text++;
}

void *memcpy(void *to, const void *from, size_t count) {
    while (count--) ((volatile char *)to)[count] = ((const char *)from)[count];
    return to;
}
