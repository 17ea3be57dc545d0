//go:build unix

package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
)

// The city is a square of square communities, each about a kilometre wide.
const (
	communitiesAcross = 15
	communityDegrees  = 0.01
	buildingCount     = 20_000
	west, south       = 55.0, 25.0
)

// Of a hundred listings, so many have each fault. A pin is up to about 30 m off.
const (
	misplacedPercent = 10
	misspeltPercent  = 30
	unknownPercent   = 5
	pinErrorDegrees  = 0.0002
)

type site struct {
	name     string
	lon, lat float64
	// community is the index of a building's community.
	community int
}

type city struct {
	*rand.Rand
	communities, buildings []site
}

func newCity() *city {
	c := &city{Rand: rand.New(rand.NewPCG(1, 1))}
	for i := range communitiesAcross * communitiesAcross {
		lon, lat := west+float64(i%communitiesAcross)*communityDegrees, south+float64(i/communitiesAcross)*communityDegrees
		c.communities = append(c.communities, site{name: c.name("Park", "Hills", "Gardens"), lon: lon, lat: lat})
	}
	for range buildingCount {
		community := c.IntN(len(c.communities))
		corner := c.communities[community]
		lon, lat := corner.lon+c.Float64()*communityDegrees, corner.lat+c.Float64()*communityDegrees
		c.buildings = append(c.buildings, site{c.name("Tower", "Residence", "Court", "House"), lon, lat, community})
	}
	return c
}

func (c *city) name(endings ...string) string {
	const consonants, vowels, syllables = "bdfghklmnprstvz", "aeiou", 4
	var word []byte
	for range syllables {
		word = append(word, consonants[c.IntN(len(consonants))], vowels[c.IntN(len(vowels))])
	}
	return strings.ToUpper(string(word[:1])) + string(word[1:]) + " " + endings[c.IntN(len(endings))]
}

func decimal(degrees float64) string {
	return strconv.FormatFloat(degrees, 'f', 6, 64)
}

func (c *city) places() iter.Seq[[]string] {
	rows := [][]string{{"id", "name", "type", "geometry"}}
	for i, at := range c.communities {
		outline := fmt.Sprintf("POLYGON((%[1]s %[2]s,%[3]s %[2]s,%[3]s %[4]s,%[1]s %[4]s,%[1]s %[2]s))",
			decimal(at.lon), decimal(at.lat), decimal(at.lon+communityDegrees), decimal(at.lat+communityDegrees))
		rows = append(rows, []string{fmt.Sprint("c", i), at.name, "community", outline})
	}
	for i, at := range c.buildings {
		rows = append(rows, []string{fmt.Sprint("b", i), at.name, "building", "POINT(" + decimal(at.lon) + " " + decimal(at.lat) + ")"})
	}
	return slices.Values(rows)
}

// listings draws each row afresh, so that the larger file has new misspellings in step with its size.
func (c *city) listings(count int) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		more := yield([]string{"id", "location", "building", "lat", "lon", "unit_type", "bedrooms", "lister"})
		for i := 0; more && i < count; i++ {
			more = yield(c.listing(i))
		}
	}
}

func (c *city) listing(id int) []string {
	const hundred, listers = 100, 2000
	building := c.buildings[c.IntN(len(c.buildings))]
	if c.IntN(hundred) < misplacedPercent {
		building.community = c.IntN(len(c.communities))
	}
	if fault := c.IntN(hundred); fault < unknownPercent {
		building.name = c.name("Tower", "Heights")
	} else if fault < unknownPercent+misspeltPercent {
		letters := []byte(building.name)
		letters[c.IntN(len(letters))] = byte('a' + c.IntN('z'-'a'))
		building.name = string(letters)
	}
	off := func(degrees float64) string { return decimal(degrees + (2*c.Float64()-1)*pinErrorDegrees) }
	bedrooms := []string{"Studio", "1 BR", "2", "3 B/R"}
	return []string{
		strconv.Itoa(id), c.communities[building.community].name, building.name, off(building.lat), off(building.lon),
		"Flat", bedrooms[c.IntN(len(bedrooms))], fmt.Sprint("agent ", c.IntN(listers)),
	}
}

func writeCSV(path string, rows iter.Seq[[]string]) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	writer := csv.NewWriter(file)
	for row := range rows {
		if writer.Write(row) != nil {
			break
		}
	}
	writer.Flush()
	return errors.Join(writer.Error(), file.Close())
}
