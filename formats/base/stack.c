/* stack.c: the layers of a reading, as they come, and their joining into one map. */
#include "base/reader.h"

/* A map has tables of a fixed size, so many small layers are joined as they come: so many at a time
 * that no cell is copied more than twice. */
enum { BATCH = 256 };

static bool admit(gmf_reader *reader, int32_t width, int32_t height, int32_t layers) {
    gmf_stack *stack = &reader->stack;
    if (stack->count && (width != stack->width || height != stack->height))
        return GMF_FAIL(reader, "layer %d is %s, but layer 0 is %s: all must be of one size",
                        stack->count, gmf_size_text(reader, width, height).text,
                        gmf_size_text(reader, stack->width, stack->height).text);
    stack->width = width;
    stack->height = height;
    stack->count += layers;
    return gmf_check_layers(reader, (int64_t)width * height, stack->count);
}

/* Puts one map in the place of those from `first` on. */
static bool join_from(gmf_reader *reader, size_t first, bool wrap) {
    gmf_stack *stack = &reader->stack;
    gm_map *joined = NULL;
    if (!gmf_core_did(reader,
                      gm_map_from_layers((const gm_map *const *)stack->maps + first,
                                         stack->map_count - first, wrap, reader->options.allocator,
                                         &joined, &reader->error)))
        return false;
    while (stack->map_count > first) gm_map_free(stack->maps[--stack->map_count]);
    stack->maps[stack->map_count++] = joined;
    return true;
}

bool gmf_stack_map(gmf_reader *reader, gm_map *map) {
    gmf_stack *stack = &reader->stack;
    gm_map **maps =
        gmf_grow(reader, stack->maps, &stack->map_capacity, stack->map_count + 1, sizeof(gm_map *));
    if (!maps) {
        gm_map_free(map);
        return false;
    }
    stack->maps = maps;
    maps[stack->map_count++] = map;
    if (!admit(reader, gm_map_width(map), gm_map_height(map), gm_map_layers(map))) return false;
    if (stack->map_count - stack->joined <= BATCH) return true;
    /* The last stays apart, since its reader may yet add fences to it. */
    stack->map_count--;
    bool joined = join_from(reader, stack->joined++, false);
    maps[stack->map_count++] = map;
    return joined;
}

bool gmf_make_map(gmf_reader *reader, gmf_raster raster, const gm_kind *kinds, size_t kind_count) {
    gm_map *map = NULL;
    return gmf_core_did(reader, gm_map_from_kinds(
                                    raster.cells, raster.width, raster.height, raster.stride, kinds,
                                    kind_count, reader->options.allocator, &map, &reader->error)) &&
           gmf_stack_map(reader, map);
}

bool gmf_make_map_of_costs(gmf_reader *reader, const double *costs, int32_t width, int32_t height) {
    gm_map *map = NULL;
    return gmf_core_did(reader,
                        gm_map_from_costs(costs, width, height, width, reader->options.allocator,
                                          &map, &reader->error)) &&
           gmf_stack_map(reader, map);
}

double *gmf_stack_heights(gmf_reader *reader, int32_t width, int32_t height) {
    gmf_stack *stack = &reader->stack;
    size_t cells = (size_t)width * (size_t)height;
    if (!admit(reader, width, height, 1)) return NULL;
    stack->heights = gmf_grow(reader, stack->heights, &stack->height_capacity,
                              cells * (size_t)stack->count, sizeof *stack->heights);
    return stack->heights ? stack->heights + cells * (size_t)(stack->count - 1) : NULL;
}

bool gmf_join_layers(gmf_reader *reader) {
    gmf_stack *stack = &reader->stack;
    bool wrap = reader->options.wrap;
    if ((stack->map_count > 1 || wrap) && !join_from(reader, 0, wrap)) return false;
    reader->file->map = stack->maps[--stack->map_count];
    return true;
}
