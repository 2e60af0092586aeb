/* command.c: the files and values that the command reads itself.
 *
 * The first byte picks a command line, and the rest is its file, or the value of its flag. No line
 * writes a file. */
#define _POSIX_C_SOURCE 200809L
#include "blocks.h"
#include "fuzz.h"

#include <jansson.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int command_main(int count, char **arguments);
_Noreturn void command_exit(int code);

#define ROOMS "examples/rooms.txt"
#define SOLVE "solve", ROOMS, "--piece", "domino", "--from", "1,1", "--to", "7,3"

enum { MOST_WORDS = 12 };

/* FILE and @FILE stand for the input as a file, and TEXT for the input itself. */
static const struct {
    const char *seed;
    const char *words[MOST_WORDS];
} LINES[] = {
    {"Trips\nid;from_x;from_y;to_x;to_y;to_pose\r\n\"a \"\"b\"\"\";1;1;7;3;vertical\n# c\n;1;x\n",
     {"batch", ROOMS, "--piece", "domino", "--threads", "1", "--queries", "FILE"}},
    {"version 1\n0\trooms.map\t14\t7\t1\t1\t7\t3\t8\n",
     {"batch", ROOMS, "--threads", "1", "--queries", "FILE"}},
    {"name,x,y,pose\ndock,1,1,any\n\"far, end\",0.75m,0.25m,\n",
     {"matrix", ROOMS, "--resolution", "0.5", "--threads", "1", "--places", "FILE"}},
    {"{\"cost\": 1, \"start\": {\"x\": 1, \"y\": 1, \"pose\": \"horizontal\"}, \"moves\": "
     "[{\"name\": "
     "\"shift\", \"x\": 2, \"y\": 1, \"pose\": \"horizontal\", \"cost\": 1}]}",
     {"check", ROOMS, "--piece", "domino", "FILE"}},
    {"{\"cost\": 1, \"start\": {\"x\": 1, \"y\": 1}, \"moves\": [{\"name\": \"go\", \"x\": 3, "
     "\"y\": 1, "
     "\"cost\": 1}]}",
     {"check", ROOMS, "--piece", "rook", "FILE"}},
    {"3\n.X.\n.X.\n...\n0 0 0 2\n", {"judge", "castle", "FILE", "--show"}},
    {"[[0, 0, 0], [1, 0, 0], [0, 0, 0]]", {"judge", "blocks", "FILE", "--show"}},
    {"2,2 # a crate\n3 1\n", {SOLVE, "--why", "--block", "@FILE"}},
    {"x,y,pose\n2,2,vertical\n", {SOLVE, "--count", "--from", "@FILE"}},
    {"1,1:1,2\n", {SOLVE, "--fence", "@FILE"}},
    {"x1,y1,x2,y2,cost\n1,1,7,3,sqrt2\n", {SOLVE, "--json", "--link", "@FILE"}},
    {"1.5m,0.5m:any", {SOLVE, "--resolution", "0.5", "--to", "TEXT"}},
    {"1,1:7,3:2.5", {SOLVE, "--link", "TEXT"}},
    {"4.5", {SOLVE, "--nearest", "--max-cost", "TEXT"}},
    {"2,2,0:90deg=1.5", {SOLVE, "--json", "--to", "TEXT"}},
    {"0.5m,1m:2m,1m:1m,2m", {SOLVE, "--resolution", "0.5", "--block", "TEXT"}},
    {"x,y,z,pose,cost\n2,2,0,any,3\n", {SOLVE, "--csv", "--to", "@FILE"}},
    {"2,2:vertical\n3 1 0\n", {SOLVE, "--smooth", "--via", "@FILE"}},
    {"0.5m,15deg", {SOLVE, "--resolution", "0.5", "--tolerance", "TEXT"}},
    {"3,decay=0.5,inscribed=1,weight=2", {SOLVE, "--inflate", "TEXT"}},
    {"key=1,fuel=2", {SOLVE, "--set", "TEXT"}},
    {"flag key\ncounter n 0..3\ntouch k if n < 2 then key = 1\nmove go by 1,0 onto not k then n += "
     "1\n",
     {"pieces", "FILE", "--show"}},
    {".=3,'#'=wall,~=0.5", {SOLVE, "--legend", "TEXT"}},
};

static jmp_buf way_out;

void command_exit(int code) {
    REQUIRE(code == 2);
    longjmp(way_out, 1);
}

/* Returns a name for a scratch file that holds the bytes, after an @. */
static char *as_file(const uint8_t *bytes, size_t length) {
    static FILE *scratch;
    static char name[32];
    if (!scratch) scratch = tmpfile();
    REQUIRE(scratch && ftruncate(fileno(scratch), 0) == 0);
    REQUIRE(pwrite(fileno(scratch), bytes, length, 0) == (ssize_t)length);
    snprintf(name, sizeof name, "@/dev/fd/%d", fileno(scratch));
    return name;
}

/* A command that fails leaves its memory to the system. One that returns must have freed it all,
 * which LeakSanitizer checks. */
static void run_command(int count, char **arguments) {
    json_set_alloc_funcs(malloc, free);
    blocks_watch();
    if (setjmp(way_out)) {
        blocks_free_all();
        return;
    }
    int code = command_main(count, arguments);
    blocks_forget();
    REQUIRE(code >= 0 && code <= 2);
}

void fuzz_command(const uint8_t *bytes, size_t length) {
    if (length < 2 || bytes[1] == '@') return; /* as TEXT, it would name a file */
    REQUIRE(access(ROOMS, R_OK) == 0);         /* run it from the root of the project */
    const char *const *words = LINES[bytes[0] % COUNT_OF(LINES)].words;
    char *text = string_of(bytes + 1, length - 1);
    char *file = as_file(bytes + 1, length - 1);
    char *arguments[MOST_WORDS + 2] = {"gridmove"};
    int count = 1;
    for (int i = 0; i < MOST_WORDS && words[i]; i++)
        arguments[count++] = !strcmp(words[i], "FILE")    ? file + 1
                             : !strcmp(words[i], "@FILE") ? file
                             : !strcmp(words[i], "TEXT")  ? text
                                                          : (char *)words[i];
    run_command(count, arguments);
    free(text);
}

void sow_commands(void) {
    for (int i = 0; i < COUNT_OF(LINES); i++)
        sow((const char[]){(char)(COUNT_OF(LINES) + i), 0}, LINES[i].seed);
}
