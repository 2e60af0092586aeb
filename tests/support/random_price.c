#include "random.h"

#include <math.h>

price_range random_range(dice *rolls) {
    static const price_range ranges[] = {
        RANGE_ONE,       RANGE_ONE,     RANGE_ONE,     RANGE_SMALL,   RANGE_SMALL, RANGE_SMALL,
        RANGE_WITH_ZERO, RANGE_DECIMAL, RANGE_DECIMAL, RANGE_SQRT2,   RANGE_FLOAT, RANGE_16_BITS,
        RANGE_WITH_ZERO, RANGE_16_BITS, RANGE_32_BITS, RANGE_32_BITS, RANGE_HUGE};
    return DICE_PICK(rolls, ranges);
}

double random_price(dice *rolls, price_range range) {
    static const double decimal[] = {0.001, 0.1, 0.2, 0.25, 0.3, 0.5, 0.7, 1, 1.001, 1.414, 1.5, 3};
    static const double bits16[] = {1,    255,   256,   1001,  2003,  4099,
                                    9001, 32767, 32768, 65534, 65535, 65536};
    static const double bits32[] = {1,          65537,      50000017,   100000007,  400000009,
                                    2147483647, 2147483648, 4294967294, 4294967295, 4294967296};
    static const double huge[] = {0.001, 1, 3, 1e9, 1e12 + 1, 1e15 - 1, GM_MAX_COST};
    switch (range) {
    case RANGE_ONE:
        return 1;
    case RANGE_SMALL:
        return dice_between(rolls, 1, dice_percent(rolls, 50) ? 3 : 9);
    case RANGE_WITH_ZERO:
        return dice_below(rolls, 3);
    case RANGE_DECIMAL:
        return DICE_PICK(rolls, decimal);
    case RANGE_SQRT2:
        return dice_percent(rolls, 50) ? sqrt(2) : dice_between(rolls, 1, 2);
    case RANGE_FLOAT:
        return dice_between(rolls, 1000, 4000000) / 999983.0;
    case RANGE_16_BITS:
        return DICE_PICK(rolls, bits16);
    case RANGE_32_BITS:
        return DICE_PICK(rolls, bits32);
    default:
        return DICE_PICK(rolls, huge);
    }
}

double random_terrain(dice *rolls, price_range range) {
    double price = random_price(rolls, range);
    return price > 0 ? price : 1;
}
