/* land.c: lets the rays of the search of lines land, a block at a time.
 *
 * No landing can lead on for less than its ray's key and the cheapest ride. So landings wait until
 * the search has come that far, and each block's are then made together, while it is in the cache.
 */
#include "search/lines/offer.h"

gmi_landing_page *gmi_lines_add_page(gmi_lines *lines, gmi_line_block *block) {
    gmi_landing_page *page = gmi_pool_take(lines->allocator, &lines->pages, sizeof *page);
    if (!page) {
        lines->failed = true;
        return NULL;
    }
    page->next = NULL;
    page->count = 0;
    if (block->last_page) {
        block->last_page->next = page;
        return block->last_page = page;
    }
    if (!lines->first_owed)
        lines->deadline = lines->key + (lines->lowered->graph.departures.count ? lines->linked_delay
                                                                               : lines->delay);
    block->next_owed = lines->first_owed;
    lines->first_owed = block;
    return block->first_page = block->last_page = page;
}

/* A landing that is the first at its price. */
typedef struct first_landing {
    const gmi_landings *by;
    int32_t x, y;
    uint32_t hint;
} first_landing;

GMI_INLINE void fetch_landing(const gmi_lines *lines, gmi_line_node node, int32_t price) {
    const gmi_network *net = &lines->lowered->graph.net;
    const gmi_tile *tile = gmi_line_tile(node);
    size_t at = gmi_lane_at(node.x, node.y, 0);
    GMI_PREFETCH(gmi_hint_at(lines->labels, tile, (size_t)node.pose * GMI_SHEET + at));
    GMI_PREFETCH((const char *)tile->labels +
                 ((size_t)node.pose * GMI_SHEET + at) * gmi_lane_bytes(lines->labels->lane));
    if (price >= 0)
        GMI_PREFETCH((const char *)tile->prices + (size_t)price * gmi_price_bytes(net) +
                     at * gmi_price_size(net));
}

/* Appends to `found`, and returns its new end. */
GMI_INLINE first_landing *claim_landings(const gmi_lines *lines, gmi_line_block *block,
                                         const gmi_landings *owed, first_landing *found) {
    const gmi_line_ride *ride = &lines->rides.items[owed->ride];
    gmi_line_spot first = gmi_line_spot_of(ride, owed->x, owed->y);
    uint64_t positions =
        (owed->positions & block->bits[ride->index].lands[first.word]) >> first.bit;
    for (; positions; positions &= positions - 1) {
        int steps = gmi_lowest_bit(positions);
        gmi_line_node node = {block, owed->x + steps * ride->step.x, owed->y + steps * ride->step.y,
                              ride->land->to};
        fetch_landing(lines, node, ride->land->price);
        for (const gmi_line_ride *alike = ride->alike; alike != ride; alike = alike->alike) {
            gmi_line_spot spot = gmi_line_spot_of(alike, node.x, node.y);
            block->bits[alike->index].lands[spot.word] &= ~((uint64_t)1 << spot.bit);
        }
        *found++ = (first_landing){owed, node.x, node.y, owed->hint + (uint32_t)steps};
    }
    return found;
}

void gmi_lines_land(gmi_lines *lines) {
    gmi_line_block *block = lines->first_owed;
    gmi_landing_page *page = block->first_page;
    first_landing found[GMI_LANDINGS_IN_A_PAGE * GMI_BLOCK];
    first_landing *end = found;
    for (size_t at = 0; page->next && at < sizeof *page; at += GMI_LINE)
        GMI_PREFETCH((char *)page->next + at);
    for (size_t i = 0; i < page->count; i++)
        end = claim_landings(lines, block, &page->items[i], end);
    lines->effort += 2 * page->count;
    for (const first_landing *at = found; at < end; at++) {
        const gmi_edge *land = lines->rides.items[at->by->ride].land;
        gmi_line_node node = {block, at->x, at->y, land->to};
        gmi_line_offer(lines, node, at->by->key + gmi_line_weight(lines, land, node), at->hint);
    }
    block->first_page = page->next;
    if (!page->next) {
        block->last_page = NULL;
        lines->first_owed = block->next_owed;
    }
    lines->is_landing = lines->first_owed != NULL;
    if (!lines->is_landing) gmi_pool_rewind(&lines->pages);
}
