/* hindrances.c: compares the legs of a route with what stands on the map. */
#include "search/jumps/hindrances.h"

size_t gmi_count_hindrances(const gmi_scene *scene) {
    size_t count = scene->units.all.count;
    for (int which = 0; which < GMI_OVERLAYS; which++) count += scene->overlays[which].count;
    return count;
}

GMI_INLINE bool box_meets(gm_cell low, gm_cell high, gm_rect box) {
    return (box.x <= high.x) & (box.x + box.width > low.x) & (box.y <= high.y) &
           (box.y + box.height > low.y);
}

bool gmi_hindrance_is_near(const gmi_graph *graph, const gm_cell *positions, size_t count) {
    const gmi_scene *scene = graph->scene;
    gm_cell low = {INT32_MAX, INT32_MAX};
    gm_cell high = {INT32_MIN, INT32_MIN};
    for (size_t i = 0; i < count; i++) {
        const gm_cell *at = &positions[i];
        low = (gm_cell){gmi_min(low.x, at->x - graph->reach), gmi_min(low.y, at->y - graph->reach)};
        high =
            (gm_cell){gmi_max(high.x, at->x + graph->reach), gmi_max(high.y, at->y + graph->reach)};
    }
    bool is_near = false;
    for (const gmi_cell_list *list = scene->overlays; list < scene->overlays + GMI_OVERLAYS; list++)
        for (size_t i = 0; i < list->count; i++)
            is_near |= box_meets(low, high, (gm_rect){list->items[i].x, list->items[i].y, 1, 1});
    for (size_t i = 0; i < scene->units.all.count; i++) {
        const gmi_unit *unit = &scene->units.all.items[i];
        is_near |= box_meets(low, high, unit->box) && unit->id != scene->mover.unit;
    }
    return is_near;
}

static bool legs_are_open(gmi_points *hindered, gm_cell from, gm_cell to) {
    gmi_legs legs = gmi_legs_between(&hindered->stepper, from, to);
    for (int leg = 0; leg < 2; leg++) {
        gm_cell step = gmi_step(legs.directions[leg]);
        gm_cell ends[2] = {from,
                           {from.x + step.x * legs.steps[leg], from.y + step.y * legs.steps[leg]}};
        int32_t doubtful = gmi_hindrance_is_near(hindered->graph, ends, 2) ? legs.steps[leg] : 0;
        while (doubtful--) {
            from = (gm_cell){from.x + step.x, from.y + step.y};
            gmi_location where = gmi_locate(hindered, from);
            if (!gmi_bit_at(gmi_block_at(hindered, where)->enters[legs.directions[leg]], where))
                return false;
        }
        from = ends[1];
    }
    return true;
}

static bool link_is_open(gmi_points *hindered, gm_cell from, gm_cell to) {
    gmi_location ends[2] = {gmi_locate(hindered, from), gmi_locate(hindered, to)};
    return gmi_bit_at(gmi_block_at(hindered, ends[0])->links, ends[0]) &&
           gmi_bit_at(gmi_block_at(hindered, ends[1])->fits, ends[1]);
}

bool gmi_route_is_open(gmi_points *hindered, const gmi_jump_route *route) {
    for (const gmi_waypoint *to = route->items + 1; to < route->items + route->count; to++)
        if (!(to->approach == GMI_BY_LINK ? link_is_open(hindered, to[-1].cell, to->cell)
                                          : legs_are_open(hindered, to[-1].cell, to->cell)))
            return false;
    return true;
}
