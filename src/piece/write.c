#include "piece/write.h"

#include "piece/number.h"

void gmi_writer_release(gmi_writer *writer) {
    gmi_release(&writer->allocator, writer->text.items);
}

/* Lengthens the text, and returns the new part to be filled, or NULL. */
static char *extend_text(gmi_writer *writer, size_t length) {
    if (writer->failed ||
        !GMI_RESERVE(&writer->allocator, writer->text, writer->text.count + length + 1)) {
        writer->failed = true;
        return NULL;
    }
    writer->text.count += length;
    return writer->text.items + (writer->text.count - length);
}

static void write_word(gmi_writer *writer, gmi_word word) {
    char *out = extend_text(writer, word.length);
    if (out) memcpy(out, word.text, word.length);
}

static void write_text(gmi_writer *writer, const char *text) {
    write_word(writer, gmi_word_of(text));
}

static void write_both(gmi_writer *writer, const char *first, const char *second) {
    write_text(writer, first);
    write_text(writer, second);
}

/* By hand, since a vehicle has thousands of these. `before` is one character. */
static void write_integer(gmi_writer *writer, char before, int32_t value) {
    char digits[16];
    size_t at = sizeof digits;
    uint32_t magnitude = value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
    do {
        digits[--at] = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude);
    if (value < 0) digits[--at] = '-';
    digits[--at] = before;
    write_word(writer, (gmi_word){digits + at, sizeof digits - at});
}

static void write_offset(gmi_writer *writer, gm_cell cell) {
    write_integer(writer, ' ', cell.x);
    write_integer(writer, ',', cell.y);
}

static void write_cost(gmi_writer *writer, double cost) {
    write_text(writer, cost == GMI_SQRT2 ? "sqrt2" : gmi_decimal_of(cost).text);
}

static void write_pose(gmi_writer *writer, const gm_pose *pose) {
    write_both(writer, "pose ", pose->name);
    if (pose->facing) write_both(writer, " facing ", gmi_direction_words[pose->facing]);
    write_text(writer, "\n");
    if (pose->cell_count == 1 && !pose->anchored) return;

    enum { INDENT = 2 };
    gm_rect box = gmi_cells_bounds(pose->cells, pose->cell_count);
    size_t stride = INDENT + (size_t)box.width + 1;
    char *picture = extend_text(writer, stride * (size_t)box.height);
    if (!picture) return;
    for (size_t y = 0; y < (size_t)box.height; y++) {
        char *row = picture + y * stride;
        memset(row, ' ', INDENT);
        memset(row + INDENT, '.', (size_t)box.width);
        row[stride - 1] = '\n';
    }
    for (size_t i = 0; i < pose->cell_count; i++) {
        gm_cell cell = pose->cells[i];
        bool origin = pose->anchored && cell.x == 0 && cell.y == 0;
        picture[(size_t)(cell.y - box.y) * stride + INDENT + (size_t)(cell.x - box.x)] =
            origin ? '@' : 'o';
    }
}

static void write_move(gmi_writer *writer, const gm_piece *piece, const gm_move *move) {
    write_both(writer, "move ", move->name);
    if (piece->poses.count > 1) {
        write_both(writer, " ", piece->poses.items[move->from].name);
        write_both(writer, " -> ", piece->poses.items[move->to].name);
    }
    write_text(writer, " by");
    write_offset(writer, (gm_cell){move->dx, move->dy});
    if (move->clear_count) write_text(writer, " clear");
    for (size_t i = 0; i < move->clear_count; i++) write_offset(writer, move->clear[i]);
    if (move->kind != GM_PLAIN) write_text(writer, move->kind == GM_RIDE ? " ride" : " slide");
    if (move->min_steps > 1 || move->max_steps) {
        write_integer(writer, ' ', move->min_steps);
        write_text(writer, move->max_steps ? "." : "..");
        if (move->max_steps) write_integer(writer, '.', move->max_steps);
    }
    if (move->cost != 1 || move->per_step || move->flat) {
        write_text(writer, " cost ");
        write_cost(writer, move->cost);
    }
    if (move->per_step) write_text(writer, " per step");
    if (move->flat) write_text(writer, " flat");
    if (move->rows) write_both(writer, " on ", gmi_rows_words[move->rows]);
    write_text(writer, "\n");
}

static void write_symbol(gmi_writer *writer, const char *symbol) {
    bool bare = true;
    for (const char *c = symbol; *c; c++)
        bare = bare && *c > ' ' && *c <= '~' && !strchr("#'\"", *c);
    if (!bare) write_text(writer, "'");
    for (const char *c = symbol; *c; c++) {
        if (*c == '\'') write_text(writer, "'");
        write_word(writer, (gmi_word){c, 1});
    }
    if (!bare) write_text(writer, "'");
}

static void write_rule(gmi_writer *writer, const gm_piece *piece, const gm_terrain_rule *rule) {
    write_text(writer, "terrain ");
    write_symbol(writer, rule->symbol);
    write_text(writer, rule->cost == GM_WALL ? " wall" : " ");
    if (rule->cost != GM_WALL) write_cost(writer, rule->cost);
    if (rule->pose != GM_ANY_POSE)
        write_both(writer, " for ",
                   piece->poses.count ? piece->poses.items[rule->pose].name
                                      : gmi_default_pose().name);
    write_text(writer, "\n");
}

void gmi_write_declarations(gmi_writer *writer, const gm_builder *builder) {
    const gm_piece *piece = &builder->declared;
    write_both(writer, "piece ", piece->name);
    if (builder->symmetry) write_both(writer, "\nsymmetry ", gmi_symmetry_words[builder->symmetry]);
    write_text(writer, piece->poses.count ? "\n\n" : "\n");
    for (size_t i = 0; i < piece->poses.count; i++) write_pose(writer, &piece->poses.items[i]);
    if (piece->poses.count) write_text(writer, "\n");
    for (size_t i = 0; i < piece->rules.count; i++)
        write_rule(writer, piece, &piece->rules.items[i]);
    for (size_t i = 0; i < piece->moves.count; i++)
        write_move(writer, piece, &piece->moves.items[i]);
}
