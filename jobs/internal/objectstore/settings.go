package objectstore

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/minio/minio-go/v7/pkg/s3utils"

	"github.com/placegate/placegate/jobs/internal/outbound"
)

// The variables that hold the credentials, unless the settings name others. They are not AWS's, so that a key meant for one
// service is never used at another by accident.
const (
	DefaultAccessKeyEnv    = "PLACEGATE_S3_ACCESS_KEY"
	DefaultSecretKeyEnv    = "PLACEGATE_S3_SECRET_KEY"
	defaultSessionTokenEnv = "PLACEGATE_S3_SESSION_TOKEN"
)

// Settings name a folder of a bucket.
type Settings struct {
	// Endpoint is the address of the service, without the bucket.
	Endpoint string `yaml:"endpoint"`
	Bucket   string `yaml:"bucket"`
	// Region is asked of the service if it is empty.
	Region string `yaml:"region"`
	// Prefix is the folder that all objects go in.
	Prefix string `yaml:"prefix"`
	// PublicURL is where readers find the bucket, such as at a CDN. By default it is the bucket at the endpoint.
	PublicURL       string `yaml:"public_url"`
	AccessKeyEnv    string `yaml:"access_key_env"`
	SecretKeyEnv    string `yaml:"secret_key_env"`
	SessionTokenEnv string `yaml:"session_token_env"`
}

// Validate reports settings that no push could follow. The zero value is valid.
func (s Settings) Validate() error {
	if address, ok := outbound.ParseURL(s.Endpoint); s.Endpoint != "" && (!ok || strings.Trim(address.Path, "/") != "") {
		return errors.New("the endpoint must be such as https://s3.example, with no bucket, password or query")
	}
	if _, ok := outbound.ParseURL(s.PublicURL); s.PublicURL != "" && !ok {
		return errors.New("the public_url must be such as https://cdn.example, with no password or query")
	}
	if s.Bucket != "" && s3utils.CheckValidBucketName(s.Bucket) != nil {
		return errors.New("the bucket must be a name such as my-places, with no s3:// before it; a folder goes in prefix")
	}
	if folder := strings.Trim(s.Prefix, "/"); folder != "" && (!fs.ValidPath(folder) || folder == ".") {
		return fmt.Errorf("the prefix %q is no folder, such as data/placegate", s.Prefix)
	}
	return outbound.CheckVariables(s.AccessKeyEnv, s.SecretKeyEnv, s.SessionTokenEnv)
}

// CheckComplete reports settings that name no bucket.
func (s Settings) CheckComplete() error {
	if s.Endpoint == "" || s.Bucket == "" {
		return errors.New("set the endpoint and the bucket under push.s3")
	}
	return nil
}

// Link returns the address at which readers find an object.
func (s Settings) Link(name string) string {
	bucket := cmp.Or(s.PublicURL, strings.TrimRight(s.Endpoint, "/")+"/"+s.Bucket)
	return strings.TrimRight(bucket, "/") + "/" + s3utils.EncodePath(s.key(name))
}

// Location returns an object's name as query engines take it.
func (s Settings) Location(name string) string {
	return "s3://" + path.Join(s.Bucket, s.key(name))
}

func (s Settings) key(name string) string {
	if folder := strings.Trim(s.Prefix, "/"); folder != "" {
		return folder + "/" + name
	}
	return name
}
