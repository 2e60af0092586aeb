/* rows.c: works on rows of labels in their own width, which compilers turn into vector code. */
#include "answer/field/field.h"

void gmi_clear_labels(gmi_lane lane, void *row, size_t count) {
    GMI_WITH_LABEL_TYPE(lane, {
        label unreached = (label)gmi_lane_unreached(lane);
        for (size_t i = 0; i < count; i++) ((label *)row)[i] = unreached;
    });
}

GMI_INLINE void lower_to_tile(gmi_lane lane, void *row, const gmi_tile *tile, size_t first,
                              int32_t count, uint32_t ends) {
    GMI_WITH_LABEL_TYPE(lane, {
        label *restrict into = row;
        const label *restrict from = (const label *)tile->labels + first;
        if (count == GMI_SIDE && ends == UINT16_MAX)
            for (int i = 0; i < GMI_SIDE; i++) into[i] = from[i] < into[i] ? from[i] : into[i];
        else
            for (int i = 0; i < count; i++)
                if (ends >> i & 1 && from[i] < into[i]) into[i] = from[i];
    });
}

void gmi_lower_to_field(const gm_field *field, gm_place first, int32_t z, void *row,
                        int32_t count) {
    gmi_lane lane = field->saved.labels.lane;
    int32_t mask = field->saved.net.pose_masks[first.pose].end;
    char *into = row;
    for (int32_t x = first.x, part = 0; count > 0; x += part, count -= part) {
        part = gmi_min(GMI_SIDE - (x & 15), count);
        for (const gmi_tile *tile = NULL; (tile = gmi_field_tile(field, x, first.y, z, tile));) {
            uint32_t ends = field->has_allies
                                ? tile->masks[mask * GMI_MASK_WORDS + (first.y & 15)] >> (x & 15)
                                : UINT16_MAX;
            lower_to_tile(lane, into, tile, gmi_lane_at(x, first.y, first.pose), part, ends);
        }
        into += (size_t)part * gmi_lane_bytes(lane);
    }
}

/* Walls come unpredictably, so whole labels become -1 without a branch. */
GMI_INLINE double whole_cost(int32_t units, int32_t most, double numerator, double denominator) {
    int32_t beyond = -(units > most);
    return (units & ~beyond) * numerator / denominator + beyond;
}

void gmi_labels_to_costs(const gm_field *field, const void *row, double *costs, int32_t count) {
    const gmi_scale *scale = &field->saved.net.scale;
    gmi_lane lane = field->saved.labels.lane;
    double limit = field->saved.labels.limit;
    double numerator = scale->has_roots ? 1 : scale->numerator;
    double denominator = scale->has_roots ? 1 : scale->denominator;
    bool is_scaled = numerator != denominator;
    if (lane == GMI_LANE_DOUBLE) {
        const double *real = row;
        for (int32_t i = 0; i < count; i++) costs[i] = real[i] > limit ? -1 : real[i];
        for (int32_t i = 0; is_scaled && i < count; i++)
            if (costs[i] > 0) costs[i] = costs[i] * numerator / denominator;
    } else {
        GMI_WITH_LABEL_TYPE(lane, {
            const label *whole = row;
            int32_t most = (int32_t)limit;
            for (int32_t i = 0; !is_scaled && i < count; i++)
                costs[i] = (int32_t)whole[i] | -((int32_t)whole[i] > most);
            for (int32_t i = 0; is_scaled && i < count; i++)
                costs[i] = whole_cost((int32_t)whole[i], most, numerator, denominator);
        });
    }
    for (int32_t i = 0; scale->has_roots && i < count; i++)
        if (costs[i] > 0) costs[i] = gmi_scale_cost(scale, costs[i]);
}
