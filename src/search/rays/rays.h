/* rays.h: the search for riders whose moves all cost the same, such as the rook.
 *
 * It is breadth-first from both ends, on squares of 8x8 positions that are one word each. A level
 * is found by filling along each direction from the level before. A fill stops at what was seen
 * earlier, since that has sent its own rays, so the work is linear in the cells. */
#ifndef GMI_SEARCH_RAYS_RAYS_H
#define GMI_SEARCH_RAYS_RAYS_H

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
    GMI_ARRAY(gmi_level_entry) entries;
    GMI_ARRAY(size_t) levels; /* where each begins among the entries */
    size_t level_end;         /* of the last; beyond it, the next is being found */
} gmi_front;

typedef struct gmi_ray {
    int32_t move;
    int32_t steps; /* the most; 0 if there is no such move, and INT32_MAX for no limit */
} gmi_ray;

typedef struct gmi_rays {
    gmi_workspace *space;
    const gmi_task *task;
    const gmi_graph *graph;
    uint64_t version, mask_version; /* of the lowering, when it was last looked at */
    const char *unsuited;           /* why the graph is not for this search, or NULL */
    const gmi_kernel_set *kernels;  /* only for their instruction set */
    gmi_ray directions[9];          /* by 3 * (dy + 1) + dx + 1 */
    double units;                   /* of every move */
    bool is_root, has_diagonals, has_limits;
    gmi_block_grid grid;
    gmi_front fronts[2];
    int side;      /* that is advancing */
    size_t cursor; /* its next entry */
    double most_moves;
    bool floods; /* only the side with the seeds advances */
    int seeded_side;
    bool goal_fits, met, failed;
    gm_cell meeting;
    gmi_square outside;
    gmi_best best;
    gmi_path path;
} gmi_rays;

/* GM_OK once the fronts have met or one has run dry; or GM_PAUSED, GM_CANCELLED, GM_NO_MEMORY. */
gm_status gmi_rays_run(gmi_rays *rays, gmi_budget *budget);

/* Turns the levels of a flood that is over into labels. False if there is no memory. */
bool gmi_rays_paint(const gmi_rays *rays, gmi_labels *labels);

static inline size_t gmi_rays_length(const gmi_rays *rays) {
    return rays->fronts[0].levels.count + rays->fronts[1].levels.count - 2;
}

typedef struct gmi_square_block {
    gmi_block head;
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

/* Makes the fresh positions of the advancing side its next level. */
bool gmi_rays_close_level(gmi_rays *rays);

#endif
