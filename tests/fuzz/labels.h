/* What the targets for fonts and text share. */
#ifndef TESTS_FUZZ_LABELS_H
#define TESTS_FUZZ_LABELS_H

#include "fuzz/trial.h"

/* Makes a label and checks its glyphs. There is none if that fails, as it may with a damaged font. */
s2d_node add_label(trial *t, const char *text, const s2d_text_style *style);

#endif
