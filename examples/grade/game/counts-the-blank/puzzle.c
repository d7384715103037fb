/* Counts the blank among the tiles that are out of position: wrong-transcript. */
#include <stdio.h>

int main(void) {
    int tile, out_of_position = 0;
    puts("Enter initial board state");
    for (int place = 1; place <= 16 && scanf("%d", &tile) == 1; place++) {
        out_of_position += tile != place;
        printf(tile == -1 ? "_" : "%d", tile);
        printf(place % 4 == 0 ? "\n" : " ");
    }
    printf("Number of tiles out of position: %d\nMake a move: ", out_of_position);
}
