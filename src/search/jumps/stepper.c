/* stepper.c: reads a stepper off the lowered edges, and finds the bypass of each turn. */
#include "search/jumps/stepper.h"

static int direction_of(int32_t dx, int32_t dy) {
    int direction = 0;
    while (direction < GMI_DIRECTIONS &&
           (gmi_step(direction).x != dx || gmi_step(direction).y != dy))
        direction++;
    return direction;
}

static double step_units(const gmi_stepper *stepper, int direction) {
    if (direction == GMI_NO_DIRECTION) return 0;
    return direction % 2 ? stepper->diagonal : stepper->straight;
}

/* Among equally cheap ways into a cell, the one whose last step ranks highest is kept. A bypass
 * that is no cheaper ends in a higher rank, so the kept way is never the one that is pruned. */
static int step_rank(int direction) {
    return direction % 2 ? 0 : direction % 4 ? 1 : 2;
}

/* Shorter bypasses are tried first, since fewer walls can spoil them. */
static bool find_bypass(const gmi_stepper *stepper, int in, int out, gmi_bypass *bypass) {
    double units = step_units(stepper, in) + step_units(stepper, out);
    gm_cell end = {gmi_step(in).x + gmi_step(out).x, gmi_step(in).y + gmi_step(out).y};
    for (int first = GMI_NO_DIRECTION; first >= 0; first--) {
        int last = direction_of(end.x - gmi_step(first).x, end.y - gmi_step(first).y);
        if (last == GMI_NO_DIRECTION || (!stepper->has_diagonals && (first | last) % 2)) continue;
        double other = step_units(stepper, first) + step_units(stepper, last);
        if (other > units || (other == units && step_rank(last) <= step_rank(out))) continue;
        *bypass = (gmi_bypass){(uint8_t)first, (uint8_t)last};
        return true;
    }
    return false;
}

static bool read_edges(const gmi_network *net, gmi_stepper *stepper) {
    for (size_t i = 0; i < net->edges.count; i++) {
        const gmi_edge *edge = &net->edges.items[i];
        int direction = direction_of(edge->dx, edge->dy);
        if (direction == GMI_NO_DIRECTION || stepper->directions >> direction & 1 ||
            edge->price != net->edges.items[0].price || edge->mask == GMI_NONE)
            return false;
        stepper->directions |= (uint8_t)(1 << direction);
        stepper->edges[direction] = *edge;
    }
    stepper->has_diagonals = stepper->directions == 0xFF;
    for (int direction = 2; direction < GMI_DIRECTIONS; direction++)
        if (stepper->edges[direction].units != stepper->edges[direction % 2].units) return false;
    return stepper->has_diagonals || stepper->directions == 0x55;
}

bool gmi_stepper_of(const gmi_network *net, gmi_stepper *stepper) {
    *stepper = (gmi_stepper){0};
    if (net->planes != 1 || net->has_rules || !read_edges(net, stepper)) return false;
    stepper->straight = stepper->edges[0].units;
    stepper->diagonal = stepper->has_diagonals ? stepper->edges[1].units : 2 * stepper->straight;
    if (stepper->straight <= 0 || stepper->diagonal < stepper->straight ||
        (stepper->has_diagonals && stepper->diagonal >= 2 * stepper->straight))
        return false;
    int stride = stepper->has_diagonals ? 1 : 2;
    for (int in = 0; in < GMI_DIRECTIONS; in += stride) {
        for (int out = 0; out < GMI_DIRECTIONS; out += stride) {
            if (out == (in ^ 4)) continue; /* straight back */
            bool is_turn = find_bypass(stepper, in, out, &stepper->bypasses[in][out]);
            (is_turn ? stepper->turns : stepper->natural)[in] |= (uint8_t)(1 << out);
        }
    }
    return true;
}

gmi_legs gmi_legs_between(const gmi_stepper *stepper, gm_cell from, gm_cell to) {
    int32_t across = abs(to.x - from.x);
    int32_t down = abs(to.y - from.y);
    int horizontal = to.x < from.x ? GMI_WEST : GMI_EAST;
    int vertical = to.y < from.y ? GMI_NORTH : GMI_SOUTH;
    if (!stepper->has_diagonals) return (gmi_legs){{vertical, horizontal}, {down, across}};
    int diagonal = to.y < from.y ? (to.x < from.x ? 5 : 7) : (to.x < from.x ? 3 : 1);
    return (gmi_legs){{diagonal, across > down ? horizontal : vertical},
                      {gmi_min(across, down), abs(across - down)}};
}
