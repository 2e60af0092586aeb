/* field.h: a field is a copy of a search's labels, with the masks and prices behind them. */
#ifndef GMI_ANSWER_FIELD_H
#define GMI_ANSWER_FIELD_H

#include "answer/answers.h"
#include "search/saved.h"

struct gm_field {
    gm_allocator allocator;
    gmi_saved_labels saved;
    bool has_allies;
    gm_rect bounds;
};

typedef struct gmi_pose_range {
    int32_t first, end;
} gmi_pose_range;

/* The poses that a place's pose stands for. */
static inline gmi_pose_range gmi_poses_named(const gm_field *field, int32_t pose) {
    return pose < 0 ? (gmi_pose_range){0, field->saved.net.poses}
                    : (gmi_pose_range){pose, pose + 1};
}

/* The cells, counted from a placement in `pose`, whose cost it bears on. */
static inline const gm_pose *gmi_field_cover(const gm_field *field, int32_t asked, int32_t pose) {
    static const gm_cell origin = {0, 0};
    static const gm_pose position = {.cells = &origin, .cell_count = 1};
    return asked == GM_BARE && !field->saved.net.reverse
               ? gm_piece_pose(field->saved.net.piece, (size_t)pose)
               : &position;
}

gm_status gmi_check_field_pose(const gm_field *field, int32_t pose, gm_error *error);

#endif
