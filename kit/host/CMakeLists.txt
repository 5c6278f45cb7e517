cpckit_library(host cpckit_base ZLIB::ZLIB Threads::Threads)
