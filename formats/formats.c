/* formats.c: the list of formats, and the choice among them. */
#include "base/source.h"
#include "readers.h"

#include <string.h>

/* The options that a format heeds, and whether it comes before the decoding of text. */
enum { COSTS = 1, LAYER = 2, PROPERTY = 4, LEVEL = 8, UNKNOWN = 16, SKIP = 32, BINARY = 64 };

typedef struct format {
    const char *name;
    gmf_sniff *sniff;
    gmf_read *read;
    unsigned traits;
    bool built;
} format;

/* In the order of sniffing. The last takes whatever is left. */
static const format formats[] = {
    {"npy", gmf_is_npy, gmf_read_npy, BINARY | COSTS, true},
    {"png", gmf_is_png, gmf_read_picture, BINARY, GMF_HAVE_PNG},
    {"netpbm", gmf_is_netpbm, gmf_read_picture, BINARY, true},
    {"bmp", gmf_is_bmp, gmf_read_picture, BINARY, true},
    {"movingai", gmf_is_moving_ai, gmf_read_moving_ai, SKIP, true},
    {"ldtk", gmf_is_ldtk, gmf_read_ldtk, COSTS | LAYER | LEVEL | SKIP,
     GMF_HAVE_JANSSON | GMF_HOSTED},
    {"tiled", gmf_is_tiled, gmf_read_tiled, LAYER | PROPERTY | SKIP,
     GMF_HAVE_EXPAT | GMF_HAVE_JANSSON | GMF_HOSTED},
    {"ros", gmf_is_ros, gmf_read_ros, UNKNOWN | SKIP, GMF_HAVE_YAML | GMF_HOSTED},
    {"json", gmf_is_lists, gmf_read_lists, COSTS | SKIP, true},
    {"csv", gmf_is_csv, gmf_read_csv, COSTS | SKIP, true},
    {"spaced", gmf_is_spaced, gmf_read_spaced, COSTS | SKIP, true},
    {"text", NULL, gmf_read_text, COSTS | SKIP, true},
};

const char *gm_format_name(size_t index) {
    for (size_t i = 0; i < GMF_COUNT(formats); i++)
        if (formats[i].built && index-- == 0) return formats[i].name;
    return NULL;
}

static const format *format_named(gmf_reader *reader, const char *name) {
    for (size_t i = 0; i < GMF_COUNT(formats); i++)
        if (gmf_is_word(gmf_span_of(name), formats[i].name)) return &formats[i];
    (void)GMF_FAIL(reader, "--format: there is no '%s'; the formats are", GMF_SHOW(name));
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

static bool refuse_foreign(gmf_reader *reader, gmf_span content) {
    static const char *const known[][2] = {
        {"\xFF\xD8\xFF", "a JPEG image: save it as PNG"},
        {"GIF8", "a GIF image: save it as PNG"},
        {"RIFF", "a WebP image or other media: save it as PNG"},
        {"II*", "a TIFF image: save it as PNG"},
        {"PK\x03\x04", "a ZIP archive: save a workbook as CSV, and unpack an .npz"},
        {"\x1F\x8B", "compressed by gzip: unpack it first"}};
    bool binary = memchr(content.at, 0, gmf_length(gmf_head(content, 64))) != NULL;
    for (size_t i = 0; binary && i < GMF_COUNT(known); i++)
        if (gmf_starts(content, known[i][0]))
            return GMF_FAIL(reader, "the file is %s", known[i][1]);
    return !binary || GMF_FAIL(reader, "the file is in no known format: it holds zero bytes, so "
                                       "it is not UTF-8 text");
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
    if (!gmf_decode_text(reader) || !refuse_foreign(reader, reader->source.bytes)) return false;
    *content = reader->source.bytes;
    gmf_span line;
    int32_t left = reader->options.skip_lines;
    while (left > 0 && gmf_cut_line(content, &line)) left--;
    if (!reader->options.format) *content = without_fence(*content);
    if (gmf_is_blank(*content))
        return GMF_FAIL(reader, "the map is empty: it has no cells%s",
                        reader->options.skip_lines > 0 ? " after --skip-lines" : "");
    return true;
}

static void note_unheeded(gmf_reader *reader, const format *chosen) {
    const gm_read_options *options = &reader->options;
    const struct {
        const char *flag;
        unsigned trait;
        bool given;
    } flags[] = {{"--costs", COSTS, options->costs},
                 {"--wall-layer", LAYER, options->wall_layer != NULL},
                 {"--wall-property", PROPERTY, options->wall_property != NULL},
                 {"--level", LEVEL, options->level != NULL},
                 {"--unknown", UNKNOWN, options->unknown != GM_UNKNOWN_WALL},
                 {"--skip-lines", SKIP, options->skip_lines > 0}};
    for (size_t i = 0; i < GMF_COUNT(flags); i++)
        if (flags[i].given && !(chosen->traits & flags[i].trait))
            gmf_note(reader, "%s is ignored: it means nothing to the format %s", flags[i].flag,
                     chosen->name);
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
        return GMF_FAIL(reader, "--format: the file does not start as %s does", chosen->name);
    }
    reader->file->format = chosen->name;
    note_unheeded(reader, chosen);
    if (!chosen->read(reader, content)) return false;
    if (reader->legend_count)
        GMF_RULE(reader, "; by --legend, %s", GMF_SHOW(reader->options.legend));
    return true;
}
