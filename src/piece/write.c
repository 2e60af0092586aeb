#include "piece/write.h"

#include "piece/angle.h"

static void write_text(gmi_buffer *out, const char *text) {
    (void)gmi_buffer_put(out, text);
}

static void write_both(gmi_buffer *out, const char *first, const char *second) {
    write_text(out, first);
    write_text(out, second);
}

static void write_integer(gmi_buffer *out, char before, int32_t value) {
    (void)gmi_buffer_add(out, &before, 1);
    write_text(out, gmi_print_rounded(value, 0).text);
}

static void write_offset(gmi_buffer *out, gm_cell cell) {
    write_integer(out, ' ', cell.x);
    write_integer(out, ',', cell.y);
}

static void write_cost(gmi_buffer *out, double cost) {
    write_text(out, cost == GMI_SQRT2 ? "sqrt2" : gmi_print_exact(cost).text);
}

static void write_pose(gmi_buffer *out, const gm_pose *pose) {
    write_both(out, "pose ", pose->name);
    if (pose->facing) write_both(out, " facing ", gmi_direction_words[pose->facing]);
    if (gmi_has_own_angle(pose)) write_both(out, " angle ", gmi_print_exact(pose->angle).text);
    write_text(out, "\n");
    if (pose->cell_count == 1 && !pose->anchored) return;

    enum { INDENT = 2 };
    gm_rect box = gmi_cells_bounds(pose->cells, pose->cell_count);
    size_t stride = INDENT + (size_t)box.width + 1;
    char *picture = gmi_buffer_extend(out, stride * (size_t)box.height);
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

static void write_symbol(gmi_buffer *out, const char *symbol, bool in_set) {
    bool bare = !in_set || (strcmp(symbol, "not") != 0 && !strchr(symbol, ','));
    for (const char *c = symbol; *c; c++)
        bare = bare && *c > ' ' && *c <= '~' && !strchr("#'\"", *c);
    if (!bare) write_text(out, "'");
    for (const char *c = symbol; *c; c++) {
        if (*c == '\'') write_text(out, "'");
        (void)gmi_buffer_add(out, c, 1);
    }
    if (!bare) write_text(out, "'");
}

/* Each of these writes its keyword and its list, or nothing if the list is empty. */
static void write_cells(gmi_buffer *out, const char *keyword, const gm_cell *cells, size_t count) {
    if (count) write_text(out, keyword);
    for (size_t i = 0; i < count; i++) write_offset(out, cells[i]);
}

static void write_ground(gmi_buffer *out, const char *keyword, gm_ground ground) {
    for (size_t i = 0; i < ground.count; i++) {
        write_both(out, i ? "," : keyword, !i && ground.negated ? "not " : "");
        write_symbol(out, ground.symbols[i], true);
    }
}

static void write_condition(gmi_buffer *out, const gm_piece *piece, gm_condition condition) {
    for (size_t i = 0; i < condition.count; i++) {
        gm_test test = condition.tests[i];
        bool by_name = test.value == 0 && test.comparison <= GM_NOT_EQUAL;
        write_both(out, i ? " and " : " if ", by_name && test.comparison == GM_EQUAL ? "not " : "");
        write_text(out, piece->counters.items[test.counter].name);
        if (by_name) continue;
        write_both(out, " ", gmi_comparison_words[test.comparison]);
        write_integer(out, ' ', test.value);
    }
}

static void write_effects(gmi_buffer *out, const gm_piece *piece, gm_effects effects) {
    for (size_t i = 0; i < effects.count; i++) {
        gm_effect effect = effects.items[i];
        write_both(out, i ? " and " : " then ", effect.change == GM_TOGGLE ? "toggle " : "");
        write_text(out, piece->counters.items[effect.counter].name);
        if (effect.change == GM_TOGGLE) continue;
        bool subtracts = effect.change == GM_ADD && effect.value < 0 && effect.value > INT32_MIN;
        write_text(out, effect.change == GM_SET ? " =" : subtracts ? " -=" : " +=");
        write_integer(out, ' ', subtracts ? -effect.value : effect.value);
    }
}

static void write_heights(gmi_buffer *out, const gm_move *move) {
    bool has_min = move->min_rise > -GM_MAX_COST;
    bool has_max = move->max_rise < GM_MAX_COST;
    if (has_min || has_max) {
        write_both(out, " rise ", has_min ? gmi_print_exact(move->min_rise).text : "");
        write_both(out, "..", has_max ? gmi_print_exact(move->max_rise).text : "");
    }
    if (move->climb > 0) write_both(out, " climb ", gmi_print_exact(move->climb).text);
    if (move->descend > 0) write_both(out, " descend ", gmi_print_exact(move->descend).text);
}

static void write_move_rules(gmi_buffer *out, const gm_piece *piece, const gm_move *move) {
    write_ground(out, " from ", move->from_ground);
    write_ground(out, " onto ", move->onto_ground);
    write_ground(out, " while ", move->while_ground);
    write_condition(out, piece, move->condition);
    write_effects(out, piece, move->effects);
    write_heights(out, move);
    if (move->forced) write_text(out, " forced");
    if (move->fixed) write_text(out, " fixed");
    write_cells(out, move->pricing == GM_PRICE_MAX ? " price max" : " price mean", move->priced,
                move->priced_count);
    for (size_t i = 0; i < move->curve_count; i++) {
        write_both(out, i ? " " : " curve ", gmi_print_exact(move->curve[i].x).text);
        write_both(out, ",", gmi_print_exact(move->curve[i].y).text);
        write_both(out, ",", gmi_print_exact(move->curve[i].angle).text);
    }
}

static void write_move(gmi_buffer *out, const gm_piece *piece, const gm_move *move) {
    write_both(out, "move ", move->name);
    if (piece->poses.count > 1) {
        write_both(out, " ", piece->poses.items[move->from].name);
        write_both(out, " -> ", piece->poses.items[move->to].name);
    }
    write_text(out, " by");
    write_offset(out, (gm_cell){move->dx, move->dy});
    if (move->dz) write_integer(out, ',', move->dz);
    write_cells(out, " clear", move->clear, move->clear_count);
    if (move->kind != GM_PLAIN) write_text(out, move->kind == GM_RIDE ? " ride" : " slide");
    if (move->min_steps > 1 || move->max_steps) {
        write_integer(out, ' ', move->min_steps);
        write_text(out, move->max_steps ? "." : "..");
        if (move->max_steps) write_integer(out, '.', move->max_steps);
    }
    if (move->cost != 1 || move->per_step || move->flat) {
        write_text(out, " cost ");
        write_cost(out, move->cost);
    }
    if (move->per_step) write_text(out, " per step");
    if (move->flat) write_text(out, " flat");
    if (move->rows) write_both(out, " on ", gmi_rows_words[move->rows]);
    write_move_rules(out, piece, move);
    write_text(out, "\n");
}

static void write_for_pose(gmi_buffer *out, const gm_piece *piece, int32_t pose) {
    if (pose == GM_ANY_POSE) return;
    write_both(out, " for ",
               piece->poses.count ? piece->poses.items[pose].name : gmi_default_pose().name);
}

static void write_terrain(gmi_buffer *out, const gm_piece *piece, const gmi_terrain_if *terrain) {
    write_text(out, "terrain ");
    write_symbol(out, terrain->rule.symbol, false);
    write_text(out, terrain->rule.cost == GM_WALL ? " wall" : " ");
    if (terrain->rule.cost != GM_WALL) write_cost(out, terrain->rule.cost);
    write_for_pose(out, piece, terrain->rule.pose);
    write_condition(out, piece, terrain->condition);
    write_text(out, "\n");
}

static void write_touch(gmi_buffer *out, const gm_piece *piece, const gm_touch *touch) {
    write_ground(out, "touch ", touch->ground);
    write_for_pose(out, piece, touch->pose);
    write_condition(out, piece, touch->condition);
    write_effects(out, piece, touch->effects);
    write_text(out, "\n");
}

static void write_counter(gmi_buffer *out, const gm_counter *counter) {
    bool flag = counter->min == 0 && counter->max == 1 && !counter->overflow;
    write_both(out, flag ? "flag " : "counter ", counter->name);
    if (!flag) {
        write_integer(out, ' ', counter->min);
        write_text(out, ".");
        write_integer(out, '.', counter->max);
    }
    if (counter->start != counter->min) {
        write_text(out, " start");
        write_integer(out, ' ', counter->start);
    }
    if (counter->overflow) write_text(out, counter->overflow == GM_WRAPS ? " wraps" : " clamps");
    write_text(out, "\n");
}

void gmi_write_declarations(gmi_buffer *out, const gm_builder *builder) {
    const gm_piece *piece = &builder->declared;
    write_both(out, "piece ", piece->name);
    if (builder->symmetry) write_both(out, "\nsymmetry ", gmi_symmetry_words[builder->symmetry]);
    write_text(out, piece->poses.count ? "\n\n" : "\n");
    for (size_t i = 0; i < piece->poses.count; i++) write_pose(out, &piece->poses.items[i]);
    if (piece->poses.count) write_text(out, "\n");
    for (size_t i = 0; i < piece->counters.count; i++)
        write_counter(out, &piece->counters.items[i]);
    for (size_t i = 0; i < piece->rules.count; i++)
        write_terrain(out, piece, &piece->rules.items[i]);
    for (size_t i = 0; i < piece->touches.count; i++)
        write_touch(out, piece, &piece->touches.items[i]);
    if (piece->goal.count) {
        write_text(out, "goal");
        write_condition(out, piece, piece->goal);
        write_text(out, "\n");
    }
    for (size_t i = 0; i < piece->moves.count; i++) write_move(out, piece, &piece->moves.items[i]);
}
