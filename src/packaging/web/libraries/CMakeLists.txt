# Compiles one group of packages.txt for the web, from the source packages in SOURCES, and installs it where Emscripten
# looks. The libraries' own builds spend far longer probing the compiler than these lists take to compile.
cmake_minimum_required(VERSION 3.25)
project(scene2d_web_libraries C CXX)

include(../FastCompile.cmake)
add_compile_options(-Os -w -DNDEBUG)

# Sets `source` to the package's folder, and `version`.
macro(use_package package)
    file(GLOB source "${SOURCES}/${package}-*")
    string(REGEX MATCH "-([0-9]+(\\.[0-9]+)+)[^/]*$" version "${source}")
    set(version ${CMAKE_MATCH_1})
endmacro()

# add_module(MODULE LIBRARY SOURCES glob... [EXCEPT regex] HEADERS glob... [UNDER folder] [INCLUDES ...] [DEFINES ...])
# MODULE is its name to pkg-config. Relative paths start at `source`. UNDER is the headers' folder in include/.
function(add_module module library)
    cmake_parse_arguments(PARSE_ARGV 2 the "" "EXCEPT;UNDER" "SOURCES;HEADERS;INCLUDES;DEFINES")
    foreach(paths IN ITEMS the_SOURCES the_HEADERS the_INCLUDES)
        list(TRANSFORM ${paths} PREPEND "${source}/" REGEX "^[^/]")
    endforeach()
    file(GLOB sources ${the_SOURCES})
    file(GLOB headers ${the_HEADERS})
    if(the_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "/(${the_EXCEPT})\\.c(pp)?$")
    endif()
    add_library(${library} STATIC ${sources})
    target_include_directories(${library} PRIVATE ${the_INCLUDES} "${PROJECT_BINARY_DIR}")
    target_compile_definitions(${library} PRIVATE ${the_DEFINES})
    file(WRITE "${PROJECT_BINARY_DIR}/${module}.pc"
        "Name: ${module}\nDescription: for the web\nVersion: ${version}\nLibs: -l${library}\n")
    install(TARGETS ${library} DESTINATION lib/wasm32-emscripten)
    install(FILES ${headers} DESTINATION "include/${the_UNDER}")
    install(FILES "${PROJECT_BINARY_DIR}/${module}.pc" DESTINATION lib/pkgconfig)
endfunction()

function(switch_on)
    foreach(name IN LISTS ARGN)
        set(${name} 1 PARENT_SCOPE)
    endforeach()
endfunction()

if(GROUP STREQUAL "core")
    use_package(libsdl2)
    # With sound, which a game needs, and without SDL's own renderer.
    add_module(sdl2 SDL2 HEADERS include/*.h UNDER SDL2 INCLUDES include
        SOURCES src/*.c src/*/*.c src/*/emscripten/*.c src/audio/d[iu]*/*.c src/loadso/dlopen/*.c src/sensor/dummy/*.c
            src/thread/generic/*.c src/timer/unix/*.c src/video/yuv2rgb/*.c
        EXCEPT "(test|libm|hidapi)/.*" DEFINES SDL_LEAN_AND_MEAN=1 SDL_RENDER_DISABLED=1)
    target_compile_options(SDL2 PRIVATE -fwrapv-pointer)
    file(APPEND "${PROJECT_BINARY_DIR}/sdl2.pc" "Cflags: -I\${pcfiledir}/../../include/SDL2\n")
    include(CMakePackageConfigHelpers)
    write_basic_package_version_file(SDL2ConfigVersion.cmake VERSION ${version} COMPATIBILITY SameMajorVersion)
    install(TARGETS SDL2 EXPORT SDL2Config DESTINATION lib/wasm32-emscripten INCLUDES DESTINATION include/SDL2)
    install(EXPORT SDL2Config NAMESPACE SDL2:: DESTINATION lib/cmake/SDL2)
    install(FILES "${PROJECT_BINARY_DIR}/SDL2ConfigVersion.cmake" DESTINATION lib/cmake/SDL2)
    # These two are headers alone.
    install(DIRECTORY /usr/include/cglm /usr/include/stb DESTINATION include)

elseif(GROUP STREQUAL "formats")
    use_package(zlib)
    set(zlib "${source}")
    add_module(zlib z SOURCES *.c EXCEPT "gz.*" HEADERS zlib.h zconf.h)

    use_package(expat)
    file(WRITE "${PROJECT_BINARY_DIR}/expat_config.h" "")
    add_module(expat expat SOURCES expat/lib/xml*.c EXCEPT "xmltok_.*" HEADERS expat/lib/expat*.h
        DEFINES BYTEORDER=1234 XML_DTD XML_GE=1 XML_NS XML_CONTEXT_BYTES=1024 XML_DEV_URANDOM)

    use_package(jansson)
    set(json_inline inline)
    switch_on(json_have_long_long json_have_localeconv json_have_atomic_builtins json_have_sync_builtins)
    configure_file("${source}/src/jansson_config.h.in" jansson_config.h)
    file(WRITE "${PROJECT_BINARY_DIR}/jansson_private_config.h" "")
    add_module(jansson jansson SOURCES src/*.c HEADERS src/jansson.h "${PROJECT_BINARY_DIR}/jansson_config.h"
        DEFINES HAVE_STDINT_H HAVE_UNISTD_H HAVE_GETPID)

    use_package(libzstd)
    add_module(libzstd zstd SOURCES lib/common/*.c lib/decompress/*.c HEADERS lib/zstd.h lib/zstd_errors.h
        DEFINES ZSTD_NO_INLINE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)

    use_package(libwebp)
    add_module(libwebp webp SOURCES src/dec/*.c src/dsp/*.c src/utils/*.c HEADERS src/webp/*.h UNDER webp INCLUDES .
        EXCEPT "[a-z_0-9]*(_mips.*|_msa|_neon|_sse.*|_avx2|enc|cost|ssim)")
    add_module(libwebpdemux webpdemux SOURCES src/demux/demux.c HEADERS src/webp/demux.h UNDER webp INCLUDES .)

    use_package(tiff)
    switch_on(CCITT_SUPPORT LZW_SUPPORT PACKBITS_SUPPORT ZIP_SUPPORT STRIPCHOP_DEFAULT DEFAULT_EXTRASAMPLE_AS_ALPHA
        HAVE_IEEEFP HAVE_ASSERT_H HAVE_FCNTL_H HAVE_SYS_TYPES_H HAVE_UNISTD_H)
    foreach(bits IN ITEMS 8 16 32 64)
        set(TIFF_INT${bits}_T int${bits}_t)
        set(TIFF_UINT${bits}_T uint${bits}_t)
    endforeach()
    set(TIFF_SSIZE_T int32_t)
    set(SIZEOF_SIZE_T 4)
    set(HOST_FILLORDER FILLORDER_LSB2MSB)
    set(HOST_BIG_ENDIAN 0)
    set(STRIP_SIZE_DEFAULT 8192)
    set(TIFF_MAX_DIR_COUNT 1048576)
    configure_file("${source}/libtiff/tif_config.h.cmake.in" tif_config.h)
    configure_file("${source}/libtiff/tiffconf.h.cmake.in" tiffconf.h)
    add_module(libtiff-4 tiff SOURCES libtiff/tif_*.c EXCEPT "tif_win32" INCLUDES libtiff "${zlib}"
        HEADERS libtiff/tiff.h libtiff/tiffio.h libtiff/tiffvers.h "${PROJECT_BINARY_DIR}/tiffconf.h")

elseif(GROUP STREQUAL "unicode")
    set(CMAKE_CXX_STANDARD 17)
    add_compile_options(-fno-exceptions)
    use_package(harfbuzz)
    add_module(harfbuzz harfbuzz SOURCES src/harfbuzz.cc HEADERS src/hb*.h
        DEFINES HB_NO_MT HB_NO_PRAGMA_GCC_DIAGNOSTIC_ERROR HB_NO_BUFFER_MESSAGE HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY
            HB_NO_GETENV HB_NO_OPEN HB_NO_SETLOCALE)

    use_package(icu)
    string(REGEX REPLACE "\\..*" "" major ${version})
    include(UnicodeData.cmake)
    add_module(icu-uc icuuc SOURCES source/common/*.cpp "${PROJECT_SOURCE_DIR}/unicode_data.c"
        EXCEPT "ucnv.*|serv.*|ushape|ubidi(ln|transform|wrt)?|uidna|uts46|usprep|punycode|caniter|ucurr|locdspnm"
        HEADERS source/common/unicode/*.h UNDER unicode INCLUDES source/common
        DEFINES U_COMMON_IMPLEMENTATION U_STATIC_IMPLEMENTATION U_CHARSET_IS_UTF8=1 UCONFIG_NO_CONVERSION=1
            UCONFIG_NO_SERVICE=1 UCONFIG_NO_IDNA=1 UCONFIG_NO_FORMATTING=1 UCONFIG_NO_COLLATION=1
            UCONFIG_NO_FILTERED_BREAK_ITERATION=1 U_ENABLE_DYLOAD=0 ICU_DATA_DIR="/scene2d-unicode")

elseif(GROUP STREQUAL "example")
    use_package(chipmunk)
    add_module(chipmunk chipmunk SOURCES src/*.c EXCEPT cpHastySpace HEADERS include/chipmunk/*.h UNDER chipmunk
        INCLUDES include)
    target_compile_options(chipmunk PRIVATE -O2)

elseif(GROUP STREQUAL "tests")
    use_package(cmocka)
    add_module(cmocka cmocka SOURCES src/cmocka.c HEADERS include/cmocka.h INCLUDES include
        DEFINES HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_STRINGS_H HAVE_MALLOC_H _UINTPTR_T)
    # Or it would declare a uintptr_t of its own.
    file(APPEND "${PROJECT_BINARY_DIR}/cmocka.pc" "Cflags: -D_UINTPTR_T\n")
endif()
