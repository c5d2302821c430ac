include(GNUInstallDirs)

# The installed program uses the libraries of the environment that built it. A search path that is to be rewritten
# would be padded with an empty entry, which makes the loader take libraries from the current folder.
set_target_properties(warplight PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS warplight)

# The entry names the program by its full path, which is known only while installing.
install(CODE "
    set(bin [[${CMAKE_INSTALL_BINDIR}]])
    cmake_path(ABSOLUTE_PATH bin BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
    configure_file([[${CMAKE_CURRENT_SOURCE_DIR}/warplight.desktop.in]] [[${CMAKE_CURRENT_BINARY_DIR}/warplight.desktop]] @ONLY)")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/warplight.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)

install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/warplight.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES org.warplight.Warplight.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE THIRD-PARTY-NOTICES.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/warplight)

# "Open with" finds the entry through this index, where the desktop keeps one.
install(CODE "
    if(NOT DEFINED ENV{DESTDIR} AND NOT DEFINED ENV{CONDA_BUILD})
        execute_process(COMMAND update-desktop-database -q \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DATADIR}/applications\")
    endif()")
