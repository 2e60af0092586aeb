/* cast.c: follows the rays of the search of lines, a word at a time. */
#include "search/lines/offer.h"

enum {
    EFFORT_OF_A_WORD = 4,
    EFFORT_OF_COVERING = 24,
    WORDS_IN_A_TURN = GMI_EFFORT_OF_A_UNIT / EFFORT_OF_A_WORD
};

/* A bucket of so many nodes reaches far ahead of the search, and is sifted as it is spread. */
enum { FEWEST_SIFTED = 256 };

/* The part of a ray's line that lies ahead in its block. */
typedef struct line_stretch {
    gmi_line_bits *bits;
    gmi_line_spot spot;
    int32_t room;  /* its positions */
    int32_t legal; /* how many of those the ray can come to */
} line_stretch;

GMI_INLINE int32_t count_low_ones(uint64_t word) {
    return ~word ? gmi_lowest_bit(~word) : 64;
}

/* `count` is from 1 to 64. */
GMI_INLINE uint64_t low_ones(int32_t count) {
    return UINT64_MAX >> (64 - count);
}

GMI_INLINE int32_t room_in_block(const gmi_line_ride *ride, int32_t x, gmi_line_spot spot) {
    if (ride->leaps) return 1;
    int32_t across = ride->step.x > 0 ? 64 - (x & 63) : ride->step.x ? (x & 63) + 1 : 64;
    return gmi_min(across, 64 - (int32_t)spot.bit);
}

GMI_INLINE line_stretch stretch_of(const gmi_line_ray *ray) {
    line_stretch ahead = {&ray->block->bits[ray->ride->index],
                          gmi_line_spot_of(ray->ride, ray->x, ray->y), 0, 0};
    ahead.room = room_in_block(ray->ride, ray->x, ahead.spot);
    ahead.legal = gmi_min(count_low_ones(ahead.bits->passes[ahead.spot.word] >> ahead.spot.bit | 1),
                          ahead.room);
    return ahead;
}

/* Takes a ray so many steps on, of which all but the last are known to be legal. False if that one
 * is not. */
GMI_INLINE bool move_ray(gmi_lines *lines, gmi_line_ray *ray, int32_t steps) {
    const gmi_line_ride *ride = ray->ride;
    ray->taken += steps;
    ray->x += steps * ride->step.x;
    ray->y += steps * ride->step.y;
    ray->block = gmi_lines_block(lines, ray->x, ray->y);
    gmi_line_spot spot = gmi_line_spot_of(ride, ray->x, ray->y);
    return ray->block && ray->block->bits[ride->index].passes[spot.word] >> spot.bit & 1;
}

/* Covers the first positions of a stretch. Returns whether all of them were new. */
GMI_INLINE bool cover_stretch(gmi_lines *lines, const gmi_line_ray *ray, line_stretch ahead,
                              int32_t count) {
    uint64_t positions = low_ones(count) << ahead.spot.bit;
    uint64_t fresh = positions & ahead.bits->uncovered[ahead.spot.word];
    if (!fresh) return false;
    lines->effort += EFFORT_OF_COVERING;
    ahead.bits->uncovered[ahead.spot.word] ^= fresh;
    gmi_landing_page *page = ray->block->last_page;
    if (!page || page->count == GMI_LANDINGS_IN_A_PAGE)
        page = gmi_lines_add_page(lines, ray->block);
    if (page)
        page->items[page->count++] = (gmi_landings){(uint32_t)ray->ride->index,
                                                    ray->ride->first_hint + (uint32_t)ray->taken,
                                                    lines->key,
                                                    fresh,
                                                    ray->x,
                                                    ray->y};
    return fresh == positions;
}

/* These two return whether the ray is over, and else leave it for another turn. */

GMI_INLINE bool follow_unlimited(gmi_lines *lines, gmi_line_ray *ray) {
    do {
        line_stretch ahead = stretch_of(ray);
        lines->effort += EFFORT_OF_A_WORD;
        ahead.bits->enters[ahead.spot.word] &= ~(low_ones(ahead.legal) << ahead.spot.bit);
        if (!cover_stretch(lines, ray, ahead, ahead.legal) || ahead.legal < ahead.room ||
            !move_ray(lines, ray, ahead.room))
            return true;
    } while (lines->effort < GMI_EFFORT_OF_A_UNIT);
    return false;
}

GMI_INLINE uint16_t *skip_of(const gmi_lines *lines, const gmi_line_ray *ray, line_stretch ahead) {
    /* Of the two diagonals in a word, only one reaches the last bit. */
    uint32_t part = ray->ride->leaps ? ahead.spot.bit : ahead.spot.bit + (uint32_t)ahead.room < 64;
    return gmi_line_skips(lines, ray->block) + ray->ride->skips + part * GMI_BLOCK +
           ahead.spot.word;
}

/* Unless it `covers`, it halts before the first position that is new. Every skip on its way is then
 * made to lead as far as it got. */
GMI_INLINE bool follow_limited(gmi_lines *lines, gmi_line_ray *ray, bool covers) {
    uint16_t *skips[WORDS_IN_A_TURN];
    int32_t lefts[WORDS_IN_A_TURN];
    int count = 0;
    bool ended = false;
    uint64_t end_of_turn = lines->effort + GMI_EFFORT_OF_A_UNIT;
    do {
        line_stretch ahead = stretch_of(ray);
        lines->effort += EFFORT_OF_A_WORD;
        if (covers) cover_stretch(lines, ray, ahead, gmi_min(ahead.legal, ray->left));
        int32_t covered = gmi_min(
            count_low_ones(~ahead.bits->uncovered[ahead.spot.word] >> ahead.spot.bit), ahead.legal);
        ray->left -= covered;
        ended = covered == ahead.legal && covered < ahead.room;
        if (covered < ahead.room || ray->left <= 0) break;
        skips[count] = skip_of(lines, ray, ahead);
        int32_t skipped = *skips[count];
        lefts[count++] = ray->left;
        ray->left -= skipped;
        ended = skipped == GMI_TO_THE_END ||
                (ray->left > 0 && !move_ray(lines, ray, ahead.room + skipped));
    } while (!ended && ray->left > 0 && lines->effort < end_of_turn);
    while (count--)
        *skips[count] = (uint16_t)(ended ? GMI_TO_THE_END
                                         : gmi_min(lefts[count] - ray->left, GMI_TO_THE_END - 1));
    return ended || ray->left <= 0;
}

/* False if the node cannot enter the ride or, if that has no limit, would add nothing. */
GMI_INLINE bool begin_ray(gmi_lines *lines, gmi_line_node node, const gmi_line_ride *ride,
                          gmi_line_ray *ray) {
    gm_cell at = {node.x + ride->reach.x, node.y + ride->reach.y};
    *ray =
        (gmi_line_ray){ride, gmi_lines_block_near(lines, node, at), at.x, at.y, ride->landings, 0};
    gmi_line_spot spot = gmi_line_spot_of(ride, at.x, at.y);
    return ray->block && ray->block->bits[ride->index].enters[spot.word] >> spot.bit & 1;
}

/* A bit for each of up to 64 rides from `first` on, unless begin_ray is sure to refuse it. That is
 * unpredictable, so this must not branch. */
GMI_INLINE uint64_t open_rides(const gmi_lines *lines, gmi_line_node node, size_t first,
                               size_t end) {
    int32_t count = end - first < 64 ? (int32_t)(end - first) : 64;
    int32_t x = node.x & 63;
    int32_t y = node.y & 63;
    if (gmi_min(x, y) < lines->furthest || gmi_max(x, y) >= GMI_BLOCK - lines->furthest)
        return low_ones(count);
    const gmi_line_ride *ride = lines->rides.items + first + count;
    const gmi_line_bits *bits = node.block->bits + first + count;
    uint64_t open = 0;
    while (count--) {
        ride--;
        bits--;
        gmi_line_spot spot = gmi_line_spot_of_sum((uint32_t)x * ride->spot[0] +
                                                  (uint32_t)y * ride->spot[1] + ride->first_spot);
        open = 2 * open + (bits->enters[spot.word] >> spot.bit & 1);
    }
    return open;
}

/* In reverse a ray lands some steps ahead of its plane. A walk down the labels follows the plane,
 * so the tiles between a node and its first landing need labels too. */
static void label_run_up(gmi_lines *lines, gmi_line_node node, const gmi_line_ride *ride) {
    int32_t left = ride->step.x ? ride->land->dx / ride->step.x : ride->land->dy / ride->step.y;
    while (left > 0 && gmi_lines_block(lines, node.x, node.y)) {
        int32_t room = room_in_block(ride, node.x, gmi_line_spot_of(ride, node.x, node.y));
        node.x += room * ride->step.x;
        node.y += room * ride->step.y;
        left -= room;
        lines->effort++;
    }
}

void gmi_lines_cast(gmi_lines *lines) {
    gmi_line_node node = lines->node;
    bool picks = !lines->poses.items[node.pose].pays_alike;
    gmi_line_ray ray = lines->ray;
    bool is_going = ray.ride != NULL;
    size_t first = lines->next_ride;
    uint64_t open = first < lines->end_ride ? open_rides(lines, node, first, lines->end_ride) : 0;
    size_t count = lines->end_ride - first < 64 ? lines->end_ride - first : 64;
    lines->effort += count;
    while (is_going || open) {
        if (!is_going) {
            const gmi_line_ride *ride = &lines->rides.items[first + (size_t)gmi_lowest_bit(open)];
            open &= open - 1;
            if (!begin_ray(lines, node, ride, &ray) ||
                (picks && gmi_line_label(lines, node) + gmi_line_weight(lines, ride->enter, node) !=
                              lines->key))
                continue;
            if (ray.block != node.block) label_run_up(lines, node, ride);
        }
        is_going = !(ray.ride->landings ? follow_limited(lines, &ray, true)
                                        : follow_unlimited(lines, &ray));
        if (is_going || lines->effort >= GMI_EFFORT_OF_A_UNIT) break;
    }
    lines->next_ride = first + (open ? (size_t)gmi_lowest_bit(open) : count);
    lines->ray.ride = NULL;
    if (is_going) lines->ray = ray;
}

GMI_INLINE bool is_ride_covered(gmi_lines *lines, gmi_line_node node, const gmi_line_ride *ride) {
    gmi_line_ray ray;
    return !begin_ray(lines, node, ride, &ray) ||
           (ride->landings && follow_limited(lines, &ray, false));
}

GMI_INLINE bool are_rides_covered(gmi_lines *lines, gmi_line_node node) {
    const gmi_line_pose *pose = &lines->poses.items[node.pose];
    lines->effort += pose->end_ride - pose->first_ride;
    for (size_t i = pose->first_ride; i < pose->end_ride; i += 64) {
        for (uint64_t open = open_rides(lines, node, i, pose->end_ride); open; open &= open - 1)
            if (!is_ride_covered(lines, node,
                                 &lines->rides.items[i + (size_t)gmi_lowest_bit(open)]))
                return false;
    }
    return true;
}

/* On open ground a few rays cover everything, and most nodes can be dropped unsorted. They come
 * here in the order in which rays found them, which is kinder to the caches than that of cost. */
void gmi_lines_spread(gmi_lines *lines) {
    gmi_radix *waiting = &lines->waiting;
    bool sifts = waiting->opened.count >= FEWEST_SIFTED;
    for (; waiting->opened.top && lines->effort < GMI_EFFORT_OF_A_UNIT; lines->effort += 2) {
        gmi_radix_item item = gmi_radix_take(waiting, &waiting->opened);
        if (sifts && item.key != waiting->last) {
            gmi_line_node node = gmi_line_queued(lines, item);
            if (gmi_line_only_rides(lines, node) && are_rides_covered(lines, node)) continue;
        }
        if (!gmi_radix_push(lines->allocator, waiting, item)) lines->failed = true;
    }
}
