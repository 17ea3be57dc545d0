package site

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// register is every address that the site has had, by path. It is safe for concurrent use.
type register struct {
	today  string
	before map[string]*schemas.Page

	mutex   sync.Mutex
	tonight map[string]*schemas.Page
}

func readRegister(env *pipeline.Env) (*register, error) {
	r := &register{today: env.AsOf.Format(time.DateOnly), before: map[string]*schemas.Page{}, tonight: map[string]*schemas.Page{}}
	return r, pipeline.Each(pipeline.ReadRegistry(env, schemas.Pages), func(page schemas.Page) { r.before[page.Path] = &page })
}

// has reports whether an earlier release had a path.
func (r *register) has(path string) bool {
	return r.before[path] != nil
}

// add records one of tonight's pages, with its JSON document if it has one.
func (r *register) add(page schemas.Page, document []byte) {
	if document != nil {
		page.Digest, page.ChangedOn = strconv.FormatUint(xxh3.Hash(document), 16), r.today
		if before := r.before[page.Path]; before != nil && before.Digest == page.Digest {
			page.ChangedOn = before.ChangedOn
		}
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.tonight[page.Path] = &page
}

// rows returns tonight's pages, and as absent, all the others that there have been.
func (r *register) rows() []schemas.Page {
	all := maps.Clone(r.before)
	maps.Copy(all, r.tonight)
	rows := make([]schemas.Page, 0, len(all))
	for _, path := range slices.Sorted(maps.Keys(all)) {
		row := *all[path]
		if r.tonight[path] == nil {
			row.Status, row.Target = schemas.PageAbsent, ""
		}
		rows = append(rows, row)
	}
	return rows
}

// calendar dates the statements of one page by the night on which it first showed them.
type calendar struct {
	today  string
	before map[int64]string
	shown  []schemas.Shown
}

func (r *register) calendarOf(path string) *calendar {
	c := &calendar{today: r.today}
	if page := r.before[path]; page != nil {
		c.before = make(map[int64]string, len(page.Shown))
		for _, shown := range page.Shown {
			c.before[shown.Key] = shown.Since
		}
	}
	return c
}

// since returns the date of the statement that some texts make up.
func (c *calendar) since(parts ...string) string {
	shown := schemas.Shown{Key: int64(xxh3.HashString(strings.Join(parts, "\x00"))), Since: c.today}
	if since, found := c.before[shown.Key]; found {
		shown.Since = since
	}
	c.shown = append(c.shown, shown)
	return shown.Since
}
