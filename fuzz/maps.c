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
    const gm_named_place *place = NULL;
    for (size_t i = 0; (place = gm_map_file_place(file, i)); i++)
        require_within(map, &place->cell, &(size_t){1});
    if (frame.width * frame.height * gm_map_layers(map) > 10000) return;
    int64_t walls = 0;
    for (int32_t i = 0; i < frame.width * frame.height * gm_map_layers(map); i++) {
        int32_t row = i / frame.width;
        double cost =
            gm_map_cell_in(map, i % frame.width, row % frame.height, row / frame.height).cost;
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

typedef struct input {
    const uint8_t *bytes;
    size_t length;
} input;

/* Any further file is the input again, or a small image, so that the file system is never asked. */
static bool supply_input(void *context, const char *path, const void **bytes, size_t *length) {
    static const char image[] = "P2 3 2 255 0 90 205 254 255 128";
    const input *own = context;
    bool pictured = strstr(path, ".p") != NULL;
    *bytes = pictured ? (const void *)image : own->bytes;
    *length = pictured ? sizeof image - 1 : own->length;
    return true;
}

/* Once with the defaults, then with options that the length picks, and as a maze. */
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
    if (dice_percent(&rolls, 20)) options.format = gm_format_name((size_t)dice_below(&rolls, 20));
    options.layers = dice_percent(&rolls, 25);
    options.wrap = dice_percent(&rolls, 5);
    options.costmap = !options.costs && dice_percent(&rolls, 20);
    options.rows_first = dice_percent(&rolls, 20);
    options.spelling = (gm_spelling)dice_below(&rolls, 3);
    if (dice_percent(&rolls, 10)) options.skip_columns = dice_below(&rolls, 3);
    if (dice_percent(&rolls, 10)) options.wall_tiles = "2,5-9,t:1";
    if (dice_percent(&rolls, 15)) options.heights = "self";
    options.own_heights = !options.heights && dice_percent(&rolls, 10);
    if (dice_percent(&rolls, 15)) options.project = "self";
    if (dice_percent(&rolls, 10)) options.keepout = options.speed_mask = "self";
    options.layer_files = LIST("self");
    options.layer_file_count = dice_percent(&rolls, 10);
    options.supply = supply_input;
    options.supply_context = &(input){bytes, length};
    read_with(bytes, length, options);
    options.format = "maze";
    if (length && bytes[0] != '<' && bytes[0] != '{') read_with(bytes, length, options);
}

void sow_maps(void) {
    const sample *const lists[] = ALL_SAMPLES;
    for (int i = 0; i < COUNT_OF(lists); i++)
        for (const sample *one = lists[i]; one->text || one->path; one++)
            if (one->text) sow("", one->text);
}
