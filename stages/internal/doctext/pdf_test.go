package doctext

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placegate/placegate/schemas"
)

// shared starts the engine once for all tests.
var shared = New(Options{})

func stream(dictionary string, content []byte) string {
	return fmt.Sprintf("<<%s /Length %d>>\nstream\n%s\nendstream", dictionary, len(content), content)
}

// file numbers objects from 1, of which the first is the catalogue.
func file(trailer string, objects ...string) []byte {
	out := bytes.NewBufferString("%PDF-1.7\n")
	table := "0000000000 65535 f \n"
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", out.Len())
		fmt.Fprintf(out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(out, "xref\n0 %d\n%strailer\n<</Root 1 0 R /Size %[1]d %[3]s>>\nstartxref\n%d\n%%%%EOF\n",
		len(objects)+1, table, trailer, out.Len())
	return out.Bytes()
}

// onePage returns the objects of a page of 600 by 400 points. Any more start at 5, and that one is the XObject /X.
func onePage(pageKeys, contents string, more ...string) []string {
	return append([]string{
		"<</Type/Catalog /Pages 2 0 R /Lang (en-GB)>>", "<</Type/Pages /Kids [3 0 R] /Count 1>>",
		"<</Type/Page /Parent 2 0 R /MediaBox [0 0 600 400] /Contents 4 0 R " + pageKeys +
			"/Resources <</XObject <</X 5 0 R>> /Font <</F <</Type/Font /Subtype/Type1 /BaseFont/Helvetica>>>>>>>>",
		contents,
	}, more...)
}

func drawing(operators string) []byte {
	return file("", onePage("", stream("", []byte(operators)))...)
}

func at(x, y int, text string) string {
	return fmt.Sprintf("BT /F 14 Tf %d %d Td (%s) Tj ET\n", x, y, text)
}

const sentence = "Alder Gate has 96 homes on 12 floors"

func read(t *testing.T, input Input) Content {
	t.Helper()
	content, err := shared.Read(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestPDFTextFollowsThePage(t *testing.T) {
	for name, test := range map[string]struct{ operators, want string }{
		"paragraphs":     {at(50, 300, "one") + at(50, 283, "two") + at(50, 200, "three"), "one\ntwo\n\nthree\n"},
		"table":          {at(300, 300, "48") + at(50, 300, "Studio"), "Studio\t48\n"},
		"columns":        {at(50, 300, "a1") + at(50, 283, "a2") + at(300, 300, "b1") + at(300, 283, "b2"), "a1\na2\n\nb1\nb2\n"},
		"spaced letters": {"BT /F 14 Tf 50 300 Td [(A)-300(L)-300(D)-300(E)-300(R)-900(G)-300(A)-300(T)-300(E)] TJ ET", "ALDER GATE\n"},
		"no spaces":      {"BT /F 14 Tf 50 300 Td [(W)80(ater)-250(front)] TJ ET", "Water front\n"},
		"shadow":         {at(50, 300, "Hall") + "BT /F 14 Tf 50.5 299.5 Td (Ha) Tj (ll) Tj ET", "Hall\n"},
		"turned":         {"BT /F 14 Tf 0 1 -1 0 50 100 Tm (Mill Road) Tj ET", "Mill Road\n"},
		"unseen":         {at(50, 300, "seen") + at(900, 300, "off the page") + "BT /F 0.2 Tf 50 90 Td (a speck) Tj ET", "seen\n"},
	} {
		got := read(t, Input{Bytes: drawing(test.operators + "\n" + at(50, 20, sentence))}).Text
		if want := test.want + "\n" + sentence + "\n\f"; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestPDFPropertiesAndLinks(t *testing.T) {
	objects := onePage("/Rotate 90 /Annots [<</Subtype/Link /Rect [0 0 9 9] /A <</S/URI /URI (https://a.example/x)>>>>]",
		stream("", []byte("BT /F 14 Tf 0 1 -1 0 50 20 Tm ("+sentence+") Tj ET")), "<</Title (Alder) /CreationDate (D:20260612093000+04'00')>>")
	got := read(t, Input{Bytes: append([]byte("\r\n"), file("/Info 5 0 R", objects...)...), MediaType: "text/html", Name: "a.txt"})
	if got.Text != sentence+"\n\f" || got.Title != "Alder" || got.Language != "en" || got.MediaType != "application/pdf" ||
		got.Published != time.Date(2026, 6, 12, 5, 30, 0, 0, time.UTC) || !slices.Equal(got.Links, []string{"https://a.example/x"}) {
		t.Errorf("got %+v", got)
	}
}

// Each file holds the lines of arabic.txt, as the program in its name prints them.
func TestArabicIsInLogicalOrder(t *testing.T) {
	want, err := os.ReadFile("testdata/arabic.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, producer := range []string{"chromium", "weasyprint", "fpdf"} {
		printed, err := os.ReadFile("testdata/arabic-" + producer + ".pdf")
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.ReplaceAll(read(t, Input{Bytes: printed}).Text, "\n\n", "\n"); !strings.HasPrefix(got, string(want)) {
			t.Errorf("%s: got\n%s", producer, got)
		}
	}
}

func BenchmarkDensePage(b *testing.B) {
	var operators strings.Builder
	for line := range 80 {
		fmt.Fprintf(&operators, "BT /F 4 Tf 20 %d Td (%s) Tj ET\n", 5+line*49/10, sentence)
	}
	page := Input{Bytes: drawing(operators.String())}
	for b.Loop() {
		if _, err := shared.Read(b.Context(), page); err != nil {
			b.Fatal(err)
		}
	}
}

func deflate(content []byte, times int) []byte {
	var packed bytes.Buffer
	writer, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed)
	for range times {
		_, _ = writer.Write(content)
	}
	writer.Close()
	return packed.Bytes()
}

// hugePNG claims 50,000 pixels a side.
func hugePNG() []byte {
	picture, _ := encodePNG(image.NewGray(image.Rect(0, 0, 1, 1)))
	binary.BigEndian.PutUint32(picture[16:], 50_000)
	binary.BigEndian.PutUint32(picture[20:], 50_000)
	binary.BigEndian.PutUint32(picture[29:], crc32.ChecksumIEEE(picture[12:29]))
	return picture
}

func TestABadFileHasAReason(t *testing.T) {
	good, hash := drawing(at(50, 300, sentence)), strings.Repeat("ab", 32)
	lock := "/ID [<01><01>] /Encrypt <</Filter/Standard /V 2 /R 3 /Length 128 /P -4 /O <" + hash + "> /U <" + hash + ">>>"
	manyPages := onePage("", stream("", nil))
	manyPages[1] = "<</Type/Pages /Count 1001 /Kids [" + strings.Repeat("3 0 R ", 1001) + "]>>"
	bomb := stream("/Filter /FlateDecode", deflate(bytes.Repeat([]byte{' '}, 1<<20), 300))
	for name, test := range map[string]struct {
		input Input
		want  schemas.Reason
	}{
		"encrypted":     {Input{Bytes: file(lock, onePage("", stream("", nil))...)}, ReasonEncrypted},
		"cut short":     {Input{Bytes: good[:60]}, ReasonDamaged},
		"no PDF":        {Input{Bytes: []byte("Not found"), Name: "a.pdf"}, ReasonDamaged},
		"empty":         {Input{MediaType: "application/pdf"}, ReasonDamaged},
		"huge":          {Input{Bytes: slices.Concat(good, make([]byte, MaxBytes))}, ReasonTooLarge},
		"many pages":    {Input{Bytes: file("", manyPages...)}, ReasonTooLarge},
		"bomb":          {Input{Bytes: file("", onePage("", bomb)...)}, ReasonTooComplex},
		"huge image":    {Input{Bytes: hugePNG()}, ReasonTooLarge},
		"cut image":     {Input{Bytes: hugePNG()[:20]}, ReasonDamaged},
		"archive":       {Input{Bytes: []byte("PK\x03\x04\x14\x00"), Name: "a.html"}, ReasonUnsupported},
		"deep page":     {Input{Bytes: bytes.Repeat([]byte("<div>"), 100_000)}, ReasonTooComplex},
		"endless page":  {Input{Bytes: bytes.Repeat([]byte("<p>more</p>"), 600_000)}, ReasonTooComplex},
		"unclosed tags": {Input{Bytes: []byte("<p>" + strings.Repeat("<b id=a><i id=b>", 200) + strings.Repeat("<p>x", 9000))}, ReasonTooComplex},
	} {
		if _, err := shared.Read(t.Context(), test.input); ReasonOf(err) != test.want {
			t.Errorf("%s: got %v (%s), want %s", name, err, ReasonOf(err), test.want)
		}
	}
	if got := read(t, Input{Bytes: good}).Text; got != sentence+"\n\f" {
		t.Errorf("after those, a good file gave %q", got)
	}
}

func TestASlowPDFIsStopped(t *testing.T) {
	// Each form draws the next twice, so the last is drawn a billion times.
	var forms []string
	for i := range 30 {
		keys := fmt.Sprintf("/Subtype/Form /BBox [0 0 9 9] /Resources <</XObject <</X %d 0 R>>>>", i+6)
		forms = append(forms, stream(keys, []byte("/X Do /X Do")))
	}
	slow := Input{Bytes: file("", onePage("", stream("", []byte("/X Do")), forms...)...)}
	defer func(allowed time.Duration) { shared.allowed = allowed }(shared.allowed)
	shared.allowed = 100 * time.Millisecond
	if _, err := shared.Read(t.Context(), slow); ReasonOf(err) != ReasonTooComplex || !strings.Contains(err.Error(), "seconds") {
		t.Errorf("got %v", err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := shared.Read(ended, slow); !errors.Is(err, context.Canceled) || ReasonOf(err) != "" {
		t.Errorf("a run that is stopped gave %v", err)
	}
}

func decodePNG(t *testing.T) func([]byte, error) image.Image {
	return func(file []byte, err error) image.Image {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		return picture
	}
}

func countPixels(picture image.Image, wanted color.RGBA) int {
	count := 0
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if color.RGBAModel.Convert(picture.At(x, y)) == wanted {
				count++
			}
		}
	}
	return count
}

func TestACropShowsThePictureBesideItsCaption(t *testing.T) {
	blue := color.RGBA{B: 255, A: 255}
	page := file("", onePage("", stream("", []byte("q 200 0 0 150 380 220 cm /X Do Q "+at(380, 200, "The site,")+at(380, 183, "by the quay")+
		at(20, 20, sentence))), stream("/Subtype/Image /Width 1 /Height 1 /ColorSpace/DeviceRGB /BitsPerComponent 8", []byte{0, 0, 255}))...)
	whole := decodePNG(t)(shared.PageImage(t.Context(), page, 1))
	caption := decodePNG(t)(shared.Crop(t.Context(), page, 1, "site, by the Quay"))
	far := decodePNG(t)(shared.Crop(t.Context(), page, 1, "96 homes"))
	corner := decodePNG(t)(shared.CropBox(t.Context(), page, 1, Box{Left: 0.7, Top: 0.1, Right: 0.9, Bottom: 0.3}))
	if all := countPixels(whole, blue); all == 0 || countPixels(caption, blue) < all*9/10 || countPixels(far, blue) > 0 {
		t.Errorf("the crops have %d and %d of the picture's %d pixels", countPixels(caption, blue), countPixels(far, blue), all)
	}
	if caption.Bounds().Dx() > whole.Bounds().Dx()/2 || countPixels(corner, blue) != corner.Bounds().Dx()*corner.Bounds().Dy() {
		t.Errorf("got a page of %v, a crop of %v and a corner of %v", whole.Bounds(), caption.Bounds(), corner.Bounds())
	}
	if _, err := shared.Crop(t.Context(), page, 1, "97 homes"); !errors.Is(err, ErrNoSnippet) {
		t.Errorf("words that are not there gave %v", err)
	}
	if _, err := shared.PageImage(t.Context(), page, 2); err == nil {
		t.Error("a page that is not there was drawn")
	}
}

// scans returns a sentence as an image, and as a PDF with no text layer.
func scans(t *testing.T) (picture, scanned []byte) {
	picture, err := shared.PageImage(t.Context(), drawing(at(50, 300, sentence)), 1)
	decoded := decodePNG(t)(picture, err)
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, decoded, nil); err != nil {
		t.Fatal(err)
	}
	size := decoded.Bounds().Size()
	keys := fmt.Sprintf("/Subtype/Image /Width %d /Height %d /ColorSpace/DeviceRGB /BitsPerComponent 8 /Filter/DCTDecode", size.X, size.Y)
	return picture, file("", onePage("", stream("", []byte("600 0 0 400 0 0 cm /X Do")), stream(keys, photo.Bytes()))...)
}

func TestScansAreRecognised(t *testing.T) {
	if !shared.tesseract.isInstalled() {
		t.Skip("install Tesseract to run this test")
	}
	picture, scanned := scans(t)
	for _, document := range [][]byte{picture, scanned} {
		if got := read(t, Input{Bytes: document}); strings.TrimSpace(got.Text) != sentence || !got.Recognised {
			t.Errorf("got %+v", got)
		}
	}
	if crop := decodePNG(t)(shared.Crop(t.Context(), picture, 1, "96 homes")); crop.Bounds().Dy() > pagePixels/4 {
		t.Errorf("got a crop of %v", crop.Bounds())
	}
}

func TestScansNeedTesseract(t *testing.T) {
	picture, scanned := scans(t)
	t.Setenv("PATH", t.TempDir())
	for hasVision, want := range map[bool]schemas.Reason{false: ReasonNeedsOCR, true: ""} {
		reader := New(Options{HasVision: hasVision})
		for _, document := range [][]byte{picture, scanned} {
			if got, err := reader.Read(t.Context(), Input{Bytes: document}); ReasonOf(err) != want || strings.Trim(got.Text, "\f") != "" {
				t.Errorf("with vision %v: got %+v, %v", hasVision, got, err)
			}
		}
		reader.Close()
	}
}
