//go:build !duckdb_use_lib && !duckdb_use_static_lib

package allocator

/*
// The operators go by their linker names, so that a C compiler is enough.
// The C++ library's array forms call these.
#include <stddef.h>

void *duckdb_je_malloc(size_t);
void duckdb_je_free(void *);

void throw_bad_alloc(void) __asm__("_ZSt17__throw_bad_allocv");
void *operator_new(size_t) __asm__("_Znwm");
void *operator_new_nothrow(size_t, void *) __asm__("_ZnwmRKSt9nothrow_t");
void operator_delete(void *) __asm__("_ZdlPv");
void operator_delete_sized(void *, size_t) __asm__("_ZdlPvm");

void *operator_new(size_t size) {
	void *memory = duckdb_je_malloc(size);
	if (!memory) throw_bad_alloc();
	return memory;
}

void *operator_new_nothrow(size_t size, void *tag) { return duckdb_je_malloc(size); }
void operator_delete(void *memory) { duckdb_je_free(memory); }
void operator_delete_sized(void *memory, size_t size) { duckdb_je_free(memory); }
*/
import "C"

import _ "github.com/duckdb/duckdb-go/v2" // which links jemalloc in
