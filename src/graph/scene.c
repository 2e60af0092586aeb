/* scene.c: sets a scene up, and follows a piece from layer to layer. */
#include "graph/scene.h"

int gmi_compare_cells(const void *left, const void *right) {
    const gm_cell *a = left;
    const gm_cell *b = right;
    return a->y != b->y ? GMI_COMPARE(a->y, b->y) : GMI_COMPARE(a->x, b->x);
}

bool gmi_scene_init(gmi_scene *scene, const gm_map *map, const gm_piece *piece,
                    const gm_allocator *allocator) {
    *scene = (gmi_scene){
        .allocator = allocator, .map = map, .piece = piece, .units.allocator = *allocator};
    scene->view = &scene->own_view;
    scene->poses = (int32_t)gm_piece_pose_count(piece);
    return gmi_rulebook_init(&scene->book, piece, allocator) &&
           gmi_terrain_init(&scene->terrain, map, &scene->book, allocator);
}

void gmi_scene_release(gmi_scene *scene) {
    gmi_view_release(&scene->own_view, scene->allocator);
    gmi_units_release(&scene->units);
    gmi_kind_bits_release(&scene->kind_bits, scene->allocator);
    gmi_terrain_release(&scene->terrain, scene->allocator);
    gmi_rulebook_release(&scene->book, scene->allocator);
    for (int i = 0; i < GMI_OVERLAYS; i++) gmi_release(scene->allocator, scene->overlays[i].items);
}

bool gmi_scene_update(gmi_scene *scene) {
    gmi_terrain_update(&scene->terrain);
    return gmi_kind_bits_update(&scene->kind_bits, &scene->terrain, scene->allocator);
}

bool gmi_scene_shift(const gmi_scene *scene, int32_t shift, gmi_layer *layer) {
    if (!shift) return true;
    const gmi_shift *change = &scene->book.shifts.items[shift];
    int32_t z = gmi_map_step_layer(scene->map, gmi_layer_z(*layer), change->dz);
    uint32_t values = gmi_layer_values(*layer);
    if (z < 0 || !gmi_counters_apply(&scene->book.counters, &values, change->effects)) return false;
    *layer = gmi_layer_of(z, values);
    return true;
}

static bool covers_some_of(const gmi_scene *scene, gm_place at, int32_t z, int32_t set) {
    const gm_pose *pose = gm_piece_pose(scene->piece, (size_t)at.pose);
    for (const gm_cell *cell = pose->cells; cell < pose->cells + pose->cell_count; cell++)
        if (gmi_cell_is_in(&scene->terrain, set,
                           gmi_map_index_in(scene->map, at.x + cell->x, at.y + cell->y, z)))
            return true;
    return false;
}

bool gmi_scene_touch(const gmi_scene *scene, gm_place at, gmi_layer *layer) {
    const gmi_rulebook *book = &scene->book;
    int32_t z = gmi_layer_z(*layer);
    uint32_t values = gmi_layer_values(*layer);
    for (size_t i = 0; i < book->touch_sets.count; i++) {
        const gm_touch *touch = gm_piece_touch(scene->piece, i);
        if (gmi_touch_is_for(touch, at.pose) &&
            covers_some_of(scene, at, z, book->touch_sets.items[i]) &&
            gmi_counters_meet(&book->counters, values, touch->condition) &&
            !gmi_counters_apply(&book->counters, &values, touch->effects))
            return false;
    }
    *layer = gmi_layer_of(z, values);
    return true;
}

bool gmi_scene_spares(const gmi_scene *scene, uint32_t values) {
    if (!scene->unstopped.are_goals) return values == scene->unstopped_values;
    return gmi_counters_meet(&scene->book.counters, values, gm_piece_goal(scene->piece));
}
