package site

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/placegate/placegate/schemas"
)

// chartYears is the most years that the chart of transactions goes back.
const chartYears = 30

func percent(part, whole int) string {
	return strconv.FormatFloat(100*float64(part)/float64(whole), 'f', 1, 64) + "%"
}

func (w *pageWriter) unitLabel(unitType schemas.UnitType, bedrooms *int32) string {
	label := w.words.Say(sentenceCase(string(cmp.Or(unitType, "unit"))))
	switch {
	case bedrooms == nil:
		return label
	case *bedrooms == 0:
		return w.words.Say("Studio")
	default:
		return w.words.Say("{}, {}-bedroom", label, strconv.Itoa(int(*bedrooms)))
	}
}

func (w *pageWriter) addUnitMix() {
	mix := w.doc.UnitMix
	if len(mix) == 0 {
		return
	}
	w.openPanel("units", "Unit mix")
	most := slices.MaxFunc(mix, func(a, b unitCount) int { return a.Count - b.Count }).Count
	w.Add(`<table class="bars"><tbody>`)
	for _, count := range mix {
		label := w.unitLabel(count.UnitType, count.Bedrooms)
		if count.Basis == schemas.UnitsMapped {
			label = w.words.Say("{} buildings", label)
		}
		w.Add(`<tr><th scope="row">{}`, label)
		if low, high := formatAmount(count.MinSizeM2), formatAmount(count.MaxSizeM2); count.MaxSizeM2 > 0 {
			if low != high {
				low += "–" + high
			}
			w.Add(` <small>{}</small>`, w.words.Say("{} m²", isolate(low)))
		}
		w.Add(`</th><td><svg aria-hidden="true"><rect width="{}" height="100%" rx="3"/></svg></td><td class="number">{}</td></tr>`+"\n",
			percent(count.Count, most), formatCount(count.Count))
	}
	basis := "Counted in registered transactions."
	if mix[0].Basis == schemas.UnitsMapped {
		basis = "Counted in mapped buildings whose use is known."
	}
	newest := slices.MaxFunc(mix, func(a, b unitCount) int { return cmp.Compare(a.Since, b.Since) })
	w.Add(`</tbody></table><cite>{} <time>{}</time></cite></section>`+"\n", w.words.Say(basis), newest.Since)
}

func (w *pageWriter) addHistory() {
	h := w.doc.History
	if h == nil {
		return
	}
	w.Add(`<section class="band" id="transactions"><h2>{} <small>{}</small></h2><div class="card">`,
		w.words.Say("Transactions"), formatCount(h.Total))
	w.addYearChart(h.Years)
	w.openTable("Latest transactions", []string{"Date", "Kind", "Unit"}, []string{"m²", "Price"})
	for _, t := range h.Latest {
		w.Add(`<tr><td><bdi>{}</bdi></td><td>{}</td><td>{}</td><td class="number">{}</td><td class="number">{}</td></tr>`+"\n",
			t.Date, w.words.Say(t.Kind), w.unitLabel(t.UnitType, t.Bedrooms), formatAmount(t.SizeM2), formatAmount(t.Price))
	}
	w.Add(`</tbody></table></div><details><summary>{}</summary>`, w.words.Say("Prices by year"))
	w.openTable("Prices by year", []string{"Year", "Kind"}, []string{"Count", "Median price", "Median per m²"})
	for _, y := range h.Years {
		year := "–"
		if y.Year != 0 {
			year = strconv.Itoa(y.Year)
		}
		w.Add(`<tr><td>{}</td><td>{}</td><td class="number">{}</td><td class="number">{}</td><td class="number">{}</td></tr>`+"\n",
			year, w.words.Say(y.Kind), formatCount(y.Count), formatAmount(y.MedianPrice), formatAmount(y.MedianPerM2))
	}
	w.Add(`</tbody></table></div></details><cite>{}</cite>`, w.words.Say("Prices are in the register’s currency."))
	for i := range h.Sources {
		w.addCitation(&h.Sources[i])
	}
	w.Add("</div></section>\n")
}

// openTable starts a table that scrolls on a phone, with columns of text and then of numbers.
func (w *pageWriter) openTable(title string, texts, numbers []string) {
	w.Add(`<div class="scroll" role="region" tabindex="0" aria-label="{}"><table><thead><tr>`, w.words.Say(title))
	for _, heading := range texts {
		w.Add(`<th>{}</th>`, w.words.Say(heading))
	}
	for _, heading := range numbers {
		w.Add(`<th class="number">{}</th>`, w.words.Say(heading))
	}
	w.Add(`</tr></thead><tbody>`)
}

// addYearChart draws a column for each year, if there are several. The table of prices has the same figures.
func (w *pageWriter) addYearChart(years []yearOfKind) {
	counts, last, most := map[int]int{}, years[0].Year, 0
	first := last
	for _, y := range years {
		if y.Year > max(last-chartYears, 0) {
			counts[y.Year] += y.Count
			first, most = y.Year, max(most, counts[y.Year])
		}
	}
	if first == last {
		return
	}
	w.Add(`<ol class="columns" aria-hidden="true">`)
	for year := first; year <= last; year++ {
		count := ""
		if counts[year] > 0 {
			count = formatCount(counts[year])
		}
		w.Add(`<li><svg><rect y="{}" width="100%" height="{}" rx="3"/><text x="50%" y="{}" dy="-5">{}</text></svg><span>{}</span></li>`,
			percent(most-counts[year], most), percent(counts[year], most), percent(most-counts[year], most), count, strconv.Itoa(year))
	}
	w.Add("</ol>\n")
}
