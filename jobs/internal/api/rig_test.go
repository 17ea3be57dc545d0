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
	"github.com/placegate/placegate/pipeline"
)

const (
	rigConfig = `name: town
tables:
  - path: portal.csv
  - {path: vendor.csv, redistributable: false}
`
	rigPortal = `id,type,name,parent,lat,lon
1,area,Wrenhaven,,50,7
2,community,Old Harbour,1,50.01,7
3,tower,Custom House,2,50.0101,7
`
	rigVendor = "id,type,name,parent\n1,tower,Zanzibar Lagoon,portal/2\n"
)

// rig is a workspace with a release, and a server on loopback that follows it.
type rig struct {
	*testing.T
	workspace pipeline.Workspace
	service   *Service
	server    *httptest.Server
	nights    int
}

func newRig(t *testing.T) *rig {
	r := &rig{T: t, workspace: pipeline.Workspace{Dir: t.TempDir()}}
	r.write(market.ConfigFile, rigConfig)
	r.write("vendor.csv", rigVendor)
	r.publish("")
	var err error
	r.service, err = New(t.Context(), r.workspace, slog.New(slog.DiscardHandler))
	r.check(err)
	r.server = httptest.NewServer(localserver.Guard(localserver.Options{Address: "127.0.0.1:0"}, r.service))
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
}

func (r *rig) send(method, target, body string) (reply, error) {
	request, err := http.NewRequestWithContext(r.Context(), method, r.server.URL+target, strings.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	response, err := r.server.Client().Do(request)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header.Get(releaseHeader), string(content)}, err
}

func (r *rig) ask(method, target, body string) reply {
	r.Helper()
	got, err := r.send(method, target, body)
	r.check(err)
	return got
}
