/* picture.c: an image as a map: a pixel is a cell, and dark is wall. */
#include "pictures/picture.h"

#include "cells/symbols.h"
#include "readers.h"

#include <math.h>

enum { FIRST_LIGHT = 128 };

bool gmf_picture_begin(gmf_reader *reader, gmf_picture *picture, int64_t width, int64_t height,
                       bool has_alpha) {
    size_t pixels = (size_t)(width * height);
    picture->greys = gmf_allocate(reader, pixels, has_alpha ? 2 : 1);
    if (!picture->greys) return false;
    picture->alphas = has_alpha ? picture->greys + pixels : NULL;
    picture->raster = (gmf_raster){picture->greys, (int32_t)width, (int32_t)height, width};
    return true;
}

bool gmf_picture_keep_samples(gmf_reader *reader, gmf_picture *picture) {
    if (reader->purpose != GMF_HEIGHTS) return true;
    size_t pixels = (size_t)picture->raster.width * (size_t)picture->raster.height;
    picture->samples = gmf_allocate(reader, pixels, sizeof *picture->samples);
    return picture->samples != NULL;
}

bool gmf_check_unpacked_image(gmf_reader *reader, uint64_t bytes) {
    return bytes <= GM_MAX_UNPACKED_BYTES ||
           GMF_TOO_LARGE(reader, "the unpacked image passes the limit of %d MiB",
                         GM_MAX_UNPACKED_BYTES >> 20);
}

bool gmf_decode_picture(gmf_reader *reader, gmf_span content, gmf_picture *picture) {
    *picture = (gmf_picture){0};
    if (gmf_is_png(reader, content)) return gmf_decode_png(reader, content, picture);
    if (gmf_is_netpbm(reader, content)) return gmf_decode_netpbm(reader, content, picture);
    if (gmf_is_bmp(reader, content)) return gmf_decode_bmp(reader, content, picture);
    if (gmf_is_jpeg(reader, content)) return gmf_decode_jpeg(reader, content, picture);
    return GMF_FAIL(reader,
                    "the image is not PNG, JPEG, PGM, PPM, PBM or BMP: save it as one of those");
}

/* A saved robot map has only these greys, and goes to the core as it lies. With any others that
 * would spend a kind on each grey, and might leave none for edits. */
static bool make_directly(gmf_reader *reader, gmf_raster raster, const gmf_palette *palette) {
    static const uint8_t usual[] = {0, GMF_SAVED_UNKNOWN, GMF_WHITE - 1, GMF_WHITE};
    gm_kind kinds[GMF_WHITE + 1];
    for (size_t i = 0; i < GMF_COUNT(kinds); i++) kinds[i] = (gm_kind){.cost = GMF_NO_COST};
    for (size_t i = 0; i < GMF_COUNT(usual); i++)
        kinds[usual[i]] = palette->kinds[palette->of_grey[usual[i]]];
    return gmf_make_map(reader, raster, kinds, GMF_COUNT(kinds));
}

bool gmf_picture_to_map(gmf_reader *reader, gmf_picture picture, const gmf_palette *palette) {
    gmf_raster greys = picture.raster;
    if (!picture.greys) {
        if (make_directly(reader, greys, palette)) return true;
        if (reader->error.status != GM_BAD_INPUT ||
            !gmf_picture_begin(reader, &picture, greys.width, greys.height, false))
            return false;
    }
    size_t pixels = (size_t)greys.width * (size_t)greys.height;
    for (size_t i = 0; i < pixels; i++) picture.greys[i] = palette->of_grey[greys.cells[i]];
    for (size_t i = 0; picture.alphas && i < pixels; i++)
        if (picture.alphas[i] != GMF_OPAQUE) picture.greys[i] = palette->of_transparent;
    return gmf_make_map(reader, picture.raster, palette->kinds, palette->count);
}

static void lay_on_white(gmf_reader *reader, gmf_picture *picture) {
    size_t pixels = (size_t)picture->raster.width * (size_t)picture->raster.height;
    bool any = false;
    for (size_t i = 0; i < pixels; i++) {
        unsigned ink = GMF_WHITE - picture->greys[i];
        picture->greys[i] = (uint8_t)(GMF_WHITE - ink * picture->alphas[i] / GMF_OPAQUE);
        any |= picture->alphas[i] != GMF_OPAQUE;
    }
    picture->alphas = NULL;
    if (any) gmf_note(reader, "transparent pixels are taken as they look on white");
}

bool gmf_costmap_palette(gmf_reader *reader, gmf_palette *palette) {
    gm_kind *kinds = gmf_allocate(reader, GMF_WHITE + 1, sizeof *kinds);
    if (!kinds) return false;
    *palette = (gmf_palette){.kinds = kinds, .count = GMF_WHITE + 1, .of_transparent = GMF_WHITE};
    for (int grey = 0; grey <= GMF_WHITE; grey++) {
        gmf_meaning meaning = gmf_number_meaning(reader, GMF_TYPED, grey);
        kinds[grey] = (gm_kind){meaning.symbol, meaning.cost, GM_NO_DIRECTION};
        palette->of_grey[grey] = (uint8_t)grey;
    }
    gmf_state_rule(reader, GMF_TYPED, true);
    return true;
}

static bool read_heights(gmf_reader *reader, const gmf_picture *picture) {
    double *heights = gmf_stack_heights(reader, picture->raster.width, picture->raster.height);
    size_t pixels = (size_t)picture->raster.width * (size_t)picture->raster.height;
    for (size_t i = 0; heights && i < pixels; i++) {
        double value = picture->samples ? picture->samples[i] : picture->raster.cells[i];
        bool clear = picture->alphas && !picture->alphas[i];
        heights[i] = gmf_number_meaning(reader, GMF_TYPED, clear ? NAN : value).height;
    }
    return heights != NULL;
}

bool gmf_read_picture(gmf_reader *reader, gmf_span content) {
    gmf_picture picture;
    if (!gmf_decode_picture(reader, content, &picture)) return false;
    if (reader->purpose == GMF_HEIGHTS) return read_heights(reader, &picture);
    gm_kind kinds[] = {gmf_named_kind(reader, ".", 1), gmf_named_kind(reader, "#", GM_WALL)};
    gmf_palette palette = {.kinds = kinds, .count = GMF_COUNT(kinds)};
    if (reader->purpose == GMF_GROUND) {
        gmf_state_rule(reader, GMF_TYPED, true);
    } else if (reader->costmap) {
        if (!gmf_costmap_palette(reader, &palette)) return false;
    } else {
        if (picture.alphas) lay_on_white(reader, &picture);
        for (int grey = 0; grey < FIRST_LIGHT; grey++) palette.of_grey[grey] = 1;
        GMF_RULE(reader, "a pixel is a cell; dark pixels, with a grey under %d of 255, are walls",
                 FIRST_LIGHT);
    }
    return gmf_picture_to_map(reader, picture, &palette);
}
