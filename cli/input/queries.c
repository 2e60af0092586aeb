#include "input/queries.h"

#include "base/number.h"
#include "input/file.h"
#include "input/table.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { FROM_X, FROM_Y, TO_X, TO_Y, FROM_POSE, TO_POSE, FROM_Z, TO_Z, ID };

static const column COLUMNS[] = {
    [FROM_X] = {"from_x", "start_x", true},
    [FROM_Y] = {"from_y", "start_y", true},
    [TO_X] = {"to_x", "goal_x", true},
    [TO_Y] = {"to_y", "goal_y", true},
    [FROM_POSE] = {"from_pose", "start_pose", false},
    [TO_POSE] = {"to_pose", "goal_pose", false},
    [FROM_Z] = {"from_z", "start_z", false},
    [TO_Z] = {"to_z", "goal_z", false},
    [ID] = {"id", NULL, false},
};

enum { MOST_NOTES = 5 };

static bool read_end(const problem *task, const char *end, spot_words words, spot *place,
                     fault *why) {
    fault cause;
    return read_spot(task, words, place, &cause) || refuse(why, "%s: %s", end, cause.message);
}

/* `why` already holds the fault of a row that is not `sound`. */
static void add_row(query_file *queries, const problem *task, const row *read, bool sound,
                    fault *why) {
    queries->rows = with_room(queries->rows, queries->count, &queries->capacity, sizeof(query_row));
    query_row *added = &queries->rows[queries->count++];
    const char *const *fields = read->fields;
    *added = (query_row){.id = fields[ID]};
    spot_words from = {fields[FROM_X], fields[FROM_Y], fields[FROM_Z], fields[FROM_POSE], NULL};
    spot_words to = {fields[TO_X], fields[TO_Y], fields[TO_Z], fields[TO_POSE], NULL};
    if (sound && read_end(task, "start", from, &added->from, why) &&
        read_end(task, "goal", to, &added->to, why))
        return;
    text refusal = {0};
    text_format(&refusal, "line %zu: %s", read->line, why->message);
    added->refusal = refusal.bytes;
    if (++queries->invalid_count <= MOST_NOTES)
        note("%s:%zu: %s", queries->title, read->line, why->message);
}

static bool is_scenario(const char *content) {
    content += strspn(content, " \t\n");
    if (strncasecmp(content, "version", 7) != 0) return false;
    return content[7 + strspn(content + 7, " \t0123456789.")] == '\n';
}

static bool states_size(const char *const *words, const gm_frame *frame) {
    int32_t width = 0;
    int32_t height = 0;
    fault why;
    return read_whole(words[0], &width, &why) && read_whole(words[1], &height, &why) &&
           width == frame->width && height == frame->height;
}

/* A line is: bucket, map, width, height, four coordinates, length. The map's path may hold spaces,
 * so the fields are counted from the end. */
static void read_scenario(query_file *queries, const problem *task) {
    enum { FIELDS = 9, MOST_WORDS = 64 };
    char *rest = queries->content.bytes;
    bool size_noted = false;
    row read = {.line = 1, .fields = {[ID] = ""}};
    for (char *line = NULL; (line = next_line(&rest)); read.line++) {
        const char *words[MOST_WORDS];
        size_t count = split_words(line, " \t", words, MOST_WORDS);
        if (!count || strncasecmp(words[0], "version", 7) == 0) continue;
        fault why;
        bool sound = count >= FIELDS && count <= MOST_WORDS;
        if (sound) {
            const char *const *numbers = words + count - (FIELDS - 2);
            for (size_t i = FROM_X; i <= TO_Y; i++) read.fields[i] = numbers[2 + i];
            if (!size_noted && !states_size(numbers, &task->frame)) {
                note("%s:%zu: the scenario is for a map of %sx%s cells, but this one is %dx%d",
                     queries->title, read.line, numbers[0], numbers[1], task->frame.width,
                     task->frame.height);
                size_noted = true;
            }
        } else {
            refuse(&why, "a scenario has %d fields, not %zu", FIELDS, count);
        }
        add_row(queries, task, &read, sound, &why);
    }
}

query_file queries_read(const problem *task, const char *path) {
    query_file queries = {.title = file_title(path), .content = read_text(path)};
    char *content = queries.content.bytes;
    table sheet;
    fault why;
    if (table_open(&sheet, content, queries.title, COLUMNS, COUNT_OF(COLUMNS), &why)) {
        if (!task->layered) table_drop_layers(&sheet);
        queries.has_layers = table_has(&sheet, FROM_Z) || table_has(&sheet, TO_Z);
        queries.has_ids = table_has(&sheet, ID);
        queries.has_poses = table_has(&sheet, FROM_POSE) || table_has(&sheet, TO_POSE);
        for (row next; table_next(&sheet, &next);)
            add_row(&queries, task, &next, row_is_sound(&next, &why), &why);
    } else if (is_scenario(content)) {
        read_scenario(&queries, task);
    } else {
        fail("%s", why.message);
    }
    if (queries.invalid_count > MOST_NOTES)
        note("%s: %zu rows in all are invalid", queries.title, queries.invalid_count);
    return queries;
}

void queries_free(query_file *queries) {
    for (size_t i = 0; i < queries->count; i++) free(queries->rows[i].refusal);
    free(queries->rows);
    gmi_buffer_free(&queries->content);
}
