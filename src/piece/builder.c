#include "piece/builder.h"

#include "piece/angle.h"
#include "piece/rules.h"
#include "piece/write.h"

bool gmi_is_name_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '-';
}

static gm_status check_single_name(gmi_word name, gmi_word whole, const char *what,
                                   gm_error *error) {
    size_t good = 0;
    while (good < name.length && gmi_is_name_character(name.text[good])) good++;
    if (good == 0 || good < name.length)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "%s cannot name a %s: expected only A-Z, a-z, digits, '_' and '-'",
                        gmi_quoted(whole).text, what);
    if (gmi_word_is(name, "any") || gmi_word_is(name, "link"))
        return GMI_FAIL(error, GM_BAD_INPUT, "%s is reserved: give the %s another name",
                        gmi_quoted(name).text, what);
    return GM_OK;
}

gm_status gmi_check_name(gmi_word name, const char *what, gm_error *error) {
    if (name.length > GMI_MAX_NAME)
        return GMI_FAIL(error, GM_TOO_LARGE, "the %s's name is too long: the limit is %d bytes",
                        what, GMI_MAX_NAME);
    const char *slash = strcmp(what, "move") == 0 ? memchr(name.text, '/', name.length) : NULL;
    if (!slash) return check_single_name(name, name, what, error);
    gmi_word first = {name.text, (size_t)(slash - name.text)};
    gmi_word second = {slash + 1, name.length - first.length - 1};
    gm_status status = check_single_name(first, name, what, error);
    return status ? status : check_single_name(second, name, what, error);
}

gm_status gmi_check_symbol(gmi_word symbol, gm_error *error) {
    if (symbol.length == 0) return GMI_FAIL(error, GM_BAD_INPUT, "the symbol is empty");
    if (symbol.length > GM_MAX_SYMBOL)
        return GMI_FAIL(error, GM_TOO_LARGE, "the symbol %s is too long: the limit is %d bytes",
                        gmi_quoted(symbol).text, GM_MAX_SYMBOL);
    for (size_t at = 0, length = 0; at < symbol.length; at += length) {
        length = gmi_printable_length((gmi_word){symbol.text + at, symbol.length - at});
        if (length == 0)
            return GMI_FAIL(error, GM_BAD_INPUT, "the symbol %s is not printable UTF-8",
                            gmi_quoted(symbol).text);
    }
    return GM_OK;
}

gm_status gmi_check_cost(double cost, gm_error *error) {
    if (!(cost >= 0))
        return GMI_FAIL(error, GM_BAD_INPUT, "expected a cost of 0 or more, not %s",
                        gmi_print_exact(cost).text);
    if (cost > GM_MAX_COST)
        return GMI_FAIL(error, GM_TOO_LARGE, "the cost %s is too large: the limit is %s",
                        gmi_print_exact(cost).text, gmi_print_exact(GM_MAX_COST).text);
    return GM_OK;
}

gm_status gmi_check_reach(const gm_move *move, gm_error *error) {
    bool near =
        gmi_cells_within((gm_cell[]){{move->dx, move->dy}, {move->dz, 0}}, 2, GM_MAX_OFFSET) &&
        gmi_cells_within(move->clear, move->clear_count, GM_MAX_OFFSET) &&
        gmi_cells_within(move->priced, move->priced_count, GM_MAX_OFFSET);
    for (size_t i = 0; i < move->curve_count && near; i++)
        near = fabs(move->curve[i].x) <= GM_MAX_OFFSET && fabs(move->curve[i].y) <= GM_MAX_OFFSET;
    if (near) return GM_OK;
    return GMI_FAIL(error, GM_TOO_LARGE,
                    "the move '%s' reaches too far: the limit is %d cells either way", move->name,
                    GM_MAX_OFFSET);
}

gm_status gmi_check_room(const gm_piece *piece, const gm_move *move, gm_error *error) {
    size_t cells = move->clear_count + move->priced_count;
    if (cells < move->clear_count) cells = SIZE_MAX;
    return gmi_piece_room_for_move(piece, cells, move->curve_count, error);
}

bool gmi_append_move(gm_piece *piece, const gm_move *move) {
    if (!GMI_PUSH(&piece->arena.allocator, piece->moves, *move)) return false;
    piece->clear_total += move->clear_count + move->priced_count;
    piece->curve_total += move->curve_count;
    return true;
}

gm_pose gmi_default_pose(void) {
    static const gm_cell origin = {0, 0};
    return (gm_pose){.size = sizeof(gm_pose), .name = "default", .cells = &origin, .cell_count = 1};
}

gm_status gm_builder_new(const char *name, gm_symmetry symmetry, const gm_allocator *allocator,
                         gm_builder **builder, gm_error *error) {
    if (!builder) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the builder is NULL");
    *builder = NULL;
    gmi_word word = gmi_word_of(name ? name : "piece");
    gm_status status = gmi_check_name(word, "piece", error);
    if (status) return status;
    if ((unsigned)symmetry > GM_SYMMETRY_ALL)
        return GMI_FAIL(error, GM_BAD_INPUT, "%d is not a gm_symmetry", (int)symmetry);

    gm_allocator memory = gmi_allocator_or_default(allocator);
    gm_builder *made = gmi_allocate_zeroed(&memory, 1, sizeof *made);
    if (!made) return GMI_NO_MEMORY(error);
    made->symmetry = symmetry;
    made->declared.arena.allocator = memory;
    made->declared.name = gmi_arena_string(&made->declared.arena, word.text, word.length);
    if (!made->declared.name) {
        gm_builder_free(made);
        return GMI_NO_MEMORY(error);
    }
    *builder = made;
    return GM_OK;
}

void gm_builder_free(gm_builder *builder) {
    if (!builder) return;
    gm_allocator allocator = builder->declared.arena.allocator;
    gmi_release(&allocator, builder->move_spots.items);
    gmi_piece_release(&builder->declared);
    gmi_release(&allocator, builder);
}

/* Each replaces what a caller lent with the builder's own copy. False if there is no memory. */
static bool keep_curve(gm_builder *builder, gm_move *move) {
    gm_curve_point *kept =
        gmi_arena_copy(&builder->declared.arena, move->curve, move->curve_count, sizeof *kept);
    for (size_t i = 0; kept && i < move->curve_count; i++) /* adding 0 turns -0 into 0 */
        kept[i] = (gm_curve_point){kept[i].x + 0, kept[i].y + 0, gmi_plain_angle(kept[i].angle)};
    move->curve = kept;
    return kept != NULL;
}

static bool keep_sorted_cells(gm_builder *builder, const gm_cell **cells, size_t *count) {
    gmi_arena *arena = &builder->declared.arena;
    gm_cell *kept = gmi_arena_copy(arena, *cells, *count, sizeof *kept);
    *cells = kept;
    if (!kept || *count < 2) return kept != NULL;
    gm_cell *spare = gmi_allocate(&arena->allocator, *count, sizeof *spare);
    if (!spare) return false;
    *count = gmi_cells_sort(kept, *count, spare);
    gmi_release(&arena->allocator, spare);
    return true;
}

static gm_status check_footprint(const gm_pose *pose, gm_error *error) {
    bool near = gmi_cells_within(pose->cells, pose->cell_count, GM_MAX_FOOTPRINT);
    gm_rect box = near ? gmi_cells_bounds(pose->cells, pose->cell_count) : (gm_rect){0, 0, 0, 0};
    if (!near || box.width > GM_MAX_FOOTPRINT || box.height > GM_MAX_FOOTPRINT)
        return GMI_FAIL(error, GM_TOO_LARGE,
                        "the pose '%s' is too large: the limit is %d cells across", pose->name,
                        GM_MAX_FOOTPRINT);
    if (!pose->anchored) {
        if (box.x == 0 && box.y == 0) return GM_OK;
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the pose '%s' is not anchored, so the top-left of its bounding box must "
                        "be 0,0, not %d,%d",
                        pose->name, (int)box.x, (int)box.y);
    }
    for (size_t i = 0; i < pose->cell_count; i++)
        if (pose->cells[i].x == 0 && pose->cells[i].y == 0) return GM_OK;
    return GMI_FAIL(error, GM_BAD_INPUT, "the pose '%s' is anchored, so it must cover 0,0",
                    pose->name);
}

static gm_status check_new_pose(const gm_builder *builder, const gm_pose *pose, gm_error *error) {
    gm_status status = gmi_check_name(gmi_word_of(pose->name), "pose", error);
    if (status) return status;
    if (gmi_piece_pose_named(&builder->declared, gmi_word_of(pose->name)) >= 0)
        return GMI_FAIL(error, GM_BAD_INPUT, "there is already a pose named '%s'", pose->name);
    if (builder->declared.poses.count == GM_MAX_POSES)
        return GMI_FAIL(error, GM_TOO_LARGE, "too many poses: the limit is %d", GM_MAX_POSES);
    if (!pose->cells) return GMI_FAIL(error, GM_BAD_INPUT, "the pose's cells are NULL");
    return check_footprint(pose, error);
}

gm_status gm_builder_add_pose(gm_builder *builder, const gm_pose *pose, gm_error *error) {
    if (!builder) return GMI_FAIL(error, GM_BAD_INPUT, "the builder is NULL");
    gm_pose ours = gm_pose_defaults();
    gm_status status = gmi_read_sized(&ours, sizeof ours, pose, "gm_pose", error);
    if (status) return status;
    if ((unsigned)ours.facing > GM_NORTHWEST)
        return GMI_FAIL(error, GM_BAD_INPUT, "%d is not a gm_direction", (int)ours.facing);
    if (ours.has_angle && !isfinite(ours.angle))
        return GMI_FAIL(error, GM_BAD_INPUT, "the pose's angle is not a finite number");
    ours.size = sizeof ours;
    if (!ours.has_angle) ours.angle = ours.facing ? gmi_angle_of_facing(ours.facing) : 0;
    ours.angle = gmi_plain_angle(ours.angle);
    ours.has_angle = ours.has_angle || ours.facing;
    if (!ours.name)
        ours.name = ours.facing ? gmi_direction_words[ours.facing] : gmi_default_pose().name;
    if (ours.cell_count == 0) {
        ours.cells = gmi_default_pose().cells;
        ours.cell_count = 1;
    }
    status = check_new_pose(builder, &ours, error);
    if (status) return status;

    gm_piece *declared = &builder->declared;
    builder->pose_spots[declared->poses.count] = builder->spot;
    bool kept = gmi_keep_string(&declared->arena, &ours.name) &&
                keep_sorted_cells(builder, &ours.cells, &ours.cell_count) &&
                GMI_PUSH(&declared->arena.allocator, declared->poses, ours);
    return kept ? GM_OK : GMI_NO_MEMORY(error);
}

/* Pose 0 always exists: it is the default pose until another is added. */
gm_status gmi_check_pose(const gm_builder *builder, int32_t pose, gm_error *error) {
    if (pose == 0 || (pose > 0 && (size_t)pose < builder->declared.poses.count)) return GM_OK;
    return GMI_FAIL(error, GM_BAD_INPUT, "there is no pose %d: %zu have been added so far",
                    (int)pose, builder->declared.poses.count);
}

static gm_status check_repeated_move(const gm_builder *builder, const gm_move *move,
                                     gm_error *error) {
    const char *kind = move->kind == GM_RIDE ? "ride" : "slide";
    if (move->dx == 0 && move->dy == 0)
        return GMI_FAIL(error, GM_BAD_INPUT, "a %s needs an offset other than 0,0", kind);
    if (move->rows != GM_ALL_ROWS)
        return GMI_FAIL(error, GM_BAD_INPUT, "only a plain move can be on %s, not a %s",
                        gmi_rows_words[move->rows], kind);
    if (move->dz || move->priced_count || move->curve_count)
        return GMI_FAIL(error, GM_BAD_INPUT, "only a plain move can %s, not a %s",
                        move->dz             ? "change layer"
                        : move->priced_count ? "have a 'price'"
                                             : "have a 'curve'",
                        kind);
    if (move->min_steps < 1)
        return GMI_FAIL(error, GM_BAD_INPUT, "a ride takes at least 1 step, not %d",
                        (int)move->min_steps);
    if (move->max_steps != 0 && move->max_steps < move->min_steps)
        return GMI_FAIL(error, GM_BAD_INPUT, "the ride's range %d..%d ends before it begins",
                        (int)move->min_steps, (int)move->max_steps);
    if (move->from == move->to) return GM_OK;
    const gm_pose *from = &builder->declared.poses.items[move->from];
    const gm_pose *to = &builder->declared.poses.items[move->to];
    if (gmi_cells_equal(from->cells, from->cell_count, to->cells, to->cell_count) &&
        (builder->symmetry == GM_SYMMETRY_NONE || move->fixed ||
         gmi_pose_pivots(from) == gmi_pose_pivots(to)))
        return GM_OK;
    return GMI_FAIL(error, GM_BAD_INPUT,
                    "a %s may change pose only between poses with the same picture, but '%s' and "
                    "'%s' differ",
                    kind, from->name, to->name);
}

static gm_status check_heights_and_prices(const gm_move *move, gm_error *error) {
    gm_status status = gmi_check_cost(move->climb, error);
    if (!status) status = gmi_check_cost(move->descend, error);
    if (status) return status;
    if (!(move->min_rise <= move->max_rise))
        return GMI_FAIL(error, GM_BAD_INPUT, "the rise %s..%s ends before it begins",
                        gmi_print_exact(move->min_rise).text, gmi_print_exact(move->max_rise).text);
    if ((unsigned)move->pricing > GM_PRICE_MEAN)
        return GMI_FAIL(error, GM_BAD_INPUT, "%d is not a gm_pricing", (int)move->pricing);
    if ((move->pricing == GM_PRICE_LANDING) != (move->priced_count == 0))
        return GMI_FAIL(
            error, GM_BAD_INPUT,
            "a move has priced cells exactly if its pricing is the highest or the mean");
    for (size_t i = 0; i < move->curve_count; i++)
        if (!isfinite(move->curve[i].x + move->curve[i].y + move->curve[i].angle))
            return GMI_FAIL(error, GM_BAD_INPUT, "point %zu of the curve is not finite", i);
    return GM_OK;
}

static gm_status check_new_move(const gm_builder *builder, const gm_move *move, gm_error *error) {
    gm_status status = gmi_check_name(gmi_word_of(move->name), "move", error);
    if (!status) status = gmi_check_pose(builder, move->from, error);
    if (!status) status = gmi_check_pose(builder, move->to, error);
    if (!status) status = gmi_check_cost(move->cost, error);
    if (!status) status = gmi_check_room(&builder->declared, move, error);
    if (status) return status;
    if ((unsigned)move->kind > GM_SLIDE)
        return GMI_FAIL(error, GM_BAD_INPUT, "%d is not a gm_move_kind", (int)move->kind);
    if ((unsigned)move->rows > GM_ODD_COLUMNS)
        return GMI_FAIL(error, GM_BAD_INPUT, "%d is not a gm_rows", (int)move->rows);
    if ((move->clear_count && !move->clear) || (move->priced_count && !move->priced) ||
        (move->curve_count && !move->curve))
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the move's clear cells, priced cells or curve are NULL");
    status = check_heights_and_prices(move, error);
    if (!status) status = gmi_check_reach(move, error);
    if (status) return status;
    if (move->kind == GM_PLAIN && move->while_ground.count)
        return GMI_FAIL(error, GM_BAD_INPUT, GMI_WHILE_NEEDS_STEPS);
    if (move->rows != GM_ALL_ROWS && builder->symmetry != GM_SYMMETRY_NONE && !move->fixed)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "a move on %s cannot be turned: leave out the symmetry and list each move",
                        gmi_rows_words[move->rows]);
    return move->kind == GM_PLAIN ? GM_OK : check_repeated_move(builder, move, error);
}

/* Infinity is no limit too. Never -0. */
static double plain_rise(double rise) {
    return rise < -GM_MAX_COST ? -GM_MAX_COST : rise > GM_MAX_COST ? GM_MAX_COST : rise + 0;
}

gm_status gm_builder_add_move(gm_builder *builder, const gm_move *move, gm_error *error) {
    if (!builder) return GMI_FAIL(error, GM_BAD_INPUT, "the builder is NULL");
    gm_move ours = gm_move_defaults();
    gm_status status = gmi_read_sized(&ours, sizeof ours, move, "gm_move", error);
    if (status) return status;
    ours.size = sizeof ours;
    if (!ours.name) ours.name = "move";
    ours.cost += 0; /* never -0 */
    ours.climb += 0;
    ours.descend += 0;
    ours.min_rise = plain_rise(ours.min_rise);
    ours.max_rise = plain_rise(ours.max_rise);
    if (ours.kind != GM_RIDE) {
        ours.min_steps = 1;
        ours.max_steps = 0;
    }
    gm_piece *declared = &builder->declared;
    gmi_terms_of terms = gmi_terms_of_move(&ours);
    status = check_new_move(builder, &ours, error);
    if (!status) status = gmi_check_terms(declared, terms, error);
    if (status) return status;

    if (!gmi_keep_string(&declared->arena, &ours.name) ||
        !keep_sorted_cells(builder, &ours.clear, &ours.clear_count) ||
        !keep_sorted_cells(builder, &ours.priced, &ours.priced_count) ||
        !keep_curve(builder, &ours) || !gmi_keep_terms(&declared->arena, terms) ||
        !GMI_RESERVE(&declared->arena.allocator, builder->move_spots, declared->moves.count + 1) ||
        !gmi_append_move(declared, &ours))
        return GMI_NO_MEMORY(error);
    builder->move_spots.items[builder->move_spots.count++] = builder->spot;
    declared->term_total += gmi_count_terms(terms);
    return GM_OK;
}

gm_status gm_builder_finish(const gm_builder *builder, gm_piece **piece, gm_error *error) {
    if (piece) *piece = NULL;
    if (!builder || !piece)
        return GMI_FAIL(error, GM_BAD_INPUT, "the builder or the place for the piece is NULL");
    gm_piece *made = NULL;
    gm_status status = gmi_expand_symmetry(builder, &made, error);
    if (status) return status;

    gmi_memory memory = {made->arena.allocator, false};
    gmi_buffer text = {.memory = &memory};
    gmi_write_declarations(&text, builder);
    if (!memory.failed) made->text = gmi_arena_string(&made->arena, text.bytes, text.length);
    gmi_buffer_free(&text);
    if (!made->text) {
        gm_piece_free(made);
        return GMI_NO_MEMORY(error);
    }
    *piece = made;
    return GM_OK;
}
