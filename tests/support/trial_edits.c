/* trial_edits.c: makes the same random edit to the map and to the oracle's world. */
#include "trial_parts.h"

#include <math.h>
#include <stdlib.h>

static gm_rect random_area(trial *run) {
    world *land = run->land;
    gm_cell corner = random_cell(run->rolls, land);
    int longest = dice_percent(run->rolls, 50) ? 1 : dice_percent(run->rolls, 75) ? 6 : 80;
    gm_rect area = {corner.x, corner.y, dice_between(run->rolls, 1, longest), 0};
    area.height = dice_between(run->rolls, 1, longest);
    if (area.width > land->width - area.x) area.width = land->width - area.x;
    if (area.height > land->height - area.y) area.height = land->height - area.y;
    return area;
}

static gm_status set_cells(trial *run) {
    world *land = run->land;
    gm_rect area = random_area(run);
    int kinds = dice_percent(run->rolls, 50) ? 2 : land->kind_count;
    gm_kind kind = land->kinds[dice_below(run->rolls, kinds)];
    if (land->source == FROM_COSTS && dice_percent(run->rolls, 25))
        kind.cost = random_terrain(run->rolls, random_range(run->rolls));
    trial_note(run, "  set %dx%d cells at %d,%d to '%s' of cost %.17g\n", area.width, area.height,
               area.x, area.y, kind.symbol, kind.cost);
    world_fill(land, area, kind);
    return gm_map_set_cells(run->map, area, kind, &run->error);
}

static gm_status paste(trial *run) {
    world *land = run->land;
    gm_patch patch = gm_patch_defaults();
    patch.area = random_area(run);
    patch.layer = random_layer(run->rolls, land);
    size_t count = (size_t)patch.area.width * patch.area.height;
    uint8_t *cells = must_allocate(count, 2);
    double *heights = must_allocate(count, sizeof *heights);
    dice details = dice_split(run->rolls);
    bool lifts = run->kind == SCENE_RULES && dice_percent(&details, land->heights ? 60 : 10);
    patch.spare_walls = dice_percent(&details, 30);
    /* Few costs, so that they cannot fill the map's table of kinds. */
    patch.keep_symbols = patch.spare_walls && dice_percent(&details, 40);
    for (size_t i = 0; i < count; i++) {
        cells[i] = (uint8_t)dice_below(&details, land->kind_count);
        if (patch.keep_symbols && land->kinds[cells[i]].cost == GM_WALL) cells[i] = GROUND_KIND;
        cells[count + i] = dice_percent(&details, 40);
    }
    random_heights(&details, heights, patch.area.width, patch.area.height);
    if (lifts) patch.heights = heights;
    if (dice_percent(&details, 50)) patch.mask = cells + count;
    if (!lifts || dice_percent(&details, 30)) {
        patch.kinds = land->kinds;
        patch.kind_count = (size_t)land->kind_count;
        patch.cells = cells;
    }
    trial_note(run, "  paste %dx%d%s%s at %d,%d in layer %d\n", patch.area.width, patch.area.height,
               patch.kinds ? " cells" : "", lifts ? " heights" : "", patch.area.x, patch.area.y,
               patch.layer);
    run->totals->checked[TOPIC_HEIGHTS_EDITED] += lifts;
    world_paste(land, &patch);
    gm_status status = gm_map_paste(run->map, &patch, &run->error);
    free(cells);
    free(heights);
    return status;
}

static gm_status change_fences(trial *run) {
    world *land = run->land;
    world_fence one = {0};
    bool removes = land->fence_count && dice_percent(run->rolls, 50);
    if (removes)
        one = land->fences[dice_below(run->rolls, land->fence_count)];
    else if (land->fence_count == WORLD_MAX_FENCES || !random_fence(run->rolls, land, &one.fence))
        return GM_OK;
    gm_fence fence = one.fence;
    int32_t layer = random_layer(run->rolls, land);
    trial_note(run, "  %s fence %d,%d:%d,%d in layer %d\n", removes ? "remove" : "add", fence.a.x,
               fence.a.y, fence.b.x, fence.b.y, layer);
    if (removes) {
        world_remove_fence(land, fence, layer);
        return gm_map_remove_fence_in(run->map, fence, layer, &run->error);
    }
    land->fences[land->fence_count++] = (world_fence){fence, world_layer_bits(land, layer)};
    return gm_map_add_fence_in(run->map, fence, layer, &run->error);
}

static gm_status change_links(trial *run) {
    world *land = run->land;
    bool removes =
        land->link_count == WORLD_MAX_LINKS || (land->link_count && dice_percent(run->rolls, 50));
    world_link one = removes ? land->links[dice_below(run->rolls, land->link_count)]
                             : random_link(run->rolls, land);
    gm_link link = one.link;
    trial_note(run, "  %s link %d,%d,%d:%d,%d,%d:%.17g\n", removes ? "remove" : "add", link.from.x,
               link.from.y, one.from_layer, link.to.x, link.to.y, one.to_layer, link.cost);
    if (removes) {
        world_remove_links(land, one);
        return gm_map_remove_links_in(run->map, link.from, link.to, one.from_layer, one.to_layer,
                                      &run->error);
    }
    land->links[land->link_count++] = one;
    return gm_map_add_link_in(run->map, link, one.from_layer, one.to_layer, &run->error);
}

/* The world is left alone, so later answers show whether the map was too. */
static gm_status attempt_bad_edit(trial *run) {
    gm_cell cell = random_cell(run->rolls, run->land);
    gm_cell outside = {run->land->width, cell.y};
    gm_kind negative = {"", -1, GM_NO_DIRECTION};
    switch (dice_below(run->rolls, 4)) {
    case 0:
        return gm_map_set_cells(run->map, (gm_rect){cell.x, cell.y, 1, 1}, negative, &run->error);
    case 1:
        return gm_map_add_fence(run->map, (gm_fence){cell, {cell.x + 1, cell.y + 1}}, &run->error);
    case 2:
        return gm_map_add_link(run->map, (gm_link){cell, outside, 1}, &run->error);
    default:
        return gm_map_add_link(run->map, (gm_link){cell, {0, 0}, NAN}, &run->error);
    }
}

bool edit_at_random(trial *run) {
    trial_begin(run, "edit", 0, NULL);
    if (dice_percent(run->rolls, 5)) return expect_status(run, GM_BAD_INPUT, attempt_bad_edit(run));
    run->edited = run->landmarks_stale = true;
    run->totals->checked[TOPIC_EDIT]++;
    int what = run->worldly ? dice_below(run->rolls, 5) : 2;
    if (what > 1 && run->kind != SCENE_PLAIN && dice_percent(run->rolls, 50))
        return expect_status(run, GM_OK, paste(run));
    gm_status status = what == 0   ? change_fences(run)
                       : what == 1 ? change_links(run)
                                   : set_cells(run);
    return expect_status(run, GM_OK, status);
}

static bool lies_inside(const world *land, const gm_pose *pose, gm_cell at) {
    for (size_t i = 0; i < pose->cell_count; i++)
        if (!world_has(land, at.x + pose->cells[i].x, at.y + pose->cells[i].y)) return false;
    return true;
}

bool move_a_unit(trial *run) {
    int32_t id = dice_below(run->rolls, MOST_UNITS);
    gm_unit *unit = &run->asked.units[id];
    trial_begin(run, "unit", 0, NULL);
    if (unit->size && id != run->asked.query.unit && dice_percent(run->rolls, 30)) {
        trial_note(run, "  remove unit %d\n", id);
        unit->size = 0;
        return expect_status(run, GM_OK, gm_units_remove(run->units, id, &run->error));
    }
    gm_cell at = random_cell(run->rolls, run->land);
    int32_t pose = dice_below(run->rolls, (int)gm_piece_pose_count(run->piece));
    *unit = gm_unit_defaults();
    unit->place = gm_at(at.x, at.y);
    if (dice_percent(run->rolls, 40) &&
        lies_inside(run->land, gm_piece_pose(run->piece, (size_t)pose), at)) {
        unit->piece = run->piece;
        unit->place.pose = pose;
    }
    unit->layer = dice_below(run->rolls, run->land->layers);
    unit->team = dice_below(run->rolls, 3);
    unit->control = dice_percent(run->rolls, 25) ? dice_between(run->rolls, 1, 3) : 0;
    trial_note(run, "  put unit %d at %d,%d,%d in pose %d, team %d, control %d\n", id, at.x, at.y,
               unit->layer, unit->place.pose, unit->team, unit->control);
    return expect_status(run, GM_OK, gm_units_put(run->units, id, unit, &run->error));
}
