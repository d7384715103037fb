/* Makes room for two gibibytes of history, and clears it: memory-limit. */
#include <stdlib.h>
#include <string.h>

char *history[2048];

int main(void) {
    for (int page = 0; page < 2048; page++) history[page] = memset(malloc(1 << 20), ' ', 1 << 20);
}
