# Installs the library, its headers, its manual, and the files for find_package and pkg-config.
# All of it can be moved afterwards.

include(CMakePackageConfigHelpers)

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/scene2d")
set(pc_folder "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

install(TARGETS scene2d EXPORT scene2d-targets)
install(EXPORT scene2d-targets NAMESPACE scene2d:: DESTINATION "${config_folder}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/scene2d" TYPE INCLUDE)
# Laid out as in the source, so that the links between pages and to their pictures hold.
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" "${PROJECT_SOURCE_DIR}/README.md" TYPE DOC)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/examples/tutorial" DESTINATION "${CMAKE_INSTALL_DOCDIR}/examples")
install(FILES "${PROJECT_BINARY_DIR}/scene2d-config.cmake" "${PROJECT_BINARY_DIR}/scene2d-config-version.cmake"
    DESTINATION "${config_folder}")
install(FILES "${CMAKE_CURRENT_LIST_DIR}/web/Page.cmake" "${CMAKE_CURRENT_LIST_DIR}/web/WritePage.cmake"
    "${CMAKE_CURRENT_LIST_DIR}/web/page.html" DESTINATION "${config_folder}")
install(FILES "${PROJECT_BINARY_DIR}/scene2d.pc" DESTINATION "${pc_folder}")

function(scene2d_write_cmake_config)
    configure_package_config_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/scene2d-config.cmake.in" scene2d-config.cmake
        INSTALL_DESTINATION "${config_folder}" NO_SET_AND_CHECK_MACRO)
    write_basic_package_version_file(scene2d-config-version.cmake COMPATIBILITY AnyNewerVersion)
endfunction()

function(scene2d_write_pc_file)
    file(RELATIVE_PATH pc_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
    string(REGEX REPLACE "/$" "" pc_prefix "${pc_prefix}")
    cmake_path(APPEND pc_libdir "\${prefix}" "${CMAKE_INSTALL_LIBDIR}")
    cmake_path(APPEND pc_includedir "\${prefix}" "${CMAKE_INSTALL_INCLUDEDIR}")

    set(pc_cflags " -DS2D_SDL_VERSION=${SCENE2D_SDL_VERSION}")
    if(BUILD_SHARED_LIBS)
        string(APPEND pc_cflags " -DS2D_SHARED")
        if(UNIX AND NOT CMAKE_INSTALL_PREFIX STREQUAL "/usr")
            set(pc_libs " -Wl,-rpath,\${libdir}")
        endif()
    else()
        # Not Requires.private: --static would then ask for a static SDL2 and all that it uses, too.
        if(SCENE2D_SDL_VERSION)
            set(pc_requires sdl${SCENE2D_SDL_VERSION})
        endif()
        foreach(component IN LISTS SCENE2D_COMPONENTS)
            if(SCENE2D_HAS_${component})
                list(APPEND pc_requires ${SCENE2D_${component}_MODULES})
            endif()
        endforeach()
        list(JOIN pc_requires ", " pc_requires)
        string(REPLACE ">=" " >= " pc_requires "${pc_requires}")
        if(UNIX)
            set(pc_libs " -lm")
        endif()
        foreach(option IN LISTS SCENE2D_WEB_LINK_OPTIONS)
            string(APPEND pc_libs " ${option}")
        endforeach()
        if(CMAKE_SYSTEM_NAME MATCHES "Linux|BSD")
            string(APPEND pc_libs " -lpthread")
        endif()
    endif()
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/scene2d.pc.in" scene2d.pc @ONLY)
endfunction()

scene2d_write_cmake_config()
scene2d_write_pc_file()

# The programs, whose targets are made after this, find the shared library from wherever they are.
if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
    file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    if(APPLE)
        set(CMAKE_INSTALL_RPATH "@loader_path/${bin_to_lib}")
    else()
        set(CMAKE_INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
    endif()
endif()
