package research

import (
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
)

// claims is what the documents say of a place, whether or not the gate has accepted it. It tells the cascade where to look.
type claims struct {
	// openName is set if a document that is not restricted names the place.
	openName string
	// developers are those said to build it, and those whose own documents name it.
	developers []string
}

// gatherClaims returns the claims of the documents that are held, by the entity's id or else the name's key.
func (n *night) gatherClaims() map[string]claims {
	all := map[string]claims{}
	for _, document := range n.inOrder() {
		for _, found := range document.findings {
			said := all[found.Place()]
			switch found.Field {
			case schemas.FactDeveloper:
				said.addDeveloper(found.Value)
			case schemas.FactName:
				if document.Channel == channels.Developer {
					said.addDeveloper(document.Family)
				}
				if said.openName == "" && !document.Restricted {
					said.openName = found.Subject
				}
			}
			all[found.Place()] = said
		}
	}
	return all
}

func (c *claims) addDeveloper(name string) {
	if !slices.Contains(c.developers, name) {
		c.developers = append(c.developers, name)
	}
}
