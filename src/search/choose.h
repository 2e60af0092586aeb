/* choose.h: picks the engine for a task, and says why. */
#ifndef GMI_SEARCH_CHOOSE_H
#define GMI_SEARCH_CHOOSE_H

#include "search/engine.h"

enum { GMI_MOST_ENGINES = 8 };

/* The engines in the order in which they are asked, then NULL. The tiles take any task, and come
 * last but for the lines, to which they may hand it on. */
const gmi_engine *gmi_engine_at(size_t index);

typedef struct gmi_choice {
    size_t engine;
    uint64_t patience; /* the work after which the next takes over, or UINT64_MAX */
    uint64_t worked;
    const char *why_not[GMI_MOST_ENGINES]; /* for each engine before it */
} gmi_choice;

/* Chooses the first engine from `first` on that applies. It makes an engine's state, and
 * lowers the piece, once an engine needs that; false if there is no memory. */
bool gmi_choose(gmi_choice *choice, size_t first, void **states, gmi_workspace *space,
                const gmi_task *task);

/* Writes a line such as "tiles; not rays: the map has links", cut to fit. */
void gmi_choice_describe(const gmi_choice *choice, char *text, size_t size);

#endif
