/* cross.c: recognises the graphs whose whole visit is one function of the kernel. */
#include "program/program.h"

#include <stdlib.h>

static bool all_weigh_alike(const gmi_edge *const *steps) {
    return gmi_weigh_alike(steps[0], steps[1]) && gmi_weigh_alike(steps[0], steps[2]) &&
           gmi_weigh_alike(steps[0], steps[3]);
}

bool gmi_find_cross(const gmi_network *net, gmi_cross_steps *found) {
    bool has_outbox = net->planes == 2 && net->poses == 1 && net->outboxes.count == 1;
    if (net->planes != 1 + has_outbox || net->edges.count != 4 * (size_t)net->planes ||
        gmi_price_size(net) > 1)
        return false;
    const gmi_edge *steps[2][4] = {{NULL}}; /* by the plane that they lead to, and side */
    for (size_t i = 0; i < net->edges.count; i++) {
        const gmi_edge *edge = &net->edges.items[i];
        if (edge->from || edge->mask < 0 || abs(edge->dx) + abs(edge->dy) != 1) return false;
        steps[edge->to][edge->dx ? 1 + (edge->dx > 0) : 3 * (edge->dy > 0)] = edge;
    }
    bool all_priced = true;
    for (int side = 0; side < 4; side++) {
        if (!steps[0][side] || steps[0][side]->units != 1) return false;
        found->steps[side] = gmi_weight_of(steps[0][side], false);
        all_priced &= steps[0][side]->price >= 0;
    }
    bool is_even = all_weigh_alike(steps[0]);
    if (has_outbox) {
        if (!is_even || !all_weigh_alike(steps[1]) || net->price_count) return false;
        found->kind = GMI_CROSS_OUTBOX;
        found->outbox = gmi_weight_of(steps[1][0], false);
        return true;
    }
    bool is_plain = is_even && steps[0][0]->mask == 0 && steps[0][0]->price <= 0;
    found->kind = is_plain ? GMI_CROSS_PLAIN : GMI_CROSS_UNEVEN;
    return is_plain || all_priced;
}
