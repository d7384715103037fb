/* Waits for a blank of 0, which never comes. Its greeting dies in the buffer: timeout. */
#include <stdio.h>

int main(void) {
    int tile = 1;
    puts("Enter initial board state");
    while (tile != 0) scanf("%d", &tile);
}
