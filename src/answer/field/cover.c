/* cover.c: the cost to cover each cell, for a large footprint.
 *
 * That is the least label over the placements that cover the cell. The footprint is cut into
 * rectangles, and the least label under each is a sliding minimum, first along rows and then down
 * columns. Both double their span at each pass, so the work follows the logarithm of the sides. */
#include "answer/field/field.h"

#include <stdlib.h>

enum { COVER_WIDTH = 512, COVER_HEIGHT = 128 }; /* the most that is worked out at once */

typedef GMI_ARRAY(gm_rect) rect_list;

/* Three windows of labels with one stride. A cell of `result` draws on the placements that lie up
 * to the body's size to the right of it, and below it, in `across`. */
typedef struct cover_job {
    const gm_field *field;
    gmi_lane lane;
    size_t stride;
    char *across, *down, *result;
    rect_list rects;
} cover_job;

static int compare_widths(const void *left, const void *right) {
    return GMI_COMPARE(((const gm_rect *)left)->width, ((const gm_rect *)right)->width);
}

/* Runs of the same columns in adjoining rows are one rectangle. The narrowest come first. */
static bool cut_into_rects(cover_job *job, const gm_pose *pose) {
    rect_list *rects = &job->rects;
    rects->count = 0;
    const gm_cell *end = pose->cells + pose->cell_count;
    for (const gm_cell *run = pose->cells, *last = run; run < end; run = ++last) {
        while (last + 1 < end && last[1].y == run->y && last[1].x == last->x + 1) last++;
        gm_rect rect = {run->x, run->y, last->x - run->x + 1, 1};
        gm_rect *above = rects->count ? &rects->items[rects->count - 1] : NULL;
        if (above && above->x == rect.x && above->width == rect.width &&
            above->y + above->height == rect.y)
            above->height++;
        else if (!GMI_PUSH(&job->field->allocator, *rects, rect))
            return false;
    }
    if (rects->count) qsort(rects->items, rects->count, sizeof(gm_rect), compare_widths);
    return true;
}

static char *label_at(const cover_job *job, char *window, int32_t x, int32_t y) {
    return window + ((size_t)y * job->stride + (size_t)x) * gmi_lane_bytes(job->lane);
}

/* Each label of `across` is the least of `span` to its right, and the rectangle is under twice as
 * wide. A window is handled as one long row: what wraps round lands only in its margin. */
static void lower_to_rect(cover_job *job, gm_rect rect, int32_t span, gm_rect area) {
    gm_rect body = job->field->body;
    char *first = label_at(job, job->across, body.x + body.width - rect.x - rect.width,
                           body.y + body.height - rect.y - rect.height);
    char *second = label_at(job, first, rect.width - span, 0);
    size_t wanted = (size_t)(area.height - 1) * job->stride + (size_t)area.width;
    if (rect.height > 1) {
        size_t count = wanted + (size_t)(rect.height - 1) * job->stride;
        memcpy(job->down, first, count * gmi_lane_bytes(job->lane));
        gmi_lower_labels(job->lane, job->down, second, count);
        int32_t rows = 1;
        for (; 2 * rows < rect.height; rows *= 2) {
            count -= (size_t)rows * job->stride;
            gmi_lower_labels(job->lane, job->down, label_at(job, job->down, 0, rows), count);
        }
        first = job->down;
        second = label_at(job, first, 0, rect.height - rows);
    }
    gmi_lower_labels(job->lane, job->result, first, wanted);
    gmi_lower_labels(job->lane, job->result, second, wanted);
}

static void lower_to_pose(cover_job *job, int32_t pose, int32_t z, gm_rect area) {
    gm_rect body = job->field->body;
    int32_t height = area.height + body.height - 1;
    size_t count = (size_t)height * job->stride;
    gmi_clear_labels(job->lane, job->across, count);
    for (int32_t row = 0; row < height; row++) {
        gm_place first = {area.x - (body.x + body.width - 1),
                          area.y - (body.y + body.height - 1) + row, pose};
        gmi_lower_to_field(job->field, first, z, label_at(job, job->across, 0, row),
                           area.width + body.width - 1);
    }
    int32_t span = 1;
    for (const gm_rect *rect = job->rects.items; rect < job->rects.items + job->rects.count;
         rect++) {
        for (; 2 * span < rect->width; span *= 2) {
            /* Compilers use vectors only where the two rows are well apart, so copy one. */
            memcpy(job->down, label_at(job, job->across, span, 0),
                   (count - (size_t)span) * gmi_lane_bytes(job->lane));
            gmi_lower_labels(job->lane, job->across, job->down, count - (size_t)span);
        }
        lower_to_rect(job, *rect, span, area);
    }
}

static bool cover_area(cover_job *job, const gm_field_arrays *arrays, gm_rect area) {
    const gmi_network *net = &job->field->saved.net;
    gmi_clear_labels(job->lane, job->result, (size_t)area.height * job->stride);
    for (int32_t pose = 0; pose < net->poses; pose++) {
        if (!cut_into_rects(job, gm_piece_pose(net->piece, (size_t)pose))) return false;
        lower_to_pose(job, pose, arrays->layer, area);
    }
    double *costs =
        arrays->costs + (area.y - arrays->area.y) * arrays->stride + (area.x - arrays->area.x);
    for (int32_t row = 0; row < area.height; row++)
        gmi_labels_to_costs(job->field, label_at(job, job->result, 0, row),
                            costs + row * arrays->stride, area.width);
    return true;
}

bool gmi_read_covered(const gm_field *field, const gm_field_arrays *arrays) {
    gm_rect all = arrays->area;
    cover_job job = {.field = field, .lane = field->saved.labels.lane};
    job.stride = (size_t)(gmi_min(all.width, COVER_WIDTH) + field->body.width - 1);
    int32_t rows = gmi_min(all.height, COVER_HEIGHT) + field->body.height - 1;
    job.across =
        gmi_allocate(&field->allocator, 3 * (size_t)rows * job.stride, gmi_lane_bytes(job.lane));
    if (!job.across) return false;
    job.down = label_at(&job, job.across, 0, rows);
    job.result = label_at(&job, job.down, 0, rows);
    bool done = true;
    for (int32_t y = 0; done && y < all.height; y += COVER_HEIGHT)
        for (int32_t x = 0; done && x < all.width; x += COVER_WIDTH)
            done = cover_area(&job, arrays,
                              (gm_rect){all.x + x, all.y + y, gmi_min(all.width - x, COVER_WIDTH),
                                        gmi_min(all.height - y, COVER_HEIGHT)});
    gmi_release(&field->allocator, job.across);
    gmi_release(&field->allocator, job.rects.items);
    return done;
}
