package wordpress

import (
	"context"
	"errors"
	"fmt"
	"html"
	"net/url"
	"strings"
)

// termIDs returns the ids of tags or categories, and creates those that the site lacks. WordPress refuses a second term
// of one name, so this can be repeated.
func (c client) termIDs(ctx context.Context, taxonomy string, names []string) ([]int64, error) {
	var ids []int64
	for _, name := range names {
		id, err := c.termID(ctx, taxonomy, name)
		if err != nil {
			return nil, fmt.Errorf("%q among the %s: %w", name, taxonomy, err)
		}
		ids = append(ids, id)
	}
	return ids, nil
}

type term struct {
	ID   int64  `json:"id,omitempty"`
	Name string `json:"name"`
}

// termID searches first, since a user may be allowed a category that they could not create.
func (c client) termID(ctx context.Context, taxonomy, name string) (int64, error) {
	var similar []term
	query := url.Values{"search": {escapeText(name)}, "per_page": {pageSize}, "_fields": {"id,name"}}
	if err := c.get(ctx, taxonomy, query, &similar); err != nil {
		return 0, err
	}
	for _, found := range similar {
		if strings.EqualFold(html.UnescapeString(found.Name), name) {
			return found.ID, nil
		}
	}
	var created term
	err := c.post(ctx, taxonomy, term{Name: escapeText(name)}, &created)
	if refused, ok := errors.AsType[*refusal](err); ok && refused.Code == "term_exists" && refused.Data.TermID != 0 {
		return refused.Data.TermID, nil
	}
	return created.ID, err
}
