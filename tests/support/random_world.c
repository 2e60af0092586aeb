#include "ledger.h"
#include "random.h"

#include <math.h>
#include <stdlib.h>

/* What a piece asks of a world. */
typedef struct needs {
    int span, area; /* of its largest pose */
    int steps;      /* the oracle's work for each cell, rides aside */
    int rides;
} needs;

static int least(int a, int b) {
    return a < b ? a : b;
}

static int most(int a, int b) {
    return a > b ? a : b;
}

static needs needs_of(const gm_piece *piece) {
    needs need = {1, 1, 4, 0};
    for (size_t i = 0; i < gm_piece_pose_count(piece); i++) {
        const gm_pose *pose = gm_piece_pose(piece, i);
        need.area = most(need.area, (int)pose->cell_count);
        need.steps += 4 + (int)pose->cell_count;
        for (size_t j = 0; j < pose->cell_count; j++)
            need.span = most(need.span, 1 + most(abs(pose->cells[j].x - pose->cells[0].x),
                                                 abs(pose->cells[j].y - pose->cells[0].y)));
    }
    for (size_t i = 0; i < gm_piece_move_count(piece); i++) {
        need.steps += 2 + (int)gm_piece_move(piece, i)->clear_count / 2;
        need.rides += gm_piece_move(piece, i)->kind != GM_PLAIN;
    }
    return need;
}

static int random_side(dice *rolls, bool large) {
    static const int edges[] = {8, 8, 16, 16, 16, 32, 32, 48, 64};
    if (large)
        return dice_percent(rolls, 25) ? dice_between(rolls, 127, 130)
                                       : dice_between(rolls, 60, 210);
    if (dice_percent(rolls, 45)) return dice_between(rolls, 2, dice_percent(rolls, 50) ? 9 : 40);
    int edge = DICE_PICK(rolls, edges);
    return edge + dice_between(rolls, -1, 1);
}

static gm_cell random_size(dice *rolls, needs need, int effort) {
    bool large = dice_percent(rolls, 6);
    gm_cell size = {random_side(rolls, large), 0};
    size.y = random_side(rolls, large);
    if (need.span > 4) size = (gm_cell){size.x + need.span, size.y + need.span};
    if (dice_percent(rolls, 8)) {
        int thin = dice_percent(rolls, 70) ? 1 : dice_between(rolls, 2, 3);
        int length = dice_between(rolls, 1, dice_percent(rolls, 70) ? 70 : 600);
        size = dice_percent(rolls, 50) ? (gm_cell){thin, length} : (gm_cell){length, thin};
    }
    if (!large) effort /= 4;
    while (size.x * size.y > 16 &&
           (int64_t)size.x * size.y * (need.steps + need.rides * (size.x + size.y) / 24) > effort) {
        bool narrower = size.y < 8 || (size.x >= 8 && dice_percent(rolls, 50));
        int32_t *side = narrower ? &size.x : &size.y;
        *side = *side * 3 / 4 + (*side < 2);
        if (size.x < 8 && size.y < 8) break;
    }
    return size;
}

gm_cell random_cell(dice *rolls, const world *land) {
    gm_cell cell = {dice_below(rolls, land->width), 0};
    cell.y = dice_below(rolls, land->height);
    return cell;
}

int32_t random_layer(dice *rolls, const world *land) {
    if (land->layers == 1 || dice_percent(rolls, 35)) return GM_EVERY_LAYER;
    return dice_below(rolls, land->layers);
}

static gm_rect random_patch(dice *rolls, const world *land, int longest) {
    gm_cell corner = random_cell(rolls, land);
    gm_rect patch = {corner.x, corner.y, dice_between(rolls, 1, longest), 0};
    patch.height = dice_between(rolls, 1, longest);
    return patch;
}

static void scatter(dice *rolls, world *land, gm_kind kind, int per_thousand) {
    for (int i = 0; i < land->width * land->height; i++)
        if (dice_below(rolls, 1000) < per_thousand) land->cells[i] = kind;
}

/* ---- Walls: each layout draws on a grid of rooms `pitch` apart, with walls one cell thick ---- */

static void draw_grid(world *land, int pitch) {
    for (int x = pitch - 1; x < land->width; x += pitch)
        world_fill(land, (gm_rect){x, 0, 1, land->height}, land->kinds[WALL_KIND]);
    for (int y = pitch - 1; y < land->height; y += pitch)
        world_fill(land, (gm_rect){0, y, land->width, 1}, land->kinds[WALL_KIND]);
}

static void draw_rooms(dice *rolls, world *land, int span) {
    int pitch = span + dice_between(rolls, 2, 16);
    draw_grid(land, pitch);
    for (int y = 0; y < land->height; y += pitch)
        for (int x = 0; x < land->width; x += pitch) {
            int along = dice_below(rolls, pitch - span);
            gm_rect east = {x + pitch - 1, y + along, 1, span};
            gm_rect south = {x + along, y + pitch - 1, span, 1};
            if (dice_percent(rolls, 80)) world_fill(land, east, land->kinds[GROUND_KIND]);
            if (dice_percent(rolls, 80)) world_fill(land, south, land->kinds[GROUND_KIND]);
        }
}

static void draw_maze(dice *rolls, world *land, int span) {
    static const gm_cell ways[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int pitch = span + 1 + (dice_percent(rolls, 60) ? 0 : dice_below(rolls, 4));
    int across = (land->width + pitch - 1) / pitch;
    int down = (land->height + pitch - 1) / pitch;
    bool *seen = must_allocate((size_t)across * down, sizeof *seen);
    gm_cell *trail = must_allocate((size_t)across * down, sizeof *trail);
    draw_grid(land, pitch);
    seen[0] = true;
    for (int depth = 1; depth > 0;) {
        gm_cell room = trail[--depth];
        int first = dice_below(rolls, 4);
        for (int i = 0; i < 4; i++) {
            gm_cell way = ways[(first + i) % 4];
            gm_cell next = {room.x + way.x, room.y + way.y};
            if (next.x < 0 || next.y < 0 || next.x >= across || next.y >= down) continue;
            if (seen[next.y * across + next.x]) continue;
            seen[next.y * across + next.x] = true;
            gm_rect passage = {room.x * pitch + way.x, room.y * pitch + way.y, pitch - 1,
                               pitch - 1};
            world_fill(land, passage, land->kinds[GROUND_KIND]);
            trail[depth + 1] = next;
            depth += 2;
            break;
        }
    }
    free(seen);
    free(trail);
}

/* One long corridor, to and fro: plans are long, and each tile is entered many times. */
static void draw_switchbacks(dice *rolls, world *land, int span) {
    bool upright = dice_percent(rolls, 50);
    int pitch = span + dice_between(rolls, 1, 3);
    for (int i = 1; i * pitch <= most(land->width, land->height); i++) {
        int gap = i % 2 ? -span : span;
        gm_rect wall = upright ? (gm_rect){i * pitch - 1, gap, 1, land->height}
                               : (gm_rect){gap, i * pitch - 1, land->width, 1};
        world_fill(land, wall, land->kinds[WALL_KIND]);
    }
}

static void draw_walls(dice *rolls, world *land, needs need) {
    static const int densities[] = {5, 20, 50, 100, 200, 300, 400};
    gm_kind wall = land->kinds[WALL_KIND];
    bool thin = least(land->width, land->height) <= need.span;
    int layout = dice_below(rolls, 12);
    if (layout < 2 || (thin && layout < 9)) return;
    if (layout < 4)
        draw_rooms(rolls, land, need.span);
    else if (layout < 6)
        draw_maze(rolls, land, need.span);
    else if (layout < 7)
        draw_switchbacks(rolls, land, need.span);
    else if (layout < 8)
        for (int count = land->width * land->height / (90 * need.span) + 1; count > 0; count--)
            world_fill(land, random_patch(rolls, land, 9), wall);
    else
        scatter(rolls, land, wall, DICE_PICK(rolls, densities) / need.area + 1);
    if (layout < 7 && dice_percent(rolls, 30)) scatter(rolls, land, land->kinds[GROUND_KIND], 60);
}

/* ---- Terrain ---- */

static void paint(world *land, gm_rect area, gm_kind kind) {
    for (int y = area.y; y < least(area.y + area.height, land->height); y++)
        for (int x = area.x; x < least(area.x + area.width, land->width); x++)
            if (land->cells[y * land->width + x].cost != GM_WALL)
                land->cells[y * land->width + x] = kind;
}

static void add_kind(world *land, const char *symbol, double cost, gm_direction arrow) {
    land->kinds[land->kind_count++] =
        (gm_kind){land->source == FROM_COSTS ? "" : symbol, cost, arrow};
}

static void add_kinds(dice *rolls, world *land, price_range range, bool worldly) {
    add_kind(land, "~", random_terrain(rolls, range), GM_NO_DIRECTION);
    add_kind(land, "m", random_terrain(rolls, range), GM_NO_DIRECTION);
    add_kind(land, "f", random_terrain(rolls, range), GM_NO_DIRECTION);
    if (!worldly || land->source == FROM_COSTS) return;
    add_kind(land, "D", GM_WALL, GM_NO_DIRECTION);
    if (dice_percent(rolls, 50)) return;
    add_kind(land, "^", 1, GM_NORTH);
    add_kind(land, ">", 1, GM_EAST);
    add_kind(land, "v", 1, GM_SOUTH);
    add_kind(land, "<", 1, GM_WEST);
}

static void paint_terrain(dice *rolls, world *land, price_range range, int area) {
    int cells = land->width * land->height;
    int longest = dice_percent(rolls, 50) ? 1 : 12;
    int strokes = 1 + cells / (longest > 1 ? 40 : dice_percent(rolls, 50) ? 1 : 12);
    bool own_prices = land->source == FROM_COSTS && dice_percent(rolls, 60);
    /* A map with very many costs keeps one for each cell, and whole ones may still fit a byte. */
    int dearest = own_prices && dice_percent(rolls, 40) ? 250 << 2 * dice_below(rolls, 2) : 0;
    for (int i = 0; i < strokes; i++) {
        gm_kind kind = land->kinds[dice_between(rolls, 2, land->kind_count - 1)];
        if (own_prices)
            kind.cost = dearest ? dice_between(rolls, 1, dearest) : random_terrain(rolls, range);
        bool hinders = kind.arrow || kind.cost == GM_WALL;
        if (hinders && dice_below(rolls, 3 * area) != 0) continue;
        paint(land, random_patch(rolls, land, hinders ? least(longest, 3) : longest), kind);
    }
}

/* ---- Fences and links ---- */

bool random_fence(dice *rolls, const world *land, gm_fence *fence) {
    if (land->width * land->height == 1) return false;
    bool sideways = land->height == 1 || (land->width > 1 && dice_percent(rolls, 50));
    gm_cell a = {dice_below(rolls, land->width - sideways), 0};
    a.y = dice_below(rolls, land->height - !sideways);
    gm_cell b = {a.x + sideways, a.y + !sideways};
    *fence = dice_percent(rolls, 50) ? (gm_fence){a, b} : (gm_fence){b, a};
    return true;
}

world_link random_link(dice *rolls, const world *land) {
    gm_link link = {.from = random_cell(rolls, land)};
    if (land->link_count && dice_percent(rolls, 35)) {
        gm_link other = land->links[dice_below(rolls, land->link_count)].link;
        link.from = dice_percent(rolls, 60) ? other.to : other.from;
        link.to = dice_percent(rolls, 50) ? other.from : other.to;
    } else {
        link.to = dice_percent(rolls, 8) ? link.from : random_cell(rolls, land);
    }
    link.cost =
        random_price(rolls, dice_percent(rolls, 85) ? RANGE_WITH_ZERO : random_range(rolls));
    int32_t layer = random_layer(rolls, land);
    return (world_link){link, layer, layer < 0 ? layer : dice_below(rolls, land->layers)};
}

static void add_fences(dice *rolls, world *land, int count) {
    gm_fence fence;
    while (count-- > 0 && random_fence(rolls, land, &fence))
        land->fences[land->fence_count++] =
            (world_fence){fence, world_layer_bits(land, random_layer(rolls, land))};
}

static void add_fences_and_links(dice *rolls, world *land, int area) {
    int room = least(land->width * land->height / (3 * area) + 1, WORLD_MAX_FENCES / 2);
    add_fences(rolls, land, dice_percent(rolls, 45) ? dice_between(rolls, 1, room) : 0);
    int links = dice_percent(rolls, 45) ? dice_between(rolls, 1, WORLD_MAX_LINKS / 2) : 0;
    for (; land->link_count < links; land->link_count++)
        land->links[land->link_count] = random_link(rolls, land);
}

world *random_world(dice *rolls, const gm_piece *piece, bool worldly, int effort) {
    needs need = needs_of(piece);
    gm_cell size = random_size(rolls, need, effort);
    world_source source = FROM_WALLS;
    if (dice_percent(rolls, worldly ? 75 : 40))
        source = dice_percent(rolls, worldly ? 20 : 60) ? FROM_COSTS : FROM_KINDS;
    world *land = world_new(size.x, size.y, 1, source);
    price_range range = random_range(rolls);
    if (source != FROM_WALLS && dice_percent(rolls, 25)) {
        land->kinds[GROUND_KIND].cost = random_terrain(rolls, range);
        world_fill(land, (gm_rect){0, 0, size.x, size.y}, land->kinds[GROUND_KIND]);
    }
    bool painted = source != FROM_WALLS && dice_percent(rolls, 90);
    /* Kinds that are not painted may still arrive with an edit. */
    if (painted || dice_percent(rolls, 30)) add_kinds(rolls, land, range, worldly);
    dice details = dice_split(rolls);
    draw_walls(&details, land, need);
    if (painted) paint_terrain(&details, land, range, need.area);
    if (worldly) add_fences_and_links(&details, land, need.area);
    return land;
}

/* ---- Worlds for rules ---- */

void random_heights(dice *rolls, double *heights, int32_t width, int32_t height) {
    static const double steps[] = {1, 1, 1, 1, 10, 4, 1000, 0.001, 0.003, 3.0001};
    double per_unit = DICE_PICK(rolls, steps);
    int base = dice_percent(rolls, 70) ? 0 : dice_percent(rolls, 50) ? -3 : 40000;
    int pitch = dice_percent(rolls, 50) ? 1 : dice_between(rolls, 2, 6);
    int noise = dice_percent(rolls, 70) ? 2 : 5;
    for (int32_t i = 0; i < width * height; i++) {
        int hill = pitch == 1 ? 0 : abs((i % width + i / width / 2) / pitch % 8 - 4);
        int bump = pitch == 1 || dice_percent(rolls, 15) ? dice_below(rolls, noise + 1) : 0;
        heights[i] =
            per_unit < 1 ? (hill + bump) * round(1 / per_unit) : (base + hill + bump) / per_unit;
    }
}

static bool changes_layer(const gm_move *move) {
    return move->dz != 0;
}

static bool minds_heights(const gm_move *move) {
    return move->climb + move->descend > 0 || move->max_rise - move->min_rise < 2 * GM_MAX_COST;
}

static bool any_move(const gm_piece *piece, bool (*test)(const gm_move *move)) {
    for (size_t i = 0; i < gm_piece_move_count(piece); i++)
        if (test(gm_piece_move(piece, i))) return true;
    return false;
}

/* Keys and switches are few, or nothing would hinge on them. */
static void draw_ruled_layer(dice *rolls, world *layer, needs need, price_range range) {
    draw_walls(rolls, layer, need);
    if (layer->kind_count == 2) return;
    if (dice_percent(rolls, 55)) paint_terrain(rolls, layer, range, need.area);
    for (int count = dice_between(rolls, 2, 14); count > 0; count--) {
        gm_kind kind = layer->kinds[dice_between(rolls, 2, least(layer->kind_count - 1, 5))];
        gm_rect area = random_patch(rolls, layer, dice_percent(rolls, 70) ? 1 : 8);
        if (dice_percent(rolls, 8)) area = (gm_rect){area.x, 0, 1, layer->height};
        paint(layer, area, kind);
    }
}

world *random_ruled_world(dice *rolls, const gm_piece *piece, int effort) {
    needs need = needs_of(piece);
    tallies all;
    (void)tallies_list(&all, piece);
    bool stacked = dice_percent(rolls, any_move(piece, changes_layer) ? 90 : 15);
    int32_t layers = stacked ? dice_between(rolls, 2, WORLD_MAX_LAYERS) : 1;
    gm_cell size = random_size(rolls, need, effort / layers / all.count);
    world_source source = dice_percent(rolls, 82)   ? FROM_KINDS
                          : dice_percent(rolls, 60) ? FROM_COSTS
                                                    : FROM_WALLS;
    world *land = world_new(size.x, size.y, layers, source);
    land->wraps = dice_percent(rolls, stacked ? 40 : 10);
    price_range range = dice_percent(rolls, 35) ? RANGE_ONE : random_range(rolls);
    if (source != FROM_WALLS) add_kinds(rolls, land, range, true);
    if (dice_percent(rolls, 50)) land->kind_count = least(land->kind_count, 6); /* no arrows */
    if (dice_percent(rolls, any_move(piece, minds_heights) ? 92 : 8))
        land->heights = must_allocate((size_t)world_volume(land), sizeof *land->heights);
    dice details = dice_split(rolls);
    if (land->heights) random_heights(&details, land->heights, size.x, size.y * layers);
    for (int32_t z = 0; z < layers; z++) {
        world layer = *land;
        layer.layers = 1;
        layer.cells += world_index(land, 0, 0, z);
        draw_ruled_layer(&details, &layer, need, range);
    }
    if (dice_percent(rolls, 50)) add_fences_and_links(&details, land, need.area);
    return land;
}

/* ---- Level worlds ---- */

static void add_blemishes(dice *rolls, world *land) {
    add_kinds(rolls, land, dice_percent(rolls, 70) ? RANGE_SMALL : RANGE_DECIMAL, true);
    for (int count = dice_between(rolls, 1, dice_percent(rolls, 70) ? 3 : 20); count > 0; count--) {
        int what = dice_below(rolls, 4);
        if (what == 0) {
            add_fences(rolls, land, 1);
        } else if (what == 1) {
            world_link link = random_link(rolls, land);
            land->links[land->link_count++] = link;
        } else {
            gm_kind kind = land->kinds[dice_between(rolls, 2, land->kind_count - 1)];
            paint(land, random_patch(rolls, land, dice_percent(rolls, 50) ? 1 : 7), kind);
        }
    }
}

world *random_level_world(dice *rolls, const gm_piece *piece, int side, int effort) {
    needs need = needs_of(piece);
    gm_cell size = random_size(rolls, need, effort);
    bool blemished = dice_percent(rolls, 50);
    world *land = world_new(size.x + side, size.y + side, 1, blemished ? FROM_KINDS : FROM_WALLS);
    dice details = dice_split(rolls);
    draw_walls(&details, land, need);
    /* The oracle walks every ride to its end. */
    if (side && need.rides) scatter(&details, land, land->kinds[WALL_KIND], 120);
    if (blemished) add_blemishes(&details, land);
    return land;
}

world *random_tidy_world(dice *rolls, int side) {
    world *land =
        world_new(side + dice_below(rolls, 70), side + dice_below(rolls, 70), 1, FROM_WALLS);
    dice details = dice_split(rolls);
    if (dice_percent(rolls, 50))
        draw_rooms(&details, land, 2);
    else
        draw_maze(&details, land, 3);
    return land;
}
