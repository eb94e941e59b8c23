# The component "program" is what people run, and goes into the packages. "library" is for other programs to link.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The tarball brings its libraries. The older kind of search path also holds for theirs, and for those loaded on first use.
# It is set at once, as CMake would otherwise keep room for it with empty entries, which mean the working directory.
set_target_properties(bimq PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/bimq" BUILD_WITH_INSTALL_RPATH ON)
target_link_options(bimq PRIVATE LINKER:--disable-new-dtags)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(share "${CMAKE_INSTALL_DATADIR}")
install(TARGETS bimq)
install(FILES packaging/completion.bash DESTINATION "${share}/bash-completion/completions" RENAME bimq)
install(FILES packaging/completion.zsh DESTINATION "${share}/zsh/vendor-completions" RENAME _bimq)
install(FILES packaging/completion.fish DESTINATION "${share}/fish/vendor_completions.d" RENAME bimq.fish)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs integrations TYPE DOC PATTERN __pycache__ EXCLUDE)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:bimq>\" manual -o \"${PROJECT_BINARY_DIR}/bimq.1\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES "${PROJECT_BINARY_DIR}/bimq.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(package "${CMAKE_INSTALL_LIBDIR}/cmake/bimq")
set(layers engine workspace render query policy sources model geometry schema step base)
list(TRANSFORM layers PREPEND bimq_)
set_target_properties(bimq_engine PROPERTIES EXPORT_NAME bimq)
target_compile_features(bimq_engine INTERFACE cxx_std_17)
install(TARGETS ${layers} EXPORT bimqTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT bimqTargets NAMESPACE bimq:: DESTINATION "${package}")
write_basic_package_version_file(bimqConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/bimqConfig.cmake cmake/Libraries.cmake "${PROJECT_BINARY_DIR}/bimqConfigVersion.cmake"
  DESTINATION "${package}")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The bimq project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Bounded, deterministic, cited queries on building models")
set(CPACK_PACKAGE_DESCRIPTION "Reads IFC, gbXML, COBie and more, for people on a command line and for agents over MCP.")
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_ALL program)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded on first use, so dpkg cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcurl4, ca-certificates, libxlsxwriter4, libcairo2, fonts-dejavu-core")
include(CPack)
