/* engine.h: the interface of a search engine, and what all engines share. */
#ifndef GMI_SEARCH_ENGINE_H
#define GMI_SEARCH_ENGINE_H

#include "bound/landmarks.h"
#include "search/result.h"

/* Thresholds that decide which code runs, never what it costs to reach a goal. Tests lower them to
 * reach every path on small maps. Set them before the first search. */
typedef struct gmi_tuning {
    uint32_t
        skipped_engines; /* bit i passes over the chooser's engine i, unless that is the tiles */
    gmi_lane narrowest_lane;
    uint64_t first_probe;        /* the visits after which a search first probes from its goals */
    uint64_t probe_share;        /* a probe gets one in so many visits */
    size_t fewest_lattice_edges; /* of a graph, for its planes to be visited one by one */
    int32_t shortest_ride;    /* of a piece's longest, for the rays to pay; half that for a field */
    bool jumps_avoid_crowds;  /* they leave ground with many obstacles to tiles */
    uint64_t jump_expansions; /* after which they give up on any ground */
    uint64_t bitboard_work;   /* in words times steps, after which the bitboard gives up */
    double index_bytes_per_cell; /* the most that a hierarchy may take for each free cell */
    double core_share;           /* of its corners, the most that its table may have */
    double patience_with_tiles;  /* scales the work that they get before the lines take over */
} gmi_tuning;

static inline gmi_tuning gmi_tuning_defaults(void) {
    /* An earlier probe would spend more on the reverse graph's masks than it spares. */
    return (gmi_tuning){.first_probe = 4096,
                        .probe_share = 128,
                        .fewest_lattice_edges = 48,
                        .shortest_ride = 6,
                        .jumps_avoid_crowds = true,
                        .jump_expansions = UINT64_MAX,
                        .bitboard_work = 120000,
                        .index_bytes_per_cell = 64,
                        .core_share = 1,
                        .patience_with_tiles = 1};
}

typedef struct gmi_workspace {
    gmi_cache cache;
    gmi_labels labels[GMI_LOWERINGS];
    const gm_landmarks *landmarks;         /* that hold for the task in hand, or NULL */
    const struct gmi_hierarchy *hierarchy; /* likewise */
    gmi_tuning tuning;
} gmi_workspace;

/* `state` is `state_size` bytes of the engine's own. They start as zeros, and last from one search
 * to the next. The cache is up to date and, for all but the first engines of choose.c, lowered in
 * the task's direction. */
typedef struct gmi_engine {
    const char *name;
    size_t state_size;
    /* Whether to take the task, by the inputs alone. If not, it sets *why_not to a fixed text. */
    bool (*applies)(void *state, gmi_workspace *space, const gmi_task *task, const char **why_not);
    /* GM_OK, GM_START_BLOCKED if no seed fits, or GM_NO_MEMORY. `task` stays where it is. */
    gm_status (*begin)(void *state, gmi_workspace *space, const gmi_task *task);
    /* GM_OK with the result filled in, whatever it found, or with `gave_up` set. GM_PAUSED if it is
     * to be called again; GM_CANCELLED or GM_NO_MEMORY. */
    gm_status (*run)(void *state, gmi_budget *budget, gmi_result *result);
    void (*release)(void *state, const gm_allocator *allocator);
} gmi_engine;

/* Whether there are some places, and each stands only for itself, at no cost. */
static inline bool gmi_places_are_points(const gmi_places *places) {
    return places->count && !gmi_places_have_costs(places) && !places->everywhere &&
           !places->within && places->tolerance == 0 && places->angle_tolerance == 0;
}

#endif
