// Package pdf reads and draws the pages of a PDF. PDFium does the work as WebAssembly, with no files or network in reach and
// within a fixed memory, so a hostile file can only fail.
package pdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	// MemoryBytes is the most that one document may take, and maxOpen how many are worked on at once.
	MemoryBytes = 512 << 20
	maxOpen     = 2
	// wasmPageBytes is the unit of a module's memory.
	wasmPageBytes = 64 << 10
)

// The faults of a file.
var (
	ErrEncrypted  = errors.New("the PDF needs a password")
	ErrDamaged    = errors.New("the PDF is damaged")
	ErrTooComplex = errors.New("the PDF is too complex")
)

// Engine opens PDFs. It starts when first used, and is safe for concurrent use.
type Engine struct {
	// CacheDir keeps the compiled module, which takes some seconds to make. If it cannot be written, each start compiles.
	CacheDir string

	mutex sync.Mutex
	pool  pdfium.Pool
	cache wazero.CompilationCache
}

func (e *Engine) start() (pdfium.Pool, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.pool != nil {
		return e.pool, nil
	}
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(MemoryBytes / wasmPageBytes).
		WithCloseOnContextDone(true)
	if e.CacheDir != "" {
		if cache, err := wazero.NewCompilationCacheWithDir(e.CacheDir); err == nil {
			// Of several processes that start together, one compiles.
			lock := flock.New(filepath.Join(e.CacheDir, "lock"))
			defer lock.Close()
			if lock.Lock() == nil {
				if e.pool, err = newPool(config.WithCompilationCache(cache)); err == nil {
					e.cache = cache
					return e.pool, nil
				}
				removeCompiled(e.CacheDir)
			}
		}
	}
	var err error
	if e.pool, err = newPool(config); err != nil {
		return nil, fmt.Errorf("starting the PDF engine: %w", err)
	}
	return e.pool, nil
}

// removeCompiled clears a cache that would not load, so that the next start fills it again.
func removeCompiled(cacheDir string) {
	folders, _ := filepath.Glob(filepath.Join(cacheDir, "wazero-*"))
	for _, folder := range folders {
		_ = os.RemoveAll(folder) // At worst, the next start compiles too.
	}
}

func newPool(config wazero.RuntimeConfig) (pdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		MaxTotal: maxOpen, MaxIdle: maxOpen,
		// Without the machine's fonts, a page is drawn alike everywhere.
		FSConfig:      wazero.NewFSConfig(),
		RuntimeConfig: config, Stdout: io.Discard, Stderr: io.Discard,
	})
}

// Close frees the engine, once no document is open.
func (e *Engine) Close() {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.pool != nil {
		_ = e.pool.Close() // It holds only memory.
	}
	if e.cache != nil {
		_ = e.cache.Close(context.Background())
	}
	e.pool, e.cache = nil, nil
}

// With opens a file for as long as a function runs, or until the time allowed is up.
func (e *Engine) With(ctx context.Context, file []byte, allowed time.Duration, use func(*Document) error) error {
	pool, err := e.start()
	if err != nil {
		return err
	}
	instance, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	limited, cancel := context.WithTimeout(ctx, allowed)
	killed := make(chan struct{})
	context.AfterFunc(limited, func() {
		_ = instance.Kill() // Each file has an instance of its own, so nothing needs closing in order.
		close(killed)
	})
	document, err := open(instance, file)
	if err == nil {
		err = use(document)
	}
	isLate := limited.Err() != nil
	cancel()
	<-killed
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case isLate:
		return fmt.Errorf("%w: it was not read within %.0f seconds", ErrTooComplex, allowed.Seconds())
	}
	return err
}

func open(instance pdfium.Pdfium, file []byte) (*Document, error) {
	opened, err := instance.OpenDocument(&requests.OpenDocument{File: &file})
	if errors.Is(err, pdfiumerrors.ErrPassword) || errors.Is(err, pdfiumerrors.ErrSecurity) {
		return nil, ErrEncrypted
	} else if err != nil {
		return nil, fault(err)
	}
	count, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil || count.PageCount <= 0 {
		return nil, fmt.Errorf("%w: it has no pages", ErrDamaged)
	}
	return &Document{Pages: count.PageCount, pdfium: instance, handle: opened.Document}, nil
}

// fault words a failure of PDFium without its stack trace. It traps when its memory runs out.
func fault(err error) error {
	switch {
	case errors.Is(err, ErrTooComplex):
		return err
	case strings.Contains(err.Error(), "wasm error"), strings.Contains(err.Error(), "exit_code"):
		return fmt.Errorf("%w: it cannot be read within %d MiB of memory", ErrTooComplex, MemoryBytes>>20)
	}
	return ErrDamaged
}
