/* Plays the first legal column. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    static char request[1 << 16];
    while (fgets(request, sizeof request, stdin)) {
        printf("%d\n", atoi(strchr(strstr(request, "\"legal\""), '[') + 1));
        fflush(stdout);
    }
}
