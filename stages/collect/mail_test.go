package collect

import (
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"encoding/base64"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-msgauth/dkim"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/testweb"
)

const (
	server    = "mx.desk.example"
	separator = "From someone Mon Mar  2 12:00:00 2026\n"
)

var tern = Source{Developer: "Tern Homes", Domains: []string{"tern.example", "tern@post.example"}}

func TestMailIsCreditedOnlyIfAuthenticated(t *testing.T) {
	r := newRig(t, Source{Mail: "inbox.mbox", TrustedServers: []string{server}}, tern)
	r.offline = true
	logo := "Content-Type: image/png\nContent-ID: <logo>\n\nnot read"
	forwarded := "Content-Type: message/rfc822\n\n" + mail("press@tern.example", "Inner", server)
	messages := []string{
		mail("press@news.tern.example", "Launch", server, attached("plan.html", testweb.Page("Plan")), logo),
		mail("press@tern.example", "Forged", "mx.forger.example", attached("plan.html", testweb.Page("False plan"))),
		mail("tern@post.example", "By address", server),
		mail("ana@post.example", "Forward", server, forwarded, attached("a.exe", "\x7fELF\x00\x01\x02\x03\x00\x00")),
		"From: a@b.example\nContent-Type: multipart/mixed; boundary=b\n\nno parts\n",
	}
	r.write("inbox.mbox", separator+strings.Join(messages, "\n"+separator))
	all := []string{
		"mail Launch: developer", "attachment Plan: developer", "mail Forged: mention", "attachment False plan: mention",
		"mail By address: developer", "mail Forward: web_unknown", "mail Inner: mention",
	}
	for range 2 {
		r.night()
		r.wantDocuments(all...)
		r.wantProblems("broken_mail", "unsupported_document")
	}
	plan := r.document(schemas.DocumentAttachment, "Plan")
	if plan.ParentID != r.document(schemas.DocumentMail, "Launch").ID || plan.Family != "Tern Homes" || !plan.Restricted ||
		plan.PublishedAt != "2026-03-02T08:00:00Z" {
		t.Errorf("got %+v", plan)
	}

	r.options.Sources[0] = Source{Mail: "inbox.mbox", Redistributable: new(true)}
	r.night()
	if plan := r.document(schemas.DocumentAttachment, "Plan"); plan.Authenticated || plan.Channel != "mention" || plan.Restricted {
		t.Errorf("with no trusted server, got %+v", plan)
	}
}

func TestASignatureIsVerifiedOnceWithRecordedDNS(t *testing.T) {
	r := newRig(t, Source{Mail: "Maildir"}, tern)
	private := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	var signed strings.Builder
	raw := strings.ReplaceAll(mail("press@tern.example", "Launch", "", attached("plan.html", testweb.Page("Plan"))), "\n", "\r\n")
	r.must(dkim.Sign(&signed, strings.NewReader(raw), &dkim.SignOptions{Domain: "tern.example", Selector: "s", Signer: private}))
	r.write("Maildir/new/1", signed.String())
	r.write("Maildir/tmp/2", mail("a@b.example", "Half delivered", ""))
	r.write("Maildir/dovecot-uidlist", "3 V1")
	r.must(os.Mkdir(r.path("Maildir/cur"), 0o755))

	var lookUps int
	var fault error = &net.DNSError{IsTimeout: true}
	r.machine.lookUpTXT = func(context.Context, string) ([]string, error) {
		if lookUps++; fault != nil {
			return nil, fault
		}
		return []string{"v=DKIM1; k=ed25519; p=" + base64.StdEncoding.EncodeToString(private.Public().(ed25519.PublicKey))}, nil
	}
	r.offline = true
	r.night()
	r.wantDocuments("mail Launch: mention", "attachment Plan: mention")
	r.wantProblems()

	r.offline = false
	r.night()
	r.wantProblems("source_unreachable")

	fault, lookUps = nil, 0
	r.night()
	r.must(os.Rename(r.path("Maildir/new/1"), r.path("Maildir/cur/1:2,S")))
	r.night()
	r.wantDocuments("mail Launch: developer", "attachment Plan: developer")
	r.wantProblems()
	if lookUps != 1 {
		t.Errorf("DNS was asked %d times", lookUps)
	}
}

// imapServer starts a server with TLS on loopback, and returns its one user and its address.
func imapServer(r *rig) (*imapmemserver.User, string) {
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	r.machine.imapTLS = certified.Client().Transport.(*http.Transport).TLSClientConfig
	listener, err := tls.Listen("tcp", "127.0.0.1:0", &tls.Config{Certificates: certified.TLS.Certificates})
	r.must(err)
	user, memory := imapmemserver.NewUser("desk@a.example", "hush"), imapmemserver.New()
	r.must(user.Create("Press", nil))
	memory.AddUser(user)
	running := imapserver.New(&imapserver.Options{
		Logger: log.New(io.Discard, "", 0),
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return memory.NewSession(), nil, nil
		},
	})
	go func() { _ = running.Serve(listener) }()
	r.Cleanup(func() { running.Close() })
	return user, "imaps://desk@a.example@" + listener.Addr().String() + "/Press"
}

func TestIMAP(t *testing.T) {
	const variable = "PLACEGATE_TEST_IMAP_PASSWORD"
	r := newRig(t)
	user, address := imapServer(r)
	deliver := func(subject string, attachments ...string) {
		_, err := user.Append("Press", strings.NewReader(mail("press@tern.example", subject, server, attachments...)), &imap.AppendOptions{})
		r.must(err)
	}
	r.options.Sources = []Source{{IMAP: address, PasswordEnv: variable, TrustedServers: []string{server}}, tern}
	r.options.Crawl.MaxSize = "5KB"
	deliver("One", attached("plan.html", testweb.Page("Plan")))
	deliver("Large", attached("a.txt", strings.Repeat("word ", 2000)))

	t.Setenv(variable, "hush")
	r.night()
	r.wantProblems("private_address")

	r.options.Sources[0].AllowPrivate = true
	r.night()
	r.wantDocuments("mail One: developer", "attachment Plan: developer")
	r.wantProblems("document_too_large")
	status, err := user.Status("Press", &imap.StatusOptions{NumUnseen: true})
	if r.must(err); *status.NumUnseen != 2 {
		t.Errorf("only %d messages are still unread", *status.NumUnseen)
	}

	t.Setenv(variable, "wrong")
	deliver("Missed")
	r.night()
	r.wantDocuments("mail One: developer", "attachment Plan: developer")
	r.wantProblems("source_unreachable", "document_too_large")

	// The folder is made anew, so its numbers start again.
	t.Setenv(variable, "hush")
	r.must(user.Delete("Press"))
	r.must(user.Create("Press", nil))
	deliver("Two")
	deliver("Three")
	r.options.Sources[0].Limit = 1
	r.run()
	r.wantDocuments("mail One: developer", "attachment Plan: developer", "mail Three: developer")
	r.wantProblems("over_limit")
	r.night()
	r.wantDocuments("mail One: developer", "attachment Plan: developer", "mail Three: developer", "mail Two: developer")
	r.wantProblems()
}
