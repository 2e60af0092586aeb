/* lattice_samples.h: small lattices of four headings, for cells of 0.1 m. */
#ifndef TESTS_VEHICLE_LATTICE_SAMPLES_H
#define TESTS_VEHICLE_LATTICE_SAMPLES_H

#define MPRIM_HEADER "resolution_m: 0.100000\nnumberofangles: 4\ntotalnumberofprimitives: 3\n"
#define MPRIM_LEAP                                                                                 \
    "primID: 0\nstartangle_c: 0\nendpose_c: 4 0 0\nadditionalactioncostmult: 1\n"                  \
    "intermediateposes: 3\n0 0 0\n0.2 0 0\n0.4 0 0\n"
#define MPRIM_TURN                                                                                 \
    "primID: 1\nstartangle_c: 0\nendpose_c: 0 0 1\nadditionalactioncostmult: 3\n"                  \
    "intermediateposes: 2\n0 0 0\n0 0 1.5708\n"
#define MPRIM_STEP                                                                                 \
    "primID: 0\nstartangle_c: 1\nendpose_c: 0 1 -3\nadditionalactioncostmult: 1\n"                 \
    "intermediateposes: 2\n0 0 1.5708\n0 0.1 1.5708\n"
#define MPRIM MPRIM_HEADER MPRIM_LEAP MPRIM_TURN MPRIM_STEP

#define UNEVEN_MPRIM                                                                               \
    "resolution_m: 0.1\r\nmin_turning_radius_m: 1.0\r\nnumberofangles: 2\r\nangle:0 0.0\r\n"       \
    "angle:1 0.46364761\r\ntotalnumberofprimitives: 1\r\nprimID: 0\r\nstartangle_c: 1\r\n"         \
    "endpose_c: 2 1 1\r\nadditionalactioncostmult: 1\r\nturning_radius: 0.0000\r\n"                \
    "intermediateposes: 2\r\n0 0 0.4636\r\n0.2 0.1 0.4636\r\n"

#define NAV2_WITH(last_pose)                                                                       \
    "{\"version\": 1.0, \"lattice_metadata\": {\"grid_resolution\": 0.1, \"heading_angles\": "     \
    "[0, 1.5707963267948966, 3.141592653589793, 4.71238898038469]}, \"primitives\": ["             \
    "{\"start_angle_index\": 0, \"end_angle_index\": 1, \"trajectory_length\": 0.0, "              \
    "\"poses\": [[0, 0, 0], [0.0, 0.0, 1.5707963267948966]]},"                                     \
    "{\"start_angle_index\": 0, \"end_angle_index\": 1, \"trajectory_length\": 0.31416, "          \
    "\"arc_length\": 0.31416, \"poses\": [[0.14142, 0.05858, 0.7853981633974483], " last_pose      \
    "]}]}"
#define NAV2 NAV2_WITH("[0.2, 0.2, 1.5707963267948966]")

#endif
