//go:build e2e

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"image"
	"image/png"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

const createPost = "POST //wp/v2/posts"

// gazette is a site and a bucket, with a tap before both.
type gazette struct {
	site              *wordPress
	bucket            *seaweed
	tap               *tap
	siteURL, endpoint string
}

// column is an article in a workspace of its own.
type column struct {
	gazette
	t         *testing.T
	dir, slug string
	picture   []byte
}

type sitePost struct {
	ID                      int64
	Status, Slug            string
	Title, Excerpt, Content struct{ Raw, Rendered string }
	Tags, Categories        []int64
	Meta                    map[string]string
}

// newColumn writes a workspace whose pushes wait some time for a lost request.
func (g gazette) newColumn(t *testing.T, slug, settle string) column {
	t.Helper()
	c := column{gazette: g, t: t, dir: t.TempDir(), slug: slug}
	var picture bytes.Buffer
	check(t, png.Encode(&picture, &image.Gray{Pix: []byte(slug), Stride: len(slug), Rect: image.Rect(0, 0, len(slug), 1)}))
	c.picture = picture.Bytes()
	putFiles(t, c.dir, map[string]string{"pier.png": picture.String(), "placegate.yaml": fmt.Sprintf(`osm: [{file: town.osm}]
push:
  wordpress: {url: %s/wp-admin/, user: author, settle: %s}
  s3: {endpoint: %s, bucket: %s, region: us-east-1, prefix: gazette, public_url: %s/%[4]s}
`, g.siteURL, settle, g.endpoint, picturesBucket, g.bucket.url)})
	return c
}

// write saves the article, with more front matter and a last paragraph.
func (c column) write(front, ending string) string {
	putFiles(c.t, c.dir, map[string]string{"column.md": fmt.Sprintf(`---
slug: %s
seo_title: The ferry is back
tags: [Ferry, "R&D", عبّارة]
%s
---
# Fish & chips <3 on "the ferry" 🚢

The ferry sails again
from the north pier.

![The "north" pier](pier.png "At dawn & dusk")

%s

%s
`, c.slug, front, strings.Repeat("It sails twice a day. ", 20), ending)})
	return filepath.Join(c.dir, "column.md")
}

func (c column) approve(ending string) {
	c.t.Helper()
	placegate(c.t, "news", "approve", "-C", c.dir, c.write("", ending))
}

func (c column) push(more ...string) *exec.Cmd {
	password := "PLACEGATE_WORDPRESS_PASSWORD=" + c.site.passwords["author"]
	return pushCommand(c.t.Context(), c.t, []string{password}, append([]string{"wordpress", "-C", c.dir}, more...)...)
}

// posts returns those of the article, in any status. Drafts may share a slug; WordPress changes it beside a published post, or in the bin.
func (c column) posts() (posts []sitePost) {
	c.t.Helper()
	slugs := fmt.Sprintf("%s,%[1]s-2,%[1]s__trashed", c.slug)
	c.site.call(c.t, http.MethodGet, "posts&context=edit&status=any,trash&slug="+slugs, "", &posts)
	return posts
}

func (c column) onlyPost() sitePost {
	c.t.Helper()
	posts := c.posts()
	if len(posts) != 1 {
		c.t.Fatalf("the site has %d posts of %s", len(posts), c.slug)
	}
	return posts[0]
}

func (c column) expectNoRequest(text string, more ...string) string {
	c.t.Helper()
	c.tap.set(nil)
	output := expectPush(c.t, c.push(more...), 0, text)
	if requests := c.tap.set(nil); len(requests) > 0 {
		c.t.Errorf("the push made requests: %v", requests)
	}
	return output
}

func TestPushWordPress(t *testing.T) {
	t.Parallel()
	g := gazette{site: startWordPress(t), bucket: startSeaweed(t), tap: &tap{}}
	g.siteURL, g.endpoint = g.tap.before(t, g.site.url), g.tap.before(t, g.bucket.url)
	t.Run("a draft", g.testDraft)
	t.Run("approval", g.testApproval)
	t.Run("edits", g.testEdits)
	t.Run("refusals", g.testRefusals)
	t.Run("killed at each request", g.testKills)
	t.Run("a late request", g.testLateRequest)
	t.Run("a lost reply", g.testLostReply)
	t.Run("two at once", g.testTwoAtOnce)
}

func (g gazette) testDraft(t *testing.T) {
	var ferry, transport struct{ ID int64 }
	g.site.call(t, http.MethodPost, "tags", `{"name": "ferry"}`, &ferry)
	g.site.call(t, http.MethodPost, "categories", `{"name": "Roads & rails"}`, &transport)
	c := g.newColumn(t, "first", "1m")
	const ending = "Type `<b>` or [gallery] in C:\\ferry.[^1]<!-- my source is Ada -->\n\n[^1]: A note."
	placegate(t, "news", "approve", "-C", c.dir, c.write("categories: [Roads & rails]", ending))
	putFiles(t, c.dir, map[string]string{"pier.png": "changed after the approval"})

	var dry struct {
		Payload struct{ Status, Content string }
	}
	check(t, json.NewDecoder(strings.NewReader(c.expectNoRequest("", "--dry-run", "--format", "jsonl"))).Decode(&dry))
	expectPush(t, c.push(), 0, "created")
	c.expectNoRequest("0 sent, 1 unchanged")

	post := c.onlyPost()
	// WordPress respells an Author's entities.
	isAsShown := html.UnescapeString(post.Content.Raw) == html.UnescapeString(dry.Payload.Content)
	if post.Status != "draft" || dry.Payload.Status != "draft" || !isAsShown {
		t.Errorf("the dry run showed %+v, and the site has a %s with\n%s", dry.Payload, post.Status, post.Content.Raw)
	}
	if post.Title.Raw != `Fish &amp; chips &lt;3 on "the ferry" 🚢` || post.Meta["seo_title"] != "The ferry is back" ||
		post.Excerpt.Raw != "The ferry sails again from the north pier." || !slices.Equal(post.Categories, []int64{transport.ID}) {
		t.Errorf("the post is %+v", post)
	}
	var tags []struct{ Name string }
	g.site.call(t, http.MethodGet, "tags&orderby=id", "", &tags)
	if fmt.Sprint(tags) != "[{ferry} {R&amp;D} {عبّارة}]" || len(post.Tags) != 3 {
		t.Errorf("the site's tags are %v, and the post's %v", tags, post.Tags)
	}
	shown := post.Content.Rendered
	for _, want := range []string{"again from", "<figcaption>At dawn &amp; dusk", "&lt;b&gt;", `&#091;gallery] in C:\ferry`, `href="#fn-1"`} {
		if !strings.Contains(shown, want) || strings.Contains(shown, "Ada") {
			t.Errorf("want %s, and no comment, in\n%s", want, shown)
		}
	}
	response, err := http.Get(regexp.MustCompile(`src="([^"]+)"`).FindStringSubmatch(shown)[1])
	check(t, err)
	defer response.Body.Close()
	if picture, _ := io.ReadAll(response.Body); !bytes.Equal(picture, c.picture) || response.Header.Get("Content-Type") != "image/png" {
		t.Errorf("the image's link gives %s: %q", response.Status, picture)
	}
}

func (g gazette) testApproval(t *testing.T) {
	c := g.newColumn(t, "approval", "1m")
	outside := t.TempDir()
	putFiles(t, outside, map[string]string{"private.png": string(c.picture)})
	for _, ending := range []string{"<script>alert(1)</script>", `![A](../` + filepath.Base(outside) + `/private.png "B")`} {
		if exitCode(t, "news", "approve", "-C", c.dir, c.write("", ending)) == 0 {
			t.Errorf("an article with %s was approved", ending)
		}
	}
	placegate(t, "news", "edit", "-C", c.dir, c.write("", "Only saved."))
	c.expectNoRequest("No article is approved")
	c.approve("Undone.")
	placegate(t, "news", "undo", "-C", c.dir)
	c.expectNoRequest("No article is approved")

	c.approve("Undone during the push.")
	g.tap.set(func(request string, forward func()) {
		if forward(); strings.HasPrefix(request, "PUT") && exitCode(t, "news", "undo", "-C", c.dir) != 0 {
			t.Error("the approval could not be undone")
		}
	})
	expectPush(t, c.push(), 1, "taken back during the push")
	if g.tap.set(nil); len(c.posts()) > 0 {
		t.Fatal("a post was made with no approval")
	}

	c.approve("Sent.")
	expectPush(t, c.push(), 0, "created")
	placegate(t, "news", "undo", "-C", c.dir)
	c.expectNoRequest("no longer approved")
	c.approve("Sent.")
	expectPush(t, c.push(), 0, "found")
	c.onlyPost()
}

func (g gazette) testEdits(t *testing.T) {
	c := g.newColumn(t, "edits", "1m")
	expect := func(ending, says, kept string) string {
		t.Helper()
		c.approve(ending)
		expectPush(t, c.push(), 0, says)
		post := c.onlyPost()
		if !strings.Contains(post.Content.Raw, kept) {
			t.Errorf("want %s in %s", kept, post.Content.Raw)
		}
		return fmt.Sprint("posts/", post.ID)
	}
	expect("Version one.", "created", "Version one.")
	c.approve("Version two.")
	isUpdate := func(request string) bool { return strings.HasPrefix(request, createPost+"/") }
	if !g.tap.killAt(t, c.push(), isUpdate, killAfter) {
		t.Fatal("the draft was not updated")
	}
	route := expect("Version three.", "updated", "Version three.")

	g.site.call(t, http.MethodPost, route, `{"title": "Their own chips"}`, nil)
	expect("Version four.", "edited in WordPress", "Version three.")
	c.expectNoRequest("1 unchanged")
	g.site.call(t, http.MethodPost, route, `{"status": "publish"}`, nil)
	expect("Version five.", "no longer a draft", "Version three.")
	g.site.call(t, http.MethodDelete, route+"&force=true", "", nil)
	c.approve("Version six.")
	if expectPush(t, c.push(), 0, "deleted in WordPress"); len(c.posts()) > 0 {
		t.Error("a deleted post was made again")
	}
}

func (g gazette) testRefusals(t *testing.T) {
	c := g.newColumn(t, "refused", "1m")
	placegate(t, "news", "approve", "-C", c.dir, c.write("categories: [Not yet made]", ""))
	g.tap.set(nil)
	expectPush(t, c.push("--user", "editor"), 3, "application password")
	expectPush(t, c.push("--url", g.siteURL+"/blog"), 3, "home page")
	reader := c.push("--user", "subscriber")
	reader.Env = append(reader.Env, "PLACEGATE_WORDPRESS_PASSWORD="+g.site.passwords["subscriber"])
	expectPush(t, reader, 3, "may not write posts")
	if requests := g.tap.set(nil); len(requests) != 3 {
		t.Errorf("three pushes that could not sign in made %v", requests)
	}

	other := c
	other.slug = "another"
	other.approve("")
	expectPush(t, c.push(), 1, `"Not yet made" among the categories`)
	if other.onlyPost(); len(c.posts()) > 0 {
		t.Error("a post was made without its category")
	}
}

func (g gazette) testKills(t *testing.T) {
	kills := 0
	for side, act := range map[string]func(kill, forward func()){"before": killBefore, "after": killAfter} {
		for at, killed := 0, true; killed; at++ {
			c := g.newColumn(t, fmt.Sprintf("killed-%s-%d-requests", side, at), "1s")
			c.approve("")
			seen := 0
			isTheOne := func(string) bool {
				seen++
				return seen > at
			}
			if killed = g.tap.killAt(t, c.push(), isTheOne, act); killed {
				kills++
			}
			expectPush(t, c.push(), 0, "0 refused")
			c.expectNoRequest("1 unchanged")
			if post := c.onlyPost(); len(post.Tags) != 3 {
				t.Errorf("%s has the tags %v", c.slug, post.Tags)
			}
		}
	}
	if t.Logf("%d kills", kills); kills < 10 {
		t.Error("a push makes more requests than that")
	}
}

// testLateRequest holds a dead push's request back until the next push has searched for its post and found none.
func (g gazette) testLateRequest(t *testing.T) {
	c := g.newColumn(t, "late", "1m")
	c.approve("")
	release := make(chan struct{})
	g.tap.killAt(t, c.push(), func(request string) bool { return request == createPost }, func(kill, forward func()) {
		kill()
		<-release
		forward()
	})
	var searches atomic.Int32
	free := sync.OnceFunc(func() { close(release) })
	defer free()
	g.tap.set(func(request string, forward func()) {
		// A search is two requests.
		if forward(); request == "GET //wp/v2/posts" && searches.Add(1) == 2 {
			free()
		}
	})
	defer g.tap.set(nil)
	if output := expectPush(t, c.push(), 0, "found"); !strings.Contains(output, "Waiting up to") {
		t.Errorf("the wait was not explained:\n%s", output)
	}
	c.onlyPost()
}

func (g gazette) testLostReply(t *testing.T) {
	c := g.newColumn(t, "lost", "1m")
	c.approve("")
	ledger := filepath.Join(c.dir, "ledger", "ledger.jsonl")
	backup, err := os.ReadFile(ledger)
	check(t, err)
	g.tap.killAt(t, c.push(), func(request string) bool { return request == createPost }, killAfter)
	route, content := fmt.Sprint("posts/", c.onlyPost().ID), c.onlyPost().Content.Raw

	// An edit in WordPress takes the mark out.
	g.site.call(t, http.MethodPost, route, `{"content": "Rewritten"}`, nil)
	expectPush(t, c.push(), 0, "edited in WordPress")

	// With no receipt at all, the mark finds the post, even in the bin.
	restored, err := json.Marshal(map[string]string{"content": content})
	check(t, err)
	g.site.call(t, http.MethodPost, route, string(restored), nil)
	g.site.call(t, http.MethodDelete, route, "", nil)
	check(t, os.WriteFile(ledger, backup, 0o600))
	expectPush(t, c.push(), 0, "found")
	c.onlyPost()
}

func (g gazette) testTwoAtOnce(t *testing.T) {
	c := g.newColumn(t, "twice", "1m")
	c.approve("")
	second, ended := c.push(), make(chan error, 1)
	g.tap.set(func(request string, forward func()) {
		if request == createPost {
			g.tap.set(nil)
			ended <- second.Run()
		}
		forward()
	})
	expectPush(t, c.push(), 0, "created")
	if err := <-ended; second.ProcessState.ExitCode() != 5 {
		t.Errorf("the second push ended with %v", err)
	}
	c.onlyPost()
}
