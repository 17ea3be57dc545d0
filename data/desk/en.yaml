# The wording of drafts that no model writes. A language is added as a file named by its code. A draft's fields stand as {name}.
reply:
  greeting: Dear {name},
  # For an address that shows no person's name.
  unnamed: Hello,
  thanks: Thank you for your message, “{subject}”.
  interest: We are considering a story on this, and would be grateful if you could answer a few questions.
  deadline: Please let us know whether you can reply by the end of the week.
  sign_off: "Yours sincerely,\n{editor}"
  # What is asked where the story leaves it unknown, and `other` where it leaves nothing.
  questions:
    who: Who is behind it?
    what: What exactly is planned?
    where: Where will it take place?
    when: When will it happen?
    why: Why is it being done now?
    other: Is there someone we could speak to about it?
article:
  # {source} is an outlet, or `unnamed` for a person who wrote in.
  according: "According to {source}:"
  forum: "A post on {source}, which we have not verified, says:"
  unnamed: a message to the newsroom
  quote: “{text}”
  known: What we know
  labels: {who: Who, what: What, where: Where, when: When, why: Why}
  earlier: Earlier coverage
  sources: Sources
  closing: This is a developing story, and we will update it as we learn more. If you know more about it, please write to the newsroom.
