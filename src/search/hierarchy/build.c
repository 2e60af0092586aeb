/* build.c: judges whether a hierarchy pays and fits, and takes it through its stages.
 *
 * Time is judged by counts, in the units of a budget, so the outcome depends on the inputs alone.
 */
#include "search/hierarchy/corners.h"

#include <math.h>

/* Fitted to game, city, maze and noise maps, with a margin of about two. */
enum {
    CELLS_PER_WORK = 4,
    WORK_PER_CORNER = 4,
    WORK_PER_OBSTACLE = 60, /* times the square of the roads for each corner */
    LOOKS_PER_WORK = 160,   /* at a road, while contracting */
    CORE_ENTRIES_PER_WORK = 100
};

/* Beyond this size, misses of the CPU's caches cost more than shorter climbs spare. */
enum { LARGEST_CORE = 3072 };

/* The shares of the progress bar at which the stages end. */
#define SURVEYED 0.02
#define TRACED 0.25
#define CONTRACTED 0.95

typedef struct hierarchy_job {
    const gm_allocator *allocator;
    const gmi_commission *commission;
    const gmi_tuning *tuning;
    double most_bytes;
    double told; /* the progress */
    gmi_hierarchy *index;
    gmi_points points;
    gmi_survey survey;
    gmi_contraction graph;
} hierarchy_job;

/* A stage returns this if the hierarchy would be too dear or too large. */
#define NOT_WORTHWHILE GM_OVER_LIMIT

static double free_cells(const gm_map *map) {
    return (double)map->width * map->height - (double)gm_map_wall_count(map);
}

/* False if the weights cannot be whole numbers with room to spare. */
static bool set_weights(gmi_hierarchy *index, const gmi_network *net, const gmi_stepper *stepper) {
    if (!net->scale.whole || stepper->diagonal >= 0x1p53) return false;
    uint64_t unit = gmi_gcd((uint64_t)stepper->straight, (uint64_t)stepper->diagonal);
    if (stepper->diagonal / (double)unit * gmi_max(net->width, net->height) >= GMI_TOO_FAR)
        return false;
    index->width = net->width;
    index->height = net->height;
    index->straight = (uint32_t)((uint64_t)stepper->straight / unit);
    index->diagonal = (uint32_t)((uint64_t)stepper->diagonal / unit);
    return true;
}

bool gmi_hierarchy_suits(const gmi_graph *graph) {
    gmi_stepper stepper;
    gmi_hierarchy index;
    return gmi_stepper_of(&graph->net, &stepper) && gmi_graph_is_two_way(graph) &&
           set_weights(&index, &graph->net, &stepper);
}

void gmi_hierarchy_free(const gm_allocator *allocator, gmi_hierarchy *index) {
    if (!index) return;
    void *parts[] = {index->cells, index->first_span, index->spans, index->first_road,
                     index->roads, index->middles,    index->table, index};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) gmi_release(allocator, parts[i]);
}

static gm_status report_progress(hierarchy_job *job, uint64_t work, double done) {
    const gmi_commission *commission = job->commission;
    if (job->survey.failed) return GM_NO_MEMORY;
    if (done >= job->told + 0.01) commission->progress(commission->context, job->told = done);
    return gmi_budget_spend(commission->budget, work);
}

static size_t stretch_count(const gmi_hierarchy *index) {
    return 4 * gmi_stretches_per_direction(index->width, index->height);
}

/* Whether an index with so many roads, and the corners and spans so far, leaves room for itself. */
static bool has_room_for(const hierarchy_job *job, double roads) {
    const gmi_survey *survey = &job->survey;
    double words = (double)stretch_count(job->index) + (double)survey->spans.count +
                   3 * (double)survey->corners.count + 3 * roads;
    return words * sizeof(uint32_t) <= job->most_bytes;
}

static double work_to_build(const hierarchy_job *job, double degree) {
    const gmi_survey *survey = &job->survey;
    return free_cells(job->points.graph->scene->map) / CELLS_PER_WORK +
           WORK_PER_CORNER * (double)survey->corners.count +
           WORK_PER_OBSTACLE * (double)survey->obstacles * degree * degree;
}

/* This takes a small part of the time, and gives the estimates of time and memory. It stops as soon
 * as either is too much even with few roads. */
static gm_status list_corners(hierarchy_job *job) {
    enum { WORK_PER_BLOCK = 8, LOW_DEGREE = 2 };
    gmi_survey *survey = &job->survey;
    gm_rect area = job->points.grid.area;
    int32_t count = (area.width - 2) * (area.height - 2);
    for (int32_t i = 0; i <= count; i++) {
        double corners = (double)survey->corners.count;
        double degree =
            i < count ? fmin(gmi_survey_degree(survey), LOW_DEGREE) : gmi_survey_degree(survey);
        if (corners + GMI_INNER * GMI_INNER > GMI_MOST_CORNERS ||
            !has_room_for(job, corners * degree) ||
            work_to_build(job, degree) > job->commission->work)
            return NOT_WORTHWHILE;
        if (i < count) gmi_survey_block(survey, i % (area.width - 2), i / (area.width - 2));
        gm_status status = report_progress(job, WORK_PER_BLOCK, SURVEYED * i / count);
        if (status != GM_OK) return status;
    }
    job->index->count = (uint32_t)survey->corners.count;
    return GM_OK;
}

static gm_status trace_corners(hierarchy_job *job) {
    enum { WORK_PER_TRACE = 8 };
    gmi_survey *survey = &job->survey;
    if (!gmi_contraction_init(&job->graph, job->allocator, job->index->count)) return GM_NO_MEMORY;
    while (survey->untraced.count) {
        gmi_survey_trace(survey);
        double left = (double)survey->untraced.count / job->index->count;
        gm_status status =
            report_progress(job, WORK_PER_TRACE, TRACED - (TRACED - SURVEYED) * left);
        if (status != GM_OK) return status;
        if (!has_room_for(job, (double)job->graph.road_ends / 2)) return NOT_WORTHWHILE;
    }
    return GM_OK;
}

/* The estimate may be wrong, so this stops once it has cost far more than it could spare. */
static gm_status contract_corners(hierarchy_job *job) {
    gmi_contraction *graph = &job->graph;
    while (graph->ranked < graph->count) {
        uint64_t before = graph->work;
        if (!gmi_contraction_step(graph)) return GM_NO_MEMORY;
        /* The last corners take the longest. */
        double share = 1 - sqrt(1 - (double)graph->ranked / graph->count);
        gm_status status = report_progress(job, (graph->work - before) / LOOKS_PER_WORK + 1,
                                           TRACED + (CONTRACTED - TRACED) * share);
        if (status != GM_OK) return status;
        if (graph->is_too_far || !has_room_for(job, (double)graph->road_ends / 2) ||
            (double)graph->work / LOOKS_PER_WORK > 3 * job->commission->work)
            return NOT_WORTHWHILE;
    }
    return GM_OK;
}

/* Zeroed. NULL if there is no memory. */
static void *allocate_part(hierarchy_job *job, size_t count, size_t size) {
    job->index->bytes += count * size;
    return gmi_allocate_zeroed(job->allocator, count, size);
}

static gm_status pack_roads(hierarchy_job *job) {
    gmi_hierarchy *index = job->index;
    const gmi_junction *nodes = job->graph.nodes;
    size_t count = 0;
    for (uint32_t i = 0; i < index->count; i++) count += nodes[i].count;
    if (count >= UINT32_MAX) return NOT_WORTHWHILE;
    index->cells = allocate_part(job, index->count, sizeof *index->cells);
    index->first_road = allocate_part(job, index->count + 1, sizeof *index->first_road);
    index->roads = allocate_part(job, count, sizeof *index->roads);
    index->middles = allocate_part(job, count, sizeof *index->middles);
    if (!index->cells || !index->first_road || !index->roads || !index->middles)
        return GM_NO_MEMORY;
    for (uint32_t i = 0; i < index->count; i++)
        index->first_road[nodes[i].rank + 1] = nodes[i].count;
    for (uint32_t i = 0; i < index->count; i++) index->first_road[i + 1] += index->first_road[i];
    for (uint32_t i = 0; i < index->count; i++) {
        const gmi_road *road = job->graph.roads.items + nodes[i].first;
        uint32_t first = index->first_road[nodes[i].rank];
        index->cells[nodes[i].rank] = job->survey.corners.items[i].cell;
        for (uint32_t at = first; at < first + nodes[i].count; at++, road++) {
            index->roads[at] = (gmi_up_road){nodes[road->to].rank, road->weight};
            index->middles[at] =
                road->middle >= GMI_FROM_HERE ? road->middle : nodes[road->middle].rank;
        }
    }
    return GM_OK;
}

/* Searches add weights in 32 bits, so no climb may be too heavy. */
static gm_status check_climbs(hierarchy_job *job) {
    const gmi_hierarchy *index = job->index;
    gmi_witness_mark *heaviest = job->graph.marks;
    for (uint32_t corner = index->count; corner--;) {
        uint32_t most = 0;
        for (uint32_t at = index->first_road[corner]; at < index->first_road[corner + 1]; at++) {
            uint32_t climb = index->roads[at].weight + heaviest[index->roads[at].to].distance;
            if (climb > most) most = climb;
        }
        if (most >= GMI_TOO_FAR) return NOT_WORTHWHILE;
        heaviest[corner].distance = most;
    }
    return GM_OK;
}

/* A counting sort by stretch. */
static gm_status pack_spans(hierarchy_job *job) {
    gmi_hierarchy *index = job->index;
    const gmi_placed_span *spans = job->survey.spans.items;
    size_t count = job->survey.spans.count;
    size_t stretches = stretch_count(index);
    uint32_t *first = index->first_span = allocate_part(job, stretches + 1, sizeof *first);
    index->spans = allocate_part(job, count, sizeof *index->spans);
    if (!first || !index->spans) return GM_NO_MEMORY;
    for (size_t i = 0; i < count; i++) first[spans[i].stretch]++;
    for (size_t i = 0; i < stretches; i++) first[i + 1] += first[i];
    for (size_t i = 0; i < count; i++)
        index->spans[--first[spans[i].stretch]] =
            job->graph.nodes[spans[i].span >> 8].rank << 8 | (spans[i].span & 255);
    return (double)index->bytes <= job->most_bytes ? GM_OK : NOT_WORTHWHILE;
}

/* A cheapest way from a corner to a higher one begins with a road up. */
static void fill_core_row(gmi_hierarchy *index, uint32_t at) {
    uint32_t core = index->core;
    uint32_t corner = index->count - core + at;
    uint32_t *restrict row = index->table + (size_t)at * core;
    for (uint32_t to = at + 1; to < core; to++) row[to] = GMI_NO_WAY;
    for (uint32_t i = index->first_road[corner]; i < index->first_road[corner + 1]; i++) {
        const uint32_t *restrict onward = gmi_core_row(index, index->roads[i].to);
        uint32_t weight = index->roads[i].weight;
        for (uint32_t to = at + 1; to < core; to++)
            row[to] = onward[to] + weight < row[to] ? onward[to] + weight : row[to];
    }
    for (uint32_t to = at + 1; to < core; to++) index->table[(size_t)to * core + at] = row[to];
}

/* The core takes the memory that is left, and at most a tenth of the work that is spared. */
static gm_status fill_core(hierarchy_job *job) {
    gmi_hierarchy *index = job->index;
    double entries = fmin((job->most_bytes - (double)index->bytes) / sizeof *index->table,
                          job->commission->work / 10 * CORE_ENTRIES_PER_WORK);
    double core = fmin(sqrt(entries), fmin(LARGEST_CORE, index->count * job->tuning->core_share));
    index->core = (uint32_t)core;
    index->table = allocate_part(job, (size_t)index->core * index->core, sizeof *index->table);
    if (!index->table) return GM_NO_MEMORY;
    gm_status status = GM_OK;
    for (uint32_t at = index->core; at-- && status == GM_OK;) {
        fill_core_row(index, at);
        status = report_progress(job, index->core / CORE_ENTRIES_PER_WORK + 1,
                                 1 - (1 - CONTRACTED) * at / index->core);
    }
    return status;
}

static gm_status run_stages(hierarchy_job *job) {
    static gm_status (*const stages[])(hierarchy_job *) = {
        list_corners, trace_corners, contract_corners, pack_roads,
        check_climbs, pack_spans,    fill_core};
    gmi_hierarchy *index = job->index;
    set_weights(index, &job->points.graph->net, &job->points.stepper);
    while ((uint64_t)index->inverse * index->diagonal % index->straight != 1 % index->straight)
        index->inverse++;
    index->bytes = sizeof *index;
    gm_status status = GM_OK;
    for (size_t i = 0; i < sizeof stages / sizeof *stages && status == GM_OK; i++)
        status = stages[i](job);
    return status;
}

gm_status gmi_hierarchy_build(gmi_workspace *space, const gmi_commission *commission,
                              gmi_hierarchy **index) {
    const gm_map *map = space->cache.scene.map;
    hierarchy_job job = {.allocator = space->cache.scene.allocator,
                         .commission = commission,
                         .tuning = &space->tuning,
                         .points.grid.overlap = 1};
    /* Spans are counted in 32 bits. */
    job.most_bytes = fmin(
        free_cells(map) * space->tuning.index_bytes_per_cell - sizeof(gm_landmarks), UINT32_MAX);
    job.index = gmi_allocate_zeroed(job.allocator, 1, sizeof *job.index);
    job.survey = (gmi_survey){.points = &job.points, .index = job.index, .graph = &job.graph};
    job.graph.allocator = job.allocator;
    gmi_points_adopt(&job.points, &space->cache);
    bool ready = job.index && gmi_blocks_init(&job.points.grid, job.allocator,
                                              (gm_rect){0, 0, map->width, map->height});
    gm_status status = ready ? run_stages(&job) : GM_NO_MEMORY;
    gmi_contraction_release(&job.graph);
    gmi_survey_release(&job.survey);
    gmi_points_release(&job.points);
    if (status != GM_OK) gmi_hierarchy_free(job.allocator, job.index);
    *index = status == GM_OK ? job.index : NULL;
    return status == NOT_WORTHWHILE ? GM_OK : status;
}
