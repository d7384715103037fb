/* Plays by the rules, with colours, tabs, padding and trailing spaces. Only --strict objects. */
#include <stdio.h>
#include <string.h>

static int grid[4][4], y, x;

static void draw(void) {
    for (int r = 0; r < 4; r++, printf(" \n"))
        for (int c = 0; c < 4; c++)
            grid[r][c] < 0 ? printf("\033[1;33m _\033[0m\t") : printf("%2d\t", grid[r][c]);
}

static void go(int dy, int dx) {
    if ((y + dy) & ~3 || (x + dx) & ~3) { printf("Invalid Move! \n"); return; }
    grid[y][x] = grid[y + dy][x + dx];
    grid[y += dy][x += dx] = -1;
}

int main(void) {
    printf("\033[H\033[2JEnter initial board state \n");
    for (int n = 0; n < 16; n++)
        if (scanf("%d", &grid[n / 4][n % 4]) == 1 && grid[n / 4][n % 4] < 0) y = n / 4, x = n % 4;
    for (char word[64];;) {
        int wrong = 0;
        for (int n = 1; n < 16; n++) wrong += grid[(n - 1) / 4][(n - 1) % 4] != n;
        printf("\033[H\033[2J\n%s", wrong ? "" : "Final board state\n");
        draw();
        if (!wrong) return printf("You Won! \n\n") < 0;
        printf("Number of tiles out of position:  %d \nMake a move:\n", wrong);
        if (scanf("%63s", word) < 1 || !strcmp(word, "exit")) return 0;
        !strcmp(word, "up")      ? go(-1, 0)
        : !strcmp(word, "down")  ? go(1, 0)
        : !strcmp(word, "left")  ? go(0, -1)
        : !strcmp(word, "right") ? go(0, 1)
                                 : (void)printf("Invalid Command! \n");
    }
}
