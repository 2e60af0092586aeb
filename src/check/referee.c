#include "check/referee.h"

#include "piece/number.h"

static const gmi_foul no_foul = {GMI_FOUL_NONE, {0, 0}};

/* ---- Prices ---- */

/* No cell has the key 0, which goes to whatever is not a cost. */
static uint64_t key_of_price(double price) {
    uint64_t key = 0;
    if (price > 0) memcpy(&key, &price, sizeof key);
    return price >= 0 ? key + 1 : 0;
}

static uint64_t key_of_rule_number(const void *piece, size_t index) {
    double number = 0;
    bool numeric =
        gmi_word_to_decimal(gmi_word_of(gm_piece_terrain(piece, index)->symbol), &number);
    return numeric ? key_of_price(number) : 0;
}

/* A later rule wins, but a pose's own outranks one for all. `rank` is that of the winner so far. */
static void weigh_rule(const gm_terrain_rule *rule, int32_t pose, int *rank, double *price) {
    int its_rank = rule->pose == pose ? 2 : rule->pose == GM_ANY_POSE;
    if (its_rank == 0 || its_rank < *rank) return;
    *rank = its_rank;
    *price = rule->cost;
}

static double price_of_unnamed(const gmi_referee *referee, double cost, int32_t pose) {
    uint64_t key = key_of_price(cost);
    gmi_lookup rules = gmi_lookup_between(referee->numeric_rules, key, key);
    int rank = 0;
    for (size_t i = 0; i < rules.count; i++)
        weigh_rule(gm_piece_terrain(referee->piece, rules.entries[i].item), pose, &rank, &cost);
    return cost;
}

static double price_of_kind(const gmi_referee *referee, const gmi_kind *kind, int32_t pose) {
    if (!kind->symbol[0]) return price_of_unnamed(referee, kind->cost, pose);
    double price = kind->cost;
    int rank = 0;
    const gm_terrain_rule *rule = NULL;
    for (size_t i = 0; (rule = gm_piece_terrain(referee->piece, i)) != NULL; i++)
        if (strcmp(rule->symbol, kind->symbol) == 0) weigh_rule(rule, pose, &rank, &price);
    return price;
}

static const double *prices_for_pose(gmi_referee *referee, int32_t pose) {
    const gm_map *map = referee->map;
    double *prices = referee->prices + (size_t)pose * (size_t)map->kind_limit;
    if (referee->priced[pose]) return prices;
    referee->priced[pose] = true;
    for (int32_t kind = 0; kind < map->kind_limit; kind++)
        if (map->counts[kind]) prices[kind] = price_of_kind(referee, &map->kinds[kind], pose);
    const gm_pose *shape = gm_piece_pose(referee->piece, (size_t)pose);
    for (size_t i = 0; shape && i < shape->cell_count; i++) {
        referee->cell_sums[pose].x += shape->cells[i].x;
        referee->cell_sums[pose].y += shape->cells[i].y;
    }
    return prices;
}

bool gmi_referee_open(gmi_referee *referee, const gm_map *map, const gm_piece *piece,
                      gmi_lookup blockers) {
    *referee = (gmi_referee){.map = map, .piece = piece, .blockers = blockers};
    size_t rule_count = 0;
    while (gm_piece_terrain(piece, rule_count)) rule_count++;
    referee->prices = gmi_allocate(&map->allocator, (GM_MAX_POSES + 1) * (size_t)map->kind_limit,
                                   sizeof *referee->prices);
    return referee->prices && gmi_lookup_fill(&referee->numeric_rules, &map->allocator, rule_count,
                                              key_of_rule_number, piece);
}

void gmi_referee_close(gmi_referee *referee) {
    if (!referee->map) return;
    gmi_release(&referee->map->allocator, referee->prices);
    gmi_release(&referee->map->allocator, referee->numeric_rules.entries);
}

/* ---- Walls, terrain and arrows ---- */

/* The first cell after x, up to last + 1, that is of another kind. */
static int32_t skip_same_kind(const uint8_t *row, int32_t x, int32_t last) {
    uint8_t kind = row[x++];
    while (x + 7 <= last && gmi_load_word(row + x) == kind * UINT64_C(0x0101010101010101)) x += 8;
    while (x <= last && row[x] == kind) x++;
    return x;
}

static gmi_foul survey_run(gmi_referee *referee, gmi_patch_run run, int32_t pose,
                           gmi_stance *found) {
    const gm_map *map = referee->map;
    if (!gmi_map_has(map, run.first, run.y))
        return (gmi_foul){GMI_FOUL_OUTSIDE, {run.first, run.y}};
    if (run.last >= map->width) return (gmi_foul){GMI_FOUL_OUTSIDE, {map->width, run.y}};
    const double *prices = prices_for_pose(referee, pose);
    size_t row_start = gmi_map_index(map, 0, run.y);
    const uint8_t *row = map->cells + row_start;
    for (int32_t x = run.first; x <= run.last;) {
        const gmi_kind *kind = &map->kinds[row[x]];
        double price = kind->own_cost
                           ? price_of_unnamed(referee, map->own_costs[row_start + (size_t)x], pose)
                           : prices[row[x]];
        if (price == GM_WALL) return (gmi_foul){GMI_FOUL_WALL, {x, run.y}};
        if (price > found->terrain) found->terrain = price;
        found->arrows |= 1U << kind->arrow;
        found->arrow_cells[kind->arrow] = (gm_cell){x, run.y};
        x = kind->own_cost ? x + 1 : skip_same_kind(row, x, run.last);
    }
    return no_foul;
}

static gmi_foul survey_patch(gmi_referee *referee, gmi_cell_patch patch, int32_t pose,
                             gmi_stance *found) {
    gmi_foul foul = no_foul;
    gmi_cell_patch rest = patch;
    found->terrain = 0;
    found->arrows = 0;
    for (gmi_patch_run run; !foul.kind && gmi_patch_take_run(&rest, &run);)
        foul = survey_run(referee, run, pose, found);
    if (!foul.kind && gmi_patch_meets(patch, referee->blockers, &foul.cell))
        foul.kind = GMI_FOUL_BLOCKER;
    return foul;
}

static gmi_foul foul_against_arrow(const gmi_referee *referee, const gmi_stance *from,
                                   const gmi_stance *to) {
    int64_t before = (int64_t)gmi_patch_under(referee->piece, from->place).count;
    int64_t after = (int64_t)gmi_patch_under(referee->piece, to->place).count;
    gm_cell old_sum = referee->cell_sums[from->place.pose];
    gm_cell new_sum = referee->cell_sums[to->place.pose];
    /* The shift of the mean of the covered cells, times both counts. */
    int64_t east =
        (to->place.x - from->place.x) * before * after + new_sum.x * before - old_sum.x * after;
    int64_t south =
        (to->place.y - from->place.y) * before * after + new_sum.y * before - old_sum.y * after;
    unsigned barred = (unsigned)(east < 0) << GM_EAST | (unsigned)(east > 0) << GM_WEST |
                      (unsigned)(south < 0) << GM_SOUTH | (unsigned)(south > 0) << GM_NORTH;
    const gmi_stance *on = from->arrows & barred ? from : to;
    if (!(on->arrows & barred)) return no_foul;
    return (gmi_foul){GMI_FOUL_ARROW, on->arrow_cells[gmi_lowest_bit(on->arrows & barred)]};
}

/* ---- Fences ---- */

/* Finds a cell of the run with a fence on one side (0 is east, 1 south) and a used cell beyond. */
static gmi_foul fence_beside_run(const gm_map *map, gmi_patch_run run, int side,
                                 const gmi_cell_patch *used, int used_count) {
    const uint64_t *row = map->fences[side] + (size_t)run.y * map->row_words;
    for (int32_t left = run.first / 64 * 64; left <= run.last; left += 64) {
        uint64_t fences = row[left / 64] & gmi_bit_span(run.first - left, run.last - left);
        for (; fences; fences &= fences - 1) {
            gm_cell cell = {left + gmi_lowest_bit(fences), run.y};
            for (int i = 0; i < used_count; i++)
                if (gmi_patch_has(used[i], (gm_cell){cell.x + 1 - side, cell.y + side}))
                    return (gmi_foul){GMI_FOUL_FENCE, cell};
        }
    }
    return no_foul;
}

/* The patches are inside the map. */
static gmi_foul fence_among(const gm_map *map, const gmi_cell_patch *used, int used_count) {
    gmi_foul foul = no_foul;
    for (int i = 0; map->fence_count && i < used_count; i++) {
        gmi_cell_patch rest = used[i];
        for (gmi_patch_run run; !foul.kind && gmi_patch_take_run(&rest, &run);) {
            foul = fence_beside_run(map, run, 0, used, used_count);
            if (!foul.kind) foul = fence_beside_run(map, run, 1, used, used_count);
        }
    }
    return foul;
}

/* ---- Placements and steps ---- */

gmi_foul gmi_referee_place(gmi_referee *referee, gm_place place, gmi_stance *stance) {
    if (!gmi_map_has(referee->map, place.x, place.y))
        return (gmi_foul){GMI_FOUL_OUTSIDE, {place.x, place.y}};
    gmi_cell_patch body = gmi_patch_under(referee->piece, place);
    stance->place = place;
    gmi_foul foul = survey_patch(referee, body, place.pose, stance);
    return foul.kind ? foul : fence_among(referee->map, &body, 1);
}

gmi_foul gmi_referee_step(gmi_referee *referee, const gmi_stance *from, const gm_move *move,
                          gmi_stance *to) {
    gm_cell position = {from->place.x, from->place.y};
    if (move->rows == (position.y % 2 ? GM_EVEN_ROWS : GM_ODD_ROWS))
        return (gmi_foul){GMI_FOUL_ROW, position};
    gm_place landing = {position.x + move->dx, position.y + move->dy, move->to};
    gmi_cell_patch used[] = {gmi_patch_under(referee->piece, from->place),
                             gmi_patch_under(referee->piece, landing),
                             {position, move->clear, move->clear_count}};
    gmi_stance swept;
    gmi_foul foul = gmi_referee_place(referee, landing, to);
    if (!foul.kind) foul = survey_patch(referee, used[2], GMI_CLEAR_PRICES, &swept);
    if (!foul.kind) foul = fence_among(referee->map, used, 3);
    return foul.kind ? foul : foul_against_arrow(referee, from, to);
}
