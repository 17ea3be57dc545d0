// Gendocs prints the column reference, docs/tables.md, from the row types in schemas and their comments.
// With -comments it prints those comments for views.sql instead.
package main

import (
	"flag"
	"fmt"
	"os"
)

func main() {
	forViews := flag.Bool("comments", false, "print schemas/views/columns.tsv")
	flag.Parse()
	generate := reference
	if *forViews {
		generate = comments
	}
	text, err := generate("schemas")
	if err != nil {
		fmt.Fprintln(os.Stderr, "gendocs:", err)
		os.Exit(1)
	}
	fmt.Print(text)
}
