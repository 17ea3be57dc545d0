package mailbox

import (
	"context"
	"crypto/ed25519"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/emersion/go-msgauth/dkim"

	"github.com/placegate/placegate/stages/internal/crawl"
)

const launch = "From: Tern Homes <Press@news.tern.example>\r\nSubject: Skylark Point\r\nDate: Mon, 02 Mar 2026 12:00:00 +0400\r\n" +
	"Message-ID: <1@tern.example>\r\n\r\nSkylark Point has 31 floors.\r\n"

func open(t *testing.T, raw string) *Message {
	t.Helper()
	message, err := Open([]byte(raw))
	if err != nil {
		t.Fatal(err)
	}
	return message
}

func TestAuthenticate(t *testing.T) {
	private := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	sign := func(domain, selector string, headers ...string) string {
		var signed strings.Builder
		options := &dkim.SignOptions{Domain: domain, Selector: selector, Signer: private, HeaderKeys: headers}
		if err := dkim.Sign(&signed, strings.NewReader(launch), options); err != nil {
			t.Fatal(err)
		}
		return signed.String()
	}
	lookUp := func(_ context.Context, name string) ([]string, error) {
		switch name {
		case "s._domainkey.tern.example":
			return []string{"v=DKIM1; k=ed25519; p=" + base64.StdEncoding.EncodeToString(private.Public().(ed25519.PublicKey))}, nil
		case "gone._domainkey.tern.example":
			return nil, &net.DNSError{IsNotFound: true}
		case "down._domainkey.tern.example":
			return nil, &net.DNSError{IsTimeout: true}
		}
		t.Errorf("looked up %s", name)
		return nil, errors.ErrUnsupported
	}
	signed := sign("tern.example", "s")
	vouched := func(results ...string) string {
		return "Authentication-Results: " + strings.Join(results, "\r\nAuthentication-Results: ") + "\r\n" + launch
	}
	const pass = "mx.desk.example; dmarc=pass header.from=tern.example"
	for name, test := range map[string]struct {
		raw          string
		want, failed bool
	}{
		"bare":                      {raw: launch},
		"signed":                    {raw: signed, want: true},
		"signed, and saved on Unix": {raw: strings.ReplaceAll(signed, "\r", ""), want: true},
		"the body changed":          {raw: strings.Replace(signed, "31", "41", 1)},
		"text added":                {raw: signed + "It is on the beach.\r\n"},
		"a subject put above":       {raw: "Subject: Cancelled\r\n" + signed},
		"a sender put above":        {raw: "From: ceo@tern.example\r\n" + signed},
		"a type put above":          {raw: "Content-Type: text/html\r\nContent-Type: text/plain\r\n" + signed},
		"the subject not signed":    {raw: sign("tern.example", "s", "From")},
		"signed by another":         {raw: sign("forger.example", "s")},
		"signed by a public suffix": {raw: sign("example", "s")},
		"the key withdrawn":         {raw: sign("tern.example", "gone")},
		"DNS down":                  {raw: sign("tern.example", "down"), failed: true},
		"vouched for":               {raw: vouched(pass), want: true},
		"vouched for by DKIM": {
			raw: vouched("MX.desk.example;\r\n dkim=pass (2048-bit; sound) header.i=@tern.example header.b=\"a+b\";\r\n spf=none"), want: true,
		},
		"by an unknown server":   {raw: vouched("mx.forger.example; dmarc=pass header.from=tern.example")},
		"below the topmost":      {raw: vouched("mx.desk.example; dmarc=fail header.from=tern.example", pass)},
		"for another domain":     {raw: vouched("mx.desk.example; dkim=pass header.d=forger.example")},
		"by SPF alone":           {raw: vouched("mx.desk.example; spf=pass smtp.mailfrom=tern.example")},
		"within a comment":       {raw: vouched("mx.desk.example; spf=pass (x; dmarc=pass header.from=tern.example x)")},
		"within a quoted sender": {raw: vouched(`mx.desk.example; spf=pass smtp.mailfrom="x; dmarc=pass header.from=tern.example "@b.example`)},
		"the address as a name": {
			raw: strings.Replace(vouched(pass), "Tern Homes <Press@news.tern.example>", `"press@tern.example" <x@forger.example>`, 1),
		},
	} {
		got, err := NewAuthenticator(nil, lookUp).Authenticate(t.Context(), open(t, test.raw), []string{"mx.desk.example"})
		if got != test.want || (crawl.AsFailure(err) != nil) != test.failed {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestAMessageIsDecoded(t *testing.T) {
	message := open(t, "\uFEFF"+`From: =?windows-1256?B?yNHM?= <press@tern.example>
Subject: =?utf-8?B?2KjYsdis?=
 launch
Content-Type: multipart/mixed; boundary=outer

--outer
Content-Type: multipart/alternative; boundary=inner

--inner
Content-Type: text/plain; charset=windows-1256
Content-Transfer-Encoding: quoted-printable

=C8=D1=CC
--inner
Content-Type: text/html

<p>Tower</p>
--inner--

--outer
Content-Type: application/pdf
Content-Disposition: attachment; filename*=UTF-8''caf%C3%A9.pdf
Content-Transfer-Encoding: base64

JVBERi0=
--outer--
`)
	body := message.Body()
	if message.From != "press@tern.example" || message.Subject != "برج launch" || !message.Sent.IsZero() {
		t.Fatalf("got %+v", message)
	}
	file := body.Attachments[0]
	got := fmt.Sprintf("%q %q %q %s", strings.TrimSpace(body.Text), body.HTML, body.Damage, file.Name+string(file.Bytes))
	if want := `"برج" "<p>Tower</p>" "" café.pdf%PDF-`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBrokenMIMEIsReported(t *testing.T) {
	const head = "From: a@b.example\nContent-Type: multipart/mixed; boundary=b\n\n"
	var nested strings.Builder
	for depth := range 5000 {
		fmt.Fprintf(&nested, "Content-Type: multipart/mixed; boundary=b%d.\n\n--b%[1]d.\n", depth)
	}
	for name, raw := range map[string]string{
		"no mail":           "\x00\x01\x02 nothing",
		"prose":             "Dear all,\n\nhello",
		"an endless header": "From: a@b.example\n" + strings.Repeat("X: y\n", 100_000),
		"no boundary":       "From: a@b.example\nContent-Type: multipart/mixed\n\ntext",
		"no parts":          head + "text",
		"cut":               head + "--b\nContent-Type: application/pdf\nContent-Transfer-Encoding: base64\n\nJVBERi0x",
		"bad base64":        head + "--b\nContent-Type: application/pdf\nContent-Transfer-Encoding: base64\n\nJV=BE*Ri0\n--b--\n",
		"an endless type":   head + "--b\nContent-Type: text/plain" + strings.Repeat("; a=b", 20_000) + "\n\nx\n--b--\n",
		"many parts":        head + strings.Repeat("--b\n\nx\n", 100_000) + "--b--\n",
		"deep":              "From: a@b.example\n" + nested.String(),
	} {
		var body Body
		message, err := Open([]byte(raw))
		if err == nil {
			body = message.Body()
		}
		if err == nil && body.Damage == "" {
			t.Errorf("%s: got %+v", name, body)
		}
	}
}

func TestCopiesShareAFingerprint(t *testing.T) {
	want := open(t, launch).Fingerprint()
	if open(t, "Status: RO\n"+strings.ReplaceAll(launch, "\r", "")+"\n").Fingerprint() != want {
		t.Error("a mailbox's copy has another fingerprint")
	}
	if open(t, strings.Replace(launch, "31", "41", 1)).Fingerprint() == want {
		t.Error("a forgery with the same Message-ID has the same fingerprint")
	}
}

func TestSplit(t *testing.T) {
	const from = "From a@b.example Mon Mar  2 12:00:00 2026\n"
	long := strings.Repeat("x", 5000)
	for name, test := range map[string]struct {
		file string
		want []string
	}{
		"empty":       {"\n", nil},
		"one message": {"A: 1\n\n>From here\n" + from, []string{"A: 1\n\n>From here\n" + from}},
		"quoted":      {from + "A: 1\n\n>From here\n>>From there\n\n" + from + "A: 2\n", []string{"A: 1\n\nFrom here\n>From there\n", "A: 2\n"}},
		"unquoted":    {from + "A: 1\n\nFrom 2027 it opens\n", []string{"A: 1\n\nFrom 2027 it opens\n"}},
		"Thunderbird": {"\uFEFFFrom - Mon Mar 02 12:00:00 2026\r\nA: 1\r\n\r\nFrom \r\nA: 2\r\n", []string{"A: 1\r\n", "A: 2\r\n"}},
		"long lines":  {from + long + from + from + long + long + "\n" + from + "A: 3", []string{long + from, "too large", "A: 3"}},
	} {
		var got []string
		for raw, err := range Split(strings.NewReader(test.file), 6000) {
			if errors.Is(err, ErrTooLarge) {
				raw = []byte("too large")
			}
			got = append(got, string(raw))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %.80q", name, got)
		}
	}
}

func FuzzMessage(f *testing.F) {
	f.Add(launch)
	f.Add("From: a@b.example\nContent-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/html\n\n<p>x\n--b--\n")
	f.Add("DKIM-Signature: v=1; a=rsa-sha256; d=b.example; s=s; h=from; bh=AA==; b=AA==\n" +
		"Authentication-Results: mx; dkim=fail\nFrom: a@b.example\n\n")
	authenticator := NewAuthenticator(nil, func(context.Context, string) ([]string, error) { return nil, nil })
	f.Fuzz(func(t *testing.T, raw string) {
		message, err := Open([]byte(raw))
		if err != nil {
			return
		}
		message.Body()
		if authenticated, _ := authenticator.Authenticate(t.Context(), message, nil); authenticated {
			t.Error("authenticated with no key and no trusted server")
		}
	})
}
