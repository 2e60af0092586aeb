#include "output/terminal.h"

#include "base/number.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static int32_t extent(const char *variable, int32_t measured) {
    enum { LEAST = 20, MOST = 4000 };
    const char *stated = getenv(variable);
    int32_t value = 0;
    fault why;
    if (!stated || !read_whole(stated, &value, &why) || value <= 0) value = measured;
    if (value < LEAST) return LEAST;
    return value > MOST ? MOST : value;
}

terminal terminal_measure(void) {
    terminal screen = {.attached = isatty(STDOUT_FILENO)};
    struct winsize size = {0};
    if (!screen.attached || ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || !size.ws_col)
        size = (struct winsize){.ws_col = 100, .ws_row = 60};
    screen.columns = extent("COLUMNS", size.ws_col);
    screen.rows = extent("LINES", size.ws_row);
    const char *refusal = getenv("NO_COLOR");
    const char *kind = getenv("TERM");
    screen.coloured =
        screen.attached && !(refusal && *refusal) && !(kind && strcmp(kind, "dumb") == 0);
    return screen;
}

void terminal_put(text *out, const terminal *screen, const char *colour, char character) {
    if (screen->coloured && colour) {
        text_format(out, "\x1b[%sm%c\x1b[0m", colour, character);
    } else {
        text_char(out, character);
    }
}
