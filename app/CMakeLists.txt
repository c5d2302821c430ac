find_package(OpenCV 4.13 REQUIRED COMPONENTS core imgproc)
find_package(Qt6 6.12 REQUIRED COMPONENTS Core Gui)
find_package(nlohmann_json REQUIRED)
find_package(TIFF REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(gobject REQUIRED IMPORTED_TARGET gobject-2.0)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libjpeg libturbojpeg libisal libwebp libwebpmux)
# vips.pc requires packages that ship no .pc file on conda-forge.
find_library(VIPS_LIBRARY vips REQUIRED)
find_library(VIPS_CPP_LIBRARY vips-cpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(warplight-app STATIC ${sources})
target_compile_definitions(warplight-app PUBLIC QT_NO_KEYWORDS)
# Lets loops with square roots and choices between floats be vectorized. No result changes.
target_compile_options(warplight-app PRIVATE -fno-math-errno -fno-trapping-math)
target_precompile_headers(warplight-app PRIVATE ${common_headers} <QString>)
set_source_files_properties(compare/machine.cpp PROPERTIES COMPILE_DEFINITIONS WARPLIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(warplight-app
    PUBLIC warplight-gpu opencv_core opencv_imgproc Qt6::Core Qt6::Gui nlohmann_json::nlohmann_json
           ${VIPS_CPP_LIBRARY} ${VIPS_LIBRARY} PkgConfig::gobject PkgConfig::codecs TIFF::TIFF)

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/presets/*.json)
qt_add_resources(warplight-app presets BASE ${PROJECT_SOURCE_DIR}/resources FILES ${presets})

# Under AVX-512, ends a loop with one masked step. In small images, the ends are most of a loop.
set_source_files_properties(filters/cpu/clahe.cpp filters/cpu/gaussian.cpp PROPERTIES
    COMPILE_OPTIONS --param=vect-partial-vector-usage=1)
