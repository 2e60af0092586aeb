/* prepare.h: what the files that build a gm_landmarks share. */
#ifndef GMI_SEARCH_PREPARE_PREPARE_H
#define GMI_SEARCH_PREPARE_PREPARE_H

#include "base/table.h"
#include "search/search.h"

typedef struct gmi_preparation {
    gmi_search *search;
    const gm_query *sample; /* perhaps with no places; it brings `cancel` and `progress` */
    gmi_budget budget;
    double told; /* the progress so far */
} gmi_preparation;

/* `preparation` is a gmi_preparation. Progress never runs backward. */
static inline void gmi_tell_progress(void *preparation, double done) {
    gmi_preparation *job = preparation;
    if (job->sample->progress && done > job->told)
        job->sample->progress(job->sample->cancel_context, job->told = done);
}

/* One of a fixed sequence of places, spread evenly over the map. */
static inline gm_place gmi_scattered_place(const gm_map *map, uint64_t number) {
    uint64_t hash = gmi_hash_step(gmi_hash_step(0, number), 0);
    return (gm_place){(int32_t)((uint32_t)hash % (uint32_t)map->width),
                      (int32_t)((hash >> 32) % (uint32_t)map->height), GM_ANY_POSE};
}

/* That a flood of the whole map must visit. */
static inline double gmi_fewest_tiles(const gm_map *map) {
    double cells = (double)map->width * map->height;
    return ceil((cells - (double)gm_map_wall_count(map)) / GMI_SHEET) + 1;
}

/* Adds to `made` the tables that `spared` visits repay, starting from a place that is likely to
 * reach far. GM_OK, GM_CANCELLED or GM_NO_MEMORY. */
gm_status gmi_build_landmarks(gmi_preparation *preparation, double spared, gm_place origin,
                              gm_landmarks *made);

#endif
