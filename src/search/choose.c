/* choose.c: the only place that knows the engines. */
#include "search/choose.h"

#include "search/jumps/jumps.h"
#include "search/rays/rays.h"
#include "search/tiles/tiles.h"

#include <assert.h>
#include <stdio.h>

static const gmi_engine *const engines[] = {&gmi_rays_engine, &gmi_jumps_engine, &gmi_tiles_engine};

enum { ENGINE_COUNT = sizeof engines / sizeof engines[0] };
static_assert((int)ENGINE_COUNT <= (int)GMI_MOST_ENGINES, "a choice has room for every engine");

const gmi_engine *gmi_engine_at(size_t index) {
    return index < ENGINE_COUNT ? engines[index] : NULL;
}

void gmi_choose(gmi_choice *choice, size_t first, void *const *states, gmi_workspace *space,
                const gmi_task *task) {
    assert(first < ENGINE_COUNT); /* the last engine never gives up */
    size_t index = first;
    for (; index + 1 < ENGINE_COUNT; index++) {
        const char **why_not = &choice->why_not[index];
        *why_not = "it is switched off";
        if (space->tuning.skipped_engines >> index & 1) continue;
        if (engines[index]->applies(states[index], space, task, why_not)) break;
    }
    choice->engine = index;
}

void gmi_choice_describe(const gmi_choice *choice, char *text, size_t size) {
    size_t used = (size_t)snprintf(text, size, "%s", engines[choice->engine]->name);
    for (size_t i = 0; i < choice->engine && used < size; i++)
        used += (size_t)snprintf(text + used, size - used, "; not %s: %s", engines[i]->name,
                                 choice->why_not[i]);
}
