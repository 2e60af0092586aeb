#include "parts/parts.h"

#include "base/source.h"
#include "readers.h"

gm_read_options gmf_plain_options(const gmf_reader *reader) {
    gm_read_options options = gm_read_defaults();
    options.allocator = reader->options.allocator;
    options.supply = reader->options.supply;
    options.supply_context = reader->options.supply_context;
    options.spelling = reader->options.spelling;
    options.rows_first = reader->options.rows_first;
    return options;
}

static bool read_part(gmf_reader *part, const char *path) {
    if (!gmf_begin_reading(part)) return false;
    if (!path) return gmf_read_any(part);
    if (!gmf_open_given_file(part, path)) return false;
    part->options.folder = gmf_copy(part, gmf_folder_of(path));
    return part->options.folder && gmf_read_any(part);
}

bool gmf_use_part(gmf_reader *reader, gmf_reader *part, const char *path, gmf_part_user *use) {
    bool used = read_part(part, path);
    part->source = (gmf_source){.bytes = gmf_span_of(""), .name = path};
    used = used && use(reader, part);
    if (!used) reader->error = part->error;
    for (size_t i = 0; used && i < part->file->note_count; i++)
        gmf_note(reader, "%s%s%s", path ? GMF_SHOW(path) : "", path ? ": " : "",
                 part->file->notes[i]);
    gmf_end_reading(part);
    gmf_free_file(part->file);
    return used;
}

/* ---- Layers ---- */

static bool take_marks(gmf_reader *reader, const gm_map_file *file, int32_t first_layer) {
    for (gmf_mark mark = GMF_START; mark < GMF_UNMARKED; mark++) {
        for (size_t i = 0; i < file->marked[mark].count; i++) {
            reader->layer = first_layer + file->marked[mark].layers[i];
            if (!gmf_add_mark(reader, mark, file->marked[mark].items[i])) return false;
        }
    }
    for (size_t i = 0; i < file->place_count; i++) {
        const gm_named_place *place = &file->places[i];
        reader->layer = first_layer + place->layer;
        if (!gmf_add_place(reader, gmf_span_of(place->name), place->cell, place->angle))
            return false;
    }
    return true;
}

static bool take_layers(gmf_reader *reader, gmf_reader *part) {
    const gm_frame *own = &reader->file->frame;
    const gm_frame *other = &part->file->frame;
    if (own->resolution != other->resolution || own->origin.x != other->origin.x ||
        own->origin.y != other->origin.y)
        gmf_note(part, "its resolution or origin is not the map's, but it is laid cell on cell");
    reader->source.name = part->source.name;
    bool taken = take_marks(reader, part->file, reader->stack.count);
    for (size_t i = 0; taken && i < part->stack.map_count; i++) {
        taken = gmf_stack_map(reader, part->stack.maps[i]);
        part->stack.maps[i] = NULL;
    }
    reader->source.name = NULL;
    part->error = reader->error;
    return taken;
}

bool gmf_add_parts(gmf_reader *reader) {
    const gm_read_options *options = &reader->options;
    reader->more_layers = false;
    gmf_close_source(reader);
    reader->source.name = NULL;
    for (size_t i = 0; i < options->layer_file_count; i++) {
        gmf_reader part = {.options = *options};
        if (!gmf_use_part(reader, &part, options->layer_files[i], take_layers)) return false;
    }
    if (!gmf_join_layers(reader)) return false;
    gm_frame *frame = &reader->file->frame;
    if (options->resolution > 0) frame->resolution = options->resolution;
    frame->width = reader->stack.width;
    frame->height = reader->stack.height;
    return gmf_add_heights(reader) && gmf_add_masks(reader);
}
