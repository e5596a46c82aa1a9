/* ICU's data for the web. Only a program that makes labels links this. */
#include <emscripten.h>

_Alignas(16) const unsigned char DATA_SYMBOL[] = {
#embed DATA_FILE
};

/* ICU looks at a dictionary's file when a line first holds that script, and only then is it fetched. The request has to
 * be synchronous, as layout is, and such a request can only be for text. */
/* clang-format off */
EM_JS_DEPS(unicode_data, "$FS,$UTF8ToString");
EM_JS(void, offer_dictionaries, (const char *path), {
    const folder = UTF8ToString(path);
    FS.mkdirTree(folder);
    for (const script of ['thai', 'lao', 'khmer', 'burmese']) {
        const file = FS.create(`${folder}/${script}dict.dict`);
        const loaded = file.node_ops;
        file.node_ops = {...loaded, getattr: () => {
            file.node_ops = loaded;
            try {
                const request = new XMLHttpRequest();
                request.open('GET', locateFile(`dictionaries/${file.name}`), false);
                request.overrideMimeType('text/plain; charset=x-user-defined');
                request.send();
                if (request.status != 200)
                    throw new Error(`HTTP status ${request.status}`);
                FS.writeFile(FS.getPath(file), Uint8Array.from(request.responseText, c => c.charCodeAt(0)));
            } catch (error) {
                err(`scene2d: cannot fetch dictionaries/${file.name}, so lines in that script will not wrap: ${error}`);
            }
            return loaded.getattr(file);
        }};
    }
})
/* clang-format on */

__attribute__((constructor)) static void start(void) {
    offer_dictionaries(ICU_DATA_DIR "/" DATA_NAME "/brkitr");
}
