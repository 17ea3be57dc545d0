package collect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/articlefile"
	"github.com/placegate/placegate/stages/internal/segment"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

const (
	// maxRowProblems is how many of a table's faulty rows are listed.
	maxRowProblems = 100
	// maxWorkingArticles bounds what later stages hold in memory, and read for facts.
	maxWorkingArticles = 50_000
)

// articleImport brings one source's tables into the archive. Of the tables that have an article, the last by name decides.
type articleImport struct {
	*harvest
	// unchanged are the tables that need no reading, by name.
	unchanged map[string]bool
	// decided has, for each article that was met tonight, the name of the table that decides it.
	decided map[schemas.DocumentID]string
	// broken are the tables that could not be read to their end. They withdraw nothing.
	broken map[string]bool
	// vacated is set when a table lets go of an article that it decided, which an overruled one may have.
	vacated bool
}

// importArticles reads the tables that are new or have changed. It runs alone, so that the archive's order is always the same.
func (h *harvest) importArticles(ctx context.Context) error {
	a := &articleImport{harvest: h, unchanged: map[string]bool{}, decided: map[schemas.DocumentID]string{}, broken: map[string]bool{}}
	files := slices.SortedFunc(slices.Values(h.listing.Files), func(a, b localFile) int { return cmp.Compare(b.Name, a.Name) })
	for _, file := range files {
		hash, err := h.env.InputHash(file.Path)
		if err != nil {
			return err
		}
		if record := h.archive.last.Sources[h.name][file.Name]; record.SHA256 == hash && hash != "" {
			h.settled[file.Name], a.unchanged[file.Name] = record, true
		} else {
			h.settled[file.Name] = settled{SHA256: hash}
		}
	}
	for name, record := range h.archive.last.Sources[h.name] {
		for _, id := range record.Withdraws {
			if a.unchanged[name] {
				a.decided[id] = max(a.decided[id], name)
			} else {
				a.vacated = a.vacated || !h.source.Delta
			}
		}
	}
	if err := a.readEach(ctx, files, func(name string) bool { return !a.unchanged[name] }); err != nil {
		return err
	}
	withdrawn, err := h.archive.Withdraw(a.hasDropped)
	if err != nil {
		return err
	}
	if withdrawn > 0 {
		h.env.Log.Info("articles have left their tables", "source", h.name, "count", withdrawn)
	}
	if withdrawn > 0 || a.vacated {
		if err := a.readEach(ctx, files, func(name string) bool { return a.unchanged[name] && h.settled[name].Overruled }); err != nil {
			return err
		}
	}
	for _, file := range slices.Backward(files) {
		h.env.SetInputRows(file.Path, h.settled[file.Name].Rows)
		h.problems = append(h.problems, asProblems(h.settled[file.Name].Problems)...)
	}
	return nil
}

// hasDropped reports whether the articles of a table are withdrawn, unless they were met tonight.
func (a *articleImport) hasDropped(label segment.Label) bool {
	if label.Source != a.name || label.Kind != schemas.DocumentArticle || a.source.Delta {
		return false
	}
	if _, isListed := a.settled[label.File]; !isListed {
		// A folder that is empty, or cannot be read, may only be unmounted.
		return len(a.listing.Problems) == 0 && len(a.listing.Files) > 0
	}
	return !a.unchanged[label.File] && !a.broken[label.File]
}

func (a *articleImport) readEach(ctx context.Context, files []localFile, isDue func(name string) bool) error {
	files = slices.DeleteFunc(slices.Clone(files), func(file localFile) bool { return !isDue(file.Name) })
	if len(files) == 0 {
		return nil
	}
	task := a.env.Begin("tables of "+a.name, int64(len(files)))
	defer task.Done()
	for _, file := range files {
		a.amend(file.Name, func(record *settled) { record.Withdraws = nil })
		problems := len(a.problems)
		rows, err := a.read(ctx, file)
		if a.broken[file.Name] = errors.As(err, new(*pipeline.InputError)); a.broken[file.Name] {
			a.complain(file.Name, "", failure(reasonUnreadable, "%v", err))
		} else if err != nil {
			return err
		}
		a.amend(file.Name, func(record *settled) { record.Rows, record.Problems = rows, asRefused(a.problems[problems:]) })
		a.problems = a.problems[:problems]
		task.Advance(1)
	}
	return nil
}

func (a *articleImport) amend(name string, change func(*settled)) {
	record := a.settled[name]
	change(&record)
	a.settled[name] = record
}

func (a *articleImport) read(ctx context.Context, file localFile) (rows int64, err error) {
	kept, err := a.env.Input(file.Path)
	if err != nil {
		return 0, err
	}
	table, err := articlefile.Open(kept, file.Path)
	if err != nil {
		return 0, err
	}
	defer table.Close()
	faults := 0
	for ; table.Next(); rows++ {
		article := articlefile.Parse(a.name, table.Row())
		if article.Fault != "" {
			if faults++; faults <= maxRowProblems {
				a.complainOfRow(file, table.Row(), article.Fault)
			}
		}
		article.Document.Locator = file.Name
		if err := cmp.Or(a.take(&article), ctx.Err()); err != nil {
			return rows, err
		}
	}
	if faults > maxRowProblems {
		a.complain(file.Name, file.Path, failure(reasonBadRow, "%d more rows are faulty", faults-maxRowProblems))
	}
	if !table.Has("date") {
		a.complain(file.Name, file.Path, failure(reasonBadRow, "it has no column date, so its articles can be searched but make no news"))
	}
	return rows, table.Err()
}

func (h *harvest) complainOfRow(file localFile, row *tablefile.Row, fault string) {
	h.complain(fmt.Sprintf("%s/%d", file.Name, row.Number()), file.Path+": "+row.Position().String(), failure(reasonBadRow, "%s", fault))
}

func (a *articleImport) take(article *articlefile.Article) error {
	document := &article.Document
	if document.ID == "" {
		return nil
	}
	rival, err := a.holder(document)
	if err != nil {
		return err
	}
	if rival != "" && rival != document.Locator {
		a.amend(min(rival, document.Locator), func(loser *settled) { loser.Overruled = true })
		if rival > document.Locator {
			return nil
		}
	}
	a.decided[document.ID] = document.Locator
	if article.Withdrawn {
		a.amend(document.Locator, func(record *settled) { record.Withdraws = append(record.Withdraws, document.ID) })
		return a.archive.Remove(document.ID)
	}
	if err := a.archive.Date(document); err != nil {
		return err
	}
	a.creditor.credit(document, a.source)
	if a.articles[document.ID] != nil || a.isWorking(document) {
		a.articles[document.ID] = document
	}
	if len(a.articles) > 2*maxWorkingArticles+len(a.cited) {
		a.narrowArticles()
	}
	return a.archive.Put(document)
}

// holder returns the name of the table that has decided an article so far, or "".
func (a *articleImport) holder(article *schemas.Document) (string, error) {
	label, err := a.archive.Earlier(article.ID)
	if label != nil && a.unchanged[label.File] {
		return max(a.decided[article.ID], label.File), nil
	}
	if label != nil && label.File > article.Locator && a.decided[article.ID] < label.File {
		a.vacated = true
	}
	return a.decided[article.ID], err
}

// isWorking reports whether an article belongs in the table of documents. Its own dates count, and not when it was imported.
func (n *night) isWorking(article *schemas.Document) bool {
	return n.cited[article.ID] || n.isRecent(article.PublishedAt, article.ModifiedAt)
}

// narrowArticles keeps the articles that are cited, and the newest of those that are recent.
func (n *night) narrowArticles() {
	newestFirst := slices.SortedFunc(maps.Values(n.articles), func(a, b *schemas.Document) int {
		return cmp.Or(cmp.Compare(max(b.PublishedAt, b.ModifiedAt), max(a.PublishedAt, a.ModifiedAt)), cmp.Compare(a.ID, b.ID))
	})
	for rank, article := range newestFirst {
		if !n.isWorking(article) || rank >= maxWorkingArticles && !n.cited[article.ID] {
			delete(n.articles, article.ID)
		}
	}
}

// workingArticles returns the articles for the table of documents, in order of id.
func (n *night) workingArticles() ([]schemas.Document, error) {
	n.narrowArticles()
	var working []schemas.Document
	for _, id := range slices.Sorted(maps.Keys(n.articles)) {
		article := *n.articles[id]
		isArchived, err := n.archive.Has(id)
		if err != nil {
			return nil, err
		}
		if source := n.sources[article.Source]; isArchived && source.Articles != "" {
			n.creditor.credit(&article, source)
			working = append(working, article)
		}
	}
	return working, nil
}
