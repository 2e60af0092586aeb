/* movingai.c: the maps of the Moving AI benchmarks: `type`, `height` and `width` lines, the line
 * `map`, then one character a cell. */
#include "readers.h"
#include "text/rows.h"

bool gmf_is_moving_ai(const gmf_reader *reader, gmf_span content) {
    (void)reader;
    gmf_span rest = gmf_head(content, 256);
    gmf_span words[3];
    for (size_t i = 0; i < GMF_COUNT(words); i++)
        if (!gmf_cut_word(&rest, &words[i])) return false;
    bool sized = gmf_is_word(words[2], "height") || gmf_is_word(words[2], "width");
    return gmf_is_word(words[0], "type") && (sized || gmf_is_word(words[1], "octile"));
}

static bool read_header(gmf_reader *reader, gmf_span *content, int64_t *width, int64_t *height) {
    for (gmf_span line; gmf_cut_full_line(content, &line);) {
        gmf_span key;
        (void)gmf_cut_word(&line, &key);
        line = gmf_trim(line);
        if (gmf_is_word(key, "type")) continue;
        if (gmf_is_word(key, "map")) {
            if (*width >= 0 && *height >= 0) return true;
            return GMF_FAIL_AT(reader, key.at, "the header has no %s line",
                               *width < 0 ? "width" : "height");
        }
        bool is_width = gmf_is_word(key, "width");
        if (!is_width && !gmf_is_word(key, "height"))
            return GMF_FAIL_AT(reader, key.at, "expected type, height, width or map, not '%s'",
                               gmf_show(gmf_head(key, 24)).text);
        if (!gmf_cut_whole(&line, is_width ? width : height) || gmf_length(line))
            return GMF_FAIL_AT(reader, line.at, "expected a whole number of cells");
    }
    return GMF_FAIL_AT(reader, content->end, "the file ends before the line 'map'");
}

bool gmf_read_moving_ai(gmf_reader *reader, gmf_span content) {
    int64_t width = -1;
    int64_t height = -1;
    if (!read_header(reader, &content, &width, &height) || !gmf_check_size(reader, width, height))
        return false;
    if ((uint64_t)(width * height) > gmf_length(content))
        return GMF_FAIL_AT(reader, content.end,
                           "the header promises %s cells, but the file ends after %lld bytes of "
                           "them",
                           gmf_size_text(reader, width, height).text,
                           (long long)gmf_length(content));
    if (!gmf_read_characters(reader, content, GMF_MOVING_AI)) return false;
    if (gmf_find(content, "W") && !gmf_in_legend(reader, gmf_span_of("W"), NULL))
        gmf_note(reader,
                 "the water, W, is a wall, as it is to a unit on land; for one that starts in "
                 "water, add %s",
                 gmf_option(reader, "legend", "W=1").text);
    const gm_map *map = gmf_last_map(reader);
    return (gm_map_width(map) == width && gm_map_height(map) == height) ||
           GMF_FAIL(reader, "the header says width %d and height %d, but there are %d rows of %d",
                    (int)width, (int)height, gm_map_height(map), gm_map_width(map));
}
