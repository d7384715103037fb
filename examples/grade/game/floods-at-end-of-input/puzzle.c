/* Compares pointers, so it never sees `exit`, and prompts for ever: output-limit. */
#include <stdio.h>

int main(void) {
    char command[20];
    const char *typed = command, *quit = "exit";
    puts("Enter initial board state");
    while (typed != quit) {
        printf("Make a move: ");
        scanf("%19s", command);
        puts("Invalid Command!");
    }
}
