/* choose.c: the only place that knows the engines. */
#include "search/choose.h"

#include "search/bitboard/bitboard.h"
#include "search/hierarchy/hierarchy.h"
#include "search/jumps/jumps.h"
#include "search/lattice/lattice.h"
#include "search/lines/lines.h"
#include "search/rays/rays.h"
#include "search/slides/slides.h"
#include "search/tiles/tiles.h"

#include <assert.h>
#include <stdio.h>

static const gmi_engine *const engines[] = {
    &gmi_bitboard_engine, &gmi_rays_engine,    &gmi_slides_engine, &gmi_hierarchy_engine,
    &gmi_jumps_engine,    &gmi_lattice_engine, &gmi_tiles_engine,  &gmi_lines_engine};

enum {
    GRAPHLESS_ENGINES = 1, /* so many come first, and read the piece and the map themselves */
    ENGINE_COUNT = sizeof engines / sizeof engines[0],
    TILES_ENGINE = ENGINE_COUNT - 2
};
static_assert((int)ENGINE_COUNT <= (int)GMI_MOST_ENGINES, "a choice has room for every engine");

const gmi_engine *gmi_engine_at(size_t index) {
    return index < ENGINE_COUNT ? engines[index] : NULL;
}

bool gmi_choose(gmi_choice *choice, size_t first, void **states, gmi_workspace *space,
                const gmi_task *task) {
    assert(first < ENGINE_COUNT); /* the last engine never gives up */
    bool is_lowered = false;
    for (size_t index = first;; index++) {
        const gmi_engine *engine = engines[index];
        if (!is_lowered && index >= GRAPHLESS_ENGINES) {
            is_lowered = gmi_cache_lower(&space->cache, task->seeds.are_goals) != NULL;
            if (!is_lowered) return false;
        }
        if (!states[index])
            states[index] =
                gmi_allocate_zeroed(space->cache.scene.allocator, 1, engine->state_size);
        if (!states[index]) return false;
        choice->engine = index;
        choice->patience = UINT64_MAX;
        choice->worked = 0;
        if (index + 1 == ENGINE_COUNT) return true;
        const char **why_not = &choice->why_not[index];
        if (index == TILES_ENGINE) {
            if (!(space->tuning.skipped_engines >> (index + 1) & 1))
                choice->patience = gmi_lines_patience(space, task);
            if (choice->patience) return true;
            *why_not = "the rides are long";
            continue;
        }
        *why_not = "it is switched off";
        if (space->tuning.skipped_engines >> index & 1) continue;
        if (engine->applies(states[index], space, task, why_not)) return true;
    }
}

void gmi_choice_describe(const gmi_choice *choice, char *text, size_t size) {
    size_t used = (size_t)snprintf(text, size, "%s", engines[choice->engine]->name);
    for (size_t i = 0; i < choice->engine && used < size; i++)
        used += (size_t)snprintf(text + used, size - used, "; not %s: %s", engines[i]->name,
                                 choice->why_not[i]);
}
