/* marks.h: the placements that some places stand for, as bits by tile and pose. */
#ifndef GMI_GRAPH_MARKS_H
#define GMI_GRAPH_MARKS_H

#include "graph/scene.h"

enum { GMI_SEED = -1, GMI_MARK_SIDE = 16 };

/* The seeds, or the placements that meet a goal, in one pose of one tile. Places that differ
 * only in where they lie share one, so that a zone takes memory by its area. */
typedef struct gmi_mark {
    uint32_t next;  /* in the same tile: an index plus 1, or 0 */
    gm_cell corner; /* of the tile */
    int32_t pose;
    int32_t goal;   /* which best it counts toward, or GMI_SEED */
    uint32_t place; /* its index among the seeds or the goals */
    /* Each is NULL, or has something for each position: its extra units, in the lanes that
     * gmi_sheet_lane names; and, if it has several seeds, the place behind it. */
    void *sheet;
    uint32_t *owners;
    double extra; /* the units that beginning or ending here adds, if it has no sheet */
    /* On a layered graph, `rows` do not allow for walls, and these say in which layers it counts.
     */
    int32_t z; /* or GMI_EVERY_Z */
    uint32_t values;
    bool needs_values, needs_goal_if;
    bool ends;      /* it stands for a goal, so allies rule it out */
    bool is_sifted; /* in a field: `rows` has only the seeds whose label is their extra, so that is
                       not kept */
    uint16_t rows[GMI_MARK_SIDE];
} gmi_mark;

typedef GMI_ARRAY(gmi_mark) gmi_mark_list;

#endif
