/* read.c: "BODY[,KEY=VALUE...]", brought to cells and costs. */
#include "common/decimal.h"
#include "piece/settings.h"
#include "piece/words.h"
#include "vehicle/vehicle.h"

#include <math.h>

enum {
    KEY_MARGIN,
    KEY_PIVOT,
    KEY_SPEED,
    KEY_TURN,
    KEY_REVERSE,
    KEY_SIDEWAYS,
    KEY_HEADINGS,
    KEY_RADIUS,
    KEY_LEAVE,
    VEHICLE_KEYS
};

static const char *const vehicle_keys[VEHICLE_KEYS] = {
    "margin", "pivot", "speed", "turn", "reverse", "sideways", "headings", "radius", "leave"};

enum { BODY_KEYS = KEY_SPEED, MOST_RADIUS = 1024 };

typedef enum body_form { RECTANGLE, ROUND, POLYGON } body_form;

typedef struct vehicle_reader {
    double resolution;
    bool metric; /* the size is in metres, and so is every number without a unit */
    body_form form;
    gmi_setting settings[VEHICLE_KEYS];
    gm_error *error;
} vehicle_reader;

/* Reads part of a setting's value as cells, or as cells a second. */
static gm_status read_measure(const vehicle_reader *reader, gmi_setting setting, gmi_word number,
                              const char *unit, const char *expected, double *cells) {
    bool metric = gmi_take_suffix(&number, unit) || reader->metric;
    if (!gmi_word_to_decimal(number, cells) || isinf(*cells))
        return gmi_setting_expected(setting, expected, reader->error);
    if (!metric) return GM_OK;
    if (!(reader->resolution > 0) || isinf(reader->resolution))
        return GMI_FAIL(reader->error, GM_BAD_INPUT,
                        "the vehicle's %s is in metres, but no resolution says how many metres a "
                        "cell has: give one, or leave out the '%s' to count in cells",
                        setting.key, unit);
    *cells /= reader->resolution;
    return GM_OK;
}

static gm_status read_vehicle_size(vehicle_reader *reader, gmi_word *description, double size[2]) {
    static const char *const expected = "a number above 0, as in vehicle:1.2x0.8m or vehicle:5x3";
    gmi_word sides[2];
    if (!gmi_take_size(description, sides))
        return GMI_FAIL(reader->error, GM_BAD_INPUT,
                        "a vehicle needs its length and width first, as in vehicle:1.2x0.8m or, in "
                        "cells, vehicle:5x3; or a diameter, as in vehicle:round:0.6m; or corners, "
                        "as in vehicle:[[0.6,0],[-0.4,0.3],[-0.4,-0.3]]");
    for (int axis = 0; axis < 2; axis++) {
        gmi_word side = sides[axis];
        reader->metric |= gmi_take_suffix(&side, "m");
    }
    for (int axis = 0; axis < 2; axis++) {
        gmi_setting side = {axis ? "width" : "length", sides[axis]};
        gm_status status = read_measure(reader, side, side.value, "m", expected, &size[axis]);
        if (status) return status;
        if (size[axis] <= 0) return gmi_setting_expected(side, expected, reader->error);
    }
    return GM_OK;
}

static gm_status read_vehicle_diameter(vehicle_reader *reader, gmi_word *description,
                                       double size[2]) {
    static const char *const expected = "a number above 0, as in vehicle:round:0.6m";
    gmi_setting diameter = {"diameter", gmi_take_until(description, ',')};
    if (!diameter.value.text) diameter.value = gmi_word_of("");
    gmi_word number = diameter.value;
    reader->metric = gmi_take_suffix(&number, "m");
    gm_status status = read_measure(reader, diameter, number, "m", expected, &size[0]);
    size[1] = size[0];
    return status || size[0] > 0 ? status : gmi_setting_expected(diameter, expected, reader->error);
}

/* Takes `mark` off the front of a word that has it, after any spaces. */
static bool take_mark(gmi_word *word, const char *mark) {
    while (word->length && word->text[0] && strchr(" \t\r\n\"'", word->text[0]))
        *word = (gmi_word){word->text + 1, word->length - 1};
    size_t length = strlen(mark);
    if (word->length < length || (length && memcmp(word->text, mark, length) != 0)) return false;
    if (length) *word = (gmi_word){word->text + length, word->length - length};
    return true;
}

static bool take_corner(gmi_word *rest, gmi_vector *corner) {
    double left = 0;
    if (!take_mark(rest, "[") || !gmi_word_to_decimal(gmi_take_until(rest, ','), &corner->x) ||
        !rest->text || !gmi_word_to_decimal(gmi_take_until(rest, ']'), &left) || !rest->text)
        return false;
    corner->y = -left;
    return isfinite(corner->x) && isfinite(left);
}

/* As Nav2 writes a footprint: [[AHEAD, LEFT], ...] in metres, unless "cells" follows. */
static gm_status read_vehicle_polygon(vehicle_reader *reader, gmi_word *description,
                                      gmi_outline *body) {
    bool read = take_mark(description, "[");
    for (bool closed = false; read && !closed;) {
        if (body->count == GMI_MAX_CORNERS)
            return GMI_FAIL(reader->error, GM_TOO_LARGE,
                            "the polygon has too many corners: the limit is %d", GMI_MAX_CORNERS);
        read = take_corner(description, &body->corners[body->count++]);
        bool goes_on = take_mark(description, ",");
        closed = take_mark(description, "]");
        read = read && (goes_on || closed);
    }
    reader->metric = take_mark(description, "m") || !take_mark(description, "cells");
    if (!read || (description->length && !take_mark(description, ",")))
        return GMI_FAIL(reader->error, GM_BAD_INPUT,
                        "the polygon is broken at corner %zu: expected [[AHEAD,LEFT],...], as in "
                        "[[0.6,0],[-0.4,0.3],[-0.4,-0.3]]",
                        body->count ? body->count : 1);
    if (reader->metric && (!(reader->resolution > 0) || isinf(reader->resolution)))
        return GMI_FAIL(reader->error, GM_BAD_INPUT,
                        "the polygon is in metres, but no resolution says how many metres a cell "
                        "has: give one, or write 'cells' after the last bracket");
    for (size_t i = 0; i < body->count; i++) {
        if (reader->metric) body->corners[i] = gmi_scaled(body->corners[i], 1 / reader->resolution);
        if (!(gmi_norm(body->corners[i]) <= 2 * GM_MAX_FOOTPRINT))
            return GMI_FAIL(
                reader->error, GM_TOO_LARGE,
                "corner %zu of the polygon is too far out: the limit is %d cells across", i + 1,
                GM_MAX_FOOTPRINT);
    }
    const char *fault = gmi_tidy_polygon(body->corners, &body->count);
    return fault ? GMI_FAIL(reader->error, GM_BAD_INPUT, "the polygon %s", fault) : GM_OK;
}

/* Gives a polygon's corners, and the length and width of any form about its centre. */
static gm_status read_vehicle_form(vehicle_reader *reader, gmi_word *description, gmi_outline *body,
                                   double size[2]) {
    if (take_mark(description, "round")) {
        reader->form = ROUND;
        (void)take_mark(description, ":");
        return read_vehicle_diameter(reader, description, size);
    }
    if (!take_mark(description, "polygon:") &&
        !(description->length && description->text[0] == '['))
        return read_vehicle_size(reader, description, size);
    reader->form = POLYGON;
    gm_status status = read_vehicle_polygon(reader, description, body);
    for (size_t i = 0; !status && i < body->count; i++) {
        size[0] = fmax(size[0], 2 * fabs(body->corners[i].x));
        size[1] = fmax(size[1], 2 * fabs(body->corners[i].y));
    }
    return status;
}

static gm_status read_vehicle_margin(const vehicle_reader *reader, double *margin) {
    static const char *const expected = "a length of 0 or more, such as 0.05m";
    gmi_setting setting = reader->settings[KEY_MARGIN];
    if (!setting.value.text) return GM_OK;
    gm_status status = read_measure(reader, setting, setting.value, "m", expected, margin);
    return status || *margin >= 0 ? status : gmi_setting_expected(setting, expected, reader->error);
}

/* "AHEAD[:LEFT]", from the centre of the body. */
static gm_status read_vehicle_pivot(const vehicle_reader *reader, const double size[2],
                                    double pivot[2]) {
    gmi_setting setting = reader->settings[KEY_PIVOT];
    gmi_word rest = setting.value;
    for (int axis = 0; axis < 2 && rest.text; axis++) {
        gm_status status =
            read_measure(reader, setting, axis ? rest : gmi_take_until(&rest, ':'), "m",
                         "AHEAD or AHEAD:LEFT of the centre, such as -0.3m", &pivot[axis]);
        if (status) return status;
        if (fabs(pivot[axis]) > size[axis] / 2)
            return gmi_setting_expected(setting, "within the body, counted from its centre",
                                        reader->error);
    }
    return GM_OK;
}

/* A polygon's corners are there already. A rectangle's stay square, whatever the margin. */
static void shape_body(body_form form, const double size[2], const double pivot[2], double margin,
                       gmi_outline *body) {
    if (form == RECTANGLE) {
        body->count = 4;
        for (int i = 0; i < 4; i++)
            body->corners[i] = (gmi_vector){((i + 1) & 2 ? 0.5 : -0.5) * (size[0] + 2 * margin),
                                            (i & 2 ? 0.5 : -0.5) * (size[1] + 2 * margin)};
    } else {
        body->count += form == ROUND;
        body->radius = margin + (form == ROUND ? size[0] / 2 : 0);
    }
    for (size_t i = 0; i < body->count; i++)
        body->corners[i] = gmi_plus(body->corners[i], (gmi_vector){-pivot[0], pivot[1]});
}

static gm_status read_vehicle_body(const vehicle_reader *reader, const double size[2],
                                   gmi_vehicle *vehicle) {
    double margin = 0;
    double pivot[2] = {0, 0};
    gm_status status = read_vehicle_margin(reader, &margin);
    if (!status) status = read_vehicle_pivot(reader, size, pivot);
    if (status) return status;
    for (int axis = 0; axis < 2; axis++) {
        /* A polygon may lie all to one side of its origin, and so be half its size. */
        double across = size[axis] / (reader->form == POLYGON ? 2 : 1) + 2 * margin;
        if (across > GM_MAX_FOOTPRINT)
            return GMI_FAIL(reader->error, GM_TOO_LARGE,
                            "the vehicle is %s cells %s: the limit is %d cells across",
                            gmi_print_exact(ceil(across)).text, axis ? "wide" : "long",
                            GM_MAX_FOOTPRINT);
    }
    vehicle->padded = vehicle->bare;
    shape_body(reader->form, size, pivot, 0, &vehicle->bare);
    shape_body(reader->form, size, pivot, margin, &vehicle->padded);
    return GM_OK;
}

/* Gives the seconds that one cell takes. */
static gm_status read_vehicle_pace(const vehicle_reader *reader, gmi_setting setting,
                                   const char *expected, double *seconds) {
    double speed = 0;
    gm_status status = read_measure(reader, setting, setting.value, "m/s", expected, &speed);
    if (status) return status;
    if (speed <= 0 || isinf(speed)) return gmi_setting_expected(setting, expected, reader->error);
    *seconds = 1 / speed;
    /* 0.03 m at 0.1 m/s should be 0.3 s, not a hair less: decimal costs are searched exactly, and
     * faster. The allowance covers a resolution that was once a 32-bit float. */
    double decimal = round(*seconds * 1000) / 1000;
    if (fabs(decimal - *seconds) <= *seconds * 1e-7) *seconds = decimal;
    return gmi_check_cost(*seconds, reader->error);
}

/* 1 for yes, 0 for no, and -1 for anything else. */
static int read_yes_or_no(gmi_setting setting, bool unless_given) {
    static const char *const answers[] = {"no", "yes", "false", "true"};
    return setting.value.text ? gmi_word_index(setting.value, answers, 4) % 2 : unless_given;
}

/* "yes", "no" or a speed. */
static gm_status read_vehicle_gear(const vehicle_reader *reader, gmi_setting setting, bool allowed,
                                   double forward, double *seconds) {
    int answer = read_yes_or_no(setting, allowed);
    if (answer >= 0) {
        *seconds = answer ? forward : 0;
        return GM_OK;
    }
    gm_status status = read_vehicle_pace(reader, setting, "yes, no or a speed above 0", seconds);
    if (status || reader->settings[KEY_SPEED].value.text) return status;
    return GMI_FAIL(reader->error, GM_BAD_INPUT,
                    "'%s' is a speed, so the forward speed is needed too: add speed=VALUE, or say "
                    "%s=yes",
                    setting.key, setting.key);
}

static gm_status read_vehicle_costs(const vehicle_reader *reader, gmi_vehicle *vehicle) {
    const gmi_setting *settings = reader->settings;
    gmi_setting turn = settings[KEY_TURN];
    gm_status status = GM_OK;
    if (settings[KEY_SPEED].value.text)
        status = read_vehicle_pace(reader, settings[KEY_SPEED], "above 0, such as 0.5m/s",
                                   &vehicle->forward);
    if (!status)
        status = read_vehicle_gear(reader, settings[KEY_REVERSE], true, vehicle->forward,
                                   &vehicle->back);
    if (!status)
        status = read_vehicle_gear(reader, settings[KEY_SIDEWAYS], false, vehicle->forward,
                                   &vehicle->sideways);
    if (status || !turn.value.text) return status;
    (void)gmi_take_suffix(&turn.value, "s");
    return gmi_setting_cost(turn, &vehicle->quarter_turn, reader->error);
}

static gm_status read_vehicle_radius(const vehicle_reader *reader, gmi_vehicle *vehicle) {
    static const char *const expected = "a length above 0, such as 0.5m";
    gmi_setting radius = reader->settings[KEY_RADIUS];
    if (!radius.value.text) return GM_OK;
    gm_status status = read_measure(reader, radius, radius.value, "m", expected, &vehicle->radius);
    if (status) return status;
    if (vehicle->radius < 0) return gmi_setting_expected(radius, expected, reader->error);
    if (vehicle->radius < 1 - 1e-6)
        return GMI_FAIL(reader->error, GM_BAD_INPUT,
                        "the radius of %s cells is too tight for the grid, whose least is one "
                        "cell: use a finer map, or leave out the radius to turn on the spot",
                        gmi_print_rounded(vehicle->radius, 6).text);
    if (vehicle->radius > MOST_RADIUS)
        return GMI_FAIL(reader->error, GM_TOO_LARGE,
                        "the radius is over the limit of %d cells: use a coarser map", MOST_RADIUS);
    vehicle->headings = 16;
    if (!reader->settings[KEY_TURN].value.text) vehicle->quarter_turn = -1;
    /* At full speed it would back across a hall to save the width of one turn. */
    if (!reader->settings[KEY_REVERSE].value.text) vehicle->back *= 2;
    return GM_OK;
}

static gm_status read_vehicle_choices(const vehicle_reader *reader, gmi_vehicle *vehicle) {
    static const char *const counts[] = {"4", "8", "16", "32"};
    gmi_setting headings = reader->settings[KEY_HEADINGS];
    gmi_setting leave = reader->settings[KEY_LEAVE];
    if (headings.value.text) {
        int index = gmi_word_index(headings.value, counts, 4);
        if (index < 0) return gmi_setting_expected(headings, "4, 8, 16 or 32", reader->error);
        vehicle->headings = 4 << index;
    }
    int leaves = read_yes_or_no(leave, false);
    if (leaves < 0) return gmi_setting_expected(leave, "yes or no", reader->error);
    vehicle->leaves = leaves && reader->settings[KEY_MARGIN].value.text;
    return GM_OK;
}

gm_status gmi_vehicle_read(gmi_word description, double resolution, bool body_only,
                           gmi_vehicle *vehicle, gm_error *error) {
    vehicle_reader reader = {.resolution = resolution, .error = error};
    double size[2] = {0, 0};
    *vehicle = (gmi_vehicle){.headings = 4, .forward = 1, .quarter_turn = 1};
    gm_status status = read_vehicle_form(&reader, &description, &vehicle->bare, size);
    if (!status)
        status = gmi_read_settings(description, body_only ? "a body" : "a vehicle", vehicle_keys,
                                   body_only ? BODY_KEYS : VEHICLE_KEYS, reader.settings, error);
    if (!status) status = read_vehicle_body(&reader, size, vehicle);
    if (!status) status = read_vehicle_costs(&reader, vehicle);
    if (!status) status = read_vehicle_radius(&reader, vehicle);
    return status ? status : read_vehicle_choices(&reader, vehicle);
}
