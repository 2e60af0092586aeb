/* picture.c: an image as a map: a pixel is a cell, and dark is wall. */
#include "pictures/picture.h"

#include "cells/symbols.h"
#include "readers.h"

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

bool gmf_decode_picture(gmf_reader *reader, gmf_span content, gmf_picture *picture) {
    *picture = (gmf_picture){0};
    if (gmf_is_png(reader, content)) return gmf_decode_png(reader, content, picture);
    if (gmf_is_netpbm(reader, content)) return gmf_decode_netpbm(reader, content, picture);
    if (gmf_is_bmp(reader, content)) return gmf_decode_bmp(reader, content, picture);
    return GMF_FAIL(reader, "the image is not PNG, PGM, PPM, PBM or BMP: save it as one of those");
}

static void lay_on_white(gmf_reader *reader, gmf_picture *picture) {
    size_t pixels = (size_t)picture->raster.width * (size_t)picture->raster.height;
    bool any = false;
    for (size_t i = 0; i < pixels; i++) {
        unsigned ink = GMF_WHITE - picture->greys[i];
        picture->greys[i] = (uint8_t)(GMF_WHITE - ink * picture->alphas[i] / GMF_OPAQUE);
        any |= picture->alphas[i] != GMF_OPAQUE;
    }
    if (any) gmf_note(reader, "transparent pixels are taken as they look on white");
}

bool gmf_read_picture(gmf_reader *reader, gmf_span content) {
    gmf_picture picture;
    if (!gmf_decode_picture(reader, content, &picture)) return false;
    if (picture.alphas) lay_on_white(reader, &picture);
    gm_kind dark = gmf_named_kind(reader, "#", GM_WALL);
    gm_kind light = gmf_named_kind(reader, ".", 1);
    gm_kind kinds[GMF_WHITE + 1];
    for (int grey = 0; grey <= GMF_WHITE; grey++) kinds[grey] = grey < FIRST_LIGHT ? dark : light;
    GMF_RULE(reader, "a pixel is a cell; dark pixels, with a grey under %d of 255, are walls",
             FIRST_LIGHT);
    return gmf_make_map(reader, picture.raster, kinds, GMF_COUNT(kinds));
}
