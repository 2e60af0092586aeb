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
} gmi_straightener;

/* A plan as cheap as `path` between the same states, or that itself. The cache must be as the
 * search left it. NULL if there is no memory. */
const gmi_path *gmi_straighten(gmi_straightener *job, gmi_cache *cache, const gmi_path *path);

void gmi_straightener_release(gmi_straightener *job);

#endif
