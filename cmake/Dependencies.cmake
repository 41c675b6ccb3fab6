# The system libraries that gridmill builds on. Nothing is vendored or downloaded.

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(MINIZIP REQUIRED IMPORTED_TARGET minizip)
# Only from 1.3.2 on do its flags lead to <minizip/zip.h>.
find_path(MINIZIP_PARENT minizip/zip.h HINTS ${MINIZIP_PREFIX}/include REQUIRED)
target_include_directories(PkgConfig::MINIZIP INTERFACE ${MINIZIP_PARENT})
