// Package allocator, once imported, gives DuckDB's C++ objects to the jemalloc
// that DuckDB already uses for its buffers. Planning a query is mostly small
// allocations, at which glibc is slow. It changes the whole process, so only a
// main package should import it. Beyond Linux on x86-64 it does nothing.
package allocator
