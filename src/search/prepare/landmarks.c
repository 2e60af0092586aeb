/* landmarks.c: builds as many landmarks as the queries to come will repay.
 *
 * Each is put as far as can be from those before it. */
#include "program/program.h"
#include "search/prepare/prepare.h"

enum { FEWEST_LANDMARKS = 4, MOST_BYTES = 256 << 20 };

/* The place in a tile that has been furthest from every landmark so far. */
typedef struct outpost {
    double distance; /* negative until a field reaches the tile */
    gm_place place;
} outpost;

typedef struct surveyor {
    gmi_search *search;
    gmi_preparation *preparation;
    size_t tile_count;
    outpost *outposts;
    gmi_compiled compiled; /* of the forward graph, for the layout of its tiles */
} surveyor;

/* With no goal, floods from the start; with no start, toward the goal. */
static gm_status flood_between(surveyor *job, const gm_place *start, const gm_place *goal) {
    gm_query query = gm_query_defaults();
    query.starts = start;
    query.start_count = start != NULL;
    query.goals = goal;
    query.goal_count = goal != NULL;
    gmi_task task = gmi_task_of(job->search, &query, GMI_WANT_LABELS);
    gm_status status = gmi_search_begin(job->search, &query, &task);
    return status == GM_OK ? gmi_search_run(job->search, &job->preparation->budget) : status;
}

/* Floods from `origin`, or failing that from one of some places spread over the map. */
static gm_status flood_first(surveyor *job, gm_place origin) {
    enum { TRIES = 64 };
    const gm_map *map = gmi_search_scene(job->search)->map;
    gm_status status = flood_between(job, &origin, NULL);
    for (uint64_t i = 1; status == GM_START_BLOCKED && i < TRIES; i++) {
        origin = gmi_scattered_place(map, i);
        status = flood_between(job, &origin, NULL);
    }
    return status;
}

static gm_place next_landmark(surveyor *job, bool is_first) {
    const gmi_labels *labels = job->search->result.labels;
    for (size_t i = 0; is_first && i < job->tile_count; i++) job->outposts[i].distance = -1;
    for (size_t i = 0; i < labels->touched.count; i++) {
        const gmi_tile *tile = labels->touched.items[i];
        outpost *post = &job->outposts[tile->number];
        for (int32_t at = 0; at < labels->net->poses * GMI_SHEET; at++) {
            gmi_node node = gmi_tile_node(labels, tile, at);
            double label = gmi_tile_label(tile, labels->lane, node);
            if (label > labels->limit) continue;
            if (post->distance < 0 || label < post->distance)
                *post = (outpost){label, {node.x, node.y, node.plane}};
            break;
        }
    }
    outpost *furthest = job->outposts;
    for (size_t i = 1; i < job->tile_count; i++)
        if (job->outposts[i].distance > furthest->distance) furthest = &job->outposts[i];
    return furthest->place;
}

static void write_potentials(const gmi_landmark_table *table, const gmi_labels *labels,
                             const gmi_tile *tile, uint16_t *restrict potentials) {
    int32_t count = labels->net->planes * GMI_SHEET;
    uint16_t ceiling = table->ceiling;
    if (labels->lane == GMI_LANE_16) {
        const uint16_t *costs = tile->labels;
        for (int32_t i = 0; i < count; i++) potentials[i] = costs[i] < ceiling ? costs[i] : ceiling;
    } else {
        const uint32_t *costs = tile->labels;
        for (int32_t i = 0; i < count; i++)
            potentials[i] =
                costs[i] == GMI_UNREACHED_32 ? ceiling : (uint16_t)(costs[i] / table->quantum);
    }
    if (table->toward)
        for (int32_t i = 0; i < count; i++) potentials[i] = (uint16_t)(ceiling - potentials[i]);
}

static void write_strips(const gmi_program *program, uint16_t *potentials) {
    for (int32_t index = 0; index < program->plane_count; index++) {
        const gmi_plane *plane = &program->planes[index];
        for (int x = -plane->columns; x < plane->columns; x++) {
            uint16_t *strip = potentials + plane->strips + gmi_strip_of_column(x & 15) * GMI_SIDE;
            for (int y = 0; y < GMI_SIDE; y++) strip[y] = potentials[gmi_lane_at(x, y, index)];
        }
    }
}

/* Keeps the last flood, laid out as the forward search's tiles are. */
static bool keep_table(surveyor *job, gmi_landmark_table *table) {
    const gm_allocator *allocator = gmi_search_scene(job->search)->allocator;
    const gmi_program *program = &job->compiled.program;
    gmi_labels *labels = &job->search->space.labels[job->search->task.seeds.are_goals];
    gmi_labels_find_highest(labels, &(gmi_budget){.work_left = UINT64_MAX});
    size_t lanes = (size_t)program->tile_lanes;
    uint32_t highest = (uint32_t)labels->highest;
    table->quantum = highest / UINT16_MAX + 1;
    table->ceiling = (uint16_t)(highest / table->quantum + 1);
    table->toward = labels->net->reverse;
    table->offsets = gmi_allocate_zeroed(allocator, job->tile_count, sizeof(uint32_t));
    table->potentials =
        gmi_allocate(allocator, labels->touched.count + 1, lanes * sizeof(uint16_t));
    if (!table->offsets || !table->potentials) return false;
    for (size_t i = 0; i < lanes; i++) table->potentials[i] = table->toward ? 0 : table->ceiling;
    for (size_t i = 0; i < labels->touched.count; i++) {
        const gmi_tile *tile = labels->touched.items[i];
        table->offsets[tile->number] = (uint32_t)((i + 1) * lanes);
        write_potentials(table, labels, tile, table->potentials + (i + 1) * lanes);
        write_strips(program, table->potentials + (i + 1) * lanes);
    }
    return true;
}

static gm_status build_tables(surveyor *job, int32_t count, gm_landmarks *landmarks) {
    double tile_bytes = 2.0 * job->compiled.program.tile_lanes;
    double bytes = 0;
    gm_place place = {0};
    int32_t floods = landmarks->two_way ? 1 : 2; /* for each place */
    for (int32_t i = 0; i < count - count % floods; i++) {
        bool toward = i % floods;
        /* The first flood only found the first landmark. */
        if (!toward) place = next_landmark(job, i <= floods);
        gm_status status = flood_between(job, toward ? NULL : &place, toward ? &place : NULL);
        if (status != GM_OK) return status;
        const gmi_labels *labels = job->search->result.labels;
        bytes += (double)(labels->touched.count + 1) * tile_bytes + 4.0 * (double)job->tile_count;
        /* The labels of a compact graph lack the hidden planes that the tiles will read. */
        if (labels->lane == GMI_LANE_DOUBLE || labels->is_compact || bytes > MOST_BYTES) break;
        if (!keep_table(job, &landmarks->tables[landmarks->count++])) return GM_NO_MEMORY;
        gmi_tell_progress(job->preparation, (i + 1.0) / (count + 1));
    }
    return GM_OK;
}

/* How many landmarks repay twice the work of building them, if a flood makes so many visits to so
 * many tiles. */
static int32_t count_repaid(const surveyor *job, double spared, double visits, double tiles) {
    enum { VISITS_TO_KEEP_A_TILE = 2 };
    double count =
        fmin(spared / (2 * (visits + VISITS_TO_KEEP_A_TILE * tiles)),
             MOST_BYTES / (2.0 * GMI_SHEET * gmi_search_scene(job->search)->poses * tiles));
    /* Each further landmark spares less. */
    return count < FEWEST_LANDMARKS
               ? 0
               : (int32_t)fmin(sqrt(count * FEWEST_LANDMARKS), GMI_MOST_LANDMARKS);
}

/* Floods the map once, unless even the least that can cost is too much. GM_OK even if no landmark
 * is worthwhile. */
static gm_status count_worthwhile(surveyor *job, double spared, gm_place origin, int32_t *count) {
    double fewest = gmi_fewest_tiles(gmi_search_scene(job->search)->map);
    *count = 0;
    if (!count_repaid(job, spared, fewest, fewest)) return GM_OK;
    gm_status status = flood_first(job, origin);
    const gmi_result *result = &job->search->result;
    const gmi_labels *labels = result->labels;
    /* Only the tiles read landmarks, and only they count their work. */
    if (status == GM_OK && result->work && labels->lane != GMI_LANE_DOUBLE &&
        labels->net->kept_planes == labels->net->planes)
        *count = count_repaid(job, spared, fmax((double)result->work, fewest),
                              fmax((double)labels->touched.count, fewest));
    return status == GM_START_BLOCKED ? GM_OK : status;
}

gm_status gmi_build_landmarks(gmi_preparation *preparation, double spared, gm_place origin,
                              gm_landmarks *made) {
    gmi_search *search = preparation->search;
    const gmi_scene *scene = gmi_search_scene(search);
    surveyor job = {
        .search = search, .preparation = preparation, .tile_count = gmi_tile_count(scene->map)};
    int32_t count = 0;
    gm_status status = count_worthwhile(&job, spared, origin, &count);
    if (status != GM_OK || !count) return status;

    made->needs_walls = scene->book.has_slides || scene->book.has_forced;
    const gmi_graph *graph = &search->space.cache.lowered[0].graph;
    gmi_pace pace = {0};
    made->two_way = gmi_graph_is_two_way(graph);
    job.outposts = gmi_allocate_zeroed(scene->allocator, job.tile_count, sizeof *job.outposts);
    bool ready =
        job.outposts && gmi_pace_find(&pace, graph) && gmi_compile(&job.compiled, graph, &pace);
    status = ready ? build_tables(&job, count, made) : GM_NO_MEMORY;
    gmi_release(scene->allocator, job.outposts);
    gmi_pace_release(scene->allocator, &pace);
    gmi_compiled_release(scene->allocator, &job.compiled);
    return status;
}
