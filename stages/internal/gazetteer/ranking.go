package gazetteer

import (
	"maps"
	"slices"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
)

// ranking is data/resolve/ranking.yaml.
type ranking struct {
	LeastMatch      float64                                   `yaml:"least_match"`
	LeastOfBest     float32                                   `yaml:"least_of_best"`
	PopularityShare float64                                   `yaml:"popularity_share"`
	ClickShare      float64                                   `yaml:"click_share"`
	Names           map[schemas.NameKind]float64              `yaml:"names"`
	Surfaces        map[string]map[schemas.EntityType]float64 `yaml:"surfaces"`
	Map             struct {
		Types map[schemas.EntityType]float64 `yaml:"types"`
		Size  float64                        `yaml:"size"`
		Names float64                        `yaml:"names"`
	} `yaml:"map"`
	RecencyHalfLife float64  `yaml:"recency_half_life"`
	Separators      []string `yaml:"separators"`
}

var loadRanking = sync.OnceValue(func() *ranking {
	rules := embedded.MustLoad[ranking]("resolve/ranking.yaml")
	return &rules
})

// Surfaces returns the names of the pages that a query may come from, in order.
func Surfaces() []string {
	return slices.Sorted(maps.Keys(loadRanking().Surfaces))
}

// Types returns the types of entity.
func Types() []schemas.EntityType {
	return slices.Clone(entityTypes)
}
