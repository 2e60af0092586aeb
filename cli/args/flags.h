/* flags.h: every flag, and the commands that take it. */
#ifndef CLI_ARGS_FLAGS_H
#define CLI_ARGS_FLAGS_H

/* In the order that help lists them. */
typedef enum flag {
    FLAG_PIECE,
    FLAG_FOOTPRINT,
    FLAG_NO_REVERSE,
    FLAG_SET,
    FLAG_FROM,
    FLAG_TO,
    FLAG_VIA,
    FLAG_VISIT,
    FLAG_QUERIES,
    FLAG_PLACES,
    FLAG_POSE,
    FLAG_WITHIN,
    FLAG_METRIC,
    FLAG_SIGHT,
    FLAG_TOLERANCE,
    FLAG_NEAREST,
    FLAG_KEEP_HEADING,
    FLAG_MAX_COST,
    FLAG_ADVANCE,
    FLAG_TIES,
    FLAG_THREADS,
    FLAG_PREPARE,

    FLAG_COUNT,
    FLAG_PLANS,
    FLAG_WHY,
    FLAG_SMOOTH,
    FLAG_PATH,
    FLAG_ENGINE,
    FLAG_ARRAY,
    FLAG_MOST,
    FLAG_JSON,
    FLAG_CSV,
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
    FLAG_LAYERS,
    FLAG_LAYER,
    FLAG_WRAP,
    FLAG_HEIGHTS,
    FLAG_HEIGHT_LEGEND,
    FLAG_RESOLUTION,
    FLAG_UNKNOWN,
    FLAG_FREE_THRESH,
    FLAG_OCCUPIED_THRESH,
    FLAG_COSTMAP,
    FLAG_INFLATE,
    FLAG_KEEPOUT,
    FLAG_SPEED_MASK,
    FLAG_WALL_LAYER,
    FLAG_WALL_PROPERTY,
    FLAG_WALL_TILES,
    FLAG_PROJECT,
    FLAG_LEVEL,
    FLAG_FORMAT,
    FLAG_SKIP_LINES,
    FLAG_SKIP_COLUMNS,
    FLAG_TOTAL
} flag;

/* Sets of commands. */
enum {
    IN_SOLVE = 1 << 0,
    IN_BATCH = 1 << 1,
    IN_FIELD = 1 << 2,
    IN_MATRIX = 1 << 3,
    IN_CHECK = 1 << 4,
    IN_MOVES = 1 << 5,
    IN_TRAPS = 1 << 6,
    IN_JUDGE = 1 << 7,
    IN_PIECES = 1 << 8,
    IN_INFO = 1 << 9
};

enum {
    REPEATS = 1,   /* every value counts; of other flags, only the last */
    NAMES_FILE = 2 /* one that the command reads */
};

typedef struct flag_info {
    const char *name;  /* with its dashes */
    const char *value; /* what help calls its value; NULL for a switch */
    unsigned commands, traits;
    const char *help;
} flag_info;

extern const flag_info FLAGS[FLAG_TOTAL];

#endif
