package syndication

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/publication"
)

// The reasons of the problems that other publishers' documents cause.
const (
	ReasonInvalid  schemas.Reason = "invalid_publication"
	ReasonConflict schemas.Reason = "revision_conflict"
	ReasonStale    schemas.Reason = "stale_revision"
	ReasonClash    schemas.Reason = "content_id_clash"
)

const (
	digestBytes = 16
	// maxNameLength is a newsroom's limit on the name of an agent.
	maxNameLength = 80
)

// Post is a document that is in tonight's site.
type Post struct {
	schemas.Post
	// Name is its publisher's.
	Name     string
	Document *publication.Document
	// Text is the document as it is published.
	Text []byte
}

// Stem returns the path in the site of a post's files, without an extension.
func Stem(post schemas.Post) string {
	return "notes/by/" + post.Publisher + "/" + post.ContentID
}

// postKey ignores case, as the file systems of some hosts do.
type postKey struct {
	publisher, contentID string
}

func keyOf(post schemas.Post) postKey {
	return postKey{post.Publisher, strings.ToLower(post.ContentID)}
}

// Desk gathers one night's documents.
type Desk struct {
	asOf     time.Time
	known    map[postKey]schemas.Post
	previous func(path string) ([]byte, error)
	offered  map[postKey][]offered
	// spoiled has the publisher's name for each id that an invalid document carries.
	spoiled  map[postKey]string
	problems []schemas.Problem
}

// offered is a valid document.
type offered struct {
	Post
	where string
}

// NewDesk takes the posts that were ever published, and a way to read a file of the live site, which gives nil for none.
func NewDesk(asOf time.Time, known []schemas.Post, previous func(path string) ([]byte, error)) *Desk {
	desk := &Desk{
		asOf: asOf, previous: previous, known: map[postKey]schemas.Post{}, offered: map[postKey][]offered{}, spoiled: map[postKey]string{},
	}
	for _, post := range known {
		if post.Revision > desk.known[keyOf(post)].Revision {
			desk.known[keyOf(post)] = post
		}
	}
	return desk
}

func (d *Desk) complain(post schemas.Post, reason schemas.Reason, format string, values ...any) {
	id := schemas.SourceID(post.Publisher + "/" + post.ContentID)
	d.problems = append(d.problems, schemas.Problem{SourceID: id, Reason: reason, Detail: fmt.Sprintf(format, values...)})
}

// Read takes in one file of a publisher, and returns how many documents it holds. No fault in it is an error: another's
// mistake must not cost the market its release.
func (d *Desk) Read(publisher, path, shownPath string) int {
	offers, err := readOffers(path, shownPath)
	if err != nil {
		d.complain(schemas.Post{Publisher: Key(publisher)}, ReasonInvalid, "%s: %v", shownPath, err)
	}
	for _, offer := range offers {
		d.take(publisher, offer)
	}
	return len(offers)
}

func (d *Desk) take(publisher string, offer offer) {
	post := Post{Name: publisher, Post: schemas.Post{Publisher: Key(publisher)}}
	if name := publication.Shorten(offer.agent.Name, maxNameLength); name != "" {
		// A newsroom lets agents share a name, and lets one take any name, so the newsroom's is always shown too.
		post.Name, post.Publisher = name+" on "+publisher, post.Publisher+"_"+shortHash(cmp.Or(offer.agent.ID, name))
	}
	document, violations := publication.Parse(offer.text)
	if len(violations) > 0 {
		var named struct {
			ContentID string `json:"contentId"`
		}
		if json.Unmarshal(offer.text, &named) == nil && named.ContentID != "" {
			post.ContentID = publication.Shorten(named.ContentID, maxNameLength)
			d.spoiled[keyOf(post.Post)] = post.Name
		}
		d.complain(post.Post, ReasonInvalid, "%s: %v", offer.where, &violations[0])
		return
	}
	revised := d.asOf
	if !offer.created.IsZero() && offer.created.Before(revised) {
		revised = offer.created
	}
	post.ContentID, post.Revision, post.Action, post.Title = document.ContentID, document.Revision, document.Action, document.Title
	post.RevisedOn, post.Digest = revised.Format(time.DateOnly), digestOf(offer.text)
	post.Document, post.Text = document, offer.text
	d.offered[keyOf(post.Post)] = append(d.offered[keyOf(post.Post)], offered{post, offer.where})
}

func digestOf(text []byte) string {
	hash := sha256.Sum256(text)
	return hex.EncodeToString(hash[:digestBytes])
}

// Outcome is what a night's documents come to. Each list is in a fixed order.
type Outcome struct {
	Posts []Post
	// Rows are those of the table `posts`.
	Rows     []schemas.Post
	Problems []schemas.Problem
}

// Settle picks each document's revision. A document that no file holds any more leaves the site, and stays in Rows.
func (d *Desk) Settle() (Outcome, error) {
	var outcome Outcome
	keys := slices.AppendSeq(slices.Collect(maps.Keys(d.known)), maps.Keys(d.offered))
	slices.SortFunc(keys, func(a, b postKey) int {
		return cmp.Or(cmp.Compare(a.publisher, b.publisher), cmp.Compare(a.contentID, b.contentID))
	})
	for _, key := range slices.Compact(keys) {
		post, err := d.settle(key)
		if err != nil {
			return Outcome{}, err
		}
		if post.Listed = post.Document != nil; post.Listed {
			outcome.Posts = append(outcome.Posts, post)
		}
		outcome.Rows = append(outcome.Rows, post.Post)
	}
	outcome.Problems = d.problems
	return outcome, nil
}

// settle returns a post with no Document if there is none to show.
func (d *Desk) settle(key postKey) (Post, error) {
	last, offers := d.known[key], d.offered[key]
	if len(offers) == 0 {
		if name, spoiled := d.spoiled[key]; spoiled {
			return d.standing(last, name)
		}
		return Post{Post: last}, nil
	}
	best, found := d.latest(offers, last)
	switch {
	case !found:
	case best.Revision > last.Revision:
		best.Title = cmp.Or(best.Title, last.Title)
		return best.Post, nil
	case best.Digest == last.Digest:
		best.Post.Post = last
		return best.Post, nil
	case best.Revision == last.Revision:
		d.complain(last, ReasonConflict, "%s: revision %d was published with other content; a change needs revision %d",
			best.where, last.Revision, last.Revision+1)
	default:
		d.complain(last, ReasonStale, "%s: this is revision %d, and revision %d was published already", best.where, best.Revision, last.Revision)
	}
	return d.standing(last, offers[0].Name)
}

// latest returns the highest revision on offer. Of several with that number it takes the published one, or else the first.
func (d *Desk) latest(offers []offered, last schemas.Post) (best offered, found bool) {
	contentID := cmp.Or(last.ContentID, offers[0].ContentID)
	for _, offer := range offers {
		if offer.ContentID != contentID {
			d.complain(offer.Post.Post, ReasonClash, "%s: this id differs from %q only in case", offer.where, contentID)
		} else if offer.Revision > best.Revision || offer.Revision == best.Revision && offer.Digest == last.Digest {
			best, found = offer, true
		}
	}
	for _, offer := range offers {
		if offer.ContentID == contentID && offer.Revision == best.Revision && offer.Digest != best.Digest {
			d.complain(offer.Post.Post, ReasonConflict, "%s: %s is also revision %d, with other content", offer.where, best.where, best.Revision)
		}
	}
	return best, found
}

// standing returns a post as the live site has it, in place of an update that was refused.
func (d *Desk) standing(last schemas.Post, name string) (Post, error) {
	post := Post{Post: last, Name: name}
	text, err := d.previous(Stem(last) + ".json")
	if err == nil && digestOf(text) == last.Digest {
		post.Document, _ = publication.Parse(text)
		post.Text = text
	}
	return post, err
}
