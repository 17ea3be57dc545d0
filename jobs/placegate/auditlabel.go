package main

import "github.com/spf13/cobra"

// auditAddress is not that of review, so that both pages can be open.
const auditAddress = "127.0.0.1:8738"

// addLabellingCommands gives `placegate audit` the review desk's page and sheets, in blind form.
func addLabellingCommands(audit *cobra.Command, global *globalFlags) {
	label := &cobra.Command{
		Use:   "label",
		Short: "Label the audit's samples, blind, on a local page",
		Long: `Label serves a page that asks about each sample with its evidence, and shows nothing of what the gate made of it.
Some samples are asked of a second person, so each labeller needs a name of their own.

The page is for this machine alone. Any other --listen address needs a token in ` + tokenVariable + `.`,
		Example: "  placegate audit label -C monaco --by Amira",
	}
	desk := deskCommands{global: global, blind: true}
	desk.serve(label, auditAddress)
	audit.AddCommand(label, desk.newExportCommand("audit"), desk.newImportCommand("audit"), desk.newUndoCommand("audit"))
}
