reply:
  greeting: Guten Tag {name},
  unnamed: Guten Tag,
  thanks: vielen Dank für Ihre Nachricht „{subject}“.
  interest: Wir erwägen einen Bericht dazu und wären dankbar, wenn Sie einige Fragen beantworten könnten.
  deadline: Bitte teilen Sie uns mit, ob Sie bis Ende der Woche antworten können.
  sign_off: "Mit freundlichen Grüßen\n{editor}"
  questions:
    who: Wer steht dahinter?
    what: Was genau ist geplant?
    where: Wo findet es statt?
    when: Wann ist es so weit?
    why: Warum gerade jetzt?
    other: Mit wem könnten wir darüber sprechen?
article:
  according: "Laut {source}:"
  forum: "In einem Beitrag auf {source}, den wir nicht geprüft haben, heißt es:"
  unnamed: einer Nachricht an die Redaktion
  quote: „{text}“
  known: Was wir wissen
  labels: {who: Wer, what: Was, where: Wo, when: Wann, why: Warum}
  earlier: Frühere Berichte
  sources: Quellen
  closing: Dieser Bericht wird aktualisiert. Wenn Sie mehr wissen, schreiben Sie bitte der Redaktion.
