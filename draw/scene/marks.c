/* marks.c: what lies on the ground: fences and links, and the places that a query names. */
#include "scene/scene.h"

#include <math.h>

enum { CROWD = 200, SMALLEST_ICON = 15, ARC_STEPS = 16 };

/* Thins out marks that would be drawn on top of each other, so that the size of the picture
 * follows what can be seen and not the length of a list. */
typedef struct sieve {
    const gmd_view *view;
    double spacing;
    size_t columns;
    bool *taken;
} sieve;

static sieve sieve_new(const gmd_view *view, double spacing) {
    gmd_box box = gmd_view_box(view);
    size_t columns = (size_t)(box.width / spacing) + 2, rows = (size_t)(box.height / spacing) + 2;
    return (sieve){view, spacing, columns, gmi_memory_take(view->figure->memory, rows, columns)};
}

static bool sieve_passes(const sieve *marks, gmd_point at) {
    if (!marks->taken || !gmd_in_view(marks->view, at, 0)) return false;
    gmd_point off = gmd_toward(marks->view->corner, at);
    bool *taken = &marks->taken[(size_t)(off.y / marks->spacing) * marks->columns +
                                (size_t)(off.x / marks->spacing)];
    if (*taken) return false;
    *taken = true;
    return true;
}

static void sieve_free(const sieve *marks) {
    gmi_release(&marks->view->figure->memory->allocator, marks->taken);
}

static void draw_fences(gmd_stage *stage) {
    const gmd_view *view = &stage->view;
    size_t count = gm_map_fences(stage->scene.map, NULL, 0);
    if (count == 0) return;
    gm_fence *fences = gmi_memory_take(view->figure->memory, count, sizeof *fences);
    if (!fences) return;
    gm_map_fences(stage->scene.map, fences, count);
    sieve seen = sieve_new(view, fmax(view->cell / 3, count > CROWD * CROWD ? 4 : 1));
    double half = view->hex ? 0.2887 : 0.5; /* of a cell's side */
    gmd_path(view->figure, (gmd_style){0, GMD_BROWN, fmax(view->cell * 0.13, 1.5)});
    for (size_t i = 0; i < count; i++) {
        gmd_point a = gmd_centre(view, fences[i].a.x, fences[i].a.y);
        gmd_point b = gmd_centre(view, fences[i].b.x, fences[i].b.y);
        gmd_point middle = gmd_between(a, b, 0.5), across = gmd_toward(a, b);
        if (!sieve_passes(&seen, middle)) continue;
        gmd_segment(view->figure, gmd_offset(middle, across.y * half, -across.x * half),
                    gmd_offset(middle, -across.y * half, across.x * half));
        stage->shown[GMD_ICON_FENCE] = true;
    }
    sieve_free(&seen);
    gmi_release(&view->figure->memory->allocator, fences);
}

/* It bows to its left, so that a link and its way back are both seen. */
static void draw_link(const gmd_view *view, gmd_point from, gmd_point to, double size) {
    gmd_point along = gmd_toward(from, to);
    gmd_point pull = gmd_offset(gmd_between(from, to, 0.5), along.y * 0.2, -along.x * 0.2);
    gmd_polygon(view->figure, from, size / 4, 8, 0);
    gmd_move_to(view->figure, from);
    for (int i = 1; i <= ARC_STEPS; i++)
        gmd_line_to(view->figure, gmd_on_curve(from, pull, to, (double)i / ARC_STEPS));
    double back = size / 2 / fmax(gmd_distance(pull, to), size);
    gmd_chevron(view->figure, gmd_between(to, pull, back), gmd_toward(pull, to), size);
}

static void draw_links(gmd_stage *stage) {
    const gmd_view *view = &stage->view;
    size_t count = gm_map_links(stage->scene.map, NULL, 0);
    if (count == 0) return;
    gm_link *links = gmi_memory_take(view->figure->memory, count, sizeof *links);
    if (!links) return;
    gm_map_links(stage->scene.map, links, count);
    sieve seen = sieve_new(view, 32);
    double size = fmax(view->cell * 0.16, 4);
    gmd_path(view->figure, (gmd_style){0, GMD_PURPLE, size / 3});
    for (size_t i = 0; i < count; i++) {
        gmd_point from = gmd_centre(view, links[i].from.x, links[i].from.y);
        gmd_point to = gmd_centre(view, links[i].to.x, links[i].to.y);
        gmd_point end = gmd_in_view(view, from, 0) ? from : to;
        if (count > CROWD ? !sieve_passes(&seen, end) : !gmd_in_view(view, end, 0)) continue;
        draw_link(view, from, to, size);
        stage->shown[GMD_ICON_LINK] = true;
    }
    sieve_free(&seen);
    gmi_release(&view->figure->memory->allocator, links);
}

/* Points gathered for one icon. A few are drawn large enough to find; a crowd, at their size. */
typedef struct flock {
    gmi_buffer points;
    sieve seen;
    double size;
} flock;

static flock flock_new(const gmd_view *view, size_t count, double size, double smallest) {
    return (flock){(gmi_buffer){.memory = view->figure->memory},
                   sieve_new(view, fmax(view->cell / 2, 3)),
                   fmax(size, count > CROWD ? 3.5 : smallest)};
}

static void flock_add(flock *icons, gmd_point at) {
    if (sieve_passes(&icons->seen, at)) gmi_buffer_add(&icons->points, &at, sizeof at);
}

static void flock_draw(gmd_stage *stage, flock *icons, gmd_icon icon) {
    size_t count = GMI_BUFFER_COUNT(icons->points, gmd_point);
    gmd_icons(stage->view.figure, icon, icons->points.items, count, icons->size);
    if (count) stage->shown[icon] = true;
    gmi_buffer_free(&icons->points);
    sieve_free(&icons->seen);
}

static void draw_cells(gmd_stage *stage, gmd_icon icon, const gm_cell *cells, size_t count) {
    const gmd_view *view = &stage->view;
    if (count == 0) return;
    flock icons = flock_new(view, count, view->cell * (view->hex ? 0.75 : 1), 5);
    for (size_t i = 0; i < count; i++) flock_add(&icons, gmd_centre(view, cells[i].x, cells[i].y));
    flock_draw(stage, &icons, icon);
}

/* On a large map the walls in the way are specks, so a ring draws the eye to each group. */
static void ring_obstacles(const gmd_stage *stage) {
    const gmd_view *view = &stage->view;
    const double radius = 16;
    gmd_point last = {-INFINITY, 0};
    sieve seen = sieve_new(view, radius);
    gmd_path(view->figure, (gmd_style){gmd_faded(GMD_RED, 0.12), GMD_RED, 1.5});
    for (size_t i = 0; i < stage->scene.obstacle_count; i++) {
        gmd_point at = gmd_centre(view, stage->scene.obstacles[i].x, stage->scene.obstacles[i].y);
        if (gmd_distance(at, last) < radius || !sieve_passes(&seen, at)) continue;
        gmd_polygon(view->figure, at, radius, 32, 0);
        last = at;
    }
    sieve_free(&seen);
}

/* The cells that are near enough to a bare goal. */
static void draw_reach(const gmd_stage *stage, gm_place goal) {
    const gmd_view *view = &stage->view;
    gm_rect area = view->area;
    int64_t within = stage->query.within;
    gmd_path(view->figure, (gmd_style){gmd_faded(GMD_GREEN, 0.16), 0, 0});
    if (view->cell < 8) {
        gmd_polygon(view->figure, gmd_centre(view, goal.x, goal.y),
                    ((double)within + 0.5) * view->cell, 4, 0);
        return;
    }
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        int64_t spare = within - (y > goal.y ? y - goal.y : goal.y - y);
        for (int64_t x = area.x; x < area.x + area.width; x++)
            if (x >= goal.x - spare && x <= goal.x + spare) gmd_cell_shape(view, x, y, 0);
    }
}

/* The pose that a start or goal stands for, or a negative number if it has no one pose. */
static int32_t pose_shown(const gmd_stage *stage, gm_place place, gmd_icon icon) {
    if (!stage->scene.piece) return GM_ANY_POSE;
    return place.pose == GM_BARE && icon == GMD_ICON_START ? 0 : place.pose;
}

static void draw_bodies(const gmd_stage *stage, gmd_icon icon, const gm_place *places,
                        size_t count) {
    for (size_t i = 0; i < count && count <= CROWD; i++) {
        gm_place place = {places[i].x, places[i].y, pose_shown(stage, places[i], icon)};
        if (icon == GMD_ICON_GOAL && place.pose == GM_BARE && stage->query.within > 0)
            draw_reach(stage, place);
        if (place.pose >= 0)
            gmd_body(&stage->view, stage->scene.piece, place,
                     icon == GMD_ICON_START ? GMD_BLUE : GMD_GREEN,
                     icon == GMD_ICON_START ? GMD_SOLID : GMD_GHOST);
    }
}

void gmd_draw_fixtures(gmd_stage *stage) {
    const gm_query *query = &stage->query;
    draw_bodies(stage, GMD_ICON_GOAL, query->goals, query->goal_count);
    draw_bodies(stage, GMD_ICON_START, query->starts, query->start_count);
    draw_cells(stage, GMD_ICON_STOP, query->stops, query->stop_count);
    draw_cells(stage, GMD_ICON_BLOCKER, query->blockers, query->blocker_count);
    draw_fences(stage);
    draw_links(stage);
}

static void draw_pins(gmd_stage *stage, gmd_icon icon, const gm_place *places, size_t count) {
    const gmd_view *view = &stage->view;
    if (count == 0) return;
    double size = view->cell * (icon == GMD_ICON_GOAL ? 0.62 : 0.45);
    flock pins = flock_new(view, count, size, SMALLEST_ICON);
    for (size_t i = 0; i < count; i++) {
        gm_place place = {places[i].x, places[i].y, pose_shown(stage, places[i], icon)};
        gmd_point at = place.pose < 0 ? gmd_centre(view, place.x, place.y)
                                      : gmd_anchor(view, stage->scene.piece, place);
        const gm_pose *pose =
            place.pose < 0 ? NULL : gm_piece_pose(stage->scene.piece, (size_t)place.pose);
        /* A pin would hide which way a small piece faces at its start. */
        bool hides = pose && pose->facing && pose->cell_count == 1 && view->cell >= SMALLEST_ICON;
        if (hides && icon == GMD_ICON_START && count <= CROWD)
            stage->shown[icon] |= gmd_in_view(view, at, 0);
        else
            flock_add(&pins, at);
    }
    flock_draw(stage, &pins, icon);
}

void gmd_draw_marks(gmd_stage *stage) {
    const gm_scene *scene = &stage->scene;
    draw_cells(stage, GMD_ICON_ALLY, stage->query.allies, stage->query.ally_count);
    if (scene->obstacle_count && stage->view.cell < 10) ring_obstacles(stage);
    draw_cells(stage, GMD_ICON_OBSTACLE, scene->obstacles, scene->obstacle_count);
    draw_pins(stage, GMD_ICON_START, stage->query.starts, stage->query.start_count);
    if (scene->plan && stage->query.start_count == 0) {
        gm_place start = gm_plan_start(scene->plan);
        draw_pins(stage, GMD_ICON_START, &start, 1);
    }
    draw_pins(stage, GMD_ICON_GOAL, stage->query.goals, stage->query.goal_count);
}
