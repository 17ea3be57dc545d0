// Package bm25 ranks short documents that are held in memory by Okapi BM25, with weighted fields.
//
// Bleve and SQLite's FTS5 would each bring a storage engine and a tokeniser of their own. An index here is built as it is
// needed, and must fold letters exactly as package names does.
package bm25

import (
	"cmp"
	"math"
	"slices"
)

// The usual constants: how soon a repeated term stops counting, and how much a long document is discounted.
const (
	saturation     = 1.2
	lengthDiscount = 0.75
)

// Field is a part of a document. Each of its terms counts Weight times.
type Field struct {
	Text   string
	Weight float64
}

// Index is a set of documents, numbered from 0. The zero value is empty.
// Once all are added, it is safe for concurrent use.
type Index struct {
	postings    map[string][]posting
	lengths     []float64
	totalLength float64
}

type posting struct {
	document  int32
	frequency float32
}

// Hit is a document that holds a term of a query.
type Hit struct {
	Document int
	Score    float64
}

// Add adds a document and returns its number.
func (x *Index) Add(fields ...Field) int {
	if x.postings == nil {
		x.postings = map[string][]posting{}
	}
	document, length := int32(len(x.lengths)), 0.0
	for _, field := range fields {
		for _, term := range Terms(field.Text) {
			list := x.postings[term]
			if len(list) == 0 || list[len(list)-1].document != document {
				list = append(list, posting{document: document})
				x.postings[term] = list
			}
			list[len(list)-1].frequency += float32(field.Weight)
			length += field.Weight
		}
	}
	x.lengths = append(x.lengths, length)
	x.totalLength += length
	return int(document)
}

// Holders returns how many documents hold one of the [Terms] of a text.
func (x *Index) Holders(term string) int {
	return len(x.postings[term])
}

// Scores returns the score of every document, by its number. It is 0 for one that holds no term of the query.
// A term that the query repeats counts once.
func (x *Index) Scores(query string) []float64 {
	scores := make([]float64, len(x.lengths))
	documents := float64(len(x.lengths))
	terms := Terms(query)
	slices.Sort(terms)
	for _, term := range slices.Compact(terms) {
		rarity := Rarity(float64(len(x.postings[term])), documents)
		for _, each := range x.postings[term] {
			relativeLength := x.lengths[each.document] * documents / x.totalLength
			scores[each.document] += rarity * Gain(float64(each.frequency), relativeLength)
		}
	}
	return scores
}

// Rarity is the weight of a term. It has Lucene's form, which stays positive for a term that most documents hold.
func Rarity(holders, documents float64) float64 {
	return math.Log(1 + (documents-holders+0.5)/(holders+0.5))
}

// Gain is what a term adds for each unit of rarity, to a document whose length is given as a multiple of the mean.
func Gain(frequency, relativeLength float64) float64 {
	half := saturation * (1 - lengthDiscount + lengthDiscount*relativeLength)
	return frequency * (saturation + 1) / (frequency + half)
}

// Search returns up to limit of the documents that hold a term of the query, best first and then by number.
func (x *Index) Search(query string, limit int) []Hit {
	var hits []Hit
	for document, score := range x.Scores(query) {
		if score > 0 {
			hits = append(hits, Hit{document, score})
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.Score, a.Score) })
	return hits[:min(len(hits), limit)]
}
