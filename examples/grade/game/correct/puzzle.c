/* The 15-puzzle game. Commands move the blank, which is typed as -1. */
#include <stdio.h>
#include <string.h>

#define SIDE 4
#define CELLS (SIDE * SIDE)
#define BLANK (-1)

static int scan_board(int board[CELLS]) {
    puts("Enter initial board state");
    for (int cell = 0; cell < CELLS; cell++) {
        if (scanf("%d", &board[cell]) != 1) return 0;
    }
    return 1;
}

static void print_board(const int board[CELLS]) {
    for (int cell = 0; cell < CELLS; cell++) {
        if (board[cell] == BLANK) printf("_");
        else printf("%d", board[cell]);
        putchar(cell % SIDE == SIDE - 1 ? '\n' : ' ');
    }
}

/* The number of tiles out of position. */
static int check_state(const int board[CELLS]) {
    int astray = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        astray += board[cell] != BLANK && board[cell] != cell + 1;
    }
    return astray;
}

static void update_board(int board[CELLS], const char *command) {
    int blank = 0;
    while (board[blank] != BLANK) blank++;
    int row = blank / SIDE, column = blank % SIDE;
    if (strcmp(command, "up") == 0) row--;
    else if (strcmp(command, "down") == 0) row++;
    else if (strcmp(command, "left") == 0) column--;
    else if (strcmp(command, "right") == 0) column++;
    else {
        puts("Invalid Command!");
        return;
    }
    if (row < 0 || row >= SIDE || column < 0 || column >= SIDE) {
        puts("Invalid Move!");
        return;
    }
    board[blank] = board[row * SIDE + column];
    board[row * SIDE + column] = BLANK;
}

int main(void) {
    int board[CELLS];
    char command[256];
    if (!scan_board(board)) return 1;
    while (check_state(board) > 0) {
        print_board(board);
        printf("Number of tiles out of position: %d\n", check_state(board));
        printf("Make a move: ");
        if (scanf("%255s", command) != 1 || strcmp(command, "exit") == 0) return 0;
        update_board(board, command);
    }
    puts("Final board state");
    print_board(board);
    puts("You Won!");
    return 0;
}
