/* field_read.c: writes a field's costs out, a row at a time.
 *
 * The cost to cover a cell is the least label over the placements that cover it. For each run of a
 * footprint, that is a sliding minimum along a row of labels. */
#include "answer/field.h"

#include "base/error.h"

#define LOWER_TO(type)                                                                             \
    for (int32_t i = 0; i < count; i++) {                                                          \
        double label = ((const type *)tile->labels)[first + (size_t)i];                            \
        row[i] = label < row[i] ? label : row[i];                                                  \
    }

GMI_INLINE void lower_to_tile(double *restrict row, int32_t count, const gmi_tile *tile,
                              gmi_lane lane, size_t first) {
    if (lane == GMI_LANE_16) LOWER_TO(uint16_t)
    if (lane == GMI_LANE_32) LOWER_TO(int32_t)
    if (lane == GMI_LANE_DOUBLE) LOWER_TO(double)
}

/* Lowers `count` values to the labels from a node on, eastward. */
static void lower_to_labels(const gm_field *field, gmi_node node, double *row, int32_t count) {
    const gmi_labels *labels = &field->saved.labels;
    if (field->has_allies) {
        for (int32_t i = 0; i < count; i++, node.x++)
            row[i] = fmin(row[i], gmi_labels_at_end(labels, node));
        return;
    }
    for (int32_t part = 0; count > 0; row += part, node.x += part, count -= part) {
        const gmi_tile *tile = gmi_labels_tile(labels, node.x, node.y, node.layer);
        part = gmi_min(GMI_SIDE - (node.x & 15), count);
        if (tile && part == GMI_SIDE)
            lower_to_tile(row, GMI_SIDE, tile, labels->lane, gmi_node_lane(node));
        else if (tile)
            lower_to_tile(row, part, tile, labels->lane, gmi_node_lane(node));
    }
}

static void fill_row(double *row, int32_t count, double value) {
    for (int32_t i = 0; i < count; i++) row[i] = value;
}

static void take_lower(double *into, const double *other, int32_t count) {
    for (int32_t i = 0; i < count; i++) into[i] = other[i] < into[i] ? other[i] : into[i];
}

/* Lowers each value to the least of `length` labels, the first value's being from a node on. */
static void lower_to_run(const gm_field *field, gmi_node node, int32_t length, double *row,
                         int32_t count) {
    enum { STRETCH = 512, SHORT_RUN = 2 };
    for (int32_t i = 0; length <= SHORT_RUN && i < length; i++, node.x++)
        lower_to_labels(field, node, row, count);
    for (; length > SHORT_RUN && count > 0; row += STRETCH, node.x += STRETCH, count -= STRETCH) {
        double least[STRETCH + GM_MAX_FOOTPRINT];
        int32_t part = gmi_min(count, STRETCH);
        int32_t span = 1;
        fill_row(least, part + length - 1, INFINITY);
        lower_to_labels(field, node, least, part + length - 1);
        for (; 2 * span < length; span *= 2)
            take_lower(least, least + span, part + length - 2 * span);
        take_lower(row, least, part);
        take_lower(row, least + length - span, part);
    }
}

static void labels_to_costs(const gm_field *field, double *row, int32_t count) {
    const gmi_scale *scale = &field->saved.net.scale;
    double limit = field->saved.labels.limit;
    double numerator = scale->numerator;
    double denominator = scale->denominator;
    if (scale->has_roots) {
        for (int32_t i = 0; i < count; i++)
            row[i] = row[i] <= limit ? gmi_scale_cost(scale, row[i]) : -1;
        return;
    }
    for (int32_t i = 0; i < count; i++) row[i] = row[i] <= limit ? row[i] : -1;
    if (numerator == 1 && denominator == 1) return;
    for (int32_t i = 0; i < count; i++) row[i] = row[i] < 0 ? -1 : row[i] * numerator / denominator;
}

/* Where a cell has one label, which is its cost, the row needs only one pass. */
static void copy_whole_labels(const gm_field *field, gmi_node node, double *row, int32_t count) {
    const gmi_labels *labels = &field->saved.labels;
    int32_t limit = (int32_t)labels->limit;
    for (int32_t part = 0; count > 0; row += part, node.x += part, count -= part) {
        const gmi_tile *tile = gmi_labels_tile(labels, node.x, node.y, node.layer);
        part = gmi_min(GMI_SIDE - (node.x & 15), count);
        if (!tile) {
            fill_row(row, part, -1);
            continue;
        }
        const uint16_t *from = (const uint16_t *)tile->labels + gmi_node_lane(node);
        for (int32_t i = 0; i < part; i++) row[i] = from[i] | -(from[i] > limit);
    }
}

static void read_field_row(const gm_field *field, gm_place first, double *row, int32_t count) {
    const gmi_scale *scale = &field->saved.net.scale;
    gmi_pose_range poses = gmi_poses_named(field, first.pose);
    if (poses.end == poses.first + 1 &&
        gmi_field_cover(field, first.pose, poses.first)->cell_count == 1 &&
        field->saved.labels.lane == GMI_LANE_16 && !field->has_allies && !scale->has_roots &&
        scale->numerator == scale->denominator) {
        copy_whole_labels(field, (gmi_node){first.x, first.y, poses.first, 0}, row, count);
        return;
    }
    fill_row(row, count, INFINITY);
    for (int32_t pose = poses.first; pose < poses.end; pose++) {
        const gm_pose *cover = gmi_field_cover(field, first.pose, pose);
        const gm_cell *end = cover->cells + cover->cell_count;
        for (const gm_cell *run = cover->cells, *last = run; run < end; run = ++last) {
            while (last + 1 < end && last[1].y == run->y && last[1].x == last->x + 1) last++;
            lower_to_run(field, (gmi_node){first.x - last->x, first.y - run->y, pose, 0},
                         last->x - run->x + 1, row, count);
        }
    }
    labels_to_costs(field, row, count);
}

gm_status gm_field_read(const gm_field *field, gm_rect area, int32_t pose, double *costs,
                        ptrdiff_t stride, gm_error *error) {
    gm_status status = gmi_check_field_pose(field, pose, error);
    if (status != GM_OK) return status;
    if (area.x < 0 || area.y < 0 || area.width < 0 || area.height < 0 ||
        area.width > field->saved.net.width - area.x ||
        area.height > field->saved.net.height - area.y)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the rectangle of %dx%d at %d,%d is not within the map, which is %d wide "
                        "and %d high",
                        area.width, area.height, area.x, area.y, field->saved.net.width,
                        field->saved.net.height);
    if (!area.width || !area.height) return GM_OK;
    if (!costs) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the costs is NULL");

    gm_rect bounds = field->bounds;
    int32_t left = gmi_max(area.x, bounds.x);
    int32_t count = gmi_min(area.x + area.width, bounds.x + bounds.width) - left;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        double *row = costs + (y - area.y) * stride;
        bool reached = count > 0 && y >= bounds.y && y < bounds.y + bounds.height;
        if (!reached || count < area.width) fill_row(row, area.width, -1);
        if (reached) read_field_row(field, (gm_place){left, y, pose}, row + (left - area.x), count);
    }
    return GM_OK;
}
