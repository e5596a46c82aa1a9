# Finds the five core packages and the optional components.

find_package(PkgConfig QUIET)

find_package(SDL2 CONFIG REQUIRED)
find_path(SCENE2D_CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)
find_path(SCENE2D_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_program(SCENE2D_GLAD glad REQUIRED)

# Sets SCENE2D_HAS_<name>, and makes the target PkgConfig::SCENE2D_<name>_PACKAGES.
function(scene2d_find_component name)
    set(SCENE2D_${name} AUTO CACHE STRING "AUTO, ON or OFF")
    if(SCENE2D_${name} AND PKG_CONFIG_FOUND)
        pkg_check_modules(SCENE2D_${name}_PACKAGES QUIET IMPORTED_TARGET ${ARGN})
    endif()
    if(SCENE2D_${name} AND SCENE2D_${name}_PACKAGES_FOUND)
        set(SCENE2D_HAS_${name} ON PARENT_SCOPE)
    endif()
endfunction()

scene2d_find_component(FORMATS expat jansson zlib libzstd)
scene2d_find_component(UNICODE harfbuzz icu-uc)
