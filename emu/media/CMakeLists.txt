cpckit_library(media cpckit_base ZLIB::ZLIB)
