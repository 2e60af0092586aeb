/* engine.c: chooses the bitboard's windows, and reads its plan back.
 *
 * A window is made for a bound on the cost, and holds every plan within that bound. If there is
 * none, the search begins again with a higher one. It gives up once its work passes what the other
 * engines would need to get going, and wherever there is no plan. */
#include "search/bitboard/bitboard.h"

#include <assert.h>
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

typedef struct bitboard_state {
    gmi_workspace *space;
    const gmi_task *task;
    bool is_read;
    gmi_scale scale; /* that the piece was read at */
    const char *unsuited;
    gmi_plain plain;
    gmi_pace pace;         /* for a map with links */
    uint64_t pace_version; /* of the lowering */

    gm_cell low, high; /* around the anchors of all ends */
    gmi_board_span source_rows, target_rows;
    gm_cell gap;          /* in half cells, between the middles of the sources and of the targets */
    int32_t least, bound; /* in units: no plan weighs less; the window holds all up to this */
    int32_t attempt;
    int64_t work_left;
    int32_t best_cost; /* in half units */
    int32_t best_level, best_target;
    gmi_best best;
    gmi_path path;
    gmi_board board;
    gmi_board_piece piece;
} bitboard_state;

/* ---- The ends ---- */

static void add_end(gmi_board_ends *ends, const gmi_board_frame *frame, gm_place place) {
    const gmi_board_pose *pose = &frame->poses[place.pose];
    gm_cell anchor = {place.x + pose->anchor.x,
                      (frame->flipped ? -place.y : place.y) + pose->anchor.y};
    int32_t progress = frame->credit * (2 * (anchor.x + anchor.y) + pose->past);
    if (ends->count < GMI_BOARD_ENDS)
        ends->items[ends->count] = (gmi_board_end){anchor, place.pose, -progress};
    ends->count++;
}

/* False if there are too many. */
static bool list_ends(const bitboard_state *own, const gmi_places *places, gmi_board_ends *ends) {
    const gmi_board_frame *frame = own->board.frame;
    ends->count = 0;
    for (size_t i = 0; i < places->count && ends->count <= GMI_BOARD_ENDS; i++) {
        gm_place place = places->items[i];
        bool covers = places->are_goals && place.pose == GM_BARE;
        if (!covers && place.pose != GM_ANY_POSE) {
            add_end(ends, frame, (gm_place){place.x, place.y, gmi_max(place.pose, 0)});
            continue;
        }
        for (int32_t index = 0; index < own->piece.pose_count; index++) {
            const gm_pose *pose = gm_piece_pose(own->piece.piece, (size_t)index);
            for (size_t k = 0; k < (covers ? pose->cell_count : 1); k++) {
                gm_cell cell = covers ? pose->cells[k] : (gm_cell){0, 0};
                add_end(ends, frame, (gm_place){place.x - cell.x, place.y - cell.y, index});
            }
        }
    }
    return ends->count <= GMI_BOARD_ENDS;
}

/* Finds the box around the ends, the gap between them, and the least that a plan can weigh. */
static void measure_ends(bitboard_state *own) {
    const gmi_board *board = &own->board;
    gm_cell low[2];
    gm_cell high[2];
    for (int side = 0; side < 2; side++) {
        const gmi_board_ends *ends = side ? &board->targets : &board->sources;
        low[side] = high[side] = ends->items[0].anchor;
        for (int32_t i = 1; i < ends->count; i++) {
            gm_cell at = ends->items[i].anchor;
            low[side] = (gm_cell){gmi_min(low[side].x, at.x), gmi_min(low[side].y, at.y)};
            high[side] = (gm_cell){gmi_max(high[side].x, at.x), gmi_max(high[side].y, at.y)};
        }
    }
    own->low = (gm_cell){gmi_min(low[0].x, low[1].x), gmi_min(low[0].y, low[1].y)};
    own->high = (gm_cell){gmi_max(high[0].x, high[1].x), gmi_max(high[0].y, high[1].y)};
    own->source_rows = (gmi_board_span){low[0].y, high[0].y + 1};
    own->target_rows = (gmi_board_span){low[1].y, high[1].y + 1};
    int32_t past = own->piece.has_even_side; /* a middle may lie half a cell past its anchor */
    own->gap.x = gmi_max(2 * gmi_max(low[1].x - high[0].x, low[0].x - high[1].x) - past, 0);
    own->gap.y = gmi_max(2 * gmi_max(low[1].y - high[0].y, low[0].y - high[1].y) - past, 0);
    const double *paces = own->piece.paces;
    const double upward = 0.999;
    own->least = gmi_max(gmi_max((int32_t)(own->gap.x * paces[0] + upward),
                                 (int32_t)(own->gap.y * paces[1] + upward)),
                         (int32_t)((own->gap.x + own->gap.y) * paces[2] + upward));
}

static bool end_fits(const gmi_board *board, const gmi_board_end *end) {
    gm_rect area = board->area;
    if ((uint32_t)(end->anchor.x - area.x) >= (uint32_t)area.width ||
        (uint32_t)(end->anchor.y - area.y) >= (uint32_t)area.height)
        return false;
    for (gmi_stencil left = board->frame->poses[end->pose].body; left; left &= left - 1) {
        int bit = gmi_lowest_bit(left);
        gm_cell cell = {end->anchor.x + bit % 8 - GMI_BOARD_REACH,
                        end->anchor.y + bit / 8 - GMI_BOARD_REACH};
        if (!gmi_board_has(board, gmi_board_open_sheet(board), cell)) return false;
    }
    return true;
}

static void keep_fitting_ends(const gmi_board *board, gmi_board_ends *ends) {
    int32_t count = 0;
    for (int32_t i = 0; i < ends->count; i++)
        if (end_fits(board, &ends->items[i])) ends->items[count++] = ends->items[i];
    ends->count = count;
}

/* Counts progress from the foremost source, and chooses the slack from one level to the next. */
static void align_levels(gmi_board *board) {
    int32_t foremost = INT32_MAX;
    for (int32_t i = 0; i < board->sources.count; i++)
        foremost = gmi_min(foremost, board->sources.items[i].behind);
    board->quantum = board->frame->quantum;
    int32_t hindmost = 0;
    for (int32_t i = 0; i < board->sources.count; i++) {
        int32_t behind = board->sources.items[i].behind -= foremost;
        hindmost = gmi_max(hindmost, behind);
        if (behind) board->quantum = (int32_t)gmi_gcd((uint64_t)behind, (uint64_t)board->quantum);
    }
    for (int32_t i = 0; i < board->targets.count; i++) board->targets.items[i].behind -= foremost;
    board->last_source_level = hindmost ? hindmost / board->quantum : 0;
    board->fineness = hindmost ? board->frame->quantum / board->quantum : 1;
}

/* ---- Windows ---- */

/* The first bound allows a few steps aside, and each of the others a much longer way round. */
static int32_t bound_of(const bitboard_state *own, int32_t attempt) {
    static const double half_cells[ATTEMPTS] = {0, 24, 64, 160};
    return own->least +
           (own->board.frame->credit ? 2 : 1) * (own->piece.cheapest + own->piece.dearest) +
           (int32_t)(half_cells[attempt] * own->piece.paces[2]);
}

/* A plan that strays from the box of the ends must also come back. */
static gm_rect window_for(const bitboard_state *own, int32_t bound) {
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

static bool is_small(const bitboard_state *own, gm_rect window) {
    const gm_map *map = own->space->cache.scene.map;
    if (window.width <= 0 || window.height <= 0) return false;
    return gmi_board_sheet_words(window, own->board.frame->reach) <= MOST_SHEET_WORDS ||
           gmi_min(map->width, map->height) <= THIN_MAP;
}

static int64_t work_of_level(const bitboard_state *own, gm_rect window) {
    return (int64_t)gmi_board_sheet_words(window, own->board.frame->reach) * own->piece.step_count;
}

static const char *why_not_scene(bitboard_state *own, const gmi_cache *cache) {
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

static const char *why_not_bitboard(bitboard_state *own, const gmi_task *task) {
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
    reverse = board->frame->reverse;
    if (!list_ends(own, &task->seeds, reverse ? &board->targets : &board->sources) ||
        !list_ends(own, &task->goals, reverse ? &board->sources : &board->targets))
        return "there are many starts or goals";
    measure_ends(own);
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
    bitboard_state *own = state;
    own->space = space;
    own->task = task;
    *why_not = why_not_bitboard(own, task);
    return !*why_not;
}

static gm_status begin_bitboard(void *state, gmi_workspace *space, const gmi_task *task) {
    bitboard_state *own = state;
    gmi_board *board = &own->board;
    own->task = task;
    own->attempt = 0;
    own->best_cost = INT32_MAX;
    if (!gmi_board_load(board, &space->cache, board->area)) return GM_NO_MEMORY;
    keep_fitting_ends(board, &board->sources);
    keep_fitting_ends(board, &board->targets);
    if (!(board->frame->reverse ? board->targets.count : board->sources.count))
        return GM_START_BLOCKED;
    if (board->sources.count) align_levels(board);
    return GM_OK;
}

/* ---- Searching ---- */

static void read_targets(bitboard_state *own) {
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
static gmi_board_span rows_in_reach(const bitboard_state *own, int32_t slack, int32_t spare) {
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
static gm_status search_window(bitboard_state *own, gmi_budget *budget) {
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

static gm_status search_windows(bitboard_state *own, gmi_budget *budget) {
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

/* ---- The plan ---- */

typedef struct board_node {
    gm_cell anchor;
    int32_t pose, level;
} board_node;

static bool is_source(const gmi_board *board, board_node node) {
    for (int32_t i = 0; i < board->sources.count; i++) {
        const gmi_board_end *source = &board->sources.items[i];
        if (source->anchor.x == node.anchor.x && source->anchor.y == node.anchor.y &&
            source->pose == node.pose && source->behind == node.level * board->quantum)
            return true;
    }
    return false;
}

/* Moves a node back along a step, if a cheapest plan arrives by it from within the box. */
GMI_INLINE bool step_back(const bitboard_state *own, int32_t index, bool in_box, board_node *node) {
    const gmi_board *board = &own->board;
    const gmi_board_step *step = &board->frame->steps[index];
    board_node from = {{node->anchor.x - step->dx, node->anchor.y - step->dy},
                       step->from,
                       node->level - gmi_board_delay(board, step)};
    if (step->to != node->pose || from.level < 0 ||
        !gmi_board_has(board, gmi_board_level_sheet(board, from.level, from.pose), from.anchor) ||
        !gmi_board_has(board, gmi_board_stencil_sheet(board, step->stencil), node->anchor))
        return false;
    if (in_box && (from.anchor.x < own->low.x || from.anchor.x > own->high.x ||
                   from.anchor.y < own->low.y || from.anchor.y > own->high.y))
        return false;
    *node = from;
    return true;
}

/* Keeps to the last step while it serves, for straight runs, and to the box of the ends. */
GMI_INLINE int32_t choose_step_back(const bitboard_state *own, int32_t last, board_node *node) {
    for (int in_box = 1;; in_box--) {
        if (step_back(own, last, in_box, node)) return last;
        for (int32_t i = 0; i < own->board.step_count; i++)
            if (step_back(own, i, in_box, node)) return i;
        assert(in_box); /* whatever is in a level and no source came from somewhere */
    }
}

GMI_INLINE gm_place place_of_board_node(const gmi_board_frame *frame, board_node node) {
    gm_cell anchor = frame->poses[node.pose].anchor;
    int32_t y = node.anchor.y - anchor.y;
    return (gm_place){node.anchor.x - anchor.x, frame->flipped ? -y : y, node.pose};
}

/* GM_UNREACHABLE if the plan leaves plain ground. */
static gm_status write_moves(bitboard_state *own) {
    const gmi_board *board = &own->board;
    const gmi_board_frame *frame = board->frame;
    const gmi_cache *cache = &own->space->cache;
    gmi_path *path = &own->path;
    size_t most = (size_t)(own->best_cost / (2 * own->piece.cheapest));
    if (!GMI_RESERVE(cache->scene.allocator, path->moves, most + 1)) return GM_NO_MEMORY;
    const gmi_board_end *target = &board->targets.items[own->best_target];
    board_node node = {target->anchor, target->pose, own->best_level};
    gm_place at = place_of_board_node(frame, node);
    gm_place first = at;
    gm_plan_move move = {.move = GMI_NONE};
    gm_plan_move *moves = path->moves.items;
    size_t count = 0;
    for (int32_t step = 0;; count++) {
        int32_t side = 2 * frame->reach + 1;
        gm_rect used = {node.anchor.x - frame->reach,
                        (frame->flipped ? -node.anchor.y : node.anchor.y) - frame->reach, side,
                        side};
        if (!own->plain.everywhere && !gmi_plain_covers(&own->plain, cache->scene.map, used))
            return GM_UNREACHABLE;
        if (is_source(board, node)) break;
        step = choose_step_back(own, step, &node);
        if (step != move.move) {
            move.move = step;
            move.name = gm_piece_move(own->piece.piece, (size_t)move.move)->name;
            move.cost = gmi_scale_sum(&cache->scale, own->piece.units[move.move], 0);
        }
        gm_place before = place_of_board_node(frame, node);
        move.to = frame->reverse ? before : at;
        moves[frame->reverse ? count : most - 1 - count] = move;
        at = before;
    }
    if (!frame->reverse) {
        if (count < most) memmove(moves, moves + most - count, count * sizeof *moves);
        first = at;
    }
    path->moves.count = count;
    path->start = (gmi_node){first.x, first.y, first.pose, 0};
    return GM_OK;
}

/* GM_UNREACHABLE if a plan that takes a link might weigh less than so many units. */
static gm_status rule_out_links(bitboard_state *own, double units) {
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
    bitboard_state *own = state;
    const gmi_cache *cache = &own->space->cache;
    gm_status status = search_windows(own, budget);
    double units = own->best_cost / 2.0;
    if (status == GM_OK && cache->scene.map->links.count) status = rule_out_links(own, units);
    if (status == GM_OK && (own->task->want == GMI_WANT_PATH || !own->plain.everywhere))
        status = write_moves(own);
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
    bitboard_state *own = state;
    gmi_release(allocator, own->board.words.items);
    gmi_pace_release(allocator, &own->pace);
    gmi_path_release(allocator, &own->path);
}

const gmi_engine gmi_bitboard_engine = {"bitboard",     sizeof(bitboard_state), bitboard_applies,
                                        begin_bitboard, run_bitboard,           release_bitboard};
