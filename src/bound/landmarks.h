/* landmarks.h: fields from and to a few far places, which bound the cost between any two.
 *
 * Blockers, allies and stops only take moves away, so the bounds still hold with them, except for a
 * piece that slides. */
#ifndef GMI_BOUND_LANDMARKS_H
#define GMI_BOUND_LANDMARKS_H

#include "cache/tile_block.h"
#include "graph/marks.h"

enum { GMI_MOST_LANDMARKS = 24 };

/* Toward a place, the potential is `ceiling` less the cost; else it is the cost. A node that the
 * field did not reach counts as costing `ceiling`. No edge raises a potential by more than it
 * weighs. */
typedef struct gmi_landmark_table {
    uint16_t *potentials;
    uint32_t *offsets;
    uint32_t quantum;
    uint16_t ceiling;
    bool toward;
} gmi_landmark_table;

struct gm_landmarks {
    gm_allocator allocator;
    const gm_map *map;
    const gm_piece *piece;
    uint64_t version; /* of the map */
    bool needs_walls; /* the piece slides */
    bool two_way;     /* every move can be undone at the same cost, so a field bounds both ways */
    struct gmi_hierarchy *hierarchy; /* or NULL; it comes in place of the tables */
    int32_t count;
    gmi_landmark_table tables[GMI_MOST_LANDMARKS];
};

/* Gives the heuristic the landmarks that best bound the way between the marked seeds and goals.
 * False if one of them proves that there is no way. */
bool gmi_landmarks_aim(const gm_landmarks *landmarks, const gmi_mark_list *marks,
                       gmi_heuristic *heuristic);

#endif
