/* units.c: keeps the set, and finds units by id and by place. */
#include "units/units.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/table.h"
#include "map/map.h"

#include <stdlib.h>

/* These blocks lie halfway between those of masks, so that one of those and its margin meet four.
 */
static int32_t unit_block(int32_t coordinate) {
    return (gmi_max(coordinate, 0) + 32) >> 6;
}

static uint32_t *first_link(const gm_units *units, int chain, uint64_t key) {
    size_t bucket = (size_t)gmi_hash_step(0, key) & (units->chain_count - 1);
    return &units->chains[bucket * GMI_UNIT_CHAINS + (size_t)chain];
}

static uint64_t unit_block_key(int32_t x, int32_t y) {
    return (uint64_t)y << 20 | (uint64_t)x;
}

static uint64_t unit_key(const gmi_unit *unit, int chain) {
    return chain == GMI_BY_ID ? (uint64_t)unit->id
                              : unit_block_key(unit_block(unit->box.x), unit_block(unit->box.y));
}

static void chain_unit(gm_units *units, size_t index) {
    gmi_unit *unit = &units->all.items[index];
    for (int chain = 0; chain < GMI_UNIT_CHAINS; chain++) {
        uint32_t *link = first_link(units, chain, unit_key(unit, chain));
        unit->next[chain] = *link;
        *link = (uint32_t)index + 1;
    }
}

static void unchain_unit(gm_units *units, size_t index) {
    const gmi_unit *unit = &units->all.items[index];
    for (int chain = 0; chain < GMI_UNIT_CHAINS; chain++) {
        uint32_t *link = first_link(units, chain, unit_key(unit, chain));
        while (*link != index + 1) link = &units->all.items[*link - 1].next[chain];
        *link = unit->next[chain];
    }
}

const gmi_unit *gmi_units_find(const gm_units *units, int32_t id) {
    uint32_t link = units->all.count ? *first_link(units, GMI_BY_ID, (uint64_t)id) : 0;
    while (link && units->all.items[link - 1].id != id)
        link = units->all.items[link - 1].next[GMI_BY_ID];
    return link ? &units->all.items[link - 1] : NULL;
}

static bool make_room_for_unit(gm_units *units) {
    if (!GMI_RESERVE(&units->allocator, units->all, units->all.count + 1)) return false;
    if (units->all.count < units->chain_count) return true;
    size_t count = units->chain_count ? 2 * units->chain_count : 64;
    uint32_t *chains =
        gmi_allocate_zeroed(&units->allocator, count, GMI_UNIT_CHAINS * sizeof *chains);
    if (!chains) return false;
    gmi_release(&units->allocator, units->chains);
    units->chains = chains;
    units->chain_count = count;
    for (size_t i = 0; i < units->all.count; i++) chain_unit(units, i);
    return true;
}

static void drop_unit(gm_units *units, const gmi_unit *unit) {
    size_t index = (size_t)(unit - units->all.items);
    size_t last = units->all.count - 1;
    unchain_unit(units, index);
    units->controllers -= unit->control > 0;
    gmi_release(&units->allocator, unit->cells);
    if (index != last) {
        unchain_unit(units, last);
        units->all.items[index] = units->all.items[last];
        chain_unit(units, index);
    }
    units->all.count = last;
    units->rearrangements++;
}

/* Adds a copy of a unit with these cells, in place of any with its id. */
static bool store_unit(gm_units *units, gmi_unit unit, const gm_cell *cells) {
    if (!make_room_for_unit(units)) return false;
    unit.cells = gmi_duplicate(&units->allocator, cells, unit.cell_count, sizeof *cells);
    if (!unit.cells) return false;
    const gmi_unit *old = gmi_units_find(units, unit.id);
    if (old) drop_unit(units, old);
    units->all.items[units->all.count] = unit;
    chain_unit(units, units->all.count++);
    units->rearrangements++;
    units->controllers += unit.control > 0;
    units->widest = gmi_max(units->widest, gmi_max(unit.box.width, unit.box.height));
    return true;
}

static void log_unit(gm_units *units, int32_t id) {
    units->log[units->version++ % GMI_UNIT_LOG] = (gmi_unit_change){units->history, id};
    const gmi_unit *unit = gmi_units_find(units, id);
    uint64_t hash = gmi_hash_step(units->history, (uint64_t)id << 1 | !unit);
    if (unit) {
        const int32_t facts[] = {unit->team, unit->layer, unit->control, unit->position.x,
                                 unit->position.y};
        for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
            hash = gmi_hash_step(hash, (uint32_t)facts[i]);
        for (const gm_cell *cell = unit->cells; cell < unit->cells + unit->cell_count; cell++)
            hash = gmi_hash_step(hash, (uint64_t)(uint32_t)cell->x << 32 | (uint32_t)cell->y);
    }
    units->history = hash;
}

gm_status gm_units_new(const gm_map *map, const gm_allocator *allocator, gm_units **units,
                       gm_error *error) {
    if (units) *units = NULL;
    if (!map || !units)
        return GMI_FAIL(error, GM_BAD_INPUT, "the map or the place for the units is NULL");
    gm_allocator chosen = gmi_allocator_or_default(allocator);
    gm_units *made = gmi_allocate(&chosen, 1, sizeof *made + GMI_UNIT_LOG * sizeof *made->log);
    if (!made) return GMI_NO_MEMORY(error);
    *made = (gm_units){.allocator = chosen,
                       .width = map->width,
                       .height = map->height,
                       .layers = gm_map_layers(map),
                       .history = 1,
                       .log = (gmi_unit_change *)(made + 1)};
    *units = made;
    return GM_OK;
}

void gmi_units_release(gm_units *units) {
    for (size_t i = 0; i < units->all.count; i++)
        gmi_release(&units->allocator, units->all.items[i].cells);
    gmi_release(&units->allocator, units->all.items);
    gmi_release(&units->allocator, units->chains);
}

void gm_units_free(gm_units *units) {
    if (!units) return;
    gm_allocator allocator = units->allocator;
    gmi_units_release(units);
    gmi_release(&allocator, units);
}

/* Sets the box, clipped to the map. False if a cell is off the map. */
static bool box_unit(const gm_units *units, gmi_unit *unit, const gm_cell *cells) {
    gm_cell low = {INT32_MAX, INT32_MAX};
    gm_cell high = {0, 0};
    for (size_t i = 0; i < unit->cell_count; i++) {
        int64_t x = (int64_t)unit->position.x + cells[i].x;
        int64_t y = (int64_t)unit->position.y + cells[i].y;
        if (x < 0 || y < 0 || x >= units->width || y >= units->height) return false;
        low = (gm_cell){gmi_min(low.x, (int32_t)x), gmi_min(low.y, (int32_t)y)};
        high = (gm_cell){gmi_max(high.x, (int32_t)x), gmi_max(high.y, (int32_t)y)};
    }
    unit->box =
        (gm_rect){gmi_max(low.x - unit->control, 0), gmi_max(low.y - unit->control, 0), 0, 0};
    unit->box.width = gmi_min(high.x + unit->control + 1, units->width) - unit->box.x;
    unit->box.height = gmi_min(high.y + unit->control + 1, units->height) - unit->box.y;
    return true;
}

static gm_status check_unit(const gm_units *units, int32_t id, const gm_unit *unit,
                            gm_error *error) {
    int32_t poses = unit->piece ? (int32_t)gm_piece_pose_count(unit->piece) : 1;
    if (id < 0) return GMI_FAIL(error, GM_BAD_INPUT, "a unit's id is 0 or more, not %d", id);
    if (unit->place.pose < GM_BARE || unit->place.pose >= poses)
        return GMI_FAIL(error, GM_BAD_INPUT, "unit %d needs one of its piece's %d poses", id,
                        poses);
    if (unit->layer < 0 || unit->layer >= units->layers)
        return GMI_FAIL(error, GM_BAD_INPUT, "unit %d is in layer %d, but the map has only %d", id,
                        unit->layer, units->layers);
    if (unit->control < 0 || unit->control > GM_MAX_FOOTPRINT)
        return GMI_FAIL(error, unit->control < 0 ? GM_BAD_INPUT : GM_TOO_LARGE,
                        "the control of unit %d is %d: it must be from 0 to %d", id, unit->control,
                        GM_MAX_FOOTPRINT);
    return GM_OK;
}

gm_status gm_units_put(gm_units *units, int32_t id, const gm_unit *unit, gm_error *error) {
    static const gm_cell origin = {0, 0};
    if (!units) return GMI_FAIL(error, GM_BAD_INPUT, "the units are NULL");
    gm_unit given = gm_unit_defaults();
    gm_status status = gmi_read_sized(&given, sizeof given, unit, "gm_unit", error);
    if (status == GM_OK) status = check_unit(units, id, &given, error);
    if (status != GM_OK) return status;

    const gm_pose *pose =
        given.piece ? gm_piece_pose(given.piece, (size_t)gmi_max(given.place.pose, 0)) : NULL;
    const gm_cell *cells = pose ? pose->cells : &origin;
    gmi_unit made = {.id = id,
                     .team = given.team,
                     .layer = given.layer,
                     .control = given.control,
                     .position = {given.place.x, given.place.y},
                     .cell_count = pose ? pose->cell_count : 1};
    if (!box_unit(units, &made, cells))
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "unit %d at " GMI_CELL
                        " is not within the map, which is %d wide and %d high",
                        id, given.place.x, given.place.y, units->width, units->height);
    if (!store_unit(units, made, cells)) return GMI_NO_MEMORY(error);
    log_unit(units, id);
    return GM_OK;
}

gm_status gm_units_remove(gm_units *units, int32_t id, gm_error *error) {
    if (!units) return GMI_FAIL(error, GM_BAD_INPUT, "the units are NULL");
    const gmi_unit *unit = gmi_units_find(units, id);
    if (!unit) return GMI_FAIL(error, GM_BAD_INPUT, "there is no unit %d", id);
    drop_unit(units, unit);
    log_unit(units, id);
    return GM_OK;
}

/* A walk over the units of one layer whose boxes meet a window. A unit may come up twice, where two
 * blocks share a chain. */
typedef struct unit_walk {
    const gm_units *units;
    gm_rect window;
    int32_t layer;
    gm_cell block, first, last;
    uint32_t link;
} unit_walk;

static unit_walk walk_units(const gm_units *units, gm_rect window, int32_t layer) {
    gm_cell first = {unit_block(window.x - units->widest + 1),
                     unit_block(window.y - units->widest + 1)};
    gm_cell last = {unit_block(window.x + window.width - 1),
                    unit_block(window.y + window.height - 1)};
    if (!units->all.count) last.y = -1;
    return (unit_walk){units, window, layer, first, first, last, 0};
}

GMI_INLINE const gmi_unit *next_unit(unit_walk *walk) {
    const gm_rect *window = &walk->window;
    for (;;) {
        while (!walk->link) {
            if (walk->block.y > walk->last.y) return NULL;
            walk->link = *first_link(walk->units, GMI_BY_BLOCK,
                                     unit_block_key(walk->block.x, walk->block.y));
            if (++walk->block.x > walk->last.x)
                walk->block = (gm_cell){walk->first.x, walk->block.y + 1};
        }
        const gmi_unit *unit = &walk->units->all.items[walk->link - 1];
        const gm_rect *box = &unit->box;
        walk->link = unit->next[GMI_BY_BLOCK];
        /* Each of these is hard to foresee, so they make one branch. */
        if ((unit->layer == walk->layer) & (box->x < window->x + window->width) &
            (box->y < window->y + window->height) & (window->x < box->x + box->width) &
            (window->y < box->y + box->height))
            return unit;
    }
}

int32_t gm_units_at(const gm_units *units, int32_t x, int32_t y, int32_t layer) {
    int32_t least = GM_NO_UNIT;
    if (!units || x < 0 || y < 0 || x >= units->width || y >= units->height) return least;
    unit_walk walk = walk_units(units, (gm_rect){x, y, 1, 1}, layer);
    for (const gmi_unit *unit; (unit = next_unit(&walk));)
        for (const gm_cell *cell = unit->cells; cell < unit->cells + unit->cell_count; cell++)
            if (unit->position.x + cell->x == x && unit->position.y + cell->y == y &&
                (least == GM_NO_UNIT || unit->id < least))
                least = unit->id;
    return least;
}

gmi_mover gmi_mover_of(const gm_query *query) {
    const gmi_unit *unit = query->units ? gmi_units_find(query->units, query->unit) : NULL;
    return (gmi_mover){unit ? unit->id : GM_NO_UNIT, unit ? unit->team : query->team,
                       query->friends, query->enemies};
}

/* Clears the cells at most `reach` from the unit's own. */
static void clear_around_unit(const gmi_unit *unit, int32_t reach, gm_cell corner, int32_t count,
                              uint64_t *rows) {
    for (const gm_cell *cell = unit->cells; cell < unit->cells + unit->cell_count; cell++) {
        int32_t x = unit->position.x + cell->x - corner.x;
        int32_t y = unit->position.y + cell->y - corner.y;
        for (int32_t row = gmi_max(y - reach, 0); row < count && row <= y + reach; row++) {
            int32_t across = reach - abs(row - y);
            rows[row] &= ~gmi_bit_span(x - across, x + across);
        }
    }
}

void gmi_units_clear_rows(const gm_units *units, const gmi_mover *mover, gm_contact contact,
                          gm_cell corner, int32_t layer, int32_t count, uint64_t *rows) {
    bool zones = contact == GM_STOP && units->controllers;
    if (!gmi_units_may_be(units, mover, contact)) return;
    unit_walk walk = walk_units(units, (gm_rect){corner.x, corner.y, 64, count}, layer);
    for (const gmi_unit *unit; (unit = next_unit(&walk));) {
        if (unit->id == mover->unit) continue;
        bool is_friend = unit->team == mover->team;
        if (zones && !is_friend && unit->control)
            clear_around_unit(unit, unit->control, corner, count, rows);
        else if ((is_friend ? mover->friends : mover->enemies) == contact)
            clear_around_unit(unit, 0, corner, count, rows);
    }
}

void gmi_units_visit(const gm_units *units, gm_rect window, int32_t layer, gmi_units_memo *memo,
                     void (*visit)(void *context, const gmi_unit *unit), void *context) {
    const size_t room = sizeof memo->indexes / sizeof *memo->indexes;
    if (memo->rearrangements == units->rearrangements && memo->count <= room) {
        for (uint32_t i = 0; i < memo->count; i++)
            visit(context, &units->all.items[memo->indexes[i]]);
        return;
    }
    unit_walk walk = walk_units(units, window, layer);
    memo->rearrangements = units->rearrangements;
    memo->count = 0;
    for (const gmi_unit *unit; (unit = next_unit(&walk)); memo->count++) {
        if (memo->count < room) memo->indexes[memo->count] = (uint32_t)(unit - units->all.items);
        visit(context, unit);
    }
}

typedef struct unit_watcher {
    void (*changed)(void *context, const gmi_unit *unit);
    void *context;
} unit_watcher;

/* Makes the mirror's unit of this id what the set's is. */
static bool mirror_unit(gm_units *mirror, const gm_units *units, int32_t id, unit_watcher watcher) {
    const gmi_unit *was = gmi_units_find(mirror, id);
    const gmi_unit *is = units ? gmi_units_find(units, id) : NULL;
    if (was && watcher.changed) watcher.changed(watcher.context, was);
    if (is && watcher.changed) watcher.changed(watcher.context, is);
    if (was && !is) drop_unit(mirror, was);
    return !is || store_unit(mirror, *is, is->cells);
}

bool gmi_units_mirror(gm_units *mirror, const gm_units *units,
                      void (*changed)(void *context, const gmi_unit *unit), void *context) {
    unit_watcher watcher = {changed, context};
    if (units && mirror->version == units->version && mirror->history == units->history)
        return true;
    uint64_t version = mirror->version;
    bool follows = units && units->log && version < units->version &&
                   units->version - version <= GMI_UNIT_LOG &&
                   units->log[version % GMI_UNIT_LOG].history == mirror->history;
    /* Until it is whole again, the mirror follows no set. */
    mirror->history = 0;
    for (; follows && version < units->version; version++)
        if (!mirror_unit(mirror, units, units->log[version % GMI_UNIT_LOG].id, watcher))
            return false;
    while (!follows && mirror->all.count)
        mirror_unit(mirror, NULL, mirror->all.items[mirror->all.count - 1].id, watcher);
    if (!units) return true;
    mirror->width = units->width;
    mirror->height = units->height;
    mirror->layers = units->layers;
    for (size_t i = 0; !follows && i < units->all.count; i++)
        if (!mirror_unit(mirror, units, units->all.items[i].id, watcher)) return false;
    mirror->version = units->version;
    mirror->history = units->history;
    return true;
}
