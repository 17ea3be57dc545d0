package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/order"
)

// DeskOptions say what a Desk is for.
type DeskOptions struct {
	// Blind makes it ask the samples of the audit in place of the queue, and show nothing of what the gate made of them.
	Blind bool
	// Now is the clock. By default it is the system's.
	Now func() time.Time
}

// Desk asks the questions of a workspace's live release, and writes the answers to its ledger.
//
// Each call sees the release and the ledger as they then are. What a person can mend is reported as a *pipeline.InputError.
// A Desk is safe for concurrent use, and any number may be open on one workspace, during a run too.
type Desk struct {
	workspace  pipeline.Workspace
	options    DeskOptions
	readLedger func() (pipeline.Ledger, error)

	// turns makes looking at the ledger and adding to it one step.
	turns sync.Mutex

	loading sync.Mutex
	// releases holds the live release, and those that stale answers have named since it became live.
	releases map[string]*release
}

// NewDesk returns the desk of a workspace.
func NewDesk(workspace pipeline.Workspace, options DeskOptions) *Desk {
	if options.Now == nil {
		options.Now = time.Now
	}
	return &Desk{workspace: workspace, options: options, readLedger: workspace.FollowLedger()}
}

// Selection says which of the open questions are wanted.
type Selection struct {
	// By is who asks. What they skipped comes last, and what they labelled is left out.
	By string
	// Queue and FactType narrow the choice, unless they are empty. Pitches are left out unless one of them asks for those.
	Queue    schemas.QueueName
	FactType schemas.FactType
	// Backlog adds the questions that a first load's sample left out.
	Backlog bool
	// First is the id of a question to put before the others, if it is open. It may be of the backlog, or of the other queue.
	First string
	// Limit is the most questions to return. With 0 there is none.
	Limit int
}

func (s Selection) takes(queue schemas.QueueName) bool {
	return s.Queue == queue || s.Queue == "" && (queue != schemas.QueuePitch || s.FactType == schemas.FactStory)
}

// Overview is the state of the work.
type Overview struct {
	Release string
	// Open counts the selected questions, and Overdue those of them that are late.
	Open, Overdue int
	// Queues counts the open questions of each queue, and Backlog those that a first load left out of the selected one.
	Queues  map[schemas.QueueName]int
	Backlog int
	// Done counts the questions that the person has answered today.
	Done int
	// Last is the latest thing that the person did and can undo, or nil.
	Last *Receipt
	// Faults describe the lines of the ledger that cannot be read.
	Faults []string
}

// sitting is the release and the ledger at one moment.
type sitting struct {
	*Desk
	live    *release
	history *history
	now     time.Time
}

func (d *Desk) sit() (*sitting, error) {
	live, err := d.liveRelease()
	if err != nil {
		return nil, err
	}
	ledger, err := d.readLedger()
	if err != nil {
		return nil, err
	}
	return &sitting{Desk: d, live: live, history: newHistory(ledger, live.id), now: d.options.Now()}, nil
}

// Overview counts the open questions.
func (d *Desk) Overview(selection Selection) (Overview, error) {
	s, err := d.sit()
	if err != nil {
		return Overview{}, err
	}
	_, overview, err := s.open(selection)
	return overview, err
}

// List returns the open questions in the order in which they are asked, without maps.
func (d *Desk) List(selection Selection) ([]*Question, Overview, error) {
	s, err := d.sit()
	if err != nil {
		return nil, Overview{}, err
	}
	topics, overview, err := s.open(selection)
	if err != nil {
		return nil, overview, err
	}
	if selection.Limit > 0 {
		topics = topics[:min(len(topics), selection.Limit)]
	}
	questions := make([]*Question, len(topics))
	for i, topic := range topics {
		questions[i] = s.word(topic, selection.By)
	}
	return questions, overview, nil
}

// Next returns the first open question that nobody else has before them, with its maps, and claims it for some minutes.
// The question is nil if none is open.
func (d *Desk) Next(selection Selection) (*Question, Overview, error) {
	defer d.lockClaims()()
	s, err := d.sit()
	if err != nil {
		return nil, Overview{}, err
	}
	topics, overview, err := s.open(selection)
	if err != nil || len(topics) == 0 {
		return nil, overview, err
	}
	topic, holder := s.claim(topics, selection)
	question := s.word(topic, selection.By)
	if holder != "" {
		question.Notes = append(question.Notes, clean(holder)+" has this question open too.")
	}
	s.illustrate(question, topic)
	question.Memories = s.recall(question)
	return question, overview, nil
}

// open returns the selected topics that still need an answer, in order.
func (s *sitting) open(selection Selection) ([]*topic, Overview, error) {
	overview := Overview{
		Release: s.live.id, Queues: map[schemas.QueueName]int{}, Faults: s.history.Faults,
		Done: s.history.doneOn(s.now, selection.By, s.answerKind()),
	}
	if !slices.Contains([]schemas.QueueName{"", schemas.QueueSemantic, schemas.QueueBoundary, schemas.QueuePitch}, selection.Queue) {
		return nil, overview, refusef("there is no queue %q; the queues are semantic, boundary and pitch", selection.Queue)
	}
	first, _ := splitQuestionID(selection.First)
	if named := s.live.byKey[first]; named != nil && selection.Queue != "" {
		selection.Queue = named.item.Queue
	}
	var topics []*topic
	for _, topic := range s.live.topics {
		if !s.history.leavesOpen(topic, selection.By) || selection.FactType != "" && selection.FactType != topic.lead().FactType {
			continue
		}
		inQueue := selection.takes(topic.item.Queue)
		if topic.item.Backlog && inQueue {
			overview.Backlog++
		}
		if topic.item.Backlog && !selection.Backlog && topic.key != first {
			continue
		}
		overview.Queues[topic.item.Queue]++
		if inQueue {
			topics = append(topics, topic)
			if topic.item.Overdue(s.today()) {
				overview.Overdue++
			}
		}
	}
	overview.Open = len(topics)
	skipped := s.history.skips(selection.By, s.live.id)
	slices.SortStableFunc(topics, func(a, b *topic) int {
		return cmp.Or(order.FalseFirst(a.key != first, b.key != first), cmp.Compare(skipped[a.lead().ID], skipped[b.lead().ID]))
	})
	if last := s.history.last(selection.By, s.undoableKinds()); last != nil {
		overview.Last = s.receipt(s.history.group(last))
	}
	return topics, overview, nil
}

func (s *sitting) today() string {
	return s.now.Format(time.DateOnly)
}

// refusef returns an error that the person who caused it can mend.
func refusef(format string, values ...any) error {
	return &pipeline.InputError{Err: fmt.Errorf(format, values...)}
}

func samePerson(a, b string) bool {
	return strings.EqualFold(oneLine(a), oneLine(b))
}
