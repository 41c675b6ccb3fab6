# For find_package(gridmill): defines gridmill::gridmill, which is static, and gridmill::shared.

include(CMakeFindDependencyMacro)
find_dependency(ZLIB)

include("${CMAKE_CURRENT_LIST_DIR}/gridmill-targets.cmake")
