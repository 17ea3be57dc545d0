package api

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/placegate/placegate/jobs/internal/localserver"
	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/jobs/internal/served"
	"github.com/placegate/placegate/pipeline"
)

const (
	rigConfig = `name: town
osm:
  - file: town.osm
tables:
  - path: portal.csv
  - {path: vendor.csv, redistributable: false}
`
	rigPortal = `id,type,name,parent,lat,lon
1,area,Wrenhaven,,50,7
2,community,Old Harbour,1,50.01,7
3,tower,Custom House,2,50.0101,7
`
	// All that only the vendor knows has Zanzibar in it.
	rigVendor = `id,type,name,alias,category,parent,lat,lon,website
1,tower,Zanzibar Lagoon,,,portal/2,,,
2,poi,Lantern Coffee,Zanzibar Beans,cafe,,50.0102,7,https://zanzibar.example
3,poi,Zanzibar Roasters,,cafe,,50.03,7,
`
	rigMap = `<osm version="0.6">
<node id="1" lat="50.0102" lon="7"><tag k="amenity" v="cafe"/><tag k="name" v="Lantern Coffee"/>
  <tag k="internet_access" v="wlan"/><tag k="opening_hours" v="Mo-Su 08:00-18:00"/></node>
<node id="2" lat="50.012" lon="7"><tag k="amenity" v="cafe"/><tag k="name" v="Night Owl"/>
  <tag k="opening_hours" v="Mo-Su 19:00-24:00"/></node>
<node id="3" lat="50.014" lon="7"><tag k="amenity" v="cafe"/><tag k="name" v="Bean There"/></node>
<node id="4" lat="50.016" lon="7"><tag k="amenity" v="cafe"/><tag k="name" v="Tide Table"/></node>
<node id="5" lat="50.018" lon="7"><tag k="amenity" v="cafe"/><tag k="name" v="Gull and Grind"/></node>
</osm>`
)

// rig is a workspace with a release, and a server on loopback that follows it.
type rig struct {
	*testing.T
	workspace pipeline.Workspace
	releases  *served.Follower
	server    *httptest.Server
	nights    int
}

// sharedDir is the workspace of the tests that make no further release.
var sharedDir string

func TestMain(m *testing.M) {
	var err error
	if sharedDir, err = os.MkdirTemp("", "placegate-api-*"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(sharedDir)
	m.Run()
}

func newRig(t *testing.T) *rig {
	return newRigIn(t, sharedDir)
}

func newRigIn(t *testing.T, dir string) *rig {
	r := &rig{T: t, workspace: pipeline.Workspace{Dir: dir}}
	if _, err := r.workspace.Manifest(""); err != nil {
		r.write(market.ConfigFile, rigConfig)
		r.write("vendor.csv", rigVendor)
		r.write("town.osm", rigMap)
		r.publish("")
	}
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	r.releases = served.NewFollower(r.workspace, log)
	_, err := r.releases.Latest(t.Context())
	r.check(err)
	r.server = httptest.NewServer(localserver.Guard(localserver.Options{Address: "127.0.0.1:0", IsPage: IsPage}, New(r.releases, log)))
	r.server.Client().CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	t.Cleanup(r.server.Close)
	return r
}

func (r *rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) write(name, content string) {
	r.check(os.WriteFile(filepath.Join(r.workspace.Dir, name), []byte(content), 0o600))
}

// publish makes a release with further rows in the portal's table, and returns its id.
func (r *rig) publish(rows string) string {
	r.write("portal.csv", rigPortal+rows)
	config, err := market.Load(r.workspace.Dir)
	r.check(err)
	r.nights++
	asOf := time.Date(2026, time.July, r.nights, 0, 0, 0, 0, time.UTC)
	_, err = r.workspace.Run(r.Context(), config.Stages(), pipeline.RunOptions{Options: pipeline.Options{AsOf: asOf}})
	r.check(err)
	live, err := r.workspace.Manifest("")
	r.check(err)
	return live.Release
}

type reply struct {
	status        int
	release, body string
	header        http.Header
}

// send takes headers as "Name: value".
func (r *rig) send(method, target, body string, headers ...string) (reply, error) {
	request, err := http.NewRequestWithContext(r.Context(), method, r.server.URL+target, strings.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	response, err := r.server.Client().Do(request)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header.Get(releaseHeader), string(content), response.Header}, err
}

func (r *rig) ask(method, target, body string, headers ...string) reply {
	r.Helper()
	got, err := r.send(method, target, body, headers...)
	r.check(err)
	return got
}
