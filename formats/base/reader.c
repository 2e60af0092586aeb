#include "base/reader.h"

#include "common/memory.h"

#include <string.h>

bool gmf_new_file(gmf_reader *reader) {
    const gm_allocator *given = reader->options.allocator;
    gm_allocator allocator =
        gmi_allocator_or_default(given && given->allocate && given->release ? given : NULL);
    reader->file = gmi_allocate(&allocator, 1, sizeof *reader->file);
    if (!reader->file) return GMF_NO_MEMORY(reader);
    memset(reader->file, 0, offsetof(gm_map_file, notes));
    reader->file->allocator = allocator;
    return true;
}

void gmf_free_file(gm_map_file *file) {
    if (!file) return;
    gm_allocator allocator = file->allocator;
    gm_map_free(file->map);
    gmf_release_chain(&allocator, &file->kept);
    gmi_release(&allocator, file);
}

void gmf_end_reading(gmf_reader *reader) {
    for (size_t i = 0; i < reader->stack.map_count; i++) gm_map_free(reader->stack.maps[i]);
    if (reader->file) gmf_release_chain(&reader->file->allocator, &reader->scratch);
}

bool gmf_check_layers(gmf_reader *reader, int64_t cells_in_each, int64_t layers) {
    if (layers <= 0) return GMF_FAIL(reader, "the map is empty: it has no cells");
    if (layers > GM_MAX_LAYERS)
        return GMF_TOO_LARGE(reader, "the layers pass the limit of %d", GM_MAX_LAYERS);
    return cells_in_each * layers <= GM_MAX_CELLS ||
           GMF_TOO_LARGE(reader, "the layers together pass the limit of %d cells", GM_MAX_CELLS);
}

bool gmf_check_size(gmf_reader *reader, int64_t width, int64_t height) {
    if (width <= 0 || height <= 0) return GMF_FAIL(reader, "the map is empty: it has no cells");
    if (width > GM_MAX_SIDE || height > GM_MAX_SIDE)
        return GMF_TOO_LARGE(reader, "the map's %s passes the limit of %d cells a side",
                             width > GM_MAX_SIDE ? "width" : "height", GM_MAX_SIDE);
    if (width * height > GM_MAX_CELLS)
        return GMF_TOO_LARGE(reader, "a map of %s passes the limit of %d cells",
                             gmf_size_text(reader, width, height).text, GM_MAX_CELLS);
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
    marked->layers[marked->count++] = reader->layer;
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
        (gm_named_place){sizeof(gm_named_place), copy, cell, reader->layer, angle};
    return true;
}

bool gmf_core_did(gmf_reader *reader, gm_status status) {
    if (status != GM_OK && reader->options.rows_first) gm_error_rows_first(&reader->error);
    return status == GM_OK;
}
