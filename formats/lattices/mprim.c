/* mprim.c: SBPL's motion primitives: keys and numbers in a fixed order, with spaces between.
 *
 * Costs are worked out in the order that SBPL does it, since they are then rounded up. */
#include "common/motion.h"
#include "lattices/lattice.h"

#include <stdio.h>

typedef struct mprim_reader {
    gmf_lattice *lattice;
    gmf_span rest;
    bool uneven;             /* the file lists its angles, and each primitive has a radius */
    double speed, turn_time; /* metres a second, and seconds for 45 degrees */
} mprim_reader;

bool gmf_is_mprim(gmf_span content) {
    return gmf_starts(gmf_trim(content), "resolution_m:");
}

static bool take_key(mprim_reader *self, const char *key) {
    self->rest = gmf_trim(self->rest);
    if (gmf_cut(&self->rest, key)) return true;
    gmf_span word = self->rest;
    if (!gmf_cut_word(&self->rest, &word))
        return GMF_FAIL_AT(self->lattice->reader, word.at, "the file ends where '%s' should be",
                           key);
    return GMF_FAIL_AT(self->lattice->reader, word.at, "expected '%s', not '%s'", key,
                       gmf_show(word).text);
}

static bool take_number(mprim_reader *self, const char *what, bool whole, double *value) {
    gmf_span word = self->rest;
    if (!gmf_cut_word(&self->rest, &word))
        return GMF_FAIL_AT(self->lattice->reader, self->rest.end,
                           "the file ends before all the numbers of '%s'", what);
    if (gmf_parse_number(word, value) && fabs(*value) <= 1e9 && (!whole || *value == floor(*value)))
        return true;
    return GMF_FAIL_AT(self->lattice->reader, word.at, "expected a %snumber for '%s', not '%s'",
                       whole ? "whole " : "", what, gmf_show(word).text);
}

static bool take_real(mprim_reader *self, const char *key, double *value) {
    return take_key(self, key) && take_number(self, key, false, value);
}

static bool take_count(mprim_reader *self, const char *key, int64_t *count) {
    double value = 0;
    if (!take_key(self, key) || !take_number(self, key, true, &value)) return false;
    *count = (int64_t)value;
    return value >= 0 ||
           GMF_FAIL_AT(self->lattice->reader, self->rest.at - 1, "'%s' must be 0 or more", key);
}

static bool read_mprim_header(mprim_reader *self) {
    gmf_lattice *lattice = self->lattice;
    const char *at = gmf_trim(self->rest).at;
    double resolution = 0;
    double value = 0;
    int64_t headings = 0;
    if (!take_real(self, "resolution_m:", &resolution)) return false;
    self->uneven = gmf_starts(gmf_trim(self->rest), "min_turning_radius_m:");
    if ((self->uneven && !take_real(self, "min_turning_radius_m:", &value)) ||
        !take_count(self, "numberofangles:", &headings) ||
        !gmf_lattice_begin(lattice, "sbpl", resolution, headings, at))
        return false;
    for (int i = 0; i < headings; i++) {
        char key[24];
        (void)snprintf(key, sizeof key, "angle:%d", i);
        if (self->uneven && !take_real(self, key, &value)) return false;
        lattice->yaws[i] = self->uneven ? (float)value : i * (2 * GMI_PI / (double)headings);
    }
    return gmf_lattice_add_headings(lattice);
}

static double sbpl_cost(const mprim_reader *self, const gmf_primitive *primitive) {
    const gmf_lattice *lattice = self->lattice;
    double metres = 0;
    for (size_t i = 1; i < primitive->sample_count; i++)
        metres += gmi_norm((gmi_vector){primitive->samples[i].x - primitive->samples[i - 1].x,
                                        primitive->samples[i].y - primitive->samples[i - 1].y});
    double turn = fabs(lattice->yaws[primitive->to] - lattice->yaws[primitive->from]);
    if (turn > GMI_PI) turn = fabs(turn - 2 * GMI_PI);
    double turning = self->turn_time > 0 ? turn / (GMI_PI / 4 / self->turn_time) : 0;
    return ceil(1000 * fmax(metres / self->speed, turning));
}

static bool read_mprim_samples(mprim_reader *self, gmf_primitive *primitive, gmf_sample **samples) {
    static const char key[] = "intermediateposes:";
    int64_t count = 0;
    if (!take_count(self, key, &count)) return false;
    if ((uint64_t)count > gmf_length(self->rest) / 6)
        return GMF_FAIL_AT(self->lattice->reader, self->rest.end,
                           "the file ends before all the numbers of '%s'", key);
    *samples = gmf_allocate(self->lattice->reader, (size_t)count, sizeof **samples);
    if (!*samples) return false;
    for (gmf_sample *sample = *samples; sample < *samples + count; sample++)
        if (!take_number(self, key, false, &sample->x) ||
            !take_number(self, key, false, &sample->y) ||
            !take_number(self, key, false, &sample->yaw))
            return false;
    primitive->samples = *samples;
    primitive->sample_count = (size_t)count;
    return true;
}

static bool read_mprim_primitive(mprim_reader *self) {
    static const char end_key[] = "endpose_c:";
    gmf_lattice *lattice = self->lattice;
    gmf_primitive primitive = {.at = gmf_trim(self->rest).at, .sampled_price = lattice->y_down};
    gmf_sample *samples = NULL;
    int64_t multiplier = 0;
    double to = 0;
    double radius = 0;
    if (!take_count(self, "primID:", &primitive.id) ||
        !take_count(self, "startangle_c:", &primitive.from) || !take_key(self, end_key) ||
        !take_number(self, end_key, true, &primitive.dx) ||
        !take_number(self, end_key, true, &primitive.dy) ||
        !take_number(self, end_key, true, &to) ||
        !take_count(self, "additionalactioncostmult:", &multiplier) ||
        (self->uneven && !take_real(self, "turning_radius:", &radius)) ||
        !read_mprim_samples(self, &primitive, &samples))
        return false;
    int64_t headings = lattice->heading_count;
    primitive.to = ((int64_t)to % headings + headings) % headings;
    if (primitive.from < headings)
        primitive.cost = sbpl_cost(self, &primitive) * (double)multiplier;
    bool added = gmf_lattice_add(lattice, &primitive);
    gmf_release(lattice->reader, samples);
    return added;
}

bool gmf_read_mprim(gmf_lattice *lattice, gmf_span content) {
    mprim_reader self = {.lattice = lattice, .rest = content, .speed = 0.4, .turn_time = 0.6};
    const gm_map_file *map = lattice->options.map;
    if (map) {
        (void)gm_map_file_setting(map, "speed", &self.speed);
        (void)gm_map_file_setting(map, "turn_time", &self.turn_time);
    }
    int64_t count = 0;
    if (!read_mprim_header(&self) || !take_count(&self, "totalnumberofprimitives:", &count))
        return false;
    for (int64_t i = 0; i < count; i++)
        if (!read_mprim_primitive(&self)) return false;
    return gmf_is_blank(self.rest) ||
           GMF_FAIL_AT(lattice->reader, gmf_trim(self.rest).at,
                       "the file goes on after the %d primitives that its header counts",
                       (int)count);
}
