package schemas

// FormatVersion is the version of the release format that this code writes, and the newest that it reads.
const FormatVersion = 1

// Manifest is a release's manifest.json: all that the release was made from, and all that it holds.
type Manifest struct {
	FormatVersion int `json:"format_version"`
	// Release is the release's id: its as-of date and a hash of the rest of the manifest.
	Release string `json:"release"`
	// Parent is the release that was live when this one was made. The first release has none.
	Parent string `json:"parent,omitempty"`
	// AsOf is the date that the release describes, as YYYY-MM-DD.
	AsOf string `json:"as_of"`
	Code Code   `json:"code"`
	// Arguments is a hash of the code, the date, the options, the inputs, the replies and the ledger's entries in force.
	// A run whose hash equals the live release's makes no new one.
	Arguments string `json:"arguments"`
	// Inputs are the configuration and the files it names. The evidence store keeps each by its hash.
	Inputs []File `json:"inputs"`
	// Folders is, by stage, what its sources held when the run began.
	Folders map[string][]Folder `json:"folders,omitempty"`
	// Replies are what the network answered, named by request. The evidence store keeps each by its hash.
	Replies []File `json:"replies"`
	// Registry is the registry as the run found it.
	Registry []File `json:"registry"`
	// Ledger is the start of the ledger that the run read: its length, its hash and its number of entries.
	Ledger *File `json:"ledger,omitempty"`
	// Counts are the figures that the next run is guarded by.
	Counts map[string]int64 `json:"counts"`
	// Outputs are the files of the release, by slash-separated path.
	Outputs []File `json:"outputs"`
}

// EvidenceList is the base name of the outputs that name further files of the evidence store, too many for the manifest.
// Each line has a hash, a space and what the file is.
const EvidenceList = "evidence.txt"

// Folder is what was found at a source that may have any number of files.
type Folder struct {
	// Files are the paths that became inputs.
	Files []string `json:"files,omitempty"`
	// Refused are those that could not.
	Refused []RefusedFile `json:"refused,omitempty"`
}

// RefusedFile is a file that was found and not read, in the terms of a [Problem].
type RefusedFile struct {
	SourceID SourceID `json:"source_id"`
	Reason   Reason   `json:"reason"`
	Detail   string   `json:"detail"`
}

// Code identifies the program that made a release.
type Code struct {
	Version string `json:"version"`
	// SHA256 is the hash of the executable.
	SHA256 string `json:"sha256"`
}

// File is the fingerprint of an input or an output.
type File struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
	Bytes  int64  `json:"bytes"`
	// Rows is the number of rows or objects. It is absent for a file that has neither.
	Rows *int64 `json:"rows,omitempty"`
	// Public marks an output that may leave the workspace.
	Public bool `json:"public,omitempty"`
}
