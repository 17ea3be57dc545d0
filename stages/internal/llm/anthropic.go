package llm

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/placegate/placegate/schemas"
)

type anthropicAPI struct {
	model    string
	messages anthropic.MessageService
}

// newAnthropicAPI builds the one service alone, because the SDK's client would take a key and an address from the environment.
func newAnthropicAPI(endpoint schemas.Endpoint, key string) *anthropicAPI {
	client := newHTTPClient(endpoint)
	options := []option.RequestOption{
		option.WithEnvironmentProduction(), option.WithHTTPClient(client), option.WithMaxRetries(sdkRetries),
		// The SDK would set a timeout of its own. Its timeout ends the retries, so the client's must come first.
		option.WithRequestTimeout(2 * client.Timeout),
	}
	if endpoint.URL != "" {
		options = append(options, option.WithBaseURL(baseURL(endpoint)))
	}
	if key != "" {
		options = append(options, option.WithAPIKey(key))
	}
	return &anthropicAPI{model: endpoint.Model, messages: anthropic.NewMessageService(options...)}
}

func (a *anthropicAPI) complete(ctx context.Context, request Request) (completion, error) {
	var response *http.Response
	reply, err := a.messages.New(ctx, a.parameters(request), option.WithResponseInto(&response))
	if err != nil {
		return completion{}, anthropicError(response, err)
	}
	if reply == nil || reply.StopReason == "" {
		return completion{}, errMalformed
	}
	answer := completion{
		cutOff:       reply.StopReason == anthropic.StopReasonMaxTokens || reply.StopReason == anthropic.StopReasonModelContextWindowExceeded,
		refused:      reply.StopReason == anthropic.StopReasonRefusal,
		inputTokens:  reply.Usage.InputTokens + reply.Usage.CacheCreationInputTokens + reply.Usage.CacheReadInputTokens,
		outputTokens: reply.Usage.OutputTokens,
	}
	for _, block := range reply.Content {
		answer.text += block.Text
	}
	return answer, nil
}

func (a *anthropicAPI) parameters(request Request) anthropic.MessageNewParams {
	var blocks []anthropic.ContentBlockParamUnion
	for _, image := range request.Images {
		blocks = append(blocks, anthropic.NewImageBlockBase64(imageType(image), base64.StdEncoding.EncodeToString(image)))
	}
	parameters := anthropic.MessageNewParams{
		Model:     a.model,
		MaxTokens: int64(request.MaxTokens),
		Messages:  []anthropic.MessageParam{anthropic.NewUserMessage(append(blocks, anthropic.NewTextBlock(request.Prompt))...)},
	}
	if request.System != "" {
		parameters.System = []anthropic.TextBlockParam{{Text: request.System}}
	}
	var schema map[string]any
	if json.Unmarshal(request.Schema, &schema) == nil {
		// The API refuses bounds such as maxItems, which the SDK moves into descriptions. It cannot read a list of types.
		if accepted, ok := anthropic.BetaJSONSchemaOutputFormat(schema).Schema.(map[string]any); ok && accepted != nil {
			schema = accepted
		}
		parameters.OutputConfig.Format.Schema = schema
	}
	return parameters
}

func (a *anthropicAPI) embed(context.Context, []string) ([][]float32, int64, error) {
	return nil, 0, &statusError{status: http.StatusNotFound, message: "Anthropic's API has no embeddings"}
}

func anthropicError(response *http.Response, err error) error {
	if response == nil || response.StatusCode < http.StatusMultipleChoices {
		return err
	}
	status := &statusError{status: response.StatusCode}
	if fault, ok := errors.AsType[*anthropic.Error](err); ok {
		status.message = fault.Message
	}
	return status
}
