/* commands.h: the commands, each defined with its help in the file of its name. */
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "args/args.h"

extern const command SOLVE_COMMAND, BATCH_COMMAND, FIELD_COMMAND, MATRIX_COMMAND;
extern const command CHECK_COMMAND, MOVES_COMMAND, TRAPS_COMMAND;
extern const command JUDGE_COMMAND, PIECES_COMMAND, INFO_COMMAND;

#endif
