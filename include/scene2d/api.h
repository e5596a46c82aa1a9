/** @file
 * The version, and the macros that the other headers are written with. */
#ifndef SCENE2D_API_H
#define SCENE2D_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** The version of these headers. s2d_version() gives the library's. */
#define S2D_VERSION "2.0.0"
/** Its first number, which rises when a program may have to change. See docs/compatibility.md. */
#define S2D_VERSION_MAJOR 2
/** Its second number, which rises when something is added. */
#define S2D_VERSION_MINOR 0
/** Its third number, which rises when something is only mended. */
#define S2D_VERSION_PATCH 0

/** Marks a public function. The build defines S2D_SHARED for users of the shared library. */
#if defined(_WIN32) && defined(S2D_SHARED)
#define S2D_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(__clang__) && defined(__ELF__) && defined(S2D_SHARED)
#define S2D_API __attribute__((visibility("default"), noplt)) /* a jump less in each of a crowd's setter calls */
#elif defined(__GNUC__) && defined(S2D_SHARED)
#define S2D_API __attribute__((visibility("default")))
#else
#define S2D_API
#endif

/** Has the compiler check a printf-style format against its arguments. */
#if defined(__MINGW32__) && !defined(__clang__)
#define S2D_PRINTF(format_index, first_index) __attribute__((format(gnu_printf, format_index, first_index)))
#elif defined(__GNUC__)
#define S2D_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#else
#define S2D_PRINTF(format_index, first_index)
#endif

/** Has the compiler warn if a function's result is dropped, where the call does nothing else. */
#if defined(__GNUC__)
#define S2D_NODISCARD __attribute__((warn_unused_result))
#else
#define S2D_NODISCARD
#endif

#ifdef __cplusplus
#define S2D_BEGIN_DECLS extern "C" {
#define S2D_END_DECLS }
#else
/** Begins declarations that have C linkage in C++ too. */
#define S2D_BEGIN_DECLS
/** Ends what S2D_BEGIN_DECLS began. */
#define S2D_END_DECLS
#endif

S2D_BEGIN_DECLS

/** The version of the linked library, such as "1.2.3". */
S2D_API const char *s2d_version(void);

/** The parts of the library that a build may leave out. */
typedef enum s2d_component {
    /** Reads XML, JSON and compressed data, and so maps, scene files, armatures, particle files and most atlases. */
    S2D_COMPONENT_FORMATS,
    /** Shapes scripts and orders mixed directions. Without it, text runs left to right with kerning and wrapping, and a
     * warning is logged once for text that needs more. */
    S2D_COMPONENT_UNICODE
} s2d_component;

/** Whether the linked library was built with a component. False, with no error, for one that it does not know. */
S2D_API bool s2d_has_component(s2d_component component);

/** Why this thread's last failed call failed, naming the call or the file. Never NULL; success does not clear it. The
 * logger hears of it too: see hooks.h. */
S2D_API const char *s2d_last_error(void);
/** Makes the last error "", to find out whether any of the calls that follow fails. */
S2D_API void s2d_clear_error(void);

S2D_END_DECLS

#endif
