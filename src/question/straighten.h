/* straighten.h: takes the needless swerves out of the plan of a piece like the king, whose diagonal
 * steps cost no more than straight ones, so that going aside and back again is free. */
#ifndef GMI_QUESTION_STRAIGHTEN_H
#define GMI_QUESTION_STRAIGHTEN_H

#include "answer/plan.h"
#include "search/successors.h"

/* Start from all zeros and an allocator. */
typedef struct gmi_straightener {
    const gm_allocator *allocator;
    bool knows_piece, swerves, is_staggered;
    gmi_successors successors;
    gmi_path path;
    size_t done; /* of the moves; set it to 0 for a new path */
} gmi_straightener;

/* May replace *path with one as cheap between the same states. The cache must be as the search left
 * it. GM_OK, or GM_PAUSED if it is to be called again; GM_CANCELLED or GM_NO_MEMORY. */
gm_status gmi_straighten(gmi_straightener *job, gmi_cache *cache, gmi_budget *budget,
                         const gmi_path **path);

void gmi_straightener_release(gmi_straightener *job);

#endif
