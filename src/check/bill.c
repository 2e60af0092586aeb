#include "check/bill.h"

#include <float.h>
#include <math.h>

/* Neumaier's summation, so that the error does not grow with the length of the plan. */
static void add_to_sum(gmi_bill *bill, double term) {
    double sum = bill->sum + term;
    bill->lost += bill->sum >= term ? (bill->sum - sum) + term : (term - sum) + bill->sum;
    bill->sum = sum;
}

/* A common factor of `unit` and a * b: the greatest, unless that would overflow. */
static uint64_t factor_of_product(uint64_t unit, uint64_t a, uint64_t b) {
    if (a == 0 || b == 0) return unit;
    if (unit == 0) return a <= UINT64_MAX / b ? a * b : a > b ? a : b;
    uint64_t shared = gmi_gcd(unit, a);
    return shared * gmi_gcd(unit / shared, b);
}

void gmi_bill_charge(gmi_bill *bill, double cost, double times) {
    if (cost <= 0 || times <= 0) return;
    add_to_sum(bill, cost * times);
    bill->terms++;
    gmi_spread first = {0};
    gmi_spread second = {0};
    gmi_spread_add(&first, cost);
    gmi_spread_add(&second, times);
    bill->inexact |= first.inexact || second.inexact;
    if (!bill->inexact) bill->unit = factor_of_product(bill->unit, first.factor, second.factor);
}

void gmi_bill_add(gmi_bill *bill, const gmi_bill *other) {
    add_to_sum(bill, other->sum);
    bill->lost += other->lost;
    bill->terms += other->terms;
    bill->unit = gmi_gcd(bill->unit, other->unit);
    bill->inexact |= other->inexact;
}

/* To one part in a million. Decimal costs are exact, so there a long plan cannot hide a wrong
 * thousandth: only a double's own resolution is allowed on top, and the rounding of a plain sum as
 * long as that stays well under one unit. */
bool gmi_bill_matches(const gmi_bill *bill, double claim) {
    double error = fabs(claim - bill->sum - bill->lost);
    if (bill->inexact) return error <= bill->sum * 1e-6;
    double resolution = bill->sum * DBL_EPSILON;
    double rounding = resolution * (double)bill->terms;
    if (!bill->rounded) rounding = fmin(rounding, (double)bill->unit / 4e6);
    return error <= fmin(bill->sum * 1e-6, 1e-4) + 2 * resolution + rounding;
}

bool gmi_bill_is_too_large(const gmi_bill *bill) {
    /* A unit that was cut short to fit 64 bits is too small to judge by. */
    return !bill->inexact && !bill->rounded && bill->terms > 1 && bill->unit < UINT64_C(1) << 40 &&
           bill->sum * 1e6 > 0x1p53 * (double)bill->unit;
}

gmi_numeral gmi_bill_text(const gmi_bill *bill) {
    double sum = bill->sum + bill->lost;
    return gmi_print_exact(!bill->inexact && sum < 1e9 ? round(sum * 1e6) / 1e6 : sum);
}
