/* goal_tree.c: builds and searches the tree of goals. */
#include "answer/goal_tree.h"

#include "base/box.h"
#include "cache/tile_block.h"

enum { PATCH_SIDE = GMI_SIDE };

static bool add_goal_cell(gmi_goal_tree *tree, gm_place goal, int32_t z) {
    uint32_t x = (uint32_t)(goal.x + GMI_FARTHEST_GOAL);
    uint32_t y = (uint32_t)(goal.y + GMI_FARTHEST_GOAL);
    /* 9 bits of pose, 17 of layer and 19 for each coordinate */
    uint64_t key = (uint64_t)(goal.pose + 1) << 55 | (uint64_t)(z + 1) << 38 |
                   (uint64_t)(y / PATCH_SIDE) << 19 | x / PATCH_SIDE;
    uint32_t *number = gmi_table_at(tree->allocator, &tree->numbers, key);
    if (!number) return false;
    if (!*number) {
        gm_cell corner = {goal.x - (int32_t)(x % PATCH_SIDE), goal.y - (int32_t)(y % PATCH_SIDE)};
        if (!GMI_PUSH(tree->allocator, tree->patches, (gmi_goal_patch){corner, z, goal.pose, {0}}))
            return false;
        *number = (uint32_t)tree->patches.count;
    }
    tree->patches.items[*number - 1].rows[y % PATCH_SIDE] |= (uint16_t)(1U << x % PATCH_SIDE);
    return true;
}

/* Each split halves the longer side of the box, which bounds the depth by the bits of a side. */
static bool split_patches(gmi_goal_tree *tree, uint32_t first, uint32_t count) {
    gmi_goal_patch *patches = tree->patches.items + first;
    gm_rect box = {0, 0, 0, 0};
    for (const gmi_goal_patch *patch = patches; patch < patches + count; patch++)
        box =
            gmi_box_with(box, (gm_rect){patch->corner.x, patch->corner.y, PATCH_SIDE, PATCH_SIDE});
    size_t index = tree->branches.count;
    if (!GMI_PUSH(tree->allocator, tree->branches, (gmi_goal_branch){box, first, count, 0}))
        return false;
    if (box.width == PATCH_SIDE && box.height == PATCH_SIDE) return true;

    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        gmi_goal_patch patch = patches[i];
        if (box.width > box.height ? 2 * (patch.corner.x - box.x) >= box.width - PATCH_SIDE
                                   : 2 * (patch.corner.y - box.y) >= box.height - PATCH_SIDE)
            continue;
        patches[i] = patches[before];
        patches[before++] = patch;
    }
    if (!split_patches(tree, first, before)) return false;
    tree->branches.items[index].second = (uint32_t)tree->branches.count;
    return split_patches(tree, first + before, count - before);
}

bool gmi_goal_tree_begin(gmi_goal_tree *tree, const gmi_scene *scene, const gmi_places *goals,
                         bool with_headings) {
    tree->piece = scene->piece;
    tree->map = scene->map;
    tree->grid = goals->cost_grid;
    tree->grid_patches = 0;
    tree->patches.count = tree->branches.count = 0;
    gmi_table_empty(&tree->numbers);
    for (size_t i = 0; i < goals->count; i++) {
        gm_place goal = goals->items[i];
        if (!with_headings || goal.pose < 0) goal.pose = GM_BARE;
        if (!add_goal_cell(tree, goal, goals->zs ? goals->zs[i] : GM_EVERY_LAYER)) return false;
    }
    return true;
}

/* Adds one of the patches of all floors, in reading order, if the grid lists any of its cells. */
static bool add_grid_patch(gmi_goal_tree *tree, size_t number) {
    const gm_map *map = tree->map;
    size_t across = (size_t)(map->width + PATCH_SIDE - 1) / PATCH_SIDE;
    size_t each = gmi_tile_count(map);
    gmi_goal_patch patch = {
        {(int32_t)(number % across) * PATCH_SIDE, (int32_t)(number % each / across) * PATCH_SIDE},
        (int32_t)(number / each),
        GM_BARE,
        {0}};
    uint32_t any = 0;
    for (int32_t y = 0; y < gmi_min(map->height - patch.corner.y, PATCH_SIDE); y++) {
        const double *costs =
            tree->grid + gmi_map_index_in(map, patch.corner.x, patch.corner.y + y, patch.z);
        for (int32_t x = 0; x < gmi_min(map->width - patch.corner.x, PATCH_SIDE); x++)
            any |= patch.rows[y] |= (uint16_t)(gmi_is_listed_cost(costs[x]) << x);
    }
    return !any || GMI_PUSH(tree->allocator, tree->patches, patch);
}

gm_status gmi_goal_tree_build(gmi_goal_tree *tree, gmi_budget *budget) {
    size_t all = tree->grid ? gmi_tile_count(tree->map) * (size_t)tree->map->layers : 0;
    for (; tree->grid_patches < all; tree->grid_patches++) {
        gm_status status = gmi_budget_spend(budget, 1);
        if (status != GM_OK) return status;
        if (!add_grid_patch(tree, tree->grid_patches)) return GM_NO_MEMORY;
    }
    bool is_built = tree->branches.count || !tree->patches.count;
    return is_built || split_patches(tree, 0, (uint32_t)tree->patches.count) ? GM_OK : GM_NO_MEMORY;
}

static int64_t squared_gap(int32_t first, int32_t length, int32_t other, int32_t other_length) {
    int64_t gap =
        gmi_max(gmi_max(first - (other + other_length - 1), other - (first + length - 1)), 0);
    return gap * gap;
}

static int64_t squared_distance(gm_rect a, gm_rect b) {
    return squared_gap(a.x, a.width, b.x, b.width) + squared_gap(a.y, a.height, b.y, b.height);
}

static void find_in_patch(const gmi_goal_tree *tree, const gmi_goal_patch *patch, gm_rect box,
                          int32_t z, int32_t pose, gmi_nearness *best) {
    int64_t layers = patch->z < 0 ? 0 : squared_gap(z, 1, patch->z, 1);
    gmi_nearness found = {0,
                          patch->pose < 0 ? 0 : gmi_turn_between(tree->piece, pose, patch->pose)};
    for (int32_t row = 0; row < PATCH_SIDE; row++) {
        int64_t down = layers + squared_gap(box.y, box.height, patch->corner.y + row, 1);
        for (uint32_t bits = patch->rows[row]; bits && down <= best->distance;) {
            int first = gmi_lowest_bit(bits);
            int length = gmi_lowest_bit(~(bits >> first));
            bits &= UINT32_MAX << (first + length);
            found.distance = down + squared_gap(box.x, box.width, patch->corner.x + first, length);
            if (gmi_is_nearer(found, *best)) *best = found;
        }
    }
}

static void find_in_branch(const gmi_goal_tree *tree, const gmi_goal_branch *branch, gm_rect box,
                           int32_t z, int32_t pose, gmi_nearness *best) {
    if (!gmi_is_nearer((gmi_nearness){squared_distance(box, branch->box), 0}, *best)) return;
    if (!branch->second) {
        for (uint32_t i = 0; i < branch->count; i++)
            find_in_patch(tree, &tree->patches.items[branch->first + i], box, z, pose, best);
        return;
    }
    const gmi_goal_branch *children[2] = {branch + 1, &tree->branches.items[branch->second]};
    bool swap = squared_distance(box, children[1]->box) < squared_distance(box, children[0]->box);
    find_in_branch(tree, children[swap], box, z, pose, best);
    find_in_branch(tree, children[!swap], box, z, pose, best);
}

void gmi_goal_tree_find(const gmi_goal_tree *tree, gm_rect box, int32_t z, int32_t pose,
                        gmi_nearness *best) {
    if (tree->branches.count) find_in_branch(tree, tree->branches.items, box, z, pose, best);
}

void gmi_goal_tree_release(gmi_goal_tree *tree) {
    gmi_release(tree->allocator, tree->patches.items);
    gmi_release(tree->allocator, tree->branches.items);
    gmi_table_release(tree->allocator, &tree->numbers);
}
