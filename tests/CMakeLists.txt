find_package(Qt6 REQUIRED COMPONENTS Test)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(warplight-test-support STATIC ${support_sources})
target_link_libraries(warplight-test-support PUBLIC warplight-app Qt6::Test)
target_precompile_headers(warplight-test-support PRIVATE ${common_headers} <QTest>)
optimize_lightly(warplight-test-support)

# One program for each folder, and one ctest entry for each NAME_test.cpp in it.
function(add_test_folder folder)
    set(program warplight-test-${folder})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${program} ${sources})
    set_target_properties(${program} PROPERTIES AUTOMOC ON)
    target_link_libraries(${program} PRIVATE warplight-test-support ${ARGN})
    target_precompile_headers(${program} PRIVATE ${common_headers} <QTest>)
    optimize_lightly(${program})

    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    list(TRANSFORM sources REPLACE ".*/(.*)_test\\.cpp$" "\\1")
    foreach(suite IN LISTS sources)
        add_test(NAME ${folder}.${suite} COMMAND ${program} ${suite})
        if(folder STREQUAL ui)
            set_tests_properties(ui.${suite} PROPERTIES RESOURCE_LOCK display)  # They take the focus and the clipboard.
        endif()
    endforeach()
endfunction()

add_test_folder(gpu)
add_test_folder(app)
add_test_folder(ui warplight-cli)
target_precompile_headers(warplight-test-ui PRIVATE ${widget_headers})

add_subdirectory(bench)
