/* names.h: gives each instance of the kernel its own names, and the macros that its parts share.
 * They expand where they are used, so they hold for every instance. */
#ifndef GMI_KERNEL_NAMES_H
#define GMI_KERNEL_NAMES_H

#include <math.h>

#define GMI_PASTE_NOW(a, b) a##b
#define GMI_PASTE(a, b) GMI_PASTE_NOW(a, b)
#define BY_LANE(name) GMI_PASTE(name, LANE_BITS)
#define INSTANCE(name) BY_LANE(GMI_PASTE(GMI_PASTE(name##_, V_ISA), _))
#define ZIP_OF_WIDTH(half, bits, a, b) V_ZIP_##half(bits, a, b)
#define ZIP(half, a, b) ZIP_OF_WIDTH(half, LANE_BITS, a, b)

#define KERNEL_INLINE V_TARGET GMI_INLINE
#define KERNEL_FUNCTION V_TARGET static

#define VECTOR_LANES ((int)(sizeof(lane_vector) / sizeof(lane_value)))
#define ROW_PARTS (GMI_SIDE / VECTOR_LANES)
#define LAST_ROW (GMI_SHEET - GMI_SIDE)

#if defined(__GNUC__) && (__GNUC__ >= 8 || defined(__clang__))
#define UNROLLED _Pragma("GCC unroll 16")
#else
#define UNROLLED
#endif
#define EACH_PART UNROLLED for (int p = 0; p < ROW_PARTS; p++)

#define lane_value INSTANCE(lane_value)
#define lane_bits INSTANCE(lane_bits)
#define lane_vector INSTANCE(lane_vector)
#define bits_vector INSTANCE(bits_vector)
#define float_vector INSTANCE(float_vector)
#define int_vector INSTANCE(int_vector)
#define lane_row INSTANCE(lane_row)
#define vector_load INSTANCE(vector_load)
#define vector_splat INSTANCE(vector_splat)
#define vector_barrier INSTANCE(vector_barrier)
#define row_load INSTANCE(row_load)
#define row_store INSTANCE(row_store)
#define row_splat INSTANCE(row_splat)
#define row_min INSTANCE(row_min)
#define row_add INSTANCE(row_add)
#define row_bar INSTANCE(row_bar)
#define row_barrier INSTANCE(row_barrier)
#define row_lower INSTANCE(row_lower)
#define row_shift INSTANCE(row_shift)
#define row_of_bytes INSTANCE(row_of_bytes)
#define row_times INSTANCE(row_times)
#define flip_sheet INSTANCE(flip_sheet)
#define sweep_straight INSTANCE(sweep_straight)
#define king_step INSTANCE(king_step)
#define sweep_king INSTANCE(sweep_king)
#define knight_step INSTANCE(knight_step)
#define sweep_knight INSTANCE(sweep_knight)
#define blend_sheets INSTANCE(blend_sheets)
#define units_of INSTANCE(units_of)
#define gather_prices INSTANCE(gather_prices)
#define priced_row INSTANCE(priced_row)
#define spread_weight INSTANCE(spread_weight)
#define fill_lanes INSTANCE(fill_lanes)
#define clear_labels INSTANCE(clear_labels)
#define prepare_scratch INSTANCE(prepare_scratch)
#define highest_label INSTANCE(highest_label)
#define copy_sheet INSTANCE(copy_sheet)
#define flip_between INSTANCE(flip_between)
#define trade_strips INSTANCE(trade_strips)
#define run_op INSTANCE(run_op)
#define run_ops INSTANCE(run_ops)
#define settle_tile INSTANCE(settle_tile)
#define floats_of INSTANCE(floats_of)
#define way_to_span INSTANCE(way_to_span)
#define key_of_gate INSTANCE(key_of_gate)
#define push_exit INSTANCE(push_exit)

#endif
