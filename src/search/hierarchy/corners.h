/* corners.h: lists the corners of a map, and traces the roads and spans of each. */
#ifndef GMI_SEARCH_HIERARCHY_CORNERS_H
#define GMI_SEARCH_HIERARCHY_CORNERS_H

#include "search/hierarchy/contract.h"
#include "search/jumps/scan.h"

typedef struct gmi_corner {
    gm_cell cell;
    uint8_t wanted, traced; /* ways out */
} gmi_corner;

/* The corners of one row of a block of jump points. */
typedef struct gmi_corner_row {
    uint64_t bits;
    uint32_t first;
} gmi_corner_row;

typedef struct gmi_placed_span {
    uint32_t stretch, span;
} gmi_placed_span;

/* Start from all zeros, and the first three. Corners are numbered in the order of their blocks. */
typedef struct gmi_survey {
    gmi_points *points;
    const gmi_hierarchy *index; /* for its size and weights */
    gmi_contraction *graph;     /* needed only for tracing */
    gmi_corner_row *rows;
    GMI_ARRAY(gmi_corner) corners;
    GMI_ARRAY(uint32_t) untraced;
    GMI_ARRAY(gmi_placed_span) spans;
    int64_t obstacles; /* about how many can be passed on either side */
    gmi_scan scan;     /* of a sample of the corners */
    uint64_t scans, sightings;
    bool failed; /* for lack of memory */
} gmi_survey;

void gmi_survey_release(gmi_survey *survey);

/* Lists the corners of the block at x, y, and marks them as untraced. */
void gmi_survey_block(gmi_survey *survey, int32_t x, int32_t y);

/* About how many roads there will be for each corner. */
static inline double gmi_survey_degree(const gmi_survey *survey) {
    return 0.7 * (double)survey->sightings / (double)(survey->scans + 1); /* some count twice */
}

/* Traces one of `untraced`, which may add others. */
void gmi_survey_trace(gmi_survey *survey);

#endif
