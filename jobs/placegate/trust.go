package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/stages/trust"
)

func newTrustCommand(global *globalFlags) *cobra.Command {
	var profile string
	command := &cobra.Command{
		Use:   "trust URL...",
		Short: "Rate the authority of web addresses",
		Long: `Trust prints the tier of each address (primary, reputable, unknown or low), its score and the reason.
It visits none of them. With - for a URL, it reads one a line from stdin.

It needs no workspace. In one, or with -C, that market's profile and its own lists under trust: apply.`,
		Example: `  placegate trust https://www.gov.uk/guidance https://docs.google.com/document/d/abc
  placegate trust --profile ae --format jsonl https://gulfnews.com/uae`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			scorer, err := newScorer(command, global.workspace, profile)
			if err != nil {
				return err
			}
			urls, err := withStdin(command.InOrStdin(), args)
			if err != nil {
				return err
			}
			var ratings trustTable
			for _, url := range urls {
				ratings = append(ratings, scorer.Rate(url))
			}
			if global.format == formatTable {
				return global.print(command, ratings)
			}
			for _, rating := range ratings {
				err = errors.Join(err, global.print(command, trustLine{rating}))
			}
			return err
		},
	}
	command.Flags().StringVar(&profile, "profile", "", "the two-letter `CODE` of the country whose press and developers are reputable")
	return command
}

func newScorer(command *cobra.Command, workspace, profile string) (*trust.Scorer, error) {
	if err := market.ValidateProfile(profile); err != nil {
		return nil, usageError{err}
	}
	options := trust.Options{Country: profile}
	if _, err := market.Open(workspace); err == nil || command.Flags().Changed("workspace") {
		config, err := market.Load(workspace)
		if err != nil {
			return nil, err
		}
		if options.Lists = config.Trust; profile == "" {
			options.Country = config.Profile
		}
	}
	return trust.NewScorer(options), nil
}

// withStdin returns the arguments, with the lines of stdin in place of "-".
func withStdin(stdin io.Reader, args []string) ([]string, error) {
	const longestLine = 1 << 20
	var texts []string
	for _, arg := range args {
		if arg != "-" {
			texts = append(texts, arg)
			continue
		}
		lines := bufio.NewScanner(stdin)
		lines.Buffer(nil, longestLine)
		for lines.Scan() {
			if line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff")); line != "" {
				texts = append(texts, line)
			}
		}
		if err := lines.Err(); err != nil {
			return nil, fmt.Errorf("reading stdin, whose lines may have 1 MiB: %w", err)
		}
	}
	return texts, nil
}

type trustLine struct {
	trust.Rating
}

func (r trustLine) writeText(w io.Writer) {
	fmt.Fprintf(w, "%s\t%.1f\t%s\t%s\n", r.Tier, r.Score, cell(r.URL), cell(r.Reason))
}

type trustTable []trust.Rating

func (t trustTable) writeText(w io.Writer) {
	fmt.Fprintln(w, "TIER\tSCORE\tURL\tREASON")
	for _, rating := range t {
		trustLine{rating}.writeText(w)
	}
}
