// Command flux turns Enedis's encrypted drops into typed DuckDB tables.
package main

import (
	"os"

	"flux/cmd"
	_ "flux/internal/allocator" // faster planning
)

func main() {
	os.Exit(cmd.Main())
}
