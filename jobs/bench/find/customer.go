package main

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
)

// question is what an agent asks. One with a value asks about that value alone.
type question struct {
	slot        slot
	value, text string
}

// message is one turn of a customer.
type message struct {
	text string
	// wishes are all that the customer wants by then. Only the reference agent is given them.
	wishes []fact
}

// customer plays one card.
type customer struct {
	card
	town  *town
	voice voice
	// wishes are the facts that have been said, and not taken back.
	wishes   []fact
	turn     int
	wasAsked bool
}

// speak returns the next message. On the first turn, the question is ignored.
func (c *customer) speak(asked question) message {
	c.turn++
	// Each turn has its own stream, so that agents which ask alike hear alike.
	c.voice.random = rand.New(rand.NewPCG(c.seed, uint64(c.turn)))
	var text string
	switch c.turn {
	case 1:
		text = c.open()
	case c.withdrawnOn:
		text = c.withdraw()
	default:
		text = c.answer(asked)
	}
	return message{c.voice.typed(text), slices.Clone(c.wishes)}
}

func (c *customer) open() string {
	kind := c.facts[0]
	switch c.scenario {
	case withRequirement:
		c.wishes = []fact{kind, c.facts[1]}
	case withdrawal:
		c.wishes = []fact{kind, c.mistaken}
	default:
		c.wishes = []fact{kind}
		return c.voice.browse(kind)
	}
	return c.voice.request(kind, c.wishes[1])
}

// withdraw takes the mistaken wish back. Half the customers who have a true one in its slot put that in its place.
func (c *customer) withdraw() string {
	c.wishes = slices.DeleteFunc(c.wishes, func(f fact) bool { return f == c.mistaken })
	if instead, has := inSlot(c.untold(), c.mistaken.slot); has && c.voice.chance(0.5) {
		c.wishes = append(c.wishes, instead)
		return c.voice.replace(c.mistaken, instead)
	}
	return c.voice.withdraw(c.mistaken)
}

// answer takes a reply with no question for an open one: someone who is shown the wrong places says more.
func (c *customer) answer(asked question) string {
	isFirst := !c.wasAsked
	if c.wasAsked = true; isFirst && c.scenario == noPreference {
		return c.voice.shrug()
	}
	if asked.slot == "" || asked.slot == slotAny {
		return c.volunteer()
	}
	wish, has := inSlot(c.wishes, asked.slot)
	if !has {
		if wish, has = inSlot(c.facts, asked.slot); !has {
			return c.voice.shrug()
		}
		c.wishes = append(c.wishes, wish)
	}
	if asked.value != "" && letters(asked.value) == letters(wish.name()) {
		return c.voice.agree()
	}
	return c.voice.answer(wish)
}

// volunteer tells the one fact that rules out the fewest of the places that fit the true wishes so far.
func (c *customer) volunteer() string {
	untold := c.untold()
	if len(untold) == 0 {
		return c.voice.giveUp()
	}
	told := slices.DeleteFunc(slices.Clone(c.wishes), func(f fact) bool { return f == c.mistaken })
	left := fitting(c.town.pois, told...)
	broadest := slices.MaxFunc(untold, func(a, b fact) int { return len(fitting(left, a)) - len(fitting(left, b)) })
	c.wishes = append(c.wishes, broadest)
	return c.voice.add(broadest)
}

// untold lists the facts whose slots have no wish yet.
func (c *customer) untold() []fact {
	return slices.DeleteFunc(slices.Clone(c.facts), func(f fact) bool {
		_, isTold := inSlot(c.wishes, f.slot)
		return isTold
	})
}

func inSlot(facts []fact, s slot) (found fact, has bool) {
	if i := slices.IndexFunc(facts, func(f fact) bool { return f.slot == s }); i >= 0 {
		return facts[i], true
	}
	return fact{}, false
}

// name is what a question about the fact's value may call it.
func (f fact) name() string {
	if f.place != nil {
		return f.place.name
	}
	return f.value
}

func letters(text string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsLetter(char) || unicode.IsDigit(char) {
			return unicode.ToLower(char)
		}
		return -1
	}, text)
}
