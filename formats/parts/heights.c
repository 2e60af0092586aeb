/* heights.c: a second grid of the map's shape. Where it has no data, the map gets a wall. */
#include "parts/parts.h"

#include <math.h>

static bool paste_layer(gmf_reader *part, gm_map *map, double *heights, int32_t layer,
                        uint8_t *holes) {
    size_t cells = (size_t)part->stack.width * (size_t)part->stack.height;
    bool any = false;
    bool opened = false;
    for (size_t i = 0; i < cells; i++) {
        holes[i] = !isfinite(heights[i]);
        if (!holes[i]) continue;
        heights[i] = 0;
        any = true;
        size_t width = (size_t)part->stack.width;
        opened = opened || gm_map_cell_in(map, (int32_t)(i % width), (int32_t)(i / width),
                                          layer < 0 ? 0 : layer)
                                   .cost != GM_WALL;
    }
    gm_patch patch = gm_patch_defaults();
    patch.area = (gm_rect){0, 0, part->stack.width, part->stack.height};
    patch.layer = layer;
    patch.heights = heights;
    if (!gmf_core_did(part, gm_map_paste(map, &patch, &part->error))) return false;
    if (!any) return true;
    if (opened) gmf_note(part, "the cells that have no height are made walls");
    gm_kind wall = {"#", GM_WALL, GM_NO_DIRECTION};
    patch.heights = NULL;
    patch.mask = holes;
    patch.kinds = &wall;
    patch.kind_count = 1;
    patch.spare_walls = true;
    return gmf_core_did(part, gm_map_paste(map, &patch, &part->error));
}

static bool take_heights(gmf_reader *reader, gmf_reader *part) {
    const gmf_stack *own = &reader->stack;
    const gmf_stack *read = &part->stack;
    if (read->width != own->width || read->height != own->height)
        return GMF_FAIL(part, "the heights are %s, but the map is %s",
                        gmf_size_text(part, read->width, read->height).text,
                        gmf_size_text(part, own->width, own->height).text);
    if (read->count != 1 && read->count != own->count)
        return GMF_FAIL(part, "the heights have %d layers, but the map has %d", read->count,
                        own->count);
    gm_frame *frame = &reader->file->frame;
    if (!frame->resolution) {
        frame->resolution = part->file->frame.resolution;
        frame->origin = part->file->frame.origin;
    }
    size_t cells = (size_t)own->width * (size_t)own->height;
    uint8_t *holes = gmf_allocate(part, cells, 1);
    for (int32_t z = 0; holes && z < read->count; z++)
        if (!paste_layer(part, reader->file->map, read->heights + cells * (size_t)z,
                         read->count == 1 ? GM_EVERY_LAYER : z, holes))
            return false;
    return holes != NULL;
}

bool gmf_add_heights(gmf_reader *reader) {
    const gm_read_options *options = &reader->options;
    if (!options->heights && !options->own_heights) {
        if (options->height_legend)
            gmf_note(reader, "{height-legend} is ignored without {heights}");
        return true;
    }
    gmf_reader part = {
        .options = gmf_plain_options(reader), .purpose = GMF_HEIGHTS, .shape = &reader->stack};
    part.options.legend = options->height_legend;
    part.options.layers = options->layers || reader->stack.count > 1;
    if (reader->purpose == GMF_GROUND) {
        part.source.bytes = reader->ground;
        part.options.folder = options->folder;
        part.options.format = reader->file->format;
        part.options.skip_lines = options->skip_lines;
        part.options.skip_columns = options->skip_columns;
    }
    return gmf_use_part(reader, &part, options->heights, take_heights);
}
