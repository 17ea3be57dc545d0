//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"
)

const (
	vocabulary = 200_000
	// draws is the size of the table from which words are drawn, which is far quicker than drawing each by Zipf's law.
	draws             = 1 << 22
	wordsInTitle      = 8
	wordsInSentence   = 20
	leastSentences    = 5
	furtherSentences  = 21
	sentencesTogether = 3
)

var outlets = []string{"Courier", "Gazette", "Herald", "Ledger", "Observer", "Post", "Tribune"}

// corpus makes articles of 300 words on average, whose words are as unevenly common as a language's.
type corpus struct {
	random *rand.Rand
	table  []string
	made   int
}

// word returns the word of a rank. None ends in s, so the peer needs no stemmer to agree.
func word(rank int) string {
	const consonants, vowels = "bcdfghklmnprtvwz", "aeiou"
	var text []byte
	for rest := rank + 1; rest > 0; rest /= len(consonants) * len(vowels) {
		text = append(text, consonants[rest%len(consonants)], vowels[rest/len(consonants)%len(vowels)])
	}
	return string(text) + "n"
}

func newCorpus() *corpus {
	c := &corpus{random: rand.New(rand.NewPCG(1, 2)), table: make([]string, draws)}
	words := make([]string, vocabulary)
	for rank := range words {
		words[rank] = word(rank)
	}
	zipf := rand.NewZipf(c.random, 1.07, 2.7, vocabulary-1)
	for i := range c.table {
		c.table[i] = words[zipf.Uint64()]
	}
	return c
}

func (c *corpus) writeWords(output *bufio.Writer, count int) {
	first := c.table[c.random.IntN(draws)]
	_, _ = output.WriteString(strings.ToUpper(first[:1]) + first[1:])
	for range count - 1 {
		_ = output.WriteByte(' ')
		_, _ = output.WriteString(c.table[c.random.IntN(draws)])
	}
}

// write makes a CSV file of articles that were published over some days before a moment.
func (c *corpus) write(path string, articles int, before time.Time, days int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	// Flush reports the first error of any write.
	output := bufio.NewWriterSize(file, 1<<20)
	fmt.Fprintln(output, "url,date,outlet,title,text")
	for range articles {
		c.made++
		outlet := outlets[c.random.IntN(len(outlets))]
		published := before.Add(-time.Duration(c.random.Int64N(int64(days) * int64(24*time.Hour))))
		fmt.Fprintf(output, "https://%s.example/%d,%s,%s,", strings.ToLower(outlet), c.made, published.Format(time.RFC3339), outlet)
		c.writeWords(output, wordsInTitle)
		fmt.Fprint(output, `,"`)
		for sentence := range leastSentences + c.random.IntN(furtherSentences) {
			c.writeWords(output, wordsInSentence)
			if sentence%sentencesTogether == sentencesTogether-1 {
				fmt.Fprint(output, ".\n\n")
			} else {
				fmt.Fprint(output, ". ")
			}
		}
		fmt.Fprintln(output, `"`)
	}
	return errors.Join(output.Flush(), file.Close())
}
