/* engines.h: tells which engine served a stage, and steers the choice. */
#ifndef TESTS_STEPPERS_ENGINES_H
#define TESTS_STEPPERS_ENGINES_H

#include "../engine/stage.h"

#include "api/planner.h"

static inline gmi_tuning *tuning_of(stage *on) {
    return &gmi_planner_search(on->planner)->space.tuning;
}

static inline bool was_served_by(stage *on, const char *engine) {
    return !strcmp(gmi_engine_at(gmi_planner_search(on->planner)->choice.engine)->name, engine);
}

static inline bool some_engine_gave_up(stage *on) {
    char text[1000];
    gmi_choice_describe(&gmi_planner_search(on->planner)->choice, text, sizeof text);
    return strstr(text, "jumps: it gave up") != NULL;
}

/* Leaves only the hierarchy, the jumps and the tiles. */
static inline void skip_other_engines(stage *on) {
    for (size_t i = 0; gmi_engine_at(i); i++)
        if (strcmp(gmi_engine_at(i)->name, "hierarchy") != 0 &&
            strcmp(gmi_engine_at(i)->name, "jumps") != 0)
            tuning_of(on)->skipped_engines |= 1U << i;
}

/* Prepares for very many queries, and lends the result to the planner. */
static inline gm_landmarks *prepare_stage(stage *on) {
    gm_landmarks *index = NULL;
    assert_ok(gm_planner_prepare(on->planner, 10000000000, NULL, &index, NULL));
    assert_ok(gm_planner_use(on->planner, index, NULL));
    return index;
}

#endif
