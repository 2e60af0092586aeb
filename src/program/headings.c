/* headings.c: recognises a piece that steps as it faces and turns on the spot. */
#include "program/program.h"

#include <stdlib.h>

/* Few enough for a program that keeps account of pending ops. */
enum { MOST_EDGES = 32 };

/* Gives each plane its steps, as if it faced south or east. False if any other edge goes anywhere.
 */
static bool find_steps(const gmi_network *net, gmi_heading_edges *by_plane) {
    for (const gmi_edge *edge = net->edges.items; edge < net->edges.items + net->edges.count;
         edge++) {
        if (!edge->dx && !edge->dy) continue;
        gmi_heading_edges *own = &by_plane[edge->to];
        const gmi_edge **step = edge->dx + edge->dy > 0 ? &own->onward : &own->back;
        const gmi_edge *other = own->onward ? own->onward : own->back;
        if (edge->from != edge->to || abs(edge->dx) + abs(edge->dy) != 1 || *step ||
            (other && !other->dx != !edge->dx))
            return false;
        *step = edge;
    }
    return true;
}

/* Takes a plane that steps in the heading's direction, and if it can, only in that. */
static bool take_plane(gmi_heading_edges *by_plane, int heading, gmi_heading_edges *found) {
    int32_t chosen = GMI_NONE;
    for (int32_t plane = 0; plane < GMI_HEADINGS; plane++) {
        const gmi_edge *onward = heading % 2 ? by_plane[plane].back : by_plane[plane].onward;
        const gmi_edge *back = heading % 2 ? by_plane[plane].onward : by_plane[plane].back;
        if (!onward || !onward->dx != (heading < 2) || (chosen != GMI_NONE && back)) continue;
        *found = (gmi_heading_edges){.plane = chosen = plane, .onward = onward, .back = back};
    }
    if (chosen != GMI_NONE) by_plane[chosen] = (gmi_heading_edges){0};
    return chosen != GMI_NONE;
}

static const gmi_edge *turn_between(const gmi_network *net, int32_t from, int32_t to) {
    for (uint32_t i = net->first_edge.items[to]; i < net->first_edge.items[to + 1]; i++)
        if (net->edges.items[i].from == from) return &net->edges.items[i];
    return NULL;
}

bool gmi_find_headings(const gmi_network *net, gmi_heading_edges found[GMI_HEADINGS]) {
    gmi_heading_edges by_plane[GMI_HEADINGS] = {0};
    if (net->planes != GMI_HEADINGS || net->kept_planes != GMI_HEADINGS ||
        net->edges.count > MOST_EDGES || !find_steps(net, by_plane))
        return false;
    for (int heading = 0; heading < GMI_HEADINGS; heading++)
        if (!take_plane(by_plane, heading, &found[heading])) return false;
    for (int heading = 0; heading < GMI_HEADINGS; heading++) {
        const gmi_edge **turns = found[heading].turns;
        for (int i = 0; i < 2; i++)
            turns[i] =
                turn_between(net, found[(heading < 2 ? 2 : 0) + i].plane, found[heading].plane);
        if (!gmi_weigh_alike(turns[0], turns[1])) return false;
    }
    return true;
}
