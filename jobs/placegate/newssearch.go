package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/console"
	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/archive"
)

func newNewsSearchCommand(global *globalFlags) *cobra.Command {
	var query archive.Query
	var kinds, tiers []string
	command := &cobra.Command{
		Use:   "search WORD...",
		Short: "Search every article, message and page that the market has gathered",
		Long: `Search prints the documents that have all the words, best first, each with the passage that answers best.
Case, accents and plurals do not matter. With an endpoint under models.embeddings it also finds passages by meaning.

It searches mail too, and marks it private. With --format jsonl it prints a line for each document.`,
		Example: `  placegate news search -C monaco ferry terminal
  placegate news search -C monaco --since 2026-01-01 --outlet courier --newest rezoning`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, words []string) error {
			if query.Limit < 1 {
				return usagef("--limit must be at least 1, not %d", query.Limit)
			}
			query.Text, query.Log = strings.Join(words, " "), console.New(command.ErrOrStderr()).Log
			query.Kinds, query.Tiers = asNamed[schemas.DocumentKind](kinds), asNamed[schemas.Tier](tiers)
			return searchArchive(command, global, query)
		},
	}
	flags := command.Flags()
	flags.BoolVar(&query.AnyWord, "any", false, "also find documents that have only some of the words")
	flags.StringVar((*string)(&query.By), "by", "", "search only by keyword, or only by meaning (`METHOD`)")
	flags.StringVar(&query.Since, "since", "", "only documents of this `DATE` or later")
	flags.StringVar(&query.Until, "until", "", "only documents of this `DATE` or earlier")
	flags.StringArrayVar(&query.Outlets, "outlet", nil, "only outlets whose name holds this `TEXT`; may be repeated")
	flags.StringArrayVar(&query.Sources, "source", nil, "only the source of this `NAME`; may be repeated")
	flags.StringSliceVar(&kinds, "kind", nil, "only these `KINDS`, such as article,mail")
	flags.StringSliceVar(&tiers, "tier", nil, "only these `TIERS`, such as primary,reputable")
	flags.BoolVar(&query.Public, "public", false, "leave out mail, and whatever else may not be published")
	flags.BoolVar(&query.Newest, "newest", false, "put the newest first, rather than the best")
	flags.IntVar(&query.Limit, "limit", archive.DefaultLimit, "print at most `N` documents")
	return command
}

func asNamed[Named ~string](texts []string) (named []Named) {
	for _, text := range texts {
		named = append(named, Named(text))
	}
	return named
}

func searchArchive(command *cobra.Command, global *globalFlags, query archive.Query) error {
	workspace, err := market.Open(global.workspace)
	if err != nil {
		return err
	}
	config, err := market.Load(workspace.Dir)
	if err != nil {
		return err
	}
	query.Embeddings = config.Models.Embeddings
	if err := query.Validate(); err != nil {
		return usagef("%v", err)
	}
	// The manifest of a large site takes longer to read than a search does.
	live, err := workspace.LiveID()
	if err != nil {
		return err
	}
	if live == "" {
		_, err := workspace.Manifest("")
		return err
	}
	documents, err := archive.Open(workspace.ReleaseDir(&schemas.Manifest{Release: live}))
	if errors.Is(err, archive.ErrNoArchive) {
		return fmt.Errorf("%w; list a source under documents in %s, and run", err, market.ConfigFile)
	} else if err != nil {
		return fmt.Errorf("%w; `placegate verify` lists any damage, and `placegate run` mends it", err)
	}
	defer documents.Close()
	hits, err := documents.Search(command.Context(), query)
	if err == nil && len(hits) == 0 {
		fmt.Fprintln(command.ErrOrStderr(), "No document matches. Try fewer words or filters, or --any.")
	}
	for _, hit := range hits {
		err = cmp.Or(err, global.print(command, searchHit{hit}))
	}
	return err
}

type searchHit struct {
	archive.Hit
}

func (h searchHit) writeText(w io.Writer) {
	about := []string{h.Date, h.Outlet, "tier " + string(h.Tier), strings.ReplaceAll(string(h.Kind), "_", " ")}
	if h.Author != "" {
		about = append(about, "by "+h.Author)
	}
	if h.Restricted {
		about = append(about, "private")
	}
	if slices.Equal(h.FoundBy, []archive.Way{archive.ByMeaning}) {
		about = append(about, "found by meaning")
	}
	fmt.Fprintln(w, cell(cmp.Or(h.Title, "(no title)")))
	fmt.Fprintln(w, "  "+cell(strings.Join(about, " · ")))
	fmt.Fprintln(w, "  "+cell(cmp.Or(h.URL, strings.TrimSuffix(h.Source+": "+h.Locator, ": "))))
	const lineRunes = 110
	line := " "
	for word := range strings.FieldsSeq(cell(h.Passage)) {
		if line != " " && len([]rune(line+word)) > lineRunes {
			fmt.Fprintln(w, line)
			line = " "
		}
		line += " " + word
	}
	if line != " " {
		fmt.Fprintln(w, line)
	}
	fmt.Fprintln(w)
}
