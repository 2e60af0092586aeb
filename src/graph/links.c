/* links.c: keeps a graph's arcs in order, as links are added to its map.
 *
 * Sorting them all again for one more would take far longer than a query. So a long list has room
 * spread through it, in the form of repeats: an arc that is there twice changes no answer. A new
 * arc moves its neighbours up as far as the next repeat. */
#include "graph/lower.h"

#include <stdlib.h>

enum {
    FEWEST_SPACED = 8192, /* no engine keeps anything for each of so many links */
    ARCS_TO_A_REPEAT = 16,
    MOST_MOVED = 4096,
    MOST_ADDED = 256
};

static int compare_arcs(const gmi_arc *a, const gmi_arc *b, bool by_end) {
    int ends = GMI_COMPARE(gmi_cell_order(a->to), gmi_cell_order(b->to));
    int beginnings = GMI_COMPARE(gmi_cell_order(a->from), gmi_cell_order(b->from));
    int order = by_end ? 2 * ends + beginnings : 2 * beginnings + ends;
    if (order) return order;
    if (a->from_z != b->from_z) return GMI_COMPARE(a->from_z, b->from_z);
    if (a->to_z != b->to_z) return GMI_COMPARE(a->to_z, b->to_z);
    return a->units != b->units ? GMI_COMPARE(a->units, b->units) : a->is_root - b->is_root;
}

static int compare_arrivals(const void *a, const void *b) {
    return compare_arcs(a, b, true);
}

static int compare_departures(const void *a, const void *b) {
    return compare_arcs(a, b, false);
}

size_t gmi_arcs_from(const gmi_arc *arcs, size_t count, bool by_end, gm_cell cell) {
    size_t first = 0;
    while (first < count) {
        size_t middle = first + (count - first) / 2;
        if (gmi_cell_order(by_end ? arcs[middle].to : arcs[middle].from) < gmi_cell_order(cell))
            first = middle + 1;
        else
            count = middle;
    }
    return first;
}

static gmi_arc arc_of_link(const gmi_graph *graph, size_t index) {
    const gmi_network *net = &graph->net;
    gm_link link = graph->scene->map->links.items[index];
    gmi_link_layers zs = graph->scene->map->link_layers.items[index];
    return (gmi_arc){net->reverse ? link.to : link.from,
                     net->reverse ? link.from : link.to,
                     net->reverse ? zs.to : zs.from,
                     net->reverse ? zs.from : zs.to,
                     gmi_scale_units(&net->scale, link.cost, true),
                     gmi_scale_is_root(&net->scale, link.cost)};
}

/* Spreads the first `count` arcs over `room` places, by repeating some. */
static void space_arcs(gmi_arc *arcs, size_t count, size_t room) {
    for (size_t at = room; count < room && at--;) arcs[at] = arcs[(uint64_t)at * count / room];
}

/* Spreads the repeats evenly again. False if too few are left. */
static bool respace_arcs(gmi_arc *arcs, size_t room, bool by_end) {
    size_t count = 1;
    for (size_t i = 1; i < room; i++)
        if (compare_arcs(&arcs[i], &arcs[count - 1], by_end)) arcs[count++] = arcs[i];
    space_arcs(arcs, count, room);
    return room - count > room / (4 * (size_t)ARCS_TO_A_REPEAT);
}

/* False if there is no repeat near enough. */
static bool insert_arc(gmi_arc *arcs, size_t count, gmi_arc arc, bool by_end) {
    size_t at = gmi_arcs_from(arcs, count, by_end, by_end ? arc.to : arc.from);
    while (at < count && compare_arcs(&arcs[at], &arc, by_end) < 0) at++;
    for (size_t far = 1; far < MOST_MOVED; far++) {
        if (at + far < count && !compare_arcs(&arcs[at + far], &arcs[at + far - 1], by_end)) {
            memmove(arcs + at + 1, arcs + at, far * sizeof *arcs);
            arcs[at] = arc;
            return true;
        }
        if (far < at && !compare_arcs(&arcs[at - far], &arcs[at - far - 1], by_end)) {
            memmove(arcs + at - far - 1, arcs + at - far, far * sizeof *arcs);
            arcs[at - 1] = arc;
            return true;
        }
    }
    return false;
}

static bool add_arc(gmi_arc *arcs, size_t count, gmi_arc arc, bool by_end) {
    return insert_arc(arcs, count, arc, by_end) ||
           (respace_arcs(arcs, count, by_end) && insert_arc(arcs, count, arc, by_end));
}

bool gmi_graph_add_links(gmi_graph *graph) {
    const gm_map *map = graph->scene->map;
    gmi_network *net = &graph->net;
    if (graph->link_count < FEWEST_SPACED || graph->link_removals != map->link_removals ||
        map->links.count - graph->link_count > MOST_ADDED)
        return false;
    for (; graph->link_count < map->links.count; graph->link_count++) {
        gmi_arc arc = arc_of_link(graph, graph->link_count);
        net->has_free_moves |= arc.units == 0;
        if (arc.units > graph->heaviest) graph->heaviest = arc.units;
        if (!add_arc(net->arrivals.items, net->arrivals.count, arc, true) ||
            !add_arc(graph->departures.items, graph->departures.count, arc, false))
            return false;
    }
    return true;
}

bool gmi_lower_links(gmi_graph *graph) {
    gmi_network *net = &graph->net;
    size_t count = graph->link_count = graph->scene->map->links.count;
    size_t room = count + (count < FEWEST_SPACED ? 0 : count / ARCS_TO_A_REPEAT);
    graph->link_removals = graph->scene->map->link_removals;
    if (!GMI_RESERVE(graph->scene->allocator, net->arrivals, room) ||
        !GMI_RESERVE(graph->scene->allocator, graph->departures, room))
        return false;
    net->arrivals.count = graph->departures.count = room;
    if (!count) return true;
    for (size_t i = 0; i < count; i++) {
        gmi_arc arc = net->arrivals.items[i] = graph->departures.items[i] = arc_of_link(graph, i);
        net->has_free_moves |= arc.units == 0;
        if (arc.units > graph->heaviest) graph->heaviest = arc.units;
    }
    qsort(net->arrivals.items, count, sizeof(gmi_arc), compare_arrivals);
    qsort(graph->departures.items, count, sizeof(gmi_arc), compare_departures);
    space_arcs(net->arrivals.items, count, room);
    space_arcs(graph->departures.items, count, room);
    return true;
}
