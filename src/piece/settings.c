#include "piece/settings.h"

#include "piece/builder.h"

static gmi_word without_spaces(gmi_word word) {
    while (word.length && word.text[0] == ' ') word = (gmi_word){word.text + 1, word.length - 1};
    while (word.length && word.text[word.length - 1] == ' ') word.length--;
    return word;
}

gmi_word gmi_take_until(gmi_word *rest, char mark) {
    gmi_word whole = *rest;
    const char *found = whole.length ? memchr(whole.text, mark, whole.length) : NULL;
    size_t length = found ? (size_t)(found - whole.text) : whole.length;
    *rest = found ? (gmi_word){found + 1, whole.length - length - 1} : (gmi_word){NULL, 0};
    return without_spaces((gmi_word){whole.text, length});
}

bool gmi_take_suffix(gmi_word *word, const char *suffix) {
    size_t length = strlen(suffix);
    if (word->length < length || memcmp(word->text + word->length - length, suffix, length) != 0)
        return false;
    *word = without_spaces((gmi_word){word->text, word->length - length});
    return true;
}

bool gmi_take_size(gmi_word *list, gmi_word sides[2]) {
    gmi_word size = gmi_take_until(list, ',');
    sides[0] = gmi_take_until(&size, 'x');
    sides[1] = without_spaces(size);
    return size.text != NULL;
}

gm_status gmi_read_settings(gmi_word list, const char *owner, const char *const *keys, size_t count,
                            gmi_setting *settings, gm_error *error) {
    for (size_t i = 0; i < count; i++) settings[i] = (gmi_setting){keys[i], {NULL, 0}};
    while (list.length) {
        gmi_word value = gmi_take_until(&list, ',');
        if (value.length == 0) continue;
        gmi_word key = gmi_take_until(&value, '=');
        int index = gmi_word_index(key, keys, count);
        if (count == 0)
            return GMI_FAIL(error, GM_BAD_INPUT, "%s has no parameter %s, nor any other", owner,
                            gmi_quoted(key).text);
        if (index < 0)
            return GMI_FAIL(error, GM_BAD_INPUT, "%s has no parameter %s: expected %s%s", owner,
                            gmi_quoted(key).text, gmi_alternatives(keys, count).text,
                            gmi_suggestion(key, keys, count).text);
        if (settings[index].value.text)
            return GMI_FAIL(error, GM_BAD_INPUT, "'%s' is given twice", keys[index]);
        if (value.length == 0)
            return GMI_FAIL(error, GM_BAD_INPUT, "'%s' needs a value: expected %s=VALUE",
                            keys[index], keys[index]);
        settings[index].value = without_spaces(value);
    }
    return GM_OK;
}

gm_status gmi_setting_expected(gmi_setting setting, const char *expected, gm_error *error) {
    return GMI_FAIL(error, GM_BAD_INPUT, "'%s' must be %s, not %s", setting.key, expected,
                    gmi_quoted(setting.value).text);
}

gm_status gmi_setting_cost(gmi_setting setting, double *cost, gm_error *error) {
    if (!gmi_word_to_cost(setting.value, cost) || *cost < 0)
        return gmi_setting_expected(setting, "a number of 0 or more", error);
    return gmi_check_cost(*cost, error);
}
