package post

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
)

const maxImageBytes = 32 << 20

// imageTypes leaves out SVG, which can hold scripts.
var imageTypes = []string{"image/png", "image/jpeg", "image/gif", "image/webp"}

var errOutside = errors.New("it lies outside the article's folder; copy it there")

func isOnWeb(source string) bool {
	address, err := url.Parse(source)
	return err == nil && address.Host != "" && (address.Scheme == "https" || address.Scheme == "http")
}

// prepareImage keeps an image's bytes, and completes its alt text and caption. An image on the web is never fetched.
func prepareImage(ctx context.Context, use imageUse, title string, helper assistant, dir string) (schemas.PostImage, *Fault, error) {
	image := schemas.PostImage{Source: use.source, Alt: use.alt, Caption: use.caption}
	lacksWords := func() bool { return image.Alt == "" || image.Caption == "" && use.isFigure }
	var failure error
	if !isOnWeb(use.source) {
		content, err := readImage(dir, use.source)
		if err != nil {
			return image, new(faultf(fieldImage, "the image %.80q cannot be used: %v", use.source, err)), nil
		}
		image.MediaType = http.DetectContentType(content)
		if image.SHA256, err = helper.workspace.KeepEvidence(content); err != nil {
			return image, nil, fmt.Errorf("keeping the image %s: %w", use.source, err)
		}
		if lacksWords() {
			var seen imageWords
			seen, failure = helper.describeImage(ctx, content, title)
			image.Alt, image.Caption = cmp.Or(image.Alt, oneLine(seen.Alt)), cmp.Or(image.Caption, oneLine(seen.Caption))
		}
	}
	if !lacksWords() {
		return image, nil, ctx.Err()
	}
	lacking := "alt text"
	if image.Alt != "" {
		lacking = "a caption"
	}
	fault := faultf(fieldImage, `the image %.80q needs %s; write it as ![what it shows](%.80s "Caption")`, use.source, lacking, use.source)
	if failure != nil {
		fault.Message += fmt.Sprintf(" (%v)", failure)
	}
	return image, &fault, ctx.Err()
}

// readImage reads an image inside a folder. Neither a path nor a symbolic link can lead it out.
func readImage(dir, source string) ([]byte, error) {
	path := filepath.FromSlash(strings.ReplaceAll(source, `\`, "/"))
	switch scheme, _, hasScheme := strings.Cut(source, ":"); {
	case hasScheme && scheme == "data":
		return nil, errors.New("it is embedded in the text; save it as a file beside the article")
	case dir == "":
		return nil, errors.New("this article has no folder; give a web address, or approve it as a file with its images beside it")
	case hasScheme && scheme == "file", !filepath.IsLocal(path):
		return nil, errOutside
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	info, err := root.Stat(path)
	if unescaped, escapeErr := url.PathUnescape(path); errors.Is(err, fs.ErrNotExist) && escapeErr == nil {
		path = unescaped
		info, err = root.Stat(path)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no such file in %s", dir)
	case errors.Is(err, fs.ErrPermission):
		return nil, err
	case err != nil:
		// The library has no name for the error of a path that escapes.
		return nil, errOutside
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a file")
	case info.Size() > maxImageBytes:
		return nil, errors.New("it is over 32 MiB; make it smaller")
	}
	content, err := root.ReadFile(path)
	if err == nil && !slices.Contains(imageTypes, http.DetectContentType(content)) {
		return nil, errors.New("it is not a PNG, JPEG, GIF or WebP file")
	}
	return content, err
}
