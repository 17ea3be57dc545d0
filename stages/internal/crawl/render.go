package crawl

import (
	"context"
	"errors"
)

func (c *Crawler) render(context.Context, download) ([]byte, error) {
	return nil, errors.ErrUnsupported
}
