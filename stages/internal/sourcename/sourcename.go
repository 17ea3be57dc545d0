// Package sourcename reads and checks the names that start source ids.
package sourcename

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/placegate/placegate/schemas"
)

// NamedDevelopers starts the source id of a developer that only facts about its projects tell of.
const NamedDevelopers = "named developers"

// Of returns the name that starts an id.
func Of(id schemas.SourceID) string {
	name, _, _ := strings.Cut(string(id), "/")
	return name
}

// EntrySource returns the source id of what a ledger entry states.
func EntrySource(id schemas.EntryID) schemas.SourceID {
	return schemas.SourceID(schemas.LedgerSource + "/" + string(id))
}

// IsOSM reports whether a name starts the ids of OpenStreetMap's objects.
func IsOSM(name string) bool {
	return name == "node" || name == "way" || name == "relation"
}

// Check reports a name that a table or a fact file cannot take.
func Check(name string) error {
	switch {
	case IsOSM(name):
		return fmt.Errorf("the name %q is kept for OpenStreetMap's ids; give it another name", name)
	case name == schemas.LedgerSource:
		return fmt.Errorf("the name %q is kept for the places that curators add; give it another name", name)
	case strings.Contains(name, "/") || strings.ContainsFunc(name, unicode.IsControl) || strings.TrimSpace(name) == "":
		return fmt.Errorf("its name %q must be text on one line, without a slash", name)
	}
	return nil
}
