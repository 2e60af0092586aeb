#include "piece/write.h"

#include "piece/angle.h"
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
    if (gmi_has_own_angle(pose)) write_both(writer, " angle ", gmi_decimal_of(pose->angle).text);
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

static void write_symbol(gmi_writer *writer, const char *symbol, bool in_set) {
    bool bare = !in_set || (strcmp(symbol, "not") != 0 && !strchr(symbol, ','));
    for (const char *c = symbol; *c; c++)
        bare = bare && *c > ' ' && *c <= '~' && !strchr("#'\"", *c);
    if (!bare) write_text(writer, "'");
    for (const char *c = symbol; *c; c++) {
        if (*c == '\'') write_text(writer, "'");
        write_word(writer, (gmi_word){c, 1});
    }
    if (!bare) write_text(writer, "'");
}

/* Each of these writes its keyword and its list, or nothing if the list is empty. */
static void write_cells(gmi_writer *writer, const char *keyword, const gm_cell *cells,
                        size_t count) {
    if (count) write_text(writer, keyword);
    for (size_t i = 0; i < count; i++) write_offset(writer, cells[i]);
}

static void write_ground(gmi_writer *writer, const char *keyword, gm_ground ground) {
    for (size_t i = 0; i < ground.count; i++) {
        write_both(writer, i ? "," : keyword, !i && ground.negated ? "not " : "");
        write_symbol(writer, ground.symbols[i], true);
    }
}

static void write_condition(gmi_writer *writer, const gm_piece *piece, gm_condition condition) {
    for (size_t i = 0; i < condition.count; i++) {
        gm_test test = condition.tests[i];
        bool by_name = test.value == 0 && test.comparison <= GM_NOT_EQUAL;
        write_both(writer, i ? " and " : " if ",
                   by_name && test.comparison == GM_EQUAL ? "not " : "");
        write_text(writer, piece->counters.items[test.counter].name);
        if (by_name) continue;
        write_both(writer, " ", gmi_comparison_words[test.comparison]);
        write_integer(writer, ' ', test.value);
    }
}

static void write_effects(gmi_writer *writer, const gm_piece *piece, gm_effects effects) {
    for (size_t i = 0; i < effects.count; i++) {
        gm_effect effect = effects.items[i];
        write_both(writer, i ? " and " : " then ", effect.change == GM_TOGGLE ? "toggle " : "");
        write_text(writer, piece->counters.items[effect.counter].name);
        if (effect.change == GM_TOGGLE) continue;
        bool subtracts = effect.change == GM_ADD && effect.value < 0 && effect.value > INT32_MIN;
        write_text(writer, effect.change == GM_SET ? " =" : subtracts ? " -=" : " +=");
        write_integer(writer, ' ', subtracts ? -effect.value : effect.value);
    }
}

static void write_heights(gmi_writer *writer, const gm_move *move) {
    bool has_min = move->min_rise > -GM_MAX_COST;
    bool has_max = move->max_rise < GM_MAX_COST;
    if (has_min || has_max) {
        write_both(writer, " rise ", has_min ? gmi_decimal_of(move->min_rise).text : "");
        write_both(writer, "..", has_max ? gmi_decimal_of(move->max_rise).text : "");
    }
    if (move->climb > 0) write_both(writer, " climb ", gmi_decimal_of(move->climb).text);
    if (move->descend > 0) write_both(writer, " descend ", gmi_decimal_of(move->descend).text);
}

static void write_move_rules(gmi_writer *writer, const gm_piece *piece, const gm_move *move) {
    write_ground(writer, " from ", move->from_ground);
    write_ground(writer, " onto ", move->onto_ground);
    write_ground(writer, " while ", move->while_ground);
    write_condition(writer, piece, move->condition);
    write_effects(writer, piece, move->effects);
    write_heights(writer, move);
    if (move->forced) write_text(writer, " forced");
    if (move->fixed) write_text(writer, " fixed");
    write_cells(writer, move->pricing == GM_PRICE_MAX ? " price max" : " price mean", move->priced,
                move->priced_count);
    for (size_t i = 0; i < move->curve_count; i++) {
        write_both(writer, i ? " " : " curve ", gmi_decimal_of(move->curve[i].x).text);
        write_both(writer, ",", gmi_decimal_of(move->curve[i].y).text);
        write_both(writer, ",", gmi_decimal_of(move->curve[i].angle).text);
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
    if (move->dz) write_integer(writer, ',', move->dz);
    write_cells(writer, " clear", move->clear, move->clear_count);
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
    write_move_rules(writer, piece, move);
    write_text(writer, "\n");
}

static void write_for_pose(gmi_writer *writer, const gm_piece *piece, int32_t pose) {
    if (pose == GM_ANY_POSE) return;
    write_both(writer, " for ",
               piece->poses.count ? piece->poses.items[pose].name : gmi_default_pose().name);
}

static void write_terrain(gmi_writer *writer, const gm_piece *piece,
                          const gmi_terrain_if *terrain) {
    write_text(writer, "terrain ");
    write_symbol(writer, terrain->rule.symbol, false);
    write_text(writer, terrain->rule.cost == GM_WALL ? " wall" : " ");
    if (terrain->rule.cost != GM_WALL) write_cost(writer, terrain->rule.cost);
    write_for_pose(writer, piece, terrain->rule.pose);
    write_condition(writer, piece, terrain->condition);
    write_text(writer, "\n");
}

static void write_touch(gmi_writer *writer, const gm_piece *piece, const gm_touch *touch) {
    write_ground(writer, "touch ", touch->ground);
    write_for_pose(writer, piece, touch->pose);
    write_condition(writer, piece, touch->condition);
    write_effects(writer, piece, touch->effects);
    write_text(writer, "\n");
}

static void write_counter(gmi_writer *writer, const gm_counter *counter) {
    bool flag = counter->min == 0 && counter->max == 1 && !counter->overflow;
    write_both(writer, flag ? "flag " : "counter ", counter->name);
    if (!flag) {
        write_integer(writer, ' ', counter->min);
        write_text(writer, ".");
        write_integer(writer, '.', counter->max);
    }
    if (counter->start != counter->min) {
        write_text(writer, " start");
        write_integer(writer, ' ', counter->start);
    }
    if (counter->overflow) write_text(writer, counter->overflow == GM_WRAPS ? " wraps" : " clamps");
    write_text(writer, "\n");
}

void gmi_write_declarations(gmi_writer *writer, const gm_builder *builder) {
    const gm_piece *piece = &builder->declared;
    write_both(writer, "piece ", piece->name);
    if (builder->symmetry) write_both(writer, "\nsymmetry ", gmi_symmetry_words[builder->symmetry]);
    write_text(writer, piece->poses.count ? "\n\n" : "\n");
    for (size_t i = 0; i < piece->poses.count; i++) write_pose(writer, &piece->poses.items[i]);
    if (piece->poses.count) write_text(writer, "\n");
    for (size_t i = 0; i < piece->counters.count; i++)
        write_counter(writer, &piece->counters.items[i]);
    for (size_t i = 0; i < piece->rules.count; i++)
        write_terrain(writer, piece, &piece->rules.items[i]);
    for (size_t i = 0; i < piece->touches.count; i++)
        write_touch(writer, piece, &piece->touches.items[i]);
    if (piece->goal.count) {
        write_text(writer, "goal");
        write_condition(writer, piece, piece->goal);
        write_text(writer, "\n");
    }
    for (size_t i = 0; i < piece->moves.count; i++)
        write_move(writer, piece, &piece->moves.items[i]);
}
