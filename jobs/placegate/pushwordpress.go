package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/jobs/internal/outbound"
	"github.com/placegate/placegate/jobs/internal/wordpress"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

func newPushWordPressCommand(global *globalFlags) *cobra.Command {
	var options wordpress.Options
	command := &cobra.Command{
		Use:   "wordpress",
		Short: "Create a draft in WordPress for each approved article",
		Long: `Wordpress creates a draft for each article whose approval the ledger records, once, and puts its images
in the bucket of push.s3. It never publishes. The application password comes from ` + wordpress.DefaultPasswordEnv + `.

A newly approved version updates the draft, unless someone has edited or published it in WordPress.
It exits with 1 if an article is refused.`,
		Example: `  placegate push wordpress -C monaco --dry-run
  placegate push wordpress -C monaco --url https://news.example --user desk`,
		Args: noArguments,
	}
	by := addAuthorFlag(command)
	command.Flags().StringVar(&options.URL, "url", "", "the site's `URL`, in place of push.wordpress.url")
	command.Flags().StringVar(&options.User, "user", "", "the WordPress user's `NAME`, in place of push.wordpress.user")
	command.Flags().BoolVar(&options.DryRun, "dry-run", false, "print the payload of each article that is due, and make no request")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := completeWordPressOptions(&options, global.workspace); err != nil {
			return err
		}
		options.By = *by
		options.Report = func(outcome wordpress.Outcome) error { return global.print(command, pushedArticle(outcome)) }
		options.Waiting = func(article schemas.DraftID, atMost time.Duration) {
			command.PrintErrf("An earlier push of %s got no reply. Waiting up to %s for its post.\n", article, atMost.Round(time.Second))
		}
		summary, err := wordpress.Push(command.Context(), pipeline.Workspace{Dir: global.workspace}, options)
		if errors.Is(err, context.Canceled) {
			return fmt.Errorf("interrupted after %d articles; push again to send the rest", summary.Sent)
		}
		if err != nil {
			return err
		}
		if err := global.print(command, articlesResult{summary, options.DryRun}); err != nil || summary.Refused == 0 {
			return err
		}
		return fmt.Errorf("%d of the articles could not be sent", summary.Refused)
	}
	return command
}

// completeWordPressOptions adds to the flags what the configuration and the environment say. A dry run needs none of it.
func completeWordPressOptions(options *wordpress.Options, workspace string) error {
	if err := options.Validate(); err != nil {
		return usageError{err}
	}
	config, err := market.Load(workspace)
	if err != nil {
		return err
	}
	settings := config.Push.WordPress
	settings.URL, settings.User = cmp.Or(options.URL, settings.URL), cmp.Or(options.User, settings.User)
	options.Settings, options.Bucket = settings, config.Push.S3.Settings
	options.Password = outbound.Secret(settings.PasswordVariable())
	switch {
	case options.DryRun:
	case options.URL == "" || options.User == "":
		return usagef("name the site and its user with --url and --user, or under push.wordpress in %s", market.ConfigFile)
	case options.Password == "":
		return usagef("set %s to an application password from %s's profile page", settings.PasswordVariable(), options.User)
	}
	return nil
}

type pushedArticle wordpress.Outcome

func (a pushedArticle) writeText(w io.Writer) {
	fmt.Fprintf(w, "%-9s  %s  %s\n", a.Status, cell(string(a.Article)), cell(a.Title))
	for _, line := range []string{a.Detail, a.EditURL} {
		if line != "" {
			fmt.Fprintf(w, "%-9s  %s\n", "", cell(line))
		}
	}
	if a.Payload != nil {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		// A failure to write is reported when the output is flushed.
		_ = encoder.Encode(a.Payload)
	}
}

type articlesResult struct {
	wordpress.Summary
	DryRun bool `json:"dry_run,omitempty"`
}

func (r articlesResult) writeText(w io.Writer) {
	switch {
	case r.Summary == wordpress.Summary{}:
		fmt.Fprintln(w, "No article is approved. Approve one in the review page, or with `placegate news approve`.")
	case r.DryRun:
		fmt.Fprintf(w, "Articles: %d due, %d unchanged, %d refused. Nothing was sent.\n", r.Due, r.Unchanged, r.Refused)
	default:
		fmt.Fprintf(w, "Articles: %d sent, %d unchanged, %d left as they are, %d refused.\n", r.Sent, r.Unchanged, r.Left, r.Refused)
	}
}
