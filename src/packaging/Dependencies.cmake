# Finds the core's packages and the optional parts.

include("${CMAKE_CURRENT_LIST_DIR}/CoreDependencies.cmake")

find_package(PkgConfig QUIET)

# The Debian packages of a group in packages.txt, with spaces between.
function(scene2d_list_packages group result)
    file(STRINGS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/packages.txt" lines REGEX "^${group} ")
    list(TRANSFORM lines REPLACE "^[a-z]+ +([^ ]+).*" "\\1")
    list(JOIN lines " " packages)
    set(${result} "${packages}" PARENT_SCOPE)
endfunction()

# Looks for pkg-config modules, unless the variable `option` is off. Only an OPTIONAL part may lack them. Sets
# SCENE2D_HAS_<name>, SCENE2D_<name>_MODULES and SCENE2D_<name>_SUMMARY, and makes PkgConfig::SCENE2D_<name>_PACKAGES.
function(scene2d_find_part name option)
    cmake_parse_arguments(PARSE_ARGV 2 part "OPTIONAL" "" "")
    set(modules ${part_UNPARSED_ARGUMENTS})
    set(found OFF)
    if(${option} AND PKG_CONFIG_FOUND)
        pkg_check_modules(SCENE2D_${name}_PACKAGES QUIET IMPORTED_TARGET ${modules})
        if(SCENE2D_${name}_PACKAGES_FOUND)
            set(found ON)
        endif()
    endif()

    string(TOLOWER ${name} group)
    scene2d_list_packages(${group} packages)
    list(JOIN modules ", " needed)
    if(found)
        set(summary "yes (${needed})")
    elseif(NOT ${option})
        set(summary "no (${option} is off)")
    elseif(part_OPTIONAL)
        set(summary "no (install pkg-config ${packages})")
    else()
        message(FATAL_ERROR "The ${group} part of scene2d needs ${needed}, and pkg-config does not find them all. "
            "On Debian or Ubuntu:\n  apt-get install pkg-config ${packages}\n"
            "To build without that part, configure with -D${option}=OFF.")
    endif()

    set(SCENE2D_HAS_${name} ${found} PARENT_SCOPE)
    set(SCENE2D_${name}_MODULES ${modules} PARENT_SCOPE)
    set(SCENE2D_${name}_SUMMARY "${summary}" PARENT_SCOPE)
endfunction()

set(SCENE2D_COMPONENTS FORMATS UNICODE)
# libtiff 4.5 is the first to report errors to one caller, and not to a global handler.
scene2d_find_part(FORMATS SCENE2D_FORMATS expat jansson zlib libzstd libtiff-4>=4.5 libwebp libwebpdemux)
scene2d_find_part(UNICODE SCENE2D_UNICODE harfbuzz icu-uc)
string(TOUPPER "${SCENE2D_BUILD_TESTS}" tests_wanted)
if(NOT SCENE2D_SDL_VERSION)
    set(SCENE2D_TESTS_SUMMARY "no (they need the window helper)")
elseif(tests_wanted STREQUAL "AUTO")
    scene2d_find_part(TESTS SCENE2D_BUILD_TESTS cmocka OPTIONAL)
else()
    scene2d_find_part(TESTS SCENE2D_BUILD_TESTS cmocka)
endif()

function(scene2d_print_summary)
    get_target_property(type scene2d TYPE)
    string(REGEX REPLACE "_LIBRARY$" "" type ${type})
    string(TOLOWER ${type} type)
    message(STATUS "scene2d ${PROJECT_VERSION}: ${type} library ${CMAKE_BUILD_TYPE}")
    message(STATUS "  platform: ${SCENE2D_PLATFORM}")
    foreach(part IN LISTS SCENE2D_COMPONENTS ITEMS TESTS)
        string(TOLOWER ${part} label)
        message(STATUS "  ${label}: ${SCENE2D_${part}_SUMMARY}")
    endforeach()
endfunction()
