package collect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/mailbox"
	"github.com/placegate/placegate/stages/internal/replay"
)

// mirror is the record of an IMAP folder. The store has each message that it lists.
type mirror struct {
	Validity uint32 `json:"validity"`
	// Messages holds, by number, the limit that a message was over, or 0 if it was fetched.
	Messages map[uint32]int64 `json:"messages"`
	// Waiting counts the messages that the source's limit left for later.
	Waiting int            `json:"waiting,omitempty"`
	Failure *crawl.Failure `json:"failure,omitempty"`
}

// imapFolder is a source's folder on its server.
type imapFolder struct {
	*harvest
	account mailbox.Account
}

func (h *harvest) gatherIMAP(ctx context.Context) error {
	account, err := mailbox.ParseAccount(h.source.IMAP)
	if err != nil {
		return err
	}
	folder := imapFolder{h, account}
	kept, err := replay.Ask(h.store, folder.key(), replay.Fresh, func(known *mirror) (mirror, error) {
		next := *cmp.Or(known, &mirror{Messages: map[uint32]int64{}})
		err := crawl.NetworkFailure(ctx, folder.update(ctx, &next))
		if next.Failure = crawl.AsFailure(err); next.Failure != nil {
			err = nil
		}
		return next, err
	})
	if err != nil {
		return h.note("", "", err)
	}
	if kept.Failure != nil {
		h.complain("", account.String(), kept.Failure)
	}
	if kept.Waiting > 0 {
		h.complain("", account.String(), failure(reasonOverLimit, "%d older messages wait for later runs", kept.Waiting))
	}
	for _, number := range slices.Sorted(maps.Keys(kept.Messages)) {
		if err := folder.gatherMessage(ctx, kept, number); err != nil {
			return err
		}
	}
	return nil
}

func (f imapFolder) key() string {
	return fmt.Sprintf("imap %s: %s", f.name, f.account)
}

func (f imapFolder) messageKey(number uint32) string {
	return fmt.Sprintf("%s, message %d", f.key(), number)
}

// settledName names a message among those that have retired. The store no longer has these.
func (f imapFolder) settledName(validity, number uint32) string {
	return fmt.Sprintf("%s/%d/%d", f.account, validity, number)
}

func (f imapFolder) gatherMessage(ctx context.Context, local mirror, number uint32) error {
	name := f.settledName(local.Validity, number)
	if _, isSettled := f.settledMail(name); isSettled && !f.isRerun() {
		f.store.Drop(f.messageKey(number))
	}
	_, err := f.gatherUnlessSettled(name, "", func() (int64, error) { return 0, f.readMessage(ctx, number, local.Messages[number] > 0) })
	return err
}

func (f imapFolder) readMessage(ctx context.Context, number uint32, tooLarge bool) (err error) {
	found := letter{record: fmt.Sprint(number), place: fmt.Sprintf("%s, message %d", f.account, number)}
	if tooLarge {
		return f.noteTooLarge(found)
	}
	if found.raw, err = f.store.Get(f.messageKey(number)); err != nil {
		return f.note(found.record, found.place, err)
	}
	return f.gatherLetter(ctx, found)
}

// update fetches the messages that a mirror lacks, the newest first. What it has fetched before an error stays.
func (f imapFolder) update(ctx context.Context, local *mirror) error {
	password := os.Getenv(f.source.PasswordEnv)
	if password == "" {
		return fmt.Errorf("the environment variable %s holds no password", f.source.PasswordEnv)
	}
	login := mailbox.Login{
		Password: password, AllowPrivate: f.source.AllowPrivate, Timeout: f.options.Crawl.TimeLimit(), TLS: f.machine.imapTLS,
	}
	session, err := mailbox.Connect(ctx, f.account, login)
	if err != nil {
		return err
	}
	defer session.Close()
	numbers, err := session.List()
	if err != nil {
		return err
	}
	slices.Sort(numbers)
	f.prune(local, session.Validity, numbers)
	missing := slices.DeleteFunc(numbers, func(number uint32) bool {
		_, has := local.Messages[number]
		return has
	})
	local.Waiting = max(len(missing)-f.source.limit(), 0)
	for _, number := range slices.Backward(missing[local.Waiting:]) {
		if err := f.fetch(session, local, number); err != nil {
			return err
		}
	}
	return nil
}

// prune takes out of a mirror the messages that the server no longer has under their numbers, and those to fetch again.
func (f imapFolder) prune(local *mirror, validity uint32, numbers []uint32) {
	for number, passedLimit := range local.Messages {
		_, isThere := slices.BinarySearch(numbers, number)
		isSettled := passedLimit >= f.options.Crawl.MaxBytes()
		if _, hasRetired := f.settledMail(f.settledName(validity, number)); hasRetired {
			isSettled = true
		} else if passedLimit == 0 {
			_, err := f.store.Get(f.messageKey(number))
			isSettled = err == nil
		}
		if !isThere || !isSettled || validity != local.Validity {
			delete(local.Messages, number)
			f.store.Drop(f.messageKey(number))
		}
	}
	local.Validity = validity
}

func (f imapFolder) fetch(session *mailbox.Session, local *mirror, number uint32) error {
	raw, err := session.Fetch(number, f.options.Crawl.MaxBytes())
	switch {
	case errors.Is(err, mailbox.ErrTooLarge):
		local.Messages[number] = f.options.Crawl.MaxBytes()
		return nil
	case err != nil || len(raw) == 0:
		return err
	}
	local.Messages[number] = 0
	_, err = f.store.Put(f.messageKey(number), raw)
	return err
}
