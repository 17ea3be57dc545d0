package review

import (
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"regexp"
	"slices"

	"github.com/placegate/placegate/schemas"
)

// maxCropBytes is ten times a whole page at print resolution.
const maxCropBytes = 32 << 20

var (
	sha256Text = regexp.MustCompile(`^[0-9a-f]{64}$`)
	// cropTypes leave out SVG, which can carry scripts.
	cropTypes = []string{"image/png", "image/jpeg", "image/gif", "image/webp"}
)

// Crop returns an image that a question cites, and its media type. Anything else, in the evidence store or not, is fs.ErrNotExist.
func (d *Desk) Crop(hash string) (image []byte, mediaType string, err error) {
	live, err := d.liveRelease()
	if err != nil {
		return nil, "", err
	}
	cites := func(verdict *schemas.Verdict) bool {
		return slices.ContainsFunc(verdict.Evidence, func(evidence schemas.Evidence) bool { return evidence.Crop == hash })
	}
	isCited := func(topic *topic) bool { return slices.ContainsFunc(topic.verdicts, cites) }
	if !sha256Text.MatchString(hash) || !slices.ContainsFunc(live.topics, isCited) {
		return nil, "", fmt.Errorf("no question cites that crop: %w", fs.ErrNotExist)
	}
	file, err := os.Open(d.workspace.EvidencePath(hash))
	if err != nil {
		return nil, "", err
	}
	defer file.Close()
	if image, err = io.ReadAll(io.LimitReader(file, maxCropBytes+1)); err != nil {
		return nil, "", err
	}
	if mediaType = http.DetectContentType(image); len(image) > maxCropBytes || !slices.Contains(cropTypes, mediaType) {
		return nil, "", fmt.Errorf("the crop is not an image of up to 32 MiB: %w", fs.ErrNotExist)
	}
	return image, mediaType, nil
}
