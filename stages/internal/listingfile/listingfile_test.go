package listingfile_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/stages/internal/listingfile"
)

func summary(l listingfile.Listing) string {
	if l.Fault != "" {
		return l.ID + " unreadable"
	}
	return fmt.Sprintf("%s|%s|%s|%v|%v|%v", l.ID, l.Location, l.Building, l.Pin, l.PinFault != "", l.Unit)
}

func read(t *testing.T, text string) (summaries []string) {
	t.Helper()
	for listing, err := range listingfile.Stream(strings.NewReader(text), listingfile.Options{ShownPath: "stdin"}) {
		if err != nil {
			return append(summaries, err.Error())
		}
		summaries = append(summaries, summary(listing))
	}
	return summaries
}

func TestEachFormGivesTheSameListing(t *testing.T) {
	want := []string{"007|Old Harbour|Pilot Tower|&{55.5 25.25}|false|{apartment 3 0}"}
	for _, text := range []string{
		"id,location,building,lat,lon,unit_type,bedrooms\n007,Old Harbour,Pilot Tower,25.25,55.5,apartment,3",
		"Export\r\n\r\nListing ID;Community;Tower;Latitude;Lng;Property Type;Beds\r\n007; Old  Harbour ;Pilot Tower;25,25;55,5;Flat;3 B/R\r\n",
		"ref\tarea\tbuilding name\tpin\ttype\n007\tOld Harbour\tPilot Tower\t25.25, 55.5\t3 BR flat\n",
		"\ufeff" + `{"id":"007","location":{"name":"Old Harbour","lat":25.25,"lng":"55.5"},` +
			`"tower":"Pilot Tower","type":"Flat","beds":3.0,"sqm":NaN}`,
		`{"id":"007","properties":{"area":"Old Harbour","tower":"Pilot\nTower","unit_type":"3br apt"},"type":"Feature",` +
			`"geometry":{"type":"Point","coordinates":[55.5,25.25]}}`,
		"[\n" + `{"id":"007","location":"Old Harbour","building":"Pilot Tower","lat":25.25,"lon":55.5,"unit_type":"3 bed flat"}` + "\n]",
	} {
		if got := read(t, text); !slices.Equal(got, want) {
			t.Errorf("%s\ngives %q", text, got)
		}
	}
}

func TestABadRowSpoilsOnlyItself(t *testing.T) {
	const bare = "|<nil>|false|{ -1 0}"
	long := strings.Repeat("x", listingfile.MaxLineBytes)
	for text, want := range map[string][]string{
		"id,location,lat,lon\n1,A,0,0\n2,B,,\n3,C,N/A,-\n4,D,north,5\n5,E,1,2,3\n,F,,\n7," + long + ",,\n8,H,1,\n": {
			"1|A|" + bare, "2|B|" + bare, "3|C|" + bare, "4|D||<nil>|true|{ -1 0}", "5 unreadable", "row 6|F|" + bare, "7 unreadable",
			"8|H||<nil>|true|{ -1 0}",
		},
		"oops\n{\"location\":\"A\"}\n\n{\"id\":\n[1]\n{\"x\":\"" + long + "\"}\n{\"id\":9,\"community\":\"B\",\"lat\":null}{}\n{\"id\":9}": {
			"row 1 unreadable", "2|A|" + bare, "row 3 unreadable", "row 4 unreadable", "row 5 unreadable", "row 6 unreadable", "9||" + bare,
		},
		"id,location,building\n1,\"A,\n2,B,\n3,\"C, D\",\"E\nF\"\n4,G,\"H\n5,I,\n": {
			"1 unreadable", "2|B|" + bare, "3|C, D|E F" + bare, "4 unreadable", "5|I|" + bare,
		},
		"":              nil,
		"id,location\n": nil,
	} {
		if got := read(t, text); !slices.Equal(got, want) {
			t.Errorf("%.80q\ngives %q,\nwant  %q", text, got, want)
		}
	}
}

func TestABadFileIsAnError(t *testing.T) {
	for text, want := range map[string]string{
		"id,price\n1,2\n":          "there is no location column",
		"id,location,lat\n1,A,2\n": "only one of the columns lat and lon",
	} {
		if got := read(t, text); len(got) != 1 || !strings.HasPrefix(got[0], "stdin: ") || !strings.Contains(got[0], want) {
			t.Errorf("%q gives %q, want %s", text, got, want)
		}
	}
}

func TestALineIsYieldedBeforeTheStreamEnds(t *testing.T) {
	reader, writer := io.Pipe()
	defer reader.Close()
	go fmt.Fprintln(writer, `{"id": "first"}`)
	for listing, err := range listingfile.Stream(reader, listingfile.Options{}) {
		if err != nil || listing.ID != "first" {
			t.Errorf("got %+v, %v", listing, err)
		}
		break
	}
}
