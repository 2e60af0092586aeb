/* changes.c: tags along a plan, where its counters or its layer change. */
#include "figure/font.h"
#include "scene/scene.h"

#include <math.h>
#include <stdio.h>

enum { MOST_TAGS = 200, TAG_HEIGHT = 15, PADDING = 4, MOST_NAMED = 4 };

static const gmd_font tag_font = {10.5, GMD_INK, GMD_CENTRE, false};

typedef struct tags {
    const gmd_stage *stage;
    gmd_box placed[MOST_TAGS];
    size_t count;
} tags;

/* A bit for each counter that a move changes, and above those one for the layer. */
static uint64_t changed_by(const gm_scene *scene, size_t move) {
    gm_state before = gm_plan_state(scene->plan, move),
             after = gm_plan_state(scene->plan, move + 1);
    uint64_t changed = (uint64_t)(before.layer != after.layer) << GM_MAX_COUNTERS;
    for (size_t i = 0; i < gm_piece_counter_count(scene->piece); i++)
        changed |= (uint64_t)(before.counters[i] != after.counters[i]) << i;
    return changed;
}

static bool overlap(gmd_box a, gmd_box b, double gap) {
    return a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap &&
           b.y < a.y + a.height + gap;
}

/* Above the point or below it, on the map if it can be, unless another tag is within `gap` of both.
 */
static void place_tag(tags *all, gmd_point at, const char *text, double gap) {
    const gmd_view *view = &all->stage->view;
    gmd_figure *figure = view->figure;
    double width = fmin(gmd_text_width(text, tag_font) + 2 * PADDING, figure->width - 8);
    double clearance = fmax(view->cell * 0.5, 7);
    bool room_above = at.y - clearance - TAG_HEIGHT >= view->corner.y;
    for (int tries = 0; tries < 2 && all->count < MOST_TAGS; tries++) {
        bool below = room_above == (tries == 1);
        gmd_box box = {fmin(fmax(at.x - width / 2, 4), figure->width - 4 - width),
                       below ? at.y + clearance : at.y - clearance - TAG_HEIGHT, width, TAG_HEIGHT};
        bool free = true;
        for (size_t i = 0; i < all->count; i++) free &= !overlap(box, all->placed[i], gap);
        if (!free) continue;
        all->placed[all->count++] = box;
        gmd_path(figure, (gmd_style){0, GMD_INK, 1});
        gmd_segment(figure, at, (gmd_point){at.x, box.y + TAG_HEIGHT / 2.0});
        gmd_path(figure, (gmd_style){GMD_WHITE, GMD_INK, 0.8});
        gmd_rectangle(figure, box);
        gmd_text(figure, (gmd_point){box.x + width / 2, box.y + 11.2}, tag_font, text, width);
        return;
    }
}

/* The values after so many moves, of those in `shown`. `layer` is the words before the layer. */
static void tag_state(tags *all, size_t moves, uint64_t shown, const char *layer, int32_t number,
                      double gap) {
    const gmd_stage *stage = all->stage;
    const gm_piece *piece = stage->scene.piece;
    gm_state state = gm_plan_state(stage->scene.plan, moves);
    if (!shown || !gmd_shows_layer(stage, state.layer) || all->count == MOST_TAGS) return;
    gmd_point at = gmd_anchor(&stage->view, piece, state.place);
    if (!gmd_in_view(&stage->view, at, 0)) return;
    char text[MOST_NAMED * 48 + 48] = "";
    int used = 0;
    for (size_t i = 0, named = 0; i < gm_piece_counter_count(piece) && named <= MOST_NAMED; i++) {
        if (!(shown >> i & 1)) continue;
        used += named++ == MOST_NAMED
                    ? snprintf(text + used, 48, ", ...")
                    : snprintf(text + used, 48, ", %.32s=%d", gm_piece_counter(piece, i)->name,
                               (int)state.counters[i]);
    }
    if (shown >> GM_MAX_COUNTERS) (void)snprintf(text + used, 32, ", %s%d", layer, (int)number);
    place_tag(all, at, text + 2, gap);
}

static void tag_move(tags *all, size_t move, uint64_t changed, double gap) {
    const gm_plan *plan = all->stage->scene.plan;
    int32_t from = gm_plan_state(plan, move).layer, to = gm_plan_state(plan, move + 1).layer;
    if (all->stage->merged) {
        tag_state(all, move + 1, changed, "layer ", to, gap);
        return;
    }
    tag_state(all, move, changed & UINT64_C(1) << GM_MAX_COUNTERS, "to layer ", to, gap);
    tag_state(all, move + 1, changed, "from layer ", from, gap);
}

/* A change that the moves either side make too, such as burning fuel, is routine. Its tags come
 * last and keep their distance, so that they never crowd out a key or a stair. */
void gmd_draw_changes(const gmd_stage *stage) {
    const gm_scene *scene = &stage->scene;
    size_t length = gm_plan_length(scene->plan), counters = gm_piece_counter_count(scene->piece);
    if (!counters && gm_map_layers(scene->map) == 1) return;
    tags all = {.stage = stage};
    for (int routine = 0; routine < 2; routine++) {
        uint64_t before = 0, changed = length ? changed_by(scene, 0) : 0;
        for (size_t i = 0; i < length; i++) {
            uint64_t after = i + 1 < length ? changed_by(scene, i + 1) : 0;
            if ((changed == before || changed == after) == routine)
                tag_move(&all, i, changed, routine && after == changed ? 60 : 1);
            before = changed;
            changed = after;
        }
        if (!routine) tag_state(&all, 0, (UINT64_C(1) << counters) - 1, "", 0, 1);
    }
}
