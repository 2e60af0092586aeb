#include "args/args.h"

#include "base/number.h"
#include "common/message.h"

#include <stdlib.h>
#include <string.h>

static bool takes(const command *chosen, flag which) {
    return (FLAGS[which].commands & chosen->bit) != 0;
}

static _Noreturn void fail_unknown_flag(const command *chosen, const char *word, size_t length) {
    size_t dashes = strspn(word, "-");
    const char *names[FLAG_TOTAL + 1] = {"help"};
    size_t count = 1;
    for (flag which = 0; which < FLAG_TOTAL; which++)
        if (takes(chosen, which)) names[count++] = FLAGS[which].name + 2;
    const char *likely = gmi_likely_name(word + dashes, length - dashes, names, count);
    static const char *const synonyms[][2] = {{"start", "from"}, {"goal", "to"}, {"end", "to"}};
    for (size_t i = 0; i < COUNT_OF(synonyms) && takes(chosen, FLAG_FROM); i++)
        if (strncmp(word + dashes, synonyms[i][0], strlen(synonyms[i][0])) == 0)
            likely = synonyms[i][1];
    if (likely) fail("unknown option '%.*s'; did you mean --%s?", (int)length, word, likely);
    fail("unknown option '%.*s'; see 'gridmove %s --help'", (int)length, word, chosen->name);
}

static flag find_flag(const command *chosen, const char *word, size_t length) {
    for (flag which = 0; which < FLAG_TOTAL; which++) {
        const char *name = FLAGS[which].name;
        if (strncmp(name, word, length) != 0 || name[length]) continue;
        if (takes(chosen, which)) return which;
        fail("%s does not take %s; see 'gridmove %s --help'", chosen->name, name, chosen->name);
    }
    fail_unknown_flag(chosen, word, length);
}

static bool lists_rows(flag which) {
    return which == FLAG_QUERIES || which == FLAG_PLACES;
}

/* Returns how many words the flag took. `next` is NULL after the last word. */
static int take_flag(args *line, const command *chosen, const char *word, const char *next) {
    size_t length = strcspn(word, "=");
    flag which = find_flag(chosen, word, length);
    const flag_info *info = &FLAGS[which];
    bool joined = word[length] == '=';
    const char *value = "";
    if (info->value) {
        value = joined ? word + length + 1 : next;
        if (!value || !*value || (!joined && strncmp(value, "--", 2) == 0))
            fail("%s needs a value: %s %s", info->name, info->name, info->value);
    } else if (joined) {
        fail("%s takes no value", info->name);
    }
    /* A later flag may override an earlier one, but a file of questions must not be dropped. */
    if (line->last[which] && lists_rows(which))
        fail("%s is given twice; put all the rows in one file", info->name);
    if (line->last[which] && !(info->traits & REPEATS) && strcmp(line->last[which], value) != 0)
        note("%s is given twice: '%s' overrides '%s'", info->name, value, line->last[which]);
    line->last[which] = value;
    line->given[line->given_count++] = (given_flag){which, value};
    return info->value && !joined ? 2 : 1;
}

static bool asks_for_help(int count, char **words) {
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) return true;
    return false;
}

static void check_complete(const args *line, const command *chosen, size_t operands) {
    if (operands < chosen->least_operands)
        fail("too few arguments\nusage: gridmove %s %s", chosen->name, chosen->usage);
    for (flag which = 0; which < FLAG_TOTAL; which++)
        if (lists_rows(which) && takes(chosen, which) && !line->last[which])
            fail("%s needs %s %s: %s", chosen->name, FLAGS[which].name, FLAGS[which].value,
                 FLAGS[which].help);
}

args args_parse(const command *chosen, int count, char **words) {
    args line = {.wants_help = asks_for_help(count, words)};
    if (line.wants_help) return line;
    line.given = allocate((size_t)count, sizeof *line.given);
    size_t operands = 0;
    bool flags_ended = false;
    for (int i = 0; i < count;) {
        const char *word = words[i];
        if (!flags_ended && strcmp(word, "--") == 0) {
            flags_ended = true;
            i++;
        } else if (!flags_ended && word[0] == '-' && word[1]) {
            i += take_flag(&line, chosen, word, i + 1 < count ? words[i + 1] : NULL);
        } else if (operands < chosen->most_operands) {
            line.operands[operands++] = words[i++];
        } else {
            fail("unexpected argument '%s'\nusage: gridmove %s %s", word, chosen->name,
                 chosen->usage);
        }
    }
    check_complete(&line, chosen, operands);
    return line;
}

void args_free(args *line) {
    free(line->given);
}

int32_t args_whole(const args *line, flag which, int32_t least, int32_t most, int32_t absent) {
    if (!line->last[which]) return absent;
    int32_t value = 0;
    fault why;
    if (!read_whole(line->last[which], &value, &why))
        fail("%s: %s", FLAGS[which].name, why.message);
    if (value < least) fail("%s must be at least %d, not %d", FLAGS[which].name, least, value);
    if (value > most) fail("%s must be at most %d, not %d", FLAGS[which].name, most, value);
    return value;
}

double args_amount(const args *line, flag which, double absent) {
    if (!line->last[which]) return absent;
    double value = 0;
    fault why;
    if (!read_cost(line->last[which], &value, &why)) fail("%s: %s", FLAGS[which].name, why.message);
    return value;
}

double args_resolution(const args *line) {
    const char *typed = line->last[FLAG_RESOLUTION];
    if (!typed) return 0;
    size_t length = strlen(typed);
    double metres = 0;
    fault why;
    if (!read_number(typed, length - (typed[length - 1] == 'm'), &metres, &why) || metres <= 0)
        fail("--resolution must be the metres in a cell, above 0, not '%s'", typed);
    return metres;
}

size_t choose(const char *what, const char *typed, const char *const *names) {
    size_t count = 0;
    for (; names[count]; count++)
        if (strcmp(typed, names[count]) == 0) return count;
    fail("%s cannot be '%s': expected %s%s", what, typed, gmi_alternatives(names, count).text,
         gmi_did_you_mean(typed, strlen(typed), names, count).text);
}

size_t args_choice(const args *line, flag which, const char *const *names) {
    return line->last[which] ? choose(FLAGS[which].name, line->last[which], names) : 0;
}
