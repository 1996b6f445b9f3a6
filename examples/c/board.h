/* What main.c needs from the board that it runs on. */
#ifndef BOARD_H
#define BOARD_H

void print(const char *text);
int main(void);

#endif
