package publish

import "github.com/placegate/placegate/stages/internal/publication"

// Fault is a rule of agent-publication/0.1 that a document breaks.
type Fault struct {
	// Code is a newsroom's: UNSUPPORTED_PROTOCOL or INVALID_PUBLICATION.
	Code string `json:"code"`
	// Path is where, such as "$.blocks[0].text".
	Path    string `json:"path"`
	Message string `json:"message"`
}

// Validate returns the faults of a document, and none if it is valid. Faults of shape hide those of content, such as a
// citation of evidence that is missing.
func Validate(document []byte) []Fault {
	_, violations := publication.Parse(document)
	var faults []Fault
	for _, violation := range violations {
		fault := Fault{Code: "INVALID_PUBLICATION", Path: violation.Path, Message: violation.Message}
		if violation.Path == "$.protocol" {
			fault.Code = "UNSUPPORTED_PROTOCOL"
		}
		faults = append(faults, fault)
	}
	return faults
}
