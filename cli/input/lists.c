/* lists.c: reads the flags that repeat: places and the world.
 *
 * An item is a few places, whether it was typed after its flag, on a line of an @FILE, or in the
 * named columns of a table. */
#include "base/number.h"
#include "common/message.h"
#include "input/file.h"
#include "input/place.h"
#include "input/table.h"

#include <stdlib.h>
#include <string.h>

typedef enum item_form { END, WAYPOINT, CELLS, FENCE, LINK } item_form;

static const char *const FORMS[] = {[END] = "X,Y[,Z][:POSE][=COST]",
                                    [WAYPOINT] = "X,Y[,Z][:POSE]",
                                    [CELLS] = "X,Y[,Z], or corners such as X,Y:X,Y",
                                    [FENCE] = "X,Y:X,Y",
                                    [LINK] = "X,Y:X,Y:COST"};

/* Each form has the first few of its columns. */
static const column PLACE_COLUMNS[] = {{"x", NULL, true},
                                       {"y", NULL, true},
                                       {"z", NULL, false},
                                       {"pose", NULL, false},
                                       {"cost", NULL, false}};
static const column PAIR_COLUMNS[] = {
    {"from_x", "x1", true}, {"from_y", "y1", true}, {"from_z", "z1", false}, {"to_x", "x2", true},
    {"to_y", "y2", true},   {"to_z", "z2", false},  {"cost", NULL, true}};
static const size_t COLUMN_COUNTS[] = {
    [END] = 5, [WAYPOINT] = 4, [CELLS] = 3, [FENCE] = 6, [LINK] = 7};

typedef struct spot_list {
    spot *items;
    size_t count, capacity;
} spot_list;

static void add_spot(spot_list *spots, spot place) {
    spots->items = with_room(spots->items, spots->count, &spots->capacity, sizeof place);
    spots->items[spots->count++] = place;
}

typedef struct list {
    problem *task;
    flag which;
    item_form form;
    spot_list spots; /* none for fences and links, which go straight to the map */
} list;

static bool add_to_map(const list *items, spot from, spot to, const char *cost, fault *why) {
    gm_link link = {{from.place.x, from.place.y}, {to.place.x, to.place.y}, 0};
    if (items->form == LINK && !read_cost(cost, &link.cost, why)) return false;
    if ((from.layer < 0) != (to.layer < 0))
        return refuse(why, "give both ends a layer, or neither");
    if (items->form == FENCE && from.layer != to.layer)
        return refuse(why, "the two sides of a fence must be in one layer");
    gm_error error;
    gm_map *map = items->task->map;
    gm_status status =
        items->form == LINK
            ? gm_map_add_link_in(map, link, from.layer, to.layer, &error)
            : gm_map_add_fence_in(map, (gm_fence){link.from, link.to}, from.layer, &error);
    return status == GM_OK || refuse(why, "%s", error.message);
}

/* `fields` are in the order of the form's columns. */
static bool add_fields(list *items, const char *const *fields, fault *why) {
    spot_words words = {fields[0], fields[1], fields[2], NULL, NULL};
    if (items->form <= WAYPOINT) words.pose = fields[3];
    if (items->form == END) words.cost = fields[4];
    spot place;
    if (!read_spot(items->task, words, &place, why)) return false;
    if (items->form <= CELLS) {
        add_spot(&items->spots, place);
        return true;
    }
    spot to;
    return read_spot(items->task, (spot_words){fields[3], fields[4], fields[5], NULL, NULL}, &to,
                     why) &&
           add_to_map(items, place, to, fields[6], why);
}

static bool refuse_form(const list *items, const char *typed, fault *why) {
    enum { MOST_NAMES = 256 };
    const char *names[MOST_NAMES];
    size_t count = 0;
    for (const gm_named_place *named = NULL;
         count < MOST_NAMES && (named = gm_map_file_place(items->task->file, count));)
        names[count++] = named->name;
    return refuse(why, "expected %s%s%s", FORMS[items->form],
                  count && items->form <= CELLS ? ", or a name that 'gridmove info' lists" : "",
                  gmi_did_you_mean(typed, strcspn(typed, ":="), names, count).text);
}

/* ---- Places by name ---- */

static bool is_named(const problem *task, const char *name) {
    size_t index = 0;
    spot place;
    return next_named_spot(task, name, &index, &place);
}

/* Cuts what follows the last `mark` off a text that is not itself a name. */
static const char *cut_suffix(const problem *task, char *name, char mark) {
    char *at = is_named(task, name) ? NULL : strrchr(name, mark);
    if (at) *at++ = '\0';
    return at;
}

/* Sets *found, and adds every place of that name. */
static bool add_named(list *items, char *name, bool *found, fault *why) {
    const problem *task = items->task;
    spot_words words = {0};
    if (items->form == END) words.cost = cut_suffix(task, name, '=');
    if (items->form <= WAYPOINT) words.pose = cut_suffix(task, name, ':');
    size_t index = 0;
    for (spot place; next_named_spot(task, name, &index, &place); *found = true) {
        if (*found && items->which == FLAG_VIA)
            return refuse(why, "several places have that name: give the one that is meant as X,Y");
        if (!read_pose_and_cost(task, words, &place, why)) return false;
        add_spot(&items->spots, place);
    }
    return true;
}

/* ---- Places by their coordinates ---- */

typedef enum outcome { ADDED, REFUSED, OTHER_FORM } outcome;

static outcome outcome_of(bool added) {
    return added ? ADDED : REFUSED;
}

/* Cuts X,Y or X,Y,Z, and the colon after it, off *rest. */
static bool cut_coordinates(char **rest, const char *fields[3]) {
    char *part = strsep(rest, ":");
    size_t commas = 0;
    for (const char *at = part; at && *at; at++) commas += *at == ',' || *at == ';';
    size_t count = part ? split_words(part, ", \t", fields, 3) : 0;
    return commas < count && (count == 2 || count == 3);
}

static outcome add_corners(list *items, const char *const *first, char *rest, fault *why) {
    spot_words *corners = allocate(2 + strlen(rest) / 4, sizeof *corners);
    size_t count = 0;
    corners[count++] = (spot_words){first[0], first[1], first[2], NULL, NULL};
    bool sound = true;
    while (rest && sound) {
        const char *fields[3] = {0};
        sound = cut_coordinates(&rest, fields);
        if (sound) corners[count++] = (spot_words){fields[0], fields[1], fields[2], NULL, NULL};
    }
    size_t covered = 0;
    int32_t layer = 0;
    gm_cell *cells = sound ? read_shape(items->task, corners, count, &covered, &layer, why) : NULL;
    outcome result = sound ? outcome_of(cells != NULL) : OTHER_FORM;
    for (size_t i = 0; cells && i < covered; i++)
        add_spot(&items->spots, (spot){gm_at(cells[i].x, cells[i].y), layer, 0});
    free(cells);
    free(corners);
    return result;
}

/* Commas join coordinates, and colons join the rest. */
static outcome add_punctuated(list *items, char *rest, fault *why) {
    const char *fields[MOST_COLUMNS] = {0};
    char *cost = items->form == END ? strchr(rest, '=') : NULL;
    if (cost) *cost++ = '\0';
    if (cost && split_words(cost, " \t", &fields[4], 1) != 1) return OTHER_FORM;
    if (!cut_coordinates(&rest, fields)) return OTHER_FORM;
    if (items->form == CELLS && rest) return add_corners(items, fields, rest, why);
    if (items->form >= FENCE && !cut_coordinates(&rest, fields + 3)) return OTHER_FORM;
    if (items->form == FENCE ? rest != NULL : items->form == LINK && !rest) return OTHER_FORM;
    const char **last = &fields[items->form == LINK ? 6 : 3];
    if (rest && (strpbrk(rest, ",:;") || split_words(rest, " \t", last, 1) != 1)) return OTHER_FORM;
    return outcome_of(add_fields(items, fields, why));
}

/* A line of a file may part its words with anything, and is then read by their number. */
static outcome add_loose(list *items, char *line, fault *why) {
    const char *words[MOST_COLUMNS] = {0};
    size_t count = split_words(line, ",:; \t", words, MOST_COLUMNS);
    size_t flat = items->form >= FENCE ? COLUMN_COUNTS[items->form] - 2 : 2;
    if (items->form >= FENCE && count == flat) {
        const char *fields[] = {words[0], words[1], NULL, words[2], words[3], NULL, words[4]};
        return outcome_of(add_fields(items, fields, why));
    }
    if (items->form <= WAYPOINT && count == 3 &&
        (!strchr("0123456789", *words[2]) ||
         read_pose(items->task, words[2], &(int32_t){0}, why))) {
        const char *fields[] = {words[0], words[1], NULL, words[2], NULL};
        return outcome_of(add_fields(items, fields, why));
    }
    bool whole = items->form >= FENCE ? count == flat + 2
                                      : count >= 2 && count <= (items->form == CELLS ? 3 : 4);
    return whole ? outcome_of(add_fields(items, words, why)) : OTHER_FORM;
}

static bool add_item(list *items, const char *typed, bool in_file, fault *why) {
    size_t size = strlen(typed) + 1;
    char *copy = copy_string(typed);
    bool named = false;
    outcome result = OTHER_FORM;
    bool coordinates = strchr("0123456789+-.", *typed) && strchr(typed, ',');
    if (items->form <= CELLS && !coordinates && !add_named(items, copy, &named, why)) {
        result = REFUSED;
    } else if (named) {
        result = ADDED;
    }
    if (result == OTHER_FORM && (!in_file || strpbrk(typed, ":=")))
        result = add_punctuated(items, memcpy(copy, typed, size), why);
    if (result == OTHER_FORM && in_file) result = add_loose(items, memcpy(copy, typed, size), why);
    free(copy);
    return result == OTHER_FORM ? refuse_form(items, typed, why) : result == ADDED;
}

/* ---- Files ---- */

static void add_lines(list *items, char *content, const char *title, const fault *no_header) {
    size_t number = 1;
    bool first = true;
    for (char *line = NULL; (line = next_line(&content)); number++) {
        size_t length = strcspn(line, "#");
        while (length && strchr(" \t", line[length - 1])) length--;
        line[length] = '\0';
        line += strspn(line, ",; \t");
        if (!*line) continue;
        fault why;
        if (!add_item(items, line, true, &why)) {
            if (first && !strchr("0123456789+-.", *line)) fail("%s", no_header->message);
            fail("%s:%zu: %s", title, number, why.message);
        }
        first = false;
    }
}

static void add_file(list *items, const char *path) {
    if (!*path) fail("%s: a file's name must follow the @", FLAGS[items->which].name);
    const char *title = file_title(path);
    text content = read_text(path);
    table sheet;
    fault why;
    if (table_open(&sheet, content.bytes, title,
                   items->form >= FENCE ? PAIR_COLUMNS : PLACE_COLUMNS, COLUMN_COUNTS[items->form],
                   &why)) {
        if (!items->task->layered) table_drop_layers(&sheet);
        for (row next; table_next(&sheet, &next);)
            if (!row_is_sound(&next, &why) || !add_fields(items, next.fields, &why))
                fail("%s:%zu: %s", title, next.line, why.message);
    } else {
        add_lines(items, content.bytes, title, &why);
    }
    gmi_buffer_free(&content);
}

/* ---- Into the query ---- */

static spot_list read_list(problem *task, const args *line, flag which, item_form form) {
    list items = {task, which, form, {0}};
    for (size_t i = 0; i < line->given_count; i++) {
        const char *value = line->given[i].value;
        fault why;
        if (line->given[i].which != which) continue;
        if (value[0] == '@') {
            add_file(&items, value + 1);
        } else if (!add_item(&items, value, false, &why)) {
            fail("%s %s: %s", FLAGS[which].name, value, why.message);
        }
    }
    return items.spots;
}

static const int32_t *layers_of(problem *task, spot_list spots, flag which) {
    int32_t *layers = problem_allocate(task, task->layered ? spots.count : 0, sizeof *layers);
    for (size_t i = 0; layers && i < spots.count; i++)
        layers[i] = which == FLAG_FROM ? start_layer(spots.items[i]) : spots.items[i].layer;
    return layers;
}

/* `costs` is NULL for waypoints. *costs stays NULL if all are 0. */
static size_t read_places(problem *task, const args *line, flag which, const gm_place **places,
                          const int32_t **layers, const double **costs) {
    bool is_end = which == FLAG_FROM || which == FLAG_TO;
    spot_list spots = read_list(task, line, which, is_end ? END : WAYPOINT);
    if (line->last[which] && !spots.count)
        fail("%s %s: the file has no places", FLAGS[which].name, line->last[which]);
    gm_place *plain = problem_allocate(task, spots.count, sizeof *plain);
    double *priced = NULL;
    for (size_t i = 0; i < spots.count; i++) {
        plain[i] = spots.items[i].place;
        if (spots.items[i].cost == 0) continue;
        if (!priced) priced = problem_allocate(task, spots.count, sizeof *priced);
        priced[i] = spots.items[i].cost;
    }
    *places = plain;
    *layers = layers_of(task, spots, which);
    if (is_end) *costs = priced;
    free(spots.items);
    return spots.count;
}

static size_t read_cells(problem *task, const args *line, flag which, const gm_cell **cells,
                         const int32_t **layers) {
    spot_list spots = read_list(task, line, which, CELLS);
    gm_cell *plain = problem_allocate(task, spots.count, sizeof *plain);
    for (size_t i = 0; i < spots.count; i++)
        plain[i] = (gm_cell){spots.items[i].place.x, spots.items[i].place.y};
    *cells = plain;
    *layers = layers_of(task, spots, which);
    free(spots.items);
    return spots.count;
}

void read_lists(problem *task, const args *line) {
    gm_query *q = &task->query;
    q->start_count =
        read_places(task, line, FLAG_FROM, &q->starts, &q->start_layers, &q->start_costs);
    q->goal_count = read_places(task, line, FLAG_TO, &q->goals, &q->goal_layers, &q->goal_costs);
    q->via_count = read_places(task, line, FLAG_VIA, &q->via, &q->via_layers, NULL);
    q->visit_count = read_places(task, line, FLAG_VISIT, &q->visits, &q->visit_layers, NULL);
    q->blocker_count = read_cells(task, line, FLAG_BLOCK, &q->blockers, &q->blocker_layers);
    q->ally_count = read_cells(task, line, FLAG_PASS, &q->allies, &q->ally_layers);
    q->stop_count = read_cells(task, line, FLAG_STOP, &q->stops, &q->stop_layers);
    free(read_list(task, line, FLAG_FENCE, FENCE).items);
    free(read_list(task, line, FLAG_LINK, LINK).items);
}
