/* landmarks.c: chooses the landmarks for one query. */
#include "bound/landmarks.h"

#include <math.h>

/* The least and the greatest potential, of the seeds and of the goals. */
typedef struct extremes {
    int32_t low[2], high[2];
} extremes;

enum { SEEDS, GOALS };

static void measure_mark(const gm_landmarks *landmarks, const gmi_mark *mark, extremes *found) {
    int32_t across = (landmarks->map->width + GMI_SIDE - 1) / GMI_SIDE;
    int32_t number = mark->corner.y / GMI_SIDE * across + mark->corner.x / GMI_SIDE;
    for (int row = 0; row < GMI_SIDE; row++) {
        for (uint32_t bits = mark->rows[row]; bits; bits &= bits - 1) {
            size_t at = gmi_lane_at(gmi_lowest_bit(bits), row, mark->pose);
            for (int32_t i = 0; i < landmarks->count; i++) {
                const gmi_landmark_table *table = &landmarks->tables[i];
                int32_t potential = table->potentials[table->offsets[number] + at];
                int end = mark->goal == GMI_SEED ? SEEDS : GOALS;
                found[i].low[end] = gmi_min(found[i].low[end], potential);
                found[i].high[end] = gmi_max(found[i].high[end], potential);
            }
        }
    }
}

bool gmi_landmarks_aim(const gm_landmarks *landmarks, const gmi_mark_list *marks,
                       gmi_heuristic *heuristic) {
    extremes found[GMI_MOST_LANDMARKS];
    double bounds[GMI_MOST_LANDMARKS];
    for (int32_t i = 0; i < landmarks->count; i++)
        found[i] = (extremes){{UINT16_MAX, UINT16_MAX}, {0, 0}};
    for (size_t i = 0; i < marks->count; i++) measure_mark(landmarks, &marks->items[i], found);

    for (int32_t i = 0; i < landmarks->count; i++) {
        const gmi_landmark_table *table = &landmarks->tables[i];
        int32_t rise = found[i].low[GOALS] - found[i].high[SEEDS];
        int32_t fall = found[i].low[SEEDS] - found[i].high[GOALS];
        bool unreached =
            table->toward ? found[i].high[SEEDS] == 0 : found[i].low[GOALS] == table->ceiling;
        if (unreached && rise > 0) return false;
        bounds[i] = (double)(landmarks->two_way ? gmi_max(rise, fall) : rise) * table->quantum;
    }
    for (int32_t taken = 0; taken < GMI_KEY_LANDMARKS && taken < landmarks->count; taken++) {
        int32_t best = 0;
        for (int32_t i = 1; i < landmarks->count; i++)
            if (bounds[i] > bounds[best]) best = i;
        const gmi_landmark_table *table = &landmarks->tables[best];
        /* Rounding to quanta may have stretched a difference by one. */
        int32_t low = gmi_max(found[best].low[GOALS] - (table->quantum > 1), 0);
        int32_t high =
            landmarks->two_way ? found[best].high[GOALS] + (table->quantum > 1) : UINT16_MAX;
        heuristic->landmarks[heuristic->landmark_count++] =
            (gmi_landmark){table->potentials, table->offsets, (float)table->quantum, (uint16_t)low,
                           (uint16_t)gmi_min(high, UINT16_MAX)};
        bounds[best] = -INFINITY;
    }
    return true;
}
