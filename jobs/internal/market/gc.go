package market

import "fmt"

// defaultKeep is two weeks of nights.
const defaultKeep = 14

// GC has the settings of `placegate gc`.
type GC struct {
	// Keep is how many releases to keep.
	Keep int `yaml:"keep"`
}

func (g GC) validate() error {
	if g.Keep < 1 {
		return fmt.Errorf("keep is a number of releases from 1, not %d", g.Keep)
	}
	return nil
}
