pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
cpckit_library(host cpckit_base ZLIB::ZLIB PkgConfig::libzip Threads::Threads)
