/* args.h: a command line, sorted into its flags. */
#ifndef CLI_ARGS_ARGS_H
#define CLI_ARGS_ARGS_H

#include "args/flags.h"
#include "base/text.h"

enum { MOST_OPERANDS = 2 };

typedef struct given_flag {
    flag which;
    const char *value;
} given_flag;

typedef struct args {
    const char *operands[MOST_OPERANDS]; /* NULL where left out */
    const char *last[FLAG_TOTAL];        /* NULL if not given; "" for a switch that is */
    given_flag *given;                   /* all of them in order, for those that repeat */
    size_t given_count;
    bool wants_help;
} args;

typedef struct command {
    const char *name;
    int (*run)(const args *line); /* returns the exit code */
    unsigned bit;                 /* IN_SOLVE or the like */
    size_t least_operands, most_operands;
    const char *usage, *summary, *details, *examples;
} command;

/* Sorts the words after the command's name, or fails. Release with args_free. */
args args_parse(const command *chosen, int count, char **words);
void args_free(args *line);

/* Each returns a flag's value, or `absent`; a bad value fails. */
int32_t args_whole(const args *line, flag which, int32_t least, int32_t most, int32_t absent);
double args_amount(const args *line, flag which, double absent);
size_t args_choice(const args *line, flag which, const char *const *names); /* 0 if absent */

double args_resolution(const args *line); /* 0 if absent */

/* Returns the index of `typed` among `names`, which end with NULL, or else fails with the choices.
 * `what` says what is being chosen. */
size_t choose(const char *what, const char *typed, const char *const *names);

void help_for_command(text *out, const command *chosen);
void help_for_all(text *out, const command *const *commands, size_t count);

#endif
