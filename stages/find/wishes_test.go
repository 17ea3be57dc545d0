package find_test

import "testing"

func expectWishes(t *testing.T, cases map[string]string) {
	t.Helper()
	for messages, want := range cases {
		if got := wishesOf(say(town, messages)); got != want {
			t.Errorf("%q\n got: %s\nwant: %s", messages, got, want)
		}
	}
}

func TestOneMessage(t *testing.T) {
	expectWishes(t, map[string]string{
		"quiet café with wifi open late near the port":           "café; Wi-Fi; open late; near any port",
		"COFFEE SHOPS, wheelchair-accessible":                    "café; Wheelchair accessible",
		"a restaurnat with outdor seating in Higfield":           "restaurant; Outdoor seating; in Highfield",
		"somewhere to get a flat white":                          "café",
		"I need to fill a prescription":                          "pharmacy",
		"a bar or a cafe":                                        "bar or café",
		"sushi bar":                                              "sushi",
		"a kite shop":                                            "kites",
		"cafe old quay":                                          "café; in Old Quay",
		"cafe near Highfield":                                    "café; near Highfield",
		"a nearby cafe":                                          "café",
		"cafe within walking distance of linden park":            "café; near Linden Park",
		"cafe by St. Anne's Museum - East Wing, with wifi":       "café; near St. Anne's Museum - East Wing; Wi-Fi",
		"cafe near the Port Gull marina":                         "café; near Port Gull",
		"cafe within 200m of Port Gull":                          "café; within 200 m of Port Gull",
		"a cafe 5 minutes away from Port Gull":                   "café; within 400 m of Port Gull",
		"cafe on rope st":                                        "café; on Rope Street",
		"Zippo in Highfield":                                     "called Zippo; in Highfield",
		"a bar near Zippo":                                       "bar; near Zippo",
		"a cafe; Linden Park should be an easy stroll":           "café; near Linden Park",
		"un restaurant italien près du port, ouvert le dimanche": "restaurant; italian; near any port; open on Sunday",
		"eine Apotheke in der Nähe vom Hafen":                    "pharmacy; near any port",
		"una farmacia abierta el domingo":                        "pharmacy; open on Sunday",
		"boomerang":                                              "“boomerang”",
		"qzxv":                                                   "",
		"cafe near Central Park":                                 "café",
		"a 5 star hotel":                                         "Five stars; hotel",
		"coffee and a croissant in Highfi":                       "café or bakery; in Highfield",
		"a bar within half a km of Port Gull":                    "bar; within 500 m of Port Gull",
		"?!":                                                     "",
	})
}

func TestASecondKindIsALandmarkOrAPart(t *testing.T) {
	expectWishes(t, map[string]string{
		"hotel with parking in Highfield":         "hotel; in Highfield",
		"a hotel that has a restaurant and a bar": "hotel",
		"a hotel with a pool and a gym":           "hotel; Swimming pool",
		"a hotel | one with a bar":                "hotel",
		"a restaurant | with seafood on the menu": "restaurant; seafood",
		"somewhere with a bar":                    "bar",
		"a cafe with wifi or a bar":               "café or bar; Wi-Fi",
		"a bank and a pharmacy":                   "bank or pharmacy",
		"cafe in a museum":                        "café; near any museum",
		"I'm interested in a museum":              "museum",
		"restaurant near my hotel":                "restaurant; near any hotel",
		"a cafe near the main station":            "café; near any station",
		"I'm at the museum and want a coffee":     "near any museum; café",
		"dinner after the theatre":                "restaurant; near any theatre",
		"coffee before my train":                  "café",
		"somewhere for breakfast":                 "café",
		"a restaurant open on christmas day":      "restaurant",
		"a pint in a pub":                         "pub",
		"a picnic in a park":                      "park",
		"pizza in a restaurant":                   "pizza; restaurant",
		"bread in a supermarket":                  "supermarket",
		"food in a hurry":                         "fast food",
		"a meal with table service":               "restaurant",
		"coffee by the lake":                      "café",
		"a cafe near the musuem":                  "café; near any museum",
		"a cafe open at the wekend":               "café; open at the weekend",
		"un café près du port":                    "café; near any port",
		"un café avenue du port":                  "café; on Avenue du Port",
	})
}

func TestTimes(t *testing.T) {
	expectWishes(t, map[string]string{
		"open now":                             "open today at 16:30",
		"open 24/7":                            "open round the clock",
		"open tomorrow at 9:30 p.m.":           "open tomorrow at 21:30",
		"on Sunday morning":                    "open on Sunday in the morning",
		"early on saturday morning":            "open on Saturday early",
		"late afternoon":                       "open in the afternoon",
		"Friday night at 1":                    "open on Friday at 01:00",
		"half past eight on Monday evening":    "open on Monday at 20:30",
		"Tuesday, around seven in the morning": "open on Tuesday at 07:00",
		"open at 8":                            "open at 08:00 or 20:00",
		"open until 10":                        "open until 22:00",
		"open past midnight":                   "open after 00:00",
		"ouvert samedi à 21h30":                "open on Saturday at 21:30",
		"it shouldn't close early":             "open late",
		"doesn't close before 11pm":            "open until 23:00",
		"not closed on Sundays":                "open on Sunday",
		"open on Sunday | at 9am":              "open on Sunday at 09:00",
		"on Sunday at 9am | Monday instead":    "open on Monday at 09:00",
		"open from 6 to 9pm on Friday":         "open on Friday 18:00–21:00",
		"open between 11 and 1 on Monday":      "open on Monday 11:00–13:00",
		"a bar for 4 people":                   "bar",
		"open at 25:99":                        "",
	})
}

func TestNegation(t *testing.T) {
	expectWishes(t, map[string]string{
		"restaurant, anything but Italian":                  "restaurant; not italian",
		"a restaurant that isn't italian or chinese":        "restaurant; not italian or chinese",
		"not in the mood for sushi":                         "not sushi",
		"cafe without wifi but with a terrace":              "café; not Wi-Fi; Outdoor seating",
		"a cafe, not in Highfield":                          "café; not in Highfield",
		"a cafe, no wifi needed":                            "café",
		"restaurant with wifi | no reservation is required": "restaurant; Wi-Fi",
		"cafe with wifi | no wifi necessary":                "café",
		"a cafe, wifi is required":                          "café; Wi-Fi",
		"an independent cafe":                               "not Chain; café",
		"a cafe far from Port Gull":                         "café; not near Port Gull",
		"a cafe not far from Port Gull":                     "café; near Port Gull",
		"cafe, I don't want to walk far from Port Gull":     "café; near Port Gull",
		"not too expensive and italian":                     "italian",
		"I can't do anything without wifi":                  "Wi-Fi",
		"a restaurant, I don't eat meat":                    "restaurant; Vegetarian options",
		"a cafe; I can't manage stairs":                     "café; Wheelchair accessible",
		"restaurant | italian | not italian, chinese":       "restaurant; not italian; chinese",
		"restaurant, not italian | italian is fine, please": "restaurant; italian",
	})
}

func TestLaterMessages(t *testing.T) {
	expectWishes(t, map[string]string{
		"cafe | with wifi | and a terrace":                              "café; Wi-Fi; Outdoor seating",
		"cafe in Highfield | in Old Quay":                               "café; in Old Quay",
		"italian restaurant in Highfield | make it a pharmacy":          "in Highfield; pharmacy",
		"a restaurant | they should serve beer":                         "restaurant",
		"a restaurant | actually I just want a coffee":                  "café",
		"italian restaurant | sushi instead of italian":                 "restaurant; sushi; not italian",
		"cafe with wifi | forget the wifi":                              "café",
		"cafe with wifi | wifi doesn't matter, but I need a terrace":    "café; Outdoor seating",
		"cafe with wifi | wifi is not a priority":                       "café",
		"cafe with wifi | Wi-Fi? Never mind.":                           "café",
		"cafe with wifi | on second thought I can survive sans wifi":    "café",
		"cafe with wifi | actually, I really want wifi":                 "café; Wi-Fi",
		"cafe with wifi | open late | scratch that":                     "café; Wi-Fi",
		"cafe with wifi in Highfield | scratch that, in Old Quay":       "café; Wi-Fi; in Old Quay",
		"cafe with wifi | in Highfield | no preference | any area":      "café; Wi-Fi",
		"cafe open on Sunday at 9am | it doesn't have to be on Sunday":  "café",
		"cafe near Linden Park | forget the park":                       "café",
		"cafe near Linden Park | forget Linden Park, near Port Gull":    "café; near Port Gull",
		"cafe with wifi | no preference":                                "café; Wi-Fi",
		"cafe with wifi | I don't care about dogs":                      "café; Wi-Fi",
		"cafe with wifi | start over | a bar":                           "bar",
		"cafe with wifi | start over: a bar":                            "bar",
		"cafe open late | actually, open on Sunday would be good to me": "café; open on Sunday late",
	})
}
