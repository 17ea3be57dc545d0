package schemas

import (
	"fmt"
	"strings"
)

// AuditSamples is the table of verdicts drawn for a blind audit.
var AuditSamples = Table[AuditSample]{TableInfo{
	Name: "audit_samples",
	Row:  "a verdict drawn at random for audit",
}}

// AuditQuestion is what an auditor is asked about a verdict.
type AuditQuestion string

// The questions. Each is answered yes or no.
const (
	// AuditCorrect asks whether the conclusion is true.
	AuditCorrect AuditQuestion = "correct"
	// AuditEntailed asks whether the snippet of an accepted, grounded fact supports its value.
	AuditEntailed AuditQuestion = "entailed"
	// AuditDemoted asks whether a conclusion is true, of one that an automated reviewer demoted.
	AuditDemoted AuditQuestion = "demoted"
	// AuditCollapsed asks whether the sources that were counted as one do derive from one another.
	AuditCollapsed AuditQuestion = "collapsed"
)

// AuditSample is a row of AuditSamples.
type AuditSample struct {
	// The `id` of the verdict.
	VerdictID VerdictID `parquet:"verdict_id"`
	// The verdict's fact type.
	FactType FactType `parquet:"fact_type,dict"`
	// The region that the verdict was routed to.
	Region Region `parquet:"region,dict"`
	// The share of its stratum that was drawn. A sample stands for its inverse. A stratum is a fact type and a question,
	// and for `correct` a region too.
	InclusionProbability float64 `parquet:"inclusion_probability"`
	// What the auditor is asked: `correct`, `entailed`, `demoted` or `collapsed`. Each question has its own draw.
	Question AuditQuestion `parquet:"question,dict"`
	// How many people should label it: 2 for the share that measures their agreement, otherwise 1.
	Labellers int32 `parquet:"labellers"`
}

// Findings are what the labels say of a fact type, or of several as one.
type Findings struct {
	// AcceptError is the share of the accepts that are false.
	AcceptError Estimate `json:"accept_error"`
	// ReviewTrue and FalseReject are the shares of the other two regions that are true.
	ReviewTrue  Estimate `json:"review_true_share"`
	FalseReject Estimate `json:"false_reject_rate"`
	// Unsupported is the share of the grounded accepts whose snippet does not support them.
	Unsupported Estimate `json:"entailment_failure_rate"`
	// WrongDemotions is the share of the demoted verdicts that are true.
	WrongDemotions Estimate `json:"wrong_demotion_rate"`
	// WrongCollapses is the share of the verdicts with collapsed sources in which those are independent.
	WrongCollapses Estimate `json:"wrong_collapse_rate"`
	// Agreement has an item for each question that two people answered of one verdict.
	Agreement []Agreement `json:"agreement"`
	// Answered counts the samples that have a label.
	Answered int `json:"answered"`
	// ToLabel counts the labels that the draw still wants. SecondLabels of them are a second person's.
	ToLabel      int `json:"to_label"`
	SecondLabels int `json:"second_labels"`
}

// Agreement is how alike two people answer a question.
type Agreement struct {
	Question AuditQuestion `json:"question"`
	Pairs    int           `json:"pairs"`
	Agreed   int           `json:"agreed"`
	// Kappa is nil if every answer is the same.
	Kappa *float64 `json:"kappa"`
}

// Estimate is the share of some verdicts of which something is true, by the labels of a random sample of them.
type Estimate struct {
	// Verdicts counts the population, Covered the part of it in strata that have labels, and Drawn the sample.
	Verdicts int `json:"verdicts"`
	Covered  int `json:"covered"`
	Drawn    int `json:"drawn"`
	// Labels counts the samples that the share rests on, and Found those of which the thing is true.
	Labels int `json:"labels"`
	Found  int `json:"found"`
	// Unsure counts the samples that nobody could judge, and SetAside those whose labels must wait for the rest of the draw.
	Unsure   int `json:"unsure"`
	SetAside int `json:"set_aside"`
	// Share is nil if there is no label. Lower and Upper are then nil too; each is otherwise an exact one-sided 95% bound.
	Share *float64 `json:"share"`
	Lower *float64 `json:"lower"`
	Upper *float64 `json:"upper"`
}

// Caveats says in words what the share leaves out, if anything.
func (e Estimate) Caveats() string {
	var caveats []string
	if e.Share != nil && e.Covered < e.Verdicts {
		caveats = append(caveats, fmt.Sprintf("covers %d of %d verdicts, as the other fact types have no labels", e.Covered, e.Verdicts))
	}
	if e.Unsure > 0 {
		caveats = append(caveats, fmt.Sprintf("%d unsure and left out", e.Unsure))
	}
	if e.SetAside > 0 {
		caveats = append(caveats, fmt.Sprintf("%d labelled but set aside until the verdicts that are new to the draw have labels", e.SetAside))
	}
	return strings.Join(caveats, "; ")
}

// Fit says how well the scores of a fact type serve as probabilities, as they are and after a fit to labels.
type Fit struct {
	// Method is "platt" or "isotonic".
	Method string `json:"method"`
	Labels int    `json:"labels"`
	// Raw is of the scores. Fitted is cross-validated: each label is predicted by a fit that did not see it.
	Raw    Reliability `json:"raw"`
	Fitted Reliability `json:"fitted"`
}

// Reliability compares probabilities with labels, each weighted by the verdicts that it stands for.
type Reliability struct {
	// Brier is the mean squared error of the probabilities.
	Brier float64          `json:"brier"`
	Bins  []ReliabilityBin `json:"bins"`
}

// ReliabilityBin is the labels in one tenth of the range of probabilities.
type ReliabilityBin struct {
	Predicted float64 `json:"predicted"`
	Observed  float64 `json:"observed"`
	Labels    int     `json:"labels"`
}
