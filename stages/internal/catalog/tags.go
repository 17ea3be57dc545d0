package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/tagrules"
	"github.com/placegate/placegate/stages/internal/wish"
)

// tagLookup returns the value of a key, or "".
type tagLookup func(key string) string

func (p *Place) addCuisines(fact Fact) {
	for part := range strings.FieldsFuncSeq(fact.Value, func(char rune) bool { return strings.ContainsRune(",/;", char) }) {
		for _, id := range wish.IDs(wish.Cuisine, part) {
			if p.Cuisines == nil {
				p.Cuisines = map[string]Fact{}
			}
			p.Cuisines[id] = fact
		}
	}
}

// addTags takes what one record's tags say.
func (p *Place) addTags(tag tagLookup, record Evidence) {
	rules := wish.Rules()
	p.addFeatures(tag, record)
	for _, key := range rules.TextKeys {
		if value := tag(key); value != "" {
			p.remarks = append(p.remarks, value)
		}
	}
	p.Brand = cmp.Or(names.Fold(tag("brand")), p.Brand)
	// Where the tags do not give the category, a curator or a better source has overruled them.
	at := slices.IndexFunc(rules.CategoryKeys, func(key string) bool { return p.Category.Value != "" && tag(key) == p.Category.Value })
	if at < 0 {
		return
	}
	p.Category.Evidence = record
	p.Category.Evidence.Snippet = rules.CategoryKeys[at] + "=" + p.Category.Value
	for _, key := range append(slices.Clone(rules.CategoryKeys), rules.Refinements[p.Category.Value]) {
		for value := range strings.SplitSeq(tag(key), ";") {
			for _, id := range wish.IDs(wish.Kind, value) {
				if id != "yes" && id != "no" && !slices.Contains(p.Categories, id) {
					p.Categories = append(p.Categories, id)
				}
			}
		}
	}
}

// addFeatures takes the features that a record affirms or denies. The first record to speak of one decides it.
func (p *Place) addFeatures(tag tagLookup, record Evidence) {
	for id, rule := range wish.Rules().Features {
		if _, known := p.Features[id]; known {
			continue
		}
		key, has := passing(rule.Has, tag)
		if !has {
			if key, _ = passing(rule.Lacks, tag); key == "" {
				continue
			}
		}
		if p.Features == nil {
			p.Features = map[string]Feature{}
		}
		evidence := record
		evidence.Snippet = cmp.Or(record.Snippet, key+"="+tag(key))
		p.Features[id] = Feature{has, evidence}
	}
}

// passing returns the key of the first filter that passes.
func passing(filters tagrules.AnyOf, tag tagLookup) (string, bool) {
	for _, filter := range filters {
		if _, ok := filter.Match(strings.ToLower(tag(filter.Key))); ok {
			return filter.Key, true
		}
	}
	return "", false
}

// markChains takes three places of one name and category for a chain, as the notes do, since many branches have no brand tag.
func (c *Catalog) markChains() {
	const feature, fewestBranches = "chain", 3
	branches := map[[2]string][]*Place{}
	for _, p := range c.Places {
		key := [2]string{p.Brand, p.Category.Value}
		branches[key] = append(branches[key], p)
	}
	for _, namesakes := range branches {
		for _, p := range namesakes {
			if _, known := p.Features[feature]; known || len(namesakes) < fewestBranches {
				continue
			}
			if p.Features == nil {
				p.Features = map[string]Feature{}
			}
			p.Features[feature] = Feature{true, p.Name.Evidence}
		}
	}
}
