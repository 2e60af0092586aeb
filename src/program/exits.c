/* exits.c: turns the edges that leave a tile into exits, exit rows and exit edges. */
#include "program/program.h"

#include <stdlib.h>

/* An exit edge, with all that decides its place. */
typedef struct crossing {
    int32_t order[6]; /* dy and dx of the exit, transposed, plane, row, edge */
    gmi_exit_edge exit_edge;
} crossing;

enum { EXIT_DY, EXIT_DX, TRANSPOSED, PLANE, ROW, EDGE };

typedef GMI_ARRAY(crossing) crossing_list;

static int compare_crossings(const void *left, const void *right) {
    const int32_t *a = ((const crossing *)left)->order;
    const int32_t *b = ((const crossing *)right)->order;
    int i = 0;
    while (i < EDGE && a[i] == b[i]) i++;
    return GMI_COMPARE(a[i], b[i]);
}

static bool add_crossings(const gmi_graph *graph, const gmi_plane *planes, int32_t index,
                          gm_cell exit, crossing_list *list) {
    const gmi_edge *edge = &graph->net.edges.items[index];
    bool transposed = exit.y == 0 && gmi_uses_strips(edge);
    gm_cell shift = {edge->dx - exit.x * GMI_SIDE, edge->dy - exit.y * GMI_SIDE};
    int32_t lanes = transposed ? shift.y : shift.x;
    int32_t rows = transposed ? shift.x : shift.y;
    int32_t sheet = transposed ? planes[edge->from].transposed : planes[edge->from].sheet;
    for (int32_t row = gmi_max(rows, 0); row < GMI_SIDE + gmi_min(rows, 0); row++) {
        crossing found = {{exit.y, exit.x, transposed, edge->to, row, index},
                          {sheet + (row - rows) * GMI_SIDE - lanes, (int16_t)lanes, false,
                           gmi_weight_of(edge, transposed)}};
        if (!GMI_PUSH(graph->scene->allocator, *list, found)) return false;
    }
    return true;
}

static bool list_crossings(const gmi_graph *graph, const gmi_plane *planes, crossing_list *list) {
    for (size_t i = 0; i < graph->net.edges.count; i++) {
        const gmi_edge *edge = &graph->net.edges.items[i];
        for (int32_t y = edge->dy >> 4; y <= (edge->dy + GMI_SIDE - 1) >> 4; y++)
            for (int32_t x = edge->dx >> 4; x <= (edge->dx + GMI_SIDE - 1) >> 4; x++)
                if ((x || y) && !add_crossings(graph, planes, (int32_t)i, (gm_cell){x, y}, list))
                    return false;
    }
    if (list->count) qsort(list->items, list->count, sizeof(crossing), compare_crossings);
    return true;
}

static gmi_exit_row exit_row_of(const gmi_graph *graph, const gmi_pace *pace,
                                const gmi_plane *planes, const int32_t *order) {
    const gmi_plane *plane = &planes[order[PLANE]];
    const gmi_pose_pace *pose = &pace->poses[graph->plane_poses.items[order[PLANE]]];
    int32_t row = order[ROW];
    gmi_exit_row exit_row = {.row = row, .transposed = order[TRANSPOSED]};
    exit_row.anchor[0] = (float)pose->anchor[exit_row.transposed];
    exit_row.anchor[1] = (float)(pose->anchor[!exit_row.transposed] + row);
    for (int i = 0; i < 4; i++) {
        exit_row.turning[i / 2][i % 2] = (float)pose->turning[i / 2 != exit_row.transposed][i % 2];
        exit_row.turns |= exit_row.turning[i / 2][i % 2] > 0;
    }
    exit_row.wakes = exit_row.transposed ? 0 : plane->readers; /* every visit takes the strips in */
    exit_row.target = exit_row.transposed ? plane->strips + gmi_strip_of_column(row) * GMI_SIDE
                      : plane->entry      ? plane->entry
                                          : order[PLANE] * GMI_SHEET + row * GMI_SIDE;
    return exit_row;
}

/* How many leading fields of a crossing's order are the same as in the one before. */
static int shared_order(const crossing_list *list, size_t index) {
    int shared = 0;
    while (index && shared < EDGE &&
           list->items[index].order[shared] == list->items[index - 1].order[shared])
        shared++;
    return shared;
}

/* Appends an exit whose rows copy an outbox's sheet onto its pose's, wherever nothing is touched.
 * There must be room. */
static void add_outbox_exit(gmi_compiled *compiled, const gmi_graph *graph, const gmi_pace *pace,
                            int32_t index) {
    const gmi_outbox *outbox = &graph->net.outboxes.items[index];
    const gmi_plane *planes = compiled->planes.items;
    gmi_edge copy = {.mask = outbox->untouched, .price = GMI_NONE};
    gmi_exit_row *rows = compiled->exit_rows.items + compiled->exit_rows.count;
    for (int32_t row = 0; row < GMI_SIDE; row++) {
        int32_t order[] = {0, 0, false, outbox->pose, row};
        gmi_exit_edge *edge = &compiled->exit_edges.items[compiled->exit_edges.count++];
        *edge = (gmi_exit_edge){planes[graph->net.poses + index].sheet + row * GMI_SIDE, 0, false,
                                gmi_weight_of(&copy, false)};
        rows[row] = exit_row_of(graph, pace, planes, order);
        rows[row].exit_edges = edge;
        rows[row].exit_edges_end = edge + 1;
    }
    compiled->exit_rows.count += GMI_SIDE;
    compiled->exits.items[compiled->exits.count++] = (gmi_exit){0, 0, rows, rows + GMI_SIDE};
}

bool gmi_compile_exits(gmi_compiled *compiled, const gmi_graph *graph, const gmi_pace *pace) {
    const gm_allocator *allocator = graph->scene->allocator;
    crossing_list list = {0};
    size_t exits = 0;
    size_t exit_rows = 0;
    bool listed = list_crossings(graph, compiled->planes.items, &list);
    for (size_t i = 0; i < list.count; i++) {
        exits += shared_order(&list, i) <= EXIT_DX;
        exit_rows += shared_order(&list, i) <= ROW;
    }
    size_t outboxes = graph->net.reverse ? 0 : graph->net.outboxes.count;
    bool room = listed &&
                GMI_RESERVE(allocator, compiled->exits, exits + outboxes + 1) && /* never NULL */
                GMI_RESERVE(allocator, compiled->exit_rows, exit_rows + outboxes * GMI_SIDE) &&
                GMI_RESERVE(allocator, compiled->exit_edges, list.count + outboxes * GMI_SIDE);
    exits = exit_rows = 0;
    for (size_t i = 0; room && i < list.count; i++) {
        const int32_t *order = list.items[i].order;
        gmi_exit_row *next_exit_row = &compiled->exit_rows.items[exit_rows];
        if (shared_order(&list, i) <= EXIT_DX)
            compiled->exits.items[exits++] =
                (gmi_exit){order[EXIT_DX], order[EXIT_DY], next_exit_row, next_exit_row};
        if (shared_order(&list, i) <= ROW) {
            *next_exit_row = exit_row_of(graph, pace, compiled->planes.items, order);
            next_exit_row->exit_edges = &compiled->exit_edges.items[i];
            compiled->exits.items[exits - 1].exit_rows_end = next_exit_row + 1;
            exit_rows++;
        }
        compiled->exit_edges.items[i] = list.items[i].exit_edge;
        if (shared_order(&list, i) > ROW)
            compiled->exit_edges.items[i - 1].weighs_as_next =
                gmi_weigh_alike(&graph->net.edges.items[order[EDGE]],
                                &graph->net.edges.items[list.items[i - 1].order[EDGE]]);
        compiled->exit_rows.items[exit_rows - 1].exit_edges_end =
            &compiled->exit_edges.items[i + 1];
    }
    compiled->exits.count = exits;
    compiled->exit_rows.count = exit_rows;
    compiled->exit_edges.count = list.count;
    compiled->outbox_exits = room ? compiled->exits.items + exits : NULL;
    for (size_t i = 0; room && i < outboxes; i++)
        add_outbox_exit(compiled, graph, pace, (int32_t)i);
    compiled->program.exits = compiled->exits.items;
    compiled->program.exit_count = (int32_t)exits;
    gmi_release(allocator, list.items);
    return room;
}
