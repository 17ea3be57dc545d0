package editor

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/edits"
	"github.com/placegate/placegate/stages/internal/journal"
)

// MaxImageBytes is the size of the largest image that can be added.
const MaxImageBytes = 32 << 20

// anyoneMayWrite leaves it to the umask who shares a workspace.
const anyoneMayWrite = 0o666

var imageEndings = map[string]string{"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp"}

// Upload is an image that an editor adds to an article.
type Upload struct {
	// Name is that of its file.
	Name    string
	Content []byte
}

// folder is where the paths of a draft's images start.
func (d *Desk) folder(id schemas.DraftID) string {
	return filepath.Join(d.workspace.Dir, "drafts", string(id))
}

// withImage keeps an image, and returns the draft's text with it under the title.
func (d *Desk) withImage(draft *schemas.Draft, upload Upload) (string, error) {
	ending := imageEndings[http.DetectContentType(upload.Content)]
	switch {
	case draft.ID == "":
		return "", journal.Refusef("an image can be added only to a draft")
	case len(upload.Content) > MaxImageBytes:
		return "", journal.Refusef("the image %.80q is over 32 MiB; make it smaller", upload.Name)
	case ending == "":
		return "", journal.Refusef("%.80q is not a PNG, JPEG, GIF or WebP file", upload.Name)
	}
	hash, err := d.workspace.KeepEvidence(upload.Content)
	if err != nil {
		return "", err
	}
	const longestStem, hashDigits = 40, 8
	stem := []rune(strings.ReplaceAll(strings.Join(edits.Words(strings.TrimSuffix(upload.Name, path.Ext(upload.Name))), "-"), " ", "-"))
	image := schemas.PostImage{SHA256: hash}
	image.Source = cmp.Or(string(stem[:min(len(stem), longestStem)]), "image") + "-" + hash[:hashDigits] + ending
	if err := d.keepImages(draft.ID, []schemas.PostImage{image}); err != nil {
		return "", err
	}
	front := frontMatter.FindString(draft.Text)
	first, rest, _ := strings.Cut(strings.TrimPrefix(draft.Text, front), "\n\n")
	return front + strings.TrimSpace(first) + "\n\n" + imageMarkdown(image) + "\n\n" + rest, nil
}

// keepImages copies some images from the evidence to a draft's folder, so that the draft needs no other.
func (d *Desk) keepImages(id schemas.DraftID, images []schemas.PostImage) error {
	for _, image := range images {
		source := localPath(image.Source)
		if image.SHA256 == "" || !filepath.IsLocal(source) {
			continue
		}
		content, err := os.ReadFile(d.workspace.EvidencePath(image.SHA256))
		if err != nil {
			return err
		}
		target := filepath.Join(d.folder(id), source)
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), os.ModePerm), os.WriteFile(target, content, anyoneMayWrite)); err != nil {
			return err
		}
	}
	return nil
}

// Image returns an image in a draft's folder, and its media type. Anything else is fs.ErrNotExist.
func (d *Desk) Image(id schemas.DraftID, source string) (content []byte, mediaType string, err error) {
	if !strings.HasPrefix(string(id), draftPrefix) || filepath.Base(string(id)) != string(id) {
		return nil, "", fs.ErrNotExist
	}
	file, err := os.OpenInRoot(d.folder(id), localPath(source))
	if err != nil {
		return nil, "", fs.ErrNotExist
	}
	defer file.Close()
	content, err = io.ReadAll(io.LimitReader(file, MaxImageBytes))
	if mediaType = http.DetectContentType(content); err != nil || imageEndings[mediaType] == "" {
		return nil, "", fs.ErrNotExist
	}
	return content, mediaType, nil
}

func localPath(source string) string {
	return filepath.FromSlash(strings.ReplaceAll(source, `\`, "/"))
}
