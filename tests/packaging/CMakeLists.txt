# check-consumers, which builds games outside the checkout, is too slow for here: .ci/run calls it.

set(root "-DROOT=${PROJECT_SOURCE_DIR}")

add_test(NAME layering COMMAND "${CMAKE_COMMAND}" "${root}" "-DFOLDERS=${SCENE2D_FOLDERS}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckLayering.cmake")

if(UNIX)
    add_test(NAME installer COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check-installer")
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME missing_components COMMAND "${CMAKE_COMMAND}" "${root}" "-DBUILD=${CMAKE_CURRENT_BINARY_DIR}/bare"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckMissingComponents.cmake")
endif()

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    add_test(NAME exports COMMAND "${CMAKE_COMMAND}" "${root}" "-DNM=${CMAKE_NM}" "-DSHARED=${BUILD_SHARED_LIBS}"
        "-DLIBRARY=$<TARGET_FILE:scene2d>" -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckExports.cmake")
endif()

# Each header is compiled as a source file of its own.
if(NOT MSVC)
    file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/scene2d/*.h")
    set(check "${CMAKE_C_COMPILER}" -fsyntax-only -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef -Werror
        "-I${PROJECT_SOURCE_DIR}/include")
    add_test(NAME headers_c11 COMMAND ${check} -std=c11 -Wstrict-prototypes -x c ${headers})
    add_test(NAME headers_cpp17 COMMAND ${check} -std=c++17 -x c++ ${headers})
endif()

# All of the static library, in one program with a game's own GLAD and stb.
set(glad "${CMAKE_CURRENT_BINARY_DIR}/glad")
scene2d_generate_glad("${glad}")
file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_RECT_PACK_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
#include <stb_rect_pack.h>
#include <stb_truetype.h>
]])
add_library(games_own_libraries OBJECT "${glad}/src/gl.c" "${CMAKE_CURRENT_BINARY_DIR}/stb.c")
target_include_directories(games_own_libraries SYSTEM PUBLIC "${glad}/include" "${SCENE2D_STB_INCLUDE_DIR}")
target_compile_options(games_own_libraries PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0 -w -fno-sanitize=all>)

scene2d_add_test(neighbors GL LIBRARIES games_own_libraries)
if(NOT BUILD_SHARED_LIBS)
    set_property(TARGET test-neighbors PROPERTY LINK_LIBRARY_OVERRIDE WHOLE_ARCHIVE,scene2d)
endif()
