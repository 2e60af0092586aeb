/* why.c: finds walls whose removal gives a plan, none of them spare.
 *
 * We search a copy of the map in which walls are merely dear, and take the walls that the plan
 * uses. Then we put them back one at a time, keeping out only those without which no plan is left.
 */
#include "answer/answers.h"

#include "base/error.h"

#include <stdlib.h>

/* No terrain rule can name it, since a rule's symbol has no control characters. */
static const char razed_symbol[] = "\trazed";

typedef struct inquiry {
    const gmi_scene *real; /* with the query's blockers */
    const gmi_kernel_set *kernels;
    gm_query query;
    gm_map *map;
    gmi_search *search;
    gmi_trace trace;
    gmi_cell_list *walls;  /* out of `map`, in reading order */
    gmi_cell_list used;    /* by the last plan, in reading order */
    gmi_cell_list blocked; /* the blockers, and the walls that were put back */
    gmi_table seen;
    gm_error *error;
} inquiry;

static bool is_mapped_wall(const gmi_scene *scene, gm_cell cell) {
    size_t index = gmi_map_index(scene->map, cell.x, cell.y);
    for (int32_t i = 0; i < scene->terrain.table_count; i++)
        if (gmi_cell_price(&scene->terrain, i, index, 0) == GM_WALL) return true;
    return false;
}

static bool lists_cell(const gmi_cell_list *list, gm_cell cell) {
    return list->count &&
           bsearch(&cell, list->items, list->count, sizeof cell, gmi_compare_cells) != NULL;
}

static void close_copy(inquiry *job) {
    if (job->search) gmi_search_release(job->search);
    gmi_release(job->real->allocator, job->search);
    gm_map_free(job->map);
    job->search = NULL;
    job->map = NULL;
}

static gm_status open_copy(inquiry *job) {
    const gmi_scene *real = job->real;
    close_copy(job);
    job->map = gmi_map_copy(real->map, real->allocator);
    job->search = job->map ? gmi_allocate(real->allocator, 1, sizeof *job->search) : NULL;
    job->blocked.count = 0;
    return job->search && gmi_search_init(job->search, job->map, real->piece, job->kernels,
                                          real->allocator)
               ? GM_OK
               : GM_NO_MEMORY;
}

static gm_status raze(inquiry *job, gm_rect area, double cost) {
    return gm_map_set_cells(job->map, area, (gm_kind){razed_symbol, cost, GM_NO_DIRECTION},
                            job->error);
}

static gm_status raze_cells(inquiry *job, const gmi_cell_list *cells, double cost) {
    gm_status status = GM_OK;
    for (size_t i = 0; status == GM_OK && i < cells->count; i++)
        status = raze(job, (gm_rect){cells->items[i].x, cells->items[i].y, 1, 1}, cost);
    return status;
}

static gm_status open_copy_without_walls(inquiry *job, double cost) {
    gm_status status = open_copy(job);
    for (int32_t y = 0; status == GM_OK && y < job->map->height; y++) {
        for (int32_t x = 0; status == GM_OK && x < job->map->width; x++) {
            int32_t first = x;
            while (x < job->map->width && is_mapped_wall(job->real, (gm_cell){x, y})) x++;
            if (x > first) status = raze(job, (gm_rect){first, y, x - first, 1}, cost);
        }
    }
    return status == GM_OK ? raze_cells(job, &job->real->overlays[GMI_BLOCKERS], cost) : status;
}

static bool note_walls(inquiry *job, gm_place at, const gm_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        gm_cell cell = {at.x + cells[i].x, at.y + cells[i].y};
        const gmi_kind *kind =
            &job->map->kinds[job->map->cells[gmi_map_index(job->map, cell.x, cell.y)]];
        if (strcmp(kind->symbol, razed_symbol) != 0) continue;
        uint32_t *seen =
            gmi_table_at(job->real->allocator, &job->seen, gmi_map_index(job->map, cell.x, cell.y));
        if (!seen || (!*seen && !GMI_PUSH(job->real->allocator, job->used, cell))) return false;
        *seen = 1;
    }
    return true;
}

static bool note_walls_under(inquiry *job, gm_place at) {
    const gm_pose *pose = gm_piece_pose(job->real->piece, (size_t)at.pose);
    return note_walls(job, at, pose->cells, pose->cell_count);
}

static bool note_walls_of_plan(inquiry *job, const gm_plan *plan) {
    job->used.count = 0;
    gmi_table_empty(&job->seen);
    gm_place at = gm_plan_start(plan);
    bool noted = note_walls_under(job, at);
    for (size_t i = 0; noted && i < gm_plan_length(plan); i++) {
        const gm_plan_move *made = &gm_plan_moves(plan)[i];
        const gm_move *move =
            made->move == GM_LINK ? NULL : gm_piece_move(job->real->piece, (size_t)made->move);
        do {
            noted = !move || note_walls(job, at, move->clear, move->clear_count);
            at = move ? (gm_place){at.x + move->dx, at.y + move->dy, move->to} : made->to;
            noted = noted && note_walls_under(job, at);
        } while (noted && (at.x != made->to.x || at.y != made->to.y));
    }
    if (job->used.count)
        qsort(job->used.items, job->used.count, sizeof(gm_cell), gmi_compare_cells);
    return noted;
}

/* Searches the copy. GM_OK with the razed cells that the plan uses, or GM_UNREACHABLE. */
static gm_status try_copy(inquiry *job, double max_cost) {
    gm_query query = job->query;
    query.max_cost = max_cost;
    query.blockers = job->blocked.items;
    query.blocker_count = job->blocked.count;
    gmi_task task = gmi_task_of(job->search, &query, GMI_WANT_PATH);
    gmi_budget budget = gmi_budget_of(&query);
    gm_status status = gmi_search_begin(job->search, &query, &task);
    if (status == GM_OK) status = gmi_search_run(job->search, &budget);
    if (status == GM_OK) status = gmi_result_status(&job->search->result);
    if (status != GM_OK) return status < 0 || status == GM_CANCELLED ? status : GM_UNREACHABLE;
    gm_plan *plan = gmi_plan_of_result(&job->trace, &job->search->result);
    status = plan && note_walls_of_plan(job, plan) ? GM_OK : GM_NO_MEMORY;
    gm_plan_free(plan);
    return status;
}

/* Searches a copy that lacks only the walls that the last plan used, which become the suspects. */
static gm_status try_without_used(inquiry *job) {
    gmi_cell_list swapped = *job->walls;
    *job->walls = job->used;
    job->used = swapped;
    gm_status status = open_copy(job);
    if (status == GM_OK) status = raze_cells(job, job->walls, 1);
    const gmi_cell_list *blockers = &job->real->overlays[GMI_BLOCKERS];
    for (size_t i = 0; status == GM_OK && i < blockers->count; i++)
        if (!lists_cell(job->walls, blockers->items[i]) &&
            !GMI_PUSH(job->real->allocator, job->blocked, blockers->items[i]))
            status = GM_NO_MEMORY;
    return status == GM_OK ? try_copy(job, job->query.max_cost) : status;
}

static gm_status put_back(inquiry *job, gm_cell cell) {
    if (lists_cell(&job->real->overlays[GMI_BLOCKERS], cell) &&
        !GMI_PUSH(job->real->allocator, job->blocked, cell))
        return GM_NO_MEMORY;
    return gm_map_set_cells(job->map, (gm_rect){cell.x, cell.y, 1, 1},
                            gm_map_cell(job->real->map, cell.x, cell.y), job->error);
}

/* Puts back every suspect that the last plan does not use, and moves *next to the same suspect. */
static gm_status clear_unused(inquiry *job, gm_cell restored, size_t *next) {
    gmi_cell_list *walls = job->walls;
    size_t kept = 0;
    size_t before = *next;
    for (size_t i = 0; i < walls->count; i++) {
        gm_cell cell = walls->items[i];
        if (lists_cell(&job->used, cell)) {
            walls->items[kept++] = cell;
            continue;
        }
        *next -= i < before;
        gm_status status = gmi_compare_cells(&cell, &restored) ? put_back(job, cell) : GM_OK;
        if (status != GM_OK) return status;
    }
    walls->count = kept;
    return GM_OK;
}

static gm_status clear_the_spare(inquiry *job) {
    size_t next = 0;
    gm_status status = clear_unused(job, (gm_cell){-1, -1}, &next);
    while (status == GM_OK && next < job->walls->count) {
        gm_cell cell = job->walls->items[next];
        size_t blocked = job->blocked.count;
        status = put_back(job, cell);
        if (status == GM_OK) status = try_copy(job, job->query.max_cost);
        if (status == GM_OK) {
            status = clear_unused(job, cell, &next);
            /* A cell that stops only some poses may be cheap for the rest, so that putting it back
             * makes another wall spare. */
            if (job->real->terrain.table_count > 1) next = 0;
        } else if (status == GM_UNREACHABLE) {
            job->blocked.count = blocked;
            status = raze(job, (gm_rect){cell.x, cell.y, 1, 1}, 1);
            next++;
        }
    }
    return status;
}

static gm_status find_suspects(inquiry *job) {
    const gm_map *map = job->real->map;
    double dear = ceil(job->real->terrain.spread.most + 1) * 4 * (map->width + map->height);
    gm_status status = open_copy_without_walls(job, dear < GM_MAX_COST ? dear : GM_MAX_COST);
    if (status == GM_OK) status = try_copy(job, -1);
    if (status != GM_OK) return status;
    status = try_without_used(job);
    if (status != GM_UNREACHABLE) return status;
    /* The way through the fewest walls is over the limit, so take the cheapest through any. */
    status = open_copy_without_walls(job, 1);
    if (status == GM_OK) status = try_copy(job, job->query.max_cost);
    return status == GM_OK ? try_without_used(job) : status;
}

gm_status gmi_find_obstacles(const gmi_search *search, const gm_query *query, gmi_cell_list *walls,
                             gm_error *error) {
    const gm_allocator *allocator = gmi_search_scene(search)->allocator;
    inquiry job = {
        .real = gmi_search_scene(search), .query = *query, .walls = walls, .error = error};
    job.kernels = search->space.cache.kernels;
    job.trace.allocator = allocator;
    gm_status status = find_suspects(&job);
    if (status == GM_OK) status = clear_the_spare(&job);
    close_copy(&job);
    gmi_trace_release(&job.trace);
    gmi_table_release(allocator, &job.seen);
    gmi_release(allocator, job.used.items);
    gmi_release(allocator, job.blocked.items);
    return status;
}
