#include "output/picture.h"

#include "base/number.h"
#include "input/table.h"
#include "output/sink.h"

#include <stdlib.h>

static gm_rect read_crop(const char *typed, const gm_frame *frame) {
    char *copy = copy_string(typed);
    const char *words[4];
    int32_t numbers[4] = {0};
    fault why;
    bool sound = split_words(copy, ",", words, 4) == 4;
    for (size_t i = 0; i < 4 && sound; i++)
        sound = read_whole(words[i], &numbers[i], &why) && numbers[i] >= (i < 2 ? 0 : 1);
    free(copy);
    if (!sound) fail("--crop %s: expected X,Y,WIDTH,HEIGHT in cells, such as 0,0,40,20", typed);
    gm_rect area = {numbers[0], numbers[1], numbers[2], numbers[3]};
    if (area.x >= frame->width || area.y >= frame->height)
        fail("--crop %s: that is outside the map of %dx%d cells", typed, frame->width,
             frame->height);
    if (area.width > frame->width - area.x) area.width = frame->width - area.x;
    if (area.height > frame->height - area.y) area.height = frame->height - area.y;
    return area;
}

gm_scene scene_of(const problem *task, const args *line) {
    const char *path = line->last[FLAG_PICTURE];
    if (path && !has_extension(path, ".svg") && !has_extension(path, ".png"))
        fail("--picture %s: the name must end in .svg or .png", path);
    gm_scene scene = gm_scene_defaults();
    scene.map = task->map;
    scene.piece = task->piece;
    scene.query = task->map ? &task->query : NULL;
    scene.layout = task->file ? (int32_t)gm_map_file_layout(task->file) : 0;
    scene.resolution = task->frame.resolution;
    scene.origin_x = task->frame.origin.x;
    scene.origin_y = task->frame.origin.y;
    scene.y_down = task->y_down;
    scene.animate = line->last[FLAG_ANIMATE] != NULL;
    if (scene.animate && !(path && has_extension(path, ".svg")))
        fail("--animate needs --picture with an .svg file");
    if (line->last[FLAG_CROP]) scene.area = read_crop(line->last[FLAG_CROP], &task->frame);
    return scene;
}

void save_picture(const gm_scene *scene, const args *line) {
    const char *path = line->last[FLAG_PICTURE];
    if (!path) return;
    gm_picture *picture = NULL;
    gm_error error;
    if (gm_draw(scene, has_extension(path, ".png") ? GM_PNG : GM_SVG, NULL, &picture, &error) !=
        GM_OK)
        fail_in(path, &error);
    sink out = sink_open(path);
    sink_write(&out, gm_picture_bytes(picture), gm_picture_length(picture));
    sink_close(&out);
    gm_picture_free(picture);
}
