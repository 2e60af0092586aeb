/* ros.c: the maps of ROS's map_server: a YAML file that names an image and says how to read it.
 *
 * As in ROS, a grey becomes an occupancy of 0 (free) to 100 (a wall), or is unknown. */
#include "base/source.h"
#include "cells/symbols.h"
#include "documents/document.h"
#include "pictures/picture.h"
#include "readers.h"

#include <math.h>
#include <string.h>

enum { FREE = 0, OCCUPIED = 100, UNKNOWN = 101 };

typedef enum mode { TRINARY, SCALE, RAW } mode;
static const char *const mode_names[] = {"trinary", "scale", "raw"};

static const char *const keys[] = {"image",       "resolution",      "origin", "negate",
                                   "free_thresh", "occupied_thresh", "mode"};

typedef struct settings {
    mode mode;
    bool negate;
    double free, occupied;
} settings;

bool gmf_is_ros(const gmf_reader *reader, gmf_span content) {
    (void)reader;
    gmf_span head = gmf_head(content, 16384);
    if (!gmf_find(head, ":")) return false;
    int found = 0;
    bool own = false; /* a key that other documents are unlikely to have */
    for (size_t i = 0; i < GMF_COUNT(keys); i++) {
        gmf_span rest = head;
        while ((rest.at = gmf_find(rest, keys[i]))) {
            rest.at += strlen(keys[i]);
            while (gmf_cut(&rest, "\"") || gmf_cut(&rest, "'") || gmf_cut(&rest, " ")) continue;
            if (!gmf_starts(rest, ":")) continue;
            found++;
            own |= i == 0 || strchr(keys[i], '_');
            break;
        }
    }
    return own && found > 1;
}

static bool refuse_missing(gmf_reader *reader, const gmf_node *root, const char *key) {
    const char *space = gmf_find(reader->source.bytes, "\xC2\xA0");
    if (space)
        return GMF_FAIL_AT(
            reader, space,
            "the ROS map has no '%s': YAML needs a plain space where this no-break space is", key);
    for (const gmf_node *node = root->first; node; node = node->next)
        if (gmf_is_word(gmf_head(gmf_span_of(node->name), strlen(key)), key))
            return GMF_FAIL_AT(reader, node->at, "the key '%s' should be exactly '%s'",
                               GMF_SHOW(node->name), key);
    return GMF_FAIL(reader, "the ROS map has no '%s'", key);
}

static bool check_keys(gmf_reader *reader, const gmf_node *root) {
    for (size_t i = 0; i < GMF_COUNT(keys); i++) {
        const gmf_node *node = gmf_child(root, keys[i]);
        if (node && gmf_sibling(node))
            return GMF_FAIL_AT(reader, gmf_sibling(node)->at, "'%s' is given twice", keys[i]);
        if (!node && strcmp(keys[i], "mode") != 0 && strcmp(keys[i], "negate") != 0)
            return refuse_missing(reader, root, keys[i]);
    }
    return true;
}

static bool read_settings(gmf_reader *reader, const gmf_node *root, settings *self) {
    const gmf_node *node = gmf_child(root, "mode");
    while (node && !gmf_is_word(node->text, mode_names[self->mode]))
        if (self->mode++ == RAW)
            return GMF_FAIL_AT(reader, node->at, "the mode '%s' is not trinary, scale or raw",
                               gmf_show(node->text).text);
    node = gmf_child(root, "negate");
    if (!node)
        gmf_note(reader, "'negate' is missing, and is taken to be 0");
    else if (!gmf_parse_truth(node->text, &self->negate))
        return GMF_FAIL_AT(reader, node->at, "'negate' must be 0, 1, true or false, not '%s'",
                           gmf_show(node->text).text);
    if (!gmf_number(reader, root, "free_thresh", &self->free) ||
        !gmf_number(reader, root, "occupied_thresh", &self->occupied))
        return false;
    const gm_read_options *options = &reader->options;
    if (options->free_thresh >= 0) self->free = options->free_thresh;
    if (options->occupied_thresh >= 0) self->occupied = options->occupied_thresh;
    bool given = options->free_thresh >= 0 || options->occupied_thresh >= 0;
    if (given && self->mode == RAW)
        gmf_note(reader, "the thresholds are ignored: they mean nothing to the mode raw");
    else if (given && self->free > self->occupied)
        return GMF_FAIL(reader,
                        "{free-thresh}, which is %s, must not pass {occupied-thresh}, which is %s",
                        gmi_print_number(self->free).text, gmi_print_number(self->occupied).text);
    if (self->mode != RAW && (self->free < 0 || self->free > self->occupied || self->occupied > 1))
        gmf_note(reader, "the thresholds should run 0 <= free_thresh <= occupied_thresh <= 1");
    return true;
}

static bool read_frame(gmf_reader *reader, const gmf_node *root) {
    gm_frame *frame = &reader->file->frame;
    if (!gmf_number(reader, root, "resolution", &frame->resolution)) return false;
    if (frame->resolution <= 0)
        return GMF_FAIL_AT(reader, gmf_child(root, "resolution")->at,
                           "the resolution must be above 0");
    const gmf_node *origin = gmf_child(root, "origin");
    const gmf_node *x = gmf_child(origin, GMF_ITEM);
    const gmf_node *y = gmf_sibling(x);
    const gmf_node *yaw = gmf_sibling(y);
    if (!yaw || gmf_sibling(yaw))
        return GMF_FAIL_AT(reader, origin->at, "the origin must be a list of three: [x, y, yaw]");
    if (!gmf_node_number(reader, x, "origin", &frame->origin.x) ||
        !gmf_node_number(reader, y, "origin", &frame->origin.y))
        return false;
    double angle = 0; /* some savers write nan */
    if (!gmf_parse_number(yaw->text, &angle) || angle != 0)
        gmf_note(reader, "the origin's yaw of %s is ignored, as Nav2's costmap ignores it",
                 gmf_show(yaw->text).text);
    return true;
}

static uint8_t occupancy_of(const settings *self, int grey) {
    if (self->mode == RAW) return (uint8_t)(grey <= OCCUPIED ? grey : UNKNOWN);
    double share = (self->negate ? grey : GMF_WHITE - grey) / (double)GMF_WHITE;
    if (share <= self->free) return FREE;
    if (share >= self->occupied) return OCCUPIED;
    if (self->mode == TRINARY) return UNKNOWN;
    return (uint8_t)round((share - self->free) / (self->occupied - self->free) * OCCUPIED);
}

static gm_kind kind_of(const gmf_reader *reader, int occupancy) {
    if (occupancy == FREE) return gmf_named_kind(reader, ".", 1);
    if (occupancy == OCCUPIED) return gmf_named_kind(reader, "#", GM_WALL);
    if (occupancy == UNKNOWN)
        return gmf_named_kind(reader, "?",
                              reader->options.unknown == GM_UNKNOWN_FREE ? 1 : GM_WALL);
    return (gm_kind){NULL, (100 + occupancy) / 100.0, GM_NO_DIRECTION};
}

static bool make_map(gmf_reader *reader, const settings *self, gmf_picture picture) {
    size_t pixels = (size_t)picture.raster.width * (size_t)picture.raster.height;
    gm_kind kinds[UNKNOWN + 1];
    for (int occupancy = 0; occupancy <= UNKNOWN; occupancy++)
        kinds[occupancy] = kind_of(reader, occupancy);
    gmf_palette palette = {.kinds = kinds, .count = GMF_COUNT(kinds), .of_transparent = UNKNOWN};
    for (int grey = 0; grey <= GMF_WHITE; grey++) palette.of_grey[grey] = occupancy_of(self, grey);
    bool freed = self->mode != RAW && !self->negate && palette.of_grey[GMF_SAVED_UNKNOWN] == FREE;
    if (freed && reader->options.unknown == GM_UNKNOWN_ALWAYS_WALL) {
        for (int grey = 0; grey <= GMF_SAVED_UNKNOWN; grey++)
            if (palette.of_grey[grey] == FREE) palette.of_grey[grey] = UNKNOWN;
        GMF_RULE(reader, ", and no grey of %d or darker is free", GMF_SAVED_UNKNOWN);
    } else if (freed && self->mode == TRINARY && reader->options.unknown == GM_UNKNOWN_WALL &&
               memchr(picture.raster.cells, GMF_SAVED_UNKNOWN, pixels)) {
        gmf_note(reader,
                 "grey %d, which map savers write for unknown, is free under this free_thresh, so "
                 "a plan may leave what was mapped: {unknown 'wall'} makes it a wall",
                 GMF_SAVED_UNKNOWN);
    }
    return gmf_picture_to_map(reader, picture, &palette);
}

static void state_rule(gmf_reader *reader, const settings *self) {
    if (self->mode == RAW)
        GMF_RULE(reader, "raw: grey 0 is free, 100 a wall, between costs 1.01 to 1.99, and above "
                         "is unknown");
    else
        GMF_RULE(reader,
                 "%s: occupancy (%s) of at most %s is free, of at least %s a wall, between %s",
                 mode_names[self->mode], self->negate ? "grey" : "1 - grey",
                 gmi_print_number(self->free).text, gmi_print_number(self->occupied).text,
                 self->mode == SCALE ? "costs 1.01 to 1.99" : "is unknown");
    GMF_RULE(reader, "; unknown is %s",
             reader->options.unknown == GM_UNKNOWN_FREE ? "free" : "wall");
}

bool gmf_read_ros(gmf_reader *reader, gmf_span content) {
    settings self = {0};
    const gmf_node *root = gmf_parse_document(reader, content, gmf_parse_yaml);
    if (!root || !check_keys(reader, root) || !read_settings(reader, root, &self) ||
        !read_frame(reader, root))
        return false;
    const gmf_node *image = gmf_child(root, "image");
    if (!gmf_length(image->text)) return GMF_FAIL_AT(reader, image->at, "'image' names no file");
    gmf_picture picture;
    if (!gmf_open_side_file(reader, "image", image->text.at) ||
        !gmf_decode_picture(reader, reader->source.bytes, &picture))
        return false;
    gmf_palette palette;
    if (reader->costmap)
        return gmf_costmap_palette(reader, &palette) &&
               gmf_picture_to_map(reader, picture, &palette);
    state_rule(reader, &self);
    return make_map(reader, &self, picture);
}
