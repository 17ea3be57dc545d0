package articlefile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func parse(t *testing.T, content string) (articles []Article) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "table")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	table, err := Open(path, "table")
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	for table.Next() {
		articles = append(articles, Parse("archive", table.Row()))
	}
	if err := table.Err(); err != nil {
		t.Fatal(err)
	}
	return articles
}

func TestExportsGiveTheSameArticle(t *testing.T) {
	want := parse(t, "url,title,text,date\nhttps://a.example/1,Pier & quay,\"One.\n\nTwo.\",2026-03-02T10:00:00Z\n")[0].Document
	for _, export := range []string{
		"\ufeffHeadline;Link;Published;Body\r\nPier & quay;https://a.example/1;2026-03-02 11:00:00+01;\"One.\r\n\r\nTwo.\"\r\n",
		`{"permalink": "https://a.example/1", "post_title": "Pier &amp; quay", "post_date_gmt": "2026-03-02 10:00:00",` +
			`"post_status": "publish", "post_content": "<!-- wp:paragraph --><p>One.</p>\n\n<script>x()</script><p>Two.</p>"}`,
		`[{"url": "https://a.example/1", "title": "Pier & quay", "content": "One.\n\nTwo.", "timestamp": 1772445600000}]`,
	} {
		if got := parse(t, export)[0]; got.Document.ID != want.ID || got.Document.SHA256 != want.SHA256 || got.Fault != "" || got.Withdrawn {
			t.Errorf("%s\ngives %+v\nand not %+v", export, got, want)
		}
	}
}

func TestRows(t *testing.T) {
	long := strings.Repeat("word ", 100_000)
	rows := parse(t, "id,url,title,text,date\n1,javascript:x(),A,a < b,\n1,,B,"+long+",\n2,https://a.example/2,,,\n3,,C,,soon\n")
	if first := rows[0].Document; first.URL != "" || first.Text != "a < b" || first.ID == rows[1].Document.ID {
		t.Errorf("got %+v", first)
	}
	if rows[1].Document.Text != strings.TrimSpace(long) {
		t.Errorf("a long text gives %d bytes: %s", len(rows[1].Document.Text), rows[1].Fault)
	}
	if rows[2].Fault == "" || rows[2].Document.ID != "" || rows[3].Fault == "" || rows[3].Document.Title != "C" {
		t.Errorf("got %+v", rows[2:])
	}
}

func TestASlashedDateIsReadOnlyIfItCanBeOneDay(t *testing.T) {
	for date, want := range map[string]string{
		"21/05/2019":        "2019-05-21T00:00:00Z",
		"5/21/2019 4:30 PM": "2019-05-21T00:00:00Z",
		"5/5/2019":          "2019-05-05T00:00:00Z",
		"03/04/2020":        "",
		"21/05/19":          "",
		"31/02/2019":        "",
	} {
		got := parse(t, "title,date\nPier,"+date+"\n")[0]
		if got.Document.PublishedAt != want || (got.Fault != "") != (want == "") {
			t.Errorf("%s gives %q and the fault %q, want %q", date, got.Document.PublishedAt, got.Fault, want)
		}
	}
}
