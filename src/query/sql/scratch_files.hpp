#pragma once

namespace bimq::sqlite {

// The name of a SQLite file system whose temporary files are blocks of SQLite's own, and so counted, memory. It opens
// no other file.
//
// Given files, SQLite sorts in runs that fit the processor's cache, and merges them. That takes half the time and less
// memory than the one linked list that it sorts without.
const char* scratch_file_system();

}  // namespace bimq::sqlite
