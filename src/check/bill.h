/* bill.h: adds up what a plan pays, and says whether a claimed cost is that sum. */
#ifndef GMI_CHECK_BILL_H
#define GMI_CHECK_BILL_H

#include "base/spread.h"
#include "common/decimal.h"

#include <stddef.h>

/* All zeros is an empty one. */
typedef struct gmi_bill {
    double sum, lost; /* `lost` is what rounding has taken from `sum` */
    size_t terms;
    uint64_t unit; /* in millionths: every term is a multiple of it */
    bool inexact;  /* some factor has more than three decimals, and `unit` means nothing */
    bool rounded;  /* a cost that the plan did not pay has, so the claim may be a plain sum */
} gmi_bill;

void gmi_bill_charge(gmi_bill *bill, double cost, double times);
void gmi_bill_add(gmi_bill *bill, const gmi_bill *other);

bool gmi_bill_matches(const gmi_bill *bill, double claim);

/* Whether the sum is past 2^53 units, where a double cannot tell it from the next one. */
bool gmi_bill_is_too_large(const gmi_bill *bill);

/* The sum, without the noise that adding decimals leaves. */
gmi_numeral gmi_bill_text(const gmi_bill *bill);

#endif
