package profile

import (
	"slices"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/names"
)

// Contract is what a type of entity can carry. data/graph/contracts.yaml explains its fields.
type Contract struct {
	Fields   []schemas.FactType `yaml:"fields"`
	Criteria []string           `yaml:"criteria"`
	Encloses bool               `yaml:"encloses"`
	Built    bool               `yaml:"built"`
	Located  bool               `yaml:"located"`
}

var contracts = sync.OnceValue(func() map[schemas.EntityType]*Contract {
	return embedded.MustLoad[map[schemas.EntityType]*Contract]("graph/contracts.yaml")
})

// Types returns the types of entity, from the widest to the narrowest.
func Types() []schemas.EntityType {
	return []schemas.EntityType{
		schemas.TypeArea, schemas.TypeCommunity, schemas.TypeDevelopment, schemas.TypeBuilding, schemas.TypePOI, schemas.TypeDeveloper,
	}
}

// ContractOf returns the contract of one of the Types.
func ContractOf(entityType schemas.EntityType) *Contract {
	return contracts()[entityType]
}

// HasField reports whether an attribute fits. One that no type lists fits all.
func (c *Contract) HasField(field schemas.FactType) bool {
	return c.listsOrNoneDoes(func(contract *Contract) bool { return slices.Contains(contract.Fields, field) })
}

// HasCriterion reports whether a review of a criterion fits. One that no type lists fits all.
func (c *Contract) HasCriterion(criterion string) bool {
	folded := names.Fold(criterion)
	return c.listsOrNoneDoes(func(contract *Contract) bool { return slices.Contains(contract.Criteria, folded) })
}

func (c *Contract) listsOrNoneDoes(lists func(*Contract) bool) bool {
	return lists(c) || !slices.ContainsFunc(Types(), func(other schemas.EntityType) bool { return lists(ContractOf(other)) })
}

// Compatible reports whether records of two classes can be one place without a person's word. Sources differ on what is
// an area or a community, and on what is a building or its tenant, but a namesake development is a place of its own.
func Compatible(a, b Class) bool {
	if a.Type == b.Type {
		return true
	}
	if a.Type == schemas.TypeDeveloper || b.Type == schemas.TypeDeveloper {
		return false
	}
	if a.Certainty == Guessed || b.Certainty == Guessed {
		return true
	}
	if slices.Index(Types(), a.Type) > slices.Index(Types(), b.Type) {
		a, b = b, a
	}
	switch a.Type {
	case schemas.TypeArea:
		return b.Type == schemas.TypeCommunity && !a.Regional
	case schemas.TypeCommunity:
		// An estate is outside the hierarchy, and is often what a table calls a development.
		return b.Type == schemas.TypeDevelopment && a.Rank == 0 && a.Certainty < Named
	default:
		return true
	}
}
