#include "platform/download.h"

#include "platform/files.h"

#include <emscripten.h>

/* clang-format off */
EM_JS(void, download, (const char *path, const uint8_t *bytes, size_t size), {
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([HEAPU8.slice(bytes, bytes + size)]));
    link.download = UTF8ToString(path).split('/').pop();
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
})
/* clang-format on */

bool s2d_offer_download(const s2d_hooks *hooks, const char *path) {
    s2d_file file;
    if (!s2d_file_open(hooks, path, &file)) {
        return false;
    }
    download(path, file.bytes, file.size);
    s2d_file_close(hooks, &file);
    return true;
}
