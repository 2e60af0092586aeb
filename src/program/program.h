/* program.h: compiles a graph's edges into a kernel's program. */
#ifndef GMI_PROGRAM_PROGRAM_H
#define GMI_PROGRAM_PROGRAM_H

#include "bound/pace.h"
#include "kernel/kernel.h"

/* An edge that goes no further sideways than this leaves a tile through strips. */
enum { GMI_MOST_STRIPS = 4 };

/* A program and the memory behind it. All zeros is an empty one. */
typedef struct gmi_compiled {
    gmi_program program;
    GMI_ARRAY(gmi_plane) planes;
    GMI_ARRAY(gmi_op) ops;
    GMI_ARRAY(gmi_weight) weights;
    GMI_ARRAY(gmi_exit) exits;
    GMI_ARRAY(gmi_exit_row) exit_rows;
    GMI_ARRAY(gmi_exit_edge) exit_edges;
    const gmi_exit
        *outbox_exits; /* of a forward graph: from each outbox to its pose, in the same place */
} gmi_compiled;

/* If there is no memory, the result is fit only to compile again. */
bool gmi_compile(gmi_compiled *compiled, const gmi_graph *graph, const gmi_pace *pace);
void gmi_compiled_release(const gm_allocator *allocator, gmi_compiled *compiled);

static inline int32_t gmi_strip_of_column(int32_t column) {
    return column < GMI_SIDE / 2 ? 2 * column : 2 * (GMI_SIDE - 1 - column) + 1;
}

/* ---- Shared by the files of the compiler ---- */

/* The edges behind a gmi_heading. */
typedef struct gmi_heading_edges {
    int32_t plane;
    const gmi_edge *onward, *back, *turns[2];
} gmi_heading_edges;

/* Whether the graph is four headings, with no other edges but on the spot. */
bool gmi_find_headings(const gmi_network *net, gmi_heading_edges found[GMI_HEADINGS]);

/* The edges behind a gmi_ride. */
typedef struct gmi_ride_edges {
    const gmi_edge *enter, *within, *land, *step;
} gmi_ride_edges;

bool gmi_find_rides(const gmi_network *net, gmi_ride_edges found[GMI_HEADINGS]);

bool gmi_find_cross(const gmi_network *net, gmi_cross_steps *found);

/* Also fills in the program's `cross`, `domino` or `robot`. The planes must have been laid out. */
gmi_visit_kind gmi_find_visit(const gmi_graph *graph, const gmi_plane *planes,
                              gmi_program *program);

bool gmi_compile_exits(gmi_compiled *compiled, const gmi_graph *graph, const gmi_pace *pace);

/* False if either is NULL. */
static inline bool gmi_weigh_alike(const gmi_edge *a, const gmi_edge *b) {
    return a && b && a->mask == b->mask && a->price == b->price && a->units == b->units;
}

static inline gmi_weight gmi_weight_of(const gmi_edge *edge, bool transposed) {
    int32_t mask = edge->mask < 0 ? -1 : edge->mask * GMI_MASK_WORDS + transposed * GMI_SIDE;
    uint32_t whole = edge->units < GMI_UNREACHED_32 ? (uint32_t)edge->units : 0;
    return (gmi_weight){mask, edge->price, transposed, false, whole, edge->units};
}

static inline bool gmi_uses_strips(const gmi_edge *edge) {
    return edge->dx && edge->dx >= -GMI_MOST_STRIPS && edge->dx <= GMI_MOST_STRIPS &&
           edge->dy > -GMI_SIDE && edge->dy < GMI_SIDE;
}

/* The lanes whose source lies in the same row of 16, when it is `shift` lanes before. */
static inline uint16_t gmi_lanes_within(int32_t shift) {
    return (uint16_t)gmi_bit_span(shift, shift + GMI_SIDE - 1);
}

#endif
