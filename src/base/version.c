/* Which library this is. */
#include <scene2d/api.h>

const char *s2d_version(void) {
    return S2D_VERSION;
}

bool s2d_has_component(s2d_component component) {
    unsigned built = 0;
#ifdef S2D_HAS_FORMATS
    built |= 1U << S2D_COMPONENT_FORMATS;
#endif
#ifdef S2D_HAS_UNICODE
    built |= 1U << S2D_COMPONENT_UNICODE;
#endif
    return (unsigned)component <= S2D_COMPONENT_UNICODE && (built >> component & 1U);
}
