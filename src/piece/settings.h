/* settings.h: what follows the colon in a piece's name, such as "1.2x0.8m,margin=0.05m". */
#ifndef GMI_PIECE_SETTINGS_H
#define GMI_PIECE_SETTINGS_H

#include "piece/words.h"

/* `value.text` is NULL for a key that was not given. */
typedef struct gmi_setting {
    const char *key;
    gmi_word value;
} gmi_setting;

/* Takes what stands before the first `mark` off `rest`, with the mark, and trims its spaces.
 * Without a mark it takes everything, and rest->text becomes NULL. */
gmi_word gmi_take_until(gmi_word *rest, char mark);

/* Takes `suffix`, and any spaces before it, off the end of a word that has it. */
bool gmi_take_suffix(gmi_word *word, const char *suffix);

/* Takes "AxB" off the front of a list. False if there is no 'x'. */
bool gmi_take_size(gmi_word *list, gmi_word sides[2]);

/* Reads "KEY=VALUE,..." into a setting for each of `keys`. `owner` names the piece. */
gm_status gmi_read_settings(gmi_word list, const char *owner, const char *const *keys, size_t count,
                            gmi_setting *settings, gm_error *error);

/* Says what the value should have been. Returns GM_BAD_INPUT. */
gm_status gmi_setting_expected(gmi_setting setting, const char *expected, gm_error *error);

/* Reads a cost as a piece file has it. */
gm_status gmi_setting_cost(gmi_setting setting, double *cost, gm_error *error);

#endif
