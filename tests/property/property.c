/* gridmove_property [--trace] [KIND] [FIRST-SEED [COUNT]]: checks random scenes against the oracle.
 *
 * KIND is plain, questions, rules, level, large or rides; without one, the first four take turns.
 *
 * It lists the seeds that fail, then plays the smallest again, aloud. A lone seed is always played
 * aloud. --trace names each seed before it runs, to find one that crashes or hangs. */
#include "trial.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_SCENES = 900, LARGE_SCENES = 5, RIDES_SCENES = 40, MOST_FAILURES = 20 };

static const char *const kind_names[] = {"plain", "questions", "rules", "level", "large", "rides"};

typedef struct session {
    int kind; /* a scene_kind, or -1 */
    bool trace;
} session;

static scene_kind kind_of(session how, unsigned long seed) {
    static const scene_kind turns[] = {SCENE_PLAIN, SCENE_RULES, SCENE_QUESTIONS,
                                       SCENE_RULES, SCENE_PLAIN, SCENE_LEVEL};
    return how.kind < 0 ? turns[seed % COUNT_OF(turns)] : (scene_kind)how.kind;
}

static bool play(session how, unsigned long seed, FILE *log, record *totals) {
    dice rolls = dice_seeded(seed);
    if (how.kind == SCENE_LARGE) return trial_run_large(&rolls, seed, log, totals);
    if (how.kind == SCENE_RIDES) return trial_run_rides(&rolls, log, totals);
    return trial_run(&rolls, kind_of(how, seed), USUAL_EFFORT, log, totals);
}

static bool all_pass(unsigned long first, unsigned long count, session how, record *totals) {
    int failures = 0;
    unsigned long smallest = 0;
    int32_t smallest_size = INT32_MAX;
    for (unsigned long seed = first; seed - first < count && failures < MOST_FAILURES; seed++) {
        if (how.trace) fprintf(stderr, "seed %lu\n", seed);
        if (play(how, seed, count == 1 ? stdout : NULL, totals)) continue;
        printf("seed %lu: %s\n", seed, totals->failure);
        fflush(stdout);
        failures++;
        if (totals->states >= smallest_size) continue;
        smallest = seed;
        smallest_size = totals->states;
    }
    if (failures && count > 1) {
        printf("\nThe smallest failure, again (gridmove_property %s %lu):\n",
               kind_names[kind_of(how, smallest)], smallest);
        play(how, smallest, stdout, totals);
    }
    return failures == 0;
}

/* A run of the usual length that never meets some topic has stopped testing it. */
static bool report_topics(const record *totals, unsigned long count, bool is_usual) {
    bool all_met = true;
    printf("%lu scenes agree with the oracle on", count);
    for (size_t i = 0; gm_kernel_name(i); i++) printf(" %s", gm_kernel_name(i));
    printf("\n");
    for (int i = 0; i < TOPICS; i++) {
        bool missed = is_usual && totals->checked[i] == 0;
        printf("%8ld %s%s\n", totals->checked[i], topic_name((topic)i), missed ? ": UNTESTED" : "");
        all_met &= !missed;
    }
    return all_met;
}

/* Fails unless the engine was met in each of the first `due` circumstances. */
static bool report_use(const char *engine, const char *deed, engine_use use, int due) {
    bool all_met = true;
    for (int i = 0; i < CIRCUMSTANCES; i++) {
        bool is_possible = i != AMONG_BLOCKERS || strcmp(engine, "hierarchy") != 0;
        all_met &= use.answers[i] || i >= due || !is_possible;
        printf("%8ld ", use.answers[i]);
    }
    printf("%s%s%s\n", engine, deed, all_met ? "" : ": UNTESTED");
    return all_met;
}

/* A usual run meets every engine and hand-over in every way. A few large scenes meet each engine
 * that is meant for long ways of simple pieces. Those of rides meet the lines in every way. */
static bool report_engines(const record *totals, bool is_usual, bool is_large, bool is_rides) {
    bool all_met = true;
    printf("%8s %8s %8s %8s\n", "plans", "edited", "blockers", "paused");
    for (size_t i = 0; engine_name(i); i++) {
        const char *name = engine_name(i);
        int due = is_usual ? CIRCUMSTANCES : 0;
        if (is_large && strstr("rays slides hierarchy jumps tiles", name)) due = 1;
        if (is_rides && strcmp(name, "lines") == 0) due = CIRCUMSTANCES;
        all_met &= report_use(name, "", totals->answered[i], due);
        if (totals->gave_up[i].answers[IN_ALL] || strstr("bitboard rays jumps tiles", name))
            all_met &= report_use(name, " gave up", totals->gave_up[i], is_usual ? due : 0);
    }
    return all_met;
}

static bool read_number(const char *text, unsigned long *number) {
    char *end = NULL;
    *number = strtoul(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && *end == '\0';
}

int main(int argc, char **argv) {
    session how = {-1, argc > 1 && strcmp(argv[1], "--trace") == 0};
    char **numbers = argv + 1 + how.trace;
    for (int kind = 0; numbers < argv + argc && kind < COUNT_OF(kind_names); kind++)
        if (strcmp(*numbers, kind_names[kind]) == 0) how.kind = kind;
    numbers += how.kind >= 0;
    int given = argc - 1 - how.trace - (how.kind >= 0);
    unsigned long first = 1;
    unsigned long count = given == 1 ? 1 : USUAL_SCENES;
    if (given > 2 || (given > 0 && !read_number(numbers[0], &first)) ||
        (given > 1 && !read_number(numbers[1], &count))) {
        fputs("usage: gridmove_property [--trace] [KIND] [FIRST-SEED [COUNT]]\n", stderr);
        return 2;
    }
    record totals = {0};
    if (!all_pass(first, count, how, &totals)) return 1;
    bool is_usual = how.kind < 0 && count >= USUAL_SCENES;
    bool met_topics = report_topics(&totals, count, is_usual);
    bool is_large = how.kind == SCENE_LARGE && count >= LARGE_SCENES;
    bool is_rides = how.kind == SCENE_RIDES && count >= RIDES_SCENES;
    return report_engines(&totals, is_usual, is_large, is_rides) && met_topics ? 0 : 1;
}
