/* Calls one function of a student's puzzle.c, whose SIZE is 4 and whose blank is -1:
 *
 *   void scan_board(int board[SIZE][SIZE])    reads the start from standard input
 *   void print_board(int board[SIZE][SIZE])   prints the board, with _ for the blank
 *   int update_board(const char command[], int board[SIZE][SIZE])
 *                                             moves the blank and returns 1, or returns 0
 *   int check_state(int board[SIZE][SIZE])    counts the tiles out of position, but not the blank
 */
#define main students_main
#include "puzzle.c"
#undef main

#include <stdio.h>
#include <string.h>

static void driver_show(FILE *out, int board[4][4]) {
    for (int cell = 0; cell < 16; cell++) fprintf(out, " %d", board[cell / 4][cell % 4]);
}

int main(void) {
    int start[4][4] = {{0}};
#ifndef TRY_SCAN_BOARD
    for (int cell = 0; cell < 16; cell++)
        if (scanf("%d", &start[cell / 4][cell % 4]) != 1) return 2;
#endif

#ifdef TRY_PRINT_BOARD
    print_board(start);
#else
    /* A prompt or a complaint is allowed, and is not judged. */
    FILE *out = stdout;
    stdout = fopen("/dev/null", "w");
#endif

#ifdef TRY_SCAN_BOARD
    scan_board(start);
    fprintf(out, "scan_board reads");
    driver_show(out, start);
#endif

#ifdef TRY_CHECK_STATE
    int goal[4][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}, {13, 14, 15, -1}};
    fprintf(out, "check_state returns %d on the start\n", check_state(start));
    fprintf(out, "check_state returns %d on the goal\n", check_state(goal));
#endif

#ifdef TRY_UPDATE_BOARD
    /* Each command is tried with the blank in each cell, so that every wall is met. */
    char commands[4][8] = {"up", "down", "left", "right"};
    for (int trial = 0; trial < 64; trial++) {
        int board[4][4], blank = trial / 4;
        memcpy(board, start, sizeof board);
        for (int cell = 0; cell < 16; cell++)
            if (start[cell / 4][cell % 4] == -1) board[cell / 4][cell % 4] = start[blank / 4][blank % 4];
        board[blank / 4][blank % 4] = -1;
        fprintf(out, "%s on", commands[trial % 4]);
        driver_show(out, board);
        fprintf(out, " returns %d and leaves", update_board(commands[trial % 4], board));
        driver_show(out, board);
        fprintf(out, "\n");
    }
#endif
    return 0;
}
