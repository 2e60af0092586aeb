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
    int32_t *layers = gmi_memory_take(view->figure->memory, count, sizeof *layers);
    if (!layers) count = 0;
    gm_map_fences(stage->scene.map, fences, count);
    gm_map_fence_layers(stage->scene.map, layers, count);
    sieve seen = sieve_new(view, fmax(view->cell / 3, count > CROWD * CROWD ? 4 : 1));
    double half = view->hex ? 0.2887 : 0.5; /* of a cell's side */
    gmd_path(view->figure, (gmd_style){0, GMD_BROWN, fmax(view->cell * 0.13, 1.5)});
    for (size_t i = 0; i < count; i++) {
        gmd_point a = gmd_centre(view, fences[i].a.x, fences[i].a.y);
        gmd_point b = gmd_centre(view, fences[i].b.x, fences[i].b.y);
        gmd_point middle = gmd_between(a, b, 0.5), across = gmd_toward(a, b);
        if (!gmd_shows_layer(stage, layers[i]) || !sieve_passes(&seen, middle)) continue;
        gmd_segment(view->figure, gmd_offset(middle, across.y * half, -across.x * half),
                    gmd_offset(middle, -across.y * half, across.x * half));
        stage->shown[GMD_ICON_FENCE] = true;
    }
    sieve_free(&seen);
    gmi_release(&view->figure->memory->allocator, fences);
    gmi_release(&view->figure->memory->allocator, layers);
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
    int32_t(*layers)[2] = gmi_memory_take(view->figure->memory, count, sizeof *layers);
    if (!layers) count = 0;
    gm_map_links(stage->scene.map, links, count);
    gm_map_link_layers(stage->scene.map, layers, count);
    sieve seen = sieve_new(view, 32);
    double size = fmax(view->cell * 0.16, 4);
    gmd_path(view->figure, (gmd_style){0, GMD_PURPLE, size / 3});
    for (size_t i = 0; i < count; i++) {
        if (!gmd_shows_layer(stage, layers[i][0]) && !gmd_shows_layer(stage, layers[i][1]))
            continue;
        gmd_point from = gmd_centre(view, links[i].from.x, links[i].from.y);
        gmd_point to = gmd_centre(view, links[i].to.x, links[i].to.y);
        gmd_point end = gmd_in_view(view, from, 0) ? from : to;
        if (count > CROWD ? !sieve_passes(&seen, end) : !gmd_in_view(view, end, 0)) continue;
        draw_link(view, from, to, size);
        stage->shown[GMD_ICON_LINK] = true;
    }
    sieve_free(&seen);
    gmi_release(&view->figure->memory->allocator, links);
    gmi_release(&view->figure->memory->allocator, layers);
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

static void draw_cells(gmd_stage *stage, gmd_icon icon, const gm_cell *cells, const int32_t *layers,
                       size_t count) {
    const gmd_view *view = &stage->view;
    if (count == 0) return;
    flock icons = flock_new(view, count, view->cell * (view->hex ? 0.75 : 1), 5);
    for (size_t i = 0; i < count; i++)
        if (!layers || gmd_shows_layer(stage, layers[i]))
            flock_add(&icons, gmd_centre(view, cells[i].x, cells[i].y));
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
        if (stage->scene.obstacle_layers &&
            !gmd_shows_layer(stage, stage->scene.obstacle_layers[i]))
            continue;
        if (gmd_distance(at, last) < radius || !sieve_passes(&seen, at)) continue;
        gmd_polygon(view->figure, at, radius, 32, 0);
        last = at;
    }
    sieve_free(&seen);
}

static bool is_within(const gm_query *query, gm_place goal, int32_t x, int32_t y) {
    double dx = (double)x - goal.x, dy = (double)y - goal.y;
    if (query->metric == GM_CHEBYSHEV) return fmax(fabs(dx), fabs(dy)) <= query->within;
    if (query->metric == GM_EUCLID) return hypot(dx, dy) <= query->within;
    if (query->metric != GM_HEX) return fabs(dx) + fabs(dy) <= query->within;
    dx += ((y % 2 != 0) - (goal.y % 2 != 0)) / 2.0;
    return fmax(fabs(dy), fabs(dx) + fabs(dy) / 2) <= query->within;
}

/* The cells that are near enough to a bare goal. Where cells are specks, only their outline. */
static void draw_reach(const gmd_stage *stage, gm_place goal) {
    static const struct {
        int corners;
        double turn, radius;
    } outlines[] = {{4, 0, 1}, {4, 0.125, 1.41421356}, {48, 0, 1}, {6, 0, 1.1}};
    const gmd_view *view = &stage->view;
    const gm_query *query = &stage->query;
    gm_rect area = view->area;
    gmd_path(view->figure, (gmd_style){gmd_faded(GMD_GREEN, 0.16), 0, 0});
    if (view->cell < 8) {
        size_t metric = query->metric <= GM_HEX ? query->metric : GM_MANHATTAN;
        gmd_polygon(view->figure, gmd_centre(view, goal.x, goal.y),
                    (query->within + 0.5) * view->cell * outlines[metric].radius,
                    outlines[metric].corners, outlines[metric].turn);
        return;
    }
    for (int32_t y = area.y; y < area.y + area.height; y++)
        for (int32_t x = area.x; x < area.x + area.width; x++)
            if (is_within(query, goal, x, y) &&
                (!query->sight || gm_map_sees(stage->scene.map, (gm_cell){x, y},
                                              (gm_cell){goal.x, goal.y}, view->layer)))
                gmd_cell_shape(view, x, y, 0);
}

typedef struct place_list {
    gmd_icon icon;
    const gm_place *places;
    const int32_t *layers; /* or NULL */
    size_t count;
} place_list;

static bool in_panel(const gmd_stage *stage, place_list list, size_t index) {
    int32_t unsaid = list.icon == GMD_ICON_START ? 0 : GM_EVERY_LAYER;
    return gmd_shows_layer(stage, list.layers ? list.layers[index] : unsaid);
}

static place_list starts_of(const gm_query *query) {
    return (place_list){GMD_ICON_START, query->starts, query->start_layers, query->start_count};
}

static place_list goals_of(const gm_query *query) {
    return (place_list){GMD_ICON_GOAL, query->goals, query->goal_layers, query->goal_count};
}

/* The pose that a start or goal stands for, or a negative number if it has no one pose. */
static int32_t pose_shown(const gmd_stage *stage, gm_place place, gmd_icon icon) {
    if (!stage->scene.piece) return GM_ANY_POSE;
    return place.pose == GM_BARE && icon == GMD_ICON_START ? 0 : place.pose;
}

static void draw_bodies(const gmd_stage *stage, place_list list) {
    const gm_place *places = list.places;
    gmd_icon icon = list.icon;
    for (size_t i = 0; i < list.count && list.count <= CROWD; i++) {
        if (!in_panel(stage, list, i)) continue;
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
    draw_bodies(stage, goals_of(query));
    draw_bodies(stage, starts_of(query));
    draw_cells(stage, GMD_ICON_STOP, query->stops, query->stop_layers, query->stop_count);
    draw_cells(stage, GMD_ICON_BLOCKER, query->blockers, query->blocker_layers,
               query->blocker_count);
    draw_fences(stage);
    draw_links(stage);
}

static void draw_pins(gmd_stage *stage, place_list list) {
    const gmd_view *view = &stage->view;
    const gm_place *places = list.places;
    gmd_icon icon = list.icon;
    size_t count = list.count;
    if (count == 0) return;
    double size = view->cell * (icon == GMD_ICON_START ? 0.45 : 0.62);
    flock pins = flock_new(view, count, size, SMALLEST_ICON);
    for (size_t i = 0; i < count; i++) {
        if (!in_panel(stage, list, i)) continue;
        gm_place place = {places[i].x, places[i].y, pose_shown(stage, places[i], icon)};
        gmd_point at = place.pose < 0 ? gmd_centre(view, place.x, place.y)
                                      : gmd_anchor(view, stage->scene.piece, place);
        const gm_pose *pose =
            place.pose < 0 ? NULL : gm_piece_pose(stage->scene.piece, (size_t)place.pose);
        /* A pin would hide which way a small piece faces at its start. */
        bool hides =
            pose && pose->has_angle && pose->cell_count == 1 && view->cell >= SMALLEST_ICON;
        if (hides && icon == GMD_ICON_START && count <= CROWD)
            stage->shown[icon] |= gmd_in_view(view, at, 0);
        else
            flock_add(&pins, at);
    }
    flock_draw(stage, &pins, icon);
}

void gmd_draw_marks(gmd_stage *stage) {
    const gm_scene *scene = &stage->scene;
    draw_cells(stage, GMD_ICON_ALLY, stage->query.allies, stage->query.ally_layers,
               stage->query.ally_count);
    if (scene->obstacle_count && stage->view.cell < 10) ring_obstacles(stage);
    draw_cells(stage, GMD_ICON_OBSTACLE, scene->obstacles, scene->obstacle_layers,
               scene->obstacle_count);
    const gm_query *query = &stage->query;
    draw_pins(stage, (place_list){GMD_ICON_VIA, query->via, query->via_layers, query->via_count});
    draw_pins(stage,
              (place_list){GMD_ICON_VIA, query->visits, query->visit_layers, query->visit_count});
    draw_pins(stage, starts_of(query));
    if (scene->plan && query->start_count == 0) {
        gm_state start = gm_plan_state(scene->plan, 0);
        draw_pins(stage, (place_list){GMD_ICON_START, &start.place, &start.layer, 1});
    }
    draw_pins(stage, goals_of(query));
}
