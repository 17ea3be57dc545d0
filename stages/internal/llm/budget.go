package llm

import "sync"

// Usage is what some requests took. A replayed reply has the Usage of the run that paid for it.
type Usage struct {
	Calls        int64 `json:"calls"`
	InputTokens  int64 `json:"input_tokens"`
	OutputTokens int64 `json:"output_tokens"`
	// Cost is in the currency of the endpoint's prices.
	Cost float64 `json:"cost"`
}

// Add counts another usage in.
func (u *Usage) Add(other Usage) {
	u.Calls += other.Calls
	u.InputTokens += other.InputTokens
	u.OutputTokens += other.OutputTokens
	u.Cost += other.Cost
}

// Tokens returns those read and written together.
func (u Usage) Tokens() int64 {
	return u.InputTokens + u.OutputTokens
}

// Budget bounds what the clients that share it may spend. A request is not sent if its prompt would pass a limit, so only
// the replies under way can. A replayed reply is free. A nil Budget, like a limit of zero, allows everything.
type Budget struct {
	MaxTokens int64
	MaxCost   float64

	mutex       sync.Mutex
	spent, used Usage
}

// Spent returns what has been paid for so far.
func (b *Budget) Spent() Usage {
	if b == nil {
		return Usage{}
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.spent
}

// Used returns what the completions so far took, the replayed ones included, so it is the same in an offline run.
func (b *Budget) Used() Usage {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.used
}

func (b *Budget) use(usage Usage) {
	if b == nil {
		return
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.used.Add(usage)
}

func (b *Budget) allows(prompt Usage) bool {
	if b == nil {
		return true
	}
	total := b.Spent()
	total.Add(prompt)
	return (b.MaxTokens == 0 || total.Tokens() < b.MaxTokens) && (b.MaxCost == 0 || total.Cost < b.MaxCost)
}

func (b *Budget) charge(usage Usage) {
	if b == nil {
		return
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.spent.Add(usage)
}

func (c *Client) priced(usage Usage) Usage {
	const tokensPerPrice = 1e6
	usage.Cost = (float64(usage.InputTokens)*c.endpoint.InputPrice + float64(usage.OutputTokens)*c.endpoint.OutputPrice) / tokensPerPrice
	return usage
}

// estimate guesses the tokens of some texts.
func estimate(texts ...string) int64 {
	const bytesPerToken = 4
	var tokens int64
	for _, text := range texts {
		tokens += int64(len(text)+bytesPerToken-1) / bytesPerToken
	}
	return tokens
}
