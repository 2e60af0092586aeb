/* links.c: lets the fronts of the search on bits take a few links.
 *
 * A link takes a whole number of levels, rounded down. Once a front has seen its near end, its far
 * end joins the level that many later. The two fronts may also meet within a link, each having seen
 * one end. If the plan takes a link that was rounded, it proves nothing, and the engine gives up.
 */
#include "search/rays/rays.h"

/* A dearer link is rounded down to this, since a front waits for it one level at a time. */
enum { MOST_LINK_LEVELS = 4096 };

static uint64_t bit_of_cell(gm_cell cell) {
    return (uint64_t)1 << gmi_square_index(cell.x, cell.y);
}

bool gmi_rays_begin_links(gmi_rays *rays) {
    const gmi_network *net = &rays->graph->net;
    rays->links.count = 0;
    rays->bridge = NULL;
    rays->due[0] = rays->due[1] = 0;
    if (!GMI_RESERVE(rays->graph->scene->allocator, rays->links, net->arrivals.count)) return false;
    for (size_t i = 0; i < net->arrivals.count; i++) {
        const gmi_arc *arc = &net->arrivals.items[i];
        gmi_ray_link link = {
            .arc = arc, .ends = {arc->from, arc->to}, .seen_at = {GMI_UNSEEN, GMI_UNSEEN}};
        double moves = floor(arc->units / rays->units);
        link.levels = moves < MOST_LINK_LEVELS ? (size_t)moves : MOST_LINK_LEVELS;
        link.is_exact = (double)link.levels * rays->units == arc->units &&
                        (!link.levels || arc->is_root == rays->is_root);
        bool fits = true;
        for (int side = 0; side < 2; side++) {
            link.squares[side] =
                gmi_rays_square(rays, link.ends[side].x / 8, link.ends[side].y / 8);
            link.bits[side] = bit_of_cell(link.ends[side]);
            fits = fits && link.squares[side]->unseen[side] & link.bits[side];
        }
        if (fits) rays->links.items[rays->links.count++] = link;
    }
    return !rays->failed;
}

static void note_near_end(gmi_rays *rays, gmi_ray_link *link, size_t level) {
    int side = rays->side;
    link->seen_at[side] = level;
    if (level + link->levels > rays->due[side]) rays->due[side] = level + link->levels;
    if (link->seen_at[!side] == GMI_UNSEEN) return;
    size_t length = link->seen_at[0] + link->levels + link->seen_at[1];
    if (rays->bridge && length >= rays->bridge_length) return;
    rays->bridge = link;
    rays->bridge_length = length;
}

/* Returns whether the far end is new. A failure sets `failed`. */
static bool add_far_end(gmi_rays *rays, gmi_ray_link *link) {
    int side = rays->side;
    gmi_square *square = link->squares[!side];
    uint64_t fresh = square->fresh[0] | square->fresh[1];
    if (!(link->bits[!side] & square->unseen[side] & ~fresh)) return false;
    gmi_level_entry entry = {square, {0, 0}, link->ends[!side].x / 8, link->ends[!side].y / 8};
    if (!fresh && !gmi_pages_push(rays->graph->scene->allocator, &rays->fronts[side].entries,
                                  &entry, sizeof entry)) {
        rays->failed = true;
        return false;
    }
    square->fresh[0] |= link->bits[!side];
    square->fresh[1] |= link->bits[!side];
    link->was_taken[side] = true;
    return true;
}

void gmi_rays_take_links(gmi_rays *rays) {
    int side = rays->side;
    size_t level = rays->fronts[side].levels.count;
    for (bool added = true; added;) {
        added = false;
        for (gmi_ray_link *link = rays->links.items; link < rays->links.items + rays->links.count;
             link++) {
            const gmi_square *near = link->squares[side];
            if ((near->fresh[0] | near->fresh[1]) & link->bits[side] &&
                link->seen_at[side] == GMI_UNSEEN)
                note_near_end(rays, link, level);
            if (link->seen_at[side] + link->levels == level) added |= add_far_end(rays, link);
        }
    }
}

const gmi_ray_link *gmi_rays_link_to(const gmi_rays *rays, int side, gm_cell at) {
    for (size_t i = 0; i < rays->links.count; i++) {
        const gmi_ray_link *link = &rays->links.items[i];
        if (link->was_taken[side] && link->ends[!side].x == at.x && link->ends[!side].y == at.y)
            return link;
    }
    return NULL;
}
