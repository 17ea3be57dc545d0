package extract

import (
	"strconv"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/hours"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/packed"
	"github.com/placegate/placegate/stages/internal/tagrules"
)

// packPlace and unpacker.place mirror each other, piece by piece.
func (b *builder) packPlace(head recordHead, object *osmdata.Object, class tagrules.Class, shape *shape, schedule *hours.Schedule) {
	w := &b.record
	head.start(w, 1)
	if head.isLabel {
		packGeometry(w, shape.geometry)
	}

	w.Count(int(object.Edit.Version))
	osmdata.PackRef(w, shape.newestOf)
	osmdata.PackEdit(w, shape.newest)

	w.Count(len(shape.missing))
	for _, ref := range shape.missing {
		osmdata.PackRef(w, ref)
	}

	w.Bool(schedule != nil)
	if schedule != nil {
		week := schedule.Week(b.week)
		w.Count(len(week))
		for _, interval := range week {
			w.Int(int64(interval.Opens))
			w.Int(int64(interval.Closes))
		}
	}

	b.wordWriter.Write(w, string(class.Kind))
	b.wordWriter.Write(w, class.Tag.Key)
	b.wordWriter.Write(w, string(shape.status))
	w.Text(class.Tag.Value)
	w.Text(string(memberWithRole(object, roleLabel)))
	w.Text(string(memberWithRole(object, roleAdminCentre)))
	w.Count(len(object.Tags))
	for _, tag := range object.Tags {
		b.wordWriter.Write(w, tag.Key)
		w.Text(tag.Value)
	}
}

// place reuses the tags and the pointed-to values that row already has.
func (u *unpacker) place(head recordHead, r *packed.Reader, row *schemas.Place) {
	lon, lat, box, tags := row.Lon, row.Lat, row.BBox, row.Tags.Pairs
	*row = schemas.Place{}
	row.SourceID = u.sourceID(head.ref)
	if head.isLabel {
		row.Lon, row.Lat = reuse(lon, head.at.Lon), reuse(lat, head.at.Lat)
		u.setGeometry(row, u.geometry(r), box)
	}

	row.Version = int32(r.Count())
	if ref, edit := osmdata.UnpackRef(r), osmdata.UnpackEdit(r); edit.Time != 0 {
		if row.NewestEdit = row.SourceID; ref != head.ref {
			row.NewestEdit = u.sourceID(ref)
		}
		row.NewestEditVersion = int32(edit.Version)
		row.NewestEditChangeset = int64(edit.Changeset)
		row.NewestEditAt = time.Unix(int64(edit.Time), 0).UnixMilli()
	}

	for range r.Count() {
		row.Missing = append(row.Missing, u.sourceID(osmdata.UnpackRef(r)))
	}

	if r.Bool() {
		row.OpenMinutes = make([]schemas.Interval, r.Count())
		for i := range row.OpenMinutes {
			row.OpenMinutes[i] = schemas.Interval{Opens: int32(r.Int()), Closes: int32(r.Int())}
		}
	}

	r.Share(u.text(r.Rest()))
	row.Kind = schemas.Kind(u.words.Read(r))
	row.CategoryKey = u.words.Read(r)
	row.GeometryStatus = schemas.GeometryStatus(u.words.Read(r))
	row.Category = r.Text()
	row.LabelNode = schemas.SourceID(r.Text())
	row.AdminCentre = schemas.SourceID(r.Text())
	row.Tags.Pairs = tags[:0]
	for range r.Count() {
		setTag(row, u.words.Read(r), r.Text())
	}
}

func memberWithRole(object *osmdata.Object, role string) schemas.SourceID {
	for _, member := range object.Members {
		if member.Role == role && member.Type == osmdata.Node {
			return member.SourceID()
		}
	}
	return ""
}

// setTag adds a tag to a row, and fills any column that repeats it.
func setTag(row *schemas.Place, key, value string) {
	row.Tags.Pairs = append(row.Tags.Pairs, schemas.Tag{Key: key, Value: value})
	switch language, isName := strings.CutPrefix(key, "name:"); {
	case key == "name":
		row.Name = value
	case key == "admin_level":
		if level, err := strconv.ParseUint(strings.TrimSpace(value), 10, 8); err == nil {
			row.AdminLevel = int32(level)
		}
	case isName && isLanguage(language):
		if row.Names == nil {
			row.Names = map[string]string{}
		}
		row.Names[language] = value
	}
}

// isLanguage tells "fr" and "zh-Hant" from suffixes such as "left", "etymology" and "en:pronunciation".
func isLanguage(suffix string) bool {
	const shortest, longest = 2, 3
	letters := len(suffix) - len(strings.TrimLeft(suffix, "abcdefghijklmnopqrstuvwxyz"))
	if letters < shortest || letters > longest || strings.Contains(suffix, ":") {
		return false
	}
	return letters == len(suffix) || suffix[letters] == '-' || suffix[letters] == '_'
}

func reuse[T any](old *T, value T) *T {
	if old == nil {
		old = new(T)
	}
	*old = value
	return old
}
