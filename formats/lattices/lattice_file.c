/* lattice_file.c: the public calls that read a lattice. */
#include "base/source.h"
#include "common/memory.h"
#include "lattices/lattice.h"

#include <math.h>

bool gm_is_lattice(const void *bytes, size_t length) {
    if (!bytes) return false;
    /* Without a byte-order mark, or the zeros between the letters of UTF-16. */
    char head[16];
    size_t count = 0;
    for (size_t i = 0; i < length && count < sizeof head; i++) {
        unsigned char byte = ((const unsigned char *)bytes)[i];
        if (byte > ' ' && (count || byte < 0x80)) head[count++] = (char)byte;
    }
    gmf_span start = {head, head + count};
    return gmf_starts(start, "{") || gmf_is_mprim(start);
}

static bool take_lattice_options(gmf_lattice *lattice, const gm_lattice_options *given) {
    if (given && given->size != sizeof *given)
        return GMF_FAIL(lattice->reader,
                        "the options have the wrong size: start from gm_lattice_defaults");
    lattice->options = given ? *given : gm_lattice_defaults();
    const gm_map_file *map = lattice->options.map;
    lattice->reader->file->allocator = gmi_allocator_or_default(lattice->options.allocator);
    lattice->y_down = map && gm_map_file_y_down(map);
    lattice->resolution = map ? gm_map_file_frame(map).resolution : 0;
    if (lattice->resolution == 0) lattice->resolution = lattice->options.resolution;
    return (lattice->resolution >= 0 && !isinf(lattice->resolution)) ||
           GMF_FAIL(lattice->reader, "the resolution must be a number of metres above 0");
}

/* Where y runs down, a polygon's positive y is to the picture's right: this turns its signs. */
static char *mirror_polygon(gmf_reader *reader, const char *text) {
    char *mirrored = gmf_allocate(reader, strlen(text) + 1, 2);
    char *out = mirrored;
    for (int depth = 0; out && (*out++ = *text++);) {
        depth += (out[-1] == '[') - (out[-1] == ']');
        if (out[-1] != ',' || depth != 2) continue;
        while (*text == ' ') text++;
        if (*text != '-') *out++ = '-';
        text += *text == '-' || *text == '+';
    }
    return mirrored;
}

static bool finish_lattice(gmf_lattice *lattice, gm_piece **piece) {
    gmf_reader *reader = lattice->reader;
    const gm_lattice_options *options = &lattice->options;
    if (!lattice->move_count) return GMF_FAIL(reader, "the lattice has no primitives");
    if (!options->footprint) return !gm_builder_finish(lattice->builder, piece, &reader->error);

    /* On SBPL's scale, an inscribed cell must be dearer than all below the threshold. */
    gm_terrain_rule inscribed = {GM_INSCRIBED, 0, GM_ANY_POSE};
    if (options->map && gm_map_file_setting(options->map, "inscribed_threshold", &inscribed.cost)) {
        inscribed.cost++;
        if (gm_builder_add_terrain(lattice->builder, inscribed, &reader->error)) return false;
    }
    const char *body =
        lattice->y_down ? mirror_polygon(reader, options->footprint) : options->footprint;
    gm_piece *point = NULL;
    bool made = body && !gm_builder_finish(lattice->builder, &point, &reader->error) &&
                !gm_piece_with_body(point, body, lattice->resolution, options->allocator, piece,
                                    &reader->error);
    gm_piece_free(point);
    return made;
}

static bool read_lattice(gmf_lattice *lattice, const char *bytes, size_t length) {
    gmf_reader *reader = lattice->reader;
    if (!gmf_check_bytes(reader, length, GM_MAX_DOCUMENT_BYTES)) return false;
    reader->source.bytes = length ? (gmf_span){bytes, bytes + length} : gmf_span_of("");
    if (!gmf_decode_text(reader)) return false;
    gmf_span content = reader->source.bytes;
    if (gmf_is_mprim(content)) return gmf_read_mprim(lattice, content);
    if (gmf_starts(gmf_trim(content), "{")) return gmf_read_nav2_lattice(lattice, content);
    return GMF_FAIL(reader, "this is no lattice: SBPL's begin with 'resolution_m:', and Nav2's are "
                            "a JSON object");
}

gm_status gm_lattice_parse(const void *bytes, size_t length, const gm_lattice_options *options,
                           gm_piece **piece, gm_error *error) {
    gm_map_file memory = {0}; /* a reader takes its allocator from its file */
    gmf_reader reader = {.options = gm_read_defaults(), .file = &memory};
    gmf_lattice lattice = {.reader = &reader};
    if (piece) *piece = NULL;
    bool read = (bytes || !length) && piece
                    ? take_lattice_options(&lattice, options) &&
                          read_lattice(&lattice, bytes, length) && finish_lattice(&lattice, piece)
                    : GMF_FAIL(&reader, "the bytes or the place for the piece is NULL");
    gm_builder_free(lattice.builder);
    gmf_release_chain(&memory.allocator, &reader.scratch);
    if (!read && error) *error = reader.error;
    return read ? GM_OK : reader.error.status;
}
