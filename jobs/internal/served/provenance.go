package served

import (
	"regexp"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
)

// The modes and origins of agent-publication/0.1, in which answers say what they rest on.
const (
	modeFact     = "fact"
	modeAnalysis = "analysis"

	originWeb      = "web"
	originMarket   = "user_material"
	originOriginal = "original"
)

var (
	modes   = []string{modeFact, modeAnalysis, "opinion", "fiction"}
	origins = []string{originWeb, "official", originMarket, originOriginal}
)

const osmCredit = "© OpenStreetMap contributors"

var osmID = regexp.MustCompile(`^(node|way|relation)/\d+$`)

// Provenance says what a hit rests on.
type Provenance struct {
	Mode     string     `json:"mode" jsonschema:"fact for what a source states; analysis for a match or a verdict that placegate infers."`
	Evidence []Evidence `json:"evidence"`
	Origin   Origin     `json:"origin"`
}

// Evidence is a record or a document.
type Evidence struct {
	SourceID schemas.SourceID `json:"source_id"`
	URL      string           `json:"url,omitempty"`
	Snippet  string           `json:"snippet,omitempty"`
	Licence  string           `json:"licence,omitempty"`
}

// Origin says where evidence comes from.
type Origin struct {
	Kind      string `json:"kind" jsonschema:"web if any evidence is there; else user_material, the market's own files; else original."`
	Statement string `json:"statement" jsonschema:"The sources and their licences, to show as a credit."`
}

// provenanceOf cites each source once, and links each OSM object to its page.
func provenanceOf(mode string, evidence ...Evidence) Provenance {
	p := Provenance{Mode: mode, Evidence: []Evidence{}, Origin: Origin{Kind: originOriginal, Statement: "placegate"}}
	var credits []string
	for _, item := range evidence {
		if slices.ContainsFunc(p.Evidence, func(cited Evidence) bool { return cited.SourceID == item.SourceID }) {
			continue
		}
		credit, _, _ := strings.Cut(string(item.SourceID), "/")
		if osmID.MatchString(string(item.SourceID)) {
			credit, item.URL, item.Licence = osmCredit, "https://www.openstreetmap.org/"+string(item.SourceID), schemas.OSMLicence
		}
		if item.URL != "" {
			p.Origin.Kind = originWeb
		} else if p.Origin.Kind == originOriginal && credit != "ledger" {
			p.Origin.Kind = originMarket
		}
		if item.Licence != "" {
			credit += " (" + item.Licence + ")"
		}
		if !slices.Contains(credits, credit) {
			credits = append(credits, credit)
			p.Origin.Statement = strings.Join(credits, "; ")
		}
		p.Evidence = append(p.Evidence, item)
	}
	return p
}

// Inferred is the provenance of a match or a verdict: the records of the places in it, and any further evidence.
func (r *Release) Inferred(ids []schemas.EntityID, further ...Evidence) Provenance {
	var evidence []Evidence
	for _, id := range ids {
		evidence = append(evidence, r.details[id].records...)
	}
	return provenanceOf(modeAnalysis, append(evidence, further...)...)
}
