/* trial_edits.c: makes the same random edit to the map and to the oracle's world. */
#include "trial_parts.h"

#include <math.h>

static gm_status set_cells(trial *run) {
    world *land = run->land;
    gm_cell corner = random_cell(run->rolls, land);
    int longest = dice_percent(run->rolls, 50) ? 1 : dice_percent(run->rolls, 75) ? 6 : 80;
    gm_rect area = {corner.x, corner.y, dice_between(run->rolls, 1, longest), 0};
    area.height = dice_between(run->rolls, 1, longest);
    if (area.width > land->width - area.x) area.width = land->width - area.x;
    if (area.height > land->height - area.y) area.height = land->height - area.y;
    int kinds = dice_percent(run->rolls, 50) ? 2 : land->kind_count;
    gm_kind kind = land->kinds[dice_below(run->rolls, kinds)];
    if (land->source == FROM_COSTS && dice_percent(run->rolls, 25))
        kind.cost = random_terrain(run->rolls, random_range(run->rolls));
    trial_note(run, "  set %dx%d cells at %d,%d to '%s' of cost %.17g\n", area.width, area.height,
               area.x, area.y, kind.symbol, kind.cost);
    world_fill(land, area, kind);
    return gm_map_set_cells(run->map, area, kind, &run->error);
}

static gm_status change_fences(trial *run) {
    world *land = run->land;
    gm_fence fence;
    bool removes = land->fence_count && dice_percent(run->rolls, 50);
    if (removes)
        fence = land->fences[dice_below(run->rolls, land->fence_count)];
    else if (land->fence_count == WORLD_MAX_FENCES || !random_fence(run->rolls, land, &fence))
        return GM_OK;
    trial_note(run, "  %s fence %d,%d:%d,%d\n", removes ? "remove" : "add", fence.a.x, fence.a.y,
               fence.b.x, fence.b.y);
    if (removes) {
        world_remove_fence(land, fence);
        return gm_map_remove_fence(run->map, fence, &run->error);
    }
    land->fences[land->fence_count++] = fence;
    return gm_map_add_fence(run->map, fence, &run->error);
}

static gm_status change_links(trial *run) {
    world *land = run->land;
    bool removes =
        land->link_count == WORLD_MAX_LINKS || (land->link_count && dice_percent(run->rolls, 50));
    gm_link link = removes ? land->links[dice_below(run->rolls, land->link_count)]
                           : random_link(run->rolls, land);
    trial_note(run, "  %s link %d,%d:%d,%d:%.17g\n", removes ? "remove" : "add", link.from.x,
               link.from.y, link.to.x, link.to.y, link.cost);
    if (removes) {
        world_remove_links(land, link.from, link.to);
        return gm_map_remove_links(run->map, link.from, link.to, &run->error);
    }
    land->links[land->link_count++] = link;
    return gm_map_add_link(run->map, link, &run->error);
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
    gm_status status = what == 0   ? change_fences(run)
                       : what == 1 ? change_links(run)
                                   : set_cells(run);
    return expect_status(run, GM_OK, status);
}
