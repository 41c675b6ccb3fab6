// What a libFuzzer harness consists of. scripts/fuzz builds and runs them all.
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <gridmill/buffer.h>

// A harness defines these two. The sample is a valid input for the mutations to start from; as the
// code under test makes it, it cannot go stale. `input` has a NUL after its `size` bytes.
void fuzz_sample(GmBuffer *sample);
void fuzz_one(const char *input, size_t size);

// Crashes, which is how a harness reports a fault, unless the condition holds.
void fuzz_require(bool condition, const char *what);
bool fuzz_equal(const GmBuffer *a, const GmBuffer *b);
// Appends a gzip member, since mutations could never keep a checksum right. `size` is below 65,536.
void fuzz_gzip(const char *bytes, size_t size, GmBuffer *packed);

#endif
