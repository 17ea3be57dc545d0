package stories

import (
	"net/url"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/stories/internal/prose"
)

// headSentences are the title and those after it in which a document says what it is.
const headSentences = 3

func isMail(document *schemas.Document) bool {
	return document.Kind == schemas.DocumentMail || document.Kind == schemas.DocumentAttachment
}

func kindOf(document *schemas.Document, text prose.Text) schemas.AccountKind {
	switch {
	case document.Community:
		return schemas.AccountCommunity
	case isMail(document):
		return kindOfMail(document, text)
	case document.Channel == channels.Developer || isPressRelease(text) || isPressRoom(document.URL):
		return schemas.AccountPressRelease
	}
	return schemas.AccountArticle
}

func kindOfMail(document *schemas.Document, text prose.Text) schemas.AccountKind {
	subject, head := text.Sentences[:1], text.Sentences[:min(len(text.Sentences), headSentences)]
	mailbox, _, _ := strings.Cut(document.Author, "@")
	sender := []prose.Sentence{prose.NewSentence(mailbox)}
	says := func(cue prose.Cue, sentences []prose.Sentence) bool {
		return slices.ContainsFunc(sentences, func(sentence prose.Sentence) bool { return text.Has(cue, sentence.Words) })
	}
	isBulk := document.Bulk || says(prose.Footer, text.Sentences)
	isAutomatic := says(prose.Automatic, text.Sentences) || says(prose.Automatic, sender)
	switch {
	case isPressRelease(text):
		return schemas.AccountPressRelease
	case text.Is(prose.Reply, subject[0].Folded(0)) && !isBulk:
		return schemas.AccountMail
	case says(prose.Newsletter, subject):
		return schemas.AccountNewsletter
	case says(prose.Alert, sender), text.Starts(prose.Alert, subject[0].Words) > 0, says(prose.Alert, head) && (isBulk || isAutomatic):
		return schemas.AccountAlert
	case says(prose.PressDesk, sender), document.Channel == channels.Developer:
		return schemas.AccountPressRelease
	case isAutomatic && !says(prose.Footer, text.Sentences):
		return schemas.AccountAlert
	case isBulk, says(prose.Newsletter, sender):
		return schemas.AccountNewsletter
	}
	return schemas.AccountMail
}

// isPressRelease wants a label or a footer, since an article may say "in a press release".
func isPressRelease(text prose.Text) bool {
	for i, sentence := range text.Sentences {
		label := sentence.Words[:labelLength(text, &sentence)]
		isLabelled := text.Starts(prose.PressRelease, sentence.Words) > 0 || text.Has(prose.PressRelease, label)
		if i < headSentences && isLabelled || text.Starts(prose.PressFooter, sentence.Words) > 0 {
			return true
		}
	}
	return false
}

// isPressRoom reports an address with a folder such as /press/.
func isPressRoom(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	folders := strings.Split(strings.ToLower(parsed.Path), "/")
	return slices.ContainsFunc(folders[:len(folders)-1], func(folder string) bool {
		return slices.Contains(rules().PressFolders, folder)
	})
}

// hasSubject reports a message whose subject starts with a cue.
func (a *account) hasSubject(cue prose.Cue) bool {
	return isMail(a.document) && a.Item == 0 && a.text.Starts(cue, a.text.Sentences[0].Words) > 0
}

// isNoNews reports a mailing that sells or asks for money, a receipt, and a small advertisement or a request on a forum.
func (a *account) isNoNews() bool {
	cue, isJudged := map[schemas.AccountKind]prose.Cue{
		schemas.AccountNewsletter: prose.Promotion, schemas.AccountAlert: prose.Promotion, schemas.AccountCommunity: prose.Chatter,
	}[a.Kind]
	for i := 0; isJudged && i < len(a.text.Sentences) && a.isAtTop(i); i++ {
		if a.text.Has(cue, a.text.Sentences[i].Words) {
			return true
		}
	}
	return false
}
