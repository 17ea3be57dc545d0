package reviewpage

import (
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"

	"github.com/placegate/placegate/stages/stories"
)

// briefing serves the live release's own page, whose style is inline and which has no script.
func (s *site) briefing(w http.ResponseWriter, _ *http.Request) error {
	live, err := s.options.Workspace.Manifest("")
	if err != nil {
		return err
	}
	page, err := os.ReadFile(filepath.Join(s.options.Workspace.ReleaseDir(live), stories.BriefingPage))
	if errors.Is(err, fs.ErrNotExist) {
		http.Error(w, "The live release has no briefing. Set news.beat or news.enabled, and run again.", http.StatusNotFound)
		return nil
	}
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
	_, err = w.Write(page)
	return err
}
