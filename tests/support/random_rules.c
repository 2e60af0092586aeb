/* random_rules.c: the counters, conditions, ground, heights and prices of a random piece file. */
#include "draft.h"

static int random_value(dice *rolls, draft_counter counter) {
    return counter.min + counter.step * dice_below(rolls, counter.values);
}

void say_counters(draft *file) {
    static const char *const overflows[] = {"", "", " wraps", " clamps"};
    dice *rolls = file->rolls;
    file->zeal = dice_between(rolls, 4, 30);
    file->stacked = chance(file, 25);
    file->hilly = chance(file, 30);
    file->counter_count = chance(file, 25) ? 0 : dice_between(rolls, 1, MOST_COUNTERS);
    for (int i = 0; i < file->counter_count; i++) {
        draft_counter *counter = &file->counters[i];
        *counter = (draft_counter){0, 1, 2, chance(file, i ? 70 : 35)};
        if (counter->is_flag) {
            say(file, "flag c%d start %d\n", i, chance(file, 25));
            continue;
        }
        counter->min = chance(file, 70) ? 0 : dice_between(rolls, -3, 2);
        counter->values = dice_between(rolls, 1, i ? 4 : 7);
        /* Many values declared, and few reached. */
        if (i == 0 && chance(file, 12)) counter->step = 1000003 << dice_below(rolls, 5);
        int overflow = dice_below(rolls, 4);
        int max =
            counter->min + counter->step * counter->values - (overflow == 2 ? 1 : counter->step);
        say(file, "counter c%d %d..%d start %d%s\n", i, counter->min, max,
            random_value(rolls, *counter), overflows[overflow]);
    }
}

void say_condition(draft *file, dice *rolls) {
    static const char *const signs[] = {"=", "!=", "<", "<=", ">", ">="};
    for (int i = 0; file->counter_count && (i == 0 || dice_percent(rolls, 20)); i++) {
        int index = dice_below(rolls, file->counter_count);
        say(file, i ? " and" : " if");
        if (file->counters[index].is_flag || dice_percent(rolls, 20)) {
            say(file, " %sc%d", dice_percent(rolls, 50) ? "not " : "", index);
            continue;
        }
        const char *sign = DICE_PICK(rolls, signs);
        say(file, " c%d %s %d", index, sign, random_value(rolls, file->counters[index]));
    }
}

static void say_effects(draft *file, dice *rolls) {
    for (int i = 0; file->counter_count && (i == 0 || dice_percent(rolls, 20)); i++) {
        int index = dice_below(rolls, file->counter_count);
        draft_counter counter = file->counters[index];
        int amount = counter.step * (dice_percent(rolls, 80) ? 1 : dice_below(rolls, 4));
        say(file, i ? " and" : " then");
        if (counter.is_flag && dice_percent(rolls, 40))
            say(file, " toggle c%d", index);
        else if (dice_percent(rolls, counter.is_flag ? 85 : 25))
            say(file, " c%d = %d", index, random_value(rolls, counter));
        else
            say(file, " c%d %c= %d", index, dice_percent(rolls, 50) ? '+' : '-', amount);
    }
}

static void say_ground(draft *file, dice *rolls, const char *keyword, int negated_chance) {
    static const char *const symbols[] = {"~", "~", "m",         "m", "f", "f", "D", "'#'",
                                          ".", ".", GM_ANY_WALL, "1", "2", "0", ">"};
    say(file, "%s%s", keyword, dice_percent(rolls, negated_chance) ? " not" : "");
    for (int i = 0; i == 0 || dice_percent(rolls, 35); i++)
        say(file, "%s%s", i ? "," : " ", DICE_PICK(rolls, symbols));
}

static void say_heights(draft *file, dice *rolls) {
    static const char *const rises[] = {"..1", "..1",     "-1..1", "0..0",
                                        "0..", "-2..0.5", "..0.1", "-0.25..0.25",
                                        "1..", "..-1",    "..0",   "-1000..1000"};
    if (dice_percent(rolls, 50)) say(file, " rise %s", DICE_PICK(rolls, rises));
    if (dice_percent(rolls, 55)) say(file, " climb %.9f", random_price(rolls, file->range));
    if (dice_percent(rolls, 25)) say(file, " descend %.9f", random_price(rolls, file->range));
}

static void say_price(draft *file, dice *rolls) {
    say(file, " price %s", dice_percent(rolls, 50) ? "max" : "mean");
    int reach = dice_percent(rolls, 85) ? 1 : dice_percent(rolls, 70) ? 3 : 18;
    for (int count = dice_between(rolls, 1, 4); count > 0; count--) {
        say(file, " %d", dice_between(rolls, -reach, reach));
        say(file, ",%d", dice_below(rolls, 2));
    }
}

void say_move_rules(draft *file, dice *rolls, bool repeats) {
    bool is_forced = dice_percent(rolls, file->zeal / 3);
    if (dice_percent(rolls, file->zeal)) say_condition(file, rolls);
    if (dice_percent(rolls, file->zeal + 10)) say_effects(file, rolls);
    if (dice_percent(rolls, is_forced ? 85 : file->zeal))
        say_ground(file, rolls, " from", is_forced ? 10 : 65);
    if (dice_percent(rolls, file->zeal)) say_ground(file, rolls, " onto", 65);
    if (repeats && dice_percent(rolls, 25 + file->zeal)) say_ground(file, rolls, " while", 45);
    if (is_forced) say(file, " forced");
    if (dice_percent(rolls, is_forced ? 50 : 5)) say(file, " fixed");
    if (file->hilly && dice_percent(rolls, 75)) say_heights(file, rolls);
    if (!repeats && dice_percent(rolls, file->zeal)) say_price(file, rolls);
    if (repeats || !dice_percent(rolls, file->zeal / 2)) return;
    say(file, " curve %g", dice_between(rolls, -8, 8) / 4.0);
    say(file, ",%g,30 0.5,0.25,10", dice_between(rolls, -8, 8) / 4.0);
}

void say_other_rules(draft *file) {
    dice *rolls = file->rolls;
    for (int count = file->counter_count ? dice_below(rolls, 4) : 0; count > 0; count--) {
        say_ground(file, rolls, "touch", 0);
        if (chance(file, 25)) say(file, " for p%d", dice_below(rolls, file->poses));
        if (chance(file, 25)) say_condition(file, rolls);
        say_effects(file, rolls);
        say(file, "\n");
    }
    if (file->counter_count && chance(file, 35)) {
        say(file, "goal");
        say_condition(file, rolls);
        say(file, "\n");
    }
    for (int dz = -1; file->stacked && dz <= 1; dz += 2) {
        say(file, "move stairs p0 -> p0 by %d,0,%d", chance(file, 20), dz);
        say(file, " cost %d", dice_below(rolls, 3));
        say_move_rules(file, rolls, false);
        say(file, "\n");
    }
}

gm_piece *random_recipe(dice *rolls) {
    /* Each '?' becomes the same small number. */
    static const char *const recipes[] = {
        "counter picks 0..? start ?\nterrain any-wall 3\nmove step by 1,0 onto not any-wall\n"
        "move dig by 1,0 onto any-wall then picks -= 1\n",
        "counter used 0..?\nterrain any-wall 1\nmove step by 1,0 onto not any-wall\n"
        "move dig by 1,0 onto any-wall then used += 1\nmove hop by 1,1 cost sqrt2\n",
        "flag key\nflag loot\nterrain D 1\nterrain D wall if not key\ntouch m then key = 1\n"
        "touch f then loot = 1\ngoal if loot\nmove step by 1,0\n",
        "counter keys 0..? clamps\nterrain D 1\ntouch m then keys += 1\n"
        "move step by 1,0 onto not D\nmove open by 1,0 onto D then keys -= 1\n",
        "counter fuel 0..1? start 1?\ntouch f then fuel = 1?\nmove step by 1,0 then fuel -= 1\n",
        "counter fuel 0..? start ?\ngoal if fuel <= 1\nmove step by 1,0\n"
        "move jump by 2,1 then fuel -= 1\n",
        "counter jumps 0..? start ?\nmove go by 1,0 ride\nmove jump by 2,1 if jumps > 0 then "
        "jumps -= 1\n",
        "move go by 1,0 slide while ~\n",
        "move go by 1,0 slide while not m cost 1 per step\n",
        "move step by 1,0\nmove belt by 1,0 from ~ cost 0 forced fixed\n"
        "move belt by 0,1 from m cost 0 forced fixed\n",
        "move fall by 0,1 from not ~ forced fixed\nmove step by 1,0\n",
        "move step by 1,0 rise ..1 climb ?\n",
        "move step by 1,0 rise -1..1 climb ? descend 0.5\n"
        "move diagonal by 1,1 clear 1,0 0,1 cost sqrt2 rise -1.5..1.5 climb ?\n",
        "move step by 1,0 price mean 0,0 1,0\nmove diagonal by 1,1 price mean 0,0 1,1 cost sqrt2\n",
        "move step by 1,0\nmove up by 0,0,1 from m,f cost ?\nmove down by 0,0,-1 from m,f\n",
        "move step by 1,0,1\nmove wait by 0,0,1\n",
        "counter time 0..? wraps\nterrain ~ wall if time = 1\nterrain m wall if time\n"
        "move step by 1,0 then time += 1\nmove wait by 0,0 then time += 1\n",
        "pose east facing east\ncounter run 0..?\nmove ahead east -> east by 1,0 then run += 1\n"
        "pose north facing north\nmove turn east -> north by 0,-1 then run = 1\n",
        "pose up\npose flat\noo\npose tall\no\no\nflag open\nterrain D 1 if open\n"
        "terrain ~ wall for up\ntouch m then toggle open\ntouch f for up then open = 0\n"
        "move tip up -> flat by 1,0\nmove tip flat -> up by 2,0\nmove roll flat -> flat by 0,1\n",
        "pose a angle 0\npose b angle 22.5\npose c angle 45\n"
        "move on a -> a by 1,0 price max 0,0 1,0\nmove on c -> c by 1,-1 cost 1.4 price max 1,-1\n"
        "move arc a -> b by 3,-1 cost 3.2 price max 1,0 2,0 3,-1 curve 1,-0.1,7 2,-0.4,15\n"
        "move arc b -> c by 2,-1 cost 2.3 price mean 1,0 2,-1\nmove spin c -> a by 0,0 cost ?\n"};
    draft file = {.rolls = rolls};
    const char *recipe = DICE_PICK(rolls, recipes);
    int number = dice_between(rolls, 1, 6);
    say(&file, "piece recipe\nsymmetry all\n");
    for (; *recipe; recipe++) say(&file, "%c", *recipe == '?' ? '0' + number : *recipe);
    return parse_draft(&file);
}
