package collect

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/archive"
	"github.com/placegate/placegate/stages/internal/llm/llmtest"
	"github.com/placegate/placegate/stages/internal/testweb"
)

// articles returns a table. Each article is its address's last part, its date and its title, and perhaps its status.
func articles(rows ...string) string {
	table := "Link,Published,Headline,Body,Publication,Status\n"
	for _, row := range rows {
		cells := append(strings.Split(row, "|"), "")
		table += fmt.Sprintf("https://courier.example/%s,%s,%s,All the news of the day.,The Courier,%s\n", cells[0], cells[1], cells[2], cells[3])
	}
	return table
}

func (r *rig) search(query archive.Query) []archive.Hit {
	r.Helper()
	documents, err := archive.Open(r.result.Dir)
	r.must(err)
	defer documents.Close()
	query.Limit = 1000
	hits, err := documents.Search(r.Context(), query)
	r.must(err)
	return hits
}

// wantArchived compares the titles of all the documents that say "news", in any order.
func (r *rig) wantArchived(want ...string) {
	r.Helper()
	var got []string
	for _, hit := range r.search(archive.Query{Text: "news"}) {
		got = append(got, hit.Title)
	}
	r.compare(got, want)
}

// checkedNight is night, and also checks that the release is intact, and comes out the same with no cache and no sources.
func (r *rig) checkedNight() {
	r.Helper()
	r.night()
	workspace, moved := pipeline.Workspace{Dir: r.options.Dir}, r.options
	moved.Dir = r.TempDir()
	differences, err := workspace.Rebuild(r.Context(), r.result.Manifest, []pipeline.Stage{newStage(moved, r.machine)}, pipeline.Options{})
	r.must(err)
	r.compare(append(differences, workspace.Damage(r.result.Manifest)...), nil)
}

func (r *rig) segments() []schemas.Segment {
	rows, err := pipeline.Collect(pipeline.ReadTable(r.result.Dir, schemas.Segments))
	r.must(err)
	return rows
}

func TestTheArchiveFollowsItsTables(t *testing.T) {
	r := newRig(t, Source{Articles: "in"})
	r.write("in/a.csv", articles("1|2019-05-01|Old", "2|2026-03-09|Fresh", "3|2020-01-01|Doomed", "4|03/04/2020|Undated", "5|2018-01-01|Kept"))
	r.checkedNight()
	r.wantArchived("Old", "Fresh", "Doomed", "Undated", "Kept")
	r.wantDocuments("article Fresh: web_unknown")
	r.wantProblems("bad_row")
	if fresh := r.document(schemas.DocumentArticle, "Fresh"); fresh.Family != "The Courier" || fresh.Restricted {
		t.Errorf("got %+v", fresh)
	}

	r.write("in/b.csv", articles("1|2019-05-01|Old corrected", "2|2026-03-09|Fresh|retracted"))
	r.checkedNight()
	r.wantArchived("Old corrected", "Doomed", "Undated", "Kept")
	r.wantDocuments()
	r.wantProblems("bad_row")

	// The earlier table changes, and stays overruled.
	r.write("in/a.csv", articles("1|2019-05-01|Old", "2|2026-03-09|Fresh", "5|2018-01-01|Kept once", "5|2018-01-01|Kept"))
	r.checkedNight()
	r.wantArchived("Old corrected", "Kept")
	r.wantProblems()

	r.must(os.Rename(r.path("in"), r.path("unmounted")))
	r.night()
	r.wantArchived("Old corrected", "Kept")
	r.wantProblems("unreadable_file")

	r.must(os.Rename(r.path("unmounted"), r.path("in")))
	r.night()
	r.must(os.Remove(r.path("in/b.csv")))
	r.checkedNight()
	r.wantArchived("Old", "Fresh", "Kept")

	r.write("in/a.csv", "PAR1 cut short")
	r.night()
	r.wantArchived("Old", "Fresh", "Kept")
	r.wantProblems("unreadable_file")

	r.options.Sources[0].Delta, r.asOf = true, r.asOf.AddDate(0, 1, 0)
	r.write("in/a.csv", articles("6|2026-04-15|Later"))
	r.checkedNight()
	r.wantArchived("Old", "Fresh", "Kept", "Later")
	r.wantDocuments("article Later: web_unknown")
}

func TestOldDocumentsFollowTheOptions(t *testing.T) {
	r := newRig(t, Source{Articles: "a.csv"}, Source{Articles: "b.csv"})
	r.write("a.csv", articles("1|2019-05-01|A", "2|2019-05-01|A", "3|2019-05-01|A", "4|2019-05-01|A"))
	r.write("b.csv", articles("5|2019-05-01|Secret"))
	r.night()

	r.options.Sources = r.options.Sources[:1]
	r.checkedNight()
	r.wantArchived("A", "A", "A", "A")
	if left := r.segments(); len(left) != 1 || left[0].Documents != 4 {
		t.Errorf("the removed source's text is still in %+v", left)
	}

	r.options.Sources[0].Redistributable, r.options.Trust.Low = new(false), []string{"courier.example"}
	r.checkedNight()
	low := r.search(archive.Query{Text: "news", Tiers: []schemas.Tier{schemas.TierLow}})
	public := r.search(archive.Query{Text: "news", Public: true})
	if len(low) != 4 || !low[0].Restricted || low[0].Outlet != "The Courier" || len(public) != 0 {
		t.Errorf("the low tier has %+v, and %d are public", low, len(public))
	}
}

func TestANewsroomLeavesOldDocumentsToTheArchive(t *testing.T) {
	const variable = "PLACEGATE_TEST_IMAP_PASSWORD"
	t.Setenv(variable, "hush")
	site := testweb.New(t)
	site.Put("/feed", feed("Item {site}/story"))
	site.Put("/story", testweb.Page("Story"))
	r := newRig(t)
	user, address := imapServer(r)
	_, err := user.Append("Press", strings.NewReader(mail("press@tern.example", "Served", "")), &imap.AppendOptions{})
	r.must(err)
	r.options.Newsroom, r.options.Sources = true, []Source{
		{Mail: "in.mbox"}, {IMAP: address, PasswordEnv: variable, AllowPrivate: true},
		{Feed: site.URL + "/feed", AllowPrivate: true, Name: "feed"},
	}
	mbox := "From - \n" + mail("press@tern.example", "First", "", attached("plan.txt", "More news."))
	r.write("in.mbox", mbox)
	r.checkedNight()
	before := r.documents

	site.Put("/feed", feed())
	r.asOf = r.asOf.AddDate(0, 0, workingDays)
	r.checkedNight()
	r.wantDocuments()
	r.write("in.mbox", mbox+"\nFrom - \nList-Id: <news.tern.example>\n"+mail("press@tern.example", "Second", ""))
	r.checkedNight()
	r.wantDocuments("mail Second: mention")
	r.wantArchived("First", "plan.txt", "Served", "Second")
	if !r.documents[0].Bulk || len(before) != 5 {
		t.Errorf("got %+v, after %d documents", r.documents, len(before))
	}

	_, err = pipeline.Workspace{Dir: r.options.Dir}.GC(t.Context(), pipeline.GCOptions{Keep: 1})
	r.must(err)
	for _, document := range before {
		isListed := slices.ContainsFunc(r.result.Manifest.Replies, func(reply schemas.File) bool { return reply.SHA256 == document.SHA256 })
		if _, err := os.Stat(r.path(filepath.Join("evidence", document.SHA256[:2], document.SHA256))); isListed || err != nil {
			t.Errorf("the bytes of %q are still in the manifest (%v), or lost (%v)", document.Title, isListed, err)
		}
	}

	site.Put("/feed", feed("Item {site}/story"))
	r.night()
	if item := r.document(schemas.DocumentFeedItem, "Item"); item.ChangedOn != before[0].ChangedOn {
		t.Errorf("an item that came back changed on %s", item.ChangedOn)
	}
}

func TestWhatFactsCiteStaysAmongTheDocuments(t *testing.T) {
	r := newRig(t, Source{Articles: "a.csv"}, Source{Mail: "in.eml"})
	r.write("a.csv", articles("1|2026-03-09|Cited", "2|2026-03-09|Other"))
	r.write("in.eml", mail("press@tern.example", "Cover", "", attached("plan.txt", "More news.")))
	r.night()
	readings := []schemas.Reading{
		{DocumentID: r.document(schemas.DocumentArticle, "Cited").ID}, {DocumentID: r.document(schemas.DocumentAttachment, "plan.txt").ID},
	}
	r.later = []pipeline.Stage{writing(schemas.Readings, readings)}
	r.night()
	r.asOf = r.asOf.AddDate(1, 0, 0)
	r.night()
	r.wantDocuments("article Cited: web_unknown", "mail Cover: mention", "attachment plan.txt: mention")
}

func TestVectorsAreAskedForOnceAndOutliveMerges(t *testing.T) {
	model := llmtest.StartFunc(t, func(llmtest.Call) llmtest.Reply { return llmtest.Reply{} })
	r := newRig(t, Source{Articles: "in"})
	r.options.Embeddings, r.options.Archive.Embed = model.Endpoint, 2
	r.write("in/0.csv", articles("a|2019-05-01|Ferry", "b|2019-05-01|Bridge", "c|2019-05-01|Tunnel"))
	r.run()
	meaning := archive.Query{Text: "Tunnel", By: archive.Meaning, Embeddings: model.Endpoint}
	if first := r.segments()[0]; first.Embedded != 2 {
		t.Errorf("the budget was 2, and the segment is %+v", first)
	}
	for night := 1; night <= 9; night++ {
		r.write(fmt.Sprintf("in/%d.csv", night), articles(fmt.Sprintf("%d|2019-05-01|Story%d", night, night)))
		if r.asOf = r.asOf.AddDate(0, 0, 1); night == 8 {
			r.checkedNight()
		} else {
			r.run()
		}
	}
	sent := 0
	for _, call := range model.Calls() {
		sent += strings.Count(call.Body, "All the news")
	}
	if segments := r.segments(); sent != 12 || len(segments) != 2 || len(r.result.Manifest.Replies) != 1 {
		t.Errorf("%d passages were sent for 12, into %+v, with the replies %v", sent, segments, r.result.Manifest.Replies)
	}
	if hits := r.search(meaning); len(hits) == 0 || hits[0].Title != "Tunnel" {
		t.Errorf("by meaning: %+v", hits)
	}
	// No document has both words.
	if hits := r.search(archive.Query{Text: "Ferry tonight", Embeddings: model.Endpoint}); len(hits) == 0 || hits[0].Title != "Ferry" {
		t.Errorf("by both: %+v", hits)
	}
}

func TestADamagedSegmentIsMadeAgain(t *testing.T) {
	for _, file := range []string{"index.bin", "documents.parquet", "evidence.txt"} {
		r := newRig(t, Source{Articles: "a.csv"})
		r.write("a.csv", articles("1|2019-05-01|Old"))
		r.run()
		r.must(os.WriteFile(filepath.Join(r.result.Dir, "archive", "000001", file), []byte("damage"), 0o644))
		r.checkedNight()
		r.wantArchived("Old")
	}
}

// bytesMoved returns all that the process has read and written.
func bytesMoved(t *testing.T) (total int) {
	counts, err := os.ReadFile("/proc/self/io")
	if err != nil {
		t.Skip("this system does not count a process's reads:", err)
	}
	for _, line := range regexp.MustCompile(`[rw]char: (\d+)`).FindAllSubmatch(counts, -1) {
		count, _ := strconv.Atoi(string(line[1]))
		total += count
	}
	return total
}

func TestANightsWorkDoesNotGrowWithTheArchive(t *testing.T) {
	table := func(first, count int, date string) string {
		var text strings.Builder
		text.WriteString("url,date,title,text\n")
		for i := first; i < first+count; i++ {
			fmt.Fprintf(&text, "https://courier.example/%d,%s,Story %d,%s\n", i, date, i, strings.Repeat(fmt.Sprintf("News of %d. ", i), 60))
		}
		return text.String()
	}
	const fewer, more = 100, 3000
	moved := map[int]int{}
	for _, size := range []int{fewer, more} {
		r := newRig(t, Source{Articles: "in"})
		r.write("in/old.csv", table(0, size, "2019-05-01"))
		// The hash of a file that has only just been written is not remembered.
		time.Sleep(100 * time.Millisecond)
		r.run()
		r.write("in/new.csv", table(more, 20, "2026-03-10"))
		r.asOf = r.asOf.AddDate(0, 0, 1)
		start := bytesMoved(t)
		r.run()
		moved[size] = bytesMoved(t) - start
		if hits := r.search(archive.Query{Text: fmt.Sprint("story ", more+19)}); len(hits) != 1 || len(r.documents) != 20 {
			t.Fatalf("the new articles gave %d hits and %d documents", len(hits), len(r.documents))
		}
	}
	// Each old article has 800 bytes of text, and a key of 12 bytes by which new ones are told from it.
	if each := float64(moved[more]-moved[fewer]) / (more - fewer); each > 14 {
		t.Errorf("a night reads and writes %.1f bytes for each old article: %v", each, moved)
	}
}

func TestCalendarsAndCommunities(t *testing.T) {
	const calendar = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:Fête on\n  the pier\nEND:VEVENT\nEND:VCALENDAR"
	r := newRig(t, Source{Folder: "drop", Community: true})
	r.write("drop/fete.ics", "\ufeff"+strings.ReplaceAll(calendar, "\n", "\r\n"))
	r.write("drop/in.eml", mail("press@tern.example", "Invitation", "", "Content-Type: text/calendar; method=REQUEST\n\n"+calendar))
	r.night()
	calendars := slices.DeleteFunc(r.documents, func(document schemas.Document) bool { return document.MediaType != "text/calendar" })
	if len(calendars) != 2 || calendars[0].Text != calendar || calendars[1].Text != calendar || !calendars[0].Community {
		t.Errorf("got %+v", calendars)
	}
}
