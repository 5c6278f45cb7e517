cpckit_library(test_support cpckit_host GTest::gmock rapidcheck)
target_sources(cpckit_test_support PRIVATE test_main.cpp)
target_compile_definitions(cpckit_test_support PRIVATE CPCKIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           CPCKIT_BINARY_DIR="${PROJECT_BINARY_DIR}")
