#include "input/piece.h"

#include "input/file.h"

#include <gridmove/vehicles.h>
#include <string.h>
#include <unistd.h>

/* A built-in name wins over a file of that name, which ./NAME still reaches. */
bool names_a_piece_file(const char *name) {
    for (size_t i = 0; gm_builtin_name(i); i++)
        if (strcmp(name, gm_builtin_name(i)) == 0) return false;
    bool like_a_path = strcspn(name, "./") < strcspn(name, ":");
    return like_a_path || is_standard_input(name) || access(name, F_OK) == 0;
}

piece_source piece_open(const char *name, const args *line) {
    piece_source source = {name, line->last[FLAG_FOOTPRINT], line->last[FLAG_NO_REVERSE] != NULL,
                           .is_file = names_a_piece_file(name)};
    if (!source.is_file) {
        gm_piece_named(name, args_resolution(line), NULL, &source.draft, NULL);
        return source;
    }
    source.content = read_text(name);
    if (gm_is_lattice(source.content.bytes, source.content.length)) return source;
    gm_error error;
    if (gm_piece_parse(source.content.bytes, source.content.length, NULL, &source.draft, &error))
        fail_in(file_title(name), &error);
    return source;
}

static const char *hint(const gm_error *error, double resolution) {
    bool needs_flag = resolution == 0 && strstr(error->message, "resolution");
    return needs_flag ? " (the flag is --resolution M)" : "";
}

static const char *name_for_layout(const char *name, const gm_map_file *file) {
    static const char *const hexes[] = {"hex", "hex", "hex:even-rows", "hex:odd-columns",
                                        "hex:even-columns"};
    size_t layout = file ? gm_map_file_layout(file) : GM_LAYOUT_SQUARE;
    return strcmp(name, "hex") == 0 && layout < COUNT_OF(hexes) ? hexes[layout] : name;
}

static gm_piece *make_named(const char *name, const gm_map_file *file, double resolution) {
    gm_piece *piece = NULL;
    gm_error error;
    if (gm_piece_named(name_for_layout(name, file), resolution, NULL, &piece, &error) != GM_OK)
        fail("%s%s", error.message, hint(&error, resolution));
    return piece;
}

static gm_piece *make_lattice(const piece_source *source, const gm_map_file *file,
                              double resolution) {
    gm_lattice_options options = gm_lattice_defaults();
    options.map = file;
    options.resolution = resolution;
    options.footprint = source->footprint;
    options.no_reverse = source->no_reverse;
    gm_piece *piece = NULL;
    gm_error error;
    if (gm_lattice_parse(source->content.bytes, source->content.length, &options, &piece, &error))
        fail_in(file_title(source->name), &error);
    return piece;
}

/* Takes the piece. */
static gm_piece *with_body(gm_piece *piece, const char *body, double resolution) {
    gm_piece *bodied = NULL;
    gm_error error;
    if (gm_piece_with_body(piece, body, resolution, NULL, &bodied, &error) != GM_OK)
        fail("--footprint: %s%s", error.message, hint(&error, resolution));
    gm_piece_free(piece);
    return bodied;
}

gm_piece *piece_finish(piece_source *source, const gm_map_file *file, double resolution) {
    gm_piece *piece = source->draft;
    if (!source->is_file) {
        gm_piece_free(piece);
        piece = make_named(source->name, file, resolution);
    }
    if (piece && source->no_reverse)
        note("--no-reverse has no effect: it is for Nav2's lattice files");
    if (piece && source->footprint) piece = with_body(piece, source->footprint, resolution);
    if (!piece) piece = make_lattice(source, file, resolution);
    gmi_buffer_free(&source->content);
    for (size_t i = 0; gm_piece_warning(piece, i); i++)
        note("%s: %s", file_title(source->name), gm_piece_warning(piece, i));
    return piece;
}

gm_piece *builtin_piece(const char *name) {
    gm_piece *piece = NULL;
    gm_error error;
    require(gm_piece_named(name, 0, NULL, &piece, &error), &error);
    return piece;
}
