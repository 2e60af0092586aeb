#include "sections.h"

#include <math.h>
#include <stdio.h>

void print_columns(const settings *o) {
    printf("%-22s", "");
    for (int i = 0; i < o->map_count; i++) printf(" %8.8s", o->maps[i].name);
    printf(" | %7s %7s %9s | goal\n", "mean", "least", "us/query");
}

figure race(job *j, const row *r, const settings *o) {
    double theirs = r->peer ? time_peer(j, o->folder, r->peer) : time_by_hand(j, r->how);
    double ours = time_gridmove(j, r->how);
    return (figure){theirs / ours, ours};
}

void print_row(const settings *o, row r) {
    if (o->skipped[r.piece]) return;
    if (!r.how.kernel) r.how.kernel = o->kernel;
    printf("%-22s", r.label ? r.label : piece_names[r.piece]);
    double ratio_logs = 0, time_logs = 0, least = INFINITY;
    int measured = 0;
    for (int i = 0; i < o->map_count; i++) {
        job j;
        if (!job_new(&j, &o->maps[i], r.piece, r.apart, r.count)) {
            printf(" %8s", "-");
            continue;
        }
        figure f = (r.measure ? r.measure : race)(&j, &r, o);
        job_free(&j);
        printf(" %8.2f", f.ratio);
        fflush(stdout);
        ratio_logs += log(f.ratio);
        time_logs += log(f.seconds);
        least = fmin(least, f.ratio);
        measured++;
    }
    if (measured)
        printf(" | %7.2f %7.2f %9.1f | %s", exp(ratio_logs / measured), least,
               1e6 * exp(time_logs / measured), r.goal ? r.goal : "-");
    printf("\n");
}
