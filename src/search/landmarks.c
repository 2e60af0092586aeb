/* landmarks.c: chooses the landmarks for one query. */
#include "search/landmarks.h"

/* The highest potential of a seed, and the lowest of a goal. */
typedef struct extremes {
    int32_t seeds, goals;
} extremes;

static void measure_mark(const gm_landmarks *landmarks, const gmi_tile *tile, const gmi_mark *mark,
                         extremes *found) {
    for (int row = 0; row < GMI_SIDE; row++) {
        for (uint32_t bits = mark->rows[row]; bits; bits &= bits - 1) {
            size_t at = gmi_node_lane((gmi_node){gmi_lowest_bit(bits), row, mark->pose});
            for (int32_t i = 0; i < landmarks->count; i++) {
                const gmi_survey *survey = &landmarks->surveys[i];
                int32_t potential = survey->potentials[survey->offsets[tile->number] + at];
                if (mark->goal == GMI_SEED)
                    found[i].seeds = gmi_max(found[i].seeds, potential);
                else
                    found[i].goals = gmi_min(found[i].goals, potential);
            }
        }
    }
}

bool gmi_landmarks_aim(const gm_landmarks *landmarks, const gmi_labels *labels,
                       gmi_estimate *estimate) {
    extremes found[GMI_MOST_LANDMARKS];
    double bounds[GMI_MOST_LANDMARKS];
    for (int32_t i = 0; i < landmarks->count; i++) found[i] = (extremes){0, UINT16_MAX};
    for (size_t i = 0; i < labels->touched.count; i++)
        for (const gmi_mark *mark = gmi_labels_mark(labels, labels->touched.items[i]->first_mark);
             mark; mark = gmi_labels_mark(labels, mark->next))
            measure_mark(landmarks, labels->touched.items[i], mark, found);

    for (int32_t i = 0; i < landmarks->count; i++) {
        const gmi_survey *survey = &landmarks->surveys[i];
        bool apart = survey->toward ? found[i].seeds == 0 : found[i].goals == survey->ceiling;
        if (apart && found[i].goals > found[i].seeds) return false;
        bounds[i] = (double)(found[i].goals - found[i].seeds) * survey->quantum;
    }
    for (int32_t taken = 0; taken < GMI_KEY_LANDMARKS && taken < landmarks->count; taken++) {
        int32_t best = 0;
        for (int32_t i = 1; i < landmarks->count; i++)
            if (bounds[i] > bounds[best]) best = i;
        const gmi_survey *survey = &landmarks->surveys[best];
        /* Rounding to quanta may have stretched a difference by one. */
        int32_t at_goal = gmi_max(found[best].goals - (survey->quantum > 1), 0);
        estimate->landmarks[estimate->landmark_count++] = (gmi_landmark){
            survey->potentials, survey->offsets, (float)survey->quantum, (uint16_t)at_goal};
        bounds[best] = -INFINITY;
    }
    return true;
}
