/* named.c: pieces asked for by name. Each is a piece file, or is declared to a builder, which
 * writes one: none has anything that a user's file could not. */
#include "piece/parameters.h"
#include "piece/parse.h"
#include "piece/settings.h"
#include "vehicle/vehicle.h"

#include "builtin_pieces.h"

enum { BUILTIN_COUNT = sizeof builtin_names / sizeof *builtin_names };

const char *gm_builtin_name(size_t index) {
    return index < BUILTIN_COUNT ? builtin_names[index] : NULL;
}

/* ---- Blocks ---- */

static gm_status declare_block_pose(gm_builder *builder, int32_t width, int32_t height,
                                    gm_error *error) {
    const gm_allocator *allocator = &builder->declared.arena.allocator;
    gm_pose pose = gm_pose_defaults();
    pose.cell_count = (size_t)width * (size_t)height;
    gm_cell *cells = gmi_allocate(allocator, pose.cell_count, sizeof *cells);
    if (!cells) return GMI_NO_MEMORY(error);
    for (int32_t i = 0; i < width * height; i++) cells[i] = (gm_cell){i % width, i / width};
    pose.cells = cells;
    gm_status status = gm_builder_add_pose(builder, &pose, error);
    gmi_release(allocator, cells);
    return status;
}

static gm_status declare_block(gm_builder *builder, gmi_word list, gm_error *error) {
    gmi_word sides[2];
    int64_t width = 0;
    int64_t height = 0;
    if (!gmi_take_size(&list, sides) || !gmi_word_to_integer(sides[0], &width) ||
        !gmi_word_to_integer(sides[1], &height) || width < 1 || height < 1)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "a block needs its width and height in whole cells, as in block:2x3");
    if (width > GM_MAX_FOOTPRINT || height > GM_MAX_FOOTPRINT)
        return GMI_FAIL(error, GM_TOO_LARGE, "the block is too large: the limit is %d cells across",
                        GM_MAX_FOOTPRINT);
    gm_status status = gmi_read_settings(list, "a block", NULL, 0, NULL, error);
    if (!status) status = declare_block_pose(builder, (int32_t)width, (int32_t)height, error);
    static const gm_cell steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int i = 0; i < 4 && !status; i++) {
        gm_move move = gm_move_defaults();
        move.name = "shift";
        move.dx = steps[i].x;
        move.dy = steps[i].y;
        status = gm_builder_add_move(builder, &move, error);
    }
    return status;
}

/* ---- Names ---- */

static gm_status no_such_piece(gmi_word name, gm_error *error) {
    const char *names[BUILTIN_COUNT + 2] = {[BUILTIN_COUNT] = "block", "vehicle"};
    memcpy((void *)names, (const void *)builtin_names, sizeof builtin_names);
    return GMI_FAIL(error, GM_BAD_INPUT, "unknown piece %s: expected %s%s", gmi_quoted(name).text,
                    gmi_alternatives(names, BUILTIN_COUNT + 2).text,
                    gmi_suggestion(name, names, BUILTIN_COUNT + 2).text);
}

gm_status gm_piece_named(const char *name, double resolution, const gm_allocator *allocator,
                         gm_piece **piece, gm_error *error) {
    if (piece) *piece = NULL;
    if (!name || !piece)
        return GMI_FAIL(error, GM_BAD_INPUT, "the name or the place for the piece is NULL");
    gmi_word list = gmi_word_of(name);
    gmi_word family = gmi_take_until(&list, ':');
    int index = gmi_word_index(family, builtin_names, BUILTIN_COUNT);
    gmi_word text = gmi_word_of(index >= 0 ? builtin_texts[index] : "");
    if (index >= 0 && list.length == 0 && !gmi_is_scaled(family, resolution))
        return gm_piece_parse(text.text, text.length, allocator, piece, error);
    bool block = gmi_word_is(family, "block");
    if (index < 0 && !block && !gmi_word_is(family, "vehicle")) return no_such_piece(family, error);

    gm_builder *builder = NULL;
    gm_status status =
        gm_builder_new(block ? "block" : "vehicle", GM_SYMMETRY_NONE, allocator, &builder, error);
    if (status) return status;
    if (index >= 0) {
        status = gmi_parse_declarations(text, builder, error);
        if (!status) status = gmi_apply_parameters(&builder->declared, list, resolution, error);
    } else if (block) {
        status = declare_block(builder, list, error);
    } else {
        status = gmi_vehicle_declare(list, resolution, builder, error);
    }
    if (!status) status = gm_builder_finish(builder, piece, error);
    gm_builder_free(builder);
    return status;
}
