package publish

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/publication"
)

const (
	siteDir     = "site/"
	notesDir    = "notes/"
	digestBytes = 16
)

// registry is the last published revision of every note, by content id.
type registry map[string]schemas.Note

// revision is a note as it was written.
type revision struct {
	note     schemas.Note
	document *publication.Document
}

// readRegistry also reads the live release's notes, in case the registry was restored from an older backup.
func readRegistry(env *pipeline.Env) (registry, error) {
	registered, registryErr := pipeline.Collect(pipeline.ReadRegistry(env, schemas.Notes))
	live, liveErr := pipeline.Collect(pipeline.ReadPrevious(env, schemas.Notes))
	known := registry{}
	for _, note := range slices.Concat(registered, live) {
		if note.Revision > known[note.ContentID].Revision {
			known[note.ContentID] = note
		}
	}
	return known, errors.Join(registryErr, liveErr)
}

// publish checks and writes a draft: at its last revision and date if it is unchanged, and otherwise at the next.
func (r registry) publish(env *pipeline.Env, d draft) (revision, error) {
	digest := sha256.Sum256(d.undated)
	note, last := d.note, r[d.note.ContentID]
	note.Digest, note.Revision, note.RevisedOn = hex.EncodeToString(digest[:digestBytes]), last.Revision, last.RevisedOn
	if note.Digest != last.Digest {
		note.Revision, note.RevisedOn = last.Revision+1, env.AsOf.Format(time.DateOnly)
	}

	d.document.Revision = int64(note.Revision)
	for i := range d.document.Evidence {
		d.document.Evidence[i].RetrievedAt = midnight(note.RevisedOn)
	}
	text, err := publication.Encode(d.document)
	if violations := d.document.Check(); len(violations) > 0 {
		err = &violations[0]
	}
	if err != nil {
		return revision{}, fmt.Errorf("the note %s is not valid %s: %w", note.ContentID, publication.Protocol, err)
	}
	return revision{note, &d.document}, env.WriteFile(siteDir+notePath(note.ContentID), text)
}

// keepNotesOf writes the live notes of some areas again as they stand. An outline that is cut or broken tonight says
// nothing about the places in it.
func (r registry) keepNotesOf(env *pipeline.Env, areas map[schemas.SourceID]bool) ([]revision, error) {
	var kept []revision
	for id, last := range r {
		if !areas[last.Area] || last.Action != publication.Publish {
			continue
		}
		text, err := env.PreviousFile(siteDir + notePath(id))
		if err != nil {
			return nil, err
		}
		// After a rollback the live note may be older than the last one published, and cannot stand for it.
		var live publication.Document
		if json.Unmarshal(text, &live) != nil || live.Revision != int64(last.Revision) {
			continue
		}
		if err := env.WriteFile(siteDir+notePath(id), text); err != nil {
			return nil, err
		}
		kept = append(kept, revision{last, &live})
	}
	return kept, nil
}

// retractOthers writes a retraction for each known note that was not published, and returns both kinds in order of id.
func (r registry) retractOthers(env *pipeline.Env, published []revision) ([]revision, error) {
	vanished := maps.Clone(r)
	for _, live := range published {
		delete(vanished, live.note.ContentID)
	}
	all := published
	for id, last := range vanished {
		reason := "The data no longer has this area's outline, or any named place of this kind in it."
		if last.Merchant != "" {
			reason = "The merchant's claims were withdrawn or have lapsed, or the data no longer has the place under this id."
		}
		retraction, err := r.publish(env, newDraft(
			schemas.Note{Title: last.Title, Category: last.Category, Area: last.Area, Merchant: last.Merchant},
			publication.Document{Protocol: publication.Protocol, ContentID: id, Action: publication.Retract, Reason: reason},
		))
		if err != nil {
			return nil, err
		}
		all = append(all, retraction)
	}
	slices.SortFunc(all, func(a, b revision) int { return cmp.Compare(a.note.ContentID, b.note.ContentID) })
	return all, nil
}

// notePath is where a note lies within the site.
func notePath(contentID string) string {
	return notesDir + contentID + ".json"
}

func midnight(date string) string {
	return date + "T00:00:00Z"
}
