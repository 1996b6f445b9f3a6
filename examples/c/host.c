/* Output for a program that runs on a computer. */

#include <stdio.h>

#include "board.h"

void print(const char *text) { fputs(text, stdout); }
