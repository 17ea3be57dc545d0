//go:build e2e && linux

package e2e

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/placegate/placegate/schemas"
)

// moment is a time in a night: a delay after a sign shows in the workspace.
type moment struct {
	sign  func(*patient) bool
	delay time.Duration
}

func (p *patient) isDrafting() bool {
	_, err := os.Stat(p.path("releases/.draft"))
	return err == nil
}

func (p *patient) isPending() bool {
	index, _ := os.ReadFile(p.path("registry/index.json"))
	return bytes.Contains(index, []byte(`"pending"`))
}

// seededMoment spreads seven in ten over the whole night. The rest go to its last milliseconds, which chance would seldom hit.
func (e *eve) seededMoment(seed int) moment {
	random := rand.New(rand.NewPCG(11, uint64(seed)))
	within := func(span time.Duration) time.Duration { return time.Duration(random.Int64N(int64(span))) }
	switch seed % 10 {
	case 7:
		return moment{(*patient).isDrafting, within(20 * time.Millisecond)}
	case 8:
		return moment{(*patient).isPending, within(500 * time.Microsecond)}
	case 9:
		return moment{func(p *patient) bool { return p.liveID() != e.firstID }, within(2 * time.Millisecond)}
	default:
		return moment{func(*patient) bool { return true }, within(e.secondTook)}
	}
}

// interrupt runs a command, and does something at a moment, unless the command has ended by then.
func (p *patient) interrupt(command *exec.Cmd, at moment, act func(*os.Process)) {
	check(p.T, command.Start())
	ended := make(chan struct{})
	go func() {
		// The caller reads the outcome from the process's state.
		_ = command.Wait()
		close(ended)
	}()
	for !at.sign(p) {
		select {
		case <-ended:
			return
		case <-time.After(200 * time.Microsecond):
		}
	}
	select {
	case <-ended:
	case <-time.After(at.delay):
		act(command.Process)
		<-ended
	}
}

// signalled returns a copy whose night was ended by a signal. A night that outruns the moment is tried again at an earlier one.
func (e *eve) signalled(t *testing.T, at moment, signal os.Signal, beside func(*patient) (stop func())) (*patient, string) {
	for range 20 {
		p := e.copy(t)
		var log bytes.Buffer
		night := p.night()
		night.Stderr = &log
		stop := beside(p)
		p.interrupt(night, at, func(process *os.Process) { _ = process.Signal(signal) })
		stop()
		if !night.ProcessState.Success() {
			return p, night.ProcessState.String() + "\n" + log.String()
		}
		at.delay = at.delay * 2 / 3
	}
	t.Fatal("the night always ended before the signal")
	return nil, ""
}

// scribe keeps writing receipts, which no stage reads, and lists those that the ledger acknowledged.
func (p *patient) scribe(written *[]schemas.EntryID) (stop func()) {
	*written = nil
	done := make(chan struct{})
	var writer sync.WaitGroup
	writer.Go(func() {
		for {
			entries, err := p.workspace().Append(schemas.Entry{Kind: schemas.EntryReceipt, Receipt: &schemas.Receipt{Target: "test"}})
			if err != nil {
				p.Error(err)
				return
			}
			*written = append(*written, entries[0].ID)
			select {
			case <-done:
				return
			case <-time.After(40 * time.Millisecond):
			}
		}
	})
	return func() {
		close(done)
		writer.Wait()
	}
}

func (e *eve) phase(p *patient) string {
	switch switched := p.liveID() != e.firstID; {
	case switched && p.isPending():
		return "switched, with the registry behind"
	case switched:
		return "after the registry"
	case p.isPending():
		return "noted in the registry, but not switched"
	case p.isDrafting():
		return "while the release was gathered"
	default:
		return "before or in the stages"
	}
}

func (e *eve) testKills(t *testing.T) {
	var mutex sync.Mutex
	phases := map[string]int{}
	t.Cleanup(func() { t.Log("the kills fell:", phases) })
	for seed := range 100 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			var written []schemas.EntryID
			p, end := e.signalled(t, e.seededMoment(seed), syscall.SIGKILL, func(p *patient) func() { return p.scribe(&written) })
			if !strings.HasPrefix(end, "signal: killed") {
				t.Fatal(end)
			}
			phase := e.phase(p)
			mutex.Lock()
			phases[phase]++
			mutex.Unlock()
			if progress, err := p.workspace().Progress(); err != nil || progress.Running {
				t.Errorf("a dead run is taken for alive: %v", err)
			}
			p.mustVerify()
			p.mustRun()
			p.mustEqual(e.want)
			p.holds(written, 2+len(written))
		})
	}
}

// holds checks that the ledger has some entries, and at least so many in all.
func (p *patient) holds(ids []schemas.EntryID, least int) {
	p.Helper()
	ledger, err := p.workspace().Ledger()
	check(p.T, err)
	for _, id := range ids {
		if _, inForce := ledger.Find(id); !inForce {
			p.Errorf("the entry %s is lost", id)
		}
	}
	if len(ledger.Entries) < least || len(ledger.Faults) > 0 {
		p.Errorf("the ledger has %d entries, not %d, and the faults %v", len(ledger.Entries), least, ledger.Faults)
	}
}

func (e *eve) testTermination(t *testing.T) {
	for seed := range 4 {
		at := e.seededMoment(200 + seed)
		p, end := e.signalled(t, at, syscall.SIGTERM, func(*patient) func() { return func() {} })
		// A signal that comes before main has begun is not caught.
		caught := strings.HasPrefix(end, "exit status 1") && strings.Contains(end, "interrupted; nothing was changed")
		if !caught && end != "signal: terminated\n" || p.liveID() != e.firstID {
			t.Errorf("%s is live after: %s", p.liveID(), end)
		}
		p.recovers(e)
	}
}

// testKilledWriters kills the command that writes to the ledger, rather than the run beside it.
func (e *eve) testKilledWriters(t *testing.T) {
	p := e.copy(t)
	var acknowledged []string
	span := time.Second
	for i := range 20 {
		name := fmt.Sprint("Kiosk ", i)
		add := exec.CommandContext(t.Context(), program(t), "review", "add", "-C", p.dir, name, "--type", "poi", "--location", "45.005, -29.99")
		share := rand.New(rand.NewPCG(12, uint64(i))).Float64() + 0.5
		started := time.Now()
		at := moment{func(*patient) bool { return i > 0 }, time.Duration(share * float64(span))}
		p.interrupt(add, at, func(process *os.Process) { _ = process.Kill() })
		if add.ProcessState.Success() {
			acknowledged, span = append(acknowledged, name), time.Since(started)
		}
	}
	p.holds(nil, 2+max(len(acknowledged), 1))
	text := string(p.read(filepath.Join(p.dir, "ledger", "ledger.jsonl")))
	if lost := slices.DeleteFunc(acknowledged, func(name string) bool { return strings.Contains(text, `"`+name+`"`) }); len(lost) > 0 {
		t.Errorf("the ledger has lost %v", lost)
	}
}
