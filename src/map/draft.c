#include "map/draft.h"

#include "base/error.h"
#include "base/table.h"

static gmi_cell_draft *new_draft(gm_map *map, gm_rect area, gmi_layer_range layers) {
    gmi_cell_draft *draft = gmi_allocate(&map->allocator, 1, sizeof *draft);
    if (!draft) return NULL;
    memset(draft, 0, offsetof(gmi_cell_draft, counts));
    draft->map = map;
    draft->area = area;
    draft->layers = layers;
    draft->count = (size_t)area.width * (size_t)area.height * (size_t)(layers.end - layers.first);
    draft->cells = gmi_allocate(&map->allocator, draft->count, 1);
    if (!draft->cells) {
        gmi_draft_free(draft);
        return NULL;
    }
    draft->kind_limit = map->kind_limit;
    /* Kinds are faster than a plane. Once there is one, some are kept for new symbols. */
    draft->most_priced = map->own_costs ? GM_MAX_KINDS * 3 / 4 : GM_MAX_KINDS;
    memset(draft->memo, 0, sizeof draft->memo);
    memcpy(draft->kinds, map->kinds, (size_t)map->kind_limit * sizeof *map->kinds);
    if (draft->count == gmi_map_cell_count(map)) {
        memset(draft->counts, 0, sizeof draft->counts);
        return draft;
    }
    memcpy(draft->counts, map->counts, sizeof draft->counts);
    for (int32_t z = layers.first; z < layers.end; z++) {
        for (int32_t y = area.y; y < area.y + area.height; y++) {
            const uint8_t *row = map->cells + gmi_map_index_in(map, area.x, y, z);
            for (int32_t x = 0; x < area.width; x++) draft->counts[row[x]]--;
        }
    }
    for (int32_t i = 0; i < map->kind_limit; i++) draft->in_use += draft->counts[i] > 0;
    return draft;
}

void gmi_draft_free(gmi_cell_draft *draft) {
    if (!draft) return;
    const gm_allocator *allocator = &draft->map->allocator;
    gmi_release(allocator, draft->cells);
    gmi_release(allocator, draft->own_costs);
    gmi_release(allocator, draft);
}

/* Whether a kind can stand for a cell. */
static bool kind_serves(const gmi_cell_draft *draft, int32_t index, const gmi_kind *like,
                        double cost) {
    const gmi_kind *kind = &draft->kinds[index];
    if (!draft->counts[index] || kind->arrow != like->arrow) return false;
    if (kind->own_cost ? cost == GM_WALL || draft->in_use < draft->most_priced : kind->cost != cost)
        return false;
    return !strcmp(kind->symbol, like->symbol);
}

/* Whether a kind with this symbol and arrow is in use, at some other cost. */
static bool is_repricing(const gmi_cell_draft *draft, const gmi_kind *like) {
    for (int32_t i = 0; i < draft->kind_limit; i++)
        if (draft->counts[i] && draft->kinds[i].arrow == like->arrow &&
            !strcmp(draft->kinds[i].symbol, like->symbol))
            return true;
    return false;
}

/* A kind that serves, by its own price if there is one; else a new one; else -1. */
static int32_t choose_kind(gmi_cell_draft *draft, const gmi_kind *like, double cost) {
    int32_t found = -1;
    for (int32_t i = 0; i < draft->kind_limit; i++) {
        if (!kind_serves(draft, i, like, cost)) continue;
        found = i;
        if (!draft->kinds[i].own_cost) break;
    }
    if (found >= 0 || draft->in_use == GM_MAX_KINDS) return found;
    int32_t index = 0;
    while (draft->counts[index]) index++;
    gmi_kind *kind = &draft->kinds[index];
    *kind = *like;
    kind->own_cost = cost != GM_WALL && draft->in_use >= draft->most_priced &&
                     ((!like->symbol[0] && !like->arrow) || is_repricing(draft, like));
    kind->cost = kind->own_cost ? 1 : cost;
    draft->in_use++;
    draft->kind_limit = gmi_max(draft->kind_limit, index + 1);
    return index;
}

static bool make_cost_planes(gmi_cell_draft *draft) {
    gm_map *map = draft->map;
    if (!map->own_costs)
        map->own_costs =
            gmi_allocate_zeroed(&map->allocator, gmi_map_cell_count(map), sizeof(double));
    if (!draft->own_costs)
        draft->own_costs = gmi_allocate_zeroed(&map->allocator, draft->count, sizeof(double));
    return map->own_costs && draft->own_costs;
}

gm_status gmi_draft_add(gmi_cell_draft *draft, const gmi_kind *like, double cost, gm_error *error) {
    uint64_t key = 0;
    memcpy(&key, &cost, sizeof key);
    key = gmi_hash_step(key ^ key >> 43, (uint8_t)like->symbol[0]);
    uint8_t *memo = &draft->memo[key % GMI_DRAFT_MEMO];
    if (!kind_serves(draft, *memo, like, cost)) {
        int32_t index = choose_kind(draft, like, cost);
        if (index < 0)
            return GMI_FAIL(error, GM_TOO_LARGE, "the map is at its limit of %d kinds of cell",
                            GM_MAX_KINDS);
        *memo = (uint8_t)index;
    }
    /* With a plane on the map, the swap needs room for the costs that it takes out. */
    bool own_cost = draft->kinds[*memo].own_cost;
    if ((own_cost || draft->map->own_costs) && !draft->own_costs && !make_cost_planes(draft))
        return GMI_NO_MEMORY(error);
    if (own_cost) {
        draft->own_costs[draft->filled] = cost;
        gmi_spread_add(&draft->map->own_spread, cost);
    }
    draft->counts[*memo]++;
    draft->cells[draft->filled++] = *memo;
    return GM_OK;
}

void gmi_draft_repeat(gmi_cell_draft *draft, size_t times) {
    size_t last = draft->filled - 1;
    memset(draft->cells + draft->filled, draft->cells[last], times);
    for (size_t i = 1; draft->own_costs && i <= times; i++)
        draft->own_costs[last + i] = draft->own_costs[last];
    draft->counts[draft->cells[last]] += (uint32_t)times;
    draft->filled += times;
}

static void swap_bytes(void *left, void *right, size_t count) {
    uint8_t held[512];
    for (size_t at = 0; at < count; at += sizeof held) {
        size_t part = count - at < sizeof held ? count - at : sizeof held;
        memcpy(held, (uint8_t *)left + at, part);
        memcpy((uint8_t *)left + at, (uint8_t *)right + at, part);
        memcpy((uint8_t *)right + at, held, part);
    }
}

static void mark_open_cells(gm_map *map, const bool *is_open, int32_t row, gm_rect area) {
    const uint8_t *cells = map->cells + gmi_map_index(map, 0, row);
    uint64_t *words = map->open + (size_t)row * map->row_words;
    for (int32_t word = area.x / 64; word <= (area.x + area.width - 1) / 64; word++) {
        uint64_t bits = 0;
        for (int32_t x = gmi_min(64 * word + 64, map->width); x-- > 64 * word;)
            bits = bits << 1 | is_open[cells[x]];
        words[word] = bits;
    }
}

void gmi_draft_swap(gmi_cell_draft *draft) {
    gm_map *map = draft->map;
    gm_rect area = draft->area;
    size_t width = (size_t)area.width;
    swap_bytes(map->kinds, draft->kinds,
               (size_t)gmi_max(map->kind_limit, draft->kind_limit) * sizeof *map->kinds);
    swap_bytes(map->counts, draft->counts, sizeof map->counts);
    swap_bytes(&map->kind_limit, &draft->kind_limit, sizeof map->kind_limit);
    bool is_open[GM_MAX_KINDS] = {false};
    for (int32_t i = 0; i < map->kind_limit; i++)
        is_open[i] = map->counts[i] && map->kinds[i].cost != GM_WALL;

    size_t at = 0;
    for (int32_t z = draft->layers.first; z < draft->layers.end; z++) {
        for (int32_t y = area.y; y < area.y + area.height; y++, at += width) {
            size_t first = gmi_map_index_in(map, area.x, y, z);
            swap_bytes(map->cells + first, draft->cells + at, width);
            if (draft->own_costs)
                swap_bytes(map->own_costs + first, draft->own_costs + at, width * sizeof(double));
            mark_open_cells(map, is_open, z * map->height + y, area);
        }
    }
}

/* Makes room among the kinds: those that differ only in cost become one, with its costs in the
 * plane. No cell's meaning changes, but a mirror must copy them all again. */
static bool merge_kinds(gm_map *map) {
    size_t count = gmi_map_cell_count(map);
    if (!map->own_costs)
        map->own_costs = gmi_allocate_zeroed(&map->allocator, count, sizeof(double));
    if (!map->own_costs) return false;
    uint8_t merged[GM_MAX_KINDS];
    bool shares[GM_MAX_KINDS] = {false};
    for (int32_t i = 0; i < map->kind_limit; i++) {
        const gmi_kind *kind = &map->kinds[i];
        merged[i] = (uint8_t)i;
        for (int32_t j = 0; j < i && !shares[i] && map->counts[i] && kind->cost != GM_WALL; j++) {
            const gmi_kind *other = &map->kinds[j];
            if (!map->counts[j] || other->cost == GM_WALL || other->arrow != kind->arrow ||
                strcmp(other->symbol, kind->symbol) != 0)
                continue;
            merged[i] = (uint8_t)j;
            shares[i] = shares[j] = true;
        }
    }
    for (size_t at = 0; map->kind_limit && at < count; at++) {
        if (!shares[map->cells[at]]) continue;
        map->own_costs[at] = gmi_map_cost(map, at);
        map->cells[at] = merged[map->cells[at]];
    }
    for (int32_t i = map->kind_limit; i--;) {
        if (!shares[i]) continue;
        if (!map->kinds[i].own_cost) gmi_spread_add(&map->own_spread, map->kinds[i].cost);
        map->kinds[i].own_cost = true;
        map->kinds[i].cost = 1;
        uint32_t cells = map->counts[i];
        map->counts[i] = 0;
        map->counts[merged[i]] += cells;
    }
    if (map->edit_notes)
        gmi_log_edit(map, (gm_rect){0, 0, map->width, map->height},
                     (gmi_edit_note){.kind = GMI_EDIT_CELLS, .layer = GM_EVERY_LAYER});
    return true;
}

gm_status gmi_redraw(gm_map *map, gm_rect area, gmi_layer_range layers, gmi_drafter *drafter,
                     const void *context, gmi_cell_draft **undo, gm_error *error) {
    gmi_cell_draft *draft = new_draft(map, area, layers);
    gm_status status = draft ? drafter(draft, context, error) : GMI_NO_MEMORY(error);
    if (status == GM_TOO_LARGE && draft->in_use == GM_MAX_KINDS) {
        gmi_draft_free(draft);
        draft = merge_kinds(map) ? new_draft(map, area, layers) : NULL;
        status = draft ? drafter(draft, context, error) : GMI_NO_MEMORY(error);
    }
    if (status == GM_OK) gmi_draft_swap(draft);
    if (undo) *undo = status == GM_OK ? draft : NULL;
    if (!undo || status != GM_OK) gmi_draft_free(draft);
    return status;
}
