/* trace.c: reads the bitboard's plan back, from its best target down the levels to a source. */
#include "search/bitboard/bitboard.h"

#include <assert.h>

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
GMI_INLINE bool step_back(const gmi_bitboard *own, int32_t index, bool in_box, board_node *node) {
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
GMI_INLINE int32_t choose_step_back(const gmi_bitboard *own, int32_t last, board_node *node) {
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

gm_status gmi_board_trace(gmi_bitboard *own) {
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
