/* A built-in piece has the parameters that would change one of its moves. */
#include "piece/parameters.h"

#include "piece/builder.h"
#include "piece/settings.h"

#include <math.h>

/* In the order in which they apply. */
enum {
    PARAMETER_LIMIT,
    PARAMETER_TURN,
    PARAMETER_DIAGONAL,
    PARAMETER_SLOPE,
    PARAMETER_CLIMB,
    PARAMETER_DESCEND,
    PARAMETER_CELL,
    BUILTIN_PARAMETERS
};

static const char *const parameter_keys[BUILTIN_PARAMETERS] = {
    "limit", "turn", "diagonal", "slope", "climb", "descend", "cell"};

static bool parameter_applies(int parameter, const gm_move *move) {
    if (parameter == PARAMETER_LIMIT) return move->kind == GM_RIDE;
    if (parameter == PARAMETER_TURN) return move->dx == 0 && move->dy == 0;
    if (parameter == PARAMETER_DIAGONAL)
        return move->dx == 1 && move->dy == 1 && move->kind == GM_PLAIN;
    return move->max_rise < GM_MAX_COST;
}

static gm_status limit_ride(gmi_setting setting, gm_move *move, gm_error *error) {
    int64_t steps = 0;
    if (!gmi_word_to_integer(setting.value, &steps) || steps < 1)
        return gmi_setting_expected(setting, "a whole number of 1 or more", error);
    if (steps > INT32_MAX)
        return GMI_FAIL(error, GM_TOO_LARGE, "too many steps: the limit is %d", INT32_MAX);
    move->max_steps = (int32_t)steps;
    return GM_OK;
}

static gm_status scale_rise(gm_move *move, double factor, gm_error *error) {
    move->max_rise *= factor;
    move->min_rise = 0 - move->max_rise;
    if (move->max_rise < GM_MAX_COST) return GM_OK;
    return GMI_FAIL(error, GM_TOO_LARGE, "a step may rise too far: the limit is %s",
                    gmi_print_exact(GM_MAX_COST).text);
}

/* A greater number with no unit is likelier to mean degrees or per cent. */
enum { STEEPEST_BARE_SLOPE = 4 };

static gm_status limit_slope(gmi_setting setting, gm_move *move, gm_error *error) {
    gmi_word number = setting.value;
    bool degrees = gmi_take_suffix(&number, "deg");
    bool percent = !degrees && gmi_take_suffix(&number, "%");
    double slope = 0;
    if (!gmi_word_to_decimal(number, &slope) || slope < 0 || (degrees && slope >= 90) ||
        (!degrees && !percent && slope > STEEPEST_BARE_SLOPE))
        return gmi_setting_expected(setting, "rise over run, such as 0.3, 30% or 17deg", error);
    /* Rounded, since the last digits of a tangent differ between C libraries. */
    if (degrees) slope = round(tan(slope * (3.14159265358979323846 / 180)) * 1e9) / 1e9;
    return scale_rise(move, percent ? slope / 100 : slope, error);
}

/* Lengths and heights are then in one unit. */
static gm_status scale_to_cell(gm_move *move, double cell, gm_error *error) {
    move->cost *= cell;
    gm_status status = gmi_check_cost(move->cost, error);
    return status ? status : scale_rise(move, cell, error);
}

static gm_status apply_parameter(int parameter, gmi_setting setting, double resolution,
                                 gm_move *move, gm_error *error) {
    if (parameter == PARAMETER_CELL) {
        gmi_word number = setting.value;
        if (!number.text) return resolution > 0 ? scale_to_cell(move, resolution, error) : GM_OK;
        (void)gmi_take_suffix(&number, "m");
        if (!gmi_word_to_decimal(number, &resolution) || resolution <= 0)
            return gmi_setting_expected(setting, "a length above 0, in the heights' unit", error);
        return scale_to_cell(move, resolution, error);
    }
    if (!setting.value.text) return GM_OK;
    if (parameter == PARAMETER_LIMIT) return limit_ride(setting, move, error);
    if (parameter == PARAMETER_SLOPE) return limit_slope(setting, move, error);
    return gmi_setting_cost(setting,
                            parameter == PARAMETER_CLIMB     ? &move->climb
                            : parameter == PARAMETER_DESCEND ? &move->descend
                                                             : &move->cost,
                            error);
}

/* Hexagons are declared with odd rows shifted right. The other parity swaps the two kinds of row,
 * and shifted columns mirror every move in the diagonal from the top-left. */
static gm_status stagger_hexagons(gm_piece *declared, gmi_word layout, gm_error *error) {
    const char *const *layouts = &gmi_rows_words[GM_EVEN_ROWS];
    int index = gmi_word_index(layout, layouts, GM_ODD_COLUMNS);
    if (index < 0)
        return GMI_FAIL(error, GM_BAD_INPUT, "%s has no layout %s: expected %s%s", declared->name,
                        gmi_quoted(layout).text, gmi_alternatives(layouts, GM_ODD_COLUMNS).text,
                        gmi_suggestion(layout, layouts, GM_ODD_COLUMNS).text);
    gm_rows shifted = (gm_rows)(GM_EVEN_ROWS + index);
    for (size_t i = 0; i < declared->moves.count; i++) {
        gm_move *move = &declared->moves.items[i];
        if (move->rows && (shifted == GM_EVEN_ROWS || shifted == GM_EVEN_COLUMNS))
            move->rows = move->rows == GM_EVEN_ROWS ? GM_ODD_ROWS : GM_EVEN_ROWS;
        if (shifted < GM_EVEN_COLUMNS) continue;
        if (move->rows) move->rows = move->rows == GM_EVEN_ROWS ? GM_EVEN_COLUMNS : GM_ODD_COLUMNS;
        int32_t across = move->dx;
        move->dx = move->dy;
        move->dy = across;
        int facing = gmi_word_index(gmi_word_of(move->name), gmi_direction_words, GM_NORTHWEST + 1);
        move->name = gmi_direction_words[GM_NORTH + (8 + GM_WEST - facing) % 8];
    }
    return GM_OK;
}

gm_status gmi_apply_parameters(gm_piece *declared, gmi_word list, double resolution,
                               gm_error *error) {
    gm_move *moves = declared->moves.items;
    size_t move_count = declared->moves.count;
    for (size_t i = 0; i < move_count; i++)
        if (moves[i].rows) return stagger_hexagons(declared, gmi_take_until(&list, '\0'), error);

    int parameters[BUILTIN_PARAMETERS] = {0};
    const char *keys[BUILTIN_PARAMETERS] = {0};
    size_t count = 0;
    for (int parameter = 0; parameter < BUILTIN_PARAMETERS; parameter++) {
        bool applies = false;
        for (size_t i = 0; i < move_count; i++) applies |= parameter_applies(parameter, &moves[i]);
        parameters[count] = parameter;
        keys[count] = parameter_keys[parameter];
        count += applies;
    }
    gmi_setting settings[BUILTIN_PARAMETERS];
    gm_status status = gmi_read_settings(list, declared->name, keys, count, settings, error);
    for (size_t key = 0; key < count; key++)
        for (size_t i = 0; i < move_count && !status; i++)
            if (parameter_applies(parameters[key], &moves[i]))
                status =
                    apply_parameter(parameters[key], settings[key], resolution, &moves[i], error);
    return status;
}
