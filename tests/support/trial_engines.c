/* trial_engines.c: counts which engines and hand-overs the answers have been through. */
#include "search/choose.h"
#include "trial_parts.h"

#include <string.h>

const char *engine_name(size_t index) {
    return gmi_engine_at(index) ? gmi_engine_at(index)->name : NULL;
}

static void add_to(engine_use *use, const trial *run, bool paused) {
    const gm_query *query = &run->asked.query;
    use->answers[IN_ALL]++;
    use->answers[AFTER_EDITS] += run->edited;
    use->answers[AMONG_BLOCKERS] += query->blocker_count || query->units;
    use->answers[AFTER_PAUSES] += paused;
}

void tally_engines(trial *run, gm_planner *planner, bool paused) {
    const char *line = gm_planner_engine(planner);
    trial_note(run, "  engine: %s\n", line);
    for (size_t i = 0; engine_name(i); i++) {
        char gave_up[64];
        snprintf(gave_up, sizeof gave_up, "not %s: it gave up", engine_name(i));
        if (strstr(line, gave_up)) add_to(&run->totals->gave_up[i], run, paused);
        if (strncmp(line, engine_name(i), strlen(engine_name(i))) == 0)
            add_to(&run->totals->answered[i], run, paused);
    }
}
