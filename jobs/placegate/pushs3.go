package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/jobs/internal/mirror"
	"github.com/placegate/placegate/jobs/internal/objectstore"
	"github.com/placegate/placegate/pipeline"
)

func newPushS3Command(global *globalFlags) *cobra.Command {
	var options mirror.Options
	var flags mirror.Settings
	command := &cobra.Command{
		Use:   "s3",
		Short: "Mirror the public part of the live release to S3-compatible storage",
		Long: `S3 keeps the live release's public tables and site in a bucket, in a Hive layout by market, so that
one query reads many markets. It sends what has changed, removes what has gone, and writes the manifest last.

Private tables and restricted rows never leave. The key comes from ` + objectstore.DefaultAccessKeyEnv + ` and
` + objectstore.DefaultSecretKeyEnv + `.`,
		Example: `  placegate push s3 -C monaco
  placegate push s3 -C monaco --endpoint https://s3.example --bucket places --dry-run`,
		Args: noArguments,
	}
	by := addAuthorFlag(command)
	set := command.Flags()
	set.StringVar(&flags.Endpoint, "endpoint", "", "the service's `URL`, in place of push.s3.endpoint")
	set.StringVar(&flags.Bucket, "bucket", "", "the bucket's `NAME`, in place of push.s3.bucket")
	set.StringVar(&flags.Prefix, "prefix", "", "the `FOLDER` in the bucket, in place of push.s3.prefix")
	set.StringVar(&flags.Market, "market", "", "the `NAME` of the market's partition, in place of push.s3.market")
	set.BoolVar(&options.DryRun, "dry-run", false, "list what would be sent and removed, and change nothing")
	set.BoolVar(&options.Replace, "replace", false, "overwrite a market of the same name that another workspace pushed")
	command.RunE = func(command *cobra.Command, _ []string) error {
		settings, err := completeS3Settings(flags, global.workspace)
		if err != nil {
			return err
		}
		options.Market, options.By = settings.Market, *by
		if options.Store, err = objectstore.Open(settings.Settings); err != nil {
			return usageError{err}
		}
		release, err := openRelease(global.workspace, "")
		if err != nil {
			return err
		}
		summary, err := mirror.Push(command.Context(), pipeline.Workspace{Dir: global.workspace}, release, options)
		if errors.Is(err, context.Canceled) {
			return errors.New("interrupted; push again to send the rest")
		}
		if err != nil {
			return err
		}
		return global.print(command, mirrorResult{Summary: summary, Location: settings.Location(""), DryRun: options.DryRun})
	}
	return command
}

// completeS3Settings lays the flags over the configuration. A market with no name takes that of its folder.
func completeS3Settings(flags mirror.Settings, workspace string) (mirror.Settings, error) {
	if err := flags.Validate(); err != nil {
		return flags, usageError{err}
	}
	config, err := market.Load(workspace)
	if err != nil {
		return flags, err
	}
	dir, err := filepath.Abs(workspace)
	if err != nil {
		return flags, err
	}
	settings := config.Push.S3
	settings.Endpoint, settings.Bucket = cmp.Or(flags.Endpoint, settings.Endpoint), cmp.Or(flags.Bucket, settings.Bucket)
	settings.Prefix = cmp.Or(flags.Prefix, settings.Prefix)
	settings.Market = cmp.Or(flags.Market, settings.Market, mirror.MarketOf(config.Name), mirror.MarketOf(filepath.Base(dir)))
	if settings.Market == "" {
		return settings, usagef("name the market with --market, or as push.s3.market in %s", market.ConfigFile)
	}
	return settings, nil
}

type mirrorResult struct {
	mirror.Summary
	Location string `json:"location"`
	DryRun   bool   `json:"dry_run,omitempty"`
}

func (r mirrorResult) writeText(w io.Writer) {
	sent, removed := "sent", "removed"
	if r.DryRun {
		sent, removed = "to send", "to remove"
		for _, name := range r.Sent {
			fmt.Fprintf(w, "send\t%s\n", cell(name))
		}
		for _, name := range r.Removed {
			fmt.Fprintf(w, "remove\t%s\n", cell(name))
		}
	}
	fmt.Fprintf(w, "Release %s as market=%s in %s: %d files %s (%s), %d unchanged, %d %s.\n",
		r.Release, r.Market, r.Location, len(r.Sent), sent, humanize.Bytes(uint64(r.Bytes)), r.Unchanged, len(r.Removed), removed)
	if r.Withheld > 0 {
		fmt.Fprintf(w, "%s restricted rows were withheld.\n", humanize.Comma(r.Withheld))
	}
}
