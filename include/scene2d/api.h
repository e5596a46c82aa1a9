/** @file
 * The version, and the macros that the other headers are written with. */
#ifndef SCENE2D_API_H
#define SCENE2D_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** The version of these headers. s2d_version() gives the library's. */
#define S2D_VERSION "0.1.0"

/** Marks a public function. The build defines S2D_SHARED for users of the shared library. */
#if defined(_WIN32) && defined(S2D_SHARED) && defined(S2D_BUILDING)
#define S2D_API __declspec(dllexport)
#elif defined(_WIN32) && defined(S2D_SHARED)
#define S2D_API __declspec(dllimport)
#elif defined(__GNUC__) && defined(S2D_SHARED)
#define S2D_API __attribute__((visibility("default")))
#else
#define S2D_API
#endif

/** Has the compiler check a printf-style format against its arguments. */
#if defined(__GNUC__)
#define S2D_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#else
#define S2D_PRINTF(format_index, first_index)
#endif

#ifdef __cplusplus
#define S2D_BEGIN_DECLS extern "C" {
#define S2D_END_DECLS }
#else
#define S2D_BEGIN_DECLS
#define S2D_END_DECLS
#endif

S2D_BEGIN_DECLS

/** The version of the linked library, such as "1.2.3". */
S2D_API const char *s2d_version(void);

/** Why this thread's last failed call failed, naming the call or the file. Never NULL; success does not clear it. */
S2D_API const char *s2d_last_error(void);

S2D_END_DECLS

#endif
