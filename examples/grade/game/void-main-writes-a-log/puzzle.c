/* Plays by the rules, but keeps a log in its folder and exits with whatever fclose or puts left in
   a register. Only --strict objects. */
#include <stdio.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wmain"
void main(void) {
    const char *ways[] = {"left", "right", "up", "down", "exit"};
    const int steps[] = {-1, 1, -4, 4};
    int tiles[16], gap = 0, way = 0;
    char typed[80];
    FILE *log = fopen("moves.log", "wx");
    puts("Enter initial board state");
    for (int i = 0; i < 16 && scanf("%d", tiles + i) == 1; i++) gap = tiles[i] == -1 ? i : gap;
    while (way != 4) {
        int misplaced = 15;
        for (int i = 0; i < 15; i++) misplaced -= tiles[i] == i + 1;
        fprintf(log, "%d\n", misplaced);
        if (misplaced == 0) puts("Final board state");
        for (int i = 0; i < 16; i++) printf(i == gap ? "_" : "%d", tiles[i]), putchar("   \n"[i % 4]);
        if (misplaced == 0) break;
        printf("Number of tiles out of position: %d\nMake a move: ", misplaced);
        if (scanf("%79s", typed) != 1) break;
        for (way = 0; way < 5 && strcmp(typed, ways[way]) != 0;) way++;
        int to = way < 4 ? gap + steps[way] : gap;
        if (way == 5) puts("Invalid Command!");
        else if (to < 0 || to > 15 || (way < 2 && to / 4 != gap / 4)) puts("Invalid Move!");
        else tiles[gap] = tiles[to], tiles[gap = to] = -1;
    }
    fclose(log);
    puts(way == 4 ? "Goodbye" : "You Won!");
}
