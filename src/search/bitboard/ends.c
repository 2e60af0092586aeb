/* ends.c: the starts and goals of a query, as the sources and targets of a frame. */
#include "search/bitboard/bitboard.h"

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
static bool list_ends(const gmi_bitboard *own, const gmi_places *places, gmi_board_ends *ends) {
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
static void measure_ends(gmi_bitboard *own) {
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

bool gmi_board_list_ends(gmi_bitboard *own) {
    gmi_board *board = &own->board;
    bool reverse = board->frame->reverse;
    if (!list_ends(own, &own->task->seeds, reverse ? &board->targets : &board->sources) ||
        !list_ends(own, &own->task->goals, reverse ? &board->sources : &board->targets))
        return false;
    measure_ends(own);
    return true;
}

void gmi_board_fit_ends(gmi_board *board) {
    keep_fitting_ends(board, &board->sources);
    keep_fitting_ends(board, &board->targets);
    if (board->sources.count) align_levels(board);
}
