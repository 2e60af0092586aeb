/* why.c: finds walls whose removal gives a plan, none of them spare, and only one if one will do.
 *
 * We search a copy of the map in which walls are merely dear, and take the walls that the plan
 * uses. Then we put them back one at a time, keeping out only those without which no plan is left.
 * If several remain, we look for a single wall by halves: where removing half of the walls gives no
 * plan, none of those will do alone.
 *
 * Here a cell's y counts on through the layers, as the map's rows do. */
#include "question/questions.h"

#include <stdlib.h>

/* No terrain rule can name it, since a rule's symbol has no control characters. */
static const char razed_symbol[] = "\trazed";

typedef struct inquiry {
    const gmi_scene *real;
    const gm_allocator *allocator;
    const gmi_kernel_set *kernels;
    gm_query query;
    gm_map *map;
    gmi_solver *solver;
    gmi_cell_list walls;                /* all that could be blamed, in reading order */
    gmi_cell_list others[GMI_OVERLAYS]; /* the query's lists and its units, likewise */
    gmi_obstacles laid[GMI_OVERLAYS];   /* the same for the copy, less the razed blockers */
    gmi_cell_list suspects;             /* razed in the copy */
    gmi_cell_list used; /* razed cells that the last plan needed, in reading order */
    gmi_table seen;
    gmi_table lifted; /* has 1 for the razed cells that keep their ground */
    gm_error *error;
} inquiry;

static bool lists_cell(const gmi_cell_list *list, gm_cell cell) {
    return list->count &&
           bsearch(&cell, list->items, list->count, sizeof cell, gmi_compare_cells) != NULL;
}

/* Whether the cell stops the piece in some pose, with some values of its counters. */
static bool may_be_wall(const gmi_scene *scene, size_t cell) {
    for (int32_t table = 0; table < scene->terrain.table_count; table++)
        if (gmi_cell_price(&scene->terrain, table, cell, GMI_NO_VALUES) == GM_WALL) return true;
    int32_t kind = scene->map->cells[cell];
    const gmi_namings *namings =
        scene->terrain.is_conditional[kind] ? &scene->terrain.namings[kind] : NULL;
    for (size_t i = 0; namings && i < namings->count; i++)
        if (namings->first[i].rule != GMI_NONE &&
            gm_piece_terrain(scene->piece, (size_t)namings->first[i].rule)->cost == GM_WALL)
            return true;
    return false;
}

static bool list_hindrances(inquiry *job) {
    const gm_map *map = job->real->map;
    uint64_t clear[GMI_OVERLAYS] = {0};
    for (gm_cell cell = {0, 0}; cell.y < map->layers * map->height; cell.y++) {
        for (cell.x = 0; cell.x < map->width; cell.x++) {
            for (int which = 0; which < GMI_OVERLAYS; which++) {
                if (cell.x % 64 == 0)
                    clear[which] =
                        gmi_scene_overlay_row(job->real, (gmi_overlay)which, cell.y / map->height,
                                              (gm_cell){cell.x, cell.y % map->height});
                if (!(clear[which] >> cell.x % 64 & 1) &&
                    !GMI_PUSH(job->allocator, job->others[which], cell))
                    return false;
            }
            bool is_wall = !(clear[GMI_BLOCKERS] >> cell.x % 64 & 1) ||
                           may_be_wall(job->real, gmi_map_index(map, cell.x, cell.y));
            if (is_wall && !GMI_PUSH(job->allocator, job->walls, cell)) return false;
        }
    }
    return true;
}

static void close_copy(inquiry *job) {
    if (job->solver) gmi_solver_release(job->solver);
    gmi_release(job->allocator, job->solver);
    gm_map_free(job->map);
    job->solver = NULL;
    job->map = NULL;
}

static gm_status set_run(inquiry *job, gm_cell first, int32_t length, gm_kind kind) {
    gm_patch patch = gm_patch_defaults();
    patch.area = (gm_rect){first.x, first.y % job->map->height, length, 1};
    patch.layer = first.y / job->map->height;
    patch.kinds = &kind;
    patch.kind_count = 1;
    return gm_map_paste(job->map, &patch, job->error);
}

/* Plain ground in place of a stair or a key would take plans away. So for a piece that minds the
 * ground, removing a blocker from a free cell only lifts the blocker. */
static bool keeps_its_ground(const gmi_scene *real, gm_cell cell) {
    const gm_map *map = real->map;
    if (!real->book.sets.count) return false;
    gm_kind kind = gm_map_cell_in(map, cell.x, cell.y % map->height, cell.y / map->height);
    const gm_terrain_rule *rule = NULL;
    for (size_t i = 0; kind.cost != GM_WALL && (rule = gm_piece_terrain(real->piece, i)); i++)
        if (rule->cost == GM_WALL && !strcmp(rule->symbol, kind.symbol)) return false;
    return kind.cost != GM_WALL;
}

static gm_status set_lifted(inquiry *job, gm_cell cell, bool is_lifted) {
    uint32_t *known =
        gmi_table_at(job->allocator, &job->lifted, gmi_map_index(job->map, cell.x, cell.y));
    if (known) *known = is_lifted;
    return known ? GM_OK : GM_NO_MEMORY;
}

static gm_status raze(inquiry *job, const gm_cell *cells, size_t count, double cost) {
    gm_status status = GM_OK;
    for (size_t first = 0, end = 0; status == GM_OK && first < count; first = end) {
        while (end < count && cells[end].y == cells[first].y &&
               cells[end].x == cells[first].x + (int32_t)(end - first) &&
               !keeps_its_ground(job->real, cells[end]))
            end++;
        status = end == first ? set_lifted(job, cells[end++], true)
                              : set_run(job, cells[first], (int32_t)(end - first),
                                        (gm_kind){razed_symbol, cost, GM_NO_DIRECTION});
    }
    return status;
}

static gm_status put_back(inquiry *job, gm_cell cell) {
    const gm_map *map = job->real->map;
    if (keeps_its_ground(job->real, cell)) return set_lifted(job, cell, false);
    return set_run(job, cell, 1,
                   gm_map_cell_in(map, cell.x, cell.y % map->height, cell.y / map->height));
}

/* A fresh copy, with some cells razed. */
static gm_status open_copy(inquiry *job, const gm_cell *cells, size_t count, double cost) {
    close_copy(job);
    gmi_table_empty(&job->lifted);
    job->map = gmi_map_copy(job->real->map, job->allocator);
    job->solver = job->map ? gmi_allocate_zeroed(job->allocator, 1, sizeof *job->solver) : NULL;
    return job->solver && gmi_route_init(&job->solver->route, job->map, job->real->piece,
                                         job->kernels, job->allocator)
               ? raze(job, cells, count, cost)
               : GM_NO_MEMORY;
}

static bool is_razed(const inquiry *job, gm_cell cell) {
    const gm_map *map = job->map;
    size_t index = gmi_map_index(map, cell.x, cell.y);
    return !strcmp(map->kinds[map->cells[index]].symbol, razed_symbol) ||
           gmi_table_find(&job->lifted, index);
}

static bool note_walls(inquiry *job, gmi_node at, const gm_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        gm_cell cell = {at.x + cells[i].x,
                        at.y + cells[i].y + gmi_layer_z(at.layer) * job->map->height};
        if (!is_razed(job, cell)) continue;
        uint32_t *seen =
            gmi_table_at(job->allocator, &job->seen, gmi_map_index(job->map, cell.x, cell.y));
        if (!seen || (!*seen && !GMI_PUSH(job->allocator, job->used, cell))) return false;
        *seen = 1;
    }
    return true;
}

static bool note_walls_under(inquiry *job, gmi_node at) {
    const gm_pose *pose = gm_piece_pose(job->real->piece, (size_t)at.plane);
    return note_walls(job, at, pose->cells, pose->cell_count);
}

/* A line of sight from where the plan ends may pass any wall that is near enough. */
static bool note_walls_in_sight(inquiry *job, gmi_node end) {
    const gm_pose *pose = gm_piece_pose(job->real->piece, (size_t)end.plane);
    gm_rect body = gmi_cells_bounds(pose->cells, pose->cell_count);
    int32_t reach = gmi_min(job->query.within, GM_MAX_SIDE);
    gm_cell last = {gmi_min(body.x + body.width + reach, job->map->width - end.x),
                    gmi_min(body.y + body.height + reach, job->map->height - end.y)};
    for (gm_cell cell = {0, gmi_max(body.y - reach, -end.y)}; cell.y < last.y; cell.y++)
        for (cell.x = gmi_max(body.x - reach, -end.x); cell.x < last.x; cell.x++)
            if (!note_walls(job, end, &cell, 1)) return false;
    return true;
}

static bool note_walls_of_path(inquiry *job, const gmi_path *path) {
    job->used.count = 0;
    gmi_table_empty(&job->seen);
    gmi_node at = path->start;
    bool noted = note_walls_under(job, at);
    for (size_t i = 0; noted && i < path->moves.count; i++) {
        int32_t index = path->moves.items[i].move;
        const gm_move *move =
            index == GM_LINK ? NULL : gm_piece_move(job->real->piece, (size_t)index);
        gmi_node to = gmi_path_node(path, i + 1);
        at.layer = to.layer;
        do {
            noted = !move || (note_walls(job, at, move->clear, move->clear_count) &&
                              note_walls(job, at, move->priced, move->priced_count));
            at = move ? (gmi_node){at.x + move->dx, at.y + move->dy, move->to, to.layer} : to;
            noted = noted && note_walls_under(job, at);
        } while (noted && (at.x != to.x || at.y != to.y));
    }
    noted = noted && (!job->query.sight || note_walls_in_sight(job, at));
    if (job->used.count)
        qsort(job->used.items, job->used.count, sizeof(gm_cell), gmi_compare_cells);
    return noted;
}

static bool add_obstacle(const inquiry *job, gmi_obstacles *list, gm_cell cell) {
    int32_t height = job->real->map->height;
    return GMI_PUSH(job->allocator, list->cells, (gm_cell){cell.x, cell.y % height}) &&
           GMI_PUSH(job->allocator, list->layers, cell.y / height);
}

static bool lay_others(inquiry *job, gm_query *query) {
    const gm_cell **cells[GMI_OVERLAYS] = {&query->blockers, &query->allies, &query->stops};
    const int32_t **layers[GMI_OVERLAYS] = {&query->blocker_layers, &query->ally_layers,
                                            &query->stop_layers};
    size_t *counts[GMI_OVERLAYS] = {&query->blocker_count, &query->ally_count, &query->stop_count};
    for (int which = 0; which < GMI_OVERLAYS; which++) {
        gmi_obstacles *laid = &job->laid[which];
        laid->cells.count = laid->layers.count = 0;
        for (size_t i = 0; i < job->others[which].count; i++) {
            gm_cell cell = job->others[which].items[i];
            if (!(which == GMI_BLOCKERS && is_razed(job, cell)) && !add_obstacle(job, laid, cell))
                return false;
        }
        *cells[which] = laid->cells.items;
        *layers[which] = laid->layers.items;
        *counts[which] = laid->cells.count;
    }
    query->units = NULL;
    return true;
}

/* Searches the copy. GM_OK with the razed cells that the plan uses, or GM_UNREACHABLE. */
static gm_status try_copy(inquiry *job, double max_cost) {
    gm_query query = job->query;
    query.max_cost = max_cost;
    gmi_budget budget = gmi_budget_of(&query);
    gm_status status = lay_others(job, &query)
                           ? gmi_solver_begin(job->solver, &query, GMI_WANT_PATH)
                           : GM_NO_MEMORY;
    if (status == GM_OK) status = gmi_solver_run(job->solver, &budget);
    if (status != GM_OK) return status < 0 || status == GM_CANCELLED ? status : GM_UNREACHABLE;
    return note_walls_of_path(job, job->solver->path) ? GM_OK : GM_NO_MEMORY;
}

static gm_status try_without(inquiry *job, const gm_cell *cells, size_t count, double cost,
                             double max_cost) {
    gm_status status = open_copy(job, cells, count, cost);
    return status == GM_OK ? try_copy(job, max_cost) : status;
}

/* Searches a copy that lacks only the walls that the last plan used, which become the suspects. */
static gm_status try_without_used(inquiry *job) {
    gmi_cell_list swapped = job->suspects;
    job->suspects = job->used;
    job->used = swapped;
    return try_without(job, job->suspects.items, job->suspects.count, 1, job->query.max_cost);
}

static gm_status find_suspects(inquiry *job) {
    const gm_map *map = job->real->map;
    double dear = ceil(job->real->terrain.spread.most + 1) * 4 * (map->width + map->height);
    gm_status status =
        try_without(job, job->walls.items, job->walls.count, fmin(dear, GM_MAX_COST), -1);
    if (status != GM_OK && status != GM_TOO_LARGE) return status;
    status = status == GM_OK ? try_without_used(job) : GM_UNREACHABLE;
    if (status != GM_UNREACHABLE) return status;
    /* The way through the fewest walls is over the limit, so take the cheapest through any. */
    status = try_without(job, job->walls.items, job->walls.count, 1, job->query.max_cost);
    return status == GM_OK ? try_without_used(job) : status;
}

/* Puts back every suspect that the last plan does not use, and moves *next to the same suspect. */
static gm_status clear_unused(inquiry *job, size_t *next) {
    gmi_cell_list *suspects = &job->suspects;
    size_t kept = 0;
    size_t before = *next;
    for (size_t i = 0; i < suspects->count; i++) {
        gm_cell cell = suspects->items[i];
        if (lists_cell(&job->used, cell)) {
            suspects->items[kept++] = cell;
            continue;
        }
        *next -= i < before;
        gm_status status = put_back(job, cell);
        if (status != GM_OK) return status;
    }
    suspects->count = kept;
    return GM_OK;
}

static gm_status clear_the_spare(inquiry *job) {
    size_t next = 0;
    gm_status status = clear_unused(job, &next);
    while (status == GM_OK && next < job->suspects.count) {
        gm_cell cell = job->suspects.items[next];
        status = put_back(job, cell);
        if (status == GM_OK) status = try_copy(job, job->query.max_cost);
        if (status == GM_OK) {
            status = clear_unused(job, &next);
            /* A cell that is only sometimes a wall may be cheap otherwise, so that putting it back
             * makes another wall spare. */
            if (job->real->terrain.table_count > 1 || job->real->book.has_rules) next = 0;
        } else if (status == GM_UNREACHABLE) {
            status = raze(job, &cell, 1, 1);
            next++;
        }
    }
    return status;
}

/* Looks among some walls, which the copy has, for one whose removal gives a plan. GM_OK with it the
 * only suspect, or GM_UNREACHABLE. A hash picks the halves, so that neighbours are soon parted. */
static gm_status find_single_wall(inquiry *job, gm_cell *walls, size_t count, uint64_t depth) {
    size_t half = 0;
    for (size_t i = 0; i < count; i++) {
        gm_cell cell = walls[i];
        if (gmi_hash_step(gmi_hash_step(depth, gmi_map_index(job->map, cell.x, cell.y)), 0) >> 63)
            continue;
        walls[i] = walls[half];
        walls[half++] = cell;
    }
    gm_status found = GM_UNREACHABLE;
    for (int side = 0; side < 2 && found == GM_UNREACHABLE; side++) {
        gm_cell *part = side ? walls + half : walls;
        size_t size = side ? count - half : half;
        if (!size) continue;
        gm_status status = raze(job, part, size, 1);
        found = status == GM_OK ? try_copy(job, job->query.max_cost) : status;
        if (found == GM_OK && job->used.count == 1) {
            job->suspects.items[0] = job->used.items[0];
            job->suspects.count = 1;
            break;
        }
        for (size_t i = 0; status == GM_OK && i < size; i++) status = put_back(job, part[i]);
        if (status != GM_OK) return status;
        if (found == GM_OK)
            found = size > 1 ? find_single_wall(job, part, size, depth + 1) : GM_UNREACHABLE;
    }
    return found;
}

static gm_status blame_walls(inquiry *job, gmi_obstacles *walls) {
    gm_status status = list_hindrances(job) ? find_suspects(job) : GM_NO_MEMORY;
    if (status == GM_OK) status = clear_the_spare(job);
    if (status == GM_OK && job->suspects.count > 1) {
        status = open_copy(job, NULL, 0, 1);
        if (status == GM_OK) status = find_single_wall(job, job->walls.items, job->walls.count, 0);
        if (status == GM_UNREACHABLE) status = GM_OK;
    }
    for (size_t i = 0; status == GM_OK && i < job->suspects.count; i++)
        if (!add_obstacle(job, walls, job->suspects.items[i])) status = GM_NO_MEMORY;
    return status;
}

gm_status gmi_find_obstacles(const gmi_search *search, const gm_query *query, gmi_obstacles *walls,
                             gm_error *error) {
    const gmi_scene *scene = gmi_search_scene(search);
    inquiry job = {.real = scene,
                   .allocator = scene->allocator,
                   .kernels = search->space.cache.kernels,
                   .query = *query,
                   .error = error};
    gm_status status = blame_walls(&job, walls);
    close_copy(&job);
    for (int which = 0; which < GMI_OVERLAYS; which++) {
        gmi_release(job.allocator, job.others[which].items);
        gmi_release(job.allocator, job.laid[which].cells.items);
        gmi_release(job.allocator, job.laid[which].layers.items);
    }
    gmi_table_release(job.allocator, &job.seen);
    gmi_table_release(job.allocator, &job.lifted);
    gmi_release(job.allocator, job.walls.items);
    gmi_release(job.allocator, job.suspects.items);
    gmi_release(job.allocator, job.used.items);
    return status;
}
