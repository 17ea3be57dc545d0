package stories

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/names"
)

// mostStoryIDs is how many of a newsmaker's stories are listed.
const mostStoryIDs = 20

// register is the list of newsmakers, by their keys.
type register map[string]*schemas.Newsmaker

func newsmakerKey(name string) string {
	if strings.Contains(name, "@") {
		return strings.ToLower(name)
	}
	return names.Fold(name)
}

func (n *night) readNewsmakers() error {
	n.newsmakers = register{}
	return pipeline.Each(pipeline.ReadPrevious(n.env, schemas.Newsmakers), func(row schemas.Newsmaker) {
		n.newsmakers[newsmakerKey(row.Name)] = &row
	})
}

// candidates returns every name to look for. Of two spellings of one, the earlier counts.
func (r register) candidates(watched, developers []string, accounts []*account) []schemas.Newsmaker {
	var all []schemas.Newsmaker
	for _, key := range slices.Sorted(maps.Keys(r)) {
		all = append(all, *r[key])
	}
	for _, name := range developers {
		all = append(all, schemas.Newsmaker{Name: name, Kind: schemas.NewsmakerOrganisation})
	}
	var opening []schemas.Newsmaker
	for _, a := range accounts {
		for _, found := range a.introduced {
			if named := (schemas.Newsmaker{Name: found.Name, Kind: found.Kind}); found.From == 0 && found.Kind == schemas.NewsmakerOrganisation {
				opening = append(opening, named)
			} else {
				all = append(all, named)
			}
		}
	}
	all = append(all, withoutEpithets(opening, all)...)
	// Nothing says what a watched name is until a text introduces it.
	for _, name := range watched {
		all = append(all, schemas.Newsmaker{Name: name, Kind: schemas.NewsmakerOrganisation})
	}
	return all
}

// withoutEpithets drops those of the names that open a sentence which are a word and a known name, as "Builder Oak Homes" is.
func withoutEpithets(opening, known []schemas.Newsmaker) []schemas.Newsmaker {
	isKnown := map[string]bool{}
	for _, named := range known {
		isKnown[named.Name] = true
	}
	return slices.DeleteFunc(opening, func(named schemas.Newsmaker) bool {
		_, rest, _ := strings.Cut(named.Name, " ")
		return isKnown[rest]
	})
}

// namedIn returns an account's newsmakers, and its sender if that is shown to be who it claims.
func namedIn(a *account) []schemas.Newsmaker {
	var named []schemas.Newsmaker
	for _, found := range a.newsmakers {
		named = append(named, schemas.Newsmaker{Name: found.Name, Kind: found.Kind})
	}
	if a.document.Authenticated && a.Author != "" {
		named = append(named, schemas.Newsmaker{Name: a.Author, Kind: schemas.NewsmakerSender})
	}
	return named
}

func (r register) record(s *story) {
	for _, a := range s.accounts {
		seen := a.written.Format(time.DateOnly)
		for _, named := range namedIn(a) {
			key := newsmakerKey(named.Name)
			if r[key] == nil {
				r[key] = &schemas.Newsmaker{Name: named.Name, Kind: named.Kind, FirstSeen: seen, Restricted: true}
			}
			row := r[key]
			row.FirstSeen, row.LastSeen, row.Restricted = min(row.FirstSeen, seen), max(row.LastSeen, seen), row.Restricted && a.Restricted
			if !slices.Contains(row.StoryIDs, s.ID) {
				row.StoryIDs = append(row.StoryIDs[max(len(row.StoryIDs)+1-mostStoryIDs, 0):], s.ID)
			}
		}
	}
}

// knownIn counts a story's newsmakers that another story has named too. A sender counts only for mail that a person wrote, since
// every alert has a known one.
func (r register) knownIn(s *story) int {
	known := map[string]bool{}
	for _, a := range s.accounts {
		for _, named := range namedIn(a) {
			key := newsmakerKey(named.Name)
			isElsewhere := slices.ContainsFunc(r[key].StoryIDs, func(id schemas.StoryID) bool { return id != s.ID })
			if isElsewhere && (named.Kind != schemas.NewsmakerSender || a.Kind == schemas.AccountMail || a.Kind == schemas.AccountPressRelease) {
				known[key] = true
			}
		}
	}
	return len(known)
}

// rows forgets those whom only one story named, over a year ago.
func (r register) rows(asOf time.Time) []schemas.Newsmaker {
	yearAgo := asOf.AddDate(-1, 0, 0).Format(time.DateOnly)
	var rows []schemas.Newsmaker
	for _, row := range r {
		if len(row.StoryIDs) > 1 || row.LastSeen >= yearAgo {
			rows = append(rows, *row)
		}
	}
	slices.SortFunc(rows, func(a, b schemas.Newsmaker) int { return cmp.Compare(a.Name, b.Name) })
	return rows
}
