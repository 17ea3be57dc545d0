package review

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/order"
)

// A question's id is its topic's key, a hyphen, and the end of the id of the release that asked it. It starts with a letter,
// so that no spreadsheet takes it for a number.
const (
	reviewPrefix  = "q"
	auditPrefix   = "a"
	keyDigits     = 12
	releaseDigits = 6
)

// topic is what one question is about.
type topic struct {
	// key stays the same for as long as the verdicts and their evidence do.
	key string
	// verdicts are one verdict, or the rival values of a field in order of value.
	verdicts []*schemas.Verdict
	item     schemas.QueueItem

	// asks and samples are set in an audit. A verdict that was drawn both as `correct` and as `demoted` is asked about once.
	asks    schemas.AuditQuestion
	samples []schemas.AuditSample
	// after is the topic that asks whether the same verdict is true, if this one asks something else.
	after *topic
}

func (t *topic) lead() *schemas.Verdict {
	return t.verdicts[0]
}

// release is what a desk needs of one release. It never changes once it is read.
type release struct {
	id, dir  string
	manifest *schemas.Manifest
	// topics are in the order of asking.
	topics    []*topic
	byKey     map[string]*topic
	byVerdict map[schemas.VerdictID][]*topic

	// atlas is read only for the live release, and directory only once somebody looks a place up.
	atlas     *atlas
	directory func() (*directory, error)
}

// read yields a table's rows, or none if the release lacks the table.
func read[Row any](r *release, table schemas.TableInfo, filters ...pipeline.Filter) iter.Seq2[Row, error] {
	if !r.has(table) {
		return func(func(Row, error) bool) {}
	}
	return pipeline.ReadTable(r.dir, schemas.Table[Row]{TableInfo: table}, filters...)
}

func (r *release) has(table schemas.TableInfo) bool {
	return slices.ContainsFunc(r.manifest.Outputs, func(file schemas.File) bool { return file.Name == table.FileName() })
}

func (d *Desk) liveRelease() (*release, error) {
	manifest, err := d.workspace.Manifest("")
	if err != nil {
		return nil, err
	}
	d.loading.Lock()
	defer d.loading.Unlock()
	if live := d.releases[manifest.Release]; live != nil && live.atlas != nil {
		return live, nil
	}
	live, err := d.readRelease(manifest)
	if err == nil {
		live.atlas, err = readAtlas(live)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; run `placegate verify`", err)
	}
	live.directory = sync.OnceValues(func() (*directory, error) { return readDirectory(live) })
	d.releases = map[string]*release{live.id: live}
	return live, nil
}

// earlierRelease returns the release whose id ends in some digits, or nil if there is none.
func (d *Desk) earlierRelease(ending string) (*release, error) {
	ids, err := d.workspace.Releases()
	at := slices.IndexFunc(ids, func(id string) bool { return strings.HasSuffix(id, ending) })
	if err != nil || at < 0 || len(ending) != releaseDigits {
		return nil, err
	}
	d.loading.Lock()
	defer d.loading.Unlock()
	if d.releases[ids[at]] == nil {
		manifest, err := d.workspace.Manifest(ids[at])
		if err != nil {
			return nil, err
		}
		if d.releases[ids[at]], err = d.readRelease(manifest); err != nil {
			return nil, err
		}
	}
	return d.releases[ids[at]], nil
}

func (d *Desk) readRelease(manifest *schemas.Manifest) (*release, error) {
	r := &release{
		id: manifest.Release, dir: d.workspace.ReleaseDir(manifest), manifest: manifest,
		byKey: map[string]*topic{}, byVerdict: map[schemas.VerdictID][]*topic{},
	}
	readTopics, prefix := r.readQueue, reviewPrefix
	if d.options.Blind {
		readTopics, prefix = r.readSamples, auditPrefix
	}
	if err := readTopics(); err != nil {
		return nil, err
	}
	for _, topic := range r.topics {
		parts := []string{string(topic.asks)}
		for _, verdict := range topic.verdicts {
			parts = append(parts, string(verdict.ID), verdict.Basis)
			r.byVerdict[verdict.ID] = append(r.byVerdict[verdict.ID], topic)
		}
		topic.key = prefix + digest(parts...)[:keyDigits]
		r.byKey[topic.key] = topic
	}
	if d.options.Blind {
		// The keys are a hash that the draw did not use, so their order says nothing of the strata.
		slices.SortFunc(r.topics, func(a, b *topic) int {
			return cmp.Or(order.FalseFirst(a.asks != schemas.AuditCorrect, b.asks != schemas.AuditCorrect), cmp.Compare(a.key, b.key))
		})
	}
	return r, nil
}

// readQueue makes a topic of each question of the queue, and of each that a decision took out of it, in case that is undone.
func (r *release) readQueue() error {
	queue, err := pipeline.Collect(read[schemas.QueueItem](r, schemas.Queue.TableInfo))
	if err != nil {
		return err
	}
	verdicts, rivals := map[schemas.VerdictID]*schemas.Verdict{}, map[string][]*schemas.Verdict{}
	var decided []schemas.QueueItem
	for verdict, err := range read[schemas.Verdict](r, schemas.Verdicts.TableInfo) {
		if err != nil {
			return err
		}
		if verdict.Dispute != "" {
			rivals[verdict.Dispute] = append(rivals[verdict.Dispute], &verdict)
		}
		if verdict.Region == schemas.RegionReview || decidedInReview(&verdict) {
			verdicts[verdict.ID] = &verdict
			decided = append(decided, schemas.QueueItem{
				VerdictID: verdict.ID, FactType: verdict.FactType, Basis: verdict.Basis, Question: verdict.ID,
				Queue: queueOf(verdict.FactType), Impact: max(verdict.Impact, 1), Since: r.manifest.AsOf,
			})
		}
	}
	for _, item := range append(queue, decided...) {
		verdict := verdicts[item.VerdictID]
		if verdict == nil {
			continue
		}
		next := &topic{item: item, verdicts: []*schemas.Verdict{verdict}}
		if verdict.Dispute != "" {
			// An order by score would lead the curator.
			next.verdicts = slices.SortedFunc(slices.Values(rivals[verdict.Dispute]), func(a, b *schemas.Verdict) int {
				return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.ID, b.ID))
			})
		}
		for _, member := range next.verdicts {
			delete(verdicts, member.ID)
		}
		r.topics = append(r.topics, next)
	}
	return nil
}

func decidedInReview(verdict *schemas.Verdict) bool {
	return verdict.Ruling == schemas.RulingDecision && verdict.Routed == schemas.RegionReview
}

func (r *release) readSamples() error {
	samples := map[schemas.VerdictID][]schemas.AuditSample{}
	for sample, err := range read[schemas.AuditSample](r, schemas.AuditSamples.TableInfo) {
		if err != nil {
			return err
		}
		samples[sample.VerdictID] = append(samples[sample.VerdictID], sample)
	}
	for verdict, err := range read[schemas.Verdict](r, schemas.Verdicts.TableInfo) {
		if err != nil {
			return err
		}
		if drawn := samples[verdict.ID]; drawn != nil {
			r.addSamples(&verdict, drawn)
		}
	}
	return nil
}

func (r *release) addSamples(verdict *schemas.Verdict, samples []schemas.AuditSample) {
	topics := map[schemas.AuditQuestion]*topic{}
	for _, sample := range samples {
		asks := sample.Question
		if asks == schemas.AuditDemoted || asks == "" {
			asks = schemas.AuditCorrect
		}
		if topics[asks] == nil {
			topics[asks] = &topic{verdicts: []*schemas.Verdict{verdict}, asks: asks}
			r.topics = append(r.topics, topics[asks])
		}
		topics[asks].samples = append(topics[asks].samples, sample)
	}
	for asks, topic := range topics {
		if asks != schemas.AuditCorrect {
			topic.after = topics[schemas.AuditCorrect]
		}
	}
}

func (r *release) questionID(topic *topic) string {
	return topic.key + "-" + r.id[max(len(r.id)-releaseDigits, 0):]
}

func splitQuestionID(id string) (key, releaseEnding string) {
	key, releaseEnding, _ = strings.Cut(strings.ToLower(strings.TrimSpace(id)), "-")
	return key, releaseEnding
}

// findTopic returns the topic of a question's id, and its release: the live one if that has it unchanged, or else the one
// that asked it. Outside an audit, the id of a verdict serves too.
func (s *sitting) findTopic(id string) (*topic, *release, error) {
	key, ending := splitQuestionID(id)
	if topic := s.live.byKey[key]; topic != nil {
		return topic, s.live, nil
	}
	if topics := s.live.byVerdict[schemas.VerdictID(key)]; len(topics) > 0 && !s.options.Blind {
		return topics[0], s.live, nil
	}
	earlier, err := s.earlierRelease(ending)
	switch {
	case err != nil:
		return nil, nil, err
	case earlier != nil && earlier.byKey[key] != nil:
		return earlier.byKey[key], earlier, nil
	case earlier != nil && s.options.Blind && strings.HasPrefix(key, reviewPrefix):
		return nil, nil, refusef("%s is a question of the review queue, not of an audit", quote(id))
	case earlier != nil && !s.options.Blind && strings.HasPrefix(key, auditPrefix):
		return nil, nil, refusef("%s is a question of an audit, not of the review queue", quote(id))
	default:
		return nil, nil, refusef("no release of this workspace asks the question %s", quote(id))
	}
}
