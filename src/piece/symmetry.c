/* symmetry.c: turns what was declared into a whole piece.
 *
 * A turn acts on the cells that a move touches, about the position before it. An anchored pose
 * keeps its origin. Any other takes the corner of its new bounding box, which moves the position
 * by that image's `origin`; offsets and clear cells are corrected for it.
 *
 * Declared poses and moves come first and keep their indices, so an image never takes the place,
 * or the name, of a move that was written out. */
#include "piece/builder.h"

#include <stdio.h>

enum { QUARTER_TURNS = 4, ALL_TURNS = 8 }; /* from QUARTER_TURNS on, a turn mirrors first */

typedef struct pose_image {
    int32_t pose;
    gm_cell origin;
} pose_image;

typedef struct expansion {
    const gm_builder *builder;
    gm_piece *piece;
    gm_error *error;
    int turns;
    size_t declared_poses;
    pose_image images[GM_MAX_POSES][ALL_TURNS]; /* of each declared pose */
    uint64_t pose_hashes[GM_MAX_POSES];
    size_t made_from[GM_MAX_POSES];
    gmi_cell_list turned;    /* the latest turned cells, then as many spare */
    struct move_slot *slots; /* an open hash table of the moves so far */
    size_t slot_count;
} expansion;

struct move_slot {
    uint32_t hash, move_after; /* the move's index plus 1, or 0 */
};

static gm_cell turned_cell(gm_cell cell, int turn) {
    if (turn >= QUARTER_TURNS) cell.x = -cell.x;
    if (turn & 1) cell = (gm_cell){-cell.y, cell.x};
    return turn & 2 ? (gm_cell){-cell.x, -cell.y} : cell;
}

static gm_direction turned_facing(gm_direction facing, int turn) {
    if (facing == GM_NO_DIRECTION) return facing;
    int eighths = (int)facing - GM_NORTH;
    if (turn >= QUARTER_TURNS) eighths = 8 - eighths;
    return (gm_direction)(GM_NORTH + (eighths + 2 * turn) % 8);
}

/* The cells turned and then counted from `origin`, until the next call. NULL without memory. */
static gm_cell *turn_cells(expansion *work, const gm_cell *cells, size_t count, int turn,
                           gm_cell origin) {
    bool room = GMI_RESERVE(&work->piece->arena.allocator, work->turned, 2 * count + 1);
    gm_cell *turned = room ? work->turned.items : NULL;
    if (!turned) return NULL;
    for (size_t i = 0; i < count; i++) {
        gm_cell cell = turned_cell(cells[i], turn);
        turned[i] = (gm_cell){cell.x - origin.x, cell.y - origin.y};
    }
    (void)gmi_cells_sort(turned, count, turned + count);
    return turned;
}

/* ---- Poses ---- */

static int32_t find_alike_pose(const expansion *work, const gm_pose *pose, uint64_t hash) {
    for (size_t i = 0; i < work->piece->poses.count; i++) {
        const gm_pose *other = &work->piece->poses.items[i];
        if (work->pose_hashes[i] == hash && other->facing == pose->facing &&
            gmi_pose_pivots(other) == gmi_pose_pivots(pose) &&
            gmi_cells_equal(other->cells, other->cell_count, pose->cells, pose->cell_count))
            return (int32_t)i;
    }
    return -1;
}

static gm_status append_pose(expansion *work, gm_pose pose, uint64_t hash, size_t source) {
    gm_piece *piece = work->piece;
    work->pose_hashes[piece->poses.count] = hash;
    work->made_from[piece->poses.count] = source;
    pose.name = gmi_arena_string(&piece->arena, pose.name, strlen(pose.name));
    pose.cells = gmi_arena_cells(&piece->arena, pose.cells, pose.cell_count);
    bool kept = pose.name && pose.cells && GMI_PUSH(&piece->arena.allocator, piece->poses, pose);
    return kept ? GM_OK : GMI_NO_MEMORY(work->error);
}

static gm_status copy_declared_pose(expansion *work, size_t index) {
    const gm_piece *declared = &work->builder->declared;
    gm_pose pose = declared->poses.count ? declared->poses.items[index] : gmi_default_pose();
    uint64_t hash = gmi_cells_hash(pose.cells, pose.cell_count);
    int32_t twin = work->turns > 1 ? find_alike_pose(work, &pose, hash) : -1;
    if (twin >= 0)
        return GMI_FAIL_AT_SPOT(work->error, GM_BAD_INPUT, work->builder->pose_spots[index],
                                "the poses '%s' and '%s' look alike, so symmetry cannot tell them "
                                "apart: give each a 'facing', or leave out the symmetry",
                                work->piece->poses.items[twin].name, pose.name);
    work->images[index][0] = (pose_image){(int32_t)index, {0, 0}};
    return append_pose(work, pose, hash, index);
}

/* `image` still has the name of the pose that it was turned from. */
static gm_status make_pose(expansion *work, gm_pose image, uint64_t hash, size_t source, int turn) {
    static const char *const suffixes[ALL_TURNS] = {"",   "-r90", "-r180", "-r270",
                                                    "-m", "-m90", "-m180", "-m270"};
    gmi_spot spot = work->builder->pose_spots[source];
    char suffixed[GMI_MAX_NAME + 8];
    (void)snprintf(suffixed, sizeof suffixed, "%s%s", image.name, suffixes[turn]);
    const char *name = image.facing ? gmi_direction_words[image.facing] : suffixed;
    if (gmi_piece_pose_named(work->piece, gmi_word_of(name)) >= 0)
        return GMI_FAIL_AT_SPOT(work->error, GM_BAD_INPUT, spot,
                                "symmetry %s the pose '%s' into a new one named '%s', but a pose "
                                "with another picture or facing has that name: %s",
                                turn < QUARTER_TURNS ? "turns" : "mirrors", image.name, name,
                                turn < QUARTER_TURNS
                                    ? "make them match, or declare the new one yourself"
                                    : "use 'symmetry rotate', or declare the new one yourself");
    if (work->piece->poses.count == GM_MAX_POSES)
        return GMI_FAIL_AT_SPOT(work->error, GM_TOO_LARGE, spot,
                                "too many poses: the limit is %d, with those that symmetry adds",
                                GM_MAX_POSES);
    image.name = name;
    return append_pose(work, image, hash, source);
}

static gm_status find_pose_image(expansion *work, size_t source, int turn) {
    gm_pose image = work->piece->poses.items[source];
    gm_cell origin = {0, 0};
    if (!image.anchored) {
        gm_rect box = gmi_cells_bounds(image.cells, image.cell_count);
        gm_cell far = turned_cell((gm_cell){box.width - 1, box.height - 1}, turn);
        origin = (gm_cell){far.x < 0 ? far.x : 0, far.y < 0 ? far.y : 0};
    }
    image.facing = turned_facing(image.facing, turn);
    image.cells = turn_cells(work, image.cells, image.cell_count, turn, origin);
    if (!image.cells) return GMI_NO_MEMORY(work->error);
    uint64_t hash = gmi_cells_hash(image.cells, image.cell_count);
    int32_t found = find_alike_pose(work, &image, hash);
    work->images[source][turn] =
        (pose_image){found >= 0 ? found : (int32_t)work->piece->poses.count, origin};
    return found >= 0 ? GM_OK : make_pose(work, image, hash, source, turn);
}

static gm_status expand_poses(expansion *work) {
    gm_status status = GM_OK;
    for (size_t i = 0; i < work->declared_poses && !status; i++)
        status = copy_declared_pose(work, i);
    for (size_t i = 0; i < work->declared_poses; i++)
        for (int turn = 1; turn < work->turns && !status; turn++)
            status = find_pose_image(work, i, turn);
    return status;
}

/* ---- Moves ---- */

/* Names are not compared: they do not change what a move does. */
static bool moves_equal(const gm_move *a, const gm_move *b) {
    return a->from == b->from && a->to == b->to && a->dx == b->dx && a->dy == b->dy &&
           a->kind == b->kind && a->min_steps == b->min_steps && a->max_steps == b->max_steps &&
           a->cost == b->cost && a->per_step == b->per_step && a->flat == b->flat &&
           a->rows == b->rows &&
           gmi_cells_equal(a->clear, a->clear_count, b->clear, b->clear_count);
}

static uint32_t move_hash(const gm_move *move) {
    gm_cell fields[4] = {
        {move->from, move->to}, {move->dx, move->dy}, {move->min_steps, move->max_steps}};
    memcpy(&fields[3], &move->cost, sizeof move->cost);
    return (uint32_t)(gmi_cells_hash(fields, 4) + gmi_cells_hash(move->clear, move->clear_count));
}

/* The slot of an equal move, or the empty one where this move belongs. */
static struct move_slot *slot_for_move(const expansion *work, const gm_move *move, uint32_t hash) {
    for (size_t at = hash;; at++) {
        struct move_slot *slot = &work->slots[at & (work->slot_count - 1)];
        if (!slot->move_after) return slot;
        if (slot->hash == hash &&
            moves_equal(&work->piece->moves.items[slot->move_after - 1], move))
            return slot;
    }
}

static gmi_word half_of_name(const char *name, bool mirrored) {
    const char *slash = strchr(name, '/');
    if (!slash) return gmi_word_of(name);
    return mirrored ? gmi_word_of(slash + 1) : (gmi_word){name, (size_t)(slash - name)};
}

static gm_status add_move_image(expansion *work, size_t source, int turn) {
    gm_piece *piece = work->piece;
    gm_move move = work->builder->declared.moves.items[source];
    pose_image from = work->images[move.from][turn];
    pose_image to = work->images[move.to][turn];
    gm_cell offset = turned_cell((gm_cell){move.dx, move.dy}, turn);
    move.from = from.pose;
    move.to = to.pose;
    move.dx = offset.x + to.origin.x - from.origin.x;
    move.dy = offset.y + to.origin.y - from.origin.y;
    if (turn) move.clear = turn_cells(work, move.clear, move.clear_count, turn, from.origin);
    if (!move.clear) return GMI_NO_MEMORY(work->error);

    uint32_t hash = move_hash(&move);
    struct move_slot *slot = slot_for_move(work, &move, hash);
    if (turn && slot->move_after) return GM_OK;
    gm_status status = gmi_piece_room_for_move(piece, move.clear_count, work->error);
    if (!status) status = gmi_check_reach(&move, work->error);
    if (status)
        return gmi_place_error(status, work->builder->move_spots.items[source], work->error);

    gmi_word name = half_of_name(move.name, turn >= QUARTER_TURNS);
    move.name = gmi_arena_string(&piece->arena, name.text, name.length);
    move.clear = gmi_arena_cells(&piece->arena, move.clear, move.clear_count);
    if (!move.name || !move.clear || !GMI_PUSH(&piece->arena.allocator, piece->moves, move))
        return GMI_NO_MEMORY(work->error);
    piece->clear_total += move.clear_count;
    *slot = (struct move_slot){hash, (uint32_t)piece->moves.count};
    return GM_OK;
}

static gm_status expand_moves(expansion *work) {
    size_t declared = work->builder->declared.moves.count;
    work->slot_count = 2;
    while (work->slot_count < 2 * declared * (size_t)work->turns) work->slot_count *= 2;
    work->slots =
        gmi_allocate_zeroed(&work->piece->arena.allocator, work->slot_count, sizeof *work->slots);
    if (!work->slots) return GMI_NO_MEMORY(work->error);
    gm_status status = GM_OK;
    for (size_t i = 0; i < declared && !status; i++) status = add_move_image(work, i, 0);
    for (size_t i = 0; i < declared; i++)
        for (int turn = 1; turn < work->turns && !status; turn++)
            status = add_move_image(work, i, turn);
    return status;
}

/* ---- Terrain and warnings ---- */

static bool copy_terrain_rules(const expansion *work) {
    const gm_piece *declared = &work->builder->declared;
    gm_piece *piece = work->piece;
    const gm_allocator *allocator = &piece->arena.allocator;
    for (size_t i = 0; i < declared->rules.count; i++) {
        gm_terrain_rule rule = declared->rules.items[i];
        rule.symbol = gmi_arena_string(&piece->arena, rule.symbol, strlen(rule.symbol));
        if (!rule.symbol || !GMI_PUSH(allocator, piece->rules, rule)) return false;
    }
    for (size_t made = work->declared_poses; made < piece->poses.count; made++) {
        for (size_t i = 0; i < declared->rules.count; i++) {
            gm_terrain_rule rule = piece->rules.items[i];
            if (rule.pose != (int32_t)work->made_from[made]) continue;
            rule.pose = (int32_t)made;
            if (!GMI_PUSH(allocator, piece->rules, rule)) return false;
        }
    }
    return true;
}

static bool warn_of_stranded_poses(const expansion *work) {
    gm_piece *piece = work->piece;
    bool reached[GM_MAX_POSES] = {false};
    for (size_t i = 0; i < work->declared_poses; i++) reached[i] = true;
    for (bool grew = piece->poses.count > work->declared_poses; grew;) {
        grew = false;
        for (size_t i = 0; i < piece->moves.count; i++) {
            const gm_move *move = &piece->moves.items[i];
            if (reached[move->from] && !reached[move->to]) grew = reached[move->to] = true;
        }
    }
    for (size_t i = work->declared_poses; i < piece->poses.count; i++) {
        size_t source = work->made_from[i];
        if (!reached[i] &&
            !gmi_piece_warn(piece, work->builder->pose_spots[source].line,
                            "no moves lead to the pose '%s', which symmetry made from '%s'. "
                            "Symmetry turns the whole piece: if it should keep its heading, leave "
                            "out the symmetry and list each direction",
                            piece->poses.items[i].name, piece->poses.items[source].name))
            return false;
    }
    return true;
}

static bool gather_warnings(const expansion *work) {
    const gm_piece *declared = &work->builder->declared;
    gm_piece *piece = work->piece;
    bool kept = warn_of_stranded_poses(work);
    for (size_t i = 0; i < declared->warnings.count && kept; i++)
        kept = gmi_piece_warn(piece, 0, "%s", declared->warnings.items[i]);
    for (size_t i = 0; i < declared->moves.count && kept && work->turns < ALL_TURNS; i++) {
        const char *slash = strchr(declared->moves.items[i].name, '/');
        if (slash)
            kept = gmi_piece_warn(piece, work->builder->move_spots.items[i].line,
                                  "there is no move '%s': only 'symmetry all' makes mirror images",
                                  slash + 1);
    }
    return kept && (piece->moves.count || gmi_piece_warn(piece, 0, "the piece has no moves"));
}

gm_status gmi_expand_symmetry(const gm_builder *builder, gm_piece **piece, gm_error *error) {
    static const int turns[] = {1, QUARTER_TURNS, ALL_TURNS};
    const gm_piece *declared = &builder->declared;
    const gm_allocator *allocator = &declared->arena.allocator;
    gm_piece *made = gmi_allocate_zeroed(allocator, 1, sizeof *made);
    if (!made) return GMI_NO_MEMORY(error);
    made->arena.allocator = *allocator;
    made->name = gmi_arena_string(&made->arena, declared->name, strlen(declared->name));

    expansion work = {.builder = builder,
                      .piece = made,
                      .error = error,
                      .turns = turns[builder->symmetry],
                      .declared_poses = declared->poses.count ? declared->poses.count : 1};
    gm_status status = made->name ? expand_poses(&work) : GMI_NO_MEMORY(error);
    if (!status) status = expand_moves(&work);
    if (!status && !(copy_terrain_rules(&work) && gather_warnings(&work)))
        status = GMI_NO_MEMORY(error);
    gmi_release(allocator, work.turned.items);
    gmi_release(allocator, work.slots);
    if (status) gm_piece_free(made);
    *piece = status ? NULL : made;
    return status;
}
