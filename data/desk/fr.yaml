reply:
  greeting: Bonjour {name},
  unnamed: Bonjour,
  thanks: Nous vous remercions de votre message « {subject} ».
  interest: Nous envisageons un article sur ce sujet et vous serions reconnaissants de répondre à quelques questions.
  deadline: Merci de nous indiquer si vous pouvez répondre d’ici la fin de la semaine.
  sign_off: "Cordialement,\n{editor}"
  questions:
    who: Qui en est à l’origine ?
    what: Qu’est-il prévu exactement ?
    where: Où cela aura-t-il lieu ?
    when: Quand cela aura-t-il lieu ?
    why: Pourquoi maintenant ?
    other: À qui pourrions-nous en parler ?
article:
  according: "Selon {source} :"
  forum: "Un message publié sur {source}, que nous n’avons pas vérifié, indique :"
  unnamed: un message adressé à la rédaction
  quote: « {text} »
  known: Ce que l’on sait
  labels: {who: Qui, what: Quoi, where: Où, when: Quand, why: Pourquoi}
  earlier: Articles précédents
  sources: Sources
  closing: Cet article sera mis à jour. Si vous en savez davantage, écrivez à la rédaction.
