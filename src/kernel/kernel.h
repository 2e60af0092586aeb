/* kernel.h: relaxes the labels of one tile in vector registers, as a program says.
 *
 * A tile is 16x16 positions. It stores a sheet of labels for each plane, a row after another. The
 * kernel copies those sheets into its scratch and runs the program's ops until none changes
 * anything. A vector holds a row, so a chain of sideways steps runs down the rows of the transposed
 * sheet. It then pushes through each exit into a neighbour's rows.
 *
 * A vector cannot write a neighbour's column. So a tile also stores strips, which are its outer
 * columns laid out as rows, and takes them into its sheet when it is next visited:
 *
 *              from the north               a tile's labels
 *            +-+-+------+-+-+               +-----------+
 *            | | |      | | |               |   sheet   |  16 rows for each plane
 *      from  |0|2|      |3|1|  from         +-----------+
 *      west  | | |      | | |  east         |  strip 0  |  column 0
 *            | | |      | | |               |  strip 1  |  column 15
 *            +-+-+------+-+-+               |  strip 2  |  column 1, if a move goes two cells
 *              from the south               |    ...    |
 *
 * Invariant: a settled tile is the one fixed point of its edges, so the order of ops and the width
 * of vectors change nothing, and every kernel gives the same labels and keys.
 *
 * Offsets count lanes, which are labels of whichever type the search chose. */
#ifndef GMI_KERNEL_KERNEL_H
#define GMI_KERNEL_KERNEL_H

#include "base/bits.h"

#include <stdbool.h>
#include <stddef.h>

enum {
    GMI_SIDE = 16,
    GMI_SHEET = GMI_SIDE * GMI_SIDE,
    GMI_MASK_WORDS = 2 * GMI_SIDE, /* a mask's rows, then its columns */
    GMI_TRACKED_OPS = 64,          /* a longer program runs every op in every round */
    GMI_HEADINGS = 4,
    GMI_KEY_FACETS = 4,
    GMI_KEY_LANDMARKS = 4,
    GMI_KEY_TARGETS = 24,
    GMI_EXITS_AT_ONCE = 8
};

typedef enum gmi_lane { GMI_LANE_16, GMI_LANE_32, GMI_LANE_DOUBLE, GMI_LANES } gmi_lane;

/* The label of the unreached. A sum that would pass it is lost, and the search must go wider. */
#define GMI_UNREACHED_16 0xFFFF
#define GMI_UNREACHED_32 0x3FFFFFFF

#define GMI_NO_KEY UINT64_MAX

/* A key has 40 bits and never overstates. That of a double is its leading bits. */
static inline uint64_t gmi_key_of_double(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 23;
}

typedef struct gmi_tile {
    void *labels; /* sheets, then strips and entry rows */
    const uint16_t *masks;
    const void *prices; /* each a sheet, followed by its transpose unless it is of doubles */
    uint64_t pending;   /* the ops whose sources have changed */
    int32_t x, y;       /* counted in tiles */
    uint32_t number;    /* in reading order */
    /* The rest is the search's. The whole fills one cache line. */
    uint32_t stamp, order, first_mark;
    uint64_t key;
} gmi_tile;

/* What an edge weighs on arrival at each position of a tile. */
typedef struct gmi_weight {
    int32_t mask;  /* an offset into a tile's masks; negative for none */
    int32_t price; /* an index; negative for none */
    bool transposed;
    bool folded; /* for GMI_OP_CLOSE_FOLDED */
    uint32_t whole_units;
    double units;
} gmi_weight;

typedef struct gmi_plane {
    int32_t sheet, transposed; /* in the scratch */
    int32_t columns; /* at each side that have strips; with none, it has no transposed sheet */
    int32_t strips;  /* in a tile's labels: columns 0, 15, 1, 14 and so on */
    int32_t entry;   /* in a tile's labels: the one row that a transient plane keeps; 0 for none */
    int32_t entry_row; /* the same row in its sheet */
    uint64_t readers;  /* the ops that a change to the sheet wakes */
} gmi_plane;

/* A sweep follows a plane's own edges down the rows of a sheet and up them. */
typedef enum gmi_sweep {
    GMI_SWEEP_NONE,
    GMI_SWEEP_DOWN, /* these three have the weights: down, up */
    GMI_SWEEP_UP,
    GMI_SWEEP_BOTH,
    GMI_SWEEP_KING,  /* down, up, then each of them to the left and to the right */
    GMI_SWEEP_KNIGHT /* one weight for all eight */
} gmi_sweep;

typedef enum gmi_op_kind {
    /* A blend takes one step from so many sources. Each pair of them shares a weight. */
    GMI_OP_BLEND_1,
    GMI_OP_BLEND_2,
    GMI_OP_BLEND_4,
    /* Closing takes in a plane's strips, and sweeps it until it is quiet. */
    GMI_OP_CLOSE,
    /* The same, which a kernel may do in registers: there is one column of strips, and either only
     * straight steps sideways, or steps all four ways of which the opposite weigh alike. */
    GMI_OP_CLOSE_FOLDED,
    /* Closes the planes of the program's headings together, under their steps and turns. */
    GMI_OP_CLOSE_HEADINGS,
    /* Closes the first plane and the planes of the program's rides together. */
    GMI_OP_CLOSE_RIDES
} gmi_op_kind;

typedef struct gmi_op {
    gmi_op_kind kind;
    int32_t target;                /* of a blend, a sheet in the scratch; else a plane */
    gmi_sweep sweeps[2];           /* of the sheet, and of the transposed one */
    int32_t weights[6], across[2]; /* likewise, in a weight table */
    int32_t sources[4];            /* in the scratch, with the edge's offset */
    uint16_t lanes[4];             /* in which the source lies within the tile */
    uint64_t wakes;
} gmi_op;

/* A plane that steps along one axis, and that both planes of the other axis turn into. */
typedef struct gmi_heading {
    int32_t plane;
    int32_t onward, back, turn; /* weights in a weight table; `back` may be 0, for none */
} gmi_heading;

/* What the first plane does in one direction: a ride through a transient plane, and a step. */
typedef struct gmi_ride {
    int32_t plane;
    int32_t enter, within, land, step; /* weights in a weight table; `step` may be 0, for none */
} gmi_ride;

/* A cross is a first plane with four straight steps of one unit, times a price of a byte if any. */
typedef enum gmi_cross_kind {
    GMI_CROSS_PLAIN,  /* all have the first mask and price */
    GMI_CROSS_UNEVEN, /* each has its own, as on slopes */
    GMI_CROSS_OUTBOX /* all weigh alike, as do four more into a second plane; there are no prices */
} gmi_cross_kind;

typedef struct gmi_cross_steps {
    gmi_cross_kind kind;
    gmi_weight steps[4]; /* north, west, east, south */
    gmi_weight outbox;
} gmi_cross_steps;

enum { GMI_FLAT, GMI_UPRIGHT };

/* A domino is two planes, each with four steps of one unit, and eight pivots through squares of
 * 2x2. These are offsets into a tile's labels and masks. */
typedef struct gmi_domino {
    int32_t sheets[2], strips[2], steps[2];      /* flat, then upright */
    int32_t square, square_above, square_before; /* at a position, north of it and west of it */
    uint16_t pivot_units;
} gmi_domino;

/* A robot is four headings that step onward for one unit under one mask, and turn anywhere. */
typedef struct gmi_robot {
    int32_t sheets[GMI_HEADINGS]; /* south, north, east, west */
    int32_t strips[2];            /* east, west */
    int32_t mask;
    uint16_t turn_units;
} gmi_robot;

/* Some graphs have a whole visit as one function. A knight is one plane with eight leaps of one
 * unit, under the first mask. */
typedef enum gmi_visit_kind {
    GMI_VISIT_PROGRAM,
    GMI_VISIT_CROSS,
    GMI_VISIT_DOMINO,
    GMI_VISIT_KNIGHT,
    GMI_VISIT_ROBOT,
    GMI_VISIT_KINDS
} gmi_visit_kind;

/* One edge into one row of a neighbour. */
typedef struct gmi_exit_edge {
    int32_t source;
    int16_t shift;       /* along the row; the lanes whose source lies outside its row are barred */
    bool weighs_as_next; /* which leads into the same row */
    gmi_weight weight;
} gmi_exit_edge;

/* A row of a neighbour, and all that leads into it. */
typedef struct gmi_exit_row {
    int32_t target; /* in the neighbour's labels */
    int32_t row;
    bool transposed;
    float anchor[2]; /* along the row and across it, with `row` added */
    bool turns;
    float turning[2][2]; /* likewise: what is owed if the goal lies back, or onward */
    const gmi_exit_edge *exit_edges, *exit_edges_end;
    uint64_t wakes;
} gmi_exit_row;

typedef struct gmi_exit {
    int32_t dx, dy; /* counted in tiles */
    const gmi_exit_row *exit_rows, *exit_rows_end;
} gmi_exit;

typedef struct gmi_program {
    const gmi_plane *planes;
    const gmi_op *ops;
    const gmi_weight *weights; /* a weight table's first sheet bars the way; these follow it */
    const gmi_exit *exits;
    int32_t plane_count, kept_planes, op_count, weight_count, exit_count;
    int32_t tile_lanes, sheet_lanes; /* of a tile's labels, and of the scratch */
    uint64_t first_ops; /* begin every visit, as they make the sheets that tiles do not keep */
    gmi_heading headings[GMI_HEADINGS]; /* south, north, east, west */
    gmi_ride rides[GMI_HEADINGS];       /* likewise */
    int32_t first_op;                   /* where the first round begins */
    bool has_prices;
    bool short_prices, wide_prices; /* a price takes 16 bits, or is a double; else it is a byte */
    gmi_visit_kind visit;
    gmi_cross_steps cross;
    gmi_domino domino;
    gmi_robot robot;
} gmi_program;

/* A potential for every label, in quanta. What is left from a node is at least as far as its
 * potential lies below `low` or above `high`. */
typedef struct gmi_landmark {
    const uint16_t *potentials;
    const uint32_t *offsets; /* of each tile's, by its number; laid out as its labels */
    float quantum;
    uint16_t low, high;
} gmi_landmark;

static inline const uint16_t *gmi_potentials(const gmi_landmark *landmark, const gmi_tile *tile) {
    return landmark->potentials + landmark->offsets[tile->number];
}

/* A box that plans head for, and the least that is left from there. Index 0 is x, and 1 is y. */
typedef struct gmi_target {
    double low[2], high[2], units;
} gmi_target;

/* A lower bound on what is left from a position: the least, over the targets, of the way there and
 * the target's units. The way is the greatest over the facets of pace times distance.
 *
 * Kernels read one target, as `low`, `high` and `base`, and `cap` stands for all the others. They
 * read it in doubles, in floats (`quick`) or, in `cross`, in 16 bits (`whole`). */
typedef struct gmi_heuristic {
    int32_t facets;
    double price;     /* that the paces count terrain at */
    uint64_t savings; /* in units: a kernel's keys may overstate by so much; see bound/usual.h */
    double pace[GMI_KEY_FACETS][2], low[2], high[2], base, cap;
    float quick_pace[GMI_KEY_FACETS][2], quick_low[2], quick_high[2], quick_base, quick_cap;
    uint16_t whole_pace, whole_low[2], whole_high[2], whole_base, whole_cap;
    uint16_t half_low[2], half_high[2]; /* in half cells, for the visits that know their pace */
    bool is_whole; /* the 16-bit form says all of it, for every plane, and there are no landmarks */
    int32_t landmark_count;
    gmi_landmark landmarks[GMI_KEY_LANDMARKS];
    double beyond_targets; /* bounds the plans through links that are no targets */
    int32_t target_count;
    gmi_target targets[GMI_KEY_TARGETS]; /* the goals, then the starts of links by rising units */
} gmi_heuristic;

static inline double gmi_distance_to_box(const gmi_heuristic *heuristic, int axis, double at) {
    return at < heuristic->low[axis]    ? heuristic->low[axis] - at
           : at > heuristic->high[axis] ? at - heuristic->high[axis]
                                        : 0;
}

/* Where an exit leads. The kernel sets `key` and `wakes` if some of the labels fall. */
typedef struct gmi_neighbour {
    gmi_tile *tile;
    void *labels;
    uint64_t key, wakes;
} gmi_neighbour;

typedef struct gmi_scratch {
    const gmi_program *program;
    void *sheets;
    void *weight_table; /* of the tile in hand */
} gmi_scratch;

/* The part of an edge that leads from one tile into one tile, which may be the same. */
typedef struct gmi_span {
    int32_t dx, dy; /* counted in tiles */
    int32_t plane;  /* that it leads to */
    int32_t rows;   /* how many rows down it goes, from one tile's to the other's */
    int32_t
        source; /* where a lane's source lies, counted from the same lane of the source's sheet */
    uint16_t lanes; /* in which the source lies within its tile */
    gmi_weight weight;
    double least; /* that it weighs anywhere */
} gmi_span;

/* The key of a plane has 31 bits and never overstates. That of a double is its leading bits. */
static inline int32_t gmi_span_key(gmi_lane lane, double units) {
    uint64_t bits = 0;
    memcpy(&bits, &units, sizeof bits);
    return lane == GMI_LANE_DOUBLE ? (int32_t)(bits >> 32) : (int32_t)units;
}

static inline double gmi_span_key_units(gmi_lane lane, int32_t key) {
    uint64_t bits = (uint64_t)key << 32;
    double units = 0;
    memcpy(&units, &bits, sizeof units);
    return lane == GMI_LANE_DOUBLE ? units : key;
}

/* The rows that a span leads to from some rows; each is a bit. */
static inline uint32_t gmi_span_rows(const gmi_span *span, uint32_t rows) {
    return rows << GMI_SIDE >> (GMI_SIDE - span->rows) & 0xFFFF;
}

typedef struct gmi_span_target {
    const gmi_tile *tile;
    const void *left; /* a sheet of lower bounds on what is left */
    int32_t plane;    /* for `close_spans` */
    bool short_prices, wide_prices;
} gmi_span_target;

/* Settles a tile and pushes through all its exits, given a heuristic in 16 bits. It keeps no
 * account of pending ops. Returns a bit for each neighbour whose labels fell. */
typedef uint32_t gmi_whole_visit(const gmi_scratch *scratch, gmi_tile *tile,
                                 gmi_neighbour *neighbours, const gmi_heuristic *heuristic);

typedef struct gmi_kernel {
    /* Readies scratch whose memory has been set. */
    void (*prepare)(const gmi_scratch *scratch);
    void (*clear)(void *labels, int32_t lanes);
    void (*transpose)(void *to, const void *from); /* transposes a sheet */
    void (*settle)(const gmi_scratch *scratch, gmi_tile *tile);
    /* From the tile that was settled last. Returns a bit for each neighbour whose labels fell. */
    uint32_t (*push)(const gmi_scratch *scratch, const gmi_exit *exits, int32_t count,
                     gmi_neighbour *neighbours, const gmi_heuristic *heuristic);
    gmi_whole_visit *visits[GMI_VISIT_KINDS]; /* NULL where the lanes or the vectors do not suit */
    /* The highest label that is not unreached, or 0. NULL for doubles. */
    int32_t (*highest)(const void *labels, int32_t lanes);
    /* Copies a plane to `sheet`, which has a spare row at each end, and follows its own spans there
     * from `rows` until they are quiet. Returns those and all that fell. Not for 16 bits.
     */
    uint32_t (*close_spans)(const gmi_span *spans, int32_t count, void *sheet, uint32_t rows,
                            const gmi_span_target *own);
    /* Lowers `rows` of a tile from such a sheet. Returns those that fell, and if any did, sets *key
     * to the key of the least of their labels plus what is left. Not for 16 bits. */
    uint32_t (*relax_span)(const gmi_span *span, const void *sheet, uint32_t rows,
                           const gmi_span_target *into, int32_t *key);
} gmi_kernel;

typedef struct gmi_kernel_set {
    const char *name;
    const gmi_kernel *by_lane[GMI_LANES];
} gmi_kernel_set;

/* Those that this CPU can run, fastest first, then NULL. */
const gmi_kernel_set *gmi_kernel_set_at(size_t index);

#endif
