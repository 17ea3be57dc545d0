package wordpress

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"strconv"
	"strings"
)

// pageSize is the most that WordPress lists at once.
const pageSize = "100"

type rawText struct {
	Raw string `json:"raw"`
}

// remotePost is a post as WordPress holds it.
type remotePost struct {
	ID      int64   `json:"id"`
	Status  string  `json:"status"`
	Slug    string  `json:"slug"`
	Author  int64   `json:"author"`
	Title   rawText `json:"title"`
	Excerpt rawText `json:"excerpt"`
	Content rawText `json:"content"`
	// Meta is an empty list on a site that has registered no key.
	Meta json.RawMessage `json:"meta"`
}

func (r *remotePost) remoteID() string {
	return strconv.FormatInt(r.ID, 10)
}

// digest changes when someone edits the post's words.
func (r *remotePost) digest() string {
	return hashOf([]string{r.Title.Raw, r.Excerpt.Raw, r.Content.Raw})
}

// sentDigest returns the digest of the version that the post was made from, or "" if its comment is gone.
func (r *remotePost) sentDigest(mark string) string {
	_, after, _ := strings.Cut(r.Content.Raw, mark+" ")
	digest, _, _ := strings.Cut(after, " ")
	return digest
}

func (r *remotePost) hasMeta(key string) bool {
	var values map[string]json.RawMessage
	return json.Unmarshal(r.Meta, &values) == nil && values[key] != nil
}

func postQuery(more url.Values) url.Values {
	query := url.Values{"context": {"edit"}, "_fields": {"id,status,slug,author,title.raw,excerpt.raw,content.raw,meta"}}
	maps.Copy(query, more)
	return query
}

// fetch returns nil for a post that was deleted.
func (c client) fetch(ctx context.Context, id string) (*remotePost, error) {
	found := &remotePost{}
	err := c.get(ctx, "posts/"+id, postQuery(nil), found)
	if refused, ok := errors.AsType[*refusal](err); ok && refused.Code == "rest_post_invalid_id" {
		return nil, nil
	}
	return found, err
}

// first returns a post that fits both a filter and a test, in any status and in the bin too, or nil.
func (c client) first(ctx context.Context, filter url.Values, fits func(*remotePost) bool) (*remotePost, error) {
	query := postQuery(filter)
	query.Set("status", "any,trash")
	var posts []*remotePost
	if err := c.get(ctx, "posts", query, &posts); err != nil {
		return nil, err
	}
	for _, found := range posts {
		if fits(found) {
			return found, nil
		}
	}
	return nil, nil
}

// findByMark searches the whole site.
func (c client) findByMark(ctx context.Context, sought article) (*remotePost, error) {
	hasMark := func(found *remotePost) bool { return found.sentDigest(sought.mark) != "" }
	return c.first(ctx, url.Values{"search": {sought.mark}, "orderby": {"id"}, "order": {"asc"}}, hasMark)
}

// findRecent reads a user's latest drafts and posts. It finds one that a search plugin hides, or whose comment an edit removed.
func (c client) findRecent(ctx context.Context, sought article, user int64) (*remotePost, error) {
	fits := func(found *remotePost) bool {
		slug, _ := url.PathUnescape(found.Slug)
		isUnmarked := !strings.Contains(found.Content.Raw, markPrefix)
		return found.sentDigest(sought.mark) != "" || isUnmarked && slug == sought.Slug && found.Title.Raw == escapeText(sought.Title)
	}
	return c.first(ctx, url.Values{"author": {strconv.FormatInt(user, 10)}, "orderby": {"id"}, "order": {"desc"}, "per_page": {"20"}}, fits)
}
