/* rides.c: recognises a piece of one pose that rides or slides in the four straight directions. */
#include "program/program.h"

/* South, north, east, west; GMI_NONE for any other offset. */
static int heading_of(const gmi_edge *edge) {
    if (!edge->dx && (edge->dy == 1 || edge->dy == -1)) return edge->dy < 0;
    if (!edge->dy && (edge->dx == 1 || edge->dx == -1)) return 2 + (edge->dx < 0);
    return GMI_NONE;
}

bool gmi_find_rides(const gmi_network *net, gmi_ride_edges found[GMI_HEADINGS]) {
    if (net->reverse || net->kept_planes != 1 || net->planes <= GMI_HEADINGS) return false;
    memset(found, 0, GMI_HEADINGS * sizeof *found);
    const gmi_edge *end = net->edges.items + net->edges.count;
    for (const gmi_edge *edge = net->edges.items; edge < end; edge++) {
        int heading = heading_of(edge);
        /* The pose's own edges must all be straight steps, since no other op closes its plane. */
        if (!edge->from && !edge->to) {
            if (heading == GMI_NONE || found[heading].step) return false;
            found[heading].step = edge;
        } else if (!edge->from && heading != GMI_NONE) {
            found[heading].enter = edge;
        }
    }
    for (gmi_ride_edges *ride = found; ride < found + GMI_HEADINGS; ride++) {
        if (!ride->enter) return false;
        for (const gmi_edge *edge = net->edges.items; edge < end; edge++)
            if (edge->from == ride->enter->to) *(edge->to ? &ride->within : &ride->land) = edge;
    }
    return true;
}
