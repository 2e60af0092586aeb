/* ground.c: walls, terrain and a field's heat, as the figure's mosaic.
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
    FLOOR = 0,
    HEAT = FLOOR + TERRAIN_SHADES,
    ONE_WAY = HEAT + HEAT_SHADES,
    SOME_WALL,
    WALL = SOME_WALL + WALL_SHADES - 1
};

enum { BAND = 16, SMALLEST_ARROW = 6, SMALLEST_NUMBERED_CELL = 24 };

typedef struct block {
    float terrain; /* the dearest, as a logarithm */
    float heat;    /* the cheapest, or -1 */
    uint32_t walls : 31, one_way : 1;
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

static void survey_map(gmd_stage *stage, const survey *into) {
    gm_rect area = stage->view.area;
    for (size_t i = 0; i < (size_t)into->columns * (size_t)into->rows; i++)
        into->blocks[i] = (block){-INFINITY, -1, 0, false};
    double cost = 1;
    float logarithm = 0;
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x++) {
            gm_kind kind = gm_map_cell(stage->scene.map, area.x + x, area.y + y);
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
        }
    }
}

static gm_status survey_field(gmd_stage *stage, const survey *into, gm_error *error) {
    gm_rect area = stage->view.area;
    gmi_memory *memory = stage->view.figure->memory;
    double *costs = gmi_memory_take(memory, (size_t)area.width, BAND * sizeof *costs);
    gm_status status = costs ? GM_OK : GM_NO_MEMORY;
    for (int32_t top = 0; top < area.height && status == GM_OK; top += BAND) {
        gm_rect band = {area.x, area.y + top, area.width, (int32_t)fmin(BAND, area.height - top)};
        status = gm_field_read(stage->scene.field, band, stage->scene.field_pose, costs, area.width,
                               error);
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
            else
                shade = FLOOR + ceil(share_of(terrain, sum->terrain) * (TERRAIN_SHADES - 1) - 0.01);
            *tiles++ = (uint8_t)shade;
            if (stage->scene.field && sum->heat < 0 && walled == 0)
                stage->shown[GMD_ICON_UNREACHED] = true;
        }
    }
}

static gm_status make_mosaic(gmd_stage *stage, int32_t step, gm_error *error) {
    const gmd_view *view = &stage->view;
    gmi_memory *memory = view->figure->memory;
    gmd_mosaic *mosaic = &view->figure->mosaic;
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
    palette[ONE_WAY] = gmd_mixed(GMD_FLOOR, GMD_SKY, 0.4);
}

static void draw_hexes(const gmd_view *view, const gmd_mosaic *mosaic) {
    for (int shade = 0; shade <= WALL; shade++) {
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
            gm_direction arrow = gm_map_cell(stage->scene.map, x, y).arrow;
            if (!arrow) continue;
            gmd_chevron(view->figure, gmd_centre(view, x, y), gmd_heading(arrow),
                        view->cell * 0.22);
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
            double cost = gm_field_cost(stage->scene.field, place);
            gmi_numeral digits = gmi_print_rounded(cost, cost < 100 ? 1 : 0);
            gmd_colour ink = share_of(stage->heat, cost) > 0.7 ? GMD_WHITE : GMD_INK;
            gmd_font font = {fmin(view->cell * 0.38, 13), ink, GMD_CENTRE, false};
            if (cost < 0 || gmd_text_width(digits.text, font) > view->cell - 2) continue;
            gmd_point at = gmd_offset(gmd_centre(view, x, y), 0, font.size * 0.36);
            gmd_text(view->figure, at, font, digits.text, INFINITY);
        }
    }
}

gm_status gmd_draw_ground(gmd_stage *stage, gm_error *error) {
    const gmd_view *view = &stage->view;
    gmd_mosaic *mosaic = &view->figure->mosaic;
    stage->terrain = stage->heat = (gmd_range){INFINITY, -INFINITY};
    fill_palette(mosaic->palette);
    for (int32_t step = (int32_t)fmax(round(1 / (view->cell * GMD_DENSITY)), 1);; step *= 2) {
        gm_status status = make_mosaic(stage, step, error);
        if (status != GM_OK) return status;
        if (gmd_mosaic_runs(mosaic) <= stage->most_runs) break;
    }
    if (view->hex)
        draw_hexes(view, mosaic);
    else
        gmd_place_mosaic(view->figure);
    gmd_grid_lines(view);
    if (view->cell >= SMALLEST_ARROW) draw_arrows(stage);
    if (stage->scene.field && view->cell >= SMALLEST_NUMBERED_CELL) draw_costs(stage);
    return GM_OK;
}
