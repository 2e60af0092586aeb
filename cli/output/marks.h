/* marks.h: lists the cells that a scene marks on its map. */
#ifndef CLI_OUTPUT_MARKS_H
#define CLI_OUTPUT_MARKS_H

#include <gridmove/draw.h>

/* Where two meet, the later one shows. */
typedef enum mark {
    MARK_NONE,
    MARK_COVERED,
    MARK_CROSSED,
    MARK_LINK,
    MARK_LANDING,
    MARK_WAYPOINT,
    MARK_STOP,
    MARK_ALLY,
    MARK_BLOCKER,
    MARK_VIA,
    MARK_GOAL,
    MARK_NEAREST,
    MARK_START,
    MARK_OBSTACLE,
    MARK_TOTAL
} mark;

typedef struct marker {
    void (*visit)(void *context, mark kind, int32_t x, int32_t y); /* perhaps outside the map */
    void *context;
    int32_t layer;   /* whose marks to visit, or GM_EVERY_LAYER */
    bool with_trail; /* also every cell that the piece covers along the way */
} marker;

void visit_marks(const gm_scene *scene, const marker *pen);

#endif
