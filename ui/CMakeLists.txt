find_package(CLI11 REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Widgets OpenGLWidgets Svg)

file(GLOB_RECURSE window_sources CONFIGURE_DEPENDS window/*.cpp window/*.h)
add_library(warplight-window STATIC ${window_sources})
set_target_properties(warplight-window PROPERTIES AUTOMOC ON)
target_link_libraries(warplight-window PUBLIC warplight-app Qt6::Widgets Qt6::OpenGLWidgets Qt6::Svg)
target_precompile_headers(warplight-window PRIVATE ${common_headers} ${widget_headers})

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB window_resources CONFIGURE_DEPENDS ${resources}/icons/* ${resources}/shaders/* ${resources}/style.qss)
qt_add_resources(warplight-window window BASE ${resources} FILES ${window_resources})

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(warplight-cli STATIC ${cli_sources})
target_compile_definitions(warplight-cli PRIVATE CLI11_COMPILE)
target_link_libraries(warplight-cli PUBLIC warplight-window CLI11::CLI11)
target_precompile_headers(warplight-cli PRIVATE ${common_headers} <CLI/CLI.hpp>)

add_executable(warplight main.cpp)
target_compile_definitions(warplight PRIVATE CLI11_COMPILE WARPLIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(warplight PRIVATE warplight-cli)

optimize_lightly(warplight-window warplight-cli warplight)
