/* rays.h: the search for riders whose moves all cost the same, such as the rook.
 *
 * It is breadth-first from both ends, on squares of 8x8 positions that are one word each. A level
 * is found by filling along each direction from the level before. A fill stops at what was seen
 * earlier, since that has sent its own rays, so the work is linear in the cells.
 *
 * It knows only walls and links. Where the map has a few fences, arrows or dear cells, it searches
 * as if it had none, and gives up if the plan touches one: see bound/plain.h. */
#ifndef GMI_SEARCH_RAYS_RAYS_H
#define GMI_SEARCH_RAYS_RAYS_H

#include "base/pages.h"
#include "bound/plain.h"
#include "search/engine.h"

extern const gmi_engine gmi_rays_engine;

/* Bit 8y + x is the position x, y. */
typedef struct gmi_square {
    uint64_t unseen[2]; /* where the piece fits, less what the starts or the goals have reached */
    uint64_t fresh[2];  /* in the level that is being found, as in an entry */
} gmi_square;

/* The part of a level that lies in one square. A position that an unlimited ray has reached has
 * nothing to add along the same row or column, so the bits are kept by what they still owe: a ray
 * along their row, or one along their column. */
typedef struct gmi_level_entry {
    gmi_square *square;
    uint64_t owing[2];
    int32_t x, y; /* counted in squares */
} gmi_level_entry;

/* One end of the search. */
typedef struct gmi_front {
    gmi_pages entries;
    gmi_pages levels; /* where each begins among the entries */
    size_t level_end; /* of the last; beyond it, the next is being found */
} gmi_front;

/* Finding, closing and forgetting so many entries take too little time to be counted as work. */
enum { GMI_FREE_ENTRIES = 4096 };

GMI_INLINE gmi_level_entry *gmi_front_entry(const gmi_front *front, size_t index) {
    return gmi_pages_item(&front->entries, index, sizeof(gmi_level_entry));
}

GMI_INLINE size_t gmi_level_start(const gmi_front *front, size_t level) {
    return *(const size_t *)gmi_pages_item(&front->levels, level, sizeof(size_t));
}

typedef struct gmi_ray {
    int32_t move;
    int32_t steps; /* the most; 0 if there is no such move, and INT32_MAX for no limit */
} gmi_ray;

#define GMI_UNSEEN (SIZE_MAX / 2)

/* Index 0 is the end where it begins, and the front from the starts. */
typedef struct gmi_ray_link {
    const gmi_arc *arc;
    gm_cell ends[2];
    gmi_square *squares[2];
    uint64_t bits[2];
    size_t levels;     /* that it takes */
    size_t seen_at[2]; /* the level at which each front saw its own end, or GMI_UNSEEN */
    bool was_taken[2]; /* it was the front's first way to the other end */
    bool is_exact;     /* it weighs as much as so many moves */
} gmi_ray_link;

typedef struct gmi_rays {
    gmi_workspace *space;
    const gmi_task *task;
    const gmi_graph *graph;
    uint64_t version, mask_version; /* of the lowering, when it was last looked at */
    const char *unsuited;           /* why the graph is not for this search, or NULL */
    const gmi_kernel_set *kernels;  /* only for their instruction set */
    gmi_ray directions[9];          /* by 3 * (dy + 1) + dx + 1 */
    double units;                   /* of every move */
    int32_t longest;                /* of its rides, in steps */
    bool is_root, has_diagonals, has_limits;
    gmi_block_grid grid;
    gmi_front fronts[2];
    int side;                /* that is advancing */
    size_t cursor;           /* its next entry */
    size_t batched, crossed; /* the last batch's entries, and the squares of their rays */
    bool is_closing;         /* its level is found, but not yet all marked as seen */
    double most_moves;
    bool floods; /* only the side with the seeds advances */
    int seeded_side;
    bool goal_fits, met, failed;
    gm_cell meeting;
    bool is_painting;
    uint64_t paintings;
    size_t painted_blocks;         /* that are new, and yet to be paid for */
    size_t painted, painted_level; /* the next entry, and its level */
    bool is_tracing;
    int traced_side; /* on which the plan is being read back, from a position in a level */
    gm_cell traced;
    size_t traced_level;
    gmi_plain plain;
    bool is_plain; /* for this piece, the whole map is */
    GMI_ARRAY(gmi_ray_link) links;
    size_t due[2];              /* the last level that a link leads to */
    const gmi_ray_link *bridge; /* of the shortest plan with a link between the fronts, or NULL */
    size_t bridge_length;
    gmi_square outside;
    gmi_best best;
    gmi_path path;
} gmi_rays;

/* GM_OK once the fronts have met or one has run dry; or GM_PAUSED, GM_CANCELLED, GM_NO_MEMORY. */
gm_status gmi_rays_run(gmi_rays *rays, gmi_budget *budget);

/* Turns the levels of a flood that is over into labels. It returns as gmi_rays_run does. */
gm_status gmi_rays_paint(gmi_rays *rays, gmi_labels *labels, gmi_budget *budget);

static inline size_t gmi_rays_length(const gmi_rays *rays) {
    return rays->fronts[0].levels.count + rays->fronts[1].levels.count - 2;
}

typedef struct gmi_square_block {
    gmi_block head;
    uint64_t painting; /* the last that gave it labels */
    gmi_square squares[64];
    uint64_t fits[64];
} gmi_square_block;

/* For a square whose block is missing or off the map. A failure sets `failed`. */
gmi_square *gmi_rays_fill_square(gmi_rays *rays, int32_t x, int32_t y);

/* Of a square in its block, or of a position in its square. */
GMI_INLINE int gmi_square_index(int32_t x, int32_t y) {
    return (y & 7) * 8 + (x & 7);
}

GMI_INLINE gmi_square *gmi_block_square(gmi_block *block, int32_t x, int32_t y) {
    return &((gmi_square_block *)block)->squares[gmi_square_index(x, y)];
}

static inline gmi_square *gmi_rays_square(gmi_rays *rays, int32_t x, int32_t y) {
    gmi_block *block = gmi_blocks_find(&rays->grid, x >> 3, y >> 3);
    return block ? gmi_block_square(block, x, y) : gmi_rays_fill_square(rays, x, y);
}

/* Lists the links, before any position is seen. False if there is no memory. */
bool gmi_rays_begin_links(gmi_rays *rays);

/* Notes the links that the fresh positions begin, and adds those that links lead to by now. */
void gmi_rays_take_links(gmi_rays *rays);

/* The link by which a front first reached a position, or NULL. */
const gmi_ray_link *gmi_rays_link_to(const gmi_rays *rays, int side, gm_cell at);

/* Writes the moves of the path, and uses the levels up. GM_UNREACHABLE if they are no plan of the
 * true map at their cost; else it returns as gmi_rays_run does. */
gm_status gmi_rays_trace(gmi_rays *rays, size_t length, gmi_budget *budget);

/* Makes the fresh positions of the advancing side its next level. */
bool gmi_rays_close_level(gmi_rays *rays);

#endif
