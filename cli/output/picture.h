/* picture.h: --picture, --crop and --animate. */
#ifndef CLI_OUTPUT_PICTURE_H
#define CLI_OUTPUT_PICTURE_H

#include "input/problem.h"

#include <gridmove/draw.h>

/* The scene of a problem, before any answer. It fails on bad flags, so call it before searching. */
gm_scene scene_of(const problem *task, const args *line);

/* Does nothing without --picture. */
void save_picture(const gm_scene *scene, const args *line);

#endif
