/* stamps.c: clears rectangles of a block's masks, around each unit. */
#include "cache/stamps.h"

#include "base/box.h"

enum { MOST_STAMPED_CHECKS = 64 };

static const gmi_predicate *predicate_of_mask(const gmi_graph *graph, int32_t mask) {
    return &graph->predicates.list.items[graph->mask_predicates.items[mask]];
}

bool gmi_takes_stamps(const gmi_graph *graph) {
    size_t checks = 0;
    if (!graph->features.units || graph->features.stops) return false;
    for (int32_t mask = 0; mask < graph->net.mask_count; mask++) {
        const gmi_predicate *predicate = predicate_of_mask(graph, mask);
        checks += predicate->count;
        for (size_t i = 0; i < predicate->term_count; i++) {
            int32_t kind = graph->predicates.terms.items[predicate->first_term + i].kind;
            if (kind != GMI_TERM_CONDITION && kind != GMI_TERM_PARITY) return false;
        }
    }
    return checks <= MOST_STAMPED_CHECKS;
}

/* The positions that a check rules out in one mask, for a unit's cell at 0,0. */
typedef struct stamp {
    gm_rect area; /* counted from the block's corner */
    uint16_t *masks;
} stamp;

typedef struct stamping {
    gmi_mover mover;
    size_t stride;                        /* from tile to tile */
    stamp stamps[2][MOST_STAMPED_CHECKS]; /* for GM_BLOCK, and for GM_PASS */
    size_t counts[2];
} stamping;

GMI_INLINE void clear_position(uint16_t *masks, size_t stride, uint32_t x, uint32_t y) {
    uint16_t *words = masks + (y / GMI_SIDE * GMI_BLOCK_TILES + x / GMI_SIDE) * stride;
    words[y % GMI_SIDE] &= (uint16_t) ~(1U << x % GMI_SIDE);
    words[GMI_SIDE + x % GMI_SIDE] &= (uint16_t) ~(1U << y % GMI_SIDE);
}

static void stamp_unit(void *context, const gmi_unit *unit) {
    const stamping *job = context;
    if (unit->id == job->mover.unit) return;
    gm_contact contact = unit->team == job->mover.team ? job->mover.friends : job->mover.enemies;
    const stamp *stamps = job->stamps[contact == GM_PASS];
    for (const gm_cell *cell = unit->cells; cell < unit->cells + unit->cell_count; cell++) {
        for (const stamp *each = stamps; each < stamps + job->counts[contact == GM_PASS]; each++) {
            gm_rect area = each->area;
            area.x += unit->position.x + cell->x;
            area.y += unit->position.y + cell->y;
            if (area.width * area.height == 1) {
                if ((uint32_t)(area.x | area.y) < GMI_BLOCK)
                    clear_position(each->masks, job->stride, (uint32_t)area.x, (uint32_t)area.y);
                continue;
            }
            area = gmi_box_within(area, (gm_rect){0, 0, GMI_BLOCK, GMI_BLOCK});
            for (int32_t y = area.y; y < area.y + area.height; y++)
                for (int32_t x = area.x; x < area.x + area.width; x++)
                    clear_position(each->masks, job->stride, (uint32_t)x, (uint32_t)y);
        }
    }
}

void gmi_stamp_units(const gmi_graph *graph, int32_t z, gm_cell corner, gmi_units_memo *nearby,
                     uint16_t *masks) {
    stamping job;
    job.mover = graph->scene->mover;
    job.stride = (size_t)graph->net.mask_count * GMI_MASK_WORDS;
    job.counts[0] = job.counts[1] = 0;
    for (int32_t mask = 0; mask < graph->net.mask_count; mask++, masks += GMI_MASK_WORDS) {
        const gmi_predicate *predicate = predicate_of_mask(graph, mask);
        for (size_t i = 0; i < predicate->count; i++) {
            const gmi_check *check = &graph->predicates.checks.items[predicate->first + i];
            bool passes = check->bitmap == GMI_BITMAP_NO_ALLY;
            if (!passes && check->bitmap < GMI_BITMAP_NO_WALL) continue;
            stamp *made = &job.stamps[passes][job.counts[passes]++];
            made->masks = masks;
            made->area = check->area;
            made->area.x = 1 - corner.x - check->area.x - check->area.width;
            made->area.y = 1 - corner.y - check->area.y - check->area.height;
        }
    }
    int32_t side = GMI_BLOCK + 2 * graph->reach;
    gm_rect window = {corner.x - graph->reach, corner.y - graph->reach, side, side};
    gmi_units_visit(&graph->scene->units, window, z, nearby, stamp_unit, &job);
}
