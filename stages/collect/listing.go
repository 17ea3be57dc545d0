package collect

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/doctext"
)

// listing is the files of a local source. A file that cannot be an input is a problem instead, so that it stops no run.
type listing struct {
	Files    []localFile
	Problems []schemas.Problem
}

type localFile struct {
	// Path is the stage's input, and Name the part of it below the source's folder, with slashes.
	Path, Name string
}

var (
	// clutterEndings are those of downloads under way, of backups, and of the indexes of mail programs.
	clutterEndings = []string{".part", ".crdownload", ".download", ".tmp", "~", ".msf", ":zone.identifier"}
	clutterNames   = []string{"thumbs.db", "desktop.ini", "__macosx", "table_of_contents"}
	// assetEndings are those of the folder in which a browser puts a saved page's images and scripts.
	assetEndings = []string{"_files", "_fichiers", "-Dateien", "_archivos", "_arquivos", "_bestanden", "_file"}
)

// lister lists one source.
type lister struct {
	found    schemas.Folder
	source   Source
	maxBytes int64
}

// listingOf names what list found.
func listingOf(source Source, folder schemas.Folder) listing {
	found := listing{Problems: asProblems(folder.Refused)}
	for _, path := range folder.Files {
		name, err := filepath.Rel(source.path(), path)
		if err != nil || name == "." {
			name = filepath.Base(path)
		}
		found.Files = append(found.Files, localFile{Path: path, Name: filepath.ToSlash(name)})
	}
	return found
}

func asProblems(refused []schemas.RefusedFile) (problems []schemas.Problem) {
	for _, each := range refused {
		problems = append(problems, schemas.Problem{SourceID: each.SourceID, Reason: each.Reason, Detail: each.Detail})
	}
	return problems
}

// asRefused gives problems the form in which they are stored, as JSON, which has only UTF-8.
func asRefused(problems []schemas.Problem) (refused []schemas.RefusedFile) {
	for _, each := range problems {
		detail := strings.ToValidUTF8(each.Detail, "?")
		refused = append(refused, schemas.RefusedFile{SourceID: each.SourceID, Reason: each.Reason, Detail: detail})
	}
	return refused
}

func list(source Source, options Options) schemas.Folder {
	if source.path() == "" {
		return schemas.Folder{}
	}
	l := &lister{source: source, maxBytes: options.Crawl.MaxBytes()}
	root := source.path()
	if !filepath.IsAbs(root) {
		root = filepath.Join(options.Dir, root)
	}
	switch info, err := os.Stat(root); {
	case err != nil:
		l.unreadable("", err)
	case !info.IsDir():
		l.addFile(root, localFile{Path: source.path(), Name: filepath.Base(root)}, info)
	case holds(root, cmp.Or(options.Dir, ".")):
		l.unreadable("", errors.New("the folder holds the workspace itself; name one beside or inside it"))
	case source.Mail != "" && isFolder(root, "cur") && isFolder(root, "new"):
		l.walk(root, "cur")
		l.walk(root, "new")
	default:
		l.walk(root, "")
	}
	return l.found
}

func (l *lister) walk(root, folder string) {
	entries, err := os.ReadDir(filepath.Join(root, folder))
	if err != nil {
		l.unreadable(folder, err)
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		located := filepath.Join(root, name)
		switch info, err := entry.Info(); {
		case isClutter(located, entry), errors.Is(err, fs.ErrNotExist):
		case err != nil:
			l.unreadable(name, err)
		case !utf8.ValidString(name):
			l.unreadable(strings.ToValidUTF8(name, "?"), errors.New("its name is not UTF-8; rename it"))
		case info.IsDir():
			l.walk(root, name)
		default:
			l.addFile(located, localFile{Path: filepath.Join(l.source.path(), name), Name: name}, info)
		}
	}
}

func (l *lister) addFile(located string, file localFile, info fs.FileInfo) {
	// A link would let whoever can drop files have any other file of the machine read, and perhaps published.
	if !info.Mode().IsRegular() {
		l.unreadable(file.Name, errors.New("it is a link or a device, not a file"))
		return
	}
	if info.Size() > l.maxBytes && l.source.Folder != "" && !isMailFile(file.Name) {
		l.fail(file.Name, failure(doctext.ReasonTooLarge, "%s: %s", file.Path, overMaxSize(l.maxBytes)))
		return
	}
	opened, err := os.Open(located)
	if err != nil {
		l.unreadable(file.Name, err)
		return
	}
	opened.Close()
	l.found.Files = append(l.found.Files, file.Path)
}

func overMaxSize(maxBytes int64) string {
	return "it is larger than crawl.max_size, " + humanize.Bytes(uint64(maxBytes))
}

func (l *lister) unreadable(name string, err error) {
	// The path in the error depends on where the command was run.
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		err = fault.Err
	}
	l.fail(name, failure(reasonUnreadable, "%s: %v", filepath.Join(l.source.path(), name), err))
}

func (l *lister) fail(name string, err error) {
	problem := crawl.Problem(recordID(l.source.SourceName(), name), err)
	l.found.Refused = append(l.found.Refused, asRefused([]schemas.Problem{problem})...)
}

func isClutter(located string, entry fs.DirEntry) bool {
	name := strings.ToLower(entry.Name())
	if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || slices.Contains(clutterNames, name) {
		return true
	}
	if !entry.IsDir() {
		return slices.ContainsFunc(clutterEndings, func(ending string) bool { return strings.HasSuffix(name, ending) })
	}
	return slices.ContainsFunc(assetEndings, func(ending string) bool {
		page, found := strings.CutSuffix(located, ending)
		return found && (exists(page+".html") || exists(page+".htm"))
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(parts ...string) bool {
	info, err := os.Stat(filepath.Join(parts...))
	return err == nil && info.IsDir()
}

// holds reports whether a folder is another, or lies above it.
func holds(outer, inner string) bool {
	outer, outerErr := filepath.Abs(outer)
	inner, innerErr := filepath.Abs(inner)
	below, err := filepath.Rel(outer, inner)
	return errors.Join(outerErr, innerErr, err) == nil && filepath.IsLocal(below)
}
