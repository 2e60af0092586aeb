/* corridors.c: makes the long form of a fan, and finds again what its jumps have skipped. */
#include "search/jumps/fans.h"

/* Looking ahead scans from points that a search may never expand, which pays only where scans are
 * short and few. */
enum { NARROW_BOX = 256, NARROW_JUMPS = 6, MOST_SKIPPED = 32 };

static bool is_narrow(const gmi_fan *fan) {
    return fan->count <= NARROW_JUMPS && !fan->has_links && !fan->is_crowded &&
           fan->high.x - fan->low.x + fan->high.y - fan->low.y <= NARROW_BOX;
}

/* The short fan of the point that a jump leads to. NULL if there is no memory. */
static const gmi_fan *fan_after(gmi_fans *fans, gmi_points *points, gmi_jump jump) {
    if (!gmi_fans_renew(fans, points, fans->nodes.items[jump.node].cell, jump.fan + 1)) return NULL;
    return &fans->list.items[jump.fan + 1];
}

static gmi_jump jump_on(const gmi_fans *fans, gmi_jump jump, const gmi_fan *fan) {
    gmi_jump next = fans->jumps.items[fan->first];
    next.units += jump.units;
    return next;
}

/* Follows a jump to the next choice. Its node becomes 0 at a dead end. The long fan's box takes in
 * every fan that was read, since a change to any of them may change the outcome. */
static bool run_corridor(gmi_fans *fans, gmi_points *points, gmi_jump *jump, gmi_fan *whole) {
    for (int skipped = 0; skipped < MOST_SKIPPED && jump->node; skipped++) {
        const gmi_fan *fan = fan_after(fans, points, *jump);
        if (!fan) return false;
        whole->low =
            (gm_cell){gmi_min(whole->low.x, fan->low.x), gmi_min(whole->low.y, fan->low.y)};
        whole->high =
            (gm_cell){gmi_max(whole->high.x, fan->high.x), gmi_max(whole->high.y, fan->high.y)};
        if (fan->count > 1 || !is_narrow(fan)) break;
        *jump = fan->count ? jump_on(fans, *jump, fan) : (gmi_jump){0};
    }
    return true;
}

static bool make_long_fan(gmi_fans *fans, gmi_points *points, const gmi_fan *old, gmi_fan *fan) {
    uint32_t old_count = old->skips ? old->count : 0;
    if (!is_narrow(fan)) {
        fans->dead_jumps += old_count;
        return true;
    }
    gmi_jump jumps[NARROW_JUMPS];
    uint16_t count = 0;
    for (uint32_t i = 0; i < fan->count; i++) {
        jumps[count] = fans->jumps.items[fan->first + i];
        if (!run_corridor(fans, points, &jumps[count], fan)) return false;
        count += jumps[count].node != 0;
    }
    if (!GMI_RESERVE(points->allocator, fans->jumps, fans->jumps.count + count)) return false;
    memcpy(fans->jumps.items + fans->jumps.count, jumps, count * sizeof *jumps);
    fan->count = count;
    fan->skips = true;
    gmi_fans_keep(fans, fan, old->first, old_count);
    return true;
}

bool gmi_fans_lengthen(gmi_fans *fans, gmi_points *points, gm_cell cell, uint32_t index) {
    if (index == GMI_SEED_FAN) return gmi_fans_renew(fans, points, cell, index);
    const gmi_fan old = fans->list.items[index];
    gmi_fan fan = old;
    if (!old.era || !gmi_points_stand(points, old.low, old.high, old.era)) {
        if (!gmi_fans_renew(fans, points, cell, index + 1)) return false;
        fan = fans->list.items[index + 1];
        if (!make_long_fan(fans, points, &old, &fan)) return false;
    }
    fan.era = (uint32_t)gmi_points_era(points);
    fans->list.items[index] = fan;
    return true;
}

/* The way that was taken is the lightest of those that lead there. */
bool gmi_fans_unskip(gmi_fans *fans, gmi_points *points, uint32_t from, uint32_t to,
                     gmi_jump_route *route) {
    gmi_jump origin = {from, fans->nodes.items[from].fan & ~GMI_EXPANDED, 0};
    if (!fans->list.items[origin.fan].skips) return true;
    if (!fan_after(fans, points, origin) ||
        !GMI_RESERVE(points->allocator, *route, route->count + MOST_SKIPPED))
        return false;
    const gmi_fan first = fans->list.items[origin.fan + 1];
    const size_t count = route->count;
    double least = INFINITY;
    for (uint32_t i = 0; i < first.count; i++) {
        gmi_jump jump = fans->jumps.items[first.first + i];
        gm_cell cells[MOST_SKIPPED];
        int skipped = 0;
        for (; jump.node != to && skipped < MOST_SKIPPED; skipped++) {
            const gmi_fan *fan = fan_after(fans, points, jump);
            if (!fan) return false;
            if (fan->count != 1 || !is_narrow(fan)) break;
            cells[skipped] = fans->nodes.items[jump.node].cell;
            jump = jump_on(fans, jump, fan);
        }
        if (jump.node != to || jump.units >= least) continue;
        least = jump.units;
        for (route->count = count; skipped--;)
            route->items[route->count++] = (gmi_waypoint){cells[skipped], GMI_DIRECTLY};
    }
    return true;
}
