# What `cmake --install` and CPack give. Nothing in it depends on where it is put.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Spindrift)
install(TARGETS spindrift_library EXPORT Spindrift FILE_SET HEADERS)

# A compiler that is newer than the system's has a newer runtime, which then goes along. Linking that statically would
# give a process two, and crash it where streams and exceptions pass through the system's libraries.
set(runtime_dir ${CMAKE_INSTALL_LIBDIR}/spindrift)
foreach(name IN ITEMS libstdc++.so.6 libgcc_s.so.1)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name} OUTPUT_VARIABLE runtime
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
    file(REAL_PATH "${runtime}" runtime)
    if(EXISTS "${runtime}" AND NOT runtime MATCHES "^(/usr)?/lib")
        install(FILES ${runtime} RENAME ${name} DESTINATION ${runtime_dir})
    endif()
endforeach()
set_target_properties(spindrift_library PROPERTIES INSTALL_RPATH $ORIGIN/spindrift)

install(EXPORT Spindrift NAMESPACE Spindrift:: FILE SpindriftConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(SpindriftConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/SpindriftConfigVersion.cmake DESTINATION ${package_dir})
if(NOT SPINDRIFT_PROGRAM)
    return()
endif()

# The program writes these from its own options and keys.
add_custom_command(
    TARGET spindrift POST_BUILD
    COMMAND spindrift describe man > spindrift.1
    COMMAND spindrift describe bash > spindrift.bash
    COMMAND spindrift describe schema > scene.schema.json
    VERBATIM)
set(described ${PROJECT_BINARY_DIR})
set_target_properties(spindrift PROPERTIES INSTALL_RPATH $ORIGIN/../${runtime_dir})
install(TARGETS spindrift)
install(FILES ${described}/spindrift.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${described}/spindrift.bash RENAME spindrift DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${described}/scene.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/spindrift)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/spindrift)
install(FILES LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/spindrift)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/spindrift)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB)
    set(CPACK_PACKAGE_CONTACT "The Spindrift project")
    set(CPACK_PACKAGE_DESCRIPTION "Simulates liquids, air and particles on CUDA, OpenGL or the CPU, and draws, records and\nexports them.")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION science)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # What is loaded or started as it runs, which dpkg-shlibdeps cannot see.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "ffmpeg, libegl-mesa0 | libegl-vendor, libgl1, libgl1-mesa-dri")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, openmpi-bin")
    include(CPack)
endif()
