/* body.h: declares poses and moves with the cells that a body covers and sweeps. */
#ifndef GMI_VEHICLE_BODY_H
#define GMI_VEHICLE_BODY_H

#include "vehicle/vehicle.h"

typedef struct gmi_sweeper {
    gm_builder *builder;
    gm_error *error;
    gmi_canvas canvas;
    gmi_cell_list cells, centre_line;
} gmi_sweeper;

gmi_sweeper gmi_sweeper_for(gm_builder *builder, gm_error *error);
void gmi_sweeper_release(gmi_sweeper *sweeper);

/* Lets the body, but not for nothing, cover the cells that a costmap closes to a robot's centre. */
gm_status gmi_open_inscribed(gmi_sweeper *sweeper);

/* The pose gets the cells that the figure overlaps at its angle, and the pivot's own. */
gm_status gmi_add_swept_pose(gmi_sweeper *sweeper, gm_pose pose, gmi_figure figure);

/* The move's poses have been added. Its clear cells gain all that the figure sweeps, but for what
 * its two footprints check anyway. One with a pricing but no priced cells gets its centre line. */
gm_status gmi_add_swept_move(gmi_sweeper *sweeper, gm_move move, gmi_figure figure);

#endif
