/* maps.c: every map reader. The input is a file as it stands, so any map is a seed. */
#include "../tests/formats/samples.h"
#include "fuzz.h"

#include <string.h>

static void require_within(const gm_map *map, const gm_cell *cells, const size_t *count) {
    for (size_t i = 0; i < *count; i++)
        REQUIRE(cells[i].x >= 0 && cells[i].x < gm_map_width(map) && cells[i].y >= 0 &&
                cells[i].y < gm_map_height(map));
}

static void examine_map(gm_map_file *file) {
    const gm_map *map = gm_map_file_map(file);
    gm_frame frame = gm_map_file_frame(file);
    REQUIRE(frame.width == gm_map_width(map) && frame.height == gm_map_height(map));
    REQUIRE(frame.resolution >= 0 && *gm_map_file_format(file) && *gm_map_file_rule(file));
    for (size_t i = 0; gm_map_file_note(file, i); i++)
        REQUIRE(!strpbrk(gm_map_file_note(file, i), "\n\033"));
    size_t count = 0;
    require_within(map, gm_map_file_starts(file, &count), &count);
    require_within(map, gm_map_file_goals(file, &count), &count);
    if (frame.width * frame.height > 10000) return;
    int64_t walls = 0;
    for (int32_t i = 0; i < frame.width * frame.height; i++) {
        double cost = gm_map_cell(map, i % frame.width, i / frame.width).cost;
        REQUIRE(cost >= 0 && cost <= GM_MAX_COST);
        walls += cost == GM_WALL;
    }
    REQUIRE(walls == gm_map_wall_count(map));
}

static void read_with(const uint8_t *bytes, size_t length, gm_read_options options) {
    ledger book = {0};
    gm_allocator allocator = capped_allocator(&book);
    options.allocator = &allocator;
    gm_map_file *file = NULL;
    gm_error error = {0};
    gm_status status = gm_map_file_parse(bytes, length, &options, &file, &error);
    require_outcome(status, file, &error);
    if (file) examine_map(file);
    gm_map_file_free(file);
    REQUIRE(!book.live_blocks);
}

/* Once with the defaults, and once with options that the length picks. With no `folder`, a map
 * opens no other file. */
void fuzz_map(const uint8_t *bytes, size_t length) {
    gm_read_options options = gm_read_defaults();
    read_with(bytes, length, options);
    dice rolls = dice_seeded(length);
    options.costs = dice_percent(&rolls, 50);
    if (dice_percent(&rolls, 40)) options.legend = "~=3,D=wall,-1=1,2=0.5";
    if (dice_percent(&rolls, 30)) options.wall_layer = "Walls";
    if (dice_percent(&rolls, 30)) options.wall_property = "solid";
    if (dice_percent(&rolls, 10)) options.level = "Cave";
    if (dice_percent(&rolls, 20)) options.skip_lines = dice_below(&rolls, 3);
    if (dice_percent(&rolls, 20)) options.format = gm_format_name((size_t)dice_below(&rolls, 16));
    read_with(bytes, length, options);
}

void sow_maps(void) {
    const sample *const lists[] = {text_samples, table_samples, array_samples, picture_samples,
                                   ros_samples,  tiled_samples, ldtk_samples};
    for (int i = 0; i < COUNT_OF(lists); i++)
        for (const sample *one = lists[i]; one->text || one->path; one++)
            if (one->text) sow("", one->text);
}
