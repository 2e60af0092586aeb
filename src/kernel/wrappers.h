/* wrappers.h: what an instruction set defines before it includes body.h for each type of lane.
 * Including this undefines it all again, so that every set can share one source file.
 *
 *   V_ISA, V_TARGET, V_BYTES     a name, a function attribute, and a vector's size (0 for none)
 *   V_MIN_16, _32, _64, _FLOAT   and V_MAX_FLOAT: lane by lane; 16 is unsigned, 64 is double
 *   V_ADD_16, V_SUBTRACT_16      saturate
 *   V_ANY                        is any bit set?
 *   V_ZIP_LOW, V_ZIP_HIGH        interleave two vectors' lanes, within each 128 bits
 *   V_SKIP(low, high, bytes)     a vector of the pair, from `bytes` in
 *   V_BACK(low, high, bytes)     a vector of the pair, to `bytes` before the end
 *   V_REVERSE_16                 turns a vector of 128 bits round
 * And, where C's own way is slow or too narrow:
 *   V_GATHER(from, stride)       128 bits from each of the places `stride` lanes apart
 *   V_WIDEN_BYTES_16, _32        a vector of lanes from bytes
 *   V_WIDEN_16                   a vector of 32-bit lanes from 16-bit ones
 *   V_LEAST_16                   the least lane
 *   V_BAR_16, _32(vector, bits)  unreached in the lanes whose bits are clear
 *   V_WHOLE_QUADS                AVX-512 holds a quad of quads.h in one register */

#undef V_BYTES
#undef V_PAIR
#undef V_MIN_16
#undef V_MIN_32
#undef V_MIN_64
#undef V_MIN_FLOAT
#undef V_MAX_FLOAT
#undef V_ADD_16
#undef V_SUBTRACT_16
#undef V_ANY
#undef V_ZIP_LOW
#undef V_ZIP_HIGH
#undef V_SKIP
#undef V_BACK
#undef V_REVERSE_16
#undef V_GATHER
#undef V_WIDEN_BYTES_16
#undef V_WIDEN_BYTES_32
#undef V_WIDEN_16
#undef V_LEAST_16
#undef V_BAR_16
#undef V_BAR_32
#undef V_WHOLE_QUADS
