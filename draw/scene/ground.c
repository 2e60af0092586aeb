/* ground.c: walls, terrain, heights and a field's heat, as a panel's mosaic.
 *
 * Where cells are smaller than pixels a tile sums up a block of them. Every cell is read, so that
 * a thin wall fades but never vanishes. */
#include "figure/font.h"
#include "scene/scene.h"

#include <math.h>

/* The palette. */
enum {
    TERRAIN_SHADES = 16,
    HEAT_SHADES = 64,
    WALL_SHADES = 6,
    HEIGHT_SHADES = 32,
    HILL_TERRAINS = 5,
    FLOOR = 0,
    HEAT = FLOOR + TERRAIN_SHADES,
    ONE_WAY = HEAT + HEAT_SHADES,
    SOME_WALL,
    WALL = SOME_WALL + WALL_SHADES - 1,
    NAMED,
    HILL = NAMED + GMD_TINTS, /* every height, in each of a few shades of terrain */
    SHADES = HILL + HEIGHT_SHADES * HILL_TERRAINS
};

enum {
    BAND = 128,
    SMALLEST_ARROW = 6,
    SMALLEST_LETTERED_CELL = 12,
    MOST_NAMED = 64,
    SMALLEST_NUMBERED_CELL = 24
};

typedef struct block {
    float terrain; /* the dearest, as a logarithm */
    float heat;    /* the cheapest, or -1 */
    float height;  /* the highest */
    uint32_t walls : 28, one_way : 1;
    uint32_t named : 3; /* 1 more than the tint of a symbol that the piece names, or 0 */
} block;

typedef struct survey {
    block *blocks;
    int32_t step, columns, rows; /* a block is `step` cells each way */
} survey;

static void widen(gmd_range *range, double value) {
    if (value < range->low) range->low = value;
    if (value > range->high) range->high = value;
}

static double share_of(gmd_range range, double value) {
    if (range.high <= range.low) return 0;
    return fmin(fmax((value - range.low) / (range.high - range.low), 0), 1);
}

static block *block_at(const survey *of, int32_t across, int32_t down) {
    return &of->blocks[(size_t)(down / of->step) * (size_t)of->columns + across / of->step];
}

/* The index of a symbol among the first few that the piece names, or -1. */
static int named_index(const gm_piece *piece, const char *symbol) {
    for (int i = 0; piece && *symbol && i < MOST_NAMED && gm_piece_symbol(piece, (size_t)i); i++)
        if (strcmp(gm_piece_symbol(piece, (size_t)i), symbol) == 0)
            return strcmp(symbol, ".") ? i : -1;
    return -1;
}

static void survey_map(gmd_stage *stage, const survey *into) {
    gm_rect area = stage->view.area;
    for (size_t i = 0; i < (size_t)into->columns * (size_t)into->rows; i++)
        into->blocks[i] = (block){-INFINITY, -1, -INFINITY, 0, false, 0};
    const gm_map *map = stage->scene.map;
    bool hilly = gm_map_has_heights(map);
    double cost = 1;
    float logarithm = 0;
    const char *symbol = "";
    int named = -1;
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x++) {
            gm_kind kind = gm_map_cell_in(map, area.x + x, area.y + y, stage->view.layer);
            block *sum = block_at(into, x, y);
            if (kind.cost == GM_WALL) {
                sum->walls++;
                continue;
            }
            if (kind.cost != cost) logarithm = (float)log(kind.cost);
            cost = kind.cost;
            widen(&stage->terrain, cost);
            if (logarithm > sum->terrain) sum->terrain = logarithm;
            if (kind.arrow) sum->one_way = true;
            if (kind.symbol != symbol) named = named_index(stage->scene.piece, kind.symbol);
            symbol = kind.symbol;
            if (named >= 0) sum->named = 1 + (unsigned)named % GMD_TINTS;
            if (!hilly) continue;
            double height = gm_map_elevation(map, area.x + x, area.y + y, stage->view.layer);
            widen(&stage->heights, height);
            sum->height = fmaxf(sum->height, (float)height);
        }
    }
}

static gm_status survey_field(gmd_stage *stage, const survey *into, gm_error *error) {
    gm_rect area = stage->view.area;
    gmi_memory *memory = stage->view.figure->memory;
    double *costs = gmi_memory_take(memory, (size_t)area.width,
                                    (size_t)fmin(BAND, area.height) * sizeof *costs);
    gm_status status = costs ? GM_OK : GM_NO_MEMORY;
    for (int32_t top = 0; top < area.height && status == GM_OK; top += BAND) {
        gm_rect band = {area.x, area.y + top, area.width, (int32_t)fmin(BAND, area.height - top)};
        gm_field_arrays arrays = gm_field_arrays_defaults();
        arrays.area = band;
        arrays.layer = stage->view.layer;
        arrays.pose = stage->scene.field_pose;
        arrays.costs = costs;
        status = gm_field_read_arrays(stage->scene.field, &arrays, error);
        const double *cost = costs;
        for (int32_t y = top; status == GM_OK && y < top + band.height; y++) {
            for (int32_t x = 0; x < area.width; x++, cost++) {
                if (*cost < 0) continue;
                block *sum = block_at(into, x, y);
                widen(&stage->heat, *cost);
                if (sum->heat < 0 || *cost < sum->heat) sum->heat = (float)*cost;
            }
        }
    }
    gmi_release(&memory->allocator, costs);
    return status;
}

static void choose_colours(gmd_stage *stage, const survey *from, uint8_t *tiles) {
    gm_rect area = stage->view.area;
    gmd_range terrain = {log(stage->terrain.low), log(fmax(stage->terrain.high, 0))};
    const block *sum = from->blocks;
    for (int32_t y = 0; y < area.height; y += from->step) {
        for (int32_t x = 0; x < area.width; x += from->step, sum++) {
            double cells = fmin(from->step, area.width - x) * fmin(from->step, area.height - y);
            double walled = sum->walls / cells, shade;
            if (sum->heat >= 0 && (walled < 0.5 || walled == 1))
                shade = HEAT + round(share_of(stage->heat, sum->heat) * (HEAT_SHADES - 1));
            else if (walled > 0)
                shade = SOME_WALL + floor(walled * (WALL_SHADES - 1));
            else if (sum->one_way && stage->view.cell < SMALLEST_ARROW)
                shade = ONE_WAY;
            else if (sum->named)
                shade = NAMED + sum->named - 1;
            else if (stage->heights.low < stage->heights.high)
                shade = HILL + round(share_of(stage->heights, sum->height) * (HEIGHT_SHADES - 1)) +
                        HEIGHT_SHADES *
                            ceil(share_of(terrain, sum->terrain) * (HILL_TERRAINS - 1) - 0.01);
            else
                shade = FLOOR + ceil(share_of(terrain, sum->terrain) * (TERRAIN_SHADES - 1) - 0.01);
            *tiles++ = (uint8_t)shade;
            if (stage->scene.field && sum->heat < 0 && walled == 0)
                stage->shown[GMD_ICON_UNREACHED] = true;
        }
    }
}

static gm_status make_mosaic(gmd_stage *stage, gmd_mosaic *mosaic, int32_t step, gm_error *error) {
    const gmd_view *view = &stage->view;
    gmi_memory *memory = view->figure->memory;
    mosaic->columns = (view->area.width + step - 1) / step;
    mosaic->rows = (view->area.height + step - 1) / step;
    mosaic->corner = view->corner;
    mosaic->side = view->cell * step;
    size_t count = (size_t)mosaic->columns * (size_t)mosaic->rows;
    gmi_release(&memory->allocator, mosaic->tiles);
    mosaic->tiles = gmi_memory_take(memory, count, 1);
    survey found = {gmi_memory_take(memory, count, sizeof(block)), step, mosaic->columns,
                    mosaic->rows};
    gm_status status = found.blocks && mosaic->tiles ? GM_OK : GM_NO_MEMORY;
    if (status == GM_OK) survey_map(stage, &found);
    if (status == GM_OK && stage->scene.field) status = survey_field(stage, &found, error);
    if (status == GM_OK) choose_colours(stage, &found, mosaic->tiles);
    gmi_release(&memory->allocator, found.blocks);
    return status;
}

static void fill_palette(gmd_colour *palette) {
    for (int i = 0; i < TERRAIN_SHADES; i++)
        palette[FLOOR + i] = gmd_terrain(i / (TERRAIN_SHADES - 1.0));
    for (int i = 0; i < HEAT_SHADES; i++) palette[HEAT + i] = gmd_heat(i / (HEAT_SHADES - 1.0));
    for (int i = 0; i < WALL_SHADES; i++)
        palette[SOME_WALL + i] = gmd_mixed(GMD_FLOOR, GMD_WALL_GREY, (i + 1.0) / WALL_SHADES);
    for (size_t i = 0; i < GMD_TINTS; i++) palette[NAMED + i] = gmd_tint(i);
    for (int terrain = 0; terrain < HILL_TERRAINS; terrain++)
        for (int i = 0; i < HEIGHT_SHADES; i++)
            palette[HILL + terrain * HEIGHT_SHADES + i] =
                gmd_mixed(gmd_altitude(i / (HEIGHT_SHADES - 1.0)), gmd_terrain(1),
                          0.7 * terrain / (HILL_TERRAINS - 1));
    palette[ONE_WAY] = gmd_mixed(GMD_FLOOR, GMD_SKY, 0.4);
}

static void draw_hexes(const gmd_view *view, const gmd_mosaic *mosaic) {
    for (int shade = 0; shade < SHADES; shade++) {
        gmd_path(view->figure, (gmd_style){mosaic->palette[shade], 0, 0});
        const uint8_t *tile = mosaic->tiles;
        for (int32_t y = 0; y < mosaic->rows; y++)
            for (int32_t x = 0; x < mosaic->columns; x++)
                if (*tile++ == shade) gmd_cell_shape(view, view->area.x + x, view->area.y + y, 0);
    }
}

static void draw_arrows(gmd_stage *stage) {
    const gmd_view *view = &stage->view;
    gm_rect area = view->area;
    gmd_path(view->figure, (gmd_style){0, GMD_FAINT_INK, fmax(view->cell * 0.07, 1)});
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            gm_direction arrow = gm_map_cell_in(stage->scene.map, x, y, view->layer).arrow;
            if (!arrow) continue;
            gmd_chevron(view->figure, gmd_centre(view, x, y),
                        gmd_heading(45.0 * (GM_EAST - (int)arrow)), view->cell * 0.22);
            stage->shown[GMD_ICON_ARROW] = true;
        }
    }
}

/* A cost is written where it fits in its cell, with one decimal at most. */
static void draw_costs(const gmd_stage *stage) {
    const gmd_view *view = &stage->view;
    gm_rect area = view->area;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            gm_place place = {x, y, stage->scene.field_pose};
            double cost =
                gm_field_state_cost(stage->scene.field, (gm_state){place, view->layer, NULL});
            gmi_numeral digits = gmi_print_rounded(cost, cost < 100 ? 1 : 0);
            gmd_colour ink = share_of(stage->heat, cost) > 0.7 ? GMD_WHITE : GMD_INK;
            gmd_font font = {fmin(view->cell * 0.38, 13), ink, GMD_CENTRE, false};
            if (cost < 0 || gmd_text_width(digits.text, font) > view->cell - 2) continue;
            gmd_point at = gmd_offset(gmd_centre(view, x, y), 0, font.size * 0.36);
            gmd_text(view->figure, at, font, digits.text, INFINITY);
        }
    }
}

/* Small, in a corner of the cell, clear of the route through its middle. */
static void write_in_corner(const gmd_view *view, gm_cell cell, bool top, gmd_font font,
                            const char *text) {
    double reach = view->cell * (view->hex ? 0.32 : 0.44);
    font.align = top ? GMD_LEFT : GMD_RIGHT;
    if (gmd_text_width(text, font) > 2 * reach) return;
    gmd_point at = gmd_centre(view, cell.x, cell.y);
    at = top ? gmd_offset(at, -reach, 0.72 * font.size - reach) : gmd_offset(at, reach, reach);
    gmd_text(view->figure, at, font, text, INFINITY);
}

static void draw_heights(const gmd_stage *stage) {
    const gmd_view *view = &stage->view;
    gm_rect area = view->area;
    gmd_font font = {view->cell * 0.27, gmd_faded(GMD_INK, 0.8), GMD_RIGHT, false};
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            if (gm_map_cell_in(stage->scene.map, x, y, view->layer).cost == GM_WALL) continue;
            double height = gm_map_elevation(stage->scene.map, x, y, view->layer);
            write_in_corner(view, (gm_cell){x, y}, false, font,
                            gmi_print_rounded(height, fabs(height) < 100).text);
        }
    }
}

void gmd_draw_symbols(const gmd_stage *stage) {
    const gmd_view *view = &stage->view;
    gm_rect area = view->area;
    if (view->cell < SMALLEST_LETTERED_CELL || !stage->scene.piece) return;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            gm_kind kind = gm_map_cell_in(stage->scene.map, x, y, view->layer);
            gmd_font font = {fmax(view->cell * 0.36, 8), kind.cost == GM_WALL ? GMD_WHITE : GMD_INK,
                             GMD_LEFT, true};
            if (named_index(stage->scene.piece, kind.symbol) >= 0)
                write_in_corner(view, (gm_cell){x, y}, true, font, kind.symbol);
        }
    }
}

static int32_t finest_step(const gmd_view *view) {
    return (int32_t)fmax(round(1 / (view->cell * GMD_DENSITY)), 1);
}

/* Making a mosaic widens the ranges before it chooses colours, so a lone panel needs no more. */
gm_status gmd_measure_ground(gmd_stage *stage, gm_error *error) {
    stage->terrain = stage->heights = stage->heat = (gmd_range){INFINITY, -INFINITY};
    gm_status status = GM_OK;
    for (size_t i = 1; i < stage->panel_count && status == GM_OK; i++) {
        stage->view = stage->panels[i];
        status =
            make_mosaic(stage, &stage->view.figure->mosaics[i], finest_step(&stage->view), error);
    }
    return status;
}

gm_status gmd_draw_ground(gmd_stage *stage, size_t panel, gm_error *error) {
    const gmd_view *view = &stage->view;
    gmd_mosaic *mosaic = &view->figure->mosaics[panel];
    fill_palette(mosaic->palette);
    for (int32_t step = finest_step(view);; step *= 2) {
        gm_status status = make_mosaic(stage, mosaic, step, error);
        if (status != GM_OK) return status;
        if (gmd_mosaic_runs(mosaic) <= stage->most_runs / stage->panel_count) break;
    }
    if (view->hex)
        draw_hexes(view, mosaic);
    else
        gmd_place_mosaic(view->figure, panel);
    gmd_grid_lines(view);
    if (view->cell >= SMALLEST_ARROW) draw_arrows(stage);
    if (view->cell < SMALLEST_NUMBERED_CELL) return GM_OK;
    if (stage->scene.field)
        draw_costs(stage);
    else if (stage->heights.low < stage->heights.high)
        draw_heights(stage);
    return GM_OK;
}
