/* The four functions, as driver.c expects them. Keep this file from students. */
#include <stdio.h>
#include <string.h>

#define SIZE 4

void scan_board(int board[SIZE][SIZE]) {
    for (int cell = 0; cell < SIZE * SIZE; cell++)
        if (scanf("%d", &board[cell / SIZE][cell % SIZE]) != 1) return;
}

void print_board(int board[SIZE][SIZE]) {
    for (int cell = 0; cell < SIZE * SIZE; cell++) {
        int tile = board[cell / SIZE][cell % SIZE];
        if (tile < 0) putchar('_');
        else printf("%d", tile);
        putchar(cell % SIZE == SIZE - 1 ? '\n' : ' ');
    }
}

int update_board(const char command[], int board[SIZE][SIZE]) {
    int blank = 0;
    while (board[blank / SIZE][blank % SIZE] >= 0) blank++;
    int row = blank / SIZE + (strcmp(command, "down") == 0) - (strcmp(command, "up") == 0);
    int column = blank % SIZE + (strcmp(command, "right") == 0) - (strcmp(command, "left") == 0);
    if (row < 0 || row >= SIZE || column < 0 || column >= SIZE || board[row][column] < 0) return 0;
    board[blank / SIZE][blank % SIZE] = board[row][column];
    board[row][column] = -1;
    return 1;
}

int check_state(int board[SIZE][SIZE]) {
    int misplaced = 0;
    for (int cell = 0; cell < SIZE * SIZE; cell++) {
        int tile = board[cell / SIZE][cell % SIZE];
        misplaced += tile > 0 && tile != cell + 1;
    }
    return misplaced;
}
