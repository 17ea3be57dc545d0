package mcpserver

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/placegate/placegate/jobs/internal/served"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/find"
	"github.com/placegate/placegate/stages/resolve"
)

var resolveTool = mcp.Tool{
	Name: "resolve", Title: "Resolve a name",
	Description: "Find the places that a name may mean, best first. It takes any spelling or script, initials, " +
		`or a name with the place that it lies in, such as "Custom House, Old Harbour".`,
}

type resolveInput struct {
	Query   string               `json:"query" jsonschema:"The name, in at most 512 bytes."`
	Types   []schemas.EntityType `json:"types,omitempty" jsonschema:"Only these: area, community, development, building, developer, poi."`
	Within  string               `json:"within,omitempty" jsonschema:"Only what lies in the place with this entity id, source id or slug."`
	Surface string               `json:"surface,omitempty" jsonschema:"The page that the query comes from: rent, buy or new-projects."`
	Whole   bool                 `json:"whole,omitempty" jsonschema:"Do not read the last word as the start of a longer one."`
	Widen   bool                 `json:"widen,omitempty" jsonschema:"Add the best candidate's neighbours, and up to 1,000 places in it."`
	Limit   int                  `json:"limit,omitempty" jsonschema:"The most candidates wanted, up to 100. By default 10."`
}

type resolution struct {
	Query      string      `json:"query"`
	Candidates []candidate `json:"candidates"`
}

type candidate struct {
	resolve.Candidate
	served.Provenance
}

func callResolve(_ context.Context, live *served.Release, in resolveInput) (resolution, error) {
	result, err := live.Resolve(resolve.Query{
		Text: in.Query, Types: in.Types, Within: in.Within, Surface: in.Surface, Whole: in.Whole, Widen: in.Widen, Limit: in.Limit,
	})
	out := resolution{in.Query, make([]candidate, len(result.Candidates))}
	for i, found := range result.Candidates {
		out.Candidates[i] = candidate{found, live.Inferred([]schemas.EntityID{found.ID})}
	}
	return out, err
}

var findTool = mcp.Tool{
	Name: "find", Title: "Find places by what is wanted",
	Description: "Find places by kind, area, nearness, cuisine, features and opening time, from a person's own words. " +
		"Each result says whether it meets each wish: yes, unknown or no. The reply may have a question that would narrow the choice: " +
		"to answer it, call again with every message so far and the answer last.",
}

type findReply struct {
	find.Reply
	// Results takes the place of the reply's own.
	Results []findResult `json:"results"`
}

type findResult struct {
	find.Result
	served.Provenance
}

func callFind(ctx context.Context, live *served.Release, in served.Conversation) (findReply, error) {
	reply, err := live.Find(ctx, in)
	out := findReply{reply, make([]findResult, len(reply.Results))}
	for i, result := range reply.Results {
		var cited []served.Evidence
		for _, reason := range result.Why {
			for _, item := range reason.Evidence {
				cited = append(cited, served.Evidence{SourceID: item.SourceID, URL: item.URL})
			}
		}
		out.Results[i] = findResult{result, live.Inferred([]schemas.EntityID{result.ID}, cited...)}
	}
	return out, err
}

var checkTool = mcp.Tool{
	Name: "check", Title: "Check a listing",
	Description: "Check that a property listing's community, building, pin and unit agree with the map and with each other. " +
		"The region is accept, review or reject. Nothing is stored.",
}

// checkInput has no lister, so that no call can tell of a lister's record.
type checkInput struct {
	Location   string   `json:"location,omitempty" jsonschema:"The claimed community: a name, an entity id or a source id."`
	Building   string   `json:"building,omitempty" jsonschema:"A name, an entity id or a source id."`
	EntranceID string   `json:"entrance_id,omitempty" jsonschema:"An official number of a door, such as Makani's."`
	RegistryID string   `json:"registry_id,omitempty" jsonschema:"The number of a registered transaction."`
	Lat        *float64 `json:"lat,omitempty" jsonschema:"The pin's latitude."`
	Lon        *float64 `json:"lon,omitempty" jsonschema:"The pin's longitude."`
	UnitType   string   `json:"unit_type,omitempty" jsonschema:"Such as flat or villa."`
	Bedrooms   any      `json:"bedrooms,omitempty" jsonschema:"A number, or words such as 3 B/R or Studio."`
	SizeM2     float64  `json:"size_m2,omitempty" jsonschema:"The floor area in square metres."`
	ID         string   `json:"id,omitempty" jsonschema:"The listing's own id."`
}

type checkedListing struct {
	schemas.Listing
	served.Provenance
}

func callCheck(_ context.Context, live *served.Release, in checkInput) (checkedListing, error) {
	listing, err := json.Marshal(in)
	if err != nil {
		return checkedListing{}, err
	}
	row := live.Check(listing, 1)
	return checkedListing{row, live.Inferred([]schemas.EntityID{row.EntityID, row.ClaimedID, row.SuggestedID})}, nil
}

var placeTool = mcp.Tool{
	Name: "place", Title: "Look up a place",
	Description: "Give one place's names, position, ancestry, neighbours and accepted facts, such as its hours and address, " +
		"each with its source. It takes an id that resolve or find gave, not a name.",
}

type placeInput struct {
	ID string `json:"id" jsonschema:"An entity id, a source id such as way/2, or a slug."`
}

func callPlace(_ context.Context, live *served.Release, in placeInput) (served.Place, error) {
	return live.Place(in.ID)
}

var validateNoteTool = mcp.Tool{
	Name: "validate_note", Title: "Validate a note",
	Description: "Check a document against the format agent-publication/0.1, as a newsroom would. " +
		"Each fault has a code, a path and a message. Nothing is published.",
}

type validateNoteInput struct {
	Document any `json:"document" jsonschema:"The note, as a JSON object or as the text of one."`
}

func callValidateNote(_ context.Context, _ *served.Release, in validateNoteInput) (served.Validation, error) {
	if text, isText := in.Document.(string); isText {
		return served.ValidateNote([]byte(text)), nil
	}
	// Escapes would count against the format's limit on bytes.
	var document bytes.Buffer
	encoder := json.NewEncoder(&document)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(in.Document)
	return served.ValidateNote(bytes.TrimSpace(document.Bytes())), err
}

var searchBlocksTool = mcp.Tool{
	Name: "search_blocks", Title: "Search the notes",
	Description: "Search the blocks of the market's published notes by keywords, best first. Each hit is a text, or the rows of a table " +
		"that fit, with its mode (fact, analysis, opinion or fiction), the evidence that it cites and its note's origin.",
}

func callSearchBlocks(_ context.Context, live *served.Release, in served.BlockQuery) (served.Blocks, error) {
	return live.SearchBlocks(in)
}
