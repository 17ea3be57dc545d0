package identity

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/cluster"
	"github.com/placegate/placegate/stages/internal/profile"
)

// reasonLinkNotApplied is an accepted link whose records cannot be one entity.
const reasonLinkNotApplied schemas.Reason = "link_not_applied"

// group sets the Group of every row, and returns the verdicts on the successions.
func (f *follower) group(ids []schemas.Identity) []schemas.Verdict {
	forest := cluster.New(len(ids))
	f.joinLinks(forest)
	verdicts := f.joinHistory(forest, ids)
	heads := make([]int32, len(ids))
	for i := range ids {
		root := forest.Root(int32(i))
		if root == int32(i) || compareSeniority(&ids[i], &ids[heads[root]]) < 0 {
			heads[root] = int32(i)
		}
	}
	for i := range ids {
		ids[i].Group = ""
		if head := heads[forest.Root(int32(i))]; head != int32(i) {
			ids[i].Group = ids[head].ID
		}
	}
	return verdicts
}

// joinHistory joins each row that has gone to its heir, and the two ends of each accepted succession.
func (f *follower) joinHistory(forest *cluster.Forest, ids []schemas.Identity) []schemas.Verdict {
	if len(ids) == len(f.Records) && len(f.Successions) == 0 {
		return nil
	}
	rows := indexByID(ids)
	for i := len(f.Records); i < len(ids); i++ {
		if heir, found := rows[ids[i].Heir]; found {
			forest.Join(int32(i), heir)
		}
	}
	var verdicts []schemas.Verdict
	for _, succession := range f.openSuccessions() {
		verdict, to := f.Gate.Decide(claimOf(succession)), rows[succession.ToID]
		if verdict.Region == schemas.RegionAccept {
			forest.Join(rows[succession.FromID], to)
		}
		if ids[to].Present {
			verdicts = append(verdicts, verdict)
		}
	}
	return verdicts
}

func indexByID(ids []schemas.Identity) map[schemas.EntityID]int32 {
	rows := make(map[schemas.EntityID]int32, len(ids))
	for i := range ids {
		rows[ids[i].ID] = int32(i)
	}
	return rows
}

// link is a verdict between two of tonight's records.
type link struct {
	*schemas.Verdict
	a, b int32
}

// decisions is 1 for a link that a person decided, and otherwise 0.
func (l link) decisions() int {
	if l.Ruling == schemas.RulingDecision {
		return 1
	}
	return 0
}

// joinLinks joins the records of accepted links: first those that people accepted, then the surest.
func (f *follower) joinLinks(forest *cluster.Forest) {
	links := f.locateLinks()
	for _, l := range links {
		if l.decisions() > 0 && l.Region == schemas.RegionReject {
			forest.Separate(l.a, l.b)
		}
	}
	links = slices.DeleteFunc(links, func(l link) bool { return l.Region != schemas.RegionAccept })
	slices.SortFunc(links, func(x, y link) int {
		return cmp.Or(cmp.Compare(y.decisions(), x.decisions()), cmp.Compare(y.Score, x.Score), cmp.Compare(x.ID, y.ID))
	})
	members := map[int32][]int32{}
	membersOf := func(root int32) []int32 {
		if members[root] == nil {
			return []int32{root}
		}
		return members[root]
	}
	for _, l := range links {
		a, b := forest.Root(l.a), forest.Root(l.b)
		if a == b {
			continue
		}
		obstacle := ""
		if l.decisions() == 0 {
			obstacle = f.obstacle(membersOf(a), membersOf(b))
		}
		if obstacle == "" && !forest.Join(a, b) {
			obstacle = "a person has said that two of their records differ"
		}
		if obstacle != "" {
			detail := fmt.Sprintf("it stays apart from %s, because %s; `placegate graph merge` joins them", l.Value, obstacle)
			f.problems = append(f.problems, schemas.Problem{SourceID: l.Subject, Reason: reasonLinkNotApplied, Detail: detail})
			continue
		}
		members[forest.Root(a)] = slices.Concat(membersOf(a), membersOf(b))
	}
}

func (f *follower) locateLinks() []link {
	records := map[schemas.SourceID]int32{}
	for i := range f.Links {
		records[f.Links[i].Subject], records[schemas.SourceID(f.Links[i].Value)] = none, none
	}
	for i := range f.Records {
		if source := f.Records[i].Seen.SourceID; hasKey(records, source) {
			records[source] = int32(i)
		}
	}
	var links []link
	for i := range f.Links {
		verdict := &f.Links[i]
		if a, b := records[verdict.Subject], records[schemas.SourceID(verdict.Value)]; a != none && b != none {
			links = append(links, link{verdict, a, b})
		}
	}
	return links
}

// obstacle says why two groups of records cannot be one entity, or returns "".
func (f *follower) obstacle(left, right []int32) string {
	for _, a := range left {
		for _, b := range right {
			first, second := f.Records[a].Seen.SourceID, f.Records[b].Seen.SourceID
			switch x, y := &f.Traits[a], &f.Traits[b]; {
			case x.List != "" && x.List == y.List:
				return fmt.Sprintf("%s and %s are listed as two places", first, second)
			case !profile.Compatible(x.Class, y.Class):
				return fmt.Sprintf("%s is of type %s and %s of type %s", first, x.Class.Type, second, y.Class.Type)
			}
		}
	}
	return ""
}
