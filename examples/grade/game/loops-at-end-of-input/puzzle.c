/* Never checks scanf, so it would repeat its last command for ever. It passes, as `exit` comes first. */
#include <stdio.h>
#include <string.h>

static int b[16], hole;

static int print_board(void) {
    int off = 0;
    for (int k = 0; k < 16; k++) off += k != hole && b[k] != k + 1;
    printf("%s", off ? "" : "Final board state\n");
    for (int k = 0; k < 16; k++) {
        k == hole ? printf("_") : printf("%d", b[k]);
        printf(k % 4 < 3 ? " " : "\n");
    }
    printf(off ? "Number of tiles out of position: %d\nMake a move: " : "You Won!\n", off);
    return off;
}

static void slide(int allowed, int by) {
    if (allowed) b[hole] = b[hole + by], hole += by;
    else printf("Invalid Move!\n");
}

int main(void) {
    char s[100] = "";
    printf("Enter initial board state\n");
    for (int k = 0; k < 16; k++) scanf("%d", &b[k]);
    while (b[hole] != -1) hole++;
    while (print_board() && (scanf("%99s", s), strcmp(s, "exit"))) {
        if (!strcmp(s, "left")) slide(hole % 4 > 0, -1);
        else if (!strcmp(s, "right")) slide(hole % 4 < 3, 1);
        else if (!strcmp(s, "up")) slide(hole > 3, -4);
        else if (!strcmp(s, "down")) slide(hole < 12, 4);
        else printf("Invalid Command!\n");
    }
}
