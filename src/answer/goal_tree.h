/* goal_tree.h: finds the goal's cell that is nearest to a box, among any number of goals.
 *
 * The cells are gathered in patches of 16x16 bits, and the patches in a k-d tree. */
#ifndef GMI_ANSWER_GOAL_TREE_H
#define GMI_ANSWER_GOAL_TREE_H

#include "base/table.h"
#include "graph/graph.h"
#include "search/task.h"

enum { GMI_FARTHEST_GOAL = 1 << 22 }; /* a goal may lie off the map, but within this of 0,0 */

typedef struct gmi_goal_patch {
    gm_cell corner;
    int32_t z, pose; /* either may be negative, for all */
    uint16_t rows[16];
} gmi_goal_patch;

typedef struct gmi_goal_branch {
    gm_rect box;
    uint32_t first, count; /* of its patches */
    uint32_t second;       /* its first child follows it; 0 in a leaf */
} gmi_goal_branch;

/* Start from all zeros and an allocator. */
typedef struct gmi_goal_tree {
    const gm_allocator *allocator;
    const gm_piece *piece;
    const gm_map *map;
    const double *grid;  /* of the goals' costs, or NULL */
    size_t grid_patches; /* that have been read */
    GMI_ARRAY(gmi_goal_patch) patches;
    GMI_ARRAY(gmi_goal_branch) branches;
    gmi_table numbers;
} gmi_goal_tree;

/* How near something is: first by squared distance, then by the degrees left to turn. */
typedef struct gmi_nearness {
    int64_t distance;
    double turn;
} gmi_nearness;

static inline bool gmi_is_nearer(gmi_nearness a, gmi_nearness b) {
    return a.distance < b.distance || (a.distance == b.distance && a.turn < b.turn);
}

/* Unless `with_headings`, no turn is ever left. False if there is no memory. */
bool gmi_goal_tree_begin(gmi_goal_tree *tree, const gmi_scene *scene, const gmi_places *goals,
                         bool with_headings);

/* GM_OK once it can be searched; or GM_PAUSED, GM_CANCELLED, GM_NO_MEMORY. */
gm_status gmi_goal_tree_build(gmi_goal_tree *tree, gmi_budget *budget);

/* Lowers *best to the nearness of a box in layer z, in a pose, if that is nearer. */
void gmi_goal_tree_find(const gmi_goal_tree *tree, gm_rect box, int32_t z, int32_t pose,
                        gmi_nearness *best);

void gmi_goal_tree_release(gmi_goal_tree *tree);

#endif
