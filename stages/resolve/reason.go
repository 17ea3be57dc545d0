package resolve

import (
	"fmt"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
)

var (
	howPhrases = map[gazetteer.How]string{
		gazetteer.HowExact:          "",
		gazetteer.HowWords:          "words of ",
		gazetteer.HowSpelling:       "another spelling of ",
		gazetteer.HowTranslation:    "a translation of ",
		gazetteer.HowTransliterated: "a transliteration of ",
		gazetteer.HowPrefix:         "the start of ",
		gazetteer.HowInitials:       "the initials of ",
	}
	kindPhrases = map[schemas.NameKind]string{
		schemas.NameMain: "name", schemas.NameTranslation: "name", schemas.NameAlias: "alias", schemas.NameFormer: "former name",
	}
	boostPhrases = map[gazetteer.Boost]string{
		gazetteer.BoostClicks:  "; chosen by others who searched for this",
		gazetteer.BoostRecency: "; newly announced",
	}
)

// reasonOf words a match, as in: another spelling of its alias “Marsa Dubai”, in Dubai.
func (r *Resolver) reasonOf(found gazetteer.Candidate) string {
	if found.How == gazetteer.HowID {
		return "an id or slug that leads to it"
	}
	reason := fmt.Sprintf("%sits %s “%s”", howPhrases[found.How], kindPhrases[found.Kind], found.Matched)
	if found.Partial && found.How != gazetteer.HowWords && found.How != gazetteer.HowPrefix {
		reason = "in part, " + reason
	}
	if found.Context != "" {
		outer, _ := r.index.Lookup(string(found.Context))
		preposition := "in"
		if outer.Type == schemas.TypeDeveloper {
			preposition = "by"
		}
		reason += fmt.Sprintf(", %s %s", preposition, outer.Name)
	}
	return reason + boostPhrases[found.Boost]
}
