/* vehicle_read.c: "LENGTHxWIDTH[m][,KEY=VALUE...]", brought to cells and costs. */
#include "piece/number.h"
#include "piece/settings.h"
#include "piece/vehicle.h"

#include <math.h>

enum {
    KEY_MARGIN,
    KEY_PIVOT,
    KEY_SPEED,
    KEY_TURN,
    KEY_REVERSE,
    KEY_SIDEWAYS,
    KEY_HEADINGS,
    VEHICLE_KEYS
};

static const char *const vehicle_keys[VEHICLE_KEYS] = {"margin",  "pivot",    "speed",   "turn",
                                                       "reverse", "sideways", "headings"};

typedef struct vehicle_reader {
    double resolution;
    bool metric; /* the size is in metres, and so is every number without a unit */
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
                        "cells, vehicle:5x3");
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

static gm_status read_vehicle_hull(const vehicle_reader *reader, const double size[2],
                                   gmi_hull *hull) {
    double margin = 0;
    double pivot[2] = {0, 0};
    gm_status status = read_vehicle_margin(reader, &margin);
    if (!status) status = read_vehicle_pivot(reader, size, pivot);
    if (status) return status;
    double centre[2] = {-pivot[0], pivot[1]};
    for (int axis = 0; axis < 2; axis++) {
        double across = size[axis] + 2 * margin;
        if (across > GM_MAX_FOOTPRINT)
            return GMI_FAIL(reader->error, GM_TOO_LARGE,
                            "the vehicle is %s cells %s: the limit is %d cells across",
                            gmi_decimal_of(ceil(across)).text, axis ? "wide" : "long",
                            GM_MAX_FOOTPRINT);
        hull->low[axis] = centre[axis] - across / 2;
        hull->high[axis] = centre[axis] + across / 2;
    }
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

/* "yes", "no" or a speed. */
static gm_status read_vehicle_gear(const vehicle_reader *reader, gmi_setting setting, bool allowed,
                                   double forward, double *seconds) {
    static const char *const answers[] = {"no", "yes", "false", "true"};
    int answer = setting.value.text ? gmi_word_index(setting.value, answers, 4) : allowed;
    if (answer >= 0) {
        *seconds = answer % 2 ? forward : 0;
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

gm_status gmi_vehicle_read(gmi_word description, double resolution, gmi_vehicle *vehicle,
                           gm_error *error) {
    vehicle_reader reader = {.resolution = resolution, .error = error};
    double size[2] = {0, 0};
    *vehicle = (gmi_vehicle){.headings = 4, .forward = 1, .quarter_turn = 1};
    gm_status status = read_vehicle_size(&reader, &description, size);
    if (!status)
        status = gmi_read_settings(description, "a vehicle", vehicle_keys, VEHICLE_KEYS,
                                   reader.settings, error);
    if (!status) status = read_vehicle_hull(&reader, size, &vehicle->hull);
    if (!status) status = read_vehicle_costs(&reader, vehicle);
    gmi_setting headings = reader.settings[KEY_HEADINGS];
    if (status || !headings.value.text || gmi_word_is(headings.value, "4")) return status;
    vehicle->headings = 8;
    if (gmi_word_is(headings.value, "8")) return GM_OK;
    return gmi_setting_expected(headings, "4 or 8", error);
}
