/* main.c: picks the command. */
#include "commands/commands.h"
#include "output/sink.h"

#include <string.h>

static const command *const COMMANDS[] = {
    &SOLVE_COMMAND, &BATCH_COMMAND, &FIELD_COMMAND, &MATRIX_COMMAND, &CHECK_COMMAND,
    &MOVES_COMMAND, &TRAPS_COMMAND, &JUDGE_COMMAND, &PIECES_COMMAND, &INFO_COMMAND};

static const command *find_command(const char *name) {
    const char *names[COUNT_OF(COMMANDS) + 1] = {NULL};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) names[i] = COMMANDS[i]->name;
    return COMMANDS[choose("the command", name, names)];
}

static int show_help(const command *chosen) {
    text out = {0};
    if (chosen) {
        help_for_command(&out, chosen);
    } else {
        help_for_all(&out, COMMANDS, COUNT_OF(COMMANDS));
    }
    print(&out);
    return EXIT_ANSWERED;
}

static int show_version(void) {
    text out = {0};
    text_format(&out, "gridmove %s\nkernels:", gm_version());
    for (size_t i = 0; gm_kernel_name(i); i++) text_format(&out, " %s", gm_kernel_name(i));
    text_char(&out, '\n');
    print(&out);
    return EXIT_ANSWERED;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        text out = {0};
        help_for_all(&out, COMMANDS, COUNT_OF(COMMANDS));
        fail("a command is needed\n\n%.*s", (int)out.length - 1, out.bytes);
    }
    const char *first = argv[1];
    if (strcmp(first, "--version") == 0) return show_version();
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0)
        return show_help(argc > 2 ? find_command(argv[2]) : NULL);
    const command *chosen = find_command(first);
    args line = args_parse(chosen, argc - 2, argv + 2);
    protect_inputs(&line);
    int code = line.wants_help ? show_help(chosen) : chosen->run(&line);
    args_free(&line);
    stop_if_interrupted();
    return code;
}
