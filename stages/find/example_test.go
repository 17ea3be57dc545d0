package find_test

import (
	"context"
	"fmt"
	"log"

	"github.com/placegate/placegate/stages/find"
)

func ExampleOpen() {
	ctx := context.Background()
	finder, err := find.Open(ctx, "monaco/current", find.OpenOptions{})
	if err != nil {
		log.Fatal(err)
	}
	reply, err := finder.Answer(ctx, find.Conversation{Messages: []string{"a restaurant", "not italian"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range reply.Results {
		fmt.Println(result.ID, result.Name)
	}
}
