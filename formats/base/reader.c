#include "base/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void append_list(char *sentence, size_t size, const char *format, va_list arguments) {
    size_t used = strlen(sentence);
    int wanted = vsnprintf(sentence + used, size - used, format, arguments);
    if (wanted < 0 || (size_t)wanted < size - used) return;
    size_t cut = size - sizeof "...";
    while (cut && (sentence[cut] & 0xC0) == 0x80) cut--;
    memcpy(sentence + cut, "...", sizeof "...");
}

void gmf_append(char *sentence, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_list(sentence, size, format, arguments);
    va_end(arguments);
}

static void locate(gmf_span text, const char *at, int32_t *line, int32_t *column) {
    gmf_span before = {text.at, at};
    gmf_span last = {at, at};
    *line = 1;
    while (gmf_cut_line(&before, &last))
        if (last.end < at) ++*line;
    *column = last.end == at ? (int32_t)gmf_count_characters(last) + 1 : 1;
}

int gmf_line_of(const gmf_reader *reader, const char *at) {
    int32_t line = 0;
    int32_t column = 0;
    locate(reader->source.bytes, at, &line, &column);
    return line;
}

void gmf_describe(gmf_reader *reader, gm_status status, const char *at, const char *format, ...) {
    gm_error *error = &reader->error;
    *error = (gm_error){.status = status};
    if (reader->source.name) {
        GMF_HINT(reader, "%s", GMF_SHOW(reader->source.name));
        if (at) GMF_HINT(reader, ":%d", gmf_line_of(reader, at));
        GMF_HINT(reader, ": ");
    } else if (at) {
        locate(reader->source.bytes, at, &error->line, &error->column);
    }
    va_list arguments;
    va_start(arguments, format);
    append_list(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void gmf_note(gmf_reader *reader, const char *format, ...) {
    gm_map_file *file = reader->file;
    if (file->note_count == GMF_MAX_NOTES) return;
    char *note = file->notes[file->note_count];
    note[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    append_list(note, GMF_SENTENCE, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < file->note_count; i++)
        if (strcmp(file->notes[i], note) == 0) return;
    file->note_count++;
}

bool gmf_check_size(gmf_reader *reader, int64_t width, int64_t height) {
    if (width <= 0 || height <= 0) return GMF_FAIL(reader, "the map is empty: it has no cells");
    if (width > GM_MAX_SIDE || height > GM_MAX_SIDE)
        return GMF_TOO_LARGE(reader, "the map's %s passes the limit of %d cells a side",
                             width > GM_MAX_SIDE ? "width" : "height", GM_MAX_SIDE);
    if (width * height > GM_MAX_CELLS)
        return GMF_TOO_LARGE(reader, "a map of %dx%d passes the limit of %d cells", (int)width,
                             (int)height, GM_MAX_CELLS);
    return true;
}

bool gmf_add_mark(gmf_reader *reader, gmf_mark mark, gm_cell cell) {
    gmf_marked *marked = &reader->file->marked[mark];
    size_t count = marked->count + 1;
    marked->items = gmf_grow(reader, marked->items, &marked->capacity, count, sizeof cell);
    if (!marked->items) return false;
    marked->layers =
        gmf_grow(reader, marked->layers, &marked->layer_capacity, count, sizeof *marked->layers);
    if (!marked->layers) return false;
    marked->items[marked->count] = cell;
    marked->layers[marked->count++] = 0;
    return true;
}

bool gmf_add_place(gmf_reader *reader, gmf_span name, gm_cell cell, double angle) {
    gm_map_file *file = reader->file;
    file->places = gmf_grow(reader, file->places, &file->place_capacity, file->place_count + 1,
                            sizeof *file->places);
    char *copy = file->places ? gmf_copy(reader, name) : NULL;
    if (!copy) return false;
    gmf_keep(reader, copy);
    file->places[file->place_count++] =
        (gm_named_place){sizeof(gm_named_place), copy, cell, 0, angle};
    return true;
}

bool gmf_make_map(gmf_reader *reader, gmf_raster raster, const gm_kind *kinds, size_t kind_count) {
    return gm_map_from_kinds(raster.cells, raster.width, raster.height, raster.stride, kinds,
                             kind_count, reader->options.allocator, &reader->file->map,
                             &reader->error) == GM_OK;
}
