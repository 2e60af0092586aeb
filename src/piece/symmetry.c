/* symmetry.c: turns what was declared into a whole piece.
 *
 * A turn acts on the cells that a move touches, about the position before it. An anchored pose
 * keeps its origin. Any other takes the corner of its new bounding box, which moves the position
 * by that image's `origin`; offsets, clear and priced cells and curves are corrected for it.
 *
 * Declared poses and moves come first and keep their indices, so an image never takes the place,
 * or the name, of a move that was written out. */
#include "piece/angle.h"
#include "piece/builder.h"
#include "piece/rules.h"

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
    gmi_cell_list turned, turned_priced; /* the latest turned cells, then as many spare */
    GMI_ARRAY(gm_curve_point) turned_curve;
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

static double turned_angle(double angle, int turn) {
    return gmi_plain_angle((turn >= QUARTER_TURNS ? 180 - angle : angle) -
                           90 * (turn % QUARTER_TURNS));
}

/* The move's curve turned and then counted from `origin`, until the next call. NULL without memory.
 */
static gm_curve_point *turn_curve(expansion *work, const gm_move *move, int turn, gm_cell origin) {
    if (!GMI_RESERVE(&work->piece->arena.allocator, work->turned_curve, move->curve_count + 1))
        return NULL;
    gm_cell across = turned_cell((gm_cell){1, 0}, turn);
    gm_cell down = turned_cell((gm_cell){0, 1}, turn);
    for (size_t i = 0; i < move->curve_count; i++) {
        gm_curve_point point = move->curve[i];
        work->turned_curve.items[i] =
            (gm_curve_point){point.x * across.x + point.y * down.x + (0 - origin.x),
                             point.x * across.y + point.y * down.y + (0 - origin.y),
                             turned_angle(point.angle, turn)};
    }
    return work->turned_curve.items;
}

/* The cells turned and then counted from `origin`, in `list`. NULL without memory. */
static gm_cell *turn_cells(expansion *work, gmi_cell_list *list, const gm_cell *cells, size_t count,
                           int turn, gm_cell origin) {
    bool room = GMI_RESERVE(&work->piece->arena.allocator, *list, 2 * count + 1);
    gm_cell *turned = room ? list->items : NULL;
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
            other->has_angle == pose->has_angle && gmi_same_angle(other->angle, pose->angle) &&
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
    pose.cells = gmi_arena_copy(&piece->arena, pose.cells, pose.cell_count, sizeof *pose.cells);
    bool kept = pose.name && pose.cells && GMI_PUSH(&piece->arena.allocator, piece->poses, pose);
    return kept ? GM_OK : GMI_NO_MEMORY(work->error);
}

static gm_status copy_declared_pose(expansion *work, size_t index) {
    const gm_piece *declared = &work->builder->declared;
    gm_pose pose = declared->poses.count ? declared->poses.items[index] : gmi_default_pose();
    uint64_t hash = gmi_cells_hash(pose.cells, pose.cell_count);
    int32_t twin = work->turns > 1 ? find_alike_pose(work, &pose, hash) : -1;
    if (twin >= 0)
        return GMI_FAIL_AT_SPOT(
            work->error, GM_BAD_INPUT, work->builder->pose_spots[index],
            "the poses '%s' and '%s' look alike, so symmetry cannot tell them "
            "apart: give each a 'facing' or an 'angle', or leave out the symmetry",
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
    const char *name =
        image.facing && !gmi_has_own_angle(&image) ? gmi_direction_words[image.facing] : suffixed;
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
    if (image.has_angle) image.angle = turned_angle(image.angle, turn);
    image.cells = turn_cells(work, &work->turned, image.cells, image.cell_count, turn, origin);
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

static bool curves_equal(const gm_move *a, const gm_move *b) {
    if (a->curve_count != b->curve_count) return false;
    for (size_t i = 0; i < a->curve_count; i++)
        if (a->curve[i].x != b->curve[i].x || a->curve[i].y != b->curve[i].y ||
            !gmi_same_angle(a->curve[i].angle, b->curve[i].angle))
            return false;
    return true;
}

/* Names and `fixed` are not compared: they do not change what a move does. */
static bool moves_equal(const gm_move *a, const gm_move *b) {
    return a->from == b->from && a->to == b->to && a->dx == b->dx && a->dy == b->dy &&
           a->kind == b->kind && a->min_steps == b->min_steps && a->max_steps == b->max_steps &&
           a->cost == b->cost && a->per_step == b->per_step && a->flat == b->flat &&
           a->rows == b->rows && a->dz == b->dz && a->forced == b->forced &&
           a->min_rise == b->min_rise && a->max_rise == b->max_rise && a->climb == b->climb &&
           a->descend == b->descend && a->pricing == b->pricing && gmi_move_terms_equal(a, b) &&
           curves_equal(a, b) &&
           gmi_cells_equal(a->priced, a->priced_count, b->priced, b->priced_count) &&
           gmi_cells_equal(a->clear, a->clear_count, b->clear, b->clear_count);
}

static uint32_t move_hash(const gm_move *move) {
    gm_cell fields[4] = {
        {move->from, move->to}, {move->dx, move->dy}, {move->min_steps, move->max_steps}};
    memcpy(&fields[3], &move->cost, sizeof move->cost);
    return (uint32_t)(gmi_cells_hash(fields, 4) + gmi_cells_hash(move->clear, move->clear_count) +
                      3 * gmi_cells_hash(move->priced, move->priced_count) +
                      gmi_move_terms_hash(move));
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

/* Its lists last until the next call. False if there is no memory. */
static bool turn_move(expansion *work, gm_move *move, int turn) {
    pose_image from = work->images[move->from][turn];
    pose_image to = work->images[move->to][turn];
    gm_cell offset = turned_cell((gm_cell){move->dx, move->dy}, turn);
    move->from = from.pose;
    move->to = to.pose;
    move->dx = offset.x + to.origin.x - from.origin.x;
    move->dy = offset.y + to.origin.y - from.origin.y;
    move->clear =
        turn_cells(work, &work->turned, move->clear, move->clear_count, turn, from.origin);
    move->priced =
        turn_cells(work, &work->turned_priced, move->priced, move->priced_count, turn, from.origin);
    move->curve = turn_curve(work, move, turn, from.origin);
    return move->clear && move->priced && move->curve;
}

static gm_status add_move_image(expansion *work, size_t source, int turn) {
    gm_piece *piece = work->piece;
    gmi_arena *arena = &piece->arena;
    const gm_move *declared = &work->builder->declared.moves.items[source];
    if (turn && declared->fixed) return GM_OK;
    /* An image shares the tests, effects and sets of the piece's copy of the move. */
    gm_move move = turn ? piece->moves.items[source] : *declared;
    if (!(turn ? turn_move(work, &move, turn) : gmi_keep_terms(arena, gmi_terms_of_move(&move))))
        return GMI_NO_MEMORY(work->error);

    uint32_t hash = move_hash(&move);
    struct move_slot *slot = slot_for_move(work, &move, hash);
    if (turn && slot->move_after) return GM_OK;
    gm_status status = gmi_check_room(piece, &move, work->error);
    if (!status) status = gmi_check_reach(&move, work->error);
    if (status)
        return gmi_place_error(status, work->builder->move_spots.items[source], work->error);

    gmi_word name = half_of_name(declared->name, turn >= QUARTER_TURNS);
    move.name = gmi_arena_string(arena, name.text, name.length);
    move.clear = gmi_arena_copy(arena, move.clear, move.clear_count, sizeof *move.clear);
    move.priced = gmi_arena_copy(arena, move.priced, move.priced_count, sizeof *move.priced);
    move.curve = gmi_arena_copy(arena, move.curve, move.curve_count, sizeof *move.curve);
    if (!move.name || !move.clear || !move.priced || !move.curve || !gmi_append_move(piece, &move))
        return GMI_NO_MEMORY(work->error);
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

/* ---- Rules and warnings ---- */

static bool copy_terrain_rules(const expansion *work) {
    const gm_piece *declared = &work->builder->declared;
    gm_piece *piece = work->piece;
    const gm_allocator *allocator = &piece->arena.allocator;
    for (size_t i = 0; i < declared->rules.count; i++) {
        gmi_terrain_if terrain = declared->rules.items[i];
        if (!gmi_keep_string(&piece->arena, &terrain.rule.symbol) ||
            !gmi_keep_terms(&piece->arena, gmi_terms_of_condition(&terrain.condition)) ||
            !GMI_PUSH(allocator, piece->rules, terrain))
            return false;
    }
    for (size_t made = work->declared_poses; made < piece->poses.count; made++) {
        for (size_t i = 0; i < declared->rules.count; i++) {
            gmi_terrain_if terrain = piece->rules.items[i];
            if (terrain.rule.pose != (int32_t)work->made_from[made]) continue;
            terrain.rule.pose = (int32_t)made;
            if (!GMI_PUSH(allocator, piece->rules, terrain)) return false;
        }
    }
    return true;
}

/* Touches fire in order, so each one's copies for made poses stand right after it. */
static bool copy_touches(const expansion *work) {
    const gm_piece *declared = &work->builder->declared;
    gm_piece *piece = work->piece;
    for (size_t i = 0; i < declared->touches.count; i++) {
        gm_touch touch = declared->touches.items[i];
        int32_t source = touch.pose;
        if (!gmi_keep_terms(&piece->arena, gmi_terms_of_touch(&touch)) ||
            !GMI_PUSH(&piece->arena.allocator, piece->touches, touch))
            return false;
        for (size_t made = work->declared_poses; made < piece->poses.count; made++) {
            if (source != (int32_t)work->made_from[made]) continue;
            touch.pose = (int32_t)made;
            if (!GMI_PUSH(&piece->arena.allocator, piece->touches, touch)) return false;
        }
    }
    return true;
}

static bool copy_rules(const expansion *work) {
    const gm_piece *declared = &work->builder->declared;
    gm_piece *piece = work->piece;
    for (size_t i = 0; i < declared->counters.count; i++) {
        gm_counter counter = declared->counters.items[i];
        if (!gmi_keep_string(&piece->arena, &counter.name) ||
            !GMI_PUSH(&piece->arena.allocator, piece->counters, counter))
            return false;
    }
    piece->goal = declared->goal;
    return gmi_keep_terms(&piece->arena, gmi_terms_of_condition(&piece->goal)) &&
           copy_terrain_rules(work) && copy_touches(work) && gmi_list_symbols(piece);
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
    for (size_t i = 0; i < declared->moves.count && kept; i++) {
        const char *slash = strchr(declared->moves.items[i].name, '/');
        if (slash && (work->turns < ALL_TURNS || declared->moves.items[i].fixed))
            kept = gmi_piece_warn(piece, work->builder->move_spots.items[i].line,
                                  "there is no move '%s': only 'symmetry all' makes mirror images, "
                                  "and none of a fixed move",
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

    expansion *work = made->name ? gmi_allocate_zeroed(allocator, 1, sizeof *work) : NULL;
    if (!work) {
        gm_piece_free(made);
        return GMI_NO_MEMORY(error);
    }
    work->builder = builder;
    work->piece = made;
    work->error = error;
    work->turns = turns[builder->symmetry];
    work->declared_poses = declared->poses.count ? declared->poses.count : 1;
    gm_status status = expand_poses(work);
    if (!status) status = expand_moves(work);
    if (!status && !(copy_rules(work) && gather_warnings(work))) status = GMI_NO_MEMORY(error);
    gmi_release(allocator, work->turned.items);
    gmi_release(allocator, work->turned_priced.items);
    gmi_release(allocator, work->turned_curve.items);
    gmi_release(allocator, work->slots);
    gmi_release(allocator, work);
    if (status) gm_piece_free(made);
    *piece = status ? NULL : made;
    return status;
}
