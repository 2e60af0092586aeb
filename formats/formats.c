/* formats.c: the list of formats, and the choice among them. */
#include "base/source.h"
#include "cells/symbols.h"
#include "readers.h"

enum {
    /* The options that a format heeds. */
    COSTS = 1 << 0,
    COSTMAP = 1 << 1,
    LAYER = 1 << 2,
    TILES = 1 << 3,
    LEVEL = 1 << 4,
    ROS = 1 << 5,
    SKIP = 1 << 6,
    COLUMNS = 1 << 7,
    LAYERS = 1 << 8,
    /* What it is like. */
    BINARY = 1 << 9,   /* it comes before the decoding of text */
    HEIGHTS = 1 << 10, /* it can hold them */
    PARTED = 1 << 11,  /* blank lines part its layers */

    NUMBERS = COSTS | COSTMAP | HEIGHTS,
    PICTURE = BINARY | COSTMAP | HEIGHTS,
    LINES = NUMBERS | SKIP | COLUMNS | LAYERS | PARTED
};

typedef struct format {
    const char *name;
    gmf_sniff *sniff;
    gmf_read *read;
    unsigned traits;
    bool built;
} format;

/* In the order of sniffing. Text takes whatever is left, so a maze must be asked for. */
static const format formats[] = {
    {"npy", gmf_is_npy, gmf_read_npy, BINARY | NUMBERS | LAYERS, true},
    {"png", gmf_is_png, gmf_read_picture, PICTURE, GMF_HAVE_PNG | GMF_HOSTED},
    {"netpbm", gmf_is_netpbm, gmf_read_picture, PICTURE, true},
    {"bmp", gmf_is_bmp, gmf_read_picture, PICTURE, true},
    {"jpeg", gmf_is_jpeg, gmf_read_picture, PICTURE, GMF_HAVE_JPEG | GMF_HOSTED},
    {"movingai", gmf_is_moving_ai, gmf_read_moving_ai, SKIP, true},
    {"esri", gmf_is_esri, gmf_read_esri, NUMBERS | SKIP, true},
    {"sbpl", gmf_is_sbpl, gmf_read_sbpl, SKIP, true},
    {"ldtk", gmf_is_ldtk, gmf_read_ldtk, NUMBERS | LAYER | LEVEL | SKIP,
     GMF_HAVE_JANSSON | GMF_HOSTED},
    {"tiled", gmf_is_tiled, gmf_read_tiled, LAYER | TILES | LEVEL | SKIP,
     GMF_HAVE_EXPAT | GMF_HAVE_JANSSON | GMF_HOSTED},
    {"ros", gmf_is_ros, gmf_read_ros, ROS | COSTMAP | SKIP, GMF_HAVE_YAML | GMF_HOSTED},
    {"json", gmf_is_lists, gmf_read_lists, NUMBERS | SKIP | LAYERS, true},
    {"csv", gmf_is_csv, gmf_read_csv, LINES, true},
    {"spaced", gmf_is_spaced, gmf_read_spaced, LINES, true},
    {"text", NULL, gmf_read_text, LINES, true},
    {"maze", NULL, gmf_read_maze, COSTS | SKIP | LAYERS | PARTED, true},
};

const char *gm_format_name(size_t index) {
    for (size_t i = 0; i < GMF_COUNT(formats); i++)
        if (formats[i].built && index-- == 0) return formats[i].name;
    return NULL;
}

static const format *format_named(gmf_reader *reader, const char *name) {
    for (size_t i = 0; i < GMF_COUNT(formats); i++)
        if (gmf_is_word(gmf_span_of(name), formats[i].name)) return &formats[i];
    (void)GMF_FAIL(reader, "{format}: there is no '%s'; the formats are", GMF_SHOW(name));
    for (size_t i = 0; gm_format_name(i); i++)
        GMF_HINT(reader, "%s %s", i ? "," : "", gm_format_name(i));
    return NULL;
}

static const format *sniff(const gmf_reader *reader, gmf_span content, unsigned binary) {
    for (size_t i = 0; i < GMF_COUNT(formats); i++)
        if ((formats[i].traits & BINARY) == binary &&
            (!formats[i].sniff || formats[i].sniff(reader, content)))
            return &formats[i];
    return NULL;
}

/* Drops the fence around text that was copied from Markdown. */
static gmf_span without_fence(gmf_span content) {
    gmf_span inner = content;
    gmf_span first;
    gmf_span last;
    bool fenced = gmf_starts(content, "```") && gmf_cut_line(&inner, &first) &&
                  gmf_cut_last_full_line(&inner, &last) && gmf_is_word(gmf_trim(last), "```");
    return fenced ? inner : content;
}

static bool find_text(gmf_reader *reader, gmf_span *content) {
    if (!gmf_decode_text(reader) || !gmf_refuse_foreign(reader, reader->source.bytes)) return false;
    *content = reader->source.bytes;
    gmf_span line;
    int32_t left = reader->options.skip_lines;
    while (left > 0 && gmf_cut_line(content, &line)) left--;
    if (!reader->options.format) *content = without_fence(*content);
    if (gmf_is_blank(*content))
        return reader->options.skip_lines > 0
                   ? GMF_FAIL(reader, "the map is empty: it has no cells after {skip-lines}")
                   : GMF_FAIL(reader, "the map is empty: it has no cells");
    return true;
}

static void note_unheeded(gmf_reader *reader, const format *chosen) {
    const gm_read_options *options = &reader->options;
    const struct {
        const char *name;
        unsigned trait;
        bool given;
    } all[] = {{"costs", COSTS, options->costs},
               {"costmap", COSTMAP, options->costmap},
               {"wall-layer", LAYER, options->wall_layer || options->wall_layer_count},
               {"wall-property", TILES, options->wall_property || options->wall_property_count},
               {"wall-tiles", TILES, options->wall_tiles != NULL},
               {"project", TILES, options->project != NULL},
               {"level", LEVEL, options->level != NULL},
               {"unknown", options->costmap ? COSTMAP : ROS, options->unknown == GM_UNKNOWN_FREE},
               {"free-thresh", ROS, options->free_thresh >= 0},
               {"occupied-thresh", ROS, options->occupied_thresh >= 0},
               {"skip-lines", SKIP, options->skip_lines > 0},
               {"skip-columns", COLUMNS, options->skip_columns > 0},
               {"layers", LAYERS, options->layers}};
    for (size_t i = 0; i < GMF_COUNT(all); i++)
        if (all[i].given && !(chosen->traits & all[i].trait))
            gmf_note(reader, "%s is ignored: it means nothing to the format %s",
                     gmf_option(reader, all[i].name, NULL).text, chosen->name);
}

/* A row of a text map may be all spaces, and a spreadsheet saves an empty row as its separators. */
static bool parts_layers(const format *chosen, gmf_span line, size_t row_bytes) {
    if (chosen->read == gmf_read_text) return gmf_is_blank(line) && gmf_length(line) != row_bytes;
    while (line.at < line.end && (gmf_is_space(*line.at) || *line.at == ',' || *line.at == ';'))
        line.at++;
    return line.at == line.end;
}

static bool read_layers(gmf_reader *reader, const format *chosen, gmf_span content) {
    gmf_span line;
    gmf_span ahead = content;
    size_t row_bytes = gmf_cut_last_full_line(&ahead, &line) ? gmf_length(line) : 0;
    reader->more_layers = true;
    while (gmf_length(content)) {
        gmf_span layer = {content.at, content.at};
        while (gmf_cut_line(&content, &line) && !parts_layers(chosen, line, row_bytes))
            layer.end = content.at;
        reader->layer = reader->stack.count;
        if (!gmf_is_blank(layer) && !chosen->read(reader, layer)) return false;
    }
    return gmf_check_layers(reader, 1, reader->stack.count);
}

static bool read_as(gmf_reader *reader, const format *chosen, gmf_span content) {
    const gm_read_options *options = &reader->options;
    if (reader->purpose != GMF_TERRAIN && !(chosen->traits & HEIGHTS))
        return GMF_FAIL(reader, "the format %s holds no numbers that could be heights",
                        chosen->name);
    bool maze = !options->format && chosen->traits & PARTED && gmf_is_maze(reader, content);
    bool parted = options->layers && chosen->traits & PARTED;
    if (parted ? read_layers(reader, chosen, content) : chosen->read(reader, content)) return true;
    if (maze && reader->error.status == GM_BAD_INPUT)
        GMF_HINT(reader,
                 "; or, for a maze whose walls are lines between its cells, add {format 'maze'}");
    return false;
}

bool gmf_begin_reading(gmf_reader *reader) {
    return gmf_new_file(reader) && gmf_parse_legend(reader);
}

bool gmf_read_any(gmf_reader *reader) {
    gmf_span content = reader->source.bytes;
    const char *name = reader->options.format;
    const format *chosen = name ? format_named(reader, name) : sniff(reader, content, BINARY);
    if (name && !chosen) return false;
    if (!chosen || !(chosen->traits & BINARY)) {
        if (!find_text(reader, &content)) return false;
        if (!chosen) chosen = sniff(reader, content, 0);
    } else if (!chosen->sniff(reader, content)) {
        return GMF_FAIL(reader, "{format}: the file does not start as %s does", chosen->name);
    }
    reader->file->format = chosen->name;
    if (!reader->shape) note_unheeded(reader, chosen);
    if (!read_as(reader, chosen, content)) return false;
    if (reader->legend_count)
        GMF_RULE(reader, "; by {legend}, %s", GMF_SHOW(reader->options.legend));
    return true;
}
