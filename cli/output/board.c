#include "output/board.h"

#include "common/layout.h"
#include "output/answer.h"
#include "output/marks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct look {
    char symbol;
    const char *colour, *meaning;
} look;

static const look LOOKS[MARK_TOTAL] = {
    [MARK_COVERED] = {'+', "36", "covered"},
    [MARK_CROSSED] = {'*', "1;36", "crossed"},
    [MARK_LINK] = {'&', "35", "link"},
    [MARK_LANDING] = {'o', "1;36", "landing"},
    [MARK_WAYPOINT] = {'W', "1;36", "waypoint"},
    [MARK_VIA] = {'V', "1;33", "on the way"},
    [MARK_STOP] = {'Z', "33", "stop"},
    [MARK_ALLY] = {'A', "32", "ally"},
    [MARK_BLOCKER] = {'B', "31", "blocker"},
    [MARK_GOAL] = {'G', "1;33", "goal"},
    [MARK_NEAREST] = {'E', "1;35", "end"},
    [MARK_START] = {'S', "1;32", "start"},
    [MARK_OBSTACLE] = {'!', "1;31", "in the way"},
};

enum { FENCE_RIGHT = 1, FENCE_BELOW = 2, CROP_MARGIN = 4, SPARE_ROWS = 6, MOST_BOARDS = 6 };

/* A glyph is one character of the board, and stands for a cell, or a block of them in a shrunken
 * map. */
typedef struct glyph {
    uint8_t mark, fences;
} glyph;

typedef struct view {
    const gm_scene *scene;
    const terminal *screen;
    gm_rect area;
    int32_t across, down; /* cells in a glyph */
    int32_t columns, rows;
    int32_t pitch;  /* characters from one glyph to the next */
    int32_t gutter; /* characters before the first */
    glyph *glyphs;
    int32_t layer;
    gmi_stagger stagger;
    bool used[MARK_TOTAL];  /* in any layer */
    double lowest, highest; /* of the ground */
} view;

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static int32_t parts(int32_t length, int32_t part) {
    return (length + part - 1) / part;
}

static int32_t digits_in(int32_t number) {
    int32_t digits = 1;
    for (; number >= 10; number /= 10) digits++;
    return digits;
}

/* ---- Choosing what to show ---- */

typedef struct bounds {
    gm_cell low, high;
} bounds;

static void widen(void *context, mark kind, int32_t x, int32_t y) {
    bounds *box = context;
    if (kind == MARK_LINK || kind == MARK_STOP || kind == MARK_ALLY || kind == MARK_BLOCKER) return;
    box->low = (gm_cell){least(box->low.x, x), least(box->low.y, y)};
    box->high = (gm_cell){most(box->high.x, x), most(box->high.y, y)};
}

static gm_rect around_marks(const gm_scene *scene, gm_rect whole) {
    bounds box = {{whole.width, whole.height}, {-1, -1}};
    visit_marks(scene, &(marker){widen, &box, GM_EVERY_LAYER, false});
    if (box.high.x < 0 || box.high.y < 0) return whole;
    int32_t margin = CROP_MARGIN + most(box.high.x - box.low.x, box.high.y - box.low.y) / 16;
    gm_rect area = {most(box.low.x - margin, 0), most(box.low.y - margin, 0), 0, 0};
    area.width = least(box.high.x + margin + 1, whole.width) - area.x;
    area.height = least(box.high.y + margin + 1, whole.height) - area.y;
    return area.width > 0 && area.height > 0 ? area : whole;
}

static view choose_view(const gm_scene *scene, const terminal *screen) {
    gm_rect whole = {0, 0, gm_map_width(scene->map), gm_map_height(scene->map)};
    gm_rect area = whole;
    view shown = {scene, screen, .across = 1, .down = 1, .gutter = digits_in(area.height - 1) + 2};
    int32_t width = screen->columns - shown.gutter - 1;
    int32_t height = screen->rows - SPARE_ROWS;
    if (scene->area.width > 0) {
        area = scene->area;
    } else if (area.width > width || area.height > height) {
        area = around_marks(scene, area);
    }
    /* A character is about twice as tall as it is wide, so glyphs of 1x2 keep the proportions. */
    while (parts(area.width, shown.across) > width || parts(area.height, shown.down) > height) {
        shown.down++;
        shown.across = parts(shown.down, 2);
    }
    bool whole_fits =
        parts(whole.width, shown.across) <= width && parts(whole.height, shown.down) <= height;
    if (whole_fits && scene->area.width <= 0) area = whole;
    shown.area = area;
    shown.pitch = shown.down == 1 && 2 * area.width <= width ? 2 : 1;
    shown.columns = parts(area.width, shown.across);
    shown.rows = parts(area.height, shown.down);
    shown.glyphs = allocate((size_t)shown.columns * (size_t)shown.rows, sizeof(glyph));
    return shown;
}

/* ---- Filling the glyphs ---- */

static glyph *glyph_at(const view *shown, int32_t x, int32_t y) {
    x -= shown->area.x;
    y -= shown->area.y;
    if (x < 0 || y < 0 || x >= shown->area.width || y >= shown->area.height) return NULL;
    return &shown->glyphs[y / shown->down * shown->columns + x / shown->across];
}

static void stamp(void *context, mark kind, int32_t x, int32_t y) {
    glyph *target = glyph_at(context, x, y);
    if (target && kind > target->mark) target->mark = (uint8_t)kind;
}

/* Marks the glyphs afresh with what is in a layer, or in all. */
static void stamp_layer(view *shown, int32_t layer) {
    size_t count = (size_t)shown->columns * (size_t)shown->rows;
    memset(shown->glyphs, 0, count * sizeof(glyph));
    visit_marks(shown->scene, &(marker){stamp, shown, layer, shown->down <= 2});
    for (size_t i = 0; i < count; i++) shown->used[shown->glyphs[i].mark] = true;
}

/* Of the cells that have a glyph each. */
static void measure_heights(view *shown, int32_t layer) {
    const gm_map *map = shown->scene->map;
    gm_rect area = shown->area;
    if (shown->down > 1 || !gm_map_has_heights(map)) return;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            if (gm_map_cell_in(map, x, y, layer).cost == GM_WALL) continue;
            shown->lowest = fmin(shown->lowest, gm_map_elevation(map, x, y, layer));
            shown->highest = fmax(shown->highest, gm_map_elevation(map, x, y, layer));
        }
    }
}

static void place_fences(const view *shown) {
    size_t count = gm_map_fences(shown->scene->map, NULL, 0);
    gm_fence *fences = allocate(count, sizeof *fences);
    int32_t *layers = allocate(count, sizeof *layers);
    gm_map_fences(shown->scene->map, fences, count);
    gm_map_fence_layers(shown->scene->map, layers, count);
    for (size_t i = 0; i < count; i++) {
        if (layers[i] >= 0 && layers[i] != shown->layer) continue;
        gm_cell a = fences[i].a;
        gm_cell b = fences[i].b;
        glyph *target = glyph_at(shown, least(a.x, b.x), least(a.y, b.y));
        if (target) target->fences |= a.y == b.y ? FENCE_RIGHT : FENCE_BELOW;
    }
    free(fences);
    free(layers);
}

static bool piece_names(const gm_piece *piece, const char *symbol) {
    for (size_t i = 0; piece && gm_piece_symbol(piece, i); i++)
        if (strcmp(gm_piece_symbol(piece, i), symbol) == 0) return true;
    return false;
}

static bool digits_are_heights(const view *shown) {
    return shown->lowest >= 0 && shown->highest <= 9 && shown->highest - shown->lowest >= 2;
}

static char height_symbol(const view *shown, double height) {
    double share = (height - shown->lowest) / (shown->highest - shown->lowest);
    return (char)('0' + lround(digits_are_heights(shown) ? height : 9 * share));
}

/* A symbol of the map's own is shown, unless a mark on the board looks the same. */
static char terrain_symbol(const view *shown, int32_t x, int32_t y) {
    gm_kind kind = gm_map_cell_in(shown->scene->map, x, y, shown->layer);
    bool named = piece_names(shown->scene->piece, kind.symbol);
    bool hilly = shown->highest > shown->lowest;
    if (kind.cost == GM_WALL) return '#';
    if (kind.arrow) return " ^ > v <"[kind.arrow];
    if (hilly && !named)
        return height_symbol(shown, gm_map_elevation(shown->scene->map, x, y, shown->layer));
    if (kind.cost == 1 && !named) return '.';
    char own = kind.symbol[0];
    bool usable = own > ' ' && own < 0x7f && !kind.symbol[1] && own != '#' && own != '.';
    for (mark other = MARK_COVERED; other < MARK_TOTAL; other++)
        usable &= !shown->used[other] || own != LOOKS[other].symbol;
    if (kind.cost == 1 && !usable) return own == '.' ? '.' : '?';
    if (usable) return own;
    return (char)(kind.cost < 10 && kind.cost == (int)kind.cost ? '0' + (int)kind.cost : '~');
}

/* A block is judged by at most 16x16 of its cells, so that a huge map draws as fast as any. */
static char block_symbol(const view *shown, int32_t left, int32_t top) {
    int32_t right = least(left + shown->across, shown->area.x + shown->area.width);
    int32_t bottom = least(top + shown->down, shown->area.y + shown->area.height);
    int32_t walls = 0;
    int32_t cells = 0;
    for (int32_t y = top; y < bottom; y += parts(shown->down, 16))
        for (int32_t x = left; x < right; x += parts(shown->across, 16), cells++)
            walls += gm_map_cell_in(shown->scene->map, x, y, shown->layer).cost == GM_WALL;
    if (2 * walls >= cells) return '#';
    return walls ? ':' : '.';
}

/* ---- Printing ---- */

static void print_ruler(text *out, const view *shown) {
    size_t start = out->length;
    int32_t width = digits_in(shown->area.x + shown->area.width - 1);
    int32_t every = shown->pitch == 2 ? 5 : 10;
    if (width < shown->pitch) every = 1;
    for (int32_t column = 0; column < shown->columns; column += every) {
        int32_t indent = shown->gutter + column * shown->pitch;
        if (indent + width > shown->screen->columns) break;
        text_repeat(out, ' ', start + (size_t)indent - out->length);
        text_number(out, shown->area.x + column * shown->across);
    }
    text_end_line(out);
}

static void print_glyph(text *out, const view *shown, mark kind, int32_t x, int32_t y) {
    if (kind != MARK_NONE) {
        terminal_put(out, shown->screen, LOOKS[kind].colour, LOOKS[kind].symbol);
        return;
    }
    char symbol = (char)(shown->down > 1 ? block_symbol(shown, x, y) : terrain_symbol(shown, x, y));
    terminal_put(out, shown->screen, symbol == '.' ? "2" : NULL, symbol);
}

static void print_row(text *out, const view *shown, int32_t index) {
    const glyph *glyphs = &shown->glyphs[(size_t)index * (size_t)shown->columns];
    int32_t y = shown->area.y + index * shown->down;
    int shift = shown->pitch == 2 &&
                shown->stagger == (y % 2 ? GMI_ODD_ROWS_SHIFTED : GMI_EVEN_ROWS_SHIFTED);
    text_format(out, "%*d  %*s", shown->gutter - 2, y, shift, "");
    bool fence_below = false;
    for (int32_t i = 0; i < shown->columns; i++) {
        print_glyph(out, shown, glyphs[i].mark, shown->area.x + i * shown->across, y);
        if (shown->pitch == 2) text_char(out, glyphs[i].fences & FENCE_RIGHT ? '|' : ' ');
        fence_below |= (glyphs[i].fences & FENCE_BELOW) != 0;
    }
    text_end_line(out);
    if (!fence_below) return;
    text_repeat(out, ' ', (size_t)shown->gutter + (size_t)shift);
    for (int32_t i = 0; i < shown->columns; i++)
        text_add(out, glyphs[i].fences & FENCE_BELOW ? "- " : "  ");
    text_end_line(out);
}

static void print_key(text *out, const view *shown) {
    static const mark order[] = {MARK_START,    MARK_GOAL,    MARK_NEAREST, MARK_VIA,
                                 MARK_WAYPOINT, MARK_LANDING, MARK_CROSSED, MARK_COVERED,
                                 MARK_OBSTACLE, MARK_BLOCKER, MARK_ALLY,    MARK_STOP,
                                 MARK_LINK};
    size_t start = out->length;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (!shown->used[order[i]]) continue;
        const look *entry = &LOOKS[order[i]];
        terminal_put(out, shown->screen, entry->colour, entry->symbol);
        text_format(out, " %s  ", entry->meaning);
    }
    if (out->length > start) text_end_line(out);
    if (digits_are_heights(shown)) {
        text_add(out, "Digits are heights.\n");
    } else if (shown->highest > shown->lowest) {
        text_format(out, "Digits are heights: 0 is %g and 9 is %g.\n", shown->lowest,
                    shown->highest);
    }
    if (shown->stagger >= GMI_ODD_COLUMNS_SHIFTED)
        text_format(out, "The %s columns lie half a cell lower than shown.\n",
                    shown->stagger == GMI_ODD_COLUMNS_SHIFTED ? "odd" : "even");
    const gm_map *map = shown->scene->map;
    gm_rect area = shown->area;
    if (area.width < gm_map_width(map) || area.height < gm_map_height(map))
        text_format(out, "Shown: %d,%d to %d,%d of a %dx%d map.\n", area.x, area.y,
                    area.x + area.width - 1, area.y + area.height - 1, gm_map_width(map),
                    gm_map_height(map));
    if (shown->down > 1)
        text_format(out, "A character is %dx%d cells; ':' has some walls.\n", shown->across,
                    shown->down);
}

void draw_board(text *out, const gm_scene *scene, const terminal *screen) {
    view shown = choose_view(scene, screen);
    shown.stagger = scene->layout ? (gmi_stagger)scene->layout : gmi_piece_stagger(scene->piece);
    shown.lowest = INFINITY;
    shown.highest = -INFINITY;
    int32_t layers[MOST_BOARDS];
    size_t count = gmi_layers_to_show(scene->map, scene->plan, layers, MOST_BOARDS);
    bool merged = count == 0;
    if (merged) layers[count++] = gm_plan_state(scene->plan, 0).layer;
    for (size_t i = 0; i < count; i++) {
        if (count > 1) stamp_layer(&shown, layers[i]);
        measure_heights(&shown, layers[i]);
    }
    int32_t all = gm_map_layers(scene->map);
    for (size_t i = 0; i < count; i++) {
        shown.layer = layers[i];
        stamp_layer(&shown, merged ? GM_EVERY_LAYER : shown.layer);
        if (shown.pitch == 2) place_fences(&shown);
        if (all > 1)
            text_format(out, "%sLayer %d%s\n", i ? "\n" : "", shown.layer,
                        merged ? ", with the route of every layer" : "");
        print_ruler(out, &shown);
        for (int32_t row = 0; row < shown.rows; row++) print_row(out, &shown, row);
    }
    print_key(out, &shown);
    if (count < (size_t)all) text_format(out, "Shown: %zu of %d layers.\n", count, all);
    free(shown.glyphs);
}
