/* Most changes to a byte of XML or JSON only break its syntax. These changes keep it, and so reach what lies behind. */
#include "base/compiler.h"
#include "support/random.h"

#include <stdbool.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

typedef struct input {
    uint8_t *bytes;
    size_t size, capacity;
} input;

typedef struct span {
    size_t start, end;
} span;

static bool is_of_number(uint8_t byte) {
    return byte && strchr("0123456789.-", byte);
}

static bool is_of_line(uint8_t byte) {
    return byte != '\n';
}

static bool is_of_word(uint8_t byte) {
    return byte >= 0x80 || !strchr("\"<>\n", byte);
}

/* The run of such bytes at or after `from`. */
static span find_run(const input *in, size_t from, bool (*belongs)(uint8_t byte)) {
    while (from < in->size && !belongs(in->bytes[from])) {
        from++;
    }
    span run = {from, from};
    while (run.start > 0 && belongs(in->bytes[run.start - 1])) {
        run.start--;
    }
    while (run.end < in->size && belongs(in->bytes[run.end])) {
        run.end++;
    }
    return run;
}

static void replace(input *in, span old, const void *text, size_t length) {
    uint8_t copy[1024];
    if (length <= sizeof copy && in->size - (old.end - old.start) + length <= in->capacity) {
        memcpy(copy, text, length);
        memmove(in->bytes + old.start + length, in->bytes + old.end, in->size - old.end);
        memcpy(in->bytes + old.start, copy, length);
        in->size = in->size - (old.end - old.start) + length;
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    static const char *const values[] = {
        "0",         "1",          "-1",          "2",          "3",          "0.5", "1e-6", "1e-38",    "1e-45",
        "64",        "4096",       "32768",       "65535",      "-65535",     "1e6", "-1e6", "16777216", "-16777216",
        "268435455", "2147483647", "-2147483648", "2147483649", "4294967295", "1e9", "1e19", "-1e19",    "3e38",
        "-3e38",     "1e308",      "null",        "true",       "[]",         "{}",  "[0]",  "\"\"",     ""};
    if (size == 0 || memchr(bytes, 0, size < 32 ? size : 32)) {
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    rng random = {seed};
    input in = {bytes, size, capacity};
    const size_t here = rng_below(&random, size);
    const size_t there = rng_below(&random, size);
    const size_t choice = rng_below(&random, 10);
    if (choice < 4) {
        const char *value = values[rng_below(&random, S2D_COUNT_OF(values))];
        replace(&in, find_run(&in, here, is_of_number), value, strlen(value));
    } else if (choice < 6) {
        bool (*const belongs)(uint8_t) = choice == 4 ? is_of_line : is_of_word;
        const span other = find_run(&in, there, belongs);
        replace(&in, find_run(&in, here, belongs), bytes + other.start, other.end - other.start);
    } else if (choice == 6) {
        replace(&in, find_run(&in, here, is_of_line), "", 0);
    } else {
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    return in.size;
}
