/* map_file.c: the public calls that start a reading and show its result. */
#include "base/source.h"
#include "parts/parts.h"
#include "readers.h"

#include <math.h>
#include <string.h>

static bool lists_texts(const char *const *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!list || !list[i]) return false;
    return true;
}

static bool take_options(gmf_reader *reader, const gm_read_options *given) {
    gm_read_options *options = &reader->options;
    *options = gm_read_defaults();
    if (!given) return true;
    if (given->size != sizeof *given && given->size != offsetof(gm_read_options, free_thresh))
        return GMF_FAIL(reader, "the options have the wrong size: start from gm_read_defaults");
    memcpy(options, given, given->size);
    if ((unsigned)options->spelling > GM_SPELL_PROPERTIES) {
        options->spelling = GM_SPELL_FLAGS;
        return GMF_FAIL(reader, "the options' spelling is no gm_spelling");
    }
    if (!lists_texts(options->wall_layers, options->wall_layer_count) ||
        !lists_texts(options->wall_properties, options->wall_property_count) ||
        !lists_texts(options->layer_files, options->layer_file_count))
        return GMF_FAIL(reader, "a list in the options, or one of its items, is NULL");
    if (!(options->resolution >= 0) || isinf(options->resolution))
        return GMF_FAIL(reader, "{resolution} must be a number of metres above 0");
    if ((unsigned)options->unknown > GM_UNKNOWN_ALWAYS_WALL)
        return GMF_FAIL(reader, "{unknown} must be wall or free");
    if (!(options->free_thresh <= 1 && options->occupied_thresh <= 1))
        return GMF_FAIL(reader, "{free-thresh} and {occupied-thresh} must be from 0 to 1");
    if (options->costs && options->costmap)
        return GMF_FAIL(reader, "{costs} and {costmap} give the numbers two meanings: drop one");
    return true;
}

static void keep_results(gmf_reader *reader) {
    gm_map_file *file = reader->file;
    for (size_t i = 0; i < GMF_COUNT(file->marked); i++) {
        gmf_keep(reader, file->marked[i].items);
        gmf_keep(reader, file->marked[i].layers);
    }
    gmf_keep(reader, file->places);
}

static gm_status end(gmf_reader *reader, bool read, gm_map_file **result, gm_error *error) {
    read = read && gmf_add_parts(reader);
    if (result) *result = read ? reader->file : NULL;
    if (read) keep_results(reader);
    gmf_end_reading(reader);
    if (read) return GM_OK;
    gm_map_file_free(reader->file);
    if (error) *error = reader->error;
    return reader->error.status;
}

static bool read_own_source(gmf_reader *reader) {
    if (reader->options.own_heights) {
        if (reader->options.heights)
            return GMF_FAIL(reader, "the options have both heights and own_heights");
        reader->purpose = GMF_GROUND;
        reader->ground = reader->source.bytes;
        reader->source.block = NULL; /* so that it lasts to the end of the reading */
    }
    return gmf_read_any(reader);
}

static bool read_path(gmf_reader *reader, const char *path) {
    gm_read_options *options = &reader->options;
    if (options->heights && gmf_is_same_file(options->heights, path)) {
        options->heights = NULL;
        options->own_heights = true;
    }
    if (!gmf_begin_reading(reader)) return false;
    reader->options.folder = gmf_copy(reader, gmf_folder_of(path));
    return reader->options.folder && gmf_open_source(reader, path) && read_own_source(reader);
}

gm_status gm_map_file_open(const char *path, const gm_read_options *options, gm_map_file **file,
                           gm_error *error) {
    gmf_reader reader = {0};
    bool read = path && file ? take_options(&reader, options) && read_path(&reader, path)
                             : GMF_FAIL(&reader, "the path or the place for the result is NULL");
    return end(&reader, read, file, error);
}

static bool read_bytes(gmf_reader *reader, const char *bytes, size_t length) {
    if (!gmf_begin_reading(reader) || !gmf_check_bytes(reader, length, GM_MAX_FILE_BYTES))
        return false;
    reader->source.bytes = length ? (gmf_span){bytes, bytes + length} : gmf_span_of("");
    return read_own_source(reader);
}

gm_status gm_map_file_parse(const void *bytes, size_t length, const gm_read_options *options,
                            gm_map_file **file, gm_error *error) {
    gmf_reader reader = {0};
    bool read = (bytes || !length) && file
                    ? take_options(&reader, options) && read_bytes(&reader, bytes, length)
                    : GMF_FAIL(&reader, "the bytes or the place for the result is NULL");
    return end(&reader, read, file, error);
}

void gm_map_file_free(gm_map_file *file) {
    gmf_free_file(file);
}

gm_map *gm_map_file_map(gm_map_file *file) {
    return file->map;
}

gm_map *gm_map_file_take(gm_map_file *file) {
    gm_map *map = file->map;
    file->map = NULL;
    return map;
}

const char *gm_map_file_format(const gm_map_file *file) {
    return file->format;
}

const char *gm_map_file_rule(const gm_map_file *file) {
    return file->rule;
}

const char *gm_map_file_note(const gm_map_file *file, size_t index) {
    return index < file->note_count ? file->notes[index] : NULL;
}

const gm_cell *gm_map_file_starts(const gm_map_file *file, size_t *count) {
    *count = file->marked[GMF_START].count;
    return file->marked[GMF_START].items;
}

const gm_cell *gm_map_file_goals(const gm_map_file *file, size_t *count) {
    *count = file->marked[GMF_GOAL].count;
    return file->marked[GMF_GOAL].items;
}

const int32_t *gm_map_file_start_layers(const gm_map_file *file) {
    return file->marked[GMF_START].layers;
}

const int32_t *gm_map_file_goal_layers(const gm_map_file *file) {
    return file->marked[GMF_GOAL].layers;
}

const gm_named_place *gm_map_file_place(const gm_map_file *file, size_t index) {
    return index < file->place_count ? &file->places[index] : NULL;
}

bool gm_map_file_setting(const gm_map_file *file, const char *name, double *value) {
    for (size_t i = 0; i < GMF_MAX_SETTINGS; i++) {
        if (!file->settings[i].name || strcmp(file->settings[i].name, name) != 0) continue;
        *value = file->settings[i].value;
        return true;
    }
    return false;
}

bool gm_map_file_y_down(const gm_map_file *file) {
    return file->y_down;
}

gm_layout gm_map_file_layout(const gm_map_file *file) {
    return file->layout;
}

gm_frame gm_map_file_frame(const gm_map_file *file) {
    return file->frame;
}
