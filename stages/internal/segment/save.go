package segment

import (
	"cmp"
	"context"
	"maps"
	"math/bits"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

const (
	// A tier holds the segments whose sizes lie within one power of eight, and eight of them become one of the next.
	// So a document is indexed at most once for each tier.
	tierBits  = 3
	tierWidth = 1 << tierBits
	// A segment is written anew once a quarter of it is struck out.
	wasteShare = 4
)

// Save merges the segments that are due, embeds passages if there is an embedder, and adds the archive to the release.
func (s *Store) Save(ctx context.Context, embedder *Embedder) error {
	due := s.due()
	for _, earlier := range due {
		if err := s.dissolve(ctx, earlier); err != nil {
			return err
		}
	}
	// DuckDB refuses a view over no files. The empty segment is due as soon as there is another.
	if len(due) == len(s.earlier) && len(s.fresh) == 0 {
		if err := s.begin(); err != nil {
			return err
		}
	}
	if err := s.finish(); err != nil {
		return err
	}
	kept := slices.DeleteFunc(s.all(), func(each *segment) bool { return slices.Contains(due, each) })
	if err := s.embed(ctx, kept, embedder); err != nil {
		return err
	}
	s.Close()
	var rows []schemas.Segment
	for _, each := range kept {
		if err := s.release(each); err != nil {
			return err
		}
		each.Withdrawn = each.withdrawn()
		rows = append(rows, each.Segment)
	}
	return pipeline.Write(s.env, schemas.Segments, rows)
}

// due returns the earlier segments whose documents move to new ones tonight, in order.
func (s *Store) due() []*segment {
	tiers := map[int][]*segment{}
	for _, earlier := range s.earlier {
		tiers[earlier.tier()] = append(tiers[earlier.tier()], earlier)
	}
	return slices.DeleteFunc(slices.Clone(s.earlier), func(earlier *segment) bool {
		documents, tier := len(earlier.gone), earlier.tier()
		if documents == 0 {
			return len(s.fresh) == 0
		}
		isWasteful := (documents-earlier.live())*wasteShare >= documents
		isCrowded := tier != topTier && len(tiers[tier]) >= tierWidth
		return !s.purged[earlier] && !isWasteful && !isCrowded
	})
}

// topTier is that of the segments which are at least half full, and are never merged.
const topTier = -1

func (s *segment) tier() int {
	if s.Documents >= maxDocuments/2 || s.TextBytes >= maxTextBytes/2 {
		return topTier
	}
	return (bits.Len32(uint32(s.Documents)) - 1) / tierBits
}

func (s *Store) dissolve(ctx context.Context, earlier *segment) error {
	if earlier.live() == 0 {
		return nil
	}
	return earlier.eachDocument(func(row int, document *schemas.Document) error {
		if earlier.gone[row] {
			return nil
		}
		s.Work.Moved++
		earlier.gone[row] = true
		return cmp.Or(s.add(document, versionOf(document), location{earlier, row}), ctx.Err())
	})
}

func (s *Store) release(kept *segment) (err error) {
	for _, file := range slices.Sorted(maps.Keys(kept.paths)) {
		if kept.made[file] {
			err = s.env.MoveFile(kept.nameOf(file), kept.paths[file])
		} else {
			err = s.env.CarryFile(kept.nameOf(file))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
