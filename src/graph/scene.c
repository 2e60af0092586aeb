/* scene.c: prices a map's cells for a piece, and reads them as bits. */
#include "graph/scene.h"

#include "piece/number.h"

int gmi_compare_cells(const void *left, const void *right) {
    const gm_cell *a = left;
    const gm_cell *b = right;
    return a->y != b->y ? GMI_COMPARE(a->y, b->y) : GMI_COMPARE(a->x, b->x);
}

bool gmi_scene_init(gmi_scene *scene, const gm_map *map, const gm_piece *piece,
                    const gm_allocator *allocator) {
    *scene = (gmi_scene){.allocator = allocator, .map = map, .piece = piece, .cost_table_count = 1};
    scene->poses = (int32_t)gm_piece_pose_count(piece);
    size_t rules = 0;
    for (const gm_terrain_rule *rule; (rule = gm_piece_terrain(piece, rules)); rules++)
        if (rule->pose >= 0 && !scene->cost_table_of[rule->pose])
            scene->cost_table_of[rule->pose] = (uint8_t)scene->cost_table_count++;
    scene->cost_tables =
        gmi_allocate(allocator, (size_t)scene->cost_table_count, sizeof(gmi_cost_table));
    scene->rule_numbers = gmi_allocate(allocator, rules, sizeof(double));
    if (!scene->cost_tables || !scene->rule_numbers) return false;

    for (int32_t pose = 0; pose < scene->poses; pose++)
        scene->cost_tables[scene->cost_table_of[pose]].pose = pose;
    scene->cost_tables[0].pose = GM_ANY_POSE;
    for (size_t i = 0; i < rules; i++) {
        gmi_word symbol = gmi_word_of(gm_piece_terrain(piece, i)->symbol);
        if (gmi_word_to_decimal(symbol, &scene->rule_numbers[i]))
            scene->has_numeric_rules = true;
        else
            scene->rule_numbers[i] = -1;
    }
    return true;
}

void gmi_scene_release(gmi_scene *scene) {
    gmi_release(scene->allocator, scene->cost_tables);
    gmi_release(scene->allocator, scene->rule_numbers);
    for (int i = 0; i < GMI_OVERLAYS; i++) gmi_release(scene->allocator, scene->overlays[i].items);
}

/* A later rule wins, and a rule for the pose outranks one for all. */
static double price_by_rules(const gmi_scene *scene, int32_t pose, const char *symbol,
                             double cost) {
    double price = cost;
    bool outranked = false;
    const gm_terrain_rule *rule = NULL;
    for (size_t i = 0; (rule = gm_piece_terrain(scene->piece, i)); i++) {
        if (rule->pose == GM_ANY_POSE ? outranked : rule->pose != pose) continue;
        if (symbol[0] ? strcmp(symbol, rule->symbol) != 0 : scene->rule_numbers[i] != cost)
            continue;
        price = rule->cost;
        outranked = rule->pose != GM_ANY_POSE;
    }
    return price;
}

double gmi_scene_cell_price(const gmi_scene *scene, const gmi_cost_table *cost_table, size_t cell) {
    double price = cost_table->prices[scene->map->cells[cell]];
    if (price != GMI_OWN_COST) return price;
    price = scene->map->own_costs[cell];
    return scene->has_numeric_rules ? price_by_rules(scene, cost_table->pose, "", price) : price;
}

static void price_own_costs(gmi_scene *scene, gmi_cost_table *cost_table) {
    gmi_spread_merge(&scene->terrain, &scene->map->own_spread);
    const gm_terrain_rule *rule = NULL;
    for (size_t i = 0; (rule = gm_piece_terrain(scene->piece, i)); i++) {
        if (scene->rule_numbers[i] <= 0) continue;
        gmi_spread_add(&scene->terrain, rule->cost);
        cost_table->walls_as_mapped &= rule->cost != GM_WALL;
    }
}

void gmi_scene_price(gmi_scene *scene) {
    const gm_map *map = scene->map;
    scene->terrain = (gmi_spread){0};
    scene->arrows = 0;
    for (int32_t i = 0; i < scene->cost_table_count; i++) {
        gmi_cost_table *cost_table = &scene->cost_tables[i];
        cost_table->walls_as_mapped = true;
        for (int32_t index = 0; index < map->kind_limit; index++) {
            const gmi_kind *kind = &map->kinds[index];
            double *price = &cost_table->prices[index];
            if (!map->counts[index]) {
                *price = GM_WALL;
            } else if (kind->own_cost) {
                *price = GMI_OWN_COST;
                price_own_costs(scene, cost_table);
            } else {
                *price = price_by_rules(scene, cost_table->pose, kind->symbol, kind->cost);
                cost_table->walls_as_mapped &= (*price == GM_WALL) == (kind->cost == GM_WALL);
                gmi_spread_add(&scene->terrain, *price);
                if (kind->arrow) scene->arrows |= 1U << kind->arrow;
            }
        }
    }
}

/* The part of a read that lies on the map. */
typedef struct reading {
    int32_t x, y, count;
    uint64_t *rows;
} reading;

static void read_plane(const gm_map *map, const uint64_t *plane, reading part) {
    size_t stride = map->row_words;
    int32_t word = (part.x + 64) / 64 - 1;
    int32_t shift = part.x & 63;
    const uint64_t *row = plane + (size_t)part.y * stride;
    if (word < 0) {
        for (int32_t i = 0; i < part.count; i++) part.rows[i] = row[i * stride] << (64 - shift);
    } else if (!shift || (size_t)word + 1 == stride) {
        for (int32_t i = 0; i < part.count; i++) part.rows[i] = row[i * stride + word] >> shift;
    } else {
        for (int32_t i = 0; i < part.count; i++, row += stride)
            part.rows[i] = row[word] >> shift | row[word + 1] << (64 - shift);
    }
}

/* For the bitmaps that the map has no plane of: arrows, and the piece's own walls. */
static void read_cells(const gmi_scene *scene, int32_t bitmap, reading part) {
    const gm_map *map = scene->map;
    int32_t end = gmi_min(part.x + 64, map->width);
    for (int32_t i = 0; i < part.count; i++) {
        uint64_t bits = 0;
        for (int32_t x = gmi_max(part.x, 0); x < end; x++) {
            size_t cell = gmi_map_index(map, x, part.y + i);
            bool set =
                bitmap < GMI_BITMAP_NO_WALL
                    ? (int32_t)map->kinds[map->cells[cell]].arrow != bitmap - GMI_BITMAP_NO_ARROW
                    : gmi_scene_cell_price(scene, &scene->cost_tables[bitmap - GMI_BITMAP_NO_WALL],
                                           cell) != GM_WALL;
            bits |= (uint64_t)set << (x - part.x);
        }
        part.rows[i] = bits;
    }
}

static void clear_overlay(const gmi_cell_list *overlay, reading part) {
    size_t at = 0;
    for (size_t end = overlay->count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (overlay->items[middle].y < part.y)
            at = middle + 1;
        else
            end = middle;
    }
    for (; at < overlay->count && overlay->items[at].y < part.y + part.count; at++) {
        gm_cell cell = overlay->items[at];
        part.rows[cell.y - part.y] &= ~gmi_bit_span(cell.x - part.x, cell.x - part.x);
    }
}

void gmi_scene_read(const gmi_scene *scene, int32_t bitmap, int32_t x, int32_t y, int32_t count,
                    uint64_t *rows) {
    const gm_map *map = scene->map;
    int32_t top = gmi_max(y, 0);
    int32_t height = gmi_min(y + count, map->height) - top;
    bool misses = height <= 0 || x <= -64 || x >= map->width;
    if (misses || height < count) memset(rows, 0, (size_t)count * sizeof *rows);
    if (misses) return;

    reading part = {x, top, height, rows + (top - y)};
    if (bitmap >= GMI_BITMAP_NO_WALL) {
        if (scene->cost_tables[bitmap - GMI_BITMAP_NO_WALL].walls_as_mapped)
            read_plane(map, map->open, part);
        else
            read_cells(scene, bitmap, part);
        clear_overlay(&scene->overlays[GMI_BLOCKERS], part);
    } else if (bitmap >= GMI_BITMAP_NO_ARROW) {
        read_cells(scene, bitmap, part);
    } else if (bitmap >= GMI_BITMAP_NO_FENCE) {
        read_plane(map, map->fences[bitmap - GMI_BITMAP_NO_FENCE], part);
        for (int32_t i = 0; i < height; i++) part.rows[i] = ~part.rows[i];
    } else {
        memset(part.rows, 255, (size_t)height * sizeof *rows);
        clear_overlay(&scene->overlays[bitmap == GMI_BITMAP_NO_ALLY ? GMI_ALLIES : GMI_STOPS],
                      part);
    }
}
