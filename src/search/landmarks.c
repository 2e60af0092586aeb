/* landmarks.c: chooses the landmarks for one query. */
#include "search/landmarks.h"

/* The least and the greatest potential, of the seeds and of the goals. */
typedef struct extremes {
    int32_t low[2], high[2];
} extremes;

enum { SEEDS, GOALS };

static void measure_mark(const gm_landmarks *landmarks, const gmi_tile *tile, const gmi_mark *mark,
                         extremes *found) {
    for (int row = 0; row < GMI_SIDE; row++) {
        for (uint32_t bits = mark->rows[row]; bits; bits &= bits - 1) {
            size_t at = gmi_node_lane((gmi_node){gmi_lowest_bit(bits), row, mark->pose});
            for (int32_t i = 0; i < landmarks->count; i++) {
                const gmi_survey *survey = &landmarks->surveys[i];
                int32_t potential = survey->potentials[survey->offsets[tile->number] + at];
                int end = mark->goal == GMI_SEED ? SEEDS : GOALS;
                found[i].low[end] = gmi_min(found[i].low[end], potential);
                found[i].high[end] = gmi_max(found[i].high[end], potential);
            }
        }
    }
}

bool gmi_landmarks_aim(const gm_landmarks *landmarks, const gmi_labels *labels,
                       gmi_estimate *estimate) {
    extremes found[GMI_MOST_LANDMARKS];
    double bounds[GMI_MOST_LANDMARKS];
    for (int32_t i = 0; i < landmarks->count; i++)
        found[i] = (extremes){{UINT16_MAX, UINT16_MAX}, {0, 0}};
    for (size_t i = 0; i < labels->touched.count; i++)
        for (const gmi_mark *mark = gmi_labels_mark(labels, labels->touched.items[i]->first_mark);
             mark; mark = gmi_labels_mark(labels, mark->next))
            measure_mark(landmarks, labels->touched.items[i], mark, found);

    for (int32_t i = 0; i < landmarks->count; i++) {
        const gmi_survey *survey = &landmarks->surveys[i];
        int32_t rise = found[i].low[GOALS] - found[i].high[SEEDS];
        int32_t fall = found[i].low[SEEDS] - found[i].high[GOALS];
        bool unreached =
            survey->toward ? found[i].high[SEEDS] == 0 : found[i].low[GOALS] == survey->ceiling;
        if (unreached && rise > 0) return false;
        bounds[i] = (double)(landmarks->two_way ? gmi_max(rise, fall) : rise) * survey->quantum;
    }
    for (int32_t taken = 0; taken < GMI_KEY_LANDMARKS && taken < landmarks->count; taken++) {
        int32_t best = 0;
        for (int32_t i = 1; i < landmarks->count; i++)
            if (bounds[i] > bounds[best]) best = i;
        const gmi_survey *survey = &landmarks->surveys[best];
        /* Rounding to quanta may have stretched a difference by one. */
        int32_t low = gmi_max(found[best].low[GOALS] - (survey->quantum > 1), 0);
        int32_t high =
            landmarks->two_way ? found[best].high[GOALS] + (survey->quantum > 1) : UINT16_MAX;
        estimate->landmarks[estimate->landmark_count++] =
            (gmi_landmark){survey->potentials, survey->offsets, (float)survey->quantum,
                           (uint16_t)low, (uint16_t)gmi_min(high, UINT16_MAX)};
        bounds[best] = -INFINITY;
    }
    return true;
}
