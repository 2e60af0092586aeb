/* args.h: the flags, and a command line sorted into them. */
#ifndef CLI_ARGS_ARGS_H
#define CLI_ARGS_ARGS_H

#include "base/text.h"

typedef enum flag {
    FLAG_PIECE,
    FLAG_FROM,
    FLAG_TO,
    FLAG_QUERIES,
    FLAG_PLACES,
    FLAG_POSE,
    FLAG_WITHIN,
    FLAG_NEAREST,
    FLAG_MAX_COST,
    FLAG_COUNT,
    FLAG_WHY,
    FLAG_THREADS,
    FLAG_PREPARE,
    FLAG_JSON,
    FLAG_SHOW,
    FLAG_SOURCE,
    FLAG_OUTPUT,
    FLAG_PICTURE,
    FLAG_CROP,
    FLAG_ANIMATE,
    FLAG_BLOCK,
    FLAG_PASS,
    FLAG_STOP,
    FLAG_FENCE,
    FLAG_LINK,
    FLAG_LEGEND,
    FLAG_COSTS,
    FLAG_RESOLUTION,
    FLAG_UNKNOWN,
    FLAG_WALL_LAYER,
    FLAG_WALL_PROPERTY,
    FLAG_LEVEL,
    FLAG_FORMAT,
    FLAG_SKIP_LINES,
    FLAG_TOTAL
} flag;

/* Sets of flags. */
#define TAKES(name) (UINT64_C(1) << FLAG_##name)
#define TAKES_WORLD (TAKES(BLOCK) | TAKES(PASS) | TAKES(STOP) | TAKES(FENCE) | TAKES(LINK))
#define TAKES_MAP                                                                                  \
    (TAKES(LEGEND) | TAKES(COSTS) | TAKES(RESOLUTION) | TAKES(UNKNOWN) | TAKES(WALL_LAYER) |       \
     TAKES(WALL_PROPERTY) | TAKES(LEVEL) | TAKES(FORMAT) | TAKES(SKIP_LINES))

typedef struct flag_info {
    const char *name;  /* with its dashes */
    const char *value; /* what help calls its value; NULL for a switch */
    const char *help;
} flag_info;

extern const flag_info FLAGS[FLAG_TOTAL];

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
    uint64_t takes, needs;        /* sets of flags */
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

/* Returns the index of `typed` among `names`, which end with NULL, or else fails with the choices.
 * `what` says what is being chosen. */
size_t choose(const char *what, const char *typed, const char *const *names);

void help_for_command(text *out, const command *chosen);
void help_for_all(text *out, const command *const *commands, size_t count);

#endif
