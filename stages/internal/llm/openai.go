package llm

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"sync/atomic"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/shared"

	"github.com/placegate/placegate/schemas"
)

type openAIAPI struct {
	model      string
	chat       openai.ChatCompletionService
	embeddings openai.EmbeddingService
	// modern is set for servers that refuse max_tokens and a temperature, as OpenAI's reasoning models do.
	// Others, such as Ollama, ignore max_completion_tokens.
	modern atomic.Bool
}

// newOpenAIAPI builds the two services alone, because the SDK's client would take a key and an address from the environment.
func newOpenAIAPI(endpoint schemas.Endpoint, key string) *openAIAPI {
	options := []option.RequestOption{
		option.WithEnvironmentProduction(), option.WithHTTPClient(newHTTPClient(endpoint)), option.WithMaxRetries(sdkRetries),
	}
	if endpoint.URL != "" {
		options = append(options, option.WithBaseURL(baseURL(endpoint)))
	}
	if key != "" {
		options = append(options, option.WithAPIKey(key))
	}
	api := &openAIAPI{
		model: endpoint.Model, chat: openai.NewChatCompletionService(options...), embeddings: openai.NewEmbeddingService(options...),
	}
	api.modern.Store(endpoint.URL == "")
	return api
}

func (o *openAIAPI) complete(ctx context.Context, request Request) (completion, error) {
	var response *http.Response
	modern := o.modern.Load()
	reply, err := o.chat.New(ctx, o.parameters(request, modern), option.WithResponseInto(&response))
	if fault, ok := errors.AsType[*openai.Error](err); ok && !modern && wantsModern(fault) {
		o.modern.Store(true)
		return o.complete(ctx, request)
	}
	if err != nil {
		return completion{}, openAIError(response, err)
	}
	if reply == nil || len(reply.Choices) == 0 {
		return completion{}, errMalformed
	}
	choice := reply.Choices[0]
	return completion{
		text:         choice.Message.Content,
		cutOff:       choice.FinishReason == "length",
		refused:      choice.FinishReason == "content_filter" || choice.Message.Refusal != "",
		inputTokens:  reply.Usage.PromptTokens,
		outputTokens: reply.Usage.CompletionTokens,
	}, nil
}

func wantsModern(fault *openai.Error) bool {
	return fault.StatusCode == http.StatusBadRequest && (fault.Param == "max_tokens" || fault.Param == "temperature")
}

func (o *openAIAPI) parameters(request Request, modern bool) openai.ChatCompletionNewParams {
	parameters := openai.ChatCompletionNewParams{Model: o.model}
	if modern {
		parameters.MaxCompletionTokens = openai.Int(int64(request.MaxTokens))
	} else {
		parameters.MaxTokens, parameters.Temperature = openai.Int(int64(request.MaxTokens)), openai.Float(0)
	}
	if request.System != "" {
		parameters.Messages = append(parameters.Messages, openai.SystemMessage(request.System))
	}
	parameters.Messages = append(parameters.Messages, openAIQuestion(request))
	var schema any
	if json.Unmarshal(request.Schema, &schema) == nil {
		parameters.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{
				Name: "reply", Schema: request.Schema, Strict: openai.Bool(isStrict(schema)),
			},
		}
	}
	return parameters
}

func openAIQuestion(request Request) openai.ChatCompletionMessageParamUnion {
	if len(request.Images) == 0 {
		return openai.UserMessage(request.Prompt)
	}
	var parts []openai.ChatCompletionContentPartUnionParam
	for _, image := range request.Images {
		address := "data:" + imageType(image) + ";base64," + base64.StdEncoding.EncodeToString(image)
		parts = append(parts, openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: address}))
	}
	return openai.UserMessage(append(parts, openai.TextContentPart(request.Prompt)))
}

func (o *openAIAPI) embed(ctx context.Context, texts []string) ([][]float32, int64, error) {
	var response *http.Response
	reply, err := o.embeddings.New(ctx, openai.EmbeddingNewParams{
		Model:          o.model,
		Input:          openai.EmbeddingNewParamsInputUnion{OfArrayOfStrings: texts},
		EncodingFormat: openai.EmbeddingNewParamsEncodingFormatFloat,
	}, option.WithResponseInto(&response))
	if err != nil {
		return nil, 0, openAIError(response, err)
	}
	if reply == nil || len(reply.Data) != len(texts) {
		return nil, 0, errMalformed
	}
	vectors := make([][]float32, len(texts))
	for _, item := range reply.Data {
		if item.Index < 0 || item.Index >= int64(len(texts)) {
			return nil, 0, errMalformed
		}
		vectors[item.Index] = make([]float32, len(item.Embedding))
		for i, value := range item.Embedding {
			vectors[item.Index][i] = float32(value)
		}
	}
	return vectors, reply.Usage.PromptTokens, nil
}

// openAIError goes by the response, since the SDK's error has no status if the body is not of OpenAI's form, as a proxy's is not.
func openAIError(response *http.Response, err error) error {
	if response == nil || response.StatusCode < http.StatusMultipleChoices {
		return err
	}
	status := &statusError{status: response.StatusCode}
	if fault, ok := errors.AsType[*openai.Error](err); ok {
		status.message = cmp.Or(fault.Message, fault.RawJSON())
	}
	return status
}
