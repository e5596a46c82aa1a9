/* Numbers from the environment, which make a test run longer or say more. */
#ifndef TESTS_SUPPORT_SETTING_H
#define TESTS_SUPPORT_SETTING_H

#include <stdlib.h>

static inline long test_setting(const char *name, long usual) {
    const char *text = getenv(name);
    return text && text[0] ? strtol(text, NULL, 10) : usual;
}

#endif
