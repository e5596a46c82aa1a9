#include "base/hooks.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

s2d_hooks s2d_default_hooks(void) {
    return (s2d_hooks){.allocator = *s2d_default_allocator()};
}

void s2d_log(const s2d_hooks *hooks, s2d_log_level level, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    s2d_use_public_names(message);
    char escaped[sizeof message];
    s2d_escape_text(message, escaped, sizeof escaped);

    if (hooks->logger.write) {
        hooks->logger.write(hooks->logger.user, level, escaped);
    } else if (level != S2D_LOG_INFO) {
        (void)fprintf(stderr, "scene2d: %s: %s\n", level == S2D_LOG_ERROR ? "error" : "warning", escaped);
    }
}
