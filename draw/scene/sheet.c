/* sheet.c: a piece on its own: a card for each pose and each move, after symmetry. */
#include "scene/scene.h"

#include <math.h>
#include <stdio.h>

enum {
    CARD = 168,
    DRAWING = 128, /* the height of a card, above its words */
    LINE = 15,
    GAP = 10,
    MOST_COLUMNS = 6,
    MOST_CARDS = 120, /* of moves */
    MOST_RULES = 24,
    LARGEST_CELL = 24,
    STEPS_SHOWN = 3 /* of a ride or slide */
};

static const gmd_font name_font = {13, GMD_INK, GMD_CENTRE, true};
static const gmd_font detail_font = {11, GMD_FAINT_INK, GMD_CENTRE, false};
static const gmd_font note_font = {12, GMD_FAINT_INK, GMD_LEFT, false};

typedef struct sheet {
    gmd_figure *figure;
    const gm_piece *piece;
    gmi_stagger hex;
    size_t columns;
    double cell; /* shared by the cards, so that sizes can be compared */
    double top;  /* of what comes next */
} sheet;

static int32_t steps_shown(const gm_move *move) {
    if (move->kind == GM_PLAIN) return 1;
    bool limited = move->kind == GM_RIDE && move->max_steps > 0 && move->max_steps < STEPS_SHOWN;
    return limited ? move->max_steps : STEPS_SHOWN;
}

static gm_place place_after(const gm_move *move, int32_t steps) {
    return (gm_place){steps * move->dx + (move->rows == GM_ODD_COLUMNS),
                      steps * move->dy + (move->rows == GM_ODD_ROWS),
                      steps ? move->to : move->from};
}

static gm_rect grown(gm_rect area, const gm_cell *cells, size_t count, gm_place at) {
    if (count == 0) return area;
    gm_rect box = gmd_cell_bounds(cells, count);
    gm_cell corners[] = {{area.x, area.y},
                         {area.x + area.width - 1, area.y + area.height - 1},
                         {at.x + box.x - 1, at.y + box.y - 1},
                         {at.x + box.x + box.width, at.y + box.y + box.height}};
    return gmd_cell_bounds(corners, 4);
}

/* Each area has a border of one cell. */
static gm_rect pose_area(const gm_pose *pose) {
    return grown((gm_rect){-1, -1, 3, 3}, pose->cells, pose->cell_count, (gm_place){0, 0, 0});
}

static gm_rect move_area(const gm_piece *piece, const gm_move *move) {
    gm_rect area = {place_after(move, 0).x, place_after(move, 0).y, 1, 1};
    for (int32_t step = 0; step <= steps_shown(move); step++) {
        gm_place place = place_after(move, step);
        const gm_pose *pose = gm_piece_pose(piece, (size_t)place.pose);
        area = grown(area, pose->cells, pose->cell_count, place);
        if (step < steps_shown(move)) area = grown(area, move->clear, move->clear_count, place);
    }
    return area;
}

static double cell_to_fit(const sheet *page, gm_rect area) {
    gmd_box box = gmd_view_box(&(gmd_view){.area = area, .cell = 1, .hex = page->hex});
    double cell = fmin((CARD - 16) / box.width, (DRAWING - 12) / box.height);
    return cell >= 4 ? fmin(floor(cell), LARGEST_CELL) : cell;
}

/* Draws an empty card, and returns the view of its cells. *words is where its name goes. */
static gmd_view open_card(const sheet *page, size_t index, int lines, gm_rect area,
                          gmd_point *words) {
    double height = DRAWING + lines * LINE + 8;
    size_t row = index / page->columns, column = index % page->columns;
    gmd_point corner = {GMD_MARGIN + (double)column * (CARD + GAP),
                        page->top + (double)row * (height + GAP)};
    gmd_path(page->figure, (gmd_style){GMD_FLOOR, GMD_FLOOR, 12});
    gmd_rectangle(page->figure, (gmd_box){corner.x + 6, corner.y + 6, CARD - 12, height - 12});
    *words = gmd_offset(corner, CARD / 2.0, DRAWING + 11);

    /* One very long move must not shrink every other card to nothing. */
    double cell = fmin(cell_to_fit(page, area), page->cell < 2 ? LARGEST_CELL : page->cell);
    gmd_view view = {page->figure, area, {0, 0}, cell, page->hex, 0};
    gmd_box box = gmd_view_box(&view);
    view.corner =
        gmd_offset(corner, round((CARD - box.width) / 2), round((DRAWING + 4 - box.height) / 2));
    gmd_grid_lines(&view);
    return view;
}

static void close_section(sheet *page, size_t cards, int lines) {
    size_t rows = (cards + page->columns - 1) / page->columns;
    page->top += (double)rows * (DRAWING + lines * LINE + 8 + GAP);
}

static void write_line(const sheet *page, gmd_point *at, gmd_font font, const char *text) {
    gmd_text(page->figure, *at, font, text, CARD - 8);
    at->y += LINE;
}

static void write_note(sheet *page, const char *text) {
    gmd_text(page->figure, (gmd_point){GMD_MARGIN, page->top + 14}, note_font, text,
             page->figure->width - 2 * GMD_MARGIN);
    page->top += 24;
}

static void draw_pose(const sheet *page, size_t index) {
    const gm_pose *pose = gm_piece_pose(page->piece, index);
    gmd_point words;
    gmd_view view = open_card(page, index, 1, pose_area(pose), &words);
    gmd_body(&view, page->piece, (gm_place){0, 0, (int32_t)index}, GMD_BLUE, GMD_SOLID);
    gmd_point origin = gmd_centre(&view, 0, 0);
    if (pose->cell_count > 1 || !pose->has_angle)
        gmd_icons(page->figure, GMD_ICON_START, &origin, 1, 10);
    write_line(page, &words, name_font, pose->name);
}

static void describe_move(const sheet *page, const gm_move *move, gmd_point words) {
    static const char *const rows[] = {"", ", even rows", ", odd rows", ", even columns",
                                       ", odd columns"};
    char text[256], kind[48] = "";
    write_line(page, &words, name_font, move->name);
    if (gm_piece_pose_count(page->piece) > 1) {
        const char *from = gm_piece_pose(page->piece, (size_t)move->from)->name;
        const char *to = gm_piece_pose(page->piece, (size_t)move->to)->name;
        (void)snprintf(text, sizeof text, "%.100s to %.100s", from, to);
        write_line(page, &words, detail_font, move->from == move->to ? from : text);
    }
    if (move->dz) (void)snprintf(kind, sizeof kind, ",%d", (int)move->dz);
    if (move->kind == GM_SLIDE) (void)snprintf(kind, sizeof kind, ", slide");
    if (move->kind == GM_RIDE) (void)snprintf(kind, sizeof kind, ", ride");
    if (move->kind == GM_RIDE && (move->min_steps > 1 || move->max_steps))
        (void)snprintf(kind, sizeof kind, ", ride %d..%.12s", (int)move->min_steps,
                       move->max_steps ? gmi_print_rounded(move->max_steps, 0).text : "");
    (void)snprintf(text, sizeof text, "by %d,%d%s%s", (int)move->dx, (int)move->dy, kind,
                   rows[move->rows]);
    write_line(page, &words, detail_font, text);
    (void)snprintf(text, sizeof text, "cost %s%s%s", gmd_cost_text(move->cost).text,
                   move->per_step ? " per step" : "", move->flat ? ", flat" : "");
    write_line(page, &words, detail_font, text);
}

/* Along the move's curve, if it has one. */
static void draw_arrow(const gmd_view *view, const gm_piece *piece, const gm_move *move,
                       gmd_point from, gmd_point to) {
    const double head = 4;
    if (gmd_distance(from, to) < 2 * head) return;
    const gmd_style styles[] = {{0, GMD_WHITE, 4}, {0, GMD_INK, 1.8}};
    for (int i = 0; i < 2; i++) {
        gmd_point last = from;
        gmd_path(view->figure, styles[i]);
        gmd_move_to(view->figure, from);
        for (size_t k = 0; k < gmd_curve_points(move); k++) {
            gmd_point at = gmd_on_move(view, piece, move, place_after(move, 0), k);
            gmd_line_to(view->figure, at);
            if (gmd_distance(at, to) > head) last = at;
        }
        gmd_line_to(view->figure, to);
        gmd_chevron(view->figure, gmd_between(to, last, head / 2 / gmd_distance(last, to)),
                    gmd_toward(last, to), head);
    }
}

/* An arrow round a piece that turns on the spot, from the way it faced to the way it faces. */
static void draw_turn(gmd_figure *figure, gmd_point centre, double radius, double from, double to) {
    enum { STEPS = 12 };
    gmd_point ahead = gmd_heading(from), before = centre, at = centre;
    double first = atan2(ahead.y, ahead.x), turn = remainder(from - to, 360) * GMD_PI / 180;
    gmd_path(figure, (gmd_style){0, GMD_INK, 1.8});
    for (int i = 0; i <= STEPS; i++) {
        double angle = first + turn * i / STEPS;
        before = at;
        at = gmd_offset(centre, radius * cos(angle), radius * sin(angle));
        (i ? gmd_line_to : gmd_move_to)(figure, at);
    }
    gmd_chevron(figure, at, gmd_toward(before, at), 4);
}

static void draw_move(const sheet *page, const gm_move *move, size_t index, int lines) {
    int32_t steps = steps_shown(move);
    gmd_point words;
    gmd_view view = open_card(page, index, lines, move_area(page->piece, move), &words);
    gmd_path(page->figure, (gmd_style){GMD_SWEPT, 0, 0});
    for (int32_t step = 0; step < steps; step++)
        gmd_outline(&view, &(gmd_patch){move->clear, move->clear_count, place_after(move, step)}, 1,
                    0);
    gm_place start = place_after(move, 0), end = place_after(move, steps);
    for (int32_t step = 1; step < steps && move->kind == GM_RIDE; step++)
        if (step >= move->min_steps)
            gmd_body(&view, page->piece, place_after(move, step), GMD_BLUE, GMD_GHOST);
    gmd_body(&view, page->piece, start, GMD_INK, GMD_GHOST);
    gmd_body(&view, page->piece, end, GMD_BLUE, GMD_SOLID);
    const gm_pose *pose = gm_piece_pose(page->piece, (size_t)end.pose);
    gmd_point from = gmd_anchor(&view, page->piece, start),
              to = gmd_anchor(&view, page->piece, end);
    if (!pose->has_angle || pose->cell_count > 1 || move->curve_count)
        draw_arrow(&view, page->piece, move, from, to);
    const gm_pose *before = gm_piece_pose(page->piece, (size_t)start.pose);
    if (before->has_angle && pose->has_angle && before->angle != pose->angle &&
        gmd_distance(from, to) < 1) {
        gm_rect box = gmd_cell_bounds(pose->cells, pose->cell_count);
        double radius = (fmax(box.width, box.height) / 2 + 0.5) * view.cell;
        draw_turn(page->figure, to, radius, before->angle, pose->angle);
    }
    describe_move(page, move, words);
}

/* The first `cards` moves, with those from one pose together. */
static void draw_moves(const sheet *page, size_t cards, int lines) {
    size_t drawn = 0;
    for (int32_t pose = 0; drawn < cards; pose++)
        for (size_t i = 0; i < cards; i++) {
            const gm_move *move = gm_piece_move(page->piece, i);
            if (move->from == pose) draw_move(page, move, drawn++, lines);
        }
}

static bool has_rules(const gm_move *move) {
    return move->condition.count || move->effects.count || move->from_ground.count ||
           move->onto_ground.count || move->while_ground.count || move->forced ||
           move->min_rise > -GM_MAX_COST || move->max_rise < GM_MAX_COST || move->climb > 0 ||
           move->descend > 0;
}

/* What cards cannot show is quoted from the piece's file. */
static void list_rules(sheet *page) {
    static const char *const statements[] = {"counter", "flag", "terrain", "touch", "goal", "move"};
    size_t kinds = sizeof statements / sizeof *statements - 1;
    for (size_t i = 0; i < gm_piece_move_count(page->piece); i++)
        if (has_rules(gm_piece_move(page->piece, i)))
            kinds = sizeof statements / sizeof *statements;
    size_t listed = 0;
    for (const char *at = gm_piece_text(page->piece); *(at += strspn(at, " \t\r\n"));
         at += strcspn(at, "\r\n")) {
        size_t word = strcspn(at, " \t\r\n"), kind = 0;
        while (kind < kinds &&
               (strlen(statements[kind]) != word || strncmp(at, statements[kind], word) != 0))
            kind++;
        if (kind == kinds) continue;
        if (listed++ == MOST_RULES) {
            write_note(page, "and more rules");
            return;
        }
        char text[256];
        (void)snprintf(text, sizeof text, "%.*s", (int)fmin((double)strcspn(at, "\r\n"), 255), at);
        for (char *tab = text; (tab = strchr(tab, '\t'));) *tab = ' ';
        write_note(page, text);
    }
}

void gmd_draw_sheet(const gm_scene *scene, gmd_figure *figure) {
    const gm_piece *piece = scene->piece;
    const char *title = scene->title ? scene->title : gm_piece_name(piece);
    size_t poses = gm_piece_pose_count(piece), moves = gm_piece_move_count(piece);
    size_t cards = moves < MOST_CARDS ? moves : MOST_CARDS;
    sheet page = {figure,       piece, gmi_piece_stagger(piece), cards > 16 ? MOST_COLUMNS : 4,
                  LARGEST_CELL, 0};
    bool sweeps = false;
    for (size_t i = 0; i < cards; i++) {
        const gm_move *move = gm_piece_move(piece, i);
        page.cell = fmin(page.cell, cell_to_fit(&page, move_area(piece, move)));
        sweeps |= move->clear_count > 0;
    }
    figure->width = 2 * GMD_MARGIN + (double)page.columns * (CARD + GAP) - GAP;
    page.top = gmd_draw_title(figure, title);

    write_note(&page, "Poses. The dot is the origin, which a position names.");
    for (size_t i = 0; i < poses; i++) draw_pose(&page, i);
    close_section(&page, poses, 1);

    int lines = poses > 1 ? 4 : 3;
    const char *note = "Moves, from grey to blue. Amber cells must be clear.";
    write_note(&page, sweeps ? note : moves ? "Moves, from grey to blue." : "No moves.");
    draw_moves(&page, cards, lines);
    close_section(&page, cards, lines);
    if (cards < moves) {
        char text[64];
        (void)snprintf(text, sizeof text, "and %d more moves", (int)(moves - cards));
        write_note(&page, text);
    }
    list_rules(&page);
    figure->height = page.top + GMD_MARGIN - GAP;
}
