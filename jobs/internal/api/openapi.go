package api

import (
	_ "embed"
	"net/http"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/placegate/placegate/jobs/internal/served"
)

//go:embed openapi.yaml
var openAPIText []byte

var openAPI = sync.OnceValues(func() (document map[string]any, err error) {
	err = yaml.Unmarshal(openAPIText, &document)
	return document, err
})

func answerOpenAPI(*served.Release, *http.Request) (any, error) {
	return openAPI()
}
