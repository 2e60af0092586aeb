/* engine.c: chooses the bitboard's windows, and searches them.
 *
 * A window is made for a bound on the cost, and holds every plan within that bound. If there is
 * none, the search begins again with a higher one. It gives up once its work passes what the other
 * engines would need to get going, and wherever there is no plan. */
#include "search/bitboard/bitboard.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_SHEET_WORDS = 288, /* a square of 128 cells a side, with its margins */
    NEAR_GOAL = 28,
    SMALL_MAP = 160,
    THIN_MAP = 4,
    WORDS_IN_A_UNIT_OF_WORK = 2048,
    ATTEMPTS = 4
};

/* ---- Windows ---- */

/* The first bound allows a few steps aside, and each of the others a much longer way round. */
static int32_t bound_of(const gmi_bitboard *own, int32_t attempt) {
    static const double half_cells[ATTEMPTS] = {0, 24, 64, 160};
    return own->least +
           (own->board.frame->credit ? 2 : 1) * (own->piece.cheapest + own->piece.dearest) +
           (int32_t)(half_cells[attempt] * own->piece.paces[2]);
}

/* A plan that strays from the box of the ends must also come back. */
static gm_rect window_for(const gmi_bitboard *own, int32_t bound) {
    const gm_map *map = own->space->cache.scene.map;
    const gmi_board_frame *frame = own->board.frame;
    const double *speeds = own->piece.speeds;
    const double rounding = 1e-6;
    int32_t spare = (int32_t)(bound * speeds[2] + rounding) - own->gap.x - own->gap.y;
    int32_t across = gmi_min(spare, (int32_t)(bound * speeds[0] + rounding) - own->gap.x);
    int32_t down = gmi_min(spare, (int32_t)(bound * speeds[1] + rounding) - own->gap.y);
    across = (across + 2 * own->piece.has_even_side) / 4 + frame->overhang;
    down = (down + 2 * own->piece.has_even_side) / 4 + frame->overhang;
    int32_t first_row = frame->flipped ? 1 - map->height : 0;
    gm_cell low = {gmi_max(own->low.x - across, 0), gmi_max(own->low.y - down, first_row)};
    gm_cell high = {gmi_min(own->high.x + across, map->width - 1),
                    gmi_min(own->high.y + down, first_row + map->height - 1)};
    return (gm_rect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

static bool is_small(const gmi_bitboard *own, gm_rect window) {
    const gm_map *map = own->space->cache.scene.map;
    if (window.width <= 0 || window.height <= 0) return false;
    return gmi_board_sheet_words(window, own->board.frame->reach) <= MOST_SHEET_WORDS ||
           gmi_min(map->width, map->height) <= THIN_MAP;
}

static int64_t work_of_level(const gmi_bitboard *own, gm_rect window) {
    return (int64_t)gmi_board_sheet_words(window, own->board.frame->reach) * own->piece.step_count;
}

static const char *why_not_scene(gmi_bitboard *own, const gmi_cache *cache) {
    const gmi_scene *scene = &cache->scene;
    if (!own->is_read || !gmi_scales_equal(&own->scale, &cache->scale)) {
        own->unsuited = gmi_board_piece_read(&own->piece, scene, &cache->scale);
        own->scale = cache->scale;
        own->is_read = true;
    }
    if (own->unsuited) return own->unsuited;
    if (scene->map->layers > 1) return "the map has layers";
    gmi_features features = gmi_graph_features(scene, &cache->scale);
    if (features.allies || features.stops) return "there are allies or stops";
    gmi_plain_survey(&own->plain, scene->map);
    return own->plain.mostly ? NULL : "the ground varies";
}

/* A long way is worth trying only where making ready for another engine would be most of the work.
 */
static bool is_near_or_small(const gm_map *map, gm_place start, gm_place goal) {
    return gmi_max(abs(goal.x - start.x), abs(goal.y - start.y)) <= NEAR_GOAL ||
           gmi_max(map->width, map->height) <= SMALL_MAP ||
           gmi_min(map->width, map->height) <= THIN_MAP;
}

static const char *why_not_bitboard(gmi_bitboard *own, const gmi_task *task) {
    gmi_board *board = &own->board;
    if (task->want == GMI_WANT_LABELS) return "the question needs labels";
    if (!gmi_places_are_points(&task->seeds) || !gmi_places_are_points(&task->goals) ||
        task->seeds.are_goals)
        return "starts or goals have costs or ranges";
    gm_place start = task->seeds.items[0];
    gm_place goal = task->goals.items[0];
    if (!is_near_or_small(own->space->cache.scene.map, start, goal)) return "the goal is far";
    const char *unsuited = why_not_scene(own, &own->space->cache);
    if (unsuited) return unsuited;

    bool reverse = goal.x < start.x;
    board->frame = gmi_board_frame_of(&own->piece, reverse, (goal.y < start.y) != reverse);
    board->pose_count = own->piece.pose_count;
    board->step_count = own->piece.step_count;
    if (!gmi_board_list_ends(own)) return "there are many starts or goals";
    own->bound = bound_of(own, 0);
    gm_rect window = board->area = window_for(own, own->bound);
    own->work_left = (int64_t)own->space->tuning.bitboard_work;
    /* Without credit for progress, the whole way takes levels. */
    int64_t levels = board->frame->credit ? 0 : own->least / own->piece.cheapest;
    if (!is_small(own, window) || 3 * levels * work_of_level(own, window) > own->work_left)
        return "the goal is far";
    return NULL;
}

static bool bitboard_applies(void *state, gmi_workspace *space, const gmi_task *task,
                             const char **why_not) {
    gmi_bitboard *own = state;
    own->space = space;
    own->task = task;
    *why_not = why_not_bitboard(own, task);
    return !*why_not;
}

static gm_status begin_bitboard(void *state, gmi_workspace *space, const gmi_task *task) {
    gmi_bitboard *own = state;
    gmi_board *board = &own->board;
    own->task = task;
    own->attempt = 0;
    own->best_cost = INT32_MAX;
    if (!gmi_board_load(board, &space->cache, board->area)) return GM_NO_MEMORY;
    gmi_board_fit_ends(board);
    return (board->frame->reverse ? board->targets.count : board->sources.count) ? GM_OK
                                                                                 : GM_START_BLOCKED;
}

/* ---- Searching ---- */

static void read_targets(gmi_bitboard *own) {
    const gmi_board *board = &own->board;
    int32_t level = board->level_count - 1;
    for (int32_t i = 0; i < board->targets.count; i++) {
        const gmi_board_end *target = &board->targets.items[i];
        int32_t cost = level * board->quantum - target->behind;
        if (cost >= own->best_cost ||
            !gmi_board_has(board, gmi_board_level_sheet(board, level, target->pose),
                           target->anchor))
            continue;
        own->best_cost = cost;
        own->best_level = level;
        own->best_target = i;
    }
}

/* The rows that a plan within the bound may be in, once it has so much slack and has so much more
 * to spare. With credit, only going north takes slack; without, going either way does. */
static gmi_board_span rows_in_reach(const gmi_bitboard *own, int32_t slack, int32_t spare) {
    const gmi_board *board = &own->board;
    double speed = board->frame->rows_for_slack;
    int32_t come = (int32_t)(slack * speed + 1e-6) + own->piece.has_even_side;
    int32_t left = (int32_t)(spare * speed + 1e-6) + own->piece.has_even_side;
    gmi_board_span rows = {own->source_rows.first - come, own->target_rows.end + left};
    if (!board->frame->credit)
        rows = (gmi_board_span){gmi_max(rows.first, own->target_rows.first - left),
                                gmi_min(rows.end, own->source_rows.end + come)};
    rows.first = gmi_min(gmi_max(rows.first - board->area.y, 0), board->area.height);
    rows.end = gmi_max(gmi_min(rows.end - board->area.y, board->area.height), rows.first);
    return rows;
}

/* Finds the levels that could hold a better plan within the bound. GM_UNREACHABLE to give up. */
static gm_status search_window(gmi_bitboard *own, gmi_budget *budget) {
    gmi_board *board = &own->board;
    int32_t hindmost = INT32_MIN;
    for (int32_t i = 0; i < board->targets.count; i++)
        hindmost = gmi_max(hindmost, board->targets.items[i].behind);
    int64_t work = (int64_t)board->sheet * board->step_count;
    for (;;) {
        int32_t least = board->level_count * board->quantum - hindmost;
        if (least >= own->best_cost || least > 2 * own->bound) return GM_OK;
        if (own->work_left <= 0 || board->level_count == GMI_BOARD_LEVELS) return GM_UNREACHABLE;
        gm_status status = gmi_budget_spend(budget, (uint64_t)work / WORDS_IN_A_UNIT_OF_WORK + 1);
        if (status != GM_OK) return status;
        gmi_board_span rows = rows_in_reach(own, least + hindmost, 2 * own->bound - least);
        if (!gmi_board_advance(board, &own->space->cache, rows)) return GM_NO_MEMORY;
        bool grew = gmi_board_level_grew(board, board->level_count - 1);
        own->work_left -= grew ? work : work / 2;
        if (grew) read_targets(own);
    }
}

static gm_status search_windows(gmi_bitboard *own, gmi_budget *budget) {
    gmi_board *board = &own->board;
    if (!board->sources.count || !board->targets.count) return GM_UNREACHABLE;
    for (;;) {
        gm_status status = search_window(own, budget);
        if (status != GM_OK || own->best_cost <= 2 * own->bound) return status;
        if (++own->attempt == ATTEMPTS) return GM_UNREACHABLE;
        own->bound = gmi_min(bound_of(own, own->attempt), own->best_cost / 2);
        gm_rect window = window_for(own, own->bound);
        bool is_same = window.width == board->area.width && window.height == board->area.height;
        if (is_same && !gmi_board_is_narrow(board)) continue;
        if (!is_small(own, window)) return GM_UNREACHABLE;
        own->best_cost = INT32_MAX;
        if (!gmi_board_load(board, &own->space->cache, window)) return GM_NO_MEMORY;
    }
}

/* GM_UNREACHABLE if a plan that takes a link might weigh less than so many units. */
static gm_status rule_out_links(gmi_bitboard *own, double units) {
    const gmi_lowered *lowered = gmi_cache_lower(&own->space->cache, false);
    if (!lowered) return GM_NO_MEMORY;
    if (own->pace_version != lowered->version) {
        own->pace_version = 0;
        if (!gmi_pace_find(&own->pace, &lowered->graph)) return GM_NO_MEMORY;
        own->pace_version = lowered->version;
    }
    gmi_aim aim = {.graph = &lowered->graph, .pace = &own->pace, .goals = &own->task->goals};
    return gmi_links_may_beat(&aim, units) ? GM_UNREACHABLE : GM_OK;
}

static gm_status run_bitboard(void *state, gmi_budget *budget, gmi_result *result) {
    gmi_bitboard *own = state;
    const gmi_cache *cache = &own->space->cache;
    gm_status status = search_windows(own, budget);
    double units = own->best_cost / 2.0;
    if (status == GM_OK && cache->scene.map->links.count) status = rule_out_links(own, units);
    if (status == GM_OK && (own->task->want == GMI_WANT_PATH || !own->plain.everywhere))
        status = gmi_board_trace(own);
    result->gave_up = status == GM_UNREACHABLE;
    if (status != GM_OK) return result->gave_up ? GM_OK : status;
    bool is_within = units <= gmi_scale_limit(&cache->scale, own->task->max_cost);
    own->best = (gmi_best){.units = is_within ? units : INFINITY, .fits = true};
    own->path.cost = gmi_scale_sum(&cache->scale, units, 0);
    result->bests = &own->best;
    result->goal_fits = true;
    result->path = is_within ? &own->path : NULL;
    return GM_OK;
}

static void release_bitboard(void *state, const gm_allocator *allocator) {
    gmi_bitboard *own = state;
    gmi_release(allocator, own->board.words.items);
    gmi_pace_release(allocator, &own->pace);
    gmi_path_release(allocator, &own->path);
}

const gmi_engine gmi_bitboard_engine = {"bitboard",     sizeof(gmi_bitboard), bitboard_applies,
                                        begin_bitboard, run_bitboard,         release_bitboard};
