/* spans.h: cuts a graph's edges into spans, by the plane that they leave. */
#ifndef GMI_PROGRAM_SPANS_H
#define GMI_PROGRAM_SPANS_H

#include "program/program.h"

/* A plane's spans that stay in it and in the tile come first, up to `own_end`. */
typedef struct gmi_plane_spans {
    size_t first, own_end, end;
} gmi_plane_spans;

/* All zeros is an empty one. */
typedef struct gmi_span_table {
    GMI_ARRAY(gmi_span) list;
    GMI_ARRAY(gmi_plane_spans) planes;
} gmi_span_table;

/* False if there is no memory. */
bool gmi_cut_spans(gmi_span_table *spans, const gmi_graph *graph);
void gmi_span_table_release(gmi_span_table *spans, const gm_allocator *allocator);

#endif
