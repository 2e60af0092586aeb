/* help.c: lays out --help from the tables of commands and flags. */
#include "args/args.h"

static void list_flags(text *out, const command *chosen, const char *heading, flag first,
                       flag end) {
    for (flag which = first; which < end; which++) {
        if (!(FLAGS[which].commands & chosen->bit)) continue;
        if (heading) text_format(out, "\n%s\n", heading);
        heading = NULL;
        const flag_info *info = &FLAGS[which];
        size_t help_column = out->length + 24;
        text_format(out, "  %s %s ", info->name, info->value ? info->value : "");
        if (out->length < help_column) text_repeat(out, ' ', help_column - out->length);
        text_format(out, "%s\n", info->help);
    }
}

void help_for_command(text *out, const command *chosen) {
    text_format(out, "usage: gridmove %s %s\n\n%s", chosen->name, chosen->usage, chosen->details);
    list_flags(out, chosen, "Options:", FLAG_PIECE, FLAG_COUNT);
    list_flags(out, chosen, "Output:", FLAG_COUNT, FLAG_BLOCK);
    list_flags(out, chosen,
               "The world (each may be repeated, or given a list as @FILE):", FLAG_BLOCK,
               FLAG_LEGEND);
    list_flags(out, chosen, "The map:", FLAG_LEGEND, FLAG_TOTAL);
    text_format(out, "\nExamples:\n%s", chosen->examples);
}

void help_for_all(text *out, const command *const *commands, size_t count) {
    text_add(out, "gridmove finds the exact cheapest plan for any piece on a grid.\n\n"
                  "usage: gridmove COMMAND [ARGUMENTS]\n\nCommands:\n");
    for (size_t i = 0; i < count; i++)
        text_format(out, "  %-8s%s\n", commands[i]->name, commands[i]->summary);
    text_add(out,
             "\nA place is X,Y: the column from the left and the row from the top, from 0.\n"
             "A file named - is standard input.\n"
             "The exit code is 0 for an answer, 1 for no plan and 2 for bad input.\n\n"
             "Examples:\n"
             "  printf 'S.#.\\n..#G\\n....\\n' | gridmove solve - --piece knight\n"
             "  gridmove solve examples/rooms.txt --piece domino --picture plan.svg\n"
             "  gridmove pieces\n\n"
             "'gridmove COMMAND --help' tells more; 'gridmove --version' gives the version.\n");
}
