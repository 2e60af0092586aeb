/* spans.h: cuts a graph's edges into spans, by the plane that they leave. */
#ifndef GMI_PROGRAM_SPANS_H
#define GMI_PROGRAM_SPANS_H

#include "program/program.h"

/* A plane's spans that stay in it and in the tile come first, up to `own_end`. */
typedef struct gmi_plane_spans {
    size_t first, own_end, end;
} gmi_plane_spans;

/* All zeros is an empty one. */
typedef struct gmi_spans {
    GMI_ARRAY(gmi_span) list;
    GMI_ARRAY(gmi_plane_spans) planes;
} gmi_spans;

/* False if there is no memory. */
bool gmi_cut_spans(gmi_spans *spans, const gmi_graph *graph);
void gmi_spans_release(gmi_spans *spans, const gm_allocator *allocator);

#endif
