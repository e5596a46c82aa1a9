# The objects are a target of their own, so that tests of the insides can link them when the library is shared.
add_library(scene2d_objects OBJECT)

set_target_properties(scene2d_objects PROPERTIES C_VISIBILITY_PRESET hidden)
if(EMSCRIPTEN)
    target_compile_options(scene2d_objects PUBLIC -msimd128)
else()
    set_target_properties(scene2d_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
target_include_directories(scene2d_objects PUBLIC "${PROJECT_SOURCE_DIR}/include" "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(scene2d_objects SYSTEM PRIVATE "${SCENE2D_CGLM_INCLUDE_DIR}" "${SCENE2D_STB_INCLUDE_DIR}")
target_compile_definitions(scene2d_objects PRIVATE $<$<BOOL:${BUILD_SHARED_LIBS}>:S2D_EXPORTING>)

if(MSVC)
    target_compile_options(scene2d_objects PRIVATE /utf-8 /fp:precise $<$<BOOL:${SCENE2D_STRICT}>:/W4 /WX>)
else()
    # Fused multiply-adds would make the kernels' results differ from one processor to the next.
    target_compile_options(scene2d_objects PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math)
    # A damaged JPEG's coefficients overflow in stb's arithmetic, and only decoding can show that.
    set_source_files_properties(formats/image/decode.c PROPERTIES COMPILE_OPTIONS -fwrapv)
    if(SCENE2D_STRICT)
        target_compile_options(scene2d_objects PRIVATE -Wall -Wextra -Wconversion -Wpedantic -Wshadow
            -Wstrict-prototypes -Wmissing-prototypes -Werror)
        # An unnamed enum is C's way to name an integer. Recent Clang warns of it beside a float, as C++20 asks.
        target_compile_options(scene2d_objects PRIVATE $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>)
    endif()
    if(MINGW)
        # Its isfinite() warns of every double, and Microsoft's old printf() has no %zu.
        target_compile_options(scene2d_objects PRIVATE -Wno-float-conversion -D__USE_MINGW_ANSI_STDIO=1)
    endif()
endif()

add_library(scene2d $<TARGET_OBJECTS:scene2d_objects>)
add_library(scene2d::scene2d ALIAS scene2d)
# A minor release may append to a struct, so a program must be compiled again for it.
set_target_properties(scene2d PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(scene2d PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_definitions(scene2d INTERFACE $<$<BOOL:${BUILD_SHARED_LIBS}>:S2D_SHARED>)
if(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(exports "${CMAKE_CURRENT_SOURCE_DIR}/packaging/exports.map")
    target_link_options(scene2d PRIVATE "LINKER:--version-script=${exports}")
    set_target_properties(scene2d PROPERTIES LINK_DEPENDS "${exports}")
endif()

# Links the library to another, for its objects and for its users.
function(scene2d_link)
    target_link_libraries(scene2d_objects PUBLIC ${ARGN})
    target_link_libraries(scene2d PRIVATE ${ARGN})
endfunction()

target_compile_definitions(scene2d_objects PUBLIC S2D_SDL_VERSION=${SCENE2D_SDL_VERSION})
target_compile_definitions(scene2d INTERFACE S2D_SDL_VERSION=${SCENE2D_SDL_VERSION})
if(SCENE2D_SDL_VERSION)
    scene2d_link(${SCENE2D_SDL})
    # As SDL's own targets say, so that CMake refuses a program that links the other one.
    set_target_properties(scene2d PROPERTIES
        COMPATIBLE_INTERFACE_STRING SDL_VERSION INTERFACE_SDL_VERSION ${SCENE2D_PLATFORM})
else()
    scene2d_link(Iconv::Iconv)
endif()
if(UNIX)
    scene2d_link(m)
endif()
if(EMSCRIPTEN)
    target_link_options(scene2d INTERFACE ${SCENE2D_WEB_LINK_OPTIONS})
    target_link_options(scene2d_objects INTERFACE ${SCENE2D_WEB_LINK_OPTIONS})
endif()
if(CMAKE_SYSTEM_NAME MATCHES "Linux|BSD")
    scene2d_link(pthread)
endif()

# SDL.h would pull in the whole of immintrin.h, which takes longer to compile than most of these files.
target_compile_definitions(scene2d_objects PRIVATE SDL_DISABLE_IMMINTRIN_H)

include(packaging/Generated.cmake)

# Each folder and subfolder is built whole, except for an optional part, which has a list of its own.
foreach(folder IN LISTS SCENE2D_FOLDERS)
    file(GLOB sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*/*.c)
    file(GLOB parts RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS ${folder}/*/CMakeLists.txt)
    list(TRANSFORM parts REPLACE "/CMakeLists.txt$" "")
    foreach(part IN LISTS parts)
        list(FILTER sources EXCLUDE REGEX "^${part}/")
        add_subdirectory("${part}")
    endforeach()
    if(NOT SCENE2D_SDL_VERSION)
        list(FILTER sources EXCLUDE REGEX "^(window/|testing/draw\\.c)")
    endif()
    target_sources(scene2d_objects PRIVATE ${sources})
endforeach()

# For a page, what does not run for each node or particle in each frame is made as small as it can be.
if(EMSCRIPTEN)
    get_target_property(cold scene2d_objects SOURCES)
    list(FILTER cold INCLUDE REGEX "\\.c$")
    list(FILTER cold EXCLUDE REGEX "/(transform|style|sprite)_entries|(^|/src/)(base|batch|nodes|text|visibility)/|\
scene/(awake|bounds|kernels|playback|style|sync|transform)|motion/(easing|tween)|render/stream|decode|png_only")
    list(APPEND cold base/error.c base/string_map.c base/utf8.c batch/isolation.c batch/prepare.c visibility/mask_parts.c)
    set_property(SOURCE ${cold} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:MinSizeRel>:-Oz>)
endif()

foreach(component IN LISTS SCENE2D_COMPONENTS)
    if(SCENE2D_HAS_${component})
        scene2d_link(PkgConfig::SCENE2D_${component}_PACKAGES)
        target_compile_definitions(scene2d_objects PUBLIC S2D_HAS_${component})
    endif()
endforeach()
