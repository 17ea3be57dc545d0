package reviewpage

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/review"
)

const (
	matchesShown     = 50
	suggestionsShown = 6
)

type findPage struct {
	frame
	Matches []review.Match
	// More marks a list that was cut.
	More bool
}

func (s *site) find(w http.ResponseWriter, r *http.Request) (err error) {
	var page findPage
	if page.frame, err = s.countedFrame(r, "Look up"); err != nil {
		return err
	}
	if page.Matches, err = s.desk.Find(review.Search{Text: r.Form.Get("q"), Limit: matchesShown + 1}); err != nil {
		return err
	}
	page.More, page.Matches = len(page.Matches) > matchesShown, page.Matches[:min(len(page.Matches), matchesShown)]
	return s.render(w, "find", page, "")
}

func (s *site) suggestRecords(w http.ResponseWriter, r *http.Request) error {
	matches, err := s.desk.Find(review.Search{Text: r.Form.Get("q"), Records: true, Limit: suggestionsShown})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(append([]review.Match{}, matches...))
}

type placePage struct {
	frame
	Place  *review.Place
	Inputs []review.Input
}

func placeAddress(id string) *url.URL {
	return &url.URL{Path: "/place", RawQuery: url.Values{"id": {id}}.Encode()}
}

func (s *site) place(w http.ResponseWriter, r *http.Request) error {
	return s.showPlace(w, r, "")
}

func (s *site) showPlace(w http.ResponseWriter, r *http.Request, problem string) (err error) {
	page := placePage{Inputs: review.Inputs()}
	if page.Place, err = s.desk.Place(r.Form.Get("id")); err != nil {
		return err
	}
	if page.frame, err = s.countedFrame(r, page.Place.Name); err != nil {
		return err
	}
	page.Here, page.Problem = placeAddress(page.Place.ID).String(), problem
	return s.render(w, "place", page, problem)
}

func (s *site) amend(w http.ResponseWriter, r *http.Request) error {
	field := schemas.Field{FactType: schemas.FactType(r.Form.Get("field")), Value: r.Form.Get("value"), Replaces: r.Form.Get("replaces")}
	if r.Form.Has("withdraw") {
		field.Value = ""
	} else if strings.TrimSpace(field.Value) == "" {
		return s.showPlace(w, r, "The value is empty.")
	}
	_, err := s.desk.Amend(review.Amendment{Signature: s.signature(r), Place: r.Form.Get("id"), Fields: []schemas.Field{field}})
	if problem := refusal(err); problem != "" {
		return s.showPlace(w, r, problem)
	}
	if err == nil {
		redirect(w, r, placeAddress(r.Form.Get("id")))
	}
	return err
}

type addPage struct {
	frame
	Views []review.View
}

func (s *site) offerAddition(w http.ResponseWriter, r *http.Request) error {
	return s.showAddition(w, r, "")
}

func (s *site) showAddition(w http.ResponseWriter, r *http.Request, problem string) (err error) {
	var page addPage
	if page.frame, err = s.countedFrame(r, "Add a place"); err != nil {
		return err
	}
	if near := r.Form.Get("near"); near != "" {
		if page.Views, err = s.desk.Surroundings(near); err != nil {
			return err
		}
	}
	page.Problem = problem
	return s.render(w, "add", page, problem)
}

func (s *site) add(w http.ResponseWriter, r *http.Request) error {
	addition := review.Amendment{Signature: s.signature(r)}
	for _, factType := range []schemas.FactType{schemas.FactName, schemas.FactEntityType, schemas.FactLocation, schemas.FactParent} {
		if value := strings.TrimSpace(r.Form.Get(string(factType))); value != "" {
			addition.Fields = append(addition.Fields, schemas.Field{FactType: factType, Value: value})
		}
	}
	receipt, err := s.desk.Amend(addition)
	if problem := refusal(err); problem != "" {
		return s.showAddition(w, r, problem)
	}
	if err == nil {
		redirect(w, r, placeAddress(schemas.LedgerSource+"/"+string(receipt.Entry)))
	}
	return err
}
