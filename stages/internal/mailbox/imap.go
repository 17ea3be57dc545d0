package mailbox

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"github.com/placegate/placegate/stages/internal/fetch"
)

var defaultPorts = map[string]string{"imaps": "993", "imap": "143"}

// Account is a folder on an IMAP server.
type Account struct {
	// Address is the server's host and port.
	Address, User, Folder string
	// StartTLS upgrades a plain connection, where the default is TLS from the start.
	StartTLS bool
}

// ParseAccount reads "imaps://user@host/folder". Its errors hold nothing of the text, which may have a password.
func ParseAccount(text string) (Account, error) {
	address, err := url.Parse(text)
	if err != nil || defaultPorts[address.Scheme] == "" || address.Hostname() == "" || address.User.Username() == "" {
		return Account{}, errors.New("it is an address such as imaps://desk@example.org@imap.example.org/INBOX")
	}
	if _, hasPassword := address.User.Password(); hasPassword {
		return Account{}, errors.New("it may hold no password, since the configuration is kept with each release; use password_env")
	}
	return Account{
		Address:  net.JoinHostPort(address.Hostname(), cmp.Or(address.Port(), defaultPorts[address.Scheme])),
		User:     address.User.Username(),
		Folder:   cmp.Or(strings.Trim(address.Path, "/"), "INBOX"),
		StartTLS: address.Scheme == "imap",
	}, nil
}

// String names the folder.
func (a Account) String() string {
	return fmt.Sprintf("%s at %s/%s", a.User, a.Address, a.Folder)
}

// Login is what it takes to open an account.
type Login struct {
	Password     string
	AllowPrivate bool
	// Timeout bounds each command.
	Timeout time.Duration
	// TLS is nil but for a server whose certificate the system does not know.
	TLS *tls.Config
}

// Session is an open folder. It changes nothing there, not even which messages are marked as read.
type Session struct {
	// Validity changes when the server has numbered the messages anew.
	Validity uint32

	client     *imapclient.Client
	connection net.Conn
	timeout    time.Duration
	release    func() bool
}

// Connect opens an account's folder. The password goes in the clear only to a server on this machine.
func Connect(ctx context.Context, account Account, login Login) (*Session, error) {
	connection, err := fetch.Dialer(login.AllowPrivate).DialContext(ctx, "tcp", account.Address)
	if err != nil {
		return nil, err
	}
	s := &Session{connection: connection, timeout: login.Timeout, release: context.AfterFunc(ctx, func() { connection.Close() })}
	if err := s.within(func() error { return s.open(account, login) }); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Session) open(account Account, login Login) (err error) {
	secure := cmp.Or(login.TLS, &tls.Config{MinVersion: tls.VersionTLS12}).Clone()
	secure.ServerName, _, _ = net.SplitHostPort(account.Address)
	switch {
	case !account.StartTLS:
		encrypted := tls.Client(s.connection, secure)
		if err := encrypted.Handshake(); err != nil {
			return err
		}
		s.client = imapclient.New(encrypted, nil)
	case s.connection.RemoteAddr().(*net.TCPAddr).IP.IsLoopback():
		s.client = imapclient.New(s.connection, nil)
	default:
		if s.client, err = imapclient.NewStartTLS(s.connection, &imapclient.Options{TLSConfig: secure}); err != nil {
			return fmt.Errorf("starting TLS: %w", err)
		}
	}
	if err := s.client.Login(account.User, login.Password).Wait(); err != nil {
		// The server's own words may repeat the command.
		if errors.As(err, new(*imap.Error)) {
			return errors.New("the server refused the user and password")
		}
		return err
	}
	folder, err := s.client.Select(account.Folder, &imap.SelectOptions{ReadOnly: true}).Wait()
	if err != nil {
		return fmt.Errorf("opening the folder: %w", err)
	}
	s.Validity = folder.UIDValidity
	return nil
}

// within cuts the connection if some work takes too long.
func (s *Session) within(work func() error) error {
	watchdog := time.AfterFunc(s.timeout, func() { s.connection.Close() })
	err := work()
	if !watchdog.Stop() {
		return context.DeadlineExceeded
	}
	return err
}

// List returns the numbers of the folder's messages, oldest first.
func (s *Session) List() (numbers []uint32, err error) {
	const most = 10_000_000
	err = s.within(func() error {
		found, err := s.client.UIDSearch(&imap.SearchCriteria{}, nil).Wait()
		if err != nil {
			return err
		}
		spans, _ := found.All.(imap.UIDSet)
		for _, span := range spans {
			if int64(len(numbers))+int64(span.Stop)-int64(span.Start) > most {
				return errors.New("the folder has more than ten million messages")
			}
			for offset := range int64(span.Stop) - int64(span.Start) + 1 {
				numbers = append(numbers, uint32(span.Start)+uint32(offset))
			}
		}
		return nil
	})
	return numbers, err
}

// Fetch returns a message, which is empty if it has just been deleted, or ErrTooLarge.
func (s *Session) Fetch(number uint32, maxBytes int64) (raw []byte, err error) {
	section := &imap.FetchItemBodySection{Peek: true, Partial: &imap.SectionPartial{Size: maxBytes + 1}}
	err = s.within(func() error {
		command := s.client.Fetch(imap.UIDSetNum(imap.UID(number)), &imap.FetchOptions{BodySection: []*imap.FetchItemBodySection{section}})
		var readErr error
		for message := command.Next(); message != nil; message = command.Next() {
			for item := message.Next(); item != nil; item = message.Next() {
				if body, isBody := item.(imapclient.FetchItemDataBodySection); isBody && body.Literal != nil {
					raw, readErr = io.ReadAll(io.LimitReader(body.Literal, maxBytes+1))
				}
			}
		}
		return cmp.Or(command.Close(), readErr)
	})
	if err == nil && int64(len(raw)) > maxBytes {
		return nil, ErrTooLarge
	}
	return raw, err
}

// Close ends the session.
func (s *Session) Close() {
	s.release()
	if s.client != nil {
		_ = s.within(func() error { return s.client.Logout().Wait() }) // All has been read by now.
		s.client.Close()
	}
	s.connection.Close()
}
