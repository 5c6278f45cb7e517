cpckit_library(test_files cpckit_host)
target_compile_definitions(cpckit_test_files PRIVATE CPCKIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           CPCKIT_BINARY_DIR="${PROJECT_BINARY_DIR}")

add_library(cpckit_test_support STATIC test_main.cpp)
target_link_libraries(cpckit_test_support PUBLIC cpckit_test_files GTest::gmock rapidcheck)
