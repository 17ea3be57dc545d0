package facts

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/factfile"
	"github.com/placegate/placegate/stages/internal/factscore"
	"github.com/placegate/placegate/stages/internal/grounding"
	"github.com/placegate/placegate/stages/internal/provenance"
)

var entityID = regexp.MustCompile(`^loc_[0-9a-f]{12}$`)

// extracted is a fact of a fact file.
type extracted struct {
	factscore.Statement
	factType schemas.FactType
	// announces marks a subject that is a key of the fact's own file.
	announces bool
	// file and line are where it stands, for problems.
	file *factFile
	line int
}

// factFile is a fact file as it is being read.
type factFile struct {
	Source
	documents map[factfile.Scalar]*document
	// crops holds the hash of each image, by its path.
	crops map[string]string
}

func newFactFile(source Source) *factFile {
	return &factFile{Source: source, documents: map[factfile.Scalar]*document{}, crops: map[string]string{}}
}

type document struct {
	factfile.Document
	text grounding.Text
	// kept is whether there is anything for a crop to have been cut from.
	kept bool
}

func (f *factFile) id(key string) schemas.SourceID {
	return schemas.SourceID(f.SourceName() + "/" + key)
}

// documentID cannot be that of a place, whose key has no slash.
func (f *factFile) documentID(id factfile.Scalar) schemas.SourceID {
	return f.id("document/" + string(id))
}

func (s *stage) lineProblem(file *factFile, line int, reason schemas.Reason, fault any) {
	s.problem(file.id(""), reason, "%s, line %d: %v", file.Path, line, fault)
}

// readFiles reads the fact files, and traces their documents together, since one file may repeat another.
func (s *stage) readFiles() error {
	var published []provenance.Document
	for _, source := range s.options.Sources {
		path, err := s.env.Input(source.Path)
		if err != nil {
			return err
		}
		content, err := factfile.Read(path)
		if err != nil {
			return err
		}
		published = append(published, s.readContent(newFactFile(source), content)...)
		s.env.SetInputRows(source.Path, int64(len(content.Facts)))
		s.env.Guard("facts of "+source.SourceName(), int64(len(content.Facts)))
	}
	if s.options.Research {
		found, err := s.readResearch()
		if err != nil {
			return err
		}
		published = append(published, found...)
	}
	lineages := provenance.Trace(published)
	for _, fact := range s.extracted {
		fact.Lineage = lineages[string(fact.Source)]
	}
	return nil
}

// readContent takes in a file's facts, and returns its documents.
func (s *stage) readContent(file *factFile, content *factfile.File) []provenance.Document {
	before := len(s.problems)
	for _, fault := range content.Faults {
		s.lineProblem(file, fault.Line, reasonBadLine, fault.Err)
	}
	for _, warning := range content.Warnings {
		s.lineProblem(file, warning.Line, reasonUnknownKey, warning.Err)
	}
	published := s.readDocuments(file, content.Documents)
	for i := range content.Facts {
		s.readFact(file, &content.Facts[i])
	}
	s.env.Log.Info("read a fact file", "file", file.Path, "documents", len(file.documents), "facts", len(content.Facts),
		"problems", len(s.problems)-before)
	return published
}

func (s *stage) readDocuments(file *factFile, lines []factfile.Document) []provenance.Document {
	var unique []*document
	for _, line := range lines {
		if earlier := file.documents[line.ID]; earlier == nil {
			file.documents[line.ID] = &document{Document: line}
			unique = append(unique, file.documents[line.ID])
		} else if !sameDocument(earlier.Document, line) {
			s.lineProblem(file, line.Line, reasonBadLine, fmt.Sprintf("line %d gives the id %q to another document", earlier.Line, line.ID))
		}
	}
	var published []provenance.Document
	for _, document := range unique {
		text := s.keptText(file, document)
		document.text = grounding.NewText(text)
		traced := provenance.Document{
			ID: string(file.documentID(document.ID)), URL: document.URL, Family: document.Family, Date: document.Published, Text: text,
		}
		if traced.Family == "" && traced.URL == "" {
			traced.Family = file.SourceName()
		}
		for _, citation := range document.Cites {
			if file.documents[citation] != nil {
				citation = factfile.Scalar(file.documentID(citation))
			}
			traced.Cites = append(traced.Cites, string(citation))
		}
		published = append(published, traced)
	}
	return published
}

func sameDocument(a, b factfile.Document) bool {
	a.Line = b.Line
	return reflect.DeepEqual(a, b)
}

// keptText returns the text that a document's snippets are looked for in.
func (s *stage) keptText(file *factFile, document *document) string {
	document.kept = document.Text != ""
	if document.File == "" {
		return document.Text
	}
	path, err := s.kept(file.Source, document.File)
	if err != nil {
		s.lineProblem(file, document.Line, reasonMissingFile, err)
		return document.Text
	}
	if document.kept = true; document.Text != "" {
		return document.Text
	}
	return textOf(path, document.File)
}

func (s *stage) readFact(file *factFile, line *factfile.Fact) {
	document := file.documents[line.Document]
	if document == nil {
		s.lineProblem(file, line.Line, reasonUnknownDocument, fmt.Sprintf("no good line describes the document %q", line.Document))
		return
	}
	extraction := &factscore.Extraction{
		Date: document.Published, Crop: s.readCrop(file, line), Accuracy: line.Accuracy, Confidence: string(line.Confidence),
		Demotion: line.DemotionBits, Reason: cmp.Or(line.Reason, "The reviewer gave no reason."),
	}
	err := document.text.Check(s.scorers[line.Field].Field, string(line.Value), line.Snippet, extraction.Crop != "" && document.kept)
	if extraction.Grounded = err == nil; err != nil {
		s.lineProblem(file, line.Line, reasonUngrounded, fmt.Sprintf("%v, so it is scored as a model's inference", err))
	}
	if line.DemotionBits < 0 {
		s.lineProblem(file, line.Line, reasonRaisedScore, "a demotion is the bits to take off, so one below 0 is ignored")
	}
	isClosed := func(redistributable *bool) bool { return redistributable != nil && !*redistributable }
	fact := &extracted{factType: line.Field, file: file, line: line.Line, Statement: factscore.Statement{
		Value: string(line.Value), Language: line.Language, Source: file.documentID(document.ID), Channel: document.Channel,
		URL: document.URL, Title: document.Title, Tier: document.Tier, Snippet: line.Snippet, Licence: cmp.Or(document.Licence, file.Licence),
		Restricted: isClosed(file.Redistributable) || isClosed(document.Redistributable), Extraction: extraction,
	}}
	switch subject := string(line.Subject); {
	case entityID.MatchString(subject):
		fact.EntityID = schemas.EntityID(subject)
	case strings.Contains(subject, "/") || strings.Trim(subject, ".") == "":
		fact.Subject = schemas.SourceID(subject)
	default:
		// A slip in typing must not announce a second place.
		fact.Subject, fact.announces = file.id(strings.TrimRight(strings.ToLower(norm.NFKC.String(subject)), ".")), true
	}
	s.extracted = append(s.extracted, fact)
}

// readCrop returns the hash of a fact's crop, or "" if it has none that a person could see.
func (s *stage) readCrop(file *factFile, line *factfile.Fact) string {
	if hash, known := file.crops[line.Crop]; known || line.Crop == "" {
		return hash
	}
	path, err := s.kept(file.Source, line.Crop)
	if err == nil {
		file.crops[line.Crop], err = cropHash(path)
	}
	if err != nil {
		s.lineProblem(file, line.Line, reasonMissingFile, err)
	}
	return file.crops[line.Crop]
}
