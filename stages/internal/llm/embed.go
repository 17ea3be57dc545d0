package llm

import (
	"context"
	"slices"
)

// embedBatch is how many texts go in one request, and so in one recorded reply.
const embedBatch = 64

// Embed returns a vector for each text, in order. It fails as Structured does.
func (c *Client) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, 0, len(texts))
	for batch := range slices.Chunk(texts, embedBatch) {
		reply, err := c.recorded(batch, func() (record, error) { return c.embedBatch(ctx, batch) })
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, reply.Vectors...)
	}
	return vectors, nil
}

func (c *Client) embedBatch(ctx context.Context, texts []string) (record, error) {
	var reply record
	failure, err := c.send(ctx, estimate(texts...), &reply.Usage, func() (Usage, error) {
		vectors, tokens, err := c.api.embed(ctx, texts)
		if err != nil {
			return Usage{}, err
		}
		if slices.ContainsFunc(vectors, func(vector []float32) bool { return len(vector) == 0 || len(vector) != len(vectors[0]) }) {
			return Usage{}, errMalformed
		}
		if reply.Vectors = vectors; tokens <= 0 {
			tokens = estimate(texts...)
		}
		return Usage{InputTokens: tokens}, nil
	})
	reply.Failure = failure
	return reply, err
}
