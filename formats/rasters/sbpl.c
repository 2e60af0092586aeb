/* sbpl.c: SBPL's environments: a header of keys and numbers, `environment:`, then a byte a cell.
 *
 * SBPL multiplies a move's cost by 1 more than the highest cell under it, so that is a cell's cost
 * here. Its y runs down the rows. */
#include "base/bytes.h"
#include "cells/symbols.h"
#include "readers.h"

#include <math.h>

enum { SIZE, OBSTACLE, INSCRIBED, CELL, SPEED, TURN, START, END, START_CELL, END_CELL, UNUSED };
enum { KEYS = UNUSED + 2, BYTES = 256 };

static const struct {
    const char *name;
    size_t numbers;
} keys[KEYS] = {{"discretization(cells):", 2},
                {"obsthresh:", 1},
                {"cost_inscribed_thresh:", 1},
                {"cellsize(meters):", 1},
                {"nominalvel(mpersecs):", 1},
                {"timetoturn45degsinplace(secs):", 1},
                {"start(meters,rads):", 3},
                {"end(meters,rads):", 3},
                {"start(cells):", 2},
                {"end(cells):", 2},
                {"cost_possibly_circumscribed_thresh:", 1}, /* only spares SBPL some work */
                {"NumThetaDirs:", 1}};                      /* the primitives say it too */

typedef struct header {
    double values[KEYS][3];
    const char *at[KEYS]; /* NULL if it is not given */
} header;

bool gmf_is_sbpl(const gmf_reader *reader, gmf_span content) {
    (void)reader;
    content = gmf_trim(gmf_head(content, 256));
    return gmf_starts(content, keys[SIZE].name) || gmf_starts(content, "environmentsize(meters):");
}

static bool read_header(gmf_reader *reader, gmf_span *content, header *self) {
    for (gmf_span word; gmf_cut_word(content, &word);) {
        if (gmf_is_word(word, "environment:"))
            return self->at[SIZE] || GMF_FAIL(reader, "the header has no '%s'", keys[SIZE].name);
        size_t key = 0;
        while (key < KEYS && !gmf_is_word(word, keys[key].name)) key++;
        if (key == KEYS)
            return GMF_FAIL_AT(reader, word.at, "'%s' is no key of SBPL's maps for navigation",
                               gmf_show(word).text);
        if (self->at[key])
            return GMF_FAIL_AT(reader, word.at, "'%s' is given twice", keys[key].name);
        self->at[key] = word.at;
        for (size_t i = 0; i < keys[key].numbers; i++) {
            double *value = &self->values[key][i];
            bool positive = key <= SPEED;
            if (!gmf_cut_word(content, &word) || !gmf_parse_number(word, value) ||
                fabs(*value) > 1e15 || (positive && *value <= 0) || (key == TURN && *value < 0))
                return GMF_FAIL_AT(reader, word.at, "expected a number%s after '%s', not '%s'",
                                   positive ? " above 0" : "", keys[key].name, gmf_show(word).text);
        }
    }
    return GMF_FAIL_AT(reader, content->end, "the file ends before 'environment:'");
}

/* SBPL divides and truncates, so 0.3 m is in cell 11 of 0.025 m, not 12. */
static bool read_end(gmf_reader *reader, const header *self, gmf_mark mark, gmf_raster size) {
    size_t key = self->at[START + mark] ? START + mark : START_CELL + mark;
    if (!self->at[key]) return true;
    bool metres = key < START_CELL;
    if (metres && !self->at[CELL])
        return GMF_FAIL(reader, "the header has no '%s'", keys[CELL].name);
    const double *values = self->values[key];
    double x = floor(values[0] / (metres ? self->values[CELL][0] : 1));
    double y = floor(values[1] / (metres ? self->values[CELL][0] : 1));
    const char *name = mark == GMF_START ? "start" : "end";
    if (!(x >= 0 && x < size.width && y >= 0 && y < size.height)) {
        gmf_note(reader, "the file's %s is outside the map, and is skipped", name);
        return true;
    }
    double turned = fmod(values[2] * (180 / 3.14159265358979323846), 360);
    gm_cell cell = {(int32_t)x, (int32_t)y};
    return gmf_add_mark(reader, mark, cell) &&
           gmf_add_place(reader, gmf_span_of(name), cell, metres ? fmod(720 - turned, 360) : -1);
}

static uint8_t *read_cells(gmf_reader *reader, gmf_span content, gmf_raster size) {
    size_t count = (size_t)size.width * (size_t)size.height;
    if (!gmf_check_promise(reader, size.width, size.height, 2 * (uint64_t)count, content))
        return NULL;
    uint8_t *cells = gmf_allocate(reader, count, 1);
    gmf_span word;
    for (size_t i = 0; cells && i < count; i++) {
        int64_t value = 0;
        if (!gmf_cut_word(&content, &word)) {
            (void)GMF_FAIL_AT(reader, content.end, "the file ends after %zu of its %s cells", i,
                              gmf_size_text(reader, size.width, size.height).text);
            return NULL;
        }
        if (!gmi_parse_integer(word.at, gmf_length(word), &value) || value < 0 || value >= BYTES) {
            (void)GMF_FAIL_AT(reader, word.at, "expected a whole number from 0 to 255, not '%s'",
                              gmf_show(word).text);
            return NULL;
        }
        cells[i] = (uint8_t)value;
    }
    if (!gmf_is_blank(content))
        gmf_note(reader, "what follows the header's %s cells is skipped, as SBPL skips it",
                 gmf_size_text(reader, size.width, size.height).text);
    return cells;
}

static bool make_map(gmf_reader *reader, gmf_raster raster, double obstacle, double inscribed) {
    gm_kind kinds[BYTES];
    for (int byte = 0; byte < BYTES; byte++) {
        kinds[byte] = byte ? (gm_kind){.cost = 1 + byte} : gmf_named_kind(reader, ".", 1);
        if (byte >= inscribed) kinds[byte] = gmf_named_kind(reader, GM_INSCRIBED, GM_WALL);
        if (byte >= obstacle) kinds[byte] = gmf_named_kind(reader, "#", GM_WALL);
        gmf_meaning given;
        if (gmf_in_legend(reader, gmf_span_of(gmi_print_number(byte).text), &given))
            kinds[byte].cost = given.cost;
    }
    GMF_RULE(reader, "a cell costs 1 more than its number; from %s it is a wall",
             gmi_print_number(obstacle).text);
    if (inscribed < obstacle)
        GMF_RULE(reader, ", and from %s inscribed, which is a wall to a robot's centre",
                 gmi_print_number(inscribed).text);
    return gmf_make_map(reader, raster, kinds, BYTES);
}

bool gmf_read_sbpl(gmf_reader *reader, gmf_span content) {
    header self = {.values[OBSTACLE] = {1}};
    if (!read_header(reader, &content, &self) ||
        !gmf_check_size(reader, (int64_t)self.values[SIZE][0], (int64_t)self.values[SIZE][1]))
        return false;
    int32_t width = (int32_t)self.values[SIZE][0];
    gmf_raster raster = {NULL, width, (int32_t)self.values[SIZE][1], width};
    double obstacle = self.values[OBSTACLE][0];
    double inscribed = self.at[INSCRIBED] ? self.values[INSCRIBED][0] : obstacle;
    gm_map_file *file = reader->file;
    file->y_down = true;
    file->frame.resolution = self.values[CELL][0];
    file->settings[0] = (gmf_setting){"obstacle_threshold", obstacle};
    file->settings[1] = (gmf_setting){"inscribed_threshold", inscribed};
    file->settings[2] = (gmf_setting){self.at[SPEED] ? "speed" : NULL, self.values[SPEED][0]};
    file->settings[3] = (gmf_setting){self.at[TURN] ? "turn_time" : NULL, self.values[TURN][0]};
    raster.cells = read_cells(reader, content, raster);
    return raster.cells && read_end(reader, &self, GMF_START, raster) &&
           read_end(reader, &self, GMF_GOAL, raster) &&
           make_map(reader, raster, obstacle, inscribed);
}
