// Package objectstore keeps files in a folder of an S3-compatible bucket.
//
// Its credentials come from the variables that the settings name and from nowhere else: no profile file, and no instance metadata.
package objectstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/placegate/placegate/jobs/internal/outbound"
	"github.com/placegate/placegate/pipeline"
)

const (
	tries = 4
	// hashMetadata holds an object's SHA-256, since the ETag of one that is encrypted or sent in parts is no hash of it.
	hashMetadata = "Sha256"
)

// Store is a connection to the folder. Names are relative to it. It is safe for concurrent use.
type Store struct {
	Settings
	client *minio.Client
}

// Listing has the size and the ETag of objects, by name.
type Listing map[string]stored

type stored struct {
	bytes int64
	etag  string
}

// Open reads the credentials, and makes no request. Its errors are the user's to mend.
func Open(settings Settings) (*Store, error) {
	if err := cmp.Or(settings.Validate(), settings.CheckComplete()); err != nil {
		return nil, err
	}
	accessEnv, secretEnv := cmp.Or(settings.AccessKeyEnv, DefaultAccessKeyEnv), cmp.Or(settings.SecretKeyEnv, DefaultSecretKeyEnv)
	access, secret := outbound.Secret(accessEnv), outbound.Secret(secretEnv)
	if access == "" || secret == "" {
		return nil, fmt.Errorf("set %s and %s to a key that may write to the bucket %s", accessEnv, secretEnv, settings.Bucket)
	}
	address, _ := outbound.ParseURL(settings.Endpoint)
	client, err := minio.New(address.Host, &minio.Options{
		Creds:  credentials.NewStaticV4(access, secret, outbound.Secret(cmp.Or(settings.SessionTokenEnv, defaultSessionTokenEnv))),
		Secure: address.Scheme == "https", Region: settings.Region, MaxRetries: tries,
	})
	if err != nil {
		return nil, fmt.Errorf("the endpoint %s: %w", settings.Endpoint, err)
	}
	return &Store{Settings: settings, client: client}, nil
}

// List returns the objects whose names start with some text.
func (s *Store) List(ctx context.Context, start string) (Listing, error) {
	listing := Listing{}
	for object := range s.client.ListObjectsIter(ctx, s.Bucket, minio.ListObjectsOptions{Prefix: s.key(start), Recursive: true}) {
		if object.Err != nil {
			return nil, s.explain("listing", start, object.Err)
		}
		// Some services list their folders too.
		if !strings.HasSuffix(object.Key, "/") {
			listing[strings.TrimPrefix(object.Key, s.key(""))] = stored{bytes: object.Size, etag: strings.Trim(object.ETag, `"`)}
		}
	}
	return listing, ctx.Err()
}

// Holds reports whether the bucket has a file already, given a listing that would include it.
func (s *Store) Holds(ctx context.Context, listing Listing, file File) (bool, error) {
	switch object, isListed := listing[file.Name]; {
	case !isListed || object.bytes != file.Bytes:
		return false, nil
	case object.etag == file.md5:
		return true, nil
	}
	object, err := s.client.StatObject(ctx, s.Bucket, s.key(file.Name), minio.StatObjectOptions{})
	if err != nil && !isMissing(err) {
		return false, s.explain("checking", file.Name, err)
	}
	return object.UserMetadata[hashMetadata] == file.SHA256, nil
}

// Put sends a file. The object appears whole or not at all, and the service checks what it received.
func (s *Store) Put(ctx context.Context, file File) error {
	content, err := os.Open(file.path)
	if err != nil {
		return err
	}
	defer content.Close()
	_, err = s.client.PutObject(ctx, s.Bucket, s.key(file.Name), content, file.Bytes, minio.PutObjectOptions{
		ContentType: file.mediaType(), UserMetadata: map[string]string{hashMetadata: file.SHA256}, SendContentMd5: true,
	})
	return s.explain("sending", file.Name, err)
}

// Get returns a reader of an object, which is nil if there is none.
func (s *Store) Get(ctx context.Context, name string) (io.ReadCloser, error) {
	content, _, _, err := minio.Core{Client: s.client}.GetObject(ctx, s.Bucket, s.key(name), minio.GetObjectOptions{})
	if isMissing(err) {
		return nil, nil
	}
	return content, s.explain("reading", name, err)
}

// Remove deletes an object, if there is one.
func (s *Store) Remove(ctx context.Context, name string) error {
	return s.explain("removing", name, s.client.RemoveObject(ctx, s.Bucket, s.key(name), minio.RemoveObjectOptions{}))
}

func isMissing(err error) bool {
	return minio.ToErrorResponse(err).Code == minio.NoSuchKey
}

// explain makes bad input of a refusal that the settings or the key caused.
func (s *Store) explain(doing, name string, err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	var remedy string
	switch refusal := minio.ToErrorResponse(err); {
	case refusal.Code == minio.NoSuchBucket:
		remedy = "create the bucket, or check its name"
	case refusal.StatusCode == http.StatusUnauthorized || refusal.StatusCode == http.StatusForbidden:
		remedy = "check the key, and that it may list, read, write and delete there"
	case refusal.StatusCode >= http.StatusMultipleChoices && refusal.StatusCode < http.StatusInternalServerError:
		remedy = "check the endpoint and the region"
	default:
		return fmt.Errorf("%s %s: %w", doing, s.Location(name), err)
	}
	return &pipeline.InputError{File: s.Endpoint, Err: fmt.Errorf("%s %s: %.300s", doing, s.Location(name), err.Error()), Remedy: remedy}
}
