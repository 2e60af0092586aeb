/* formats.c: reads every sample, whole, short of memory and damaged; and tries the other calls. */
#define _DEFAULT_SOURCE

#include "ledger.h"
#include "samples.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

enum { ROOM = 4096 };

/* ---- The samples ---- */

static const char *name_of(const sample *given) {
    return given->text ? given->text : given->path;
}

static bool supply(void *context, const char *path, const void **bytes, size_t *length) {
    const sample *given = context;
    if (strncmp(path, "./", 2) == 0) path += 2;
    for (size_t i = 0; i < sizeof given->files / sizeof *given->files; i++) {
        if (!given->files[i][0] || strcmp(given->files[i][0], path) != 0) continue;
        *bytes = given->files[i][1];
        *length = strlen(given->files[i][1]);
        return true;
    }
    return false;
}

static gm_read_options options_of(const sample *given, const gm_allocator *allocator) {
    gm_read_options options = given->options;
    options.size = sizeof options;
    options.allocator = allocator;
    options.folder = ".";
    options.supply = supply;
    options.supply_context = (void *)given;
    if (!options.skip_lines) options.skip_lines = -1;
    if (!options.skip_columns) options.skip_columns = -1;
    if (!options.free_thresh) options.free_thresh = -1;
    if (!options.occupied_thresh) options.occupied_thresh = -1;
    return options;
}

static gm_status read_sample(const sample *given, ledger *book, gm_map_file **file,
                             gm_error *error) {
    gm_allocator allocator = ledger_allocator(book);
    gm_read_options options = options_of(given, &allocator);
    gm_piece *piece = NULL;
    if (given->piece)
        assert_int_equal(gm_piece_parse(given->piece, strlen(given->piece), NULL, &piece, NULL),
                         GM_OK);
    options.piece = piece;
    gm_status status =
        given->text ? gm_map_file_parse(given->text, strlen(given->text), &options, file, error)
                    : gm_map_file_open(given->path, &options, file, error);
    gm_piece_free(piece);
    return status;
}

static bool has_fence(const gm_map *map, gm_cell a, gm_cell b, int32_t z) {
    enum { MOST = 64 };
    gm_fence fences[MOST];
    int32_t layers[MOST];
    size_t count = gm_map_fences(map, fences, MOST);
    assert_in_range(gm_map_fence_layers(map, layers, MOST), 0, MOST);
    for (size_t i = 0; i < count; i++)
        if (memcmp(&fences[i], &(gm_fence){a, b}, sizeof *fences) == 0 &&
            (layers[i] == z || layers[i] == GM_EVERY_LAYER))
            return true;
    return false;
}

static char *draw_cell(const gm_map *map, int32_t x, int32_t y, int32_t z, char *out) {
    gm_kind kind = gm_map_cell_in(map, x, y, z);
    if (kind.cost == 1 || kind.cost == GM_WALL)
        *out++ = kind.cost == 1 ? '.' : '#';
    else
        out += sprintf(out, "[%.15g]", kind.cost);
    if (kind.arrow) *out++ = "^>v<"[kind.arrow / 2];
    if (gm_map_elevation(map, x, y, z)) out += sprintf(out, "(%g)", gm_map_elevation(map, x, y, z));
    if (has_fence(map, (gm_cell){x, y}, (gm_cell){x + 1, y}, z)) *out++ = '!';
    if (has_fence(map, (gm_cell){x, y}, (gm_cell){x, y + 1}, z)) *out++ = '_';
    return out;
}

static void draw_cells(const gm_map *map, char *out) {
    for (int32_t z = 0; z < gm_map_layers(map); z++) {
        for (int32_t y = 0; y < gm_map_height(map); y++) {
            if (y || z) *out++ = y ? '/' : '|';
            for (int32_t x = 0; x < gm_map_width(map); x++) out = draw_cell(map, x, y, z, out);
        }
    }
    *out = '\0';
}

static char *list_place(char *out, const char *name, gm_cell cell, int32_t layer) {
    out += sprintf(out, " %s%d,%d", name, cell.x, cell.y);
    return layer ? out + sprintf(out, ",%d", layer) : out;
}

static bool has_marks(const gm_map_file *file, const char *expected) {
    char found[ROOM] = "";
    char *out = found;
    size_t count = 0;
    const gm_cell *cells = gm_map_file_starts(file, &count);
    for (size_t i = 0; i < count; i++)
        out = list_place(out, "S", cells[i], gm_map_file_start_layers(file)[i]);
    cells = gm_map_file_goals(file, &count);
    for (size_t i = 0; i < count; i++)
        out = list_place(out, "G", cells[i], gm_map_file_goal_layers(file)[i]);
    const gm_named_place *place = NULL;
    for (size_t i = 0; (place = gm_map_file_place(file, i)); i++) {
        out = list_place(out, place->name, place->cell, place->layer);
        if (place->angle >= 0) out += sprintf(out, ":%.0f", place->angle);
    }
    if (strcmp(found + 1, expected) == 0) return true;
    print_error("the marks are%s\n", found);
    return false;
}

static bool has_note(const gm_map_file *file, const char *part) {
    for (size_t i = 0; gm_map_file_note(file, i); i++)
        if (strstr(gm_map_file_note(file, i), part)) return true;
    return false;
}

static bool reads_as_promised(const sample *given) {
    ledger book = {0};
    gm_map_file *file = NULL;
    gm_error error;
    gm_status status = read_sample(given, &book, &file, &error);
    char found[ROOM];
    bool right = false;
    if (status == GM_OK) {
        draw_cells(gm_map_file_map(file), found);
        right = given->cells && strcmp(found, given->cells) == 0 && *gm_map_file_rule(file) &&
                (!given->marks || has_marks(file, given->marks)) &&
                (given->note ? has_note(file, given->note) : !gm_map_file_note(file, 0)) &&
                (!given->format || strcmp(gm_map_file_format(file), given->format) == 0);
        if (!right && gm_map_file_note(file, 0)) print_error("%s\n", gm_map_file_note(file, 0));
    } else {
        snprintf(found, sizeof found, "%d:%d: %s", error.line, error.column, error.message);
        right = given->refusal && strstr(found, given->refusal) && !file &&
                status == (given->too_large ? GM_TOO_LARGE : GM_BAD_INPUT);
    }
    gm_map_file_free(file);
    if (!right) print_error("%s\ngave %s\n\n", name_of(given), found);
    assert_int_equal(book.live_blocks, 0);
    assert_in_range(book.peak_bytes, 0, 1 << 20); /* whatever a header promises */
    return right;
}

static bool fails_cleanly_without_memory(const sample *given) {
    for (size_t turn = 2;; turn++) {
        ledger book = {.fail_at = turn / 2, .keep_failing = turn % 2};
        gm_map_file *file = NULL;
        gm_error error = {0};
        gm_status status = read_sample(given, &book, &file, &error);
        bool clean = status == GM_NO_MEMORY && error.status == status && !file;
        gm_map_file_free(file);
        assert_int_equal(book.live_blocks, 0);
        if (!book.refusals) return turn > 2;
        if (clean) continue;
        print_error("%s\nwithout allocation %zu gave %s\n\n", name_of(given), turn / 2,
                    error.message);
        return false;
    }
}

/* The copy has no byte to spare, so that the sanitizers see any reading past its end. */
static bool gives_map_or_reason(const sample *given, const char *bytes, size_t length) {
    char *copy = memcpy(must_allocate(length ? length : 1, 1), bytes, length);
    ledger book = {0};
    gm_allocator allocator = ledger_allocator(&book);
    gm_read_options options = options_of(given, &allocator);
    gm_map_file *file = NULL;
    gm_error error = {0};
    gm_status status = gm_map_file_parse(copy, length, &options, &file, &error);
    bool right = status == GM_OK ? gm_map_width(gm_map_file_map(file)) > 0
                                 : status != GM_NO_MEMORY && status == error.status &&
                                       *error.message && !strchr(error.message, '\n');
    gm_map_file_free(file);
    free(copy);
    if (!right) print_error("%s\ndamaged, gave '%s'\n\n", name_of(given), error.message);
    return right && !book.live_blocks;
}

static bool survives_damage(const sample *given) {
    if (!given->cells) return true;
    char bytes[ROOM];
    size_t length = 0;
    if (given->text) {
        length = (size_t)snprintf(bytes, sizeof bytes, "%s", given->text);
    } else {
        FILE *stream = fopen(given->path, "rb");
        assert_non_null(stream);
        length = fread(bytes, 1, sizeof bytes, stream);
        fclose(stream);
    }
    bool right = true;
    for (size_t i = 0; right && i < length; i++) {
        char kept = bytes[i];
        right = gives_map_or_reason(given, bytes, i);
        const char changes[] = {(char)(kept ^ 1), (char)(i % 2 ? 0xFF : 0)};
        for (size_t change = 0; right && change < sizeof changes; change++) {
            bytes[i] = changes[change];
            right = gives_map_or_reason(given, bytes, length);
        }
        bytes[i] = kept;
    }
    return right;
}

/* A build may leave out an outside library, and must then say which. */
static bool is_left_out(const sample *given) {
    ledger book = {0};
    gm_map_file *file = NULL;
    gm_error error = {0};
    (void)read_sample(given, &book, &file, &error);
    gm_map_file_free(file);
    return !ALL_LIBRARIES && strstr(error.message, "it was made without");
}

static void check_samples(bool (*holds)(const sample *)) {
    static const sample *const groups[] = ALL_SAMPLES;
    size_t faults = 0;
    for (size_t i = 0; i < sizeof groups / sizeof(const sample *); i++)
        for (const sample *given = groups[i]; name_of(given); given++)
            faults += !is_left_out(given) && !holds(given);
    assert_int_equal(faults, 0);
}

static void every_sample_gives_its_map_or_its_refusal(void **unused) {
    (void)unused;
    check_samples(reads_as_promised);
}

static void any_allocation_may_fail(void **unused) {
    (void)unused;
    check_samples(fails_cleanly_without_memory);
}

static void a_cut_or_changed_file_gives_a_map_or_a_reason(void **unused) {
    (void)unused;
    check_samples(survives_damage);
}

/* ---- The other calls ---- */

static gm_map_file *parsed(const char *text, gm_read_options options) {
    gm_map_file *file = NULL;
    assert_int_equal(gm_map_file_parse(text, strlen(text), &options, &file, NULL), GM_OK);
    return file;
}

static void starts_goals_arrows_and_symbols_are_kept(void **unused) {
    (void)unused;
    static const char *const spellings[] = {"S>G\n~S#\n", "S>G\r\n~S#\n\n", "S,>,G\n~,S,#",
                                            "[\"S>G\", \"~S#\"]"};
    for (size_t i = 0; i < 2 * sizeof spellings / sizeof *spellings; i++) {
        gm_read_options options = gm_read_defaults();
        options.legend = "~=3";
        options.costs = i % 2;
        gm_map_file *file = parsed(spellings[i / 2], options);
        gm_map *map = gm_map_file_take(file);
        assert_null(gm_map_file_map(file));
        size_t count = 0;
        const gm_cell *cells = gm_map_file_starts(file, &count);
        assert_int_equal(count, 2);
        assert_memory_equal(cells, ((gm_cell[]){{0, 0}, {1, 1}}), 2 * sizeof *cells);
        cells = gm_map_file_goals(file, &count);
        assert_true(count == 1 && cells->x == 2 && cells->y == 0);
        gm_map_file_free(file);
        assert_int_equal(gm_map_cell(map, 1, 0).arrow, GM_EAST);
        assert_string_equal(gm_map_cell(map, 0, 1).symbol, "~");
        gm_map_free(map);
    }
}

static void more_costs_than_kinds_stay_exact(void **unused) {
    (void)unused;
    char text[ROOM];
    size_t used = 0;
    for (int i = 0; i < 400; i++)
        used += (size_t)sprintf(text + used, "%d.5%c", i, i % 20 == 19 ? '\n' : ',');
    gm_read_options options = gm_read_defaults();
    options.costs = true;
    gm_map_file *file = parsed(text, options);
    for (int i = 0; i < 400; i++)
        assert_true(gm_map_cell(gm_map_file_map(file), i % 20, i / 20).cost == i + 0.5);
    gm_map_file_free(file);
    assert_true(fails_cleanly_without_memory(&(sample){text, .options.costs = true}));
}

static void a_costmap_of_every_byte_can_be_edited(void **unused) {
    (void)unused;
    char text[ROOM] = "0";
    for (int cost = 1; cost < 256; cost++) sprintf(text + strlen(text), ",%d", cost);
    gm_read_options options = gm_read_defaults();
    options.costs = true;
    gm_map_file *file = parsed(text, options);
    gm_map *map = gm_map_file_map(file);
    for (int x = 0; x < 256; x++) assert_true(gm_map_cell(map, x, 0).cost == x);
    assert_int_equal(
        gm_map_set_cells(map, (gm_rect){0, 0, 1, 1}, (gm_kind){.symbol = "~", .cost = 2}, NULL),
        GM_OK);
    gm_map_file_free(file);
}

static void a_picture_of_every_grey_can_be_edited(void **unused) {
    (void)unused;
    char text[ROOM] = "P2 256 1 255";
    for (int grey = 0; grey < 256; grey++) sprintf(text + strlen(text), " %d", grey);
    gm_map_file *file = parsed(text, gm_read_defaults());
    gm_map *map = gm_map_file_map(file);
    assert_int_equal(gm_map_wall_count(map), 128);
    assert_int_equal(
        gm_map_set_cells(map, (gm_rect){0, 0, 1, 1}, (gm_kind){.symbol = "~", .cost = 2}, NULL),
        GM_OK);
    gm_map_file_free(file);
}

static void a_large_file_is_read_from_a_path_up_to_the_limit(void **unused) {
    (void)unused;
    char path[] = "/tmp/gridmove-XXXXXX";
    FILE *stream = fdopen(mkstemp(path), "wb");
    assert_non_null(stream);
    /* 128 KiB, so that the file ends where a page does. */
    for (int i = 0; i < 512 * 256; i++)
        fputc(i % 512 == 511 ? '\n' : ".#"[i % 512 == i / 512], stream);
    assert_int_equal(fflush(stream), 0);
    gm_map_file *file = NULL;
    assert_int_equal(gm_map_file_open(path, NULL, &file, NULL), GM_OK);
    assert_int_equal(gm_map_wall_count(gm_map_file_map(file)), 256);
    assert_true(gm_map_cell(gm_map_file_map(file), 255, 255).cost == GM_WALL);
    gm_map_file_free(file);
    assert_true(fails_cleanly_without_memory(&(sample){.path = path}));
    assert_int_equal(ftruncate(fileno(stream), GM_MAX_FILE_BYTES + 1), 0);
    assert_true(
        reads_as_promised(&(sample){.path = path, .refusal = "512 MiB", .too_large = true}));
    fclose(stream);
    remove(path);
    assert_true(reads_as_promised(&(sample){.path = path, .refusal = "no such file"}));
}

static void a_map_in_memory_opens_no_file_without_a_folder(void **unused) {
    (void)unused;
    if (!ALL_LIBRARIES) skip();
    const char *text = "<map width='1' height='1'><tileset source='tiles.tsx'/></map>";
    gm_map_file *file = NULL;
    gm_error error;
    assert_int_equal(gm_map_file_parse(text, strlen(text), NULL, &file, &error), GM_BAD_INPUT);
    assert_non_null(strstr(error.message, "has no folder"));
}

static void a_hexagonal_layout_follows_the_first_row_of_the_chunks(void **unused) {
    (void)unused;
    if (!ALL_LIBRARIES) skip();
    gm_map_file *file =
        parsed("<map width='1' height='1' orientation='hexagonal' staggeraxis='y' "
               "staggerindex='odd'><layer name='Walls'><data encoding='csv'>"
               "<chunk x='0' y='-1' width='1' height='1'>0</chunk></data></layer></map>",
               gm_read_defaults());
    assert_int_equal(gm_map_file_layout(file), GM_LAYOUT_HEX_EVEN_ROWS);
    gm_map_file_free(file);
}

static gm_status corner_to_corner(const char *text, const char *name) {
    gm_map_file *file = parsed(text, gm_read_defaults());
    gm_piece *piece = NULL;
    gm_planner *planner = NULL;
    gm_plan *plan = NULL;
    assert_int_equal(gm_piece_named(name, 0, NULL, &piece, NULL), GM_OK);
    assert_int_equal(gm_planner_new(gm_map_file_map(file), piece, NULL, &planner, NULL), GM_OK);
    gm_place ends[] = {gm_at(0, 0), gm_at(9, 9)};
    gm_query query = gm_query_defaults();
    query.starts = &ends[0];
    query.goals = &ends[1];
    query.start_count = query.goal_count = 1;
    gm_status status = gm_planner_solve(planner, &query, &plan, NULL);
    gm_plan_free(plan);
    gm_planner_free(planner);
    gm_piece_free(piece);
    gm_map_file_free(file);
    return status;
}

static void a_thin_wall_at_any_angle_parts_the_map(void **unused) {
    (void)unused;
    if (!ALL_LIBRARIES) skip();
    static const char *const maps[][2] = {
        {"'orthogonal'", "octile"},
        {"'hexagonal' staggeraxis='y' staggerindex='odd'", "hex"},
        {"'hexagonal' staggeraxis='y' staggerindex='even'", "hex:even-rows"},
        {"'hexagonal' staggeraxis='x' staggerindex='odd'", "hex:odd-columns"},
        {"'hexagonal' staggeraxis='x' staggerindex='even'", "hex:even-columns"}};
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        for (int turn = 0; turn <= 90; turn++) {
            char text[ROOM];
            snprintf(text, sizeof text,
                     "<map width='10' height='10' tilewidth='16' tileheight='16' hexsidelength='8' "
                     "orientation=%s><objectgroup name='Collision'><object x='%d' y='70' "
                     "rotation='%d'><polygon points='0,-500 0,500 %d,500 %d,-500'/></object>"
                     "</objectgroup></map>",
                     maps[i][0], 62 + turn % 17, turn, turn % 13, turn % 13);
            assert_int_equal(corner_to_corner(text, maps[i][1]), GM_UNREACHABLE);
        }
    }
}

static void a_side_of_a_tile_governs_entering_and_not_leaving(void **unused) {
    (void)unused;
    if (!ALL_LIBRARIES) skip();
    gm_map_file *file = parsed(
        "<map width='3' height='1'><tileset><tile id='1'><properties>"
        "<property name='ge_collide_left' value='true'/><property name='ge_cost_right' value='5'/>"
        "</properties></tile></tileset><layer><data encoding='csv'>1,2,1</data></layer></map>",
        gm_read_defaults());
    const gm_link expected[] = {{{1, 0}, {0, 0}, 1}, {{1, 0}, {2, 0}, 1}, {{2, 0}, {1, 0}, 5}};
    gm_link links[3];
    assert_int_equal(gm_map_links(gm_map_file_map(file), links, 3), 3);
    assert_memory_equal(links, expected, sizeof expected);
    assert_int_equal(gm_map_fences(gm_map_file_map(file), NULL, 0), 2);
    gm_map_file_free(file);
}

static void a_piece_may_name_a_tile_by_its_number_or_class(void **unused) {
    (void)unused;
    if (!ALL_LIBRARIES) skip();
    const char *text = "terrain ice 2\nterrain 300 wall\nmove step by 1,0";
    gm_piece *piece = NULL;
    assert_int_equal(gm_piece_parse(text, strlen(text), NULL, &piece, NULL), GM_OK);
    gm_read_options options = gm_read_defaults();
    options.piece = piece;
    gm_map_file *file = parsed("<map width='3' height='1'><tileset><tile id='1' type='ice'/>"
                               "</tileset><layer><data encoding='csv'>1,2,300</data></layer></map>",
                               options);
    gm_piece_free(piece);
    const char *const symbols[] = {".", "ice", "300"};
    for (int x = 0; x < 3; x++)
        assert_string_equal(gm_map_cell(gm_map_file_map(file), x, 0).symbol, symbols[x]);
    gm_map_file_free(file);
}

static void an_sbpl_environment_gives_its_speeds_and_its_frame(void **unused) {
    (void)unused;
    gm_map_file *file = parsed("discretization(cells): 2 1 obsthresh: 9 cost_inscribed_thresh: 8 "
                               "cellsize(meters): 0.1 nominalvel(mpersecs): 0.5 environment: 0 8",
                               gm_read_defaults());
    double value = 0;
    assert_true(gm_map_file_setting(file, "speed", &value) && value == 0.5);
    assert_false(gm_map_file_setting(file, "turn_time", &value));
    assert_true(gm_map_file_y_down(file) && gm_map_file_frame(file).resolution == 0.1);
    assert_string_equal(gm_map_cell(gm_map_file_map(file), 1, 0).symbol, GM_INSCRIBED);
    gm_map_file_free(file);
}

static void many_small_layers_keep_their_order_in_little_memory(void **unused) {
    (void)unused;
    enum { LAYERS = 3000 };
    char text[3 * LAYERS];
    memset(text, '\n', sizeof text);
    for (size_t z = 0; z < LAYERS; z++) text[3 * z] = z % 7 ? '.' : '#';
    ledger book = {0};
    gm_allocator allocator = ledger_allocator(&book);
    gm_read_options options = gm_read_defaults();
    options.allocator = &allocator;
    options.layers = true;
    gm_map_file *file = NULL;
    assert_int_equal(gm_map_file_parse(text, sizeof text, &options, &file, NULL), GM_OK);
    assert_int_equal(gm_map_layers(gm_map_file_map(file)), LAYERS);
    for (int z = 0; z < LAYERS; z++)
        assert_true(gm_map_cell_in(gm_map_file_map(file), 0, 0, z).cost == (z % 7 != 0));
    assert_in_range(book.peak_bytes, 0, 16 << 20);
    gm_map_file_free(file);
}

static void options_of_the_first_release_are_taken(void **unused) {
    (void)unused;
    gm_read_options options = gm_read_defaults();
    options.size = offsetof(gm_read_options, free_thresh);
    options.heights = "past the end";
    gm_map_file_free(parsed("..", options));
}

static void metres_run_up_from_the_bottom_left_corner(void **unused) {
    (void)unused;
    if (!ALL_LIBRARIES) skip();
    gm_map_file *file = NULL;
    assert_int_equal(gm_map_file_open("room.yaml", NULL, &file, NULL), GM_OK);
    gm_frame frame = gm_map_file_frame(file);
    gm_map_file_free(file);
    gm_cell cell;
    assert_int_equal(gm_frame_cell(&frame, (gm_point){-1, 2}, &cell, NULL), GM_OK);
    assert_true(cell.x == 0 && cell.y == 2);
    assert_int_equal(gm_frame_cell(&frame, (gm_point){-0.85, 2.1}, &cell, NULL), GM_OK);
    assert_true(cell.x == 3 && cell.y == 0);
    gm_point centre = gm_frame_point(&frame, cell);
    assert_true(centre.x == -0.825 && centre.y == 2.125);
    gm_error error;
    assert_int_equal(gm_frame_cell(&frame, (gm_point){-0.75, 2}, &cell, &error), GM_BAD_INPUT);
    assert_non_null(strstr(error.message, "x runs from -1 to -0.75 m"));
}

static void any_map_may_be_given_a_resolution(void **unused) {
    (void)unused;
    gm_read_options options = gm_read_defaults();
    for (int given = 0; given < 2; given++) {
        options.resolution = given * 0.5;
        gm_map_file *file = parsed("...\n...\n", options);
        gm_frame frame = gm_map_file_frame(file);
        gm_map_file_free(file);
        gm_cell cell = {0, 0};
        assert_int_equal(gm_frame_cell(&frame, (gm_point){1.2, 0.2}, &cell, NULL),
                         given ? GM_OK : GM_BAD_INPUT);
        assert_true(cell.x == 2 * given && cell.y == given);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_gives_its_map_or_its_refusal),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_cut_or_changed_file_gives_a_map_or_a_reason),
        cmocka_unit_test(starts_goals_arrows_and_symbols_are_kept),
        cmocka_unit_test(more_costs_than_kinds_stay_exact),
        cmocka_unit_test(a_costmap_of_every_byte_can_be_edited),
        cmocka_unit_test(a_picture_of_every_grey_can_be_edited),
        cmocka_unit_test(a_large_file_is_read_from_a_path_up_to_the_limit),
        cmocka_unit_test(a_map_in_memory_opens_no_file_without_a_folder),
        cmocka_unit_test(a_hexagonal_layout_follows_the_first_row_of_the_chunks),
        cmocka_unit_test(a_thin_wall_at_any_angle_parts_the_map),
        cmocka_unit_test(a_side_of_a_tile_governs_entering_and_not_leaving),
        cmocka_unit_test(a_piece_may_name_a_tile_by_its_number_or_class),
        cmocka_unit_test(an_sbpl_environment_gives_its_speeds_and_its_frame),
        cmocka_unit_test(many_small_layers_keep_their_order_in_little_memory),
        cmocka_unit_test(options_of_the_first_release_are_taken),
        cmocka_unit_test(metres_run_up_from_the_bottom_left_corner),
        cmocka_unit_test(any_map_may_be_given_a_resolution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
