package extract

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/extsort"
	"github.com/placegate/placegate/stages/internal/hours"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/packed"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/tagrules"
)

// The faults that are found in an object's tags.
const (
	reasonInvalidText     schemas.Reason = "invalid_text"
	reasonRepeatedTag     schemas.Reason = "repeated_tag"
	reasonUnreadableHours schemas.Reason = "unreadable_opening_hours"
	reasonDoubtfulHours   schemas.Reason = "doubtful_opening_hours"
)

// builder turns objects into sort records, on one goroutine.
type builder struct {
	*job
	shaper                                    shaper
	placeBuffer, featureBuffer, problemBuffer *extsort.Buffer
	// added counts the places so far.
	added int64

	record     packed.Writer
	wordWriter *packed.GlossaryWriter
	problems   []finding
}

// finding is a problem of the object in hand.
type finding struct {
	reason schemas.Reason
	detail string
}

func (j *job) newBuilder(parts *partIndex, sorters sorters) *builder {
	return &builder{
		job:           j,
		wordWriter:    j.words.NewWriter(),
		shaper:        shaper{parts: parts.newReader(j.budget.pageCache)},
		placeBuffer:   sorters.places.NewBuffer(j.budget.placeSort),
		featureBuffer: sorters.features.NewBuffer(j.budget.smallSort),
		problemBuffer: sorters.problems.NewBuffer(j.budget.smallSort),
	}
}

func (b *builder) addBlock(ctx context.Context, block *osmdata.Block) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	for i := range block.Objects {
		object := &block.Objects[i]
		if b.within.isOutlinedBy(object.Ref) {
			// The outline is wanted whether or not it is selected, and as an area whatever its tags.
			block.UnpackNodes(object)
			b.within.setOutline(b.shaper.build(object, tagrules.Class{Kind: schemas.KindBoundary}))
		}
		// Unpacking the nodes of a way costs more than ruling it out.
		if !b.selector.MaySelect(object.Tags) {
			continue
		}
		block.UnpackNodes(object)
		if class, selected := b.selector.Select(object); selected {
			if err := b.add(object, class, block.ValidText); err != nil {
				return err
			}
		}
	}
	return b.shaper.parts.err()
}

func (b *builder) add(object *osmdata.Object, class tagrules.Class, textChecked bool) error {
	b.added++
	b.problems = b.problems[:0]
	shape := b.shaper.build(object, class)
	if shape.fault != nil {
		b.report(shape.fault.Reason, shape.fault.Detail)
	}
	if !textChecked {
		b.mendText(object.Tags)
		class.Tag.Value = validText(class.Tag.Value)
	}
	object.Tags = b.dropRepeatedKeys(object.Tags)
	schedule := b.readHours(object.Tags)

	head := recordHead{ref: object.Ref, at: spatial.Point{Lon: math.NaN(), Lat: math.NaN()}}
	if shape.geometry != nil {
		head.at, head.isLabel = spatial.LabelPoint(shape.geometry), true
	} else if shape.near != osmdata.Nowhere {
		head.at.Lon, head.at.Lat = shape.near.Degrees()
	}
	key := head.key()

	b.packPlace(head, object, class, shape, schedule)
	err := b.placeBuffer.Add(key, b.record.Data)
	if labels := tagrules.Labels(object.Tags, schedule); len(labels) > 0 {
		b.packFeatures(head, labels)
		err = errors.Join(err, b.featureBuffer.Add(key, b.record.Data))
	}
	if len(b.problems) > 0 {
		b.packProblems(head)
		err = errors.Join(err, b.problemBuffer.Add(key, b.record.Data))
	}
	return err
}

func (b *builder) report(reason schemas.Reason, detail string) {
	b.problems = append(b.problems, finding{reason, detail})
}

// mendText makes tags valid UTF-8, without which Parquet readers refuse the whole column.
func (b *builder) mendText(tags osmdata.Tags) {
	for i, tag := range tags {
		if !utf8.ValidString(tag.Key) || !utf8.ValidString(tag.Value) {
			b.report(reasonInvalidText, fmt.Sprintf("the tag %+q=%+q is not UTF-8; its bad bytes became U+FFFD", tag.Key, tag.Value))
			tags[i] = osmdata.Tag{Key: validText(tag.Key), Value: validText(tag.Value)}
		}
	}
}

// dropRepeatedKeys keeps the first value of each key, since a map column can hold only one.
func (b *builder) dropRepeatedKeys(tags osmdata.Tags) osmdata.Tags {
	if !mayRepeatKeys(tags) {
		return tags
	}
	values := make(map[string]string, len(tags))
	return slices.DeleteFunc(tags, func(tag osmdata.Tag) bool {
		first, repeated := values[tag.Key]
		if !repeated {
			values[tag.Key] = tag.Value
		} else if first != tag.Value {
			b.report(reasonRepeatedTag, fmt.Sprintf("the key %q has two values; %q was left out", tag.Key, tag.Value))
		}
		return repeated
	})
}

// mayRepeatKeys compares every pair of keys, which for the usual few costs far less than a map.
func mayRepeatKeys(tags osmdata.Tags) bool {
	const few = 32
	if len(tags) > few {
		return true
	}
	for i, tag := range tags {
		for _, earlier := range tags[:i] {
			if earlier.Key == tag.Key {
				return true
			}
		}
	}
	return false
}

func validText(text string) string {
	return strings.ToValidUTF8(text, string(utf8.RuneError))
}

// readHours returns the opening hours, or nil if they are unknown.
func (b *builder) readHours(tags osmdata.Tags) *hours.Schedule {
	value := tags.Find("opening_hours")
	if value == "" {
		return nil
	}
	schedule, err := hours.Parse(value)
	if err != nil {
		b.report(reasonUnreadableHours, fmt.Sprintf("%q: %v", value, err))
		return nil
	}
	for _, warning := range schedule.Warnings() {
		b.report(reasonDoubtfulHours, fmt.Sprintf("%q: %s", value, warning))
	}
	return schedule
}
