/* Reads into a board that was never allocated: crashed. */
#include <stdio.h>

int *board;

int main(void) {
    puts("Enter initial board state");
    for (int cell = 0; cell < 16; cell++) scanf("%d", &board[cell]);
}
