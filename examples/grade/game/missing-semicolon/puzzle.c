/* Does not compile: build-failed. */
#include <stdio.h>

int main(void) {
    puts("Enter initial board state")
    return 0;
}
