package resolve_test

import (
	"context"
	"fmt"
	"log"

	"github.com/placegate/placegate/stages/resolve"
)

func ExampleOpen() {
	ctx := context.Background()
	resolver, err := resolve.Open(ctx, "monaco/current", resolve.OpenOptions{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := resolver.Resolve(resolve.Query{Text: "fontvielle", Surface: "rent"})
	if err != nil {
		log.Fatal(err)
	}
	for _, candidate := range result.Candidates {
		fmt.Println(candidate.ID, candidate.Name)
	}
}
